"""Corrections, by which the player overrules the state (CRD-7)."""
