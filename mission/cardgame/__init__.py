"""The cooperative card game."""
