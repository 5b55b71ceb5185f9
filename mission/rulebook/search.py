"""Finds rules by id or by words, best match first."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from cards.errors import BadInput, did_you_mean
from mission.rulebook.book import Rule
from mission.rulebook.synonyms import SYNONYMS

FILLERS = frozenset(
    re.findall(r"\w+", "a an and are at can do does how i if in is it may my of on or the to what when")
)
PREFERENCE = 3
AN_ID = re.compile(r"\b([a-z]{2,5})[-\u2010-\u2015 ]?0*(\d{1,4})\b", re.IGNORECASE)


def by_id(query: str, rules: Sequence[Rule]) -> list[Rule]:
    """The rules that the query names, if it is nothing but ids: "OBJ-6", "[obj 6]", "obj6, END-3"."""
    if re.search(r"\w", AN_ID.sub("", query)):
        return []
    known = {rule.id: rule for rule in rules}
    families = {rule_id.partition("-")[0] for rule_id in known}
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


def search(query: str, rules: Sequence[Rule], preferred: Path | None = None) -> list[Rule]:
    """Rare words count most, as do those in a title or among the keywords, and rules that have every word."""
    weights = [_weigh(rule) for rule in rules]
    spread = Counter(word for weight in weights for word in weight)
    wanted = [_spellings(word, spread) for word in dict.fromkeys(_words(query[:500]))]
    scored = []
    for rule, weight in zip(rules, weights, strict=True):
        parts = [
            max((trust * _worth(weight[word], len(rules) / spread[word]) for word, trust in forms.items()), default=0)
            for forms in wanted
        ]
        if any(parts):
            favour = PREFERENCE if preferred in rule.file.parents else 1
            scored.append((sum(parts) * sum(map(bool, parts)) * favour, rule))
    return [rule for _, rule in sorted(scored, key=lambda pair: -pair[0])]


def _worth(weight: float, rarity: float) -> float:
    return weight / (weight + 2) * math.log(1 + rarity)


def _spellings(word: str, known: Counter[str]) -> dict[str, float]:
    """The known words that this one may stand for, and how surely."""
    forms = {each: 0.6 for each in known if len(word) > 3 and each.startswith(word)}
    forms |= {_stem(meant): 0.8 for said, meant in SYNONYMS.items() if _stem(said) == word and _stem(meant) in known}
    if word in known:
        return {**forms, word: 1}
    swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))
    near = [swap for swap in swaps if swap in known] or get_close_matches(word, known, n=2, cutoff=0.78)
    return {**forms, **dict.fromkeys(near, 0.8)}


def _weigh(rule: Rule) -> Counter[str]:
    fields = (
        (f"{rule.id.partition('-')[0]} {rule.title}", 8),
        (" ".join([rule.keywords, *rule.options]), 6),
        (rule.text, 3),
        (" ".join([rule.feature, *(scenario.name for scenario in rule.scenarios)]), 2),
        (" ".join(scenario.source for scenario in rule.scenarios), 1),
    )
    weight = Counter[str]()
    for text, worth in fields:
        weight.update(dict.fromkeys(_words(text), worth))
    return weight


def _words(text: str) -> list[str]:
    return [_stem(word) for word in re.findall(r"[^\W\d_]{2,}", text.lower()) if word not in FILLERS]


def _stem(word: str) -> str:
    for endings in (("s",), ("ing", "ed", "e")):
        if word.endswith(endings) and not word.endswith("ss"):
            stem = word.removesuffix(next(ending for ending in endings if word.endswith(ending)))
            word = stem if len(stem) > 2 else word
    return word
