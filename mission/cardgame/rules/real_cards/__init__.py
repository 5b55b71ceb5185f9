"""Real cards that the player describes in play."""
