"""Every screen plays through a Controller. A command returns the next frame, or is refused and changes nothing."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

from msgspec import Struct

from mission.core import registry
from mission.core.errors import BadInput, IllegalMove, Refusal
from mission.core.events import Event
from mission.core.faces import View, view_with_defaults
from mission.core.game import AnyGame, State
from mission.core.moves import Begin, Move, Pass
from mission.core.questions import Answer, Dice
from mission.play import explain, hints
from mission.play.amend import Answers
from mission.play.frames import Choose, Frame, Hint, News, Notice, Over, Waiting, ask_for, check_revision
from mission.play.move_in_progress import Attempt, MoveInProgress, PendingQuestion
from mission.play.plans import MovePlan
from mission.play.saving import Saving
from mission.play.stops import ALWAYS, Stops, keep_stops
from mission.play.typed_view import TypedView
from mission.session.session import Session
from mission.session.typed_answers import Namer, read_answer

BUG = "Mission has a fault here"


def bug_text(error: Exception) -> str:
    return f"{BUG} ({type(error).__name__}: {error}). Play goes on from the last whole move."


class Controller:
    def __init__(self, session: Session, stops: Stops = ALWAYS, *, for_program: bool = False) -> None:
        """Begins the game, or resumes it at the choice or question where it was left.

        With `for_program`, the caller plays every side, and nothing is added to the player's history or packs.
        """
        self.session = session
        self.game = session.game
        self.module = registry.module(self.game.setup.module)
        self.view = view_with_defaults(self.module.view, TypedView)
        self.stops = stops
        self.saves_stops = False  # A screen sets this if its player's choice of stops should outlast the game.
        self.for_program = for_program
        self.refusal: Refusal | None = None  # This is the last refusal, until a command succeeds.
        self._progress = MoveInProgress(session)
        self._frame: Frame | None = None
        self.saving = Saving(session)
        left_at = session.bookmark()
        with session.unsaved():
            self._resume()
            self._play_on(passes=not left_at.moves)
        if (left_at.moves, left_at.unfinished) != (session.moves, session.unfinished):
            self._commit(left_at.state)

    # These methods only read the game.

    def frame(self) -> Frame:
        """Returns what a screen should show now. It is safe to call again, as on a page reload."""
        if self._frame is None or self._frame.save_error != self.session.save_error:
            try:
                self._frame = self._build_frame(self.view, self._progress.news)
            except Exception as error:  # If a module's view has a bug, play goes on with the default view.
                self._frame = self._build_frame(View(), (*self._progress.news, Notice(bug_text(error), "error")))
        return self._frame

    def _build_frame(self, view: View[Any], news: tuple[News, ...]) -> Frame:
        session, pending = self.session, self._progress.pending
        return Frame(
            revision=session.revision,
            turn=self.game.turn,
            board=view.board(self.visible_game),
            waiting=self._waiting(view),
            news=news,
            can_undo=session.can_undo or bool(pending and (session.moves or session.asked)),
            can_redo=self._progress.earlier_answer(pending) is not None if pending else bool(session.undone),
            save_error=session.save_error,
        )

    def _waiting(self, view: View[Any]) -> Waiting:
        game, progress = self.game, self._progress
        if progress.clarifying:
            return progress.clarifying.clarify
        if pending := progress.pending:
            earlier = progress.earlier_answer(pending)
            return ask_for(pending.unanswered, str(pending.attempt.move), self._namer(pending), earlier)
        if game.result:
            return Over(game.result)
        return Choose(game.actor, tuple(view.choices(game)), view.situation(game), view.window(game))

    def _namer(self, pending: PendingQuestion) -> Namer:
        return partial(self.view.answer_name, self.game, pending.unanswered.question)

    @property
    def visible_game(self) -> AnyGame:
        """The game for a screen to show, but not to change. At a question it includes the unfinished move."""
        pending = self._progress.pending
        return self.game.paused_at(pending.unanswered.state) if pending and pending.unanswered.state else self.game

    def fork(self) -> "Controller":
        """Returns a controller on an unsaved copy of the game, so that a slow query does not hold up play."""
        fork = copy(self)
        fork.session, fork.for_program = self.session.detached(), True
        fork.game, fork._progress = fork.session.game, replace(self._progress, session=fork.session)
        return fork

    @property
    def recent(self) -> Sequence[Event]:
        """The events since the player's last choice."""
        return self._progress.recent

    def read(self, text: str) -> Answer:
        """Reads a typed line as an answer to the open question. An empty line rolls or draws from the seed."""
        pending = self._pending_question()
        return read_answer(pending.unanswered.question, text, self._namer(pending), pending.unanswered.seeded)

    def hint(self) -> Hint:
        self._must_be_free()
        return hints.hint(self.view, self.game, len(self.session.moves))

    def why(self, word: str = "") -> explain.Explanation:
        if self.refusal and not word:
            return explain.Explanation(self.refusal)
        return explain.why(self.session, self.recent, word)

    def log(self, turn: int | None = None) -> list[News]:
        return list(explain.log(self.session, turn))

    def query(self, name: str, words: Sequence[str] = ()) -> Struct:
        return self.view.query(self.visible_game, name, words)

    # These methods change the game. `revision` identifies the frame that the player was looking at.

    def play(
        self,
        moves: Sequence[Move | str],
        *,
        revision: int | None = None,
        joined: bool = False,
        dice: str | None = None,
        plan: MovePlan | None = None,
    ) -> Frame:
        """Plays all the moves, or none if one is refused. With `joined`, they are undone with the previous move.

        `dice` is the typed answer to the roll that the moves lead to. `plan` answers the choices that follow.
        """

        def start(progress: MoveInProgress) -> None:
            self._must_be_free()
            if isinstance(moves, str) or not moves:
                raise BadInput("Give a list of one move or more.")
            progress.rest, progress.before_line = tuple(moves[1:]), self.session.bookmark() if moves[1:] else None
            progress.plan = plan
            self._attempt(moves[0], joined)
            self._finish_line()
            if dice is not None:
                self._roll_ahead(dice)

        return self._command(start, revision)

    def answer(self, answer: Answer, *, revision: int | None = None) -> Frame:
        def give(progress: MoveInProgress) -> None:
            progress.answer(self._pending_question(), answer)
            replayed = self.session.replayed_move(len(self.session.moves) - 1) if self._is_free else None
            if replayed and self.view.came_late(self.game, replayed.move):
                progress.join_to_roll(replayed)

        return self._command(give, revision)

    def clarify(self, index: int | None, *, revision: int | None = None) -> Frame:
        """Chooses one of the options of the open Clarify. None cancels it."""

        def choose(progress: MoveInProgress) -> None:
            if progress.clarifying is None:
                raise BadInput("There is nothing to clarify.")
            attempts, progress.clarifying = progress.clarifying.attempts, None
            if index is None:
                progress.tell(Notice("None of those was chosen, so nothing has changed.", "error"))
            elif 0 <= index < len(attempts):
                progress.attempt(attempts[index])
            else:
                raise BadInput(f"There are only {len(attempts)} ways to choose from.")

        return self._command(choose, revision, passes=index is not None)

    def amend(self, change: str, *, revision: int | None = None) -> Frame:
        """Changes a roll of the unfinished move or of the last move, and resolves that move again."""
        return self._command(lambda progress: progress.amend(change), revision)

    def undo(self, turn: bool = False, *, revision: int | None = None) -> Frame:
        def go_back(progress: MoveInProgress) -> None:
            if progress.clarifying:
                progress.clarifying = None
            elif progress.pending:
                progress.go_back(progress.pending, turn)
            else:
                progress.undo(turn)

        return self._command(go_back, revision, passes=False)

    def redo(self, *, revision: int | None = None) -> Frame:
        """Replays what was undone. At a question, it repeats the answer that was undone."""
        pending = self._progress.pending

        def go_forward(progress: MoveInProgress) -> None:
            if pending is None:
                self._must_be_free()
                progress.redo()
            elif (earlier := progress.earlier_answer(self._pending_question())) is not None:
                progress.answer(pending, earlier)
            else:
                raise BadInput("This question has no earlier answer to keep.")

        return self._command(go_forward, revision, passes=pending is not None)

    def pass_all(self, *, revision: int | None = None) -> Frame:
        """Pass everything until the turn ends."""

        def start(progress: MoveInProgress) -> None:
            self._must_be_free()
            if self.game.result:
                raise BadInput("The game is over.")
            progress.passing = self.game.turn
            if Pass() in self.game.moves():
                self._attempt(Pass(), joined=False)

        return self._command(start, revision)

    def auto(self, *, revision: int | None = None) -> Frame:
        """Let the bot play until the turn ends."""

        def start(progress: MoveInProgress) -> None:
            self._must_be_free()
            progress.auto = self.game.turn
            self._play_for("auto", joined=False)

        return self._command(start, revision)

    def set_stops(self, stops: Stops) -> None:
        """Sets when the game stops for a reaction, from the next one on. It also ends a `pass_all`."""
        if self.saves_stops:
            keep_stops(stops)
        self.stops, self._progress.passing = stops, None

    def _command(self, act: Callable[[MoveInProgress], None], revision: int | None, *, passes: bool = True) -> Frame:
        """Runs a command, or rolls it back. `passes` is false if a reaction must not be auto-passed, as after undo."""
        session, before = self.session, self._progress
        check_revision(revision, session.revision)
        mark, self._progress = session.bookmark(), copy(before)
        self._progress.news = ()
        with session.unsaved():
            try:
                act(self._progress)
                self._play_on(passes)
            except BaseException as error:
                session.go_to(mark)
                self._progress = before
                if isinstance(error, IllegalMove):
                    self.refusal = error.refusal
                raise
        self._commit(mark.state if session.moves != mark.moves else None)
        return self.frame()

    def _pending_question(self) -> PendingQuestion:
        if self._progress.pending is None or self._progress.clarifying:
            raise BadInput("The game is not waiting for an answer.")
        return self._progress.pending

    def _must_be_free(self) -> None:
        if self._progress.clarifying:
            raise BadInput(f"First answer this: {self._progress.clarifying.clarify.prompt}")
        if self._progress.pending:
            raise BadInput(f"First answer this, or undo: {self._progress.pending.unanswered.question.subject}.")

    # These methods play the moves that follow without the player's choice.

    @property
    def _is_free(self) -> bool:
        return self._progress.pending is None and self._progress.clarifying is None

    def _attempt(self, move: Move | str, joined: bool) -> None:
        self._progress.attempt(Attempt(self.game.parse(move) if isinstance(move, str) else move, joined=joined))

    def _play_for(self, name: str, joined: bool) -> None:
        move = hints.suggest(self.game, len(self.session.moves)).move
        self._progress.tell(Notice(f"{name}: {move}", "move"))
        self._attempt(move, joined)

    def _finish_line(self) -> None:
        progress = self._progress
        while progress.rest and self._is_free:
            move, progress.rest = progress.rest[0], progress.rest[1:]
            self._attempt(move, joined=True)
        if self._is_free:
            progress.before_line = None

    def _roll_ahead(self, dice: str) -> None:
        """Answers the move's roll with dice that were typed with it. Doing so declines any boosts before the roll."""
        while self._is_free and self.view.window(self.game) and Pass() in self.game.moves():
            self._attempt(Pass(), joined=True)
        pending = self._progress.pending
        if pending is None:
            raise BadInput(f"That move asks you for no dice, so '{dice}' is left over.")
        if not isinstance(question := pending.unanswered.question, Dice):
            raise BadInput(f"Give the move without its dice, since this comes first: {question.subject}.")
        self._progress.answer(pending, self.read(dice))

    def _resume(self) -> None:
        if unfinished := self.session.unfinished:
            try:
                move = self.game.parse(unfinished.move)
                self._progress.attempt(Attempt(move, Answers(unfinished.answers), unfinished.joined))
            except BadInput as error:
                self._progress.halt()
                dropped = f"The unfinished move '{unfinished.move}' cannot go on, and is dropped: {error}"
                self._progress.tell(Notice(dropped))
        if self._is_free and not self.game.state.begun:
            self._attempt(Begin(), joined=False)  # An error here is not caught, since there is no game to show.

    def _play_on(self, passes: bool) -> None:
        """Plays on until the player must choose. If that fails, the player's own move still stands."""
        progress = self._progress
        try:
            self._finish_line()
            while self._is_free and self.game.result is None and self._play_unasked(passes):
                passes = True
        except Exception as error:  # A bug in one module's bot must not end an evening's game.
            if progress.before_line:
                self.session.go_to(progress.before_line)
                progress.news = ()
            progress.halt()
            progress.tell(Notice(str(error) if isinstance(error, BadInput) else bug_text(error), "error"))
        if progress.plan and self._is_free:
            if undone := progress.plan.left_undone(self.game):
                progress.tell(Notice(undone))
            progress.plan = None
        if self.game.result or progress.auto != self.game.turn:
            progress.auto = None

    def _play_unasked(self, passes: bool) -> bool:
        """Plays one move that the player need not choose, and says whether there was one."""
        game, progress = self.game, self._progress
        if not game.state.begun:
            self._attempt(Begin(), joined=False)
        elif not self.for_program and game.actor in self.view.bot_sides(game):
            self._play_for(game.actor, joined=True)
        elif progress.auto == game.turn:
            self._play_for("auto", joined=True)
        elif progress.plan and (planned := progress.plan.next_move(game)):
            progress.plan = planned.rest
            self._attempt(planned.move, joined=True)
        elif Pass() in game.moves() and (
            progress.passing == game.turn or (passes and self.stops.passes(self.view, game))
        ):
            self._attempt(Pass(), joined=True)
        else:
            return False
        return True

    def _commit(self, before: State | None) -> None:
        """Saves the game after a command. `before` is the earlier state, if any move was played or undone."""
        session, progress = self.session, self._progress
        session.revision += 1
        self._frame = self.refusal = None
        session.keep()
        if self.for_program:
            return
        for warning in self.saving.follow(before):
            progress.tell(Notice(f"Warning: {warning}", "warning"))
