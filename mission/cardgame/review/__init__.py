"""The review of a finished game: the chance of success each turn, the costliest choices, and the luck of the dice."""
