"""What the page says back to one player: a refusal, a hint, or the answer to a typed command."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mission.core.errors import AmbiguousMove, BadInput, IllegalMove
from mission.core.events import Event
from mission.core.faces import Choice
from mission.core.module import Term
from mission.play.controller import Controller
from mission.play.frames import Choose
from mission.rulebook.book import Rule
from mission.web.server.field_faults import BadFields

MOST_MOVES = 24


class Reply(NamedTuple):
    text: str = ""
    rule: str = ""
    refused: bool = False
    moves: Sequence[tuple[str, str]] = ()  # Each one's text and label, to be offered as a button.
    drawing: str = ""  # As the terminal draws it.
    terms: Sequence[tuple[str, str]] = ()
    events: Sequence[Event] = ()
    rules: Sequence[Rule | Term] = ()
    faults: Mapping[str, str] = {}  # Of a form, by field. They are shown there.
    typed: Mapping[str, str] = {}


def labelled(controller: Controller, moves: Sequence[str]) -> list[tuple[str, str]]:
    waiting = controller.frame().waiting
    choices: Sequence[Choice] = waiting.choices if isinstance(waiting, Choose) else ()
    labels = {choice.move: choice.label for choice in choices}
    return [(move, labels.get(move, move)) for move in moves]


def refusal(error: BadInput) -> Reply:
    if isinstance(error, BadFields):
        return Reply(faults=error.faults, typed=error.typed)
    if isinstance(error, AmbiguousMove) and error.moves:
        moves = list(dict.fromkeys(map(str, error.moves)))
        offered = [(move, move) for move in moves[:MOST_MOVES]]
        return Reply(f"That fits {len(moves)} moves.", refused=True, moves=offered)
    if isinstance(error, IllegalMove):
        return Reply(error.reason, error.rule, refused=True)
    return Reply(str(error), refused=True)


def hint(controller: Controller) -> Reply:
    given = controller.hint()
    text = " ".join(filter(None, ["Hint:", given.reason or "the bot would play this.", given.caveat]))
    return Reply(text, moves=labelled(controller, [given.move]))
