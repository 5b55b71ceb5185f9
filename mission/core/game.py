"""The one contract that every module's game keeps."""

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
    """All that is fixed for a game: a module adds its cards or forces, and `options`. A save holds it whole."""

    module: str
    scenario: str
    title: str = ""
    physical: tuple[str, ...] = ()  # The parts that are on a real table.
    warnings: tuple[str, ...] = ()  # For the player, before play.

    def sources(self) -> list[tuple[str, str]]:
        """Where the game's cards come from, for its briefing: each pack or deck, after a label."""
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
    counts: dict[str, int] = {}  # How many questions each stream has been asked.

    def copy(self) -> Self:
        """An independent copy. A subclass extends this for each of its fields that is changed in place."""
        other = replace(self)
        other.counts = self.counts.copy()
        return other


SetupT = TypeVar("SetupT", bound=Setup)
StateT = TypeVar("StateT", bound=State)


class Game(ABC, Generic[SetupT, StateT]):
    """A game in progress. Users call the first group of methods, rules the second; a module writes the third."""

    setup_type: ClassVar[type[Setup]]
    state_type: ClassVar[type[State]]
    flow: ClassVar[Flow]
    verbs: ClassVar[Sequence[str]]  # The first word of every kind of move, listed or not.

    # For a clone that compares moves: each roller has a stream of dice, so one roll more or less shifts no other's.
    dice_by_roller = False

    def __init__(self, setup: SetupT, seed: int = 0) -> None:
        """A game whose only move is `begin`."""
        self.setup = setup
        self.state = self.new_state(seed)
        self.source: Source | None = None  # None answers every random question from the seed.
        self.halt_at: str | None = None  # For specs: stop on reaching this phase, before its work.
        self.events: list[Event] = []  # Those of the last move.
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
        """The legal moves. Some others are accepted too: corrections, reports, conceding."""
        if self._moves is None:
            if self.state.result is not None:
                self._moves = ()
            else:
                self._moves = tuple(self.list_moves()) if self.state.begun else (Begin(),)
        return self._moves

    def refusal(self, move: Move | str) -> Refusal | None:
        """Why the move would be refused, or None."""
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
        """Play a move, or its text, and all that follows by itself. A refused move changes nothing."""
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
        """The move that the text names, legal or not. Any letter case and unique prefixes work."""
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
        """An independent game that answers from the seed. With a new seed it has dice of its own."""
        other = object.__new__(type(self))
        other.__dict__ = self.__dict__.copy()
        other.state = self.state.copy()
        other.source = other.halt_at = None
        other.events = []
        if seed is not None:
            other.state.seed = seed
        return other

    def paused_at(self, state: StateT) -> Self:
        """A game to look at, in the middle of a move: it has no legal moves."""
        other = self.clone()
        other.restore(state.copy())
        other._moves = ()
        return other

    def dump(self) -> dict[str, Any]:
        """The state, ready for JSON."""
        return cast(dict[str, Any], msgspec.json.decode(msgspec.json.encode(self.state)))

    def load(self, dumped: dict[str, Any]) -> None:
        """Take up a dumped state. One that is not valid raises BrokenState and changes nothing."""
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
        """Take up a state object; also call it after arranging the present one by hand."""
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

    # For rules.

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

    # For a module to write.

    @property
    @abstractmethod
    def sides(self) -> Sequence[str]:
        """Who plays: the keys of a Result's values."""

    @property
    @abstractmethod
    def actor(self) -> str:
        """The side that chooses now."""

    @abstractmethod
    def new_state(self, seed: int) -> StateT:
        """The state before set-up. It asks nothing."""

    @abstractmethod
    def begin(self) -> None:
        """Set up, and play on to the first choice."""

    @abstractmethod
    def list_moves(self) -> Iterable[Move]:
        """The moves to offer, from the same checks as `check_move`."""

    @abstractmethod
    def check_move(self, move: Move) -> Refusal | None:
        """Why a move is refused in a game that has begun and is not over."""

    @abstractmethod
    def apply(self, move: Move) -> Sequence[Move] | None:
        """Carry out an accepted move, and play on to the next choice. Return its moves if they are at hand."""

    @abstractmethod
    def faults(self) -> Iterable[str]:
        """The invariants that do not hold."""

    def candidates(self, verb: str) -> Iterable[Move]:
        """Every well-formed move with this verb, illegal ones too, so that a refusal can name the rule."""
        return (move for move in self.moves() if move.verb == verb)

    def read(self, verb: str, words: Sequence[str]) -> Move:
        """The move for a verb and the words after it. Override it for moves with free numbers in them."""
        return pick_move(verb, words, self.candidates(verb), self.refusal)

    def casualties(self) -> Sequence[Casualty]:
        """Who has fallen, and to what."""
        return ()


AnyGame = Game[Any, Any]
