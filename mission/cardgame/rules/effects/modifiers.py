"""Which modifiers are in force, and what they add up to."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from cards.effects import Bonus, Modifier, bonus_of
from cards.effects import reach_of as reach_of
from cards.kinds import EquipmentCard, Playable
from cards.terms import is_of_the_table
from mission.cardgame.rules.effects.conditions import has_trait as has_trait
from mission.cardgame.rules.effects.conditions import holds as holds
from mission.cardgame.rules.effects.conditions import table_holds as table_holds
from mission.cardgame.rules.effects.conditions import traits_of as traits_of
from mission.cardgame.rules.state.effect_steps import Situation as Situation
from mission.cardgame.rules.state.game_state import CardState, Hostile, Soldier
from mission.cardgame.rules.state.kit_cache import kit_of

ENTRANCE_STATS = frozenset(("entrance", "penalties"))
# A space's modifiers to these are for those who enter it or fire into it, and not for the Soldiers in it.
FROM_OUTSIDE = ENTRANCE_STATS | {"ban-enter", "ban-attack-into"}
MOVE_STATS = ENTRANCE_STATS | {"movement"}


def in_force(
    state: CardState,
    subject: Soldier | Hostile | int,
    situation: Situation | None = None,
    *,
    stats: Collection[str] | None = None,
    played: Sequence[Bonus] = (),
    weapon: str = "",
    opponent: Soldier | None = None,
) -> list[Bonus]:
    """The modifiers in force on a Soldier, a Hostile or a space, from cards, Locations, Events and lasting effects.

    With a `situation`, it gives only those that apply in it. With `stats`, it gives only those that change one of them.
    `played` are the bonuses played on the roll at hand, and `weapon` is the id of the Soldier's weapon in it.
    A Hostile's `opponent` is the Soldier who attacks it or is attacked, whose cards can change its numbers too.
    A space's `opponent` is the Soldier who would enter it or fire into it.
    """
    own: Sequence[Bonus] = ()  # These apply whichever side they name.
    side = "soldiers"
    is_quiet = not (state.varying or state.lasting or played)  # Then most queries can be answered at a glance.
    if isinstance(subject, int):
        if stats and "hostile-value" in stats:  # A Hostile anywhere in play can change this.
            foes = [each for foe in state.hostiles for each in foe.card.bonuses]
            own, others = [*_on_space(state, subject, None), *_as_they_stand(state, foes, subject, None)], []
        elif is_quiet and not state.route[subject - 1].bonuses:
            return []
        else:
            others = [*_on_space(state, subject, opponent)]
    elif isinstance(subject, Soldier):
        if is_quiet and not (subject.bonuses or state.route[subject.space - 1].bonuses):
            held = kit_of(subject).stats
            if held.isdisjoint(stats) if stats else not held:
                return []
        others = _on_soldier(state, subject, weapon)
        for bonus in _on_space(state, subject.space, subject):
            if bonus.stat not in FROM_OUTSIDE:
                others.append(bonus)
        others += _as_they_stand(state, played, subject.space, subject) if played and state.varying else played
    else:
        own, side = _on_hostile(state, subject, opponent), "hostiles"
        opposing = _on_soldier(state, opponent, weapon) if opponent else ()
        if played and state.varying:
            played = _as_they_stand(state, played, opponent.space if opponent else subject.space, opponent)
        others = [*_on_space(state, subject.space, opponent, subject), *opposing, *played]
        if opponent and state.varying:
            others += _exposure(state, opponent, played)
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


def _exposure(state: CardState, soldier: Soldier, played: Sequence[Bonus]) -> list[Bonus]:
    """What is added to Hostiles' rolls against the Soldier, as bonuses of the Hostile's own side."""
    bonuses = in_force(state, soldier, stats=("incoming",), played=played)
    return [replace(bonus, stat="attack", side="hostiles") for bonus in bonuses]


def _on_soldier(state: CardState, soldier: Soldier, weapon: str) -> list[Bonus]:
    found = own_bonuses(soldier, weapon)
    if state.lasting:
        found += [each.bonus for each in state.lasting if each.bonus and each.soldier == soldier.name]
    if not state.varying:
        return found
    for mate in state.team:
        if shared := kit_of(mate).shared:
            found += _reaching(shared, mate is soldier, mate.space == soldier.space)
    return _as_they_stand(state, found, soldier.space, soldier)


def _on_hostile(state: CardState, hostile: Hostile, opponent: Soldier | None) -> Sequence[Bonus]:
    found = hostile.card.bonuses
    if state.lasting:
        found += tuple([each.bonus for each in state.lasting if each.bonus and each.hostile == hostile.id])
    return _as_they_stand(state, found, hostile.space, opponent, hostile.killed) if state.varying else found


def _on_space(state: CardState, space: int, soldier: Soldier | None, asker: Hostile | None = None) -> Sequence[Bonus]:
    """A Hostile's aura lies on the spaces that it reaches, while it has an active reticle (HOS-13)."""
    bonuses = state.route[space - 1].bonuses
    if state.lasting:
        bonuses += tuple([each.bonus for each in state.lasting if each.bonus and each.space == space])
    if not state.varying:
        return bonuses
    found = _as_they_stand(state, bonuses, space, soldier)
    for hostile in state.hostiles:
        if hostile.card.always and hostile.active:
            aura = _reaching(hostile.card.shared_bonuses, hostile is asker, hostile.space == space)
            found += _as_they_stand(state, aura, space, soldier, hostile.killed)
    return found


