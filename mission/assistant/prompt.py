"""The prompt loop: draw, read a line, do it."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from cards.errors import did_you_mean
from cards.names import slug
from mission.assistant import tips
from mission.assistant.amending import rolls_in
from mission.assistant.commands import commands_of
from mission.assistant.event_lines import is_heading, item_lines
from mission.assistant.menu import folded, follow, menu_lines
from mission.assistant.questions import Back
from mission.assistant.screen import Leave, Lines, Screen
from mission.assistant.table import Table
from mission.console.escapes import command_line
from mission.core.errors import AmbiguousMove, BadInput, IllegalMove, Refusal, UnreadableMove
from mission.core.events import Ended
from mission.core.faces import Entry, Tip
from mission.core.moves import Move, Pass
from mission.rulebook.synonyms import SYNONYMS
from mission.session.session import Session

NUMBERS = re.compile(r"[0-9]{1,6}( [0-9]{1,6})*")
ALIASES = {"?": "help", "exit": "quit"}
BUG = "Mission has a fault here"
FEW_LINES = 5  # As many as may go under the board, where they would not fit above it.


class Prompt:
    def __init__(self, session: Session, screen: Screen) -> None:
        self.table = Table(session, screen)
        self.table.look = self._look
        self.game, self.view, self.screen = session.game, self.table.view, screen
        self.commands = commands_of(self.table)
        self.menu: Sequence[Entry] = ()  # What the numbers mean now.

    def run(self) -> None:
        try:
            while True:
                try:
                    self._step()
                except Back as back:
                    self._guarded(partial(self.table.back_out, back.turn))
        except (Leave, KeyboardInterrupt):
            self._say_goodbye()

    def _step(self) -> None:
        if not self.game.state.begun:
            self.table.play_on()  # A game that cannot be set up has no prompt to fall back to.
        self._guarded(self.table.play_on)
        self._guarded(self.present)
        self.table.warn()
        self._guarded(partial(self.do, self.screen.read("> ", self.completions)))

    def _guarded(self, step: Callable[[], None]) -> None:
        try:
            step()
        except BadInput as error:
            self._refuse(error)
        except (Back, Leave):
            raise
        except Exception as error:  # A fault in one module's command or bot must not end an evening's game.
            self.table.session.drop_unfinished()
            self.screen.show(f"{BUG} ({type(error).__name__}: {error}). Play goes on from the last whole move.", "red")

    def _refuse(self, error: BadInput) -> None:
        self.table.flush()
        if isinstance(error, IllegalMove):
            self.table.refusal = error.refusal
        if isinstance(error, AmbiguousMove) and error.moves:
            labels = dict(_labels(self.view.menu(self.game)))
            self.screen.show(f"That fits {len(error.moves)} moves:")
            self._open(folded(list(dict.fromkeys(error.moves)), labels))
        else:
            self.screen.show(str(error), "red")

    def _say_goodbye(self) -> None:
        session = self.table.session
        if session.save_error:
            self.screen.say(f"Warning: the last moves are not saved. {session.save_error}", "bold red")
        elif session.path:
            self.screen.say(f"Saved. {'Retell it' if self.game.result else 'Go on'} with:")
            self.screen.say(command_line("replay" if self.game.result else "resume", session.path))

    # Drawing.

    def present(self) -> None:
        table, game, screen = self.table, self.game, self.screen
        if not table.changed:
            table.flush()
            return
        table.changed = False
        self.menu = () if game.result else self.view.menu(game)
        if game.result:
            table.untold = [item for item in table.untold if not isinstance(item, Ended)]  # The debrief says it.
            table.flush()
            screen.show(self.view.debrief(game))
            screen.show("The game is over. 'quit' leaves; 'why', 'log' and 'undo' still work.", "dim")
            return
        tip = table.asker.tips.take(self._tips())
        foot = (screen.lay_out(tip) if tip else []) + menu_lines(screen, self.menu)
        if situation := self.view.situation(game):
            table.flush()
            screen.page(screen.lay_out(situation, "bold") + foot)
        else:
            self._draw(screen.lay_out(self.view.draw(game, screen.console.width)), foot)

    def _draw(self, board: Lines, foot: Lines) -> None:
        table, screen = self.table, self.screen
        news = [line for item in table.untold for line in item_lines(screen, item)]
        if not screen.fits(len(news) + len(board) + len(foot)):
            if screen.unread == 0 and len(news) <= FEW_LINES and not any(map(is_heading, table.untold)):
                table.untold = []
                screen.write(board + news + foot)
                return
            table.flush()
            if screen.unread:
                screen.pause("-- Enter for the board, or type on -- ")
        table.flush()
        screen.write(board + foot)

    def _tips(self) -> Iterable[Tip]:
        yield tips.FIRST
        yield from self.view.tips(self.game, self.table.recent)
        if Pass() in self.game.moves():
            yield tips.PASS_ALL
        if self.game.turn > 1:
            yield tips.WHY

    def _open(self, entries: Sequence[Entry]) -> None:
        self.menu = entries
        self.screen.page(menu_lines(self.screen, entries))
        self.screen.show("Type a number, or Enter to go back.", "dim")

    # Reading.

    def do(self, line: str) -> None:
        if not line:
            self.table.changed = True
        elif NUMBERS.fullmatch(line):
            chosen = follow(self.menu, [int(number) for number in line.split()])
            if isinstance(chosen, Move):
                self.table.untold.append(f"> {chosen}")
                self.table.choose([chosen])
            else:
                self._open(chosen)
        else:
            line = self._verb_first(line)
            word, _, rest = line.partition(" ")
            verb = self._verb(word, line)
            if verb in self.commands and verb not in self.game.verbs:
                self.commands[verb].run(self.table, rest)
            elif verb == Pass.verb and rest and "all".startswith(rest.lower()):
                self._pass_all()
            else:
                self._move(verb, f"{verb} {rest}".rstrip())

    def _verb_first(self, line: str) -> str:
        """'Ada attacks Guards', as the menu and the events say it, is 'attack Ada Guards'."""
        subject, *words = line.split()
        if not words or subject.lower() in (*self.game.verbs, *self.commands):
            return line
        verb = next((verb for verb in self.game.verbs if words[0].lower() in (verb, f"{verb}s", f"{verb}es")), None)
        return " ".join([verb, subject, *words[1:]]) if verb and slug(subject) in self._names() else line

    def _names(self) -> set[str]:
        return {*self.view.words(self.game), *(word for move in self.game.moves() for word in str(move).split()[1:])}

    def _verb(self, word: str, line: str) -> str:
        typed, known = ALIASES.get(word.lower(), word.lower()), list(dict.fromkeys((*self.game.verbs, *self.commands)))
        fitting = [typed] if typed in known else [name for name in known if name.startswith(typed)]
        if len(fitting) > 1 and (rest := line.partition(" ")[2]):
            legal = [name for name in fitting if name in self.game.verbs and not self.game.refusal(f"{name} {rest}")]
            fitting = legal or fitting
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            raise UnreadableMove(Refusal(f"'{word}' could be {' or '.join(fitting)}."))
        if self.game.result is None:  # A module may read lines that start with something else, such as a name.
            parts = self.view.split(self.game, line)
            if list(parts) != [line] or self.game.refusal(line) is None:
                return word
        if "show" in self.commands and {slug(line), f"{slug(line)}s"} & self._names():
            raise UnreadableMove(Refusal(f"There is no command '{word[:40]}'. Did you mean 'show {line}'?"))
        meant = SYNONYMS.get(typed, "")
        near = did_you_mean(meant if meant in known else word, known) or " 'help' lists them."
        raise UnreadableMove(Refusal(f"There is no command '{word[:40]}'.{near}"))

    def _move(self, verb: str, line: str) -> None:
        table, session = self.table, self.table.session
        try:
            table.choose([line] if self.game.result else self.view.split(self.game, line))
        except IllegalMove as refused:
            told = session.told(len(session.moves) - 1) if table.names_card(verb) else None
            if isinstance(refused, AmbiguousMove) or told is None or not rolls_in(told.asked):
                raise
            try:
                table.amend(line)
            except IllegalMove as error:
                if error.refusal == refused.refusal or isinstance(error, UnreadableMove):
                    raise refused from None
                self.screen.show(f"As a move: {refused}", "red")
                raise IllegalMove(Refusal(f"On the last roll: {error.reason}", error.rule)) from None

    def _pass_all(self) -> None:
        if self.game.result:
            raise BadInput("The game is over.")
        self.table.passing = self.game.turn
        if Pass() in self.game.moves():
            self.table.choose([Pass()])
        else:
            self.screen.show("Every reaction will be passed until this turn ends.")

    def _look(self, line: str) -> bool:
        word, _, rest = line.partition(" ")
        command = self.commands.get(word.lower())
        if command is None or not command.only_reads:
            return False
        if not self.game.state.begun and any(command.name == each.name for each in self.view.commands):
            raise BadInput(f"'{command.name}' must wait until the set-up is done.")
        command.run(self.table, rest)
        return True

    def completions(self, before: Sequence[str]) -> Iterable[str]:
        """The next word of each listed move that begins so; failing that, any name."""
        if not before:
            return sorted({*self.game.verbs, *self.commands})
        lines = [str(move).split() for move in self.game.moves()]
        lines += [["undo", "turn"], ["pass", "all"], ["tips", "on"], ["tips", "off"]]
        lines += [["help", name] for name in (*self.game.verbs, *self.commands)]
        begun = [words for words in lines if len(words) >= len(before) and all(map(str.startswith, words, before))]
        if begun:
            return [words[len(before)] for words in begun if len(words) > len(before)]
        return sorted(self._names())


def _labels(entries: Sequence[Entry]) -> Iterable[tuple[Move, str]]:
    for entry in entries:
        if entry.move is not None:
            yield entry.move, entry.label
        yield from _labels(entry.entries)
