"""Checks feature files against the engine."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cards.errors import BadInput, did_you_mean
from mission.rulebook.checking.feature_file import Document, Problem
from mission.rulebook.checking.plan import FilePlan, Planned, make_plan, problems_in_play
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
    scenarios = [(each, plan.effort) for plan in plans if not plan.document.problems for each in plan.scenarios]
    ran = iter(_run([each for each, _ in scenarios if not each.problems], packs))
    verdicts = [_not_run(each) if each.problems else next(ran) for each, _ in scenarios]
    stopped = [
        (each, verdict, effort)
        for (each, effort), verdict in zip(scenarios, verdicts, strict=True)
        if verdict.outcome == "unclear" and not each.problems
    ]
    problems = [problem for plan in plans for problem in plan.problems]
    for each, verdict, effort in stopped:
        effort.expect(len(stopped))
        problems += problems_in_play(each, verdict, effort, packs)
    distinct = {problem[:3]: problem for problem in reversed(problems)}
    problems = [distinct[key] for key in dict.fromkeys(problem[:3] for problem in problems)]
    return CheckReport(verdicts, problems, [plan.document for plan in plans])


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