def _reaching(shared: Iterable[tuple[str, Bonus]], is_holder: bool, is_here: bool) -> list[Bonus]:
    return [
        bonus
        for whom, bonus in shared
        if (is_here or not whom.endswith("here")) and not (is_holder and whom.startswith("others"))
    ]


def _as_they_stand(
    state: CardState, bonuses: Iterable[Bonus], space: int, soldier: Soldier | None, killed: int = 0
) -> list[Bonus]:
    """Leaves out each bonus whose condition the state of the game does not meet, and multiplies those with a `per`."""
    found = []
    for bonus in bonuses:
        when = bonus.when
        if when and is_of_the_table(when) and not table_holds(state, when, [soldier] if soldier else [], space, None):
            continue
        if bonus.per:
            found.append(
                replace(bonus, amount=bonus.amount * _count(state, bonus.per, space, soldier, killed), per=None)
            )
        else:
            found.append(bonus)
    return found


def _count(state: CardState, per: str, space: int, soldier: Soldier | None, killed: int) -> int:
    if per in ("hostile", "soldier"):
        return len(state.hostiles_in(space) if per == "hostile" else state.soldiers_in(space))
    wounds = soldier.card.health - soldier.health if soldier else 0
    return {"killed": killed, "wound": wounds, "space": space, "turn": state.turn}[per]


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
    if not in_force(state, soldier, stats=(stat,)):  # This is the usual case, and needs no situation.
        return 0
    return total(in_force(state, soldier, Situation(traits_of(state, soldier.space)), stats=(stat,)), stat)


def spaces_reached(state: CardState, space: int, where: str) -> Sequence[int]:
    last = state.objective_space
    if where in ("every", "locations"):
        return range(1, last + 1) if where == "every" else range(1, last)
    if where == "next-unplaced":
        return [each.number for each in state.route[:: state.direction] if each.card is None][:1]
    number = {"next": space + state.direction, "previous": space - state.direction, "objective": last}.get(where, space)
    return [number] if 1 <= number <= last else []


def lay_bonus(state: CardState, space: int, source: str, modifier: Modifier, upgraded: bool = False) -> None:
    """Put a modifier on the Locations that it names, for the rest of the game (LOC-9)."""
    for number in spaces_reached(state, space, reach_of(modifier)):
        state.space(number).bonuses += (bonus_of(source, modifier, upgraded),)
