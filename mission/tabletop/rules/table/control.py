"""Decides who holds an objective, for every mission (SKM-3, EPC-5, FOG-8)."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from mission.tabletop.rules.log_events import Judged
from mission.tabletop.rules.table import measuring
from mission.tabletop.rules.table.geometry import within
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.forces import Unit

if TYPE_CHECKING:
    from mission.tabletop.rules.game import TableGame

BOTH = "both sides"  # The reason begins with these words when an objective is contested.


class Control(NamedTuple):
    reach: float
    rule: str
    closer_wins: bool = False  # Otherwise any enemy within reach denies it.
    troops_only: bool = False  # If so, fleeing units neither hold nor contest.


def near(game: TableGame, marker: Marker, side: str) -> list[Unit]:
    """A side's units that hold or contest an objective."""
    test = game.control
    units = (unit for unit in game.state.on_table(side) if not (test.troops_only and unit.fleeing))
    return [unit for unit in units if within(unit.gap(marker), test.reach)]


def _nearest(game: TableGame, marker: Marker, side: str) -> float:
    return min(unit.gap(marker) for unit in near(game, marker, side))


def holder(game: TableGame, marker: Marker) -> tuple[str | None, str]:
    """Who holds it now, and why."""
    if marker.status in ("armed", "ticking", "removed"):
        return None, f"it is {marker.status}"
    if marker.status == "carried":
        carrier = game.state.unit(marker.unit)
        return carrier.side, f"{carrier.name} carries it"
    test, length = game.control, game.table.length
    reach = f"within {length(test.reach)}"
    subject = f"Who is {reach} of {marker.name}" + (", and not fleeing" if test.troops_only else "")
    present = measuring.sides(
        game, subject, test.rule, lambda: (side for side in game.sides if near(game, marker, side)), marker.whose
    )
    if not present:
        return None, f"no unit is {reach}"
    side = present[0]
    if len(present) > 1:
        if not test.closer_wins:
            return None, f"{BOTH} are {reach}"
        asked = {each: f"How far from {marker.name} is {each}'s nearest unit" for each in present}
        (closer, side), (farther, _) = sorted(
            (measuring.length(game, asked[each], test.rule, partial(_nearest, game, marker, each), test.reach), each)
            for each in present
        )
        if within(farther, closer):
            return None, f"{BOTH} are {length(closer)} away"
        return side, f"{length(closer)} against {length(farther)}"
    if test.troops_only and not measuring.whether(
        game,
        f"Are any of {side}'s units at {marker.name} Troops, and not vehicles",
        test.rule,
        lambda: any(unit.scores for unit in near(game, marker, side)),
        default=True,
    ):
        return None, f"{side} has no Troops {reach}"
    return side, f"no enemy is {reach}"


def judge(game: TableGame, marker: Marker) -> str | None:
    """Decides who holds the objective, and records it on the marker and in the log."""
    side, why = holder(game, marker)
    marker.holder = side or ""
    game.record(Judged(marker.name, side, why, rule=game.control.rule))
    return side
