"""Home, and the record of games played."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from starlette.responses import Response

from mission.core import registry
from mission.core.errors import BadInput
from mission.core.module import Module
from mission.core.scenarios import Listing, read_listing, scenario_files
from mission.session.game_names import game_id, name_of
from mission.session.history import FinishedGame, read_history, results_by_game
from mission.session.lock import is_held
from mission.session.standing_packs import with_standing_packs
from mission.web.game.saved_games import SavedGame, saved_games
from mission.web.pages import Cover, Pages
from mission.web.pages.next_scenario import first_unwon, in_order_of_play
from mission.web.server.requests import PageRequest, get
from mission.web.server.site import Site

MOST_AT_HOME = 3  # Home lists this many finished games, and this many unfinished ones besides the latest.


class ScenarioTile(NamedTuple):
    listing: Listing
    module: Module
    cover: Cover | None
    results: Counter[str]


class ScenarioGroup(NamedTuple):
    """The scenarios of the modules that share their pages."""

    title: str
    pages: Pages
    tiles: list[ScenarioTile]


def _shelves(site: Site, history: Sequence[FinishedGame]) -> tuple[list[ScenarioGroup], list[str]]:
    """Returns the groups of scenarios, and an error message for each scenario that could not be read."""
    listed: dict[Pages, list[Listing]] = {}
    faults, added = [], with_standing_packs(site.packs)
    for path in scenario_files(site.packs).values():
        try:
            listing = read_listing(path, added)
            listed.setdefault(site.pages_of(listing.module), []).append(listing)
        except BadInput as error:
            faults.append(str(error))
    shelves = []
    for pages, listings in listed.items():
        covers, modules = site.covers(pages, listings), {each.module for each in listings}
        tiles = [
            ScenarioTile(each, registry.module(each.module), covers.get(each.id), _results(history, each.id))
            for each in in_order_of_play(listings, pages.first_scenario)
        ]
        title = tiles[0].module.title if len(modules) == 1 else "Tabletop missions and other games"
        shelves.append(ScenarioGroup(title, pages, tiles))
    return shelves, faults


def _first_unwon(shelf: ScenarioGroup, history: Sequence[FinishedGame]) -> Listing | None:
    """Reads each scenario again to get its difficulty, because a tile says "unrated" when packs are added."""
    return first_unwon((read_listing(tile.listing.path) for tile in shelf.tiles), shelf.pages.first_scenario, history)


def _results(history: Sequence[FinishedGame], scenario: str) -> Counter[str]:
    return Counter(game.verdict for game in history if game.scenario == scenario)


def _in_use(site: Site, games: Sequence[SavedGame]) -> set[str]:
    return {game.id for game in games if not site.games.holds(game.id) and is_held(game.path)}


def home(request: PageRequest) -> Response:
    site, history, saves = request.site, read_history()[0], saved_games()
    shelves, faults = _shelves(site, history)
    tiles = {tile.listing.id: tile for shelf in shelves for tile in shelf.tiles}
    under_way = [game for game in saves if not game.result and not game.fault]
    firsts = (tiles[pages.first_scenario] for pages in site.pages if pages.first_scenario in tiles)
    unwon = (tiles[listing.id] for shelf in shelves[:1] if (listing := _first_unwon(shelf, history)))
    return request.page(
        "home.html",
        newcomer=not history and not saves,
        suggested=next(unwon if history else firsts, None),
        under_way=under_way[: MOST_AT_HOME + 1],
        more=len(under_way[MOST_AT_HOME + 1 :]),
        in_use=_in_use(site, under_way[: MOST_AT_HOME + 1]),
        finished=[game for game in saves if game.result][:MOST_AT_HOME],
        totals=Counter(game.verdict for game in history),
        shelves=shelves,
        tiles=tiles,
        faults=faults,
        sections=[section for pages in site.pages if (section := pages.home_section(request))],
        styles=[style for pages in site.pages for style in pages.styles],
    )


def record(request: PageRequest) -> Response:
    (history, faults), saves = read_history(), saved_games()
    under_way = [game for game in saves if not game.result and not game.fault]
    grouped = results_by_game(reversed(history))
    return request.page(
        "record.html",
        results=[(title, Counter(game.verdict for game in games)) for (_, title), games in grouped.items()],
        finished=[_row(game) for game in reversed(history)],
        under_way=under_way,
        in_use=_in_use(request.site, under_way),
        faults=faults,
        damaged=[game for game in saves if game.fault],
    )


def _row(game: FinishedGame) -> tuple[FinishedGame, str, str, bool]:
    """Returns the game, its id, its name, and whether its save still exists."""
    save = Path(game.save)
    return game, game_id(save), name_of(game_id(save), game.title), save.is_file()


ROUTES = (get("/", home), get("/record", record))
