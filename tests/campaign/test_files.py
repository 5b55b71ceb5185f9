import json
from pathlib import Path

import pytest

from mission.campaign.files.reading import SHIPPED, check_campaign, read_plan
from mission.campaign.store.stored_campaign import stored_campaigns
from tests.campaign.samples import CARDS, TWO, YAML, written


def test_the_shipped_campaigns_are_listed_and_sound(mission, mission_home):
    (mission_home / "campaigns").mkdir(parents=True)
    (mission_home / "campaigns/mine.yml").write_text(YAML)
    (mission_home / "campaigns/torn.toml").write_text("title = ")
    result = mission("list", "--json")
    listed = {each["id"]: each for each in json.loads(result.stdout)}
    assert listed.pop("mine") == {"id": "mine", "title": "Loop", "missions": 2}
    assert "torn.toml" in result.stderr
    assert len(listed) == 3
    for name, each in listed.items():
        cards, faults, _ = check_campaign(SHIPPED / f"{name}.toml")
        assert (faults, 5 <= each["missions"] <= 7, len(cards.plan.grades) >= 3) == ([], True, True)


def test_every_fault_is_reported_in_one_run(mission):
    text = f"""flow = "branching"
roster = ["Adda"]
[[missions]]
id = "start"
mission = "River Petrol"
objective = "ada"
hostiles = "smuglers"
tiem = 3
resources = 0
next = [{{ to = "finnish" }}]
[[missions]]
id = "finish"
{CARDS}
setup.hostiles = [{{ card = "bosun", space = 2 }}]
"""
    result = mission("check", written("bad.toml", text))
    assert result.exit_code == 1
    for fault in (
        "missions[1].tiem: unknown field. Did you mean 'time'?",
        "missions[1].resources: must be a whole number from 1 to 300",
        "no Mission is called 'River Petrol'. Did you mean 'River Patrol'?",
        "'ada' is the Soldier Ada, and no Objective",
        "Did you mean 'smugglers'?",
        "next[1]: no mission is called 'finnish'. Did you mean 'finish'?",
        "roster: no Soldier is called 'Adda'",
        "'finish' cannot be reached",
        "'bosun' cannot start in space 2",
    ):
        assert fault in result.stdout
    assert "9 faults" in result.stdout
    assert mission("run", "bad.toml").exit_code == 2


def test_the_builders_yaml_is_read_as_the_builder_reads_it(mission):
    cards, faults, _ = check_campaign(Path(written("loop.yaml", YAML + "colour: red\n")))
    first, second = cards.plan.missions
    assert [(fault.kind, "colour: unknown key" in fault.text) for fault in faults] == [("warning", True)]
    assert [(link.to, link.when) for link in first.next] == [("m1", "failure"), ("m2", "success")]
    assert (second.title, second.mission, second.resources, second.next) == ("Back", "river-patrol", 20, ())
    assert (cards.plan.carry.wounds, cards.plan.rules[0].body) == (False, "Sing Ada a song.")
    assert cards.decks(first)[0] == "smugglers"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"), [("a.toml", TWO.replace("Two", "Año")), ("a.yaml", YAML.replace("Loop", "Año"))]
)
def test_a_file_from_any_editor_reads_alike(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode())
    clean = read_plan(tmp_path / name)
    (tmp_path / name).write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_plan(tmp_path / name) == clean
    assert clean[0].title == "Año"


LAUGHS = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name: !!python/object/apply:os.mkdir [made]", "is not allowed"),
        (LAUGHS, "past the limit"),
        ("name: &a [*a]", "nested too deeply"),
        ("name: " + "[" * 3000, "nested too deeply"),
        ("name: " + "x" * 200_000, "limit of 200,000"),
        ("- a list", "not a campaign"),
        ("", "not a campaign"),
        ("name: a\n\tintro: b", "line 2"),
    ],
    ids=range(8),
)
def test_bad_yaml_is_refused_and_runs_nothing(mission, text, message):
    result = mission("check", written("bad.yaml", text))
    assert (result.exit_code, message in result.stderr, Path("made").exists()) == (2, True, False)


def test_an_escape_that_is_no_character_is_a_fault_of_that_file_alone(mission, mission_home):
    (mission_home / "campaigns").mkdir(parents=True)
    for name, escape in (("high", r"\U00110000"), ("higher", r"\Uffffffff")):
        (mission_home / f"campaigns/{name}.yaml").write_text(f'name: "{escape}"')
    result = mission("list")
    assert (result.exit_code, result.stderr.count("is out of range")) == (0, 2)


def test_the_longest_campaign_has_a_record_that_opens(mission):
    mission("play", written("long.toml", f"[[missions]]\n{CARDS}" * 100), typed=["quit"])
    (stored,), faults = stored_campaigns()
    assert (stored.record.plan.grades[0].wins, faults) == (100, [])


def test_a_mission_for_which_no_team_can_be_bought_is_reported(mission):
    result = mission("check", written("poor.toml", f"[[missions]]\n{CARDS}resources = 2"))
    assert (result.exit_code, "2 Resources cannot pay for any Player Soldier" in result.stdout) == (1, True)
