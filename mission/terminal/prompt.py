"""The prompt loop: draw, read a line, do it."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from mission.console.escapes import command_line
from mission.core.errors import AmbiguousMove, BadInput
from mission.core.events import Ended
from mission.core.faces import Entry, Tip, leaves
from mission.core.moves import Move, Pass
from mission.play.commands import commands_for
from mission.play.controller import Controller, bug_text
from mission.play.frames import Ask, Choose, Clarify, Notice
from mission.play.stops import ALWAYS, STOPS, own_stops
from mission.play.typed_lines import amendment_in, is_pass_all, names_in, play_line, read_line
from mission.session.session import Session
from mission.terminal import tips
from mission.terminal.commands import run_command
from mission.terminal.event_lines import is_heading, item_lines
from mission.terminal.menu import folded, follow, listed, menu_lines, numbered
from mission.terminal.narrator import Narrator
from mission.terminal.questions import Back, LineOutcome
from mission.terminal.screen import Leave, Lines, Screen

NUMBERS = re.compile(r"[0-9]{1,6}( [0-9]{1,6})*")
MENU_LINES = 2  # The menu always gets at least this many lines, so that the board keeps its height.
FEW_LINES = 5  # Up to this many lines of events go under the board, if they would not fit above it.


class Prompt:
    def __init__(self, session: Session, screen: Screen) -> None:
        self.controller = Controller(session, own_stops() if screen.keys else ALWAYS)
        self.controller.saves_stops = bool(screen.keys)  # A script does not change the player's settings.
        self.narrator = Narrator(self.controller, screen)
        self.game, self.view, self.screen = session.game, self.controller.view, screen
        self.commands = commands_for(self.controller, "prompt")
        self.menu: Sequence[Entry] = ()  # A typed number selects one of these entries.
        self._asked_by: str | None = None  # This move asked the last question.

    def run(self) -> None:
        try:
            while True:
                self._step()
        except (Leave, KeyboardInterrupt):
            self._say_goodbye()

    def _step(self) -> None:
        waiting = self.narrator.frame().waiting
        if not isinstance(waiting, Ask) or waiting.move != self._asked_by:
            self.narrator.asker.listed = []
        self._asked_by = waiting.move if isinstance(waiting, Ask) else None
        if isinstance(waiting, Ask):
            self._guarded(partial(self._ask, waiting))
        elif isinstance(waiting, Clarify):
            self._guarded(partial(self._clarify, waiting))
        else:
            self._guarded(self.present)
            self.narrator.warn()
            self._guarded(partial(self.do, self.screen.read("> ", self.completions)))

    def _guarded(self, step: Callable[[], None]) -> None:
        try:
            step()
        except BadInput as error:
            self._refuse(error)
        except Leave:
            raise
        except Exception as error:  # A bug in one module's command must not end an evening's game.
            self.screen.show(bug_text(error), "red")

    def _refuse(self, error: BadInput) -> None:
        self.narrator.flush()
        if (
            isinstance(error, AmbiguousMove)
            and error.moves
            and isinstance(waiting := self.narrator.frame().waiting, Choose)
        ):
            self.screen.show(f"That fits {len(error.moves)} moves:")
            labels = dict(leaves(self.narrator.terminal_view.menu_of(self.game, waiting.choices)))
            self._open(folded(list(dict.fromkeys(error.moves)), labels))
        else:
            self.screen.show(str(error), "red")

    def _say_goodbye(self) -> None:
        session = self.controller.session
        if session.save_error:
            self.screen.say(f"Warning: the last moves are not saved. {session.save_error}", "bold red")
        elif session.path:
            self.screen.say(f"Saved. {'Retell it' if self.game.result else 'Go on'} with:")
            self.screen.say(command_line("replay" if self.game.result else "resume", session.path))

    # Drawing.

    def present(self) -> None:
        narrator, screen, frame = self.narrator, self.screen, self.narrator.frame()
        if not narrator.changed:
            narrator.flush()
            return
        narrator.changed = False
        if not isinstance(frame.waiting, Choose):
            self.menu = ()
            narrator.unprinted = [
                item for item in narrator.unprinted if not isinstance(item, Ended)
            ]  # The debrief says it.
            narrator.flush()
            screen.show(narrator.terminal_view.debrief(self.game))
            screen.show("The game is over. 'quit' leaves; 'why', 'log' and 'undo' still work.", "dim")
            return
        self.menu = narrator.terminal_view.menu_of(self.game, frame.waiting.choices)
        tip = narrator.asker.tips.take(self._tips())
        menu = listed(screen, self.menu) if frame.waiting.window else menu_lines(screen, self.menu)
        foot = (screen.lay_out(tip) if tip else []) + menu
        if frame.waiting.situation:
            narrator.flush()
            screen.page(screen.lay_out(frame.waiting.situation, "bold") + foot)
        else:
            self._draw(screen.lay_out(narrator.draw_board(frame, max(len(menu), MENU_LINES))), foot)

    def _draw(self, board: Lines, foot: Lines) -> None:
        narrator, screen = self.narrator, self.screen
        news = [line for item in narrator.unprinted for line in item_lines(screen, item)]
        if not screen.fits(len(news) + len(board) + len(foot)):
            if screen.unread == 0 and len(news) <= FEW_LINES and not any(map(is_heading, narrator.unprinted)):
                narrator.unprinted = []
                screen.write(board + news + foot)
                return
            narrator.flush()
            if screen.unread:
                screen.pause("-- Enter for the board, or type on -- ")
        narrator.flush()
        screen.write(board + foot)

    def _tips(self) -> Iterable[Tip]:
        yield tips.FIRST
        yield from self.narrator.terminal_view.tips(self.game, self.controller.recent)
        if Pass() in self.game.moves():
            yield tips.PASS_ALL
        if self.game.turn > 1:
            yield tips.WHY

    def _open(self, entries: Sequence[Entry]) -> None:
        self.menu = entries
        self.screen.page(menu_lines(self.screen, entries))
        self.screen.show("Type a number, or Enter to go back.", "dim")

    # Questions.

    def _ask(self, ask: Ask) -> None:
        self.narrator.flush()
        self.narrator.warn()
        reply = self.narrator.asker.ask(ask, self.controller.read, partial(self._try_command, ask))
        if isinstance(reply, Back):
            self.controller.undo(reply.turn)
        elif reply is not None:
            self.controller.answer(reply)

    def _try_command(self, ask: Ask, line: str) -> LineOutcome:
        if (change := amendment_in(self.controller, ask, line)) is not None:
            self.controller.amend(change)
            return LineOutcome.MOVED_ON
        word, _, rest = line.partition(" ")
        command = self.commands.get(word.lower())
        if command is None or not command.at_questions:
            return LineOutcome.UNKNOWN
        run_command(self.narrator, word.lower(), command, rest)
        return LineOutcome.LOOKED

    def _clarify(self, clarify: Clarify) -> None:
        self.narrator.flush()
        self.screen.page(numbered(self.screen, clarify.options))
        line = self.screen.read(f"{clarify.prompt} (Enter: {clarify.default + 1}) > ")
        if line.lower() == "quit":
            raise Leave
        indexes = {str(index + 1): index for index in range(len(clarify.options))}
        self.controller.clarify(indexes.get(line) if line else clarify.default)

    # Reading.

    def do(self, line: str) -> None:
        if not line:
            self.narrator.changed = True
        elif NUMBERS.fullmatch(line):
            chosen = follow(self.menu, [int(number) for number in line.split()])
            if isinstance(chosen, Move):
                self.narrator.unprinted.append(Notice(f"> {chosen}", "move"))
                self.controller.play([chosen])
            else:
                self._open(chosen)
        else:
            verb, rest = read_line(self.controller, line, self.commands)
            if verb in self.commands and verb not in self.game.verbs:
                run_command(self.narrator, verb, self.commands[verb], rest)
            elif is_pass_all(verb, rest) and self.game.result is None and Pass() not in self.game.moves():
                self.controller.pass_all()
                self.narrator.frame()
                self.narrator.changed = False
                self.screen.show("Every reaction will be passed until this turn ends.")
            else:
                play_line(self.controller, verb, rest)

    def completions(self, before: Sequence[str]) -> Iterable[str]:
        """Returns the words that can follow `before` in a move or a command. If nothing starts so, returns names."""
        if not before:
            return sorted({*self.game.verbs, *self.commands})
        lines = [str(move).split() for move in self.game.moves()]
        lines += [["undo", "turn"], ["pass", "all"], ["tips", "on"], ["tips", "off"]]
        lines += [["stops", kind, stop] for kind in (*self.view.windows, "all") for stop in STOPS]
        lines += [["help", name] for name in (*self.game.verbs, *self.commands)]
        begun = [words for words in lines if len(words) >= len(before) and all(map(str.startswith, words, before))]
        if begun:
            return [words[len(before)] for words in begun if len(words) > len(before)]
        return sorted(names_in(self.controller))
