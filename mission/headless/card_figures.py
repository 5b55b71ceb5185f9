"""Each card's totals over a simulation."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from mission.core.result import CardUse
from mission.headless.intervals import Interval, wilson

CAUTION = (
    "Success with and without a card is a correlation, not its effect: "
    "a longer game shows more cards, and a team in trouble plays others."
)


class CardFigures(NamedTuple):
    name: str
    games: int  # The games in which the card was drawn, was played or did harm.
    drawn: int
    played: int
    kills: int
    hits: int
    wounds: int
    success_with: float
    interval_with: Interval
    success_without: float | None  # None if it was in every game.
    interval_without: Interval | None


class CardTotals:
    def __init__(self) -> None:
        self.counts: dict[str, Counter[str]] = defaultdict(Counter)
        self.games = self.wins = 0

    def add(self, uses: Mapping[str, CardUse], won: bool) -> None:
        self.games += 1
        self.wins += won
        for name, use in uses.items():
            self.counts[name].update(use._asdict(), games=1, wins=int(won))

    def figures(self) -> list[CardFigures]:
        """Returns each card's figures. The cards that did the most harm come first, then those most played."""
        every = [self._figures(name, count) for name, count in self.counts.items()]
        return sorted(every, key=lambda card: (-card.kills - card.hits - card.wounds, -card.played, card.name))

    def _figures(self, name: str, count: Counter[str]) -> CardFigures:
        games, wins = count["games"], count["wins"]
        others, other_wins = self.games - games, self.wins - wins
        return CardFigures(
            name,
            games,
            count["drawn"],
            count["played"],
            count["kills"],
            count["hits"],
            count["wounds"],
            wins / games,
            wilson(wins, games),
            other_wins / others if others else None,
            wilson(other_wins, others) if others else None,
        )
