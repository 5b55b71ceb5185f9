"""What a card's tile shows: its upgrade, and whether playing it now would do anything."""

import re

from cards import effects as fx
from cards.kinds import Playable
from cards.wording.rules_text import WHO
from mission.cardgame.rules.effects.playing_cards import is_wasted
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import CardMove
from mission.cardgame.rules.turn.timing import present_moment
from mission.cardgame.view.model import Board, CardFace


def split_upgrades(text: str) -> list[str]:
    """Splits a card's text into plain parts and bracketed upgrades, alternately."""
    return re.split(r" ?\[([^\[\]]+)\]", text)


def effect_words(card: CardFace, upgraded: bool) -> str:
    """What one way to play the card does. Whom it may serve is left out, since the way has settled that."""
    text = (card.upgrade if upgraded else None) or card.does
    return re.sub(f" For ({'|'.join(WHO.values())})\\.", "", text)


def dotted(odds: str) -> str:
    """Puts a dot between one chance and the next."""
    return re.sub(r"(?<=%) (?=[A-Z])", " · ", odds).replace("% empty ", "% · Runs empty ")


def wasted_plays(game: CardGame, board: Board) -> set[str]:
    """Returns the legal plays that would change nothing just now."""
    if board.underway:
        return set()
    plays, moment = [move for move in game.moves() if isinstance(move, CardMove)], present_moment(game)
    return {str(move) for move in plays if is_wasted(game, move, moment) or _grants_in_vain(game, move, board)}


def _grants_in_vain(game: CardGame, move: CardMove, board: Board) -> bool:
    """Whether the card would only give a free Action that the Soldier has no use for yet."""
    card = game.known_cards()[move.card]
    served = next((each for each in board.soldiers if each.name == (move.on or move.soldier)), None)
    if not served or not isinstance(card, Playable) or card.manual or card.always:
        return False
    match card.effects:
        case (fx.Grant(action="reload"),):
            return not any(gear.empty for gear in served.gear)
        case (fx.Grant(action="move"),):
            return not any(space.card for space in board.route if abs(space.number - served.space) == 1)
        case (fx.Grant(action="attack"),):
            dormant = [space.number for space in board.route if space.objective == "inactive"]
            return not board.hostiles and all(each.destroyed or each.space in dormant for each in board.targets)
    return False
