"""What a Soldier's cards cost and weigh, and what may be bought for them (SET-3, SET-4, TEM-1 to TEM-4)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from math import ceil

from cards.kinds import AnyCard, Bought, Card, Gear, MissionCard, SituationCard, SkillCard, SoldierCard, WeaponCard
from cards.names import slug, unaccented
from cards.notation import numbers
from mission.cardgame.rules.state.game_state import Item
from mission.cardgame.rules.state.setup import Recruit
from mission.core.errors import Refusal

Cards = Mapping[str, AnyCard]

MOST_FREE = 100  # One Soldier's cards can bring at most this many free cards.
# These words alone do not name a nation.
HALF_NAMES = frozenset(("north", "south", "east", "west", "united", "new", "free"))
NO_NATION = frozenset(("", "any", "none"))


def soldier_card(cards: Cards, recruit: Recruit) -> SoldierCard:
    card = cards[recruit.card]
    assert isinstance(card, SoldierCard)
    return card


def _bought_cards(cards: Cards, ids: Iterable[str]) -> list[Bought]:
    return [card for card_id in ids if isinstance(card := cards[card_id], Bought)]


def bought(cards: Cards, recruit: Recruit) -> list[Bought]:
    return _bought_cards(cards, (*recruit.gear, *recruit.skills))


def printed(cards: Cards, recruit: Recruit) -> list[Bought]:
    return _bought_cards(cards, soldier_card(cards, recruit).gear)


def free_with(cards: Cards, givers: Iterable[Bought]) -> list[Bought]:
    """The cards that come free with these. Each free card brings its own only once, so that two cannot loop."""
    free = _bought_cards(cards, islice((card_id for giver in givers for card_id in giver.gear), MOST_FREE))
    given = set()
    for card in free:
        if card.id not in given:
            given.add(card.id)
            free += _bought_cards(cards, card.gear[: MOST_FREE - len(free)])
    return free


def held(cards: Cards, recruit: Recruit) -> list[Bought]:
    """The Soldier's printed cards, then the bought ones, then those that come free with either."""
    own = [*printed(cards, recruit), *bought(cards, recruit)]
    return own + free_with(cards, own)


def is_called(card: Card, word: str) -> bool:
    """Whether the word is the card's id, name, kind or trait, or a weapon's class, as in "L2 Rifle" (TEM-3)."""
    wanted, name = slug(word), slug(card.name)
    if wanted in (card.id, name, card.__struct_config__.tag, *map(slug, card.traits)):
        return True
    return (wanted == "gear" and isinstance(card, Gear)) or (
        isinstance(card, WeaponCard) and name.endswith(f"-{wanted}")
    )


def price(card: Bought, holdings: Iterable[Card]) -> int:
    """The card's price for a Soldier with these cards, including their own. It is never below 0 (TEM-2)."""
    cost, saved = card.cost, 0
    for other in {each.id: each for each in holdings if each.id != card.id}.values():
        cost = min(cost, card.prices.get(other.id, cost))
        for discount in other.discounts:
            if any(is_called(card, word) for word in discount.on):
                saved += discount.amount
    return max(cost - saved, min(cost, 0))


def ammo_price(weapon: Card | None, counters: int) -> tuple[int, int]:
    """The cost and the weight of that many extra counters, or of a launcher's shots (TEM-3)."""
    if isinstance(weapon, WeaponCard) and weapon.shot_cost is not None:
        lots = ceil(counters / weapon.shots_each)
        return lots * weapon.shot_cost, lots * weapon.shot_weight
    return counters, counters


def weight(item: Item) -> int:
    own, extra = 0 if item.printed else item.card.weighs, item.counters - item.card.counters
    is_fuel = extra > 0 and isinstance(item.card, WeaponCard) and item.card.fuel  # A skill's extra fuel has no weight.
    return own + ammo_price(item.card, extra)[1] if extra > 0 and not is_fuel else own


def sells_ammo(card: Card | None) -> bool:
    return isinstance(card, WeaponCard) and (card.takes_ammo or card.shot_cost is not None)


def points(cards: Cards, recruit: Recruit) -> int:
    soldier = soldier_card(cards, recruit)
    holdings = [soldier, *held(cards, recruit)]
    ammo = sum(ammo_price(cards.get(weapon), counters)[0] for weapon, counters in recruit.ammo.items())
    return soldier.cost + sum(price(card, holdings) for card in bought(cards, recruit)) + ammo


def packed_weight(cards: Cards, recruit: Recruit) -> int:
    soldier = soldier_card(cards, recruit)
    kept = _bought_cards(cards, soldier.gear[max(0, len(soldier.gear) - soldier.kept) :])
    gear = sum(card.weighs for card in (*kept, *bought(cards, recruit)) if isinstance(card, Gear))
    return gear + sum(ammo_price(cards.get(weapon), counters)[1] for weapon, counters in recruit.ammo.items())


def loadout(soldier: SoldierCard, mission: MissionCard, holdings: Iterable[Card | None] = ()) -> int:
    """`holdings` are the Soldier's other cards and the Situation."""
    bonuses = [bonus for card in (soldier, *holdings) if card for bonus in card.bonuses]
    return max(0, soldier.loadout + mission.loadout + sum(each.amount for each in bonuses if each.stat == "loadout"))


def resources(mission: MissionCard, situation: SituationCard | None) -> int:
    if situation is None:
        return mission.resources
    space = mission.objective_space
    rows = (row.resources for row in situation.resources_by_space if space in numbers(row.spaces))
    return mission.resources + next(rows, situation.resources) + situation.resources_per_space * space


