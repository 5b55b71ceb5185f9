"""Starting a game: a scenario with house rules and a seed, or the same set-up again."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import inspect
from starlette.responses import Response

from cards.errors import BadInput, unknown
from cards.files import read_toml
from mission.core import registry
from mission.core.module import Module, Request
from mission.core.options import Option, describe, read_options
from mission.core.questions import Unanswered
from mission.core.scenarios import Listing, fresh_seed, prepare, read_listing, scenario_files
from mission.session.history import read_history
from mission.web.game.replay import session_of
from mission.web.game.saved_games import saved_games
from mission.web.pages import Pages
from mission.web.pages.added_packs import added_packs, keep_if_asked
from mission.web.server.requests import PageRequest, get, go_to, post

OPTION = "option-"


class HouseRule(NamedTuple):
    option: Option
    value: str
    values: Sequence[str]  # The allowed values, or none if they cannot be listed.


def house_rules(module: Module, given: Mapping[str, object]) -> list[HouseRule]:
    options = read_options(module.options_type(), given)
    info = inspect.type_info(module.options_type())
    assert isinstance(info, inspect.StructType)
    return [
        HouseRule(option, str(getattr(options, option.name)).lower(), _values(field.type))
        for option, field in zip(describe(module.options_type()), info.fields, strict=True)
    ]


def _values(kind: inspect.Type) -> Sequence[str]:
    if isinstance(kind, inspect.Metadata):
        return _values(kind.type)
    if isinstance(kind, inspect.BoolType):
        return ("false", "true")
    return [str(value) for value in kind.values] if isinstance(kind, inspect.LiteralType) else ()


def named_scenario(request: PageRequest) -> Listing:
    """Finds the form's scenario by its id. An unknown id is never tried as a path."""
    files, wanted = scenario_files(request.site.packs), request.text("scenario")
    if wanted not in files:
        raise unknown("scenario", wanted[:80], files)
    return read_listing(files[wanted], added_packs(request))


def briefing(request: PageRequest) -> Response:
    listing = named_scenario(request)
    pages, written = request.site.pages_of(listing.module), read_toml(listing.path).get("options")
    module = registry.module(listing.module)
    return request.page(
        "new_game.html",
        listing=listing,
        module=module,
        cover=pages.covers(request.site, [listing]).get(listing.id),
        briefing=pages.briefing(request, listing),
        styles=pages.styles,
        ways=pages.ways,
        house_rules=house_rules(module, written if isinstance(written, dict) else {}),
    )


def options_in(request: PageRequest) -> dict[str, str]:
    return {name.removeprefix(OPTION): value for name, value in request.fields.items() if name.startswith(OPTION)}


def game_request_in(request: PageRequest, scenario: str | None, module: str, choices: Mapping[str, str]) -> Request:
    return Request(
        scenario=scenario,
        module=module,
        seed=request.number("seed", _seed_for(request.site.pages_of(module), scenario)),
        options=options_in(request),
        packs=added_packs(request),
        physical=tuple(filter(None, request.fields.getlist("physical"))),
        choices=choices,
    )


def _seed_for(pages: Pages, scenario: str | None) -> int:
    if scenario != pages.first_scenario or pages.first_seed is None:
        return fresh_seed()
    is_known = any(game.scenario == scenario for games in (read_history()[0], saved_games()) for game in games)
    return fresh_seed() if is_known else pages.first_seed


def start(request: PageRequest, choices: Mapping[str, str] | None = None) -> Response:
    """Starts the game. The caller's `choices` are added to those of the form."""
    listing = named_scenario(request) if "module" not in request.fields else None
    module = listing.module if listing else request.text("module")
    chosen = {**request.site.pages_of(module).choices(request), **(choices or {})}
    game_request = game_request_in(request, listing.id if listing else None, module, chosen)
    try:
        setup = prepare(game_request)
    except Unanswered:
        raise BadInput("This set-up asks questions. Begin it at the prompt, and go on with it here.") from None
    keep_if_asked(request)
    return go_to(f"/games/{request.site.games.start(setup, game_request.seed)}")


def begin(request: PageRequest) -> Response:
    """Starts a game. If that is refused and the browser sent no referrer, the briefing is shown with the error."""
    try:
        return start(request)
    except BadInput as error:
        if request.came_from or request.from_script or "module" in request.fields:
            raise
        request.keep_typed(str(error))
    response = briefing(request)
    response.status_code = 400
    return response


def again(request: PageRequest) -> Response:
    old = session_of(request).game
    setup, seed = old.setup, old.state.seed
    return go_to(f"/games/{request.site.games.start(setup, seed if request.text('seed') == 'same' else fresh_seed())}")


ROUTES = (get("/new", briefing), post("/games", begin), post("/games/{id}/again", again))
