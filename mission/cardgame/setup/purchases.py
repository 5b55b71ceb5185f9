"""A Soldier with one purchase more, or one less."""

from msgspec.structs import replace

from cards.kinds import Bought, SkillCard
from mission.cardgame.rules.piles import without
from mission.cardgame.rules.setup import Recruit


def with_card(recruit: Recruit, card: Bought, copies: int = 1) -> Recruit:
    if isinstance(card, SkillCard):
        return replace(recruit, skills=recruit.skills + (card.id,) * copies)
    return replace(recruit, gear=recruit.gear + (card.id,) * copies)


def with_ammo(recruit: Recruit, weapon: str, more: int) -> Recruit:
    ammo = recruit.ammo | {weapon: recruit.ammo.get(weapon, 0) + more}
    return replace(recruit, ammo={each: counters for each, counters in ammo.items() if counters})


def less_card(recruit: Recruit, card_id: str) -> Recruit:
    """Extra ammo goes with a weapon's last copy."""
    if card_id in recruit.skills:
        return replace(recruit, skills=without(recruit.skills, card_id))
    gear = without(recruit.gear, card_id)
    ammo = {weapon: count for weapon, count in recruit.ammo.items() if weapon != card_id or weapon in gear}
    return replace(recruit, gear=gear, ammo=ammo)
