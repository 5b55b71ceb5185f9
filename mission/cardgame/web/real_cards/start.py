"""Starting a game beside real cards: with a scenario's cards, or with none."""

from collections.abc import Mapping

from starlette.responses import Response

from cards.files import MAX_BYTES
from mission.cardgame.real_cards.blank_form import WEAPONS, SetupForm
from mission.cardgame.real_cards.described_cards import read_own_cards
from mission.cardgame.rules.real_cards.interview import GOALS, KINDS
from mission.cardgame.setup.scenario_and_team_files import MOST_SOLDIERS
from mission.core import registry
from mission.core.errors import BadInput
from mission.core.scenarios import read_listing, scenario_files
from mission.web.pages import new_game
from mission.web.server.requests import PageRequest, go_to

MODULE = "cardgame"


def ways(request: PageRequest) -> Response:
    listings = []
    for path in scenario_files(request.site.packs).values():
        try:
            listings.append(read_listing(path))
        except BadInput:
            continue  # Home says what is wrong with it.
    scenarios = sorted((each for each in listings if each.module == MODULE), key=lambda each: each.title)
    return request.page("cardgame/real/ways.html", scenarios=scenarios, most_bytes=MAX_BYTES)


def blank_form(request: PageRequest, faults: Mapping[str, str] | None = None) -> Response:
    own, options = read_own_cards(), {} if not faults or "rules" in faults else new_game.options_in(request)
    return request.page(
        "cardgame/real/blank.html",
        400 if faults else 200,
        faults=faults or {},
        typed=request.fields,
        parts=request.fields.getlist("physical") if faults else ["dice"],
        known=own.cards.values(),
        warnings=own.warnings(),
        house_rules=new_game.house_rules(registry.module(MODULE), options),
        is_used=SetupForm(request.fields).is_used,
        soldiers=MOST_SOLDIERS,
        weapons=WEAPONS,
        goals=GOALS,
        kinds=KINDS,
    )


def start_blank(request: PageRequest) -> Response:
    form = SetupForm(request.fields)
    try:
        game_request = new_game.game_request_in(request, None, MODULE, {"blank": "true"})
        new_game.house_rules(registry.module(MODULE), game_request.options)
        registry.module(MODULE).check_physical(game_request.physical)
    except BadInput as error:
        return blank_form(request, {"rules": str(error)})
    setup = form.set_up(game_request)
    if setup is None:
        return blank_form(request, form.faults)
    return go_to(f"/games/{request.site.games.start(setup, game_request.seed)}")
