"""The view model of play beside real cards: counters, rolls and the cards to pick from."""
