"""What a screen shows of the card game, as data."""
