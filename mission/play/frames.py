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
    """A message from the controller, which is shown among the game's events."""

    text: str
    kind: Literal["move", "note", "warning", "error"] = "note"


News = Event | Notice


class Choose(Struct, frozen=True, tag="choose"):
    side: str
    choices: tuple[Choice, ...]
    situation: str = ""  # This describes a small decision, such as a reaction.
    window: str = ""  # If the player may pass, this is the choice's key in `View.windows`.


class Ask(Struct, frozen=True, tag="ask"):
    question: Question
    move: str = ""  # This move asks the question. It is empty before there is a game.
    names: dict[str, str] = {}  # This gives the name to show for each allowed answer, in order.
    random: bool = False  # If this is true, the player may let Mission roll or draw.
    earlier: Answer | None = None  # This answer was undone, and `redo` gives it again.


class Clarify(Struct, frozen=True, tag="clarify"):
    """Asks the player which of several things they meant."""

    prompt: str
    options: tuple[str, ...]
    default: int = 0  # This is an index into `options`.


class Over(Struct, frozen=True, tag="over"):
    result: Result


Waiting = Choose | Ask | Clarify | Over


class Frame(Struct, frozen=True, kw_only=True):
    revision: int  # This rises with each command, and is saved. A command from an older frame is refused.
    turn: int
    board: Struct  # The module's view model. During a question it shows the move so far.
    waiting: Waiting
    news: tuple[News, ...] = ()  # These events and notices came from the last command.
    can_undo: bool = False
    can_redo: bool = False
    save_error: str | None = None


class Hint(Struct, frozen=True):
    move: str
    reason: str = ""
    caveat: str = ""


class StaleFrame(BadInput):
    """The player chose a command on a frame that is now out of date."""


def check_revision(made_on: int | None, present: int) -> None:
    if made_on is not None and made_on != present:
        raise StaleFrame("The game has moved on since that was chosen, so nothing was done.")


def ask_for(unanswered: Unanswered, move: str = "", name: Namer = str, earlier: Answer | None = None) -> Ask:
    question = unanswered.question
    listed = choices(question, name) if isinstance(question, Pick | PickSome) else ()
    return Ask(question, move, {answer: name(answer) for answer in listed}, unanswered.seeded is not None, earlier)
