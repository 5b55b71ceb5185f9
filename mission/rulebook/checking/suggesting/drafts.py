"""Drafts clauses from a refused step: its own words with some left out, and known steps filled with its names."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice, pairwise, product

from mission.core.gherkin import Keyword
from mission.core.gherkin_names import quote
from mission.rulebook.checking.common_steps import NOT_SO
from mission.rulebook.checking.reading import english
from mission.rulebook.checking.reading.clauses import ClauseParser, Clauses
from mission.rulebook.checking.reading.lexicon import StepWord, number_of, split_words
from mission.rulebook.checking.reading.parts import DITTO, NotRead, Phrase
from mission.rulebook.checking.suggesting.sentence import DENIALS, JOINTS, MOST_TYPOS, SYNONYM, WORTH, Draft, Sentence
from mission.rulebook.ranking import FILLERS, WORD
from mission.rulebook.text_index import stems_of

CLAUSE = 0.75  # What any clause costs, so that one which says next to nothing is not worth adding.
GAP = 0.04  # For each word that is passed over between two that are put together.
HOLE = 0.25  # For each place where words are cut out, unless they only describe the next noun.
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
        barred prohibited stop stops stopping block blocks blocked prevent prevents prevented impossible cheating
    """)
)
MOST_FILLINGS = 6
PRONOUNS = english.SMALL_WORDS["pronoun"]
NEARLY_A_STEP = 12  # Words.

Placed = tuple[int, StepWord, float]  # A word, with the place of the one that it stands for and how far it is trusted.


def cost_of_cuts(sentence: Sentence, words: Sequence[Placed]) -> float:
    cost = 0.0
    for (place, _, trust), (after, _, _) in pairwise(words):
        before = max(sentence.credit_of([(place, trust)]))
        if after > before + 1:
            is_adjective = sentence.is_noun(after) and not sentence.is_noun(before)
            cost += GAP * (after - before - 1) + HOLE * (not is_adjective)
    return cost


def _draft(sentence: Sentence, words: Sequence[Placed], cost: float = 0, place: float | None = None) -> Draft:
    credit = sentence.credit_of((at, trust) for at, _, trust in words)
    cost += CLAUSE + cost_of_cuts(sentence, words)
    middle = (min(credit) + max(credit)) / 2
    return Draft(sentence.spell([word for _, word, _ in words]), credit, cost, middle if place is None else place)


def _replaced(words: Sequence[Placed], start: int, end: int, text: str, trust: float) -> list[Placed]:
    plain = [StepWord(word.text, word.written, -1, 2**31) for word in split_words(text)]
    new = [(min(start + at, end - 1), word, trust) for at, word in enumerate(plain)]
    return [*(each for each in words if each[0] < start), *new, *(each for each in words if each[0] >= end)]


def _as_written(sentence: Sentence) -> list[Placed]:
    return [(at, word, 1) for at, word in enumerate(sentence.words)]


def edited(sentence: Sentence) -> Iterator[Draft]:
    """Yields the step and each of its clauses with a small change, such as a word respelt or left out."""
    whole = _as_written(sentence)
    cuts = sorted({-1, len(whole), *(at for at, word, _ in whole if word.text in JOINTS)})
    for before, end in dict.fromkeys([(-1, len(whole)), *pairwise(cuts)]):
        words = whole[before + 1 : end]
        others = [each for each in sentence.others if before < each[0] and each[1] <= end]
        known = [each for each in words if not sentence.is_unknown(each[0])]
        mended = words
        for each in (each for each in sentence.mendings if each in others):
            mended = _replaced(mended, *each)
        forms = [words, mended] if len(words) - len(known) <= MOST_TYPOS else []
        if len(words) - len(known) <= 1 and len(words) <= NEARLY_A_STEP:
            forms += [known, *(_replaced(words, *each) for each in others if each[3] >= SYNONYM)]
            forms += [known[:at] + known[at + 1 :] for at in range(len(known)) if known[at][1].text not in DANGLING]
            forms += [known[:at] for at in range(3, len(known) - 1)]
        yield from (_draft(sentence, form, 0.1) for form in forms if _is_whole(sentence, form))


