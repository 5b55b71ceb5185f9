"""The card game as data, for any screen or bot."""

from collections.abc import Sequence

from msgspec import Struct

from mission.cardgame.rules.game import CardGame
from mission.cardgame.view import previews
from mission.cardgame.view.board import board_of
from mission.cardgame.view.choices import choices_of
from mission.cardgame.view.model import Board
from mission.cardgame.view.queries import QUERIES
from mission.cardgame.view.situation import underway
from mission.core.faces import Choice, View


class CardModel(View[CardGame]):
    windows = previews.WINDOWS

    def board(self, game: CardGame) -> Board:
        return board_of(game)

    def choices(self, game: CardGame) -> Sequence[Choice]:
        return choices_of(game)

    def situation(self, game: CardGame) -> str:
        decided = underway(game)
        return decided.text if decided else ""

    def window(self, game: CardGame) -> str:
        return previews.window(game) or ""

    def matters(self, game: CardGame) -> bool:
        return previews.matters(game)

    def query(self, game: CardGame, name: str, words: Sequence[str] = ()) -> Struct:
        return QUERIES[name](game, words) if name in QUERIES else super().query(game, name, words)
