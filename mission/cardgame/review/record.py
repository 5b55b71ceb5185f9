"""Replays a saved game, to find the positions and choices that the review looks at."""

from collections.abc import Iterator
from typing import NamedTuple

from cards.names import plural
from cards.progress import allow_stop
from mission.cardgame.bot import TacticalBot
from mission.cardgame.review.luck import Throws
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import Declare, Fix, PaidBy
from mission.cardgame.rules.state.game_state import CardState
from mission.cardgame.view.deeds import Deeds
from mission.core.moves import Move
from mission.session.saves import thaw
from mission.session.session import Session

MOST_NAMES = 3


class Fork(NamedTuple):
    """A choice at which the bot would have played another move."""

    number: int  # The move's place in the game, counted from 0.
    state: CardState
    played: Move
    other: Move
    reason: str  # Why the bot prefers its own move.


class ReviewedGame:
    def __init__(self, session: Session, game: CardGame) -> None:
        self.obstacle = _obstacle(game)
        self.turns = [] if self.obstacle else list(_turn_starts(session, game))
        self.throws = Throws()
        self.deeds = Deeds(session.events())
        self.forks: list[Fork] = []
        self.choices = 0
        story = session.replayed_moves()
        for number, told in enumerate(story):
            allow_stop()
            if told is None:
                continue
            before = session.game_at(told.before)
            assert isinstance(before, CardGame)
            if not self.obstacle and len(before.moves()) > 1 and not isinstance(told.move, Fix | Declare):
                self._weigh(number, before, told.move)
            if told.asked:
                self.throws.watch(before, told)
        self.lost = sorted({played.turn for played, told in zip(session.moves, story, strict=True) if told is None})
        self.notes = list(self._notes(session, game))

    def _weigh(self, number: int, game: CardGame, played: Move) -> None:
        self.choices += 1
        bot, twin = TacticalBot(), game.clone(0)
        other = bot.choose(twin)
        if other != (played.move if isinstance(played, PaidBy) else played):
            self.forks.append(Fork(number, game.state.copy(), played, other, bot.explain(twin, other)))

    def _notes(self, session: Session, game: CardGame) -> Iterator[str]:
        if self.obstacle:
            yield f"There are no chances and no verdict on choices: {self.obstacle}."
        if self.lost:
            turns = ", ".join(str(turn) if turn else "set-up" for turn in self.lost)
            yield f"The record no longer replays in turn {turns}, so the choices and dice there are left out."
        verbs = [played.move.split()[0] for played in session.moves]
        if Declare.verb in verbs:
            yield "The result was declared. The chances are of a success by the rules that the game runs."
        if self.obstacle:
            return
        if fixes := verbs.count(Fix.verb):
            yield f"The chances follow the game as corrected, and do not judge its {plural(fixes, 'correction')}."
        if manual := sorted({card.name for card in game.known_cards().values() if card.manual}):
            more = f" and {len(manual) - MOST_NAMES} more" if manual[MOST_NAMES:] else ""
            yield f"The play-outs ignore text that is yours to apply, on {', '.join(manual[:MOST_NAMES])}{more}."


def _obstacle(game: CardGame) -> str | None:
    """Says why the bot cannot play this game, if it cannot."""
    setup, state = game.setup, game.state
    if setup.hidden_hands:
        return "the hands were real cards, which the bot cannot see"
    if "hostiles" in setup.physical and (state.learned or not setup.hostile_deck):
        return "the real Hostile deck holds cards that the game has not counted"
    if any(card.unknown for card in game.known_cards().values()):
        return "some of the real cards are only partly described"
    if state.objective.card.manual:
        return "the Objective has text that is yours to apply, so the bot does not know all that it takes to win"
    return None


def _turn_starts(session: Session, game: CardGame) -> Iterator[CardState]:
    """Reads each turn's start from the save's snapshots, which serve even if the moves no longer replay."""
    for snapshot in session.snapshots:
        earlier = game.clone()
        thaw(earlier, snapshot.state)
        if earlier.result is None:
            yield earlier.state
