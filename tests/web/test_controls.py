"""Quick taps, keys that are not allowed, and messages, as a player meets them in Chromium."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from mission.session.saves import save_folder
from tests.web.browsing import SCRIPT, check_axe, command, revision_of, settled, start_game
from tests.web.clicking import controller_of, open_table, played

pytestmark = pytest.mark.slow


def tap_quickly(page, control, times):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for count in range(1, times + 1):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)


def test_steppers_count_every_tap_and_conceding_asks_first(server, page):
    url = server.start_game(physical=["dice"])
    open_table(page, url)
    page.click("#timer")
    tap_quickly(page, page.get_by_role("button", name="Turns left: one less"), 4)
    expect(page.locator("#timer b")).to_have_text("4")
    for answer in ("Cancel", "Concede"):
        assert "concede" not in played(server, url)
        if not page.is_visible("#menu"):
            page.get_by_role("button", name="Menu").click()
        page.get_by_role("button", name="Concede").click()
        check_axe(page)
        page.get_by_role("alertdialog").get_by_role("button", name=answer).click()
    page.wait_for_selector('#live[data-kind="over"]')

    page.goto(f"{url}/replay")
    tap_quickly(page, page.locator("#step-next"), 3)
    expect(page.locator("#timer b")).to_have_text("5")
    page.get_by_role("button", name="Space 1,").click()
    expect(page.locator("#look")).to_contain_text("Resources")


def test_a_key_that_is_not_allowed_gives_the_reason(server, page):
    open_table(page, server.start_game())
    reasons = {
        "m": "place a Location",
        "t": "nothing to attack",
        "r": "no empty weapon",
        "Control+z": "nothing to undo",
    }
    for key, reason in reasons.items():
        page.keyboard.press(key)
        expect(page.locator("#reply")).to_contain_text(reason)


def test_a_pens_double_tap_counts_once(server, page):
    url = server.start_game()
    open_table(page, url)
    box, pen = page.locator("#end-turn").bounding_box(), page.context.new_cdp_session(page)
    page.wait_for_timeout(400)  # An earlier tap would be taken for the one that opened the page.
    start = page.evaluate("Date.now() / 1000")
    for seconds in (0, 0.2):  # Each event carries its own time, so the machine's speed does not count.
        for kind in ("mousePressed", "mouseReleased"):
            spot = {"x": box["x"] + 20, "y": box["y"] + 20, "timestamp": start + seconds}
            pen.send(
                "Input.dispatchMouseEvent",
                {"type": kind, "button": "left", "clickCount": 1, "pointerType": "pen", **spot},
            )
        page.wait_for_selector("#timer b:text-is('7')")
        settled(page)
    assert played(server, url).count("end") == 1


def test_a_bad_house_rule_gives_the_form_again(server, page):
    page.goto(f"{server.url}/new?scenario=first-contact")
    page.get_by_text("House rules and seed").click()
    page.get_by_label("Seed").fill("-7")
    for wrong in ("0", "two"):
        page.get_by_label("Moves per turn").fill(wrong)
        page.get_by_role("button", name="Play on screen").or_(page.get_by_role("button", name="Begin")).first.click()
        expect(page.get_by_role("alert").filter(has_text=f"'{wrong}'")).to_contain_text("from 1 to")
        expect(page.get_by_label("Moves per turn")).to_have_value(wrong)
        expect(page.get_by_label("Seed")).to_have_value("-7")
    assert not list(save_folder().glob("*.json"))


def test_the_builder_undoes_a_mission_and_speaks_where_the_player_looks(server, page):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"{server.url}/cardgame/team")
    shelf = page.get_by_role("button", name="Equipment")
    assert shelf.evaluate("button => button.scrollWidth <= button.clientWidth")
    picker, title = page.get_by_role("combobox", name="Mission"), page.inner_text("h1")
    first = picker.input_value()
    picker.select_option(index=2)
    expect(page.locator("h1")).not_to_have_text(title)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("h1")).to_have_text(title)
    expect(picker).to_have_value(first)

    page.get_by_label("A name for the team").fill("Owls")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Saved as 'Owls'")).to_be_in_viewport()
    members = page.locator(".member").count()
    page.locator(".member").last.get_by_role("button", name="Dismiss").dblclick()
    expect(page.locator(".member")).to_have_count(members - 1)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Another team is saved as")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Replace the saved team")).to_be_in_viewport(ratio=1)
    assert page.locator(".member").count() == members - 1


@pytest.mark.parametrize("answered_first", [True, False])
def test_conceding_while_a_move_is_under_way_concedes(server, page, answered_first):
    url, held = server.start_game(), []
    open_table(page, url)
    page.route(url, lambda route: held.append(route), times=1)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Let the bot play this turn").click()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Concede").click()
    yes = page.get_by_role("alertdialog").get_by_role("button", name="Concede")
    if answered_first:
        yes.click()
    held[0].continue_()
    if not answered_first:
        expect(page.get_by_text("Undo the turn")).to_be_attached()
        yes.click()
    expect(page.get_by_role("heading", name="Mission failed")).to_be_visible()


def test_nothing_covers_the_risk_on_a_phone(server, page):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(server.url)
    page.get_by_role("button", name="Begin").click()
    on_top = """risk => {
        const box = risk.getBoundingClientRect();
        return risk.contains(document.elementFromPoint(box.left + 10, box.bottom - 2));
    }"""
    close, risk = page.get_by_role("button", name="Close the guide"), page.get_by_text("Not under fire").first
    expect(close).to_be_visible()
    assert risk.evaluate(on_top)
    close.click()
    assert risk.evaluate(on_top)


def test_a_move_gets_through_however_many_tabs_listen(server, page):
    url = server.start_game()
    open_table(page, url)
    # The one page listens as seven tabs would.
    page.evaluate(
        """async (url) => {
          const { listen } = await import("/static/web/connection.js");
          const note = (tab) => (revision) => document.body.setAttribute(`data-heard-${tab}`, revision);
          for (let tab = 0; tab < 6; tab++) listen(`${url}/events`, note(tab), () => {});
        }""",
        url,
    )
    page.wait_for_selector("body" + "".join(f"[data-heard-{tab}]" for tab in range(6)))
    page.click("#end-turn")
    page.wait_for_selector("#timer b:text-is('7')")
    revision = page.get_attribute("#live", "data-revision")
    page.wait_for_selector("body" + "".join(f'[data-heard-{tab}="{revision}"]' for tab in range(6)))


def test_the_turn_ends_when_the_awaited_players_only_soldier_leaves_play(server, client):
    url = start_game(client)

    def act(device, **fields):
        client.cookies.set("mission-device", device * 12, domain="127.0.0.1")
        revision = revision_of(client.get(url, headers=SCRIPT).text)
        assert client.post(url, data={"revision": revision, **fields}, headers=SCRIPT).status_code == 200

    act("a", claim="Ada")
    act("b", claim="Bo")
    act("a", move="end")
    act("b", line="fix bo xp 3")
    assert "end" not in played(server, url)
    act("b", line="fix bo health 0")
    with controller_of(server, url) as controller:
        assert controller.game.turn == 2
    command(client, url, line="fix ada xp 3")
    assert played(server, url).count("end") == 1


def test_the_builders_steppers_count_every_tap_and_stop_at_their_own_card(server, page):
    team = '[["ada",["tin-grenade","tin-grenade","heron-carbine"],[],{}]]'
    page.goto(f"{server.url}/cardgame/team?{urlencode({'scenario': 'first-contact', 'team': team})}")
    tap_quickly(page, page.get_by_role("button", name="More ammo for Heron Carbine"), 4)
    expect(page.locator(".kit")).to_contain_text("Extra ammo: 4")
    tap_quickly(page, page.get_by_role("button", name="Sell Tin Grenade"), 4)
    expect(page.locator(".kit")).not_to_contain_text("Tin Grenade")
    page.get_by_role("button", name="Less ammo for Heron Carbine").click()
    expect(page.locator(".kit")).to_contain_text("Extra ammo: 3")
