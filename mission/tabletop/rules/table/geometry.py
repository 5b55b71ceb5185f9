"""Lengths and points on a flat table whose origin is its centre (TAB-1, TAB-3)."""

import math
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Literal

from cards.errors import BadInput
from mission.core.lengths import length_in

Point = tuple[float, float]
Outline = tuple[Point, ...]  # A polygon's corners, or the two ends of a line.
Edge = tuple[Point, Point]
Measure = Literal["in", "cm"]

TOLERANCE = 1e-6
CENTRE: Point = (0.0, 0.0)


def within(distance: float, limit: float) -> bool:
    """Whether the distance is at most the limit, allowing for rounding."""
    return distance <= limit + TOLERANCE


def at_least(distance: float, limit: float) -> bool:
    return distance >= limit - TOLERANCE


def read_length(typed: str | float, measure: str) -> float:
    """Converts a typed length, which may have its own unit, to the table's unit."""
    if not isinstance(typed, str):
        if abs(typed) < 1e9:  # False for NaN too.
            return float(typed)
    elif (length := length_in(typed, measure)) is not None:
        return length
    raise BadInput(f"'{typed}' is not a length: give a finite number, such as 12, 4.5in or 30cm [TAB-3]")


def figure(length: float) -> str:
    """Formats a length with two decimals, or with more if two would make a near miss look exact."""
    short = round(length, 2)
    exact = short != round(short) or abs(short - length) <= TOLERANCE
    return f"{(short if exact else round(length, 6)) + 0.0:.10g}"


def spot(point: Point) -> str:
    return f"({round(point[0], 2) + 0.0:g}, {round(point[1], 2) + 0.0:g})"


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def toward(start: Point, end: Point, step: float) -> Point:
    """The point a step along the way, and no farther than the end."""
    distance = math.dist(start, end)
    return end if distance <= step else between(start, end, step / distance)


def line_gap(start: Point, end: Point, point: Point) -> float:
    """How near a straight path comes to a point."""
    across, up = end[0] - start[0], end[1] - start[1]
    squared = across * across + up * up
    share = ((point[0] - start[0]) * across + (point[1] - start[1]) * up) / squared if squared else 0.0
    return math.dist(between(start, end, min(1.0, max(0.0, share))), point)


def rectangle(west: float, south: float, east: float, north: float) -> Outline:
    return (west, south), (east, south), (east, north), (west, north)


@lru_cache(maxsize=512)
def edges(outline: Outline) -> tuple[Edge, ...]:
    """A corner that is given twice running makes no edge."""
    closed = (*outline, outline[0]) if len(outline) > 2 else outline
    return tuple((start, end) for start, end in pairwise(closed) if start != end)


@lru_cache(maxsize=512)
def bounds(outline: Outline) -> tuple[float, float, float, float]:
    xs, ys = zip(*outline, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def is_simple(outline: Outline) -> bool:
    """Whether the corners enclose an area without crossing or touching."""
    ring = edges(outline)
    if len(ring) < 3:
        return False
    folds = (_lies_on(one, after[1]) or _lies_on(after, one[0]) for one, after in pairwise((*ring, ring[0])))
    apart = ((ring[i], ring[j]) for i, j in combinations(range(len(ring)), 2) if 1 < j - i < len(ring) - 1)
    return not any(folds) and not any(_meet(*pair) for pair in apart)


@lru_cache(maxsize=512)
def middle(outline: Outline) -> Point:
    """A point that is inside, even when the shape is hollow."""
    centre = _centroid(outline) if len(outline) > 2 else between(outline[0], outline[1], 0.5)
    x, y = centre if covers(outline, centre) else _middle_of_widest_part(outline)
    return round(x, 7), round(y, 7)


def outline_gap(outline: Outline, start: Point, end: Point | None = None) -> float:
    """Returns the distance from a point, or a straight path, to a shape. It is 0 inside the shape."""
    ring = edges(outline)
    if len(outline) > 2 and sum(x > start[0] for x in _crossings(outline, start[1])) % 2:
        return 0.0
    if end is None or end == start:
        return min(_edge_gap(edge, start) for edge in ring)
    path = start, end
    if any(_meet(edge, path) for edge in ring):
        return 0.0
    return min(*(_edge_gap(edge, at) for edge in ring for at in path), *(_edge_gap(path, at) for at in outline))


@lru_cache(maxsize=65536)
def covers(outline: Outline, point: Point) -> bool:
    """Whether a point is in a shape or on its boundary."""
    west, south, east, north = bounds(outline)
    near = west - TOLERANCE <= point[0] <= east + TOLERANCE and south - TOLERANCE <= point[1] <= north + TOLERANCE
    return near and within(outline_gap(outline, point), 0)


def _centroid(outline: Outline) -> Point:
    first = outline[0]
    triangles = [(_cross(first, a, b), first[0] + a[0] + b[0], first[1] + a[1] + b[1]) for a, b in edges(outline)]
    whole = sum(area for area, _, _ in triangles)
    return sum(area * x for area, x, _ in triangles) / 3 / whole, sum(area * y for area, _, y in triangles) / 3 / whole


def _middle_of_widest_part(outline: Outline) -> Point:
    """Looks along a line from west to east, near half way up, that passes through no corner."""
    _, south, _, north = bounds(outline)
    half = (south + north) / 2
    level = (max(y for _, y in outline if y <= half) + min(y for _, y in outline if y > half)) / 2
    xs = sorted(_crossings(outline, level))
    west, east = max(zip(xs[::2], xs[1::2], strict=True), key=lambda part: part[1] - part[0])
    return (west + east) / 2, level


def _crossings(outline: Outline, y: float) -> list[float]:
    """Each x at which the boundary crosses a line from west to east."""
    crossed = ((a, b) for a, b in edges(outline) if (a[1] > y) != (b[1] > y))
    return [a[0] if a[0] == b[0] else a[0] + (y - a[1]) / ((b[1] - a[1]) / (b[0] - a[0])) for a, b in crossed]


def _edge_gap(edge: Edge, point: Point) -> float:
    """This rounds differently from `line_gap`. Seeded games break ties by the last digit, so both must stay."""
    start, end = edge
    across, up = end[0] - start[0], end[1] - start[1]
    squared = across * across + up * up
    along = (point[0] - start[0]) * across + (point[1] - start[1]) * up
    if 0 < along < squared:
        return abs(_cross(start, end, point) / squared) * math.sqrt(squared)
    x, y = start if along <= 0 else end
    return math.sqrt((point[0] - x) * (point[0] - x) + (point[1] - y) * (point[1] - y))


def _cross(start: Point, end: Point, point: Point) -> float:
    """Twice the triangle's area. It is positive if the point is to the left of the way from start to end."""
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])


def _turn(edge: Edge, point: Point) -> int:
    """1 if the point is to the left of the edge's line, -1 if to the right, and 0 if it is exactly on it."""
    if abs(area := _cross(*edge, point)) > TOLERANCE:  # Rounding cannot have changed its sign.
        return 1 if area > 0 else -1
    ax, ay, bx, by, x, y = (Fraction(each) for each in (*edge[0], *edge[1], *point))
    exact = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
    return (exact > 0) - (exact < 0)


def _lies_on(edge: Edge, point: Point) -> bool:
    return min(edge) <= point <= max(edge) and _turn(edge, point) == 0


def _meet(one: Edge, other: Edge) -> bool:
    """Whether two edges cross or touch."""
    if max(one) < min(other) or max(other) < min(one):
        return False
    return all(_turn(edge, ends[0]) * _turn(edge, ends[1]) <= 0 for edge, ends in ((one, other), (other, one)))
