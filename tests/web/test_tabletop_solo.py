"""A virtual table, played by tap and drag."""

import pytest

from mission.session.saves import latest_save
from mission.session.session import Session
from mission.tabletop.modules import MODULES
from tests.web.browsing import check_axe, command, moves_on, settled, start_game

pytestmark = pytest.mark.slow


def saved():
    return Session.open(latest_save(), to_play=False).game


def on_screen(page, x, y, width=48):
    """A point of a square table."""
    box = page.locator("#map").bounding_box()
    return box["x"] + (x / width + 0.5) * box["width"], box["y"] + (0.5 - y / width) * box["height"]


def badge(page, key):
    box = page.locator(f'#map [data-piece="{key}"] .badge > :first-child').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def moved_on(page, act):
    revision = page.get_attribute("#live", "data-revision")
    act()
    page.wait_for_selector(f'#live:not([data-revision="{revision}"])')
    settled(page)


def drag(page, key, end):
    page.mouse.move(*badge(page, key))
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def test_a_battle_is_played_to_its_result_by_tap_and_drag(page, server):
    page.goto(f"{server.url}/new?scenario=assault")
    check_axe(page)
    page.click("text=House rules and seed")
    page.fill("#seed", "3")
    page.select_option("#option-size", "quick")
    page.click("text=Begin solo")
    settled(page)
    moved_on(page, lambda: drag(page, "Bravo", on_screen(page, 7, -13)))
    assert saved().state.marker("Bravo").at == (7, -12)  # The nearest legal place.
    moved_on(page, lambda: page.click("#next"))
    page.mouse.click(*badge(page, "red-runner"))
    page.mouse.click(*on_screen(page, -20, 0))
    page.wait_for_selector("#reply >> text=outside red's zone")
    moved_on(page, lambda: page.mouse.click(*on_screen(page, -20, -20)))
    moved_on(page, lambda: page.click("#next"))
    moved_on(page, lambda: drag(page, "red-runner", on_screen(page, -20, 10)))
    assert saved().state.unit("red-runner").at == pytest.approx((-20, -12), abs=0.1)  # As far as its speed.

    page.mouse.click(*badge(page, "red-sniper"))
    page.fill("#unit-red-sniper input", "0 20")
    page.press("#unit-red-sniper input", "Enter")
    assert "whose speed is 6 in" in page.inner_text("#unit-red-sniper .fault")
    assert page.input_value("#unit-red-sniper input") == "0 20"
    check_axe(page)
    moved_on(page, lambda: page.mouse.click(*badge(page, "Alpha")))
    target = page.get_attribute("#unit-red-sniper .attack", "data-target")
    moved_on(page, lambda: page.mouse.click(*badge(page, target)))
    assert f"red Sniper attacks {saved().state.unit(target).name}" in page.inner_text("#lines")
    assert page.evaluate("document.documentElement.scrollHeight") == 820

    while not page.locator("#result").count():
        moved_on(page, lambda: page.click("#next"))
    assert page.inner_text("#result h2") == "Blue wins"


def test_a_finger_drags_a_unit_on_a_phone_without_scrolling_the_page(page, server):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(server.start_game("slayer"))
    settled(page)
    moved_on(page, lambda: page.click("#decision button"))
    touch = page.context.new_cdp_session(page)
    touch.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    page.evaluate("scrollTo(0, 0)")
    (x, y), (end_x, end_y) = badge(page, "red-medic"), on_screen(page, 20, -22)

    def swipe():
        for kind, share in (("touchStart", 0), ("touchMove", 0.3), ("touchMove", 0.6), ("touchMove", 1)):
            finger = {"x": x + (end_x - x) * share, "y": y + (end_y - y) * share}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    moved_on(page, swipe)
    assert saved().state.unit("red-medic").at == (20, -22)
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 390]


@pytest.mark.parametrize("module", MODULES)
def test_every_legal_move_is_a_button(client, module):
    url = start_game(client, module)
    text = client.get(url).text
    for _ in range(6):
        listed = [str(move) for move in saved().moves()]
        assert sorted(moves_on(text)) == sorted(listed)
        text = command(client, url, move=listed[-1]).text
    assert 'id="map"' in client.get(f"{url}/replay?step=3").text


def test_one_card_is_open_at_a_time_in_a_browser_that_ignores_their_shared_name(page, server):
    page.goto(server.start_game("slayer"))
    settled(page)
    page.evaluate("document.querySelectorAll('details[name]').forEach((card) => card.removeAttribute('name'))")
    cards = page.locator("#army-1 details")
    for at in (0, 1):
        cards.nth(at).locator("summary").click()
    page.wait_for_function("() => document.querySelectorAll('#cards details[open]').length === 1")
    assert cards.nth(1).locator(".orders").is_visible() and not cards.nth(0).locator(".orders").is_visible()
