"""Plays recorded moves again, and checks that they still lead to the recorded state."""

from collections.abc import Sequence

from msgspec import Struct

from mission.core.game import AnyGame, State
from mission.session.record import AnswerRecorder, RecordedMove, ReplayedMove, play_from


def replay(
    start: AnyGame, moves: Sequence[RecordedMove], end: State, guessed: Sequence[str] = ()
) -> list[ReplayedMove] | None:
    """Each move in full, or None if the moves do not lead from `start` to `end`, as after a rule has changed.

    `guessed` names the fields that were not recorded when the game began, and so prove nothing.
    """
    game = start.clone()
    story = []
    for played in moves:
        recorder = AnswerRecorder(game.setup.physical, played.answers)
        try:
            story.append(play_from(recorder, game, game.parse(played.move)))
        except Exception:  # A refusal, a new question, or an old snapshot that trips the rules in some other way.
            return None
        if len(recorder.asked) != len(played.answers):
            return None
    return story if _agree(game.state, end, guessed) else None


def _agree(first: object, second: object, guessed: Sequence[str]) -> bool:
    if first == second:
        return True
    if isinstance(first, Struct) and type(first) is type(second):
        names = (name for name in first.__struct_fields__ if name not in guessed)
        return all(_agree(getattr(first, name), getattr(second, name), guessed) for name in names)
    if isinstance(first, list | tuple) and isinstance(second, list | tuple) and len(first) == len(second):
        return all(_agree(one, other, guessed) for one, other in zip(first, second, strict=True))
    return False
