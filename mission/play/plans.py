"""Moves that a player has chosen ahead of their moment, such as "if it hits, play this card"."""

from typing import Any, NamedTuple, Protocol

from mission.core.moves import Move


class MovePlan(Protocol):
    """The controller follows a plan until the player must choose again. Its moves are undone with the one before."""

    def next_move(self, game: Any) -> "PlannedMove | None":
        """Returns a legal move, or None if the plan has no answer to this choice."""

    def left_undone(self, game: Any) -> str:
        """Says what the plan still meant to do when it ended. It is empty if there is nothing to say."""


class PlannedMove(NamedTuple):
    move: Move
    rest: MovePlan
