"""A refused step comes with steps that could stand in its place."""

import re

import pytest

from mission.rulebook.checking import walkthrough
from mission.rulebook.checking.check import check as check_files
from mission.rulebook.checking.plan import plan_text
from mission.rulebook.checking.step_matching import Languages
from mission.rulebook.checking.suggesting import effort

LANGUAGES = Languages()
HEAD = "Feature: F\nScenario: S\n"


@pytest.fixture
def judged(tmp_path):
    def judge(lines):
        file = tmp_path / "q.feature"
        file.write_text(HEAD + "\n".join(lines) + "\n", encoding="utf-8")
        report = check_files([file])
        return report.verdicts[0].outcome, {problem.line - 3: problem.suggestions for problem in report.problems}

    return judge


def taking_the_first(lines, suggestions):
    return [suggestions[at][0] if at in suggestions else line for at, line in enumerate(lines)]


@pytest.mark.parametrize(
    "story, true, untrue",
    [
        (
            """Given we're enjoying a cosy game of Hardpoint at 400 points, and nobody has scored
            When I clobber the table in glee, take out the enemy leader and finish the round in control of one objective
            Then I'm proudly sitting on {} victory points""",
            "70",
            "50",
        ),
        (
            """Given that in a standard game of Slayer, Mina languishes on 120 VP and Otis is on 50
            When Mina finally bumps off her priority target, a 60-point character with no items
            Then Mina gleefully pockets {} VP""",
            "110",
            "60",
        ),
        (
            """Given we dithered so long that the timer is showing {}
            When the timer creeps on
            Then the mission rumbles on""",
            "3",
            "1",
        ),
    ],
)
def test_prose_gets_its_verdict_after_one_round_of_suggestions(judged, story, true, untrue):
    for figure, verdict in ((true, "holds"), (untrue, "false")):
        lines = [line.strip() for line in story.format(figure).splitlines()]
        outcome, suggestions = judged(lines)
        assert outcome == "unclear" and all(suggestions.values())
        assert judged(taking_the_first(lines, suggestions)) == (verdict, {})


def suggested(*lines):
    problems = plan_text(HEAD + "\n".join(lines), LANGUAGES).problems
    return [each for problem in problems if problem.line == len(lines) + 2 for each in problem.suggestions]


@pytest.mark.parametrize(
    "claim, kept",
    [
        ("Then Blue mercifully does not pocket 20 VP", r"(?i)blue.* not .*20|not .*blue.*20"),
        ("Then Blue smugly pockets 20 VP", r"(?i)^(?!.*\b(not|red)\b).*blue.*\b20\b"),
        ("Then the battle blessedly isn't over", r"\bnot\b|goes on"),
    ],
)
def test_no_suggestion_changes_a_denial_a_number_or_a_side(claim, kept):
    offered = [
        each
        for each in suggested("Given a game of Hardpoint", "When the round ends", claim)
        if each != "Then what happens?"
    ]
    assert offered and [each for each in offered if not re.search(kept, each)] == []


def test_a_suggestion_that_leaves_a_number_out_says_so():
    offered = suggested("Given the timer is at 3, and 7 biscuits have gone soggy")
    assert offered[0] == "Given the timer is at 3\n# Left out: 7 biscuits have gone soggy"


def test_a_pronoun_on_which_the_verdict_turns_is_offered_each_name(judged):
    lines = ["Given a game of Hardpoint", "And Anna has 30 VP and Tom has 10 VP", "Then she has 30 VP"]
    assert judged(lines) == ("unclear", {2: ("Then Anna has 30 VP", "Then Tom has 30 VP")})


@pytest.mark.parametrize(
    "step, never",
    [
        ("When I gleefully kill a 30-point enemy who is not the squad leader", r"not kill"),
        ("And both of us are miles under 200 VP", r"-[0-9]"),
    ],
)
def test_no_denial_is_moved_and_no_number_is_made_up(step, never):
    offered = suggested("Given a game of Hardpoint", step)
    assert offered and not [each for each in offered if re.search(never, each)]


