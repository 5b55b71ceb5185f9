"""One game on the site in a second engine, with the host stopped."""

import pytest

from mission.cardgame.web.pages import CardPages
from tests.device.hosting import SHOWN
from tests.web.clicking import DRAWN, LEAD_UP, new_game
from tests.web.test_in_webkit import safari  # noqa: F401
from tests.web.webkit import until

pytestmark = pytest.mark.slow


def page_shows(browser, words):
    """Waits for a page with these words, and leaves the driver inside its frame."""

    def look():
        browser.call("/frame", id=None)
        browser.call("/frame", id=browser.call("/element", using="css selector", value=SHOWN))
        return browser.evaluate("(words) => document.body.innerText.includes(words)", words)

    until(look)


def test_a_whole_game_is_won_offline_with_a_reload_and_back_on_the_way(host, safari):  # noqa: F811
    safari.call("/url", url=host.url)
    safari.evaluate("() => { Object.assign(localStorage, { pace: 'Instant', lessons: 'all' }); }")
    page_shows(safari, "Mission works offline")
    host.stop()
    safari.click("Begin")
    page_shows(safari, "Saved on this device")
    safari.call("/refresh")
    page_shows(safari, "Saved on this device")
    safari.call("/back")
    page_shows(safari, "Go on")
    safari.click("Go on")
    page_shows(safari, "Saved on this device")

    twin = new_game("first-contact", CardPages.first_seed)
    while not twin.game.result:
        move, revision = twin.hint().move, twin.session.revision
        safari.click_at(*safari.evaluate(LEAD_UP, move))
        safari.evaluate(DRAWN, revision)
        twin.play([move])
        # An attack's button also declines the boosts that were shown with it.
        if safari.evaluate("() => Number(document.getElementById('live').dataset.revision)") > twin.session.revision:
            twin.play(["pass"])
    page_shows(safari, "Mission complete")
    safari.evaluate("() => document.querySelector('[data-review]').click()")
    safari.wait_for("#findings circle")
    safari.click("Undo")  # It must stop the review to get through.
    safari.evaluate(DRAWN, twin.session.revision)
