"""How strong a team is for a Mission, from the cards' numbers alone.

It is a logistic model, whose weights `python -m tests.bench.fit_strength` fits to simulated games.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import log, sqrt
from typing import NamedTuple

from msgspec.structs import replace

from cards.effects import Heal
from cards.kinds import AnyCard, HostileCard, LocationCard, MissionCard, ObjectiveCard, Targets, WeaponCard
from cards.terms import Bonus, Mode
from mission.cardgame.rules.combat.soldier_attacks import ready_weapons
from mission.cardgame.rules.effects.modifiers import Situation, holds, own_bonuses
from mission.cardgame.rules.state.game_state import Soldier
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.rules.team.legality import muster
from mission.cardgame.setup.firepower import attack_chances, attacks_left, is_soon_spent, soldier_hits

WEIGHTS = {
    "close fire": 1.8,
    "far fire": 0.4,
    "suppression": 0.75,
    "blasts": 1.1,
    "hands": 1.45,
    "toll": -0.3,  # The fit cannot tell this weight from zero.
    "toughness": 0.85,
    "experience": 0.55,
    "healing": 0.05,
    "soldiers": 0.0,
    "enemy": -2.0,
    "target in reach": 4.0,
    "target margin": 1.25,
}
USUAL_COVER, USUAL_ENTRANCE, USUAL_RETICLES = 3, 2, 2.5
HARD_COVER = 6
ENGAGING = 0.5  # Actions that a blow costs beside its own (HTH-1).
SOMETIMES, SELDOM = 0.4, 0.1  # How often a condition on the Location holds, and one on the Hostile.


class Share(NamedTuple):
    """What one Soldier and their gear bring to a team. Each figure is summed over the team."""

    cost: float
    close_fire: float  # Kills a turn at range 0.
    far_fire: float
    suppression: float
    blasts: float  # Kills from weapons that are soon spent, above what a gun would make of those Actions.
    hands: float
    toll: float  # Cards discarded to enter a usual Location.
    toughness: float
    experience: float
    healing: float
    soldiers: float
    target_hits: float


class ExpectedHits(NamedTuple):
    kills: float
    results: float  # Kills and Suppresses.


NO_SHOT = ExpectedHits(0.0, 0.0)


class Strength:
    def __init__(
        self,
        cards: Mapping[str, AnyCard],
        mission: MissionCard,
        objective: ObjectiveCard,
        locations: Sequence[LocationCard],
        hostiles: Sequence[HostileCard],
    ) -> None:
        objective = _with_hard_quarry(cards, objective)
        self.cards, self.mission, self.objective, self._locations = cards, mission, objective, locations
        self.hits_needed = objective.targets.hits * objective.targets.count if objective.targets else 0
        covers = _shares((card.cover, card.copies * card.reticles) for card in hostiles) or {USUAL_COVER: 1.0}
        self._foes = [(Targets(cover=cover), share) for cover, share in covers.items()]
        self._entrances = _shares((card.entrance, card.copies) for card in locations) or {USUAL_ENTRANCE: 1.0}
        steps = (mission.objective_space - 1) * (2 if mission.raid else 1)
        self._marching = min(steps / mission.time, 0.8)  # Actions a turn that go on moving.
        self._shares: dict[tuple[object, ...], Share] = {}
        self._shots: dict[tuple[str, int, tuple[Bonus, ...]], ExpectedHits] = {}
        self._enemies: dict[float, float] = {}

    def features(self, shares: Iterable[Share]) -> dict[str, float]:
        team = Share(*map(sum, zip(*shares, strict=True)))
        reach = team.target_hits / self.hits_needed if self.hits_needed else 1.0
        return {
            "close fire": log(team.close_fire + 0.3),
            "far fire": log(team.far_fire + 0.3),
            "suppression": log(team.suppression + 0.5),
            "blasts": log(1 + team.blasts / self.mission.objective_space),
            "hands": log(team.hands + 1),
            "toll": team.toll / (team.hands + 1),
            "toughness": log(team.toughness),
            "experience": sqrt(team.experience + 1),
            "healing": log(team.healing + 1),
            "soldiers": log(team.soldiers),
            "enemy": self._enemy(team.cost),
            "target in reach": min(reach, 1.0),
            "target margin": log(1 + min(reach, 6.0)),
        }

    def score(self, shares: Iterable[Share], weights: Mapping[str, float] = WEIGHTS) -> float:
        """Returns the log odds of success, apart from a constant that depends on the Mission."""
        return sum([weights[name] * value for name, value in self.features(shares).items()])

    def _enemy(self, spent: float) -> float:
        """A dearer team meets more Hostiles (LOC-3)."""
        if spent not in self._enemies:
            values = [max(0, card.hostile_value(int(spent))) for card in self._locations] or [0]
            on_the_way = sum(values) / len(values) * (self.mission.objective_space - 2)
            self._enemies[spent] = log(2 + on_the_way + max(0, self.objective.hostile_value(int(spent))))
        return self._enemies[spent]

    def share(self, recruit: Recruit) -> Share:
        key = recruit_key(recruit)
        if key not in self._shares:
            self._shares[key] = self._share(muster(self.cards, [recruit])[0])
        return self._shares[key]

    def _share(self, soldier: Soldier) -> Share:
        card = soldier.card
        shared = [bonus for skill in soldier.skills for _, bonus in skill.shared_bonuses]
        bonuses = [*own_bonuses(soldier), *shared]
        guns, blasts = self._arms(soldier)
        rows = [card.row(health).actions for health in (card.health, card.health, max(card.health - 1, 1))]
        actions = max(sum(rows) / len(rows) + _usual(bonuses, "actions") - self._marching, 0.1)
        movement = card.movement + _usual(bonuses, "movement") - _usual(bonuses, "entrance")
        kit = [(item.card, max(item.counters, 1)) for item in soldier.gear]
        heals = sum(uses for held, uses in kit if any(isinstance(each, Heal) for each in held.every_effect))
        return Share(
            cost=soldier.points,
            close_fire=actions * guns[0].kills,
            far_fire=actions * (0.85 * guns[1].kills + 0.15 * guns[2].kills),
            suppression=actions * (guns[0].results + guns[1].results) / 2,
            blasts=blasts,
            hands=max(card.health + _usual(bonuses, "hand-size"), 0) if card.kind == "player" else 0,
            toll=sum(share * max(0, entrance - movement) for entrance, share in self._entrances.items()),
            toughness=card.health * 6 / min(max(7 - card.cover - _usual(bonuses, "cover"), 2), 6),
            experience=max(soldier.xp + 2 * (card.cx + sum(skill.cx for skill in soldier.skills)), 0),
            healing=heals,
            soldiers=1,
            target_hits=soldier_hits(soldier, self.objective) if self.hits_needed else 0,
        )

    def _arms(self, soldier: Soldier) -> tuple[list[ExpectedHits], float]:
        """The best lasting attack at ranges 0 to 2, and the Kills that weapons of few shots add to those."""
        guns, spent = [NO_SHOT] * 3, []
        for weapon in ready_weapons(soldier).values():
            bonuses = tuple(bonus for bonus in own_bonuses(soldier, weapon.id) if bonus.is_for_attack)
            shots = [self.shot(weapon, distance, bonuses) for distance in range(3)]
            if is_soon_spent(weapon):
                spent.append((weapon, shots, attacks_left(soldier, weapon)))
            else:
                guns = list(map(max, guns, shots))
        blasts = 0.0
        for weapon, shots, counters in spent:
            actions = 2 if weapon.single_shot and not weapon.expended else 1
            gains = [shot.kills - actions * gun.kills for shot, gun in zip(shots, guns, strict=True)]
            blasts += counters * max(0, *gains[:2])
        return guns, blasts

    def shot(self, weapon: WeaponCard, distance: int, bonuses: tuple[Bonus, ...] = ()) -> ExpectedHits:
        """One Action with the weapon in its best mode, against this deck's usual Hostile."""
        if distance not in weapon.reach:
            return NO_SHOT
        key = (f"{weapon.id} {weapon.reach[distance].hit}", distance, bonuses)  # Squad Soldiers' fire shares one id.
        if key not in self._shots:
            self._shots[key] = max(self._in_mode(weapon, mode, distance, bonuses) for mode in weapon.modes)
        return self._shots[key]

    def _in_mode(self, weapon: WeaponCard, mode: Mode, distance: int, bonuses: Sequence[Bonus]) -> ExpectedHits:
        serving = [bonus for bonus in bonuses if _may_serve(bonus, weapon, mode, distance)]
        aim, punch = _usual(serving, "attack"), _usual(serving, "cover-roll")
        kills = results = 0.0
        for foe, share in self._foes:
            hits, through = attack_chances(weapon, mode, distance, foe, aim, punch)
            hits = min(hits, USUAL_RETICLES)
            kills += share * hits * through
            results += share * (hits + through * max(0, 1 - hits))
        actions = 1 + weapon.reach[distance].reload / 10 + (ENGAGING if weapon.melee else 0)
        return ExpectedHits(kills / actions, results / actions)


