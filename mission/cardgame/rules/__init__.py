"""The card game's rules: no display, no files, no printing."""
