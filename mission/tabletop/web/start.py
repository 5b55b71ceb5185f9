"""Draws a scenario's cover picture and its briefing."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from markupsafe import Markup

from cards.errors import BadInput
from mission.core.module import Request
from mission.core.scenarios import Listing, create_game
from mission.tabletop.modules import MODULES
from mission.tabletop.rules.game import TableGame
from mission.tabletop.setup.scenario import prepare
from mission.tabletop.view.board import board_of
from mission.tabletop.view.model import BattleBoard
from mission.tabletop.web.map_drawing import chart_context
from mission.web.pages import Cover
from mission.web.server.site import Site


@lru_cache(maxsize=64)
def _as_set_up(path: Path, written_ns: int) -> BattleBoard:
    game = create_game(prepare(path, Request()), 1)
    assert isinstance(game, TableGame)
    game.set_up()
    return board_of(game)


def _context(listing: Listing) -> dict[str, object]:
    return chart_context(_as_set_up(listing.path, listing.path.stat().st_mtime_ns))


def covers(site: Site, listings: Sequence[Listing]) -> Mapping[str, Cover]:
    found = {}
    for listing in listings:
        with suppress(BadInput):  # Its own page says what is wrong.
            picture = site.render("tabletop/cover.html", _context(listing))
            found[listing.id] = Cover(picture, f"{MODULES[listing.module].title}, solo or at a real table.")
    return found


def briefing(site: Site, listing: Listing) -> Markup:
    return site.render("tabletop/briefing.html", _context(listing))
