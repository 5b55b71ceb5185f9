"""`new_game` with a user's own files."""

import os
import shutil

import pytest

import mission
from cards.loading import watch
from tests.session.games import MARSH, PATROL


@pytest.fixture(params=[60 * watch.SECOND, 0], ids=["just written", "settled"])
def pack(request, tmp_path, monkeypatch):
    monkeypatch.setattr(watch, "FINE_TICK", request.param)
    return shutil.copytree(MARSH, tmp_path / "marsh")


def test_it_takes_a_team_and_card_changes(tmp_path):
    (tmp_path / "team.toml").write_text('[[soldier]]\ncard = "bo"')
    changes = {"mission.time": 3, "objective.on_site": True, "bo.name": "Beau", "bo.traits": ["Tall"]}
    game = mission.new_game(PATROL, 1, team=tmp_path / "team.toml", changes=changes)
    [soldier] = game.state.soldiers
    assert (soldier.name, soldier.card.traits) == ("Beau", ("Tall",))
    assert (game.state.timer, game.state.objective.card.on_site) == (3, True)
    assert mission.new_game(PATROL, 1).state.timer != 3
    with pytest.raises(mission.BadInput, match="mean 'time'"):
        mission.new_game(PATROL, changes={"mission.tim": 3})


def test_a_set_up_is_kept_until_an_edit_of_the_same_size_and_time(pack):
    first, *later = (mission.new_game(pack / "scenarios/patrol.toml", seed).setup for seed in range(3))
    assert all(setup is first for setup in later)
    file = pack / "team.toml"
    before = file.stat()
    file.write_text(file.read_text().replace('name = "Ada"', 'name = "Ida"'))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert mission.new_game(pack / "scenarios/patrol.toml").state.soldiers[0].name == "Ida"


def test_a_file_that_is_added_to_a_pack_or_removed_is_noticed(pack):
    def has_rally():
        return ["rally" in mission.new_game("patrol", packs=[pack]).setup.cards for _ in range(2)] == [True, True]

    assert not has_rally()
    (pack / "more.toml").write_text('[action.rally]\neffects = [{ do = "draw" }]')
    assert has_rally()
    (pack / "more.toml").unlink()
    assert not has_rally()