def _with_hard_quarry(cards: Mapping[str, AnyCard], objective: ObjectiveCard) -> ObjectiveCard:
    """Treats a Hostile that must be killed as a target, if a plain gun can hardly harm it."""
    quarry = cards.get(objective.quarry)
    if objective.targets or not isinstance(quarry, HostileCard) or (quarry.cover < HARD_COVER and not quarry.attacks):
        return objective
    target = Targets(cover=quarry.cover, hits=quarry.reticles, size=quarry.size, attacks=quarry.attacks)
    return replace(objective, targets=target)


def recruit_key(recruit: Recruit) -> tuple[object, ...]:
    return recruit.card, tuple(sorted(recruit.gear + recruit.skills)), tuple(sorted(recruit.ammo.items()))


def _shares(counts: Iterable[tuple[int, int]]) -> dict[int, float]:
    tally: Counter[int] = Counter()
    for value, count in counts:
        tally[value] += count
    return {value: count / tally.total() for value, count in sorted(tally.items()) if count}


def _may_serve(bonus: Bonus, weapon: WeaponCard, mode: Mode, distance: int) -> bool:
    if bonus.when is None:
        return True
    return holds(
        replace(bonus.when, location="", target="", value=None),
        Situation(range=distance, mode=mode, weapon=weapon.trait_set),
    )


def _how_often(bonus: Bonus) -> float:
    if bonus.when and (bonus.when.target or bonus.when.value is not None):
        return SELDOM
    return SOMETIMES if bonus.when and bonus.when.location else 1


def _usual(bonuses: Iterable[Bonus], stat: str) -> float:
    return sum(bonus.amount * _how_often(bonus) for bonus in bonuses if bonus.stat == stat and bonus.side != "hostiles")
