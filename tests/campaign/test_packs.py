"""A campaign uses the packs that were chosen for it, and says which."""

import json

import pytest

from mission.campaign.store import record
from mission.campaign.store.stored_campaign import StoredCampaign, stored_campaigns
from mission.session.session import Session
from mission.session.standing_packs import keep_standing_packs
from tests.campaign.samples import TWO, written
from tests.campaign.test_released_records import installed

EXTRA = """extends = "starter"
[soldier.zed]
name = "Zed"
health = 4
loadout = 5
[equipment.oilskin]
name = "Oilskin"
cost = 1
[action.shout]
name = "Shout"
region = "marsh"
manual = ["Shout."]
"""
DUNES = """extends = "starter"
[mission.dune-walk]
name = "Dune Walk"
region = "dunes"
resources = 30
time = 6
objective_space = 3
"""


@pytest.fixture
def folder(mission, mission_home):
    (folder := mission_home / "packs").mkdir(parents=True)
    (folder / "extra.toml").write_text(EXTRA)
    return folder


def first_setup(mission, *arguments):
    """With what the prompt showed on the way to it."""
    shown = mission("play", *arguments, "--new", typed=["", "", "quit"]).stdout
    return Session.open(stored_campaigns()[0][0].save_path, to_play=False).game.setup, shown


def test_a_pack_that_is_merely_there_changes_nothing(mission, folder):
    setup, shown = first_setup(mission, written("two.toml", TWO))
    assert "shout" not in setup.action_deck
    assert "Packs: starter. Action deck: marsh." in shown


def test_a_run_keeps_the_standing_choice_with_which_it_began(mission, folder):
    keep_standing_packs(["extra"])
    mission("play", written("two.toml", TWO), typed=["quit"])
    keep_standing_packs([])
    assert "Packs: starter, extra." in mission("play", typed=["quit"]).stdout


def test_a_named_soldier_comes_without_the_decks_of_their_pack(mission, folder):
    setup, shown = first_setup(mission, written("two.toml", 'roster = ["Zed"]\n' + TWO))
    assert ([each.card for each in setup.team], "shout" in setup.action_deck) == (["zed"], False)
    assert "Packs: starter, extra." in shown


def test_a_campaign_in_a_pack_is_played_with_that_pack(mission, folder):
    (folder / "extra/campaigns").mkdir(parents=True)
    (folder / "extra.toml").rename(folder / "extra/cards.toml")
    (folder / "extra/campaigns/two.toml").write_text(TWO)
    assert "shout" in first_setup(mission, "two")[0].action_deck


def test_a_released_record_keeps_the_soldiers_and_gear_of_a_pack_in_the_folder(folder):
    path = installed("choice")
    path.write_text(path.read_text().replace('"bo"', '"zed"').replace("wren-pistol", "oilskin"))
    stored = StoredCampaign(path)
    stored.campaign.choose("c")
    briefing = stored.cards().briefing(stored.campaign)
    assert "zed" in briefing.roster.serving
    assert briefing.pool.pack.cards["zed"].gear == ("oilskin",)


def test_the_player_chooses_the_action_deck_of_a_region_that_has_none(mission, folder):
    (folder / "dunes.toml").write_text(DUNES)
    name = written("two.toml", TWO.replace("River Patrol", "Dune Walk"))
    assert "The region 'dunes' has no Action deck" in first_setup(mission, name)[1]
    setup, shown = first_setup(mission, name, "--actions", "highlands")
    assert (dict(setup.sources())["Action deck"], "has no Action deck" in shown) == ("highlands", False)
    assert "Unknown Action deck" in mission("play", name, "--new", "--actions", "moon").stderr
    assert len(record.record_paths()) == 2


def test_a_bots_run_names_its_packs(mission, folder):
    (run,) = json.loads(mission("run", written("two.toml", TWO), "--bot", "random", "--seed", 1, "--json").stdout)
    assert run["packs"] == ["starter"]


def test_a_run_whose_pack_was_renamed_says_so_and_finds_its_soldier(mission, folder):
    mission("play", written("two.toml", 'roster = ["Zed"]\n' + TWO), "--pack", "extra", typed=["quit"])
    (folder / "extra.toml").rename(folder / "other.toml")
    shown = mission("play", typed=["", "quit"]).stdout
    assert "The pack 'extra' is no longer there" in shown
    assert "1 Zed: cost" in shown
