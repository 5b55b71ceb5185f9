"""The bot `search`, for any module."""

from mission.core.faces import BotMaker
from mission.core.game import AnyGame
from mission.core.moves import Move

BUDGET = 100


class SearchBot:
    def __init__(self, seed: int, policy: BotMaker, budget: int = BUDGET) -> None:
        self.guide = policy(seed)

    def choose(self, game: AnyGame) -> Move:
        return self.guide.choose(game)
