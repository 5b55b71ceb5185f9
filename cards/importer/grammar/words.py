"""The grammar's shared parts: spelling, numbers, names, and the matching and merging of phrases."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import takewhile
from operator import eq
from typing import Any, Self, TypeAlias, TypeVar

T = TypeVar("T")
Fields = dict[str, Any]  # Fields of a card, as a pack writes them.
Meaning: TypeAlias = T | Callable[[re.Match[str]], T | None]
PhraseTable = tuple[tuple[str, Meaning[T]], ...]

HELD_KINDS = ("action", "soldier", "weapon", "equipment", "skill")  # The kinds of card that a Soldier holds.
ROUTE = ("mission", "objective", "location")
BOUGHT = ("weapon", "equipment", "skill")
CACHE_SIZE = 2**14  # The cache pays, because many cards print the same line.

N = r"\d{1,3}"
AMOUNT = rf"(?P<n>\+?{N}(?:\[\+?{N}\])?|an?|another)"
SIGNED = rf"(?P<n>[+-]{N}(?:\[[+-]?{N}\])?)"
MORE = r"(?: (?:extra|additional|more))?"
SPAN = rf"{N}(?: ?- ?{N}|\+)?(?:(?:, | & | and | or ){N}(?: ?- ?{N})?)*"
HERE = r"(?:in (?:this|your|the same|that|its|his|their) location|here)"
OR = r"(?:,? or |,? and |, |/| / | & )"
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
SPELLINGS = (
    (r"[\u2018\u2019\u00b4`]", "'"),
    (r"[\u2010-\u2015\u2212]", "-"),
    (r"[\"\u201c\u201d]", ""),
    (r"\s+", " "),
    (r"^ ?\* ?(?=[a-z])", ""),  # A star ties the line to the Stats.
    (r"(?:,|(?<=[a-z])\? )(?=[a-z])", ", "),
    (r" '([a-z]+\))", r" (\1"),
    (r"(\d) ?\[ ?([+-]?\d+) ?\]", r"\1[\2]"),
    (r"\( ", "("),
    (r" ([),:;]|\.(?!\d))", r"\1"),
    (r"([a-z])([(\[])", r"\1 \2"),
    (r"\b(?:experience(?: points?)?|xps)\b", "xp"),
    (r"([\d\]])(xp|cx|rp)\b", r"\1 \2"),
    (r"\b(?:resource points?|rps)\b", "rp"),
    (r"\bsuppress(?:ion|e)?s?\b(?: counters?\b)?|(?:(?<=\ba )|(?<=\d ))suppressed\b(?: counters?\b)?", "suppress"),
    (r"\b(front|rear)[ -]?most\b", r"\1-most"),
    (r"\brein(?:force(?:ment|s|ments)?)?\b", "reinforce"),
    (r"\b(?:can not|can't|may not)\b", "cannot"),
    (r"\bdon't\b", "do not"),
    (r"(?<!automatically )\bdefeat cover\b", "cover"),
    (r"\bhand[ -]to[ -]hand\b", "hth"),
    (r"\benvironment(?:al)?\b", "environ"),
    (r"\bentry cost\b", "entrance cost"),
    (r"\bnon[ -]?player\b", "non-player"),
    (r"\bnpss?\b", "non-player soldiers"),
    (r"\bfirst\b", "1st"),
    (r"\b(?:whenever|(?:each|every) time(?: that)?)\b", "when"),
    (r"\bhostiles cards\b", "hostiles"),
    (r"\bhostile cards'", "hostiles'"),
    (r"\bhostile card(s?)\b", r"hostile\1"),
    (r"\b(?:the |your )?(?:mission )?(?:timer(?: counter)?|time counter)\b", "timer"),
    (r"\bloc\b\.?", "location"),
    (r"\bths\b", "this"),
    (r"\b(?:thr|teh|hte)\b", "the"),
    (r"\bif your (?=have|are)", "if you "),
    (r"\b(penetration|maintain|immobile|retain|evade)(?=\d)", r"\1 "),
    (r"\b(?:hth )?engagement costs?\b", "hth costs"),
    (r"\bhandsize", "hand size"),
    (r"\bevent car\b", "event card"),
    (r"(?<=\d)(-|, | and | & | or )#(?=\d)", r"\1"),
    (r"\b(?:in|on) the mission card\b", "in location #1"),
    (r"\bre-?roll", "reroll"),
    (r"\bremainder of\b", "rest of"),
    (r"\b(forward|back)(?:ward)?s?\b", r"\1"),
    (r"\bbeginning of\b", "start of"),
)
# A typo of one letter is corrected in these words, which are too long for it to be ambiguous.
RULE_WORDS = (
    *("screened", "hostiles", "hostile", "attack", "soldier", "soldiers", "location", "penetration", "entrance"),
    *("reinforce", "immobile", "fearless", "vehicle", "perform", "eliminate", "objective", "movement", "expended"),
    *("structure", "obstructed", "elevated", "isolated", "indirect", "explosion", "subtract", "maintain"),
    *("suppress", "suppression", "suppressions", "deploy", "discard", "inflict", "mission", "collateral", "activated"),
    *("commander", "inspire", "targeted", "closest", "backward", "forward", "purchase", "support", "environ"),
    *("evade", "timer", "spray", "edged", "nature", "present", "destroy", "locations", "cannot", "cost"),
)
# A name has none of these words, so that a rule is never mistaken for part of a name.
NOT_OF_A_NAME = (
    r"\b(?:an?|to|on|in|at|is|no|not|never|or|if|all|only|you|your|each|every|per|may|must|cannot|unless|until|when|while"
    r"|after|before|except|instead|once|twice|with|without|for|from|add|gain|pay|roll|attacks?|turns?|actions?|xp)\b"
)
# When two lines give one of these fields, their values are joined.
LISTS = ("traits", "rules", "gear", "keywords", "environ", "manual", "triggers", "resources_by_space")


class BadCard(Exception):
    """Raised for a card that cannot be right as it is written. The message gives the reason."""


class Named(str):
    """A card's printed name. It may stand wherever an id does, and is replaced once the whole sheet has been read."""

    kinds: tuple[str, ...]
    needed: bool  # If not, the name serves as the id when the sheet lacks the card.
    negated: bool  # A condition asks for any other card.

    def __new__(cls, name: str, kinds: tuple[str, ...] = BOUGHT, needed: bool = True, negated: bool = False) -> Self:
        named = super().__new__(cls, name)
        named.kinds, named.needed, named.negated = kinds, needed, negated
        return named

    @property
    def name(self) -> str:
        return str(self)


