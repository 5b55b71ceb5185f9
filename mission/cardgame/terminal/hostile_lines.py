"""The Hostiles and the Objective's targets, in the order of the route."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from mission.cardgame.terminal.lines import Cell, fill, fitted, in_columns, number, widths_of
from mission.cardgame.view.model import AttackBand, Board, HostilePiece, TargetPiece

HEADINGS = ("Hostile", "In", "Reticles", "Cover", "Range", "Attack", "Target")
LEAST_WIDTHS = (15, 2, 8, 5, 5, 14)
MOST_RETICLES = 8  # A Hostile with more reticles shows counts, instead of a letter for each.


class HostileRow(NamedTuple):
    space: int
    cells: Sequence[Cell]
    vital: Sequence[Cell] = ()  # The end of the row, which is never left out.
    notes: Sequence[Cell] = ()


def table(board: Board, width: int, gap: str, folded: bool) -> list[Text]:
    """With `folded`, the targets share a line."""
    rows = [*map(_hostile_row, board.hostiles), *(() if folded else map(_target_row, board.targets))]
    below = _targets(board, width) if folded else []
    if not rows:
        return [Text("No Hostile is in play.", "dim"), *below]
    *headings, last = (Text(heading, "underline") for heading in HEADINGS)
    rows = [HostileRow(0, headings, [last]), *sorted(rows, key=lambda row: row.space)]
    widths = widths_of([row.cells for row in rows], LEAST_WIDTHS)
    lines = [line for row in rows for line in fitted(in_columns(row.cells, widths, gap), row.vital, row.notes, width)]
    return lines + below


def _targets(board: Board, width: int) -> list[Text]:
    if not board.targets:
        return []
    covers = "/".join(dict.fromkeys(number(target.cover) for target in board.targets))
    cells = [Text(f"{target.name} {_hits(target)}", "yellow") for target in board.targets]
    return fill("", [*cells, f"Cover {covers}"], width)


def packed(board: Board, width: int) -> list[Text]:
    """Shows only names, reticles, Cover and targets, for when the full table does not fit."""
    lines = []
    for space in board.route:
        cells = [
            Text.assemble(_name(hostile), " ", reticles(hostile), f" cover {number(hostile.cover)} > {hostile.target}")
            for hostile in board.hostiles
            if hostile.space == space.number
        ]
        if cells:
            lines += fill(Text(f"In {space.number}: ", "dim"), cells, width, " | ", indent=6)
    return lines + _targets(board, width)


def reticles(hostile: HostilePiece) -> str:
    if hostile.reticles is None:
        return "[?]"
    counts = {"o": hostile.active, "s": hostile.suppressed, "x": hostile.killed}
    if hostile.reticles > MOST_RETICLES:
        return f"[{' '.join(f'{count}{sign}' for sign, count in counts.items() if count)}]"
    return f"[{''.join(sign * count for sign, count in counts.items())}]"


def _name(hostile: HostilePiece) -> Text:
    return Text(f"*{hostile.name}" if hostile.marked else hostile.name, "red" if hostile.active else "yellow")


def cover(hostile: HostilePiece) -> str:
    close = "" if hostile.close_cover is None else f" ({hostile.close_cover} at 0)"
    return number(hostile.cover) + close


def attack(hostile: HostilePiece) -> str:
    if hostile.attack is None:
        return "?"
    return ", ".join(map(_band, hostile.attack)) or "none"


def _band(band: AttackBand) -> str:
    result = band.result.replace(" Wounds", "W").replace(" Wound", "W").replace(",", "")
    return f"{band.roll}+ {result}"


def _screened(foe: HostilePiece | TargetPiece) -> list[Text]:
    return [Text(f"screened by {', '.join(foe.screened_by)}", "yellow")] if foe.screened_by else []


def _hostile_row(hostile: HostilePiece) -> HostileRow:
    threatens = hostile.in_reach is not False
    cells: list[Cell] = [
        _name(hostile),
        str(hostile.space),
        reticles(hostile),
        number(hostile.cover),
        number(hostile.range),
        Text(attack(hostile), "" if threatens and hostile.active else "dim"),
    ]
    target = Text(hostile.target) if threatens else Text(f"{hostile.target} (no reach)", "dim")
    close = [] if hostile.close_cover is None else [f"Cover {hostile.close_cover} at range 0"]
    effects = [Text(effect, "green") for effect in hostile.effects]
    notes = [Text(note, "dim") for note in (*close, *hostile.keywords)]
    return HostileRow(hostile.space, cells, [target, *_screened(hostile), *effects], notes)


def _hits(target: TargetPiece) -> str:
    return "destroyed" if target.destroyed else f"{target.hits_taken}/{number(target.hits)} Hits"


def _target_row(target: TargetPiece) -> HostileRow:
    name = Text(target.name, "dim" if target.destroyed else "yellow")
    cells: list[Cell] = [name, str(target.space), _hits(target), number(target.cover), "", ""]
    notes = [f"from range {target.only_from}"] if target.only_from else []
    notes += [] if target.close_cover is None else [f"Cover {target.close_cover} at range 0"]
    return HostileRow(target.space, cells, _screened(target), notes)
