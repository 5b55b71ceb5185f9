"""The card game's pages, as the server finds them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from markupsafe import Markup
from starlette.responses import Response
from starlette.routing import BaseRoute

from mission.cardgame.setup.own_files import RESTORERS
from mission.cardgame.web import browser, builder_routes, start, your_packs
from mission.cardgame.web.card_helpers import CARD_HELPERS
from mission.cardgame.web.real import routes as real_routes
from mission.cardgame.web.table import TablePage
from mission.core.scenarios import Listing
from mission.web.pages import Cover, Link, Pages
from mission.web.site import Site
from mission.web.visits import Visit, get


def _review(visit: Visit) -> Response:
    from mission.cardgame.web.table import review  # The first page does not wait for the bots to load.

    return review.show(visit)


class CardPages(Pages):
    name = "cardgame"
    folder = Path(__file__).parent
    first_scenario = start.FIRST
    first_seed = 11
    links = (Link("Team", builder_routes.URL, "team"), Link("Cards", "/cardgame/cards", "cards"))
    styles = ("/static/cardgame/card.css", "/static/cardgame/listing.css", "/static/cardgame/real/forms.css")
    game = TablePage()
    helpers = CARD_HELPERS
    restorers = RESTORERS

    def routes(self) -> Sequence[BaseRoute]:
        return [
            get("/cardgame/cards", browser.browse),
            get("/cardgame/new", start.combine),
            get("/games/{id}/review", _review),
            *builder_routes.ROUTES,
            *real_routes.ROUTES,
            *your_packs.ROUTES,
        ]

    def home_section(self, visit: Visit) -> Markup:
        return visit.site.render("cardgame/start_ways.html", {})

    def covers(self, site: Site, listings: Sequence[Listing]) -> Mapping[str, Cover]:
        return start.covers(site, listings)

    def briefing(self, visit: Visit, listing: Listing) -> Markup:
        return start.briefing(visit, listing)

    def choices(self, visit: Visit) -> Mapping[str, str]:
        return start.choices(visit)
