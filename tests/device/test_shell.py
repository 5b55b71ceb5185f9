"""What the shell does in place of the server and the browser: storage, tabs, history and updates."""

import os
import shutil
import signal
import subprocess
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from mission.cli.site import PAGES
from mission.web.device.building.assembling import site_files, write_site
from tests.device.hosting import SHOWN, Framed, Host, begin, go_offline, open_site, stored_files, type_line
from tests.web.browsing import check_axe, settled
from tests.web.conftest import FLAGS, find_chromium

pytestmark = pytest.mark.slow


def shows_xp(page, xp):
    expect(page.locator("#soldier-s0")).to_contain_text(f"{xp} XP")


def test_a_move_that_was_shown_survives_a_kill_of_the_browser(browser, host, tmp_path):
    def launch():
        return browser.browser_type.launch_persistent_context(
            tmp_path / "profile", executable_path=find_chromium(), args=FLAGS
        )

    context = launch()
    page = open_site(context, host.url)
    go_offline(page, host)
    begin(page)
    processes = subprocess.run(["pgrep", "-f", str(tmp_path / "profile")], capture_output=True).stdout.split()
    type_line(page, "fix ada xp 7")
    assert processes
    for process in processes:
        with suppress(ProcessLookupError):
            os.kill(int(process), signal.SIGKILL)
    with suppress(Error):
        context.close()

    with Host(host.folder, host.server_port), launch() as context:
        page = open_site(context, host.url)
        page.get_by_role("link", name="Go on").click()
        shows_xp(page, 7)


def test_the_newest_tab_takes_the_game_over_and_can_give_it_back(context, host):
    first = open_site(context, host.url)
    begin(first)
    type_line(first, "fix ada xp 4")
    second = open_site(context, first.shell.url)
    expect(first.shell.get_by_text("Mission is open in another tab.")).to_be_visible()
    shows_xp(second, 4)
    type_line(second, "fix ada xp 5")
    first.shell.get_by_role("button", name="Play here").click()
    shows_xp(first, 5)
    expect(second.shell.get_by_text("Mission is open in another tab.")).to_be_visible()


def test_a_tab_that_missed_its_notice_cannot_undo_another_tabs_moves(context, host):
    deaf = context.new_page()
    deaf.add_init_script("navigator.locks.request = (name, options, hold) => hold()")
    deaf.goto(host.url)
    begin(first := Framed(deaf))
    second = open_site(context, deaf.url)
    type_line(second, "fix ada xp 5")
    before = stored_files(second)
    type_line(first, "fix ada xp 9")
    expect(deaf.get_by_role("alert")).to_contain_text("Not saved. Another tab has taken over")
    assert stored_files(second) == before


def test_back_and_forward_follow_the_pages_even_after_a_reload(context, host):
    page = open_site(context, host.url)
    page.shell.set_viewport_size({"width": 1180, "height": 500})  # So that Home must be scrolled.
    tile = page.get_by_role("link", name="Burn the Depot")
    tile.scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")
    tile.click()
    expect(page.locator("h1")).to_have_text("Burn the Depot")
    page.go_back()
    expect(page.locator("h1")).to_have_text("First Contact")
    assert page.evaluate("scrollY") == scrolled > 0
    page.go_forward()
    page.get_by_role("button", name="Begin", exact=True).click()
    settled(page)
    game = page.address
    page.reload()
    settled(page)
    assert (page.address, page.title()) == (game, "Burn the Depot · Mission")
    page.go_back()
    expect(page.get_by_role("button", name="Begin", exact=True)).to_be_visible()
    page.go_back()
    expect(page.get_by_role("link", name="Go on")).to_be_visible()
    assert len([path for path in stored_files(page) if path.startswith("saves/")]) == 1

    link = page.get_by_role("link", name="Rules", exact=True).evaluate("(link) => link.href")
    assert open_site(context, link).title() == "Rules · Mission"


