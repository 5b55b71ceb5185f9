"""Sums up a question about the card game: what changed, what did not, and what is still needed to win."""

from collections.abc import Iterator, Sequence

from cards.names import plural
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import SoldierMove
from mission.cardgame.rules.state.game_state import STATUS_WORDS, Soldier
from mission.cardgame.rules.state.log_events import Activated, TimerMoved
from mission.cardgame.view.board import goals
from mission.core.events import Event, Note
from mission.core.moves import Move

MOST_NAMED = 3  # A longer roll of marked Hostiles is only counted.
MOST_DECIDING = 2
DECIDING_RULES = ("OBJ-", "ESC-", "END-")
PLACEMENT = "ESC-8"  # Where a Hostile went decides nothing.
FOLLOW_UPS = ("pass", "draw", "discard", "choose", "pay")  # These only finish the move before them.
PURSUIT = Note("The Objective's own Hostiles are drawn only once, as turn 1 ends.", rule="ESC-3")


def deciding(events: Sequence[Event]) -> list[Note]:
    """Returns the log's last remarks on the Objective, which the rest of a turn would push out of sight."""
    remarks = (each for each in events if isinstance(each, Note) and each.rule != PLACEMENT)
    notes = {each.words: each.rule for each in remarks if each.rule.startswith(DECIDING_RULES)}
    return [Note(f"{words.removesuffix('.')}.", rule=rule) for words, rule in notes.items()][-MOST_DECIDING:]


def summed_up(start: CardGame, events: Sequence[Event], end: CardGame, moves: Sequence[Move]) -> Iterator[Note]:
    movers = {move.soldier for move in moves if isinstance(move, SoldierMove)}
    before, after = start.state, end.state
    if any(isinstance(each, Activated) for each in events):
        pay = after.objective.card.pay
        actions = plural(pay.actions, "Action") if pay.actions else "no Action"
        yield Note(f"Activating the Objective costs {actions}{f', and {pay.xp} XP' if pay.xp else ''}.", rule="OBJ-2")
    if start.setup.kind.escape and 1 < before.turn < after.turn:
        yield Note(f"{PURSUIT.words} This table was set after that, in turn {before.turn}.", rule=PURSUIT.rule)
    for was, now in zip(before.soldiers, after.soldiers, strict=False):
        if changes := list(_changes(was, now, now.name in movers and before.turn == after.turn)):
            yield Note(f"{now.name}: {', '.join(changes)}.", rule="")
    if len(after.targets) > 1 and before.targets != after.targets:
        standing = sum(bool(target.hits_left) for target in after.targets)
        yield Note(f"Targets left standing: {standing} of {len(after.targets)}.", rule="")
    if end.result is None and (before.timer != after.timer or any(isinstance(each, TimerMoved) for each in events)):
        yield Note(f"The timer {_change(before.timer, after.timer)}.", rule="")
    if end.result is None and (needed := [_briefly(end, goal.text) for goal in goals(end) if not goal.done]):
        rule = {"inactive": "OBJ-2", "complete": "ESC-9"}.get(after.objective.phase, end.setup.kind.rule)
        yield Note(f"Still needed to win: {'; '.join(needed)}.", rule=rule)


def _change(was: int, now: int) -> str:
    return f"stays at {now}" if was == now else f"goes from {was} to {now}"


def _changes(was: Soldier, now: Soldier, moved: bool) -> Iterator[str]:
    if now.status != "in play":
        yield from [STATUS_WORDS[now.status]] if was.status == "in play" else ()
        return
    if moved:
        spent = was.actions - now.actions
        yield f"{plural(spent, 'Action') if spent > 0 else 'no Action'} spent and {now.actions} left"
    for label, field in (("Health", "health"), ("Suppress", "suppress"), ("XP", "xp")):
        if getattr(was, field) != getattr(now, field):
            yield f"{label} {_change(getattr(was, field), getattr(now, field))}"


def _briefly(game: CardGame, goal: str) -> str:
    marked = [hostile.name for hostile in game.state.hostiles if hostile.marked]
    is_long = len(marked) > MOST_NAMED and goal == f"eliminate {', '.join(marked)}"
    return f"eliminate the {len(marked)} marked Hostiles" if is_long else goal
