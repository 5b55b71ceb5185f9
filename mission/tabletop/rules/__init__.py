"""The rules of the tabletop missions: the table and units that they share, and each mission's own rules."""
