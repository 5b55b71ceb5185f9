import os
import re
import shlex
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import pytest
from click.testing import CliRunner

from cards.errors import BadInput
from cards.kinds import MissionCard, ObjectiveCard
from cards.pack import load_packs
from mission.cardgame.rules.team.buying import points
from mission.cardgame.rules.team.legality import team_refusals
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.setup.chosen_packs import LoadedPacks
from mission.cardgame.setup.firepower import team_hits
from mission.cardgame.setup.pool import CardPool
from mission.cardgame.teams.automatic import TeamShopper
from mission.cli import commands
from mission.core.module import Request
from mission.core.scenarios import prepare

TESTS = Path(__file__).parents[1]
MARSH = TESTS / "data/marsh"
DEPOT = str(MARSH / "scenarios/depot.toml")
BUILD = ["team", "--pack", str(MARSH), "--mission", "night-crossing", "--objective", "fuel-depot"]


def auto_team(pack, mission, objective):
    pool = CardPool(LoadedPacks(pack, frozenset(pack.names), frozenset()), mission.id)
    return TeamShopper(Briefing(pool, mission, objective)).best_team()


def with_team(tmp_path, text):
    (tmp_path / "team.toml").write_text(text)
    return prepare(Request(scenario=DEPOT, choices={"team": str(tmp_path / "team.toml")}))


@pytest.mark.slow
@pytest.mark.parametrize("name", [MARSH, "starter"])
def test_an_automatic_team_is_legal_spends_its_resources_and_can_destroy_the_target(name):
    pack = load_packs([name])
    for mission, objective in zip(cycle(pack.all(MissionCard)), pack.all(ObjectiveCard) * 2):
        team = auto_team(pack, mission, objective)
        assert not list(team_refusals(pack.cards, mission, team))
        assert sum(points(pack.cards, recruit) for recruit in team) >= mission.resources * 0.8
        if targets := objective.targets:
            assert team_hits(pack.cards, team, objective) >= targets.hits * targets.count


def test_bargains_do_not_take_the_places_that_a_large_budget_could_fill_better(tmp_path):
    cards = ["mission.m = { resources = 70, time = 9, objective_space = 4 }", "objective.o = {}"]
    cards += ["soldier.boss = { cost = 5, health = 5 }"]
    for name, cost, health, hit in (("raw", 1, 1, 9), ("old", 9, 3, 6)):
        rows = ", ".join(f"{{ health = {left}, actions = 2, hit = [{hit}, {hit}] }}" for left in range(health, 0, -1))
        soldier = f'{{ kind = "squad", cost = {cost}, health = {health}, by_health = [{rows}] }}'
        cards += [f"soldier.{name}-{number} = {soldier}" for number in range(9)]
    (tmp_path / "p.toml").write_text("\n".join(cards))
    pack = load_packs([tmp_path / "p.toml"])
    team = auto_team(pack, pack.get(MissionCard, "m"), pack.get(ObjectiveCard, "o"))
    assert [recruit.card.partition("-")[0] for recruit in team] == ["boss", *["old"] * 7]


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


def test_a_file_of_the_wrong_sort_is_named_for_what_it_is(tmp_path):
    with pytest.raises(BadInput, match="a pack of cards, not a team"):
        with_team(tmp_path, "[soldier.ada]\nhealth = 8")
    (tmp_path / "cards.csv").touch()
    with pytest.raises(BadInput, match=f"^{re.escape(str(tmp_path))}.*a spreadsheet is not a pack"):
        prepare(Request(scenario=DEPOT, packs=(str(tmp_path / "cards.csv"),)))


def test_a_scenario_played_without_the_pack_that_holds_it_says_so(tmp_path):
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "cards.toml").touch()
    (tmp_path / "scenarios/s.toml").write_text('mission = "m"\nobjective = "o"\nhostiles = "h"')
    with pytest.raises(BadInput, match="not loaded; add --pack"):
        prepare(Request(scenario=str(tmp_path / "scenarios/s.toml")))


def test_the_prompt_takes_plurals_counts_and_undo_and_tells_a_command_that_plays_the_team(tmp_path):
    out = tmp_path / "my team.toml"
    lines = "undo\nadd ada\nbuy 4 tin grenades\nsell 2 tin\nadd kit\nremove kit\nauto\nundo\nsave\n"
    told = CliRunner().invoke(commands, [*BUILD, "--out", str(out)], input=lines).output
    [ada] = with_team(tmp_path, out.read_text()).team
    assert "nothing to undo" in told and ada.gear == ("tin-grenade", "tin-grenade")
    words = [word.strip("'\"") for word in shlex.split(told.partition("mission play")[2], posix=False)]
    assert CliRunner().invoke(commands, ["run", *words, "--bot", "random", "--json"]).exit_code == 0


def test_the_prompt_offers_a_given_packs_missions_first_and_can_be_left_at_once():
    result = CliRunner().invoke(commands, BUILD[:3], input="nonsense\nquit\n")
    assert result.exit_code == 0 and result.output.startswith("  1 In and Out: marsh, Resources")


def test_the_shelves_fit_the_terminal_and_name_printed_gear(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    told = CliRunner().invoke(commands, BUILD, input="list\nquit\n").output
    assert max(map(len, told.splitlines())) < 80 and "Comes with" in told and "heron-carbine" not in told


def test_input_that_ends_at_a_question_ends_the_prompt(tmp_path):
    (tmp_path / "team.toml").touch()
    result = CliRunner().invoke(commands, [*BUILD, "--out", str(tmp_path / "team.toml")], input="auto\nsave\n")
    assert result.exit_code == 2 and result.output.count("The input ended") == 1


def test_a_printed_team_is_utf8_on_any_console(tmp_path):
    (tmp_path / "p.toml").write_text(
        'mission.m = { resources = 5, time = 5, objective_space = 3 }\nobjective.o = {}\nsoldier."\u674e".health = 1',
        "utf-8",
    )
    words = ["team", "--auto", "--pack", str(tmp_path / "p.toml"), "--mission", "m", "--objective", "o"]
    script = [sys.executable, "-m", "mission", *words]
    printed = subprocess.run(script, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert 'card = "\u674e"' in printed.stdout.decode()
