"""Reads traits, and conditions such as `at range 0` or `against Vehicles`."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import get_args

from cards.importer.grammar.words import CACHE_SIZE, HERE, OR, SPAN, Fields, N, Named, has, pattern, span
from cards.terms import Condition, FireMode

MODES: tuple[str, ...] = get_args(FireMode)
# These tables map printed words to traits. A weapon's class is the last one in its name (TEM-3).
CLASSES = {
    r"smgs?|sub-?machine ?guns?": "SMG",
    r"machine ?guns?|mgs?": "Machine Gun",
    r"rocket launchers?|rockets?": "Rocket",
    r"satchel charges?": "Satchel Charge",
    r"grenades?": "Grenades",
    r"knife|knives": "Knife",
    r"pistols?|revolvers?": "Pistol",
    **{f"{name.lower()}s?": name for name in ("Rifle", "Carbine", "Shotgun", "Mortar", "Bow", "Flamethrower")},
}
WEAPON_TRAITS = {
    **CLASSES,
    r"hth": "Melee/Unarmed",
    r"indirect(?: fire)?": "Indirect",
    **{name.lower(): name for name in ("Ranged", "Thrown", "Melee", "Unarmed", "Mounted", "Support", "Covert")},
    **{name.lower(): name for name in ("Edged", "Pointed", "Blunt", "Small", "Fire", "Blessed")},
}
LOCATION_TRAITS = {f"{name.lower()}s?": name for name in ("Structure", "Nature", "Water", "Urban", "Road")}
TERRAIN = {name.lower(): name for name in ("Elevated", "Obstructed", "Isolated", "Hot", "Cold", "Fever")}
HOSTILE_TRAITS = {
    f"{name.lower()}s?": name
    for name in ("Vehicle", "Infantry", "Aircraft", "Undead", "Structure", "Door", "Fortification")
}
TRAITS = WEAPON_TRAITS | LOCATION_TRAITS | TERRAIN | HOSTILE_TRAITS


def _one_of(words: dict[str, str] | tuple[str, ...]) -> str:
    return f"(?:{'|'.join(words)})"


def _list_of(shape: str) -> str:
    return rf"{shape}(?:{OR}(?:an? )?{shape})*"


MODE, CLASS, WEAPON = _one_of(MODES), _one_of(CLASSES), _one_of(WEAPON_TRAITS)
LOCATION, HOSTILE = _one_of(LOCATION_TRAITS | TERRAIN), _one_of(HOSTILE_TRAITS)
MODE_LIST, WEAPONS, LOCATIONS, HOSTILES = map(_list_of, (MODE, WEAPON, LOCATION, HOSTILE))
ATTACK_KINDS = rf"(?:{MODE}|{WEAPON})(?:{OR}(?:{MODE}|{WEAPON}))*"
VALUES = rf"(?:{N} or (?:more|higher|greater|less|lower|fewer)|{SPAN})"
WHILE = r"(?:(?:when|while|if) (?:you are |you're |you |it is )?)?"
FOES_IN = r"(?:against|attacking) (?:an? )?(?:hostile|target)s? in"
ENTERING = r"(?:(?:attacking )?into|(?:pay(?:ing)? )?(?:to )?enter(?:ing)?|mov(?:e|ing) into)"
BEFORE_ATTACK = r"(?=(?:[\w/]+ ){0,3}?(?:attacks?\b|cover rolls?|penetration))"
# Each phrase is paired with the field of a condition that it fills.
CONDITIONS = (
    (rf"\b{WHILE}(?:(?<=\w )attacking |(?<=you )attack )?at (?:a )?range (?:of )?\(?({VALUES})\)?", "range"),
    (rf"\b(?:against|vs\.?) range ({VALUES}) attacks$", "range"),
    (rf"\brange ({VALUES}) {BEFORE_ATTACK}", "range"),
    (
        rf"\b{WHILE}(?:in|with|using|for|firing(?: in)?) (?:the |an? |your )?({MODE_LIST})(?: modes?| attacks?)?\b",
        "modes",
    ),
    (rf"\b(?:against|vs\.?) ({MODE_LIST}) attacks?\b", "modes"),
    (rf"\b({MODE_LIST})(?: mode)? {BEFORE_ATTACK}", "modes"),
    (
        rf"\b{WHILE}(?:attacking )?(?:with|using|for) (?:an? |your )?({WEAPONS})(?: weapons?| attacks?(?: rolls?)?)?\b",
        "weapon",
    ),
    (rf"\b(?:against|vs\.?) (?:an? )?({WEAPONS}) (?:weapons?|attacks?)\b", "weapon"),
    (rf"\b{WHILE}(?:attacking )?in (hth)(?: combat)?$", "weapon"),
    (rf"\b({WEAPONS})(?: weapon)? (?=attack|cover roll|penetration)", "weapon"),
    (
        rf"\b(?:against|vs\.?|(?:when|while) attacking) (?:an? )?({HOSTILES})(?: hostiles?)?(?: cards?)?\b(?! loc)",
        "target",
    ),
    (rf"\b(?:against|on) (?:an? )?hostiles? with (?:a )?values? (?:of )?({VALUES})", "value"),
    (rf"(?:(?<=hostile )|(?<=hostiles )|(?<=eliminated ))with (?:a )?values? (?:of )?({VALUES})", "value"),
    (rf"\bfor ({LOCATIONS}) spaces$", "location"),
    (rf"\b{WHILE}(?:{FOES_IN}|in|{ENTERING}) (?:an? |any )?({LOCATIONS})(?: locations?)?\b", "location"),
)
IF = r"\b(?:only )?(?:if|while)"
PRESENT = rf"(?:present(?: {HERE})?|{HERE})"
YOU_ARE = r"(?: you are| they are| he is)?"
# These are about the state of the game. Each gives the fields of a condition.
STATES: tuple[tuple[str, Callable[[re.Match[str]], Fields]], ...] = (
    (
        rf"{IF} (?:there (?:are|is) (?:no |any |an? )?hostiles? {PRESENT}"
        rf"|(?:no |any |a )?hostiles? (?:are|is) {PRESENT})",
        lambda found: {"hostiles": "no" not in found[0].split()},
    ),
    (
        rf"{IF} (?:there are (no|{VALUES}) hostiles|(no|{VALUES}) hostiles are) in play",
        lambda found: {"hostiles_in_play": span((found[1] or found[2]).replace("no", "0"))},
    ),
    (
        rf"{IF} (?:there (?:are|is) (?:any |a )?soldiers?|(?:a|any) soldiers? (?:is|are)) behind this location",
        lambda found: {"behind": True},
    ),
    (
        rf"{IF} there are no hostiles in location ?#? ?({N})",
        lambda found: {"hostiles": False, "space": int(found[1])},
    ),
    (
        rf"{IF} (?:there are ({VALUES}) hostiles|({VALUES}) hostiles are) {PRESENT}",
        lambda found: {"hostile_cards": span(found[1] or found[2])},
    ),
    (
        rf"{IF} (?:it|this (?:card|location)) has ({VALUES}) hostiles\b",
        lambda found: {"hostile_cards": span(found[1])},
    ),
    (
        rf"{IF}{YOU_ARE} (?:equipped with|carrying) ({VALUES}) (?:loadout|lo)(?: of gear)?\b",
        lambda found: {"carrying": span(found[1])},
    ),
    (
        rf"{IF}{YOU_ARE} (not |un)?wounded\b",
        lambda found: {"wounded": not found[1]},
    ),
    (rf"{IF} you have ({VALUES}) health\b", lambda found: {"health": span(found[1])}),
    (rf"{IF}{YOU_ARE} (?:alone|the only soldier)(?: {HERE}| in a location)?\b", lambda found: {"alone": True}),
    (rf"{IF} (?:there are no other soldiers|no other soldiers are) {HERE}", lambda found: {"alone": True}),
    (r"^if you have (?:an?|the) ([^,]+?)(?: skill| gear)?$", lambda found: {"has": _held(found[1])}),
    (rf"\b(?:while |if you are )?in locations? ?#? ?({VALUES})", lambda found: {"space": span(found[1])}),
    (
        rf"\b(?:from|starting (?:on|with|from)) turn #?({N})(?: on(?:wards?)?\b)?",
        lambda found: {"turn": f"{found[1]}+"},
    ),
    (rf"\b(?:on|during) turns? #?({VALUES})", lambda found: {"turn": span(found[1])}),
    (
        rf"\b(?:on|during|for) the 1st (?:({N}) )?(?:soldier )?turns?\b",
        lambda found: {"turn": span(f"1-{found[1] or 1}")},
    ),
    (
        r"\b(?:against|(?:when|while) attacking) (?:an? )?(un)?suppress(?:ed)? (?:hostile|target)s?\b",
        lambda found: {"suppressed": not found[1]},
    ),
    (r"\b(?:on |during )?the turn (?:that )?it is (?:drawn|placed)\b", lambda found: {"fresh": True}),
    (
        r"\bif (?:you (?:do|did) not (?:place|play) a location(?: card)?|no location (?:is|was) (?:placed|played)) "
        r"(?:this turn|during (?:the|this|a) (?:soldier )?turn)",
        lambda found: {"placed": False},
    ),
    (r"\bthat (?:will|would) down you\b", lambda found: {"downs": True}),
)


def _held(name: str) -> str:
    if pattern(WEAPONS).fullmatch(name):
        return any_of(name)
    return "Foxhole" if name.startswith("foxhole") and name in "foxhole counter" else Named(name)


def traits_in(text: str) -> list[str]:
    words = pattern(rf"\b{_one_of(TRAITS)}\b").findall(text)
    return list(dict.fromkeys(next(TRAITS[each] for each in TRAITS if pattern(each).fullmatch(word)) for word in words))


def any_of(text: str) -> str:
    """Returns the traits in the text with slashes between them, as a condition writes them."""
    return "/".join(traits_in(text))


def class_of(name: str) -> list[str]:
    """Returns the last weapon class in the name, so that a Rifle Grenade is a grenade."""
    return traits_in(" , ".join(pattern(rf"\b{CLASS}\b").findall(name)[-1:]))


def attack_kinds(text: str) -> list[str]:
    return [*pattern(MODE).findall(text), *(each for trait in traits_in(text) for each in trait.split("/"))]


def _value(part: str, found: re.Match[str]) -> object:
    if part == "modes":
        return tuple(pattern(MODE).findall(found[1]))
    return span(found[1]) if part in ("range", "value") else any_of(found[1])


def is_stood_in(text: str) -> bool:
    """Whether the text means the Location where the Soldier stands, not one that is attacked or entered."""
    return has(rf"\bin (?:an? |any )?{LOCATION}", text) and not has(FOES_IN, text)


@lru_cache(maxsize=CACHE_SIZE)
def take_condition(text: str) -> tuple[str, Condition | None]:
    """Returns the text with its conditions removed, and the conditions."""
    when: Fields = {}
    for shape, meaning in STATES if has(r"\b(?:if|while|turns?|locations? ?#?\d+|\w*suppress\w*|down)\b", text) else ():
        if (found := pattern(shape).search(text)) and all(when.get(k, v) == v for k, v in meaning(found).items()):
            when, text = when | meaning(found), f"{text[: found.start()]} {text[found.end() :]}"
    for shape, part in CONDITIONS:
        # A condition may be repeated, as in `Rifle Attack rolls and Rifle Penetration`.
        while found := pattern(shape).search(text):
            if when.setdefault(part, _value(part, found)) != _value(part, found):
                break
            text = f"{text[: found.start()]} {text[found.end() :]}"
    return " ".join(text.split()).strip(", ").replace(" ,", ","), Condition(**when) if when else None
