"""What a module offers the prompt and the bots. Every part has a plain default."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from mission.core.events import Event
from mission.core.game import AnyGame
from mission.core.moves import Move
from mission.core.questions import Question

GameT = TypeVar("GameT", bound=AnyGame)

# Anything that rich can print. The prompt prints a str as it is, never as markup.
Drawing = Any


class Bot(Protocol):
    """Made by calling its class with a seed. It never looks at the game's own dice.

    A bot may also have `explain(game, move) -> str`, its reason in a line, for hints, and
    `shortlist(game) -> Sequence[Move]`, the moves worth trying, best first, for the search bot.
    """

    def choose(self, game: Any) -> Move: ...


BotMaker = Callable[[int], Bot]


class Entry(NamedTuple):
    """A numbered line of the menu: one move, or a group that opens when it is chosen."""

    label: str
    move: Move | None = None
    entries: Sequence["Entry"] = ()


class Command(NamedTuple):
    """A module's own prompt command. It only reads the game, and raises BadInput for bad words."""

    name: str
    usage: str
    help: str
    run: Callable[[Any, Sequence[str]], Drawing]


class Tip(NamedTuple):
    """A line that a new player sees once."""

    id: str
    text: str


class View(Generic[GameT]):
    commands: Sequence[Command] = ()
    move_help: Sequence[tuple[str, str]] = ()  # The usage and meaning of each kind of move, for `help`.

    def draw(self, game: GameT, width: int) -> Drawing:
        """The board. With the top menu it should fit 80 x 24."""
        return f"Turn {game.turn}, {game.state.phase}"

    def situation(self, game: GameT) -> str:
        """What is being decided, when it is something small such as a reaction; the board is then not redrawn."""
        return ""

    def menu(self, game: GameT) -> Sequence[Entry]:
        """Every listed move, in a few groups."""
        return [Entry(str(move), move) for move in game.moves()]

    def split(self, game: GameT, line: str) -> Sequence[str]:
        """A typed line as the run of small moves that it stands for."""
        return [line]

    def words(self, game: GameT) -> Iterable[str]:
        """Names to complete at the prompt, beyond those in the listed moves."""
        return ()

    def answer_name(self, game: GameT, question: Question, answer: str) -> str:
        """How to show an allowed answer, such as a card's id."""
        return answer

    def tips(self, game: GameT, events: Sequence[Event]) -> Iterable[Tip]:
        """The tips that apply now, most useful first."""
        return ()

    def bot_sides(self, game: GameT) -> Sequence[str]:
        """The sides that a bot plays when one person sits at the prompt."""
        return () if "table" in game.setup.physical else game.sides[1:]

    def debrief(self, game: GameT) -> Drawing:
        """The result in full."""
        return f"{game.result.outcome}: {game.result.reason} [{game.result.rule}]" if game.result else ""
