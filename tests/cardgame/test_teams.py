from itertools import product
from pathlib import Path

import pytest
from click.testing import CliRunner

from cards.errors import BadInput
from cards.kinds import MissionCard, ObjectiveCard
from cards.pack import load_packs
from mission.cardgame.faces.auto_team import auto_team
from mission.cardgame.faces.firepower import team_hits
from mission.cardgame.rules.team import points, team_faults
from mission.cli import commands
from mission.core.module import Request
from mission.core.scenarios import prepare

TESTS = Path(__file__).parents[1]
MARSH = TESTS / "data/marsh"
DEPOT = str(MARSH / "scenarios/depot.toml")
BUILD = ["team", "--pack", str(MARSH), "--mission", "night-crossing", "--objective", "fuel-depot"]


def with_team(tmp_path, text):
    (tmp_path / "team.toml").write_text(text)
    return prepare(Request(scenario=DEPOT, choices={"team": str(tmp_path / "team.toml")}))


@pytest.mark.parametrize("name", [MARSH, "starter"])
def test_an_automatic_team_is_legal_spends_its_resources_and_can_destroy_the_target(name):
    pack = load_packs([name])
    for mission, objective in product(pack.all(MissionCard), pack.all(ObjectiveCard)):
        team = auto_team(pack, mission, objective)
        assert not list(team_faults(pack.cards, mission, team))
        assert sum(points(pack.cards, recruit) for recruit in team) >= mission.resources * 0.8
        if targets := objective.targets:
            assert team_hits(pack.cards, team, objective) >= targets.hits * targets.count


def test_an_imported_pack_plays_with_its_own_cards_only(tmp_path):
    pack = tmp_path / "coast"
    CliRunner().invoke(commands, ["cards", "import", str(TESTS / "examples/collection.csv"), "--out", str(pack)])
    setups = [prepare(Request(seed=seed, packs=(str(pack),), choices={"random": "true"})) for seed in range(6)]
    own = load_packs([pack]).cards
    assert all(card == own.get(card.id) for setup in setups for card in setup.cards.values())
    assert len({setup.objective for setup in setups}) > 1
    assert setups[0].warnings[0].startswith("Manual text:")


def test_cards_are_named_by_id_or_by_name_and_their_fields_can_be_changed():
    changes = {"mission.time": "3", "lookouts.copies": "1", "objective.on-site": "true"}
    setup = prepare(Request(scenario=DEPOT, choices={"objective": "RADIO MAST"}, changes=changes))
    assert (setup.cards[setup.mission].time, setup.objective) == (3, "radio-mast")
    assert setup.hostile_deck.count("lookouts") == 1


@pytest.mark.parametrize(
    ("name", "told"),
    [("mission.tim", "mean 'time'"), ("lokouts.cover", "mean 'lookouts'"), ("objective.targets.hits", "must be")],
)
def test_a_faulty_change_is_refused(name, told):
    with pytest.raises(BadInput, match=told):
        prepare(Request(scenario=DEPOT, changes={name: "soon"}))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('[[soldier]]\ncard = "ada"\nskils = []', r"team.toml: soldier\[1\].skils.*mean 'skills'"),
        ('[[soldier]]\ncard = "ada"\ngear = ["stovpipe"]', r"team.toml: soldier\[1\].gear.*mean 'stovepipe'"),
        ("format = 2", "newer"),
        ('[[soldier]]\ncard = "kit"\nskills = ["Marksman"]\nammo = { stovepipe = 70 }', "(?s)SET-2.*SET-2.*SET-3"),
    ],
)
def test_a_faulty_team_file_is_refused_with_every_cause(tmp_path, text, told):
    with pytest.raises(BadInput, match=told):
        with_team(tmp_path, text)


def test_a_team_that_cannot_damage_the_target_gets_a_warning(tmp_path):
    assert "cannot damage" in with_team(tmp_path, '[[soldier]]\ncard = "ada"').warnings[0]
    assert not prepare(Request(scenario=DEPOT)).warnings


def test_a_scenario_cannot_name_a_pack_outside_its_own(tmp_path):
    (tmp_path / "s.toml").write_text('packs = [".."]\nmission = "m"\nobjective = "o"\nhostiles = "h"')
    with pytest.raises(BadInput, match="outside"):
        prepare(Request(scenario=str(tmp_path / "s.toml")))


def test_a_team_built_at_the_prompt_is_saved_and_never_overwrites_unasked(tmp_path):
    out = tmp_path / "team.toml"
    lines = "save\nadd ada\nbuy heron carbine\nbuy 3 tin grenade\nsell tin\nammo 2\nsave\n"
    result = CliRunner().invoke(commands, [*BUILD, "--out", str(out)], input=lines)
    assert "Resources 21 of 62" in result.output and "Loadout 8 of 11" in result.output
    saved = out.read_text()
    assert with_team(tmp_path, saved).team[0].gear == ("heron-carbine", "tin-grenade", "tin-grenade")
    CliRunner().invoke(commands, [*BUILD, "--out", str(out)], input="auto\nsave\nn\nquit\n")
    assert CliRunner().invoke(commands, [*BUILD, "--auto", "--out", str(out)]).exit_code == 2
    assert out.read_text() == saved
