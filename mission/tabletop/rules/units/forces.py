"""The two forces: what a scenario says of a unit, and how it stands in play."""

import math
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from cards.names import slug
from mission.tabletop.rules.table.geometry import CENTRE, Point
from mission.tabletop.rules.table.terrain_and_zones import Marker, Table, Zone

UnitType = Literal["infantry", "troops", "vehicle", "walker"]
Arrival = Literal["deployed", "infiltrate", "reserve", "outflank", "deep strike"]
UnitStatus = Literal["table", "aboard", "reserve", "arriving", "destroyed"]
Entry = Literal["", "own edge", "left", "right", "either flank", "deep strike", "misplaced"]
FROM_RESERVE = ("reserve", "outflank", "deep strike")
NO_SAVE = 7


class Profile(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A unit's numbers. A real table needs those up to `morale`, and the rest are for a virtual one (TAB-7)."""

    name: str
    cost: int = 0
    items: int = 0  # The cost of its items.
    type: UnitType = "infantry"
    arrives: Arrival = "deployed"
    size: str = "quick"  # The smallest skirmish in which it takes part.
    morale: int = 0  # What its loss costs an Epic army.

    models: int = 1
    wounds: int = 1  # The wounds of each model.
    base: float = 0  # The diameter of a model's base.
    speed: float = 0
    range: float = 0
    dice: int = 1  # The attack dice of each model.
    hits_on: int = 4
    save: int = NO_SAVE
    invulnerable: int = NO_SAVE
    toughness: int = 4
    scout: bool = False
    seats: int = 0  # How many units it can carry.
    aboard: str = ""
    at: tuple[Point, ...] = ()  # One point for the unit, or one for each model.

    @property
    def price(self) -> int:
        return self.cost + self.items

    @property
    def is_machine(self) -> bool:
        return self.type in ("vehicle", "walker")


class Army(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    side: str
    zone: Zone
    units: tuple[Profile, ...] = ()
    morale: int = 0
    named: str = ""  # The unit that it names at the start, where the scenario settles that.


class Unit(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    key: str
    side: str
    profile: Profile
    status: UnitStatus = "table"
    models: tuple[Point, ...] = ()  # The first model's position is the unit's. It is empty at a real table.
    wounds: int = 0  # The wounds that its last model has taken.
    items: int = 0
    aboard: str = ""
    fleeing: bool = False
    entry: Entry = ""
    done: tuple[str, ...] = ()  # The phases of this turn in which it has acted.
    cause: str = ""  # What destroyed it.

    @property
    def name(self) -> str:
        return f"{self.side} {self.profile.name}"

    @property
    def at(self) -> Point:
        return self.models[0] if self.models else CENTRE

    @property
    def alive(self) -> bool:
        return self.status != "destroyed"

    @property
    def attack_dice(self) -> int:
        return self.profile.dice * len(self.models)

    @property
    def scores(self) -> bool:
        """Whether it can hold an objective where only Troops do (FOG-8)."""
        return self.profile.type == "troops" and not self.fleeing

    def gap(self, other: "Unit | Marker") -> float:
        """Returns the distance from the edge of its nearest base to the other's edge (TAB-2)."""
        if isinstance(other, Marker):
            centres = min(map(other.gap, self.models))
        else:
            centres = min(math.dist(own, far) for own in self.models for far in other.models) - other.profile.base / 2
        return max(0.0, centres - self.profile.base / 2)

    def shifted(self, to: Point, table: Table | None = None) -> tuple[Point, ...]:
        """Returns its models' positions if the first moved to `to`. With `table`, they are kept on the table."""
        across, up = to[0] - self.at[0], to[1] - self.at[1]
        moved = (to, *((x + across, y + up) for x, y in self.models[1:]))
        return tuple(map(table.clamp, moved)) if table else moved


def unit_key(side: str, name: str) -> str:
    return f"{side}-{slug(name)}"


@lru_cache(maxsize=256)
def formation(models: int, base: float) -> tuple[Point, ...]:
    """Returns the offsets of models that stand in tight rings around the first."""
    places: list[Point] = [CENTRE]
    ring = 0
    while len(places) < models:
        ring += 1
        angles = (math.tau * step / (6 * ring) for step in range(6 * ring))
        places += [(round(ring * base * math.cos(a), 3), round(ring * base * math.sin(a), 3)) for a in angles]
    return tuple(places[:models])


def muster(side: str, profile: Profile, table: Table | None) -> Unit:
    """Creates a unit before deployment. With no table, its models have no positions."""
    unit = Unit(key=unit_key(side, profile.name), side=side, profile=profile, items=profile.items)
    if table:
        unit.models = profile.at if len(profile.at) > 1 else formation(profile.models, profile.base)
        if len(profile.at) == 1:
            unit.models = unit.shifted(profile.at[0], table)
    if profile.aboard:
        unit.status, unit.aboard = "aboard", unit_key(side, profile.aboard)
    elif profile.arrives in FROM_RESERVE:
        unit.status = "reserve"
    return unit
