import re
from pathlib import Path
from textwrap import dedent, indent

import pytest
from click.testing import CliRunner

from mission.cardgame.gherkin import VOCABULARY
from mission.cardgame.module import MODULE
from mission.cardgame.rules import seam
from mission.cardgame.rules.moves import Deed
from mission.cli import commands
from mission.core.questions import Dice, Pick
from mission.rulebook.checking.check import check
from mission.rulebook.checking.step_matching import Language

TESTS = Path(__file__).parents[1]
TABLE = """
Given the Objective is Destroy
And the Objective has 2 targets of Cover 3 that take 2 Hits each
And the Objective is active
And these Soldiers:
  | name |
  | Ada  |
  | Bo   |
And Ada carries:
  | name  |
  | rifle |
And these Hostiles are in play:
  | name   | space |
  | Guards | 2     |
And the Hostile deck starts with:
  | name  |
  | Cooks |
"""


@pytest.fixture
def judge(tmp_path):
    def judge(*scenarios, background=TABLE, packs=()):
        parts = [f"Background:\n{indent(background, '  ')}"] if background else []
        parts += [f"Scenario: {number}\n{indent(dedent(steps), '  ')}" for number, steps in enumerate(scenarios)]
        file = tmp_path / "asked.feature"
        file.write_text("@cardgame\nFeature: Asked\n" + "\n".join(parts), encoding="utf-8")
        report = check([file], packs)
        assert len(report.verdicts) == len(scenarios), report.problems
        return [(verdict.outcome, verdict.message) for verdict in report.verdicts]

    return judge


def assert_all(verdicts, outcome, expected):
    wrong = {
        steps: verdict
        for (steps, words), verdict in zip(expected.items(), verdicts, strict=True)
        if verdict[0] != outcome or words not in verdict[1]
    }
    assert not wrong


def test_the_players_example_file_holds_as_it_stands():
    assert check([TESTS / "examples/objectives.feature"]).counts == {
        "holds": 10,
        "answered": 0,
        "false": 0,
        "unclear": 0,
    }


def test_every_then_can_be_false_and_says_what_is_so(judge):
    expected = {
        "Then Ada is in space 2": "Ada is in play, in space 1",
        "Then Guards are not in space 2": "in space 2",
        "Then Cooks is in space 2": "Cooks is not in play",
        "Then Cooks is marked": "Cooks is not in play",
        "Then Guards is marked": "Guards is not marked",
        "Then Guards is suppressed": "1 active and 0 suppressed",
        "Then Bo is KIA": "Bo is in play",
        "Then target 2 is destroyed": "needs 2 more",
        "Then the Objective is complete": "The Objective is active",
        "Then Ada's rifle is empty": "is loaded",
        "Then space 2 is empty": "holds Location 2",
        "Then Ada has 1 Action left": "Ada has 2 Actions left",
        "Then Ada has Health 4": "Ada has 5 Health",
        "Then Ada has 1 Suppress": "Ada has 0 Suppress",
        "Then Guards has no active reticles": "Guards has 1 active reticle.",
        "Then the Hostile deck has 2 cards": "has 1 card.",
        "Then Guards targets Bo": "Guards targets Ada",
        "Then Ada carries nothing": "Ada carries rifle",
        "Then Ada holds a card": "Ada holds 0 cards",
        "Then Ada can move to space 3": "[LOC-4]",
        "Then Ada cannot move to space 2": "Ada can move to space 2",
        "Then Ada cannot move to space 3 because of OBJ-1": "for another reason",
        "Then 1 target is left standing": "Target 1, Target 2",
        "Then the timer shows 4": "The timer shows 5",
        "Then the mission succeeds": "4 more Hits",
        "When the Soldier turn ends 5 times\nThen the mission fails because of END-4": "time ran out [END-3]",
        "Then the set-up is refused": "The set-up is legal",
        'Then the log says "Guards eliminated"': "does not say",
        'Then the log says "Turn 1" before "Time 5"': "does not say",
        'Then the log does not say "Turn 1"': "Turn 1: the timer shows 5",
        'Then the list of needs says "escape"': "4 more Hits",
    }
    assert_all(judge(*expected), "false", expected)


