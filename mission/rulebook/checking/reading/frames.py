"""A frame says which clauses a meaning takes, as in "soldier attack hostile|target [with weapon]"."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from mission.rulebook.checking.reading.parts import Phrase, Statement

PART = re.compile(r"(?P<optional>\[)?(?:\+(?P<manner>[\w-]+)|(?P<kinds>[\w|-]+)(?:\((?P<extras>[\w ]*)\))?)\]?")


class Slot(NamedTuple):
    place: str  # "subject", "object", a link or a manner.
    kinds: frozenset[str]  # A manner has none.
    optional: bool
    extras: frozenset[str] | None  # If given, the meaning gets the Phrase itself, which may have only these parts.


class VerbFrame(NamedTuple):
    verbs: tuple[str, ...]
    negated: bool
    mood: str
    slots: tuple[Slot, ...]
    mean: Callable[..., None]

    def fill(self, clause: Statement) -> list[Phrase | bool | None] | None:
        """Lists what stands in each slot. It gives None unless each part of the clause has a slot."""
        parts: dict[str, Phrase | None] = {"subject": clause.subject, "object": clause.object, **dict(clause.links)}
        manners = set(clause.manners)
        filled: list[Phrase | bool | None] = []
        for slot in self.slots:
            value = parts.pop(slot.place, None) if slot.kinds else slot.place in manners
            manners.discard(slot.place)
            if value in (None, False) and not slot.optional:
                return None
            if isinstance(value, Phrase) and value.kind and value.kind not in slot.kinds:
                return None
            filled.append(value)
        return None if manners or any(each is not None for each in parts.values()) else filled


def read_frame(text: str, links: Collection[str], mean: Callable[..., None]) -> VerbFrame:
    """A hyphen in a frame stands for a space in a meaning, as in "next-to"."""
    found = list(PART.finditer(text))
    words = [each[0] for each in found]
    has_subject = words[0] != "-"
    at = 1
    while words[at] in ("not", "can"):
        at += 1

    def names(part: re.Match[str]) -> list[str]:
        return part["kinds"].replace("-", " ").split("|")

    def slot(place: str, part: re.Match[str], optional: str | None) -> Slot:
        extras = None if part["extras"] is None else frozenset(part["extras"].split())
        return Slot(place, frozenset(names(part)), bool(optional), extras)

    slots = [slot("subject", found[0], found[0]["optional"])] if has_subject else []
    rest = iter(found[at + 1 :])
    for part in rest:
        if part["manner"]:
            slots.append(Slot(part["manner"].replace("-", " "), frozenset(), bool(part["optional"]), None))
        elif names(part)[0] in links:
            slots.append(slot(names(part)[0], next(rest), part["optional"]))
        else:
            slots.append(slot("object", part, part["optional"]))
    return VerbFrame(
        tuple(names(found[at])), "not" in words[1:at], "can" if "can" in words[1:at] else "", (*slots,), mean
    )
