"""The card game's pages, as the server finds them."""

from pathlib import Path

from mission.web.pages import Pages


class CardPages(Pages):
    name = "cardgame"
    folder = Path(__file__).parent
    first_scenario = "first-contact"
