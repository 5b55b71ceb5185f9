"""Drafts clauses from a refused step: its own words with some left out, and known steps filled with its names."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, pairwise, product

from mission.core.gherkin import Keyword
from mission.core.gherkin_names import quote
from mission.rulebook.checking.common_steps import NOT_SO
from mission.rulebook.checking.reading.lexicon import StepWord, number_of, split_words
from mission.rulebook.checking.suggesting.other_words import MOST_TYPOS, NEARLY_A_STEP, SYNONYM
from mission.rulebook.checking.suggesting.plainer import AS_SUBJECT
from mission.rulebook.checking.suggesting.sentence import DENIALS, JOINTS, WORTH, Draft, Sentence
from mission.rulebook.checking.suggesting.step_index import stem_of
from mission.rulebook.ranking import FILLERS, WORD

CLAUSE = 0.75  # What any clause costs, so that one which says next to nothing is not worth adding.
GAP = 0.04  # For each word that is passed over between two that are put together.
HOLE = 0.25  # For each place where words are cut out, unless they only describe the next noun.
LOST_VERB = 1.5  # What is left of "she is eyeing up the hut" without its verb makes no sense.
DANGLING = frozenset(WORD.findall("a an the and but each that of to with can only just in on at by for my our his its"))
ADDED_WORD, ADDED_NAME = 0.65, 0.35
PERMITS = frozenset(
    WORD.findall("""
        can may let lets allow allows allowed permit permits permitted legal legit legitimate valid fine ok okay
        acceptable accepted entitled kosher possible able
    """)
)
FORBIDS = frozenset(
    WORD.findall("""
        refuse refuses refused reject rejects rejected forbid forbids forbidden illegal invalid disallowed banned
        barred prohibited stop stops stopped stopping denied vetoed block blocks blocked prevent prevents prevented
        impossible cheating
    """)
)
MOST_FILLINGS = 6

Placed = tuple[int, StepWord, float]  # A word, with the place of the one that it stands for and how far it is trusted.


def cost_of_cuts(sentence: Sentence, words: Sequence[Placed]) -> float:
    cost = 0.0
    for (place, _, trust), (after, _, _) in pairwise(words):
        before = max(sentence.credit_of([(place, trust)]))
        if after > before + 1:
            is_adjective = sentence.is_noun(after) and not sentence.is_noun(before)
            cost += GAP * (after - before - 1) + HOLE * (not is_adjective)
            lost = (sentence.text_at(at) for at in range(before + 1, after) if sentence.is_unknown(at))
            cost += LOST_VERB * (not is_adjective and any(each.endswith(("ing", "ed")) for each in lost))
    return cost


def _draft(sentence: Sentence, words: Sequence[Placed]) -> Draft:
    credit = sentence.credit_of((at, trust) for at, _, trust in words)
    cost = CLAUSE + cost_of_cuts(sentence, words)
    return Draft(sentence.spell([word for _, word, _ in words]), credit, cost, min(credit) + (len(credit) > 2))


def _replaced(words: Sequence[Placed], start: int, end: int, text: str, trust: float) -> list[Placed]:
    plain = [StepWord(word.text, word.written, -1, 2**31) for word in split_words(text)]
    new = [(min(start + at, end - 1), word, trust) for at, word in enumerate(plain)]
    return [*(each for each in words if each[0] < start), *new, *(each for each in words if each[0] >= end)]


def as_written(sentence: Sentence) -> list[Placed]:
    return [(at, word, 1) for at, word in enumerate(sentence.words)]


def mended(sentence: Sentence, words: Sequence[Placed]) -> list[Placed]:
    for each in sentence.mendings:
        words = _replaced(words, *each)
    return list(words)


def without_stray_articles(words: list[Placed]) -> list[Placed]:
    """Once its adjective is left out, "a respectable 100 VP" has an article too many."""
    stray = [
        first
        for first, number, noun in zip(words, words[1:], words[2:], strict=False)
        if first[1].text in ("a", "an") and number[0] > first[0] + 1 and number_of(number[1].text) is not None
        and noun[1].text not in (*JOINTS, *DANGLING) and noun[1].start > number[1].end
    ]  # fmt: skip
    return [each for each in words if each not in stray]


def with_article(article: str, noun: str) -> str:
    return f"an {noun}" if article == "a " and noun[0].lower() in "aeio" else article + noun


def edited(sentence: Sentence, is_thorough: bool) -> Iterator[Draft]:
    """Yields the step, and each run of its clauses, with a small change such as a word respelt or left out."""
    whole = as_written(sentence)
    cuts = sorted({-1, len(whole), *sentence.joints})
    runs = [(cuts[at], end) for at in range(len(cuts)) for end in cuts[at + 1 : at + 3] if is_thorough]
    for before, end in dict.fromkeys([(-1, len(whole)), *runs]):
        words = whole[before + 1 : end]
        plain = [each for each in mended(sentence, whole) if before < each[0] < end]
        known = without_stray_articles([each for each in plain if each[2] < 1 or not sentence.is_unknown(each[0])])
        if before >= 0 and not sentence.may_be_a_clause(before + 1):
            continue
        forms = [words] * (len(words) == len(whole) and not sentence.unknown_words()) + [known] * (
            len(plain) - len(known) <= MOST_TYPOS
        )
        if len(plain) - len(known) <= 1 and len(words) <= NEARLY_A_STEP:
            forms += [_replaced(known, *each) for each in sentence.others if before < each[0] and each[1] <= end]
            spare = (
                at
                for at, each in enumerate(known)
                if each[2] == 1 and sentence.is_spare(each[0]) and each[1].text not in DANGLING
            )
            forms += [known[:at] + known[at + 1 :] for at in spare]
        yield from (_draft(sentence, form) for form in forms if _is_whole(sentence, form))


def _is_whole(sentence: Sentence, words: Sequence[Placed]) -> bool:
    """The reader takes some scraps of a sentence that a person could not make out."""
    if len(words) < 2 or words[-1][1].text in DANGLING or words[0][1].text in JOINTS:
        return False
    at, first, _ = words[0]
    is_a_phrase = sentence.index.language.grammar.frames and not any(sentence.may_be_a_verb(each[0]) for each in words)
    is_headless = bool(at) and (first.text in ("that", "him", "them", "to", "with", "of") or sentence.is_noun(at))
    return not is_headless and (not is_a_phrase or (sentence.keyword == "given" and len(words) == len(sentence.words)))


def judgements(sentence: Sentence, keyword: Keyword) -> Iterator[Draft]:
    """Yields "the attempt is refused", or its opposite, for a clause such as "the game won't let me"."""
    said = [at for at, word in enumerate(sentence.words) if word.text in PERMITS | FORBIDS and keyword == "then"]
    for at, word in ((at, sentence.words[at]) for at in said[-1:]):
        after = at + 1 + (sentence.text_at(at + 1) == "not")
        is_of_a_deed = word.text in ("can", "may") and after < len(sentence.words) and sentence.is_a_deed(after)
        if not is_of_a_deed and (not word.text.startswith("stop") or sentence.text_at(at + 1) in AS_SUBJECT):
            clause = [place for place, each in enumerate(sentence.clause) if each == sentence.clause[at]]
            turns = [place for place in clause if sentence.words[place].text in FORBIDS | DENIALS]
            credit = {place: 0.5 if sentence.is_noun(place) or sentence.is_name(place) else 0.8 for place in clause}
            cost = CLAUSE - (word.text not in ("can", "may")) / 2
            for subject in ("that", "the attempt"):
                yield Draft(f"{subject} is {'refused' if len(turns) % 2 else 'allowed'}", credit, cost, at)


def known_steps(sentence: Sentence, keyword: Keyword) -> Iterator[Draft]:
    """Yields the nearest steps of the manual and the rulebook, with the writer's names and numbers in them."""
    for example in sentence.index.steps(keyword, sentence.query):
        filled = (_credited(sentence, keyword, text) for text in _fillings(sentence, keyword, example))
        yield from (draft for draft in filled if draft)


