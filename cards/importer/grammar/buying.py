"""Reads what a Soldier or a bought card starts with, and who may buy it (TEM-1 to TEM-4)."""

import re

from cards import effects as fx
from cards.importer.grammar.conditions import CLASS, traits_in
from cards.importer.grammar.objectives import number
from cards.importer.grammar.parts import ParsedSentence, Usage, VerbClause, all_combined, as_sentence, for_soldiers
from cards.importer.grammar.rolls import TEST
from cards.importer.grammar.subjects import KIND, KINDS
from cards.importer.grammar.verbs import HARDY, counted_names
from cards.importer.grammar.words import (
    MORE,
    OR,
    Fields,
    Meaning,
    N,
    Named,
    PhraseTable,
    fits,
    has,
    is_card_name,
    is_name,
    look_up,
    pattern,
)

CLASSES = rf"(?:an? )?{CLASS}(?:{OR}(?:an? )?{CLASS})*"
AT_LEAST = rf"(?P<n>{N})(?:\+| or (?:more|higher|greater))"
LIMIT = rf"(?:limit|max(?:imum)?)(?: of|:)? (?P<n>{N})(?P<what>(?: [a-z]+){{0,2}}?) (?:per|each|a)"
THIS = r"this (?:skill|card|equipment|gear)"

STARTING_ITEMS: PhraseTable[Fields] = (
    (rf"\+?(?P<n>{N}){MORE} xp|xp:? (?P<m>{N})", number("xp")),
    (rf"\+?(?P<n>{N}){MORE} cx|cx:? (?P<m>{N})", number("cx")),
    (rf"(?:(?P<n>{N}) )?{HARDY}", lambda found: {"hardy": {found["hardy"].title(): int(found["n"] or 1)}}),
)


def _starts_with(found: re.Match[str]) -> ParsedSentence | None:
    parts = pattern(r",? and |, ").split(found[1])
    return all_combined(ParsedSentence(), map(_starting_item, parts))


def _starting_item(text: str) -> ParsedSentence:
    if found := fits(rf"({N}) rp (?:worth )?of ({CLASS})", text):
        gear = fx.Find(int(found[1]), traits_in(found[2])[0], own=True)
        return ParsedSentence(use=Usage((VerbClause(gear),), timing="start"))
    return ParsedSentence(look_up(STARTING_ITEMS, text) or {"gear": counted_names(text)})


def _needs(text: str) -> list[str | Named]:
    if fits(CLASSES, text):
        return [*traits_in(text)]
    return [Named(pattern(r"^(?:an?|the) | (?:skill|gear)$").sub("", name)) for name in text.split(" or ")]


PREREQUISITES: PhraseTable[Fields] = (
    (rf"(?:print(?:ed)? )?{AT_LEAST} rp", number("needs_cost")),
    (rf"(?:an? )?(?:printed )?(?:rp )?cost (?:of )?{AT_LEAST}", number("needs_cost")),
    (rf"hth \+?{AT_LEAST}", number("needs_hth")),
    (r"(?:an?|any) soldier", {}),
    (rf"(?:an? )?{KINDS}", lambda found: {"bought_by": pattern(KIND).findall(found[0])}),
    (r"(?!.*\b(?:must|have|printed|and|no|not)\b|.*[+:])(?:\S+ ){0,6}\S+", lambda found: {"needs": _needs(found[0])}),
)


def _prerequisites(found: re.Match[str]) -> ParsedSentence | None:
    parts = [found[1]] if fits(CLASSES, found[1]) else pattern(r",? (?:and|with) |, ").split(found[1])
    needs = [look_up(PREREQUISITES, pattern(r"^an (?=rp)").sub("", part)) for part in parts]
    cards = [each["needs"] for each in needs if each and "needs" in each]
    if len(cards) > 1 and all(len(each) == 1 for each in cards):  # Any one of a card's `needs` would be enough.
        needs = [{"needs_all": [each[0] for each in cards]}, *(each for each in needs if "needs" not in (each or ()))]
    return all_combined(ParsedSentence(), map(as_sentence, needs))


def _requires(found: re.Match[str]) -> Fields | ParsedSentence | None:
    return {"mounts": [Named(found[1])]} if has(r"\b(?:tripod|mount)$", found[1]) else _prerequisites(found)


