"""A refused step as words: what each may mean, how much it matters, and which of them are denied."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from mission.core.gherkin import Keyword
from mission.rulebook.checking.reading.english import ORDINALS
from mission.rulebook.checking.reading.lexicon import Sense, StepWord, number_of, split_words
from mission.rulebook.checking.suggesting.other_words import IDIOM, SYNONYM, is_name, other_words
from mission.rulebook.checking.suggesting.step_index import LIGHT_VERBS, StepIndex, stem_of
from mission.rulebook.ranking import FILLERS, WORD

MOST_WORDS = 60
RELATIVES = ("which", "who")
JOINTS = frozenset(
    WORD.findall("and but then while because although though until unless before after when once so since whereas if")
) | {*RELATIVES, "except", "where", ",", ";", ":", "(", ")", "-"}
DENIALS = frozenset(WORD.findall("not no never nobody nothing none neither nor nowhere hardly unable"))
# What follows these is not said to be so, and is not plainly denied either.
DOUBTS = frozenset(
    WORD.findall("before will would unless until if whether rather instead almost nearly except without")
)
DUTIES = frozenset(["must"])
LIGHT_WORDS = frozenset(WORD.findall("get gets got go goes have has is are do does take takes make makes can not"))
WORTH = {"number": 1.5, "order": 1.0, "name": 1.3, "verb": 1.0, "state": 1.0, "noun": 0.7, "try": 0.8, "times": 1.2}
WORTH |= {"manner": 0.4, "everyone": 0.6, "only": 0.5, "last": 0.5, "both": 0.6, "can": 0.5, "link": 0.15}
WORTH |= {"pronoun": 0.15}
SMALL, PERSON, UNKNOWN, DENIAL = 0.06, 0.3, 0.7, 1.2
SHORT = 9  # Words.
SETTING = 2.5  # The worth of a name that says which game is played.
REASONS = ("because", "since", "though", "although")  # Their clauses explain the claim, and are not part of it.
ASIDE = 0.3


class Draft(NamedTuple):
    """A clause that may stand for a part of the step."""

    text: str
    credit: Mapping[int, float]  # How far it conveys the word at each place, from 0 to 1.
    cost: float  # For what it adds or rearranges.
    place: float  # Where its verb stands in the step.
    is_guess: bool = False  # Whether it is put in words or in an order that are not the writer's.
    core: object = None  # Drafts that stand instead of each other have the same.
    is_borrowed: bool = False  # Whether it is a step of a worked example.


class Heard(NamedTuple):
    """A meaning that some of the words may have."""

    sense: Sense
    start: int
    end: int
    trust: float
    text: str

    @property
    def credit(self) -> dict[int, float]:
        return dict.fromkeys(range(self.start, self.end), self.trust)


class Sentence:
    def __init__(self, keyword: Keyword, text: str, index: StepIndex, names: Sequence[str]) -> None:
        self.keyword, self.text, self.index, self.names = keyword, text, index, names
        self.words = split_words(text)[:MOST_WORDS]
        self.stems = [stem_of(word.text) for word in self.words]
        self._named = {word.text for name in names for word in split_words(name)}
        self.others = list(other_words(self.words, index, names, keyword))
        self.heard: dict[str, list[Heard]] = defaultdict(list)  # By meaning.
        self.worth = [self._own_worth(at) for at in range(len(self.words))]
        self._hear()
        terms = (each for some in self.heard.values() for each in some if each.sense.role in WORTH)
        inside = {at for each in terms for at in range(each.start + 1, each.end - 1)}  # As in "Take and Hold".
        self.joints = {at for at, word in enumerate(self.words) if word.text in JOINTS} - inside
        self.clause = [sum(joint <= at for joint in self.joints) for at in range(len(self.words))]
        asides = {self.clause[at] for at, word in enumerate(self.words) if word.text in REASONS and at}
        self.worth = [worth * (ASIDE if self.clause[at] in asides else 1) for at, worth in enumerate(self.worth)]
        spans = [each for some in self.heard.values() for each in some if each.trust == 1]
        self._nouns = {at for each in spans if each.sense.role == "noun" for at in each.credit}
        self._compounds = [each.credit.keys() for each in spans if each.sense.role in ("noun", "name")]
        self._marks = [at for at in range(len(self.words)) if self._is_mark(at)]

    @property
    def figures(self) -> set[int]:
        """The places of the numbers, names and sides that the step rests on."""
        return {at for at in range(len(self.words)) if self.says_whose(at) and self.worth[at] >= WORTH["noun"] / 2}

    @cached_property
    def mendings(self) -> list[tuple[int, int, str, float]]:
        """The likeliest other wording for each run of words that the language cannot take as it stands."""
        chosen: list[tuple[int, int, str, float]] = []
        for start, end, text, trust in self.others:
            is_known = any(stop >= end for _, stop in self.index.lexicon.senses(self.words, start))
            is_wanted = not is_known if trust >= IDIOM else self.is_unknown(start) or text in self.names
            if is_wanted and all(end <= each[0] or each[1] <= start for each in chosen):
                chosen.append((start, end, text, trust))
        return chosen

    def credit_of(self, places: Iterable[tuple[int, float]]) -> dict[int, float]:
        """A plain word that stands for an idiom conveys all of the idiom's words."""
        ends = {at: end for start, end, _, _ in self.mendings for at in range(start, end)}
        return {
            each: trust for at, trust in places for each in range(at, ends.get(at, at + 1) if trust < 1 else at + 1)
        }

    @property
    def is_short(self) -> bool:
        return len(self.words) <= SHORT

    def text_at(self, at: int) -> str:
        return self.words[at].text if 0 <= at < len(self.words) else ""

    def is_spare(self, at: int) -> bool:
        """Whether the word is no part of the clause's frame, as an adjective or a second noun is not."""
        roles = self._roles_at(at)
        return (
            not self.is_name(at)
            and not roles & {"verb", "pronoun", "must", "if", "can", "try"}
            and not ("noun" in roles and not self.is_noun(at + 1) and not self.is_noun(at - 1))
        )

    def _roles_at(self, at: int) -> set[str]:
        return {each.sense.role for some in self.heard.values() for each in some if at in each.credit}

    def may_be_a_verb(self, at: int) -> bool:
        return self.is_unknown(at) or bool(self._roles_at(at) & {"verb", "is", "state", "can", "will", "must"})

    def may_be_a_clause(self, start: int) -> bool:
        return any(
            self.may_be_a_verb(at) and not (self.is_noun(at) and self.text_at(at + 1) in ("", *JOINTS))
            for at in range(start, len(self.words))
            if self.clause[at] == self.clause[start]
        )

    def may_be_finite(self, at: int) -> bool:
        senses = self.index.lexicon.senses(self.words, at)
        return any(sense.role == "verb" and sense.form in ("present", "past") for sense, _ in senses)

    def is_a_deed(self, at: int) -> bool:
        verbs = (each for some in self.heard.values() for each in some if each.sense.role == "verb")
        meanings = {each.sense.meaning for each in verbs if each.start == at and each.trust > SYNONYM}
        return bool(meanings) and meanings.isdisjoint(LIGHT_VERBS)

    def leaves_a_verb_hanging(self, credit: Mapping[int, float]) -> bool:
        """Whether the words end as "she gets" does, with the rest of "she gets closer" left out."""
        last = max(credit)
        is_more = last + 1 < len(self.words) and self.clause[last + 1] == self.clause[last]
        is_needed = is_more and not self._roles_at(last + 1) & {"link", "filler", "manner"}
        return is_needed and self.text_at(last) in LIGHT_WORDS and not self.text_at(last + 1).endswith("ly")

    def left_out(self, credit: Mapping[int, float]) -> list[str]:
        """The clauses whose numbers the words do not convey."""
        lost = {
            self.clause[at]
            for at in self.figures - credit.keys()
            if number_of(self.text_at(at)) is not None or self.text_at(at) in ORDINALS
        }
        clauses = ([word for at, word in enumerate(self.words) if self.clause[at] == each] for each in sorted(lost))
        return [self.spell(each[each[0].text in JOINTS :]) for each in clauses]

    def is_mostly(self, credit: Mapping[int, float]) -> bool:
        """Whether the words convey most of what is understood of their clauses."""
        clauses = {self.clause[at] for at in credit}
        known = (at for at, clause in enumerate(self.clause) if clause in clauses and not self.is_unknown(at))
        return self.gain(credit) >= 0.5 * sum(self.worth[at] for at in known)

    def says_whose(self, at: int) -> bool:
        sides = (each for some in self.heard.values() for each in some if each.sense.role == "name")
        is_a_side = any(at in each.credit and not self.index.is_setting(each.sense) for each in sides)
        is_a_count = number_of(self.text_at(at)) is not None and self.text_at(at) != "one"
        is_a_turn = self.text_at(at) in ORDINALS[1:] and self.text_at(at + 1) in ("turn", "round")
        return is_a_side or is_a_count or is_a_turn or self.is_name(at)

    def follows_a_link(self, at: int) -> bool:
        before = self.text_at(at - 1)
        return before == "of" or (before != "with" and "link" in self._roles_at(at - 1))

    def is_attempted(self, verb: int) -> bool:
        """Whether the verb follows words such as "tries to" or "has to"."""
        return bool(self._roles_at(verb - 1) & {"try", "must", "will", "able", "unable"})

    def _is_mark(self, at: int) -> bool:
        """In "nothing but a Suppress" and "no more than 2", the first word denies nothing."""
        after = [word.text for word in self.words[at + 1 : at + 3]]
        if self.words[at].text in ("will", "would"):  # What is yet to come is not part of a position.
            return self.keyword == "given"
        return self.words[at].text in DENIALS | DOUBTS | DUTIES and after[:1] != ["but"] and after[1:] != ["than"]

    def parts_words(self, credit: Mapping[int, float]) -> bool:
        """Whether only a part of a noun is kept, such as "Soldier" of "Soldier turn"."""
        longest = (each for each in self._compounds if not any(each < other for other in self._compounds))
        return any(not each.isdisjoint(credit) and max(each) not in credit for each in longest)

    def joins_clauses(self, places: Sequence[int]) -> bool:
        """Whether there is a comma or an "and" among the words, other than in a list of numbers."""
        return any(at in self.joints and number_of(self.words[after].text) is None for at, after in pairwise(places))

    def is_noun(self, at: int) -> bool:
        return at in self._nouns

    def parts_numbers(self, credit: Mapping[int, float]) -> bool:
        """Whether a number is kept without the noun that it counts, so that it would count something else."""
        labelled = (at for at in credit if self.is_noun(at) and at + 1 not in credit and not self.is_noun(at + 2))
        if any(self.text_at(at + 1).isdigit() and not self.words[at].text.endswith("s") for at in labelled):
            return True  # As in "the end of round 2".
        for at in (at for at in credit if number_of(self.words[at].text) is not None):
            counted_word = self.text_at(at + 1)
            if (
                counted_word.endswith("s")
                and at + 1 not in credit
                and self.is_unknown(at + 1)
                and not self.is_noun(at + 2)
            ):
                return True
            if self.is_noun(at - 1) and at - 1 not in credit and not self.is_noun(at + 1):
                return True  # As in "turn six".
            after = [
                each for each in range(at + 1, min(at + 3, len(self.words))) if self.clause[each] == self.clause[at]
            ]
            counted = next((each for each in after if self.is_noun(each) or self.words[each].text in FILLERS), None)
            is_a_share = counted is not None and self.words[counted].text == "of"
            if counted is not None and counted not in credit and (self.is_noun(counted) or is_a_share):
                return True
        return False

    def is_name(self, at: int) -> bool:
        return is_name(self.words[at], self.index, self._named)

    def is_unknown(self, at: int) -> bool:
        return not (self.index.knows(self.words[at].text) or self.is_name(at))

    def _own_worth(self, at: int) -> float:
        text = self.words[at].text
        if number_of(text) is not None:
            return WORTH["noun" if text == "one" else "number"]
        if text in ORDINALS:
            return WORTH["order"]
        if text in DENIALS:
            return DENIAL
        if self.is_name(at):
            return WORTH["name"]
        if text in ("i", "me", "my", "we", "our", "he", "she", "his", "her"):
            return PERSON
        return UNKNOWN if text.isalpha() and not self.index.lexicon.knows(text) and text not in FILLERS else SMALL

    def _hear(self) -> None:
        lexicon = self.index.lexicon
        for at in range(len(self.words)):
            for sense, end in lexicon.senses(self.words, at):
                if sense.role == "verb" and sense.word and all(each.text != sense.word for each in self.words[end:]):
                    continue
                self.heard[sense.meaning].append(Heard(sense, at, end, 1, self.spell(self.words[at:end])))
                worth = SMALL if sense.meaning in LIGHT_VERBS else WORTH.get(sense.role, SMALL)
                if self.index.is_setting(sense):
                    worth = SETTING if self.words[at].written[0].isupper() else worth
                for place in range(at, end):
                    self.worth[place] = max(self.worth[place], worth / (end - at))
        for at, end, text, trust in self.others:
            words = split_words(text)
            for sense, stop in lexicon.senses(words, 0):
                if stop == len(words) and not (sense.role == "verb" and sense.word):
                    self.heard[sense.meaning].append(Heard(sense, at, end, trust, text))

    @property
    def query(self) -> dict[str, float]:
        """The words to look up, each with how far it is trusted."""
        meant = {each.sense.meaning: each.trust for some in self.heard.values() for each in reversed(some)}
        others = {text: trust for _, _, text, trust in self.others}
        typed = {word.text: 1.0 for word in self.words if word.text.isalpha()}
        return {word: trust for word, trust in (meant | others | typed).items() if WORD.search(word)}

    def gain(self, credit: Mapping[int, float], before: Mapping[int, float] | None = None) -> float:
        """How much of the sentence the words convey, beyond what has been conveyed before."""
        return sum(self.worth[at] * max(0, each - (before or {}).get(at, 0)) for at, each in credit.items())

    def marks_over(self, at: int, marks: frozenset[str]) -> list[int]:
        """The places of those marks, such as "not", that stand before this word in its clause."""
        before = (each for each in self._marks if each < at and self.clause[each] == self.clause[at])
        return [each for each in before if self.words[each].text in marks]

    def keeps_sense(self, credit: Mapping[int, float]) -> bool:
        """Whether each word that is kept still has the "not" or the "unless" that stood over it."""
        if any(self.text_at(at) == "can" and self.text_at(at + 1) == "not" and at + 1 not in credit for at in credit):
            return False
        kept = (at for at in credit if self.worth[at] > PERSON)
        return all(mark in credit for at in kept for mark in self.marks_over(at, DENIALS | DOUBTS | DUTIES))

    def spell(self, words: Sequence[StepWord]) -> str:
        """Writes words out, with the writer's own hyphens and spacing between those that were neighbours."""
        parts = [word.written for word in words[:1]]
        for before, word in pairwise(words):
            between = self.text[before.end : word.start] if before.end <= word.start else " "
            is_joined = between == "-" or (not between and word.text not in ("not", "are", "have", "will"))
            parts += ["" if word.text in ("'s", ",") else between if is_joined else " ", word.written]
        return re.sub("^[ ,;]+|[ ,;.]+$", "", "".join(parts))

    def unknown_words(self) -> list[str]:
        return list(dict.fromkeys(word.written for at, word in enumerate(self.words) if self.is_unknown(at)))
