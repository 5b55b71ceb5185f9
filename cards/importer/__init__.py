"""Turns a collection's spreadsheet, and the prose on its cards, into a pack."""
