"""Games at the card game's table, by clicking alone."""

from random import Random

import pytest

from mission.cardgame.web.pages import CardPages
from mission.core.scenarios import list_scenarios
from tests.web.browsing import check_axe, settled
from tests.web.clicking import OUT_OF_REACH, bot_plays, new_game, play_until, press, scrolls

pytestmark = pytest.mark.slow

SCENARIOS = [listing.id for listing in list_scenarios() if listing.module == "cardgame"]
STEPS = 2


def test_a_whole_game_is_won_by_clicking_and_leads_to_the_next(table):
    page = table.lay(new_game("first-contact", CardPages.first_seed))
    while not page.is_visible("#debrief"):
        with table.controller() as controller:
            move = controller.hint().move
        press(page, move)
    assert page.inner_text("#verdict") == "Mission complete"
    assert "opened the fight for Ferry Post" in page.inner_text(".moments")
    assert page.locator(".roll-call > li").count() == 3
    check_axe(page)

    page.click("text=See the table")
    assert page.is_visible("#route")
    page.click("text=Back to the debrief")
    title = page.inner_text("text=Next: ").removeprefix("Next: ").strip()
    assert title in {listing.title for listing in list_scenarios() if listing.difficulty == "easy"} - {"First Contact"}
    page.click("text=Next: ")
    page.wait_for_selector(f"h1:text('{title}')")
    settled(page)


def test_a_replay_can_be_looked_over_but_not_played(table):
    page, url = table.page, table.server.start_game("first-contact", 3)
    assert play_until(table.server, url, lambda game: game.turn == 2)
    page.goto(f"{url}/replay?step=12")
    settled(page)
    page.click("#soldier-s1")
    assert page.is_visible("#hand-s1") or page.is_visible("#decision")
    assert not page.locator("#board button[form=play]").count()


@pytest.mark.parametrize("scenario", SCENARIOS[::2])
def test_a_random_clicker_can_reach_every_legal_move(table, scenario):
    chance, controller = Random(scenario), new_game(scenario, 5)
    turn = chance.randint(1, 5)
    if not bot_plays(controller, lambda game: game.turn >= turn and (turn == 1 or game.state.hostiles)):
        controller = new_game(scenario, 5)
    page = table.lay(controller)
    for step in range(STEPS):
        moves = table.legal_moves()
        if not moves:
            break
        assert scrolls(page) == [False, False]
        if step == 0 or page.is_visible("#decision"):
            assert page.evaluate(OUT_OF_REACH, moves) == []
        verb = chance.choice(sorted({move.split()[0] for move in moves}))
        move, before = chance.choice([move for move in moves if move.split()[0] == verb]), len(table.played())
        press(page, move)
        assert table.played()[before] == move
