import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from mission.core.gherkin import StepDefinition
from tests.rulebook.ladder import STEPS

LADDER = (Path(__file__).parent / "features/ladder.feature").read_text(encoding="utf-8")
HEAD = "Feature: f\nScenario: s\n"
THEN = "Then the phase is climbing\n"
OUTLINE = "Feature: f\nScenario Outline: s\nThen the climber has reached rung <n>\n"


@pytest.fixture
def check(ladder, mission):
    def run(text, *flags):
        Path("q.feature").write_bytes(text.encode())
        return mission("check", "q.feature", *flags)

    return run


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "q.feature: There is no scenario"),
        (HEAD + "When the climber rolls 2\n", ":2: The scenario 's' has no Then"),
        (HEAD + THEN + "Rule: r\nScenario: s\n" + THEN, ":5: The scenario on line 2 is named 's' too"),
        (HEAD + "Gvien the climber is on rung 3\n" + THEN, ":3: 'Gvien' is no keyword"),
        (HEAD + "Suppose the climber is on rung 3\n" + THEN, ":3: 'Suppose' is no keyword"),
        (HEAD + THEN + "Adn LAD-1 is cited\n", ":4: 'Adn LAD-1 is cited' starts with no keyword"),
        ("Feature: f\nScenaro: t\n" + THEN + "Scenario: s\n" + THEN, ":2: 'Scenaro:' is no keyword"),
        ("Feature: f\nScenario t\n" + THEN + "Scenario: s\n" + THEN, "is outside any scenario"),
        (HEAD + "Then the climber reached rung 2\n", "write:\n       Then the climber has reached rung 2"),
        (HEAD + THEN + "Given the climber is on rung 3\n", ":4: This Given comes after play has started"),
        (HEAD + THEN + "| a |\n", "takes no table"),
        (HEAD + "Given these dice:\n" + THEN, "needs a table"),
        (HEAD + "Given the option top_rnug is 3\n" + THEN, ":3: Unknown option 'top_rnug'. Did you mean 'top_rung'?"),
        (HEAD + "When play reaches the nap step\n" + THEN, ":3: Unknown step of the flow 'nap'"),
        (HEAD + "When the ladder breaks\n" + THEN, ":3: The module failed here"),
        (OUTLINE, "has no 'Examples:' table"),
        (OUTLINE + "Examples:\n| n |\n", ":4: These Examples have no row"),
        (OUTLINE + "Examples:\n| m |\n| 0 |\n", ":3: The Examples have no column 'n'"),
    ],
)
def test_what_cannot_be_understood_is_refused_with_its_place(check, text, message):
    done = check(text, "--json")
    assert done.exit_code == 2 and message in done.stderr
    assert json.loads(done.stdout)["problems"]


def test_patterns_that_overlap_are_refused(check, monkeypatch):
    rival = StepDefinition("then", r"the \w+ is climbing", "the cat is climbing", lambda world: None)
    monkeypatch.setattr(STEPS, "steps", [*STEPS.steps, rival])
    done = check(HEAD + THEN)
    assert done.exit_code == 2 and "must not overlap" in done.stderr


@pytest.mark.parametrize(
    "text, told",
    [
        (HEAD + "When the climber rolls 2\nThen LAD-2 is cited\n", "reaches rung 2 [LAD-1]"),
        (HEAD + 'Then the move "climb" is refused because of LAD-2\n', "Instead: It is legal."),
        (HEAD + "Given these dice:\n| face |\n| 3 |\n" + THEN, "was never rolled"),
        ("@skip @xfail\n" + HEAD + "Then the phase is over\n", "It is climbing."),
        ("@rope\n" + HEAD + THEN, "Not on a rope."),
        (HEAD + "Given a rope\n" + THEN, "Not on a rope."),
        (OUTLINE + "Examples:\n| n |\n| 0 |\nExamples:\n| n |\n| 4 |\n", "holds    s (0)\n  FALSE    s (4)"),
    ],
)
def test_a_false_scenario_is_told_in_the_games_words(check, text, told):
    done = check(text)
    assert done.exit_code == 1 and told in done.stdout


@pytest.mark.parametrize(
    "text, told",
    [
        (HEAD + 'When the move "climb" is played\n' + THEN, "The scenario does not give"),
        (HEAD + 'Then the move "fly" is legal\n', "There is no command 'fly'"),
        (HEAD + "Then LAD-99 is cited\n", "Unknown rule 'LAD-99'"),
    ],
)
def test_a_mistake_in_the_scenario_is_unclear(check, text, told):
    done = check(text)
    assert done.exit_code == 2 and "UNCLEAR" in done.stdout and told in done.stderr


def test_a_question_is_answered_and_never_passed(check):
    done = check(HEAD + "When the climber rolls 2\nThen what happens?\n")
    assert done.exit_code == 0 and "reaches rung 2 [LAD-1]" in done.stdout
    assert done.stdout.endswith("1 scenario: 1 answered.\n")


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n").replace("  ", "\t"),
        lambda text: text.replace('"climb"', "\u201cclimb\u201d").replace(" |\n", "\n"),
        str.upper,
        str.lower,
    ],
)
def test_a_file_works_however_it_was_typed(check, retype):
    text = LADDER.replace("Then the phase is deep rest", 'Then the move "climb" is legal')
    assert json.loads(check(retype(text), "--json").stdout)["counts"]["holds"] == 5


def test_the_world_gets_the_packs(check):
    Path("a.toml").touch()
    assert check(HEAD + "Then the packs are a.toml\n", "--pack", "a.toml").exit_code == 0


def test_an_interrupt_ends_the_check(check):
    assert check(HEAD + "When the climber lets go\n" + THEN).exit_code == 130


def test_the_steps_are_listed_with_examples(ladder, mission):
    assert mission("check", "--steps", "dice").stdout.startswith("Steps of ladder\n  Given these dice:\n    | face |")


def test_a_users_pytest_settings_play_no_part_and_no_file_is_left(tmp_path):
    (tmp_path / "conftest.py").write_text("raise SystemExit(9)")
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --collect-only")
    hostile = {"PYTEST_ADDOPTS": "-k nothing", "PYTEST_PLUGINS": "absent", "TMPDIR": str(tmp_path)}
    command = [sys.executable, "-m", "mission", "check", Path(__file__).parents[1] / "examples/objectives.feature"]
    done = subprocess.run(command, cwd=tmp_path, env={**os.environ, **hostile}, capture_output=True, text=True)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "10 scenarios: 10 hold.")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["conftest.py", "pytest.ini"]


def test_a_scenario_with_any_name_runs_in_an_ascii_locale(tmp_path):
    (path := tmp_path / "q.feature").write_text("Feature: f\nScenario: Zoë\nThen the timer shows 5", encoding="utf-8")
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "mission", "check", path]
    done = subprocess.run(command, env={**os.environ, **locale}, capture_output=True)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, b"1 scenario: 1 holds.")


def test_a_long_path_stays_on_one_line(ladder, mission):
    path = Path("my questions " * 8 + "q.feature")
    path.write_text(HEAD + THEN, encoding="utf-8")
    assert mission("check", path).stdout.splitlines()[0] == str(path)
