"""Converts the table's lengths to an SVG map that is always 1000 wide, with north up."""

import math
from collections.abc import Iterator, Mapping

import shapely

from mission.tabletop.rules.table.geometry import Outline, Point, middle, shape
from mission.tabletop.rules.table.terrain_and_zones import Table, Zone
from mission.tabletop.view.model import BattleBoard
from mission.tabletop.view.sites import Sites

WIDTH = 1000
BADGE_ROOM = 56  # The least distance between the centres of two badges.
LONGEST_NUDGE = 6  # The farthest that a badge is moved, in badge widths.
GRID = {"in": 6, "cm": 15}


class MapScale:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.scale = WIDTH / table.width
        self.height = self.size(table.depth)
        self.square = GRID[table.measure]

    def size(self, length: float) -> float:
        return round(length * self.scale, 1)

    def xy(self, point: Point) -> Point:
        return self.size(point[0] + self.table.width / 2), self.size(self.table.depth / 2 - point[1])

    def path(self, outline: Outline) -> str:
        return "M" + "L".join(f"{x} {y}" for x, y in map(self.xy, outline)) + "Z"

    def centre(self, outline: Outline) -> Point:
        return self.xy(middle(outline))

    def zone(self, zone: Zone) -> str:
        if not zone.less_centre:
            return self.path(zone.outline)
        rest = shapely.difference(shape(zone.outline), shapely.Point(0, 0).buffer(zone.less_centre))
        return "".join(self.path(tuple(part.exterior.coords)) for part in shapely.get_parts(rest) if not part.is_empty)

    def grid(self) -> str:
        across, up = (int(side / 2 / self.square) for side in (self.table.width, self.table.depth))
        columns = (f"M{self.xy((n * self.square, 0))[0]} 0V{self.height}" for n in range(-across, across + 1))
        rows = (f"M0 {self.xy((0, n * self.square))[1]}H{WIDTH}" for n in range(-up, up + 1))
        return "".join((*columns, *rows))

    def area(self, sites: Sites) -> str:
        """Outlines the legal places. Each row of them is widened a little, so that a thin one can be seen."""
        half = sites.step / 2 + 1e-6
        joined = shapely.union_all(
            [shapely.box(west - half, y - half, east + half, y + half) for y, west, east in sites.runs]
        )
        parts = shapely.get_parts(joined.simplify(half * 1.5 if len(sites.runs) > 2 else 0))
        return "".join(self.path(tuple(ring.coords)) for ring in shapely.get_rings(parts))

    def badges(self, fixed: list[Point], units: Mapping[str, Point]) -> dict[str, Point]:
        """Returns each unit's badge offset, chosen so that no badge hides another or an objective."""
        taken, offsets = list(map(self.xy, fixed)), {}
        for key, (x, y) in zip(units, map(self.xy, units.values()), strict=True):
            free = (each for each in _outward() if self._is_free((x + each[0], y + each[1]), taken))
            across, down = offsets[key] = next(free, (0, 0))
            taken.append((x + across, y + down))
        return offsets

    def _is_free(self, at: Point, taken: list[Point]) -> bool:
        edge = BADGE_ROOM / 2
        inside = edge <= at[0] <= WIDTH - edge and edge <= at[1] <= self.height - edge
        return inside and all(math.dist(at, other) >= BADGE_ROOM for other in taken)


def _outward() -> Iterator[Point]:
    yield 0, 0
    for ring in range(1, 3 * LONGEST_NUDGE):
        far = ring * BADGE_ROOM / 3 + 1
        yield from (
            (round(far * math.sin(math.tau * n / 12)), round(far * math.cos(math.tau * n / 12))) for n in range(12)
        )


def chart_context(board: BattleBoard, example: Mapping[str, Point] | None = None) -> dict[str, object]:
    """`example` has places for the objectives of a real table."""
    chart, names = MapScale(board.ground.table), [side.name for side in board.sides]
    places = {each.name: each.at for each in board.objectives if each.at} if example is None else example
    standing = {unit.key: unit.models[0] for unit in board.units if unit.status == "table" and unit.models}
    colours = ("blue", "red") if names[0] == "blue" or names[1] == "red" else ("red", "blue")
    return {
        "board": board,
        "chart": chart,
        "places": places,
        "badges": chart.badges(list(places.values()), standing),
        "colours": dict(zip(names, colours, strict=True)),
    }
