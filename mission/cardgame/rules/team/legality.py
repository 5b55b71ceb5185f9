"""Builds a team's Soldiers, and checks that a set-up is legal (SET-2 to SET-6)."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cards import kinds
from cards.names import slug
from mission.cardgame.rules.route.terrain import COLLATERAL_MODES
from mission.cardgame.rules.seam import objective_kind, setting_faults
from mission.cardgame.rules.state.game_state import Item, Soldier
from mission.cardgame.rules.state.setup import CardSetup, Recruit
from mission.cardgame.rules.team import buying
from mission.cardgame.rules.team.mission_terms import as_played, permitted_locations, terms_refusals
from mission.core.errors import Refusal


def muster(cards: buying.Cards, team: Sequence[Recruit], situation: kinds.SituationCard | None = None) -> list[Soldier]:
    """The Soldiers as they start (SET-5). Copies of one card are told apart by number."""
    soldiers: list[Soldier] = []
    for recruit in team:
        card, holdings = buying.soldier_card(cards, recruit), buying.held(cards, recruit)
        weighed = range(len(card.gear) - card.kept, len(card.gear) + len(recruit.gear) + len(recruit.skills))
        extra = _extra_ammo(recruit, holdings)
        gear = tuple(
            Item(each, each.counters + extra.pop(each.id, 0), printed=index not in weighed)
            for index, each in enumerate(holdings)
            if isinstance(each, kinds.WeaponCard | kinds.EquipmentCard)
        )
        gear = _with_shots_loaded(gear)
        skills = tuple(each for each in holdings if isinstance(each, kinds.SkillCard))
        xp = max(0, card.xp + sum(each.xp for each in holdings) + (situation.xp if situation else 0))
        name = free_name(card.name, [soldier.name for soldier in soldiers])
        soldiers.append(Soldier(name, card, buying.points(cards, recruit), card.health, xp, gear=gear, skills=skills))
    return soldiers


def _with_shots_loaded(gear: tuple[Item, ...]) -> tuple[Item, ...]:
    """A Soldier's card lists a launcher, and then each of its shots as one more copy."""
    kept: list[Item] = []
    for item in gear:
        launcher = item.printed and isinstance(item.card, kinds.WeaponCard) and item.card.shot_cost is not None
        first = next((at for at, other in enumerate(kept) if launcher and other.card.id == item.card.id), None)
        if first is None:
            kept.append(item)
        else:
            kept[first] = replace(kept[first], counters=kept[first].counters + 1)
    return tuple(kept)


def _extra_ammo(recruit: Recruit, holdings: Sequence[kinds.Bought]) -> dict[str, int]:
    """The extra ammo for each weapon, both bought and carried by attachments (TEM-3)."""
    extra = dict(recruit.ammo)
    torch = next((card.id for card in holdings if isinstance(card, kinds.WeaponCard) and card.fuel), None)
    if torch:
        extra[torch] = sum(card.extra_fuel for card in holdings)
    for attachment in holdings:
        if isinstance(attachment, kinds.EquipmentCard) and attachment.ammo:
            fed = (
                card.id
                for card in holdings
                if buying.sells_ammo(card) and any(buying.is_called(card, need) for need in attachment.needs)
            )
            if weapon := next(fed, None):
                extra[weapon] = extra.get(weapon, 0) + attachment.ammo
    return extra


def free_name(name: str, taken: Sequence[str]) -> str:
    """The name, with the lowest number that makes it differ from the others as a player types them."""
    used = {slug(other) for other in taken} | {"upgraded"}  # That word ends a move's text.
    free, number = name, 1
    while slug(free) in used:
        number += 1
        free = f"{name} {number}"
    return free


class Roster(NamedTuple):
    """What a campaign adds to the check of a team."""

    serving: Collection[str]  # The Soldiers' cards.
    gained: Mapping[str, Sequence[str]]  # Kept gear and taught skills, which stand on those cards as if printed.


