"""Game codes, which give a friend the same deal, or a whole game to step through."""
