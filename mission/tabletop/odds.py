"""Exact chances for attacks on the virtual table and for the missions' own dice."""

from collections.abc import Iterable
from fractions import Fraction
from math import comb
from typing import NamedTuple

from mission.tabletop.rules import dice
from mission.tabletop.rules.dice import reaches
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.missions.booby_trap import BoobyTrap
from mission.tabletop.rules.missions.epic.game import Epic
from mission.tabletop.rules.missions.fog_of_war import FogOfWar
from mission.tabletop.rules.missions.fog_of_war_table import obscured
from mission.tabletop.rules.missions.hardpoint import Hardpoint
from mission.tabletop.rules.table.geometry import TOLERANCE
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.combat import Fire, save_needed
from mission.tabletop.rules.units.forces import Unit


def chance_to_wound(game: TableGame, unit: Unit, target: Unit, cause: str) -> Fraction:
    return reaches(unit.profile.hits_on) * (1 - reaches(save_needed(game, target, cause)))


def chance_to_see(game: TableGame, unit: Unit, target: Unit) -> Fraction:
    if isinstance(game, FogOfWar) and 2 * obscured(unit, target, game.state.fog) > len(target.models):
        return dice.chance_to_spot(unit.gap(target) - TOLERANCE)
    return Fraction(1)


def _fewer(count: int, needed: int, good: Fraction, bad: Fraction) -> Fraction:
    return sum((comb(count, k) * good**k * bad ** (count - k) for k in range(min(needed, count + 1))), Fraction(0))


def chance_bunker_falls(game: Epic, bunker: Marker, count: int) -> Fraction:
    hit = reaches(dice.BUNKER_ARMOUR)
    plain = hit * (1 - reaches(game.setup.options.critical_on))
    return 1 - _fewer(count, dice.BUNKER_CAPACITY - bunker.hits, plain, 1 - hit)


class Chances(NamedTuple):
    wounds: float | None  # None against a Bunker.
    destroys: float
    seen: float = 1.0


def chances(game: TableGame, move: Fire) -> Chances:
    unit, target = game.state.unit(move.unit), game.state.find(move.target)
    if isinstance(target, Unit):
        each, seen = chance_to_wound(game, unit, target, move.cause), chance_to_see(game, unit, target)
        left = len(target.models) * target.profile.wounds - target.wounds
        wound, kill = (float(seen * (1 - _fewer(unit.attack_dice, n, each, 1 - each))) for n in (1, left))
        return Chances(wound, kill, float(seen))
    assert isinstance(game, Epic) and target
    return Chances(None, float(chance_bunker_falls(game, target, unit.attack_dice)))


def attack_odds(move: Fire, found: Chances) -> str:
    if found.wounds is None:
        return f"destroys {found.destroys:.0%}" + ("" if move.verb == "fire" else " if it loses no model")
    seen = f" (seen {found.seen:.0%})" if found.seen < 1 else ""
    return f"wounds {found.wounds:.0%}, destroys {found.destroys:.0%}{seen}"


def odds(game: TableGame) -> Iterable[str]:
    attacks = (move for move in game.moves() if isinstance(move, Fire))
    yield from (f"{move}: {attack_odds(move, chances(game, move))}" for move in attacks)
    if isinstance(game, Epic):
        for bunker in game.state.in_play("bunker"):
            listed = ", ".join(f"{float(chance_bunker_falls(game, bunker, n)):.0%}" for n in (1, 3, 6, 12))
            yield f"{bunker.name} falls to 1, 3, 6, 12 dice: {listed} [EPC-11]"
    elif isinstance(game, BoobyTrap):
        if left := sorted(set(dice.TRAP_NUMBERS) - {marker.number for marker in game.state.markers}):
            chance = sum(map(reaches, left)) / len(left)
            yield f"Numbers left: {' '.join(map(str, left))}. One die defuses the next: {float(chance):.0%} [BTR-5]"
    elif isinstance(game, FogOfWar) and game.state.fog:
        listed = ", ".join(f"{far} in {float(dice.chance_to_spot(far)):.0%}" for far in (12, 18, 24, 30, 36))
        yield f"Night Fight sees {listed} [FOG-5]"
    elif isinstance(game, Hardpoint):
        yield f"The die ends the game after round {max(game.turn, dice.FIRST_LAST_ROUND)}: 50% [HRD-4]"
