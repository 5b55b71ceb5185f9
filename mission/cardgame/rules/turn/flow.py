"""The two flows of the card game."""

from mission.cardgame.rules.state.game_state import CardState
from mission.core.flow import Flow, Transition


def nothing_waits(state: CardState) -> bool:
    return not state.pending and not state.attackers


def time_is_left(state: CardState) -> bool:
    return state.timer > 0


def has_result(state: CardState) -> bool:
    return state.result is not None


TURN_FLOW = Flow(
    "The turn",
    [
        Transition("set-up", "next", "soldier turn", nothing_waits),
        Transition("soldier turn", "end", "objective check", nothing_waits),
        Transition("objective check", "next", "reinforce", nothing_waits),
        Transition("reinforce", "next", "attack", nothing_waits),
        Transition("attack", "next", "close range", nothing_waits),
        Transition("close range", "next", "remove suppress"),
        Transition("remove suppress", "next", "timer"),
        Transition("timer", "next", "soldier turn", time_is_left),
        Transition("*", "finish", "over", has_result),
    ],
)

OBJECTIVE_FLOW = Flow(
    "The Objective",
    [
        Transition("inactive", "activate", "active"),
        Transition("inactive", "start active", "active"),
        Transition("active", "complete", "complete"),
    ],
)
