"""The player's own cards: those described in play, taught keywords and imported packs."""
