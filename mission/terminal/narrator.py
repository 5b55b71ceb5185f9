"""Connects a controller to a screen, and keeps the events that have not been printed yet."""

from mission.console.terminal_view import terminal_view_of
from mission.core.faces import Drawing
from mission.play.controller import Controller
from mission.play.frames import Frame, News
from mission.terminal.event_lines import tell
from mission.terminal.questions import Asker
from mission.terminal.screen import Screen

PIPE_LINES, PROMPT_LINES = 24, 2


class Narrator:
    def __init__(self, controller: Controller, screen: Screen) -> None:
        self.controller = controller
        self.session, self.game, self.view = controller.session, controller.game, controller.view
        self.screen, self.terminal_view = screen, terminal_view_of(controller.module)
        self.asker = Asker(screen, real_hands=bool(self.view.roll_verbs(self.game)))
        self.unprinted: list[News] = []
        self.changed = True  # This says whether the game has changed since the board was drawn.
        self._revision: int | None = None
        self._save_error: str | None = None

    def frame(self) -> Frame:
        """Returns the present frame. The first time that it sees a frame, it queues that frame's news to print."""
        frame = self.controller.frame()
        if frame.revision != self._revision:
            self._revision, self.changed = frame.revision, True
            self.unprinted += frame.news
        return frame

    def draw_board(self, frame: Frame, lines_below: int = 0) -> Drawing:
        """Draws the board, leaving room for `lines_below` more lines, a tip and the prompt."""
        console = self.screen.console
        height = (console.height if self.screen.keys else PIPE_LINES) - PROMPT_LINES - lines_below
        return self.terminal_view.draw_board(self.controller.visible_game, frame.board, console.width, height)

    def flush(self) -> None:
        unprinted, self.unprinted = self.unprinted, []
        tell(self.screen, unprinted)

    def warn(self) -> None:
        """Say when saving stops working, and when it works again."""
        error = self.session.save_error
        if error and error != self._save_error:
            self.screen.say(f"Warning: {error} Play goes on; 'save FILE' saves elsewhere.", "bold red")
        elif self._save_error and not error:
            self.screen.say("The game is being saved again.")
        self._save_error = error
