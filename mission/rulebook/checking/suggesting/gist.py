"""What a scenario as a whole speaks of: its words, its people and its names for things."""

from collections.abc import Sequence
from functools import cached_property

from mission.rulebook.checking.feature_file import WrittenStep
from mission.rulebook.checking.reading.lexicon import Sense, StepWord, split_words, with_s
from mission.rulebook.checking.suggesting.sentence import MOST_WORDS, WORTH
from mission.rulebook.checking.suggesting.step_index import StepIndex, stem_of

MOST_PEOPLE, MOST_STEPS = 3, 40
SPEAKER, OPPONENT = "I", "my opponent"
FIRST_PERSON = frozenset(["i", "me", "my", "mine"])


class Gist:
    def __init__(self, index: StepIndex, steps: Sequence[WrittenStep]) -> None:
        self.index, self._steps = index, steps[:MOST_STEPS]

    @cached_property
    def _texts(self) -> list[list[StepWord]]:
        return [split_words(step.text)[:MOST_WORDS] for step in self._steps]

    @cached_property
    def _senses(self) -> list[Sense]:
        senses = self.index.lexicon.senses
        return [sense for words in self._texts for at in range(len(words)) for sense, _ in senses(words, at)]

    @cached_property
    def words(self) -> list[str]:
        """Those that are written, and the plain words for what they mean."""
        written = (word.text for words in self._texts for word in words if word.text.isalpha())
        meant = (sense.meaning for sense in self._senses if sense.role in ("noun", "verb", "state") and sense.meaning)
        return list(dict.fromkeys((*written, *meant)))

    @cached_property
    def terms(self) -> set[str]:
        return {*map(stem_of, self.words), *(sense.meaning for sense in self._senses if sense.role in WORTH)}

    @cached_property
    def cast(self) -> list[str]:
        """The people whom the steps name, or call by words such as "my opponent"."""
        lexicon, cast = self.index.lexicon, []
        for words in self._texts:
            for at, word in enumerate(words):
                kinds = {sense.word for sense, _ in lexicon.senses(words, at) if sense.role == "name"}
                if word.written.istitle() and word.text.isalpha() and not lexicon.knows(word.text):
                    cast.append(word.written)
                elif lexicon.everyone in kinds and at and words[at - 1].text in ("my", "our"):
                    cast.append(f"{words[at - 1].text} {word.written}")
                elif lexicon.everyone in kinds and word.written.istitle():
                    cast.append(word.written)
        return list(dict.fromkeys(cast))[:MOST_PEOPLE]

    @cached_property
    def people(self) -> list[str]:
        """Those who may take the parts in a worked example. Where there are sides, the writer may be one."""
        if self.index.has_sides and any(word.text in FIRST_PERSON for words in self._texts for word in words):
            return [SPEAKER, *(self.cast or [OPPONENT])[:1]]
        is_alone = self.index.has_sides and len(self.cast) == 1
        return [*self.cast, f"{self.cast[0]}'s opponent"] if is_alone else self.cast

    def noun_for(self, noun: str) -> str:
        """The writer's word for a kind of piece, such as "hut" for "target"."""
        kind = next(sense for sense, _ in self.index.lexicon.senses(split_words(noun), 0) if sense.role == "noun")
        own = (each.word for each in self._senses if each.role == "noun" and each.meaning == kind.meaning)
        word = next(own, kind.word)
        return with_s(word) if kind.form else word
