"""Holds every word to account: what a line says is either run on its card, or the line is left to the player.

A line is parsed whole or not at all. These checks find what was parsed, but would then be dropped unread.
"""

from collections.abc import Sequence
from itertools import chain

from cards.importer.grammar.words import Fields, has, pattern, plain, singulars
from cards.importer.making.notes_column import Passage

# The terms that each way of placing a use acts on. A use with any other is not placed.
# Those of WORDING only say how to read the others.
WORDING = frozenset(("may", "then", "one attack", "stood in", "this place", "chosen"))
STANDING = WORDING | {"effects", "timing", "when", "each turn"}
RESOLVED = STANDING | {
    *("afterwards", "for hostiles", "for soldiers", "test", "reward", "failure", "profile", "no xp", "rolls"),
    *("serves", "at once", "free", "restates", "pay", "who", "once", "uses", "anywhere", "name"),
}
CHOSEN = RESOLVED | {"limit", "per_location", "counter name", "to play"}

# The marks that `finishing` and `placing` act on, by kind of card. A card with any other is not built.
MARKS = {
    "weapon": {"deployed for", "shots loaded", "never reloads"},
    "equipment": {"deployed for", "counters named", "single use"},
    "mission": {"environ times"},
    "location": {"environ times"},
    "objective": {"environ times", "quarry if any"},
    "hostile": {"most reticles"},
    "event": {"most reticles"},
}
PRONOUNS = ("the", "a", "an", "this", "it", "him", "her", "them", "card", "target", "objective", "copy", "copies")
CHANGES = {
    "resources": r"\b(?:gain|lose|instead)\b.*\brp\b",
    "resources_per_space": r"\b(?:gain|lose|instead)\b.*\brp\b",
    "xp": r"\bstarts? with\b.*\bxp\b|\bxp\b.*\binstead\b",
}


def with_dropped_words(passages: Sequence[Passage], kind: str, card: Fields) -> list[int]:
    """The passages with a mark that nothing reads, or that speak of something which the card is not."""
    own = _own_words(card)
    return [
        index
        for index, passage in enumerate(passages)
        for sentence in passage.sentences or ()
        if any(" " in key and key not in (*MARKS.get(kind, ()), "refers to") for key in sentence)
        or any(own.isdisjoint(singulars(word)) for name in sentence.get("refers to", ()) for word in _words(name))
    ]


def _words(text: str) -> list[str]:
    return pattern(r"[a-z0-9]+").findall(plain(text))


def _own_words(card: Fields) -> set[str]:
    """Those by which a card's text may speak of the card itself, or of its targets."""
    names = (card["name"], card.get("targets", {}).get("name", ""), *card.get("traits", ()), *card.get("quarries", ()))
    return {*PRONOUNS, *chain.from_iterable(singulars(word) for name in names for word in _words(name))}


def without_conflicts(stats: Fields, passages: Sequence[Passage]) -> list[Passage]:
    """A line that gives another number than the Stats is left to the player, and does not replace it."""

    def differs(sentence: Fields) -> bool:
        given = (name for name in sentence if isinstance(stats.get(name), int | str) or name == "bought_by")
        return any(name in stats and stats[name] != sentence[name] for name in given)

    return [Passage(each.lines, None) if any(map(differs, each.sentences or ())) else each for each in passages]


def without_doubtful_stats(numbers: Fields, printed: str, passages: Sequence[Passage]) -> Fields:
    """A Situation's Stats only sum up its text. Where that text is not understood, they are manual too."""
    unread = [plain(line) for passage in passages if passage.sentences is None for line in passage.lines]
    if not any(name in numbers and has(shape, line) for name, shape in CHANGES.items() for line in unread):
        return numbers
    manual = [" ".join(line.split()) for line in printed.splitlines() if line.strip()]
    return {key: value for key, value in numbers.items() if key in ("name", "nation", "traits")} | {"manual": manual}