def nation_of(card: Card) -> str | None:
    return base_nation(card.nation)


def base_nation(printed: str) -> str | None:
    """The first word of a nation's name, so `Blue Marines` belongs to Blue (TEM-1)."""
    words = unaccented(printed).split("-")
    if words[0] in NO_NATION:
        return None
    return "-".join(words[: 2 if words[0] in HALF_NAMES else 1])


def _members(cards: Cards, team: Sequence[Recruit]) -> list[Card]:
    return [*(cards[recruit.card] for recruit in team), *(card for recruit in team for card in bought(cards, recruit))]


def flag_bearer(cards: Cards, team: Sequence[Recruit]) -> Card | None:
    """The first Soldier who has a nation, or else the first bought card that has."""
    return next((card for card in _members(cards, team) if card.nation and nation_of(card)), None)


def team_nation(cards: Cards, team: Sequence[Recruit]) -> str | None:
    bearer = flag_bearer(cards, team)
    return nation_of(bearer) if bearer else None


def mixes_nations(cards: Cards, team: Sequence[Recruit], situation: SituationCard | None) -> bool:
    """Whether a card lifts TEM-1."""
    holdings = [card for recruit in team for card in (cards[recruit.card], *held(cards, recruit))]
    return any(card and card.any_nation for card in (situation, *holdings))


def nation_refusals(cards: Cards, team: Sequence[Recruit], situation: SituationCard | None) -> Iterator[Refusal]:
    if (bearer := flag_bearer(cards, team)) is None or mixes_nations(cards, team, situation):
        return
    for card in {card.id: card for card in _members(cards, team)}.values():
        if nation_of(card) not in (None, nation_of(bearer)):
            yield Refusal(f"{card.name} is {card.nation}, and {bearer.name} makes the team {bearer.nation}.", "TEM-1")


def recruit_refusals(
    cards: Cards, mission: MissionCard, recruit: Recruit, situation: SituationCard | None
) -> Iterator[Refusal]:
    soldier, purchases, holdings = soldier_card(cards, recruit), bought(cards, recruit), held(cards, recruit)
    if soldier.kind == "player":
        carried, limit = packed_weight(cards, recruit), loadout(soldier, mission, (*holdings, situation))
        if carried > limit:
            yield Refusal(f"{soldier.name} carries {carried}, and has a Loadout of {limit}.", "SET-4")
    elif recruit.ammo or any(card.bought_by == ("player",) for card in purchases):
        yield Refusal(f"Nothing is bought for {soldier.name}, who is no Player Soldier.", "SET-3")
        return
    copies = Counter(card.id for card in holdings)
    for card in {card.id: card for card in purchases}.values():
        most = 1 if isinstance(card, SkillCard) else card.limit_per_soldier
        if most and copies[card.id] > most:
            yield Refusal(f"{soldier.name} has {copies[card.id]} of {card.name}; the limit is {most}.", "SET-4")
        yield from _purchase_refusals(cards, soldier, card, holdings)
    for card_id, counters in recruit.ammo.items():
        if counters < 0 or card_id not in copies or not sells_ammo(cards.get(card_id)):
            yield Refusal(f"{soldier.name} has no '{card_id}' that takes {counters} extra ammo.", "SET-4")


def _named(cards: Cards, needs: Iterable[str]) -> str:
    return " or ".join(cards[need].name if need in cards else need for need in needs)


def team_need_refusals(cards: Cards, team: Sequence[Recruit]) -> Iterator[Refusal]:
    for card in {card.id: card for recruit in team for card in bought(cards, recruit) if card.team_needs}.values():
        holdings = (other for recruit in team for other in (cards[recruit.card], *held(cards, recruit)))
        if not any(is_called(other, need) for other in holdings if other.id != card.id for need in card.team_needs):
            yield Refusal(f"{card.name} needs a Soldier with {_named(cards, card.team_needs)} in the team.", "TEM-2")


def _purchase_refusals(cards: Cards, soldier: SoldierCard, card: Bought, holdings: Sequence[Card]) -> Iterator[Refusal]:
    if card.printed_only:
        yield Refusal(f"{card.name} cannot be bought: a Soldier has it only as printed.", "TEM-2")
    if soldier.kind not in card.bought_by:
        kinds = " and ".join(kind.title() for kind in card.bought_by) or "no"
        yield Refusal(f"{card.name} is for {kinds} Soldiers, and {soldier.name} is not one.", "TEM-4")
    if card.needs_cost and soldier.cost < card.needs_cost:
        yield Refusal(
            f"{card.name} needs a printed cost of {card.needs_cost}; {soldier.name}'s is {soldier.cost}.", "TEM-2"
        )
    if card.needs_hth and soldier.hth < card.needs_hth:
        yield Refusal(f"{card.name} needs HtH {card.needs_hth}; {soldier.name}'s is {soldier.hth}.", "TEM-2")
    others = [other for other in (soldier, *holdings) if other.id != card.id]
    for need in card.needs_all:
        if not any(is_called(other, need) for other in others):
            yield Refusal(f"{card.name} needs {_named(cards, (need,))}, which {soldier.name} does not have.", "TEM-2")
    if card.needs and not any(is_called(other, need) for other in others for need in card.needs):
        needs = _named(cards, card.needs)
        rule = "TEM-3" if isinstance(card, Gear) else "TEM-2"
        yield Refusal(f"{card.name} needs {needs}, which {soldier.name} does not have.", rule)
