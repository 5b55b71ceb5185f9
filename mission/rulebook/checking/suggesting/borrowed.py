"""Drafts clauses from the worked examples that are nearest a scenario, with the writer's numbers, people and nouns."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from mission.rulebook.checking.reading.lexicon import split_words
from mission.rulebook.checking.suggesting.amounts import BLANK, amounts_in, numberings, with_amounts
from mission.rulebook.checking.suggesting.casting import PART, castings, with_people
from mission.rulebook.checking.suggesting.gist import SPEAKER, Gist
from mission.rulebook.checking.suggesting.plainer import tidied
from mission.rulebook.checking.suggesting.sentence import DENIALS, JOINTS, PERSON, Draft, Sentence
from mission.rulebook.checking.suggesting.step_index import LIGHT_VERBS, stem_of
from mission.rulebook.checking.suggesting.worked_examples import ExampleStep, examples_of
from mission.rulebook.ranking import FILLERS

NOUN = re.compile(r"\[(.*?)\]")
ROLES = ("noun", "verb", "state", "name", "try")
PASSED_OVER = frozenset(["rather", "instead", "before", "without"])  # What follows these is not said to be done.
MOST_OF_A_LINE = 3
CUE, ELSEWHERE = 0.9, 0.7  # How far a word is conveyed by a cue, and from another clause.
# What a draft costs, in the units of a word's worth.
STEP, OTHER_KEYWORD, OTHER_DENIAL = 0.45, 0.9, 0.5
FAR = 2.0  # For an example that is nothing like the scenario.
NEW_WORD, NEW_CLAIM, NEW_TITLE = 0.2, 0.45, 1.6
TOLD_ELSEWHERE = 0.4  # The share of that cost which is paid for a word that another step has.
NEARLY_AS_GOOD = 0.4


class Borrowed(NamedTuple):
    """The drafts from one example, each with the place of its step there."""

    drafts: list[tuple[int, Draft]]
    distance: float  # What the example costs. Each draft's cost includes it.


class Borrower:
    def __init__(self, sentence: Sentence, gist: Gist) -> None:
        self.sentence, self.gist = sentence, gist
        self._amounts = list(amounts_in(sentence))
        self._people = gist.people
        if not sentence.index.has_sides:  # A new name would bring in a new piece, and "Sam" may only be its player.
            is_new = sentence.keyword == "given" or not sentence.names
            self._people = [
                each for each in gist.people if each in sentence.names or (is_new and f"{each}'s" not in sentence.text)
            ]
        names = (each for some in sentence.heard.values() for each in some if sentence.index.is_setting(each.sense))
        # A game's name may also be a common noun.
        self._settings = {each.start for each in names if each.end == each.start + 1 and each.text.istitle()}
        self._by_stem = defaultdict[str, list[dict[int, float]]](list)
        for at, stem in enumerate(sentence.stems):
            self._by_stem[stem].append({at: 1})
        for start, end, text, trust in sentence.others:
            self._by_stem[stem_of(text)].append(dict.fromkeys(range(start, end), trust))

    def borrowed(self) -> Iterator[Borrowed]:
        sentence = self.sentence
        query = dict.fromkeys(self.gist.words, 1.0) | {word: 0.5 + trust for word, trust in sentence.query.items()}
        for example, nearness in examples_of(sentence.index.language).nearest(query, self.gist.terms):
            distance = FAR * (1 - nearness)
            lines = (each for each in example.lines if self._may_serve(each, nearness))
            drafts = [
                (line.place, draft._replace(core=(example.title, line.place)))
                for line in lines
                for draft in self._drafts(line, distance)
            ]
            yield Borrowed(drafts, distance)

    def _may_serve(self, line: ExampleStep, nearness: float) -> bool:
        """A When may tell of a position, though not with an example's first step, which says what is played."""
        is_a_position = (line.keyword, self.sentence.keyword) == ("given", "when") and line.place > 1
        return line.keyword == self.sentence.keyword or (is_a_position and nearness == 1)

    def _drafts(self, line: ExampleStep, distance: float) -> list[Draft]:
        def score(draft: Draft) -> float:
            same = sum(word.text in written for word in split_words(draft.text) if word.written.istitle())
            return self.sentence.gain(draft.credit) - draft.cost + same

        written = {word.text for word in self.sentence.words} - FILLERS
        cost = STEP + distance + OTHER_KEYWORD * (line.keyword != self.sentence.keyword)
        figures = "|".join(["[0-9]+", *(rf"^{re.escape(each)}\b" for each in self._people if each != SPEAKER)])
        by_numbers = defaultdict[tuple[str, ...], list[Draft]](list)
        for draft in (each for wording in line.wordings for each in self._filled(wording, line.cues, cost, distance)):
            # Only the nearest example is trusted where the step has no word of it.
            if not distance or self.sentence.gain(draft.credit) > PERSON:
                by_numbers[tuple(re.findall(figures, draft.text))].append(draft)
        # Which number or person is right shows only beside the example's other steps, so each keeps its best wordings.
        ranked = (sorted(some, key=score, reverse=True)[:MOST_OF_A_LINE] for some in by_numbers.values())
        return [each for some in ranked for each in some if score(each) > score(some[0]) - NEARLY_AS_GOOD]

    def _filled(self, wording: str, cues: Sequence[str], cost: float, distance: float) -> Iterator[Draft]:
        plain = PART.sub("", self._with_nouns(wording))
        for amounts, misfit in numberings(self.sentence, self._amounts, plain, cues):
            counted = [at for each in amounts for at in each.places]
            if matched := self._matched(BLANK.sub("", plain), cues, counted):
                (credit, start), added = self._focused(matched[0], counted), matched[1]
                place = sum(credit) / max(1, len(credit))
                for cast in castings(self.sentence, self._people, wording, start):
                    text = tidied(with_people(self._with_nouns(with_amounts(wording, amounts)), cast.people))
                    yield Draft(
                        text,
                        {**credit, **cast.credit},
                        cost + misfit * (1 + distance) + added + cast.cost,
                        place,
                        True,
                        None,
                        True,
                    )

    def _with_nouns(self, text: str) -> str:
        return NOUN.sub(lambda found: self.gist.noun_for(found[1]), text)

    def _matched(
        self, text: str, cues: Sequence[str], counted: Collection[int]
    ) -> tuple[dict[int, float], float] | None:
        """Returns the words that the text conveys and the cost of what it adds, unless it contradicts the step."""
        sentence, credit, cost = self.sentence, dict.fromkeys(counted, 1.0), 0.0
        words, done, is_denied = split_words(text), 0, False
        denies = any(word.text in DENIALS for word in words)
        for at, word in enumerate(words):
            is_denied = (word.text in DENIALS and " until " not in text) or (is_denied and word.text not in JOINTS)
            heard = [each for each in sentence.index.lexicon.senses(words, at) if each[0].role in ROLES]
            end = max((end for _, end in heard), default=at + 1)
            senses = [sense for sense, stop in heard if stop == end and sense.meaning not in ("", *LIGHT_VERBS)]
            if settings := [sense for sense, _ in heard if word.written.istitle() and sentence.index.is_setting(sense)]:
                senses = settings
            if word.text in DENIALS or not word.text.isalnum() or (not senses and word.text in FILLERS):
                continue
            found = [*self._by_stem[stem_of(word.text)]]
            found += [each.credit for sense in senses for each in sentence.heard.get(sense.meaning, ())]
            found = [each for each in found if not sentence.marks_over(min(each), PASSED_OVER)]
            found = [each for each in found if settings or not self._settings >= each.keys()]
            is_claim = bool(senses) and all(sense.role in ("verb", "state") for sense in senses) and at >= done
            if found:
                alike = [each for each in found if bool(self._denials(min(each), counted)) == is_denied]
                if not alike and (is_claim or (is_denied and any(each.role != "noun" for each in senses))):
                    return None
                best = max(alike or found, key=lambda each: sentence.gain(each, credit) - _apart(each, credit))
                credit |= best | dict.fromkeys(self._denials(min(best), counted) if is_denied else (), 1)
            elif settings:
                return None
            elif at >= done:
                is_told = not self.gist.terms.isdisjoint({stem_of(word.text), *(sense.meaning for sense in senses)})
                cost += NEW_TITLE * (word.written.istitle() and not is_told)
                cost += (NEW_CLAIM if is_claim else NEW_WORD) * (TOLD_ELSEWHERE if is_told else 1)
            done = max(done, end)
        cued = self._cued(cues, counted, credit)
        cost /= 2 if cued.keys() - credit.keys() else 1
        credit = cued | credit
        if sentence.keyword == "then" and all(sentence.is_noun(at) or sentence.worth[at] <= PERSON for at in credit):
            cost += sentence.gain(credit) / 2  # It speaks of the same thing, but may say anything of it.
        is_lost = any(mark not in credit for at in credit for mark in self._denials(at, counted))
        if is_lost and not denies and sentence.keyword == "then":
            return None
        is_added = denies and not cued and not any(sentence.text_at(at) in DENIALS for at in credit)
        return credit, cost + OTHER_DENIAL * (is_added or (is_lost and not denies))

    def _denials(self, at: int, counted: Collection[int]) -> list[int]:
        """The "no" of "no Hits" is not a denial once it has become the number 0."""
        sentence = self.sentence
        after = [at + 1] * (sentence.text_at(at + 1) == "not" and sentence.text_at(at) in ("can", "may", "must"))
        return [mark for mark in (*sentence.marks_over(at, DENIALS), *after) if mark not in counted]

    def _cued(self, cues: Sequence[str], counted: Collection[int], near: Mapping[int, float]) -> dict[int, float]:
        credit: dict[int, float] = {}
        for cue in cues:
            found = self._by_stem[stem_of(cue.lstrip("!").lower())]
            alike = [each for each in found if bool(self._denials(min(each), counted)) == cue.startswith("!")]
            if best := min(alike, key=lambda each: _apart(each, near), default=None):
                credit |= dict.fromkeys((*best, *self._denials(min(best), counted)), CUE * max(best.values()))
        return credit

    def _focused(self, credit: Mapping[int, float], counted: Collection[int]) -> tuple[dict[int, float], int]:
        """Words outside the clauses that the draft is most about count for less. Also returns where it starts."""
        sentence, clause = self.sentence, self.sentence.clause
        main = max(
            {clause[at] for at in credit},
            key=lambda each: sentence.gain({at: credit[at] for at in credit if clause[at] == each}),
            default=0,
        )
        own = {main, *(clause[at] for at in counted)}
        start = min(counted or [at for at in credit if clause[at] == main], default=0)
        return {at: each * (1 if clause[at] in own else ELSEWHERE) for at, each in credit.items()}, start


def _apart(found: Mapping[int, float], credit: Mapping[int, float]) -> float:
    """Of two words that are alike, the one nearer to the rest is meant."""
    return 0.01 * min((abs(at - min(found)) for at in credit), default=0)
