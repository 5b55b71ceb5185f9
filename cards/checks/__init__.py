"""What may be wrong with a pack."""
