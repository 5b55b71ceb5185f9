"""Finds the value that comes nearest to a success rate, and confirms it on fresh seeds."""

from collections.abc import Callable, Sequence
from typing import Any

from cards.errors import BadInput
from mission.headless.batches import Round
from mission.headless.intervals import Interval, wilson
from mission.headless.simulation import Simulation
from mission.headless.tally import WinRate, has_won
from mission.headless.variants import Variant

GAMES = 400
STAGES = (8, 4, 2, 1)  # The remaining values have played an eighth of their games, then a quarter, and so on.


def read_rate(text: str) -> float:
    """0.6, 60 and 60% are the same."""
    try:
        rate = float(text.strip().removesuffix("%"))
    except ValueError:
        rate = -1
    if not 0 <= rate <= 100:
        raise BadInput(f"A rate is written as 0.6 or 60%, from 0 to 100%, not '{text}'.")
    return rate / 100 if rate > 1 or "%" in text else rate


class ValueTrial:
    """Counts the games that were played with one value, and how many of them the first side won."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.wins = self.games = 0

    @property
    def rate(self) -> WinRate:
        return WinRate(self.variant.sides[0], self.wins, self.wins / self.games, wilson(self.wins, self.games))

    @property
    def value(self) -> int | str:
        [text] = self.variant.varied.values()
        return int(text) if text.removeprefix("-").isdecimal() else text

    def to_json(self) -> dict[str, Any]:
        rate = self.rate
        return {"value": self.value, "games": self.games, "success_rate": rate.rate, "interval": list(rate.interval)}


def _gap(interval: Interval, wanted: float) -> float:
    return max(interval[0] - wanted, wanted - interval[1], 0)


class Tuning:
    def __init__(self, variants: Sequence[Variant], wanted: float, games: int) -> None:
        self.seeds = Simulation(variants, games).seeds
        self.wanted = wanted
        self.trials = [ValueTrial(variant) for variant in variants]
        self.running = list(self.trials)
        self.confirmation: ValueTrial | None = None

    @property
    def most_games(self) -> int:
        return len(self.seeds) * (len(self.trials) + 1)

    @property
    def best(self) -> ValueTrial | None:
        played = (trial for trial in self.running if trial.games)
        return min(played, key=lambda trial: abs(trial.rate.rate - self.wanted), default=None)

    def run(self, jobs: int | None, cluster: str | None, advance: Callable[[int], None]) -> None:
        def play(trials: Sequence[ValueTrial], seeds: range) -> None:
            def watch(games: Round) -> None:
                for trial, game in zip(trials, games, strict=True):
                    trial.games += 1
                    trial.wins += has_won(game.result, trial.variant.sides[0])
                advance(len(games))

            if seeds:
                Simulation([trial.variant for trial in trials], len(seeds), seeds.start).run(jobs, cluster, watch)

        for share in STAGES:
            play(self.running, self.seeds[self.running[0].games : len(self.seeds) // share])
            if best := self.best:
                self._drop_those_far_from(best, advance)
        assert self.best is not None
        self.confirmation = ValueTrial(self.best.variant)
        play([self.confirmation], range(self.seeds.stop, self.seeds.stop + len(self.seeds)))

    def _drop_those_far_from(self, best: ValueTrial, advance: Callable[[int], None]) -> None:
        """Drops each value that can no longer turn out to be the nearest to the wanted rate."""
        furthest = max(abs(end - self.wanted) for end in best.rate.interval)
        for trial in [trial for trial in self.running if _gap(trial.rate.interval, self.wanted) > furthest]:
            self.running.remove(trial)
            advance(len(self.seeds) - trial.games)

    @property
    def confirmed(self) -> ValueTrial | None:
        return self.confirmation if self.confirmation and self.confirmation.games else None

    @property
    def reached(self) -> bool:
        """Whether the fresh seeds' interval holds the rate that is wanted."""
        return self.confirmed is not None and not _gap(self.confirmed.rate.interval, self.wanted)

    def to_json(self) -> dict[str, Any]:
        variant, answer = self.trials[0].variant, self.confirmed or self.best
        return {
            "scenario": variant.scenario,
            "name": next(iter(variant.varied)),
            "to": self.wanted,
            **(answer.to_json() if answer else {"value": None}),
            "confirmed": self.confirmed is not None,
            "reached": self.reached,
            "seed": self.seeds.start,
            "fresh_seed": self.seeds.stop,
            "tried": [trial.to_json() for trial in self.trials if trial.games],
        }
