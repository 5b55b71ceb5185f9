"""Runs a scenario for the browser, and returns each step's events and the board after one step as plain data."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from cards.errors import BadInput
from mission.console.plain import WIDTH, as_text
from mission.console.terminal_view import BOARD_LINES, terminal_view_of
from mission.core import registry
from mission.core.events import Event
from mission.rulebook.checking.feature_file import Problem
from mission.rulebook.checking.plan import Planned, plan_text
from mission.rulebook.checking.scenario_run import Outcome, ScenarioRun, Verdict
from mission.rulebook.checking.step_matching import Languages

MOST_SCENARIOS = 30


class EventLine(NamedTuple):
    text: str
    rule: str
    tone: str


class StepWalkthrough(NamedTuple):
    line: int
    text: str
    events: Sequence[EventLine]
    reached: bool
    faults: Sequence[str]


class ScenarioWalkthrough(NamedTuple):
    name: str
    outcome: Outcome
    opening: Sequence[EventLine]
    steps: Sequence[StepWalkthrough]
    faults: Sequence[str]  # The faults that belong to no particular step.


class StepPosition(NamedTuple):
    scenario: int
    step: int


class Walkthrough(NamedTuple):
    problems: Sequence[Problem] = ()  # Why none of the text was run.
    scenarios: Sequence[ScenarioWalkthrough] = ()
    place: StepPosition | None = None
    board: str | None = None  # After the step at that place, if there is a game by then.


def missing_headings(text: str) -> str:
    """Returns the headings that make a feature file of bare steps, or of a bare scenario."""
    if re.search(r"(?im)^\s*feature ?:", text):
        return ""
    has_scenario = re.search(r"(?im)^\s*(scenario|example)[a-z ]*:", text)
    return "Feature: My question\n" if has_scenario else "Feature: My question\nScenario: Is this so?\n"


def walk_through(text: str, packs: Sequence[str], place: StepPosition | None) -> Walkthrough:
    """Runs the text. The default `place` is where the first scenario that does not hold stops, or the first ends."""
    plan = plan_text(text, Languages())
    if plan.document.problems:
        return Walkthrough(plan.problems)
    if len(plan.scenarios) > MOST_SCENARIOS:
        raise BadInput(f"This page judges at most {MOST_SCENARIOS} scenarios at once. 'mission check' takes more.")
    walked = [_walk_scenario(each, packs) for each in plan.scenarios]
    reached = [
        StepPosition(at, step) for at, each in enumerate(walked) for step, one in enumerate(each.steps) if one.reached
    ]
    if not reached:
        return Walkthrough((), walked)
    if place is None or place not in reached:
        first = next((each for each in reached if walked[each.scenario].outcome != "holds"), reached[0])
        place = max(each for each in reached if each.scenario == first.scenario)
    return Walkthrough((), walked, place, _board(plan.scenarios[place.scenario], place.step, packs))


def _lines(events: Sequence[Event]) -> list[EventLine]:
    return [EventLine(event.text(), event.rule, event.tone) for event in events]


def _walk_scenario(planned: Planned, packs: Sequence[str]) -> ScenarioWalkthrough:
    case, faults = planned.case, [(problem.line, problem.message) for problem in planned.problems]
    if faults:
        verdict = Verdict(case)
    else:
        run = ScenarioRun(case, planned.language, packs)
        with suppress(Exception):  # The verdict records the error.
            for step in case.steps:
                run.take_step(step)
            run.finish()
        verdict = run.verdict
        if verdict.message:
            faults = [(verdict.stopped_at.line if verdict.stopped_at else 0, verdict.message)]
    events = {played.step.line: _lines(played.events) for played in verdict.played}
    steps = []
    for step in case.steps:
        own = [message for line, message in faults if line == step.line]
        steps.append(StepWalkthrough(step.line, str(step), events.get(step.line, ()), step.line in events, own))
    others = [message for line, message in faults if all(line != step.line for step in steps)]
    return ScenarioWalkthrough(case.name, verdict.outcome, _lines(verdict.opening), steps, others)


def _board(planned: Planned, last: int, packs: Sequence[str]) -> str | None:
    """Draws the board after a step. It replays, since reading a World's game declines its open choices."""
    run = ScenarioRun(planned.case, planned.language, packs)
    with suppress(Exception):  # A false step leaves a board too, and a few Givens may describe none.
        for step in planned.case.steps[: last + 1]:
            run.take_step(step)
    with suppress(Exception):
        run.world.game  # noqa: B018
    game = run.world.game_so_far
    if game is None:
        return None
    view = terminal_view_of(registry.module(game.setup.module))
    return as_text(view.draw_board(game, view.board(game), WIDTH, BOARD_LINES))
