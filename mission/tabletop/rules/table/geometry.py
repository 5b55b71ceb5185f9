"""Lengths and points on a flat table whose origin is its centre (TAB-1, TAB-3)."""

import math
from functools import lru_cache
from typing import Literal

import shapely

from cards.errors import BadInput
from mission.core.lengths import length_in

Point = tuple[float, float]
Outline = tuple[Point, ...]  # A polygon's corners, or the two ends of a line.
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
def shape(outline: Outline) -> shapely.Geometry:
    return shapely.Polygon(outline) if len(outline) > 2 else shapely.LineString(outline)


@lru_cache(maxsize=512)
def bounds(outline: Outline) -> tuple[float, float, float, float]:
    xs, ys = zip(*outline, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def is_simple(outline: Outline) -> bool:
    """Whether the corners enclose an area without crossing."""
    return len(outline) > 2 and bool(shapely.is_valid(shape(outline)))


def middle(outline: Outline) -> Point:
    """A point that is inside, even when the shape is hollow."""
    centre = shapely.centroid(shape(outline))
    inside = centre if covers(outline, (centre.x, centre.y)) else shapely.point_on_surface(shape(outline))
    return round(inside.x, 7), round(inside.y, 7)


def outline_gap(outline: Outline, start: Point, end: Point | None = None) -> float:
    """Returns the distance from a point, or a straight path, to a shape. It is 0 inside the shape."""
    other = shapely.Point(start) if end is None or end == start else shapely.LineString((start, end))
    return float(shapely.distance(shape(outline), other))


@lru_cache(maxsize=65536)
def covers(outline: Outline, point: Point) -> bool:
    """Whether a point is in a shape or on its boundary."""
    west, south, east, north = bounds(outline)
    near = west - TOLERANCE <= point[0] <= east + TOLERANCE and south - TOLERANCE <= point[1] <= north + TOLERANCE
    return near and within(outline_gap(outline, point), 0)
