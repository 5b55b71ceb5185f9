"""The card game in the browser."""
