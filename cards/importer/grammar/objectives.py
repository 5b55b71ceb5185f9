"""Reads an Objective's goals, and the targets of an Objective or an Event."""

import re

from msgspec.structs import replace

from cards import effects as fx
from cards.importer.grammar.conditions import ATTACK_KINDS, HOSTILE, attack_kinds, traits_in
from cards.importer.grammar.parts import ParsedSentence, Usage, VerbClause
from cards.importer.grammar.words import (
    NOT_OF_A_NAME,
    SPAN,
    Fields,
    Meaning,
    N,
    Named,
    PhraseTable,
    has,
    is_card_name,
    look_up,
    merged,
    pattern,
    span,
)
from cards.terms import Condition

VALUES = rf":? \(?(?P<span>{SPAN}|any|all)\)?"
SIZE = rf"(?P<n>[+-]?{N}) size|(?:size|be hit):? (?P<m>[+-]?{N})"
DESTROY = r"(?:destroy|kill|clear|eliminate|assassinate|demolish|disable|silence|sabotage|blow up|knock out)"
BEFRIEND = r"(?:protect|defend|escort|rescue|guard|save|keep|hold|recover|repair|build|cover|shield|avoid|spare)\b"
THING = r"(?:the )?[a-z'-]+(?: [a-z'-]+){0,2}"
OF_ACTIVATION = r"(?: (?:of|after) (?:activati(?:on|ng it)|being activated)| once activated)?"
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
    (
        rf"only ({ATTACK_KINDS}) (?:attacks?|weapons?)"
        r"(?: (?:can|may) (?:inflict hits|(?:damage|harm|hit) (?:it|them)))?",
        _attacks,
    ),
    (
        rf"(?:may|can) only be (?:attacked|hit|harmed|damaged|destroyed) (?:with|by|in) "
        rf"({ATTACK_KINDS})(?: attacks?| weapons?)?",
        _attacks,
    ),
)
TARGET_TERMS: PhraseTable[Fields] = (
    *ONLY_ATTACKS,
    (rf"(?:(?:may|can) be (?:removed|destroyed) by (?:an? )?)?({ATTACK_KINDS}) (?:attacks?|weapons?)", _attacks),
    (r"(?:(?:may|can) be (?:removed|destroyed) by )?(?:an|any|all) attacks?", {}),
    (SIZE, number("size")),
    (rf"cover:? (?P<n>{N})|(?P<m>{N}) cover", number("cover")),
    (
        rf"cover:? ({N}) \((?:has )?cover ({N}) at range 0\)",
        lambda found: {"cover": int(found[1]), "close_cover": int(found[2])},
    ),
    (rf"(?:has )?cover (?P<n>{N}) at range 0", number("close_cover")),
    (rf"(?P<n>{N}) (?:hit|kill)s?(?: each| to destroy)?|hits:? (?P<m>{N})", number("hits")),
    (rf"{HOSTILES} must (?:1st )?be (suppressed|eliminated)(?: 1st)?", lambda found: {"defenders": found[1]}),
    (rf"(?:you )?(?:must )?suppress {HOSTILES} 1st", {"defenders": "suppressed"}),
    (rf"(?:you )?(?:must )?eliminate {HOSTILES} 1st", {"defenders": "eliminated"}),
    (
        rf"(?:you )?(?:must )?(?P<how>eliminate|suppress) {HOSTILES} before (?:you (?:can |may )?attack|attacking) "
        rf"(?P<thing>{THING})",
        lambda found: {"defenders": "eliminated" if found["how"] == "eliminate" else "suppressed"},
    ),
    (rf"screened by(?: hostiles)?{VALUES}", values("screened_by")),
    (r"(?:(?P<thing>[^,]+) (?:is|are) )?screened by (?:all )?hostiles", {"screened_by": "any"}),
    (r"(?:all )?hostiles(?: in this location)? screens?(?:[.:]? (?P<thing>[^,]+))?", {"screened_by": "any"}),
    (rf"(?!hostiles)(?:(?P<thing>{THING}) )?(?:can|may) only be attacked (?:from|at) range{VALUES}", values("range")),
    (rf"range{VALUES} attacks only", values("range")),
    (
        rf"(?:may|can) only be attacked (?:with|by) ({ATTACK_KINDS})(?: attacks?| weapons?)? (?:at|from) range{VALUES}",
        lambda found: _attacks(found) | {"range": span(found["span"])},
    ),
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
    if has(rf"^of |{NOT_OF_A_NAME}", found["name"]):
        return None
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
    names = pattern(r"^(frontline|elite) or (frontline|elite) (.+)").sub(r"\1 \3 or \2 \3", found["names"])
    first, *more = pattern(r",? (?:and|&) |, ").split(names)
    if has(NOT_OF_A_NAME, (found["verb"] or "").replace("all hostiles", "")):
        return None
    if (more and " or " in found["names"]) or not all(map(is_card_name, (*first.split(" or "), *more))):
        return None
    return ParsedSentence(
        goals=("eliminate", "destroy") if found["all"] else ("destroy",) if found["verb"] else (),
        quarries=tuple(Named(name, ("hostile",)) for name in first.split(" or ")),
        more_quarries=tuple(Named(name, ("hostile",)) for name in more),
        own_names=(names, "present"),
    )


def _captured(found: re.Match[str]) -> ParsedSentence | None:
    """Reads the line that says a Hostile is taken by one hand-to-hand Hit (OBJ-19)."""
    name, exposed = found["name"], fx.Ignore("cover", Condition(weapon="Melee/Unarmed", quarry=True), where="every")
    sentence = ParsedSentence(
        {"capture": True},
        Usage((VerbClause(exposed, names_space=True),)) if found["exposed"] else None,
        refers_to=(found["title"], name),
        goals=("destroy",),
    )
    if not is_card_name(name):
        return None
    return replace(sentence, quarries=(Named(name, ("hostile",)),), own_names=(name,)) if found["present"] else sentence


def _cleared(found: re.Match[str]) -> ParsedSentence:
    where = "everywhere" if "in play" in found[0] else "near" if "adjacent" in found[0] else "here"
    return ParsedSentence({"clear": where} | ({"at_turn_end": True} if found["end"] else {}), goals=("other",))


def _delivered(found: re.Match[str]) -> ParsedSentence | None:
    gear = Named(found[1], ("equipment", "weapon"))
    return ParsedSentence({"deliver": gear}, goals=("other",)) if is_card_name(gear) else None


GOALS: PhraseTable[Fields | ParsedSentence] = (
    (
        r"(?:eliminate|kill|clear)(?: all)?(?: the)? hostiles(?: in (?:this location|th(?:is|e) objective))?",
        ParsedSentence(goals=("eliminate",)),
    ),
    (
        rf"keep(?: (?:it|the objective))? clear(?: for|:)? \(?({N})\)?"
        r"(?: (?:consecutive )?(?:soldier )?turns?)?(?: in a row)?",
        lambda found: ParsedSentence({"turns": int(found[1])}, goals=("keep-clear",)),
    ),
    (r"escape(?: mission| objective)?", ParsedSentence(goals=("escape",))),
    (r"on[ -]?site", {"on_site": True}),
    (
        rf"(?:(?:you )?must )?(?:be )?completed?(?: this| the)?(?: objective)? (?:with)?in (?P<n>{N}) turns?"
        rf"{OF_ACTIVATION}|time limit:? (?P<m>{N})(?: turns?)?{OF_ACTIVATION}",
        number("deadline"),
    ),
    *TARGETS,
    (
        rf"(?P<verb>{DESTROY}(?: the|(?P<all>(?: all)? hostiles and(?: the)?)|(?! {HOSTILES})(?: {THING})?:)? )?"
        r"present:? (?P<names>.+)",
        _present,
    ),
    (
        rf"capture (?P<title>{THING}): inflict (?:an?|1) hth (?:hit|kill) (?:on|against) (?P<present>present:? )?"
        r"(?P<name>.+?)(?P<exposed> \(cover 0 in hth\))?",
        _captured,
    ),
    (
        r"(?:at any time, )?(?:you must )?(?:have no|eliminate(?: all)?) hostiles in "
        r"(?:play|this (?:location|objective)(?: (?:and|or) (?:in )?(?:the )?adjacent locations?)?)"
        r"(?P<end> at the end of (?:an?|the|any) soldier turn)?",
        _cleared,
    ),
    (r"(?:deliver|bring|carry) (?:the |an? |1 )?(.+) to (?:this|the) (?:objective|location)", _delivered),
    (
        r"escort (?:the )?(.+) to (?:this|the) (?:objective|location)",
        lambda found: ParsedSentence({"protect": Named(found[1], ("soldier",)), "escort": True}, goals=("other",)),
    ),
    (rf"(?P<n>[+-]{N}) (?:turns? (?:of |to )?)?(?:the )?mission time", number("time")),
    (
        rf"{DESTROY} (?:the |an? |all )?(?:(?P<count>{N}) (?:x )?)?"
        r"(?![^:]*\b(?:hostil\w*|to|and|or|with|in|present)\b)(?P<name>[^:,]+?)(?:: (?P<terms>.+))?",
        _destroy,
    ),
    (
        rf"{DESTROY} (?:the |an? )?(?:(?P<count>{N}) )?(?!.*\b(?:hostiles?|present)\b)"
        rf"(?P<name>[a-z' -]+) \((?P<terms>[^()]+)\)",
        _destroy,
    ),
    # A thing with Cover or Hits is a target, unless the verb makes it a friend.
    (
        rf"(?!{BEFRIEND})[a-z]+(?: up| out| down)? (?:the|an?|(?P<count>{N})) (?P<name>[a-z' -]+): (?P<terms>.+)",
        _destroy,
    ),
)
