"""Which modifiers are in force, and what they add up to."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from cards.effects import Add, Bonus, Condition, Modifier, bonus_of
from cards.kinds import EquipmentCard, Playable
from cards.notation import numbers
from mission.cardgame.rules.state.effect_steps import NO_TRAITS as NO_TRAITS
from mission.cardgame.rules.state.effect_steps import Situation as Situation
from mission.cardgame.rules.state.game_state import CardState, Hostile, Soldier
from mission.cardgame.rules.state.kit_cache import kit_of

MOVE_STATS = frozenset(("movement", "entrance", "penalties"))


def traits_of(state: CardState, space: int) -> frozenset[str]:
    card = state.route[space - 1].card
    return card.trait_set if card else NO_TRAITS


def has_trait(wanted: str, traits: frozenset[str]) -> bool:
    """ "Rifle/Carbine" is either."""
    wanted = wanted.lower()
    return wanted in traits or ("/" in wanted and any(each.strip() in traits for each in wanted.split("/")))


def holds(when: Condition | None, situation: Situation) -> bool:
    return when is None or (
        (when.range is None or situation.range in numbers(when.range))
        and (not when.modes or situation.mode in when.modes)
        and (
            not when.weapon or has_trait(when.weapon, situation.weapon) or situation.weapon_id in when.weapon.split("/")
        )
        and (not when.location or has_trait(when.location, situation.location))
        and (not when.target or has_trait(when.target, situation.target))
        and (when.value is None or situation.value in numbers(when.value))
    )


def table_holds(state: CardState, when: Condition, soldiers: Sequence[Soldier], space: int, timing: str) -> bool:
    """The parts of a condition that are about the table, and not about one roll."""
    return (
        (not when.soldier or any(soldier.card.kind in when.soldier for soldier in soldiers))
        and (not when.first or state.space(space).entries == (1 if timing == "entered" else 0))
        and (when.hostiles is None or when.hostiles == bool(state.hostiles_in(space)))
        and (when.timer is None or state.timer in numbers(when.timer))
    )


def underfoot(state: CardState, space: int) -> Sequence[Bonus]:
    """What lies on a space: its cards' text, and Events that stay."""
    bonuses = state.route[space - 1].bonuses
    if not (state.lasting or state.varying):
        return bonuses
    lying = [each.bonus for each in state.lasting if each.bonus and each.space == space]
    return _counted(state, (*bonuses, *lying), space)


def _counted(state: CardState, bonuses: Iterable[Bonus], space: int, hostile: Hostile | None = None) -> list[Bonus]:
    counts = {"hostile": len(state.hostiles_in(space)), "killed": hostile.killed if hostile else 0}
    return [replace(each, amount=each.amount * counts[each.per], per=None) if each.per else each for each in bonuses]


def held_bonuses(state: CardState, soldier: Soldier, weapon: str = "") -> list[Bonus]:
    """The Soldier's own, with those that last and those that team-mates share."""
    found = own_bonuses(soldier, weapon)
    if not (state.lasting or state.varying):
        return found
    found += [each.bonus for each in state.lasting if each.bonus and each.soldier == soldier.name]
    for mate in state.team:
        found += [bonus for whom, bonus in kit_of(mate).shared if whom == "team" or mate.space == soldier.space]
    return _counted(state, found, soldier.space)


def applies(bonus: Bonus, situation: Situation) -> bool:
    return (bonus.when is None or holds(bonus.when, situation)) and bonus.weapon in ("", situation.weapon_id)


def cards_in_play(soldier: Soldier) -> Sequence[Playable]:
    return kit_of(soldier).cards


def own_bonuses(soldier: Soldier, weapon: str = "") -> list[Bonus]:
    """A weapon's bonuses to attacks serve only its own."""
    kit = kit_of(soldier)
    found = [*kit.bonuses, *soldier.bonuses]
    for item in soldier.gear if kit.gear_has_bonuses else ():
        if bonuses := item.card.bonuses:
            if item.card.id == weapon or isinstance(item.card, EquipmentCard):
                found += bonuses
            else:
                found += [bonus for bonus in bonuses if not bonus.is_for_attack]
            weapon = "" if item.card.id == weapon else weapon  # A second copy adds nothing.
    return found


def in_force(bonuses: Iterable[Bonus], side: str, situation: Situation) -> list[Bonus]:
    found = []
    for bonus in bonuses:
        if (bonus.side == side or bonus.side == "both") and applies(bonus, situation):
            found.append(bonus)
    return found


def for_soldier(
    state: CardState, soldier: Soldier, situation: Situation, extra: Sequence[Bonus] = (), weapon: str = ""
) -> list[Bonus]:
    """From the Soldier's cards, their Location and what was just played."""
    held = (*held_bonuses(state, soldier, weapon), *underfoot(state, soldier.space), *extra)
    return in_force(held, "soldiers", situation) if held else []


def for_hostile(state: CardState, hostile: Hostile, situation: Situation) -> list[Bonus]:
    """From the Hostile's card, whose text is about itself, and its Location."""
    own: Sequence[Bonus] = hostile.card.bonuses
    if state.lasting or state.varying:
        attached = [each.bonus for each in state.lasting if each.bonus and each.hostile == hostile.id]
        own = _counted(state, (*own, *attached), hostile.space, hostile)
    ground = underfoot(state, hostile.space)
    if not own and not ground:
        return []
    return [bonus for bonus in own if holds(bonus.when, situation)] + in_force(ground, "hostiles", situation)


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
    held = []
    for bonus in (*held_bonuses(state, soldier), *underfoot(state, soldier.space)):
        if bonus.stat == stat:
            held.append(bonus)
    return total(in_force(held, "soldiers", Situation(traits_of(state, soldier.space))), stat) if held else 0


def reach_of(modifier: Modifier) -> str:
    return modifier.where if isinstance(modifier, Add) else "this"


def spaces_reached(state: CardState, space: int, where: str) -> Sequence[int]:
    last = state.objective_space
    if where in ("every", "locations"):
        return range(1, last + 1) if where == "every" else range(1, last)
    number = {"next": space + state.direction, "objective": last}.get(where, space)
    return [number] if 1 <= number <= last else []


def lay_bonus(state: CardState, space: int, source: str, modifier: Modifier, upgraded: bool = False) -> None:
    """Put a modifier on the Locations that it names, for the rest of the game (LOC-9)."""
    for number in spaces_reached(state, space, reach_of(modifier)):
        state.space(number).bonuses += (bonus_of(source, modifier, upgraded),)
