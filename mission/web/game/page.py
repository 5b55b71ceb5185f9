"""Draws a moment of a game with its module's template."""

from collections.abc import Mapping

from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from mission.core import registry
from mission.core.game import AnyGame
from mission.play.frames import Ask, Choose, Frame, Over
from mission.play.stops import ALWAYS, STOPS, Stops
from mission.session.game_names import name_of
from mission.session.session import Session
from mission.web.game.log import Log
from mission.web.game.open_games import OpenGame
from mission.web.game.replies import Reply
from mission.web.pages import GamePosition
from mission.web.server.requests import PageRequest


def draw_present(request: PageRequest, game: OpenGame, reply: Reply | None = None, status: int = 200) -> Response:
    """The caller holds the game's lock. A frame is drawn once for all the devices that follow it."""
    controller = game.controller
    session, frame = controller.session, controller.frame()
    source, is_for_all = (frame, controller.stops, game.seats_stamp()), request.from_script and reply is None
    if is_for_all and game.last_page and game.last_page[0] == source:
        return HTMLResponse(game.last_page[1])
    log, end = Log(request.site, game.id, session, game.drawn), len(session.moves)
    start = log.start_before(end)
    lines = log.of_moves(start, end) + log.of_present(frame, controller.recent)
    position = GamePosition(game.id, frame, controller.visible_game, session, controller.view, recent=controller.recent)
    seats = {**_seats(request, game, position), "seats_stamp": source[2], "unsaved": game.unsaved}
    response = draw(request, position, lines, start > 0, controller.stops, reply, status, seats)
    if is_for_all:
        game.last_page = source, bytes(response.body)
    return response


def _seats(request: PageRequest, game: OpenGame, position: GamePosition) -> Mapping[str, object]:
    page, present = request.site.pages_of(position.game.setup.module).game, game.present()
    seating = game.seating.in_turn(position.frame.turn)
    seats, asked = seating.seats_of(page.seats(position.game), present), page.asked_seat(position)
    return {
        "seats": seats,
        "ready": sorted(seating.ready),
        "shared": len(present) > 1,
        "turn_ender": page.turn_ender,
        "asked_of": next((seat for seat in seats if seat.name == asked and seat.device and not seat.away), None),
    }


def draw(
    request: PageRequest,
    position: GamePosition,
    log: Markup,
    log_is_cut: bool,
    stops: Stops,
    reply: Reply | None,
    status: int,
    seats: Mapping[str, object] | None = None,
) -> Response:
    """Renders the whole page or, if the page's script asked, only the part that changes."""
    html = render(request, position, log, log_is_cut, stops, reply, seats)
    return HTMLResponse(html.encode(errors="replace"), status)


def picture_of(request: PageRequest, game: AnyGame) -> Markup:
    """Renders a game's table alone, with the links to its stylesheets."""
    view = registry.module(game.setup.module).load_view()
    waiting = Over(game.result) if game.result else Choose(game.actor, ())
    frame = Frame(revision=0, turn=game.turn, board=view.board(game), waiting=waiting)
    position = GamePosition("", frame, game, Session(game), view, is_picture=True)
    return render(request, position, Markup(), False, ALWAYS, None, None)


def render(
    request: PageRequest,
    position: GamePosition,
    log: Markup,
    log_is_cut: bool,
    stops: Stops,
    reply: Reply | None,
    seats: Mapping[str, object] | None,
) -> Markup:
    setup, waiting = position.game.setup, position.frame.waiting
    page = request.site.pages_of(setup.module).game
    title, ended = setup.title or setup.scenario, position.game.result and not (position.sandbox or position.is_picture)
    context = {
        "whole": not (request.from_script or position.is_picture),
        "position": position,
        "frame": position.frame,
        "board": position.frame.board,
        "waiting": waiting,
        "kind": waiting.__struct_config__.tag,
        "asked": [kind.__name__ for kind in type(waiting.question).__mro__] if isinstance(waiting, Ask) else [],
        "game": position.game,
        "title": title if position.sandbox or position.is_picture else name_of(position.id, title),
        "url": position.url,
        "replay": position.replay,
        "sandbox": position.sandbox,
        "has_sandbox": bool(request.site.pages_of(setup.module).sandbox),
        "next_links": [link for each in request.site.pages if ended and (link := each.next_link(position))],
        "log": log,
        "log_is_cut": log_is_cut,
        "stops": stops,
        "stop_meanings": STOPS,
        "reply": reply,
        "notice": request.take_notice(),
        "faults": reply.faults if reply else {},
        "typed": reply.typed if reply else {},
        **(seats or {"seats": (), "seats_stamp": 0, "unsaved": ()}),
        **page.context(position),
    }
    return request.site.render(page.template, context)
