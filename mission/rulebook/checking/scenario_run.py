"""One scenario being played, and the verdict on it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from inspect import signature
from typing import Any, Literal

from cards.errors import BadInput
from mission.core.errors import IllegalMove
from mission.core.events import Event
from mission.core.questions import Unanswered
from mission.core.steps import Keyword, Untrue, World
from mission.rulebook.checking.common import what_happens
from mission.rulebook.checking.feature_file import Case, WrittenStep
from mission.rulebook.checking.step_matching import Language

Outcome = Literal["holds", "answered", "false", "unclear"]


@dataclass
class StepRun:
    step: WrittenStep
    events: list[Event] = field(default_factory=list)
    asks: bool = False  # Whether it is "what happens?".


@dataclass
class Verdict:
    case: Case
    outcome: Outcome = "unclear"  # Until the scenario has been played to its end.
    message: str = "The scenario was not run to its end."
    stopped_at: WrittenStep | None = None
    opening: list[Event] = field(default_factory=list)  # Those of the set-up, which no step caused.
    played: list[StepRun] = field(default_factory=list)

    @property
    def line(self) -> int:
        return self.stopped_at.line if self.stopped_at else self.case.line


class Trial:
    """Takes a case's steps one by one. A step that goes wrong raises, and the verdict says why."""

    def __init__(self, case: Case, language: Language, packs: Sequence[str] = ()) -> None:
        self.verdict = Verdict(case)
        self._language = language
        self._packs = tuple(packs)
        self._world: World | None = None

    @property
    def world(self) -> World:
        if self._world is None:
            self._world = self._language.vocabulary.new_world()
            self._world.packs = self._packs
        return self._world

    def take_step(self, keyword: Keyword, text: str, rows: list[list[str]] | None, docstring: str | None) -> None:
        played = StepRun(self.verdict.case.steps[len(self.verdict.played)])
        self.verdict.played.append(played)
        with self._judging(played.step):
            [(step, groups)] = self._language.meanings(keyword, text)
            arguments: dict[str, Any] = dict(groups)
            if rows is not None:
                headings = [heading.lower() for heading in rows[0]]
                arguments["table"] = [dict(zip(headings, row, strict=True)) for row in rows[1:]]
            if "docstring" in signature(step.run).parameters and docstring is not None:
                arguments["docstring"] = docstring
            if keyword == "given" and self.world.started:
                raise BadInput("This Given comes after play has started. Move it up.")
            played.asks = step.run is what_happens
            step.run(self.world, **arguments)

    def finish(self) -> None:
        with self._judging(None):
            self.world.finish()
        self.verdict.outcome = "answered" if any(played.asks for played in self.verdict.played) else "holds"
        self.verdict.message = ""

    @contextmanager
    def _judging(self, step: WrittenStep | None) -> Iterator[None]:
        verdict = self.verdict
        told = len(verdict.opening) + sum(len(played.events) for played in verdict.played)
        rolled_back: Sequence[Event] = ()
        try:
            yield
        except Exception as error:
            verdict.outcome, verdict.message = _judge(error)
            verdict.stopped_at = step
            rolled_back = error.events if isinstance(error, Unanswered) else ()
            raise
        finally:
            if self._world is not None:
                if not told:
                    told = self._world.opening
                    verdict.opening = self._world.events[:told]
                verdict.played[-1].events += [*self._world.events[told:], *rolled_back]


def _judge(error: Exception) -> tuple[Outcome, str]:
    if isinstance(error, Untrue):
        return "false", str(error)
    if isinstance(error, IllegalMove):
        return "false", f"It is refused: {error.refusal}"
    if isinstance(error, Unanswered):
        return "false", f"The scenario does not give this: {error.question.subject} [{error.question.rule}]"
    if isinstance(error, BadInput):
        return "unclear", str(error)
    return "unclear", f"The module failed here, which is its fault and not yours: {type(error).__name__}: {error}"
