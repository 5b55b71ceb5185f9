"""Backing up and restoring in the browser."""

import errno
import re

import pytest

from mission.session import session as session_module
from mission.session.backup.whole_home import make_backup, restore_backup
from mission.session.session import Session
from mission.web.game.saved_games import saved_games
from tests.backup.homes import RELEASED, Homes, play
from tests.web.browsing import SCRIPT, check_axe, command, start_game


def test_a_download_has_the_moves_that_could_not_be_saved(client, monkeypatch, tmp_path):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    url = start_game(client)
    monkeypatch.setattr(session_module, "replace_file", full)
    command(client, url, move="concede")
    assert not saved_games()[0].result
    response = client.get("/backup/download")
    assert re.fullmatch(
        r'attachment; filename="mission-backup-[\d-]{10}\.zip"', response.headers["content-disposition"]
    )
    Homes(tmp_path, monkeypatch)
    restore_backup(response.content, "it")
    assert saved_games()[0].result


def test_a_game_that_a_page_has_open_is_not_overwritten(server, monkeypatch, tmp_path):
    url, homes = start_game(server.client), Homes(tmp_path, monkeypatch)
    homes.carry("home", "b")
    play(saved_games()[0].path, "concede")
    data = make_backup().data
    homes.go("home")
    with server.site.games.using(url.removeprefix("/games/")):
        assert "is being played" in server.client.post("/backup/restore", content=data, headers=SCRIPT).text
        assert not saved_games()[0].result
    assert "Updated" in server.client.post("/backup/restore?again", content=data, headers=SCRIPT).text
    assert Session.open(saved_games()[0].path, to_play=False).game.result


@pytest.mark.slow
def test_restoring_and_downloading_by_tapping(page, server):
    page.goto(server.url)
    page.get_by_role("link", name="Back up or restore").click()
    picker = page.get_by_label("A backup")
    picker.set_input_files({"name": "<b>.zip", "mimeType": "application/zip", "buffer": b"no"})
    page.get_by_text("<b>.zip was not restored").wait_for()
    picker.set_input_files(RELEASED / "1.zip")
    page.get_by_text("1 campaign: Two.").wait_for()
    check_axe(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    assert restore_backup(download.value.path().read_bytes(), "it") == []
