"""Fills the blanks for numbers in a worked example with those of the writer's step. No number is made up."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, permutations, takewhile
from typing import NamedTuple

from mission.rulebook.checking.reading.english import ORDINALS
from mission.rulebook.checking.reading.lexicon import StepWord, number_of, with_s
from mission.rulebook.checking.suggesting.sentence import Sentence
from mission.rulebook.ranking import FILLERS

BLANK = re.compile("#[0-9]+")
COUNTING_WORDS = {"nothing": 0, "none": 0, "both": 2, "twice": 2}
COUNTING_BEFORE_A_NOUN = {"no": 0, "a": 1, "an": 1, "single": 1, "lone": 1, "last": 1, "pair": 2, "couple": 2}
MOST_TRIED, MOST_KEPT = 60, 5
PERIODS = ("turn", "round")
NEAR = 3  # Words.
DOUBTFUL, UNRELATED = 0.3, 0.7  # What a number costs, by how well the words around it fit those around the blank.
SINGULAR_VERBS = {" are": " is", " have": " has", " remain": " remains", " reach": " reaches"}


class Amount(NamedTuple):
    value: float
    places: tuple[int, ...]
    is_sure: bool  # A word such as "no" or "third" is a number only beside what it counts.


def amounts_in(sentence: Sentence) -> Iterator[Amount]:
    texts = [word.text for word in sentence.words]
    numbers = [None, *map(number_of, texts), None]
    for at, text in enumerate(texts):
        before, number, after = numbers[at : at + 3]
        if number is not None and after and text.endswith("ty") and after < 10:
            yield Amount(number + after, (at, at + 1), True)
        elif number is not None and not (before and texts[at - 1].endswith("ty")):
            is_a_pronoun = text == "one" and not {"a", "an", "the", "that"}.isdisjoint(texts[max(0, at - 3) : at])
            yield Amount(number, (at,), not is_a_pronoun or sentence.text_at(at - 1) in ("on", "to"))
        elif text in ORDINALS:
            yield Amount(ORDINALS.index(text) + 1, (at,), False)
        elif text in COUNTING_WORDS | COUNTING_BEFORE_A_NOUN:
            yield Amount((COUNTING_WORDS | COUNTING_BEFORE_A_NOUN)[text], (at,), text in COUNTING_WORDS)


class Blank(NamedTuple):
    """The terms around a blank, and those with which people also say its step."""

    before: frozenset[str]
    after: frozenset[str]
    cues: frozenset[str]
    is_a_period: bool  # As in "turn 2".
    is_total: bool  # As in "an objective with 4 huts".


def _misfit(sentence: Sentence, amount: Amount, blank: Blank) -> float | None:
    """What it costs to put a number in a blank. It is None if the number is plainly of something else."""
    start, end, terms, text_at = amount.places[0], amount.places[-1] + 1, sentence.index.terms, sentence.text_at
    share = next((at for at in (end + 1, end + 2) if number_of(text_at(at)) is not None), None)
    if share and text_at(end) == "of":  # Both numbers in "three of the four huts" count huts.
        end = share + 1
    is_whole = any(text_at(at) == "of" and number_of(text_at(at - 1)) for at in (start - 1, start - 2))
    is_the_other_one = (is_whole or end > amount.places[-1] + 1) and is_whole != blank.is_total
    is_article = text_at(start) in ("a", "an", "last")
    is_plural = text_at(end).endswith("s") and sentence.is_unknown(end)
    near = sentence.words[end : end + (1 if is_article else NEAR + (text_at(end) == "of"))]
    following = terms(sentence.spell(list(takewhile(_goes_on, near))))
    if text_at(start - 1) in PERIODS or (text_at(start) in ORDINALS and text_at(end) in PERIODS):
        return 0 if blank.is_a_period else None
    if blank.is_a_period:
        return None
    if following & (blank.after or (blank.before if amount.is_sure else set())) and not is_plural:
        return DOUBTFUL * is_article + UNRELATED * (is_the_other_one or text_at(start) in ORDINALS)
    if not amount.is_sure:
        return DOUBTFUL if text_at(start) in ("single", "no") and following & blank.cues else None
    first = max(sentence.clause.index(sentence.clause[start]), start - NEAR - 1)
    preceding = terms(sentence.spell(sentence.words[first:start]))
    if preceding & (blank.before | blank.after):
        return DOUBTFUL
    if not is_plural and blank.cues & (following if sentence.is_noun(end) else following | preceding):
        return DOUBTFUL
    counts_another = is_plural or sentence.is_noun(end) or (sentence.is_noun(end + 1) and text_at(end) not in FILLERS)
    is_a_label = sentence.is_noun(start - 1) and not sentence.may_be_a_verb(start - 1)  # As in "space 1".
    return None if counts_another or is_a_label or text_at(start) == "both" else UNRELATED


def _goes_on(word: StepWord) -> bool:
    return number_of(word.text) is None and word.text not in (",", "and")


def numberings(
    sentence: Sentence, amounts: Sequence[Amount], wording: str, cues: Sequence[str]
) -> list[tuple[Sequence[Amount], float]]:
    """Lists the best ways to fill the blanks, each with its cost."""
    fits, terms = [], sentence.index.terms
    for before, after in pairwise(BLANK.split(wording)):
        around = terms(" ".join(before.split()[-NEAR:])), terms(" ".join(after.split(" and ")[0].split()[:2]))
        fits.append(
            {
                each: _misfit(
                    sentence,
                    each,
                    Blank(*around, terms(" ".join(cues)), before.endswith("turn "), before.endswith(("with ", "all "))),
                )
                for each in amounts
            }
        )
    usable = [each for each in amounts if each.is_sure or any(fit[each] is not None for fit in fits)]
    found: list[tuple[Sequence[Amount], float]] = []
    runs = (usable[at : at + len(fits)] for at in range(len(usable) - len(fits) + 1))
    for chosen in islice(permutations(usable, len(fits)) if len(fits) < 3 else runs, MOST_TRIED):
        if len(fits) > 2 and any(after.places[0] - each.places[-1] > NEAR for each, after in pairwise(chosen)):
            continue
        costs = [fit[each] for fit, each in zip(fits, chosen, strict=True)]
        if None not in costs or (len(fits) > 2 and costs.count(None) < len(fits)):  # A list has its noun at one end.
            is_swapped = list(chosen) != sorted(chosen, key=lambda each: each.places)
            found.append((chosen, sum(filter(None, costs)) / max(1, len(fits) - 1) + DOUBTFUL * is_swapped))
    return sorted(found, key=lambda each: each[1])[:MOST_KEPT]


def with_amounts(wording: str, amounts: Sequence[Amount]) -> str:
    """Fills the blanks, and mends such as "1 hits remain" and "2 inch"."""
    values = iter(amounts)
    text = BLANK.sub(lambda _: f"{next(values).value:g}", wording)
    text = re.sub(
        r"(?<![\w.])(?<!turn )(1(?: more| marked| scoring| explosion| Suppress)? \[?[a-z]+[^\Ws])s\b(]?)"
        r"( are\b| have\b| remain\b| reach\b)?",
        lambda found: found[1].replace("inche", "inch") + found[2] + SINGULAR_VERBS.get(found[3], ""),
        text,
    )
    return re.sub(
        r"(?<!turn )\b(?!1 )([0-9.]+ (?:more )?"
        r"(?:inch|hit|action|location|objective|hostile|defender|quarter))\b( is)?",
        lambda found: with_s(found[1]) + (" are" if found[2] else ""),
        text,
    )
