"""Reads which Soldiers a clause is about."""

import re

from cards.card import Who, Whom
from cards.effects import ForSoldiers
from cards.importer.grammar.words import HERE, OR, Fields, has, pattern

KIND = r"(?:non-player|player|squad)"
KINDS = rf"{KIND}(?: soldiers?)?(?:{OR}(?:each )?{KIND}(?: soldiers?)?)*"
ONE = r"(?:an?|any|any 1|1|the)"
SOLDIERS = (
    rf"\b(?:(?P<each>each|every|all(?: the| of your| your)?)|(?P<another>(?:1 )?another|a different)|(?P<one>{ONE})) "
    rf"(?:(?P<other>other) |(?P<random>random) |(?P<end>front-most|rear-most) )?(?:{KINDS} )??soldiers?"
    rf"|\b(?P<others>other )?(?:{KINDS} )??soldiers|\b{KIND} soldier(?='s)"
)
PLACE = rf" (?P<here>{HERE})| anywhere| in the (?P<at_end>front-most|rear-most) location"
PHRASE = rf"(?:{SOLDIERS})\b(?! (?:turn|and (?:each )?{KIND}))(?P<own>'s?(?= |$))?(?:{PLACE})?"
YOURSELF = r"\b(?:yourself|(?:your|this) soldier(?! turn)(?P<own>'s)?)"
BRACKET = (
    r"\b(?P<you>your?) \[(?:an[yd]|any 1)(?: soldier(?:'s)?)?(?P<here> [^\]]*location)?\](?: soldier(?P<own>'s)?)?"
)


def take_upgrade(text: str) -> tuple[str, Whom | None]:
    """Replaces `you [any Soldier]` with `you`. Also returns `who` the card serves, plain and upgraded."""

    def as_you(found: re.Match[str]) -> str:
        return "you" if found[0].endswith("] soldier") else found["you"]

    found = pattern(BRACKET).search(text)
    text = pattern(YOURSELF).sub(lambda own: "your" if own["own"] else "you", pattern(BRACKET).sub(as_you, text))
    text = text.replace("you has ", "you have ")
    return text, ("you", "here" if found["here"] else "any") if found else None


def take_soldiers(text: str, leading: bool = False) -> tuple[str, ForSoldiers] | None:
    """Replaces a phrase such as `each Soldier here` with `you`. Also returns the Soldiers whom it meant."""
    phrase = pattern(PHRASE)
    found = phrase.match(text) if leading else phrase.search(text)
    if not found or (found["one"] == "the" and not found["end"] and not found[0].startswith("the soldiers")):
        return None
    rest = text[found.end() :]
    here = found["here"]
    if found["own"] and (later := pattern(rf"(?: attack)? {HERE}").search(rest)):
        here, rest = later[0], rest[: later.start()] + rest[later.end() :]
    single = found["another"] or (found["one"] and not found[0].startswith("the soldiers"))
    whom: Fields = {"pick": "random" if found["random"] else "one" if single else "each"}
    ends = [each for each in (found["end"], found["at_end"], here and "here") if each]
    if len(ends) > 1:
        return None
    if ends:
        whom["where"] = ends[0]
    if kinds := pattern(KIND).findall(found[0]):
        whom["kinds"] = tuple(kinds)
    if found["another"] or found["other"] or found["others"]:
        whom["other"] = True
    if leading:
        rest = pattern(r"\b(?:their|his)\b").sub("your", rest)
    you = "your" if found["own"] and rest and not has(r"^ (?:until|this|for)\b", rest) else "you"
    return f"{text[: found.start()]}{you}{rest}", ForSoldiers(effects=(), **whom)


def as_who(whom: ForSoldiers) -> Who | None:
    """Converts a choice of one Soldier to a card's `who` field, or returns None if that cannot express it."""
    if whom.pick != "one" or whom.where not in ("any", "here") or whom.kinds or whom.times > 1:
        return None
    if whom.other:
        return "other-here" if whom.where == "here" else "other"
    return "here" if whom.where == "here" else "any"
