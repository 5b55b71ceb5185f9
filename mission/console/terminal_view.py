"""How a module draws its game as text."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct

from mission.core.events import Event
from mission.core.faces import Choice, Drawing, Entry, GameT, Tip, View, view_with_defaults
from mission.core.module import Module

BOARD_LINES = 20  # A screen of 24 lines also holds a tip, the menu and the prompt.


class TerminalView(View[GameT]):
    def draw_board(self, game: GameT, board: Struct, width: int, height: int) -> Drawing:
        """Draws the data from `View.board`, within `width` columns and `height` lines if it can."""
        return f"Turn {game.turn}, {game.state.phase}"

    def menu_of(self, game: GameT, choices: Sequence[Choice]) -> Sequence[Entry]:
        """Sorts every listed move into a few groups."""
        labels = {choice.move: choice.label for choice in choices}
        return [Entry(labels.get(str(move), str(move)), move) for move in game.moves()]

    def tips(self, game: GameT, events: Sequence[Event]) -> Iterable[Tip]:
        """Returns the tips that apply now, the most useful first."""
        return ()

    def debrief(self, game: GameT) -> Drawing:
        """Draws the result of a finished game."""
        return f"{game.result.outcome}: {game.result.reason} [{game.result.rule}]" if game.result else ""


def terminal_view_of(module: Module) -> TerminalView[Any]:
    return view_with_defaults(module.terminal_view or module.view, TerminalView)
