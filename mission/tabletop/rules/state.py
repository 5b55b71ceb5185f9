"""A battle's set-up, which is fixed, and its state, which changes."""

from copy import copy
from functools import cached_property
from typing import Annotated, Any, Self

from msgspec import Struct

from mission.core.game import Setup, State
from mission.core.options import option
from mission.tabletop.rules.table.terrain_and_zones import Marker, Table, Zone
from mission.tabletop.rules.units.forces import Army, Unit


class BattleOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    round_cap: Annotated[int, option("TAB-6", "Where a mission with no last round stops.", ge=1, le=999)] = 50


class TableSetup(Setup, frozen=True, kw_only=True):
    options: BattleOptions
    table: Table
    armies: tuple[Army, Army]
    markers: tuple[Marker, ...] = ()
    last_turn: int = 0  # Only Epic uses it, and 0 means that there is none.

    @property
    def refereed(self) -> bool:
        return "table" in self.physical

    @cached_property
    def sides(self) -> tuple[str, str]:
        return self.armies[0].side, self.armies[1].side

    @cached_property
    def cache(self) -> dict[str, Any]:
        """Holds the places that placement has computed, which all games of this set-up share."""
        return {}

    def enemy(self, side: str) -> str:
        return self.sides[side == self.sides[0]]

    def zone(self, side: str) -> Zone:
        return self.armies[side != self.sides[0]].zone


class ScoreLine(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    turn: int
    side: str
    points: int
    reason: str
    rule: str
    tally: str = ""  # The name of a separate count, such as Kill Points. It is empty for the score.
    unit: str = ""  # The destroyed unit that the points are for.


class TableState(State, kw_only=True):
    refereed: bool = False
    side: str = ""  # Who acts.
    first: str = ""  # Who acts first in this turn.
    step_done: bool = False  # Whether the work at the start of the phase has been done.
    paused: bool = False  # Play has stopped in this phase, so it now lasts until `next`.
    units: list[Unit] = []
    markers: list[Marker] = []
    named: dict[str, str] = {}  # By side: its leader, priority target or costliest unit.
    sheet: tuple[ScoreLine, ...] = ()
    scores: dict[str, int] = {}
    answers: dict[str, str | float] = {}  # The players' last answer to each question about a real table.

    def copy(self) -> Self:
        twin = super().copy()
        twin.units, twin.markers = list(map(copy, self.units)), list(map(copy, self.markers))
        twin.named, twin.scores, twin.answers = self.named.copy(), self.scores.copy(), self.answers.copy()
        return twin

    def find(self, name: str) -> Unit | Marker | None:
        """A unit by its key, or an objective by its name."""
        for unit in self.units:
            if unit.key == name:
                return unit
        return next((marker for marker in self.markers if marker.name == name), None)

    def unit(self, key: str) -> Unit:
        found = self.find(key)
        if not isinstance(found, Unit):
            raise LookupError(f"there is no unit '{key}'")
        return found

    def marker(self, name: str) -> Marker:
        found = self.find(name)
        if not isinstance(found, Marker):
            raise LookupError(f"there is no objective '{name}'")
        return found

    def army(self, side: str) -> list[Unit]:
        return [unit for unit in self.units if unit.side == side]

    def on_table(self, side: str = "") -> list[Unit]:
        """Returns the units on the table, which excludes passengers and reserves (TAB-5)."""
        return [unit for unit in self.units if unit.status == "table" and side in ("", unit.side)]

    def in_play(self, kind: str | None = None) -> list[Marker]:
        return [marker for marker in self.markers if marker.status != "removed" and kind in (None, marker.kind)]

    def tally(self, side: str, tally: str) -> int:
        return sum(line.points for line in self.sheet if line.side == side and line.tally == tally)
