"""The sequence of play, and what Soldiers do and pay with during a turn."""