@pytest.mark.parametrize(
    "lines, meant",
    [
        (
            [
                "Given a soldier is next to the inactive objective",
                "When she tries to activate it",
                "Then the answer is yes",
            ],
            "Then the attempt is allowed",
        ),
        (["Given the timer shows 1", "When the blasted timer has to be moved on yet again"], "When the timer advances"),
        (
            ["Given we've gleefully burned three of the four huts, and the mission timer glumly shows 2"],
            "Given an active objective with 4 huts and 3 huts are destroyed and the timer is at 2",
        ),
        (
            ["Given a game of Da Fog of War", "And he absolutely hammered me on Kill Points, nine to three"],
            "Given my opponent has 9 Kill Points and I have 3",
        ),
    ],
)
def test_the_nearest_worked_example_lends_its_steps_with_the_writers_numbers_and_sides(lines, meant):
    assert meant in [each.replace("\nAnd ", " and ") for each in suggested(*lines)]


def test_far_from_is_a_denial():
    offered = suggested("Given a game of Hardpoint", "When the round ends", "Then the battle is far from over")
    assert offered[0] == "Then the game is not over"


def test_prose_is_read_in_the_language_of_the_game_that_it_names():
    text = HEAD + "Given it's a tense Hardpoint game and Pete has it all sewn up\nThen Pete beams"
    assert plan_text(text, LANGUAGES).scenarios[0].language is LANGUAGES.tagged(["hardpoint"])


def test_what_has_not_happened_is_not_said_to_have():
    offered = suggested("Given a game of Da Fog of War", "And we have fluffed every roll to clear the fog")
    assert offered and not [each for each in offered if "clear" in each and each[0] != "#"]


def test_a_step_with_two_readings_is_offered_both(judged):
    lines = ["Given three soldiers and two are down", "Then what happens?"]
    offered = judged(lines)[1][0]
    assert len(offered) >= 2 and not [
        each for each in offered if plan_text(f"{HEAD}{each}\n{lines[1]}", LANGUAGES).problems
    ]


SQUAD = ["Given these Soldiers:", "| name | space |", "| Marta | 2 |"]


def test_an_unknown_step_and_an_unknown_name_are_mended_in_one_round(judged):
    lines = [*SQUAD, "When Marta sashays to space 1", "Then Matra is in space 1"]
    _, suggestions = judged(lines)
    assert [suggestions[at][0] for at in (3, 4)] == ["When Marta moves to space 1", "Then Marta is in space 1"]


def test_a_name_that_only_play_finds_unknown_gets_a_suggestion(judged):
    assert judged([*SQUAD, "Then Matra is in space 2"])[1][3][0] == "Then Marta is in space 2"


def test_a_step_that_lacks_its_table_is_offered_one(judged):
    lines = ["Given these Soldiers:", "Then what happens?"]
    assert judged(taking_the_first(lines, judged(lines)[1])) == ("answered", {})


def test_a_given_after_play_is_offered_as_a_when(judged):
    lines = [*SQUAD, "When the Soldier turn ends", "Given Marta moves to space 1", "Then Marta is in space 1"]
    assert judged(lines)[1][4][0] == "When Marta moves to space 1"


def test_an_outline_keeps_its_placeholders():
    steps = "Given the timer is at 5\nThen the timer stubbornly shows <left>\nExamples:\n| left |\n| 5 |\n| 4 |"
    [problem] = plan_text(f"Feature: F\nScenario Outline: S\n{steps}", LANGUAGES).problems
    assert problem.suggestions[0] == "Then the timer shows <left>"


def test_a_module_without_frames_gets_its_own_steps_with_the_writers_numbers(ladder, judged):
    assert judged(["Then the climber got up to rung 4"])[1][0][0] == "Then the climber has reached rung 4"


def test_a_long_file_is_searched_briefly_and_only_so_far(monkeypatch):
    monkeypatch.setattr(effort, "MOST_THOROUGH", 2)
    monkeypatch.setattr(effort, "FEW_THOROUGH", 0)
    monkeypatch.setattr(effort, "MOST_ADVISED", 3)
    monkeypatch.setattr("mission.rulebook.checking.suggesting.advice.ScenarioRun", None)  # Nothing may be played.
    text = "Feature: F\n" + "".join(f"Scenario: {n}\nThen the timer stubbornly shows {n}\n" for n in (1, 2, 3, 4))
    offered = [problem.suggestions for problem in plan_text(text, LANGUAGES).problems]
    assert offered == [*((f"Then the timer shows {n}",) for n in (1, 2, 3)), ()]


def test_the_page_still_reports_each_step_when_its_time_for_suggestions_is_spent(monkeypatch):
    monkeypatch.setattr(walkthrough, "SECONDS_TO_SUGGEST", 0)
    [step] = walkthrough.walk_through(HEAD + "Then the timer stubbornly shows 4", (), None).scenarios[0].steps
    assert "Unknown step" in step.faults[0] and not step.suggestions
