"""How Hostiles move (HOS-7, HOS-11)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cards.notation import numbers
from mission.cardgame.rules.combat.hostile_attacks import can_reach
from mission.cardgame.rules.combat.hostiles import announce_entry, announce_exit
from mission.cardgame.rules.effects.lasting import has, on_moving
from mission.cardgame.rules.state.game_state import CardState, Hostile
from mission.cardgame.rules.state.log_events import HostileMoved

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def move_hostiles(game: CardGame) -> None:
    emptied = []
    for hostile in game.state.hostiles:
        if step := next_step(game, hostile):
            emptied.append(hostile.space)
            move_hostile(game, hostile, *step)
    for space in dict.fromkeys(emptied):  # This waits until all have moved, since another Hostile may have moved in.
        announce_exit(game, space)


def next_step(game: CardGame, hostile: Hostile, way: str = "usual") -> tuple[int, str] | None:
    """The step that it would take, and the words for that. A card's `way` moves even a suppressed Hostile."""
    state = game.state
    if is_immobile(state, hostile) or (way == "usual" and not hostile.active):
        return None
    if way == "usual":
        steps = _steps(game, hostile)
    else:
        step = 1 if way == "objective" else -1
        steps = [(step, "toward" if (state.soldier(hostile.target).space - hostile.space) * step > 0 else "away from")]
    for step, words in steps:
        if state.has_card(hostile.space + step) and not state.is_closed(hostile.space + step):
            return step, words
    return None


def move_hostile(game: CardGame, hostile: Hostile, step: int, way: str) -> None:
    hostile.space += step
    game.record(HostileMoved(hostile.name, hostile.space, hostile.target, way, id=hostile.id, rule="HOS-7"))
    on_moving(game, hostile)
    announce_entry(game, hostile)


def is_immobile(state: CardState, hostile: Hostile) -> bool:
    card = hostile.card
    if card.immobile or (card.immobile_after and hostile.killed >= card.immobile_after):
        return True
    return bool(state.lasting) and has(state, "no-move", hostile=hostile.id)


def _steps(game: CardGame, hostile: Hostile) -> list[tuple[int, str]]:
    """The steps that it would take, the first choice first (HOS-11)."""
    target, reach = game.state.soldier(hostile.target), numbers(hostile.card.range)
    gap = target.space - hostile.space
    if hostile.card.maintain is not None:  # KEY-2
        reach = frozenset((hostile.card.maintain,))
        if abs(gap) in reach:
            return []
    elif can_reach(game, hostile, target) if hostile.card.attack else abs(gap) in reach:
        return []
    toward = 1 if gap > 0 else -1
    if abs(gap) >= min(reach):
        return [(toward, "toward")]
    ahead = game.state.direction
    return [(-toward, "away from")] if gap else [(ahead, "away from"), (-ahead, "away from")]
