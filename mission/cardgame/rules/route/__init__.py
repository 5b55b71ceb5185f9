"""Locations, moving along them, and the Objective at their end."""
