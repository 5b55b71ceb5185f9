"""Hands scenarios to pytest-bdd, for `mission check` and for a test suite alike."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pytest
import pytest_bdd
from pytest_bdd import feature, parsers

from mission.rulebook.checking.plan import Plan
from mission.rulebook.checking.scenario_run import Trial

# pytest-bdd tries every definition on every step, and lets the last of two matches win. So it gets one
# definition for each keyword, and the scenario's language picks the step.
ANY_TEXT = parsers.re(r"(?P<text>.*)", re.DOTALL)
Rows = list[list[str]] | None


@pytest_bdd.given(ANY_TEXT)
def _given(trial: Trial, text: str, datatable: Rows = None, docstring: str | None = None) -> None:
    trial.take_step("given", text, datatable, docstring)


@pytest_bdd.when(ANY_TEXT)
def _when(trial: Trial, text: str, datatable: Rows = None, docstring: str | None = None) -> None:
    trial.take_step("when", text, datatable, docstring)


@pytest_bdd.then(ANY_TEXT)
def _then(trial: Trial, text: str, datatable: Rows = None, docstring: str | None = None) -> None:
    trial.take_step("then", text, datatable, docstring)


STEP_DEFINITIONS = {name: value for name, value in dict(globals()).items() if name.startswith("pytestbdd_")}


class Suite:
    """The scenarios of some plans as the contents of a test module. Make it while pytest is collecting."""

    def __init__(self, plans: Sequence[Plan], packs: Sequence[str] = ()) -> None:
        self.trials: list[Trial] = []
        self._by_test: dict[str, list[Trial]] = {}

        @pytest.fixture
        def trial(request: pytest.FixtureRequest) -> Trial:
            outline = getattr(request.node, "callspec", None)
            row: int = max(outline.indices.values()) if outline else 0
            return self._by_test[request.node.originalname][row]

        self.contents: dict[str, Any] = {**STEP_DEFINITIONS, "trial": trial}
        for plan in plans:
            for name, test in _bind(plan):
                cases = plan.document.scenarios[name]
                trials = [Trial(case, plan.languages[case.line], packs) for case in cases]
                test_name = "_".join(["test", *re.findall(r"[\w-]+", f"{cases[0].rule.partition(' ')[0]} {name}")])
                while test_name in self.contents:
                    test_name += "_"
                self.contents[test_name], self._by_test[test_name] = test, trials
                self.trials += trials


def _bind(plan: Plan) -> Iterator[tuple[str, Callable[..., None]]]:
    def finish(trial: Trial) -> None:
        trial.finish()

    with TemporaryDirectory() as folder:  # pytest-bdd reads only files, and must get the tidied text.
        path = Path(folder, "tidied.feature")
        path.write_text(plan.document.text, encoding="utf-8")
        for name in plan.document.scenarios:
            yield name, pytest_bdd.scenario(path.name, name, features_base_dir=folder)(finish)
        feature.features.pop(str(path), None)
