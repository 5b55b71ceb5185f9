"""The questions that a set-up asks before there is a game."""

from msgspec.structs import replace

from mission.core.errors import BadInput
from mission.core.game import Setup
from mission.core.module import Request
from mission.core.questions import Answer, Unanswered
from mission.core.scenarios import prepare
from mission.play.frames import Ask, ask_for, check_revision
from mission.session.typed_answers import read_answer


class SetupQuestions:
    """Takes answers as a Controller does, until `waiting` holds the Setup. A refused command changes nothing."""

    def __init__(self, request: Request) -> None:
        self.revision = 0
        self.request = request
        self.waiting = self._prepare(request)

    def _prepare(self, request: Request) -> Ask | Setup:
        try:
            return prepare(request)
        except Unanswered as unanswered:
            return ask_for(unanswered)

    def _take(self, answers: tuple[Answer, ...]) -> Ask | Setup:
        request = replace(self.request, answers=answers)
        self.waiting, self.request, self.revision = self._prepare(request), request, self.revision + 1
        return self.waiting

    def _ask(self) -> Ask:
        if not isinstance(self.waiting, Ask):
            raise BadInput("The set-up has all its answers.")
        return self.waiting

    def read(self, text: str) -> Answer:
        """Reads a typed line as an answer to the open question."""
        return read_answer(self._ask().question, text)

    def answer(self, answer: Answer, *, revision: int | None = None) -> Ask | Setup:
        check_revision(revision, self.revision)
        question = self._ask().question
        if objection := question.fault(answer):
            raise BadInput(f"{question.subject}: {objection}")
        return self._take((*self.request.answers, answer))

    def undo(self, *, revision: int | None = None) -> Ask | Setup:
        check_revision(revision, self.revision)
        if not self.request.answers:
            raise BadInput("This is the first question.")
        return self._take(self.request.answers[:-1])
