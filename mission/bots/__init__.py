"""Bots for any module, and their seats at a game."""
