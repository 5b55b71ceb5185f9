"""Numbered lists."""

from collections.abc import Sequence

from rich.text import Text

from mission.assistant.screen import Lines, Screen
from mission.assistant.telling import hanging
from mission.core.errors import BadInput
from mission.core.faces import Entry
from mission.core.moves import Move
from mission.core.plain import printable

GAP = "  "


def numbered(screen: Screen, labels: Sequence[str], columns: int = 10) -> Lines:
    """In as many columns as fit, read across. Failing that, short entries share a line.

    An empty label keeps its number but is not shown.
    """
    width, digits = screen.console.width, len(str(len(labels)))
    cells = [
        Text.assemble((f"{number:>{digits}}", "bold cyan"), " ", printable(label))
        for number, label in enumerate(labels, 1)
        if label
    ]
    for count in range(min(len(cells), columns), 1, -1):
        widths = [max(cell.cell_len for cell in cells[column::count]) for column in range(count)]
        if sum(widths) + len(GAP) * (count - 1) <= width:
            for index, cell in enumerate(cells):
                cell.align("left", widths[index % count])
            rows = [cells[start : start + count] for start in range(0, len(cells), count)]
            break
    else:
        rows = _packed(cells, width if columns > 1 else 0)
    joined = (Text(GAP).join(row) for row in rows)
    return [line for row in joined for line in (screen.lay_out(row) if row.cell_len <= width else hanging(screen, row))]


def _packed(cells: Sequence[Text], width: int) -> list[list[Text]]:
    rows: list[list[Text]] = []
    for cell in cells:
        sizes = [each.cell_len + len(GAP) for each in (*rows[-1], cell)] if rows else [width]
        if max(sizes) < width // 2 and sum(sizes) - len(GAP) <= width:
            rows[-1].append(cell)
        else:
            rows.append([cell])
    return rows


def menu_lines(screen: Screen, entries: Sequence[Entry]) -> Lines:
    return numbered(screen, [entry.label or str(entry.move) for entry in entries])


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
