"""The small phrases that steps share."""

import re
from collections.abc import Iterable

from cards.errors import BadInput
from cards.names import slug
from mission.core.questions import Roll

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
N = rf"(?:[0-9]{{1,4}}|an?|{'|'.join(NUMBER_WORDS)})"
NAME = r'[^"]+?'  # Never quoted, so no step with a name overlaps one that quotes a move or the log.
WHO = rf"(?P<who>{NAME})"
BECAUSE = r"(?: because of (?P<rule>[a-z]+-[0-9]+))?"
ROLL = re.compile(
    r"(?P<dice>[0-9]{1,3}(?:(?:, ?|,? and | )[0-9]{1,3})*)(?: with cover die (?P<cover>[0-9]{1,3}))?"
    r'(?:, modified by (?P<modifier>[+-]?[0-9]{1,3}))?(?P<cancelled>, cancelled)?(?P<cards>(?:, playing "[^"]+")*)',
    re.IGNORECASE,
)


def number(word: str) -> int:
    word = word.lower()
    return 1 if word in ("a", "an") else NUMBER_WORDS.index(word) if word in NUMBER_WORDS else int(word)


def key(name: str) -> str:
    """A name as it is compared: in any letter case, with or without an article or a "her"."""
    return re.sub("^(the|an?|his|her|their)-", "", slug(name)) or name.strip()


def listed(text: str, known: Iterable[str] = ()) -> list[str]:
    """The names in "A, B and C". A known name may have a comma or an "and" of its own."""
    keys = {key(name) for name in known}
    if key(text) == "nothing":
        return []
    parts = re.split(r"(,? and |,)", text, flags=re.IGNORECASE)
    names = []
    while parts:
        size = next((size for size in range(len(parts), 1, -2) if key("".join(parts[:size])) in keys), 1)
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
    cards = re.findall('"([^"]+)"', found["cards"])
    return Roll(tuple(map(int, faces)), int(found["modifier"] or 0), bool(found["cancelled"]), tuple(cards))


def roll_text(roll: Roll, with_cover_die: bool) -> str:
    dice = roll.faces[:-1] if with_cover_die else roll.faces
    return (
        ", ".join(map(str, dice))
        + (f" with cover die {roll.faces[-1]}" if with_cover_die else "")
        + (f", modified by {roll.modifier:+}" if roll.modifier else "")
        + (", cancelled" if roll.cancelled else "")
        + "".join(f', playing "{card}"' for card in roll.cards)
    )


def mentions(text: str, words: str) -> bool:
    """Whether the text has these whole words, in any letter case and with any kind of quotes."""
    plain = [" ".join(re.sub("['\"\u2018\u2019\u201c\u201d]", "", each).lower().split()) for each in (text, words)]
    return re.search(rf"(?<!\w){re.escape(plain[1])}(?!\w)", plain[0]) is not None
