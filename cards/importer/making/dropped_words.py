"""Makes sure that no printed word is ignored: a line is either run in full or left to the player.

These checks find words that the grammar has read, but that nothing would then act on.
"""

from collections.abc import Sequence
from itertools import chain

from cards.importer.grammar.parts import ParsedSentence, given
from cards.importer.grammar.words import Fields, has, pattern, plain, singulars
from cards.importer.making.card_draft import CardDraft
from cards.importer.making.notes_column import Passage

# Each set lists the fields that one kind of use acts on. A use with any other becomes manual text.
# Those in WORDING only affect how the others are read.
WORDING = frozenset(
    ("may", "then", "the_turn", "at_start", "one_attack", "same_attack", "by_you", "stood_in", "this_place", "chosen")
)
STANDING = WORDING | {"clauses", "timing", "when", "each_turn"}
RESOLVED = STANDING | {
    *("afterwards", "rolls_for", "test", "reward", "failure", "profile", "no_xp", "rolls", "row"),
    *("serves", "at_once", "free", "restates", "pay", "who", "once", "uses", "anywhere", "name"),
    *("anyone", "on_itself", "after_hostiles", "all_hits"),
}
AUTOMATIC = RESOLVED | {"now_too"}
CHOSEN = RESOLVED | {"limit", "per_location", "counter_name", "to_play", "each_soldier"}

# The fields of a ParsedSentence that each kind of card acts on. A line with any other becomes manual text.
ON_ANY_CARD = frozenset(("fields", "use", "notes", "refers_to", "own_names", "guessed"))
ACTED_ON = {
    "weapon": {"deployed", "deployed_for", "shots_loaded", "never_reloads"},
    "equipment": {"deployed", "deployed_for", "counters_named", "single_use"},
    "mission": {"environ_times"},
    "location": {"environ_times", "obstacle", "overcome", "until_overcome"},
    "objective": {
        *("environ_times", "goals", "obstacle", "overcome", "until_overcome"),
        *("quarries", "more_quarries", "quarry_if_any", "about_quarry"),
    },
    "hostile": {"most_reticles", "obstacle", "overcome"},
    "event": {"most_reticles", "discarded"},
}
PRONOUNS = ("the", "a", "an", "this", "it", "him", "her", "them", "card", "target", "objective", "copy", "copies")
CHANGES = {
    "resources": r"\b(?:gain|lose|instead)\b.*\brp\b",
    "resources_per_space": r"\b(?:gain|lose|instead)\b.*\brp\b",
    "time": r"\b(?:gain|lose|instead)\b.*\bturns?\b(?<!each turn)|\btime\b",
    "xp": r"\bstarts? with\b.*\bxp\b|\bxp\b.*\binstead\b",
}


def with_dropped_words(passages: Sequence[Passage], card: CardDraft) -> list[int]:
    """Returns the passages that say something which nothing reads, or that refer to something other than the card."""
    unread = given(card.said) - ON_ANY_CARD - ACTED_ON.get(card.kind, set())
    if not unread and not card.said.refers_to and not card.said.about_quarry:
        return []
    own = _own_words(card)
    return [
        index
        for index, passage in enumerate(passages)
        for sentence in passage.sentences or ()
        if unread & given(sentence)
        or any(own.isdisjoint(singulars(word)) for name in sentence.refers_to for word in _words(name))
        or not all(_is_the_quarry(name, card.said) for name in sentence.about_quarry)
    ]


def _is_the_quarry(name: str, said: ParsedSentence) -> bool:
    is_hunted = said.quarries and not said.more_quarries and ("destroy" in said.goals or not said.goals)
    return bool(is_hunted) and {*_words(name)} <= {word for each in said.own_names for word in _words(each)}


def _words(text: str) -> list[str]:
    return pattern(r"[a-z0-9]+").findall(plain(text))


def _own_words(card: CardDraft) -> set[str]:
    """Returns the words that a card's text may use for the card itself or for its targets."""
    fields, said = card.fields, card.said
    names = (fields["name"], fields.get("targets", {}).get("name", ""), *fields.get("traits", ()), *said.quarries)
    names += (*said.own_names, said.obstacle.name if said.obstacle else "")
    return {*PRONOUNS, *chain.from_iterable(singulars(word) for name in names for word in _words(name))}


def without_conflicts(stats: Fields, passages: Sequence[Passage]) -> list[Passage]:
    """Makes a line manual if it gives a different number from the Stats, so that the Stats win."""

    def differs(sentence: ParsedSentence) -> bool:
        names = (name for name in sentence.fields if isinstance(stats.get(name), int | str) or name == "bought_by")
        return any(name in stats and stats[name] != sentence.fields[name] for name in names)

    return [Passage(each.lines, None) if any(map(differs, each.sentences or ())) else each for each in passages]


def without_doubtful_stats(numbers: Fields, printed: str, passages: Sequence[Passage]) -> Fields:
    """Makes a Situation's Stats manual if the text that they summarise is not understood."""
    unread = [plain(line) for passage in passages if passage.sentences is None for line in passage.lines]
    if not any(name in numbers and has(shape, line) for name, shape in CHANGES.items() for line in unread):
        return numbers
    manual = [" ".join(line.split()) for line in printed.splitlines() if line.strip()]
    return {key: value for key, value in numbers.items() if key in ("name", "nation", "traits")} | {"manual": manual}
