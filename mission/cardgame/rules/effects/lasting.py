"""The effects that stay in force, and the moments at which they end (CRD-14)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from mission.cardgame.rules.route.alterations import refresh_location
from mission.cardgame.rules.state.effect_log_events import EventEnded
from mission.cardgame.rules.state.effect_steps import Lasting
from mission.cardgame.rules.state.game_state import CardState, Hostile, Soldier
from mission.cardgame.rules.turn.piles import discard_event

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


MOST_COUNTERS = 99


def has(state: CardState, what: str, soldier: str | None = None, hostile: int | None = None) -> bool:
    return any((each.what, each.soldier, each.hostile) == (what, soldier, hostile) for each in state.lasting)


def counters_of(state: CardState, soldier: Soldier) -> Counter[str]:
    return Counter(each.source for each in state.lasting if each.what == "counter" and each.soldier == soldier.name)


def gain_counters(state: CardState, soldier: Soldier, name: str, amount: int, fixed: bool = False) -> None:
    amount = min(amount, MOST_COUNTERS - counters_of(state, soldier).total())
    state.lasting += (Lasting(name, "counter", "move" if fixed else "mission", soldier=soldier.name),) * amount


def counter_named(state: CardState, soldier: Soldier, name: str) -> Lasting | None:
    held = (each for each in state.lasting if each.what == "counter" and each.soldier == soldier.name)
    return next((each for each in held if each.source.lower() == name.lower()), None)


def take(state: CardState, lasting: Lasting) -> None:
    at = state.lasting.index(lasting)
    state.lasting = state.lasting[:at] + state.lasting[at + 1 :]


def is_deployed(state: CardState, soldier: Soldier, name: str) -> bool:
    return any((each.what, each.soldier, each.source) == ("deployed", soldier.name, name) for each in state.lasting)


def expire(game: CardGame, is_over: Callable[[Lasting], bool]) -> None:
    """Ends the lasting effects that are over. An Event that ends is discarded, and all its effects end with it."""
    state = game.state
    ended = [each for each in state.lasting if each.card and is_over(each)]
    events = {each.event for each in ended}
    altered = [each.space for each in state.lasting if each.what == "altered"]
    state.lasting = tuple([each for each in state.lasting if not is_over(each) and each.event not in events])
    for space in altered:
        refresh_location(state, space or 1)
    state.obstacles = [obstacle for obstacle in state.obstacles if obstacle.event not in events]
    for each in ended:
        assert each.card is not None
        discard_event(game, each.card)
        game.record(EventEnded(each.source, rule="EVT-1"))


def at_new_turn(game: CardGame) -> None:
    state = game.state
    if state.lasting:
        expire(game, lambda each: each.until == "turn")
    for hostile in state.hostiles:
        hostile.fresh = False
    # These are read for every listed move, so each Soldier holds their own.
    for soldier in state.team:
        soldier.used, soldier.grants, soldier.bonuses, soldier.readied = (), (), (), ()


def on_moving(game: CardGame, piece: Soldier | Hostile) -> None:
    if game.state.lasting:
        expire(game, lambda each: each.until == "move" and _is_on(each, piece))


def on_leaving(game: CardGame, piece: Soldier | Hostile) -> None:
    if game.state.lasting:
        expire(game, lambda each: _is_on(each, piece))


def on_parting(game: CardGame, soldier: Soldier, gear: str) -> None:
    """Gear that is dropped or passed is no longer deployed."""
    if game.state.lasting:
        expire(game, lambda each: (each.soldier, each.source, each.until) == (soldier.name, gear, "move"))


def _is_on(lasting: Lasting, piece: Soldier | Hostile) -> bool:
    return lasting.soldier == piece.name if isinstance(piece, Soldier) else lasting.hostile == piece.id
