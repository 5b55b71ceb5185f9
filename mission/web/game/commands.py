"""Turns a game page's form into a command for the controller."""

from collections.abc import Collection

from mission.core.errors import BadInput
from mission.play.commands import COMMANDS
from mission.play.controller import Controller
from mission.play.frames import check_revision
from mission.play.plans import MovePlan
from mission.web.game import replies
from mission.web.game.answers import answer_from
from mission.web.game.typed_line import LONGEST_LINE, ReplyMaker, do_line
from mission.web.server.requests import PageRequest

MOST_MOVES = 100  # One request may hold this many moves.

BUTTONS = ("undo", "undo-turn", "redo", "auto")  # Each names one of COMMANDS, with a hyphen for a space.


def carry_out(request: PageRequest, controller: Controller, others: Collection[str] = ()) -> ReplyMaker | None:
    """BadInput leaves the game unchanged. A read-only command is returned, for the caller to run on a copy.

    `others` are the seats that other devices hold.
    """
    fields, wanted = request.fields, request.text("do")
    check_revision(request.number("revision"), controller.session.revision)
    if sum(name in fields for name in ("move", "line", "clarify", "pick", "do")) != 1:
        raise BadInput("A request must hold exactly one command.")
    if "line" in fields:
        return do_line(controller, " ".join(request.text("line").split()))
    if wanted == "hint":
        return replies.hint
    if "move" in fields:
        controller.play(_moves(request, "move"), plan=_plan(request, controller, others))
    elif "clarify" in fields or wanted == "neither":
        controller.clarify(None if wanted else request.number("clarify"))
    elif "pick" in fields or wanted in ("answer", "answer-new", "roll"):
        controller.answer(answer_from(request, controller))
    elif wanted == "stops":
        _set_stops(request, controller)
    elif wanted == "pass-all":
        controller.pass_all()
    elif wanted in BUTTONS:
        name, _, rest = wanted.partition("-")
        COMMANDS[name].run(controller, rest)
    else:
        raise BadInput(f"There is no command '{wanted[:40]}'.")
    return None


def _plan(request: PageRequest, controller: Controller, others: Collection[str]) -> MovePlan | None:
    if "plan" not in request.fields:
        return None
    fields = {name: _moves(request, name) for name in request.fields}
    return controller.view.plan(controller.game, request.text("plan"), fields, others)


def _moves(request: PageRequest, field: str) -> list[str]:
    moves = [line for value in request.fields.getlist(field) for line in value.splitlines()]
    if len(moves) > MOST_MOVES or any(len(move) > LONGEST_LINE for move in moves):
        raise BadInput(f"A request may hold {MOST_MOVES} moves, of at most {LONGEST_LINE} characters each.")
    return moves


def _set_stops(request: PageRequest, controller: Controller) -> None:
    stops = controller.stops
    for window in controller.view.windows:
        stops = stops.changed(controller.view, window, request.text(f"stop-{window}"))
    controller.set_stops(stops)