@cache
def pattern(text: str) -> re.Pattern[str]:
    """Compiles with a cache of its own, since the grammar has more patterns than the `re` module caches."""
    return re.compile(text, re.ASCII)


@cache
def _loose(shape: str) -> re.Pattern[str]:
    """Cards often leave out `the`, so a phrase that has it is known without it too."""
    return pattern(re.sub(r"(?<= )the (?=[a-z1({])", "(?:the )?", shape))


def fits(shape: str, text: str) -> re.Match[str] | None:
    return _loose(shape).fullmatch(text)


def has(shape: str, text: str) -> bool:
    return pattern(shape).search(text) is not None


def is_name(text: str) -> bool:
    """Whether the words could be a mere name, such as that of a card's counters."""
    return len(text.split()) <= 3 and not has(NOT_OF_A_NAME, text)


def is_card_name(text: str) -> bool:
    """Whether the words could be a card's name. The sheet then decides whether they are."""
    return len(text.split()) <= 8 and not has(r"[:,]|\b(?:you|each|if|when|must|may|cannot|to|in|at)\b", text)


def look_up(shapes: PhraseTable[T], text: str) -> T | None:
    for shape, meaning in shapes:
        if (found := fits(shape, text)) and (read := meaning(found) if callable(meaning) else meaning) is not None:
            return read
    return None


@lru_cache(maxsize=CACHE_SIZE)
def plain(line: str) -> str:
    """The line in lower case, with one spelling of each thing."""
    text = unicodedata.normalize("NFKC", line).lower()
    text = pattern(rf"\b(?:{'|'.join(NUMBER_WORDS)})\b").sub(lambda word: str(NUMBER_WORDS.index(word[0])), text)
    for old, new in SPELLINGS:
        text = pattern(old).sub(new, text)
    return text.rstrip(" .!';/").lstrip(" '")


@lru_cache(maxsize=CACHE_SIZE)
def respelt(word: str) -> str:
    """Corrects a typo of one letter in any of RULE_WORDS, and returns other words unchanged."""
    if word in RULE_WORDS or word.removesuffix("s") in RULE_WORDS:
        return word
    return next((each for each in RULE_WORDS if each[0] == word[0] and _is_one_slip(word, each)), word)


def _is_one_slip(typed: str, meant: str) -> bool:
    """Whether one letter is wrong, missing or extra, or two are swapped."""
    same = sum(takewhile(bool, map(eq, typed, meant)))
    typed, meant = typed[same:], meant[same:]
    return meant[1:] in (typed[1:], typed) or typed[1:] == meant or typed[1::-1] + typed[2:] == meant


def amount(text: str | None, sign: int = 1) -> int | tuple[int, int]:
    """Reads `2` or `a` as a number, and `2[4]` or `-1[2]` as the plain and the upgraded number."""
    if text is None or text in ("a", "an", "another"):
        return sign
    first, *upgraded = pattern(r"[+-]?\d+").findall(text)
    if not upgraded:
        return sign * int(first)
    second = -int(upgraded[0]) if first[0] == "-" and upgraded[0].isdigit() else int(upgraded[0])
    return sign * int(first), sign * second


def count(text: str) -> int:
    """Reads a number, `a` or `an`."""
    return int(text) if text.isdigit() else 1


def span(text: str) -> int | str:
    """Converts numbers such as `0 & 4-6` to the form that a pack uses."""
    if text in ("any", "all"):
        return "any"
    text = pattern(r"(\d+) or (?:more|higher|greater)").sub(r"\1+", text)
    text = pattern(r"(\d+) or (?:less|lower|fewer)").sub(r"0-\1", text)
    parts = []
    for part in pattern(r"\d+(?: ?- ?\d+|\+)?").findall(text):
        ends = sorted({*map(int, pattern(r"\d+").findall(part))})
        parts.append(part if part.endswith("+") else "-".join(map(str, ends)))
    return int(parts[0]) if len(parts) == 1 and parts[0].isdigit() else ", ".join(parts)


def singulars(word: str) -> tuple[str, ...]:
    """Returns the word, and each word that it could be the plural of."""
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "fe"), ("men", "man"))
    return (word, *(word.removesuffix(old) + new for old, new in endings if word.endswith(old)))


def merged(first: Fields, second: Fields) -> Fields | None:
    """Merges the fields of two pieces of text. Returns None if they contradict each other."""
    both = dict(first)
    for name, value in second.items():
        if name not in both:
            both[name] = value
        elif name in LISTS:
            both[name] = [*both[name], *value]
        elif isinstance(value, dict) and (table := merged(both[name], value)) is not None:
            both[name] = table
        elif both[name] != value:
            return None
    return both