def _fillings(sentence: Sentence, keyword: Keyword, example: str) -> Iterator[str]:
    step, groups = sentence.index.language.innermost(keyword, example)
    names = {each for each in groups.values() if each and re.match('["A-Z]', each) and each not in step.pattern}
    lexicon = sentence.index.lexicon
    kinds = {meaning.partition(" ")[2]: meaning.partition(" ")[0] for meaning in lexicon.names}
    blanks = "|".join(map(re.escape, sorted({*names, *kinds}, key=lambda name: (-len(name), name))))
    parts = re.split(rf"(?<![\w-])({blanks or '(?!)'}|[0-9]+)(?![\w-])", example)
    heard = sorted((each for some in sentence.heard.values() for each in some), key=lambda each: each.start)
    own = {
        "number": [f"{n:g}" for word in sentence.words if (n := number_of(word.text)) is not None],
        "name": [word.written for at, word in enumerate(sentence.words) if sentence.is_name(at)],
    }
    own["name"] = own["name"] if sentence.is_short else []
    own["name"] += [quote(name) for name in sentence.names[:4] if sentence.is_short and not own["name"]][:1]
    for kind in set(kinds.values()):
        own[kind] = [each.sense.meaning for each in heard if (each.sense.role, each.sense.word) == ("name", kind)]
    places: dict[str, list[int]] = {}
    for at in range(1, len(parts), 2):
        places.setdefault("number" if parts[at].isdigit() else kinds.get(parts[at], "name"), []).append(at)
    choices = []
    for kind, some in places.items():
        choices.append(list(islice(combinations(own[kind], len(some)), MOST_FILLINGS)))
    for chosen in islice(product(*choices), MOST_FILLINGS):
        for some, values in zip(places.values(), chosen, strict=True):
            for at, value in zip(some, values, strict=True):
                parts[at] = value
        yield "".join(parts)


