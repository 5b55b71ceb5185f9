"""How a module brings its own Gherkin steps."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar

from cards.errors import BadInput
from mission.core.events import Event
from mission.core.game import AnyGame
from mission.core.moves import Move

Keyword = Literal["given", "when", "then"]
DataTable = list[dict[str, str]]  # A step's data table: one dict per row, with headings in lower case.
StepFunction = TypeVar("StepFunction", bound=Callable[..., None])


class Untrue(AssertionError):
    """A step's claim is false. The message says what is true instead, in the game's words."""


def expect(holds: bool, instead: str) -> None:
    if not holds:
        raise Untrue(instead)


class World(ABC):
    """Holds one scenario's game. Given steps describe it, in any order, and it starts when `game` is first read."""

    def __init__(self) -> None:
        self.options: dict[str, str] = {}
        self.packs: tuple[str, ...] = ()  # From `mission check --pack`.
        self.events: list[Event] = []  # Everything since the start.
        self.opening = 0  # The set-up caused this many of the events.
        self.trying = False  # Whether the running When is only tried.
        self.attempt: str | None = None  # Why the last move that was tried was refused. It is empty if it was not.
        self._game: AnyGame | None = None

    @property
    def game(self) -> Any:
        if self._game is None:
            self._game = self.start()
            self.opening = len(self.events)
        return self._game

    @property
    def started(self) -> bool:
        return self._game is not None

    @property
    def game_so_far(self) -> AnyGame | None:
        """The game, or None if it has not started. Unlike `game`, this never starts it."""
        return self._game

    @abstractmethod
    def start(self) -> AnyGame:
        """Builds and begins the game that the Given steps describe. It must never roll or draw at random."""

    def before_step(self, keyword: Keyword) -> None:  # noqa: B027
        """Runs before each step. Override it if a step checks what has changed since an earlier step."""

    def play(self, move: Move | str) -> None:
        self.events += self.game.play(move)

    @abstractmethod
    def play_to(self, phase: str) -> None:
        """Play on, declining every choice, and stop as this phase of the flow begins."""

    def check_names(self) -> None:  # noqa: B027
        """Runs before a step is reported as false. It raises BadInput for an unknown name not yet checked."""

    def finish(self) -> None:  # noqa: B027
        """Runs after the last step. It raises BadInput for anything given but never used, such as dice."""


class StepDefinition(NamedTuple):
    keyword: Keyword
    pattern: str  # A regular expression for the whole step, matched in any letter case.
    example: str  # The step as a user would write it, with its table or text block on further lines.
    run: Callable[..., None]
    forms: tuple[str, ...] = ()  # A further example for each other form that the pattern takes.


class Vocabulary:
    """A module's steps. Modules may share one.

    A step function gets the World, then each named group as a string or None, and `table` (a DataTable) or
    `docstring` if it has such a parameter. It raises Untrue when it is false, and BadInput for a mistake in
    the scenario, such as an unknown name or a roll that was not given.
    """

    def __init__(self, name: str, new_world: Callable[[], World]) -> None:
        self.name = name
        self.new_world = new_world
        self.steps: list[StepDefinition] = []

    def given(self, pattern: str, example: str, *forms: str) -> Callable[[StepFunction], StepFunction]:
        return self._adder("given", pattern, example, forms)

    def when(self, pattern: str, example: str, *forms: str) -> Callable[[StepFunction], StepFunction]:
        return self._adder("when", pattern, example, forms)

    def then(self, pattern: str, example: str, *forms: str) -> Callable[[StepFunction], StepFunction]:
        return self._adder("then", pattern, example, forms)

    def take_given(self, world: World, text: str, **below: object) -> None:
        """Runs one Given step, so that a spec writer can see its effect. `below` is its table or docstring."""
        self.take_step("given", world, text, **below)

    def take_step(self, keyword: Keyword, world: World, text: str, **below: object) -> None:
        for step in self.steps:
            if step.keyword == keyword and (found := re.fullmatch(step.pattern, text, re.IGNORECASE)):
                return step.run(world, **found.groupdict(), **below)
        raise BadInput(f"Unknown step '{keyword.title()} {text}'.")

    def _adder(
        self, keyword: Keyword, pattern: str, example: str, forms: tuple[str, ...]
    ) -> Callable[[StepFunction], StepFunction]:
        def add(run: StepFunction) -> StepFunction:
            self.steps.append(StepDefinition(keyword, pattern, example, run, forms))
            return run

        return add
