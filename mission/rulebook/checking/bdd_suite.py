"""Hands scenarios to pytest-bdd, for `mission check` and for a test suite alike."""

import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pytest
import pytest_bdd
from pytest_bdd import feature, parsers

from mission.rulebook.checking.plan import Planned
from mission.rulebook.checking.scenario_run import ScenarioRun


# pytest-bdd tries every definition on every step, and lets the last of two matches win. So it gets one
# definition, and the scenario's language picks the step.
@pytest_bdd.step(parsers.re(".*"))
def _any_step(trial: ScenarioRun) -> None:
    trial.take_step(trial.verdict.case.steps[len(trial.verdict.played)])


STEP_DEFINITIONS = {name: value for name, value in dict(globals()).items() if name.startswith("pytestbdd_")}


class Suite:
    """Scenarios as the contents of a test module. Make it while pytest is collecting."""

    def __init__(self, scenarios: Sequence[Planned], packs: Sequence[str] = ()) -> None:
        self.trials: dict[str, ScenarioRun] = {}  # By the name of its test.
        for each in scenarios:
            # pytest puts the name in the environment, which in some locales holds only ASCII.
            words = re.findall(r"(?a)[\w-]+", f"{each.case.rule.partition(' ')[0]} {each.case.name[:200]}")
            name = "_".join(["test", *words])
            self.trials[f"{name}_{len(self.trials)}" if name in self.trials else name] = ScenarioRun(
                each.case, each.language, packs
            )

        @pytest.fixture
        def trial(request: pytest.FixtureRequest) -> ScenarioRun:
            return self.trials[request.node.name]

        def finish(trial: ScenarioRun) -> None:
            trial.finish()

        self.contents: dict[str, Any] = {**STEP_DEFINITIONS, "trial": trial}
        with TemporaryDirectory() as folder:  # pytest-bdd reads only files, and refuses some legal Gherkin.
            path = Path(folder, "plain.feature")
            path.write_text(self._plain_gherkin(), encoding="utf-8")
            for name in self.trials:
                self.contents[name] = pytest_bdd.scenario(path.name, name, features_base_dir=folder)(finish)
            feature.features.pop(str(path), None)

    def _plain_gherkin(self) -> str:
        """Without tags, which pytest would obey: @skip would be leave to run nothing."""
        lines = ["Feature: Scenarios"]
        for name, trial in self.trials.items():
            lines.append(f"Scenario: {name}")
            lines += [
                f"{step.keyword.title()} {' '.join(step.text.split())[:200]}" for step in trial.verdict.case.steps
            ]
        return "\n".join(lines)
