"""Finds the words and the known steps of one language that a writer's words are about."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cached_property, lru_cache

from mission.core.gherkin import Keyword
from mission.rulebook.book import features_of, load_rules
from mission.rulebook.checking.reading.lexicon import Sense, split_words
from mission.rulebook.checking.step_matching import KEYWORDS, Language, example_texts
from mission.rulebook.ranking import FILLERS, WORD, read_thesaurus
from mission.rulebook.text_index import Index, stems_of

STEP_LINE = re.compile(r"(?m)^ *(Given|When|Then|And|But) (.*)$")
RULE_CITED = re.compile(r",? (?:because of|under|by rule) [A-Z]{3}-[0-9]+")
MOST_STEPS = 10
LIGHT_VERBS = ("be", "have", "exist", "show")
SHORTEST_TYPO = 4


class StepIndex:
    def __init__(self, language: Language) -> None:
        self.language, self.lexicon = language, language.grammar.lexicon
        examples = (text for step in language.steps for text in example_texts(step))
        self._manual_words = set(WORD.findall(" ".join(examples).lower()))
        self.terms = lru_cache(maxsize=5_000)(self._terms)
        self._respelt: dict[str, list[str]] = {}

    def knows(self, word: str) -> bool:
        return self.lexicon.knows(word) or word in self._manual_words or not word.isalpha()

    def familiarity(self, text: str) -> float:
        """Counts the words that are known. A term of several words counts more, and the name of a game most."""
        words = split_words(text)
        points = float(sum(self.knows(word.text) for word in words))
        for at, word in enumerate(words):
            senses = list(self.lexicon.senses(words, at))
            points += (1 + word.written.istitle()) * any(sense.role == "noun" and end > at + 1 for sense, end in senses)
            points += word.written.istitle() and self.has_sides and any(sense.role == "name" for sense, _ in senses)
            points += 3 * (word.written.istitle() and any(self.is_setting(sense) for sense, _ in senses))
        return points

    def is_setting(self, sense: Sense) -> bool:
        """Whether the words name a game, and not someone in it."""
        return sense.role == "name" and sense.word not in ("", self.lexicon.everyone, "side")

    @cached_property
    def has_sides(self) -> bool:
        """Whether it matters whose a piece is."""
        return any(meaning.partition(" ")[0] == self.lexicon.everyone for meaning in self.lexicon.names)

    @cached_property
    def stand_in_nouns(self) -> list[str]:
        """What a noun that is not understood most likely means, where it is someone's or does something."""
        named = {meaning.partition(" ")[0] for meaning in self.lexicon.names}
        scene = self.language.grammar.new_scene(self.language.grammar)
        return [kind for kind in scene.people if kind not in named]

    def respelt(self, word: str) -> list[str]:
        if word not in self._respelt:
            known = [each for each in self._spellings if each[0] == word[0] or each[1:] == word[1:]]
            known = [each for each in known if word.endswith("ly") or not each.endswith("ly")]
            swapped = [each for each in known if sorted(each) == sorted(word)]
            near = swapped or get_close_matches(word, known, 2, 0.82)
            self._respelt[word] = near if len(word) >= SHORTEST_TYPO or swapped else []
        return self._respelt[word]

    def synonyms(self, stems: tuple[str, ...]) -> list[str]:
        """The language's words for which players say these."""
        inflected = (each for each in self._by_stems.get(stems, ()) if not each.endswith("ly"))
        meant = [*inflected, *_thesaurus().get(stems, ())]
        return [each for each in meant if all(map(self.knows, each.split()))]

    def _terms(self, text: str) -> frozenset[str]:
        """The stems of a few words, and the things and deeds that they may mean."""
        words = split_words(text)
        plain = [at for at, word in enumerate(words) if word.text not in FILLERS]
        senses = (sense for at in plain for sense, _ in self.lexicon.senses(words, at))
        meanings = {sense.meaning for sense in senses if sense.role in ("noun", "verb")} - {"", *LIGHT_VERBS}
        return frozenset(
            meanings | {stem_of(each.text) for each in words if each.text.isalpha() and each.text not in FILLERS}
        )

    def steps(self, keyword: Keyword, words: Mapping[str, float]) -> Iterator[str]:
        rows, index = self._steps[keyword]
        known = (
            text
            for text in (rows[at] for at in ranked(index, words))
            if len(self.language.meanings(keyword, text)) == 1
        )
        return (text for _, text in zip(range(MOST_STEPS), known, strict=False))

    @cached_property
    def _spellings(self) -> list[str]:
        return sorted(self.lexicon.vocabulary | self._manual_words)

    @cached_property
    def _by_stems(self) -> dict[tuple[str, ...], list[str]]:
        """Lets "activated" or "activation" stand for "activate"."""
        words = defaultdict(list)
        for word, stems in zip(self._spellings, stems_of(self._spellings), strict=True):
            words[stems].append(word)
        return {stems: sorted(each, key=len)[:2] for stems, each in words.items()}

    @cached_property
    def _steps(self) -> dict[str, tuple[list[str], Index]]:
        """Each step of the manual and of the module's rules, once, with the titles that it stands under."""
        shapes: dict[str, dict[str, tuple[str, set[str]]]] = {keyword: {} for keyword in KEYWORDS}
        for keyword, written, title in self._written_steps():
            text = RULE_CITED.sub("", written)
            shape = re.sub(r'"[^"]*"|\b(?:[0-9]+|[A-Z][a-z]+)\b', lambda found: self._blank(found[0]), text)
            shapes[keyword].setdefault(shape, (text, set()))[1].add(title)
        indexes = {}
        for keyword, some in shapes.items():
            rows = [(shape, " ".join(sorted(titles)[:8])) for shape, (_, titles) in some.items()]
            indexes[keyword] = ([text for text, _ in some.values()], Index(rows, (1, 0.1)))
        return indexes

    def _blank(self, word: str) -> str:
        return word if word.isalpha() and self.lexicon.knows(word.lower()) else "_"

    def _written_steps(self) -> Iterator[tuple[str, str, str]]:
        for step in self.language.steps:
            is_a_move = "(?P<move>" in step.pattern or "(?P<step>" in step.pattern
            yield from ((step.keyword, text, "") for text in example_texts(step) if not is_a_move)
        folders = {features_of(module) for module in self.language.modules}
        for rule in load_rules():
            for example in rule.scenarios if not folders.isdisjoint(rule.file.parents) else ():
                keyword = "given"
                for word, text in STEP_LINE.findall(example.source):
                    keyword = word.lower() if word.lower() in KEYWORDS else keyword
                    if not re.search('[<":]', text):  # A quoted move or a table is of no use in another scenario.
                        yield keyword, text, rule.title


@lru_cache(maxsize=20_000)
def stem_of(word: str) -> str:
    return " ".join(stems_of([word])[0])


def ranked(index: Index, words: Mapping[str, float]) -> dict[int, float]:
    """The rows that have any of the words, best first, each with its points."""
    points = defaultdict[int, float](float)
    for word, trust in words.items():
        found = index.matches(word) if word not in FILLERS else {}
        for at, match in found.items():
            points[at] += trust * match * index.rarity(len(found))
    return {at: points[at] for at in sorted(points, key=lambda at: (-points[at], at))}


_thesaurus = lru_cache(maxsize=1)(read_thesaurus)
index_of = lru_cache(maxsize=8)(StepIndex)
