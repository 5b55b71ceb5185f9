"""Who would pay a move's XP, and naming someone else (CRD-3). Nothing here changes the game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cards.kinds import LocationCard
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.combat.soldier_attacks import ready_weapons
from mission.cardgame.rules.effects.handlers.compound import payer_of
from mission.cardgame.rules.effects.playing_cards import bonuses_from
from mission.cardgame.rules.state.effect_steps import Choosing
from mission.cardgame.rules.state.game_state import Soldier
from mission.cardgame.rules.turn.costs import xp_shares
from mission.cardgame.rules.turn.hands import held_card
from mission.cardgame.rules.turn.pending import Bill, bill
from mission.cardgame.rules.turn.timing import present_moment
from mission.core.errors import Refusal
from mission.core.moves import Move

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def _due(game: CardGame, move: Move) -> tuple[Soldier, int] | None:
    state = game.state
    if isinstance(move, m.Pay) and state.pending and isinstance(waiting := state.pending[0], Bill):
        soldier, xp = bill(state, waiting)
        return soldier, xp or 0
    if isinstance(move, m.CardMove | m.UpgradeBonus):
        return state.soldier(move.soldier), bonuses_from(game, move, present_moment(game))[1]
    if isinstance(move, m.ChooseOption) and state.pending and isinstance(choosing := state.pending[0], Choosing):
        return payer_of(state, choosing.cause), choosing.options[move.option - 1].pay.xp
    if isinstance(move, m.Evade) and (hostile := state.hostile(move.foe)):
        return state.soldier(move.soldier), hostile.card.evade or 0
    if isinstance(move, m.Attack):
        soldier = state.soldier(move.soldier)
        style = ready_weapons(soldier)[move.weapon].styles.get(move.mode)
        return (soldier, style.xp) if style else None
    if isinstance(move, m.Activate):
        return state.soldier(move.soldier), state.objective.card.pay.xp
    if isinstance(move, m.Place):
        soldier = state.soldier(move.soldier)
        if isinstance(card := held_card(game, soldier, move.card), LocationCard):
            return soldier, card.pay.xp
    return None


def who_pays(game: CardGame, move: Move) -> dict[str, int]:
    """The XP that each Soldier would pay for a legal move."""
    plain, named = (move.move, move.payer) if isinstance(move, m.PaidBy) else (move, None)
    due = _due(game, plain)
    return xp_shares(game.state, *due, named) if due else {}


def other_payers(game: CardGame, move: Move) -> list[m.PaidBy]:
    """The legal move again, for each Soldier whose naming would change who pays."""
    usual = who_pays(game, move)
    named = [m.PaidBy(move, soldier.name) for soldier in game.state.team] if usual else []
    return [each for each in named if not payer_refusal(game, each) and who_pays(game, each) != usual]


def payer_refusal(game: CardGame, move: m.PaidBy) -> Refusal | None:
    """Why the named Soldier cannot pay for a move that is otherwise legal."""
    due = _due(game, move.move)
    if due is None or not due[1]:
        return Refusal("That costs no XP.", "CRD-3")
    if not game.setup.options.shared_xp and move.payer != due[0].name:
        return Refusal(f"With shared_xp off, only {due[0].name} can pay.", "CRD-3")
    if not any(soldier.name == move.payer and soldier.xp for soldier in game.state.team):
        return Refusal(f"{move.payer} has no XP to pay with.", "CRD-3")
    return None


def split_payer(verb: str, words: Sequence[str]) -> tuple[Sequence[str], str] | None:
    """The words before "paid by" and the name after it. `pay bo` is short for `pay paid by bo`."""
    lower = [word.lower() for word in words]
    for at in range(len(words) - 2):
        if lower[at : at + 2] == ["paid", "by"]:
            return words[:at], " ".join(words[at + 2 :])
    return ((), " ".join(word for word in lower if word != "by")) if verb == "pay" and words else None
