"""The table's geometry, with shapely as the oracle."""

import re
from random import Random

import pytest
import shapely

from mission.tabletop.rules.table import geometry
from mission.tabletop.rules.table.terrain_and_zones import Table
from mission.tabletop.view.sites import Sites
from mission.tabletop.web.map_drawing import MapScale

# A coarse grid makes corners touch and edges overlap. Tenths and centimetres do so only up to rounding.
UNITS = [1, 0.1, 2.54, None]


def point(chance, unit):
    return tuple(chance.randint(-3, 3) * float(unit) if unit else chance.uniform(-30, 30) for _ in "xy")


def outlines(chance, unit):
    return [tuple(point(chance, unit) for _ in range(chance.randint(3, 7))) for _ in range(600)]


@pytest.mark.parametrize("unit", UNITS)
def test_the_same_outlines_are_simple(unit):
    answers = {each: geometry.is_simple(each) for each in outlines(Random(1), unit)}
    assert answers == {each: shapely.Polygon(each).is_valid for each in answers}
    assert set(answers.values()) == {True, False}


@pytest.mark.parametrize("unit", UNITS)
def test_gaps_and_middles_are_the_same(unit):
    chance = Random(2)
    polygons = {each: shapely.Polygon(each) for each in outlines(chance, unit)}
    shapes = {each: shape for each, shape in polygons.items() if shape.is_valid and shape.area > 1e-9}
    shapes |= {each[:2]: shapely.LineString(each[:2]) for each in list(polygons)[:50] if each[0] != each[1]}
    for outline, shape in shapes.items():
        inside = shape.centroid if shape.distance(shape.centroid) <= 1e-6 else shape.point_on_surface()
        assert geometry.middle(outline) == pytest.approx((inside.x, inside.y), abs=1e-7)
        for _ in range(4):
            start, end = point(chance, unit), point(chance, unit)
            gap, path_gap = shape.distance(shapely.Point(start)), shape.distance(shapely.LineString((start, end)))
            assert geometry.outline_gap(outline, start) == pytest.approx(gap, abs=1e-12)
            assert geometry.outline_gap(outline, start, end) == pytest.approx(path_gap, abs=1e-12)
            assert geometry.covers(outline, start) == (gap <= 1e-6)


def test_the_drawn_area_has_a_hole_and_an_island():
    frame = [(y, -9, 9) if abs(y) > 5 else (y, x, x + 3) for y in range(-9, 10) for x in (-9, 6)]
    chart = MapScale(Table(width=100, depth=100, measure="in"))
    path = chart.area(Sites([*dict.fromkeys(frame), (0, 0, 0)], 1))
    rings = [[tuple(map(float, at.split())) for at in ring.split("L")] for ring in re.findall("M(.*?)Z", path)]
    assert sorted(shapely.Polygon(ring).area for ring in rings) == [10**2, 110**2, 190**2]
