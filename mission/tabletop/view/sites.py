"""Finds where an objective or a unit may be placed, by checking each point of a grid against the rules."""

import math
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from itertools import groupby, pairwise, product
from statistics import fmean

from msgspec import Struct

from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.parsing import read_thing
from mission.tabletop.rules.table.geometry import Point
from mission.tabletop.rules.table.placement import grid
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.forces import Unit

MOST_PLACES = 4000  # Beyond this, only every other line of the grid is tried.

Run = tuple[float, float, float]  # A stretch of legal points in one row: its y, its first x and its last x.


class Sites(Struct, frozen=True):
    runs: list[Run]
    step: float  # This is the distance between rows.


class Area(Struct, frozen=True):
    """The legal places for a group of objectives that follow the same placement rule."""

    names: list[str]
    side: str | None
    sites: Sites


class SetupGuide(Struct, frozen=True):
    """Tells the players how to set up a real table."""

    areas: list[Area]
    example: dict[str, Point]  # A legal place for each objective that has one.
    advice: list[tuple[str, str]]  # Each sentence, with its rule.


def sites_of(game: TableGame, words: Sequence[str]) -> Sites:
    """Returns where the named piece may be placed now."""
    thing = game.state.find(read_thing(game, words, game.actor))
    if isinstance(thing, Marker):
        others = game.state.markers
        return _sites(game, lambda at: not game.layout.refusal(game.setup, thing, at, others))
    assert isinstance(thing, Unit)
    if game.deploy_refusal(thing):
        return Sites([], 1)
    places = set(game.entry_places(thing))
    stride = 1 if game.state.phase == "deployment" else 2  # Testing the whole table against each enemy is slow.
    return _sites(game, lambda at: at in places and not game.entry_refusal(thing, at), stride)


def plan_of(game: TableGame, words: Sequence[str] = ()) -> SetupGuide:
    markers = game.state.markers
    key = f"plan {[(each.name, each.kind, each.side) for each in markers]}"
    if key not in game.setup.cache:
        game.setup.cache[key] = _plan(game, list(map(copy, markers)))
    plan: SetupGuide = game.setup.cache[key]
    return plan


def _plan(game: TableGame, markers: list[Marker]) -> SetupGuide:
    advice = list(game.layout.advice(game.setup, markers))
    alike: dict[object, list[Marker]] = {}
    for marker in markers:
        if not marker.fixed:
            alike.setdefault((marker.kind, marker.side, marker.lifted), []).append(marker)
    fixed = [marker for marker in markers if marker.fixed]
    areas, placed = [], list(fixed)
    for group in alike.values():
        legal = _legal(game, group[0], fixed)
        areas.append(Area([each.name for each in group], group[0].side or None, _sites(game, set(legal).__contains__)))
        placed += _spread(game, group, legal, placed)
    return SetupGuide(areas, {marker.name: marker.at for marker in placed}, advice)


def _legal(game: TableGame, marker: Marker, fixed: Sequence[Marker]) -> list[Point]:
    layout, setup = game.layout, game.setup
    marker.lifted += ("cover",)  # A real table has terrain of its own.
    places = (at for at in product(*_axes(game)) if not layout.refusal(setup, marker, at, fixed))
    return [at for at in places if layout.is_sensible(setup, marker, at, ())]


def _spread(game: TableGame, group: Sequence[Marker], legal: list[Point], placed: Sequence[Marker]) -> list[Marker]:
    """Places the group's objectives evenly from west to east, and returns those that fit."""
    layout, setup, done = game.layout, game.setup, list(placed)
    for index, marker in enumerate(group if legal else ()):
        xs, ys = zip(*legal, strict=True)
        sway = (max(ys) - min(ys)) / 3 * (-1) ** index if len(group) > 2 else 0
        ideal = sorted(xs)[len(xs) * (2 * index + 1) // (2 * len(group))], fmean(ys) + sway
        for at in sorted(legal, key=lambda place: (_crowding(game, place, done), math.dist(place, ideal))):
            if not layout.refusal(setup, marker, at, done) and layout.is_sensible(setup, marker, at, done):
                marker.put(at)
                done.append(marker)
                break
    return done[len(placed) :]


def _crowding(game: TableGame, at: Point, others: Sequence[Marker]) -> float:
    return max([0, *(game.table.width / 8 - math.dist(at, other.at) for other in others)])


def _axes(game: TableGame, stride: int = 1) -> tuple[list[float], list[float]]:
    places = grid(game.setup, game.layout.margin)
    crossings = places[: len(places) - len(game.table.terrain)]
    stride = 2 if len(crossings) > MOST_PLACES else stride
    xs, ys = (sorted(set(axis))[::stride] for axis in zip(*crossings, strict=True))
    return xs, ys


def _sites(game: TableGame, allows: Callable[[Point], bool], stride: int = 1) -> Sites:
    xs, ys = _axes(game, stride)
    runs = [run for y in ys for run in _runs(y, xs, allows)]
    return Sites(runs, max((high - low for low, high in pairwise(ys)), default=1))


def _runs(y: float, xs: Sequence[float], allows: Callable[[Point], bool]) -> Iterable[Run]:
    for legal, stretch in groupby(xs, lambda x: allows((x, y))):
        if legal:
            run = list(stretch)
            yield y, run[0], run[-1]