def test_dice_are_never_left_to_chance_or_left_over(judge):
    shown = "\nThen the timer shows 5"
    expected = {
        f"When Ada attacks Guards with rifle{shown}": "No roll is given for: Ada attacks Guards with rifle",
        f"When Ada attacks Guards with rifle and rolls 9, 9 with cover die 1{shown}": "takes d10 d6",
        f"Given Guards will roll 3 with cover die 1{shown}": "Guards never rolled 3 with cover die 1",
        f"Given the cup will give Bo{shown}": "Nothing asked",
    }
    assert_all(judge(*expected), "unclear", expected)


def test_a_when_that_the_rules_refuse_is_false(judge):
    shown = "\nThen the timer shows 5"
    expected = {
        f"When Ada attacks target 1 with rifle and rolls 9 with cover die 1{shown}": "range 2",
        f"When the XP is paid{shown}": "No XP can be paid",
        f"When the Soldier turn ends 6 times{shown}": "already over",
    }
    assert_all(judge(*expected), "false", expected)


def test_an_unknown_name_column_or_value_is_an_error_and_never_a_pass(judge):
    shown = "\nThen the timer shows 5"
    expected = {
        "Then Gaurds is not in play": "Did you mean 'Guards'?",
        "Then Adda cannot move to space 3": "Did you mean 'Ada'?",
        "Then Ada cannot attack Guards with riffle": "Did you mean 'rifle'?",
        "Then Ada cannot attack target 3 with rifle": "Unknown name",
        "Then Ada cannot fly": "cannot be asked to 'fly'",
        "Then Ada has 0 Medals": "Unknown number of Ada",
        "Then Ada is not marked": "not said of Ada",
        "Then Ada is not in space 9": "spaces 1 to 3",
        f"Given these Soldiers:\n|name|helth|\n|Cy|2|{shown}": "Did you mean 'health'?",
        f"Given these Soldiers:\n|name|health|\n|Cy|lots|{shown}": "'health' cannot be 'lots'",
        f"Given these Soldiers:\n|name|wounds|\n|Cy|9|{shown}": "Cy has an impossible number",
        f"Given these Hostiles are in play:\n|keywords|\n|Feerless|{shown}": "Did you mean 'fearless'?",
        f"Given the Hostile deck starts with:\n|target|\n|Cy|{shown}": "Unknown Soldier 'Cy'",
        f"Given space 2 has:\n|keywords|\n|Obstructd|{shown}": "Did you mean 'obstructed'?",
        f"Given the Objective is Escpe with Hostile value 1{shown}": "Did you mean 'escape'?",
        f"Given Ada carries:\n|mode|\n|Explosive|{shown}": "Did you mean 'explosion'?",
        f"Given Cy holds 2 cards{shown}": "Unknown Soldier 'Cy'",
        f"Given Ada holds No Such Card{shown}": "No Such Card",
        f'Given these cards:\n"""\n[action.x]\neffects = [{{ do = "fly" }}]\n"""{shown}': "fly",
        f"Given these details:\n|of|detail|value|\n|Ada|health|50|{shown}": "cannot be",
        f"When Ada attacks Guards with rifle and rolls 11 with cover die 1{shown}": "a d10 cannot show 11",
    }
    assert_all(judge(*expected), "unclear", expected)


