"""Plays on from a move to the next choice (TRN-1)."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from mission.cardgame.rules.combat.hostile_attacks import next_attacker
from mission.cardgame.rules.turn import hostile_turn, soldier_turn
from mission.cardgame.rules.turn.flow import TURN_FLOW
from mission.cardgame.rules.turn.pending import choices, go_on
from mission.cardgame.rules.turn.result import check_result
from mission.core.moves import Move

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame

STEPS: dict[str, Callable[[CardGame], None]] = {
    "set-up": soldier_turn.set_up,
    "soldier turn": soldier_turn.begin_turn,
    "objective check": soldier_turn.end_turn,
    "reinforce": hostile_turn.reinforce,
    "attack": hostile_turn.begin_attacks,
    "close range": hostile_turn.close_range,
    "remove suppress": hostile_turn.remove_suppress,
    "timer": hostile_turn.advance_timer,
}


def play_on(game: CardGame) -> list[Move] | None:
    """Returns the legal moves at the point where it stopped, if it had to list them."""
    state = game.state
    while state.result is None:
        if state.due:
            state.pending, state.due = state.due + state.pending, ()
        if state.pending:
            if offered := choices(game, state.pending[0]):
                return offered
            go_on(game, state.pending[0])
        elif not state.step_done:
            if game.halt_at == state.phase:
                return None
            state.step_done = True
            STEPS[state.phase](game)
        else:
            check_result(game)
            if state.result is not None or state.pending or state.due:
                continue
            if state.attackers:
                next_attacker(game)
            elif state.phase == "soldier turn":
                return None
            else:
                TURN_FLOW.fire(state, "next")
                state.step_done = False
    return None
