"""Reads the sentences that call for a roll or a test, and those that give its results."""

import re

from msgspec.structs import replace

from cards import effects as fx
from cards.importer.grammar.clauses import read_effects
from cards.importer.grammar.parts import Clauses, Usage, VerbClause, roll_table
from cards.importer.grammar.words import HERE, N, PhraseTable, fits, look_up, pattern

CHART = r"(?:the|this) (?:following |heal(?:ing)? |event |results? )?(?:table|chart)(?: below)?"
DIE = r"(?: (?:a|1) ?(?:d10|die))?"
ROLL = r"(?:you )?(?:may |must )?roll"
BAND = rf"{N}(?:-{N}|[+-]| or (?:more|higher|less|lower))?"
ON = r"(?:if you roll|if the roll is|on a roll of|on|if(?= \d+[+-](?:[:,]| all | each ))) (?:an? )?"
ROW = rf"(?:{ON}(?P<band>{BAND})[,:]?|(?P<bare>{BAND}) ?[=:]) (?P<result>.+)"
TEST = r"(?P<test>pick|shadow|hack)s?"
NOTHING = r"no effect|nothing(?: happens)?|none|miss|fail(?:ure)?"


def _ends(band: str, sides: int) -> tuple[int, int]:
    ends = [int(end) for end in pattern(r"\d+").findall(band)]
    return 1 if fits(r".*(?:-|less|lower)", band) else ends[0], sides if fits(r".*(?:\+|more|higher)", band) else ends[
        -1
    ]


def _results(found: re.Match[str]) -> Usage | None:
    """Reads a table that is written as a sentence, such as `3- = lose 1 XP, 8+ = heal 1`."""
    sides = 6 if found["die"] else 10
    rows: dict[int, Clauses] = {}
    top = 0
    for text in pattern(rf", (?={BAND} ?[=:] |{ON}{BAND}[,:] )").split(found["rows"]):
        if not (row := fits(ROW, text)):
            return None
        low, high = _ends(row["band"] or row["bare"], sides)
        clauses = () if fits(NOTHING, row["result"]) else read_effects(row["result"])
        if clauses is None or not top < low <= high <= sides:
            return None
        rows |= {low: clauses} | ({high + 1: ()} if high < sides else {})
        top = high
    return Usage((roll_table(rows).but(die=6 if found["die"] else None),), row=found.start("rows") == 0)


def _beaten(found: re.Match[str]) -> Usage | None:
    """Reads a roll that must be more, or less, than the sum of some of the Soldier's numbers."""
    minus = tuple("movement" if name == "move" else name for name in pattern(r" \+ | and ").split(found["numbers"]))
    clauses = read_effects(found["result"])
    if not clauses:
        return None
    rows = {-99: clauses, 0: ()} if found["less"] else {1: clauses}
    return Usage((roll_table(rows).but(die=6 if found["die"] else None, minus=minus),))


def read_test(found: re.Match[str]) -> fx.Check:
    return replace(fx.Check(effects=(), skill="pick", modifier=int(found["n"] or 0)), skill=found["test"])


def _tested(found: re.Match[str]) -> Usage | None:
    clauses = read_effects(found["result"])
    return Usage((VerbClause(read_test(found), (clauses, ())),)) if clauses else None


def _reward(found: re.Match[str]) -> Usage | None:
    return Usage(clauses, reward=True) if (clauses := read_effects(found[1])) else None


def _failure(found: re.Match[str]) -> Usage | None:
    return Usage(failure=clauses) if (clauses := read_effects(found[1])) else None


OWN_NUMBER = r"(?:move(?:ment)?|cover|health)"
ROLLS: PhraseTable[Usage] = (
    (rf"{ROLL}{DIE}(?: on {CHART})?", Usage(rolls=True)),
    (rf"{ROLL}{DIE} for heal(?:ing)?", Usage(rolls=True, serves="here")),
    (
        rf"roll{DIE} for each hostile targeting you",
        Usage(rolls=True, rolls_for=fx.ForHostiles(effects=(), where="targeting")),
    ),
    (
        rf"roll{DIE}(?: on {CHART})? for (?:each|every) soldier {HERE}|each soldier {HERE} (?:must )?rolls?{DIE}",
        Usage(rolls=True, rolls_for=fx.ForSoldiers(effects=(), where="here")),
    ),
    (
        rf"roll{DIE}(?: on {CHART})? for (?:each|every) soldier|(?:each|every) soldier (?:must )?rolls?{DIE}",
        Usage(rolls=True, rolls_for=fx.ForSoldiers(effects=())),
    ),
    (rf"(?:{ROLL}(?:(?P<die> (?:a|1) ?d6)|{DIE})(?:[:,]| and) |(?={ON}))(?P<rows>(?:{ON})?\d.+)", _results),
    (
        rf"{ROLL}(?:(?P<die> (?:a|1) ?d6)|{DIE})[:,] if (?:it|the roll) is "
        r"(?:more|higher|greater|(?P<less>less|lower)) than (?:their|your|his) "
        rf"(?:combined )?(?P<numbers>{OWN_NUMBER}(?:(?: \+ | and ){OWN_NUMBER})*), (?P<result>.+)",
        _beaten,
    ),
    (
        rf"{ROLL} (?:for )?\(?{TEST}(?: (?P<n>[+-]{N}))?\)?(?: to|, (?:with each|on a) success,|, success:) "
        r"(?P<result>.+)",
        _tested,
    ),
    (r"success: (.+)", _reward),
    (r"fail(?:ure)?: (.+)", _failure),
)


def read_roll(text: str) -> Usage | None:
    return look_up(ROLLS, text) if pattern(r"roll|^(?:on|if|success|fail)").search(text) else None
