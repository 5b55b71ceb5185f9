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
# catch-all definition, and Mission matches the step itself.
@pytest_bdd.step(parsers.re(".*"))
def _any_step(run: ScenarioRun) -> None:
    run.take_step(run.verdict.case.steps[len(run.verdict.played)])


STEP_DEFINITIONS = {name: value for name, value in dict(globals()).items() if name.startswith("pytestbdd_")}


class Suite:
    """Builds the contents of a test module from scenarios. Create it while pytest is collecting."""

    def __init__(self, scenarios: Sequence[Planned], packs: Sequence[str] = ()) -> None:
        self.runs: dict[str, ScenarioRun] = {}  # By the name of its test.
        for each in scenarios:
            # pytest puts the name in the environment, which in some locales holds only ASCII.
            words = re.findall(r"(?a)[\w-]+", f"{each.case.rule.partition(' ')[0]} {each.case.name[:200]}")
            name = "_".join(["test", *words])
            self.runs[f"{name}_{len(self.runs)}" if name in self.runs else name] = ScenarioRun(
                each.case, each.language, packs
            )

        @pytest.fixture
        def run(request: pytest.FixtureRequest) -> ScenarioRun:
            return self.runs[request.node.name]

        def finish(run: ScenarioRun) -> None:
            run.finish()

        self.contents: dict[str, Any] = {**STEP_DEFINITIONS, "run": run}
        with TemporaryDirectory() as folder:  # pytest-bdd reads only files, and refuses some legal Gherkin.
            path = Path(folder, "plain.feature")
            path.write_text(self._plain_gherkin(), encoding="utf-8")
            for name in self.runs:
                self.contents[name] = pytest_bdd.scenario(path.name, name, features_base_dir=folder)(finish)
            feature.features.pop(str(path), None)

    def _plain_gherkin(self) -> str:
        """Writes the scenarios without their tags, since pytest would obey a tag such as @skip."""
        lines = ["Feature: Scenarios"]
        for name, run in self.runs.items():
            lines.append(f"Scenario: {name}")
            lines += [f"{step.keyword.title()} {' '.join(step.text.split())[:200]}" for step in run.verdict.case.steps]
        return "\n".join(lines)