def _required_by(found: re.Match[str]) -> ParsedSentence | None:
    """The weapon needs this gear, and its own card says so. Any Soldier may carry the gear for it."""
    names = pattern(r"^(?:an?|the) ").sub("", found[1]).split(" or ")
    weapons = tuple(Named(name, ("weapon",)) for name in names)
    note = f"says '{found[0]}', which holds only if that weapon's card requires it"
    return ParsedSentence(deployed_for=weapons, notes=(note,)) if all(map(is_card_name, names)) else None


def _shared_hardy(found: re.Match[str]) -> ParsedSentence:
    """To pay more, the player buys more copies, so the card must cost 1."""
    counter = VerbClause(fx.GainCounter(name=f"Hardy ({found['hardy'].title()})"))
    return ParsedSentence({"cost": 1}, Usage((for_soldiers(counter, pick="one", times=int(found[1])),), timing="start"))


def _limit(field: str) -> Meaning[ParsedSentence]:
    return lambda found: ParsedSentence({field: int(found["n"])}, refers_to=(found["what"],))


STARTING: PhraseTable[Fields | ParsedSentence] = (
    *STARTING_ITEMS,
    (r"(?:starts? with|at the start of the mission, gain) (.+)", _starts_with),
)
BUYING: PhraseTable[Fields | ParsedSentence] = (
    (rf"{LIMIT} soldier", _limit("limit_per_soldier")),
    (rf"{LIMIT} (?:mission|team)", _limit("limit_per_mission")),
    (r"= ?(.+?) ?=", lambda found: {"flavour": found[1].title()} if is_name(found[1]) else None),  # A banner (KEY-7).
    (rf"(?:for )?({KINDS}) only", lambda found: {"bought_by": pattern(KIND).findall(found[1])}),
    (r"(?:for )?vehicles? only", {"needs": ["Vehicle"]}),
    (r"pre-?req(?:uisite)?s?:? (.+)", _prerequisites),
    (r"team (?:pre-?)?req(?:uisite)?s?:? ([^,]+)", lambda found: {"team_needs": _needs(found[1])}),
    (rf"(?:the |this )?soldier gains {TEST} ({N})\+?", lambda found: {"tests": {found["test"]: int(found[2])}}),
    (rf"starts? with (?P<n>{N}) (?:extra|additional|more) fuel", number("extra_fuel")),
    (
        rf"at the start of the mission, for each rp you pay, allocate a total of (\d) {HARDY} to "
        r"any (?:soldiers?|player soldiers, non-player soldiers,? or squad soldiers)",
        _shared_hardy,
    ),
    (r"requires:? (?:an? |the )?(.+)", _requires),
    (rf"(?:{THIS} )?(?:can|may) only be (?:purchased|bought) (?:for|by) (.+)", _prerequisites),
    (rf"you (?:can|may) only (?:purchase|buy) {THIS} for (.+)", _prerequisites),
    (rf"({CLASSES}) attachment", lambda found: {"needs": traits_in(found[1])}),
    (r"required by (?:the |an? )?(.+)", _required_by),
    (
        rf"a soldier (?:may|can) only have {THIS} if (?:it|{THIS}) is printed on (?:the soldi?er's|his|their) card"
        r"|bought with the weapon that fires it|cannot be (?:purchased|bought)(?: with rp)?",
        {"printed_only": True},
    ),
    (
        rf"(?:rank: )?you (?:can|may) (?:purchase|buy) {THIS} for any soldier(?: card)?"
        rf"(?: with (?:a )?printed (?:value|cost) (?:of )?{AT_LEAST} rp)?",
        lambda found: {
            "bought_by": ["player", "non-player", "squad"],
            **({"needs_cost": int(found["n"])} if found["n"] else {}),
        },
    ),
    (
        rf"soldiers with (?:the )?(.+?)(?: skill)? (?:only pay|pay only) ({N})(?: rp)? for {THIS}",
        lambda found: {"prices": {Named(found[1], needed=False): int(found[2])}},
    ),
    (r"your team may (?:purchase|buy) gear(?: cards)? (?:having the flags )?of other nations", {"any_nation": True}),
    (r"(\d\d? .+?),? costs? 0 rp (?:&|and) lo", lambda found: {"gear": counted_names(found[1])}),
    (rf"loadout(?: cost)?:? (?P<n>{N})", number("weight")),
    (
        rf"adds? ({N}){MORE} turns? to the mission time",
        lambda found: ParsedSentence(use=Usage((VerbClause(fx.MoveTimer("backward", int(found[1]))),), timing="start")),
    ),
    *STARTING,
)
