"""What a screen shows at one moment, and what the game waits for."""

from typing import Literal

from msgspec import Struct

from mission.core.errors import BadInput
from mission.core.events import Event
from mission.core.faces import Choice
from mission.core.questions import Answer, Pick, PickSome, Question, Unanswered
from mission.core.result import Result
from mission.session.typed_answers import Namer, choices


class Notice(Struct, frozen=True):
    """A line of the controller's own, among the events."""

    text: str
    kind: Literal["move", "note", "warning", "error"] = "note"


News = Event | Notice


class Choose(Struct, frozen=True, tag="choose"):
    side: str
    choices: tuple[Choice, ...]
    situation: str = ""  # What is being decided, when it is something small such as a reaction.
    window: str = ""  # Its kind, where the player may pass.


class Ask(Struct, frozen=True, tag="ask"):
    question: Question
    move: str = ""  # That asks it. Empty before there is a game.
    names: dict[str, str] = {}  # How to show each allowed answer of a list, in their order.
    random: bool = False  # The seed can answer it: "roll for me".
    earlier: Answer | None = None  # What was answered before an undo; `redo` keeps it.


class Clarify(Struct, frozen=True, tag="clarify"):
    """What the player gave fits several ways."""

    prompt: str
    options: tuple[str, ...]
    default: int = 0  # An index.


class Over(Struct, frozen=True, tag="over"):
    result: Result


Waiting = Choose | Ask | Clarify | Over


class Frame(Struct, frozen=True, kw_only=True):
    revision: int  # It only rises, and is kept in the save. A command made on an older frame is refused.
    turn: int
    board: Struct  # The module's view model. During a question it shows the move so far.
    waiting: Waiting
    news: tuple[News, ...] = ()  # What the last command brought about.
    can_undo: bool = False
    can_redo: bool = False
    save_error: str | None = None


class Hint(Struct, frozen=True):
    move: str
    reason: str = ""
    caveat: str = ""


class StaleFrame(BadInput):
    """A command that was made on a frame which is no longer the present one."""


def check_revision(made_on: int | None, present: int) -> None:
    if made_on is not None and made_on != present:
        raise StaleFrame("The game has moved on since that was chosen, so nothing was done.")


def ask_for(unanswered: Unanswered, move: str = "", name: Namer = str, earlier: Answer | None = None) -> Ask:
    question = unanswered.question
    listed = choices(question, name) if isinstance(question, Pick | PickSome) else ()
    return Ask(question, move, {answer: name(answer) for answer in listed}, unanswered.seeded is not None, earlier)
