"""The console that everything is printed on."""

from collections.abc import Iterable
from typing import IO

from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment

from mission.console.escapes import printable


class SafeConsole(Console):
    """A console that prints markup and terminal escapes as plain text, since names from packs may contain them."""

    def render(self, renderable: RenderableType, options: ConsoleOptions | None = None) -> Iterable[Segment]:
        for segment in super().render(renderable, options):
            yield segment if segment.control else Segment(printable(segment.text), segment.style)


def make_console(file: IO[str] | None = None, *, stderr: bool = False, width: int | None = None) -> Console:
    return SafeConsole(file=file, stderr=stderr, width=width, markup=False, emoji=False, highlight=False)
