"""One whole game in a second engine, which keeps pages for Back where Chromium does not."""

import os
import shutil

import pytest

from mission.session.history import read_history
from mission.session.saves import save_folder
from tests.web.clicking import DRAWN, LEAD_UP, controller_of
from tests.web.webkit import PROGRAMS, until, webkit

pytestmark = pytest.mark.slow
NO_WEBKIT = "This test needs Debian's webkit2gtk-driver and xvfb."


@pytest.fixture
def safari(tmp_path):
    if not all(map(shutil.which, PROGRAMS)):
        (pytest.fail if os.environ.get("MISSION_REQUIRE_BROWSER") else pytest.skip)(NO_WEBKIT)
    with webkit(tmp_path) as browser:
        yield browser


def shows(browser, words):
    return browser.evaluate("(words) => document.body.innerText.includes(words)", words)


def test_a_whole_game_is_won_by_clicking_with_back_on_the_way(server, safari):
    safari.call("/url", url=f"{server.url}/?key={server.key}")
    safari.evaluate("() => { Object.assign(localStorage, { pace: 'Instant', lessons: 'all' }); }")
    assert not shows(safari, "too old")
    safari.click("Begin")
    safari.wait_for("html[data-listening]")
    url = safari.evaluate("() => location.href")

    safari.call("/back")
    until(lambda: shows(safari, "Go on"))
    assert not shows(safari, "Briefing")
    safari.click("Go on")
    safari.wait_for("html[data-listening]")

    while True:
        with controller_of(server, url) as controller:
            if controller.game.result:
                break
            move, revision = controller.hint().move, controller.session.revision
        safari.click_at(*safari.evaluate(LEAD_UP, move))
        safari.evaluate(DRAWN, revision)
    until(lambda: shows(safari, "Mission complete"))

    safari.call("/back")
    until(lambda: shows(safari, "Briefing") and not shows(safari, "Go on"))
    safari.call("/forward")
    until(lambda: shows(safari, "Mission complete"))
    assert (len(list(save_folder().glob("*.json"))), len(read_history()[0])) == (1, 1)
