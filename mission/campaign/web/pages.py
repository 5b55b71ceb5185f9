"""What campaigns add to the server: their routes, their part of Home, and the link from a finished mission."""

from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup
from starlette.routing import BaseRoute

from mission.campaign.store.series import membership
from mission.campaign.web import routes
from mission.web.pages import GamePosition, Link, Pages
from mission.web.server.requests import PageRequest


class CampaignPages(Pages):
    name = "campaign"
    folder = Path(__file__).parent
    links = (Link("Campaigns", "/campaigns", "map"),)
    styles = ("/static/campaign/campaign.css",)

    def routes(self) -> Sequence[BaseRoute]:
        return routes.ROUTES

    def next_link(self, position: GamePosition) -> Link | None:
        found = membership(position.session)
        return Link(f"Continue {found.record.title}", f"/campaigns/{found.path.stem}", "next") if found else None

    def home_section(self, request: PageRequest) -> Markup:
        return request.site.render("campaign/home.html", routes.campaign_lists(request.site.packs))
