"""Splits a step into words, and finds what each run of words can mean."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from mission.core.gherkin_names import QUOTED
from mission.rulebook.checking.reading import english

Wordings = Mapping[str, str]  # Each meaning, with its wordings between commas.
TOKEN = re.compile(
    rf"(?<![0-9]){QUOTED}|\(-?[0-9.]+, ?-?[0-9.]+\)|[A-Z]{{3}}-[0-9]+|[0-9]+(?:st|nd|rd|th|'s)\b"
    r"|(?<![\w-])-[0-9]+|[0-9]+(?:\.[0-9]+)?|[^\W\d_]\w*(?:'[a-z]+)?|(?<!\w)-|-(?!\w)|(?<=[0-9])-(?=[0-9])|[^\s-]"
)


class StepWord(NamedTuple):
    text: str  # In lower case.
    written: str
    start: int  # Its place in the step.
    end: int


class Sense(NamedTuple):
    """What a run of words can mean."""

    role: str  # Such as "noun", "verb" or "article".
    meaning: str
    form: str = ""  # A verb's is "base", "present", "past", "participle" or "ing". A noun's is "plural" or empty.
    word: str = ""  # A noun's singular, a name's kind, or the particle that a verb still needs after its object.


def split_words(text: str) -> list[StepWord]:
    """A hyphen inside a word counts as a space, and a contraction as its two words."""
    words = []
    for found in TOKEN.finditer(text):
        lower = found[0].lower()
        ending = next((each for each in english.ENDINGS if lower.endswith(each)), "")
        if lower in english.CONTRACTIONS:
            words += [StepWord(each, each, *found.span()) for each in english.CONTRACTIONS[lower].split()]
        elif ending or (lower.endswith("'s") and lower[0] != '"'):
            cut, second = len(ending or "'s"), english.ENDINGS.get(ending, "'s")
            words.append(StepWord(lower[:-cut], found[0][:-cut], found.start(), found.end() - cut))
            words.append(StepWord(second, second, found.end() - cut, found.end()))
        else:
            words.append(StepWord({"'": "'s", "&": "and"}.get(lower, lower), found[0], *found.span()))
    return [word for word in words if word.text]


def with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if re.search("(s|sh|ch|x|[dg]o)$", word) else f"{word}s"


def verb_forms(verb: str) -> Iterator[tuple[str, str]]:
    doubled = verb + verb[-1] if re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]|begin|control|cancel", verb) else verb
    stem = doubled if verb == "be" else doubled.removesuffix("e")
    regular = re.sub("(?<=[^aeiou])y$", "i", stem) + "ed"
    past, participle = english.IRREGULAR.get(verb, (regular, regular))
    present = {"be": ("is", "are", "am", "were"), "have": ("has",)}.get(verb, (with_s(verb),))
    yield from (("base", verb), ("past", past), ("participle", participle), ("ing", f"{stem}ing"))
    yield from (("present", each) for each in present)


def _wordings(meanings: Wordings) -> Iterator[tuple[str, list[str]]]:
    for meaning, wordings in meanings.items():
        for wording in wordings.split(","):
            yield meaning, [word.text for word in split_words(wording)]


@dataclass
class Lexicon:
    """A module's words. Give a noun in the singular and a verb in its base form, and the other forms follow."""

    nouns: Wordings = field(default_factory=dict)
    quantities: Wordings = field(default_factory=dict)  # Nouns that are measured or counted, such as Health.
    verbs: Wordings = field(default_factory=dict)
    states: Wordings = field(default_factory=dict)  # The meaning "not marked" gives the opposites of "marked".
    results: Mapping[str, str] = field(default_factory=dict)  # The state in which a verb leaves its object.
    links: Wordings = field(default_factory=dict)  # Prepositions.
    manners: Wordings = field(default_factory=dict)  # Adverbs that matter.
    fillers: str = ""  # Words that never change what a step means.
    names: Wordings = field(default_factory=dict)  # Each meaning is "KIND NAME", such as "side red".
    bare: Collection[str] = ("number",)  # The kinds that no description follows. Each one saves many parses.
    distance: str = ""  # The quantity that may follow any clause, as in "places it 10 cm from the edge".
    everyone: str = ""  # The kind that "everyone", "someone" and "nobody" speak of.
    attempts: Wordings = field(default_factory=dict)  # The nouns for trying each verb, as in "the move is refused".

    @cached_property
    def _senses(self) -> dict[str, dict[tuple[str, ...], list[Sense]]]:
        senses: dict[str, dict[tuple[str, ...], list[Sense]]] = defaultdict(lambda: defaultdict(list))
        for words, sense in self._entries():
            senses[words[0]][tuple(words)].append(sense)
        return dict(senses)

    def _entries(self) -> Iterator[tuple[list[str], Sense]]:
        plain = [
            *english.SMALL_WORDS.items(),
            *(("state", each) for each in (english.STATES, self.states)),
            *(("link", each) for each in (english.LINKS, self.links)),
            *(("manner", each) for each in (english.MANNERS, self.manners)),
            ("filler", {"": self.fillers} if self.fillers else {}),
            ("everyone", english.EVERYONE if self.everyone else {}),
        ]
        for role, meanings in plain:
            yield from ((words, Sense(role, meaning)) for meaning, words in _wordings(meanings))
        for meaning, words in _wordings(self.names):
            kind, _, name = meaning.partition(" ")
            yield words, Sense("name", name, word=kind)
        tried = {"attempt": ", ".join(self.attempts.values())} if self.attempts else {}
        for meanings in (english.NOUNS, self.nouns, self.quantities, tried):
            for meaning, words in _wordings(meanings):
                yield words, Sense("noun", meaning, "", " ".join(words))
                plural = english.PLURALS.get(words[-1], with_s(words[-1]))
                yield [*words[:-1], plural], Sense("noun", meaning, "plural", " ".join(words))
        verbs = [
            ("verb", english.VERBS),
            ("verb", self.verbs),
            ("start", {"": english.STARTING}),
            ("try", {"try": english.TRYING, "": english.DOING}),
        ]
        for role, meanings in verbs:
            for meaning, (verb, *rest) in _wordings(meanings):
                for form, word in verb_forms(verb):
                    yield [word, *rest], Sense(role, meaning, form)
                    if len(rest) == 1 and rest[0] in english.PARTICLES:
                        yield [word], Sense(role, meaning, form, rest[0])
                    if form == "participle" and meaning in self.results:
                        yield [word, *rest], Sense("state", self.results[meaning])

    @cached_property
    def kinds(self) -> set[str]:
        return {*self.nouns, *(meaning.partition(" ")[0] for meaning in self.names)}

    def knows(self, word: str) -> bool:
        return word in self.vocabulary or number_of(word) is not None or word in english.ORDINALS

    @cached_property
    def vocabulary(self) -> set[str]:
        return {word for phrases in self._senses.values() for phrase in phrases for word in phrase}

    def senses(self, words: list[StepWord], at: int) -> Iterator[tuple[Sense, int]]:
        """Yields each meaning of the words that start here, and where they end."""
        for phrase, senses in self._senses.get(words[at].text, {}).items():
            end = at + len(phrase)
            if len(phrase) == 2 and end < len(words) and words[at + 1].text == "straight" != phrase[1]:
                if words[end].text == phrase[1]:  # As in "walks straight in".
                    yield from ((sense, end + 1) for sense in senses)
            elif tuple(word.text for word in words[at:end]) == phrase:
                yield from ((sense, end) for sense in senses)


def number_of(word: str) -> float | None:
    if re.fullmatch(r"-?[0-9]{1,6}(\.[0-9]{1,6})?", word):
        return float(word) if "." in word else int(word)
    if word in english.TENS:
        return 30 + 10 * english.TENS.index(word)
    return english.NUMBERS.index(word) if word in english.NUMBERS else None
