"""The six tabletop missions."""
