"""Backs up all that a user has as one zip, and merges such a zip into the home."""
