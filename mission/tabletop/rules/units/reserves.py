"""Units that do not deploy with the rest: reserves, outflankers, deep strikes, infiltrators and scouts (FOG-12)."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from mission.core.errors import Refusal
from mission.tabletop.rules import dice
from mission.tabletop.rules.table import measuring
from mission.tabletop.rules.table.geometry import Point, line_gap, middle, spot, within
from mission.tabletop.rules.table.terrain_and_zones import Edge
from mission.tabletop.rules.units.combat import destroy
from mission.tabletop.rules.units.forces import Entry, Unit
from mission.tabletop.rules.units.movement import set_down

if TYPE_CHECKING:
    from mission.tabletop.rules.game import TableGame

RULE = "FOG-12"
ARRIVES_ON = {2: 4, 3: 3, 4: 2}
SEEN, UNSEEN, SCOUTING, MISHAP = 18, 12, 12, 1
FLANKS: tuple[Entry, ...] = ("left", "right", "either flank")
MISHAPS = ("destroyed", "the opponent places it", "back in reserve")


def own_edge(game: TableGame, side: str) -> Edge:
    return "north" if middle(game.setup.zone(side).outline)[1] > 0 else "south"


def roll_arrivals(game: TableGame) -> None:
    for unit in game.state.army(game.actor):
        if unit.status == "reserve" and game.turn > 1 and _arrives(game, unit):
            unit.status, unit.entry = "arriving", _way_in(game, unit)
            game.note(f"{unit.name} comes on ({unit.entry})", RULE)
            if game.state.refereed:
                land(game, unit, unit.at)


def _arrives(game: TableGame, unit: Unit) -> bool:
    needed = ARRIVES_ON.get(game.turn)
    return not needed or dice.passes(game, f"{unit.name} arrives", RULE, needed, "it does", "not yet")


def _roll_one_of_three(game: TableGame, subject: str, outcomes: Sequence[str]) -> int:
    roll = dice.throw(game, subject, RULE)
    third = (roll.faces[0] - 1) // 2
    dice.record_roll(game, subject, RULE, roll, outcomes[third])
    return third


def _way_in(game: TableGame, unit: Unit) -> Entry:
    if unit.profile.arrives == "outflank":
        return FLANKS[_roll_one_of_three(game, f"{unit.name} outflanks", FLANKS)]
    return "deep strike" if unit.profile.arrives == "deep strike" else "own edge"


def land(game: TableGame, unit: Unit, at: Point) -> None:
    """Brings a unit on from reserve, which uses up its move. A deep strike may scatter or have a mishap."""
    if unit.entry == "deep strike":
        at = _scatter(game, unit, at)
        subject = f"Is {unit.name} off the table or within 1 in of an enemy"
        if measuring.whether(game, subject, RULE, lambda: _unsafe(game, unit, at)):
            mishap = _roll_one_of_three(game, f"Mishap for {unit.name}", MISHAPS)
            if mishap == 0:
                return destroy(game, unit, "deep strike mishap")
            if mishap == 2:
                unit.status, unit.entry = "reserve", ""
                return None
            if not game.state.refereed:
                unit.entry = "misplaced"
                return None
    unit.done += ("movement",)
    return set_down(game, unit, at, "arrives at", RULE)


def _scatter(game: TableGame, unit: Unit, at: Point) -> Point:
    if dice.passes(game, f"{unit.name} lands on target", RULE, 5, "it does", "it scatters"):
        return at
    roll = dice.throw(game, "Inches of scatter", RULE, 2)
    inches = sum(roll.faces)
    dice.record_roll(game, "Inches of scatter", RULE, roll, f"{inches} in")
    if game.state.refereed:
        return at
    clock = dice.throw(game, "Direction, as on a clock", RULE, sides=12)
    dice.record_roll(game, "Direction, as on a clock", RULE, clock)
    angle = math.tau * clock.faces[0] / 12
    return round(at[0] + inches * math.sin(angle), 7), round(at[1] + inches * math.cos(angle), 7)


def _gaps(game: TableGame, unit: Unit, at: Point) -> list[tuple[float, Unit]]:
    """Returns the distance to each enemy if the unit stood at this point."""
    there = replace(unit, models=unit.shifted(at))
    return [(there.gap(enemy), enemy) for enemy in game.state.on_table(game.setup.enemy(unit.side))]


def _unsafe(game: TableGame, unit: Unit, at: Point) -> bool:
    on_table = all(map(game.table.holds, unit.shifted(at)))
    return not on_table or any(within(gap, MISHAP) for gap, _ in _gaps(game, unit, at))


def arrival_refusal(game: TableGame, unit: Unit, at: Point) -> Refusal | None:
    if unit.entry == "deep strike":
        return None
    if unit.entry == "misplaced":
        words = f"{unit.name} must be wholly on the table, and more than 1 in from its enemies."
        return Refusal(words, RULE) if _unsafe(game, unit, at) else None
    home = own_edge(game, unit.side)
    flanks: list[Edge] = ["west", "east"] if home == "south" else ["east", "west"]
    edges = {"own edge": [home], "left": flanks[:1], "right": flanks[1:]}.get(unit.entry, flanks)
    gap = min(game.table.edge_gaps(at)[edge] for edge in edges)
    if within(gap, unit.profile.speed):
        return None
    far, speed = game.table.length(gap), game.table.length(unit.profile.speed)
    return Refusal(f"{spot(at)} is {far} from the {' or '.join(edges)} edge, and {unit.name} moves {speed}.", RULE)


def infiltration_refusal(game: TableGame, unit: Unit, at: Point) -> Refusal | None:
    for gap, enemy in _gaps(game, unit, at):
        lines = (game.table.hides(far, own) for far in enemy.models for own in unit.shifted(at))
        if within(gap, UNSEEN) or (within(gap, SEEN) and not all(lines)):
            limits = f"more than {SEEN} in, or {UNSEEN} unseen"
            return Refusal(f"{unit.name} would be {game.table.length(gap)} from {enemy.name}; it needs {limits}.", RULE)
    return None


def scouting_refusal(game: TableGame, unit: Unit, to: Point) -> Refusal | None:
    paths = list(zip(unit.models, unit.shifted(to, game.table), strict=True))
    for enemy in game.state.on_table(game.setup.enemy(unit.side)):
        gap = min(line_gap(*path, far) for path in paths for far in enemy.models)
        gap = max(0, gap - (unit.profile.base + enemy.profile.base) / 2)
        if within(gap, SCOUTING):
            far = game.table.length(gap)
            return Refusal(f"A scout stays more than 12 in away, and this comes {far} from {enemy.name}.", RULE)
    return None
