"""Printing and reading lines, on a terminal or through a pipe. Nothing scrolls away unread."""

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from rich.console import Console
from rich.segment import Segment, Segments
from rich.text import Text

from mission.console.console import make_console
from mission.console.escapes import printable
from mission.console.redirected import decode_redirected_input
from mission.core.faces import Drawing

Lines = list[list[Segment]]
Completions = Callable[[Sequence[str]], Iterable[str]]  # This suggests words to follow those typed so far.
Keys = Callable[[str, Completions | None, bool], str]  # A prompt, its completions, whether to erase it afterwards.

LONGEST_LINE = 1000
PAUSE = "-- Enter for more, or type on -- "


class Leave(Exception):
    """The player has quit, or the input has ended."""


class Screen:
    def __init__(self, console: Console, keys: Keys | None = None) -> None:
        """Without `keys` it reads standard input, echoes each line and never pauses."""
        self.console = console
        self.keys = keys
        self.unread = 0  # Lines printed since the player last pressed Enter.
        self._ahead: str | None = None  # What was typed at a pause.

    def lay_out(self, drawing: Drawing, style: str = "") -> Lines:
        if isinstance(drawing, str):
            drawing = Text(drawing, style=style)
        return [_trimmed(line) for line in self.console.render_lines(drawing, pad=False)]

    def show(self, drawing: Drawing, style: str = "") -> None:
        self.page(self.lay_out(drawing, style))

    def say(self, text: str, style: str = "") -> None:
        """Prints a message and lets the terminal wrap it, so that a path in it can be copied."""
        self.console.print(Text(text, style=style), soft_wrap=True)
        self.unread += 1 + len(text) // self.console.width

    def fits(self, count: int) -> bool:
        """Says whether `count` more lines and a prompt fit without scrolling an unread line away."""
        return self.keys is None or self.unread + count < self.console.height

    def page(self, lines: Lines) -> None:
        """Print a block, after a pause if it would push unread lines out of sight."""
        size = max(self.console.height - 1, 5)
        whole = len(lines) <= size and self.unread > size // 3  # A short block waits for the next screen.
        while self.keys and self._ahead is None and lines and self.unread + len(lines) > size:
            room = 0 if whole else max(size - self.unread, 0)
            self.write(lines[:room])
            lines = lines[room:]
            self.pause()
        self.write(lines)

    def write(self, lines: Lines) -> None:
        self.console.print(Segments([part for line in lines for part in (*line, Segment.line())]), crop=False)
        self.unread += len(lines)

    def pause(self, prompt: str = PAUSE) -> None:
        """Waits for Enter. Anything that is typed here is passed on to the next prompt."""
        if self.keys and self._ahead is None:
            line = self._take(prompt, None, erase=True)
            self._ahead = "" if line.lower() == "q" else line or None  # As in a pager, q is not 'quit'.

    def read(self, prompt: str, completions: Completions | None = None) -> str:
        line, self._ahead = self._ahead, None
        if not line:
            line = self._take(printable(prompt), completions)
            if self.keys:
                return line
        self.say(f"{prompt}{line}".rstrip())
        self.unread = 0
        return line

    def type_ahead(self, line: str) -> None:
        self._ahead = line

    def confirm(self, question: str) -> bool:
        return self.read(f"{question} (y/N) ").lower() in ("y", "yes")

    def _take(self, prompt: str, completions: Completions | None, erase: bool = False) -> str:
        try:
            line = self.keys(prompt, completions, erase) if self.keys else _piped_line()
        except (EOFError, OSError):
            raise Leave from None
        self.unread = 0
        return printable(" ".join(line.encode(errors="replace").decode().split()))[:LONGEST_LINE]


def _trimmed(line: list[Segment]) -> list[Segment]:
    while line and not line[-1].text.strip():
        line.pop()
    return [*line[:-1], Segment(line[-1].text.rstrip(), line[-1].style)] if line else line


def _piped_line() -> str:
    while line := sys.stdin.readline() if sys.stdin else "":
        line = line.lstrip("\ufeff")
        if not line.lstrip().startswith("#"):
            return line
    raise EOFError


def open_screen() -> Screen:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        decode_redirected_input()
        return Screen(make_console())

    @cache
    def keyboard() -> Keys:  # This import is slow, so it runs while the player reads the first screen.
        from mission.terminal.keyboard import Keyboard

        return Keyboard().read

    return Screen(make_console(), lambda *asked: keyboard()(*asked))
