"""Claiming seats, and ending a turn together."""

import re
from secrets import token_hex

from starlette.responses import Response

from cards.errors import BadInput, unknown
from mission.core.game import AnyGame
from mission.play.frames import Choose, check_revision
from mission.web.game.open_games import OpenGame
from mission.web.game.seats import Seating
from mission.web.pages import GamePage
from mission.web.server.guard import COOKIE_SECONDS
from mission.web.server.requests import PageRequest

COOKIE = "mission-device"  # This cookie only tells browsers apart. It gives no access.


def device_of(request: PageRequest) -> str | None:
    """Returns None where the pages run on one device alone, so that no seat is claimed or waited for there."""
    device = "" if request.site.on_device else request.http.cookies.get(COOKIE, "")
    return device if re.fullmatch("[0-9a-f]{12}", device) else None


def name_device(request: PageRequest, response: Response) -> Response:
    if device_of(request) is None and not request.site.on_device:
        response.set_cookie(COOKIE, token_hex(6), max_age=COOKIE_SECONDS, samesite="lax")
    return response


def _page(request: PageRequest, game: AnyGame) -> GamePage:
    return request.site.pages_of(game.setup.module).game


def others_seats(request: PageRequest, game: OpenGame) -> list[str]:
    """The seats of the other devices that are showing the game."""
    others = set(game.present()) - {device_of(request)} if game.seating.claims else ()
    return [seat for seat, device in game.seating.claims.items() if device in others]


def take_seat_command(request: PageRequest, game: OpenGame) -> bool:
    """Handles a claim, a release or a change of readiness. Returns False if the request is none of these."""
    played, device, fields = game.controller.game, device_of(request), request.fields
    page, seating = _page(request, played), game.seating.in_turn(played.turn)
    seats = page.seats(played)
    if "claim" in fields or "release" in fields:
        seat = fields.get("claim") or fields.get("release", "")
        if seat not in seats:
            raise unknown("seat", seat[:80], seats)
        if device is None:
            raise BadInput("This browser keeps no cookies, so it cannot hold a seat.")
        game.seat(seating.claimed(seat, device) if "claim" in fields else seating.released(seat))
        return True
    if device and request.text("do") == "not-ready":
        game.seat(seating.with_ready(device, False))
        return True
    if device and fields.getlist("move") == [page.turn_ender] and seating.awaited(seats, device):
        check_revision(request.number("revision"), game.controller.session.revision)
        if played.refusal(fields["move"]) is None:
            game.seat(seating.with_ready(device, True))
            return True
    return False


def note_move(request: PageRequest, game: OpenGame) -> None:
    """A device that makes another move is no longer marked as ready. When the turn ends, no device is."""
    seating, device = game.seating, device_of(request)
    if not seating.ready:
        return
    played = game.controller.game
    if game.controller.frame().turn != seating.turn or _has_just_ended(game, _page(request, played)):
        game.seat(Seating(seating.claims, turn=played.turn))
    elif device and "move" in request.fields:
        game.seat(seating.with_ready(device, False))


def end_turn_if_all_are_ready(request: PageRequest, game: OpenGame) -> None:
    """Ends the turn if the ready players are waiting only for seats that are no longer in play."""
    seating, controller = game.seating, game.controller
    if not seating.ready:
        return
    page = _page(request, controller.game)
    seats = page.seats(controller.game)
    unready = [name for name, device in seating.claims.items() if device not in seating.ready]
    if not unready or any(name in seats for name in unready):
        return
    waiting = controller.frame().waiting
    if isinstance(waiting, Choose) and any(choice.move == page.turn_ender for choice in waiting.choices):
        controller.play([page.turn_ender])
        game.seat(Seating(seating.claims, turn=controller.game.turn))


def _has_just_ended(game: OpenGame, page: GamePage) -> bool:
    session = game.controller.session
    last = session.unfinished or session.moves[session.last_choice()]
    return last.move == page.turn_ender
