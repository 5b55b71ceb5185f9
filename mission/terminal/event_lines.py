"""Events as lines on the screen."""

from collections.abc import Iterable

from rich.text import Text

from mission.console.escapes import printable
from mission.console.hanging_indent import Hanging
from mission.core.events import Event
from mission.play.frames import News, Notice
from mission.terminal.screen import Lines, Screen

STYLES = {"plain": "", "quiet": "dim", "good": "green", "bad": "red", "heading": "bold"}
NOTICES = {"move": "cyan", "note": "cyan", "warning": "bold red", "error": "red"}


def is_heading(item: News) -> bool:
    return isinstance(item, Event) and item.tone == "heading"


def item_lines(screen: Screen, item: News) -> Lines:
    if isinstance(item, Notice):
        return screen.lay_out(Hanging(Text(printable(item.text), style=NOTICES[item.kind])))
    rule = f" [{item.rule}]" if item.rule else ""
    text = Text.assemble((printable(item.text()), STYLES[item.tone]), (printable(rule), "dim"))
    return screen.lay_out(Hanging(text, 0 if is_heading(item) else 2))


def tell(screen: Screen, items: Iterable[News]) -> None:
    """Prints events and notices. If the screen fills up, it pauses before a heading where it can."""
    block: Lines = []
    for item in items:
        if is_heading(item):
            screen.page(block)
            block = []
        block += item_lines(screen, item)
    screen.page(block)
