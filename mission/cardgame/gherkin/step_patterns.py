"""The regular expressions that steps share, and the functions that read names, numbers and rolls."""

import re
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import TypeVar

from cards.errors import BadInput
from cards.names import matching, slug
from mission.core.gherkin_names import QUOTED, quote, split_outside_quotes, unescaped, unquote
from mission.core.questions import Roll

T = TypeVar("T")

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
N = rf"(?:[0-9]{{1,4}}|an?|{'|'.join(NUMBER_WORDS)})"
NAME = rf'(?:[^"]|{QUOTED})+?'  # With or without quotes, or a list of names.
KIND = "(?:the )?(?:(?P<kind>Soldier|Hostile|target) )?"  # Before a quoted name, where two pieces share it.
# A subject is quoted whole or not at all, so these steps never overlap those that quote a move or the log.
QUOTED_SUBJECT = rf"(?:{KIND.replace('P<kind>', ':')}{QUOTED}|[^\"]+?(?='s? \"))(?:'s? {NAME})?"
PAIRED = rf'(?=(?:[^"]|{QUOTED})*+$)'  # It fails fast on an unpaired quote, which is slow to match.
GROUP = (
    r"(?:every|(?:(?P<bound>at least|at most|more than|fewer than) )?(?P<count>[0-9]{1,3}))"
    r" (?:(?P<only>marked|unmarked|drawn) )?(?P<kind>Soldier|Hostile|target)s?"
)
NO_GROUP = "(?!" + re.sub(r"\?P<\w+>", "?:", GROUP) + " (?:is|are) )"
WHO = rf'{PAIRED}{NO_GROUP}(?P<who>{QUOTED_SUBJECT}|[^"]+?)(?<! should)(?<! still)'
PLACE = rf"(?:space {N}|the Mission|the Objective)"
BECAUSE = r"(?: because of (?P<rule>[a-z]+-[0-9]+))?"
SPELLINGS = (attrgetter("id"), attrgetter("name"))  # A step may name a card by either.
MOST_PARTS = 21  # The most words and separators that one unquoted name may be split into.
ROLL = re.compile(
    r"(?P<dice>[0-9]{1,3}(?:(?:, ?|,? and | )[0-9]{1,3})*)(?: with cover die (?P<cover>[0-9]{1,3}))?"
    r'(?:, modified by (?P<modifier>[+-]?[0-9]{1,3}))?(?P<cancelled>, cancelled)?(?P<cards>(?:, playing "[^"]+")*)',
    re.IGNORECASE,
)


def number(word: str) -> int:
    word = word.lower()
    return 1 if word in ("a", "an") else NUMBER_WORDS.index(word) if word in NUMBER_WORDS else int(word)


def key(name: str) -> str:
    """Normalises a name for comparing. Letter case and a leading "the", "a" or "her" are ignored."""
    return re.sub("^(the|an?|his|her|their)-", "", slug(name)) or name.strip()


def is_word(text: str, *words: str) -> bool:
    """Whether the text is one of these words. A quoted name never is."""
    return '"' not in text and key(text) in words


def named(text: str, things: Iterable[T], *spellings: Callable[[T], str]) -> T | None:
    """Returns the first thing that has exactly this name, or else the first with a similar spelling."""
    name, things = bare(text), list(things)

    def called(thing: T) -> list[str]:
        return [spelling(thing) for spelling in spellings]

    found = (
        [thing for thing in things if name and name in called(thing)]
        or matching(name, things, called, whole=True)
        or matching(key(name), things, lambda thing: map(key, called(thing)), whole=True)
    )
    return found[0] if found else None


def bare(text: str) -> str:
    """The name alone, without its quotes and what stands before them."""
    found = re.fullmatch(f"(?:an? |his |her |their )?{KIND}(?P<name>{QUOTED})", text, re.IGNORECASE)
    return unquote(found["name"]) if found else text


def kind_said(text: str) -> str | None:
    """The kind of piece in `the Hostile "Lookouts"`, in lower case."""
    found = re.fullmatch(KIND + QUOTED, text, re.IGNORECASE)
    return found["kind"].lower() if found and found["kind"] else None


def listed(text: str, known: Iterable[str] = ()) -> list[str]:
    """The names in "A, B and C", as they are written. A known name may have a comma or an "and" of its own."""
    keys = {key(name) for name in known}
    if is_word(text, "nothing"):
        return []
    parts = split_outside_quotes(text, ",? and |,")
    names = []
    while parts:
        sizes = range(min(len(parts), MOST_PARTS), 1, -2)
        size = next((size for size in sizes if is_word("".join(parts[:size]), *keys)), 1)
        names.append("".join(parts[:size]).strip())
        del parts[: size + 1]
    return [name for name in names if name]


def read_roll(text: str) -> Roll:
    found = ROLL.fullmatch(text)
    if found is None:
        raise BadInput(
            f"'{text}' is no roll. Write it as: 9, 4 with cover die 5. It may go on with "
            "', modified by +1', ', cancelled' or ', playing \"CARD\"'."
        )
    faces = re.findall("[0-9]+", f"{found['dice']} {found['cover'] or ''}")
    cards = map(unescaped, re.findall('"([^"]+)"', found["cards"]))
    return Roll(tuple(map(int, faces)), int(found["modifier"] or 0), bool(found["cancelled"]), tuple(cards))


def roll_text(roll: Roll, with_cover_die: bool) -> str:
    dice = roll.faces[:-1] if with_cover_die else roll.faces
    return (
        ", ".join(map(str, dice))
        + (f" with cover die {roll.faces[-1]}" if with_cover_die else "")
        + (f", modified by {roll.modifier:+}" if roll.modifier else "")
        + (", cancelled" if roll.cancelled else "")
        + "".join(f", playing {quote(card)}" for card in roll.cards)
    )


def mentions(text: str, words: str) -> bool:
    """Whether the text has these whole words, in any letter case and with any kind of quotes."""
    plain = [" ".join(re.sub("['\"\u2018\u2019\u201c\u201d]", "", each).lower().split()) for each in (text, words)]
    return re.search(rf"(?<!\w){re.escape(plain[1])}(?!\w)", plain[0]) is not None
