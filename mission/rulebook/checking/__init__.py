"""Runs a user's feature files against the engine."""
