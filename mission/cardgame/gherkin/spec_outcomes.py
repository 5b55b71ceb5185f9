"""Lets a person say how an attack ends, in place of choosing its dice."""

from collections.abc import Iterator
from contextlib import suppress

from cards.errors import BadInput
from cards.names import plural
from mission.cardgame.gherkin.chosen_dice import StatedOutcome, choose_dice
from mission.cardgame.rules.combat.soldier_attacks import terms_of
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import Declared, Hostile
from mission.core.questions import Answer, Dice, Question, Roll

FALLS = " and is Downed in the same Action"


class QuestionGame(CardGame):
    """No dice Down the attacker. A roll therefore carries that outcome's words, in the place of a card."""

    def roll(self, dice: Dice) -> Roll:
        roll = super().roll(dice)
        if (words := stated_in(roll)) and isinstance(declared := self.state.pending[0], Declared):
            return choose_dice(self, declared, StatedOutcome(declared.soldier, words.removesuffix(FALLS), True))
        return roll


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
