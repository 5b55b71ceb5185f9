"""The default page for a module's game. It shows the terminal's board and menu, with a button for each move."""

from collections.abc import Mapping

from mission.console.plain import WIDTH, as_text
from mission.console.terminal_view import TerminalView, terminal_view_of
from mission.core import registry
from mission.core.faces import PlainBoard
from mission.play.frames import Choose, Over
from mission.web.pages import GamePosition

HEIGHT = 60


def plain_context(position: GamePosition) -> Mapping[str, object]:
    game, view, frame = position.game, terminal_view_of(registry.module(position.game.setup.module)), position.frame
    draws = type(view).draw_board is not TerminalView.draw_board
    choices = frame.waiting.choices if isinstance(frame.waiting, Choose) else ()
    return {
        "drawing": as_text(view.draw_board(game, frame.board, WIDTH, HEIGHT)) if draws and game.state.begun else None,
        "details": frame.board.details if isinstance(frame.board, PlainBoard) and not draws else {},
        "entries": view.menu_of(game, choices) if choices else (),
        "debrief": as_text(view.debrief(game)) if isinstance(frame.waiting, Over) else None,
    }
