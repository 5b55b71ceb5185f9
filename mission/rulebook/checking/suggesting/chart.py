"""Finds a refused step's phrases and predicates, with the reader's own parser."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from mission.rulebook.checking.reading import english
from mission.rulebook.checking.reading.clauses import ClauseParser
from mission.rulebook.checking.reading.lexicon import number_of
from mission.rulebook.checking.reading.parts import DITTO, NotRead, Phrase
from mission.rulebook.checking.suggesting.drafts import (
    DANGLING,
    Placed,
    as_written,
    cost_of_cuts,
    mended,
    without_stray_articles,
)
from mission.rulebook.checking.suggesting.sentence import DOUBTS, Sentence

PRONOUNS = english.SMALL_WORDS["pronoun"]

Span = tuple[int, int]


class Piece(NamedTuple):
    """Some of the step's words that name a piece, a place or an amount."""

    text: str
    credit: dict[int, float]
    cost: float
    phrases: Sequence[Phrase]

    @property
    def start(self) -> int:
        return min(self.credit)

    @property
    def end(self) -> int:
        return max(self.credit) + 1


def is_someone(thing: Phrase) -> bool:
    """Whether a phrase says what it speaks of, as "the first" and "two" do not."""
    return thing.kind != "number" and bool(thing.kind or thing.name or thing.among or thing.article in PRONOUNS)


class Chart:
    """What the parser finds in a step, once the words that it lacks are dealt with."""

    def __init__(self, sentence: Sentence, words: list[Placed]) -> None:
        self.sentence, self.words = sentence, words
        parser = ClauseParser(sentence.index.lexicon, [word for _, word, _ in words], sentence.names)
        things: dict[Span, list[Phrase]] = {}
        self.predicates: set[Span] = set()
        self.complements: set[Span] = set()  # What may follow "is".
        self.participles: set[Span] = set()
        self.tails: set[Span] = set()
        self.statements: set[Span] = set()  # Those with no subject of their own, such as "it is turn 2".
        for at in reversed(range(len(words))):
            parser.parses = 0
            with suppress(NotRead):  # A place with too many parses is passed over.
                for thing, end in parser.thing(at):
                    things.setdefault((at, end), []).append(thing)
                self.tails |= {(at, end) for _, end in parser.tail(at) if end > at}
                self.predicates |= {(at, end) for said, end in parser.predicate(at) if said[0].verb != DITTO}
                self.complements |= {(at, end) for said, end in parser.complement(at) if len(said) == 1}
                self.participles |= {(at, end) for _, end in parser.action(at, ("ing",))}
                if words[at][1].text in ("it", "there"):
                    self.statements |= {(at, end) for _, end in parser.statement(at) if end > at + 2}
        self.pieces = {span: self._piece(span, each) for span, each in things.items() if self._is_whole(span)}

    def _piece(self, span: Span, phrases: list[Phrase]) -> Piece:
        return Piece(self.spell(span), self.credit(span), cost_of_cuts(self.sentence, self.of(span)), phrases)

    def _is_whole(self, span: Span) -> bool:
        """The parser finds "Tom" in "Tom's captain" and "my units" in "one of my units", which mean something else."""
        sentence, credit = self.sentence, self.credit(span)
        before = sentence.text_at(min(credit) - 1)
        is_a_share = before == "of" and (
            number_of(sentence.text_at(min(credit) - 2)) is not None or sentence.text_at(min(credit) - 2) in SHARES
        )
        if is_a_share or self.cuts_an_idiom(span[0]) or self.cuts_an_idiom(span[1]):
            return False
        if self.words[span[1] - 1][1].text in DANGLING - {"her"} or sentence.parts_words(credit):
            return False
        return not (sentence.joins_clauses(list(credit)) or sentence.marks_over(min(credit), DOUBTS))

    def cuts_an_idiom(self, at: int) -> bool:
        """Whether this word and the one before it are both of the plain words for one idiom."""
        places = [place for place, _, trust in self.words[max(0, at - 1) : at + 1] if trust < 1]
        return len(places) == 2 and any(each[0] <= places[0] <= places[1] < each[1] for each in self.sentence.mendings)

    def of(self, *spans: Span) -> list[Placed]:
        return [word for start, end in spans for word in self.words[start:end]]

    def spell(self, *spans: Span) -> str:
        return self.sentence.spell([word for _, word, _ in self.of(*spans)])

    def credit(self, *spans: Span) -> dict[int, float]:
        return self.sentence.credit_of((at, trust) for at, _, trust in self.of(*spans))


SHARES = ("none", "neither", "some", "most", "half", "rest", "either", "any")


def charts(sentence: Sentence) -> list[Chart]:
    """One chart leaves out the words that are not understood, and another puts known words in their place."""
    known = [
        each
        for each in as_written(sentence)
        if sentence.index.lexicon.knows(each[1].text) or sentence.is_name(each[0]) or not each[1].text.isalpha()
    ]
    known = without_stray_articles(known)
    plainer = mended(sentence, known)
    return [Chart(sentence, words) for words in ([known] if plainer == known else [plainer, known])]
