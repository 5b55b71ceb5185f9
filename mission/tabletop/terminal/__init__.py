"""The tabletop missions, drawn for a terminal."""
