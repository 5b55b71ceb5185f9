"""Reads a step by its parts (who, what, and how it is said), and turns it into steps of the manual."""
