"""Listening, letting a browser in, and running a page's handler."""
