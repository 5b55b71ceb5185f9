"""Keywords and set phrases, each of which gives fields of one kind of card."""

import re
from collections.abc import Callable

from cards.importer import parts
from cards.importer.parts import AMOUNT, MODE, SPAN, WEAPON, Fields, N, amount, fits, pattern, span, trait

Meaning = Fields | Callable[[re.Match[str]], Fields | None]
Shapes = tuple[tuple[str, Meaning], ...]

VALUES = rf":? \(?(?P<span>{SPAN}|any|all)\)?"
PLACE = r"(?:placed? (?:this card )?(?:in |at |on )?)?(?:the )?"
PEN = rf"pen(?:etration)?:? \+?(?P<n>{N})"
SIZE = rf"(?P<n>[+-]?{N}) size|size:? (?P<m>[+-]?{N})"
ATTACK_KIND = rf"(?:{MODE}|{WEAPON})"
ATTACK_KINDS = rf"{ATTACK_KIND}(?:(?:, |,? or |,? and |/){ATTACK_KIND})*"


def _number(field: str) -> Meaning:
    return lambda found: {field: int(found["n"] or found["m"])}


def _span(field: str) -> Meaning:
    return lambda found: {field: span(found["span"])}


def _profile(field: str) -> Meaning:
    return lambda found: {"profile": {field: amount(found["n"])}}


