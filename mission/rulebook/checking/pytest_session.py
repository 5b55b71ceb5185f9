"""Runs scenarios in a pytest session that is isolated from the user's plugins and configuration."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

import pytest

from mission.rulebook.checking.bdd_suite import Suite
from mission.rulebook.checking.plan import Planned
from mission.rulebook.checking.scenario_run import Verdict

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
