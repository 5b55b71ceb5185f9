"""Remakes docs/table.png and docs/real-cards.png from real games: python -m tests.web.screenshot"""

import os
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.web.browsing import KEY, ServerThread
from tests.web.clicking import controller_of, open_table, play_until
from tests.web.real_table import ALL_REAL

PICTURE = Path(__file__).parents[2] / "docs" / "table.png"


def is_a_good_fight(game):
    state = game.state
    attacks = [move for move in game.moves() if move.verb == "attack" and move.soldier == state.team[0].name]
    return attacks and state.objective.phase == "active" and 3 <= len(state.hostiles) <= 5 and state.team[0].hand


def second_hostile_roll(server):
    url = server.start_game("first-contact", 1, physical=ALL_REAL)
    with controller_of(server, url) as controller:
        for move, answers in (
            ("place ada peat-cuttings", ("carriers", "ada", "lookouts", "bo")),
            ("end", ("9 6",)),
        ):
            controller.play([move])
            for answer in answers:
                controller.answer(controller.read(answer))
    return url


def take(server):
    url = server.start_game("burn-the-depot", 7)
    assert play_until(server, url, is_a_good_fight)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900}, reduced_motion="reduce")
        page.goto(f"{server.url}/?key={KEY}")
        open_table(page, url)
        page.click("#soldier-s0")
        page.wait_for_selector("#risk-s0 span")
        page.screenshot(path=PICTURE)
        page.set_viewport_size({"width": 1180, "height": 820})
        open_table(page, second_hostile_roll(server))
        page.click('[data-face="7"]')
        page.screenshot(path=PICTURE.with_name("real-cards.png"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["MISSION_HOME"] = home
        server = ServerThread()
        try:
            take(server)
        finally:
            server.stop()
