"""Finds known words that may stand for a writer's own: for an idiom, a slip of the pen, a synonym or a strange noun."""

from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches

from mission.core.gherkin import Keyword
from mission.rulebook.checking.reading.lexicon import StepWord, number_of, split_words, with_s
from mission.rulebook.checking.suggesting.idioms import idioms_in
from mission.rulebook.checking.suggesting.step_index import StepIndex, stem_of
from mission.rulebook.ranking import FILLERS

IDIOM, TYPO, SYNONYM = 0.9, 0.8, 0.7  # How far another word is trusted to be what the writer meant.
MOST_TYPOS, NEARLY_A_STEP = 2, 12
POSSESSIVES = ("my", "our", "his", "her", "their", "your", "'s", "enemy")

OtherWords = tuple[int, int, str, float]  # The start and end of some words, another wording, and its trust.


def is_name(word: StepWord, index: StepIndex, named: Collection[str]) -> bool:
    is_new = word.written[0].isupper() and not index.lexicon.knows(word.text)
    return word.text in named or is_new or (word.text[0] in '"(' and len(word.text) > 1)


def other_words(
    words: list[StepWord], index: StepIndex, names: Sequence[str], keyword: Keyword
) -> Iterator[OtherWords]:
    """The likeliest come first."""
    named = {word.text for name in names for word in split_words(name)}
    are_names = [is_name(word, index, named) for word in words]
    unknown = [not (index.knows(word.text) or name) for word, name in zip(words, are_names, strict=True)]
    terms = ((at, end) for at in range(len(words)) for _, end in index.lexicon.senses(words, at) if end > at + 1)
    in_a_term = {place for at, end in terms for place in range(at, end)}  # As "man" is in "point man".
    for start, end, meant in (each for each in idioms_in(words) if each[1] > each[0] + 1 or each[0] not in in_a_term):
        trust = SYNONYM if end == start + 1 and index.lexicon.knows(words[start].text) else IDIOM
        known = [each for each in meant if all(map(index.knows, each.split())) and not any(are_names[start:end])]
        yield from ((start, end, each, trust - 0.05 * bool(rank)) for rank, each in enumerate(known))
    yield from _totals(words, index) if keyword != "when" else ()
    # Where many words are unknown, they are the writer's own words and not slips of the pen.
    may_slip = sum(unknown) <= (MOST_TYPOS if len(words) <= NEARLY_A_STEP else 1)
    stems = [stem_of(word.text) for word in words]
    for at, word in enumerate(words):
        is_known = index.lexicon.knows(word.text)
        if word.text.isalpha() and word.text not in named and not is_known:
            near = get_close_matches(word.written.title(), names, 1, 0.65 if are_names[at] else 0.8)
            typos = index.respelt(word.text) if may_slip and not index.knows(word.text) else []
            yield from ((at, at + 1, each, TYPO) for each in near or typos)
        if unknown[at] and _is_someones(words, at, unknown, index):
            nouns = (with_s(noun) if word.text.endswith(("s", "men")) else noun for noun in index.stand_in_nouns)
            yield from ((at, at + 1, noun, SYNONYM) for noun in nouns)
        for end in range(at + 1, min(at + 3, len(words)) + 1):
            if end > at + 1 or not (is_known or word.text in FILLERS or are_names[at]):
                meant = index.synonyms(tuple(stems[at:end]))
                yield from ((at, end, each, SYNONYM) for each in meant if each != word.text)


def _is_someones(words: list[StepWord], at: int, unknown: Sequence[bool], index: StepIndex) -> bool:
    """Whether the word is the noun of a phrase such as "my trusty guardsmen"."""
    start = at - (at > 1 and unknown[at - 1])
    roles = {sense.role for sense, _ in index.lexicon.senses(words, at + 1)} if at + 1 < len(words) else set()
    is_last = ("noun" not in roles or "verb" in roles) and not (any(unknown[at + 1 : at + 2]) and not roles)
    is_plural = words[at].text.endswith(("s", "men")) and "noun" not in roles
    return start > 0 and words[start - 1].text in POSSESSIVES and (is_last or is_plural)


def _totals(words: list[StepWord], index: StepIndex) -> Iterator[OtherWords]:
    """Whatever the verb is in "slumps to 16" or "ticks up to 21", the number is what there is now."""
    for at, word in enumerate(words[2:-1], 2):
        if word.text == "to" and number_of(words[at + 1].text) is not None and number_of(words[at - 1].text) is None:
            after = index.lexicon.senses(words, at + 2) if at + 2 < len(words) else ()
            start = at - 1 - (words[at - 1].text in ("up", "down", "back"))
            roles = {sense.role for sense, _ in index.lexicon.senses(words, start)}
            is_a_verb = "verb" in roles or not index.knows(words[start].text)
            if start and is_a_verb and all(sense.meaning != index.lexicon.distance for sense, _ in after):
                is_single = words[start].text.endswith("s")
                yield from ((start, at + 1, each, IDIOM) for each in (("has", "is") if is_single else ("have",)))
