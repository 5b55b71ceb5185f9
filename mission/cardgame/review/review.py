"""Runs a review in stages. Each stage gives more play-outs to fewer choices, until the costliest are certain."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from msgspec import Struct

from cards.errors import BadInput
from cards.progress import report_progress
from mission.cardgame.review.luck import Luck, luck_of
from mission.cardgame.review.play_outs import Pair, PlayOuts, Queue, corrected, correction, play_out
from mission.cardgame.review.record import Fork, ReviewedGame
from mission.cardgame.rules.game import CardGame
from mission.cardgame.view.deeds import SoldierDeeds
from mission.cardgame.view.move_words import move_words
from mission.core import registry
from mission.headless.interrupts import interrupt_held
from mission.headless.intervals import Interval, Z, lead, wilson
from mission.headless.workers import on_workers
from mission.session.session import Session

MOST_EFFORT = 1000
PLAY_OUTS = 24  # Games played to the end from the start of each turn.
SHARE = 4  # Play-outs that a worker takes at once.
WORTH_A_LOOK = 0.02
WORTH_TELLING = 0.05
PROOF = 2.5  # Standard errors that a cost must reach. It is high, because several choices are tested.

Watch = Callable[[float], None]  # It is told the share that is done, after each task.


class ReviewStage(NamedTuple):
    name: str
    most: int | None  # How many choices the stage looks at. None means all of them.
    pairs: int  # How many pairs of play-outs each choice gets.
    turns: int


GLANCE, CLOSER, TEST = ReviewStage("glance", None, 4, 1), ReviewStage("closer", 8, 8, 1), ReviewStage("test", 4, 24, 2)
WHOLE = ReviewStage("whole", 4, 24, 10**6)  # It plays games to the end, and so uses no estimate.


class Chance(Struct, frozen=True):
    turn: int  # The chance is that at the start of this turn.
    chance: float
    interval: Interval
    play_outs: int


class Costly(Struct, frozen=True):
    turn: int
    move_number: int  # The move's place in the game, counted from 1.
    played: str
    better: str
    played_words: str  # The same two moves, as the table offers them.
    better_words: str
    reason: str
    cost: float  # How much chance of success the played move lost.
    interval: Interval
    play_outs: int  # How many play-outs each of the two moves had.


class Findings(Struct, frozen=True):
    scenario: str
    title: str
    outcome: str | None
    reason: str | None
    turns: int
    complete: bool
    chances: list[Chance]
    choices: int
    differing: int  # The choices at which the bot would have played another move.
    costliest: list[Costly]
    team: SoldierDeeds
    team_dice: Luck | None
    hostile_dice: Luck | None
    notes: list[str]


class Review:
    """Each play-out has its own seed and is counted in order, so the number of workers does not change the result."""

    def __init__(self, session: Session, effort: int = 1) -> None:
        if not 1 <= effort <= MOST_EFFORT:
            raise BadInput(f"The effort must be from 1 to {MOST_EFFORT}, not {effort}.")
        if not isinstance(session.game, CardGame):
            title = registry.module(session.game.setup.module).title
            raise BadInput(f"Only the card game has a review, and this is {title}. 'mission replay' retells it.")
        self.game, self.effort = session.game, effort
        self.record = ReviewedGame(session, self.game)
        self.pairs: dict[str, list[Pair]] = defaultdict(list)
        self.tested: list[Fork] = []
        self.proven: list[Fork] = []
        self._factors: dict[int, float] = {}  # By turn.
        self._stages = self._plan()
        self._due = next(self._stages)
        self._later = [GLANCE, CLOSER, TEST, WHOLE]
        self._done = 0
        self._move_on()

    @property
    def is_complete(self) -> bool:
        return not self._due

    @property
    def share_done(self) -> float:
        """The share of the work that is done, assuming that each later stage will be as large as it can be."""
        later = sum(len(self.record.forks[: look.most]) * look.pairs * self.effort // SHARE for look in self._later)
        return self._done / (self._done + len(self._due) + later) if self._due else 1.0

    def run(self, jobs: int | None, cluster: str | None = None, watch: Watch | None = None) -> None:
        while self._due:
            self.advance(len(self._due), jobs, cluster, watch)

    def advance(self, tasks: int, jobs: int | None, cluster: str | None = None, watch: Watch | None = None) -> None:
        """Does up to `tasks` tasks of the current stage. If it is stopped, the next call carries on from there."""
        queue = Queue(self._due[:tasks])
        with closing(on_workers(play_out, queue, jobs, cluster)) as results:
            for played in results:
                queue.learn(played)
                with interrupt_held():
                    self.pairs[played.name] += played.pairs
                    self._due, self._done = self._due[1:], self._done + 1
                    self._move_on()
                if watch:
                    watch(self.share_done)
                report_progress("Reviewing the game", self.share_done)

    def _move_on(self) -> None:
        while not self._due and self._later:
            self._due, self._later = next(self._stages), self._later[1:]

    def _plan(self) -> Iterator[list[PlayOuts]]:
        """Yields each stage's tasks. A stage looks at the choices that did worst in the stage before it."""
        setup, forks = self.game.setup, self.record.forks
        yield [
            PlayOuts(setup, state, f"turn {state.turn}", numbers, TEST.turns)
            for numbers in self._shares(PLAY_OUTS)
            for state in self.record.turns
        ]
        for turn in {fork.state.turn for fork in forks}:
            self._factors[turn] = correction(self.pairs[f"turn {turn}"] + self.pairs[f"turn {turn + 1}"])
        yield self._comparisons(GLANCE, forks)
        forks = self._worst(forks, [GLANCE])[: CLOSER.most]
        yield self._comparisons(CLOSER, forks)
        self.tested = self._worst(forks, [GLANCE, CLOSER])[: TEST.most]
        yield self._comparisons(TEST, self.tested)
        self.proven = [fork for fork in self.tested if _is_proven(*self._estimate(fork))]
        yield self._comparisons(WHOLE, self.proven)

    def _shares(self, play_outs: int) -> list[range]:
        return [range(first, first + SHARE) for first in range(0, play_outs * self.effort, SHARE)]

    def _comparisons(self, look: ReviewStage, forks: Sequence[Fork]) -> list[PlayOuts]:
        return [
            PlayOuts(self.game.setup, fork.state, _name(look, fork), numbers, look.turns, (fork.played, fork.other))
            for fork in forks
            for numbers in self._shares(look.pairs)
        ]

    def _worst(self, forks: Sequence[Fork], looks: Sequence[ReviewStage]) -> list[Fork]:
        def cost(fork: Fork) -> float:
            return fmean(gain for look in looks for gain in self._gains(look, fork))

        return sorted((fork for fork in forks if cost(fork) > WORTH_A_LOOK), key=cost, reverse=True)

    def _gains(self, look: ReviewStage, fork: Fork) -> list[float]:
        """Returns how much better the bot's move did than the played move, in each pair of play-outs."""
        factor, pairs = self._factors[fork.state.turn], self.pairs[_name(look, fork)]
        return [corrected(other, factor) - corrected(played, factor) for played, other in pairs]

    def findings(self) -> Findings:
        """Returns what the review has found so far."""
        game, record = self.game, self.record
        return Findings(
            game.setup.scenario,
            game.setup.title or game.setup.scenario,
            game.result.outcome if game.result else None,
            game.result.reason if game.result else None,
            game.turn,
            self.is_complete,
            list(self._chances()),
            record.choices,
            len(record.forks),
            sorted(self._costliest(), key=lambda costly: -costly.cost),
            record.deeds.team(),
            luck_of(record.throws.team, more_is_kind=True),
            luck_of(record.throws.hostile, more_is_kind=False),
            record.notes,
        )

    def _chances(self) -> Iterator[Chance]:
        for state in self.record.turns:
            if pairs := self.pairs[f"turn {state.turn}"]:
                wins = sum(result == 1 for _, result in pairs)
                yield Chance(state.turn, wins / len(pairs), wilson(wins, len(pairs)), len(pairs))

    def _estimate(self, fork: Fork) -> tuple[float, float]:
        """Returns a cost and its standard error, from the test stage alone. Earlier stages would overstate it."""
        gains = self._gains(TEST, fork)
        return fmean(gains), stdev(gains) / sqrt(len(gains))

    def _costliest(self) -> Iterator[Costly]:
        """Uses the estimated cost, which is more precise, unless the whole games show that it is wrong."""
        for fork in self.proven:
            games = self.pairs[_name(WHOLE, fork)]
            if len(games) < WHOLE.pairs * self.effort:
                continue
            cost, error = self._estimate(fork)
            interval = (cost - Z * error, min(1.0, cost + Z * error))
            whole, (low, high) = lead(Counter((other == 1, played == 1) for played, other in games))
            if not low <= cost <= high:
                cost, interval = whole, (low, high)
            if cost >= WORTH_TELLING and interval[0] > 0:
                before = self.game.clone()
                before.restore(fork.state.copy())
                yield Costly(
                    turn=fork.state.turn,
                    move_number=fork.number + 1,
                    played=str(fork.played),
                    better=str(fork.other),
                    played_words=move_words(before, fork.played),
                    better_words=move_words(before, fork.other),
                    reason=fork.reason,
                    cost=cost,
                    interval=interval,
                    play_outs=len(games),
                )


def _is_proven(cost: float, error: float) -> bool:
    return cost >= WORTH_TELLING and cost > PROOF * error


def _name(look: ReviewStage, fork: Fork) -> str:
    return f"{look.name} {fork.number}"
