"""The review's unit of work: the bot plays on from one position, with dice of its own."""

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
TRUST = 4  # Play-outs that are taken to have borne the estimates out.


class PlayOuts(NamedTuple):
    setup: CardSetup
    state: CardState
    name: str  # With each number it fixes the dice, so that no two names share any.
    numbers: range
    turns: int  # After so many the bot gives its estimate.
    moves: tuple[Move, Move] | None = None  # To compare on the same dice. Without them it plays on to the end.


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
    """The result, or the bot's estimate if that turn comes first."""
    bot = TacticalBot()
    while game.result is None:
        if until and game.turn >= until:
            return bot.prospects(game)
        allow_stop()
        game.play(bot.choose(game))
    return game.result.values[TEAM]


def corrected(estimate: float, factor: float) -> float:
    """With its odds multiplied. A result stays what it is."""
    return factor * estimate / (factor * estimate + (1 - estimate))


def correction(pairs: Sequence[Pair]) -> float:
    """The factor that makes the estimates add up to their results. The bot was fitted on other games and cards."""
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
