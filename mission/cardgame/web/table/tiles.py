"""What a card in hand says of itself: its upgrade, and whether playing it now would do anything."""

import re

from cards import effects as fx
from cards.kinds import Playable
from mission.cardgame.rules.effects.playing_cards import is_wasted
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import CardMove
from mission.cardgame.rules.turn.timing import present_moment
from mission.cardgame.view.model import Board


def split_upgrades(text: str) -> list[str]:
    """The plain text and what stands in brackets, by turns."""
    return re.split(r" ?\[([^\[\]]+)\]", text)


def dotted(odds: str) -> str:
    """With a dot between one chance and the next."""
    return re.sub(r"(?<=%) (?=[A-Z])", " · ", odds)


def wasted_plays(game: CardGame, board: Board) -> set[str]:
    """The open turn's legal plays that would change nothing as the table stands."""
    if board.underway:
        return set()
    plays, moment = [move for move in game.moves() if isinstance(move, CardMove)], present_moment(game)
    return {str(move) for move in plays if is_wasted(game, move, moment) or _grants_in_vain(game, move, board)}


def _grants_in_vain(game: CardGame, move: CardMove, board: Board) -> bool:
    """A free Action keeps for the turn, so it is not wasted by the rules; but the card can wait until it is of use."""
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
