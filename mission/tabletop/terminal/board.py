"""Draws the table: a map, and the lists beside it."""

from collections.abc import Iterable
from itertools import zip_longest

from rich.console import Group
from rich.text import Text

from cards.names import plural
from mission.tabletop.rules.fog import meets_fog
from mission.tabletop.rules.fog_of_war import FogOfWar
from mission.tabletop.rules.forces import Unit
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.geometry import Point, covers, figure, spot
from mission.tabletop.rules.reading import tags
from mission.tabletop.rules.table import Marker

COLOURS = ("red", "cyan")
KEY = ". zone  # cover  + terrain  ~ fog  capitals: objectives"


def colour(game: TableGame, side: str) -> str:
    return COLOURS[game.sides.index(side)] if side else "yellow"


def _ground(game: TableGame, at: Point) -> tuple[str, str]:
    for piece in game.table.terrain:
        if covers(piece.outline, at):
            return "#" if piece.cover else "+", "green"
    if isinstance(game, FogOfWar) and meets_fog(at, at, game.state.fog):
        return "~", "dim"
    return next(((".", f"dim {colour(game, s)}") for s in game.sides if game.setup.zone(s).holds(at)), (" ", ""))


def draw_map(game: TableGame, columns: int, rows: int) -> list[Text]:
    """North is up. Pieces that would overlap are nudged to the nearest free place."""
    width, depth = game.table.width, game.table.depth
    xs, ys = (
        [((c + 0.5) / columns - 0.5) * width for c in range(columns)],
        [(0.5 - (r + 0.5) / rows) * depth for r in range(rows)],
    )
    cells = [[_ground(game, (x, y)) for x in xs] for y in ys]
    short = tags(game)
    pieces = [(marker.name[0].upper(), marker.at, "bold reverse yellow") for marker in game.state.in_play()]
    pieces += [(short[unit.key], unit.at, f"bold {colour(game, unit.side)}") for unit in game.state.on_table()]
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


def unit_line(game: TableGame, unit: Unit, tag: str) -> Text:
    profile = unit.profile
    left = f"x{len(unit.models)}" if profile.models > 1 else f"{profile.wounds - unit.wounds}/{profile.wounds}"
    place = f"{left} ({round(unit.at[0])}, {round(unit.at[1])})" if unit.models else f"({profile.price})"
    marks = "*" * (unit.key in game.state.named.values()) + " troops" * (profile.type == "troops")
    line = f"{tag} {profile.name}{marks} {place if unit.status == 'table' else unit.status}" + " fleeing" * unit.fleeing
    return Text(line, colour(game, unit.side) if unit.alive else "dim")


def marker_words(game: TableGame, marker: Marker) -> str:
    facts = [" ".join(filter(None, (marker.side and f"{marker.side}'s", marker.kind * bool(marker.side))))]
    status: str = "" if marker.status in ("placed", "armed") else marker.status
    if marker.unit:
        status += f" {'by' if status == 'carried' else 'for'} {game.state.unit(marker.unit).name}"
    facts += [status, plural(marker.hits, "hit") if marker.hits and not status else ""]
    facts += [marker.holder and f"held by {marker.holder}"]
    place = "" if game.state.refereed or marker.status == "removed" else f" {spot(marker.at)}"
    return f"{marker.name}{place} {', '.join(filter(None, facts))}".rstrip()


def packed(items: Iterable[Text], between: str, width: int) -> list[Text]:
    """Lines that break between the items, and never inside one that fits."""
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + len(between) + item.cell_len <= width:
            lines[-1] = Text.assemble(lines[-1], between, item)
        else:
            lines.append(item)
    return lines


def draw_table(game: TableGame, width: int, columns: int = 36, rows: int = 11) -> Group:
    short, state = tags(game), game.state
    objectives = packed((Text(marker_words(game, marker)) for marker in state.markers), "; ", width)
    units = [unit_line(game, unit, short[unit.key]) for unit in state.units]
    if game.takes_any_name:
        return Group(*objectives)
    if state.refereed:
        armies = (
            [line for line, unit in zip(units, state.units, strict=True) if unit.side == side] for side in game.sides
        )
        return Group(*(line for army in armies for line in packed(army, ", ", width)), *objectives)
    lines = draw_map(game, max(12, min(columns, width - 2)), rows)
    if width < columns + 36:
        return Group(*lines, *packed(units, ", ", width), *objectives)
    blank = Text(" " * (columns + 2))
    return Group(*(Text.assemble(a or blank, " ", b or "") for a, b in zip_longest(lines, units)), *objectives)
