"""Attacks on a Bunker, and the morale that is lost when it falls."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mission.core.errors import Refusal
from mission.core.parsing import unreadable
from mission.tabletop.rules import dice
from mission.tabletop.rules.orders import Order
from mission.tabletop.rules.parsing import Typed, only_marker, trailing_number
from mission.tabletop.rules.table import measuring
from mission.tabletop.rules.table.geometry import within
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units import combat
from mission.tabletop.rules.units.forces import Unit

if TYPE_CHECKING:
    from mission.tabletop.rules.missions.epic.game import Epic

SUPPORT = 15
HITS_ON = 4
REPORTS = {"critical": "critical", "destroyed": "destroyed", "assault": "assault", "dice": "dice"}
REPORTS |= {"hit": "hits", "hits": "hits", "die": "dice", "assaulted": "assault"}


def shoot(game: Epic, bunker: Marker, count: int) -> None:
    critical_on = game.setup.options.critical_on
    damage(game, bunker, dice.shell_bunker(game, f"Attack on {bunker.name}", "EPC-11", count, critical_on))


def damage(game: Epic, bunker: Marker, shelling: dice.Shelling) -> None:
    if shelling.destroys(bunker.hits):
        game.note(f"{bunker.name} is destroyed", "EPC-11" if shelling.critical else "EPC-10")
        bunker.status = "removed"
        lost = dice.roll_morale(game, f"Morale lost with {bunker.name}", "EPC-13", sides=6)
        game.award(game.setup.enemy(bunker.side), -lost, f"{bunker.name} fell", "EPC-13")
    elif shelling.hits:
        bunker.hits += shelling.hits
        game.note(f"{bunker.name} has taken {bunker.hits} of {dice.BUNKER_CAPACITY} hits", "EPC-10")


def supporters(game: Epic, bunker: Marker) -> list[Unit]:
    return [unit for unit in game.state.on_table(game.setup.enemy(bunker.side)) if within(unit.gap(bunker), SUPPORT)]


def assault_value(game: Epic, bunker: Marker) -> int:
    defender = game.setup.enemy(bunker.side)
    support = measuring.count(
        game,
        f"How many of {defender}'s units within {SUPPORT} cm support {bunker.name}",
        "EPC-12",
        lambda: len(supporters(game, bunker)),
    )
    value = dice.bunker_assault(support)
    game.note(f"{bunker.name} fights with Assault {value}", "EPC-12")
    return value


def storm(game: Epic, unit: Unit, bunker: Marker) -> None:
    """Plays an assault on a virtual table. The Bunker strikes first, and then the survivors attack (EPC-12)."""
    combat.attack(game, bunker.name, assault_value(game, bunker), HITS_ON, unit, combat.CLOSE_COMBAT)
    if unit.alive:
        shoot(game, bunker, unit.attack_dice)


class BunkerReport(Order, frozen=True):
    verb = "bunker"
    usage = "bunker [NAME] dice N|hits N|critical|destroyed|assault"
    help = "Roll at a Bunker, report what it took, or ask for its Assault."
    marker: str
    what: str
    count: int | None = None

    @classmethod
    def read(cls, game: Epic, words: Typed) -> Order:
        at = max((index for index, word in enumerate(words) if word.lower() in REPORTS), default=None)
        if at is None:
            raise unreadable(f"Say what happened: {cls.usage}.")
        what, count = REPORTS[words[at].lower()], None
        named = [*words[:at], *words[at + 1 :]]
        if what in ("dice", "hits"):
            rest, count = trailing_number(named, cls.usage) if named and named[-1][-1].isdigit() else (named, 1)
            named = list(rest)
        return cls(only_marker(game, named, game.state.in_play("bunker"), "Bunker").name, what, count)

    def refusal(self, game: Epic) -> Refusal | None:
        if game.state.marker(self.marker) not in game.state.in_play("bunker"):
            return Refusal(f"{self.marker} is not a standing Bunker.", "EPC-10")
        return None if self.count is None or 1 <= self.count <= 99 else Refusal("Give from 1 to 99.", "EPC-11")

    def carry_out(self, game: Epic) -> None:
        bunker, count = game.state.marker(self.marker), self.count or dice.BUNKER_CAPACITY
        if self.what == "assault":
            assault_value(game, bunker)
        elif self.what == "dice":
            shoot(game, bunker, count)
        elif self.what == "critical" or bunker.hits + count >= dice.BUNKER_CAPACITY:
            damage(game, bunker, dice.Shelling(count, self.what == "critical"))
        else:
            subject, needed = f"Critical hit on {bunker.name}", game.setup.options.critical_on
            damage(game, bunker, dice.Shelling(count, dice.is_critical(game, subject, "EPC-11", count, needed)))
