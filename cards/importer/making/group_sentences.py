"""Groups a card's sentences into uses. A use is some effects with their moment, price and limits."""

from collections.abc import Sequence
from dataclasses import dataclass

from cards.importer.grammar.clauses import MODIFIERS, optional, walk
from cards.importer.grammar.words import HELD_KINDS, Fields, merged
from cards.importer.making.notes_column import Passage

HEADS = frozenset(("timing", "pay", "when", "name", "each turn", "rolls", "chosen"))
QUALIFYING = frozenset(
    ("profile", "free", "no xp", "restates", "limit", "per_location", "uses", "chosen", "then", "may")
)


class Unplayable(Exception):
    """Raised with the indexes of passages that were understood, but cannot be run on this card."""

    def __init__(self, indexes: Sequence[int]) -> None:
        self.indexes = indexes


@dataclass
class PrintedUse:
    terms: Fields
    indexes: list[int]  # The passages that it came from.
    announced: bool = False  # Its moment or price stood alone, and so governs all the lines after it.

    def absorb(self, terms: Fields, indexes: Sequence[int]) -> None:
        self.indexes = [*self.indexes, *indexes]
        if (both := merged(self.terms, terms)) is None:
            raise Unplayable(self.indexes)
        self.terms = both


def group_into_uses(passages: Sequence[Passage], kind: str) -> list[PrintedUse]:
    uses: list[PrintedUse] = []
    for index, passage in enumerate(passages):
        for terms in (each["use"] for each in passage.sentences or () if "use" in each):
            if uses and _continues(uses[-1], terms, index, kind):
                uses[-1].absorb(_as_continuation(uses[-1], terms, index), [index])
            else:
                uses.append(PrintedUse(terms, [index], announced=terms.keys().isdisjoint(("effects", "name", "or"))))
    if len(uses) > 1 and "effects" not in uses[-1].terms and HEADS.isdisjoint(uses[-2].terms) and kind in HELD_KINDS:
        last = uses.pop()  # `Play when ...` may come last.
        uses[-1].absorb(last.terms, last.indexes)
    return _with_alternatives(uses, kind)


def _continues(last: PrintedUse, terms: Fields, index: int, kind: str) -> bool:
    same_line = index in last.indexes
    if "name" in terms or "or" in terms or ("to play" in (*terms, *last.terms) and kind != "action"):
        return False
    if "name" in last.terms:
        return same_line or "reward" in terms or "failure" in terms
    if kind == "action" or "effects" not in last.terms or terms.keys() <= QUALIFYING or "restates" in terms:
        return True
    if "effects" not in terms or not HEADS.isdisjoint(terms) or HEADS.isdisjoint(last.terms):
        return False
    standing = all(each["do"] in (*MODIFIERS, "soldiers") for each in walk(terms["effects"]))
    return same_line or last.announced or "then" in terms or (kind in HELD_KINDS and not standing)


def _as_continuation(last: PrintedUse, terms: Fields, index: int) -> Fields:
    """Keeps a later sentence's own price or moment from applying to the effects before it."""
    if "effects" not in last.terms or "effects" not in terms:
        return terms
    if terms.get("timing", last.terms.get("timing")) != last.terms.get("timing") or "when" in terms:
        raise Unplayable([*last.indexes, index])
    if "pay" not in terms:
        return terms
    if "afterwards" in terms:
        raise Unplayable([*last.indexes, index])
    return {key: value for key, value in terms.items() if key != "pay"} | {
        "effects": [optional(terms["effects"], terms["pay"])]
    }


def _with_alternatives(uses: list[PrintedUse], kind: str) -> list[PrintedUse]:
    """Joins the uses around `-or-` into one choice. An item's uses stay separate if each has its own price."""
    joined: list[PrintedUse] = []
    for use in uses:
        terms = {key: value for key, value in use.terms.items() if key != "or"}
        if "or" not in use.terms:
            joined.append(use)
        elif not joined or "effects" not in terms or "effects" not in joined[-1].terms:
            raise Unplayable([*use.indexes, *(joined[-1].indexes if joined else ())])
        elif kind != "action" and terms.get("pay") and joined[-1].terms.get("pay"):
            joined.append(PrintedUse(terms, [*joined[-1].indexes, *use.indexes]))
            joined[-2].indexes = joined[-1].indexes
        else:
            first = joined[-1]
            if "pay" in terms or terms.get("timing", first.terms.get("timing")) != first.terms.get("timing"):
                raise Unplayable([*first.indexes, *use.indexes])
            options = [{"effects": first.terms["effects"]}, {"effects": terms.pop("effects")}]
            first.terms = first.terms | {"effects": [{"do": "choose", "options": options}]}
            first.absorb(terms, use.indexes)
    return joined
