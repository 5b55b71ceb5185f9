"""Numbered lists."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from mission.assistant.screen import Lines, Screen
from mission.assistant.telling import hanging
from mission.core.errors import BadInput
from mission.core.faces import Entry
from mission.core.moves import Move
from mission.core.plain import printable

GAP = 2


def numbered(screen: Screen, labels: Sequence[str], columns: int = 10) -> Lines:
    """In as many columns as fit, read across."""
    digits = len(str(len(labels)))
    cells = [
        Text.assemble((f"{number:>{digits}}", "bold cyan"), " ", printable(label))
        for number, label in enumerate(labels, 1)
    ]
    sizes = [cell_len(cell.plain) + GAP for cell in cells]
    for count in range(min(len(cells), columns), 1, -1):
        widths = [max(sizes[column::count]) for column in range(count)]
        if sum(widths) - GAP <= screen.console.width:
            lines = []
            for start in range(0, len(cells), count):
                row = Text()
                for cell, width in zip(cells[start : start + count], widths, strict=False):
                    row += cell + Text(" " * (width - cell_len(cell.plain)))
                row.rstrip()
                lines += screen.lay_out(row)
            return lines
    fitting = (cell_len(cell.plain) <= screen.console.width for cell in cells)
    return [
        line
        for cell, fits in zip(cells, fitting, strict=True)
        for line in (screen.lay_out(cell) if fits else hanging(screen, cell))
    ]


def menu_lines(screen: Screen, entries: Sequence[Entry]) -> Lines:
    return numbered(screen, [entry.label for entry in entries])


def follow(entries: Sequence[Entry], numbers: Sequence[int]) -> Move | Sequence[Entry]:
    """The move or the group that a run of numbers leads to."""
    for depth, number in enumerate(numbers, 1):
        if not 1 <= number <= len(entries):
            raise BadInput(f"There is no entry {number}: the menu " + _extent(entries))
        entry = entries[number - 1]
        if entry.move is not None:
            if depth < len(numbers):
                raise BadInput(f"Entry {number} is a move, '{entry.move}', and takes no second number.")
            return entry.move
        entries = entry.entries
    return entries


def _extent(entries: Sequence[Entry]) -> str:
    return f"goes from 1 to {len(entries)}." if entries else "is empty."
