"""Asks the bot for a move, for a hint or to play for a person."""

from hashlib import shake_128
from typing import Any, NamedTuple

from mission.core.errors import BadInput
from mission.core.faces import Bot, View
from mission.core.game import AnyGame
from mission.core.moves import Move
from mission.core.questions import Unanswered
from mission.play.frames import Hint


class Suggestion(NamedTuple):
    bot: Bot
    copy: AnyGame
    move: Move


def suggest(game: AnyGame, moves_played: int) -> Suggestion:
    """Asks the bot for a move. It gets a copy with different dice, so it cannot see or use up the game's rolls."""
    from mission.bots.lineup import DEFAULT_BOT, make_bot

    if game.result:
        raise BadInput("The game is over.")
    if "table" in game.setup.physical:
        raise BadInput("The bot cannot see a real table.")
    seed = int.from_bytes(shake_128(f"bot {game.state.seed} {moves_played}".encode()).digest(7))
    bot, copy = make_bot(DEFAULT_BOT, game.setup.module, seed), game.clone(seed)
    try:
        return Suggestion(bot, copy, bot.choose(copy))
    except Unanswered:
        raise BadInput("The bot cannot choose here: too much of the game is on the real table.") from None


def hint(view: View[Any], game: AnyGame, moves_played: int) -> Hint:
    bot, copy, move = suggest(game, moves_played)
    reason = explain(copy, move) if (explain := getattr(bot, "explain", None)) else ""
    return Hint(str(move), reason, "The bot cannot see the cards in your hand." if view.roll_verbs(game) else "")
