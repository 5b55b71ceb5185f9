"""Plays one scenario step by step, and records the verdict on it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any, Literal

from cards.errors import BadInput, unknown
from mission.core.errors import IllegalMove, UnreadableMove
from mission.core.events import Event
from mission.core.gherkin import Untrue, World
from mission.core.questions import Unanswered
from mission.rulebook.book import load_rules
from mission.rulebook.checking.common_steps import what_happens
from mission.rulebook.checking.feature_file import Case, WrittenStep
from mission.rulebook.checking.step_matching import Language

Outcome = Literal["holds", "answered", "false", "unclear"]


@dataclass
class StepRun:
    step: WrittenStep
    events: list[Event] = field(default_factory=list)
    asks: bool = False  # Whether it is "what happens?".
    seconds: float = 0


@dataclass
class Verdict:
    case: Case
    outcome: Outcome = "unclear"  # Until the scenario has been played to its end.
    message: str = "The scenario was not run to its end."
    stopped_at: WrittenStep | None = None
    opening: list[Event] = field(default_factory=list)  # The set-up's events, which no step caused.
    played: list[StepRun] = field(default_factory=list)

    @property
    def line(self) -> int:
        return self.stopped_at.line if self.stopped_at else self.case.heading if not self.played else self.case.line


class ScenarioRun:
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

    def take_step(self, written: WrittenStep) -> None:
        played = StepRun(written)
        self.verdict.played.append(played)
        with self._judging(written):
            meanings = self._language.meanings(written.keyword, written.text)
            if len(meanings) != 1:
                raise BadInput(f"'{written}' is not one step of {self._language.vocabulary.name}.")
            step, groups = meanings[0]
            arguments: dict[str, Any] = dict(groups)
            if written.rows is not None:
                headings = [heading.lower() for heading in written.rows[0]]
                arguments["table"] = [dict(zip(headings, row, strict=True)) for row in written.rows[1:]]
            if written.docstring is not None:
                arguments["docstring"] = written.docstring
            if written.keyword == "given" and self.world.started:
                raise BadInput("This Given comes after play has started. Move it up.")
            played.asks = step.run is what_happens
            self.world.before_step(written.keyword)
            try:
                step.run(self.world, **arguments)
            except Untrue:
                _check_rule(groups.get("rule"))
                self.world.check_names()
                raise

    def finish(self) -> None:
        with self._judging(None):
            self.world.finish()
        self.verdict.outcome = "answered" if any(played.asks for played in self.verdict.played) else "holds"
        self.verdict.message = ""

    @contextmanager
    def _judging(self, step: WrittenStep | None) -> Iterator[None]:
        verdict = self.verdict
        reported = len(verdict.opening) + sum(len(played.events) for played in verdict.played)
        rolled_back: Sequence[Event] = ()
        began = perf_counter()
        try:
            yield
        except Exception as error:
            verdict.outcome, verdict.message = _judge(error)
            verdict.stopped_at = step
            rolled_back = error.events if isinstance(error, Unanswered) else ()
            raise
        finally:
            verdict.played[-1].seconds += perf_counter() - began
            if self._world is not None:
                if not reported:
                    reported = self._world.opening
                    verdict.opening = self._world.events[:reported]
                verdict.played[-1].events += [*self._world.events[reported:], *rolled_back]


def _check_rule(rule: str | None) -> None:
    known = [each.id for each in load_rules()] if rule else []
    if rule and rule.upper() not in known:
        raise unknown("rule", rule.upper(), known) from None


def _judge(error: Exception) -> tuple[Outcome, str]:
    if isinstance(error, Untrue):
        return "false", str(error)
    if isinstance(error, IllegalMove) and not isinstance(error, UnreadableMove):
        return "false", f"It is refused: {error.refusal}"
    if isinstance(error, Unanswered):
        return "unclear", f"The scenario does not give this: {error.question.subject} [{error.question.rule}]"
    if isinstance(error, BadInput):
        return "unclear", str(error)
    return "unclear", f"The module failed here, which is its fault and not yours: {type(error).__name__}: {error}"
