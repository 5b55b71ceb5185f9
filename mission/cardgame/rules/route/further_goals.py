"""The goals that an Objective of any kind may add: tasks, clear ground, a delivery and an escort (OBJ-18, OBJ-20)."""

from collections.abc import Iterator
from typing import NamedTuple

from cards.names import plural
from mission.cardgame.rules.state.game_state import CardState, Soldier

TASKS = "tasks.done"  # The key in `state.memory`.
CLEAR_WORDS = {"here": "in the Objective", "near": "in or next to the Objective", "everywhere": "in play"}
CLEAR_RANGES = {"here": 0, "near": 1, "everywhere": 99}


class UnmetGoal(NamedTuple):
    need: str  # What the team must still do.
    rule: str


def tasks_done(state: CardState) -> int:
    return int(state.memory.get(TASKS, 0))


def carriers(state: CardState) -> list[Soldier]:
    """The Soldiers who carry what the Objective wants delivered."""
    wanted = state.objective.card.deliver
    return [soldier for soldier in state.team if any(item.card.id == wanted for item in soldier.gear)]


def is_last_carrier(state: CardState, soldier: Soldier) -> bool:
    return state.objective.phase != "complete" and carriers(state) == [soldier]


def is_delivery_lost(state: CardState) -> bool:
    return bool(state.objective.card.deliver) and state.objective.phase != "complete" and not carriers(state)


def must_be_cleared(state: CardState, space: int) -> bool:
    clear = state.objective.card.clear
    return clear is not None and state.objective_space - space <= CLEAR_RANGES[clear]


def unmet_goals(state: CardState) -> Iterator[UnmetGoal]:
    card, end = state.objective.card, 1 if state.escaping else state.objective_space
    if (left := card.tasks - tasks_done(state)) > 0:
        yield UnmetGoal(f"do {plural(left, 'more task')}", "OBJ-18")
    if card.clear and any(must_be_cleared(state, hostile.space) for hostile in state.hostiles):
        yield UnmetGoal(f"leave no Hostile {CLEAR_WORDS[card.clear]}", "OBJ-18")
    if card.deliver and not any(soldier.space == end for soldier in carriers(state)):
        names = [item.card.name for soldier in state.team for item in soldier.gear if item.card.id == card.deliver]
        yield UnmetGoal(f"bring {names[0] if names else 'the delivery'} to space {end}", "OBJ-20")
    for soldier in state.soldiers if card.escort else ():
        if soldier.card.id == card.protect and soldier.space != end:
            yield UnmetGoal(f"bring {soldier.name} to space {end}", "OBJ-20")
