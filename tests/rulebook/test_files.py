"""What a feature file may hold, and the reports on it."""

import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.rulebook.test_check import HEAD, OUTLINE, THEN, check

__all__ = ["check"]
GIVEN = "Given the climber is on rung 2\n"
RUNG = "Then the climber has reached rung 2\n"


@pytest.mark.parametrize(
    "text",
    [
        HEAD + "Ada stands next to the ladder\nand tries to climb.\n" + GIVEN + RUNG,
        HEAD + "Dan gives it a try\n" + GIVEN + RUNG,
        HEAD + "given enough rope, anyone climbs\nRules: LAD-1\n" + GIVEN + RUNG,
        HEAD + "We expect that the phase is climbing\n" + GIVEN + RUNG,
        HEAD + "It starts low, and\nthe climber is on rung 2.\n" + GIVEN + RUNG,
        HEAD + "* the climber is on rung 1\n* the climber rolls 1\n* the climber has reached rung 2\n",
        "Feature: f\nBackground:\n" + GIVEN + "Scenario: s\nAnd the option top_rung is 9\n" + RUNG,
        "Feature: f\nBackground:\nWhen the climber rolls 1\nScenario: s\nAnd the climber rolls 1\n" + RUNG,
        HEAD + "given the climber is on rung 2\n" + RUNG,
        "# language: fr\nFonctionnalité: f\nScénario: s\nSoit the climber is on rung 2\nAlors the phase is climbing\n",
    ],
)
def test_legal_gherkin_runs(check, text):
    done = check(text)
    assert done.exit_code == 0 and "1 holds" in done.stdout, done.output


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD + "Some prose.\nGivne the climber is on rung 3.\n" + THEN, ":4: 'Givne' is no keyword"),
        (HEAD + "Adn the climber is on rung 3\n" + THEN, ":3: 'Adn' is no keyword"),
        (HEAD + "Gven the climber sits\n" + THEN, ":3: 'Gven' is no keyword"),
        (HEAD + "the climber is on rung 3\n" + THEN, ":3: 'the' is no keyword"),
        (HEAD + THEN + "\n@last\n", ":5: The file ends with a tag"),
        (HEAD + THEN + "@a tag\nScenario: t\n" + THEN, ":4: "),
        ("# language: xx\n" + HEAD + THEN, ":1: "),
        (HEAD + 'Given this note:\n"""\nopen\n', ":4: This text block is never closed"),
        (OUTLINE + "Examples:\n| n |\n" + "| 1 |\n" * 5001, "limit of 5,000 scenarios"),
        (OUTLINE + "Examples:\n| n |\n" + "|1|\n" * 20_001, "limit of 20,000 lines"),
        (OUTLINE + "Examples:\n| n |\n" + "| 1 |\n" * 1_000_000, "limit of 2 MB"),
        (HEAD + "Given these dice:\n" + "|" * 100_001, "limit of 100,000 table cells"),
        (HEAD + f"Given these dice:\n| face |\n| {'1' * 20_001} |\n" + THEN, ":3: A cell below is longer"),
        (HEAD + "Then " + "<" * 60_000, ":3: This step is longer than the limit of 4,000"),
        (OUTLINE.replace("<n>", "<n>" * 999) + f"Examples:\n| n |\n| {'9' * 99_999} |\n", "limit of 20 MB"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_slip_or_a_limit_is_told_with_its_place(check, text, message):
    done = check(text)
    assert done.exit_code == 2 and message in done.stderr


def test_dot_files_in_a_folder_are_skipped(ladder, mission):
    Path("q/.git").mkdir(parents=True)
    Path("q/q.feature").write_text(HEAD + THEN)
    for name in ("._q.feature", ".git/q.feature"):
        Path("q", name).write_bytes(b"\0\5\26\7")
    assert mission("check", "q").exit_code == 0


MIXED = f"""@Smoke
Feature: Mixed <&>
  Scenario: unknown
    Then the climber flies
  @slow
  Scenario: true
    {THEN}  Scenario: false \x1b
    {RUNG}    And LAD-1 is cited
"""


def test_an_unknown_step_stops_only_its_own_scenario(check):
    done = check(MIXED, "--json")
    assert done.exit_code == 2 and "q.feature:4: Unknown step" in done.stderr
    assert [each["outcome"] for each in json.loads(done.stdout)["scenarios"]] == ["unclear", "holds", "false"]


def test_junit_has_the_users_paths_lines_and_tags(check):
    assert check(MIXED, "absent.feature", "--junit", "out/report.xml").exit_code == 2
    root = ElementTree.parse("out/report.xml").getroot()
    assert [root.get(name) for name in ("tests", "failures", "errors")] == ["4", "1", "2"]
    tests = list(root.iter("testcase"))
    places = [each.findtext("system-out").splitlines()[0] for each in tests[:3]]
    assert places == ["q.feature:3 @Smoke", "q.feature:6 @slow @Smoke", "q.feature:8 @Smoke"]
    assert root.find("testsuite").get("file") == "q.feature"
    assert tests[2].find("failure").text == "q.feature:9: The climber is on rung 0."


def test_junit_has_only_what_the_schema_of_jenkins_allows(check):
    counts = {"name", "tests", "failures", "errors", "time"}
    allowed = {  # An element's attributes and children.
        "testsuites": (counts, {"testsuite"}),
        "testsuite": (counts | {"skipped", "file"}, {"testcase"}),
        "testcase": ({"name", "classname", "time"}, {"failure", "error", "system-out"}),
        "failure": ({"message"}, set()),
        "error": ({"message"}, set()),
        "system-out": (set(), set()),
    }
    check(MIXED, "absent.feature", "--junit", "report.xml")
    elements = list(ElementTree.parse("report.xml").iter())
    assert {element.tag for element in elements} == set(allowed)
    for element in elements:
        attributes, children = allowed[element.tag]
        assert set(element.attrib) <= attributes and {child.tag for child in element} <= children, element.tag


def test_cucumber_json_has_them_too(check):
    check(MIXED, "--cucumber-json", "report.json")
    [feature] = json.loads(Path("report.json").read_text())
    assert (feature["uri"], feature["name"], feature["tags"][0]["name"]) == ("q.feature", "Mixed <&>", "@Smoke")
    results = [[(step["line"], step["result"]["status"]) for step in each["steps"]] for each in feature["elements"]]
    assert results == [[(4, "failed")], [(7, "passed")], [(9, "failed"), (10, "skipped")]]


def test_a_report_never_replaces_a_feature_file(check):
    assert check(MIXED, "--junit", "q.feature").exit_code == 2
    assert Path("q.feature").read_text() == MIXED


def test_a_pytest_bdd_project_gets_the_steps_from_one_plugin(tmp_path):
    (tmp_path / "conftest.py").write_text(
        'from pytest_bdd import then\npytest_plugins = ["mission.pytest_plugin"]\n'
        '@then("my game has 1 Soldier")\ndef own(mission_world):\n    assert len(mission_world.game.state.team) == 1\n'
    )
    (tmp_path / "test_q.py").write_text('from pytest_bdd import scenarios\nscenarios(".")\n')
    slips = {
        "step": "Scenario: step\nGvien the game will roll 3\nThen the timer shows 5\n",
        "small": "Scenario: small\nthen the timer shows 1\nThen the timer shows 5\n",
        "twice": "Scenario: twice\nThen the timer shows 1\nScenario: twice\nThen the timer shows 5\n",
    }
    for name, text in slips.items():
        (tmp_path / f"{name}.feature").write_text(f"Feature: {name}\n{text}")
    (tmp_path / "q.feature").write_text(
        "Feature: Q\n@cardgame\nScenario: own\nGiven these Soldiers:\n| name |\n| Ada |\n"
        "Then Ada is in space 1\nAnd my game has 1 Soldier\n"
        "Scenario Outline: table\nGiven a game of <m>\nThen the battle goes on\nExamples:\n|m|\n|epic|\n|slayer|\n"
        "Scenario: wrong\nThen the timer shows 1\n"
        "Scenario: spare\nGiven the game will roll 3\nThen the timer shows 5\n"
    )
    command = [sys.executable, "-m", "pytest", "-q", "--strict-markers", "-p", "no:cacheprovider"]
    told = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "5 failed, 3 passed" in told and "The timer shows 5." in told and "never rolled 3" in told, told
    assert "step.feature:3: 'Gvien' is no keyword" in told and "is named 'twice' too" in told
    assert "small.feature:3: pytest-bdd would skip" in told
