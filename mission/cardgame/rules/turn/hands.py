"""Hands, and the Discard and Draw (TRN-5)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards.kinds import ActionCard, HandCard, LocationCard
from mission.cardgame.rules.effects.modifiers import bonus_to
from mission.cardgame.rules.moves import Redraw
from mission.cardgame.rules.state.game_state import CardState, Redrawing, Soldier
from mission.cardgame.rules.state.log_events import Discarded
from mission.cardgame.rules.turn.costs import action_refusal, spend_action
from mission.cardgame.rules.turn.piles import discard, draw_cards, take_from_hand
from mission.core.errors import Refusal
from mission.core.events import Note

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def held_card(game: CardGame, soldier: Soldier, card_id: str) -> HandCard | None:
    """A real hand may hold any card of the decks."""
    for card in soldier.hand:
        if card.id == card_id:
            return card
    named = game.known_cards().get(card_id) if soldier.unseen else None
    return named if isinstance(named, ActionCard | LocationCard) else None


def not_held(soldier: Soldier, what: str, rule: str) -> Refusal:
    if soldier.card.kind != "player":
        return Refusal(f"{soldier.name} is no Player Soldier, and has no hand.", "SET-3")
    return Refusal(f"{soldier.name} holds no {what}.", rule)


def discardable(soldier: Soldier) -> list[str]:
    """What a `discard` can name: each different card, or nothing when the hand is real."""
    return [""] if soldier.unseen else list({card.id: None for card in soldier.hand})


def give_up(game: CardGame, soldier: Soldier, card_id: str, rule: str) -> HandCard | None:
    """Take a discard from the hand. The caller puts a known card on its pile."""
    card = held_card(game, soldier, card_id)
    game.record(Discarded(soldier.name, card.name if card else "a card", rule=rule))
    if card is None:
        soldier.unseen -= 1
    else:
        take_from_hand(game, soldier, card)
    return card


def hand_size(state: CardState, soldier: Soldier) -> int:
    return soldier.health + bonus_to(state, soldier, "hand-size")


def redraw_refusal(game: CardGame, soldier: Soldier, move: Redraw) -> Refusal | None:
    if soldier.card.kind != "player":
        return not_held(soldier, "cards", "TRN-5")
    return action_refusal(soldier, "redraw") if soldier.suppress or not soldier.actions else None


def redraw(game: CardGame, soldier: Soldier, move: Redraw) -> None:
    spend_action(soldier, "redraw")
    game.record(Note(f"{soldier.name} begins a Discard and Draw", rule="TRN-5"))
    game.state.pending += (Redrawing(soldier.name),)


def discard_to_redraw(game: CardGame, redrawing: Redrawing, card_id: str) -> None:
    if card := give_up(game, game.state.soldier(redrawing.soldier), card_id, "TRN-5"):
        game.state.revise(replace(redrawing, discarded=(*redrawing.discarded, card)))


def draw_up(game: CardGame, redrawing: Redrawing) -> None:
    state = game.state
    state.pending = state.pending[1:]
    soldier = state.soldier(redrawing.soldier)
    draw_cards(game, soldier, hand_size(state, soldier) - soldier.hand_count, "TRN-5")
    for card in redrawing.discarded:
        discard(game, card)
