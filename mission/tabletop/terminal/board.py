"""Draws the table: a map, and the lists beside it."""

from collections.abc import Iterable
from itertools import zip_longest

from rich.console import Group
from rich.text import Text

from mission.tabletop.rules.table.geometry import Point, covers, figure, spot
from mission.tabletop.view.model import BattleBoard, ObjectivePiece, UnitPiece

COLOURS = ("red", "cyan")
KEY = ". zone  # cover  + terrain  ~ fog  capitals: objectives"


def colour(board: BattleBoard, side: str) -> str:
    return COLOURS[side != board.sides[0].name]


def _ground(board: BattleBoard, at: Point) -> tuple[str, str]:
    for piece in board.ground.table.terrain:
        if covers(piece.outline, at):
            return "#" if piece.cover else "+", "green"
    if board.ground.is_fogged(at):
        return "~", "dim"
    return next(((".", f"dim {colour(board, side.name)}") for side in board.sides if side.zone.holds(at)), (" ", ""))


def draw_map(board: BattleBoard, columns: int, rows: int) -> list[Text]:
    """North is up. Pieces that would overlap are nudged to the nearest free place."""
    width, depth = board.ground.table.width, board.ground.table.depth
    xs, ys = (
        [((c + 0.5) / columns - 0.5) * width for c in range(columns)],
        [(0.5 - (r + 0.5) / rows) * depth for r in range(rows)],
    )
    cells = [[_ground(board, (x, y)) for x in xs] for y in ys]
    pieces = [(each.name[0].upper(), each.at, "bold reverse yellow") for each in board.objectives if each.at]
    standing = (unit for unit in board.units if unit.status == "table")
    pieces += [(unit.tag, unit.models[0], f"bold {colour(board, unit.side)}") for unit in standing]
    free = {(row, column) for row in range(rows) for column in range(columns)}
    for label, (x, y), style in pieces:
        fits = [(r, c) for r, c in free if all((r, c + step) in free for step in range(len(label)))]
        if fits:
            row, column = min(fits, key=lambda cell: ((xs[cell[1]] - x) ** 2 + (ys[cell[0]] - y) ** 2, cell))
            for step, letter in enumerate(label):
                cells[row][column + step] = letter, style
                free.remove((row, column + step))
    across, up = figure(width / 2), figure(depth / 2)
    top, bottom = f" ({across}, {up}) ".rjust(columns, "-"), f" (-{across}, -{up}) ".ljust(columns, "-")
    return [Text(f"+{top}+", "dim"), *(Text.assemble("|", *row, "|") for row in cells), Text(f"+{bottom}+", "dim")]


def unit_line(board: BattleBoard, unit: UnitPiece) -> Text:
    words = [unit.tag, unit.profile.name + ("*" if unit.title else "")]
    if unit.profile.type == "troops":
        words.append("troops")
    if unit.status != "table":
        words.append(unit.status)
    elif unit.models:
        x, y = unit.models[0]
        words += [
            f"x{unit.left}" if unit.profile.models > 1 else f"{unit.left}/{unit.full}",
            f"({round(x)}, {round(y)})",
        ]
    else:
        words.append(f"({unit.profile.price})")
    if unit.fleeing:
        words.append("fleeing")
    return Text(" ".join(words), "dim" if unit.status == "destroyed" else colour(board, unit.side))


def objective_words(objective: ObjectivePiece) -> str:
    place = f" {spot(objective.at)}" if objective.at else ""
    return f"{objective.name}{place} {', '.join(objective.facts)}".rstrip()


def packed(items: Iterable[Text], between: str, width: int) -> list[Text]:
    """Joins the items into lines of at most `width`, breaking only between items."""
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + len(between) + item.cell_len <= width:
            lines[-1] = Text.assemble(lines[-1], between, item)
        else:
            lines.append(item)
    return lines


def draw_table(board: BattleBoard, width: int, columns: int = 36, rows: int = 11) -> Group:
    objectives = packed((Text(objective_words(each)) for each in board.objectives), "; ", width)
    if not board.keeps_roster:
        return Group(*objectives)
    armies = [[unit_line(board, unit) for unit in side.units] for side in board.sides]
    if board.refereed:
        return Group(*(line for army in armies for line in packed(army, ", ", width)), *objectives)
    units = [line for army in armies for line in army]
    lines = draw_map(board, max(12, min(columns, width - 2)), rows)
    if width < columns + 36:
        return Group(*lines, *packed(units, ", ", width), *objectives)
    blank = Text(" " * (columns + 2))
    return Group(*(Text.assemble(a or blank, " ", b or "") for a, b in zip_longest(lines, units)), *objectives)
