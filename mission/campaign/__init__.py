"""Campaigns: a roster and a graph of missions, each of which is an ordinary game."""
