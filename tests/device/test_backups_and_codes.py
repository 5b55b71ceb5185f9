"""What passes between a device and a computer: backups, and game codes."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mission.core.home import home
from mission.session.backup.whole_home import restore_backup
from mission.session.codes.game_codes import open_code
from mission.session.saves import save_folder
from mission.session.session import Session
from tests.backup.homes import RELEASED
from tests.backup.test_merging import check_furnished
from tests.device.hosting import Framed, begin, go_offline, open_site, store_files, stored_files, type_line

pytestmark = pytest.mark.slow

CODES = json.loads((Path(__file__).parents[1] / "session" / "released_codes.json").read_text())


def restore_here(page, click):
    with page.expect_download() as download:
        click()
    assert download.value.suggested_filename.startswith("mission-backup-")
    restore_backup(download.value.path().read_bytes(), "The file")


def test_a_backup_goes_to_the_device_and_back_with_what_was_played_there(context, host):
    page = open_site(context, host.url)
    go_offline(page, host)
    begin(page)
    type_line(page, "fix ada xp 7")
    game = page.address.rpartition("/")[2]
    page.go_back()
    page.get_by_role("link", name="Back up or restore").click()
    before = stored_files(page)
    page.set_input_files("#backup-file", {"name": "a.zip", "mimeType": "application/zip", "buffer": b"PK nothing"})
    expect(page.locator("#backup-fault")).to_contain_text("a.zip")
    assert stored_files(page) == before
    page.set_input_files("#backup-file", RELEASED / "1.zip")
    expect(page.locator("#restored")).to_contain_text("The backup is restored")
    page.reload()
    restore_here(page, page.get_by_role("link", name="Download a backup").click)

    path = save_folder() / f"{game}.json"
    assert Session.open(path, to_play=False).moves[-1].move == "fix xp ada 7"
    path.unlink()
    check_furnished()


def test_a_backup_is_suggested_after_much_play_until_one_is_made(context, host):
    store_files(context.new_page(), host, {}, changes=199)
    page = open_site(context, host.url)
    suggestion = page.get_by_text("on this device alone")
    expect(suggestion).to_be_hidden()
    begin(page)
    page.go_back()
    restore_here(page, suggestion.get_by_role("link", name="Download a backup").click)
    expect(suggestion).to_be_hidden()


def test_refused_storage_says_so_and_offers_the_backup(context, host):
    context.add_init_script("indexedDB.open = () => { throw new DOMException('No', 'SecurityError'); }")
    page = open_site(context, host.url)
    begin(page)
    type_line(page, "fix ada xp 3")
    expect(page.shell.get_by_role("alert")).to_contain_text("Not saved. This browser does not let Mission store")
    restore_here(page, page.shell.get_by_role("button", name="Download a backup").click)
    (path,) = home().glob("saves/*.json")
    assert Session.open(path, to_play=False).moves[-1].move == "fix xp ada 3"


def test_released_codes_open_from_a_link_and_the_devices_own_open_in_cpython(context, host):
    page = Framed(context.new_page())
    for released in CODES:
        page.goto(f"{host.url}index.html#/shared#{released['code']}")
        expect(page.locator("#preview [name=code]")).to_have_value(released["code"])
        expect(page.locator("#preview h2")).to_have_text(released["title"])
    page.goto(f"{host.url}index.html#/shared#{CODES[0]['code']}")
    begin(page)
    type_line(page, "end")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Share").click()
    page.get_by_role("link", name="The game so far").click()
    page.wait_for_selector("[data-qr] svg")
    link = page.input_value("[data-row=link] input")
    assert link.startswith(f"{host.url}index.html#/shared#M1-")
    shared = open_code(link)
    assert (shared.seed, shared.played.moves[1].move) == (CODES[0]["seed"], "end")
    assert not [path for path in host.asked if "M1-" in path]
