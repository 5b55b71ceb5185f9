"""Undo, saves and replay, for any module."""
