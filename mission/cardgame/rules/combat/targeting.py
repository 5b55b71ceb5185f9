"""Who can attack whom (ATK-1, ATK-9, LOC-7, OBJ-1, OBJ-8)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cards.effects import Bonus
from cards.kinds import HostileCard, trait_set
from cards.notation import numbers
from mission.cardgame.rules.effects.conditions import marks_of
from mission.cardgame.rules.effects.modifiers import Situation, has_trait, in_force, total, traits_of
from mission.cardgame.rules.state.effect_steps import NO_TRAITS
from mission.cardgame.rules.state.game_state import CardState, Foe, Hostile, Shot, Soldier
from mission.core.errors import Refusal

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def fire_refusal(game: CardGame, origin: int, space: int, indirect: bool = False) -> Refusal | None:
    if origin == space and game.setup.only_terrain_limits_fire:
        return None
    for rule in game.setup.hooked["blocks_fire"]:
        if refusal := rule.blocks_fire(game, origin, space, indirect):
            return refusal
    return None


def is_spoiled(game: CardGame, attacker: str, origin: int, space: int) -> bool:
    """Whether a route rule ends the attack before its roll. Asking may roll dice."""
    for rule in game.setup.hooked["spoils_attack"]:
        if rule.spoils_attack(game, attacker, origin, space):
            return True
    return False


def takes_any_shot(game: CardGame, foe: Foe, screener: Hostile | None) -> bool:
    """Whether any weapon can harm the foe, so that `shot_refusal` need not be asked for each one."""
    place = game.state.route[foe.space - 1].card
    plain_ground = game.setup.only_terrain_limits_fire and not (place and place.rules)
    return plain_ground and screener is None and isinstance(foe, Hostile)


def foe_refusal(game: CardGame, foe: Foe) -> Refusal | None:
    """Why no Soldier can attack the foe."""
    state = game.state
    if foe.space == len(state.route) and state.is_closed(foe.space):
        return Refusal(f"{foe.name} is in the Objective, which is still Inactive.", "OBJ-1")
    if isinstance(foe, Hostile):
        return None
    if not foe.hits_left:
        return Refusal(f"{foe.name} is already destroyed.", "OBJ-8")
    printed = state.printed(foe)
    for defender in state.hostiles_in(foe.space):  # An unmarked Hostile defends it too (OBJ-17).
        if printed.defenders == "eliminated" or (printed.defenders == "suppressed" and defender.active):
            return Refusal(f"The defenders must be {printed.defenders} first, and {defender.name} is not.", "OBJ-8")
    return None


def shot_refusal(game: CardGame, soldier: Soldier, foe: Foe, shot: Shot, screener: Hostile | None) -> Refusal | None:
    """Why this attack cannot be made on a foe that it reaches."""
    state = game.state
    if not isinstance(foe, Hostile) and not (printed := state.printed(foe)).permits(shot.mode, shot.traits):
        return Refusal(f"Only {' or '.join(printed.attacks)} attacks can damage {foe.name}.", "OBJ-8")
    for rule in game.setup.hooked["forbids_attack"]:
        if refusal := rule.forbids_attack(game, soldier, foe, shot):
            return refusal
    if screener and not total(attack_bonuses(state, soldier, foe, shot, soldier.readied), "screening"):
        return Refusal(f"{foe.name} is screened by {screener.name}.", "ATK-9")
    return None


def attack_situation(state: CardState, soldier: Soldier, foe: Foe, shot: Shot) -> Situation:
    place, distance = traits_of(state, foe.space), abs(foe.space - soldier.space)
    if not isinstance(foe, Hostile):
        return Situation(place, distance, shot.mode, shot.traits, foe_traits(state, foe), shot.weapon)
    card = foe.card
    return Situation(
        place,
        distance,
        shot.mode,
        shot.traits,
        card.trait_set,
        shot.weapon,
        card.value,
        marks_of(state, foe) if state.varying else NO_TRAITS,
    )


def from_both(state: CardState, soldier: Soldier, foe: Foe, shot: Shot, stat: str, played: Sequence[Bonus] = ()) -> int:
    """The total of a modifier to an attack that either the attacker or the attacked Hostile may have."""
    if not state.varying:
        return 0
    bonuses = attack_bonuses(state, soldier, foe, shot, played)
    if isinstance(foe, Hostile):
        bonuses += in_force(state, foe, attack_situation(state, soldier, foe, shot), opponent=soldier)
    return total(bonuses, stat)


def attack_price(state: CardState, soldier: Soldier, foe: Foe, shot: Shot) -> int:
    """The XP that it costs to declare the attack. A result that needs no roll is not declared."""
    return max(0, from_both(state, soldier, foe, shot, "attack-cost", soldier.readied)) if shot.hit else 0


def suppress_kills(state: CardState, soldier: Soldier, foe: Foe, shot: Shot, played: Sequence[Bonus] = ()) -> bool:
    """A Fearless Hostile takes no Suppress, so none can become a Kill (ATK-10)."""
    can_be_suppressed = isinstance(foe, Hostile) and not foe.card.fearless
    return can_be_suppressed and from_both(state, soldier, foe, shot, "suppress-kills", played) > 0


def foe_traits(state: CardState, foe: Foe) -> frozenset[str]:
    return foe.card.trait_set if isinstance(foe, Hostile) else trait_set(state.printed(foe).traits)


def attack_bonuses(state: CardState, soldier: Soldier, foe: Foe, shot: Shot, extra: Sequence[Bonus]) -> list[Bonus]:
    return in_force(state, soldier, attack_situation(state, soldier, foe, shot), played=extra, weapon=shot.weapon)


def screener_of(state: CardState, foe: Foe, origin: int) -> Hostile | None:
    """A card that screens the foe from an attacker in that space."""
    if isinstance(foe, Hostile) and foe.card.screened_by is None and not foe.quarry:
        for other in state.hostiles:
            if other.card.screens is not None:
                break
        else:
            return None
    for screener in _would_screen(state, foe, origin):
        if not _leads_back(state, screener, foe, origin):
            return screener
    return None


def _would_screen(state: CardState, foe: Foe, origin: int) -> list[Hostile]:
    if isinstance(foe, Hostile):
        by_value = numbers(foe.card.screened_by)
        if foe.quarry:
            by_value |= numbers(state.objective.card.quarry_screened_by)
    else:
        by_value = numbers(state.printed(foe).screened_by)
    return [
        other
        for other in state.hostiles
        if (other.card.value in by_value or (other.card.screens is not None and _screens(other.card, foe)))
        and other.active
        and other is not foe
        and min(origin, foe.space) <= other.space <= max(origin, foe.space)
    ]


def _screens(card: HostileCard, foe: Foe) -> bool:
    return (
        isinstance(foe, Hostile)
        and foe.card.value in numbers(card.screens)
        and (card.screens_own or foe.card.name != card.name)
        and (not card.screens_only or has_trait(card.screens_only, foe.card.trait_set))
    )


def _leads_back(state: CardState, screener: Hostile, foe: Foe, origin: int) -> bool:
    """Whether the foe would screen its screener, directly or round a ring."""
    seen, open_ends = {screener.name}, [screener]
    while open_ends:
        for other in _would_screen(state, open_ends.pop(), origin):
            if other is foe:
                return True
            if other.name not in seen:
                seen.add(other.name)
                open_ends.append(other)
    return False
