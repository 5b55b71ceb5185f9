"""The moves that report the results of the players' own combat (TAB-7). Scripts use them on a virtual table too."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from mission.core.errors import Refusal
from mission.tabletop.rules import parsing
from mission.tabletop.rules.orders import Order
from mission.tabletop.rules.table.geometry import Point
from mission.tabletop.rules.units.combat import CLOSE_COMBAT, FIRE, destroy, lose_models
from mission.tabletop.rules.units.forces import Unit
from mission.tabletop.rules.units.movement import absence, travel

if TYPE_CHECKING:
    from mission.tabletop.rules.game import TableGame

HOW = re.compile(r"\s+(?:(?:in |by )?(close[ -]combat|melee)|by fire)(?![\w-])", re.IGNORECASE)


def report_refusal(game: TableGame, key: str) -> Refusal | None:
    """Returns the reason why a unit cannot be reported now, if there is one."""
    if game.state.phase == "naming":  # Otherwise a side could name a unit that is already destroyed.
        return game.duty()
    unit = game.state.find(key)
    if isinstance(unit, Unit) and not unit.alive:
        return Refusal(f"{unit.name} is destroyed already.", game.loss_rule)
    return None


def repeat_refusal(keys: Sequence[str]) -> Refusal | None:
    again = next((key for key in keys if keys.count(key) > 1), None)
    return Refusal(f"The report names {again.replace('-', ' ')} twice.", "TAB-7") if again else None


class ReportDestroyed(Order, frozen=True):
    """The units of one report fall together, so a points limit is checked after the last."""

    verb = "destroyed"
    usage = "destroyed SIDE UNIT[, UNIT...] [in close combat] [by UNIT]"
    help = "Report units destroyed."
    units: tuple[str, ...]
    close: bool = False
    by: str = ""

    def __str__(self) -> str:
        how = " in close combat" if self.close else ""
        return f"destroyed {', '.join(self.units)}{how}" + (f" by {self.by}" if self.by else "")

    @classmethod
    def read(cls, game: TableGame, words: parsing.Typed) -> Order:
        line = " ".join(words)
        how = HOW.search(line)
        named, by = parsing.split_at(HOW.sub("", line).split(), "by")
        units = tuple(parsing.read_several(game, parsing.list_parts(game, named)))
        return cls(units, bool(how and how[1]), parsing.read_reported(game, by) if by else "")

    def refusal(self, game: TableGame) -> Refusal | None:
        refusals = (report_refusal(game, key) for key in (*self.units, self.by))
        return repeat_refusal(self.units) or next(filter(None, refusals), None)

    def carry_out(self, game: TableGame) -> None:
        by = game.reported(self.by).key if self.by else ""
        for unit in map(game.reported, self.units):
            if unit.alive:  # A passenger may have been lost with its transport.
                destroy(game, unit, CLOSE_COMBAT if self.close else FIRE, by)


class Lost(Order, frozen=True):
    verb = "lost"
    usage = "lost SIDE UNIT N[, UNIT N...]"
    help = "Report models lost."
    losses: tuple[tuple[str, int], ...]  # Each has a unit's key and a number of models.

    def __str__(self) -> str:
        return "lost " + ", ".join(f"{key} {count}" for key, count in self.losses)

    @classmethod
    def read(cls, game: TableGame, words: parsing.Typed) -> Order:
        counted = [cls._counted(part) for part in parsing.list_parts(game, words, counted=True)]
        keys = parsing.read_several(game, [named for named, _ in counted])
        return cls(tuple(zip(keys, (count for _, count in counted), strict=True)))

    @classmethod
    def _counted(cls, words: parsing.Typed) -> tuple[parsing.Typed, int]:
        """The number may come first, as in '2 red guards'."""
        leads = len(words) > 1 and words[0].isdecimal() and not words[-1].isdecimal()
        return parsing.trailing_number([*words[1:], words[0]] if leads else words, cls.usage)

    def refusal(self, game: TableGame) -> Refusal | None:
        for key, count in self.losses:
            unit = game.state.find(key)
            most = len(unit.models) if isinstance(unit, Unit) and unit.models else 99
            if fault := report_refusal(game, key):
                return fault
            if not 1 <= count <= most:
                return Refusal(f"It can lose from 1 to {most} models.", "TAB-7")
        return repeat_refusal([key for key, _ in self.losses])

    def carry_out(self, game: TableGame) -> None:
        for key, count in self.losses:
            if (unit := game.reported(key)).alive:
                lose_models(game, unit, count, FIRE)
        if game.state.refereed and game.keeps_roster:
            game.note("Only a whole unit counts: report 'destroyed' when its last model falls", game.loss_rule)


class Relocate(Order, frozen=True):
    verb = "moved"
    usage = "moved SIDE UNIT to X Y"
    help = "Report a move that your own rules allowed, whatever its length."
    table = "virtual"
    unit: str
    at: Point

    def __str__(self) -> str:
        return f"moved {self.unit} to {parsing.point_words(self.at)}"

    @classmethod
    def read(cls, game: TableGame, words: parsing.Typed) -> Order:
        named, at = parsing.needed_point(game, words, cls.usage)
        return cls(parsing.read_unit(game, named).key, at)

    def refusal(self, game: TableGame) -> Refusal | None:
        return absence(game.state.unit(self.unit)) or game.table.off_table(self.at)

    def carry_out(self, game: TableGame) -> None:
        travel(game, game.state.unit(self.unit), self.at)


class Flee(Order, frozen=True):
    verb = "fleeing"
    usage = "fleeing SIDE UNIT"
    help = "Report that a unit flees."
    flees: ClassVar[bool] = True
    unit: str

    @classmethod
    def read(cls, game: TableGame, words: parsing.Typed) -> Order:
        return cls(parsing.read_reported(game, words))

    def refusal(self, game: TableGame) -> Refusal | None:
        unit = game.state.find(self.unit)
        if not isinstance(unit, Unit):
            return None
        if unit.fleeing == self.flees:
            return Refusal(f"{unit.name} is {'fleeing already' if self.flees else 'not fleeing'}.", "TAB-7")
        return absence(unit)

    def carry_out(self, game: TableGame) -> None:
        unit = game.reported(self.unit)
        unit.fleeing = self.flees
        if self.flees:
            game.note(f"{unit.name} flees toward {unit.side}'s own long edge", "FOG-7")
        else:
            game.note(f"{unit.name} rallies", "TAB-7")


class Rally(Flee, frozen=True):
    verb = "rallied"
    usage = "rallied SIDE UNIT"
    help = "Report that it has stopped fleeing."
    flees = False
