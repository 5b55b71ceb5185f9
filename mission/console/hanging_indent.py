"""Text with a hanging indent."""

from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

WIDEST = 100  # Longer lines of prose are hard to read.


@dataclass
class Hanging:
    """Wraps text with a hanging indent. Unlike rich's Padding, it leaves no spaces at the ends of lines."""

    text: Text
    indent: int = 0
    hang: int = 2  # How much further the lines after the first are indented.

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = max(min(options.max_width, WIDEST) - self.indent, self.hang + 10)
        for paragraph in self.text.split("\n"):
            first = paragraph.wrap(console, width)[0]
            rest = paragraph[len(paragraph.plain) - len(paragraph.plain[len(first) :].lstrip()) :]
            for number, line in enumerate([first, *(rest.wrap(console, width - self.hang) if rest else ())]):
                line.rstrip()
                yield Text(" " * (self.indent + (self.hang if number else 0))) + line
