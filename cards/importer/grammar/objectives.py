"""Reads an Objective's goals, and the targets of an Objective or an Event."""

import re

from cards.importer.grammar.conditions import HOSTILE, MODE, WEAPON, attack_kinds, traits_in
from cards.importer.grammar.parts import ParsedSentence
from cards.importer.grammar.words import (
    NOT_OF_A_NAME,
    OR,
    SPAN,
    Fields,
    Meaning,
    N,
    Named,
    PhraseTable,
    has,
    look_up,
    merged,
    pattern,
    span,
)

VALUES = rf":? \(?(?P<span>{SPAN}|any|all)\)?"
SIZE = rf"(?P<n>[+-]?{N}) size|(?:size|be hit):? (?P<m>[+-]?{N})"
ATTACK_KINDS = rf"(?:{MODE}|{WEAPON})(?:{OR}(?:{MODE}|{WEAPON}))*"
DESTROY = r"(?:destroy|kill|clear|eliminate|demolish|disable|silence|sabotage|blow up|knock out)"
THING = r"(?:the )?[a-z'-]+(?: [a-z'-]+){0,2}"
HOSTILES = r"(?:all )?(?:the )?(?:hostiles|defenders)"


def number(field: str) -> Meaning[Fields]:
    """Fills the field with the number in the match's group `n`, or else in `m`."""
    return lambda found: {field: int(found["n"] or found["m"])}


def values(field: str) -> Meaning[Fields]:
    return lambda found: {field: span(found["span"])}


def _attacks(found: re.Match[str]) -> Fields:
    return {"attacks": attack_kinds(found[1])}


ONLY_ATTACKS: PhraseTable[Fields] = (
    (rf"(?:only )?({ATTACK_KINDS})(?: attacks?| weapons?)? only", _attacks),
    (rf"only ({ATTACK_KINDS}) (?:attacks?|weapons?)", _attacks),
)
TARGET_TERMS: PhraseTable[Fields] = (
    *ONLY_ATTACKS,
    (rf"(?:(?:may|can) be (?:removed|destroyed) by (?:an? )?)?({ATTACK_KINDS}) (?:attacks?|weapons?)", _attacks),
    (r"(?:(?:may|can) be (?:removed|destroyed) by )?(?:an|any|all) attacks?", {}),
    (SIZE, number("size")),
    (rf"cover:? (?P<n>{N})|(?P<m>{N}) cover", number("cover")),
    (rf"(?P<n>{N}) (?:hit|kill)s?(?: each| to destroy)?|hits:? (?P<m>{N})", number("hits")),
    (rf"{HOSTILES} must (?:1st )?be (suppressed|eliminated)(?: 1st)?", lambda found: {"defenders": found[1]}),
    (rf"(?:you )?(?:must )?suppress {HOSTILES} 1st", {"defenders": "suppressed"}),
    (rf"(?:you )?(?:must )?eliminate {HOSTILES} 1st", {"defenders": "eliminated"}),
    (rf"screened by(?: hostiles)?{VALUES}", values("screened_by")),
    (r"screened by (?:all )?hostiles|(?:all )?hostiles screen(?:\.? (?P<thing>[^,.]+))?", {"screened_by": "any"}),
    (rf"(?:(?P<thing>{THING}) )?(?:can|may) only be attacked (?:from|at) range{VALUES}", values("range")),
    (rf"range{VALUES} attacks only", values("range")),
    (
        r"suppress(?: results?)? (?:counts? as (?:an? )?hits?|(?:also )?damages? (?:it|them|the (?P<thing>\w+)))",
        {"suppress_damages": True},
    ),
)


def _target_term(found: re.Match[str]) -> ParsedSentence:
    return ParsedSentence(
        {"targets": look_up(TARGET_TERMS, found[0])}, refers_to=(found.groupdict().get("thing") or "",)
    )


TARGETS: PhraseTable[ParsedSentence] = tuple((shape, _target_term) for shape, _ in TARGET_TERMS)


def _destroy(found: re.Match[str]) -> ParsedSentence | None:
    count = int(found["count"] or 1)
    name = pattern(r"(?:(?<=[cs]h)e|(?<=x)e|(?<![su]))s$").sub("", found["name"]) if count > 1 else found["name"]
    targets: Fields | None = {"name": name.title(), "count": count}
    term = ""
    things: tuple[str, ...] = ()
    for piece in found["terms"].split(", ") if found["terms"] else ():
        term = f"{term}, {piece}" if term else piece  # A term may hold commas of its own.
        meaning = {"traits": traits_in(term)} if pattern(HOSTILE).fullmatch(term) else look_up(TARGET_TERMS, term)
        if meaning is not None and targets is not None:
            things += (look_up(TARGETS, term) or ParsedSentence()).refers_to
            targets, term = merged(targets, meaning), ""
    if term or targets is None:
        return None
    # A target with no numbers names a Hostile card, unless another line gives the numbers.
    named = () if found["terms"] or count > 1 else (Named(found["name"], ("hostile",)),)
    return ParsedSentence({"targets": targets}, goals=("destroy",), refers_to=things, quarry_if_any=named)


def _present(found: re.Match[str]) -> ParsedSentence | None:
    """Reads a line such as `Present Red Elite "Tank" or Green Elite "Tankette"` (KEY-5)."""
    if " and " in found[1] or has(NOT_OF_A_NAME, pattern(r"\b(?:or|an?)\b").sub("", found[1])):
        return None
    return ParsedSentence(
        goals=("destroy",), quarries=tuple(Named(name, ("hostile",)) for name in found[1].split(" or "))
    )


GOALS: PhraseTable[Fields | ParsedSentence] = (
    (r"(?:eliminate|kill|clear)(?: all)?(?: the)? hostiles", ParsedSentence(goals=("eliminate",))),
    (
        rf"keep(?: (?:it|the objective))? clear(?: for|:)? \(?({N})\)?(?: (?:soldier )?turns?)?(?: in a row)?",
        lambda found: ParsedSentence({"turns": int(found[1])}, goals=("keep-clear",)),
    ),
    (r"escape(?: mission| objective)?", ParsedSentence(goals=("escape",))),
    (r"on[ -]?site", {"on_site": True}),
    (
        rf"(?:(?:you )?must )?(?:be )?completed?(?: this| the)?(?: objective)? (?:with)?in (?P<n>{N}) turns?"
        rf"(?: (?:of|after) activati(?:on|ng it))?|time limit:? (?P<m>{N})(?: turns?)?",
        number("deadline"),
    ),
    *TARGETS,
    (rf"(?:{DESTROY}(?: {THING})?:? )?present:? (.+)", _present),
    (
        rf"{DESTROY} (?:the |an? |all )?(?:(?P<count>{N}) (?:x )?)?"
        r"(?![^:]*\b(?:hostil\w*|to|and|or|with|in|present)\b)(?P<name>[^:,]+?)(?:: (?P<terms>.+))?",
        _destroy,
    ),
    # Whatever the verb, a thing with Cover or Hits is a target.
    (
        rf"[a-z]+(?: up| out| down)? (?:the|an?|(?P<count>{N})) (?P<name>[a-z' -]+): (?P<terms>.+)",
        _destroy,
    ),
)
