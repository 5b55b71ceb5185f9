"""The campaigns' pages, as the server finds them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from markupsafe import Markup
from starlette.routing import BaseRoute

from mission.campaign.store.series import membership
from mission.campaign.web import routes
from mission.web.pages import Link, Pages, Shown
from mission.web.server.requests import PageRequest


def leads_on(shown: Shown) -> Link | None:
    """From a mission's debrief, back to its campaign."""
    found = membership(shown.session)
    return Link(f"Continue {found.record.title}", f"/campaigns/{found.path.stem}", "next") if found else None


class CampaignPages(Pages):
    name = "campaign"
    folder = Path(__file__).parent
    links = (Link("Campaigns", "/campaigns", "map"),)
    styles = ("/static/campaign/campaign.css",)
    helpers: Mapping[str, object] = {"leads_on": leads_on}

    def routes(self) -> Sequence[BaseRoute]:
        return routes.ROUTES

    def home_section(self, request: PageRequest) -> Markup:
        return request.site.render("campaign/home.html", routes.shelf(request.site.packs))
