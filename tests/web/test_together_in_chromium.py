"""Two devices share one mission."""

import pytest

from mission.session.saves import save_folder
from mission.session.session import Session
from tests.web.browsing import ServerProcess, check_axe, settled
from tests.web.clicking import played
from tests.web.real_table import attack, new_device, roll_all, tap

pytestmark = pytest.mark.slow


@pytest.fixture
def device(browser):
    pages, errors = [], []

    def opened(*args):
        pages.append(new_device(browser, *args))
        pages[-1].on("pageerror", errors.append)
        return pages[-1]

    yield opened
    for page in pages:
        page.context.close()
    assert not errors


def claim(page, seat):
    page.click("#open-seats")
    page.locator(f'[data-seat="{seat}"] [name=claim]').click()
    page.wait_for_selector(f'[data-seat="{seat}"][data-own]')
    page.keyboard.press("Escape")


def type_line(page, line):
    page.fill("#line", line)
    revision = page.get_attribute("#live", "data-revision")
    page.press("#line", "Enter")
    page.wait_for_selector(f'html:not([data-busy]) #live:not([data-revision="{revision}"])')


def in_step(page, other):
    page.wait_for_selector(
        f'html:not([data-busy]) #live[data-revision="{other.get_attribute("#live", "data-revision")}"]'
    )


def test_two_devices_play_a_mission_through_a_dropped_connection_and_a_restart(device):
    with ServerProcess() as server:
        url = server.start_game(physical=["dice", "hostiles", "hands", "no-cup"])
        tablet = device(server, url)
        assert not tablet.is_visible("#open-seats")
        phone = device(server, url, 390, 844)
        claim(tablet, "Ada")
        claim(phone, "Bo")
        assert phone.get_attribute(".soldier[aria-pressed=true]", "data-name") == "Bo"

        type_line(tablet, "fix add wildfowler 1")
        in_step(phone, tablet)
        attack(phone, "h1")
        tablet.wait_for_selector('#asked-note:has-text("Bo\'s player answers")')
        assert not tablet.is_visible(".keypad")
        roll_all(phone, 10, 6)
        in_step(tablet, phone)
        tablet.click("#end-turn:has-text('I am ready')")
        tablet.wait_for_selector("#waiting-note:has-text('Waiting for Bo')")
        check_axe(tablet)
        phone.wait_for_selector("#open-seats [data-state=ready]")
        assert phone.inner_text("#timer b") == "8"
        tap(phone, "#end-turn")
        finish_hostile_turn(phone)
        tablet.wait_for_selector("#timer b:text-is('7')")

        phone.context.set_offline(True)
        phone.wait_for_selector("#cut-off:has-text('Cut off')")
        tablet.wait_for_selector("#open-seats [data-state=away]")
        claim(tablet, "Bo")
        tap(tablet, "#end-turn")
        finish_hostile_turn(tablet)
        phone.context.set_offline(False)
        phone.wait_for_selector("html:not([data-cut-off]) #timer b:text-is('6')")
        claim(phone, "Bo")
        type_line(phone, "fix timer 1")
    tablet.wait_for_selector("#cut-off:has-text('Cut off')")
    with ServerProcess(server.port):
        for page, seat in ((tablet, "Ada"), (phone, "Bo")):
            page.wait_for_selector("html:not([data-cut-off]) #timer b:text-is('1')")
            settled(page)
            assert page.get_attribute("[data-seat][data-own]", "data-seat") == seat
        phone.click("#end-turn")
        phone.wait_for_selector("#waiting-note")
        tap(tablet, "#end-turn")
        finish_hostile_turn(tablet)
        phone.wait_for_selector('#live[data-kind="over"]')
    (save,) = save_folder().glob("*.json")
    assert [each.move for each in Session.open(save, to_play=False).moves].count("end") == 3


def finish_hostile_turn(page):
    while page.is_visible(".drawn"):
        tap(page, ".drawn-tiles .tile:has-text('Motor Skiff')")


def test_of_two_moves_on_one_frame_the_later_is_refused_and_its_player_told(server, device):
    url = server.start_game()
    first, second = device(server, url), device(server, url)
    held = []
    second.route(url, lambda route: held.append(route) if route.request.method == "POST" else route.continue_())
    second.click("#redraw-s0")
    tap(first, "#redraw-s0")
    second.wait_for_selector("html[data-busy]")
    held[0].continue_()
    assert "has moved on" in second.inner_text("#reply .refused")
    in_step(second, first)
    assert played(server, url) == ["begin", "redraw ada"]
