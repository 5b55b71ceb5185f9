"""The page on which a scenario is written and judged. A rule's example opens there, and so does a move of a game."""

import zlib
from base64 import urlsafe_b64encode
from functools import cache
from typing import TYPE_CHECKING, Any

from starlette.exceptions import HTTPException
from starlette.responses import Response

from mission.core import registry
from mission.core.errors import BadInput
from mission.web.game.page import picture_of
from mission.web.game.replay import session_of
from mission.web.pages.rulebook import rule_named
from mission.web.server.requests import PageRequest, get, post

if TYPE_CHECKING:
    from mission.rulebook.checking.walkthrough import Walkthrough

FIRST_QUESTION = """Feature: My question

  Scenario: What does activating the Objective do?
    Given a mission with 5 turns and the Objective in space 3
    And the Objective is Eliminate Hostiles with Hostile value 1
    And these Soldiers:
      | name | space |
      | Ada  | 2     |
    And the Hostile deck starts with:
      | name   |
      | Guards |
    When Ada activates the Objective
    Then what happens?
"""


@cache
def _steps() -> dict[str, list[dict[str, Any]]]:
    from mission.rulebook.checking.report import find_steps, steps_json

    return {modules: steps_json({modules: steps}) for modules, steps in find_steps().items()}


def _page(request: PageRequest, text: str, back: tuple[str, str] | None = None) -> Response:
    """The page's script sends the text to be judged. `back` is the label and address of the link back."""
    return request.page("ask.html", here="/rules", text=text, steps=_steps(), back=back)


def packed(text: str) -> str:
    """Returns the fragment of a link that opens this text in the editor. ask.js unpacks it."""
    return urlsafe_b64encode(zlib.compress(text.encode(errors="replace"), 9)).decode().rstrip("=")


def blank(request: PageRequest) -> Response:
    return _page(request, FIRST_QUESTION)


def of_example(request: PageRequest) -> Response:
    rule, number = rule_named(request.path["id"]), request.number("example", 1)
    if not 1 <= number <= len(rule.scenarios):
        raise HTTPException(404, f"{rule.id} has no example {number}.")
    return _page(request, rule.as_feature(rule.scenarios[number - 1]), (f"Back to {rule.id}", f"/rules/{rule.id}"))


def of_move(request: PageRequest) -> Response:
    session, index = session_of(request), request.number("move")
    if not 0 < index < len(session.moves):
        raise BadInput("This game has no such move. It may have been undone.")
    text = session.spec_of(index, registry.module(session.game.setup.module))
    return _page(request, text, ("Back to the game", f"/games/{request.path['id']}"))


def walked(request: PageRequest) -> "Walkthrough":
    """Judges the form's text, which may leave out its headings."""
    from mission.rulebook.checking.walkthrough import StepPosition, missing_headings, without_headings

    text = "\n".join(request.fields.get("text", "").replace("\r\n", "\n").removeprefix("\ufeff").split("\r"))
    if not text.strip():
        raise BadInput("Write a scenario first: Givens for the table, Whens for play, and 'Then what happens?'.")
    place = StepPosition(request.number("scenario"), request.number("step")) if request.text("step") else None
    added = missing_headings(text)
    return without_headings(request.site.judge.walk_through(added + text, place), added)


def judge(request: PageRequest) -> Response:
    walk = walked(request)
    game = walk.game()
    can_go_on = game and not game.result and request.site.pages_of(game.setup.module).sandbox
    picture = game and picture_of(request, game)
    return request.page("verdict.html", text=request.fields["text"], walk=walk, picture=picture, can_go_on=can_go_on)


ROUTES = (get("/ask", blank), post("/ask", judge), get("/rules/{id}/ask", of_example), get("/games/{id}/ask", of_move))