def test_a_new_version_arrives_whole_and_takes_over_between_games(context, site, tmp_path):
    (version,) = site.glob("version-*")
    runtime = {path.relative_to(version).as_posix(): path.read_bytes() for path in version.glob("python/*")}
    older = site_files(runtime | {"older.txt": b"An older build."}, PAGES)
    write_site(folder := tmp_path / "site", older)
    with Host(folder) as host:
        page = open_site(context, host.url)
        page.get_by_text("Mission works offline").wait_for()
        begin(page)

        def versions_in_use():
            files = page.evaluate(
                "[location.href, ...performance.getEntriesByType('resource').map((each) => each.name)]"
            )
            return {each.removeprefix(host.url).partition("/")[0] for each in files if each.startswith(host.url)}

        def look_for_update():
            return page.shell.evaluate("""async () => {
              const registration = await (await navigator.serviceWorker.ready).update();
              const worker = registration.installing ?? registration.waiting;
              while (worker.state === "installing") await new Promise((resolve) => (worker.onstatechange = resolve));
              return worker.state;
            }""")

        (old,) = versions_in_use()
        newer = {path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()}
        write_site(folder, newer | {f"{version.name}/static/web/game.js": b"// Half uploaded."})
        assert look_for_update() == "redundant"
        write_site(folder, newer)
        # The first look may join one of the browser's own, which began while the files were half uploaded.
        assert "installed" in (look_for_update() for _ in range(2))
        type_line(page, "fix ada xp 6")
    page.reload()
    shows_xp(page, 6)
    assert versions_in_use() == {old} != {version.name}
    page.get_by_role("button", name="Menu").click()
    with page.shell.expect_event("load"):
        page.get_by_role("link", name="Home").click()
    page.get_by_role("link", name="Go on").click()
    shows_xp(page, 6)
    assert versions_in_use() == {version.name}
    assert page.shell.evaluate("caches.keys()") == [f"{host.url}{version.name}/"]


def test_full_storage_says_so_until_there_is_room(context, host):
    page = open_site(context, host.url)
    page.get_by_text("Mission works offline").wait_for()
    begin(page)
    page.shell.evaluate("""() => {
      window.realPut = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException("Full", "QuotaExceededError"); };
    }""")
    type_line(page, "fix ada xp 8")
    expect(page.shell.get_by_role("alert")).to_contain_text("Not saved. This device has no room left.")
    assert page.inner_text("#status").strip() == "Not saved"
    check_axe(page.shell)
    page.shell.evaluate("() => { IDBObjectStore.prototype.put = realPut; }")
    expect(page.get_by_text("Saved on this device")).to_be_visible(timeout=30_000)
    page.reload()
    shows_xp(page, 8)


def test_the_screen_stays_awake_during_a_game_and_storage_is_asked_to_persist(context, host):
    context.add_init_script("""if (isSecureContext) {
      window.held = 0;
      navigator.wakeLock.request = async () => (held++, { release: () => held-- });
      navigator.storage.persist = async () => (window.persists = true);
    }""")
    page = open_site(context, host.url)
    assert page.shell.evaluate("held") == 0
    begin(page)
    assert page.shell.evaluate("[held, window.persists]") == [1, True]
    type_line(page, "declare success")
    assert page.shell.evaluate("held") == 0


def test_chromium_can_install_it(browser, host, tmp_path):
    with browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=find_chromium(), args=FLAGS
    ) as context:
        page = open_site(context, host.url)
        page.get_by_text("Mission works offline").wait_for()
        assert context.new_cdp_session(page.shell).send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        expect(page.get_by_text("Install Mission", exact=True).locator("visible=true")).to_have_count(1)


@pytest.mark.parametrize(
    ("lack", "words"),
    [("delete window.DecompressionStream", "too old for Mission"), ("delete window.WebAssembly", "Lockdown Mode")],
)
def test_a_browser_that_cannot_run_it_is_told_so(context, host, lack, words):
    page = context.new_page()
    page.add_init_script(lack)
    page.goto(host.url)
    expect(page.get_by_role("status")).to_contain_text(words)


def test_a_download_that_breaks_off_can_be_tried_again(context, site, tmp_path):
    shutil.copytree(site, folder := tmp_path / "site")
    (bundle,) = folder.glob("*/python/bundle.bin")
    whole = bundle.read_bytes()
    bundle.write_bytes(whole[:1000])
    with Host(folder) as host:
        page = context.new_page()
        page.goto(host.url)
        expect(page.get_by_role("status")).to_contain_text("did not arrive whole")
        bundle.write_bytes(whole)
        page.get_by_role("button", name="Try again").click()
        page.wait_for_selector(SHOWN)