TRAITS: Shapes = (
    (rf"({WEAPON})(?: attacks?| weapon)?", lambda found: {"traits": [trait(found[1])]}),
    (rf"({parts.LOCATION}|{parts.HOSTILE})", lambda found: {"traits": [trait(found[1])]}),
)
LIMITS: Shapes = (
    (rf"(?:limit|max(?:imum)?)(?: of|:)? (?P<n>{N}) (?:per|each|a) soldier", _number("limit_per_soldier")),
    (rf"(?:limit|max(?:imum)?)(?: of|:)? (?P<n>{N}) (?:per|each|a) (?:mission|team)", _number("limit_per_mission")),
)
PROFILE: Shapes = (
    (rf"(?:to[ -])?hit(?: ?#| number)?:? ?{AMOUNT}\+?", _profile("hit")),
    (rf"pen(?:etration)?:? {AMOUNT}", _profile("penetration")),
    (rf"rolls?:? {AMOUNT}", _profile("dice")),
    (rf"{AMOUNT} (?:rolls?|dice)", _profile("dice")),
    (rf"(?:mode:? )?({MODE})", lambda found: {"profile": {"mode": found[1]}}),
    (rf"(?:mode:? )?({MODE}):? {AMOUNT}", lambda found: {"profile": {"mode": found[1], "dice": amount(found["n"])}}),
    (rf"range{VALUES}", lambda found: {"profile": {"range": span(found["span"])}}),
    ("no xp", {"profile": {"no_xp": True}}),
    (
        r"hostiles only|cannot (?:attack|target) (?:the |an )?objectives?(?: targets?)?",
        {"profile": {"hostiles_only": True}},
    ),
)
WEAPONS: Shapes = (
    (PEN, _number("penetration")),
    (rf"(?:(.+) )?ammo:? \(?({N})\)?", lambda found: {"ammo": int(found[2]), "calibre": found[1] or ""}),
    ("expended", {"expended": True}),
    ("single[ -]shot", {"single_shot": True}),
    ("indirect(?: fire)?", {"indirect": True}),
    ("no xp", {"no_xp": True}),
)
EQUIPMENT: Shapes = (
    (rf"([a-z][a-z -]*) \(({N})\)", lambda found: {"counters": int(found[2]), "counter name": found[1]}),
    ("expended", {"pay": {"itself": 1}}),
)
SOLDIER: Shapes = (
    (rf"(?:starts? with )?(?P<n>{N}) xp|xp:? (?P<m>{N})", _number("xp")),
    (rf"(?:starts? with )?(?P<n>{N}) cx|cx:? (?P<m>{N})", _number("cx")),
)
ACTION: Shapes = (
    (rf"retain:? \(?(?P<n>{N})(?: xp)?\)?|pay (?P<m>{N}) xp to retain(?: this card)?", _number("retain")),
    (r"retain:? (?:for )?free", {"retain": 0}),
    ("free to play", {}),
)
HOSTILE: Shapes = (
    *((rf"{PLACE}{place}(?: soldier's)?(?: location)?", {"place": place}) for place in ("front-most", "rear-most")),
    (rf"{PLACE}beyond(?: the)?(?: front-most)?(?: soldiers?(?:'s)?)?(?: location)?", {"place": "beyond"}),
    (rf"{PLACE}behind(?: the)?(?: rear-most)?(?: soldiers?(?:'s)?)?(?: location)?", {"place": "behind"}),
    (r"placed? (?:in|at|on) (?:the )?objective(?: location| card)?", {"place": "objective"}),
    (r"placed? (?:in|at|with) (?:the |its )?target(?:ed soldier)?(?:'s)?(?: location)?", {"place": "target"}),
    (PEN, _number("penetration")),
    (SIZE, _number("size")),
    (rf"range{VALUES}", _span("range")),
    (rf"reinforce{VALUES}", _span("reinforce")),
    (rf"screened by(?: hostiles)?{VALUES}(?: hostiles)?", _span("screened_by")),
    (r"screened(?: by (?:all )?(?:other )?hostiles)", {"screened_by": "any"}),
    (rf"screens{VALUES}(?: hostiles)?", _span("screens")),
    (r"screens(?: (?:all )?(?:other )?hostiles)?", {"screens": "any"}),
    (
        rf"(?:has )?(?:a )?cover (?:of )?(?P<n>{N}) at range 0|at range 0,? (?:has )?cover (?P<m>{N})",
        _number("close_cover"),
    ),
    (
        rf"(?:add )?(\+{N}(?: ?/ ?\+?{N})*) (?:to )?(?:the |this location's )?entrance(?: cost)?",
        lambda found: {"entrance": [int(number) for number in found[1].split("/")]},
    ),
    (rf"add ({N}) to (?:the|this location's) entrance cost", lambda found: {"entrance": [int(found[1])]}),
    (rf"ambush:? \(?(?P<n>{N})(?: xp)?\)?", _number("ambush")),
    (r"immobile|(?:does not|cannot) move", {"immobile": True}),
    (r"fearless|cannot be suppressed|ignores? suppress(?: results)?", {"fearless": True}),
    (r"inspires?", {"inspire": True}),
    (r"indirect(?: fire)?", {"indirect": True}),
    (r"soldiers cannot (?:leave|move out of|exit) (?:this|its|this card's) location", {"pins": True}),
    (r"(?:leaves? play|(?:discard|remove)(?: this card)?) after (?:its attack|it attacks|attacking)", {"leaves": True}),
    (r"after (?:its attack|it attacks|attacking),? (?:discard|remove) (?:this card|it)", {"leaves": True}),
)
ROUTE: Shapes = (
    (r"obstructed|elevated|isolated|collateral damage", lambda found: {"rules": [found[0].replace(" ", "-")]}),
    (r"always (?:draws? (?:for )?)?reinforce", {"always_reinforces": True}),
    (rf"reinforce{VALUES}", _span("reinforce")),
    (r"free to (?:play|activate)", {}),
    (r"(?:the )?(.+) (?:must not be downed|must survive)", lambda found: {"named": {"protect": found[1]}}),
    (r"(?:protect|escort) (?:the )?(.+)", lambda found: {"named": {"protect": found[1]}}),
    (
        r"(?:you|the mission) fails?(?: the mission)? if (?:the )?(.+) is downed",
        lambda found: {"named": {"protect": found[1]}},
    ),
)
MISSION: Shapes = ((r"raid(?: mission)?", {"raid": True}),)


def _attack_kinds(text: str) -> list[str]:
    return [word if word in parts.MODES else trait(word) for word in pattern(ATTACK_KIND).findall(text)]


