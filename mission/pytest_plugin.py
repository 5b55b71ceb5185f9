"""Gives a pytest-bdd project our steps. Name it in a conftest.py: `pytest_plugins = ["mission.pytest_plugin"]`."""

from functools import cache
from pathlib import Path
from typing import ClassVar

import pytest
import pytest_bdd
from pytest_bdd.parser import Feature, Scenario, Step
from pytest_bdd.parsers import StepParser

from mission.core import registry
from mission.core.gherkin import Keyword, World
from mission.core.gherkin_names import TYPOGRAPHY
from mission.rulebook.checking.feature_file import Case, Problem, WrittenStep
from mission.rulebook.checking.plan import choose_language, make_plan
from mission.rulebook.checking.scenario_run import ScenarioRun
from mission.rulebook.checking.step_matching import KEYWORDS, Languages

RUN = pytest.StashKey[ScenarioRun]()
LINE = pytest.StashKey[int]()  # That of the step that is running.
languages = cache(Languages)
plan_of = cache(make_plan)


class KnownStep(StepParser):
    """Matches any step that was read in the running scenario. A project's own step definitions take precedence."""

    read: ClassVar[set[tuple[str, str]]] = set()  # pytest-bdd tells a parser nothing about the scenario.

    def __init__(self, keyword: Keyword) -> None:
        super().__init__(f"a {keyword} of Mission's")
        self.keyword = keyword

    def is_matching(self, name: str) -> bool:
        text = name.translate(TYPOGRAPHY)
        return (self.keyword, text) in self.read or any(each.meanings(self.keyword, text) for each in languages())

    def parse_arguments(self, name: str) -> dict[str, object]:
        return {}


@pytest_bdd.given(KnownStep("given"))
@pytest_bdd.when(KnownStep("when"))
@pytest_bdd.then(KnownStep("then"))
def mission_step(request: pytest.FixtureRequest) -> None:
    __tracebackhide__ = True
    run = request.node.stash[RUN]
    step = next(each for each in run.verdict.case.steps if each.line == request.node.stash[LINE])
    try:
        run.take_step(step)
    except Exception:
        raise _failure(run, f"{step.keyword.title()} {step.text}") from None


def pytest_bdd_before_step(request: pytest.FixtureRequest, step: Step) -> None:
    request.node.stash[LINE] = step.line_number


def _failure(run: ScenarioRun, where: str) -> BaseException:
    """Builds a pytest failure from the verdict's message and the events that led to it."""
    verdict = run.verdict
    events = [*verdict.opening, *(event for played in verdict.played for event in played.events)]
    return pytest.fail.Exception("\n  ".join([f"{where}: {verdict.message}", *map(str, events)]), pytrace=False)


@pytest.fixture
def mission_world(request: pytest.FixtureRequest) -> World:
    """Gives a project's own steps the scenario's `game` and `events`."""
    run: ScenarioRun = request.node.stash[RUN]
    return run.world


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("mission_packs", "Packs whose cards the scenarios may name.", type="paths")


def pytest_configure(config: pytest.Config) -> None:
    for module in registry.modules():
        config.addinivalue_line("markers", f"{module.name}: a scenario of Mission's {module.title}")


def _faults_of_form(feature: Feature) -> list[Problem]:
    """Returns the faults that `mission check` finds in the file, or else the first step that pytest-bdd skips."""
    document = plan_of(Path(feature.filename), languages(), seconds=0).document
    read = {step.line_number for scenario in feature.scenarios.values() for step in scenario.steps}
    skipped = [
        Problem(document.file, step.line, f"pytest-bdd would skip '{step}'. Write keywords as in 'Scenario:', 'Given'.")
        for case in document.cases
        for step in case.steps
        if step.line not in read
    ]
    return sorted(document.problems) or skipped[:1]


def pytest_bdd_before_scenario(request: pytest.FixtureRequest, feature: Feature, scenario: Scenario) -> None:
    if faults := _faults_of_form(feature):
        pytest.fail("\n".join(map(str, faults)), pytrace=False)
    keywords = {str(keyword): keyword for keyword in KEYWORDS}
    steps = tuple(
        WrittenStep(
            step.line_number,
            step.keyword,
            keywords[step.type],
            step.name.translate(TYPOGRAPHY),
            [list(map(str, row)) for row in step.datatable.raw()] if step.datatable else None,
            step.docstring,
        )
        for step in scenario.steps
    )
    tags = tuple(marker.name for marker in request.node.iter_markers())
    line, name = scenario.line_number, scenario.name
    case = Case(feature.filename, line, name, line, name, "", tags, steps)
    packs = [str(path) for path in request.config.getini("mission_packs")]
    language, reading = choose_language(case, languages())
    KnownStep.read = {(step.keyword, step.text) for at, step in enumerate(steps) if at not in reading.refused}
    request.node.stash[RUN] = ScenarioRun(case, language, packs, reading)


def pytest_bdd_step_error(request: pytest.FixtureRequest) -> None:
    del request.node.stash[RUN]


pytest_bdd_step_func_lookup_error = pytest_bdd_step_error


def pytest_bdd_after_scenario(request: pytest.FixtureRequest) -> None:
    """Dice that were given and never rolled fail a scenario, as in `mission check`."""
    run = request.node.stash.get(RUN, None)
    if run and len(run.verdict.played) > 0:
        try:
            run.finish()
        except Exception:
            raise _failure(run, "At the end") from None
