"""Carries one move through its questions, and takes answers and moves back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mission.core.errors import BadInput
from mission.core.events import Event
from mission.core.game import AnyGame
from mission.core.moves import Move
from mission.core.questions import Answer, BadAnswer, Unanswered
from mission.play.amend import Answers, Ways, amendments, spellings
from mission.play.frames import Clarify, News, Notice
from mission.play.plans import MovePlan
from mission.session.record import AnsweredQuestion, Given, ReplayedMove, take_alike
from mission.session.session import Bookmark, Session

MOVES_NAMED = 3  # The message after an undo names at most this many moves.


class Attempt(NamedTuple):
    """A move with its answers so far."""

    move: Move
    answers: Answers = Answers()
    joined: bool = False
    seen: Sequence[Event] = ()  # The player has seen these events, so they are not shown again.
    replaces: AnyGame | None = None  # If this amends the last move, this is the game before that move.
    again: bool = False  # One of its rolls has just been changed.


class PendingQuestion(NamedTuple):
    attempt: Attempt
    unanswered: Unanswered


class Clarifying(NamedTuple):
    clarify: Clarify
    attempts: Sequence[Attempt]


@dataclass
class MoveInProgress:
    """Holds the unsaved progress of a move. No field is changed in place, so a shallow copy is enough to roll back."""

    session: Session
    pending: PendingQuestion | None = None
    clarifying: Clarifying | None = None
    news: tuple[News, ...] = ()
    finished: tuple[Event, ...] = ()  # The events of whole moves since the player's last choice.
    earlier: tuple[AnsweredQuestion, ...] = ()  # These answers were undone, and `redo` can repeat them.
    before_amending: Bookmark | None = None
    rest: tuple[Move | str, ...] = ()  # These moves of the typed line are still to be played.
    before_line: Bookmark | None = None
    auto: int | None = None  # The bot plays until this turn ends.
    passing: int | None = None  # Every reaction is passed until this turn ends.
    plan: MovePlan | None = None

    @property
    def recent(self) -> tuple[Event, ...]:
        """The events since the player's last choice."""
        if self.pending is None:
            return self.finished
        return (*(self.finished if self.pending.attempt.joined else ()), *self.pending.unanswered.events)

    def tell(self, *news: News) -> None:
        self.news += news

    def attempt(self, attempt: Attempt) -> None:
        """Plays the move until it ends, or until it asks a question that has no answer yet."""
        session, (move, answers, joined, seen, replaces, again) = self.session, attempt
        self.clarifying = None
        if again:
            self.tell(Notice("Resolved again:"))
        if ways := spellings(replaces or session.game, move, answers):
            self._offer("Which way?", ways, 0, attempt._replace(again=False))
            return
        if replaces:
            self.before_amending = session.bookmark()
            session.rewind(len(session.moves) - 1)
        events: Sequence[Event]
        try:
            events = session.play(move, given=answers.given, spare=answers.spare, joined=joined)
        except Unanswered as unanswered:
            events = unanswered.events
            so_far = Answers([each.given for each in session.asked], answers.spare)
            self.pending = PendingQuestion(Attempt(move, so_far, joined, events), unanswered)
        else:
            self.pending = self.before_amending = None
            self.finished = (*(self.finished if joined else ()), *events)
            if not joined:
                self.earlier = ()
        self.tell(*events[_shared_start(events, seen) :])

    def _offer(self, prompt: str, ways: Ways, default: int, attempt: Attempt) -> None:
        attempts = [attempt._replace(answers=answers) for _, answers in ways]
        self.clarifying = Clarifying(Clarify(prompt, tuple(label for label, _ in ways), default), attempts)

    def answer(self, pending: PendingQuestion, answer: Answer) -> None:
        question, (given, spare) = pending.unanswered.question, pending.attempt.answers
        if objection := question.fault(answer):
            raise BadAnswer(f"{question.subject}: {objection} [{question.rule}]")
        self.attempt(pending.attempt._replace(answers=Answers([*given, Given(answer, typed=True)], spare)))

    def earlier_answer(self, pending: PendingQuestion) -> Answer | None:
        offered = list(self.earlier)
        for each in self.session.asked:
            take_alike(offered, each.question)
        given = take_alike(offered, pending.unanswered.question)
        return given.answer if given else None

    def join_to_roll(self, late: ReplayedMove) -> None:
        """Replays the last move as an amendment to a roll of the move before. If no roll accepts it, it stays."""
        mark, news = self.session.bookmark(), self.news
        try:
            self.session.rewind(len(self.session.moves) - 1)
            self.news = ()
            self.amend(str(late.move), late.asked)
        except BadInput:
            self.session.go_to(mark)
            self.news, self.before_amending = news, None

    def amend(self, text: str, spare: Sequence[AnsweredQuestion] = ()) -> None:
        """Change a roll of the move under way, or else of the last one."""
        session = self.session
        if self.pending:
            attempt, asked = self.pending.attempt._replace(again=True), session.asked
        elif replayed := session.replayed_move(len(session.moves) - 1):
            before, asked = session.game_at(replayed.before), replayed.asked
            attempt = Attempt(replayed.move, Answers(), session.moves[-1].joined, replayed.events, before, again=True)
        else:
            raise BadInput("The last move no longer replays, so it cannot be amended; a correction still works.")
        ways = amendments(attempt.replaces or session.game, attempt.move, asked, text)
        ways = [(label, Answers(answers.given, [*answers.spare, *spare])) for label, answers in ways]
        if len(ways) == 1:
            self.attempt(attempt._replace(answers=ways[0][1]))
        else:
            self._offer("On which roll?", ways, len(ways) - 1, attempt)

    # These methods undo and redo.

    def halt(self) -> None:
        """Abandons the open question, and cancels any moves that were to follow automatically."""
        self.pending = self.clarifying = self.before_amending = self.before_line = self.auto = self.passing = None
        self.rest, self.plan = (), None
        self.session.drop_unfinished()

    def go_back(self, pending: PendingQuestion, turn: bool) -> None:
        """Handles `undo` at a question. It takes back the last typed answer, or the move if there is none."""
        session, attempt = self.session, pending.attempt
        self.earlier = self.earlier or session.asked
        typed = [index for index, each in enumerate(session.asked) if each.given.typed]
        if typed and not turn:
            self.attempt(attempt._replace(answers=Answers(attempt.answers.given[: typed[-1]])))
            return
        if not session.moves and self.before_amending is None:
            if not typed:
                raise BadInput("This is the first question of the game.")
            self.attempt(attempt._replace(answers=Answers()))
            return
        before_amending = self.before_amending
        self.halt()
        if before_amending:
            session.go_to(before_amending)
            self.tell(Notice("The amendment is taken back."))
        elif attempt.joined or (turn and session.moves[session.last_choice()].turn == session.game.turn):
            self.undo(turn)
        else:
            self.tell(Notice(f"Undone: {attempt.move}"))

    def undo(self, turn: bool) -> None:
        taken = self.session.undo(turn=turn)
        self.halt()
        self.earlier, self.finished = tuple(each for each in taken.asked if each.given.typed), ()
        named = "; ".join(played.move for played in taken.moves[:MOVES_NAMED])
        more = len(taken.moves) - MOVES_NAMED
        self.tell(Notice(f"Undone: {named} and {more} more" if more > 0 else f"Undone: {named}"))
        if not taken.exact:
            self.tell(Notice("The record no longer replays there, so this is the snapshot from the turn's start."))

    def redo(self) -> None:
        self.earlier, self.finished = (), ()
        for index in self.session.redo():
            replayed = self.session.replayed_move(index)
            events = replayed.events if replayed else ()
            self.tell(Notice(f"Redone: {self.session.moves[index].move}"), *events)
            self.finished += events


def _shared_start(events: Sequence[Event], seen: Sequence[Event]) -> int:
    differing = (index for index, (new, old) in enumerate(zip(events, seen, strict=False)) if new != old)
    return next(differing, min(len(events), len(seen)))
