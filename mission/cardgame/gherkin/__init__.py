"""The card game's Gherkin vocabulary."""

from mission.cardgame.gherkin import givens, rewordings, sentences, thens, turns, whens
from mission.cardgame.gherkin.world import CardWorld
from mission.core.gherkin import Vocabulary

__all__ = ["VOCABULARY"]

VOCABULARY = Vocabulary("cardgame", CardWorld)
VOCABULARY.steps += [step for part in (givens, sentences, whens, turns, thens) for step in part.STEPS.steps]
VOCABULARY.rewordings += rewordings.WORDS.rewordings
