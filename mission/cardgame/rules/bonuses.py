"""Which modifiers are in force, and what they add up to."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cards.effects import Add, Bonus, Condition, Modifier, bonus_of
from cards.kinds import EquipmentCard, Playable
from cards.notation import numbers
from mission.cardgame.rules.kit_cache import kit_of
from mission.cardgame.rules.state import CardState, Hostile, Soldier

NO_TRAITS: frozenset[str] = frozenset()
MOVE_STATS = frozenset(("movement", "entrance", "penalties"))


class Situation(NamedTuple):
    """What a condition is tested against."""

    location: frozenset[str] = NO_TRAITS
    range: int | None = None
    mode: str = ""
    weapon: frozenset[str] = NO_TRAITS
    target: frozenset[str] = NO_TRAITS
    weapon_id: str = ""


def traits_of(state: CardState, space: int) -> frozenset[str]:
    card = state.route[space - 1].card
    return card.trait_set if card else NO_TRAITS


def holds(when: Condition | None, situation: Situation) -> bool:
    return when is None or (
        (when.range is None or situation.range in numbers(when.range))
        and (not when.modes or situation.mode in when.modes)
        and (not when.weapon or when.weapon.lower() in situation.weapon)
        and (not when.location or when.location.lower() in situation.location)
        and (not when.target or when.target.lower() in situation.target)
    )


def applies(bonus: Bonus, situation: Situation) -> bool:
    return (bonus.when is None or holds(bonus.when, situation)) and bonus.weapon in ("", situation.weapon_id)


def cards_in_play(soldier: Soldier) -> Sequence[Playable]:
    return kit_of(soldier).cards


def own_bonuses(soldier: Soldier, weapon: str = "") -> list[Bonus]:
    """A weapon's bonuses to attacks serve only its own."""
    found = [*kit_of(soldier).bonuses, *soldier.bonuses]
    for item in soldier.gear:
        if bonuses := item.card.bonuses:
            if item.card.id == weapon or isinstance(item.card, EquipmentCard):
                found += bonuses
            else:
                found += [bonus for bonus in bonuses if not bonus.is_for_attack]
            weapon = "" if item.card.id == weapon else weapon  # A second copy adds nothing.
    return found


def in_force(bonuses: Iterable[Bonus], side: str, situation: Situation) -> list[Bonus]:
    return [bonus for bonus in bonuses if bonus.side in (side, "both") and applies(bonus, situation)]


def for_soldier(
    state: CardState, soldier: Soldier, situation: Situation, extra: Sequence[Bonus] = (), weapon: str = ""
) -> list[Bonus]:
    """From the Soldier's cards, their Location and what was just played."""
    held = (*own_bonuses(soldier, weapon), *state.route[soldier.space - 1].bonuses, *extra)
    return in_force(held, "soldiers", situation)


def for_hostile(state: CardState, hostile: Hostile, situation: Situation) -> list[Bonus]:
    """From the Hostile's card, whose text is about itself, and its Location."""
    own, underfoot = hostile.card.bonuses, state.route[hostile.space - 1].bonuses
    if not own and not underfoot:
        return []
    return [bonus for bonus in own if holds(bonus.when, situation)] + in_force(underfoot, "hostiles", situation)


def total(bonuses: Iterable[Bonus], stat: str) -> int:
    amount = 0
    for bonus in bonuses:
        if bonus.stat == stat:
            amount += bonus.amount
    return amount


def changes(bonuses: Iterable[Bonus], stat: str) -> tuple[tuple[str, int], ...]:
    found: tuple[tuple[str, int], ...] = ()
    for bonus in bonuses:
        if bonus.stat == stat and bonus.amount:
            found += ((bonus.source, bonus.amount),)
    return found


def fixed(bonuses: Iterable[Bonus], stat: str) -> int | None:
    """The value of the last card that fixed this roll."""
    value = None
    for bonus in bonuses:
        if bonus.stat == stat:
            value = bonus.amount
    return value


def bonus_to(state: CardState, soldier: Soldier, stat: str) -> int:
    """For a number that depends only on where the Soldier stands."""
    held = [bonus for bonus in (*own_bonuses(soldier), *state.route[soldier.space - 1].bonuses) if bonus.stat == stat]
    return total(in_force(held, "soldiers", Situation(traits_of(state, soldier.space))), stat) if held else 0


def reach_of(modifier: Modifier) -> str:
    return modifier.where if isinstance(modifier, Add) else "this"


def lay_bonus(state: CardState, space: int, source: str, modifier: Modifier, upgraded: bool = False) -> None:
    """Put a modifier on this, the next or every Location, for the rest of the game (LOC-9)."""
    where = reach_of(modifier)
    number = space + state.direction if where == "next" else space
    for reached in state.route:
        if where == "every" or reached.number == number:
            reached.bonuses += (bonus_of(source, modifier, upgraded),)
