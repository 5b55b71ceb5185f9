"""Draws a card as a framed panel in a terminal."""

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from cards.kinds import Card
from cards.wording.rules_text import MANUAL, Names, effect_lines
from cards.wording.stats import Grid, figures, grids, group_of, kind_name

WIDTH = 39  # Two fit side by side in 80 columns.
COLOURS = {
    "mission": "blue",
    "objective": "magenta",
    "location": "green",
    "hostile": "red",
    "action": "yellow",
    "soldier": "cyan",
}


def draw_card(card: Card, cards: Names | None = None) -> RenderableType:
    """If `cards` is given, other cards that this one mentions are shown by name instead of by id."""
    copies = getattr(card, "copies", 1)
    about = [kind_name(card), group_of(card), f"{copies} copies" if copies != 1 else ""]
    parts: list[RenderableType] = [Text(card.name, "bold"), Text(", ".join(filter(None, about)), "dim")]
    if numbers := figures(card):
        parts += ["", _numbers(numbers)]
    tables = grids(card)
    for grid in tables:
        parts += ["", _table(grid)]
    if lines := effect_lines(card, cards):
        parts += ["", *(Text(line, "yellow" if line.startswith(MANUAL) else "") for line in lines)]
    if card.flavour:
        parts += ["", Text(card.flavour, "italic dim")]
    return Panel(
        Group(*parts),
        box.ROUNDED,
        subtitle=Text(card.id),
        subtitle_align="right",
        border_style=COLOURS.get(str(card.__struct_config__.tag), "none"),
        width=max([WIDTH, *(_width(grid) + 4 for grid in tables)]),
    )


def _numbers(numbers: list[tuple[str, str]]) -> Text:
    """Wraps the figures so that a label stays on the same line as its number."""
    text, used = Text(), 0
    for label, value in numbers:
        length = len(label) + 1 + len(value)
        gap = "" if not used else "  " if used + 2 + length <= WIDTH - 4 else "\n"
        used = length + (used + 2 if gap == "  " else 0)
        text.append(f"{gap}{label} ").append(value, "bold")
    return text


def _width(grid: Grid) -> int:
    return sum(max(map(len, column)) + 2 for column in zip(grid.headings, *grid.rows, strict=True)) - 2


def _table(grid: Grid) -> Table:
    table = Table(box=None, pad_edge=False, header_style="underline")
    for heading in grid.headings:
        table.add_column(Text(heading), overflow="fold")
    for row in grid.rows:
        table.add_row(*map(Text, row))
    return table
