"""The moves of Booby Trap."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cards.names import matching, plural, slug
from mission.core.errors import Refusal
from mission.core.parsing import unreadable
from mission.tabletop.rules.orders import Order
from mission.tabletop.rules.parsing import Typed, leading_side, read_marker, read_side, split_at, trailing_number
from mission.tabletop.rules.reports import report_refusal
from mission.tabletop.rules.units.forces import unit_key

if TYPE_CHECKING:
    from mission.tabletop.rules.missions.booby_trap import BoobyTrap

PLACES = ("at", "near")


class TriggerTrap(Order, frozen=True):
    verb = "trigger"
    usage = "trigger SIDE [UNIT at] OBJECTIVE..."
    help = "One unit, not a vehicle or walker, came within 2 inches of these."
    table = "real"
    side: str
    markers: tuple[str, ...]
    name: str = ""  # Without one, the unit is called after its first objective.

    def __str__(self) -> str:
        return " ".join(("trigger", self.side, *((self.name, "at") if self.name else ()), *map(slug, self.markers)))

    @classmethod
    def read(cls, game: BoobyTrap, words: Typed) -> Order:
        if len(words) < 2:
            raise unreadable(f"Name the side and the objective: {cls.usage}.")
        side, (named, places) = read_side(game, words[:1]), cls._parts(game, words[1:])
        names = (read_marker(game, [word]).name for word in places)
        return cls(side, tuple(dict.fromkeys(names)), slug(" ".join(named)))

    @staticmethod
    def _parts(game: BoobyTrap, words: Typed) -> tuple[Typed, Typed]:
        """Splits 'sappers at B', 'B by sappers' or 'sappers B' into the unit's words and the objectives'."""
        places, named = split_at(words, "by")
        if named:
            return leading_side(game, named)[1], places
        names, start = [marker.name for marker in game.state.markers], len(words) - 1
        while start and words[start - 1].lower() not in PLACES and matching(words[start - 1], names):
            start -= 1
        if start and words[start - 1].lower() in PLACES:
            return words[: start - 1], words[start:]
        return words[:start], words[start:]

    def refusal(self, game: BoobyTrap) -> Refusal | None:
        spent = next((each for each in map(game.state.marker, self.markers) if each.status != "armed"), None)
        if spent:
            return Refusal(f"{spent.name} is {spent.status} already.", "BTR-2")
        return report_refusal(game, unit_key(self.side, self.name)) if self.name else None

    def carry_out(self, game: BoobyTrap) -> None:
        called = self.name.replace("-", " ") or f"unit at {self.markers[0]}"
        unit = game.reported(unit_key(self.side, called), called)
        for name in self.markers:
            game.start_countdown(game.state.marker(name), unit, "BTR-2")


class ChooseVariant(Order, frozen=True):
    """Agrees on BTR-9. As a question, it would use up an answer that a script meant for something else."""

    verb = "variant"
    usage = "variant"
    help = "Agree that each model in contact rolls a die to defuse."
    table = "real"

    def refusal(self, game: BoobyTrap) -> Refusal | None:
        if game.helpers_roll:
            return Refusal("Each model in contact rolls already.", "BTR-9")
        if any(marker.status in ("defused", "removed") for marker in game.state.markers):
            return Refusal("The variant is agreed before the first attempt to defuse.", "BTR-9")
        return None

    def carry_out(self, game: BoobyTrap) -> None:
        game.state.variant = True
        game.note("Each model in contact rolls a die to defuse, and one success is enough", "BTR-9")


class Defuse(Order, frozen=True):
    verb = "defuse"
    usage = "defuse OBJECTIVE"
    help = "Choose which to try, when a unit has started more than one countdown."
    marker: str

    @classmethod
    def read(cls, game: BoobyTrap, words: Typed) -> Order:
        return cls(read_marker(game, words).name)

    @classmethod
    def offers(cls, game: BoobyTrap) -> Iterable[Order]:
        return [cls(marker.name) for marker in game.to_try()]

    def refusal(self, game: BoobyTrap) -> Refusal | None:
        words = "A unit tries one objective whose countdown it started, in its own Shooting phase."
        return None if game.state.marker(self.marker) in game.to_try() else Refusal(words, "BTR-8")

    def carry_out(self, game: BoobyTrap) -> None:
        game.defuse(game.state.marker(self.marker))


class Gather(Order, frozen=True):
    verb = "gather"
    usage = "gather OBJECTIVE N"
    help = "With helpers_roll, bring N models into contact in the Movement phase."
    table = "virtual"
    marker: str
    models: int

    @classmethod
    def read(cls, game: BoobyTrap, words: Typed) -> Order:
        named, models = trailing_number(words, cls.usage)
        return cls(read_marker(game, named).name, models)

    @classmethod
    def offers(cls, game: BoobyTrap) -> Iterable[Order]:
        moves = (cls(each.name, len(game.state.unit(each.unit).models)) for each in game.state.markers if each.unit)
        return [move for move in moves if not move.refusal(game)]

    def refusal(self, game: BoobyTrap) -> Refusal | None:
        state, marker = game.state, game.state.marker(self.marker)
        if not game.helpers_roll:
            return Refusal("Only one model defuses, unless the option helpers_roll is on.", "BTR-9")
        unit = state.unit(marker.unit) if marker.unit else None
        if not unit or unit not in state.on_table(state.side) or state.phase != "movement" or "gather" in unit.done:
            return Refusal("Models gather once, in the Movement phase of the unit that started the countdown.", "BTR-9")
        most = len(unit.models)
        return None if 1 <= self.models <= most else Refusal(f"{unit.name} has {plural(most, 'model')}.", "BTR-9")

    def carry_out(self, game: BoobyTrap) -> None:
        marker = game.state.marker(self.marker)
        unit = game.state.unit(marker.unit)
        unit.done += ("gather",)
        game.note(f"{unit.name} brings {plural(self.models, 'model')} to {marker.name}", "BTR-9")
        game.close_in(unit, marker, self.models, 0)
