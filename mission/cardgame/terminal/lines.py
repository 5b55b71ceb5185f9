"""Laying out lines of a fixed width."""

from collections.abc import Iterable, Sequence

from rich.text import Text

Cell = Text | str


def number(value: object) -> str:
    """A number of a real card that is not known yet shows as ?."""
    return "?" if value is None else str(value)


def fill(start: Cell, cells: Iterable[Cell], width: int, gap: str = ", ", indent: int = 5) -> list[Text]:
    """Returns lines that begin with `start` and wrap between cells, or between words if a cell is too long."""
    lines, joint = [Text.assemble(start)], ""
    for cell in cells:
        whole = Text.assemble(cell)
        for part in whole.split(" ") if whole.cell_len >= width - indent else [whole]:
            if lines[-1].plain.strip() and lines[-1].cell_len + len(joint) + part.cell_len >= width:
                lines[-1].append(joint.strip(" |"))
                lines.append(Text(" " * indent))
                joint = ""
            lines[-1].append(joint).append(part)
            joint = " "
        joint = gap
    for line in lines:
        line.rstrip()
    return lines


def fitted(start: Text, vital: Sequence[Cell], rest: Sequence[Cell], width: int, indent: int = 5) -> list[Text]:
    """Fits as many cells as it can on one line, with dots for the rest. It wraps only if `vital` does not fit."""
    for shown in range(len(rest), -1, -1):
        more = Text(" ..." if shown < len(rest) else "", "dim")
        line = start + joined([*vital, *rest[:shown]]) + more
        if line.cell_len <= width:
            return [line]
    line = start + joined(vital)
    return [line] if line.cell_len <= width else fill(start, [*vital, *rest], width, indent=indent)


def cut(cell: Cell, width: int) -> Text:
    """Shortens the cell to `width`, ending it with dots if anything was cut."""
    text = Text.assemble(cell)
    if text.cell_len > width:
        text.truncate(max(0, width - 3))
        text.rstrip()
        text.append("...", "dim")
    return text


def padded(cell: Cell, width: int) -> Text:
    text = cut(cell, width)
    text.pad_right(width - text.cell_len)
    return text


def joined(cells: Iterable[Cell], gap: str = ", ") -> Text:
    return Text(gap).join(Text.assemble(cell) for cell in cells)


def widths_of(rows: Sequence[Sequence[Cell]], least: Sequence[int]) -> list[int]:
    """Each column has a minimum width, so that the columns seldom shift from one move to the next."""
    return [max(width, *(Text.assemble(row[at]).cell_len for row in rows)) for at, width in enumerate(least)]


def in_columns(row: Sequence[Cell], widths: Sequence[int], gap: str) -> Text:
    """Pads each cell to its width and adds `gap`. The row may end with one extra cell, which is not padded."""
    cells = [padded(cell, width) for cell, width in zip(row, widths, strict=False)]
    return joined([*cells, row[len(widths)] if len(row) > len(widths) else ""], gap)
