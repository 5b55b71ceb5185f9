"""A game with its record: undo, redo and the autosave."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from pathlib import Path
from typing import NamedTuple, Self

import msgspec
from msgspec import Raw

from cards.files import replace_file
from cards.loading.locate import real
from mission.core import registry
from mission.core.errors import BadInput
from mission.core.events import Event
from mission.core.game import AnyGame, State
from mission.core.module import Module
from mission.core.moves import Move
from mission.core.questions import Unanswered
from mission.core.shell import quoted
from mission.session.history import follow_save
from mission.session.lock import Claim
from mission.session.record import (
    AnsweredQuestion,
    AnswerRecorder,
    Given,
    RecordedMove,
    ReplayedMove,
    Snapshot,
    Undone,
    play_from,
)
from mission.session.replay import replay
from mission.session.saves import Save, formats_of, fresh_paths, frozen_state, read_save, thaw
from mission.session.series import Series, series_of


class Bookmark(NamedTuple):
    state: State
    moves: tuple[RecordedMove, ...]
    replayed: tuple[ReplayedMove | None, ...]
    snapshots: tuple[Snapshot, ...]
    undone: tuple[Undone, ...]
    unfinished: RecordedMove | None
    asked: tuple[AnsweredQuestion, ...]


class TakenBack(NamedTuple):
    moves: tuple[RecordedMove, ...]
    asked: tuple[AnsweredQuestion, ...]  # The questions of those moves, if they replay.
    exact: bool  # False when it had to go further back, to a snapshot.


class Session:
    def __init__(self, game: AnyGame, path: Path | str | None = None, *, autosave: bool = True) -> None:
        """Takes a game that has not begun. A path that exists is refused, so that no game overwrites another."""
        self.game = game
        self.autosave = autosave
        self.physical: tuple[str, ...] = game.setup.physical  # A person answers the questions of these kinds.
        self.id = os.urandom(8).hex()
        self.revision = 0  # The number of the frame on show. It is saved, so that an open page outlives a restart.
        self.path: Path | None = None
        self.save_error: str | None = None  # Why the last autosave failed.
        self.moves: tuple[RecordedMove, ...] = ()
        self.snapshots: tuple[Snapshot, ...] = ()
        self.undone: tuple[Undone, ...] = ()
        self.unfinished: RecordedMove | None = None  # A move that waits for an answer.
        self.asked: tuple[AnsweredQuestion, ...] = ()  # What the unfinished move has been answered so far.
        self._lost: tuple[RecordedMove, ...] = ()  # The last moves that failed to replay. They are not tried again.
        self._guessed: tuple[str, ...] = ()
        self._replayed: tuple[ReplayedMove | None, ...] = ()  # One for each move; None until a loaded move is replayed.
        self._setup = Raw(msgspec.json.encode(game.setup))
        self._claim: Claim | None = None
        self._owns_file = False
        self._saved_as_over = False
        if path is not None:
            self.move_to(Path(path))

    @classmethod
    def open(cls, path: Path, *, to_play: bool = True) -> Self:
        """Opens a saved game. Without `to_play`, it is neither locked nor written."""
        claim = _try_claim(path) if to_play and os.path.isfile(path) else None  # noqa: PTH113 (it never raises)
        try:
            save, game = read_save(path)
        except BadInput:
            if claim:
                claim.release()
            raise
        session = cls(game)
        session.id, session.moves, session.snapshots = save.id, save.moves, save.snapshots
        session.undone, session.unfinished, session.revision = save.undone, save.unfinished, save.revision
        session._replayed, session._guessed = (None,) * len(save.moves), save.guessed
        if to_play:
            session.path, session._claim, session._owns_file = path, claim, True
            session._saved_as_over = game.result is not None
            follow_save(session)
        return session

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._claim:
            self._claim.release()
            self._claim = None

    def detached(self) -> Self:
        """Returns a copy that has its own game and no file."""
        other = copy(self)
        other.game, other.path, other._claim = self.game.clone(), None, None
        return other

    # Playing.

    def play(
        self,
        move: Move | str,
        typed: Sequence[str] = (),
        *,
        given: Sequence[Given] = (),
        spare: Sequence[AnsweredQuestion] = (),
        joined: bool = False,
    ) -> list[Event]:
        """Play and record a move. If it raises, the game is unchanged.

        Each `typed` line answers the move's next roll, or its next question for a person; the seed answers the
        other random ones. On Unanswered, play it again with `given`: the answers of `unfinished`, and one more.
        `spare` answers are used wherever the same question comes up.
        """
        game, turn = self.game, self.game.turn
        move = game.parse(move) if isinstance(move, str) else move
        recorder = AnswerRecorder(self.physical, given, spare, typed)
        try:
            replayed = play_from(recorder, game, move)
        except Unanswered:
            self.unfinished, self.asked = RecordedMove(str(move), turn, recorder.answers, joined), tuple(recorder.asked)
            self.keep()
            raise
        if recorder.lines:
            game.restore(replayed.before)
            raise BadInput(f"'{move}' asked nothing that '{recorder.lines[0]}' could answer.")
        self.moves += (RecordedMove(str(move), turn, recorder.answers, joined),)
        self._replayed += (replayed,)
        if game.turn != turn:
            self.snapshots += (Snapshot(len(self.moves), frozen_state(game)),)
        self.undone, self.unfinished, self.asked = (), None, ()
        self.keep()
        return list(replayed.events)

    def bookmark(self) -> Bookmark:
        state = self.game.state.copy()
        return Bookmark(state, self.moves, self._replayed, self.snapshots, self.undone, self.unfinished, self.asked)

    def go_to(self, mark: Bookmark) -> None:
        """Returns to the bookmark, as if nothing had been played since."""
        self.game.restore(mark.state.copy())
        self.moves, self._replayed, self.snapshots, self.undone, self.unfinished, self.asked = mark[1:]
        self.keep()

    def drop_unfinished(self) -> None:
        if self.unfinished:
            self.unfinished, self.asked = None, ()
            self.keep()

    # Looking back.

    def replayed_move(self, index: int) -> ReplayedMove | None:
        """Returns the move with its events and questions, or None if the record no longer replays there."""
        if self._replayed[index] is None:
            start, game = self._snapshot_before(index)
            end, state = self._state_after(index)
            moves = self.moves[start:end]
            if moves != self._lost and (in_full := replay(game, moves, state, self._guessed)):
                self._replayed = (*self._replayed[:start], *in_full, *self._replayed[end:])
            else:
                self._lost = moves
        return self._replayed[index]

    def replayed_moves(self) -> list[ReplayedMove | None]:
        return [self.replayed_move(index) for index in range(len(self.moves))]

    def events(self) -> list[Event]:
        """Returns the events of the whole game, as far as its record replays."""
        return [event for replayed in self.replayed_moves() if replayed for event in replayed.events]

    def game_at(self, state: State) -> AnyGame:
        game = self.game.clone()
        game.restore(state.copy())
        return game

    def spec_of(self, index: int, module: Module) -> str:
        """Writes the move with that index as a Gherkin scenario."""
        write, replayed = module.load_spec(), self.replayed_move(index)
        if write is None:
            raise BadInput(f"The module {module.name} cannot write specs.")
        if replayed is None:
            raise BadInput("That move no longer replays.")
        answers = [(each.question, each.given.answer) for each in replayed.asked]
        return write(self.game_at(replayed.before), replayed.move, answers)

    def _snapshot_before(self, index: int) -> tuple[int, AnyGame]:
        game = type(self.game)(self.game.setup, self.game.state.seed)
        for snapshot in reversed(self.snapshots):
            if snapshot.after <= index:
                thaw(game, snapshot.state)
                return snapshot.after, game
        return 0, game

    def _state_after(self, index: int) -> tuple[int, State]:
        """The first state that is known from after the move, and how many moves led to it."""
        snapshot = next((snapshot for snapshot in self.snapshots if snapshot.after > index), None)
        for later in range(index + 1, snapshot.after if snapshot else len(self.moves)):
            if replayed := self._replayed[later]:
                return later, replayed.before
        if snapshot is None:
            return len(self.moves), self.game.state
        game = self.game.clone()
        thaw(game, snapshot.state)
        return snapshot.after, game.state

    # Taking back.

    def last_choice(self) -> int:
        """The index of the last move that was not joined to the one before."""
        return next((index for index in reversed(range(len(self.moves))) if not self.moves[index].joined), 0)

    @property
    def can_undo(self) -> bool:
        return bool(self.moves) and (self.last_choice() > 0 or any(given.typed for given in self.moves[0].answers))

    def undo(self, *, turn: bool = False) -> TakenBack:
        """Take back the last choice with all that was joined to it, or every choice of its turn."""
        index = self.last_choice()
        if not self.can_undo:
            raise BadInput("There is nothing to undo.")
        if turn and index:
            chosen = (at for at, played in enumerate(self.moves) if at and not played.joined)
            index = next(at for at in chosen if self.moves[at].turn == self.moves[index].turn)
        present, state = self.bookmark(), frozen_state(self.game)
        in_full = [self.replayed_move(at) for at in range(index, len(self.moves))]
        exact = self.rewind(index)
        moves = present.moves[len(self.moves) :]
        self.undone += (Undone(moves, present.snapshots[len(self.snapshots) :], state),)
        self.keep()
        return TakenBack(moves, tuple(asked for replayed in in_full if replayed for asked in replayed.asked), exact)

    def rewind(self, index: int) -> bool:
        """Forget the moves from that index on, without saving. False if it had to go back to a snapshot."""
        if self.game.result and self.path:
            self._series().check_undo(self)
        replayed, wanted = self.replayed_move(index), index
        if replayed:
            self.game.restore(replayed.before.copy())
        else:
            index, game = self._snapshot_before(index)
            self.game.restore(game.state)
        self.moves, self._replayed = self.moves[:index], self._replayed[:index]
        self.snapshots = tuple(snapshot for snapshot in self.snapshots if snapshot.after <= index)
        self.unfinished, self.asked = None, ()
        return index == wanted

    def redo(self) -> range:
        """Put back what the last `undo` took, with its answers. Gives the indexes of those moves."""
        if not self.undone:
            raise BadInput("There is nothing to redo.")
        start, undone = len(self.moves), self.undone[-1]
        thaw(self.game, undone.state)
        self.moves += undone.moves
        self._replayed += (None,) * len(undone.moves)
        self.snapshots += undone.snapshots
        self.undone, self.unfinished, self.asked = self.undone[:-1], None, ()
        self.keep()
        return range(start, len(self.moves))

    # Saving.

    def move_to(self, path: Path) -> None:
        """Save to this new file from now on."""
        refuse_existing(path)
        claim = _try_claim(path)
        self.close()
        self.path, self._claim, self._owns_file = path, claim, False

    def save_as(self, path: Path) -> None:
        """Move to a new file, but only if it can be written."""
        refuse_existing(path)
        before = self.path, self._claim, self._owns_file
        self.path, self._claim, self._owns_file = path, None, False
        try:
            self.save()
            if before[0]:
                self._series().follow_save(self, before[0])
        except BadInput:
            self.close()
            self.path, self._claim, self._owns_file = before
            raise
        if before[1]:
            before[1].release()
        follow_save(self, before[0])

    def move_home(self) -> None:
        """Save to a new file in the folder of saves from now on."""
        for path in fresh_paths(self.game.setup.scenario):
            with suppress(BadInput):
                self.move_to(path)
                return

    def encoded(self) -> bytes:
        """Returns what its file should hold now."""
        save = Save(
            id=self.id,
            revision=self.revision,
            module=self.game.setup.module,
            module_format=formats_of(self.game.setup.module).newest,
            guessed=self._guessed,
            setup=self._setup,
            state=frozen_state(self.game),
            moves=self.moves,
            snapshots=self.snapshots,
            undone=self.undone,
            unfinished=self.unfinished,
        )
        return msgspec.json.encode(save) + b"\n"

    def save(self) -> None:
        """Write the file now, or raise BadInput with the cause."""
        if self.path is None:
            raise BadInput("This game has no file.")
        try:
            self._claim = self._claim or Claim(self.path)
            if not self._owns_file and os.path.lexists(self.path):
                raise BadInput(f"{self.path}: cannot be saved: another file has taken that name.")
            replace_file(real(self.path), self.encoded())
        except (OSError, ValueError) as error:
            raise BadInput(f"{self.path}: cannot be saved: {getattr(error, 'strerror', error)}.") from None
        self._owns_file = True
        if self.autosave and (self.game.result or self._saved_as_over):
            self._series().follow_result(self)
        self._saved_as_over, self.save_error = self.game.result is not None, None

    def _series(self) -> Series:
        return series_of(registry.module(self.game.setup.module))

    @contextmanager
    def unsaved(self) -> Iterator[None]:
        """Holds the autosave back, so that a run of moves reaches the file whole or not at all."""
        autosave, self.autosave = self.autosave, False
        try:
            yield
        finally:
            self.autosave = autosave

    def keep(self) -> None:
        """Autosaves the game. A failure is left in `save_error`, and play goes on."""
        if self.path is not None and self.autosave:
            try:
                self.save()
            except BadInput as error:
                self.save_error = str(error)


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        advice = "a file in it." if path.is_dir() else f"a new file, or go on with: mission resume {quoted(path)}"
        raise BadInput(f"{path}: exists already, and is never overwritten; name {advice}")


def _try_claim(path: Path) -> Claim | None:
    try:
        return Claim(path)
    except (OSError, ValueError):
        return None  # The first save will say what is wrong with the folder.
