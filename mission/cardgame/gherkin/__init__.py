"""The card game's Gherkin vocabulary."""

from mission.cardgame.gherkin import givens, rewordings, sentences, thens, whens
from mission.cardgame.gherkin.world import CardWorld
from mission.core.steps import Vocabulary

__all__ = ["VOCABULARY"]

VOCABULARY = Vocabulary("cardgame", CardWorld)
VOCABULARY.steps += [*givens.STEPS.steps, *sentences.STEPS.steps, *whens.STEPS.steps, *thens.STEPS.steps]
VOCABULARY.rewordings += rewordings.WORDS.rewordings
