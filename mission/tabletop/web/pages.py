"""The tabletop missions' pages, as the server finds them. The rules load only once a page needs them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from markupsafe import Markup

from mission.core.events import Event
from mission.core.faces import View
from mission.core.game import AnyGame
from mission.core.scenarios import Listing
from mission.tabletop.modules import MODULES
from mission.web.pages import Cover, GamePage, GamePosition, Pages, Way
from mission.web.server.requests import PageRequest
from mission.web.server.site import Site

if TYPE_CHECKING:
    from mission.tabletop.rules.game import TableGame


class BattlePage(GamePage):
    template = "tabletop/battle.html"

    def context(self, position: GamePosition) -> Mapping[str, object]:
        from mission.tabletop.web.battle import battle_context

        return battle_context(position)

    def wording(self, event: Event, game: AnyGame) -> str:
        from mission.tabletop.view.wording import worded

        return worded(event, cast("TableGame", game))

    def part(
        self, name: str, game: AnyGame, view: View[Any], params: Mapping[str, str]
    ) -> tuple[str, Mapping[str, object]]:
        from mission.tabletop.web.map_drawing import MapScale

        if name != "sites":
            return super().part(name, game, view, params)
        sites = view.query(game, name, [params.get("piece", "")[:100]])
        return "tabletop/sites.html", {"sites": sites, "chart": MapScale(game.setup.table)}


class TabletopPages(Pages):
    name = "tabletop"
    folder = Path(__file__).parent
    game = BattlePage()
    sandbox = "mission.tabletop.web.sandbox:BattleSandbox"
    scenarios_title, scenarios_icon = "Tabletop missions", "flag"
    styles = ("/static/tabletop/map.css", "/static/tabletop/start.css")
    ways = (
        Way("Begin solo"),
        Way("Referee a real table", "flag", "table"),
        Way("Solo, with real dice", "dice", "dice"),
    )

    def scenarios_section(self, request: PageRequest) -> Markup:
        return request.site.render("tabletop/start_referee.html", {"modules": MODULES.values()})

    def covers(self, site: Site, listings: Sequence[Listing]) -> Mapping[str, Cover]:
        from mission.tabletop.web.start import covers

        return covers(site, listings)

    def briefing(self, request: PageRequest, listing: Listing) -> Markup:
        from mission.tabletop.web.start import briefing

        return briefing(request.site, listing)
