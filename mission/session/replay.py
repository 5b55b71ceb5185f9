"""Plays recorded moves again, and tells whether they still lead where they led."""

from collections.abc import Sequence

from mission.core.game import AnyGame, State
from mission.session.record import Played, Tape, Told, play_from


def replay(start: AnyGame, moves: Sequence[Played], end: State) -> list[Told] | None:
    """Each move in full, or None if the moves do not lead from `start` to `end`, as after a rule has changed."""
    game = start.clone()
    story = []
    for played in moves:
        tape = Tape(game.setup.physical, played.answers)
        try:
            story.append(play_from(tape, game, game.parse(played.move)))
        except Exception:  # A refusal, a new question, or an old snapshot that trips the rules in some other way.
            return None
        if len(tape.asked) != len(played.answers):
            return None
    reached = game.dump()
    game.restore(end)
    return story if reached == game.dump() else None
