"""A sensible legal team for any Mission and Objective, chosen by the cards' numbers and effects."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from cards.effects import Heal, walk
from cards.errors import BadInput
from cards.kinds import Bought, Card, EquipmentCard, MissionCard, ObjectiveCard, SkillCard, SoldierCard, WeaponCard
from cards.pack import Pack
from mission.cardgame.rules.setup import Recruit
from mission.cardgame.rules.team import points, team_refusals
from mission.cardgame.setup.firepower import general_worth, hits_on_target, team_hits
from mission.cardgame.setup.pool import Collection, Pool

RESOURCES_PER_PLAYER = 22  # With a weapon and some kit.
MOST_PLAYERS, MOST_SOLDIERS = 4, 7
MARGIN = 2.5  # Hits to bring for each one needed, since some attacks go to the defenders.
SHORTLIST = 12
STAT_WORTH = {"attack": 3, "cover-roll": 2, "cover": 3, "movement": 2, "actions": 6, "hand-size": 1.5}


def auto_team(
    pack: Pack, mission: MissionCard, objective: ObjectiveCard, pool: Pool | None = None
) -> tuple[Recruit, ...]:
    pool = pool or Pool(Collection(pack, frozenset(), frozenset()), mission.id)
    market = _Market(pack, pool, mission, objective)
    players = [card for card in market.soldiers if card.kind == "player"]
    wanted = max(1, min(MOST_PLAYERS, mission.resources // RESOURCES_PER_PLAYER))
    players.sort(key=lambda card: (card.cost > mission.resources / wanted * 0.65, -_soldier_worth(card)))
    # The best leader may leave no Resources or Loadout for the weapon that the target needs.
    cheapest = sorted(players, key=lambda card: card.cost)[:SHORTLIST]
    strongest = sorted(players, key=lambda card: -card.loadout)[:SHORTLIST]
    fallback: tuple[Recruit, ...] = ()
    for leader in {card.id: card for card in (*players[:SHORTLIST], *cheapest, *strongest)}.values():
        if team := market.build(leader, players, wanted):
            if not objective.targets or team_hits(pack.cards, team, objective) >= market.hits_needed:
                return team
            fallback = max(fallback, team, key=lambda each: team_hits(pack.cards, each, objective) if each else -1)
    if not fallback:
        raise BadInput(f"No Player Soldier can be had for the {mission.resources} Resources of {mission.name}. [SET-2]")
    return fallback


def _bonus_worth(card: Card) -> float:
    return sum(
        STAT_WORTH.get(bonus.stat, 0)
        * bonus.amount
        * (0.6 if bonus.when else 1)
        * (-1 if bonus.side == "hostiles" else 1)
        for bonus in card.bonuses
    )


def _soldier_worth(card: SoldierCard) -> float:
    body = card.health + 2 * card.movement + 1.5 * card.cover + 2 * card.cx + len(card.gear) + _bonus_worth(card)
    return (body + 3 * card.row(card.health).actions) / (max(card.cost, 0) + 8)


def _kit_worth(card: Bought) -> float:
    heals = any(isinstance(effect, Heal) for effect in walk(card.effects))
    return (_bonus_worth(card) + (3 if heals else 0.5 * bool(card.effects))) / (max(card.cost, 0) + 1)


class _Market:
    def __init__(self, pack: Pack, pool: Pool, mission: MissionCard, objective: ObjectiveCard) -> None:
        self.cards, self.mission, self.objective = pack.cards, mission, objective
        self.hits_needed = objective.targets.hits * objective.targets.count if objective.targets else 0
        self.team: list[Recruit] = []
        escorts = (mission.protect, objective.protect)
        self.soldiers = [card for card in pool.all(SoldierCard) if card.id not in escorts and not card.unknown]
        if all(card.kind != "player" for card in self.soldiers):
            self.soldiers += [card for card in pack.all(SoldierCard) if card.kind == "player" and not card.unknown]
        weapons = [card for card in pool.all(WeaponCard) if not card.unknown]
        weapons.sort(key=lambda card: -general_worth(card) / (max(card.cost, 0) + 6))
        self.guns = [card for card in weapons if not card.expended and general_worth(card)]
        self.grenades = [card for card in weapons if card.expended and general_worth(card)][:1]
        power = {card.id: hits_on_target(card, objective) for card in weapons} if objective.targets else {}
        self.breakers = sorted(
            (card for card in weapons if power.get(card.id)),
            key=lambda card: -power[card.id] * (card.counters if card.expended else 2) / (max(card.cost, 0) + 1),
        )
        kit: list[Bought] = [*pool.all(SkillCard), *pool.all(EquipmentCard)]
        kit = [card for card in kit if _kit_worth(card) > 0 and not card.manual and not card.unknown]
        self.kit = list({card.name: card for card in sorted(kit, key=_kit_worth)}.values())
        self.kit = sorted(self.kit, key=lambda card: -_kit_worth(card))[:SHORTLIST]

    def build(self, leader: SoldierCard, players: Sequence[SoldierCard], wanted: int) -> tuple[Recruit, ...]:
        """What matters most is bought first: the means to destroy the target, then guns, then more Soldiers."""
        self.team = []
        if not self._hire([leader]):
            return ()
        self._arm_for_target(1)
        self._arm(0)
        gun = min((card.cost for card in self.guns[:3]), default=0)
        while len(self.team) < wanted and self._hire(players, keep=gun + 2):
            self._arm(len(self.team) - 1)
        self._arm_for_target(MARGIN)
        armed = range(len(self.team))
        others = [card for card in self.soldiers if card.kind != "player" and self._firepower(card)]
        others.sort(key=lambda card: -_soldier_worth(card) * self._firepower(card))
        if self.hits_needed and not team_hits(self.cards, self.team, self.objective):
            self._hire(card for card in others if team_hits(self.cards, [Recruit(card.id)], self.objective))
        for _ in range(MOST_SOLDIERS - wanted):
            self._hire(others)
            for place in armed:
                self._buy(place, self.grenades)
                held = self.team[place]
                self._buy(place, (card for card in self.kit if card.id not in held.gear))
        return tuple(self.team)

    def _firepower(self, card: SoldierCard) -> float:
        held = (*card.squad_fire.values(), *(self.cards[card_id] for card_id in card.gear))
        return max((general_worth(each) for each in held if isinstance(each, WeaponCard)), default=0)

    def _left(self) -> int:
        return self.mission.resources - sum(points(self.cards, recruit) for recruit in self.team)

    def _take(self, team: list[Recruit]) -> bool:
        legal = not any(team_refusals(self.cards, self.mission, team))
        self.team = team if legal else self.team
        return legal

    def _hire(self, among: Iterable[SoldierCard], keep: int = 0) -> bool:
        hired, left = {self.cards[recruit.card].name for recruit in self.team}, self._left() - keep
        return any(
            self._take([*self.team, Recruit(card.id)]) for card in among if card.name not in hired and card.cost <= left
        )

    def _buy(self, place: int, among: Iterable[Bought]) -> bool:
        left, team = self._left(), self.team
        return any(
            self._take([*team[:place], with_card(team[place], card), *team[place + 1 :]])
            for card in among
            if card.cost <= left
        )

    def _arm(self, place: int) -> None:
        recruit = self.team[place]
        soldier = self.cards[recruit.card]
        assert isinstance(soldier, SoldierCard)
        held = [self.cards[card_id] for card_id in (*soldier.gear, *recruit.gear)]
        if not any(isinstance(c, WeaponCard) and 1 in c.reach and not (c.expended or c.single_shot) for c in held):
            self._buy(place, self.guns)

    def _arm_for_target(self, margin: float) -> None:
        for _ in range(self.hits_needed * 4):
            if team_hits(self.cards, self.team, self.objective) >= self.hits_needed * margin:
                return
            lightest = sorted(range(len(self.team)), key=lambda place: len(self.team[place].gear))
            if not any(self._buy(place, self.breakers) for place in lightest):
                return


def with_card(recruit: Recruit, card: Bought) -> Recruit:
    if isinstance(card, SkillCard):
        return replace(recruit, skills=(*recruit.skills, card.id))
    return replace(recruit, gear=(*recruit.gear, card.id))
