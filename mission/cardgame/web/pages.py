"""The card game's pages, as the server finds them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from markupsafe import Markup
from starlette.responses import Response
from starlette.routing import BaseRoute

from mission.cardgame.real_cards.renaming import RESTORERS
from mission.cardgame.web import card_browser, new_game, your_packs
from mission.cardgame.web.builder import routes as builder_routes
from mission.cardgame.web.card_helpers import CARD_HELPERS
from mission.cardgame.web.how_to_play import how_to_play
from mission.cardgame.web.real_cards import routes as real_routes
from mission.cardgame.web.table import TablePage
from mission.core.scenarios import Listing
from mission.web.pages import Cover, Link, Pages, WayIn
from mission.web.server.requests import PageRequest, get
from mission.web.server.site import Site


def _review(request: PageRequest) -> Response:
    from mission.cardgame.web.table import review  # The first page does not wait for the bots to load.

    return review.show(request)


class CardPages(Pages):
    name = "cardgame"
    folder = Path(__file__).parent
    first_scenario = new_game.FIRST
    first_seed = 11
    links = (Link("Team", builder_routes.URL, "team"), Link("Cards", "/cardgame/cards", "cards"))
    ways_in = (
        WayIn("Make a mission", "/cardgame/new", "dice", "Any Mission, Objective and enemy"),
        WayIn("Beside real cards", "/cardgame/real", "reticle", "Use your own cards and dice, or upload a spreadsheet"),
        WayIn("Ask a rules question", "/ask/table", "book", "Set the table and try it"),
    )
    scenarios_title, scenarios_icon = "All missions", "play"
    styles = ("/static/cardgame/card.css", "/static/cardgame/listing.css", "/static/cardgame/real/forms.css")
    game = TablePage()
    sandbox = "mission.cardgame.web.sandbox:CardSandbox"
    helpers = CARD_HELPERS
    restorers = RESTORERS

    def routes(self) -> Sequence[BaseRoute]:
        return [
            get("/cardgame/cards", card_browser.browse),
            get("/cardgame/new", new_game.combine),
            get("/games/{id}/review", _review),
            *builder_routes.ROUTES,
            *real_routes.ROUTES,
            *your_packs.ROUTES,
        ]

    def how_to_play(self, site: Site) -> Markup:
        return how_to_play(site)

    def covers(self, site: Site, listings: Sequence[Listing]) -> Mapping[str, Cover]:
        return new_game.covers(site, listings)

    def briefing(self, request: PageRequest, listing: Listing) -> Markup:
        return new_game.briefing(request, listing)

    def choices(self, request: PageRequest) -> Mapping[str, str]:
        return new_game.choices(request)
