"""Checks feature files against the engine."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cards.errors import BadInput, did_you_mean
from mission.rulebook.checking.feature_file import Document, Problem
from mission.rulebook.checking.plan import FilePlan, Planned, make_plan
from mission.rulebook.checking.scenario_run import Verdict
from mission.rulebook.checking.step_matching import Languages


@dataclass
class CheckReport:
    verdicts: list[Verdict]
    problems: list[Problem]  # They come from files that were not run and from unclear scenarios.
    documents: list[Document]  # Every file, run or not.

    @property
    def counts(self) -> dict[str, int]:
        counted = Counter[str](verdict.outcome for verdict in self.verdicts)
        return {outcome: counted[outcome] for outcome in ("holds", "answered", "false", "unclear")}

    @property
    def status(self) -> int:
        return 2 if self.problems else 1 if self.counts["false"] else 0


def check(paths: Iterable[str | Path], packs: Sequence[str] = ()) -> CheckReport:
    """Run each scenario that can be understood. A folder stands for the feature files in it."""
    for pack in packs:
        if not Path(pack).exists():
            raise BadInput(f"{pack}: there is no such pack.{_similar_file(Path(pack))}")
    languages = Languages()
    plans = [_plan(path, languages) for path in dict.fromkeys(file for named in paths for file in _files(Path(named)))]
    scenarios = [each for plan in plans if not plan.document.problems for each in plan.scenarios]
    ran = iter(_run([each for each in scenarios if not each.problems], packs))
    verdicts = [_not_run(each) if each.problems else next(ran) for each in scenarios]
    stopped = (
        each for plan, each in zip(scenarios, verdicts, strict=True) if each.outcome == "unclear" and not plan.problems
    )
    unclear = [Problem(each.case.file, each.line, each.message) for each in stopped]
    unclear += [problem for each in verdicts for problem in _further_names(each)]
    problems = [problem for plan in plans for problem in plan.problems]
    return CheckReport(verdicts, list(dict.fromkeys(problems + unclear)), [plan.document for plan in plans])


def _further_names(verdict: Verdict) -> list[Problem]:
    """Play stops at the first unknown name, so those in later steps are found from the text."""
    if verdict.outcome != "unclear" or not verdict.played:
        return []
    later = ((verdict.case.steps[at].line, message) for at, message in verdict.reading.unknown_names())
    return [
        Problem(verdict.case.file, line, message)
        for line, message in later
        if line > verdict.line and verdict.message.startswith("Unknown")
    ]


def _plan(path: Path, languages: Languages) -> FilePlan:
    if path.exists() and not path.is_dir():
        return make_plan(path, languages)
    document = Document(str(path))
    if path.is_dir():
        document.refuse(0, "There is no .feature file in this folder.")
    else:
        document.refuse(0, f"There is no such file.{_similar_file(path)}")
    return FilePlan(document)


def _run(scenarios: Sequence[Planned], packs: Sequence[str]) -> list[Verdict]:
    if not scenarios:
        return []
    from mission.rulebook.checking.pytest_session import run_scenarios  # pytest is slow to import.

    return run_scenarios(scenarios, packs)


def _not_run(scenario: Planned) -> Verdict:
    problem = scenario.problems[0]
    step = next((step for step in scenario.case.steps if step.line == problem.line), None)
    return Verdict(scenario.case, "unclear", problem.message, step, reading=scenario.reading)


def _files(path: Path) -> list[Path]:
    """Lists a folder's feature files. It skips dot-files, such as the ._q.feature that macOS leaves."""
    if not path.is_dir():
        return [path]
    features = (file for file in path.rglob("*") if file.suffix.lower() == ".feature" and not file.is_dir())
    return sorted(file for file in features if all(part[0] != "." for part in file.relative_to(path).parts)) or [path]


def _similar_file(path: Path) -> str:
    return did_you_mean(path.name, (each.name for each in path.parent.glob("*")))
