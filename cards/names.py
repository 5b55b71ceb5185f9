"""Names, as they are written and typed, and the one matcher that finds a name from part of it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")

LONGEST_RUN = 50  # Of words in one name: no name has over 100 characters.


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """A name as one lower-case word, as ids and typed moves spell it."""
    return "-".join(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", name.lower())))


@lru_cache(maxsize=4096)
def unaccented(name: str) -> str:
    """The name's slug without accents, so that any keyboard can type it."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return slug("".join(letter for letter in letters if not unicodedata.combining(letter)))


COPY = re.compile(r"-copy(?:-\d+)?(?=\.[^./]*$|$)")  # A restore adds this to a name that is taken.


def capitalised(name: str) -> str:
    """As `str.title`, but "sniper's ridge" gets no capital after its apostrophe."""
    return re.sub(r"(?<![^\W\d_])(?<!\w['\u2019])[^\W\d_]", lambda letter: letter[0].upper(), name)


def in_words(key: str) -> str:
    """An id as it is shown: "red-frontline" is "Red Frontline"."""
    return capitalised(key.replace("-", " "))


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def _spells(typed: str, name: str) -> bool:
    return typed == name


def _begins(typed: str, name: str) -> bool:
    return name.startswith(typed)


def _begins_later(typed: str, name: str) -> bool:
    return f"-{typed}" in name


def _begins_words(typed: str, name: str) -> bool:
    """Whether each typed word begins a different word of the name, so that "flat flat" is not one card."""
    left = name.split("-")
    for start in sorted(typed.split("-"), key=len, reverse=True):
        word = next((word for word in left if word.startswith(start)), None)
        if word is None:
            return False
        left.remove(word)
    return True


def _is_inside(typed: str, name: str) -> bool:
    return typed in name


def _itself(thing: object) -> Iterable[str]:
    return (str(thing),)


def matching(
    typed: str,
    things: Iterable[T],
    called: Callable[[T], Iterable[str]] = _itself,
    *,
    whole: bool = False,
    inside: bool = False,
) -> list[T]:
    """The things that the typed text fits best, in their order: none, the one meant, or several to ask about.

    Best is a whole name, then its start ("her"), a later word ("carb"), the starts of its words ("her car") and, with
    `inside`, any part. `whole` takes only the first. Case and punctuation never count, and accents only between names
    that they tell apart. `called` gives a thing's names, such as a card's name and its id.
    """
    ways = [_spells] if whole else [_spells, _begins, _begins_later, _begins_words]
    if inside:
        ways.append(_is_inside)
    named = [(thing, tuple(called(thing))) for thing in things]
    for spelt in (slug, unaccented):
        word = spelt(typed)
        for fits in ways if word else ():
            if found := [thing for thing, names in named if any(fits(word, spelt(name)) for name in names)]:
                return found
    return []


def leading(
    words: Sequence[str], things: Sequence[T], called: Callable[[T], Iterable[str]] = _itself, *, whole: bool = False
) -> tuple[list[T], int]:
    """What the longest run of words at the start fits, and how many words that is; ([], 0) if nothing."""
    for length in range(min(len(words), LONGEST_RUN), 0, -1):
        if found := matching(" ".join(words[:length]), things, called, whole=whole):
            return found, length
    return [], 0
