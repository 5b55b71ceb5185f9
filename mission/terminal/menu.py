"""Numbered lists."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from mission.console.escapes import printable
from mission.console.hanging_indent import Hanging
from mission.core.errors import BadInput
from mission.core.faces import Entry
from mission.core.moves import Move
from mission.terminal.screen import Lines, Screen

GAP = "  "
MOST_COLUMNS = 10
LONGEST = 16  # More moves than this are folded into groups.


def numbered(screen: Screen, labels: Sequence[str], first: int = 1) -> Lines:
    """Lays out a numbered list in as many columns as fit. If no columns fit, short entries still share a line.

    An empty label keeps its number but is not shown.
    """
    width, digits = screen.console.width, len(str(first + len(labels) - 1))
    cells = [_cell(number, digits, label) for number, label in enumerate(labels, first) if label]
    for count in range(min(len(cells), MOST_COLUMNS), 1, -1):
        widths = [max(cell.cell_len for cell in cells[column::count]) for column in range(count)]
        if sum(widths) + len(GAP) * (count - 1) <= width:
            for index, cell in enumerate(cells):
                cell.align("left", widths[index % count])
            rows = [cells[start : start + count] for start in range(0, len(cells), count)]
            break
    else:
        rows = _packed(cells, width)
    joined = (Text(GAP).join(row) for row in rows)
    return [line for row in joined for line in screen.lay_out(row if row.cell_len <= width else Hanging(row))]


def listed(screen: Screen, entries: Sequence[Entry]) -> Lines:
    """Lays out one entry on each line, so that a player can compare them."""
    digits = len(str(len(entries)))
    cells = (_cell(number, digits, entry.label or str(entry.move)) for number, entry in enumerate(entries, 1))
    return [line for cell in cells for line in screen.lay_out(Hanging(cell))]


def _cell(number: int, digits: int, label: str) -> Text:
    return Text.assemble((f"{number:>{digits}}", "bold cyan"), " ", printable(label))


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


def folded(moves: Sequence[Move], labels: Mapping[Move, str], depth: int = 1) -> list[Entry]:
    """Returns an entry for each move. If there are too many, it groups them by their first words."""
    if len(moves) <= LONGEST:
        return [Entry(labels.get(move, str(move)), move) for move in moves]
    groups: dict[str, list[Move]] = {}
    for move in moves:
        groups.setdefault(" ".join(str(move).split()[:depth]), []).append(move)
    if len(groups) == 1:
        return folded(moves, labels, depth + 1)
    return [
        folded(held, labels)[0] if len(held) == 1 else Entry(f"{start} ...", entries=folded(held, labels, depth + 1))
        for start, held in groups.items()
    ]


def follow(entries: Sequence[Entry], numbers: Sequence[int]) -> Move | Sequence[Entry]:
    """Returns the move or the group that a sequence of menu numbers selects."""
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
