"""Finds rules by id or by words, and cards by name, best match first. Every screen uses `find`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cards.errors import BadInput, did_you_mean
from mission.core import registry
from mission.core.card_terms import CardTerm
from mission.core.game import Setup
from mission.core.module import Module, Term
from mission.rulebook.book import Rule, features_of, load_rules
from mission.rulebook.card_names import NamedCard, cards_named
from mission.rulebook.ranking import ASKING, FILLERS, Ranking, words_of
from mission.rulebook.text_index import stems_of

AN_ID = re.compile(r"\b([a-z]{2,5})[-\u2010-\u2015 ]?0*(\d{1,4})\b", re.IGNORECASE)
LONGEST_QUERY = 500
MOST_FOUND = 10
IN_PLAY = 3.5  # How much more a rule of the module in play counts.
GOOD_FIT = 0.42  # The coverage below which the best rule is only the nearest.
MOST_SHOWN, MOST_NAMED = 3, 8

Found = Rule | Term | CardTerm


class SearchResult(NamedTuple):
    entries: Sequence[Found]
    fits: bool = True
    by_id: bool = False
    of_cards: int = 0  # So many entries answer a question about a card. The rest are the rules that it uses.

    def caveat(self, query: str) -> str | None:
        if not self.entries:
            return f"No rule matches '{query.strip()[:80]}'. Try other words."
        return None if self.fits else "No rule fits that well. Try other words, if the nearest do not answer it."

    def to_show(self, brief: bool) -> tuple[Sequence[Found], Sequence[Found]]:
        """Returns the entries to show in full, and those only to name."""
        if self.of_cards:
            return self.entries[: self.of_cards], ()
        count = len(self.entries) if self.by_id else 1 if brief else MOST_SHOWN
        return self.entries[:count], self.entries[count : MOST_SHOWN if brief else MOST_NAMED]

    def to_json(self) -> list[dict[str, object]]:
        return [
            {"id": each.id, "title": each.title, "kind": each.kind.lower(), "text": each.text, "fits": self.fits}
            | (_card_json(each) if isinstance(each, CardTerm) else {})
            for each in self.entries
        ]


def _card_json(card: CardTerm) -> dict[str, object]:
    wording = card.wording
    return {
        "kind": card.json_kind,
        "card_kind": card.kind,
        "pack": card.pack,
        "figures": dict(wording.figures),
        "tables": [[grid.headings, *grid.rows] for grid in wording.grids],
        "rules": list(card.rules),
    }


def heading(entry: Found) -> str:
    return f"{entry.id} {entry.title}" if isinstance(entry, Rule) else f"{entry.kind}: {entry.title}"


def see_also(entries: Sequence[Found]) -> str:
    return "See also: " + "; ".join(map(heading, entries))


def find(
    query: str, playing: Module | None = None, packs: Sequence[str] = (), setup: Setup | None = None
) -> SearchResult:
    """Searches the rules, preferring those of the module in play, and the cards and keywords of the packs."""
    query, rules = query[:LONGEST_QUERY], load_rules()
    if named := by_id(query, rules):
        return SearchResult(named, by_id=True)
    known = [term for module in ([playing] if playing else registry.modules()) for term in module.terms(packs, setup)]
    cards = cards_named(query, [each for each in known if isinstance(each, CardTerm)], _ranking(rules))
    asked_for, mentioned = _terms_in(query, [each for each in known if isinstance(each, Term)])
    if meant := [each for each in cards if each.is_meant]:
        return _about_cards(meant, asked_for, rules)
    ranked, fits = _ranked(query, playing, rules)
    place = 2 if fits else 0
    perhaps = [each.card for each in cards if not each.rest][:1]
    entries: list[Found] = [*asked_for, *ranked[:place], *mentioned, *perhaps, *ranked[place:]]
    entries[MOST_SHOWN:MOST_SHOWN] = [each.card for each in cards if each.card not in perhaps]
    return SearchResult(entries[:MOST_FOUND], fits or bool(asked_for or mentioned or perhaps))


def _ranked(query: str, playing: Module | None, rules: tuple[Rule, ...]) -> tuple[list[Rule], bool]:
    """Returns the rules, best first, and whether one of the first few fits well."""
    own = _families_of(playing, rules) if playing else set()
    scores = _ranking(rules).scores(query)
    scores.sort(key=lambda score: -score.points * (IN_PLAY if score.rule.family in own else 1))
    return [score.rule for score in scores], any(score.coverage >= GOOD_FIT for score in scores[:3])


def _about_cards(named: Sequence[NamedCard], terms: Sequence[Term], rules: tuple[Rule, ...]) -> SearchResult:
    """The cards come first, then the rules that answer the rest of the question, and then the card's own."""
    card, _, rest = named[0]
    ranked, fits = _ranked(rest, registry.module(card.module), rules) if rest and len(named) == 1 else ([], False)
    answers = ranked[:2] if fits else []
    shown: list[Found] = [*terms, *(each.card for each in named), *answers]
    entries = [*shown, *(rule for rule in rules_used(card) if rule not in answers)]
    return SearchResult(entries[:MOST_FOUND], of_cards=len(shown))


def trial_of(query: str, packs: Sequence[str]) -> str:
    """Returns a scenario for the card that the query names, in words or as PACK:ID."""
    known = (term for module in registry.modules() for term in module.terms(packs, None))
    cards = [each for each in known if isinstance(each, CardTerm)]
    exact = [each for each in cards if query == f"{each.pack}:{each.id}"]
    named = exact or [each.card for each in cards_named(query[:LONGEST_QUERY], cards, _ranking(load_rules()))]
    if not named:
        raise BadInput(f"No card is named '{query[:80]}'." if query else "Name the card to try.")
    if trial := registry.module(named[0].module).trial_of(named[0]):
        return trial
    raise BadInput(f"{registry.module(named[0].module).title} has no scenario for trying {named[0].title}.")


def rules_used(card: CardTerm) -> list[Rule]:
    known = {rule.id: rule for rule in load_rules()}
    return [known[rule_id] for rule_id in card.rules if rule_id in known]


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
