"""Where Epic's objectives go (EPC-1)."""

import math
from collections.abc import Iterable, Sequence

from mission.core.errors import IllegalMove, Refusal
from mission.tabletop.rules.state import TableSetup
from mission.tabletop.rules.table.geometry import Point, spot, within
from mission.tabletop.rules.table.placement import ObjectiveLayout, outside_zone, too_near
from mission.tabletop.rules.table.terrain_and_zones import Marker

APART = 15
FAR = 90
KINDS = {
    "take-and-hold": ("in the enemy's zone, or more than 90 cm from its own", "EPC-5"),
    "rescue": ("in cover, more than 90 cm from its own zone", "EPC-7"),
    "bunker": ("in the enemy's zone", "EPC-10"),
    "capture": ("in the enemy's zone", "EPC-14"),
    "cleanse": ("in its own zone", "EPC-15"),
}


class EpicLayout(ObjectiveLayout):
    measure = "cm"
    size = (180, 120)
    zone_depth = 25
    margin = APART
    rule = "EPC-1"
    keys = ("zone", "enters", "morale", "last_turn", "kind", "lift")

    def markers(self, setup: TableSetup) -> list[Marker]:
        for marker in setup.markers:
            if marker.kind not in KINDS or not marker.side:
                raise IllegalMove(Refusal(f"{marker.name} needs a side and a kind: {', '.join(KINDS)}.", "EPC-1"))
        return list(setup.markers)

    def site_refusal(self, setup: TableSetup, marker: Marker, at: Point) -> Refusal | None:
        if "zone" not in marker.lifted and (fault := _zone_refusal(setup, marker, at)):
            return fault
        if marker.kind == "rescue" and "cover" not in marker.lifted and not setup.table.in_cover(at):
            return Refusal(f"{marker.name} at {spot(at)} is not in cover.", "EPC-7")
        return None if "edge" in marker.lifted else _edge_refusal(setup, marker, at)

    def pair_refusal(self, setup: TableSetup, marker: Marker, at: Point, other: Marker) -> Refusal | None:
        if other.side != marker.side or "spacing" in marker.lifted + other.lifted:
            return None
        return too_near(setup.table, marker, at, other.name, math.dist(at, other.at), APART, "EPC-3", beyond=True)

    def advice(self, setup: TableSetup, markers: Sequence[Marker]) -> Iterable[tuple[str, str]]:
        for marker in markers:
            where, rule = KINDS[marker.kind]
            lifted = f" (the scenario lifts: {', '.join(marker.lifted)})" if marker.lifted else ""
            yield f"{marker.side} puts {marker.name} ({marker.kind}) {where}{lifted}.", rule
        yield f"A side's objectives must be more than {APART} cm apart.", "EPC-3"
        yield f"Each must be more than {APART} cm from any edge but one that its side enters from.", "EPC-4"


def _zone_refusal(setup: TableSetup, marker: Marker, at: Point) -> Refusal | None:
    rule, enemy = KINDS[marker.kind][1], setup.enemy(marker.side)
    if marker.kind in ("bunker", "capture", "cleanse"):
        return outside_zone(setup, marker.name, at, marker.side if marker.kind == "cleanse" else enemy, rule)
    if marker.kind == "take-and-hold" and setup.zone(enemy).holds(at):
        return None
    gap = setup.zone(marker.side).gap(at)
    return too_near(setup.table, marker, at, f"{marker.side}'s zone", gap, FAR, rule, beyond=True)


def _edge_refusal(setup: TableSetup, marker: Marker, at: Point) -> Refusal | None:
    own, enemy = setup.zone(marker.side), setup.zone(setup.enemy(marker.side))
    forced = marker.kind in ("bunker", "capture") or (marker.kind == "take-and-hold" and within(own.gap(at), FAR))
    excepted = (own.enters, enemy.enters if forced else None)
    gap, edge = min((gap, edge) for edge, gap in setup.table.edge_gaps(at).items() if edge not in excepted)
    return too_near(setup.table, marker, at, f"the {edge} edge", gap, APART, "EPC-4", beyond=True)
