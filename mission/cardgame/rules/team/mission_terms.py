"""How the Mission, its Objective and the Situation change the set-up, and what they forbid in it (TEM-6)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from cards.effects import Ban, Condition
from cards.kinds import RESOURCE_BANDS, Card, LocationCard, MissionCard, ObjectiveCard, SituationCard, WeaponCard
from cards.names import plural
from cards.notation import numbers
from cards.terms import parts_of
from mission.cardgame.rules.effects.conditions import holds
from mission.cardgame.rules.state.effect_steps import Situation
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.rules.team.buying import Cards, bought
from mission.core.errors import Refusal

LONGEST_ROUTE = 30


def as_played(mission: MissionCard, objective: ObjectiveCard, situation: SituationCard | None) -> MissionCard:
    """The Mission with the Time and the route that this game has."""
    time, spaces = objective.time, 0
    if situation:
        rows = (row for row in situation.resources_by_space if mission.objective_space in numbers(row.spaces))
        time, spaces = time + situation.time, situation.extra_spaces + next((row.extra_spaces for row in rows), 0)
    if not (time or spaces):
        return mission
    last = max(2, min(mission.objective_space + spaces, LONGEST_ROUTE))
    return replace(mission, time=max(1, min(mission.time + time, 99)), objective_space=last)


def _bans(what: str, *cards: Card | None) -> list[tuple[Card, Condition | None]]:
    """The bans that hold for the whole route."""
    return [
        (card, each.when)
        for card in cards
        if card
        for each in card.always
        if isinstance(each, Ban) and each.what == what and each.where != "next"
    ]


def buying_ban(card: Card, mission: MissionCard, situation: SituationCard | None, what: str = "buy") -> Card | None:
    """The card that forbids the team to buy this one, or with "buy-ammo" to buy extra ammo for it."""
    for source, when in _bans(what, mission, situation):
        if holds(when, Situation(marks=card.called, value=max(0, getattr(card, "cost", 0)))):
            return source
    return None


def least_soldiers(mission: MissionCard, situation: SituationCard | None) -> int:
    """The size of the smallest team that the Mission and the Situation allow."""
    sizes = [min(numbers(each.team_size)) for each in (mission, situation) if each and each.team_size is not None]
    return max([*sizes, _least_by_row(mission, situation)])


def _least_by_row(mission: MissionCard, situation: SituationCard | None) -> int:
    rows = situation.least_soldiers if situation else ()
    return rows[min(sum(mission.resources > top for top in RESOURCE_BANDS), len(rows) - 1)] if rows else 0


def terms_refusals(
    cards: Cards, mission: MissionCard, team: Sequence[Recruit], situation: SituationCard | None
) -> Iterator[Refusal]:
    if (
        situation
        and situation.objective_spaces is not None
        and mission.objective_space not in numbers(situation.objective_spaces)
    ):
        yield Refusal(f"{situation.name} needs the Objective in space {situation.objective_spaces}.", "TEM-6")
    for source in (mission, situation):
        if source and source.team_size is not None and len(team) not in numbers(source.team_size):
            has = plural(len(team), "Soldier")
            yield Refusal(f"The team has {has}, and {source.name} calls for {source.team_size}.", "TEM-6")
    if situation and len(team) < (least := _least_by_row(mission, situation)):
        yield Refusal(f"{situation.name} calls for at least {plural(least, 'Soldier')} on this Mission.", "TEM-6")
    for recruit in team if mission.always or situation else ():
        for card in {each.id: each for each in (cards[recruit.card], *bought(cards, recruit))}.values():
            if ban := buying_ban(card, mission, situation):
                yield Refusal(f"{ban.name} forbids the team to buy {card.name}.", "TEM-6")
        for weapon in (cards.get(card_id) for card_id, counters in recruit.ammo.items() if counters):
            # A launcher's shots are all the ammo that it has, so they are not extra.
            is_extra = isinstance(weapon, WeaponCard) and weapon.shot_cost is None
            if weapon and is_extra and (ban := buying_ban(weapon, mission, situation, "buy-ammo")):
                yield Refusal(f"{ban.name} forbids extra ammo for {weapon.name}.", "TEM-6")


def permitted_locations(
    deck: Sequence[LocationCard], space: int, mission: MissionCard, situation: SituationCard | None
) -> list[LocationCard]:
    """The Locations that no ban keeps out of the space for the whole mission."""
    bans = [
        when
        for _, when in _bans("place", mission, situation)
        if set(parts_of(when)) <= {"location", "card", "space"}
        if when is None or when.space is None or space in numbers(when.space)
    ]
    return [
        card for card in deck if not any(holds(when, Situation(card.trait_set, marks=card.called)) for when in bans)
    ]
