"""Attacks by both sides, and the Hostiles that come into play."""
