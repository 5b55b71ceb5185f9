"""Deploying, engaging and evading (KEY-4, HTH-1, KEY-2)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards.effects import Condition, bonus_of
from cards.kinds import Gear, WeaponCard
from mission.cardgame.rules.combat.hostiles import leave_play
from mission.cardgame.rules.effects.lasting import expire, has, is_deployed
from mission.cardgame.rules.effects.modifiers import bonus_to
from mission.cardgame.rules.moves import Deploy, Engage, Evade
from mission.cardgame.rules.state.effect_log_events import Deployed, Engaged, HostileLeft
from mission.cardgame.rules.state.effect_steps import Lasting
from mission.cardgame.rules.state.game_state import CardState, Soldier
from mission.cardgame.rules.turn.costs import actions_refusal, pay_xp, spend_action, suppressed, xp_refusal
from mission.cardgame.rules.turn.gear import items, lacks
from mission.core.errors import Refusal
from mission.core.moves import Move

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def _can_deploy(game: CardGame, card: Gear) -> bool:
    weapons = (item.card for mate in game.state.team for item in mate.gear if isinstance(item.card, WeaponCard))
    return bool(card.deployed) or any(card.id in weapon.mounts for weapon in weapons)


def deploy_refusal(game: CardGame, soldier: Soldier, move: Deploy) -> Refusal | None:
    held = items(soldier, move.card)
    if not held:
        return lacks(soldier, move.card, "KEY-4")
    card = held[0].card
    if not _can_deploy(game, card):
        return Refusal(f"{card.name} has nothing to deploy.", "KEY-4")
    if is_deployed(game.state, soldier, card.name):
        return Refusal(f"{card.name} is deployed already.", "KEY-4")
    return actions_refusal(soldier)


def deploy(game: CardGame, soldier: Soldier, move: Deploy) -> None:
    card = items(soldier, move.card)[0].card
    soldier.actions -= 1
    game.state.lasting += (Lasting(card.name, "deployed", "move", soldier=soldier.name),)
    for modifier in card.deployed:
        bonus = bonus_of(card.name, modifier)
        if bonus.is_for_attack:  # It serves the weapon itself, or the one that an attachment needs.
            only = Condition(weapon="/".join(card.needs)) if card.needs and not card.own_weapon else None
            bonus = replace(bonus, weapon=card.own_weapon, when=bonus.when or only)
        game.state.lasting += (Lasting(card.name, "bonus", "move", soldier=soldier.name, bonus=bonus),)
    game.record(Deployed(soldier.name, card.name, rule="KEY-4"))


def engage_cost(state: CardState, soldier: Soldier) -> int:
    card = state.route[soldier.space - 1].card
    return max(0, card.engage + bonus_to(state, soldier, "engage")) if card and card.engage else 0


def engage_refusal(game: CardGame, soldier: Soldier, move: Engage) -> Refusal | None:
    state = game.state
    hostile = state.hostile(move.foe)
    if hostile is None or hostile.space != soldier.space:
        return Refusal(f"{move.foe} is no Hostile in {soldier.name}'s Location.", "HTH-1")
    if not engage_cost(state, soldier):
        return Refusal("Engaging is free here: just attack.", "HTH-1")
    if has(state, "engaged", soldier.name, hostile.id):
        return Refusal(f"{soldier.name} has engaged {hostile.name} already.", "HTH-1")
    if "engage" in soldier.grants:
        return suppressed(soldier) if soldier.suppress else None
    return actions_refusal(soldier, engage_cost(state, soldier))


def engage(game: CardGame, soldier: Soldier, move: Engage) -> None:
    state, hostile = game.state, game.state.hostile(move.foe)
    assert hostile is not None
    if "engage" in soldier.grants:
        spend_action(soldier, "engage")
    else:
        soldier.actions -= engage_cost(state, soldier)
    expire(game, lambda each: (each.what, each.soldier, each.until) == ("counter", soldier.name, "move"))
    state.lasting += (Lasting(hostile.name, "engaged", "move", soldier=soldier.name, hostile=hostile.id),)
    game.record(Engaged(soldier.name, hostile.name, id=hostile.id, rule="HTH-1"))


def evade_refusal(game: CardGame, soldier: Soldier, move: Evade) -> Refusal | None:
    hostile = game.state.hostile(move.foe)
    if hostile is None or hostile.card.evade is None:
        return Refusal(f"{move.foe} is no Hostile with Evade.", "KEY-2")
    if hostile.marked or hostile.quarry:
        return Refusal(f"The Objective calls for {hostile.name}, so it cannot be evaded.", "KEY-2")
    return xp_refusal(game, soldier, hostile.card.evade)


def evade(game: CardGame, soldier: Soldier, move: Evade) -> None:
    hostile = game.state.hostile(move.foe)
    assert hostile is not None and hostile.card.evade is not None
    game.record(HostileLeft(hostile.name, f"as {soldier.name} evades it", id=hostile.id, rule="KEY-2"))
    pay_xp(game, soldier, hostile.card.evade)
    leave_play(game, hostile)


def tactic_moves(game: CardGame, soldier: Soldier) -> Iterator[Move]:
    """The moves that may be legal. Any Soldier may evade, but only the one with the most XP is listed."""
    state = game.state
    if soldier.actions:
        gear = {item.card.id: item.card for item in soldier.gear}
        yield from (Deploy(soldier.name, card.id) for card in gear.values() if _can_deploy(game, card))
    if soldier.actions or "engage" in soldier.grants:
        yield from (Engage(soldier.name, hostile.name) for hostile in state.hostiles_in(soldier.space))
    evasive = [hostile for hostile in state.hostiles if hostile.card.evade]
    if evasive and soldier is max(state.team, key=lambda mate: mate.xp):
        yield from (Evade(soldier.name, hostile.name) for hostile in evasive)
