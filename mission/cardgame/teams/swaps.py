"""Small changes to a team, and the one that would help it most."""

from collections.abc import Iterator
from typing import NamedTuple

from cards.progress import allow_stop, with_progress
from mission.cardgame.teams.automatic import Purchase, Team, TeamShopper
from mission.cardgame.teams.purchases import less_card

WORTH_TELLING = 0.02  # A swap must gain this much in log odds, which is about half a percentage point.


class Removal(NamedTuple):
    team: Team
    soldier: str
    card: str | None = None  # None when the Soldier goes.


class Swap(NamedTuple):
    text: str  # As in "dismiss Kit, and buy Optic for Ada".
    team: Team  # The team after the swap.


def removals(team: Team) -> Iterator[Removal]:
    for place, recruit in enumerate(team):
        yield Removal((*team[:place], *team[place + 1 :]), recruit.card)
        for card_id in dict.fromkeys((*recruit.gear, *recruit.skills)):
            yield Removal((*team[:place], less_card(recruit, card_id), *team[place + 1 :]), recruit.card, card_id)


def best_swap(shopper: TeamShopper, team: Team) -> Swap | None:
    """Returns the swap with the best estimate: drop a Soldier or card, add one, or both. None if none helps."""
    changes: list[tuple[Team, Removal | None, Purchase | None]] = []
    members = {recruit.card for recruit in team}
    for removal in with_progress("Looking for the best swap", (None, *removals(team))):
        rest = removal.team if removal else team
        offers = [offer for offer in shopper.offers(rest) if offer.card or offer.recruit.card not in members]
        changes += [(offer.taken_by(rest), removal, offer) for offer in offers]
        if removal and rest:
            changes.append((rest, removal, None))
    bar = shopper.score(team) + WORTH_TELLING
    weighed = with_progress("Weighing each swap", changes)
    scored = [(shopper.score(change[0]), change) for change in weighed if shopper.cost(change[0]) <= shopper.resources]
    for score, (changed, removal, offer) in sorted(scored, key=lambda each: -each[0]):
        allow_stop()
        if score > bar and shopper.keeps_rules(changed):
            return Swap(", and ".join(_words(shopper, removal, offer)), changed)
    return None


def _words(shopper: TeamShopper, removal: Removal | None, offer: Purchase | None) -> Iterator[str]:
    def name(card_id: str) -> str:
        return shopper.cards[card_id].name

    if removal and removal.card:
        yield f"sell {name(removal.soldier)}'s {name(removal.card)}"
    elif removal:
        yield f"dismiss {name(removal.soldier)}"
    if offer and offer.card and offer.instead_of:
        shots = offer.recruit.ammo != offer.instead_of.ammo
        if shots and offer.recruit.gear == offer.instead_of.gear:
            yield f"buy more shots for {name(offer.recruit.card)}'s {offer.card.name}"
        else:
            yield f"buy {offer.card.name}{', loaded,' if shots else ''} for {name(offer.recruit.card)}"
    elif offer:
        armed = "".join(f" with {name(card_id)}" for card_id in offer.recruit.gear)
        yield f"add {name(offer.recruit.card)}{armed}"
