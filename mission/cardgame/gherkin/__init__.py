"""The card game's Gherkin vocabulary."""

from mission.cardgame.gherkin import givens, rewordings, sentence_givens, thens, whens
from mission.cardgame.gherkin.scenario_game import CardWorld
from mission.core.gherkin import Vocabulary

__all__ = ["VOCABULARY"]

VOCABULARY = Vocabulary("cardgame", CardWorld)
VOCABULARY.steps += [step for part in (givens, sentence_givens, whens, thens) for step in part.STEPS.steps]
VOCABULARY.rewordings += rewordings.WORDS.rewordings
