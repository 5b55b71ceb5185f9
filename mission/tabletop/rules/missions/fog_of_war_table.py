"""The table of Fog of War: Spearhead zones, and fog in the two other quarters."""

import math
from collections.abc import Iterable, Sequence
from functools import partial

from mission.core.errors import IllegalMove, Refusal
from mission.tabletop.rules.state import TableSetup
from mission.tabletop.rules.table.geometry import CENTRE, TOLERANCE, Point, between, rectangle, spot, within
from mission.tabletop.rules.table.placement import ObjectiveLayout, near_an_edge, spare_names
from mission.tabletop.rules.table.terrain_and_zones import Marker, Table, Zone
from mission.tabletop.rules.units.forces import Unit

CLEAR = 12
QUARTERS = {"north-west": (-1, 1), "south-east": (1, -1)}
USUAL_NAMES = {"centre": "Centre", "north-west": "West", "south-east": "East"}


def quarter(point: Point) -> str:
    """The neutral quarter that a point is in; the lines between quarters are in none."""
    inside = (name for name, (x, y) in QUARTERS.items() if min(point[0] * x, point[1] * y) > TOLERANCE)
    return next(inside, "")


def meets_fog(start: Point, end: Point, fogged: Iterable[str]) -> bool:
    """Whether a line crosses fog (FOG-3, FOG-6). Only the ends of its part in each quarter need testing."""
    for name in fogged:
        low, high = 0.0, 1.0
        for first, last, sign in zip(start, end, QUARTERS[name], strict=True):
            near, far = first * sign - TOLERANCE, last * sign - TOLERANCE
            if near <= 0 and far <= 0:
                high = -1
            elif near <= 0:
                low = max(low, near / (near - far))
            elif far <= 0:
                high = min(high, near / (near - far))
        if low < high and any(not within(math.hypot(*between(start, end, share)), CLEAR) for share in (low, high)):
            return True
    return False


def obscured(firer: Unit, target: Unit, fogged: Sequence[str]) -> int:
    """Counts the target's models that fog hides from the nearest firing model."""
    nearest = {model: min(firer.models, key=partial(math.dist, model)) for model in target.models}
    return sum(meets_fog(nearest[model], model, fogged) for model in target.models)


class FogLayout(ObjectiveLayout):
    size = (72, 48)
    rule = "FOG-1"
    names = "costliest"
    spacing = (12, "FOG-2")

    def zones(self, table: Table) -> tuple[Zone, Zone]:
        across, up = table.width / 2, table.depth / 2
        return Zone(rectangle(-across, -up, 0, 0), None, CLEAR), Zone(rectangle(0, 0, across, up), None, CLEAR)

    def prepare_marker(self, marker: Marker) -> None:
        """An objective's kind is its place: the centre, or a neutral quarter."""
        if marker.fixed:
            marker.kind = "centre" if within(math.hypot(*marker.at), 0) else quarter(marker.at)
        else:
            marker.kind = next((kind for kind, name in USUAL_NAMES.items() if name == marker.name), "")

    def markers(self, setup: TableSetup) -> list[Marker]:
        places = dict(USUAL_NAMES)
        markers = list(setup.markers)
        for marker in markers:
            self.prepare_marker(marker)
            if marker.side or not marker.fixed or not places.pop(marker.kind, None):
                words = "one objective is at the centre and one in each neutral quarter, and none has a side"
                raise IllegalMove(Refusal(f"{marker.name} cannot be at {spot(marker.at)}: {words}.", "FOG-2"))
        for kind, name in places.items():
            free = next(spare_names((name, "X", "Y", "Z"), markers))
            markers.append(Marker(name=free, kind=kind, at=CENTRE, fixed=kind == "centre"))
        return markers

    def site_refusal(self, setup: TableSetup, marker: Marker, at: Point) -> Refusal | None:
        if marker.kind not in ("centre", quarter(at)):
            return Refusal(f"{marker.name} at {spot(at)} is not in the {marker.kind} quarter.", "FOG-2")
        return near_an_edge(setup.table, marker, at, self.margin, "FOG-2")

    def advice(self, setup: TableSetup, markers: Sequence[Marker]) -> Iterable[tuple[str, str]]:
        yield "Deploy in opposite quarters, more than 12 in from the centre; nobody may seize the initiative.", "FOG-1"
        yield f"We call {setup.sides[0]}'s quarter the south-west.", "FOG-1"
        where = ", ".join(f"{marker.name} in the {marker.kind}" for marker in markers)
        yield f"Put {where}: at least 12 in from each other and from the edges.", "FOG-2"
