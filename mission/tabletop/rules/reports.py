"""What the players' own combat decided (TAB-7). A written battle may report on a virtual table too."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, ClassVar

from mission.core.errors import Refusal
from mission.tabletop.rules.combat import CLOSE_COMBAT, FIRE, destroy, lose_models
from mission.tabletop.rules.forces import Unit
from mission.tabletop.rules.geometry import Point
from mission.tabletop.rules.movement import absence, travel
from mission.tabletop.rules.orders import Order
from mission.tabletop.rules.reading import (
    Typed,
    needed_point,
    point_words,
    read_reported,
    read_unit,
    split_at,
    trailing_number,
)

if TYPE_CHECKING:
    from mission.tabletop.rules.game import TableGame

HOW = re.compile(r"\s+(?:(?:in |by )?(close[ -]combat|melee)|by fire)(?![\w-])", re.IGNORECASE)


def gone(game: TableGame, key: str) -> Refusal | None:
    """Why a unit cannot be in a report."""
    if game.state.phase == "naming":  # Or a side could name a unit that has fallen already.
        return game.duty()
    unit = game.state.find(key)
    if isinstance(unit, Unit) and not unit.alive:
        return Refusal(f"{unit.name} is destroyed already.", game.loss_rule)
    return None


class Destroy(Order, frozen=True):
    verb = "destroyed"
    usage = "destroyed SIDE UNIT [in close combat] [by UNIT]"
    help = "Report a unit destroyed."
    unit: str
    close: bool = False
    by: str = ""

    def __str__(self) -> str:
        return f"destroyed {self.unit}" + " in close combat" * self.close + (f" by {self.by}" if self.by else "")

    @classmethod
    def read(cls, game: TableGame, words: Typed) -> Order:
        line = " ".join(words)
        how = HOW.search(line)
        named, by = split_at(HOW.sub("", line).split(), "by")
        return cls(read_reported(game, named), bool(how and how[1]), read_reported(game, by) if by else "")

    def refusal(self, game: TableGame) -> Refusal | None:
        return gone(game, self.unit) or gone(game, self.by)

    def carry_out(self, game: TableGame) -> None:
        by = game.reported(self.by).key if self.by else ""
        destroy(game, game.reported(self.unit), CLOSE_COMBAT if self.close else FIRE, by)


class Lost(Order, frozen=True):
    verb = "lost"
    usage = "lost SIDE UNIT N"
    help = "Report models lost."
    unit: str
    count: int

    @classmethod
    def read(cls, game: TableGame, words: Typed) -> Order:
        named, count = trailing_number(words, cls.usage)
        return cls(read_reported(game, named), count)

    def refusal(self, game: TableGame) -> Refusal | None:
        unit = game.state.find(self.unit)
        most = len(unit.models) if isinstance(unit, Unit) and unit.models else 99
        return gone(game, self.unit) or (
            None if 1 <= self.count <= most else Refusal(f"It can lose from 1 to {most} models.", "TAB-7")
        )

    def carry_out(self, game: TableGame) -> None:
        lose_models(game, game.reported(self.unit), self.count, FIRE)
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
        return f"moved {self.unit} to {point_words(self.at)}"

    @classmethod
    def read(cls, game: TableGame, words: Typed) -> Order:
        named, at = needed_point(game, words, cls.usage)
        return cls(read_unit(game, named).key, at)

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
    def read(cls, game: TableGame, words: Typed) -> Order:
        return cls(read_reported(game, words))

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
