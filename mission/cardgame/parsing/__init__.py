"""Parses typed words into moves."""
