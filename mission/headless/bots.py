"""Bots by name."""

import random

from cards.errors import unknown
from mission.core import registry
from mission.core.faces import Bot
from mission.core.game import AnyGame
from mission.core.moves import Move


class RandomBot:
    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)

    def choose(self, game: AnyGame) -> Move:
        return self.chance.choice(game.moves())


def make_bot(name: str, module: str, seed: int) -> Bot:
    own = registry.module(module)
    if name in own.bots:
        return own.load_bot(name)(seed)
    if name == "random":
        return RandomBot(seed)
    raise unknown("bot", name, ["random", *own.bots])
