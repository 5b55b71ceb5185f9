"""Reads the rulebook, looks rules up and checks a user's specs."""
