"""Makes sure that no printed word is ignored: a line is either run in full or left to the player.

These checks find words that the grammar has read, but that nothing would then act on.
"""

from collections.abc import Sequence
from itertools import chain

from cards.importer.grammar.words import Fields, has, pattern, plain, singulars
from cards.importer.making.notes_column import Passage

# Each set lists the terms that one kind of use acts on. A use with any other term becomes manual text.
# The terms in WORDING only affect how the others are read.
WORDING = frozenset(("may", "then", "one attack", "stood in", "this place", "chosen"))
STANDING = WORDING | {"effects", "timing", "when", "each turn"}
RESOLVED = STANDING | {
    *("afterwards", "for hostiles", "for soldiers", "test", "reward", "failure", "profile", "no xp", "rolls"),
    *("serves", "at once", "free", "restates", "pay", "who", "once", "uses", "anywhere", "name"),
}
CHOSEN = RESOLVED | {"limit", "per_location", "counter name", "to play"}

# The marks that each kind of card acts on. A line with any other mark becomes manual text.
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
    """Returns the passages that have a mark which nothing reads, or that refer to something other than the card."""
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
    """Returns the words that a card's text may use for the card itself or for its targets."""
    names = (card["name"], card.get("targets", {}).get("name", ""), *card.get("traits", ()), *card.get("quarries", ()))
    return {*PRONOUNS, *chain.from_iterable(singulars(word) for name in names for word in _words(name))}


def without_conflicts(stats: Fields, passages: Sequence[Passage]) -> list[Passage]:
    """Makes a line manual if it gives a different number from the Stats, so that the Stats win."""

    def differs(sentence: Fields) -> bool:
        given = (name for name in sentence if isinstance(stats.get(name), int | str) or name == "bought_by")
        return any(name in stats and stats[name] != sentence[name] for name in given)

    return [Passage(each.lines, None) if any(map(differs, each.sentences or ())) else each for each in passages]


def without_doubtful_stats(numbers: Fields, printed: str, passages: Sequence[Passage]) -> Fields:
    """Makes a Situation's Stats manual if the text that they summarise is not understood."""
    unread = [plain(line) for passage in passages if passage.sentences is None for line in passage.lines]
    if not any(name in numbers and has(shape, line) for name, shape in CHANGES.items() for line in unread):
        return numbers
    manual = [" ".join(line.split()) for line in printed.splitlines() if line.strip()]
    return {key: value for key, value in numbers.items() if key in ("name", "nation", "traits")} | {"manual": manual}
