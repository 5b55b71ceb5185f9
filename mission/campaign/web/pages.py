"""What campaigns add to the server: their routes, their part of Home, and the link from a finished mission."""

from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup
from starlette.routing import BaseRoute

from mission.campaign.store.series import membership
from mission.campaign.store.stored_campaign import stored_campaigns
from mission.campaign.web import routes
from mission.web.pages import GamePosition, Link, Pages, WayIn
from mission.web.server.requests import PageRequest


class CampaignPages(Pages):
    name = "campaign"
    folder = Path(__file__).parent
    links = (Link("Campaigns", "/campaigns", "map"),)
    ways_in = (WayIn("Begin a campaign", "/campaigns", "map", "One squad, through mission after mission"),)
    styles = ("/static/campaign/campaign.css",)

    def routes(self) -> Sequence[BaseRoute]:
        return routes.ROUTES

    def next_link(self, position: GamePosition) -> Link | None:
        found = membership(position.session)
        return Link(f"Continue {found.record.title}", f"/campaigns/{found.path.stem}", "next") if found else None

    def home_section(self, request: PageRequest) -> Markup | None:
        runs = routes.under_way(stored_campaigns()[0], request.site.packs)
        return request.site.render("campaign/home.html", {"under_way": runs}) if runs else None
