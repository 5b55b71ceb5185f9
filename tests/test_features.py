"""Runs the whole rulebook through pytest-bdd, with the steps and the strictness of `mission check`.

`pytest tests/test_features.py -k OBJ-6_` runs the scenarios of one rule.
"""

from pathlib import Path

import pytest

from mission.rulebook.book import own_features
from mission.rulebook.checking.plan import make_plan
from mission.rulebook.checking.pytest_session import Suite
from mission.rulebook.checking.step_matching import Languages

FILES = [*sorted(own_features().rglob("*.feature")), Path(__file__).parent / "examples" / "objectives.feature"]
LANGUAGES = Languages()
PLANS = [make_plan(file, LANGUAGES) for file in FILES]

globals().update(Suite([each for plan in PLANS for each in plan.scenarios if not each.problems]).contents)


@pytest.mark.parametrize("plan", PLANS, ids=[f"{file.parent.name}/{file.name}" for file in FILES])
def test_the_file_is_understood(plan):
    assert not plan.problems, "\n".join(map(str, plan.problems))


def test_the_rulebook_claims_and_never_merely_asks():
    steps = [(case, step) for plan in PLANS for case in plan.document.cases for step in case.steps]
    assert [f"{case.file}:{step.line}" for case, step in steps if step.text.lower().startswith("what happens")] == []
