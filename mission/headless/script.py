"""A written game: one move a line, each followed by any answers to its questions."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from cards.errors import BadInput
from cards.files import read_text
from mission.core.events import Event
from mission.core.game import AnyGame
from mission.core.moves import Begin, Move
from mission.core.questions import Unanswered
from mission.session.session import Session

COMMENT = re.compile(r"(^|\s)#.*")

Tell = Callable[[str, Move, Sequence[Event]], None]  # Gets the side that moved, its move and what happened.


class ScriptLine(NamedTuple):
    number: int
    text: str


class ScriptedMove(NamedTuple):
    move: ScriptLine
    answers: list[ScriptLine]


class MoveScript:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.moves = [ScriptedMove(ScriptLine(1, Begin.verb), [])]  # Answers above the first move are the set-up's.
        for number, line in enumerate(read_text(path).split("\n"), 1):
            text = COMMENT.sub("", line).strip()
            if text.startswith("="):
                self.moves[-1].answers.append(ScriptLine(number, text[1:].strip()))
            elif text.lower() == Begin.verb and len(self.moves) == 1:
                self.moves[0] = self.moves[0]._replace(move=ScriptLine(number, text))
            elif text:
                self.moves.append(ScriptedMove(ScriptLine(number, text), []))

    def play(self, session: Session, tell: Tell) -> None:
        game = session.game
        for written in self.moves:
            side = game.actor if game.state.begun else ""
            try:
                move = game.parse(written.move.text)
                events = session.play(move, [answer.text for answer in written.answers])
            except BadInput as error:
                raise self._fault(game, _line_at_fault(game, written), str(error)) from None
            except Unanswered as error:
                advice = "Answer it on a line below that starts with '='."
                raise self._fault(game, written.move, f"{error}. {advice}") from None
            tell(side, move, events)

    def _fault(self, game: AnyGame, line: ScriptLine, cause: str) -> BadInput:
        return BadInput(f"{self.path}, line {line.number}: '{line.text[:80]}': {cause} (seed {game.state.seed})")


def _line_at_fault(game: AnyGame, written: ScriptedMove) -> ScriptLine:
    """Finds the refused line, by playing the move again with one more answer each time."""
    for count, line in enumerate([written.move, *written.answers]):
        try:
            Session(game.clone()).play(written.move.text, [answer.text for answer in written.answers[:count]])
        except Unanswered:
            continue
        except BadInput:
            return line
    return written.move
