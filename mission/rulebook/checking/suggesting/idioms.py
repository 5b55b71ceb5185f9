"""Finds the plain words for a writer's idioms. They are loose, so they serve suggestions and never a reading."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from cards.files import read_text
from mission.rulebook.checking.reading import english
from mission.rulebook.checking.reading.lexicon import StepWord, split_words, verb_forms, with_s

IDIOMS = Path(__file__).with_name("idioms.txt")
LONGEST = 7
FARTHEST_PARTICLE = 4
# Each verb that only idioms have is followed by its past tense and its participle.
IRREGULAR_VERBS = """
    bite bit bitten, bleed bled bled, burst burst burst, buy bought bought, catch caught caught, cling clung clung,
    creep crept crept, eat ate eaten, fling flung flung, grind ground ground, hang hung hung, hide hid hidden,
    let let let, light lit lit, shed shed shed, sink sank sunk, slide slid slid, sling slung slung, slink slunk slunk,
    sneak snuck snuck, spring sprang sprung, steal stole stolen, stick stuck stuck, stride strode stridden,
    sweep swept swept, wake woke woken, wind wound wound, write wrote written
"""
IRREGULAR = {forms[0]: forms[1:] for forms in map(str.split, IRREGULAR_VERBS.split(","))}


def _inflected(phrase: str) -> Iterator[tuple[str, str]]:
    verb, _, rest = phrase.partition(" ")
    forms = [*zip(("past", "participle"), IRREGULAR.get(verb, ()), strict=False), *verb_forms(verb)]
    return ((form, f"{word} {rest}".strip()) for form, word in forms)


def _pairs(meant: str, said: str, are_verbs: bool) -> Iterator[tuple[str, str]]:
    if not are_verbs:
        yield from ((said, meant), (with_s(said), meant if meant.endswith(("ed", "dead")) else with_s(meant)))
        return
    forms = dict(reversed(list(_inflected(meant))))
    for form, text in _inflected(said):
        is_plural = text.split()[0] in ("are", "am", "were")
        yield (
            text,
            "are" + meant[2:] if is_plural and meant.split()[0] == "be" else forms["base" if is_plural else form],
        )


@cache
def _table() -> dict[tuple[str, ...], list[str]]:
    table: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for line in read_text(IDIOMS).splitlines():
        if line and not line.startswith("#"):
            meanings, _, wordings = line.removeprefix("to ").partition(": ")
            for said in wordings.split(", "):
                for meant in meanings.split(", "):
                    for text, plain in _pairs(meant, said, line.startswith("to ")):
                        table[tuple(word.text for word in split_words(text))].append(plain)
    return {words: list(dict.fromkeys(each)) for words, each in table.items()}


def idioms_in(words: Sequence[StepWord]) -> Iterator[tuple[int, int, list[str]]]:
    """Yields the start and end of each idiom, longest first, with what it may mean."""
    texts, table, done = [word.text for word in words], _table(), 0
    for start, first in enumerate(texts):
        ends = range(min(start + LONGEST, len(texts)), start, -1) if start >= done else range(0)
        end = next((end for end in ends if tuple(texts[start:end]) in table), 0)
        particles = (each for each in texts[start + 2 : start + FARTHEST_PARTICLE + 1] if each in english.PARTICLES)
        if end <= start + 1 and ends and (meant := table.get((first, next(particles, "")))):
            yield start, start + 1, meant  # As in "brings him down".
        elif end:
            yield start, end, table[tuple(texts[start:end])]
            done = end
