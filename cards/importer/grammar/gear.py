"""Reads the keywords of weapons and equipment."""

import re

from cards import effects as fx
from cards.importer.grammar import conditions
from cards.importer.grammar.buying import CLASSES
from cards.importer.grammar.clauses import read_effects
from cards.importer.grammar.objectives import number
from cards.importer.grammar.parts import MODIFIERS, ParsedSentence, Usage, VerbClause
from cards.importer.grammar.words import (
    NOT_OF_A_NAME,
    Fields,
    N,
    Named,
    PhraseTable,
    has,
    is_name,
    pattern,
)
from cards.terms import Stat

PEN = rf"pen(?:etration)?:? \+?(?P<n>{N})"


def _deployed(found: re.Match[str]) -> ParsedSentence | None:
    clauses = read_effects(found["what"])
    if not clauses or any(not each.is_a(*MODIFIERS) or each.when or each.duration for each in clauses):
        return None
    if not found["weapon"]:
        return ParsedSentence(deployed=clauses)
    weapons = [Named(name, ("weapon",)) for name in pattern(r" or (?:an? )?").split(found["weapon"])]
    return ParsedSentence({"needs": weapons}, deployed=clauses, deployed_for=tuple(weapons))


def _shots(found: re.Match[str]) -> Fields | None:
    if not is_name(found["shots"]):
        return None
    weight = {"shot_weight": int(found["weight"])} if found["weight"] else {}
    return {"shot_cost": int(found["n"]), "shots_each": int(found["lot"] or 1), **weight}


def _ammo(found: re.Match[str]) -> Fields | None:
    calibre = found[1] or ""
    return {"ammo": int(found[2]), "calibre": pattern(r"^\.").sub("0.", calibre)} if is_name(calibre) else None


def _style(found: re.Match[str]) -> ParsedSentence:
    notes = ("asks for two hands, which are always free",) if found["hands"] else ()
    return ParsedSentence({"styles": {found[1]: {"needs": conditions.traits_in(found["needs"])}}}, notes=notes)


def _surcharge(stat: Stat, amount: int) -> ParsedSentence:
    return ParsedSentence(use=Usage((VerbClause(fx.Add(stat, amount)),)))


GEAR: PhraseTable[Fields | ParsedSentence] = (
    (
        r"(?:(.+) )?ammo:? \(?(\d+)\)?",
        _ammo,
    ),
    (r"deploy (?:the )?[a-z]+ to (?P<what>.+?)(?: of (?:an?|the) (?P<weapon>.+))?", _deployed),
    (  # This adds nothing, since the weapon's own card has the same rule.
        r"the ([a-z]+) must be deployed before the (.+) can attack",
        lambda found: ParsedSentence(refers_to=(found[1],)) if not has(NOT_OF_A_NAME, found[2]) else None,
    ),
)
WEAPONS: PhraseTable[Fields | ParsedSentence] = (
    (PEN, number("penetration")),
    ("expended", {"expended": True}),
    ("single[ -]shot", {"single_shot": True}),
    ("indirect(?: fire)?", {"indirect": True, "traits": ["Indirect"]}),
    ("no xp", {"no_xp": True}),
    ("spray", {"spray": True}),
    (
        rf"pay ({N}) actions? when moving to move (.+)",
        lambda found: ParsedSentence(
            use=Usage((VerbClause(fx.Add("move-cost", int(found[1]))),)), refers_to=(found[2],)
        ),
    ),
    (
        r"(?:(?:pay|spend|costs?|takes?|requires?) )?([2-9]) actions to reload"
        r"|reload(?:ing)? (?:costs|takes|requires) ([2-9]) actions",
        lambda found: _surcharge("reload-cost", int(found[1] or found[2]) - 1),
    ),
    (
        rf"(?:you must )?(?:pay|costs?) ({N}) xp (?:to|for each|per) attack(?: with this weapon)?",
        lambda found: _surcharge("attack-cost", int(found[1])),
    ),
    ("bolt action", {"bolt_action": True}),
    (rf"has fuel for (?P<n>{N}) dice(?: of attacks)?|fuel \((?P<m>{N})\)", number("fuel")),
    ("cannot be reloaded", ParsedSentence(never_reloads=True)),
    (
        rf"(?:each|every (?P<lot>{N})) (?P<shots>[a-z ]+?):? costs?:? (?P<n>{N})(?: rp)?(?:, (?P<weight>{N}) lo)?",
        _shots,
    ),
    (rf"loadout (?P<n>{N})", number("shot_weight")),
    (
        rf"([a-z][a-z -]*s) \(({N})\)",
        lambda found: ParsedSentence(shots_loaded=int(found[2])) if is_name(found[1]) else None,
    ),
    (rf"(strong|combo|aimed) attacks requires? (?P<hands>2-handed and )?(?P<needs>{CLASSES})", _style),
)
EQUIPMENT: PhraseTable[Fields | ParsedSentence] = (
    (
        rf"([a-z][a-z -]*) \(({N})\)",
        lambda found: (
            ParsedSentence({"counters": int(found[2])}, counters_named=found[1]) if is_name(found[1]) else None
        ),
    ),
    ("expended", ParsedSentence(single_use=True)),
)
