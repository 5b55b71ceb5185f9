"""The totals of a simulation. They are only counts, so memory does not grow with the games."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from mission.bots.lineup import lineup_words
from mission.core.result import Result
from mission.headless.batches import GameSummary, Round
from mission.headless.card_figures import CardFigures, CardTotals
from mission.headless.intervals import Interval, lead, wilson
from mission.headless.variants import Variant


class WinRate(NamedTuple):
    side: str
    wins: int
    rate: float
    interval: Interval


class Difference(NamedTuple):
    """A side's win rate in one variant, minus its rate in another."""

    against: str
    side: str
    difference: float
    interval: Interval
    gained: int  # Seeds won only in this variant.
    lost: int  # Seeds won only in the other.


def has_won(result: Result, side: str) -> bool:
    return result.outcome == "success" or result.winner == side


def ranked(counts: Counter[Any]) -> dict[Any, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def _as_json(figures: CardFigures | Difference) -> dict[str, Any]:
    return {name: list(value) if isinstance(value, tuple) else value for name, value in figures._asdict().items()}


class Tally:
    """The games of one variant."""

    def __init__(self, variant: Variant, earlier: Sequence["Tally"]) -> None:
        self.variant = variant
        self.games = 0
        self.wins: Counter[str] = Counter()
        self.endings: Counter[tuple[str, str, str]] = Counter()  # Outcome, winner and reason.
        self.lengths: Counter[int] = Counter()
        self.casualties: Counter[str] = Counter()
        self.causes: Counter[str] = Counter()
        self.cards = CardTotals()
        self.index = len(earlier)
        # For each other variant and each side, this counts seeds by (won here, won there).
        self.pairs: dict[tuple[Tally, str], Counter[tuple[bool, bool]]] = {
            (other, side): Counter()
            for other in earlier
            for side in variant.sides
            if variant.is_beside(other.variant) and side in other.variant.sides
        }

    @property
    def is_team(self) -> bool:
        """Whether one team succeeds or fails, rather than sides winning."""
        return len(self.variant.sides) == 1

    def add(self, games: Round) -> None:
        played: GameSummary = games[self.index]
        result = played.result
        self.games += 1
        self.wins.update(side for side in self.variant.sides if has_won(result, side))
        self.endings[result.outcome, result.winner or "", result.reason] += 1
        self.lengths[played.summary["turns"]] += 1
        self.casualties.update(casualty.name for casualty in played.casualties)
        self.causes.update(casualty.cause or "unknown" for casualty in played.casualties)
        self.cards.add(played.cards, has_won(result, self.variant.sides[0]))
        for (other, side), table in self.pairs.items():
            table[has_won(result, side), has_won(games[other.index].result, side)] += 1

    def rates(self) -> list[WinRate]:
        return [
            WinRate(side, self.wins[side], self.wins[side] / self.games, wilson(self.wins[side], self.games))
            for side in self.variant.sides
        ]

    def differences(self) -> list[Difference]:
        differences = []
        for (other, side), table in self.pairs.items():
            gained, lost = table[True, False], table[False, True]
            differences.append(Difference(other.variant.name, side, *lead(table), gained, lost))
        return differences

    def mean_turns(self) -> float:
        return sum(turns * games for turns, games in self.lengths.items()) / self.games

    def to_json(self) -> dict[str, Any]:
        variant = self.variant
        outcomes: Counter[str] = Counter()
        reasons: Counter[str] = Counter()
        for (outcome, _, reason), games in self.endings.items():
            outcomes[outcome] += games
            reasons[reason] += games
        rates = self.rates()
        rated: dict[str, Any] = {"success_rate": rates[0].rate, "interval": list(rates[0].interval)}
        if not self.is_team:
            sides = {
                each.side: {"wins": each.wins, "win_rate": each.rate, "interval": list(each.interval)} for each in rates
            }
            rated = {"sides": sides}
        return {
            "scenario": variant.scenario,
            "module": variant.setup.module,
            "name": variant.name,
            "varied": variant.varied,
            "bot": " ".join(lineup_words(variant.lineup)),
            "seed": variant.request.seed,
            "games": self.games,
            "outcomes": ranked(outcomes),
            "reasons": ranked(reasons),
            **rated,
            "mean_turns": self.mean_turns(),
            "lengths": {str(turns): games for turns, games in sorted(self.lengths.items())},
            "casualties": ranked(self.casualties),
            "casualty_causes": ranked(self.causes),
            "cards": [_as_json(card) for card in self.cards.figures()],
            "differences": [_as_json(each) for each in self.differences()],
        }
