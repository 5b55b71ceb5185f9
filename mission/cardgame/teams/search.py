"""Searching for a team by playing its games.

A few games say little of one team, so every game also counts for the teams that are like it: a Gaussian process over
their strengths and their cards, which starts from the quick estimate. Each round tries new teams near the best so far,
and gives more games to fewer teams.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from math import exp
from random import Random

import numpy as np
from numpy.typing import NDArray

from cards.errors import BadInput
from mission.cardgame.teams.automatic import Team, TeamShopper
from mission.cardgame.teams.strength import WEIGHTS, recruit_key
from mission.cardgame.teams.swaps import removals
from mission.cardgame.teams.trials import GameOutcome, Trials, WinCount

LEAST_EFFORT, MOST_EFFORT = 4, 1_000_000
TOO_FEW = 100
FRESH_SHARE = 0.2  # This share of the games is kept back, to measure the chosen team on fresh seeds.
WIDTHS = (30, 20, 14, 10, 6, 4)  # The teams in each round.
NEW_TEAMS = 40  # A round tries at most this many new teams.
SMALLEST_BUDGET = 0.6  # A team spends at least this share of the Resources.
# How far teams' results are expected to differ, by strengths, by cards and by neither; and how far one game strays.
BY_STRENGTHS, BY_CARDS, BY_ITSELF, BY_LUCK = 0.09, 0.07, 0.03, 0.42
PER_SCORE = 0.12  # The gain in the rate for a point of the quick estimate.

Vector = NDArray[np.float64]


def varied(shopper: TeamShopper, chance: Random, near: Team | None = None) -> Team:
    """Buys a team with randomly changed weights, either from nothing or from most of the given team."""
    weights = {name: weight * exp(chance.gauss(0, 0.6)) for name, weight in WEIGHTS.items()}
    weights["soldiers"] += chance.gauss(0, 0.5)
    budgets = shopper.budgets(SMALLEST_BUDGET)
    if near is None:
        start: Team = (chance.choice(shopper.leaders[: len(shopper.leaders) // 2 + 1]),)
        budget = chance.choice(budgets)
    else:
        start, budget = near, min(each for each in budgets if each >= shopper.cost(near))
        for _ in range(chance.randint(1, 4)):
            start = chance.choice([each.team for each in removals(start) if shopper.is_legal(each.team)] or [start])
    goods = sorted({*(recruit.card for recruit in shopper.hires), *(card.id for card in shopper.extras)})
    return shopper.filled(start, budget, weights, shunned=chance.sample(goods, len(goods) // 4))


class TeamSearch:
    """After Ctrl-C, `best` and `fresh` hold what was found so far."""

    def __init__(self, trials: Trials, effort: int, seed: int) -> None:
        if not LEAST_EFFORT <= effort <= MOST_EFFORT:
            size = "too small to compare any teams" if effort < LEAST_EFFORT else "too large"
            raise BadInput(f"An effort of {effort} is {size}: give from {LEAST_EFFORT} to {MOST_EFFORT:,} games.")
        self.trials, self.effort = trials, effort
        self.shopper = TeamShopper(trials.briefing)
        self.quick = self.shopper.best_team()
        self.played = 0
        self.fresh = WinCount(0, 0)  # The chosen team's results on fresh seeds.
        self._chance = Random(f"team search {seed}")
        self._first_seed = self._chance.randrange(10**9, 2 * 10**9)  # It is far from the seeds that people type.
        self._teams: dict[tuple[object, ...], Team] = {_key(self.quick): self.quick}
        self._worths: dict[tuple[object, ...], list[float]] = {}

    @property
    def tried(self) -> int:
        return len(self._worths)

    @property
    def any_won(self) -> bool:
        return bool(self.fresh.wins) or any(map(any, self._worths.values()))

    def best(self) -> Team:
        teams = [self._teams[key] for key in self._worths]
        return self._ranked(teams, boldness=0)[0] if teams else self.quick

    def run(self, advance: Callable[[int], None] = lambda _: None) -> None:
        def count(team: Team, outcome: GameOutcome) -> None:
            # A win with turns to spare speaks for a team more than a narrow one.
            worth = 0.8 + 0.1 * min(outcome.spare_turns, 3) if outcome.won else 0.0
            self._worths.setdefault(_key(team), []).append(worth)
            self.played += 1
            advance(1)

        def confirm(_: Team, outcome: GameOutcome) -> None:
            self.fresh = WinCount(self.fresh.wins + outcome.won, self.fresh.games + 1)
            self.played += 1
            advance(1)

        searching = self.effort - max(1, round(FRESH_SHARE * self.effort))
        widths = WIDTHS[-max(1, searching // 12) :]
        for number, width in enumerate(widths):
            games = (searching - self.played) // (len(widths) - number)
            teams = self._field(min(width, games), is_last=number == len(widths) - 1)
            self.trials.play(teams, games // len(teams), self._first_seed + self.played, count)
        self.trials.play([self.best()], self.effort - self.played, self._first_seed + self.played, confirm)

    def _field(self, width: int, is_last: bool) -> list[Team]:
        """Returns a round's teams: a wide mix in the first round, and later those that may prove best."""
        new_teams = min(NEW_TEAMS, self.effort // 3)
        if not self._worths:
            self._add([varied(self.shopper, self._chance) for _ in range(new_teams)])
            others = self._ranked(list(self._teams.values())[1:], boldness=0)
            return [self.quick, *others][:width]
        if not is_last:
            best = self._ranked(list(self._teams.values()), boldness=0)[:5]
            self._add([varied(self.shopper, self._chance, self._chance.choice(best)) for _ in range(new_teams)])
        return self._ranked(list(self._teams.values()), boldness=1)[:width]

    def _add(self, teams: Sequence[Team]) -> None:
        for team in filter(self.shopper.is_legal, teams):
            self._teams.setdefault(_key(team), team)

    def _ranked(self, teams: Sequence[Team], boldness: float) -> list[Team]:
        """Sorts the teams, best first, by their expected result plus that many standard deviations."""
        known = list(self._teams.values())
        place = {key: index for index, key in enumerate(self._teams)}
        likeness = self._likeness(known)
        means = PER_SCORE * np.array([self.shopper.score(team) for team in known])
        doubts = np.diag(likeness)
        if seen := [place[key] for key in self._worths]:
            games = np.array([len(worths) for worths in self._worths.values()])
            surprise = np.array([np.mean(worths) for worths in self._worths.values()]) - means[seen]
            surprise -= np.average(surprise, weights=games)
            blend = np.linalg.solve(likeness[np.ix_(seen, seen)] + np.diag(BY_LUCK**2 / games), likeness[seen])
            means, doubts = means + surprise @ blend, doubts - (likeness[seen] * blend).sum(axis=0)
        # Rounded, so that a tie goes the same way on every machine.
        worth = np.round(means + boldness * np.sqrt(np.maximum(doubts, 0)), 8)
        return sorted(teams, key=lambda team: -worth[place[_key(team)]])

    def _likeness(self, teams: Sequence[Team]) -> Vector:
        strength = self.shopper.strength
        strengths = np.array([list(strength.features(map(strength.share, team)).values()) for team in teams])
        strengths = (strengths - strengths.mean(axis=0)) / (strengths.std(axis=0) + 0.05)
        held = [
            Counter(each for recruit in team for each in (recruit.card, *recruit.gear, *recruit.skills))
            for team in teams
        ]
        ids = sorted({card_id for counts in held for card_id in counts})
        cards = np.sqrt([[counts[card_id] for card_id in ids] for counts in held])
        by_cards = _products(cards - cards.mean(axis=0))
        return BY_STRENGTHS**2 * _products(strengths) + BY_CARDS**2 * by_cards + BY_ITSELF**2 * np.eye(len(teams))


def _products(rows: Vector) -> Vector:
    """Of each row with each, scaled so that a usual row's with itself is 1."""
    products = rows @ rows.T
    return np.asarray(products / (np.diag(products).mean() or 1))


def _key(team: Team) -> tuple[object, ...]:
    return tuple(sorted(map(recruit_key, team)))
