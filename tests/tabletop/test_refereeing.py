import pytest
from click.testing import CliRunner
from rich.text import Text

from mission.cli import commands
from mission.tabletop.rules.units.roster import read_roster
from mission.tabletop.terminal.board import packed

SQUADS = "Sniper 45, Medic 30+10, Truck 90 vehicle|Elite 100, Grunt 20 x2"


@pytest.fixture
def referee(tmp_path, monkeypatch):
    monkeypatch.setenv("MISSION_HOME", str(tmp_path))

    def play(scenario, typed):
        words = ["play", str(scenario), "--physical", "table", "--seed", "1"]
        result = CliRunner().invoke(commands, words, input=typed.replace("|", "\n") + "\n")
        assert result.exit_code == 0, result.output
        return " ".join(result.output.split())

    return play


@pytest.mark.parametrize(
    ("module", "typed", "verdict"),
    [
        (
            "hardpoint",
            f"200|{SQUADS}|sniper|elite|destroyed blue elite|next|red|red|red|blue|both" + "|next|||||" * 3,
            "red wins in round 4: points limit",
        ),
        (
            "assault",
            f"quick|{SQUADS}|destroyed red sniper|next|blue|blue|blue|next||||next|||",
            "blue wins in round 3: points limit",
        ),
        (
            "slayer",
            f"200|{SQUADS}|elite|truck|destroyed blue elite|destroyed blue grunt 2|next|red|next||next|",
            "red wins in round 3: points limit",
        ),
        (
            "epic",
            "10|8|3|rescue, bunker|none|morale blue -3|bunker critical|4|pickup|next",
            "red wins in turn 1: morale broken",
        ),
        ("booby-trap", "red|trigger red B|next|4|5|turn 5 blue|next|1|red|yes", "red wins in turn 5: last turn"),
        (
            "fog-of-war",
            "Men 100|Mob 90|red|destroyed blue mob|stop|red||red||red||0",
            "red wins in turn 1: massacre",
        ),
    ],
)
def test_a_mission_is_refereed_to_its_result_with_short_reports(referee, module, typed, verdict):
    assert verdict in referee(module, typed)


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Grunt 20, grunt 25", ["Grunt 1", "grunt 2"]),
        ("Grunt 20 x2, Grunt 1 30", ["Grunt 2", "Grunt 3", "Grunt 1"]),
        ("2x Jeep 20 vehicle", ["Jeep 1", "Jeep 2"]),
        ("Jeep 20 x2 vehicle", ["Jeep 1", "Jeep 2"]),
        ("Mark X 20, Unit X2 30", ["Mark X", "Unit X2"]),
    ],
)
def test_units_of_one_name_are_numbered(line, names):
    assert [unit.name for unit in read_roster(line)] == names


def test_a_scenarios_own_leaders_stand_at_a_real_table(referee, tmp_path):
    side = '[[side]]\nname = "%s"\nleader = "Bo"\nunit = [{ name = "Al" }, { name = "Bo" }]\n'
    (tmp_path / "mine.toml").write_text('module = "hardpoint"\n' + side % "red" + side % "blue")
    assert "killed the leader, red Bo" in referee(tmp_path / "mine.toml", "|||destroyed red bo")


def test_lost_models_are_said_to_pay_nothing(referee):
    assert "report 'destroyed' when its last model falls" in referee("assault", f"|{SQUADS}|lost red sniper 1")


def test_only_the_reports_that_the_table_needs_are_suggested(referee):
    told = referee("epic", "|||rescue|none|pickup")
    assert "morale red -3, pickup. Then" in told and "morale red -3, dropped. Then" in told


def test_a_list_breaks_between_its_items():
    lines = packed(map(Text, ["r1 Al 10", "r2 Bo 20", "r3 Cy 30"]), ", ", 24)
    assert [line.plain for line in lines] == ["r1 Al 10, r2 Bo 20", "r3 Cy 30"]


HUNTERS = "|Sniper 45, Salt and Pepper 30|Hunter 20 x3, Elite 100"


@pytest.mark.parametrize(
    ("line", "standing"),
    [
        ("destroyed blue hunter 1, hunter 2", "red 40, blue 0"),
        ("destroyed blue hunter 1, 3 and elite", "red 140, blue 0"),
        ("blue hunter 1 and hunter 2 are destroyed", "red 40, blue 0"),
        ("Blue elite destroyed in close combat by red sniper", "red 100, blue 0"),
        ("destroyed blue elite; red sniper, salt and pepper", "red 100, blue 75"),
        ("destroyed red salt and pepper", "red 0, blue 30"),
        ("destroyed b1, r1", "red 20, blue 45"),
        ("destroyed blue hunter 1, hunter 2|undo", "red 0, blue 0"),
        ("destroyed blue hunter 1, hunter 9", "red 0, blue 0"),
        ("destroyed blue elite, elite", "red 0, blue 0"),
    ],
)
def test_several_losses_are_one_report(referee, line, standing):
    assert referee("assault", f"{HUNTERS}|{line}|score").rpartition("VP: ")[2].startswith(standing)


@pytest.mark.parametrize(
    "line", ["lost red guards 2, bikes 1", "lost 2 red guards and 1 bikes", "red guards lost 2, bikes 1"]
)
def test_lost_models_are_listed_in_any_natural_order(referee, line):
    told = referee("fog-of-war", f"Guards 100, Bikes 50|Mob 90|red|{line}")
    assert "red Guards loses 2 models" in told and "red Bikes loses 1 model" in told


@pytest.mark.parametrize(
    "line",
    [
        "trigger red iron squad at B C",
        "trigger red iron squad b c",
        "trigger red B C by iron squad",
        "red iron squad triggers B C",
    ],
)
def test_the_unit_that_trips_a_trap_may_be_named(referee, line):
    told = referee("booby-trap", f"red|{line}|destroyed red iron squad|next")
    assert "B ticking for red iron squad; C ticking for red iron squad" in told and "Time runs out at C" in told


def test_the_variant_is_offered_in_the_first_turn_after_the_released_moves(referee):
    told = referee("booby-trap", "red|2|trigger red B|1|3|6|1 1 6")
    assert "1 next 2 variant: several defusers" in told and "B is defused" in told
    assert "several defusers" not in referee("booby-trap", "red|turn 2").rpartition("Turn 2")[2]


def test_questions_and_the_score_say_whose_an_objective_is(referee):
    told = referee("assault", f"{HUNTERS}|next|nobody|blue|blue|score")
    assert "within 3 in of Bravo (red's)" in told and "+15 controls Charlie (blue's)" in told
