"""The parts from which printed sentences are made: numbers, spans, traits, conditions and who is meant."""

import re
import unicodedata
from functools import cache
from typing import Any, get_args

from cards.effects import Mode

Fields = dict[str, Any]

N = r"\d{1,3}"
AMOUNT = rf"(?P<n>\+?{N}(?:\[\+?{N}\])?|an?)"
SIGNED = rf"(?P<n>[+-]{N}(?:\[[+-]?{N}\])?)"
SPAN = rf"{N}(?: ?- ?{N}|\+)?(?:(?:, | & | and | or ){N}(?: ?- ?{N})?)*"
MODES = get_args(Mode)
MODE = f"(?:{'|'.join(MODES)})"
WEAPON_TRAITS = (
    *("Ranged", "Thrown", "Melee", "Unarmed", "Grenades", "Knife", "Rifle", "Pistol", "Carbine", "Shotgun"),
    *("Machine Gun", "Rocket", "Mortar", "Mounted", "Support"),
)
LOCATION_TRAITS = ("Structure", "Nature", "Water", "Urban", "Road")
HOSTILE_TRAITS = ("Vehicle", "Infantry", "Aircraft")
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
SPELLINGS = (
    (r"[\u2018\u2019\u00b4`]", "'"),
    (r"[\u2010-\u2015\u2212]", "-"),
    (r"[\"\u201c\u201d]", ""),
    (r"\s+", " "),
    (r"(\d) ?\[ ?([+-]?\d+) ?\]", r"\1[\2]"),
    (r"\( ", "("),
    (r" ([),.:;])", r"\1"),
    (r"([a-z])([(\[])", r"\1 \2"),
    (r"\b(?:experience(?: points?)?|xps)\b", "xp"),
    (r"([\d\]])(xp|cx)\b", r"\1 \2"),
    (r"\bsuppress(?:ion|e)?s?\b(?: counters?\b)?", "suppress"),
    (r"\b(front|rear)[ -]?most\b", r"\1-most"),
    (r"\brein(?:force(?:ment)?s?)?\b", "reinforce"),
    (r"\b(?:can not|can't|may not)\b", "cannot"),
    (r"\bdon't\b", "do not"),
    (r"\bdefeat cover\b", "cover"),
)


class Faulty(Exception):
    """A card that cannot be right as it is written. The message is the reason."""


@cache
def pattern(text: str) -> re.Pattern[str]:
    """There are more of these than the `re` module's own cache holds."""
    return re.compile(text, re.ASCII)


def fits(shape: str, text: str) -> re.Match[str] | None:
    return pattern(shape).fullmatch(text)


def plain(line: str) -> str:
    """The line in lower case, with one spelling of each thing."""
    text = unicodedata.normalize("NFKC", line).lower()
    text = pattern(rf"\b(?:{'|'.join(NUMBER_WORDS)})\b").sub(lambda word: str(NUMBER_WORDS.index(word[0])), text)
    for old, new in SPELLINGS:
        text = pattern(old).sub(new, text)
    return text.strip(" .!'")


def amount(text: str | None, sign: int = 1) -> int | list[int]:
    """`2`, `2[4]`, `-1[2]` or `a`."""
    if text in (None, "a", "an"):
        return sign
    first, *upgraded = pattern(r"[+-]?\d+").findall(text or "")
    if not upgraded:
        return sign * int(first)
    second = -int(upgraded[0]) if first[0] == "-" and upgraded[0].isdigit() else int(upgraded[0])
    return [sign * int(first), sign * second]


def span(text: str) -> int | str:
    """`0 & 4-6` as a pack spells it."""
    if text in ("any", "all"):
        return "any"
    parts = []
    for part in pattern(r"\d+(?: ?- ?\d+|\+)?").findall(text):
        ends = sorted({*map(int, pattern(r"\d+").findall(part)), *([30] if part.endswith("+") else [])})
        parts.append("-".join(map(str, ends)))
    return int(parts[0]) if len(parts) == 1 and parts[0].isdigit() else ", ".join(parts)


