"""Lets a person say what happens: how an attack ends, or that a Hostile is drawn for a space."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from cards.errors import BadInput
from cards.kinds import HostileCard
from cards.names import plural
from mission.cardgame.gherkin.chosen_dice import StatedOutcome, choose_dice
from mission.cardgame.gherkin.outcomes import send_in
from mission.cardgame.rules.combat.soldier_attacks import terms_of
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import Declared, Hostile
from mission.cardgame.rules.turn.piles import without
from mission.cardgame.rules.turn.sequence import play_on
from mission.core.errors import Refusal
from mission.core.moves import Move
from mission.core.questions import Answer, Dice, Pick, Question, Roll

FALLS = " and is Downed in the same Action"
ADDED = "Hostile card that is added to space"


class AddHostile(Move, frozen=True):
    """An effect or a reinforcement draws a Hostile for the space. Unlike a correction, this obeys the rules."""

    verb = "reinforce"
    space: int


class QuestionGame(CardGame):
    """The card game, with the outcomes that only a question may state."""

    verbs = (*CardGame.verbs, AddHostile.verb)

    def candidates(self, verb: str) -> Iterable[Move]:
        return additions(self) if verb == AddHostile.verb else super().candidates(verb)

    def check_move(self, move: Move) -> Refusal | None:
        if not isinstance(move, AddHostile):
            return super().check_move(move)
        return None if move in additions(self) else Refusal("No Hostile can be drawn for that space now.", "HOS-3")

    def apply(self, move: Move) -> Sequence[Move] | None:
        if not isinstance(move, AddHostile):
            return super().apply(move)
        deck, subject = self.state.hostile_deck, f"{ADDED} {move.space}"
        drawn = self.pick(
            Pick(kind="hostiles", subject=subject, rule="HOS-3", stream="hostile deck", answers=deck.cards)
        )
        deck.cards = without(deck.cards, drawn)
        send_in(self, self.card(HostileCard, drawn), move.space)
        return play_on(self)

    def roll(self, dice: Dice) -> Roll:
        """No dice Down the attacker. A roll therefore carries that outcome's words, in the place of a card."""
        roll = super().roll(dice)
        if (words := stated_in(roll)) and isinstance(declared := self.state.pending[0], Declared):
            return choose_dice(self, declared, StatedOutcome(declared.soldier, words.removesuffix(FALLS), True))
        return roll


def additions(game: CardGame) -> list[AddHostile]:
    state = game.state
    if state.pending or not state.hostile_deck.cards:
        return []
    return [AddHostile(each.number) for each in state.route if each.card and not state.is_closed(each.number)]


def stated_in(answer: Answer) -> str:
    """Returns the outcome that the answer carries, if any."""
    return next((each for each in answer.cards if each.endswith(FALLS)), "") if isinstance(answer, Roll) else ""


def outcomes(game: CardGame, question: Question) -> Iterator[tuple[str, Roll]]:
    """Yields each way in which the attack that waits for its dice can end, in a step's words, with its roll."""
    declared = game.state.pending[0] if game.state.pending else None
    if not (isinstance(declared, Declared) and isinstance(question, Dice) and question.rule == "ATK-2"):
        return
    counts = range(1, terms_of(game.state, declared).shot.dice + 1)
    is_hostile = isinstance(game.state.foe(declared.foe), Hostile)
    ends = ["misses", *(f"scores {plural(count, 'Kill' if is_hostile else 'Hit')}" for count in counts)]
    for words in (*ends, "scores 1 Suppress"):
        with suppress(BadInput):
            roll = choose_dice(game.clone(), declared, StatedOutcome(declared.soldier, words, False))
            yield words, roll
            if declared.shot.weapon:  # No step says this of an attack that a card makes.
                yield words + FALLS, Roll(roll.faces, cards=(words + FALLS,))
