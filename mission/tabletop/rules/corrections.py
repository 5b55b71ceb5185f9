"""Corrections: the players overrule one fact, and the state stays valid (TAB-8)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cards.names import slug
from mission.core.errors import Refusal
from mission.core.events import Corrected
from mission.core.parsing import unreadable
from mission.tabletop.rules import parsing
from mission.tabletop.rules.dice import BUNKER_CAPACITY
from mission.tabletop.rules.orders import Order
from mission.tabletop.rules.table.geometry import Point, spot
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.combat import destroy
from mission.tabletop.rules.units.forces import Unit, formation
from mission.tabletop.rules.units.movement import absence

if TYPE_CHECKING:
    from mission.tabletop.rules.game import TableGame

TALLIES = {"score": "", "morale": "", "kills": "Kill Points"}
NUMBERS = (*TALLIES, "models", "wounds", "items", "hits")
MOST = 99_999


class FixBattle(Order, frozen=True):
    verb = "fix"
    usage = "fix SIDE score|morale|kills N, fix UNIT models|wounds|items N, fix BUNKER hits N, fix NAME at X Y"
    help = "Set a number or a position; +2 or -2 changes a number."
    subject: str
    what: str
    value: int = 0
    relative: bool = False
    at: Point | None = None

    def __str__(self) -> str:
        value = parsing.point_words(self.at) if self.at else f"{self.value:+}" if self.relative else self.value
        return f"fix {slug(self.subject)} {self.what} {value}"

    @classmethod
    def read(cls, game: TableGame, words: parsing.Typed) -> Order:
        # The first word can be a whole name, whatever else it could mean.
        kept = list(words[: int(len(words) > 2 and parsing.is_name(game, words[0]))])
        words = words[len(kept) :]
        what = next((word.lower() for word in reversed(words) if word.lower() in NUMBERS), None)
        if kept and what is None and kept[0].lower() in NUMBERS and words[0].lower() != "at":
            what, words, kept = kept[0].lower(), [*kept, *words], []
        named, at = parsing.trailing_point(game, [*kept, *(word for word in words if word.lower() != "position")])
        if at and not what:
            return cls(parsing.read_thing(game, named), "at", at=at)
        if what is None:
            raise unreadable(f"Say what to correct: {cls.usage}.")
        named, value = parsing.trailing_number(words, cls.usage)
        named = [*kept, *(word for word in named if word.lower() not in (what, "to"))]
        subject = parsing.read_side(game, named) if what in TALLIES else parsing.read_thing(game, named)
        return cls(subject, what, value, words[-1][0] in "+-")

    def _span(self, game: TableGame) -> tuple[int, int, int] | None:
        """Returns the number's current, least and greatest values, or None if the subject has no such number."""
        state = game.state
        if self.what in TALLIES:
            kept = self.what == "score" or self.what in game.fixable
            return (state.tally(self.subject, TALLIES[self.what]), game.least_score, MOST) if kept else None
        match self.what, state.find(self.subject):
            case "models", Unit() as unit:
                return (len(unit.models) or 1) * unit.alive, 0, unit.profile.models if unit.models else 1
            case "wounds", Unit() as unit if unit.alive and unit.models:
                return unit.wounds, 0, unit.profile.wounds - 1
            case "items", Unit() as unit if unit.alive:
                return unit.items, 0, MOST
            case "hits", Marker(kind="bunker", status="placed") as bunker:
                return bunker.hits, 0, BUNKER_CAPACITY - 1
        return None

    def refusal(self, game: TableGame) -> Refusal | None:
        thing = game.state.find(self.subject)
        name = thing.name if thing else self.subject
        if self.at:
            if game.state.refereed:
                return Refusal("Positions are kept on your own table.", "TAB-8")
            if isinstance(thing, Marker) and thing.status in ("carried", "removed"):
                return Refusal(f"{name} is {thing.status}.", "TAB-8")
            return (absence(thing) if isinstance(thing, Unit) else None) or game.table.off_table(self.at)
        if (span := self._span(game)) is None:
            return Refusal(f"{name} has no {self.what} to correct.", "TAB-8")
        now, least, most = span
        if not least <= self.value + now * self.relative <= most:
            return Refusal(f"The {self.what} of {name} can be from {least} to {most}.", "TAB-8")
        return None

    def carry_out(self, game: TableGame) -> None:
        thing = game.state.find(self.subject)
        if self.at and thing:
            game.record(Corrected(f"{thing.name} is at {spot(self.at)}", rule="TAB-8"))
            _put(game, thing, self.at)
        elif span := self._span(game):
            value = self.value + span[0] * self.relative
            name = thing.name if thing else self.subject
            game.record(Corrected(f"{self.what} of {name} from {span[0]} to {value}", rule="TAB-8"))
            if self.what in TALLIES:
                game.award(self.subject, value - span[0], "correction", "TAB-8", TALLIES[self.what])
            elif isinstance(thing, Unit) and self.what == "models":
                _set_models(game, thing, value)
            else:
                setattr(thing, self.what, value)
        game.check_result()


def _put(game: TableGame, thing: Unit | Marker, at: Point) -> None:
    if isinstance(thing, Marker):
        thing.put(at)
    else:
        thing.models = thing.shifted(at, game.table)
        game.on_moved(thing, thing.models)


def _set_models(game: TableGame, unit: Unit, count: int) -> None:
    if not count:
        if unit.alive:
            destroy(game, unit, "correction")
        return
    if not unit.alive:
        unit.status, unit.cause = "table", ""
        _take_back_points(game, unit)
    if unit.models:
        x, y = unit.at
        extra = tuple((x + across, y + up) for across, up in formation(count, unit.profile.base)[len(unit.models) :])
        unit.models = tuple(map(game.table.clamp, unit.models[:count] + extra))


def _take_back_points(game: TableGame, unit: Unit) -> None:
    """Takes back the points for a unit that is restored, so that it pays only once if it falls later (SKM-6)."""
    paid: dict[tuple[str, str], int] = {}
    for line in game.state.sheet:
        if line.unit == unit.key:
            paid[line.side, line.tally] = paid.get((line.side, line.tally), 0) + line.points
    for (side, tally), points in paid.items():
        game.award(side, -points, f"{unit.name} was not destroyed", "TAB-8", tally, unit.key)
