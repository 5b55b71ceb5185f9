"""What a weapon is worth, and whether a team can damage a target."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from cards.effects import Bonus
from cards.kinds import AnyCard, ObjectiveCard, Targets, WeaponCard
from mission.cardgame.rules.attacks import ONE_RESULT_PER_DIE, ready_weapons
from mission.cardgame.rules.bonuses import own_bonuses
from mission.cardgame.rules.setup import Recruit
from mission.cardgame.rules.team import muster
from mission.cardgame.rules.terrain import COLLATERAL_MODES

USUAL_FOE = Targets(cover=3)


def _chance(faces: int, sides: int) -> float:
    return max(0, min(faces, sides)) / sides


def _mean_hits(
    weapon: WeaponCard, foe: Targets, rules: Sequence[str], distance: int, bonuses: Sequence[Bonus] = ()
) -> Iterator[float]:
    """A rough figure for each mode that counts. A bonus is taken as if its condition held."""
    if distance not in weapon.reach or (distance and "isolated" in rules):
        return
    aim, punch = (sum(max(0, b.amount) for b in bonuses if b.stat == stat) for stat in ("attack", "cover-roll"))
    hit = _chance(11 - weapon.reach[distance].hit + foe.size + aim, 10)
    through = _chance(7 - foe.cover + weapon.penetration + punch, 6)
    for mode, dice in weapon.modes.items():
        if foe.permits(mode, weapon.trait_set) and not (mode in COLLATERAL_MODES and "collateral-damage" in rules):
            hits = hit * dice if mode in ONE_RESULT_PER_DIE else 1 - (1 - hit) ** dice
            yield max(hits, through) if foe.suppress_damages else hits * through


def general_worth(weapon: WeaponCard) -> float:
    """Kills an attack on a usual Hostile, mostly at range 0 and 1."""
    shares = ((0, 0.4), (1, 0.5), (2, 0.1))
    worth = sum(share * max(_mean_hits(weapon, USUAL_FOE, (), distance), default=0) for distance, share in shares)
    return worth * (0.3 if weapon.single_shot else 1)


def hits_on_target(weapon: WeaponCard, objective: ObjectiveCard, bonuses: Sequence[Bonus] = ()) -> float:
    """Hits an attack, from the best range."""
    foe = objective.targets or USUAL_FOE
    means = [mean for distance in weapon.reach for mean in _mean_hits(weapon, foe, objective.rules, distance, bonuses)]
    return min(foe.hits, max(means, default=0))


def team_hits(cards: Mapping[str, AnyCard], team: Iterable[Recruit], objective: ObjectiveCard) -> float:
    """The Hits that the team's weapons should score before they are spent."""
    total = 0.0
    for soldier in muster(cards, list(team)):
        for weapon in ready_weapons(soldier).values():
            counters = sum(item.counters for item in soldier.gear if item.card.id == weapon.id)
            attacks = counters if counters and (weapon.expended or weapon.single_shot) else 6
            total += attacks * hits_on_target(weapon, objective, own_bonuses(soldier, weapon.id))
    return total
