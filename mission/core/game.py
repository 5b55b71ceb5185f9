"""The base classes for every module's game, set-up and state."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from mission.core.errors import BrokenState, IllegalMove, Refusal
from mission.core.events import Ended, Event
from mission.core.flow import Flow
from mission.core.moves import Begin, Move
from mission.core.parsing import pick_move, pick_name, unreadable
from mission.core.questions import Answer, BadAnswer, Dice, Pick, Question, Roll, Source, Unanswered
from mission.core.result import Casualty, Result


class Setup(Struct, frozen=True, kw_only=True, dict=True, forbid_unknown_fields=True):
    """Holds what is fixed for a game, and is saved in full. A module adds its cards or forces, and `options`."""

    module: str
    scenario: str
    title: str = ""
    physical: tuple[str, ...] = ()  # The parts that are on a real table.
    warnings: tuple[str, ...] = ()  # The player sees these before play starts.

    def sources(self) -> list[tuple[str, str]]:
        """Returns the packs and decks that the game's cards come from, as pairs of a label and names."""
        return []

    def sources_line(self) -> str:
        return " ".join(f"{label}: {names}." for label, names in self.sources())


class State(Struct, kw_only=True, forbid_unknown_fields=True):
    """All that changes in a game, as plain data."""

    seed: int
    phase: str
    begun: bool = False
    turn: int = 0
    result: Result | None = None
    counts: dict[str, int] = {}  # This counts the questions asked so far in each random stream.

    def copy(self) -> Self:
        """Returns an independent copy. A subclass must also copy each field that it changes in place."""
        other = replace(self)
        other.counts = self.counts.copy()
        return other


SetupT = TypeVar("SetupT", bound=Setup)
StateT = TypeVar("StateT", bound=State)


