"""The card game's table in the browser."""

from collections.abc import Mapping, Sequence
from typing import Any

from mission.cardgame.odds.attacks import percent
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import STATUS_WORDS, CardState
from mission.cardgame.view.choices import unused_actions
from mission.cardgame.view.model import Board, CardFace
from mission.cardgame.view.table.animation_beats import Beat, beats_of, roll_of
from mission.cardgame.view.table.card_tiles import dotted, effect_words, split_upgrades, wasted_plays
from mission.cardgame.view.table.first_mission_guide import lessons
from mission.cardgame.view.table.idle_upgrades import worth_offering
from mission.cardgame.view.table.move_buttons import TableLayout, lay_out
from mission.cardgame.view.table.quiet_spaces import quiet_spaces
from mission.cardgame.web.real_cards.table import form_answer, real_context
from mission.cardgame.web.table.choice_panels import choice_context, drawn_once, initials_of
from mission.cardgame.web.table.debrief import debrief_of, told_deeds
from mission.cardgame.web.table.fetched_parts import part_of
from mission.core.faces import View
from mission.core.game import AnyGame
from mission.core.questions import Answer, Question
from mission.play.frames import Choose, Over
from mission.web.pages import GamePage, GamePosition

FIRST_MISSION = "first-contact"
CROWD = 8


class TablePage(GamePage):
    template = "cardgame/table.html"
    event_template = "cardgame/table/event.html"
    event_styles = ("/static/cardgame/table/dice.css",)
    helpers: Mapping[str, object] = {
        "percent": percent,
        "roll_of": roll_of,
        "told_deeds": told_deeds,
        "dotted": dotted,
        "drawn_once": drawn_once,
        "effect_words": effect_words,
        "split_upgrades": split_upgrades,
        "status_words": STATUS_WORDS,
    }

    def context(self, position: GamePosition) -> Mapping[str, object]:
        board, waiting, game = position.frame.board, position.frame.waiting, position.game
        assert isinstance(board, Board) and isinstance(game, CardGame)
        choices = worth_offering(game, waiting.choices) if isinstance(waiting, Choose) else ()
        wasted = wasted_plays(game, board) if choices else set()
        layout = lay_out(board, choices, game.state, position.session.moves, wasted)
        ended = waiting.result if isinstance(waiting, Over) and position.is_live else None
        teaches = game.setup.scenario == FIRST_MISSION and not board.physical
        return {
            "layout": layout,
            "wasted": wasted,
            **choice_context(position, game, layout, has_choices=bool(choices)),
            "unused": unused_actions(game.state),
            "pinned": {each.space for each in game.state.hostiles if each.card.pins and each.active},
            "crowded": _is_crowded(board),
            "quiet": quiet_spaces(board),
            "real": real_context(position, game, layout.keys),
            "initials": initials_of([soldier.name for soldier in board.soldiers]),
            "obstacles": _obstacles(board, game.state),
            "phase": game.state.phase,
            "beats": _beats(position, layout),
            "teaches": teaches,
            "lessons": lessons(board, layout, position.session.moves, wasted) if teaches and choices else [],
            "debrief": debrief_of(position.session, ended.outcome == "success") if ended else None,
        }

    def part(
        self, name: str, game: AnyGame, view: View[Any], params: Mapping[str, str]
    ) -> tuple[str, Mapping[str, object]]:
        assert isinstance(game, CardGame)
        return part_of(name, game, params)

    def answer(self, question: Question, fields: Mapping[str, str]) -> Answer | None:
        return form_answer(question, fields)

    def seats(self, game: AnyGame) -> Sequence[str]:
        return [soldier.name for soldier in game.state.team]

    def asked_seat(self, position: GamePosition) -> str | None:
        board = position.frame.board
        return board.underway.soldier if isinstance(board, Board) and board.underway else None


def _is_crowded(board: Board) -> bool:
    """Whether the foes need the height that the hand would otherwise have."""
    return len(board.hostiles) + len(board.targets) >= CROWD


def _obstacles(board: Board, state: CardState) -> dict[int, CardFace]:
    """The Events that can be attacked, by the ids of their targets."""
    events = {event.id: event.card for event in board.events}
    pairs = zip(board.targets, state.all_targets, strict=True)
    return {piece.id: events[target.event] for piece, target in pairs if target.event in events}


def _beats(position: GamePosition, layout: TableLayout) -> list[Beat]:
    session = position.session
    if position.replay or not position.frame.news or not session.moves:
        return []
    told = session.replayed_move(session.last_choice())
    return beats_of(position.frame.news, told.before.phase, layout.keys) if told else []
