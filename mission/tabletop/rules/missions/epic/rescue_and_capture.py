"""Epic's Rescue and Capture objectives, and the moves that take them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cards.names import slug
from mission.core.errors import Refusal
from mission.core.parsing import unreadable
from mission.tabletop.rules import dice
from mission.tabletop.rules.orders import Order
from mission.tabletop.rules.parsing import Typed, leading_side, only_marker, read_reported, split_at
from mission.tabletop.rules.reports import report_refusal
from mission.tabletop.rules.table.geometry import within
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.forces import Unit, unit_key
from mission.tabletop.rules.units.movement import absence

if TYPE_CHECKING:
    from mission.tabletop.rules.missions.epic.game import Epic


def may_take(marker: Marker, side: str) -> bool:
    """Whether the side may pick up a Rescue objective. The enemy may only after the first pick-up (EPC-7)."""
    return marker.status == "dropped" or (marker.status == "placed" and side == marker.side)


def pick_up(game: Epic, marker: Marker, unit: Unit) -> None:
    game.note(f"{unit.name} picks up {marker.name}", "EPC-7" if marker.status == "placed" else "EPC-8")
    marker.status, marker.unit = "carried", unit.key
    marker.put(unit.at)


def drop(game: Epic, marker: Marker, claimant: str | None = None) -> None:
    marker.status, marker.unit = "dropped", ""
    if claimant:
        game.note(f"{marker.name} is dropped in close combat, and {claimant} may claim it at once", "EPC-8")
    else:
        game.note(f"{marker.name} is left for the next unit that moves onto it", "EPC-8")


class Pickup(Order, frozen=True):
    verb = "pickup"
    usage = "pickup [RESCUE] [by SIDE [UNIT]]"
    help = "A unit takes a Rescue objective. On a virtual table, moving onto it is enough."
    marker: str
    unit: str

    def __str__(self) -> str:
        return f"pickup {slug(self.marker)} by {self.unit}"

    @classmethod
    def read(cls, game: Epic, words: Typed) -> Order:
        words = words[1:] if words and words[0].lower() == "by" and "by" not in words[1:2] else words
        named, by = split_at(words, "by")
        if not by and leading_side(game, words)[0]:
            named, by = (), words
        marker = only_marker(game, named, game.state.in_play("rescue"), "Rescue objective")
        side, name = leading_side(game, by)
        if name:
            return cls(marker.name, read_reported(game, by))
        if not game.state.refereed:
            return cls(marker.name, game.state.victor)
        if not side and (by or marker.status == "dropped"):
            raise unreadable(f"Say which side takes it: pickup by {' or '.join(game.sides)}.")
        taken = (unit_key(side or marker.side, f"carrier {number or ''}") for number in (0, *range(2, 999)))
        return cls(marker.name, next(key for key in taken if not report_refusal(game, key)))

    @classmethod
    def offers(cls, game: Epic) -> Iterable[Order]:
        return [cls(name, game.state.victor) for name in game.state.spoils]

    def refusal(self, game: Epic) -> Refusal | None:
        state, marker = game.state, game.state.marker(self.marker)
        if marker.kind != "rescue":
            return Refusal(f"{marker.name} is not a Rescue objective.", "EPC-7")
        if marker.status == "carried":
            return Refusal(f"{state.unit(marker.unit).name} carries {marker.name}; report 'dropped' first.", "EPC-8")
        if not state.refereed and not (self.unit == state.victor and marker.name in state.spoils):
            unit = state.find(self.unit)
            if not isinstance(unit, Unit) or absence(unit) or not within(unit.gap(marker), 0):
                return Refusal(f"Only a unit on {marker.name}, or its carrier's victor, can take it.", "EPC-8")
        if not may_take(marker, self.unit.partition("-")[0]):
            return Refusal(f"Only {marker.side} can be the first to pick up {marker.name}.", "EPC-7")
        return report_refusal(game, self.unit)

    def carry_out(self, game: Epic) -> None:
        pick_up(game, game.state.marker(self.marker), game.reported(self.unit))


class DropRescue(Order, frozen=True):
    verb = "dropped"
    usage = "dropped [RESCUE]"
    help = "Report that the carrier was destroyed."
    table = "real"
    marker: str

    @classmethod
    def read(cls, game: Epic, words: Typed) -> Order:
        return cls(only_marker(game, words, game.state.in_play("rescue"), "Rescue objective").name)

    def refusal(self, game: Epic) -> Refusal | None:
        return None if game.state.marker(self.marker).unit else Refusal(f"Nobody carries {self.marker}.", "EPC-8")

    def carry_out(self, game: Epic) -> None:
        drop(game, game.state.marker(self.marker))


class CaptureOrder(Order, frozen=True):
    verb = "capture"
    usage = "capture [OBJECTIVE]"
    help = "At the end of a turn, take a Capture objective for D6 morale; 'next' waits instead."
    marker: str

    @classmethod
    def read(cls, game: Epic, words: Typed) -> Order:
        fitting = [game.state.marker(name) for name in game.state.reached] or game.state.in_play("capture")
        return cls(only_marker(game, words, fitting, "Capture objective").name)

    @classmethod
    def offers(cls, game: Epic) -> Iterable[Order]:
        return map(cls, game.state.reached)

    def refusal(self, game: Epic) -> Refusal | None:
        words = f"{self.marker} needs a unit of its owner in base contact at the end of the turn."
        return None if self.marker in game.state.reached else Refusal(words, "EPC-14")

    def carry_out(self, game: Epic) -> None:
        game.state.marker(self.marker).status = "removed"
        game.state.reached = tuple(name for name in game.state.reached if name != self.marker)
        self.pay(game, dice.roll_morale(game, f"Morale for {self.marker}", "EPC-14", sides=6))

    def pay(self, game: Epic, morale: int) -> None:
        game.award(game.actor, morale, f"captured {self.marker}", "EPC-14")


class Demolish(CaptureOrder, frozen=True):
    verb = "destroy"
    usage = "destroy [OBJECTIVE]"
    help = "Or destroy it, and take D6 off the enemy's morale."

    def pay(self, game: Epic, morale: int) -> None:
        game.award(game.setup.enemy(game.actor), -morale, f"{self.marker} was destroyed", "EPC-14")


ORDERS = (Pickup, DropRescue, CaptureOrder, Demolish)
