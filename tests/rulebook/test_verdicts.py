"""Every way to say a step is judged rightly, both when it is true and when it is not.

In the files of `verdicts/`, a paragraph is a position: steps, with a semicolon for a line break. Each claim below it
is a Then, tried on its own. `+` holds, `-` is false, and `?` is unclear, with the words after `=>` in its message.
"""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pytest

from mission.rulebook.checking.plan import plan_text
from mission.rulebook.checking.scenario_run import ScenarioRun
from mission.rulebook.checking.step_matching import Languages

LANGUAGES = Languages()
OUTCOMES = {"+": "holds", "-": "false", "?": "unclear"}


class Example(NamedTuple):
    place: str
    steps: str
    outcome: str
    message: str

    def planned(self):
        lines = "\n".join(step.strip() for step in self.steps.split(";"))
        [scenario] = plan_text(f"Feature: F\nScenario: S\n{lines}\n", LANGUAGES).scenarios
        return scenario


def read_examples(path):
    position = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if not line:
            position = []
        elif line[0] in OUTCOMES:
            claim, _, message = line[2:].partition(" => ")
            yield Example(f"{path.stem}:{number}", ";".join([*position, f"Then {claim}"]), OUTCOMES[line[0]], message)
        elif not line.startswith("#"):
            position.append(line)


EXAMPLES = [each for path in sorted(Path(__file__).with_name("verdicts").iterdir()) for each in read_examples(path)]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.place)
def test_the_verdict_is_right(example):
    scenario = example.planned()
    if scenario.problems:
        assert example.outcome == "unclear" and example.message in str(scenario.problems[0]), scenario.problems
        return
    trial = ScenarioRun(scenario.case, scenario.language)
    with suppress(Exception):  # The verdict has it.
        for step in scenario.case.steps:
            trial.take_step(step)
        trial.finish()
    verdict = trial.verdict
    assert verdict.outcome == example.outcome and example.message in verdict.message, verdict.message
    assert "The module failed" not in verdict.message
    assert verdict.outcome != "false" or verdict.stopped_at is scenario.case.steps[-1], verdict.message
