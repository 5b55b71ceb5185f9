"""Runs scenarios in a pytest session that is isolated from the user's plugins and configuration."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

import pytest
import pytest_bdd
from pytest_bdd import feature, parsers

from mission.rulebook.checking.plan import Planned
from mission.rulebook.checking.scenario_run import ScenarioRun, Verdict

UNWANTED = (
    "terminal", "cacheprovider", "stepwise", "logging", "faulthandler", "warnings", "unraisableexception",
    "threadexception", "doctest", "junitxml", "pastebin", "tmpdir", "legacypath", "unittest",
)  # fmt: skip


def run_scenarios(scenarios: Sequence[Planned], packs: Sequence[str] = ()) -> list[Verdict]:
    collector = _Collector(scenarios, packs)
    # Whatever a module's step prints must not get into the JSON.
    with TemporaryDirectory() as folder, _own_environment(), redirect_stdout(sys.stderr):
        config = Path(folder, "pytest.ini")
        config.write_text("[pytest]\n", encoding="utf-8")
        arguments = [folder, "-c", str(config), "--rootdir", folder, "--confcutdir", folder, "--noconftest"]
        arguments += ["--assert=plain", "--capture=no", "-p", "pytest_bdd.plugin"]
        status = pytest.main([*arguments, *(f"-pno:{name}" for name in UNWANTED)], plugins=[collector])
    if collector.interrupted:
        raise KeyboardInterrupt
    if collector.suite is None or status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        raise RuntimeError(f"pytest could not run the scenarios ({status!r}). {collector.failure}")
    return [run.verdict for run in collector.suite.runs.values()]


@contextmanager
def _own_environment() -> Iterator[None]:
    saved = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("PYTEST_")}
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    try:
        yield
    finally:
        del os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"]
        os.environ.update(saved)


class _Collector:
    """A plugin that offers the suite as the session's only test module."""

    def __init__(self, scenarios: Sequence[Planned], packs: Sequence[str]) -> None:
        self.scenarios, self.packs = scenarios, packs
        self.suite: Suite | None = None
        self.interrupted = False
        self.failure = ""

    def pytest_addoption(self, parser: pytest.Parser) -> None:
        # The terminal plugin would define these, and others read them.
        parser.addoption("--verbose", type=int, default=0)
        parser.addoption("--tb", dest="tbstyle", default="no")

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Module:
        self.suite = Suite(self.scenarios, self.packs)
        contents = ModuleType("scenarios")
        vars(contents).update(self.suite.contents, __file__=str(file_path))

        class Scenarios(pytest.Module):
            def _getobj(self) -> ModuleType:
                return contents

        return Scenarios.from_parent(parent, path=file_path)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self.failure += report.longreprtext

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.interrupted = excinfo.type is KeyboardInterrupt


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
                each.case, each.language, packs, each.reading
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
