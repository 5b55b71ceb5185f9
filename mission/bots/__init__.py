"""Bots that can play any module's game."""
