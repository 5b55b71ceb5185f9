"""Tabletop objectives on the card game's route."""
