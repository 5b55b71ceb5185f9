"""Finds rules by id or by words, best match first. Every screen uses `find`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cards.errors import BadInput, did_you_mean
from mission.core import registry
from mission.core.game import Setup
from mission.core.module import Module, Term
from mission.rulebook.book import Rule, features_of, load_rules
from mission.rulebook.ranking import ASKING, FILLERS, Ranking, words_of
from mission.rulebook.text_index import stems_of

AN_ID = re.compile(r"\b([a-z]{2,5})[-\u2010-\u2015 ]?0*(\d{1,4})\b", re.IGNORECASE)
NAMES_A_TERM = re.compile("event|keyword", re.IGNORECASE)
LONGEST_NAME = 2  # A query of up to this many content words may name a card, so packs are searched too.
LONGEST_QUERY = 500
MOST_FOUND = 10
IN_PLAY = 3.5  # How much more a rule of the module in play counts.
GOOD_FIT = 0.42  # The coverage below which the best rule is only the nearest.
MOST_SHOWN, MOST_NAMED = 3, 8


class SearchResult(NamedTuple):
    entries: Sequence[Rule | Term]
    fits: bool = True
    by_id: bool = False

    def caveat(self, query: str) -> str | None:
        if not self.entries:
            return f"No rule matches '{query.strip()[:80]}'. Try other words."
        return None if self.fits else "No rule fits that well. Try other words, if the nearest do not answer it."

    def to_show(self, brief: bool) -> tuple[Sequence[Rule | Term], Sequence[Rule | Term]]:
        """Returns the entries to show in full, and those only to name."""
        count = len(self.entries) if self.by_id else 1 if brief else MOST_SHOWN
        return self.entries[:count], self.entries[count : MOST_SHOWN if brief else MOST_NAMED]

    def to_json(self) -> list[dict[str, object]]:
        return [
            {"id": each.id, "title": each.title, "kind": each.kind.lower(), "text": each.text, "fits": self.fits}
            for each in self.entries
        ]


def heading(entry: Rule | Term) -> str:
    return f"{entry.id} {entry.title}" if isinstance(entry, Rule) else f"{entry.kind}: {entry.title}"


def see_also(entries: Sequence[Rule | Term]) -> str:
    return "See also: " + "; ".join(map(heading, entries))


def find(
    query: str, playing: Module | None = None, packs: Sequence[str] = (), setup: Setup | None = None
) -> SearchResult:
    """Searches the rules, preferring those of the module in play, and the Events and keywords of the packs."""
    query, rules = query[:LONGEST_QUERY], load_rules()
    if named := by_id(query, rules):
        return SearchResult(named, by_id=True)
    own = _families_of(playing, rules) if playing else set()
    scores = _ranking(rules).scores(query)
    scores.sort(key=lambda score: -score.points * (IN_PLAY if score.rule.family in own else 1))
    ranked = [score.rule for score in scores]
    fits = any(score.coverage >= GOOD_FIT for score in scores[:3])
    if fits and len(_content_words(query)) > LONGEST_NAME and not NAMES_A_TERM.search(query):
        return SearchResult(ranked[:MOST_FOUND])  # Packs take longer to read than the rulebook.
    terms = [term for module in ([playing] if playing else registry.modules()) for term in module.terms(packs, setup)]
    asked_for, mentioned = _terms_in(query, terms)
    place = 2 if fits else 0
    entries: list[Rule | Term] = [*asked_for, *ranked[:place], *mentioned, *ranked[place:]]
    return SearchResult(entries[:MOST_FOUND], fits or bool(asked_for or mentioned))


def by_id(query: str, rules: Sequence[Rule]) -> list[Rule]:
    """The rules that the query names, if it is nothing but ids: "OBJ-6", "[obj 6]", "obj6, END-3"."""
    if re.search(r"\w", AN_ID.sub("", query)):
        return []
    known = {rule.id: rule for rule in rules}
    families = {rule.family for rule in rules}
    found = []
    for match in AN_ID.finditer(query):
        rule_id = f"{match[1].upper()}-{match[2]}"
        if rule_id in known:
            found.append(known[rule_id])
        elif match[1].upper() in families or "-" in match[0]:
            raise BadInput(f"There is no rule {rule_id}.{did_you_mean(rule_id, known)}")
        else:
            return []  # Words with a number, such as "range 0".
    return found


@lru_cache(maxsize=1)
def _ranking(rules: tuple[Rule, ...]) -> Ranking:
    return Ranking(rules)


def _families_of(module: Module, rules: Sequence[Rule]) -> set[str]:
    """Returns the rule id prefixes that the module names, and those in its folder that no module names."""
    named = {family for each in registry.modules() for family in each.rule_families}
    folder = features_of(module)
    files = {file for file in {rule.file for rule in rules} if file.is_relative_to(folder)}
    return {*module.rule_families, *({rule.family for rule in rules if rule.file in files} - named)}


def _content_words(text: str) -> list[str]:
    return [word for word in words_of(text) if word not in FILLERS and word not in ASKING]


def _terms_in(query: str, terms: Sequence[Term]) -> tuple[list[Term], list[Term]]:
    """Returns the terms that the query asks for, and those that it only mentions or partly names."""
    texts = [query, *(text for term in terms for text in (term.title, f"{term.kind} card"))]
    said, *others = map(set, stems_of([" ".join(_content_words(text)) for text in texts]))
    asked_for, mentioned = [], []
    for term, name, kind in zip(terms, others[::2], others[1::2], strict=True):
        rest = said - kind
        if name and name <= said and (rest <= name or term.kind.lower() in query.lower()):
            asked_for.append(term)
        elif (len(name) > 1 and name <= said) or (rest and rest <= name):
            mentioned.append(term)
    return asked_for, mentioned
