"""Setting objectives and units down on a virtual table (TAB-4, TAB-9)."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from random import Random
from typing import TYPE_CHECKING

from cards.names import slug
from mission.core.errors import IllegalMove, Refusal
from mission.core.parsing import unreadable
from mission.tabletop.rules import parsing
from mission.tabletop.rules.log_events import UnitMoved
from mission.tabletop.rules.orders import Order
from mission.tabletop.rules.state import TableSetup
from mission.tabletop.rules.table.geometry import Point
from mission.tabletop.rules.table.placement import ObjectiveLayout, grid, lazy_shuffle, outside_zone
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.forces import Unit

if TYPE_CHECKING:
    from mission.tabletop.rules.game import TableGame

CHOICES = 12


def zone_refusal(setup: TableSetup, unit: Unit, models: Sequence[Point], rule: str) -> Refusal | None:
    """Every model's centre must be in the zone; on an entry edge, only the first."""
    for model in models[:1] if setup.zone(unit.side).enters else models:
        if fault := setup.table.off_table(model) or outside_zone(setup, unit.name, model, unit.side, rule):
            return fault
    return None


def zone_places(layout: ObjectiveLayout, setup: TableSetup, side: str) -> list[Point]:
    if (key := f"zone {side}") not in setup.cache:
        setup.cache[key] = list(filter(setup.zone(side).holds, grid(setup, layout.margin)))
    places: list[Point] = setup.cache[key]
    return places


def first_clear_place(unit: Unit, places: Iterable[Point], others: Sequence[Unit]) -> Point | None:
    """The first place that is clear of other units; failing that, the first."""
    first = None
    for at in places:
        first = first or at
        if all(other is unit or math.dist(at, other.at) > _spread(unit) + _spread(other) for other in others):
            return at
    return first


def _spread(unit: Unit) -> float:
    return unit.profile.base * (0.5 + math.ceil((len(unit.models) - 1) / 6))


def deploy_forces(layout: ObjectiveLayout, setup: TableSetup, units: Sequence[Unit], seed: int) -> None:
    """Put each unit that the scenario did not place in its zone: of a few random places, the most central."""
    chance = Random(f"deployment {seed}")
    standing = [unit for unit in units if unit.profile.at]
    for unit in units:
        if unit.status == "table" and not unit.profile.at:
            zone, shuffled = setup.zone(unit.side), lazy_shuffle(zone_places(layout, setup, unit.side), chance)
            places = (at for at in shuffled if zone.enters or all(map(zone.holds, unit.shifted(at))))
            forward = sorted(islice(places, CHOICES), key=lambda place: math.hypot(*place))
            at = first_clear_place(unit, chain(forward, places), standing)
            if at is None:
                raise IllegalMove(Refusal(f"{unit.name} does not fit in {unit.side}'s zone.", "TAB-4"))
            unit.models = unit.shifted(at, setup.table)
            standing.append(unit)


def movable(game: TableGame, side: str) -> list[Marker]:
    return [marker for marker in game.state.markers if marker.side == side and not marker.fixed]


class PlaceObjective(Order, frozen=True):
    verb = "place"
    usage = "place OBJECTIVE X Y"
    help = "Before deployment, put one of your objectives elsewhere."
    table = "virtual"
    marker: str
    at: Point

    def __str__(self) -> str:
        return f"place {slug(self.marker)} {parsing.point_words(self.at)}"

    @classmethod
    def read(cls, game: TableGame, words: parsing.Typed) -> Order:
        named, at = parsing.needed_point(game, words, cls.usage)
        return cls(parsing.read_marker(game, named).name, at)

    def refusal(self, game: TableGame) -> Refusal | None:
        marker = game.state.marker(self.marker)
        if game.state.phase != "objectives":
            late = Refusal("Objectives are placed after terrain and before deployment.", game.layout.rule)
            return game.duty() or late
        if marker not in movable(game, game.actor):
            return Refusal(f"{marker.name} is not {game.actor}'s to place.", game.layout.rule)
        return game.layout.refusal(game.setup, marker, self.at, game.state.markers)

    def carry_out(self, game: TableGame) -> None:
        game.state.marker(self.marker).put(self.at)
        game.record(UnitMoved(self.marker, self.at, "is placed at", rule="TAB-4"))


class DeployUnit(Order, frozen=True):
    verb = "deploy"
    usage = "deploy UNIT X Y, deploy UNIT near OBJECTIVE"
    help = "Set a unit down."
    table = "virtual"
    unit: str
    near: str = ""
    at: Point | None = None

    def __str__(self) -> str:
        return f"deploy {self.unit} " + (parsing.point_words(self.at) if self.at else f"near {slug(self.near)}")

    @classmethod
    def read(cls, game: TableGame, words: parsing.Typed) -> Order:
        named, at = parsing.trailing_point(game, words)
        if at:
            return cls(parsing.read_unit(game, named, game.actor).key, at=at)
        named, goal = parsing.split_at(words, "near", "at", "to", "by")
        unit = parsing.read_unit(game, named, game.actor)
        if not goal:
            raise unreadable(f"Say where: {cls.usage}.")
        return cls(unit.key, parsing.read_marker(game, goal).name)

    @classmethod
    def offers(cls, game: TableGame) -> Iterable[Order]:
        if game.state.phase not in ("deployment", "infiltration", "reserves"):
            return ()
        units = [unit for unit in game.state.units if not game.deploy_refusal(unit)]
        markers = game.state.in_play() or game.state.markers
        return [cls(unit.key, marker.name) for unit in units for marker in markers]

    def refusal(self, game: TableGame) -> Refusal | None:
        unit = game.state.unit(self.unit)
        fault = game.deploy_refusal(unit)
        return fault if fault or not self.at else game.table.off_table(self.at) or game.entry_refusal(unit, self.at)

    def carry_out(self, game: TableGame) -> None:
        unit, at = game.state.unit(self.unit), self.at
        if at is None:
            goal = game.state.marker(self.near).at
            places = sorted(game.entry_places(unit), key=lambda place: math.dist(place, goal))
            legal = (place for place in places if not game.entry_refusal(unit, place))
            at = first_clear_place(unit, legal, game.state.on_table()) or unit.at
        game.enter(unit, at)