def _is_whole(sentence: Sentence, words: Sequence[Placed]) -> bool:
    """The reader takes some scraps of a sentence that a person could not make out."""
    if len(words) < 2 or words[-1][1].text in DANGLING or words[0][1].text in JOINTS:
        return False
    at, first, _ = words[0]
    if at and sentence.is_noun(at):
        return first.written[0].isupper() and sentence.words[at - 1].text not in DANGLING
    return not at or first.text not in ("that", "him", "them", "to", "with", "much", "of")


def _is_one(clauses: Clauses) -> bool:
    verbs = {each.verb for each in clauses}
    return DITTO not in verbs and (len(clauses) == 1 or "exist" not in verbs)


def is_someone(thing: Phrase) -> bool:
    """Whether a phrase says what it speaks of, as "the first" and "two" do not."""
    return thing.kind != "number" and bool(thing.kind or thing.name or thing.among or thing.article in PRONOUNS)


class Chart:
    """The phrases and predicates that the parser finds in a step, once the words that it lacks are dealt with."""

    def __init__(self, sentence: Sentence, words: list[Placed]) -> None:
        self.sentence, self.words = sentence, words
        parser = ClauseParser(sentence.index.lexicon, [word for _, word, _ in words], sentence.names)
        self.things: dict[tuple[int, int], list[Phrase]] = {}
        self.predicates: set[tuple[int, int]] = set()
        self.statements: set[tuple[int, int]] = set()
        self.fragments: set[tuple[int, int]] = set()  # Such as "it in the middle of the turn".
        for at in reversed(range(len(words))):
            parser.parses = 0
            with suppress(NotRead):  # A place with too many parses is passed over.
                for thing, end in parser.thing(at):
                    self.things.setdefault((at, end), []).append(thing)
                self.predicates |= {(at, end) for said, end in parser.predicate(at) if said[0].verb != DITTO}
                self.statements |= {(at, end) for said, end in parser.statement(at) if _is_one(said)}
                self.fragments |= {
                    (at, end) for said, end in parser.statement(at) if said[0].verb == "exist" and said[0].manners
                }

    def _is_new(self, thing: Phrase) -> bool:
        return bool(thing.kind) and thing.kind != "number" and (thing.article == "a" or thing.count is not None)

    def _agree(self, subject: Phrase, verb: int) -> bool:
        """Whether the word is a verb of the subject's number, so that they may have belonged together."""
        word = self.words[verb][1].text
        is_plural = subject.plural or subject.article in ("I", "we", "they") or subject.among is not None
        forms = {sense.form for sense, _ in self.sentence.index.lexicon.senses([self.words[verb][1]], 0) if sense.form}
        if word in ("are", "were", "have", "am") or forms == {"base"}:
            return is_plural
        return not (is_plural and word.endswith("s")) and forms != {"participle"}

    def clauses(self, keyword: Keyword) -> Iterator[Draft]:
        """Yields each whole statement, and each subject put together with a later predicate."""
        whole = [
            (span,)
            for span in sorted(self.statements)
            if (span not in self.things and span not in self.fragments)
            or (keyword == "given" and span in self.things and self._is_new(self.things[span][0]))
        ]
        joined = [
            (subject, (start, end))
            for subject, things in self.things.items()
            for start, end in sorted(self.predicates)
            if subject[1] < start and not things[0].facts and is_someone(things[0]) and self._agree(things[0], start)
        ]
        for spans in (*whole, *joined):
            words = [word for start, end in spans for word in self.words[start:end]]
            if _is_whole(self.sentence, words) and not self.sentence.joins_clauses([at for at, _, _ in words]):
                yield _draft(self.sentence, words, 0.1 * (len(spans) - 1), self.words[spans[-1][0]][0] + 0.5)


