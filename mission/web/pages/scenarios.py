"""The scenarios, in groups by the pages that they share, and the page that lists each group."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.responses import Response

from mission.core import registry
from mission.core.errors import BadInput
from mission.core.module import Module
from mission.core.scenarios import Listing, read_listing, scenario_files
from mission.session.history import FinishedGame, read_history
from mission.session.standing_packs import with_standing_packs
from mission.web.pages import Cover, Pages
from mission.web.pages.next_scenario import in_order_of_play
from mission.web.server.requests import PageRequest, get
from mission.web.server.site import Site


class ScenarioTile(NamedTuple):
    listing: Listing
    module: Module
    cover: Cover | None
    results: Counter[str]


def scenario_groups(site: Site) -> tuple[dict[Pages, list[Listing]], list[str]]:
    """Returns each group in order of play, and an error message for each scenario that could not be read."""
    listed: dict[Pages, list[Listing]] = {}
    faults, added = [], with_standing_packs(site.packs)
    for path in scenario_files(site.packs).values():
        try:
            listing = read_listing(path, added)
            listed.setdefault(site.pages_of(listing.module), []).append(listing)
        except BadInput as error:
            faults.append(str(error))
    return {pages: in_order_of_play(listings, pages.first_scenario) for pages, listings in listed.items()}, faults


def tiles_of(
    site: Site, pages: Pages, listings: Sequence[Listing], history: Sequence[FinishedGame]
) -> list[ScenarioTile]:
    covers = site.covers(pages, listings)
    return [
        ScenarioTile(
            each,
            registry.module(each.module),
            covers.get(each.id),
            Counter(game.verdict for game in history if game.scenario == each.id),
        )
        for each in listings
    ]


def show_group(request: PageRequest) -> Response:
    groups, faults = scenario_groups(request.site)
    pages = next((each for each in groups if each.name == request.path["name"]), None)
    if pages is None:
        raise HTTPException(404, "There are no such scenarios.")
    return request.page(
        "scenarios.html",
        title=pages.scenarios_title,
        tiles=tiles_of(request.site, pages, groups[pages], read_history()[0]),
        section=pages.scenarios_section(request),
        faults=faults,
        styles=pages.styles,
    )


ROUTES = (get("/scenarios/{name}", show_group),)
