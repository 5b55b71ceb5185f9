"""A step is read by its parts, and the verdict says how."""

import json
import subprocess
import sys
from pathlib import Path

from mission.rulebook.checking.feature_file import parse_document
from mission.rulebook.checking.plan import choose_language, plan_text
from mission.rulebook.checking.reading.reader import read_scenario
from mission.rulebook.checking.step_matching import Languages

LANGUAGES = Languages()
HUTS = (
    "Given an objective with 4 huts needing 1 hit each",
    "When a soldier throws a grenade at a hut and scores 3 hits",
    "Then 3 huts should still remain",
)


def feature(*scenarios):
    return "Feature: F\n" + "".join(
        f"Scenario: S{at}\n" + "\n".join(steps) + "\n" for at, steps in enumerate(scenarios)
    )


def problems(*steps):
    return [problem.message for problem in plan_text(feature(steps), LANGUAGES).problems]


def test_no_word_is_dropped():
    assert problems(*HUTS) == []
    for at, step in enumerate(HUTS):
        words = step.split()
        for place in range(1, len(words) + 1):
            odd = " ".join([*words[:place], "hardly", *words[place:]])
            [case] = parse_document("F", feature([*HUTS[:at], odd, *HUTS[at + 1 :]]), LANGUAGES.is_step).cases
            assert at in choose_language(case, LANGUAGES)[1].refused, odd


def test_a_step_with_two_readings_is_refused_with_both():
    [message] = problems("Given three soldiers and two are down", "Then what happens?")
    first, second = message.split("or as:")
    assert '"Soldier C" is Downed' in first + second and first.count("is Downed") != second.count("is Downed")


def test_the_verdict_shows_the_reading_the_assumptions_and_the_dice(mission):
    Path("q.feature").write_text(feature(HUTS), encoding="utf-8")
    [scenario] = json.loads(mission("check", "q.feature", "--json").stdout)["scenarios"]
    _, attack, claim = scenario["steps"]
    assert (scenario["outcome"], claim["read_as"]) == ("holds", ["Then 3 targets are in play"])
    assert attack["read_as"][-1].endswith("and scores 3 Hits")
    assert any(event["text"].startswith("Dice chosen") and "10, 10, 10" in event["text"] for event in attack["events"])
    assert "The Objective has been activated." in scenario["assumed"]
    assert "Assumed: The Objective has been activated." in mission("check", "q.feature").stdout


def test_the_steps_that_it_was_read_as_give_the_same_verdict(mission):
    Path("q.feature").write_text(feature(HUTS), encoding="utf-8")
    [scenario] = json.loads(mission("check", "q.feature", "--json").stdout)["scenarios"]
    steps = [*(each for step in scenario["steps"] for each in step["read_as"]), *scenario["assumed_steps"]]
    steps.sort(key=lambda step: not step.startswith("Given"))
    untrue = [*steps[:-1], "Then 2 targets are in play"]
    Path("exact.feature").write_text(feature(steps, untrue), encoding="utf-8")
    again = json.loads(mission("check", "exact.feature", "--json").stdout)["scenarios"]
    assert [each["outcome"] for each in again] == ["holds", "false"]


def test_unknown_steps_and_unknown_names_are_reported_in_one_run():
    found = problems("Given a Soldier named Ada", "When Ada yodels", "Then Adda is in space 1")
    assert len(found) == 2 and "yodels" in found[0] and "Unknown name 'Adda'" in found[1]


def test_a_long_description_is_refused_for_its_length():
    [message] = problems("Given a soldier" + " next to the objective with 2 huts" * 9, "Then what happens?")
    assert "too much at once" in message


def test_a_scenario_with_too_many_loose_steps_is_refused_at_the_limit():
    [case] = parse_document("F", feature(["Given a soldier", *["Then he is not down"] * 500]), LANGUAGES.is_step).cases
    refused = read_scenario(LANGUAGES.tagged(["cardgame"]), case.steps).refused
    assert list(refused) == [60] and "at most 60 steps" in refused[60]


def test_the_plugin_reads_the_same_words(tmp_path):
    (tmp_path / "q.feature").write_text(feature(HUTS, [*HUTS[:2], "Then two huts remain"]), encoding="utf-8")
    (tmp_path / "test_q.py").write_text('from pytest_bdd import scenarios\nscenarios("q.feature")\n')
    command = [sys.executable, "-m", "pytest", "-q", "-p", "mission.pytest_plugin", "-p", "no:cacheprovider"]
    told = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "1 failed, 1 passed" in told and "In play: Hut 2, Hut 3, Hut 4." in told, told
