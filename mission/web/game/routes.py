"""A game's addresses: its page, its commands, its slow parts and its live updates."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable
from functools import partial

from sse_starlette import EventSourceResponse
from starlette.responses import HTMLResponse, Response

from cards.progress import allow_stop
from mission.core.errors import BadInput
from mission.play.controller import Controller
from mission.play.frames import StaleFrame
from mission.play.stops import own_stops
from mission.web.game import replies
from mission.web.game.commands import carry_out
from mission.web.game.open_games import OpenGame, OpenGames
from mission.web.game.page import draw_present
from mission.web.game.seat_commands import (
    device_of,
    end_turn_if_all_are_ready,
    name_device,
    note_move,
    others_seats,
    take_seat_command,
)
from mission.web.game.typed_line import ReplyMaker
from mission.web.server.requests import PageRequest, get, go_to, post

REPEAT_SECONDS = 5  # A stream repeats itself this often, so that a page can tell when it is disconnected.
MOST_STREAMS = 3  # Streams may take only this many of the six connections that a browser makes to one server.


def show(request: PageRequest) -> Response:
    with request.site.games.using(request.path["id"]) as game, game.lock:
        return name_device(request, draw_present(request, game))


def _act(request: PageRequest, game: OpenGame) -> ReplyMaker | None:
    if take_seat_command(request, game):
        return None
    game.controller.stops = own_stops()  # They may have been changed on another page, or at the prompt.
    game.controller.saves_stops = True
    make_reply = carry_out(request, game.controller, others_seats(request, game))
    if game.controller.session.revision != game.revision:
        note_move(request, game)
        end_turn_if_all_are_ready(request, game)
    return make_reply


def command(request: PageRequest) -> Response:
    with request.site.games.using(request.path["id"]) as game:
        try:
            with game.lock:
                make_reply = _act(request, game)
                game.announce()
                if make_reply is None:
                    return draw_present(request, game) if request.from_script else go_to(f"/games/{game.id}")
                fork = game.controller.fork()
            reply, status = make_reply(fork), 200
        except BadInput as error:
            reply, status = replies.refusal(error), 409 if isinstance(error, StaleFrame) else 400
        with game.lock:
            return draw_present(request, game, reply, status)


def _draw_cached(request: PageRequest, name: str, draw: Callable[[Controller], Response]) -> Response:
    """Draws from a copy of the game and caches the result, so that quick play or many devices pile up no work."""
    with request.site.games.using(request.path["id"]) as game, game.part_locks[name]:
        with game.lock:
            fork = game.controller.fork()
        allow_stop()  # The browser may have left while this request waited for the lock.
        wanted = fork.session.revision, request.http.url.query
        if name not in game.part_cache or game.part_cache[name][0] != wanted:
            game.part_cache[name] = wanted, bytes(draw(fork).body)
        return HTMLResponse(game.part_cache[name][1])


def hint(request: PageRequest) -> Response:
    return _draw_cached(request, "/hint", lambda fork: request.page("reply.html", reply=replies.hint(fork)))


def part(request: PageRequest) -> Response:
    def draw(fork: Controller) -> Response:
        page = request.site.pages_of(fork.module.name).game
        template, context = page.part(request.path["name"], fork.visible_game, fork.view, request.fields)
        return request.page(template, **context)

    return _draw_cached(request, request.path["name"], draw)


def events(request: PageRequest) -> Response:
    """Streams the game's changes. A browser that already has MOST_STREAMS gets one update, and must poll."""
    games, device = request.site.games, device_of(request)
    with games.using(request.path["id"]) as game:
        return EventSourceResponse(_revisions(games, game, device))


async def _revisions(games: OpenGames, game: OpenGame, device: str | None) -> AsyncIterator[dict[str, str]]:
    """Yields the revision and seats stamp at once, at each change and every REPEAT_SECONDS. The game stays open.

    This runs on the event loop, so it takes no lock, and tabs that open together are counted one at a time.
    """
    if device and games.streams_of(device) >= MOST_STREAMS:
        game.polled[device] = time.monotonic()
        yield {"data": f"{game.revision} {game.seats_stamp()} poll"}
        return
    moved = asyncio.Event()
    wake = partial(asyncio.get_running_loop().call_soon_threadsafe, moved.set)
    game.listeners[wake] = device
    game.wake_pages()
    try:
        while games.is_current(game):
            moved.clear()
            yield {"data": f"{game.revision} {game.seats_stamp()}"}
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(moved.wait(), REPEAT_SECONDS)
    finally:
        game.last_used = time.monotonic()
        del game.listeners[wake]
        game.wake_pages()


ROUTES = (
    get("/games/{id}", show),
    post("/games/{id}", command, once=False),  # The revision check already refuses a repeated or late form.
    get("/games/{id}/hint", hint),
    get("/games/{id}/parts/{name}", part),
    get("/games/{id}/events", events),
)
