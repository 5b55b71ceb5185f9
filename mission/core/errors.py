"""The reasons for refusing a move, and the errors that a game may raise."""

from collections.abc import Sequence

from msgspec import Struct

from cards.errors import BadInput
from mission.core.moves import Move

__all__ = ["AmbiguousMove", "BadInput", "BrokenState", "Crash", "IllegalMove", "Refusal", "UnreadableMove"]


class Refusal(Struct, frozen=True):
    """Says why something is not allowed. `rule` is empty if the reason is not a rule of the game."""

    reason: str
    rule: str = ""

    def __str__(self) -> str:
        return f"{self.reason} [{self.rule}]" if self.rule else self.reason


class IllegalMove(BadInput):
    """A move that was refused. The game is unchanged."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal
        self.reason = refusal.reason
        self.rule = refusal.rule


class UnreadableMove(IllegalMove):
    """Text that names no move."""


class AmbiguousMove(UnreadableMove):
    """Text that fits several legal moves."""

    def __init__(self, refusal: Refusal, moves: Sequence[Move] = ()) -> None:
        super().__init__(refusal)
        self.moves = moves


class BrokenState(Exception):
    """A state that play can never reach: a damaged save, or a fault in a module."""


class Crash(Exception):
    """A fault in a bot or a module. The message names the seed, and `trace` is the traceback as text."""

    def __init__(self, message: str, seed: int, trace: str = "") -> None:
        super().__init__(message, seed, trace)
        self.seed = seed
        self.trace = trace

    def __str__(self) -> str:
        return str(self.args[0])
