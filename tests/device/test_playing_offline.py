"""After one visit the site plays with its host stopped, and plays as CPython does."""

import io
import json
import re

import openpyxl
import pytest
from playwright.sync_api import expect

from mission.cardgame.web.pages import CardPages
from mission.core.module import Request
from mission.core.scenarios import create_game, list_scenarios, prepare
from mission.play.controller import Controller
from mission.play.stops import own_stops
from mission.session.session import Session
from tests.device.hosting import SHOWN, begin, go_offline, open_site, stored_files
from tests.web.browsing import check_axe, settled
from tests.web.clicking import new_game, next_frame, press

pytestmark = pytest.mark.slow

POST = """async ([url, fields]) => {
  const answer = await shell.fetch(url, { method: "POST", body: new URLSearchParams(fields) });
  return [answer.status, await answer.text()];
}"""


@pytest.fixture
def page(context, host):
    """The site has been visited once, and its host has stopped."""
    asked = []
    context.on("request", lambda request: asked.append(request.url))
    page = open_site(context, host.url)
    go_offline(page, host)
    yield page
    assert [url for url in asked if not url.removeprefix("blob:").startswith((host.origin, "data:"))] == []


def saved_sessions(page, folder):
    for path, data in stored_files(page).items():
        if path.startswith("saves/"):
            (copy := folder / path.removeprefix("saves/")).write_bytes(data)
            yield Session.open(copy, to_play=False)


def test_a_whole_game_is_the_one_that_cpython_plays_and_is_reviewed(page, tmp_path):
    begin(page)
    while not page.is_visible("#debrief"):
        (saved,) = saved_sessions(page, tmp_path)
        press(page, Controller(saved.detached(), own_stops()).hint().move)
    assert page.inner_text("#verdict") == "Mission complete"
    (saved,) = saved_sessions(page, tmp_path)
    twin = Session(create_game(prepare(Request(scenario="first-contact")), CardPages.first_seed))
    for played in saved.moves:
        twin.play(played.move)
    assert [each.answers for each in saved.moves] == [each.answers for each in twin.moves]
    assert saved.game.state == twin.game.state

    page.click("[data-review]")
    page.wait_for_selector("#findings .verdicts")
    with next_frame(page):  # The review gives way.
        page.click("#undo")
    assert not page.is_visible("#verdict")


def test_every_scenario_begins_and_the_bot_plays_its_turn_as_in_cpython(page, tmp_path):
    twins = {}
    for listing in list_scenarios():
        status, text = page.evaluate(POST, ["/games", {"scenario": listing.id, "seed": 7}])
        assert status == 200, listing.id
        url, revision = re.search(r'data-url="([^"]+)" data-revision="(\d+)"', text).groups()
        assert page.evaluate(POST, [url, {"revision": revision, "do": "auto"}])[0] == 200, listing.id
        twins[listing.id] = new_game(listing.id, 7)
        twins[listing.id].auto()
    saved = {each.game.setup.scenario: (each.moves, each.game.state) for each in saved_sessions(page, tmp_path)}
    assert saved == {name: (twin.session.moves, twin.game.state) for name, twin in twins.items()}


def test_a_campaigns_mission_is_played_and_the_campaign_goes_on(page):
    page.get_by_role("link", name="Campaigns", exact=True).click()
    page.get_by_role("link", name=re.compile("Toll Water")).click()
    page.get_by_role("button", name="Begin").click()
    page.get_by_role("button", name="Muster the team").click()
    page.get_by_role("button", name="Set out").click()
    settled(page)
    while not page.is_visible("#debrief"):
        page.get_by_role("button", name="Menu").click()
        with next_frame(page):
            page.locator("#menu-auto").click()
    page.locator("#debrief a[href*='/campaigns/']").click()
    expect(page.locator("main")).to_contain_text(re.compile("Go on|Find out about"))
    (record,) = (json.loads(data) for path, data in stored_files(page).items() if path.startswith("campaign-records/"))
    assert "journal" in json.dumps(record)


def test_the_rules_asking_a_workbook_and_a_teams_chance_work(page):
    check_axe(page)
    page.get_by_role("link", name="Rules", exact=True).click()
    page.locator("main").get_by_role("searchbox").fill("what happens when the timer runs out")
    expect(page.locator("main")).to_contain_text("HOS-9")
    page.locator("main").get_by_role("searchbox").fill("what does Enfilade do")
    expect(page.locator("main")).to_contain_text("Cover rolls")
    page.get_by_role("link", name="Try a scenario").click()
    page.locator(".outcome").wait_for()
    page.get_by_label("Your scenario").fill("Given a mission with 5 turns\nThen the timer zzz 5")
    page.get_by_role("button", name="Judge it").click()
    page.locator("#verdict").get_by_role("button", name="Then the timer shows 5").click()
    expect(page.locator(".outcome")).to_have_text("Holds")
    page.get_by_role("link", name="ask at the table").click()
    page.get_by_role("link", name="The card game").click()
    for label in ("2 Try a move", "Any other move", "Move to space 4"):
        page.get_by_role("button", name=label).click()
    expect(page.get_by_role("log")).to_contain_text("OBJ-1")
    page.get_by_role("link", name="Back: Rules").click()

    page.get_by_role("link", name="Team", exact=True).click()
    page.locator("[name=chance]").click()
    expect(page.locator("#progress")).to_contain_text("The bot is playing it out")
    page.get_by_role("button", name="Stop").click()
    page.get_by_role("button", name="Dismiss all").click()
    expect(page.locator("#faults")).to_contain_text("no Player Soldier")

    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Number", "Name", "Type", "Stats", "Notes"], ["C-4", "Ölzeug", "Equipment", "RC:01"]):
        book.active.append(row)
    book.save(file)
    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_role("link", name=re.compile("Beside real cards")).click()
    page.set_input_files("#sheet", {"name": "Coast.xlsx", "mimeType": "application/zip", "buffer": file.getvalue()})
    expect(page.locator(".report h2")).to_have_text("1 row imported as 1 card")
    page.reload()
    page.shell.wait_for_selector(SHOWN)
    page.get_by_role("link", name="See the cards").click()
    expect(page.locator("main")).to_contain_text("Ölzeug")
