"""Pending work: the choices that it offers, and how it goes on when the player takes none."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cards.effects import TakeSuppress, Wound
from mission.cardgame.rules.combat.hostile_attacks import advance_attack
from mission.cardgame.rules.combat.hostile_moves import move_hostiles
from mission.cardgame.rules.combat.soldier_attacks import resolve_attack
from mission.cardgame.rules.effects.choices import decline, moves_during_effects
from mission.cardgame.rules.effects.handlers.event_cards import unfold
from mission.cardgame.rules.effects.modifiers import bonus_to
from mission.cardgame.rules.effects.playing_cards import card_moves, has_card_for
from mission.cardgame.rules.effects.resolving import resolve, run
from mission.cardgame.rules.moves import Discard, DrawUp, Pay
from mission.cardgame.rules.route.movement import discard_to_enter, enter, owed, payers, payment_moves
from mission.cardgame.rules.state.effect_log_events import EventEnded
from mission.cardgame.rules.state.effect_steps import (
    Acting,
    Cause,
    Choosing,
    ClosingRange,
    Resolving,
    Unfolding,
    Window,
)
from mission.cardgame.rules.state.game_state import (
    AttackStep,
    CardState,
    Declared,
    Demand,
    Entering,
    Incoming,
    Pending,
    Redrawing,
    Soldier,
    Upkeep,
)
from mission.cardgame.rules.turn.costs import pay_xp, xp_refusal
from mission.cardgame.rules.turn.hands import discard_to_redraw, discardable, draw_up
from mission.cardgame.rules.turn.piles import discard_event, set_aside, without
from mission.cardgame.rules.turn.timing import NEVER, present_moment
from mission.core.errors import Refusal
from mission.core.events import Note
from mission.core.moves import Move, Pass

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


ANSWERABLE = (Incoming, Declared, AttackStep)


def choices(game: CardGame, waiting: Pending) -> list[Move]:
    """The list is empty when there is nothing to decide, so the game never stops to offer only `pass`."""
    state = game.state
    if isinstance(waiting, ANSWERABLE):
        # A real hand's cards are named on the dice line, which is past once a Soldier's attack is rolled.
        is_named = game.setup.hidden_hands and not (isinstance(waiting, Declared) and waiting.faces)
        reactions = [] if is_named else _reactions(game, waiting)
        return [Pass(), *reactions] if reactions else []
    if isinstance(waiting, Entering):
        payments: list[Move] = list(payment_moves(game, waiting))
        return [] if game.setup.hidden_hands and len(payments) == 1 else payments
    if isinstance(waiting, Redrawing):
        discards = [Discard(waiting.soldier, card_id) for card_id in discardable(state.soldier(waiting.soldier))]
        return [DrawUp(), *discards] if discards else []
    if isinstance(waiting, ClosingRange) or (isinstance(waiting, Demand) and _is_idle(state, waiting)):
        return []
    if isinstance(waiting, Bill):
        return [] if pay_refusal(game, waiting) else [Pay(), Pass()]
    return moves_during_effects(game, waiting)


def _reactions(game: CardGame, waiting: Declared | AttackStep | Incoming) -> list[Move]:
    timing: str = waiting.stage if type(waiting) is Incoming else "attack-step"
    if type(waiting) is Declared:
        timing = "rolled" if waiting.faces else "attack"
    moves: list[Move] = []
    moment = None
    for soldier in game.state.soldiers:
        if soldier.status == "in play" and has_card_for(game, soldier, timing):
            moment = moment or present_moment(game)
            if moment is NEVER:
                break
            moves += card_moves(game, soldier, moment)
    return moves


def go_on(game: CardGame, waiting: Pending) -> None:
    state = game.state
    match waiting:  # The commonest cases come first.
        case Incoming():
            advance_attack(game, waiting)
        case Declared():
            resolve_attack(game, waiting)
        case AttackStep() | Window():
            state.pending = state.pending[1:]
        case Entering():
            able = [payer for payer in payers(state, state.soldier(waiting.soldier)) if payer.unseen]
            if able and owed(state, waiting) > 0:  # Real cards are only counted.
                discard_to_enter(game, waiting, able[0], "")
            else:
                enter(game, waiting)
        case Redrawing():
            draw_up(game, waiting)
        case ClosingRange():
            state.pending = state.pending[1:]
            move_hostiles(game)
        case Resolving() | Choosing() | Acting():
            decline(game, waiting)
        case Unfolding():
            state.pending = state.pending[1:]
            run(game, unfold(game, waiting))
        case Demand():
            state.pending = state.pending[1:]
            if waiting.xp is not None and not _is_idle(state, waiting):
                game.record(Note(f"The {waiting.xp} XP for {waiting.source} goes unpaid", rule=waiting.rule))
            if not _is_void(state, waiting):
                cause = Cause(
                    waiting.source,
                    waiting.soldiers,
                    waiting.space,
                    on=waiting.on,
                    subject=waiting.subject,
                    event=waiting.event,
                )
                resolve(game, waiting.effects, cause)
        case Upkeep():
            state.pending = state.pending[1:]
            soldier = state.soldier(waiting.soldier)
            soldier.retained = without(soldier.retained, waiting.card)
            set_aside(game, waiting.card)
            game.record(Note(f"{soldier.name} does not retain {waiting.card.name}", rule="TRN-7"))


def _threatened(state: CardState, demand: Demand) -> list[Soldier]:
    return [soldier for soldier in state.team if soldier.name in demand.soldiers]


def _is_void(state: CardState, demand: Demand) -> bool:
    """Whether this is the text of a Hostile that a card removed as it was drawn."""
    on_arrival = demand.rule == "HOS-10" or demand.xp is None
    return on_arrival and demand.subject > 0 and state.hostile(demand.source) is None


def _is_idle(state: CardState, demand: Demand) -> bool:
    """Whether the demand threatens only Soldiers, and no Soldier is there to suffer it."""
    if _is_void(state, demand):
        return True
    return not _threatened(state, demand) and all(isinstance(each, TakeSuppress | Wound) for each in demand.effects)


Bill = Demand | Upkeep | Unfolding


def bill(state: CardState, waiting: Bill) -> tuple[Soldier, int | None]:
    if isinstance(waiting, Upkeep):
        soldier = state.soldier(waiting.soldier)
        return soldier, max(0, (waiting.card.retain or 0) + bonus_to(state, soldier, "retain"))
    if isinstance(waiting, Unfolding):
        return max(state.team, key=lambda soldier: soldier.xp), waiting.card.evade
    return max(_threatened(state, waiting) or state.team, key=lambda soldier: soldier.xp), waiting.xp


def pay_refusal(game: CardGame, waiting: Pending) -> Refusal | None:
    if isinstance(waiting, Bill):
        payer, xp = bill(game.state, waiting)
        if xp is not None:
            return xp_refusal(game, payer, xp)
    return Refusal("No XP is due now.", "CRD-3")


def pay_up(game: CardGame, waiting: Bill) -> None:
    payer, xp = bill(game.state, waiting)
    game.state.pending = game.state.pending[1:]
    if isinstance(waiting, Upkeep):
        game.record(Note(f"{payer.name} retains {waiting.card.name}", rule="CRD-4"))
    elif isinstance(waiting, Unfolding):
        discard_event(game, waiting.card)
        game.record(EventEnded(waiting.card.name, "is evaded", rule="KEY-2"))
    else:
        game.record(Note(f"{payer.name} buys off {waiting.source}", rule=waiting.rule))
    pay_xp(game, payer, xp or 0)


def discard_for(game: CardGame, waiting: Pending, move: Discard) -> None:
    if isinstance(waiting, Entering):
        discard_to_enter(game, waiting, game.state.soldier(move.soldier), move.card)
    elif isinstance(waiting, Redrawing):
        discard_to_redraw(game, waiting, move.card)


def unfinished(game: CardGame, waiting: Pending) -> Refusal:
    """Why no other move is legal until the pending work is finished."""
    match waiting:
        case Entering():
            return Refusal(
                f"{waiting.soldier} is entering space {waiting.space}: discard {owed(game.state, waiting)} more.",
                "LOC-5",
            )
        case Redrawing():
            return Refusal(f"{waiting.soldier} is in a Discard and Draw: discard, or draw.", "TRN-5")
        case Demand():
            return Refusal(f"{waiting.source} demands {waiting.xp} XP: pay, or pass.", waiting.rule)
        case Upkeep():
            return Refusal(f"Retain is due for {waiting.card.name}: pay, or pass.", "TRN-7")
        case Choosing():
            return Refusal(f"{waiting.prompt} Choose one of its options first.", "CRD-13")
        case Acting() | Unfolding():
            return Refusal(waiting.prompt, "CRD-13")
    return Refusal("A reaction is open: play a card, or pass.", "CRD-1")
