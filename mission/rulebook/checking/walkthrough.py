"""Runs a scenario for the browser, and returns each step's events and the game after one step as plain data."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec

from cards.errors import BadInput
from mission.core import registry
from mission.core.events import Event
from mission.core.game import AnyGame
from mission.rulebook.checking.feature_file import Problem, parse_document
from mission.rulebook.checking.plan import Planned, plan_text, problems_in_play
from mission.rulebook.checking.scenario_run import Outcome, ScenarioRun, Verdict
from mission.rulebook.checking.step_matching import Languages
from mission.rulebook.checking.suggesting.effort import Effort

MOST_SCENARIOS = 30
SECONDS_TO_SUGGEST = 10  # This leaves half of the page's time limit for the rest.
LINE_NAMED = re.compile(r"^(This Given comes after play has started, on line |The scenario on line )(\d+)")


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
    read_as: Sequence[str]  # The manual's steps that it was read as. It is empty if the step is one of them.
    suggestions: Sequence[str]  # Each is a step that could be written in its place.


class ScenarioWalkthrough(NamedTuple):
    name: str
    outcome: Outcome
    opening: Sequence[EventLine]
    steps: Sequence[StepWalkthrough]
    faults: Sequence[str]  # The faults that belong to no particular step.
    assumed: Sequence[str]
    assumed_steps: Sequence[str]


class StepPosition(NamedTuple):
    scenario: int
    step: int


class PackedGame(NamedTuple):
    """A game as JSON, which can pass between processes."""

    module: str
    setup: bytes
    state: bytes


class Walkthrough(NamedTuple):
    problems: Sequence[Problem] = ()  # Why none of the text was run.
    scenarios: Sequence[ScenarioWalkthrough] = ()
    place: StepPosition | None = None
    packed: PackedGame | None = None

    def game(self) -> AnyGame | None:
        """Returns the game after the step at that place, if there is one by then."""
        if self.packed is None:
            return None
        kind = registry.module(self.packed.module).game_type()
        game = kind(msgspec.json.decode(self.packed.setup, type=kind.setup_type))
        game.restore(msgspec.json.decode(self.packed.state, type=kind.state_type))
        return game


def missing_headings(text: str) -> str:
    """Returns the headings that make a feature file of bare steps, or of a bare scenario."""
    if re.search(r"(?im)^\s*feature ?:", text):
        return ""
    has_scenario = re.search(r"(?im)^\s*(scenario|example)[a-z ]*:", text)
    return "Feature: My question\n" if has_scenario else "Feature: My question\nScenario: Is this so?\n"


def without_headings(walk: Walkthrough, added: str) -> Walkthrough:
    """Numbers the lines as the writer did, before those headings were put above them."""
    shift = added.count("\n")

    def message(text: str) -> str:
        return LINE_NAMED.sub(lambda found: f"{found[1]}{int(found[2]) - shift}", text)

    def step(each: StepWalkthrough) -> StepWalkthrough:
        return each._replace(line=each.line - shift, faults=list(map(message, each.faults)))

    problems = [each._replace(line=max(each.line - shift, 0), message=message(each.message)) for each in walk.problems]
    scenarios = [each._replace(steps=list(map(step, each.steps))) for each in walk.scenarios]
    return walk._replace(problems=problems, scenarios=scenarios)


def walk_through(text: str, packs: Sequence[str], place: StepPosition | None) -> Walkthrough:
    """Runs the text. The default `place` is where the first scenario that does not hold stops, or the first ends."""
    languages = Languages()
    document = parse_document("The scenario", text, languages.is_step)
    if len(document.cases) > MOST_SCENARIOS and not document.problems:
        raise BadInput(f"This page judges at most {MOST_SCENARIOS} scenarios at once. 'mission check' takes more.")
    plan = plan_text(text, languages, SECONDS_TO_SUGGEST)
    if plan.document.problems:
        return Walkthrough(plan.problems)
    walked = [_walk_scenario(each, packs, plan.effort) for each in plan.scenarios]
    reached = [
        StepPosition(at, step) for at, each in enumerate(walked) for step, one in enumerate(each.steps) if one.reached
    ]
    if not reached:
        return Walkthrough((), walked)
    if place is None or place not in reached:
        first = next((each for each in reached if walked[each.scenario].outcome != "holds"), reached[0])
        place = max(each for each in reached if each.scenario == first.scenario)
    packed = _game_after(plan.scenarios[place.scenario], place.step + 1, packs)
    return Walkthrough((), walked, place, packed)


def opening_game(text: str) -> AnyGame | None:
    """Returns the game that the Givens of the text's first scenario describe, if they describe one."""
    planned = plan_text(text, Languages(), seconds=0).scenarios[0]
    packed = _game_after(planned, sum(step.keyword == "given" for step in planned.case.steps), ())
    return Walkthrough(packed=packed).game()


def _lines(events: Sequence[Event]) -> list[EventLine]:
    return [EventLine(event.text(), event.rule, event.tone) for event in events]


def _walk_scenario(planned: Planned, packs: Sequence[str], effort: Effort) -> ScenarioWalkthrough:
    case, problems = planned.case, planned.problems
    if problems:
        verdict = Verdict(case, reading=planned.reading)
    else:
        run = ScenarioRun(case, planned.language, packs, planned.reading)
        with suppress(Exception):  # The verdict records the error.
            for step in case.steps:
                run.take_step(step)
            run.finish()
        verdict = run.verdict
        if verdict.outcome == "unclear":
            first, *further = problems_in_play(planned, verdict, effort, packs)
            problems = [first if verdict.stopped_at else first._replace(line=0), *further]
        elif verdict.message:
            problems = [Problem(case.file, verdict.stopped_at.line if verdict.stopped_at else 0, verdict.message)]
    faults = [(problem.line, problem.message) for problem in problems]
    events = {played.step.line: _lines(played.events) for played in verdict.played}
    steps = []
    for step in case.steps:
        own = [message for line, message in faults if line == step.line]
        suggested = [each for problem in problems if problem.line == step.line for each in problem.suggestions]
        suggested = [each for each in suggested if each != f"{step.keyword.title()} {step.text}"]  # It can stay.
        read_as = verdict.read_as(step)
        if [each.partition("\n")[0] for each in read_as] == [f"{step.keyword.title()} {step.text}"]:
            read_as = []
        told, reached = events.get(step.line, ()), step.line in events
        steps.append(StepWalkthrough(step.line, str(step), told, reached, own, read_as, suggested))
    others = [message for line, message in faults if all(line != step.line for step in steps)]
    return ScenarioWalkthrough(
        case.name,
        verdict.outcome,
        _lines(verdict.opening),
        steps,
        others,
        verdict.reading.assumed,
        verdict.assumed_steps,
    )


def _game_after(planned: Planned, steps: int, packs: Sequence[str]) -> PackedGame | None:
    """It replays that many steps, since reading a World's game declines its open choices."""
    run = ScenarioRun(planned.case, planned.language, packs, planned.reading)
    with suppress(Exception):  # A false step leaves a game too, and a few Givens may describe none.
        for step in planned.case.steps[:steps]:
            run.take_step(step)
    with suppress(Exception):
        run.world.game  # noqa: B018
    game = run.world.game_so_far
    if game is None:
        return None
    return PackedGame(game.setup.module, msgspec.json.encode(game.setup), msgspec.json.encode(game.state))
