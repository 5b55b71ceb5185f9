"""The card game, drawn for a terminal."""
