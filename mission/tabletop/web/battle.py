"""Builds the template context of the battle's page."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cards.names import slug
from mission.core.events import Event
from mission.core.faces import Choice
from mission.play.frames import Ask, Choose
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.log_events import UnitAttacked
from mission.tabletop.rules.missions.epic.game import ObjectiveList
from mission.tabletop.rules.missions.epic.layout import KINDS
from mission.tabletop.rules.units.forces import FROM_RESERVE, Profile
from mission.tabletop.rules.units.roster import ForceList, read_roster
from mission.tabletop.view.choices import with_every_count
from mission.tabletop.view.model import BattleBoard, ObjectivePiece, UnitPiece
from mission.tabletop.view.queries import odds_of, score_of
from mission.tabletop.view.reports import BLANK, CONFIRM_STOP, reports_of
from mission.tabletop.view.sandbox_trays import end_of_turn
from mission.tabletop.view.sites import plan_of
from mission.tabletop.view.wording import counted, worded
from mission.tabletop.web.map_drawing import chart_context
from mission.web.pages import GamePosition

MOST_LATEST = 6


class Placing(NamedTuple):
    """The move that takes a piece to any point."""

    move: str
    label: str
    reach: float | None = None  # If it is None, the page asks the server where the piece may go.


class Shots(NamedTuple):
    attackers: list[UnitPiece]
    wounds: int


def battle_context(position: GamePosition) -> Mapping[str, object]:
    board, waiting, game = position.frame.board, position.frame.waiting, position.game
    assert isinstance(board, BattleBoard) and isinstance(game, TableGame)
    choices = list(with_every_count(game, waiting.choices)) if isinstance(waiting, Choose) else ()
    orders: dict[str | None, list[Choice]] = {}
    for choice in sorted(choices, key=lambda each: ("destroys" not in each.facts, each.verb == "move")):
        orders.setdefault(choice.parts.get("unit") if choice.verb not in ("choose", "pickup") else None, []).append(
            choice
        )
    plan, events = plan_of(game) if board.refereed else None, _events(position)
    return {
        **chart_context(board, plan.example if plan else None),
        **(_asked(board, waiting) if isinstance(waiting, Ask) else {"about": None}),
        "free": bool(choices),
        "general": orders.pop(None, []),
        "orders": orders,
        "placing": _putting(board) if position.sandbox and position.sandbox.setting else _placing(board, choices),
        "end_of_turn": str(end_of_turn(game)),
        "plan": plan,
        "reports": reports_of(game) if board.refereed else None,
        "score": score_of(game),
        "odds": odds_of(game).lines if board.refereed and board.takes_reports else [],
        "latest": [event for event in events if event.tone not in ("heading", "quiet")][-MOST_LATEST:],
        "shots": _shots(board, events),
        "worded": worded,
        "counted": counted,
        "blank": BLANK,
        "confirm_stop": CONFIRM_STOP,
    }


def _events(position: GamePosition) -> list[Event]:
    """Returns the events since the player's last choice. Set-up events are advice, and are shown elsewhere."""
    session = position.session
    if position.replay or isinstance(position.frame.waiting, Ask):
        return [item for item in position.frame.news if isinstance(item, Event)] if position.game.turn else []
    since = map(session.replayed_move, range(max(session.last_choice(), int(position.is_live)), len(session.moves)))
    return [event for move in since if move for event in move.events]


def _shots(board: BattleBoard, events: Sequence[Event]) -> dict[str, Shots]:
    """Returns the attackers and wounds of each unit that was attacked, by its key."""
    units = {unit.name: unit for unit in board.units if unit.models}
    shots: dict[str, Shots] = {}
    for event in events:
        if isinstance(event, UnitAttacked) and event.unit in units and event.target in units:
            attackers, wounds = shots.get(units[event.target].key, Shots([], 0))
            shots[units[event.target].key] = Shots([*attackers, units[event.unit]], wounds + event.wounds)
    return shots


def _placing(board: BattleBoard, choices: Sequence[Choice]) -> dict[str, Placing]:
    """Returns the move that places each piece, by a unit's key or an objective's name."""
    speeds = {unit.key: unit.profile.speed for unit in board.units}
    placing = {
        each.name: Placing(f"place {slug(each.name)} {BLANK}", "Place")
        for each in board.objectives
        if each.movable and choices
    }
    for choice in choices:
        key = choice.parts.get("unit", "")
        if choice.verb == "move":
            placing[key] = Placing(f"move {key} to {BLANK}", "Move", speeds[key])
        elif choice.verb == "deploy":
            placing[key] = Placing(f"deploy {key} {BLANK}", "Deploy")
    return placing


def _putting(board: BattleBoard) -> dict[str, Placing]:
    """While a sandbox's table is being set, any piece can be put anywhere."""
    names = [*(unit.key for unit in board.units), *(each.name for each in board.objectives)]
    return {name: Placing(f"put {slug(name)} {BLANK}", "Put it there") for name in names}


def _asked(board: BattleBoard, ask: Ask) -> dict[str, object]:
    question = ask.question
    usual = ask.earlier if ask.earlier is not None else question.default
    context: dict[str, object] = {"about": _about(board, question.subject), "usual": usual}
    if isinstance(question, ForceList):
        context["force"] = read_roster(str(usual)) if usual else [Profile(name="")]
        context |= {"new_unit": Profile(name=""), "arrivals": FROM_RESERVE if board.limit is None else ()}
    elif isinstance(question, ObjectiveList):
        context |= {"kinds": KINDS, "listed": [word for word in re.split(r"[,\s]+", str(usual)) if word in KINDS]}
    return context


def _about(board: BattleBoard, subject: str) -> ObjectivePiece | None:
    named = [each for each in board.objectives if re.search(rf" {re.escape(each.name)}(?![\w-])", subject)]
    return max(named, key=lambda each: len(each.name), default=None)
