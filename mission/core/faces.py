"""The interfaces that a module implements for screens and bots. `View` has a default for every method."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

from msgspec import Struct, structs

from cards.errors import BadInput
from mission.core.game import AnyGame, State
from mission.core.moves import Move
from mission.core.questions import Question

GameT = TypeVar("GameT", bound=AnyGame)
ViewT = TypeVar("ViewT", bound="View[Any]")

# Anything that rich can print. The prompt prints a str as it is, never as markup.
Drawing = Any


class Bot(Protocol):
    """A bot is made by calling its class with a seed. It must not look ahead at the game's own dice.

    A bot may also define `explain(game, move) -> str`, which gives a one-line reason for a hint, and
    `shortlist(game) -> Sequence[Move]`, which gives the search bot the moves worth trying, best first.
    """

    def choose(self, game: Any) -> Move: ...


BotMaker = Callable[[int], Bot]


class Entry(NamedTuple):
    """A numbered line of the menu: one move, or a group that opens when it is chosen."""

    label: str
    move: Move | None = None
    entries: Sequence["Entry"] = ()


def leaves(entries: Sequence[Entry]) -> Iterator[tuple[Move, str]]:
    """Yields each move in a menu, with its label, including the moves inside groups."""
    for entry in entries:
        if entry.move is not None:
            yield entry.move, entry.label or str(entry.move)
        yield from leaves(entry.entries)


class Choice(Struct, frozen=True):
    """A legal move, for a screen."""

    move: str  # A screen plays the move by sending this text.
    verb: str
    parts: dict[str, Any]  # These are the move's fields, which say who does what to whom.
    label: str
    facts: dict[str, Any] = {}  # These help a player to choose: for example the odds, the cost and who pays.

    @classmethod
    def of(cls, move: Move, label: str, facts: Mapping[str, Any] | None = None) -> "Choice":
        return cls(str(move), move.verb, structs.asdict(move), label, dict(facts or {}))


class PlainBoard(Struct, frozen=True):
    """The board as data, for a module that does not define its own."""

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
    """A game as data, for any screen. `TypedView` reads typed lines, and `TerminalView` draws text."""

    windows: Mapping[str, str] = {}  # This describes each kind of choice that a player may always pass.
    # These give data that is too slow or too rarely wanted to be on the board, such as "odds".
    queries: Mapping[str, Callable[[GameT, Sequence[str]], Struct]] = {}

    def board(self, game: GameT) -> Struct:
        """Returns the board as data. Its numbers include modifiers, its ids are stable, and it omits the seed.

        While a question is open, `game` shows the unfinished move so far, and has no legal moves.
        """
        details = {name: value for name, value in game.dump().items() if name not in State.__struct_fields__}
        return PlainBoard(game.turn, game.state.phase, details)

    def choices(self, game: GameT) -> Sequence[Choice]:
        """Returns a Choice for each listed move."""
        return [Choice.of(move, str(move)) for move in game.moves()]

    def situation(self, game: GameT) -> str:
        """Describes a small decision, such as a reaction. The prompt shows this in place of the board."""
        return ""

    def window(self, game: GameT) -> str:
        """Returns the key in `windows` of the present choice, or "" if it is not one of them."""
        return ""

    def matters(self, game: GameT) -> bool:
        """Says whether any option in the present window would change the odds or the result."""
        return True

    def query(self, game: GameT, name: str, words: Sequence[str] = ()) -> Struct:
        if name not in self.queries:
            raise BadInput(f"This game has no '{name}'.")
        return self.queries[name](game, words)

    def roll_verbs(self, game: GameT) -> Sequence[str]:
        """Returns the verbs with which a player who holds real cards may change a roll that was just made."""
        return ()

    def came_late(self, game: GameT, move: Move) -> bool:
        """Says whether the move just played was meant for a roll of the move before it."""
        return False

    def answer_name(self, game: GameT, question: Question, answer: str) -> str:
        """Returns the name to show for an allowed answer, such as a card's id."""
        return answer

    def bot_sides(self, game: GameT) -> Sequence[str]:
        """Returns the sides that a bot plays when one person plays alone."""
        return () if "table" in game.setup.physical else game.sides[1:]


def view_with_defaults(name: str, defaults: type[ViewT]) -> ViewT:
    """Makes the view "package.module:Class". It inherits from `defaults` whatever it does not define itself."""
    own = resolve_name(name)
    return cast(ViewT, type(own.__name__, (defaults,) if own is View else (own, defaults), {})())
