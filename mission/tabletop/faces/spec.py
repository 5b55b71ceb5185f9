"""The last move as a scenario that runs."""

import json
import re
from collections.abc import Sequence

import msgspec

from mission.core.moves import Move
from mission.core.questions import Answer, Question, Roll
from mission.tabletop.rules.game import TableGame


def _typed(answer: Answer) -> str:
    if isinstance(answer, Roll):
        return " ".join(map(str, answer.faces)) + (f" {answer.modifier:+}" if answer.modifier else "")
    return str(answer).replace('"', "'")


def write_spec(before: TableGame, move: Move, asked: Sequence[tuple[Question, Answer]]) -> str:
    """A battle has too many facts for sentences, so the position is given whole."""
    after, answers = before.clone(), iter([answer for _, answer in asked])
    after.source = lambda question, seeded: next(answers, seeded)
    events = after.play(move)
    position = json.dumps({"setup": msgspec.to_builtins(before.setup), "state": before.dump()})
    title = re.sub(r"\s+", " ", before.setup.title)
    lines = ["Given this saved battle:", '  """', f"  {position}", '  """']
    if asked:
        lines.append("And the table's dice and answers are " + ", ".join(f'"{_typed(answer)}"' for _, answer in asked))
    first, second = after.state.scores.values()
    lines += [f'When the move "{move}" is played', f"Then the score is {first} to {second}"]
    lines += [f'And the referee says "{event.text()}"' for event in events]
    return f"Feature: {title}\n\n  Scenario: {move}\n" + "".join(f"    {line}\n" for line in lines)
