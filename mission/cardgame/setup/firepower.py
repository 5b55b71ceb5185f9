"""What a weapon is worth, and whether a team can damage a target."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import cast

from cards.effects import Bonus, Mode
from cards.kinds import AnyCard, ObjectiveCard, Targets, WeaponCard
from mission.cardgame.rules.attacks import ONE_RESULT_PER_DIE, ready_weapons
from mission.cardgame.rules.bonuses import own_bonuses
from mission.cardgame.rules.setup import Recruit
from mission.cardgame.rules.state import Soldier
from mission.cardgame.rules.team import muster
from mission.cardgame.rules.terrain import COLLATERAL_MODES

USUAL_FOE = Targets(cover=3)


def _chance(faces: float, sides: int) -> float:
    return max(0, min(faces, sides)) / sides


def attack_chances(
    weapon: WeaponCard, mode: str, distance: int, foe: Targets, aim: float, punch: float
) -> tuple[float, float]:
    """Roughly, the hits of one attack and its chance to defeat Cover. `aim` and `punch` add to those rolls."""
    hit, dice = _chance(11 - weapon.reach[distance].hit + foe.size + aim, 10), weapon.modes[cast(Mode, mode)]
    hits = hit * dice if mode in ONE_RESULT_PER_DIE else 1 - (1 - hit) ** dice
    return hits, _chance(7 - foe.cover + weapon.penetration + punch, 6)


def _mean_hits(
    weapon: WeaponCard, foe: Targets, rules: Sequence[str], distance: int, bonuses: Sequence[Bonus] = ()
) -> Iterator[float]:
    """A rough figure for each mode that counts. A bonus is taken as if its condition held."""
    if distance not in weapon.reach or (distance and "isolated" in rules):
        return
    aim, punch = (sum(max(0, b.amount) for b in bonuses if b.stat == stat) for stat in ("attack", "cover-roll"))
    for mode in weapon.modes:
        if foe.permits(mode, weapon.trait_set) and not (mode in COLLATERAL_MODES and "collateral-damage" in rules):
            hits, through = attack_chances(weapon, mode, distance, foe, aim, punch)
            yield max(hits, through) if foe.suppress_damages else hits * through


def hits_on_target(weapon: WeaponCard, objective: ObjectiveCard, bonuses: Sequence[Bonus] = ()) -> float:
    """Hits an attack, from the best range."""
    foe = objective.targets or USUAL_FOE
    means = [mean for distance in weapon.reach for mean in _mean_hits(weapon, foe, objective.rules, distance, bonuses)]
    return min(foe.hits, max(means, default=0))


def team_hits(cards: Mapping[str, AnyCard], team: Iterable[Recruit], objective: ObjectiveCard) -> float:
    """The Hits that the team's weapons should score before they are spent."""
    return sum(soldier_hits(soldier, objective) for soldier in muster(cards, list(team)))


def soldier_hits(soldier: Soldier, objective: ObjectiveCard) -> float:
    total = 0.0
    for weapon in ready_weapons(soldier).values():
        counters = sum(item.counters for item in soldier.gear if item.card.id == weapon.id)
        attacks = counters if counters and (weapon.expended or weapon.single_shot) else 6
        total += attacks * hits_on_target(weapon, objective, own_bonuses(soldier, weapon.id))
    return total
