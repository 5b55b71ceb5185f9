"""Where a mission's objectives may go, and finding such places (TAB-4)."""

import math
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from random import Random
from typing import Any, ClassVar

from mission.core.errors import IllegalMove, Refusal
from mission.tabletop.rules.state import TableSetup
from mission.tabletop.rules.table.geometry import Measure, Point, at_least, middle, rectangle, spot, within
from mission.tabletop.rules.table.terrain_and_zones import Marker, Table, Zone
from mission.tabletop.rules.units.forces import Profile

STEPS_ACROSS = 48
MOST_TRIES = 60_000  # Places to try before a table is called impossible.


class ObjectiveLayout:
    """A mission's set-up rules. They need no game, so a scenario can be checked as it loads."""

    measure: ClassVar[Measure] = "in"
    size: ClassVar[tuple[float, float]] = (48, 48)
    zone_depth: ClassVar[float] = 12
    margin: ClassVar[float] = 12  # The distance that objectives must keep from an edge.
    spacing: ClassVar[tuple[float, str] | None] = None  # The least distance between objectives, and its rule.
    rule: ClassVar[str]
    names: ClassVar[str] = ""  # The scenario's key for the unit that a side names at the start.
    keys: ClassVar[tuple[str, ...]] = ()  # The optional scenario keys that this mission takes.

    def zones(self, table: Table) -> tuple[Zone, Zone]:
        """Returns the default deployment zones. The first side's is in the south."""
        across, up = table.width / 2, table.depth / 2
        deep = min(self.zone_depth, up)
        return Zone(rectangle(-across, -up, across, deep - up)), Zone(rectangle(-across, up - deep, across, up))

    def markers(self, setup: Any) -> list[Marker]:
        """The scenario's objectives, and those that the mission adds. Raises IllegalMove for any it cannot have."""
        raise NotImplementedError

    def prepare_marker(self, marker: Marker) -> None:
        """Sets the fields that this mission gives every objective, such as a trap's `armed` status."""

    def squad(self, setup: Any, units: Sequence[Profile]) -> Sequence[Profile]:
        """Returns the scenario's units that take part."""
        return units

    def force_refusal(self, setup: Any, side: str, units: Sequence[Profile]) -> Refusal | None:
        return None

    def site_refusal(self, setup: TableSetup, marker: Marker, at: Point) -> Refusal | None:
        return None

    def pair_refusal(self, setup: TableSetup, marker: Marker, at: Point, other: Marker) -> Refusal | None:
        return self.spacing and too_near(setup.table, marker, at, other.name, math.dist(at, other.at), *self.spacing)

    def is_sensible(self, setup: TableSetup, marker: Marker, at: Point, others: Sequence[Marker]) -> bool:
        """Whether a legal place is also a good one to choose automatically."""
        return all(math.dist(at, other.at) > setup.table.inches(4) for other in others)

    def warnings(self, setup: TableSetup) -> Iterable[str]:
        return ()

    def advice(self, setup: TableSetup, markers: Sequence[Marker]) -> Iterable[tuple[str, str]]:
        """Returns sentences that tell the players at a real table where things may go, each with its rule."""
        return ()

    def refusal(self, setup: TableSetup, marker: Marker, at: Point, others: Iterable[Marker]) -> Refusal | None:
        """Why an objective may not be centred on a point."""
        if fault := setup.table.off_table(at) or self.site_refusal(setup, marker, at):
            return fault
        pairs = (self.pair_refusal(setup, marker, at, other) for other in others if other.name != marker.name)
        return next(filter(None, pairs), None)


def too_near(
    table: Table, marker: Marker, at: Point, what: str, gap: float, limit: float, rule: str, *, beyond: bool = False
) -> Refusal | None:
    """The refusal for a distance that must be at least a limit or, with `beyond`, more than it."""
    if not within(gap, limit) if beyond else at_least(gap, limit):
        return None
    needed = f"{'more than' if beyond else 'at least'} {table.length(limit)}"
    return Refusal(f"{marker.name} at {spot(at)} is {table.length(gap)} from {what}; it must be {needed}.", rule)


def near_an_edge(table: Table, marker: Marker, at: Point, limit: float, rule: str) -> Refusal | None:
    edge, gap = min(table.edge_gaps(at).items(), key=lambda each: each[1])
    return too_near(table, marker, at, f"the {edge} edge", gap, limit, rule)


