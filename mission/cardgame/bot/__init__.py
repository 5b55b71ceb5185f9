"""The bot `tactical`. It prices moves in one unit, about one Wound, from the cards' numbers and effects alone."""

from collections.abc import Hashable, Iterator, Sequence
from operator import itemgetter

from mission.cardgame.bot.outlook import Option, Outlook
from mission.cardgame.bot.position import position
from mission.cardgame.bot.reactions import answers
from mission.cardgame.bot.reasons import reason_for
from mission.cardgame.bot.turn import stages
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import Discard, DrawUp, Redraw
from mission.core.moves import Move

SHORTLIST = 6
NEAR_MISS = -1.0  # A move priced above this may still prove best when it is played forward.
WORTH = itemgetter(0)


class TacticalBot:
    """It rolls nothing and remembers nothing, so it can take over any game at any point."""

    def __init__(self, seed: int = 0) -> None:
        """The seed is not used, because a tie goes to the move that is listed first."""

    def choose(self, game: CardGame) -> Move:
        moves = game.moves()
        if len(moves) > 1:
            for stage in _stages(game):
                if stage and (best := max(stage, key=WORTH))[0] > 0:
                    return best[1]
        return moves[0]

    def shortlist(self, game: CardGame) -> Sequence[Move]:
        """Its own choice, then the best others, with as many different kinds of move as there is room for."""
        if len(game.moves()) < 2:
            return game.moves()
        choice = self.choose(game)
        if isinstance(choice, Redraw | Discard | DrawUp):  # `prospects` cannot tell a good hand from a poor one.
            return [choice]
        options = sorted((option for stage in _stages(game) for option in stage), key=WORTH, reverse=True)
        firsts: dict[tuple[object, ...], Move] = {}
        for worth, move, _ in options:
            if worth > NEAR_MISS:
                # The same shot in another mode, or the same card on another Soldier, is seldom a new idea.
                idea = (getattr(move, field, None) for field in ("verb", "soldier", "foe", "weapon", "card", "space"))
                firsts.setdefault(tuple(idea), move)
        return list(dict.fromkeys([choice, *firsts.values()]))[:SHORTLIST]

    def prospects(self, game: CardGame) -> float:
        """The team's chance of success at the start of a turn, where `search` ends a play-out."""
        from mission.cardgame.bot.prospects import prospects

        return prospects(game)

    def progress(self, game: CardGame) -> int:
        """How many of the route's draws of Hostiles the team has faced."""
        state = game.state
        return sum([space.card is not None for space in state.route]) + (state.objective.phase != "inactive")

    def position(self, game: CardGame) -> Hashable | None:
        return position(game)

    def explain(self, game: CardGame, move: Move) -> str:
        if len(game.moves()) < 2:
            return "It is the only move."
        # A move may be priced in two stages, and is then chosen in the first in which it gains.
        options = [option for stage in _stages(game) for option in stage if option[1] == move]
        option = next((option for option in options if option[0] > 0), None)
        return reason_for(Outlook(game), option)


def _stages(game: CardGame) -> Iterator[list[Option]]:
    """Yields groups of priced moves, in the best order to play them. The bot picks from the first that has a gain."""
    look = Outlook(game)
    return iter((answers(look, game.state.pending[0]),)) if game.state.pending else stages(look)
