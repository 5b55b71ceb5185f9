"""Looking back on a game: its chances, its costliest choices and its dice."""
