"""One game on the site in a second engine, with the host stopped."""

import pytest

from tests.device.hosting import SHOWN
from tests.web.clicking import DRAWN, SPOT
from tests.web.test_in_webkit import safari  # noqa: F401
from tests.web.webkit import until

pytestmark = pytest.mark.slow

TAPPED_MOVES = 12  # The bot plays the rest, a turn at a time.
REVISION = "() => Number(document.getElementById('live').dataset.revision)"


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

    for _ in range(TAPPED_MOVES):
        revision = safari.evaluate(REVISION)
        safari.click("Hint")
        safari.wait_for("#reply [name=move]")
        safari.click_at(*safari.evaluate(f"() => ({SPOT})(document.querySelector('#reply [name=move]'))"))
        safari.evaluate(DRAWN, revision)
    while not safari.evaluate("() => document.getElementById('debrief')"):
        revision = safari.evaluate(REVISION)
        safari.click("Menu")
        safari.click_at(*safari.evaluate(f"() => ({SPOT})(document.getElementById('menu-auto'))"))
        safari.evaluate(DRAWN, revision)
    page_shows(safari, "Mission complete")
    safari.click_at(*safari.evaluate(f"() => ({SPOT})(document.querySelector('[data-review]'))"))
    safari.wait_for("#findings .verdicts")
    revision = safari.evaluate(REVISION)
    safari.click("Undo")  # The review gives way.
    safari.evaluate(DRAWN, revision)
