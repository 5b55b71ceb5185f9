"""A Soldier with one purchase more, or one less."""

from msgspec.structs import replace

from cards.errors import BadInput
from cards.kinds import Bought, SkillCard
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.rules.turn.piles import without

MOST_CARDS = 100  # At most this many cards can be bought for one Soldier.
MOST_AMMO = 99  # One weapon can have at most this many extra counters.


def with_card(recruit: Recruit, card: Bought, copies: int = 1) -> Recruit:
    if len(recruit.gear) + len(recruit.skills) + copies > MOST_CARDS:
        raise BadInput(f"That passes the limit of {MOST_CARDS} cards for one Soldier.")
    if isinstance(card, SkillCard):
        return replace(recruit, skills=recruit.skills + (card.id,) * copies)
    return replace(recruit, gear=recruit.gear + (card.id,) * copies)


def with_ammo(recruit: Recruit, weapon: str, more: int) -> Recruit:
    ammo = recruit.ammo | {weapon: recruit.ammo.get(weapon, 0) + more}
    if ammo[weapon] > MOST_AMMO:
        raise BadInput(f"That passes the limit of {MOST_AMMO} extra ammo for one weapon.")
    return replace(recruit, ammo={each: counters for each, counters in ammo.items() if counters})


def less_card(recruit: Recruit, card_id: str) -> Recruit:
    """Removes one copy. Removing a weapon's last copy also removes its extra ammo."""
    if card_id in recruit.skills:
        return replace(recruit, skills=without(recruit.skills, card_id))
    gear = without(recruit.gear, card_id)
    ammo = {weapon: count for weapon, count in recruit.ammo.items() if weapon != card_id or weapon in gear}
    return replace(recruit, gear=gear, ammo=ammo)
