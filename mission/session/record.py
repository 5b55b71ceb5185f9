"""The record of a game: each move with its answers, and the source that plays them back."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Raw, Struct

from mission.core.errors import BadInput
from mission.core.events import Event
from mission.core.game import AnyGame, State
from mission.core.moves import Move
from mission.core.questions import Answer, Dice, Question
from mission.session.typed_answers import read_answer


class Given(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    answer: Answer
    typed: bool = False  # Whether a person was asked, even one who left it to the seed.


class RecordedMove(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    move: str
    turn: int  # The turn in which the move was chosen.
    answers: tuple[Given, ...] = ()
    joined: bool = False  # One `undo` takes it back with the move before it: a bot's move, or the rest of a line.


class Snapshot(Struct, frozen=True, forbid_unknown_fields=True):
    after: int  # How many moves had been played.
    state: Raw  # Encoded once, so that an autosave only copies it.


class Undone(Struct, frozen=True, forbid_unknown_fields=True):
    """What one `undo` took back. It has the state too, so `redo` works even where the moves no longer replay."""

    moves: tuple[RecordedMove, ...]
    snapshots: tuple[Snapshot, ...]
    state: Raw


class AnsweredQuestion(NamedTuple):
    question: Question
    given: Given


class ReplayedMove(NamedTuple):
    """A move with the details that only playing it gives: the state before it, its events and its questions."""

    before: State
    move: Move
    asked: tuple[AnsweredQuestion, ...]
    events: tuple[Event, ...]


def is_for_person(question: Question, seeded: Answer | None, physical: Sequence[str]) -> bool:
    return seeded is None or question.kind in physical or (question.kind == "dice" and "table" in physical)


def take_alike(spare: list[AnsweredQuestion], question: Question) -> Given | None:
    """Remove and give the first answer to the same question, if it is still allowed."""
    for index, (earlier, given) in enumerate(spare):
        if (earlier.subject, earlier.rule) == (question.subject, question.rule) and not question.fault(given.answer):
            del spare[index]
            return given
    return None


class AnswerRecorder:
    """Answers questions from the given answers in order, then spare ones that fit, typed lines, and the seed."""

    def __init__(
        self,
        physical: Sequence[str],
        given: Sequence[Given],
        spare: Sequence[AnsweredQuestion] = (),
        lines: Sequence[str] = (),
    ) -> None:
        self.physical = physical
        self.given = given
        self.spare = list(spare)
        self.lines = list(lines)
        self.asked: list[AnsweredQuestion] = []

    def __call__(self, question: Question, seeded: Answer | None) -> Answer | None:
        given = self._next(question, seeded)
        if given is None:
            return None
        self.asked.append(AnsweredQuestion(question, given))
        return given.answer

    def _next(self, question: Question, seeded: Answer | None) -> Given | None:
        spare = take_alike(self.spare, question)
        if len(self.asked) < len(self.given):
            return self.given[len(self.asked)]
        if spare:
            return spare
        personal = is_for_person(question, seeded, self.physical)
        if self.lines and (personal or isinstance(question, Dice)):
            try:
                return Given(read_answer(question, self.lines.pop(0), seeded=seeded), typed=True)
            except BadInput as error:
                raise BadInput(f"{question.subject}: {error}") from None
        return None if personal or seeded is None else Given(seeded)

    @property
    def answers(self) -> tuple[Given, ...]:
        return tuple(asked.given for asked in self.asked)


def play_from(recorder: AnswerRecorder, game: AnyGame, move: Move) -> ReplayedMove:
    """Play one move on the recorder's answers. If it raises, the game is unchanged."""
    before, earlier, game.source = game.state.copy(), game.source, recorder
    try:
        events = game.play(move)
    finally:
        game.source = earlier
    return ReplayedMove(before, move, tuple(recorder.asked), tuple(events))
