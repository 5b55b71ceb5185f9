"""Telling runs apart, renaming them and removing them."""

from mission.campaign.store.stored_campaign import StoredCampaign, stored_campaigns
from tests.campaign.test_record import begun, set_out


def titles():
    return sorted(stored.record.title for stored in stored_campaigns()[0])


def test_runs_of_one_campaign_have_names_of_their_own(mission):
    begun(), begun(), begun()
    assert titles() == ["Two", "Two (2)", "Two (3)"]
    assert mission("rename", "two (2)", "With [b]Kim").exit_code == 0
    assert "With [b]Kim, 0 of 0 won" in mission("list").stdout
    assert "With [b]Kim, seed 1" in mission("play", "with [b]kim", typed=["quit"]).stdout
    assert "from 1 to 60" in mission("rename", "Two", " ").stderr
    assert "Unknown run" in mission("remove", "Tw").stderr
    assert titles() == ["Two", "Two (3)", "With [b]Kim"]


def test_a_removed_run_comes_back_whole(mission):
    save = set_out(path := begun())
    stored = path.read_bytes(), save.read_bytes()
    assert f"restore {path.stem}" in mission("remove", "Two").stdout
    assert (titles(), save.exists()) == ([], False)
    assert path.stem in mission("restore").stdout
    mission("restore", path.stem)
    assert (path.read_bytes(), save.read_bytes()) == stored
    assert StoredCampaign(path).campaign.phase == "mission"


def test_a_damaged_record_can_be_removed(mission):
    (path := begun()).write_text("{")
    mission("remove", path.stem)
    assert stored_campaigns() == ([], [])
