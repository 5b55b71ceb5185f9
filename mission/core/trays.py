"""A piece's tray: its counters and its other controls, each with the text that a tap sends."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mission.core.events import Note


class Counter(NamedTuple):
    label: str
    value: int | str
    less: str | None  # This text lowers the counter. It is None if the counter cannot go lower.
    more: str | None


class TrayButton(NamedTuple):
    label: str
    move: str
    chosen: bool | None = None  # For one of several alternatives, this says whether it is the present one.
    picks: str = ""  # The kinds of card that the player then picks from. The card's id is added to `move`.


class ButtonRow(NamedTuple):
    label: str
    buttons: Sequence[TrayButton]
    repeats: bool = False  # Whether its buttons are meant to be tapped again and again.


class Tray(NamedTuple):
    """All that can be changed about one piece."""

    key: str
    name: str
    counters: Sequence[Counter] = ()
    others: Sequence[tuple[str, str]] = ()  # Further changes, each as a button's label and its text.
    rows: Sequence[ButtonRow] = ()
    note: Note | None = None  # A rule that bears on what is set here.


def counter(label: str, value: int, command: str, least: int = 0, most: int = 99) -> Counter:
    """Returns a counter whose buttons send the command, followed by the new value."""
    less, more = (f"{command} {each}" if least <= each <= most else None for each in (value - 1, value + 1))
    return Counter(label, value, less, more)


def alternatives(label: str, command: str, labels: dict[str, str], present: object) -> ButtonRow:
    """Returns a row with a button for each value in `labels`. A button sends the command, followed by its value."""
    now = str(present).lower() if isinstance(present, bool) else str(present)
    return ButtonRow(label, [TrayButton(text, f"{command} {value}", value == now) for value, text in labels.items()])


def switch(label: str, command: str, present: bool) -> ButtonRow:
    return alternatives(label, command, {"true": "Yes", "false": "No"}, present)


def numbers(label: str, command: str, values: Iterable[int], present: int) -> ButtonRow:
    """Returns a row that sets a number with one tap."""
    return alternatives(label, command, {str(value): str(value) for value in sorted({*values, present})}, present)
