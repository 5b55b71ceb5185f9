"""Which modifiers are in force, and what they add up to."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence

from msgspec.structs import replace

from cards.effects import Add, Bonus, Condition, Modifier, bonus_of
from cards.kinds import EquipmentCard, Playable
from cards.notation import numbers
from mission.cardgame.rules.state.effect_steps import NO_TRAITS
from mission.cardgame.rules.state.effect_steps import Situation as Situation
from mission.cardgame.rules.state.game_state import CardState, Hostile, Soldier
from mission.cardgame.rules.state.kit_cache import kit_of

ENTRANCE_STATS = frozenset(("entrance", "penalties"))
MOVE_STATS = ENTRANCE_STATS | {"movement"}


def traits_of(state: CardState, space: int) -> frozenset[str]:
    card = state.route[space - 1].card
    return card.trait_set if card else NO_TRAITS


def has_trait(wanted: str, traits: frozenset[str]) -> bool:
    """A `wanted` such as "Rifle/Carbine" matches either trait."""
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
    """Tests the parts of a condition that are about the state of the game, and not about one roll."""
    return (
        (not when.soldier or any(soldier.card.kind in when.soldier for soldier in soldiers))
        and (not when.first or state.space(space).entries == (1 if timing == "entered" else 0))
        and (when.hostiles is None or when.hostiles == bool(state.hostiles_in(space)))
        and (when.timer is None or state.timer in numbers(when.timer))
    )


def in_force(
    state: CardState,
    subject: Soldier | Hostile | int,
    situation: Situation | None = None,
    *,
    stats: Container[str] | None = None,
    played: Sequence[Bonus] = (),
    weapon: str = "",
    opponent: Soldier | None = None,
) -> list[Bonus]:
    """The modifiers in force on a Soldier, a Hostile or a space, from cards, Locations, Events and lasting effects.

    With a `situation`, it gives only those that apply in it. With `stats`, it gives only those that change one of them.
    `played` are the bonuses played on the roll at hand, and `weapon` is the id of the Soldier's weapon in it.
    A Hostile's `opponent` is the Soldier who attacks it or is attacked, whose cards can change its numbers too.
    """
    own: Sequence[Bonus] = ()  # These apply whichever side they name.
    side = "soldiers"
    if isinstance(subject, Soldier):
        others = _on_soldier(state, subject, weapon)
        for bonus in _on_space(state, subject.space):
            if bonus.stat not in ENTRANCE_STATS:  # Those are for entering the space, and not for leaving it.
                others.append(bonus)
        others += played
    elif isinstance(subject, Hostile):
        own, side = _on_hostile(state, subject), "hostiles"
        opposing = _on_soldier(state, opponent, weapon) if opponent else ()
        others = [*_on_space(state, subject.space), *opposing, *played]
    elif stats and "hostile-value" in stats:  # A Hostile anywhere in play can change this.
        own, others = [*_on_space(state, subject), *(each for foe in state.hostiles for each in foe.card.bonuses)], []
    else:
        others = [*_on_space(state, subject)]
    found = []
    for bonus in own:
        if (not stats or bonus.stat in stats) and (situation is None or holds(bonus.when, situation)):
            found.append(bonus)
    for bonus in others:
        if (not stats or bonus.stat in stats) and (
            situation is None or (bonus.side in (side, "both") and applies(bonus, situation))
        ):
            found.append(bonus)
    return found


def _on_soldier(state: CardState, soldier: Soldier, weapon: str) -> list[Bonus]:
    found = own_bonuses(soldier, weapon)
    if not (state.lasting or state.varying):
        return found
    found += [each.bonus for each in state.lasting if each.bonus and each.soldier == soldier.name]
    for mate in state.team:
        found += [bonus for whom, bonus in kit_of(mate).shared if whom == "team" or mate.space == soldier.space]
    return _multiplied(state, found, soldier.space)


def _on_hostile(state: CardState, hostile: Hostile) -> Sequence[Bonus]:
    if not (state.lasting or state.varying):
        return hostile.card.bonuses
    attached = [each.bonus for each in state.lasting if each.bonus and each.hostile == hostile.id]
    return _multiplied(state, (*hostile.card.bonuses, *attached), hostile.space, hostile.killed)


def _on_space(state: CardState, space: int) -> Sequence[Bonus]:
    bonuses = state.route[space - 1].bonuses
    if not (state.lasting or state.varying):
        return bonuses
    lasting = [each.bonus for each in state.lasting if each.bonus and each.space == space]
    return _multiplied(state, (*bonuses, *lasting), space)


def _multiplied(state: CardState, bonuses: Iterable[Bonus], space: int, killed: int = 0) -> list[Bonus]:
    """Works out the amount of each bonus that is given for each Hostile card or killed reticle."""
    counts = {"hostile": len(state.hostiles_in(space)), "killed": killed}
    return [replace(each, amount=each.amount * counts[each.per], per=None) if each.per else each for each in bonuses]


def applies(bonus: Bonus, situation: Situation) -> bool:
    return (bonus.when is None or holds(bonus.when, situation)) and bonus.weapon in ("", situation.weapon_id)


def cards_in_play(soldier: Soldier) -> Sequence[Playable]:
    return kit_of(soldier).cards


def own_bonuses(soldier: Soldier, weapon: str = "") -> list[Bonus]:
    """The bonuses of a Soldier's own cards. A weapon's bonuses to attacks count only for its own attacks."""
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
    """The total change to a number that depends only on where the Soldier stands."""
    return total(in_force(state, soldier, Situation(traits_of(state, soldier.space)), stats=(stat,)), stat)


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
