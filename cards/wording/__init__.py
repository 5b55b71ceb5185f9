"""Cards in words, made from their data."""
