"""The extra data that the table's page needs when the dice, hands or Hostile cards are real."""

from collections.abc import Mapping
from typing import Any

from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.real_cards.form import LEFT_BLANK, entries, filled, write_form
from mission.cardgame.rules.real_cards.questions import About, CardQuestion
from mission.cardgame.rules.real_cards.reminders import texts_before
from mission.cardgame.view.real_cards.card_picker import can_answer_from_hand, can_place, drawn_tiles
from mission.cardgame.view.real_cards.counters import trays
from mission.cardgame.view.real_cards.rolls import made_rolls
from mission.core.questions import Answer, Dice, Pick, Question
from mission.play.frames import Ask, Choose, Clarify
from mission.web.pages import GamePosition
from mission.web.server.field_faults import BadFields


def real_context(position: GamePosition, game: CardGame, keys: dict[str, str]) -> Mapping[str, Any] | None:
    """A sandbox asks for dice and draws as a real table does, but has its own trays."""
    if not (game.setup.physical or position.sandbox) or position.replay or position.is_picture:
        return None
    waiting = position.frame.waiting
    question = waiting.question if isinstance(waiting, Ask) else None
    about = _about(question)
    has_rolls = game.setup.physical and not (isinstance(waiting, Clarify) or about)
    return {
        "hands": game.setup.hidden_hands,
        "can_answer": isinstance(waiting, Choose) and can_answer_from_hand(game),
        "can_place": can_place(game),
        "rolls": made_rolls(position.session, position.recent) if has_rolls else [],
        "texts": texts_before(position.recent) if isinstance(question, Dice) else [],
        "trays": trays(game, keys) if isinstance(waiting, Choose) and position.is_live else [],
        "drawn": drawn_tiles(game, question) if isinstance(question, Pick) and question.stream else None,
        "about": about,
        "entries": entries(*about) if about else [],
    }


def _about(question: Question | None) -> About | None:
    return question.about if isinstance(question, CardQuestion) else None


def form_answer(question: Question, fields: Mapping[str, str]) -> Answer | None:
    about = _about(question)
    if about is None or "whole-card" not in fields:
        return None
    typed = {each.name: " ".join(fields.get(each.name, "").split()) for each in entries(*about)}
    if typed.get("text") == "" and "effects" in about.card.unknown:
        typed["text"] = LEFT_BLANK
    if faults := filled(about.card, typed, about.needed).faults:
        raise BadFields(faults, fields)
    return write_form(typed)
