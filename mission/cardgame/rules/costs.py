"""Paying Actions and XP (TRN-3, TRN-4, CRD-3)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cards.effects import Cost
from cards.names import plural
from mission.cardgame.rules.events import PaidXp
from mission.cardgame.rules.piles import without
from mission.cardgame.rules.state import CardState, Soldier
from mission.core.errors import Refusal

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def suppressed(soldier: Soldier) -> Refusal:
    return Refusal(f"{soldier.name} is suppressed, and must recover first.", "TRN-4")


def actions_refusal(soldier: Soldier, actions: int = 1) -> Refusal | None:
    if actions and soldier.suppress:
        return suppressed(soldier)
    if soldier.actions < actions:
        return Refusal(f"That takes {plural(actions, 'Action')}, and {soldier.name} has {soldier.actions}.", "TRN-3")
    return None


def action_refusal(soldier: Soldier, action: str) -> Refusal | None:
    """Why the Soldier can neither use a grant for this nor spend an Action on it."""
    if action not in soldier.grants:
        return actions_refusal(soldier)
    return suppressed(soldier) if soldier.suppress and action in ("move", "attack") else None


def spend_action(soldier: Soldier, action: str) -> bool:
    """Use a card's grant if there is one. True if it took an Action instead."""
    if action in soldier.grants:
        soldier.grants = without(soldier.grants, action)
        return False
    soldier.actions -= 1
    return True


def xp_within_reach(game: CardGame, soldier: Soldier) -> int:
    if not game.setup.options.shared_xp:
        return soldier.xp
    xp = 0
    for mate in game.state.soldiers:
        if mate.status == "in play":
            xp += mate.xp
    return xp


def xp_refusal(game: CardGame, soldier: Soldier, xp: int) -> Refusal | None:
    if xp > soldier.xp and xp > (has := xp_within_reach(game, soldier)):
        who = "the team" if game.setup.options.shared_xp else soldier.name
        return Refusal(f"That takes {xp} XP, and {who} has {has}.", "CRD-3")
    return None


def xp_shares(state: CardState, soldier: Soldier, xp: int, named: str | None = None) -> dict[str, int]:
    """Who pays how much: a named payer first, then the acting Soldier, then the team-mates in team order."""
    shares = {}
    for name in dict.fromkeys((named or soldier.name, soldier.name, *(mate.name for mate in state.team))):
        if paid := min(xp, state.soldier(name).xp):
            shares[name] = paid
            xp -= paid
    return shares


def pay_xp(game: CardGame, soldier: Soldier, xp: int) -> None:
    for name, paid in xp_shares(game.state, soldier, xp, game.payer).items() if xp else ():
        payer = game.state.soldier(name)
        payer.xp -= paid
        game.record(PaidXp(name, paid, payer.xp, rule="CRD-3"))


def cost_refusal(game: CardGame, soldier: Soldier, cost: Cost, extra_xp: int = 0) -> Refusal | None:
    if not (cost.actions or cost.xp or extra_xp):
        return None
    return actions_refusal(soldier, cost.actions) or xp_refusal(game, soldier, cost.xp + extra_xp)


def pay(game: CardGame, soldier: Soldier, cost: Cost, extra_xp: int = 0) -> None:
    soldier.actions -= cost.actions
    pay_xp(game, soldier, cost.xp + extra_xp)
