"""A game's moves, in about a byte each, with the answers that the seed did not give.

A move's byte has a tag, which is a hash of its text, and a bit that says if it is joined to the move before. If several
listed moves have that tag, a SKIP passes over each wrong one. Unlike an index, a tag outlasts most changes to the list.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast
from zlib import crc32

from cards.errors import BadInput
from cards.progress import with_progress
from mission.core.game import AnyGame
from mission.core.moves import Move
from mission.core.questions import Answer, Dice, Question, Roll
from mission.session.codes.checks import check_value, state_check
from mission.session.codes.packing import WrittenAnswer
from mission.session.record import Given, RecordedMove
from mission.session.session import Session

MOST_MOVES = 5_000
JOINED = 0x80
WRITTEN = 0  # The tag of a move that is not listed, and so is written out.
SKIP = 1


class WrittenMoves(NamedTuple):
    picks: bytes
    written: tuple[str, ...]
    answers: tuple[WrittenAnswer, ...]
    check: bytes


class MovesDiffer(Exception):
    """The moves do not lead where they did when they were written."""


def _tag(text: str) -> int:
    return crc32(text.encode()) % (JOINED - 2) + 2


def _tagged(game: AnyGame, tag: int) -> list[str]:
    return sorted({text for text in map(str, game.moves()) if _tag(text) == tag})


def _moves_check(session: Session, turns: Sequence[str]) -> bytes:
    """Covers each move and answer, and the whole state at the start of each turn and at the end."""
    moves = [(played.move, [given.answer for given in played.answers]) for played in session.moves]
    return check_value([moves, turns, state_check(session.game)])


def _play(session: Session, move: Move, given: Sequence[Given], joined: bool, turns: list[str]) -> None:
    turn = session.game.turn
    session.play(move, given=given, joined=joined)
    if session.game.turn != turn:
        turns.append(state_check(session.game))


def write_moves(game: AnyGame, moves: Sequence[RecordedMove]) -> WrittenMoves:
    """Plays the moves in a game that has not begun."""
    if len(moves) > MOST_MOVES:
        raise BadInput(f"It has {len(moves):,} moves, and a code holds at most {MOST_MOVES:,}.")
    session, picks = Session(game), bytearray()
    written: list[str] = []
    answers: list[WrittenAnswer] = []
    turns: list[str] = []
    for played in with_progress("Writing the moves", moves):
        alike = _tagged(game, tag := _tag(played.move))
        if played.move in alike:
            picks.extend([SKIP] * alike.index(played.move))
        else:
            tag = WRITTEN
            written.append(played.move)
        picks.append(tag | (JOINED if played.joined else 0))
        move = game.parse(played.move)
        answers += _answers_to_write(game, move, played.answers)
        _play(session, move, played.answers, played.joined, turns)
    while answers and answers[-1] is None:
        answers.pop()
    return WrittenMoves(bytes(picks), tuple(written), tuple(answers), _moves_check(session, turns))


def _answers_to_write(game: AnyGame, move: Move, recorded: Sequence[Given]) -> list[WrittenAnswer]:
    written: list[WrittenAnswer] = []

    def answer(question: Question, seeded: Answer | None) -> Answer:
        given = recorded[len(written)]
        if given == Given(seeded):  # type: ignore[arg-type]
            written.append(None)
        elif isinstance(given.answer, Roll) and given.answer == Roll(given.answer.faces):
            written.append(given.answer.faces)
        else:
            written.append(given.answer)
        return given.answer

    if recorded:
        trial = game.clone()
        trial.source = answer
        trial.play(move)
    return written


def _answers_to_give(game: AnyGame, move: Move, written: Iterator[WrittenAnswer]) -> list[Given]:
    given: list[Given] = []

    def answer(question: Question, seeded: Answer | None) -> Answer | None:
        found = next(written, None)
        if isinstance(question, Dice) and isinstance(found, tuple):
            found = Roll(cast(tuple[int, ...], found))
        if (chosen := cast(Answer | None, seeded if found is None else found)) is not None:
            given.append(Given(chosen, typed=found is not None))
        return chosen

    trial = game.clone()
    trial.source = answer
    trial.play(move)
    return given


def read_moves(game: AnyGame, moves: WrittenMoves) -> Session:
    """Plays the moves in a game that has not begun. The session has no file."""
    if len(moves.picks) - moves.picks.count(SKIP) > MOST_MOVES:
        raise BadInput(f"This code holds more than the limit of {MOST_MOVES:,} moves.")
    session, written, answers, skipped = Session(game), iter(moves.written), iter(moves.answers), 0
    turns: list[str] = []
    for pick in with_progress("Playing the moves", moves.picks):
        if pick == SKIP:
            skipped += 1
            continue
        try:
            text = next(written) if (tag := pick & ~JOINED) == WRITTEN else _tagged(game, tag)[skipped]
            move, skipped = game.parse(text), 0
            _play(session, move, _answers_to_give(game, move, answers), bool(pick & JOINED), turns)
        except Exception as error:  # A move or an answer that does not fit may trip the rules in any way.
            raise MovesDiffer from error
    if _moves_check(session, turns) != moves.check:
        raise MovesDiffer
    return session
