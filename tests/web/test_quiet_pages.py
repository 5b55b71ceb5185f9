"""What the pages say unasked: the log's story, a short Home, the lesson and the briefings."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from mission.cardgame.review import words
from mission.cardgame.review.review import Chance
from mission.core.scenarios import list_scenarios
from tests.web.browsing import check_axe, start_game
from tests.web.clicking import new_game


def test_a_lines_rule_is_one_tap_away_and_a_setting_shows_them_all(table):
    controller = new_game("first-contact", 3)
    controller.play(["place ada tidal-creek"])
    page = table.lay(controller)
    log, rules = page.get_by_role("log"), page.get_by_role("log").get_by_role("link")
    assert rules.count() == 0
    assert "Hostile value" not in log.inner_text()
    log.get_by_text("Ada places Tidal Creek").click()
    expect(rules).to_have_text(["LOC-1", "ask", "LOC-2"])
    assert "Tidal Creek has Hostile value 3" in log.inner_text()
    check_axe(page)
    for shown in (1, 0):
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("button", name="Rules in the log").click()
        page.keyboard.press("Escape")
        expect(log.get_by_role("link", name="SET-1")).to_have_count(shown)


def test_a_busy_home_fits_three_screens_of_a_phone(server, page):
    for seed, scenario in enumerate(["first-contact", "nine-arches", "assault", "free-water", "slayer"]):
        server.start_game(scenario, seed)
    for seed in range(3):
        assert server.client.post("/campaigns", data={"campaign": "toll-water", "seed": seed}).status_code == 303
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(server.url)
    assert page.get_by_role("link", name="Go on").count() == 5
    assert page.evaluate("document.documentElement.scrollHeight") <= 3 * 844
    page.get_by_role("link", name="All missions").click()
    page.get_by_role("link", name="King of the Hill").click()
    expect(page.get_by_text("The Legion has moved into the old hill fort")).to_be_in_viewport()


def test_every_scenario_has_a_story_and_a_way_in_from_home(client):
    lists = "".join(client.get(url).text for url in re.findall(r'href="(/scenarios/[^"]+)"', client.get("/").text))
    for listing in list_scenarios():
        assert f'href="/new?scenario={listing.id}"' in lists
        assert len(listing.story.split(". ")) >= 2, listing.id
    assert client.get("/scenarios/nothing").status_code == 404


def test_home_does_not_offer_next_what_is_under_way(client):
    assert "/new?scenario=burn-the-depot" in client.get("/").text
    start_game(client, "burn-the-depot")
    assert "/new?scenario=burn-the-depot" not in client.get("/").text


def test_the_rules_open_on_a_lesson_with_the_cards_own_numbers(client):
    page = client.get("/rules").text
    assert page.index("How to play") < page.index('class="card-name">Heron Carbine') < page.index('id="rulebook"')
    assert "River Patrol gives you 8 turns" in page
    assert "ten-sided die shows 7 or more" in page
    assert 'id="how-to-play"' not in client.get("/rules?q=reload").text


@pytest.mark.parametrize(
    ("spans", "is_charted"),
    [([], False), ([(0.2, 0.6)], False), ([(0.7, 1), (0.6, 0.9), (0.8, 1)], False), ([(0.7, 1), (0.1, 0.5)], True)],
)
def test_the_review_is_charted_only_if_the_chance_can_be_seen_to_move(spans, is_charted):
    chances = [Chance(turn, sum(span) / 2, span, 24) for turn, span in enumerate(spans, 1)]
    assert words.has_a_course(SimpleNamespace(chances=chances)) == is_charted
    if len(spans) == 3:
        assert "stayed at about 75% to 90%" in words.steady_chance(SimpleNamespace(chances=chances))
