"""Reads the modifiers that have a wording of their own, such as `ignore Screening` or `Move twice each turn`."""

import re
from typing import Any

from msgspec.structs import replace

from cards import effects as fx
from cards.importer.grammar.conditions import LOCATIONS, any_of
from cards.importer.grammar.parts import Clauses, VerbClause
from cards.importer.grammar.words import AMOUNT, HERE, SIGNED, Meaning, N, PhraseTable, amount, pattern
from cards.terms import Condition, Stat

YOU = r"(?:you )?(?:may )?"
PENALTIES = r"(?:hostile(?:'s|s'|s)? )?entrance(?: cost)? penalt(?:y|ies)(?: (?:from|of|on) (?:all )?hostiles)?"
ROLL = r"(?P<whose>your|the|1 of your|(?:the|a) hostile(?:'s)?) (?P<roll>attack|cover)(?: die)? rolls?"
CHANGE = rf"{AMOUNT}(?: (?:more|extra|additional|(?P<less>less|fewer))|(?<=[+]\d))"
PAY = r"(?:you )?(?:may |must )?(?:pay|spend)s?"
SUPPORT = r"(?:an? |all |each )?(?:support )?(?:action )?cards?"
AGAINST = rf"(?:against|targeting) (?:soldiers {HERE}|(?P<you>you))"
GETS = r"(?:an? )?(attack|cover) roll (?:of )?(\d+)"


def _add(to: Stat, text: str, sign: int = 1, **more: Any) -> Clauses:
    return (VerbClause(fx.Add(to, amount(text, sign), **more), names_space="where" in more),)


def _priced(to: Stat) -> Meaning[Clauses]:
    """For a phrase with CHANGE in it."""
    return lambda found: _add(to, found["n"], -1 if found["less"] else 1)


def _incoming(found: re.Match[str], sign: int) -> Clauses:
    return (replace(_add("incoming", found["n"], sign)[0], whose="you" if found["you"] else None),)


def _paid_entrance(found: re.Match[str]) -> Clauses:
    """Paying one discard of an Entrance cost for a Soldier is the same as one more Movement."""
    return _add("movement", found["n"], when=Condition(location=any_of(found["place"])) if found["place"] else None)


def _fix(roll: str, value: str, whose: str = "your") -> VerbClause:
    fixed = fx.FixRoll("attack" if roll == "attack" else "cover", amount(value))
    return VerbClause(replace(fixed, side="hostiles") if "hostile" in whose else fixed)


