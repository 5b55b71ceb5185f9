"""Home, and the record of games played."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from starlette.responses import Response

from cards.names import plural
from mission.core.scenarios import Listing, read_listing
from mission.session.game_names import game_id, name_of
from mission.session.history import FinishedGame, read_history, results_by_game
from mission.session.lock import is_held
from mission.web.game.saved_games import SavedGame, saved_games
from mission.web.pages import Cover, Pages, WayIn
from mission.web.pages.next_scenario import unwon
from mission.web.pages.scenarios import scenario_groups, tiles_of
from mission.web.server.requests import PageRequest, get
from mission.web.server.site import Site

OTHER_GAMES = 2  # Home lists this many unfinished games besides the latest.
NEXT_SCENARIOS = 4
ALWAYS_IN = (
    WayIn("Have a code?", "/shared", "share", "Play a game that a friend sent"),
    WayIn("Back up or restore", "/backup", "lock", "All that you have, as one file"),
)


def _to_play_next(pages: Pages, listings: Sequence[Listing], history: Sequence[FinishedGame]) -> list[Listing]:
    """Reads each scenario again to get its difficulty, because a listing says "unrated" when packs are added."""
    by_id = {each.id: each for each in listings}
    ordered = unwon((read_listing(each.path) for each in listings), pages.first_scenario, history)
    return [by_id[each.id] for each in ordered]


def _in_use(site: Site, games: Sequence[SavedGame]) -> set[str]:
    return {game.id for game in games if not site.games.holds(game.id) and is_held(game.path)}


def home(request: PageRequest) -> Response:
    site, history, saves = request.site, read_history()[0], saved_games()
    groups, faults = scenario_groups(site)
    under_way = [game for game in saves if not game.result and not game.fault]
    shown = under_way[: OTHER_GAMES + 1]
    pages, listings = next(iter(groups.items()))
    begun = {game.scenario for game in under_way}
    ahead = [each for each in _to_play_next(pages, listings, history) if each.id not in begun]
    tiles = tiles_of(site, pages, ahead[: NEXT_SCENARIOS + (not shown)], history)
    lists = [
        WayIn(each.scenarios_title, f"/scenarios/{each.name}", each.scenarios_icon, plural(len(group), "scenario"))
        for each, group in groups.items()
    ]
    return request.page(
        "home.html",
        newcomer=not history and not saves,
        has_played=bool(history),
        suggested=tiles.pop(0) if tiles and not shown else None,
        next_tiles=tiles,
        under_way=shown,
        latest_cover=_cover_of(site, groups, shown[0].scenario) if shown else None,
        more=len(under_way) - len(shown),
        in_use=_in_use(site, shown),
        ways_in=[*lists[:1], *(way for each in site.pages for way in each.ways_in), *lists[1:], *ALWAYS_IN],
        faults=faults,
        sections=[section for each in site.pages if (section := each.home_section(request))],
        styles=[style for each in site.pages for style in each.styles],
    )


def _cover_of(site: Site, groups: Mapping[Pages, Sequence[Listing]], scenario: str) -> Cover | None:
    found = ((pages, each) for pages, listings in groups.items() for each in listings if each.id == scenario)
    return next((site.covers(pages, [listing]).get(scenario) for pages, listing in found), None)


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
