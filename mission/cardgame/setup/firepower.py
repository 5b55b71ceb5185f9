"""What a weapon is worth, and whether a team can damage a target."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from cards.kinds import AnyCard, ObjectiveCard, Style, Targets, WeaponCard
from cards.notation import numbers
from cards.terms import Bonus, Mode
from mission.cardgame.rules.combat.soldier_attacks import ONE_RESULT_PER_DIE, ready_weapons
from mission.cardgame.rules.effects.modifiers import own_bonuses
from mission.cardgame.rules.route.terrain import COLLATERAL_MODES
from mission.cardgame.rules.state.game_state import Soldier
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.rules.team.legality import muster

USUAL_FOE = Targets(cover=3)
LASTING = 6  # A weapon that never runs out is counted as making this many attacks on a target.


def _chance(faces: float, sides: int) -> float:
    return max(0, min(faces, sides)) / sides


def attack_chances(
    weapon: WeaponCard, mode: Mode, distance: int, foe: Targets, aim: float, punch: float
) -> tuple[float, float]:
    """Estimates an attack's hits and its chance to defeat Cover. `aim` and `punch` add to those two rolls."""
    style = weapon.styles.get(mode) or Style(weapon.reach[distance].hit, weapon.penetration)
    hit, dice = _chance(11 - style.hit + foe.size + aim, 10), weapon.modes[mode]
    hits = hit * dice if mode in ONE_RESULT_PER_DIE or weapon.spray else 1 - (1 - hit) ** dice
    return hits, _chance(7 - foe.cover + style.penetration + punch, 6)


def is_soon_spent(weapon: WeaponCard) -> bool:
    return weapon.expended or weapon.single_shot or weapon.spends_singly


def attacks_left(soldier: Soldier, weapon: WeaponCard) -> float:
    """Estimates the attacks of a weapon that is soon spent. For a weapon with fuel, that depends on a die."""
    counters = sum(item.counters for item in soldier.gear if item.card.id == weapon.id)
    if weapon.fuel:
        return counters / max(weapon.modes.values())
    return counters if weapon.counters or weapon.spends_singly else LASTING


def _mean_hits(
    weapon: WeaponCard, foe: Targets, rules: Sequence[str], distance: int, bonuses: Sequence[Bonus] = ()
) -> Iterator[float]:
    """Estimates the hits of each mode that counts. Every bonus is counted as if its condition held."""
    if distance not in weapon.reach or (distance and "isolated" in rules):
        return
    if foe.range is not None and distance not in numbers(foe.range):
        return
    aim, punch = (sum(max(0, b.amount) for b in bonuses if b.stat == stat) for stat in ("attack", "cover-roll"))
    for mode in weapon.modes:
        if foe.permits(mode, weapon.trait_set) and not (mode in COLLATERAL_MODES and "collateral-damage" in rules):
            hits, through = attack_chances(weapon, mode, distance, foe, aim, punch)
            yield max(hits, through) if foe.suppress_damages else hits * through


def hits_on_target(weapon: WeaponCard, objective: ObjectiveCard, bonuses: Sequence[Bonus] = ()) -> float:
    """Estimates the hits of one attack from the best range."""
    foe = objective.targets or USUAL_FOE
    means = [mean for distance in weapon.reach for mean in _mean_hits(weapon, foe, objective.rules, distance, bonuses)]
    return min(foe.hits, max(means, default=0))


def team_hits(cards: Mapping[str, AnyCard], team: Iterable[Recruit], objective: ObjectiveCard) -> float:
    """The Hits that the team's weapons should score before they are spent."""
    return sum(soldier_hits(soldier, objective) for soldier in muster(cards, list(team)))


def soldier_hits(soldier: Soldier, objective: ObjectiveCard) -> float:
    total = 0.0
    for weapon in ready_weapons(soldier).values():
        attacks = attacks_left(soldier, weapon) if is_soon_spent(weapon) else LASTING
        total += attacks * hits_on_target(weapon, objective, own_bonuses(soldier, weapon.id))
    return total