def charts(sentence: Sentence) -> list[Chart]:
    """One chart leaves out the words that are not understood, and another puts known words in their place."""
    known = [
        each
        for each in _as_written(sentence)
        if sentence.index.lexicon.knows(each[1].text) or sentence.is_name(each[0]) or not each[1].text.isalpha()
    ]
    mended = known
    for each in sentence.mendings:
        mended = _replaced(mended, *each)
    return [Chart(sentence, words) for words in ([known] if mended is known else [known, mended])]


def judgements(sentence: Sentence, keyword: Keyword) -> Iterator[Draft]:
    """Yields "the attempt is refused", or its opposite, for a clause such as "the game won't let me"."""
    for at, word in enumerate(sentence.words if keyword == "then" else ()):
        if word.text in PERMITS | FORBIDS:
            clause = [place for place, each in enumerate(sentence.clause) if each == sentence.clause[at]]
            turns = [place for place in clause if sentence.words[place].text in FORBIDS | DENIALS]
            credit = {place: 0.3 if sentence.is_noun(place) or sentence.is_name(place) else 0.8 for place in clause}
            cost = CLAUSE - (word.text not in ("can", "may")) / 2
            yield Draft(f"the attempt is {'refused' if len(turns) % 2 else 'allowed'}", credit, cost, at)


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
    own["name"] += [quote(name) for name in sentence.names[:4] if name not in own["name"]]
    for kind in set(kinds.values()):
        own[kind] = [each.sense.meaning for each in heard if (each.sense.role, each.sense.word) == ("name", kind)]
    places: dict[str, list[int]] = {}
    for at in range(1, len(parts), 2):
        places.setdefault("number" if parts[at].isdigit() else kinds.get(parts[at], "name"), []).append(at)
    choices = []
    for kind, some in places.items():
        spare = [parts[at] for at in some[len(own[kind]) :]] if kind not in ("name", "number") else []
        choices.append(list(islice(combinations([*own[kind], *spare], len(some)), MOST_FILLINGS)))
    for chosen in islice(product(*choices), MOST_FILLINGS):
        for some, values in zip(places.values(), chosen, strict=True):
            for at, value in zip(some, values, strict=True):
                parts[at] = value
        yield "".join(parts)


def _credited(sentence: Sentence, keyword: Keyword, text: str) -> Draft | None:
    """Finds each of the text's words in the step, and charges for those that are not there."""
    words, credit, cost = split_words(text), dict[int, float](), CLAUSE + 0.1
    is_guess = False
    for at, (word, stems) in enumerate(zip(words, stems_of([word.text for word in words]), strict=True)):
        number = number_of(word.text)
        found = [
            {place: 1.0}
            for place, own in enumerate(sentence.words)
            if (sentence.stems[place] == " ".join(stems) if number is None else number_of(own.text) == number)
            or {own.text, word.text} <= DENIALS
        ]
        meanings = [sense.meaning for sense, _ in sentence.index.lexicon.senses(words, at) if sense.role in WORTH]
        found += [each.credit for meaning in meanings for each in sentence.heard.get(meaning, ())]
        found += [{start: SYNONYM} for start, _, other, _ in sentence.others if other.lower() == word.text]
        if word.text[0] == '"':
            cost += ADDED_NAME * (not found)
        elif not word.text.isalnum() or word.text in FILLERS:
            continue
        if found:
            credit |= max(found, key=lambda each: sentence.gain(each, credit))
        elif word.text in DENIALS or number is not None:
            return None
        elif word.text[0] != '"':
            is_name = any(word.text in name.lower().split() for name in sentence.names)
            is_guess |= not is_name
            cost += ADDED_NAME if is_name else ADDED_WORD
    if all(sentence.is_noun(at) or sentence.worth[at] <= WORTH["link"] for at in credit):
        return None
    denials = {mark for at in credit for mark in sentence.marks_over(at, DENIALS)}
    if keyword == "then" and len(denials) == 1 and denials.isdisjoint(credit):
        text, credit, cost = NOT_SO + text, credit | dict.fromkeys(denials, 1), cost + 0.3
    cost += GAP * (max(credit) - min(credit) + 1 - len(credit))
    return Draft(text, credit, cost, sum(credit) / len(credit), is_guess)