def test_what_a_scenario_leaves_unsaid_is_quiet_in_any_order_and_with_any_names(judge):
    verdicts = judge(
        """
        Given Iron Will carries:
          | hit | name            |
          | 5   | Salt and Pepper |
        And this Hostile is in play:
          | name      |
          | Jerry Can |
        And this Soldier:
          | name      |
          | Iron Will |
        Then Iron Will has 5 Health
        And Iron Will holds nothing
        And Iron Will carries Salt and Pepper
        And Jerry Can is in space 1
        And the log does not say "deck"
        When IRON WILL attacks jerry can with salt and pepper and rolls 5 with cover die 1
        Then Iron Will has one XP
        """,
        """
        Given the Hostile deck starts with:
          | name   | value | copies |
          | Guards | 1     | 1      |
          | Cooks  | 2     | 1      |
          | Guards | 1     | 5      |
        And the Objective is Eliminate Hostiles with Hostile value 8
        And these Soldiers:
          | name | space |
          | Ada  | 2     |
          | Bo   | 2     |
        When Ada activates the Objective
        Then the log says "Cooks (value 2)" before "Guards 2"
        And Guards 6 targets Ada
        """,
        """
        Given space 1 reinforces on 9
        And the Hostile deck starts with:
          | name  |
          | Zebra |
          | Ant   |
        When the Soldier turn ends 3 times
        Then the log says "remade" before "Zebra (value 1) is discarded"
        And the log does not say "remade" before "Ant (value 1) is discarded"
        """,
        background="",
    )
    assert verdicts == [("holds", "")] * 3


def test_cards_are_named_from_any_pack_and_may_be_changed(judge, mission_home):
    (mission_home / "packs").mkdir(parents=True)
    (mission_home / "packs/mine.toml").write_text('[action.my-trick]\nname = "My Trick"\neffects = [{ do = "draw" }]')
    steps = """
        Given Bo carries Heron Carbine and Medic's Roll
        And Bo holds slow-squeeze, My Trick
        And these Hostiles are in play:
          | card     | space | cover |
          | Punt Gun | 1     | 6     |
        When Bo attacks Punt Gun with Heron Carbine in Burst mode and rolls 4, 3 with cover die 4
        And Bo plays Slow Squeeze
        Then Punt Gun has 1 suppressed reticle
        And Bo holds My Trick
    """
    assert judge(steps, packs=[str(TESTS / "data/marsh")]) == [("holds", "")]


class Minefield(seam.RouteRule):
    def deeds(self, game, soldier):
        return [Deed(soldier.name, "sweep")]

    def do(self, game, soldier, deed):
        (die,) = game.roll(Dice(subject="Sweep for mines", rule="CRD-5", group=(6,))).faces
        lane = game.pick(
            Pick(kind="dice", subject="Lane swept", rule="CRD-5", stream="lanes", answers=("left", "right"))
        )
        if die >= game.state.space(2).card.settings["needs"]:
            game.state.memory["minefield.lane"] = lane

    def notes(self, game, space):
        return [f"swept {game.state.memory.get('minefield.lane', 'nowhere')}"]


def test_a_route_rule_from_outside_is_reached_by_its_name_settings_deeds_dice_and_notes(judge, monkeypatch):
    real = seam.load_plugin
    monkeypatch.setattr(seam, "load_plugin", lambda *name: Minefield if name[1] == "minefield" else real(*name))
    field = "Given space 2 has:\n|keywords|settings|\n|Minefield|needs = 4|\n"
    sweep = field + 'And the game will roll {}\nAnd the answer to "lane" will be Left\nWhen Ada does the deed sweep\n'
    try:
        verdicts = judge(
            sweep.format(4) + 'Then space 2 says "swept left"',
            sweep.format(3) + 'Then space 2 says "swept nowhere"',
            field
            + 'And this detail:\n|of|detail|value|\n|route rules|minefield.lane|right|\nThen space 2 says "right"',
        )
    finally:
        seam.route_rule.cache_clear()
    assert verdicts == [("holds", "")] * 3


@pytest.mark.parametrize("name", ["Easy Targets", "Jerry Can 2", "Will", "Ms. O'Hara-Núñez", "Hold and Fire"])
def test_an_awkward_name_makes_no_two_steps_overlap(name):
    language = Language(VOCABULARY, [MODULE])
    for step in VOCABULARY.steps:
        text = step.example.partition("\n")[0]
        for plain in ("Guards", "Sniper", "Flankers", "rifle", "Patch Up"):
            text = text.replace(plain, name)
        assert [meaning.step for meaning in language.meanings(step.keyword, text)] == [step], text


