"""The parts that a step is read into."""

from typing import NamedTuple


class NotRead(Exception):
    """The step cannot be read in this way. A message, if there is one, tells the writer why."""


class Phrase(NamedTuple):
    """Who or what a step speaks of: a piece, a group, a place or an amount."""

    kind: str = ""  # A module's noun or quantity, or "number" or "point". A pronoun or a bare name has none.
    word: str = ""  # The noun as the lexicon spells it: "hut".
    article: str = ""  # "a", "the", "that", "every", "another", "any", or a pronoun. "No" is a count of 0.
    plural: bool = False
    name: str = ""
    number: int | None = None  # As in "space 2".
    count: float | None = None  # type: ignore[assignment]  # Nothing uses the method of a tuple that it hides.
    more: tuple[float, ...] = ()  # The numbers after the first in "2, 3 and 5".
    bound: str = ""  # "at least", "at most", "more than" or "fewer than".
    only: bool = False
    order: int = 0  # The first is 1, and the last is -1.
    owner: "Phrase | None" = None
    among: "Phrase | None" = None  # As in "two of them".
    but: "Phrase | None" = None  # Those left out, as in "all but one" and "everyone except Ada".
    states: tuple[str, ...] = ()  # Its adjectives. An opposite starts with "not ".
    facts: "tuple[Statement, ...]" = ()  # What follows the noun, as clauses about ITSELF.
    piece: int | None = None  # The piece's place in the scene, once it is known which is meant.

    def extras(self) -> set[str]:
        """The parts that say more than the noun does. Whoever reads the Phrase must account for each."""
        said = {part for part in EXTRAS if getattr(self, part) != self._field_defaults[part]}
        return said | ({self.article} & {"every", "another"})


EXTRAS = ("name", "number", "count", "more", "bound", "only", "order", "owner", "among", "but", "states", "facts")
ITSELF = Phrase(article="itself")  # The piece that a fact describes.
THERE = Phrase("there", "there")  # The place that was last spoken of.
DITTO = "ditto"  # The verb of a clause that leaves its verb out.
NOT_ALL = "not all"  # The manner of a claim that is denied as a whole, as in "not every hut is destroyed".
THE_SAME = Phrase(article="same")  # The subject of the clause before.


class Statement(NamedTuple):
    """One statement. A passive is turned round, so "the hut is destroyed by Ada" has Ada as its subject."""

    subject: Phrase | None
    verb: str  # A module's verb or state, or "be", "have", "exist", "gain", "lose" or "keep".
    object: Phrase | None = None
    links: tuple[tuple[str, Phrase], ...] = ()  # As in ("with", a grenade).
    manners: frozenset[str] = frozenset()
    negated: bool = False
    mood: str = ""  # "can" or "try".
    times: int = 1
    past: bool = False  # As in "has taken" and "took".
    dummy: bool = False  # Whether its "it" stands for nothing, as in "it is turn 2".


def whole(amount: Phrase | float | None, least: int = 0) -> int:
    count = amount.count if isinstance(amount, Phrase) else amount
    if count is None or count != int(count) or count < least:
        raise NotRead
    return int(count)
