"""Scores rules against a question in a player's words."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from cards.files import read_text
from mission.rulebook.book import Rule
from mission.rulebook.questions import RuleQuestions, read_questions
from mission.rulebook.text_index import Index, stems_of

THESAURUS = Path(__file__).with_name("thesaurus.txt")
WORD = re.compile(r"[^\W_]+")
FILLERS = frozenset(
    WORD.findall("""
        a about actually allowed also am an and any anything are aren as at be been being but by can cannot cant could
        d did didn do does doesn doesnt doing don dont exactly explain for from get gets getting got had happen
        happens has have he her him his i if im in is isn it its just ll m may me mean means my of ok okay on or our
        please re really rule rules s she should so some supposed t tell than that the them then there these they this
        those to us ve was we were what whats will with work works would you your
    """)
)
# These words help to match a stored question, but say nothing about a rule's subject.
ASKING = frozenset(WORD.findall("how when where which who why many much need must not no still"))
NUMBERS = re.compile(r"\d+|one|two|three|four|five|six")
MOST_WORDS = 40
LONGEST_PHRASE = 4
SHORTEST_TYPO = 5

# The weight of each part of a rule.
TITLE, ABOUT, KEYWORDS, QUESTIONS, TEXT, EXAMPLES = 2.0, 1.0, 1.0, 0.7, 0.7, 0.2
# The weight of each kind of evidence, where an exact word of the question counts as 1.
SYNONYM, TYPO, PAIR, NEAREST_QUESTION, COVERAGE = 0.75, 0.8, 0.2, 0.5, 0.5
OFF_TOPIC = 0.6  # The factor for a rule when the question has none of its `Only:` words.
SHARED = 0.3  # A synonym's weight is spread over a phrase's words, so that it is not counted once for each.
NUMBER = 0.6  # Numbers count less, since they mostly come from the player's own game.


class RuleMatch(NamedTuple):
    rule: Rule
    points: float
    coverage: float  # The share of the question that the rule speaks of, with rare words counting most.


class Word(NamedTuple):
    text: str
    readings: dict[str, float]  # The words that it may mean, each with a weight.


def words_of(text: str) -> list[str]:
    return WORD.findall(text.lower())[:MOST_WORDS]


def read_thesaurus() -> dict[tuple[str, ...], list[str]]:
    """Maps the stems of a player's words to the rulebook's words."""
    lines = (line.partition(": ") for line in read_text(THESAURUS).splitlines() if not line.startswith("#"))
    pairs = [(said, meant) for meant, _, others in lines for said in others.split(", ")]
    thesaurus = defaultdict(list)
    for stems, (_, meant) in zip(stems_of([said for said, _ in pairs]), pairs, strict=True):
        thesaurus[stems].append(meant)
    return dict(thesaurus)


class Ranking:
    def __init__(self, rules: Sequence[Rule]) -> None:
        files = dict.fromkeys(rule.file for rule in rules)
        asked = {rule_id: each for file in files for rule_id, each in read_questions(file).items()}
        self.rules = rules
        self._asked = [asked.get(rule.id, RuleQuestions()) for rule in rules]
        self._rows = [
            (
                f"{rule.family} {rule.title}",
                each.about or rule.feature,
                " ".join([rule.keywords, *rule.options]),
                " ".join(each.questions),
                rule.text,
                " ".join(scenario.name for scenario in rule.scenarios),
            )
            for rule, each in zip(rules, self._asked, strict=True)
        ]
        self._whole = Index(self._rows, (TITLE, ABOUT, KEYWORDS, QUESTIONS, TEXT, EXAMPLES))
        questions = [
            (at, text, each.about) for at, each in enumerate(self._asked) for text in (rules[at].title, *each.questions)
        ]
        self._owners = [at for at, _, _ in questions]
        self._questions = Index([row[1:] for row in questions], (1, 0.5))
        self._thesaurus = read_thesaurus()

    def scores(self, question: str) -> list[RuleMatch]:
        """Scores each rule that has any of the question's words. The result is not sorted."""
        typed = words_of(question)
        words = list({word.text: word for word in self._read(typed)}.values())
        points, covered, nearness = (defaultdict[int, float](float) for _ in range(3))
        whole_worth = 0.0
        for word in words:
            worth, found = self._look_up(word, self._whole)
            if word.text not in ASKING:
                whole_worth += worth
                for at, match in found.items():
                    points[at] += worth * match
                    covered[at] += worth * min(1, match)
            worth, found = self._look_up(word, self._questions)
            for at, match in found.items():
                nearness[at] += worth * match
        for pair in dict.fromkeys(pairwise(typed)):
            if not FILLERS.issuperset(pair):
                found = self._whole.matches(" ".join(pair))
                for at in found.keys() & points.keys():
                    points[at] += PAIR * self._whole.rarity(len(found)) * found[at]
        nearest = defaultdict[int, float](float)
        for at, near in nearness.items():
            nearest[self._owners[at]] = max(nearest[self._owners[at]], near)
        unmatched = self._unmatched_only_lists(" ".join(typed))
        scores = []
        for at, each in points.items():
            coverage = covered[at] / whole_worth
            total = (each + NEAREST_QUESTION * nearest[at]) * coverage**COVERAGE
            scores.append(
                RuleMatch(self.rules[at], total * (OFF_TOPIC if self._asked[at].only in unmatched else 1), coverage)
            )
        return scores

    def knows(self, phrase: str) -> bool:
        """Whether the rulebook, or the players' words for it, have this phrase."""
        return phrase in FILLERS or bool(self._whole.matches(phrase)) or stems_of([phrase])[0] in self._thesaurus

    def is_in_a_title(self, phrase: str) -> bool:
        return any(f" {phrase.lower()} " in f" {' '.join(words_of(rule.title))} " for rule in self.rules)

    def _look_up(self, word: Word, index: Index) -> tuple[float, dict[int, float]]:
        """Returns the word's weight, and how well each row matches it."""
        found: dict[int, float] = {}
        trusted: dict[int, float] = {}
        for reading, trust in word.readings.items():
            for at, match in index.matches(reading).items():
                found[at] = max(found.get(at, 0), trust * match)
                trusted[at] = max(trusted.get(at, 0), trust**3)
        return index.rarity(sum(trusted.values())) * (NUMBER if NUMBERS.fullmatch(word.text) else 1), found

    def _read(self, typed: Sequence[str]) -> Iterator[Word]:
        stems = [" ".join(each) for each in stems_of(typed)]
        words = [Word(text, {text: 1.0}) for text in typed]
        for start in range(len(typed)):
            for end in range(start + 1, min(start + LONGEST_PHRASE, len(typed)) + 1):
                sharing = [word for word in words[start:end] if word.text not in FILLERS]
                for meant in self._thesaurus.get(tuple(stems[start:end]), ()):
                    for word in sharing:
                        word.readings.setdefault(meant, SYNONYM / len(sharing) ** SHARED)
        for word in words:
            if word.text not in FILLERS:
                if len(word.readings) == 1 and not self._whole.matches(word.text):
                    word.readings.update(dict.fromkeys(self._respelt(word.text, word is words[-1]), TYPO))
                yield word

    def _respelt(self, word: str, is_last: bool) -> list[str]:
        """Guesses what an unknown word means. The last word may be unfinished, so it is also tried as a prefix."""
        known = [each for each in self._spellings if each[0] == word[0]]
        begun = [each for each in known if each.startswith(word)][:5] if is_last and len(word) > 2 else []
        near = get_close_matches(word, known, n=2, cutoff=0.84) if len(word) >= SHORTEST_TYPO else []
        meant = (each for stems in stems_of(near) for each in self._thesaurus.get(stems, ()))
        return begun or [*near, *meant]

    @cached_property
    def _spellings(self) -> list[str]:
        texts = [read_text(THESAURUS), *(part for row in self._rows for part in row)]
        return sorted(set(WORD.findall(" ".join(texts).lower())))

    def _unmatched_only_lists(self, question: str) -> set[str]:
        """The `Only:` lists of which the question has no word."""
        lists = list({each.only for each in self._asked if each.only})
        said, *wanted = stems_of([question, *lists])
        return {only for only, stems in zip(lists, wanted, strict=True) if set(said).isdisjoint(stems)}