def either(traits: tuple[str, ...]) -> str:
    return "(?:" + "|".join(trait.lower().removesuffix("s") + "s?" for trait in traits) + ")"


def trait(word: str) -> str:
    known = (*WEAPON_TRAITS, *LOCATION_TRAITS, *HOSTILE_TRAITS)
    return next(name for name in known if name.lower().removesuffix("s") == word.removesuffix("s"))


WEAPON, LOCATION, HOSTILE = either(WEAPON_TRAITS), either(LOCATION_TRAITS), either(HOSTILE_TRAITS)
MODE_LIST = rf"{MODE}(?:(?:, |, or | or |, and | and |/){MODE})*"
WHILE = r"(?:(?:when|while|if) (?:you are |you're |you )?)?"
FOES_IN = r"(?:against|attacking) (?:an? )?(?:hostile|target)s?(?: cards?)? in"
# A phrase, and the part of a condition that it gives.
CONDITIONS = (
    (rf"\b{WHILE}(?:(?<=\w )attacking |(?<=you )attack )?at (?:a )?range (?:of )?\(?({SPAN})\)?", "range"),
    (rf"\brange ({SPAN}) (?=(?:\w+ )?attack)", "range"),
    (rf"\b{WHILE}(?:in|with|using|firing(?: in)?) (?:the |an? )?({MODE_LIST})(?: modes?| attacks?)?", "modes"),
    (rf"\b({MODE_LIST})(?: mode)? (?=(?:\w+ )?attack)", "modes"),
    (rf"\b{WHILE}(?:with|using|for) (?:an? |your )?({WEAPON})(?: weapons?| attacks?)?\b", "weapon"),
    (rf"\b({WEAPON})(?: weapon)? (?=attack|cover roll)", "weapon"),
    (rf"\b(?:against|vs\.?|(?:when|while) attacking) (?:an? )?({HOSTILE})(?: hostiles?)?(?: cards?)?\b", "target"),
    (
        rf"\b{WHILE}(?:{FOES_IN}|in|(?:attacking )?into|(?:to )?enter(?:ing)?|mov(?:e|ing) into) "
        rf"(?:an? )?({LOCATION})(?: locations?)?\b",
        "location",
    ),
)


def take_condition(text: str) -> tuple[str, Fields]:
    """The text without its conditions, wherever they stand in it, and those."""
    when: Fields = {}
    for shape, part in CONDITIONS:
        if part not in when and (found := pattern(shape).search(text)):
            word = found[1]
            when[part] = (
                span(word) if part == "range" else pattern(MODE).findall(word) if part == "modes" else trait(word)
            )
            text = f"{text[: found.start()]} {text[found.end() :]}"
    return " ".join(text.split()).strip(", ").replace(" ,", ","), when


HERE = r"(?:a|any|1) soldier(?:'s)? in (?:your|the same) location(?:'s)?"
ANY = r"(?:a|any|any 1|1) soldier(?:'s)?"


def take_who(text: str) -> tuple[str, str | list[str] | None]:
    """The text as if it were about `you`, and whom it really serves. Two different answers change nothing."""
    found: list[str | list[str]] = []

    def as_you(match: re.Match[str]) -> str:
        upgraded = "here" if "location" in (match["upgraded"] or "") else "any"
        who = "you" if match["plain"].startswith("you") else "here" if "location" in match["plain"] else "any"
        if match["upgraded"] or who != "you":
            found.append([who, upgraded] if match["upgraded"] else who)
        return "your" if match["plain"] == "your" or "'s" in match["plain"] else "you"

    shape = rf"\b(?P<plain>{HERE}|{ANY}|yourself|your|you)\b(?: \[(?P<upgraded>{HERE}|{ANY})\])?"
    rewritten = pattern(shape).sub(as_you, text)
    return (text, None) if any(each != found[0] for each in found) else (rewritten, found[0] if found else None)