def _credited(sentence: Sentence, keyword: Keyword, text: str) -> Draft | None:
    """Finds each of the text's words in the step, and charges for those that are not there."""
    words, credit, cost = split_words(text), dict[int, float](), CLAUSE + 0.1
    added = 0
    for at, word in enumerate(words):
        number = number_of(word.text)
        found = [
            {place: 1.0}
            for place, own in enumerate(sentence.words)
            if (sentence.stems[place] == stem_of(word.text) if number is None else number_of(own.text) == number)
            or {own.text, word.text} <= DENIALS
        ]
        senses = [sense for sense, _ in sentence.index.lexicon.senses(words, at) if sense.role in WORTH]
        meanings = [sense.meaning for sense in senses]
        found += [each.credit for meaning in meanings for each in sentence.heard.get(meaning, ())]
        found += [{start: SYNONYM} for start, _, other, _ in sentence.others if other.lower() == word.text]
        if word.text[0] == '"':
            cost += ADDED_NAME * (not found)
            added += not found
        elif number is None and (not word.text.isalnum() or word.text in FILLERS):
            continue
        if found:
            credit |= max(found, key=lambda each: sentence.gain(each, credit))
        elif word.text in DENIALS or number is not None or any(sense.role == "name" for sense in senses):
            return None
        elif word.text[0] != '"':
            is_name = any(word.text in name.lower().split() for name in sentence.names)
            added += not is_name
            cost += ADDED_NAME if is_name else ADDED_WORD
    if all(sentence.is_noun(at) or sentence.worth[at] <= WORTH["link"] for at in credit):
        return None
    denials = {mark for at in credit for mark in sentence.marks_over(at, DENIALS)}
    if keyword == "then" and len(denials) == 1 and denials.isdisjoint(credit):
        text, credit, cost = NOT_SO + text, credit | dict.fromkeys(denials, 1), cost + 0.3
    is_scattered = max(credit) - min(credit) > len(credit) + 1 or not sentence.is_mostly(credit)
    if sentence.index.language.grammar.frames and (added > 1 + sentence.is_short or is_scattered):
        return None  # In prose, a few words in common with a step of the manual are only chance.
    cost += GAP * (max(credit) - min(credit) + 1 - len(credit))
    return Draft(text, credit, cost, sum(credit) / len(credit), added > 0)
