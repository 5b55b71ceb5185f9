"""Draws the route. Each Soldier has a column to the left of a bar, and the Location is described to its right."""

from collections.abc import Sequence
from itertools import groupby

from rich.cells import cell_len
from rich.text import Text

from mission.cardgame.terminal.lines import fill, fitted, joined, number, padded
from mission.cardgame.view.model import Board, RouteSpace

NAME_WIDTH = 18


def route(board: Board, width: int, sight: int | None) -> list[Text]:
    """Spaces farther than `sight` from every Soldier share a line."""
    lanes = _lanes(board, width // 3)
    lines = []
    for quiet, run in groupby(board.route, lambda space: sight is not None and _is_quiet(board, space, sight)):
        spaces = list(run)
        if quiet and len(spaces) > 1:
            start = Text.assemble(_bar(lanes, ()), f"{spaces[0].number:>2}-{spaces[-1].number} ")
            lines += fill(start, _summary(spaces), width, "; ", start.cell_len)
        else:
            lines += [line for space in spaces for line in _space(board, space, lanes, width)]
    return lines


def _lanes(board: Board, most: int) -> dict[str, str]:
    """Shortens the Soldiers' names until together they fit in `most` columns, but never so far that two are alike."""
    names = [soldier.name for soldier in board.soldiers]
    lanes = {name: name for name in names}
    for length in range(max(map(len, names)), 0, -1):
        short = {name: name[:length] + (name[-1] if name[length:][-1:].isdecimal() else "") for name in names}
        if sum(cell_len(lane) + 1 for lane in lanes.values()) <= most or len(set(short.values())) < len(names):
            break
        lanes = short
    return lanes


def _bar(lanes: dict[str, str], present: Sequence[str]) -> Text:
    cells = [Text(lane, "bold cyan") if name in present else " " * cell_len(lane) for name, lane in lanes.items()]
    return joined([*cells, Text("|", "dim")], " ")


def _is_quiet(board: Board, space: RouteSpace, sight: int) -> bool:
    near = any(abs(each.space - space.number) <= sight for each in board.soldiers if each.status == "in play")
    return not space.card or not (near or space.objective)


def _summary(spaces: Sequence[RouteSpace]) -> list[Text]:
    costs = [number(space.entrance) for space in spaces if space.card]
    cells = [Text(f"enter {', '.join(costs)}")] if costs else []
    if empty := len(spaces) - len(costs):
        cells.append(Text(f"{empty} empty" if costs else "(empty)", "dim"))
    return cells + [Text(f"{space.number}: {note}", "dim") for space in spaces for note in space.notes]


def _space(board: Board, space: RouteSpace, lanes: dict[str, str], width: int) -> list[Text]:
    start = Text.assemble(_bar(lanes, space.soldiers), f"{space.number:>2} ")
    if space.card:
        start += Text.assemble(padded(Text(space.card.name, "bold"), NAME_WIDTH), f" enter {number(space.entrance)}  ")
    else:
        start += Text("(empty) ", "dim")
    notes = [Text(note, "dim") for note in space_notes(board, space)]
    vital = len(_vital_notes(board, space))
    return fitted(start, notes[:vital], notes[vital:], width, indent=_bar(lanes, ()).cell_len + 3)


def _vital_notes(board: Board, space: RouteSpace) -> list[str]:
    if space.objective:
        return [f"Objective: {'Inactive' if space.objective == 'inactive' else space.objective}", *space.notes]
    return ["the way out", *space.notes] if space.number == 1 and board.escaping else list(space.notes)


def space_notes(board: Board, space: RouteSpace) -> list[str]:
    reinforce = [] if space.reinforce is None else [f"reinforce {space.reinforce}"]
    return [*_vital_notes(board, space), *space.modifiers, *reinforce]
