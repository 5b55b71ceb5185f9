"""Suggests steps to write in place of those that cannot be read."""