def test_a_soldier_attacks_with_her_own_weapon(judge):
    steps = "When Ada attacks the Guards with her rifle and rolls 9 with cover die 6\nThen Guards is not in play"
    assert judge(steps) == [("holds", "")]


@pytest.mark.parametrize(
    ("steps", "advice"),
    [
        ("Given a hostile named Guards\nWhen Ada stabs the Guards\nThen what happens?", "Ada attacks"),
        ("When Ada sashays into space 2\nThen what happens?", "Ada moves into space 2"),
        ("Given Ada holds 2 cards\nThen what happens?", "Given these Soldiers:"),
        ("Given these Hostiles are in play:\n| name |\n| Guards |\nThen Guards is destroyed", "is not in play'"),
    ],
)
def test_a_natural_guess_at_a_step_is_answered_with_the_step_to_write(tmp_path, steps, advice):
    file = tmp_path / "guess.feature"
    file.write_text(f"Feature: f\nScenario: s\n{steps}\n", encoding="utf-8")
    [problem] = check([file]).problems
    assert advice in str(problem)


def test_the_set_up_is_told_ahead_of_the_first_when_unless_it_is_that_when(tmp_path):
    file = tmp_path / "told.feature"
    whens = ("the Soldier turn ends", "the mission is set up")
    file.write_text("Feature: f\n" + "".join(f"Scenario: {when}\nWhen {when}\nThen what happens?\n" for when in whens))
    told = CliRunner().invoke(commands, ["check", str(file)]).stdout
    marks = re.findall(r"At the start|When|SET-1|HOS-9", told)
    assert marks == ["At the start", "SET-1", "When", "HOS-9", "When", "SET-1"], told


def test_a_name_may_hold_the_words_of_a_step_and_any_name_may_be_quoted(judge):
    table = TABLE.replace("| Guards | 2     |", '| Man with Dog | 1 |\n  | Bo "B" has 2 | 1 |')
    shot = "and rolls 9 with cover die 6\nThen Ada has 1 XP"
    scenarios = [
        f"When Ada attacks Man with Dog with rifle {shot}",
        f"When Ada attacks Man with Dog {shot}",
        f'When "Ada" attacks "Bo \\"B\\" has 2" with her "rifle" {shot}',
        'Then "Ada"\'s "rifle" is not empty\nAnd Ada\'s "rifle" is not empty\nAnd "Ada" carries "rifle"',
        'Then the Hostile "Bo \\"B\\" has 2" targets "Ada"',
    ]
    assert judge(*scenarios, background=table) == [("holds", "")] * len(scenarios)


def test_against_means_on_for_a_card_that_strikes_and_a_step_with_no_effect_says_so(judge):
    table = """
Given these Soldiers:
  | name |
  | Ada  |
And Ada holds:
  | name  | timing      | effects         |
  | Watch | attack-step | { do = "hits" } |
  | Late  | turn        | { do = "hits" } |
And these Hostiles are in play:
  | name  | space | wounds on |
  | First | 1     | 5         |
"""
    steps = "When the Soldier turn ends\nAnd Ada plays {} against First\nThen First is not in play"
    held, idle = judge(steps.format("Watch"), steps.format("Late"), background=table)
    assert held == ("holds", "")
    assert idle[0] == "unclear" and "Ada cannot play, so this step had no effect" in idle[1]


def test_what_would_take_without_end_is_refused(judge):
    hostiles = "Given these Hostiles are in play:\n| name | {} |\n{}Then what happens?"
    expected = {
        hostiles.format("copies", "| A | 99 |\n" * 3): "limit of 200",
        hostiles.format("keywords", f"| A | {'1 ' * 5000}x |\n"): "longer than any keyword",
        "Given Soldier holds 9999 cards\nThen what happens?": "limit of 2,000 cards",
        f'Given these cards:\n"""\n{"a." * 5000}b = 1\n"""\nThen what happens?': "nested too deeply",
    }
    assert_all(judge(*expected, background=""), "unclear", expected)
