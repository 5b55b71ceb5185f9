"""The simple combat that stands in for the players' own rules on a virtual table (TAB-7, TAB-9)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from cards.names import slug
from mission.core.errors import Refusal
from mission.core.parsing import unreadable
from mission.tabletop.rules import dice
from mission.tabletop.rules.log_events import Destroyed, LostModels, UnitAttacked
from mission.tabletop.rules.orders import Order
from mission.tabletop.rules.parsing import Typed, read_thing, read_unit, split_at
from mission.tabletop.rules.table.geometry import within
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.forces import NO_SAVE, Unit
from mission.tabletop.rules.units.movement import absence, passengers, set_down

if TYPE_CHECKING:
    from mission.tabletop.rules.game import TableGame

FIRE = "fire"
CLOSE_COMBAT = "close combat"


def save_needed(game: TableGame, target: Unit, cause: str) -> int:
    """Returns the roll that saves. Cover improves a save against fire by 1, to no better than 2+."""
    covered = cause == FIRE and game.table.in_cover(target.at)
    return min(max(2, target.profile.save - covered), target.profile.invulnerable)


def roll_saves(game: TableGame, target: Unit, hits: int, needed: int, rule: str) -> tuple[tuple[int, ...], int]:
    """Returns the dice that were rolled, and how many hits get through."""
    if not hits or needed >= NO_SAVE:
        return (), hits
    roll = dice.throw(game, f"{target.name} saves ({needed}+)", rule, hits, amendable=True)
    return roll.faces, hits - dice.reaching(roll, needed)


def attack(game: TableGame, name: str, count: int, hits_on: int, target: Unit, cause: str, by: str = "") -> None:
    roll = dice.throw(game, f"{name} attacks {target.name} ({hits_on}+)", "TAB-7", count, amendable=True)
    hits = dice.reaching(roll, hits_on)
    saves, wounds = roll_saves(game, target, hits, save_needed(game, target, cause), "TAB-7")
    game.record(UnitAttacked(name, target.name, roll.faces, hits, saves, wounds, rule="TAB-7"))
    wound(game, target, wounds, cause, by)


def wound(game: TableGame, unit: Unit, wounds: int, cause: str, by: str = "") -> None:
    fallen, unit.wounds = divmod(unit.wounds + wounds, unit.profile.wounds)
    if fallen:
        lose_models(game, unit, fallen, cause, by)


def lose_models(game: TableGame, unit: Unit, count: int, cause: str, by: str = "") -> None:
    if unit.models and count >= len(unit.models):
        destroy(game, unit, cause, by)
    else:
        unit.models = unit.models[:-count]
        game.record(LostModels(unit.name, count, rule="TAB-7"))


def destroy(game: TableGame, unit: Unit, cause: str, by: str = "") -> None:
    """Passengers get out where a transport stood, and are lost with one that was not on the table."""
    stood = unit.status == "table"
    unit.status, unit.cause, unit.aboard, unit.entry, unit.fleeing, unit.wounds = "destroyed", cause, "", "", False, 0
    game.record(Destroyed(unit.name, cause, rule="TAB-7"))
    game.on_left_table(unit, by if cause == CLOSE_COMBAT else "")
    game.on_destroyed(unit)
    for passenger in passengers(game, unit):
        if stood:
            set_down(game, passenger, unit.at, "bails out at", "TAB-9")
        else:
            destroy(game, passenger, cause)


class Fire(Order, frozen=True):
    verb = "fire"
    usage = "fire UNIT at TARGET"
    help = "Roll the unit's attack dice at an enemy in range."
    table = "virtual"
    cause: ClassVar[str] = FIRE
    unit: str
    target: str

    def __str__(self) -> str:
        return f"{self.verb} {self.unit} at {slug(self.target)}"

    @classmethod
    def reach(cls, unit: Unit) -> float:
        return unit.profile.range

    @classmethod
    def read(cls, game: TableGame, words: Typed) -> Order:
        named, target = split_at(words, "at", "on")
        if not target and len(words) == 2:
            named, target = words[:1], words[1:]
        unit = read_unit(game, named, game.actor)
        if target:
            return cls(unit.key, read_thing(game, target, game.setup.enemy(unit.side)))
        if len(targets := cls.targets(game, unit)) != 1:
            raise unreadable(f"Name the target: {cls.usage}. In reach: {', '.join(targets) or 'nothing'}.")
        return cls(unit.key, targets[0])

    @classmethod
    def targets(cls, game: TableGame, unit: Unit) -> list[str]:
        if unit.status != "table" or not unit.attack_dice:
            return []
        enemies, reach = game.state.on_table(game.setup.enemy(unit.side)), cls.reach(unit)
        found = [enemy.key for enemy in enemies if within(unit.gap(enemy), reach)]
        return found + [each.name for each in game.structures(unit.side) if within(unit.gap(each), reach)]

    @classmethod
    def offers(cls, game: TableGame) -> Iterable[Order]:
        return [cls(unit.key, target) for unit in game.ready(cls.verb) for target in cls.targets(game, unit)]

    def refusal(self, game: TableGame) -> Refusal | None:
        unit, target = game.state.unit(self.unit), game.state.find(self.target)
        assert target is not None
        if fault := absence(unit) or game.action_refusal(unit, self.verb):
            return fault
        if not unit.attack_dice:
            return Refusal(f"{unit.name} has no attack dice.", "TAB-7")
        if isinstance(target, Marker):
            if target not in game.structures(unit.side):
                rule = "EPC-10" if target.kind == "bunker" else "TAB-7"
                return Refusal(f"{target.name} is not something that {unit.side} can attack.", rule)
        elif target.side == unit.side:
            return Refusal(f"{target.name} is on the same side.", "TAB-7")
        elif fault := absence(target):
            return fault
        if not within(gap := unit.gap(target), self.reach(unit)):
            far, reach = game.table.length(gap), game.table.length(self.reach(unit))
            return Refusal(f"{target.name} is {far} from {unit.name}, whose {self.cause} reaches {reach}.", "TAB-7")
        return None

    def carry_out(self, game: TableGame) -> None:
        unit, target = game.state.unit(self.unit), game.state.find(self.target)
        if isinstance(target, Marker):
            game.attack_structure(unit, target, self.cause)
        elif target and game.sees(unit, target):
            attack(game, unit.name, unit.attack_dice, unit.profile.hits_on, target, self.cause, unit.key)
        game.spend(unit, self.verb)
