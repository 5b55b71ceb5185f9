"""The points at which a card's effects wait for the player: a choice, a free Action or a reaction (CRD-13)."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from cards.kinds import ActionCard
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.combat.soldier_attacks import attack_moves
from mission.cardgame.rules.combat.targeting import foe_refusal
from mission.cardgame.rules.effects.handlers.compound import payer_of
from mission.cardgame.rules.effects.playing_cards import aims, card_moves, has_card_for
from mission.cardgame.rules.effects.resolving import run
from mission.cardgame.rules.route.movement import walk_refusal
from mission.cardgame.rules.state.effect_log_events import Chose
from mission.cardgame.rules.state.effect_steps import Acting, Choosing, Offer, Resolving, Window
from mission.cardgame.rules.state.game_state import Foe, Soldier
from mission.cardgame.rules.turn.costs import cost_refusal, owed_steps, pay
from mission.cardgame.rules.turn.gear import reload_refusal
from mission.cardgame.rules.turn.hands import redraw_refusal
from mission.cardgame.rules.turn.piles import without
from mission.cardgame.rules.turn.timing import present_moment
from mission.core.moves import Move, Pass

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def moves_during_effects(game: CardGame, waiting: Resolving | Choosing | Acting | Window) -> list[Move]:
    if isinstance(waiting, Resolving) or not game.state.team:
        return []
    if isinstance(waiting, Choosing):
        moves: list[Move] = [
            m.ChooseOption(number, offer.label)
            for number, offer in enumerate(waiting.options, 1)
            if not cost_refusal(game, _payer(game, waiting, offer), offer.pay)
        ]
        return [Pass(), *moves] if moves and waiting.may else moves
    moves = _free_moves(game, waiting) if isinstance(waiting, Acting) else _answers(game, waiting)
    return [Pass(), *moves] if moves or _real_hand_may_answer(game, waiting) else []


def _payer(game: CardGame, choosing: Choosing, offer: Offer) -> Soldier:
    return game.state.soldier(offer.payer) if offer.payer else payer_of(game.state, choosing.cause)


def _answers(game: CardGame, window: Window) -> list[Move]:
    soldiers = [soldier for soldier in game.state.team if has_card_for(game, soldier, window.timing)]
    return [move for soldier in soldiers for move in card_moves(game, soldier, present_moment(game))]


def _real_hand_may_answer(game: CardGame, waiting: Acting | Window) -> bool:
    """The game cannot see the cards, so it stops wherever a card of the deck could be played."""
    if not (game.setup.hidden_hands and isinstance(waiting, Window)):
        return False
    cards = [
        card for card in game.known_cards().values() if isinstance(card, ActionCard) and waiting.timing in card.timings
    ]
    soldiers = [soldier for soldier in game.state.team if soldier.unseen]
    return any(
        not game.check_move(m.Play(soldier.name, card.id, on))
        for card in cards
        for soldier in soldiers
        for on in aims(game, card)
    )


def _free_moves(game: CardGame, acting: Acting) -> list[Move]:
    state, name = game.state, acting.soldier
    soldier = state.soldier(name)
    if soldier.status != "in play" or not (soldier.health or acting.falling) or acting.action not in soldier.grants:
        return []
    if acting.action == "attack":
        foes: list[Foe] = [*state.hostiles, *state.all_targets]
        return list(attack_moves(game, soldier, [foe for foe in foes if not foe_refusal(game, foe)]))
    if acting.action == "move":
        walks = [m.Walk(name, soldier.space + step) for step in (state.direction, -state.direction)]
        return [walk for walk in walks if not walk_refusal(game, soldier, walk)]
    if acting.action == "reload":
        reloads = dict.fromkeys(m.Reload(name, item.card.id) for item in soldier.gear)
        return [reload for reload in reloads if not reload_refusal(game, soldier, reload)]
    return [] if redraw_refusal(game, soldier, m.Redraw(name)) else [m.Redraw(name)]


def decline(game: CardGame, waiting: Resolving | Choosing | Acting) -> None:
    state = game.state
    state.pending = state.pending[1:]
    if isinstance(waiting, Acting) and waiting.action in (soldier := state.soldier(waiting.soldier)).grants:
        soldier.grants = without(soldier.grants, waiting.action)
    run(game, waiting.steps if isinstance(waiting, Resolving) else waiting.then)


def choose(game: CardGame, choosing: Choosing, move: m.ChooseOption) -> None:
    offer, cause = choosing.options[move.option - 1], choosing.cause
    game.state.pending = game.state.pending[1:]
    # An effect that has the player pick something logs the pick itself.
    if not any(step.cause.picked for step in offer.steps):
        game.record(Chose(cause.source, offer.label, rule="CRD-13"))
    payer = _payer(game, choosing, offer)
    run(game, (*owed_steps(pay(game, payer, offer.pay), cause, payer), *offer.steps, *choosing.then))


def act(game: CardGame, acting: Acting, carry_out: Callable[[], None]) -> None:
    """Takes the free Action. Anything that it starts is resolved before the rest of the card and other pending work."""
    state = game.state
    behind, state.pending = state.pending[1:], ()
    carry_out()
    state.pending += (Resolving(acting.then), *behind)
