"""Reads the tabletop steps by their parts, and says each in the steps of the manual."""