def team_refusals(
    cards: buying.Cards,
    mission: kinds.MissionCard,
    team: Sequence[Recruit],
    situation: kinds.SituationCard | None = None,
    roster: Roster | None = None,
) -> Iterator[Refusal]:
    """The one check of a team, for the builder, the muster, squad lists and set-up."""
    if roster:
        absent = (cards[recruit.card] for recruit in team if recruit.card not in roster.serving)
        yield from (Refusal(f"{card.name} cannot serve.", "CMP-3") for card in absent)
        yield from repeats(cards, team)
    spent, most = sum(buying.points(cards, recruit) for recruit in team), buying.resources(mission, situation)
    if spent > most:
        changed = f" with {situation.name}" if situation else ""
        yield Refusal(f"The team costs {spent}, and {mission.name} has {most} Resources{changed}.", "SET-2")
    if not any(buying.soldier_card(cards, recruit).kind == "player" for recruit in team):
        yield Refusal("The team has no Player Soldier.", "SET-2")
    for recruit in team:
        yield from buying.recruit_refusals(cards, mission, recruit, situation)
    yield from buying.nation_refusals(cards, team, situation)
    yield from buying.team_need_refusals(cards, team)
    yield from terms_refusals(cards, mission, team, situation)
    yield from limit_refusals(cards, team, roster.gained if roster else {})


def limit_refusals(
    cards: buying.Cards, team: Sequence[Recruit], gained: Mapping[str, Sequence[str]]
) -> Iterator[Refusal]:
    """Printed copies count toward a limit per Mission, but do not break it by themselves (SET-4)."""
    acquired = [
        cards[each] for recruit in team for each in (*recruit.gear, *recruit.skills, *gained.get(recruit.card, ()))
    ]
    limited = {card.id: card.limit_per_mission for card in acquired if isinstance(card, kinds.Bought)}
    for card_id, most in limited.items():
        if not most:
            continue
        copies = sum(card.id == card_id for recruit in team for card in buying.held(cards, recruit))
        if copies > most:
            yield Refusal(f"The team has {copies} of {cards[card_id].name}; the limit is {most}.", "SET-4")


def repeats(cards: buying.Cards, team: Sequence[Recruit]) -> Iterator[Refusal]:
    """Two cards with one name are the same person. Only a campaign refuses that; elsewhere it is a warning."""
    for name, copies in Counter(cards[recruit.card].name for recruit in team).items():
        if copies > 1:
            yield Refusal(f"The team has {copies} of {name}, but a Soldier card is one person.", "TEM-5")


def route_refusals(setup: CardSetup) -> Iterator[Refusal]:
    mission, objective = setup.card(kinds.MissionCard, setup.mission), setup.card(kinds.ObjectiveCard, setup.objective)
    deck = setup.action_deck if setup.location_deck is None else setup.location_deck
    situation = situation_of(setup)
    held = [card for card_id in deck if isinstance(card := setup.cards[card_id], kinds.LocationCard)]
    spaces = range(2, as_played(mission, objective, situation).objective_space)
    permitted = {space: permitted_locations(held, space, mission, situation) for space in spaces}
    ids = {card.id for cards in permitted.values() for card in cards}
    if not setup.hidden_hands:
        if (locations := sum(card.id in ids for card in held)) < len(spaces):
            yield Refusal(f"There are {locations} Locations for {len(spaces)} empty spaces.", "SET-6")
        elif barred := [space for space in spaces if not permitted[space]]:
            yield Refusal(f"No Location in the deck may be placed in space {barred[0]}.", "TEM-6")
    for card in setup.cards.values():
        if isinstance(card, kinds.PlaceCard):
            yield from (Refusal(f"{card.name} {fault}.", "SET-6") for fault in setting_faults(card))
    yield from pairing_refusals(mission, objective)


def pairing_refusals(mission: kinds.MissionCard, objective: kinds.ObjectiveCard) -> Iterator[Refusal]:
    """Why this Mission cannot be played with this Objective."""
    kind = objective_kind(objective.kind)
    for fault in kind.card_faults(objective):
        yield Refusal(f"{objective.name} {fault}.", kind.rule)
    permitted = {attack.lower() for attack in objective.targets.attacks} if objective.targets else set()
    if permitted and permitted <= COLLATERAL_MODES and "collateral-damage" in objective.rules:
        yield Refusal(f"Collateral Damage forbids every attack that can damage {objective.name}.", "SET-6")
    if mission.raid and kind.escape:
        yield Refusal(f"{mission.name} is a raid, so its Objective cannot be an Escape.", "ESC-9")


def situation_of(setup: CardSetup) -> kinds.SituationCard | None:
    return setup.card(kinds.SituationCard, setup.situation) if setup.situation else None


def setup_refusals(setup: CardSetup) -> list[Refusal]:
    mission = setup.card(kinds.MissionCard, setup.mission)
    return [*team_refusals(setup.cards, mission, setup.team, situation_of(setup)), *route_refusals(setup)]
