"""What a module offers the screens and the bots. Every part has a plain default."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct, structs

from cards.errors import BadInput
from mission.core.events import Event
from mission.core.game import AnyGame, State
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


def leaves(entries: Sequence[Entry]) -> Iterator[tuple[Move, str]]:
    """Each move of a menu, with its label."""
    for entry in entries:
        if entry.move is not None:
            yield entry.move, entry.label or str(entry.move)
        yield from leaves(entry.entries)


class Choice(Struct, frozen=True):
    """A legal move, for a screen."""

    move: str  # Its text, to play it by.
    verb: str
    parts: dict[str, Any]  # Its fields: who does what to whom.
    label: str
    facts: dict[str, Any] = {}  # What a player weighs: odds, cost, who pays, the result with and without it.

    @classmethod
    def of(cls, move: Move, label: str, facts: Mapping[str, Any] | None = None) -> "Choice":
        return cls(str(move), move.verb, structs.asdict(move), label, dict(facts or {}))


class PlainBoard(Struct, frozen=True):
    """The view model of a module that brings none."""

    turn: int
    phase: str
    details: dict[str, Any]  # The module's own fields of the state.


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
    windows: Mapping[str, str] = {}  # Each kind of choice that a player may always pass, and what it is for.
    corrections: Sequence[str] = ()  # The verbs that overrule the state.

    # As data, for any screen.

    def board(self, game: GameT) -> Struct:
        """The view model: effective numbers, stable ids, and no seed.

        At a question it gets the game as the move has left it so far, with no legal moves.
        """
        details = {name: value for name, value in game.dump().items() if name not in State.__struct_fields__}
        return PlainBoard(game.turn, game.state.phase, details)

    def choices(self, game: GameT) -> Sequence[Choice]:
        """One for each listed move."""
        labels = dict(leaves(self.menu(game)))
        return [Choice.of(move, labels.get(move, str(move))) for move in game.moves()]

    def window(self, game: GameT) -> str:
        """The key in `windows` of the choice at hand, if it is one."""
        return ""

    def matters(self, game: GameT) -> bool:
        """In a window: whether some option would change the odds or the result."""
        return True

    def query(self, game: GameT, name: str, words: Sequence[str]) -> Struct:
        """What is too slow or too rarely wanted to be on the board, such as "odds"."""
        raise BadInput(f"This game has no '{name}'.")

    def roll_verbs(self, game: GameT) -> Sequence[str]:
        """With real hands: a line that starts with one of these may be about a roll just made."""
        return ()

    def came_late(self, game: GameT, move: Move) -> bool:
        """Whether the move just played has turned out to be meant for a roll of the move before."""
        return False

    # For the terminal.

    def draw_board(self, game: GameT, board: Struct, width: int, height: int) -> Drawing:
        """The view model, drawn in at most so many columns and lines where that can be done."""
        return self.draw(game, width)

    def menu_of(self, game: GameT, choices: Sequence[Choice]) -> Sequence[Entry]:
        """As `menu`, for a module that can build on the frame's choices."""
        return self.menu(game)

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
