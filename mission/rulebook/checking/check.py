"""Checks feature files against the engine."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cards.errors import BadInput, did_you_mean
from mission.rulebook.checking.feature_file import Problem
from mission.rulebook.checking.plan import make_plan
from mission.rulebook.checking.scenario_run import Verdict
from mission.rulebook.checking.step_matching import Languages


@dataclass
class Report:
    verdicts: list[Verdict]
    problems: list[Problem]  # Those of the files that were not run, and of the unclear scenarios.

    @property
    def counts(self) -> dict[str, int]:
        counted = Counter[str](verdict.outcome for verdict in self.verdicts)
        return {outcome: counted[outcome] for outcome in ("holds", "answered", "false", "unclear")}

    @property
    def status(self) -> int:
        return 2 if self.problems else 1 if self.counts["false"] else 0


def check(paths: Iterable[str | Path], packs: Sequence[str] = ()) -> Report:
    """Run each file that can be understood. A folder stands for the feature files in it."""
    for pack in packs:
        if not Path(pack).exists():
            raise BadInput(f"{pack}: there is no such pack.{_similar_file(Path(pack))}")
    languages = Languages()
    plans, problems = [], []
    for path in dict.fromkeys(file for named in paths for file in _files(Path(named))):
        if not path.exists():
            problems.append(Problem(str(path), 0, f"There is no such file.{_similar_file(path)}"))
        elif path.is_dir():
            problems.append(Problem(str(path), 0, "There is no .feature file in this folder."))
        elif (plan := make_plan(path, languages)).document.problems:
            problems += plan.document.problems
        else:
            plans.append(plan)
    if not plans:
        return Report([], problems)
    from mission.rulebook.checking.runner import run_plans  # pytest is slow to import.

    verdicts = run_plans(plans, packs)
    unclear = [Problem(each.case.file, each.line, each.message) for each in verdicts if each.outcome == "unclear"]
    return Report(verdicts, list(dict.fromkeys(problems + unclear)))


def _files(path: Path) -> list[Path]:
    if path.is_dir():
        return sorted(file for file in path.rglob("*") if file.suffix.lower() == ".feature") or [path]
    return [path]


def _similar_file(path: Path) -> str:
    return did_you_mean(path.name, (each.name for each in path.parent.glob("*")))
