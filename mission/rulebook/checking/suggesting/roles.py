"""Judges the part that each phrase plays in a refused step, so that no suggestion gives it another."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from mission.rulebook.checking.reading.lexicon import number_of
from mission.rulebook.checking.reading.parts import Phrase
from mission.rulebook.checking.suggesting.chart import Chart, Piece, is_someone
from mission.rulebook.checking.suggesting.plainer import OWNERS, possessive
from mission.rulebook.checking.suggesting.sentence import DENIALS, RELATIVES, Sentence

ARTICLES = {"she": "he"}
FAR_SUBJECT, AFTER_A_LINK = 0.15, 0.7
SHARES = ("every", "each", "all", "both", "any", "other", "another")
UNDONE = ("fail", "need", "miss", "botch", "try")  # What follows one of these with "to" has not happened.


class Roles:
    def __init__(self, sentence: Sentence, charts: Sequence[Chart]) -> None:
        self.sentence = sentence
        found = list({(each.text, each.start): each for one in charts for each in one.pieces.values()}.values())
        bare = [each for each in found if self._is_bare(each, found)]
        self._bare = [each for each in bare if not any(each.credit.keys() < other.credit.keys() for other in bare)]
        self._inside = {at for each in self._bare for at in each.credit if at > each.start}
        self._inside |= {at for each in self._bare for at in each.credit if sentence.words[at].written[0].isupper()}
        self.owners = [each for each in found if sentence.text_at(each.end) == "'s" and each.text[0].isupper()]
        self.owners += self._owners_by_pronoun()
        self.pieces = [each for each in found if not self.cuts_a_phrase(each.end) and self.keeps_phrases(each.credit)]
        self.belongings = list(self._belongings())
        self.pieces += self.belongings

    def _is_bare(self, piece: Piece, found: Sequence[Piece]) -> bool:
        """Whether it is a noun with what stands before it. "Tom rolls" and "the match Anna" only look like that."""
        sentence, last = self.sentence, piece.end - 1
        has_a_subject = any(
            (each.start, each.end) == (piece.start, last) and (each.phrases[0].name or is_someone(each.phrases[0]))
            for each in found
        )
        is_alone = piece.start == last and any(each.end == last and is_someone(each.phrases[0]) for each in found)
        if (has_a_subject or is_alone) and (sentence.may_be_finite(last) or (piece.credit[last] < 1 and is_alone)):
            return False
        return any(
            is_someone(each)
            and all(fact.verb == "have" and sentence.is_noun(last) for fact in each.facts)
            and not (each.facts and any(sentence.text_at(at) in ("with", "that", "of") for at in piece.credit))
            and not (each.name and each.word and sentence.is_name(last) and len(sentence.text_at(last)) > 1)
            and not (each.number is not None and sentence.is_noun(piece.end))
            for each in piece.phrases
        )

    def cuts_a_phrase(self, end: int) -> bool:
        """Whether a clause that ends here would have "the enemy" for "the enemy leader"."""
        is_part = any(each.start < end < each.end for each in self._bare)
        return is_part and self.sentence.text_at(end) != "of" and number_of(self.sentence.text_at(end)) is None

    def keeps_phrases(self, credit: Mapping[int, float]) -> bool:
        """Whether each phrase of which a word is kept still says whose it is and how many there are.

        Nor may the words tell of something that was only aimed at.
        """
        sentence = self.sentence
        if any(at - 1 not in credit and sentence.may_be_a_verb(at) and self.is_a_purpose(at) for at in credit):
            return False
        for phrase in (each for each in self._bare if not each.credit.keys().isdisjoint(credit)):
            kept = phrase.credit.keys() & credit.keys()
            if not any(kept == each.credit.keys() for each in self.owners) and not any(
                sentence.text_at(at) == "of" and at < min(kept) and sentence.is_noun(at - 1) for at in phrase.credit
            ):
                lost = (at for at in phrase.credit.keys() - kept if at < max(kept))
                if any(sentence.says_whose(at) or sentence.text_at(at) in SHARES for at in lost):
                    return False
        return True

    def _owners_by_pronoun(self) -> list[Piece]:
        words = ((at, OWNERS.get(word.text)) for at, word in enumerate(self.sentence.words))
        return [Piece(who, {at: 1}, 0, [Phrase(article=ARTICLES.get(who, who))]) for at, who in words if who]

    def _belongings(self) -> Iterator[Piece]:
        """Yields "Tom's walker" for "Tom moves a walker", so that the place that follows can be said of it."""
        sentence = self.sentence
        for owner, thing in pairwise(sorted(self._bare, key=lambda each: each.start)):
            who, what = owner.phrases[0], thing.phrases[0]
            is_person = bool(who.name) or who.article in ("I", "we", "he")
            is_near = 0 < thing.start - owner.end < 4 and sentence.clause[owner.start] == sentence.clause[thing.start]
            noun = re.sub(r"^(?:just |only )?(?:an?|one) ", "", thing.text)
            is_an_object = what.kind not in sentence.index.lexicon.quantities and not sentence.follows_a_link(
                thing.start
            )
            if is_person and is_near and noun != thing.text and is_an_object:
                credit = owner.credit | thing.credit
                yield Piece(f"{possessive(owner.text)} {noun}", credit, 0, [what._replace(owner=who)])

    def is_verb(self, at: int) -> bool:
        """Whether a word that could be a verb is said to happen, and is no noun and no mere purpose."""
        sentence = self.sentence
        is_nominal = sentence.text_at(at + 1) == "of" and sentence.text_at(at - 1) == "the"  # "The end of the turn".
        return (at not in self._inside or is_nominal) and not self.is_a_purpose(at)

    def is_a_purpose(self, at: int) -> bool:
        """In "fluffed the roll to clear the fog" nothing clears, but in "dashed off to grab it" it is grabbed."""
        sentence = self.sentence
        if sentence.text_at(at - 1) != "to" or sentence.is_attempted(at):
            return False
        before = {place for place in range(at) if sentence.clause[place] == sentence.clause[at]}
        is_undone = any(each.start in before for meaning in UNDONE for each in sentence.heard.get(meaning, ()))
        is_told = any(sentence.text_at(place) in ("is", "are", *DENIALS) for place in before)
        return sentence.keyword == "then" or is_undone or is_told

    def subjects(self, verb: int) -> list[Piece]:
        """The phrases that may be the subject of a verb at this place, each with what the guess costs."""
        clause = self.sentence.clause
        before = sorted((each for each in self._bare if each.end <= verb), key=lambda each: each.start)
        free = [each for each in before if not self.sentence.follows_a_link(each.start)]
        if own := [each for each in before if clause[each.start] == clause[verb] and each.text not in RELATIVES]:
            costs = {each.start: AFTER_A_LINK for each in own[-1:]} | {
                each.start: FAR_SUBJECT * (each is not own[-1]) for each in free if each in own
            }
            starts = sorted(each.start for each in own if each in free)
            costs |= dict.fromkeys(starts[1:-1], AFTER_A_LINK)
        else:
            firsts = {clause[each.start]: each.start for each in sorted(free, key=lambda each: -each.start)}
            costs = {start: FAR_SUBJECT * (clause[verb] - number) for number, start in firsts.items()}
            costs = {each.start: AFTER_A_LINK for each in before[-3:]} | costs
            opener = next(word.text for at, word in enumerate(self.sentence.words) if clause[at] == clause[verb])
            if before and opener in (*RELATIVES, ","):
                last = max(before, key=lambda each: each.end)
                costs = {start: cost + AFTER_A_LINK * (opener != ",") for start, cost in costs.items()}
                costs[last.start] = FAR_SUBJECT
        heads = [each for each in self._bare if each.start in costs]
        return [each for each in self.belongings if each.start in costs or each.end == verb] + [
            each._replace(cost=each.cost + costs[head.start])
            for each in self.pieces
            for head in heads
            if each.end <= verb
            and self._is_wording_of(each, head)
            and any(map(is_someone, each.phrases))
            and each not in self.belongings
        ]

    def _is_wording_of(self, piece: Piece, head: Piece) -> bool:
        """It is the phrase with more after it, or with less before its noun."""
        is_owner = self.sentence.text_at(piece.end) == "'s"
        return (piece.start == head.start and piece.end >= head.end) or (
            piece.end == head.end and piece.start > head.start and not is_owner and self.sentence.is_noun(piece.end - 1)
        )

    def has_object(self, verb: int) -> bool:
        """Whether a phrase follows the word that ends here."""
        return any(0 <= each.start - verb <= 1 and not self.sentence.follows_a_link(each.start) for each in self._bare
                   if self.sentence.clause[each.start] == self.sentence.clause[verb - 1])  # fmt: skip
