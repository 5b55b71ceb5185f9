"""Reads the rows of a spreadsheet file."""
