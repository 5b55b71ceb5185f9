"""Plays one scenario step by step, and records the verdict on it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from time import perf_counter
from typing import Any, Literal

from cards.errors import BadInput, unknown
from mission.core.errors import IllegalMove, UnreadableMove
from mission.core.events import Event
from mission.core.gherkin import Keyword, Untrue, World
from mission.core.questions import Unanswered
from mission.rulebook.book import load_rules
from mission.rulebook.checking.common_steps import what_happens
from mission.rulebook.checking.feature_file import Case, WrittenStep
from mission.rulebook.checking.reading.reader import Reading, read_scenario
from mission.rulebook.checking.reading.scene import ManualStep
from mission.rulebook.checking.step_matching import WRAPPERS, Language

Outcome = Literal["holds", "answered", "false", "unclear"]
NOT_PLAYED = "So this step cannot be played with what was assumed. To ask whether it is allowed, write 'tries to'."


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
    reading: Reading = field(default_factory=Reading)

    def read_as(self, step: WrittenStep) -> list[str]:
        """The manual's steps that a written step was read as."""
        return [str(each) for each in self.reading.of(self.case.steps.index(step))]

    @property
    def assumed_steps(self) -> list[str]:
        """The Givens that were added for what the scenario leaves unsaid. `reading.assumed` has them in words."""
        return [str(each) for each in self.reading.of(-1)]

    @property
    def line(self) -> int:
        return self.stopped_at.line if self.stopped_at else self.case.heading if not self.played else self.case.line


class ScenarioRun:
    """Takes a case's steps one by one. A step that goes wrong raises, and the verdict says why."""

    def __init__(
        self, case: Case, language: Language, packs: Sequence[str] = (), reading: Reading | None = None
    ) -> None:
        self._reading = reading or read_scenario(language, case.steps)
        self.verdict = Verdict(case, reading=self._reading)
        self._language = language
        self._packs = tuple(packs)
        self._world: World | None = None
        self._waiting = list(self._reading.steps)
        self._checks_choices = True

    @property
    def world(self) -> World:
        if self._world is None:
            self._world = self._language.vocabulary.new_world()
            self._world.packs = self._packs
        return self._world

    def take_step(self, written: WrittenStep) -> None:
        at = self.verdict.case.steps.index(written)
        played = StepRun(written)
        self.verdict.played.append(played)
        with self._judging(written):
            if at in self._reading.refused:
                raise BadInput(f"'{written}' is not one step of {self._language.vocabulary.name}.")
            begun = None  # A change is counted from the start of a written When, however many steps it is read as.
            for step in self._due(at, written.keyword):
                self._waiting.remove(step)
                if step.keyword == "given" and self.world.started:
                    raise BadInput("This Given comes after play has started. Move it up.")
                if step.keyword != begun and (step.keyword == written.keyword or step.keyword != "given"):
                    self.world.before_step(begun := step.keyword)
                played.asks |= self._language.innermost(step.keyword, step.text).step.run is what_happens
                try:
                    self._run(step)
                except (Untrue, IllegalMove) as error:
                    if step.keyword != "then" and self._reading.assumed:
                        raise BadInput(f"{_judge(error)[1]} {NOT_PLAYED}") from None
                    if isinstance(error, Untrue):
                        self._check_choices("holds")
                    raise

    def _due(self, at: int, keyword: Keyword) -> list[ManualStep]:
        """A When may bring a piece into being, and a Given may tell of a move, so all Givens go before all play."""
        givens = [step for step in self._waiting if step.keyword == "given"]
        if keyword == "given":
            return [step for step in givens if step.source == at]
        written = self.verdict.case.steps
        early = [step for step in givens if step.source <= at or written[step.source].keyword != "given"]
        return early + [step for step in self._waiting if step.keyword != "given" and step.source <= at]

    def _run(self, step: ManualStep) -> None:
        meanings = self._language.meanings(step.keyword, step.text)
        if len(meanings) != 1:
            raise BadInput(f"'{step}' is not one step of {self._language.vocabulary.name}.")
        definition, groups = meanings[0]
        arguments: dict[str, Any] = dict(groups)
        if definition.run in WRAPPERS:
            arguments["step"] = partial(self._run, step._replace(text=arguments["step"]))
        elif step.rows is not None:
            headings = [heading.lower() for heading in step.rows[0]]
            arguments["table"] = [dict(zip(headings, row, strict=True)) for row in step.rows[1:]]
        if step.docstring is not None:
            arguments["docstring"] = step.docstring
        try:
            definition.run(self.world, **arguments)
        except Untrue:
            _check_rule(groups.get("rule"))
            self.world.check_names()
            raise

    def _check_choices(self, opposite: Outcome) -> None:
        """Raises BadInput if the verdict would be the opposite had something unsaid been taken another way."""
        case = self.verdict.case
        for first, sentences in self._reading.choices.items() if self._checks_choices else ():
            for other in range(1, len(sentences)):
                reading = read_scenario(self._language, case.steps, {first: other})
                trial = ScenarioRun(case, self._language, self._packs, reading)
                trial._checks_choices = False
                with suppress(Exception):  # The verdict records the error.
                    for step in case.steps:
                        trial.take_step(step)
                    trial.finish()
                if trial.verdict.outcome == opposite:
                    holds, fails = (sentences[other], first) if opposite == "holds" else (first, sentences[other])
                    raise BadInput(
                        "The answer depends on something that the scenario does not say. Add a step that settles it."
                        f"\n    It holds with this: {holds}\n    It is false with this: {fails}"
                    )

    def finish(self) -> None:
        with self._judging(None):
            self.world.finish()
            self._check_choices("false")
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
