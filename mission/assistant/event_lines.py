"""Events as lines on the screen."""

from collections.abc import Iterable, Iterator, Sequence

from rich.text import Text

from mission.assistant.screen import Lines, Screen
from mission.console.escapes import printable
from mission.console.hanging import Hanging
from mission.core.events import Event
from mission.session.record import RecordedMove, Told
from mission.session.typed_answers import write_answer

STYLES = {"plain": "", "quiet": "dim", "good": "green", "bad": "red", "heading": "bold"}

# An event, or a line of the prompt's own.
Item = Event | str


def is_heading(item: Item) -> bool:
    return isinstance(item, Event) and item.tone == "heading"


def item_lines(screen: Screen, item: Item) -> Lines:
    if isinstance(item, str):
        return screen.lay_out(Hanging(Text(printable(item), style="cyan")))
    rule = f" [{item.rule}]" if item.rule else ""
    text = Text.assemble((printable(item.text()), STYLES[item.tone]), (printable(rule), "dim"))
    return screen.lay_out(Hanging(text, 0 if is_heading(item) else 2))


def tell(screen: Screen, items: Iterable[Item]) -> None:
    """A pause falls before a heading where it can."""
    block: Lines = []
    for item in items:
        if is_heading(item):
            screen.page(block)
            block = []
        block += item_lines(screen, item)
    screen.page(block)


def retell(moves: Sequence[RecordedMove], story: Sequence[Told | None]) -> Iterator[Item]:
    """Each move with its events; where the record no longer replays, the move with what was typed for it."""
    lost = False
    for played, told in zip(moves, story, strict=True):
        if told is None and not lost:
            yield f"From here in turn {played.turn} the record no longer replays, so only its moves are listed."
        lost = told is None
        typed = [write_answer(given.answer) for given in played.answers if given.typed and lost]
        yield f"> {played.move}" + (f" ({'; '.join(typed)})" if typed else "")
        yield from told.events if told else ()
