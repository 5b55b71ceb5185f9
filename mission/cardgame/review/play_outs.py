"""A play-out is the review's unit of work: the bot plays on from one position, with fresh dice."""

import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cards.progress import allow_stop
from mission.bots.lineup import bot_seed
from mission.cardgame.bot import TacticalBot
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import CardState
from mission.cardgame.rules.state.setup import CardSetup
from mission.cardgame.rules.turn.result import TEAM
from mission.core.moves import Move

FACTORS = [2 ** (step / 4) for step in range(-24, 25)]
TRUST = 4  # The correction starts as if this many play-outs had agreed with the estimates.


class PlayOuts(NamedTuple):
    setup: CardSetup
    state: CardState
    name: str  # The name and a play-out's number make its seed, so different names get different dice.
    numbers: range
    turns: int  # After this many turns, the bot stops and estimates its chance.
    moves: tuple[Move, Move] | None = None  # Two moves to compare on the same dice, or None to play to the end.


Pair = tuple[float, float]  # The estimates after two moves; or an estimate, and the result that followed it.


class PlayedOut(NamedTuple):
    name: str
    pairs: list[Pair]
    seconds: float


def play_out(task: PlayOuts) -> PlayedOut:
    began, game, pairs = time.perf_counter(), CardGame(task.setup), []
    game.restore(task.state)
    until = game.turn + task.turns
    for number in task.numbers:
        seed = bot_seed(task.state.seed, f"review {task.name} {number}")
        first = game.clone(seed)
        first.dice_by_roller = True
        second = first.clone() if task.moves else first
        if task.moves:
            first.play(task.moves[0])
            second.play(task.moves[1])
        pairs.append((_play_on(first, until), _play_on(second, until if task.moves else None)))
    return PlayedOut(task.name, pairs, time.perf_counter() - began)


def _play_on(game: CardGame, until: int | None) -> float:
    """Returns the game's result, or the bot's estimate if the given turn is reached first."""
    bot = TacticalBot()
    while game.result is None:
        if until and game.turn >= until:
            return bot.prospects(game)
        allow_stop()
        game.play(bot.choose(game))
    return game.result.values[TEAM]


def corrected(estimate: float, factor: float) -> float:
    """Multiplies an estimate's odds by the factor. A result of 0 or 1 is left as it is."""
    return factor * estimate / (factor * estimate + (1 - estimate))


def correction(pairs: Sequence[Pair]) -> float:
    """Finds the factor that makes the estimates match the results, since the bot was fitted on other cards."""
    pairs = [*pairs, *[(0.5, 0.5)] * TRUST]
    wins = sum(result for _, result in pairs)
    return min(FACTORS, key=lambda factor: abs(sum(corrected(estimate, factor) for estimate, _ in pairs) - wins))


class Queue:
    """Play-outs for the workers to take."""

    def __init__(self, tasks: Iterable[PlayOuts]) -> None:
        self.left = deque(tasks)
        self.done = 0
        self.seconds = 0.0

    def __iter__(self) -> Iterator[PlayOuts]:
        while self.left:
            yield self.left.popleft()

    def learn(self, played: PlayedOut) -> None:
        self.done += 1
        self.seconds += played.seconds

    def seconds_left(self) -> float:
        return len(self.left) * self.seconds / self.done if self.done else 0.0
