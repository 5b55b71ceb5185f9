"""Playing cards, and carrying out their effects."""
