"""Converts the table's lengths to an SVG map that is always 1000 wide, with north up."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from mission.tabletop.rules.table.geometry import CENTRE, Edge, Outline, Point, between, line_gap, middle, within
from mission.tabletop.rules.table.terrain_and_zones import Table, Zone
from mission.tabletop.view.model import BattleBoard, ObjectivePiece, UnitPiece
from mission.tabletop.view.sites import Sites

WIDTH = 1000
BADGE_ROOM = 56  # The least distance between the centres of two badges.
LONGEST_NUDGE = 6  # The farthest that a badge is moved, in badge widths.
MOST_TRIED = 40  # A badge looks at this many free places for one on the right side of every ring.
NAME_RISE = 38  # An objective's name is this far from its flag.
NAME_MIDDLE = 45  # A phone draws badges larger, so the name is looked for a little farther out.
LETTER = 14  # The width of a letter of that name, on a phone.
GRID = {"in": 6, "cm": 15}


class Flag(NamedTuple):
    offset: Point
    name_at: int  # The name is this far below the flag, or above it if this is negative.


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
        # Such a zone is a quarter of the table, so an arc takes the place of its corner at the centre.
        corner = zone.outline.index(CENTRE)
        first, *others, last = zone.outline[corner + 1 :] + zone.outline[:corner]
        leaves, returns = (between(CENTRE, at, zone.less_centre / math.hypot(*at)) for at in (first, last))
        radius, (x, y) = self.size(zone.less_centre), self.xy(leaves)
        return f"{self.path((leaves, first, *others, last, returns))[:-1]}A{radius} {radius} 0 0 1 {x} {y}Z"

    def grid(self) -> str:
        across, up = (int(side / 2 / self.square) for side in (self.table.width, self.table.depth))
        columns = (f"M{self.xy((n * self.square, 0))[0]} 0V{self.height}" for n in range(-across, across + 1))
        rows = (f"M0 {self.xy((0, n * self.square))[1]}H{WIDTH}" for n in range(-up, up + 1))
        return "".join((*columns, *rows))

    def area(self, sites: Sites) -> str:
        """Outlines the legal places. Each row of them is widened a little, so that a thin one can be seen."""
        slack = sites.step * 0.75 if len(sites.runs) > 2 else 0
        return "".join(self.path(_smoothed(ring, slack)) for ring in _rings(sites))

    def badges(self, units: Sequence[UnitPiece], objectives: Sequence[ObjectivePiece]) -> dict[str, Point]:
        """Returns each unit's badge offset. A badge leaves its unit only so as not to hide another unit's."""
        taken: list[Point] = []
        offsets: dict[str, Point] = {}
        for unit in units:
            if self._is_free(place := self.xy(unit.models[0]), taken):
                offsets[unit.key] = (0, 0)
                taken.append(place)
        for unit in [each for each in units if each.key not in offsets]:
            x, y = self.xy(unit.models[0])
            free = (each for each in _outward() if self._is_free((x + each[0], y + each[1]), taken))
            nearest = list(islice(free, MOST_TRIED))
            true = (at for at in nearest if self._is_true(unit, (x + at[0], y + at[1]), objectives))
            across, down = offsets[unit.key] = next(chain(true, nearest), (0, 0))
            taken.append((x + across, y + down))
        return offsets

    def _is_true(self, unit: UnitPiece, badge: Point, objectives: Sequence[ObjectivePiece]) -> bool:
        """Whether a badge there is inside just those rings that the unit is inside."""
        for each in objectives:
            if each.at and each.reach and not each.footprint:
                ring = each.reach + each.radius
                inside = any(within(math.dist(at, each.at), ring + unit.profile.base / 2) for at in unit.models)
                if inside != (math.dist(badge, self.xy(each.at)) < self.size(ring)):
                    return False
        return True

    def flags(self, places: Mapping[str, Point], badges: Sequence[Point]) -> dict[str, Flag]:
        """An objective's ring and pin show where it is, so its flag and name make way for the units."""
        flags, taken = {}, list(badges)
        for name, (x, y) in zip(places, map(self.xy, places.values()), strict=True):
            others = [*taken, *(self.xy(at) for other, at in places.items() if other != name and other not in flags)]
            free = (
                Flag(offset, way * NAME_RISE)
                for offset in _outward()
                if self._is_free(at := (x + offset[0], y + offset[1]), others)
                or (offset == (0, 0) and all(math.dist(at, other) >= BADGE_ROOM for other in others))
                for way in (-1, 1)
                if self._is_legible(name, (at[0], at[1] + way * NAME_MIDDLE), others)
            )
            flag = flags[name] = next(free, Flag((0, 0), -NAME_RISE))
            taken.append((x + flag.offset[0], y + flag.offset[1]))
        return flags

    def _is_legible(self, name: str, at: Point, taken: Sequence[Point]) -> bool:
        across, down = (len(name) * LETTER + BADGE_ROOM) / 2, BADGE_ROOM * 0.75
        is_clear = all(abs(at[0] - x) >= across or abs(at[1] - y) >= down for x, y in taken)
        return len(name) == 1 or (is_clear and 0 < at[1] < self.height)

    def _is_free(self, at: Point, taken: list[Point]) -> bool:
        edge = BADGE_ROOM / 2
        inside = edge <= at[0] <= WIDTH - edge and edge <= at[1] <= self.height - edge
        return inside and all(math.dist(at, other) >= BADGE_ROOM for other in taken)


