"""Finds the cards that a question names, as people type their names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from cards.names import slug, unaccented
from mission.core.card_terms import CardTerm
from mission.rulebook.ranking import ASKING, FILLERS, MOST_WORDS, WORD, Ranking

# These ask about a card itself, and so leave no question for a rule to answer.
ABOUT_A_CARD = frozenset(
    WORD.findall("""
        card cards text effect effects ability abilities special stats stat say says show play played playing use used
        using try good like cost costs give gives called named print printed look up again range health cover
    """)
)
LONGEST_NAME = 6
SHORTEST_TYPO, NEAR = 5, 0.8
MOST_CARDS = 3


class NamedCard(NamedTuple):
    card: CardTerm
    is_meant: bool  # If it is false, the words may be no more than ordinary words of a question about a rule.
    rest: str  # What the question asks besides. It is empty if it asks only about the card.


def cards_named(query: str, cards: Sequence[CardTerm], ranking: Ranking) -> list[NamedCard]:
    """`ranking` tells which words a question about a rule might have too."""
    words = unaccented(query).split("-")[:MOST_WORDS]
    marked = (word for word in query.split()[1:] if word.lstrip("\"'")[:1].isupper() and not query.isupper())
    capitals = {part for word in marked for part in slug(word).split("-")}
    found: dict[CardTerm, NamedCard] = {}
    taken: set[int] = set()
    for start, end, card, is_exact in sorted(_runs(words, cards), key=lambda run: (not run[3], run[0] - run[1])):
        run, others = words[start:end], [*words[:start], *words[end:]]
        kind = {*slug(card.kind).split("-"), "card"}
        more = [word for word in others if _has_content(word) and word.removesuffix("s") not in kind]
        is_rare, is_marked = not all(map(ranking.knows, run)), capitals.issuperset((run[0], run[-1]))
        may_be_misspelt = is_rare or (len(run) > 1 and all(map(_has_content, run)))
        if not is_exact and not (may_be_misspelt and (is_marked or not more)):
            continue
        if words[end : end + 1] == ["card"] or (not more and not kind.isdisjoint(others)):
            is_meant = True
        elif more:
            is_meant = (is_marked and len(run) > 1) or (is_rare and (is_marked or len(run) > 1 or len(more) == 1))
        else:
            is_plain = ranking.knows(card.title.lower()) or not any(map(_has_content, run))
            is_asked = is_marked or {"what", "does", "do"} <= set(others) or "play" in others
            is_meant = not is_plain or (is_asked and not ranking.is_in_a_title(card.title))
        is_twin = any(slug(each.title) == slug(card.title) for each in found)
        if (is_meant or is_rare or not more) and (is_twin or taken.isdisjoint(range(start, end))):
            taken |= set(range(start, end))
            found.setdefault(card, NamedCard(card, is_meant, " ".join(others) if more else ""))
    return list(found.values())[:MOST_CARDS] or _partly_named(words, cards, ranking)


def _has_content(word: str) -> bool:
    return word not in FILLERS and word not in ASKING and word not in ABOUT_A_CARD


def _key(words: Sequence[str]) -> str:
    """Spaces, apostrophes, a leading "the" and a plural make no difference."""
    return "".join(words[1:] if words[0] == "the" and len(words) > 1 else words).removesuffix("s")


def _runs(words: Sequence[str], cards: Sequence[CardTerm]) -> Iterator[tuple[int, int, CardTerm, bool]]:
    """Yields the start and end of each run of words that is a card's name or id, and whether it is spelt right."""
    by_key: dict[str, list[CardTerm]] = defaultdict(list)
    for card in cards:
        for key in {_key(unaccented(card.title).split("-")), _key(card.id.split("-"))} - {""}:
            by_key[key].append(card)
    by_letter = defaultdict(list)
    for key in by_key:
        by_letter[_sound(key[0])].append(key)
    for start in range(len(words)):
        for end in range(start + 1, min(start + LONGEST_NAME, len(words)) + 1):
            if (key := _key(words[start:end])) in by_key:
                yield from ((start, end, card, True) for card in by_key[key])
            elif len(key) >= SHORTEST_TYPO:
                alike = [each for each in by_letter[_sound(key[0])] if abs(len(each) - len(key)) <= 2]
                for near in get_close_matches(key, alike, 1, NEAR):
                    yield from ((start, end, card, False) for card in by_key[near])


def _sound(letter: str) -> str:
    return re.sub("[aeiou]", "a", letter).replace("k", "c")


def _partly_named(words: Sequence[str], cards: Sequence[CardTerm], ranking: Ranking) -> list[NamedCard]:
    """Finds the Heron Carbine for "what does the heron do"."""
    said = {word.removesuffix("s") for word in words if _has_content(word)}
    names = ((card, {word.removesuffix("s") for word in slug(card.title).split("-")}) for card in cards)
    fitting = [card for card, name in names if said and said <= name][:MOST_CARDS]
    return [NamedCard(card, not all(map(ranking.knows, filter(_has_content, words))), "") for card in fitting]
