"""Movement on a virtual table: in a straight line, up to a unit's speed, and ignoring terrain (TAB-7, TAB-9)."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from cards.names import slug
from mission.core.errors import Refusal
from mission.core.parsing import unreadable
from mission.tabletop.rules.log_events import UnitMoved
from mission.tabletop.rules.orders import Order
from mission.tabletop.rules.parsing import Typed, point_words, read_thing, read_unit, split_at, trailing_point
from mission.tabletop.rules.table.geometry import Point, between, middle, spot, toward, within
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.forces import Unit

if TYPE_CHECKING:
    from mission.tabletop.rules.game import TableGame

COVER = "cover"
BOARDING_INCHES = 2


def travel(game: TableGame, unit: Unit, to: Point, how: str = "moves to", rule: str = "TAB-7") -> None:
    """Move a unit as far as the mission lets it go, and tell the mission."""
    before, after = unit.models, unit.shifted(to, game.table)
    share = game.share_of_move(unit, after)
    if share < 1:
        after = tuple(between(start, end, share) for start, end in zip(before, after, strict=True))
    unit.models = after
    game.record(UnitMoved(unit.name, unit.at, how, rule=rule))
    game.on_moved(unit, before)


def set_down(game: TableGame, unit: Unit, at: Point, how: str, rule: str) -> None:
    """Put a unit on the table without a path to get there."""
    unit.status, unit.aboard, unit.entry = "table", "", ""
    if unit.models:
        unit.models = unit.shifted(at, game.table)
        game.record(UnitMoved(unit.name, at, how, rule=rule))
        game.on_moved(unit, unit.models)


def approach(game: TableGame, unit: Unit, goal: Unit | Marker | Point) -> Point:
    """Where a full move toward something ends. It stops when the nearest base touches."""
    if isinstance(goal, tuple):
        return toward(unit.at, goal, unit.profile.speed)
    ends = goal.models if isinstance(goal, Unit) else (goal.at,)
    start, end = min(((own, far) for own in unit.models for far in ends), key=lambda pair: math.dist(*pair))
    x, y = toward(start, end, min(unit.profile.speed, unit.gap(goal)))
    return game.table.clamp((unit.at[0] + x - start[0], unit.at[1] + y - start[1]))


def nearest_cover(game: TableGame, unit: Unit) -> Point | None:
    if "cover" not in game.setup.cache:
        game.setup.cache["cover"] = [middle(piece.outline) for piece in game.table.terrain if piece.cover]
    places: list[Point] = game.setup.cache["cover"]
    return min(places, key=lambda place: math.dist(place, unit.at), default=None)


def passengers(game: TableGame, transport: Unit) -> list[Unit]:
    return [unit for unit in game.state.units if unit.aboard == transport.key]


def absence(unit: Unit) -> Refusal | None:
    """Why a unit is not on the table."""
    match unit.status:
        case "aboard":
            return Refusal(f"{unit.name} is a passenger, and not on the table.", "TAB-5")
        case "reserve" | "arriving":
            return Refusal(f"{unit.name} has not arrived.", "FOG-12")
        case "destroyed":
            return Refusal(f"{unit.name} is destroyed.", "TAB-7")
    return None


class Go(Order, frozen=True):
    verb = "move"
    usage = "move UNIT to X Y|OBJECTIVE|UNIT|cover"
    help = "Move to a point, or as far as it can toward something."
    table = "virtual"
    unit: str
    goal: str = ""
    at: Point | None = None

    def __str__(self) -> str:
        return f"move {self.unit} to {point_words(self.at) if self.at else slug(self.goal)}"

    @classmethod
    def read(cls, game: TableGame, words: Typed) -> Order:
        named, at = trailing_point(game, words)
        if at:
            return cls(read_unit(game, named, game.actor).key, at=at)
        named, goal = split_at(words, "to", "toward", "towards", "into")
        if not goal and len(words) == 2:
            named, goal = words[:1], words[1:]
        unit = read_unit(game, named, game.actor)
        if not goal:
            raise unreadable(f"Say where: {cls.usage}.")
        is_cover = slug(" ".join(goal)) == COVER
        return cls(unit.key, COVER if is_cover else read_thing(game, goal, game.setup.enemy(unit.side)))

    @classmethod
    def offers(cls, game: TableGame) -> Iterable[Order]:
        for unit in game.ready("move"):
            if unit.profile.speed:
                moves = (cls(unit.key, goal) for goal in _goals(game, unit))
                yield from (move for move in moves if not game.path_refusal(unit, move))

    def destination(self, game: TableGame) -> Point:
        unit = game.state.unit(self.unit)
        goal = nearest_cover(game, unit) if self.goal == COVER else game.state.find(self.goal)
        return self.at or approach(game, unit, goal or unit.at)

    def refusal(self, game: TableGame) -> Refusal | None:
        unit, goal = game.state.unit(self.unit), game.state.find(self.goal)
        if fault := absence(unit) or game.action_refusal(unit, "move"):
            return fault
        if self.at:
            if fault := game.table.off_table(self.at):
                return fault
            if not within(distance := math.dist(unit.at, self.at), unit.profile.speed):
                far, speed = game.table.length(distance), game.table.length(unit.profile.speed)
                return Refusal(f"{spot(self.at)} is {far} from {unit.name}, whose speed is {speed}.", "TAB-7")
        elif isinstance(goal, Unit) and (fault := absence(goal)):
            return fault
        elif goal is None and nearest_cover(game, unit) is None:
            return Refusal("This table has no cover.", "TAB-9")
        return game.path_refusal(unit, self)

    def carry_out(self, game: TableGame) -> None:
        unit = game.state.unit(self.unit)
        travel(game, unit, self.destination(game))
        game.spend(unit, "move")


def _goals(game: TableGame, unit: Unit) -> Iterable[str]:
    """Yields what a unit may move towards: each objective, the nearest enemy, any named enemy, and cover."""
    state = game.state
    yield from (each.name for each in state.in_play() if each.unit != unit.key and not within(unit.gap(each), 0))
    enemies = state.on_table(game.setup.enemy(unit.side))
    nearest = min(enemies, key=lambda enemy: math.dist(enemy.at, unit.at), default=None)
    yield from (enemy.key for enemy in enemies if enemy is nearest or enemy.key in state.named.values())
    if nearest_cover(game, unit) and not game.table.in_cover(unit.at):
        yield COVER


class Embark(Order, frozen=True):
    verb = "embark"
    usage = "embark UNIT in TRANSPORT"
    help = "Board a transport within 2 inches, instead of moving."
    table = "virtual"
    unit: str
    transport: str

    def __str__(self) -> str:
        return f"embark {self.unit} in {self.transport}"

    @classmethod
    def read(cls, game: TableGame, words: Typed) -> Order:
        named, transport = split_at(words, "in", "on", "into")
        unit = read_unit(game, named, game.actor)
        if not transport:
            raise unreadable(f"Name the transport: {cls.usage}.")
        return cls(unit.key, read_unit(game, transport, unit.side).key)

    @classmethod
    def offers(cls, game: TableGame) -> Iterable[Order]:
        transports = [unit for unit in game.state.on_table(game.actor) if unit.profile.seats]
        moves = (cls(unit.key, transport.key) for transport in transports for unit in game.ready("move"))
        return [move for move in moves if not move.refusal(game)]

    def refusal(self, game: TableGame) -> Refusal | None:
        unit, transport = game.state.unit(self.unit), game.state.unit(self.transport)
        if fault := absence(unit) or absence(transport) or game.action_refusal(unit, "move"):
            return fault
        if unit.profile.is_machine or unit.profile.seats or transport.side != unit.side:
            return Refusal("Only infantry and Troops board, and only their own side's transports.", "TAB-9")
        if len(passengers(game, transport)) >= transport.profile.seats:
            return Refusal(f"{transport.name} has no seat free.", "TAB-9")
        if not within(gap := unit.gap(transport), reach := game.table.inches(BOARDING_INCHES)):
            far, near = game.table.length(gap), game.table.length(reach)
            return Refusal(f"{unit.name} is {far} from {transport.name}; it must be within {near}.", "TAB-9")
        return None

    def carry_out(self, game: TableGame) -> None:
        unit, transport = game.state.unit(self.unit), game.state.unit(self.transport)
        unit.status, unit.aboard = "aboard", transport.key
        game.note(f"{unit.name} boards {transport.name}", "TAB-5")
        game.on_left_table(unit)
        game.spend(unit, "move")


class Disembark(Order, frozen=True):
    verb = "disembark"
    usage = "disembark UNIT"
    help = "Get out where the transport stands, instead of moving."
    table = "virtual"
    unit: str

    @classmethod
    def read(cls, game: TableGame, words: Typed) -> Order:
        return cls(read_unit(game, words, game.actor).key)

    @classmethod
    def offers(cls, game: TableGame) -> Iterable[Order]:
        moves = (cls(unit.key) for unit in game.state.units if unit.aboard and unit.side == game.actor)
        return [move for move in moves if not move.refusal(game)]

    def refusal(self, game: TableGame) -> Refusal | None:
        unit = game.state.unit(self.unit)
        if not unit.aboard:
            return Refusal(f"{unit.name} is not a passenger.", "TAB-5")
        return absence(game.state.unit(unit.aboard)) or game.action_refusal(unit, "move")

    def carry_out(self, game: TableGame) -> None:
        unit = game.state.unit(self.unit)
        set_down(game, unit, game.state.unit(unit.aboard).at, "disembarks at", "TAB-5")
        game.spend(unit, "move")
