"""What a team costs and carries, and whether a set-up is legal (SET-2 to SET-6)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from cards.kinds import (
    AnyCard,
    Bought,
    EquipmentCard,
    Gear,
    LocationCard,
    MissionCard,
    ObjectiveCard,
    Place,
    SkillCard,
    SoldierCard,
    WeaponCard,
)
from cards.names import slug
from mission.cardgame.rules.seam import objective_kind, setting_faults
from mission.cardgame.rules.setup import CardSetup, Recruit
from mission.cardgame.rules.state import Item, Soldier
from mission.cardgame.rules.terrain import COLLATERAL_MODES
from mission.core.errors import Refusal

Cards = Mapping[str, AnyCard]


def soldier_card(cards: Cards, recruit: Recruit) -> SoldierCard:
    card = cards[recruit.card]
    assert isinstance(card, SoldierCard)
    return card


def bought(cards: Cards, recruit: Recruit) -> list[Bought]:
    return [card for card_id in (*recruit.gear, *recruit.skills) if isinstance(card := cards[card_id], Bought)]


def points(cards: Cards, recruit: Recruit) -> int:
    extras = sum(card.cost for card in bought(cards, recruit)) + sum(recruit.ammo.values())
    return soldier_card(cards, recruit).cost + extras


def packed_weight(cards: Cards, recruit: Recruit) -> int:
    gear = sum(card.weighs for card in bought(cards, recruit) if isinstance(card, Gear))
    return gear + sum(recruit.ammo.values())


def loadout(soldier: SoldierCard, mission: MissionCard) -> int:
    return max(0, soldier.loadout + mission.loadout)


def weight(item: Item) -> int:
    return (0 if item.printed else item.card.weighs) + max(0, item.counters - item.card.counters)


def muster(cards: Cards, team: Sequence[Recruit]) -> list[Soldier]:
    """The Soldiers as they start (SET-5). Copies of one card are told apart by number."""
    soldiers: list[Soldier] = []
    for recruit in team:
        card = soldier_card(cards, recruit)
        extra = dict(recruit.ammo)
        gear, skills = [], []
        for index, card_id in enumerate((*card.gear, *recruit.gear, *recruit.skills)):
            held = cards[card_id]
            if isinstance(held, SkillCard):
                skills.append(held)
            elif isinstance(held, WeaponCard | EquipmentCard):
                gear.append(Item(held, held.counters + extra.pop(card_id, 0), printed=index < len(card.gear)))
        name = free_name(card.name, [soldier.name for soldier in soldiers])
        soldiers.append(
            Soldier(
                name,
                card,
                points(cards, recruit),
                card.health,
                card.xp,
                gear=tuple(gear),
                skills=tuple(skills),
            )
        )
    return soldiers


def free_name(name: str, taken: Sequence[str]) -> str:
    """The name, with the lowest number that makes it differ from the others as a player types them."""
    used = {slug(other) for other in taken} | {"upgraded"}  # That word ends a move's text.
    free, number = name, 1
    while slug(free) in used:
        number += 1
        free = f"{name} {number}"
    return free


def team_refusals(cards: Cards, mission: MissionCard, team: Sequence[Recruit]) -> Iterator[Refusal]:
    spent = sum(points(cards, recruit) for recruit in team)
    if spent > mission.resources:
        yield Refusal(f"The team costs {spent}, and {mission.name} has {mission.resources} Resources.", "SET-2")
    if not any(soldier_card(cards, recruit).kind == "player" for recruit in team):
        yield Refusal("The team has no Player Soldier.", "SET-2")
    for recruit in team:
        yield from _recruit_refusals(cards, mission, recruit)
    for card_id, copies in Counter(card.id for recruit in team for card in bought(cards, recruit)).items():
        card = cards[card_id]
        if isinstance(card, Bought) and card.limit_per_mission and copies > card.limit_per_mission:
            yield Refusal(f"The team has {copies} of {card.name}; the limit is {card.limit_per_mission}.", "SET-4")


def _recruit_refusals(cards: Cards, mission: MissionCard, recruit: Recruit) -> Iterator[Refusal]:
    soldier = soldier_card(cards, recruit)
    if soldier.kind != "player":
        if recruit.gear or recruit.skills or recruit.ammo:
            yield Refusal(f"Nothing is bought for {soldier.name}, who is no Player Soldier.", "SET-3")
        return
    carried, limit = packed_weight(cards, recruit), loadout(soldier, mission)
    if carried > limit:
        yield Refusal(f"{soldier.name} carries {carried}, and has a Loadout of {limit}.", "SET-4")
    held = Counter((*soldier.gear, *recruit.gear, *recruit.skills))
    for card in {card.id: card for card in bought(cards, recruit)}.values():
        most = 1 if isinstance(card, SkillCard) else card.limit_per_soldier
        if most and held[card.id] > most:
            yield Refusal(f"{soldier.name} has {held[card.id]} of {card.name}; the limit is {most}.", "SET-4")
    for card_id, counters in recruit.ammo.items():
        weapon = cards.get(card_id)
        if counters < 0 or card_id not in held or not (isinstance(weapon, WeaponCard) and weapon.takes_ammo):
            yield Refusal(f"{soldier.name} has no '{card_id}' that takes {counters} extra ammo.", "SET-4")


def route_refusals(setup: CardSetup) -> Iterator[Refusal]:
    mission, objective = setup.card(MissionCard, setup.mission), setup.card(ObjectiveCard, setup.objective)
    deck = setup.action_deck if setup.location_deck is None else setup.location_deck
    locations = sum(isinstance(setup.cards[card_id], LocationCard) for card_id in deck)
    empty = mission.objective_space - 2
    if locations < empty and not setup.hidden_hands:
        yield Refusal(f"There are {locations} Locations for {empty} empty spaces.", "SET-6")
    for card in setup.cards.values():
        if isinstance(card, Place):
            yield from (Refusal(f"{card.name} {fault}.", "SET-6") for fault in setting_faults(card))
    yield from pairing_refusals(mission, objective)


def pairing_refusals(mission: MissionCard, objective: ObjectiveCard) -> Iterator[Refusal]:
    """Why this Mission cannot be played with this Objective."""
    kind = objective_kind(objective.kind)
    for fault in kind.card_faults(objective):
        yield Refusal(f"{objective.name} {fault}.", kind.rule)
    permitted = {attack.lower() for attack in objective.targets.attacks} if objective.targets else set()
    if permitted and permitted <= COLLATERAL_MODES and "collateral-damage" in objective.rules:
        yield Refusal(f"Collateral Damage forbids every attack that can damage {objective.name}.", "SET-6")
    if mission.raid and kind.escape:
        yield Refusal(f"{mission.name} is a raid, so its Objective cannot be an Escape.", "ESC-9")


def setup_refusals(setup: CardSetup) -> list[Refusal]:
    mission = setup.card(MissionCard, setup.mission)
    return [*team_refusals(setup.cards, mission, setup.team), *route_refusals(setup)]
