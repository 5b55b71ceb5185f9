"""Remakes docs/table.png from a real game: python -m tests.web.screenshot"""

import os
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.web.browsing import KEY, ServerThread
from tests.web.clicking import open_table, play_until

PICTURE = Path(__file__).parents[2] / "docs" / "table.png"


def is_a_good_fight(game):
    state = game.state
    attacks = [move for move in game.moves() if move.verb == "attack" and move.soldier == state.team[0].name]
    return attacks and state.objective.phase == "active" and 3 <= len(state.hostiles) <= 5 and state.team[0].hand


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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["MISSION_HOME"] = home
        server = ServerThread()
        try:
            take(server)
        finally:
            server.stop()
