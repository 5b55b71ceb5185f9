"""The campaigns' pages, as the server finds them."""

import contextlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from markupsafe import Markup
from starlette.routing import BaseRoute

from cards.errors import BadInput
from mission.campaign import record
from mission.campaign.web import routes
from mission.web.pages import Link, Pages, Shown
from mission.web.visits import Visit


def leads_on(shown: Shown) -> Link | None:
    """From a mission's debrief, back to its campaign."""
    path = shown.session.path
    for campaign_id, record_path in record.record_paths().items() if path else ():
        with contextlib.suppress(BadInput):
            kept = record.read_record(record_path)
            saves = (kept.save, *(entry.save for entry in kept.progress.journal))
            if any(save and record.save_path(save) == path for save in saves):
                return Link(f"Continue {kept.plan.title}", f"/campaigns/{campaign_id}", "next")
    return None


class CampaignPages(Pages):
    name = "campaign"
    folder = Path(__file__).parent
    links = (Link("Campaigns", "/campaigns", "map"),)
    styles = ("/static/campaign/campaign.css",)
    helpers: Mapping[str, object] = {"leads_on": leads_on}

    def routes(self) -> Sequence[BaseRoute]:
        return routes.ROUTES

    def home_section(self, visit: Visit) -> Markup:
        return visit.site.render("campaign/home.html", routes.shelf(visit.site.packs))
