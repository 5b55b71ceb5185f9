"""Checks what must be true of every tabletop state, so that a damaged save is refused."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from mission.tabletop.rules.units.forces import Unit

if TYPE_CHECKING:
    from mission.tabletop.rules.game import TableGame


def faults(game: TableGame) -> Iterable[str]:
    state = game.state
    sides = {state.side, state.first, *state.named, *(unit.side for unit in state.units)}
    sides |= {line.side for line in state.sheet}
    sides |= {side for marker in state.markers for side in (marker.side, marker.holder) if side}
    if not sides <= set(game.sides):
        yield f"there is no side {', '.join(sorted(sides - set(game.sides)))}"
    if state.refereed != game.setup.refereed:
        yield "the state is for another kind of table"
    if state.scores != {side: state.tally(side, "") for side in game.sides}:
        yield "the scores do not match the score sheet"
    if (state.result is None) == (state.phase == "over") or state.turn < 0:
        yield f"the phase '{state.phase}' of turn {state.turn} does not match the result"
    names = [unit.key for unit in state.units] + [marker.name for marker in state.markers]
    if len(set(names)) < len(names):
        yield "two pieces have one name"
    for key in (*state.named.values(), *(marker.unit for marker in state.markers)):
        if key and not isinstance(state.find(key), Unit):
            yield f"there is no unit '{key}'"
    for marker in state.markers:
        if not game.table.holds(marker.at):
            yield f"{marker.name} is off the table"
        if bool(marker.unit) != (marker.status in ("carried", "ticking")):
            yield f"{marker.name} is {marker.status}, which does not match its unit"
    for unit in state.units:
        yield from _unit_faults(game, unit)


def _unit_faults(game: TableGame, unit: Unit) -> Iterable[str]:
    if not game.state.refereed and not 1 <= len(unit.models) <= unit.profile.models:
        yield f"{unit.name} has {len(unit.models)} models"
    if unit.status == "table" and not all(map(game.table.holds, unit.models)):
        yield f"{unit.name} is off the table"
    if not 0 <= unit.wounds < unit.profile.wounds:
        yield f"{unit.name} has {unit.wounds} wounds"
    transport = game.state.find(unit.aboard) if unit.aboard else None
    if (unit.status == "aboard") != (isinstance(transport, Unit) and transport.alive):
        yield f"{unit.name} has no transport, or is not in it"
    if (unit.status == "arriving") != bool(unit.entry):
        yield f"{unit.name} has no way in"