def outside_zone(setup: TableSetup, name: str, at: Point, side: str, rule: str) -> Refusal | None:
    zone = setup.zone(side)
    if zone.holds(at):
        return None
    where = f"{setup.table.length(zone.gap(at))} outside {side}'s zone"
    if zone.less_centre and within(math.hypot(*at), zone.less_centre):
        away, limit = map(setup.table.length, (math.hypot(*at), zone.less_centre))
        where = f"{away} from the centre, and {side}'s zone begins beyond {limit}"
    return Refusal(f"{name} at {spot(at)} is {where}.", rule)


def spare_names(names: Iterable[str], markers: Sequence[Marker]) -> Iterator[str]:
    return (name for name in names if all(marker.name.lower() != name.lower() for marker in markers))


def grid(setup: TableSetup, margin: float) -> list[Point]:
    """Returns the points to try for placing. They include the lines on which a limit is met exactly."""
    if "grid" not in setup.cache:
        table = setup.table
        step = max(1, round(min(table.width, table.depth) / STEPS_ACROSS), math.ceil(table.width * table.depth / 1e6))
        corners = [corner for army in setup.armies for corner in army.zone.outline]
        lines = []
        for axis, half in enumerate((table.width / 2, table.depth / 2)):
            stride = max(step, math.ceil(half / STEPS_ACROSS))
            even = {float(each * stride) for each in range(-int(half / stride), int(half / stride) + 1)}
            exact = {half, -half, half - margin, margin - half, *(corner[axis] for corner in corners[:16])}
            lines.append(sorted(each for each in even | exact if abs(each) <= half))
        pieces = [middle(piece.outline) for piece in table.terrain]
        setup.cache["grid"] = [(x, y) for x in lines[0] for y in lines[1]] + pieces
    places: list[Point] = setup.cache["grid"]
    return places


def place_markers(layout: ObjectiveLayout, setup: TableSetup, seed: int) -> list[Marker]:
    """Every objective in a legal place. A table that has none raises IllegalMove, whatever the seed."""
    for chance, sensible in ((Random(f"objectives {seed}"), True), (Random(0), True), (None, False)):
        markers = list(map(copy, setup.markers))
        placed, loose = [m for m in markers if m.fixed], [m for m in markers if not m.fixed]
        if _Search(layout, setup, chance, sensible).place(placed, loose):
            return markers
    table, names = setup.table, ", ".join(marker.name for marker in loose)
    stuck = next((marker for marker in loose if not _has_site(layout, setup, marker)), None)
    cause = f"{stuck.name} fits nowhere" if stuck else f"{names} cannot all be far enough apart"
    asked = " ".join(f"{words} [{rule}]" for words, rule in layout.advice(setup, [stuck] if stuck else loose))
    size = f"{table.length(table.width)} x {table.length(table.depth)}"
    raise IllegalMove(Refusal(f"This table of {size} allows no legal set-up: {cause}. {asked}", "TAB-4"))


def _has_site(layout: ObjectiveLayout, setup: TableSetup, marker: Marker) -> bool:
    return any(layout.site_refusal(setup, marker, at) is None for at in grid(setup, layout.margin))


class _Search:
    """A backtracking search. With no random generator it packs from one corner, which finds the tight fits."""

    def __init__(self, layout: ObjectiveLayout, setup: TableSetup, chance: Random | None, sensible: bool) -> None:
        self.layout, self.setup, self.chance, self.sensible = layout, setup, chance, sensible
        self.tries_left = MOST_TRIES // 4 if sensible else MOST_TRIES

    def place(self, placed: list[Marker], loose: list[Marker]) -> bool:
        if not loose:
            return True
        marker, layout, setup = loose[0], self.layout, self.setup
        for at in self._sites(marker):
            self.tries_left -= 1
            if self.tries_left < 0:
                return False
            if self.sensible and not layout.is_sensible(setup, marker, at, placed):
                continue
            if not any(layout.pair_refusal(setup, marker, at, other) for other in placed):
                marker.put(at)
                if self.place([*placed, marker], loose[1:]):
                    return True
        return False

    def _sites(self, marker: Marker) -> Iterator[Point]:
        places = grid(self.setup, self.layout.margin)
        legal = self.setup.cache.setdefault(f"sites {marker.kind} {marker.side} {marker.lifted}", {})
        for at in lazy_shuffle(places, self.chance) if self.chance else places:
            if at not in legal:
                legal[at] = self.layout.site_refusal(self.setup, marker, at) is None
            if legal[at]:
                yield at


def lazy_shuffle(places: Sequence[Point], chance: Random) -> Iterator[Point]:
    """Yields the places in random order, and shuffles only as many as are read."""
    left = list(places)
    while left:
        index = int(chance.random() * len(left))
        left[index], left[-1] = left[-1], left[index]
        yield left.pop()
