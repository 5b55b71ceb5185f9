"""Health, Suppress, and Soldiers leaving play (WND-1, WND-2)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mission.cardgame.rules.combat.hostiles import withdraw_counters
from mission.cardgame.rules.effects.lasting import on_leaving
from mission.cardgame.rules.effects.modifiers import bonus_to
from mission.cardgame.rules.effects.triggers import announce
from mission.cardgame.rules.moves import Remove
from mission.cardgame.rules.route.further_goals import is_last_carrier
from mission.cardgame.rules.state.game_state import CardState, Soldier, Status
from mission.cardgame.rules.state.log_events import Healed, LeftPlay, Suppressed, Wounded
from mission.cardgame.rules.turn.piles import discard
from mission.core.errors import Refusal
from mission.core.events import Note

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def set_health(soldier: Soldier, health: int) -> None:
    """The Soldier's remaining Actions change at once to fit their new Health row (WND-3)."""
    card, health = soldier.card, max(0, min(health, soldier.card.health))
    soldier.actions = max(0, soldier.actions + card.row(health).actions - card.row(soldier.health).actions)
    soldier.health = health


def wound(game: CardGame, soldier: Soldier, wounds: int, cause: str, rule: str) -> None:
    """A Soldier at Health 0 is Downed later, by `check_result`, once the Action or card has resolved."""
    if stood := soldier.health:
        soldier.wounded_by = cause
    set_health(soldier, soldier.health - wounds)
    game.record(Wounded(soldier.name, wounds, soldier.health, cause, rule=rule))
    if stood and not soldier.health:
        announce(game, "falling", [soldier], soldier.space)
    announce(game, "wounded", [soldier], soldier.space)


def heal(game: CardGame, soldier: Soldier, amount: int) -> None:
    before = soldier.health
    if before:
        set_health(soldier, before + max(0, amount))
    game.record(Healed(soldier.name, soldier.health - before, soldier.health, rule="WND-1"))
    if soldier.health > before:
        announce(game, "healed", [soldier], soldier.space)


def suppress(game: CardGame, soldier: Soldier, counters: int, cause: str, rule: str) -> None:
    if game.state.varying and bonus_to(game.state, soldier, "no-suppress"):
        game.record(Note(f"{soldier.name} ignores a Suppress", rule="ATK-10"))
        return
    soldier.suppress += counters
    game.record(Suppressed(soldier.name, cause, soldier.suppress, rule=rule))
    announce(game, "suppressed", [soldier], soldier.space)


def is_protected(state: CardState, soldier: Soldier) -> bool:
    return soldier.card.id in (state.mission.protect, state.objective.card.protect)


def down(game: CardGame, soldier: Soldier) -> None:
    announce(game, "downed", [soldier], soldier.space)
    if game.state.escaping:
        _leave_play(game, soldier, "kia", "ESC-6")
    else:
        _leave_play(game, soldier, "downed", "WND-1")


def remove_refusal(game: CardGame, soldier: Soldier, move: Remove) -> Refusal | None:
    if game.state.escaping:
        return Refusal("No Soldier can be Removed during an escape.", "ESC-5")
    if is_protected(game.state, soldier):
        return Refusal(f"{soldier.name} must be kept safe to the end, and cannot be Removed.", "END-9")
    if game.state.objective.card.deliver and is_last_carrier(game.state, soldier):
        return Refusal(f"{soldier.name} carries what must be delivered, and cannot be Removed.", "OBJ-20")
    for hostile in game.state.hostiles:
        if hostile.space == soldier.space:
            return Refusal(f"{hostile.name} is in {soldier.name}'s Location.", "WND-2")
    return None


def remove(game: CardGame, soldier: Soldier, move: Remove) -> None:
    _leave_play(game, soldier, "removed", "WND-2")


def _leave_play(game: CardGame, soldier: Soldier, status: Status, rule: str) -> None:
    soldier.status = status
    for card in soldier.hand + soldier.retained:
        discard(game, card)
    soldier.hand, soldier.retained, soldier.gear = (), (), ()
    soldier.unseen = soldier.actions = 0
    withdraw_counters(game.state, soldier)
    on_leaving(game, soldier)
    game.record(LeftPlay(soldier.name, status, rule=rule))
    for route_rule in game.setup.rules:
        route_rule.on_soldier_left(game, soldier)
