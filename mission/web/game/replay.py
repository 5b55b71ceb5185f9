"""These pages show a game's past, a step at a time or as a whole log. They never change the save."""

from functools import lru_cache
from pathlib import Path

from starlette.responses import Response

from mission.core import registry
from mission.core.game import AnyGame
from mission.play.frames import Choose, Frame, Over
from mission.play.stops import ALWAYS
from mission.session.session import Session
from mission.web.game.friends_games import find_friends_game
from mission.web.game.log import Log
from mission.web.game.open_games import NoSuchGame
from mission.web.game.page import draw
from mission.web.game.saved_games import find_save
from mission.web.pages import GamePosition, ReplayStep
from mission.web.server.requests import PageRequest, get, go_to
from mission.web.server.site import Site


def session_of(request: PageRequest) -> Session:
    return session_named(request.site, request.path["id"])


def session_named(site: Site, wanted: str) -> Session:
    """Returns a copy of the game's session that has no file."""
    games = site.games
    if games.holds(wanted):
        with games.using(wanted) as game, game.lock:
            return game.controller.session.detached()
    path = find_friends_game(wanted) or find_save(wanted)
    if path is None:
        raise NoSuchGame
    return _read(path, path.stat().st_mtime_ns).detached()


@lru_cache(maxsize=4)
def _read(path: Path, written_ns: int) -> Session:
    return Session.open(path, to_play=False)


def game_after(session: Session, played: int) -> AnyGame | None:
    """Returns the game after `played` moves, or None if the record no longer replays there."""
    if played == len(session.moves):
        return session.game
    replayed = session.replayed_move(played)
    return session.game_at(replayed.before) if replayed else None


def _ends(session: Session) -> list[int]:
    """How many moves have been played at each step."""
    return [*(index for index, played in enumerate(session.moves) if index and not played.joined), len(session.moves)]


def _step_in(request: PageRequest, session: Session, ends: list[int]) -> tuple[int, AnyGame]:
    """Returns the requested step's number and game. If it no longer replays, the next step that does is used."""
    number = min(max(request.number("step", 1), 1), len(ends))
    while (game := game_after(session, ends[number - 1])) is None:
        number += 1
    return number, game


def step_through(request: PageRequest) -> Response:
    """Shows one step: a player's choice, and the automatic moves that followed it."""
    session = session_of(request)
    moves = session.moves
    if not moves:
        return go_to(f"/games/{request.path['id']}")
    ends = _ends(session)
    number, game = _step_in(request, session, ends)
    begin, end = ends[number - 2] if number > 1 else 0, ends[number - 1]
    turns = {moves[end].turn: step for step, end in reversed(list(enumerate(ends[:-1], 1)))}
    view = registry.module(game.setup.module).load_view()
    frame = Frame(
        revision=number,
        turn=game.turn,
        board=view.board(game),
        waiting=Over(game.result) if game.result else Choose(game.actor, ()),
        news=tuple(
            event for replayed in map(session.replayed_move, range(begin, end)) if replayed for event in replayed.events
        ),
    )
    position = GamePosition(
        request.path["id"], frame, game, session, view, ReplayStep(number, len(ends), dict(sorted(turns.items())), end)
    )
    log = Log(request.site, request.path["id"], session, {})
    start = log.start_before(end)
    return draw(request, position, log.of_moves(start, end), start > 0, ALWAYS, None, 200)


def part(request: PageRequest) -> Response:
    session = session_of(request)
    game = _step_in(request, session, _ends(session))[1]
    page, view = request.site.pages_of(game.setup.module).game, registry.module(game.setup.module).load_view()
    template, context = page.part(request.path["name"], game, view, request.fields)
    return request.page(template, **context)


def whole_log(request: PageRequest) -> Response:
    session = session_of(request)
    setup = session.game.setup
    return request.page(
        "log.html",
        title=setup.title or setup.scenario,
        url=f"/games/{request.path['id']}",
        log=Log(request.site, request.path["id"], session, {}).of_moves(0, len(session.moves)),
        styles=request.site.pages_of(setup.module).game.event_styles,
    )


ROUTES = (
    get("/games/{id}/replay", step_through),
    get("/games/{id}/replay/parts/{name}", part),
    get("/games/{id}/log", whole_log),
)