SET_PHRASES: PhraseTable[Clauses] = (
    (
        rf"{YOU}ignores? (?:all |any )?(?:hostiles?'? )?screen(?:s|ing|ed)?(?: effects?| restrictions?)?",
        (VerbClause(fx.Ignore("screening")),),
    ),
    (r"treat (?:an?|the) screened (?:target|hostile) as (?:being )?unscreened", (VerbClause(fx.Ignore("screening")),)),
    (rf"{YOU}ignores? (?:all |any |the )?{PENALTIES}", (VerbClause(fx.Ignore("penalties")),)),
    (rf"{YOU}ignores? (?:the target's |a hostile's |hostiles?'?s? )?cover", (VerbClause(fx.Ignore("cover")),)),
    (r"(?:when|if) you inflict an? suppress, treat it as an? (?:ekia|kill|hit)", (VerbClause(fx.SuppressKills()),)),
    (
        r"(?:when|if) you inflict an? suppress on (?:an? )?(?:it|this hostile), treat it as an? (?:ekia|kill|hit)",
        (VerbClause(fx.SuppressKills(), whose="it"),),
    ),
    (
        r"treat (?:all )?suppress(?: results?)? as (?:an? )?(?:ekia|kill|hit)s?",
        (VerbClause(fx.SuppressKills()),),
    ),
    (
        rf"when you declare an attack (?:against|on) (?:it|this hostile), you must pay {AMOUNT} xp",
        lambda found: (VerbClause(fx.Add("attack-cost", amount(found["n"])), whose="it"),),
    ),
    (
        rf"{YOU}(?:can )?move (?:up to )?(?:twice|([2-9]) times) (?:per|each|a) (?:soldier )?turn",
        lambda found: _add("moves", str(int(found[1] or 2) - 1)),
    ),
    (
        rf"treat (?:all |your )?reload numbers as (?:being )?{AMOUNT} (higher|lower)(?: than printed)?",
        lambda found: _add("reload-number", found["n"], 1 if found[2] == "higher" else -1),
    ),
    (
        rf"{YOU}gains? (?:{SIGNED}|(?P<m>{N}) (?:extra|additional|more|(?P<less>less|fewer))) xp (?:for|from|per) "
        r"(?:(?:each |every |all )?(?:hostiles? (?:that )?(?:you eliminate|eliminated)|eliminated hostiles?)"
        r"|eliminating (?:an? |each )?hostiles?)",
        lambda found: _add("xp", found["n"] or found["m"], -1 if found["less"] else 1),
    ),
    (
        r"perform the environ step (?:twice|([2-9]) times)(?: (?:per|each) turn)?",
        lambda found: _add("environ-rolls", str(int(found[1] or 2) - 1)),
    ),
    (
        r"double (?:the )?(previous|next|objective|this)(?: location)?'s hostile value",
        lambda found: _add("hostile-multiple", "1", where=found[1]),
    ),
    (rf"(?:all |each )?locations?(?: cards?)? costs? {CHANGE} actions? to (?:play|place)", _priced("place-cost")),
    (rf"{PAY} {CHANGE} actions? to (?:play|place) (?:an? |each |all )?locations?(?: cards?)?", _priced("place-cost")),
    (
        r"double the hostile value of (?:the )?(previous|next|objective|this)(?: location)?",
        lambda found: _add("hostile-multiple", "1", where=found[1]),
    ),
    (
        rf"(?:all )?hostiles (?:gain|suffer) {SIGNED} (?:on|to) (?:their )?attack rolls {AGAINST}",
        lambda found: _incoming(found, 1),
    ),
    (
        rf"(add|subtract) {AMOUNT} (?:to|from) (?:all )?hostiles?'?s? attack rolls {AGAINST}",
        lambda found: _incoming(found, 1 if found[1] == "add" else -1),
    ),
    (rf"(?:all |your )?attacks(?: {HERE})? gain spray", (VerbClause(fx.Spray()),)),
    (rf"{YOU}ignores? (?:all |any )?reload results", (VerbClause(fx.Ignore("reload")),)),
    (
        rf"{YOU}(?:rolls?|adds?) {AMOUNT} (?:(?:extra|additional|more)(?: attack)?|attack) "
        r"(?:die|dice|(?<=attack )rolls?)"
        r"(?: (?:for|to|on) (?:your |an? |the |all )?attacks?(?: rolls?)?)?",
        lambda found: _add("dice", found["n"]),
    ),
    (rf"{PAY} {CHANGE} actions? to (?:engage(?: in)?(?: hth)?|enter(?: into)? hth)(?: combat)?", _priced("engage")),
    (rf"(?:engaging in|entering) hth(?: combat)? costs {CHANGE} actions?", _priced("engage")),
    (rf"{PAY} {CHANGE} xp to retain {SUPPORT}", _priced("retain")),
    (rf"{SUPPORT} costs? {CHANGE} xp to retain", _priced("retain")),
    (rf"(?=.*support){SUPPORT} costs? {CHANGE} discards?(?: to play)?", _priced("support")),
    (
        rf"(?=.*support)(?:you )?(?:must )?discards? {CHANGE} (?:action )?cards? "
        rf"(?:to play|for|when playing) {SUPPORT}",
        _priced("support"),
    ),
    (rf"(?!.* (?:less|fewer) ){PAY} {CHANGE} actions? to move", _priced("move-cost")),
    (rf"(?!.* (?:less|fewer) )(?:moving|each move|moves) costs? {CHANGE} actions?", _priced("move-cost")),
    (
        r"draw ([2-9]) reinforce cards(?: (?:each|per) turn| instead of 1)+",
        lambda found: _add("reinforcements", str(int(found[1]) - 1)),
    ),
    (
        rf"draw {AMOUNT} (?:extra|additional|more) reinforce cards?(?: during (?:the|each) reinforce step)?",
        lambda found: _add("reinforcements", found["n"]),
    ),
    (
        r"(?=.*reinforce)(?:perform the reinforce(?: draw)? step|draw(?: for reinforce)?) (?:twice|([2-9]) times)"
        r"(?: for reinforce)?(?: (?:per|each) turn)?",
        lambda found: _add("reinforcements", str(int(found[1] or 2) - 1)),
    ),
    (
        rf"pay {AMOUNT} discards? of (?:an|the) entrance cost(?: (?:for|of) an? (?P<place>{LOCATIONS}) location)?",
        _paid_entrance,
    ),
    (
        r"when attacking again with a bolt action weapon, do not discard (?:an action|a) card"
        r"|(?:you )?do not (?:need to )?discard (?:an action|a) card (?:when (?:performing|making)|for) "
        r"(?:follow[ -](?:on|up)|further|additional) attacks with an? bolt action weapon",
        (VerbClause(fx.Ignore("bolt-action")),),
    ),
    (
        rf"reduce an? location's hostile value by {AMOUNT}",  # Only the next Location has yet to draw.
        lambda found: _add("hostile-value", found["n"], -1, where="next"),
    ),
    (
        r"you (?:cannot be suppressed|are immune to suppress|ignore (?:all )?suppress(?: results)?)",
        (VerbClause(fx.Ignore("suppress"), whose="you"),),
    ),
    (
        rf"(?:you )?(?:pay|discard)s? {AMOUNT} (?:less|fewer)(?: (?:action )?cards?)? "
        r"(?:for |when paying )?(?:an |your |all )?entrance costs?",
        lambda found: _add("movement", found["n"]),
    ),
    (
        rf"(?:an? |each )?failed environ:?(?: \(?(?P<kind>[a-z]+)\)?)? rolls? inflicts? {AMOUNT} wounds?",
        lambda found: _add(
            "environ-wounds", found["n"], when=Condition(location=found["kind"].title()) if found["kind"] else None
        ),
    ),
    (rf"{YOU}gains? spray", (VerbClause(fx.Spray()),)),
    (
        rf"(?:treat|count|change|set) {ROLL} (?:as|to)(?: being)? (?:an? )?{AMOUNT}",
        lambda found: (_fix(found["roll"], found["n"], found["whose"]),),
    ),
    (
        rf"{ROLL} (?:is|counts as|becomes)(?: automatically)? (?:an? )?{AMOUNT}",
        lambda found: (_fix(found["roll"], found["n"], found["whose"]),),
    ),
    (
        rf"{YOU}(?:automatically )?gets? {GETS}(?: and {GETS})?",
        lambda found: tuple(_fix(*each) for each in pattern(GETS).findall(found[0])),
    ),
)
