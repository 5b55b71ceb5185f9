"""Missions resolved without a person."""