def _upright_edges(sites: Sites) -> Iterator[Edge]:
    """Rows are unevenly spaced and may overlap, so the area is first cut into bands that do not."""
    half = sites.step / 2
    boxes = sorted(
        [round(side, 4) for side in (west - half, east + half, y - half, y + half)] for y, west, east in sites.runs
    )
    for low, high in pairwise(sorted({y for box in boxes for y in box[2:]})):
        ends: list[float] = []
        for west, east, south, north in boxes:
            if south <= low < north:
                ends += [max(ends.pop(), east)] if ends and west <= ends[-1] else [west, east]
        yield from (((x, low), (x, high)) for x in ends)


def _rings(sites: Sites) -> Iterator[Outline]:
    """The closed lines round the rows of places, and round the holes in them."""
    joined: dict[Point, list[Point]] = defaultdict(list)
    for low, high in _upright_edges(sites):
        joined[low].append(high)
        joined[high].append(low)
    # Where one side runs straight on into the next row, there is no corner. The corners pair off along each line.
    corners = sorted((at for at, others in joined.items() if len(others) % 2), key=lambda at: at[::-1])
    for one, other in zip(corners[::2], corners[1::2], strict=True):
        joined[one].append(other)
        joined[other].append(one)
    for start in corners:
        ring = [start]
        while joined[ring[-1]]:
            ring.append(joined[ring[-1]].pop())
            joined[ring[-1]].remove(ring[-2])
        if len(ring) > 1:
            yield tuple(ring)


def _smoothed(ring: Outline, slack: float) -> Outline:
    """Straightens the steps between rows, but never flattens a thin ring into a line."""
    straight = _straightened(ring, slack)
    return straight if len(straight) > 4 else _straightened(ring, 0)


def _straightened(line: Outline, slack: float) -> Outline:
    gap, farthest = max((line_gap(line[0], line[-1], at), index) for index, at in enumerate(line))
    if within(gap, slack):
        return line[0], line[-1]
    return _straightened(line[: farthest + 1], slack)[:-1] + _straightened(line[farthest:], slack)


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
    standing = [unit for unit in board.units if unit.status == "table" and unit.models]
    badges = chart.badges(standing, board.objectives)
    points = ((chart.xy(unit.models[0]), badges[unit.key]) for unit in standing)
    drawn = [(x + across, y + down) for (x, y), (across, down) in points]
    colours = ("blue", "red") if names[0] == "blue" or names[1] == "red" else ("red", "blue")
    return {
        "board": board,
        "chart": chart,
        "places": places,
        "badges": badges,
        "flags": chart.flags(places, drawn),
        "colours": dict(zip(names, colours, strict=True)),
    }