TARGET_TERMS: Shapes = (
    (rf"(?:only )?({ATTACK_KINDS})(?: attacks?| weapons?)? only", lambda found: {"attacks": _attack_kinds(found[1])}),
    (rf"(?:only )?({ATTACK_KINDS}) (?:attacks?|weapons?)", lambda found: {"attacks": _attack_kinds(found[1])}),
    (r"(?:any|all) attacks?", {}),
    (SIZE, _number("size")),
    (rf"cover:? (?P<n>{N})|(?P<m>{N}) cover", _number("cover")),
    (rf"(?P<n>{N}) (?:hit|kill)s?(?: each| to destroy)?|hits:? (?P<m>{N})", _number("hits")),
    (
        r"(?:all )?(?:hostiles|defenders) must (?:first )?be (suppressed|eliminated)(?: first)?",
        lambda found: {"defenders": found[1]},
    ),
    (r"(?:you )?(?:must )?suppress (?:all )?(?:the )?(?:hostiles|defenders) first", {"defenders": "suppressed"}),
    (r"(?:you )?(?:must )?eliminate (?:all )?(?:the )?(?:hostiles|defenders) first", {"defenders": "eliminated"}),
    (rf"screened by(?: hostiles)?{VALUES}", _span("screened_by")),
    (r"screened by (?:all )?hostiles|(?:all )?hostiles screen (?:the )?[a-z'-]+(?: [a-z'-]+)?", {"screened_by": "any"}),
    (
        r"suppress(?: results?)? (?:counts? as (?:an? )?hits?|(?:also )?damages? (?:it|them|the \w+))",
        {"suppress_damages": True},
    ),
)


def _destroy(found: re.Match[str]) -> Fields | None:
    targets: Fields = {"name": found["name"].title(), "count": int(found["count"] or 1)}
    if targets["count"] > 1:
        targets["name"] = pattern(r"(?<![su])s$").sub("", targets["name"])
    term = ""
    for piece in found["terms"].split(", ") if found["terms"] else ():
        term = f"{term}, {piece}" if term else piece  # A term may hold commas of its own.
        if (meaning := look_up(TARGET_TERMS, term)) is not None:
            targets, term = targets | meaning, ""
    if term:
        return None
    if found["terms"]:
        return {"kind": "destroy", "targets": targets}
    return {"kind": "destroy", "named": {"quarry": found["name"]}, "targets": targets}


OBJECTIVE: Shapes = (
    (r"(?:eliminate|kill)(?: all)?(?: the)? hostiles", {"kind": "eliminate"}),
    (
        rf"keep(?: (?:it|the objective))? clear(?: for|:)? \(?({N})\)?(?: (?:soldier )?turns?)?(?: in a row)?",
        lambda found: {"kind": "keep-clear", "turns": int(found[1])},
    ),
    (r"escape(?: mission| objective)?", {"kind": "escape"}),
    (r"on[ -]?site", {"on_site": True}),
    (
        rf"(?:(?:you )?must )?(?:be )?completed?(?: this"
        rf"| the)?(?: objective)? (?:with)?in (?P<n>{N}) turns?(?: (?:of|after) activati(?:on|ng it))?",
        _number("deadline"),
    ),
    *((shape, lambda found: {"targets": look_up(TARGET_TERMS, found[0])}) for shape, _ in TARGET_TERMS),
    (
        rf"(?:destroy|kill) (?:the |an? |all )?(?:(?P<count>{N}) (?:x )?)?(?P<name>[^:,]+?)(?:: (?P<terms>.+))?",
        _destroy,
    ),
)
KEYWORDS: dict[str, Shapes] = {
    "mission": (*MISSION, *ROUTE, *TRAITS),
    "objective": (*TRAITS, *OBJECTIVE, *ROUTE),
    "location": (*ROUTE, *TRAITS),
    "hostile": (*HOSTILE, *TRAITS),
    "action": (*ACTION, *PROFILE, *TRAITS),
    "soldier": (*SOLDIER, *TRAITS),
    "weapon": (*WEAPONS, *LIMITS, *TRAITS),
    "equipment": (*EQUIPMENT, *LIMITS, *PROFILE, *TRAITS),
    "skill": (*LIMITS, *PROFILE, *TRAITS),
}


def look_up(shapes: Shapes, text: str) -> Fields | None:
    for shape, meaning in shapes:
        if found := fits(shape, text):
            return meaning(found) if callable(meaning) else meaning
    return None
