"""The table, its zones and terrain, and the objectives on it."""

import math
from typing import Literal

from msgspec import Struct

from mission.core.errors import Refusal
from mission.core.lengths import convert
from mission.tabletop.rules.table import geometry
from mission.tabletop.rules.table.geometry import CENTRE, Measure, Outline, Point, covers, figure, spot, within

Edge = Literal["north", "south", "east", "west"]
Limit = Literal["zone", "cover", "edge", "spacing"]
MarkerStatus = Literal["placed", "removed", "carried", "dropped", "armed", "ticking", "defused"]


class Zone(Struct, frozen=True, forbid_unknown_fields=True):
    """A deployment zone, including its boundary. For a side that enters from an edge, it is that edge."""

    outline: Outline
    enters: Edge | None = None
    less_centre: float = 0  # The radius of a circle about the table's centre that is not part of it.

    def holds(self, point: Point) -> bool:
        in_circle = self.less_centre > 0 and within(math.hypot(*point), self.less_centre)
        return not in_circle and covers(self.outline, point)

    def gap(self, point: Point) -> float:
        return max(geometry.outline_gap(self.outline, point), self.less_centre - math.hypot(*point))


class Terrain(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    outline: Outline
    cover: bool = True


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    width: float
    depth: float
    measure: Measure
    terrain: tuple[Terrain, ...] = ()

    def length(self, distance: float) -> str:
        return f"{figure(distance)} {self.measure}"

    def inches(self, count: float) -> float:
        """Converts inches to this table's unit."""
        return convert(count, "in", self.measure)

    def edge_gaps(self, point: Point) -> dict[Edge, float]:
        x, y = point
        across, up = self.width / 2, self.depth / 2
        return {"south": up + y, "north": up - y, "west": across + x, "east": across - x}

    def edge(self, edge: Edge) -> Outline:
        corners = geometry.rectangle(-self.width / 2, -self.depth / 2, self.width / 2, self.depth / 2)
        first = ("south", "east", "north", "west").index(edge)
        return corners[first], corners[(first + 1) % 4]

    def holds(self, point: Point) -> bool:
        return within(abs(point[0]), self.width / 2) and within(abs(point[1]), self.depth / 2)

    def off_table(self, point: Point) -> Refusal | None:
        if self.holds(point):
            return None
        across, up = figure(self.width / 2), figure(self.depth / 2)
        limits = f"x runs from -{across} to {across} and y from -{up} to {up} {self.measure}"
        return Refusal(f"{spot(point)} is off the table: {limits}.", "TAB-4")

    def clamp(self, point: Point) -> Point:
        across, up = self.width / 2, self.depth / 2
        return min(across, max(-across, point[0])), min(up, max(-up, point[1]))

    def in_cover(self, point: Point) -> bool:
        return any(piece.cover and covers(piece.outline, point) for piece in self.terrain)

    def hides(self, start: Point, end: Point) -> bool:
        """Whether cover lies on the line between two points."""
        return any(piece.cover and within(geometry.outline_gap(piece.outline, start, end), 0) for piece in self.terrain)


class Marker(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """An objective: a point, unless it has a radius or a footprint (TAB-2)."""

    name: str
    kind: str = ""
    side: str = ""  # Who places it.
    at: Point = CENTRE
    fixed: bool = False  # The scenario or the mission says where it is.
    radius: float = 0
    footprint: Outline = ()
    lifted: tuple[Limit, ...] = ()
    status: MarkerStatus = "placed"
    holder: str = ""  # The side that held it when control was last judged.
    unit: str = ""  # Its carrier, or who started its countdown.
    hits: int = 0
    number: int = 0  # A booby trap's number, once it is turned over.

    @property
    def whose(self) -> str:
        """Describes the owner, as in "red's" or "red's bunker"."""
        return f"{self.side}'s {self.kind}".rstrip() if self.side else ""

    def gap(self, start: Point, end: Point | None = None) -> float:
        """Returns the distance from a point, or a straight path, to the objective's edge."""
        if self.footprint:
            return geometry.outline_gap(self.footprint, start, end)
        distance = math.dist(start, self.at) if end is None else geometry.line_gap(start, end, self.at)
        return max(0.0, distance - self.radius)

    def put(self, point: Point) -> None:
        across, up = point[0] - self.at[0], point[1] - self.at[1]
        self.footprint = tuple((x + across, y + up) for x, y in self.footprint)
        self.at = point
