"""Positions of first-contact, for the tests of what the screens show."""

import mission
from mission.core.questions import Dice, Roll


def arranged(*lines, **hands):
    """After those moves, and with those hands of card ids, by Soldier. The other hands are empty."""
    game = mission.new_game("first-contact", seed=1)
    for soldier in game.state.soldiers:
        soldier.hand = tuple(game.setup.cards[card] for card in hands.get(soldier.name.lower(), ()))
    game.restore(game.state)
    for line in lines:
        game.play(line)
    return game


def rolling(game, *faces):
    game.source = lambda question, seeded: Roll(faces) if isinstance(question, Dice) else seeded