class Game(ABC, Generic[SetupT, StateT]):
    """A game in progress. Its methods are in three groups: for callers, for rules, and for a module to write."""

    setup_type: ClassVar[type[Setup]]
    state_type: ClassVar[type[State]]
    flow: ClassVar[Flow]
    verbs: ClassVar[Sequence[str]]  # The first word of every kind of move, listed or not.

    # If set, each roller has its own stream of dice, so an extra roll changes no one else's. It helps compare moves.
    dice_by_roller = False

    def __init__(self, setup: SetupT, seed: int = 0) -> None:
        """Makes a game that has not begun. Its only move is `begin`."""
        self.setup = setup
        self.state = self.new_state(seed)
        self.source: Source | None = None  # This answers questions. If it is None, the seed answers the random ones.
        self.halt_at: str | None = None  # A Gherkin scenario sets this to stop play as that phase begins.
        self.events: list[Event] = []  # These are the events of the last move.
        self._moves: Sequence[Move] | None = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.setup.scenario}, turn {self.state.turn}, {self.state.phase}>"

    @property
    def result(self) -> Result | None:
        return self.state.result

    @property
    def turn(self) -> int:
        return self.state.turn

    def moves(self) -> Sequence[Move]:
        """Returns the legal moves. Corrections, reports and conceding are accepted too, but are not listed."""
        if self._moves is None:
            if self.state.result is not None:
                self._moves = ()
            else:
                self._moves = tuple(self.list_moves()) if self.state.begun else (Begin(),)
        return self._moves

    def refusal(self, move: Move | str) -> Refusal | None:
        """Returns the reason that the move would be refused, or None if it is allowed."""
        if isinstance(move, str):
            try:
                move = self.parse(move)
            except IllegalMove as error:
                return error.refusal
        if not isinstance(move, Move):
            return Refusal(f"{move!r} is neither a move nor a move's text.")
        if self.state.result is not None:
            return Refusal("The game is over.", self.state.result.rule)
        if isinstance(move, Begin):
            return Refusal("The game has begun.") if self.state.begun else None
        return self.check_move(move) if self.state.begun else Refusal("The game has not begun.")

    def play(self, move: Move | str) -> list[Event]:
        """Plays a move or its text, and continues to the next choice. A refused move changes nothing."""
        if isinstance(move, str):
            move = self.parse(move)
        if (self._moves is None or move not in self._moves) and (refusal := self.refusal(move)):
            raise IllegalMove(refusal)
        # Only a question put to someone can interrupt a move, so headless play needs no copy.
        before = self.state.copy() if self.source or self.setup.physical else None
        earlier, self.events, self._moves = self.events, [], None
        offered = None
        try:
            if self.state.begun:
                offered = self.apply(move)
            else:
                self.state.begun = True
                self.begin()
        except BaseException as error:
            if before is not None:
                if isinstance(error, Unanswered):
                    error.state = self.state
                self.state, self.events = before, earlier
            raise
        finally:
            self._moves = tuple(offered) if offered else None
        return self.events

    def parse(self, text: str) -> Move:
        """Returns the move that the text names, legal or not. Any letter case and unique prefixes work."""
        words = text.lower().split()
        if not words:
            raise unreadable("No move was given.")
        line = " ".join(words)
        for move in self.moves():
            if move.verb == words[0] and str(move) == line:
                return move
        if line == Begin.verb:
            return Begin()
        if self.state.result is not None:
            raise IllegalMove(Refusal("The game is over.", self.state.result.rule))
        return self.read(pick_name(words[0], self.verbs, "command"), text.split()[1:])

    def clone(self, seed: int | None = None) -> Self:
        """Returns an independent copy whose seed answers its questions. A new seed gives it different dice."""
        other = object.__new__(type(self))
        other.__dict__ = self.__dict__.copy()
        other.state = self.state.copy()
        other.source = other.halt_at = None
        other.events = []
        if seed is not None:
            other.state.seed = seed
        return other

    def paused_at(self, state: StateT) -> Self:
        """Returns a copy that shows a state from the middle of a move. The copy has no legal moves."""
        other = self.clone()
        other.restore(state.copy())
        other._moves = ()
        return other

    def dump(self) -> dict[str, Any]:
        """The state, ready for JSON."""
        return cast(dict[str, Any], msgspec.json.decode(msgspec.json.encode(self.state)))

    def load(self, dumped: dict[str, Any]) -> None:
        """Loads a state from `dump`. An invalid one raises BrokenState and changes nothing."""
        before = self.state
        try:
            self.restore(cast(StateT, msgspec.convert(dumped, self.state_type)))
            self.check()
            if self.result is None and not self.moves():
                raise BrokenState("no move is possible")
        except (ValueError, LookupError, BrokenState) as error:
            self.restore(before)
            raise BrokenState(str(error)) from None

    def restore(self, state: StateT) -> None:
        """Replaces the state. Call this also after editing the state directly, to clear the cached moves."""
        self.state = state
        self._moves = None

    def check(self) -> None:
        """Raise BrokenState unless every invariant holds."""
        if self.state.phase not in self.flow.phases:
            raise BrokenState(f"'{self.state.phase}' is no phase of {self.flow.name}")
        if faults := list(self.faults()):
            raise BrokenState("; ".join(faults))

    def summary(self) -> dict[str, Any]:
        """The result, ready for JSON. A module adds its own fields."""
        result = self.state.result
        return {
            "scenario": self.setup.scenario,
            "module": self.setup.module,
            "seed": self.state.seed,
            "outcome": result.outcome if result else None,
            "reason": result.reason if result else None,
            "rule": result.rule if result else None,
            "turns": self.state.turn,
        }

    # A module's rules call the methods below.

    def record(self, event: Event) -> None:
        self.events.append(event)

    def ask(self, question: Question) -> Answer:
        seeded = None
        if self.dice_by_roller and isinstance(question, Dice):
            question = replace(question, stream=f"{question.stream} {question.roller}")
        if stream := question.stream:
            state = self.state
            count = state.counts.get(stream, 0)
            state.counts[stream] = count + 1
            if not isinstance(question, Pick) or question.answers:
                seeded = question.seeded(state.seed, count)
        answer = seeded if self.source is None else self.source(question, seeded)
        if answer is None:
            raise Unanswered(question, tuple(self.events), seeded)
        if answer is not seeded and (fault := question.fault(answer)):
            raise BadAnswer(f"{question.subject}: {fault} [{question.rule}]")
        return answer

    def roll(self, dice: Dice) -> Roll:
        return self.ask(dice)  # type: ignore[return-value]

    def pick(self, pick: Pick) -> str:
        return self.ask(pick)  # type: ignore[return-value]

    def finish(self, result: Result) -> None:
        """End the game. Every flow has the trigger "finish"."""
        self.state.result = result
        self.flow.fire(self.state, "finish")
        self.record(Ended(result.outcome, result.reason, result.winner, rule=result.rule))

    # A module implements the methods below.

    @property
    @abstractmethod
    def sides(self) -> Sequence[str]:
        """The names of the sides. They are also the keys of `Result.values`."""

    @property
    @abstractmethod
    def actor(self) -> str:
        """The side that chooses now."""

    @abstractmethod
    def new_state(self, seed: int) -> StateT:
        """Returns the state before set-up. It must not ask any question."""

    @abstractmethod
    def begin(self) -> None:
        """Set up, and play on to the first choice."""

    @abstractmethod
    def list_moves(self) -> Iterable[Move]:
        """Returns the moves to offer. `check_move` must accept each of them."""

    @abstractmethod
    def check_move(self, move: Move) -> Refusal | None:
        """Returns the reason to refuse a move, or None. It is called only while the game is in play."""

    @abstractmethod
    def apply(self, move: Move) -> Sequence[Move] | None:
        """Carries out an accepted move, up to the next choice. It may return the next legal moves, if known."""

    @abstractmethod
    def faults(self) -> Iterable[str]:
        """Describes each invariant that the state breaks."""

    def candidates(self, verb: str) -> Iterable[Move]:
        """Returns the moves with this verb. An override may add illegal ones, so that a refusal can name the rule."""
        return (move for move in self.moves() if move.verb == verb)

    def read(self, verb: str, words: Sequence[str]) -> Move:
        """Returns the move that a verb and its words name. Override it for moves that take any number."""
        return pick_move(verb, words, self.candidates(verb), self.refusal)

    def casualties(self) -> Sequence[Casualty]:
        """Returns each casualty, with its cause."""
        return ()


AnyGame = Game[Any, Any]
