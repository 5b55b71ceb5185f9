"""Draws a moment of a game with its module's template."""

from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from mission.play.frames import Ask
from mission.play.stops import STOPS, Stops
from mission.web.log import Log
from mission.web.open_games import OpenGame
from mission.web.pages import Shown
from mission.web.replies import Reply
from mission.web.visits import Visit


def draw_present(visit: Visit, game: OpenGame, reply: Reply | None = None, status: int = 200) -> Response:
    """The caller holds the game's lock."""
    controller = game.controller
    session, frame = controller.session, controller.frame()
    log, end = Log(visit.site, session, game.drawn), len(session.moves)
    start = log.start_before(end)
    lines = log.of_moves(start, end) + log.of_present(frame, controller.recent)
    shown = Shown(game.id, frame, controller.shown, session, controller.view)
    return draw(visit, shown, lines, start > 0, controller.stops, reply, status)


def draw(
    visit: Visit, shown: Shown, log: Markup, log_is_cut: bool, stops: Stops, reply: Reply | None, status: int
) -> Response:
    """The whole page, or for its script only what changes."""
    setup, waiting = shown.game.setup, shown.frame.waiting
    page = visit.site.pages_of(setup.module).game
    context = {
        "whole": not visit.from_script,
        "shown": shown,
        "frame": shown.frame,
        "board": shown.frame.board,
        "waiting": waiting,
        "kind": waiting.__struct_config__.tag,
        "asked": [kind.__name__ for kind in type(waiting.question).__mro__] if isinstance(waiting, Ask) else [],
        "game": shown.game,
        "title": setup.title or setup.scenario,
        "url": shown.url,
        "replay": shown.replay,
        "log": log,
        "log_is_cut": log_is_cut,
        "stops": stops,
        "stop_meanings": STOPS,
        "reply": reply,
        **page.context(shown),
    }
    return HTMLResponse(visit.site.render(page.template, context).encode(errors="replace"), status)
