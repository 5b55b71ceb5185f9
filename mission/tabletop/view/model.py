"""The view model: what a screen shows of a battle, with every rule's arithmetic done."""

from msgspec import Struct

from mission.tabletop.rules.missions.fog_of_war_table import meets_fog
from mission.tabletop.rules.table.geometry import Outline, Point
from mission.tabletop.rules.table.terrain_and_zones import MarkerStatus, Table, Zone
from mission.tabletop.rules.units.forces import Profile, UnitStatus


class UnitPiece(Struct, frozen=True, kw_only=True):
    """A unit."""

    key: str
    tag: str  # Its short name on a map, such as r2.
    side: str
    profile: Profile
    status: UnitStatus
    models: tuple[Point, ...]  # The first model gives the unit's position. At a real table this is empty.
    left: int  # The number of models left or, for a single model, its wounds left.
    full: int
    numbers: str  # The unit's numbers for the built-in combat rules, in words.
    title: str | None  # Such as "leader", if a side has named it.
    pays: int  # The enemy scores this many points for destroying it.
    fleeing: bool
    in_cover: bool
    entry: str | None  # Says how the unit enters the table, while it is arriving.

    @property
    def name(self) -> str:
        return f"{self.side} {self.profile.name}"


class ObjectivePiece(Struct, frozen=True, kw_only=True):
    name: str
    kind: str
    side: str | None  # Whose it is.
    at: Point | None  # None at a real table, and once it is removed.
    radius: float
    footprint: Outline
    status: MarkerStatus
    facts: tuple[str, ...]  # Whose it is, what state it is in and who held it, in words.
    state: str | None  # Such as "ticking for red Sappers", or "2 hits".
    holder: str | None  # This side held it when control was last judged.
    leading: str | None  # Who would hold it if it were judged now, on a virtual table.
    reach: float | None  # It is held within this distance or, while it is armed, set off.
    worth: str  # What it pays, in words.
    number: int | None  # A booby trap shows this number once it is turned over.
    movable: bool  # True if the side that is choosing now may move it.


class Side(Struct, frozen=True, kw_only=True):
    name: str
    score: int  # The figure by which the sides are compared at present. `BattleBoard.points` is its name.
    zone: Zone
    units: tuple[UnitPiece, ...]


class TableSurface(Struct, frozen=True):
    table: Table
    fog: dict[str, Zone]  # Holds the remaining fog banks, by table quarter.

    def is_fogged(self, at: Point) -> bool:
        return meets_fog(at, at, self.fog)


class BattleBoard(Struct, frozen=True, kw_only=True):
    module: str
    mission: str
    goal: str
    refereed: bool
    keeps_roster: bool  # If False, the game knows only the units that reports have named.
    when: str  # Such as "Round 2".
    step: str | None  # Such as "red's movement".
    length: str  # When the game ends, in words.
    actor: str
    takes_reports: bool
    duty: str | None  # What must be settled before the phase can end.
    duty_rule: str | None
    points: str
    limit: int | None
    standing: str  # The score in a line.
    sides: tuple[Side, ...]
    objectives: tuple[ObjectivePiece, ...]
    ground: TableSurface

    @property
    def units(self) -> list[UnitPiece]:
        return [unit for side in self.sides for unit in side.units]
