"""The card game's Gherkin vocabulary."""

from mission.cardgame.gherkin import counts, givens, outcomes, sentence_givens, thens, whens
from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.cardgame.gherkin.reading.meanings import MEANINGS
from mission.cardgame.gherkin.reading.words import LEXICON
from mission.cardgame.gherkin.scenario_game import CardWorld
from mission.rulebook.checking.reading.grammar import Grammar

__all__ = ["VOCABULARY"]

VOCABULARY = Grammar("cardgame", CardWorld, LEXICON, CardScene, *MEANINGS)
VOCABULARY.steps += [
    step for part in (givens, sentence_givens, whens, outcomes, thens, counts) for step in part.STEPS.steps
]
