"""Reads the names and numbers in a typed move."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from cards.errors import BadInput, did_you_mean
from cards.names import slug
from mission.core.errors import AmbiguousMove, Refusal, UnreadableMove
from mission.core.lengths import FRACTION, UNIT
from mission.core.parsing import pick_name, unreadable
from mission.tabletop.rules.table.geometry import Point, read_length
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.forces import Unit, unit_key

if TYPE_CHECKING:
    from mission.tabletop.rules.game import TableGame

Typed = Sequence[str]
NUMBERLIKE = re.compile(r"[+-]?(\.?\d.*|nan|inf|infinity)", re.IGNORECASE)


def tags(game: TableGame) -> dict[str, str]:
    """Each unit's short name on the map, such as r2, by its key."""
    first, second = (side[0] for side in game.sides)
    letters = (first, second) if first != second else ("x", "y")
    return {
        unit.key: f"{letter}{number}"
        for side, letter in zip(game.sides, letters, strict=True)
        for number, unit in enumerate(game.state.army(side), 1)
    }


def is_name(game: TableGame, word: str) -> bool:
    """Whether the word is the whole name of a side or an objective."""
    return word.lower() in (*game.sides, *(slug(marker.name) for marker in game.state.markers))


def split_at(words: Typed, *separators: str) -> tuple[Typed, Typed]:
    """The words before and after the first separator that is not the first word."""
    for index, word in enumerate(words):
        if index and word.lower() in separators:
            return words[:index], words[index + 1 :]
    return words, ()


def read_side(game: TableGame, words: Typed) -> str:
    if not words:
        raise unreadable(f"Name a side: {' or '.join(game.sides)}.")
    return pick_name(" ".join(words), game.sides, "side")


def leading_side(game: TableGame, words: Typed) -> tuple[str, Typed]:
    """The side that the words begin with, if any, and the rest."""
    first, _, rest = words[0].partition("-") if words else ("", "", "")
    if first.lower() in game.sides:
        return first.lower(), [rest, *words[1:]] if rest else words[1:]
    return "", words


def read_unit(game: TableGame, words: Typed, likely_side: str = "") -> Unit:
    """Finds a unit by its name, part of its name or its tag. If both sides have it, `likely_side` wins."""
    state, typed = game.state, " ".join(words)
    if not typed:
        raise unreadable("Name a unit.")
    for key, tag in tags(game).items():
        if slug(typed) in (key, tag):
            return state.unit(key)
    side, rest = leading_side(game, words)
    if side and not rest:
        raise unreadable(f"Name one of {side}'s units: {', '.join(u.profile.name for u in state.army(side))}.")
    units = state.army(side) if side else state.units
    name = pick_name(" ".join(rest), (unit.profile.name for unit in units), f"{side} unit".strip())
    fitting = [unit for unit in units if slug(unit.profile.name) == slug(name)]
    if len(fitting) > 1 and not likely_side:
        raise AmbiguousMove(Refusal(f"'{typed}' could be {' or '.join(unit.name for unit in fitting)}."))
    return min(fitting, key=lambda unit: unit.side != likely_side)


def read_reported(game: TableGame, words: Typed) -> str:
    """Returns the key of a reported unit. If the referee keeps no roster, a side and any name will do."""
    side, rest = leading_side(game, words)
    if not game.takes_any_name:
        return read_unit(game, words).key
    if side and slug(" ".join(rest)):
        return unit_key(side, " ".join(rest))
    with suppress(UnreadableMove):
        return read_unit(game, words).key
    raise unreadable(f"Give the side and then a name, such as '{game.sides[0]} scouts'.")


def list_parts(game: TableGame, words: Typed, *, counted: bool = False) -> list[Typed]:
    """Splits a list such as 'hunter 1, hunter 2 and elite', without cutting a unit's own name."""
    names = [slug(unit.profile.name) for unit in game.state.units]
    line = " ".join(words)
    whole = leading_side(game, words[:-1] if counted else words)[1]
    if slug(" ".join(whole)) in names:
        return [words]
    own_and = any("-and-" in name and name in slug(line) for name in names)
    # Where any name will do, an 'and' may be part of a new one.
    cuts = r"[,;](?:\s*and\s)?" if own_and or game.takes_any_name else r"[,;]|\sand\s"
    return [part.split() for part in re.split(cuts, line, flags=re.IGNORECASE) if part.strip()] or [()]


def read_several(game: TableGame, parts: Sequence[Typed]) -> list[str]:
    """Returns the units' keys. The side and the name carry over, as in 'blue hunter 1, 2'."""
    keys: list[str] = []
    for part in parts:
        if keys and not leading_side(game, part)[0] and slug(" ".join(part)) not in tags(game).values():
            side, _, name = keys[-1].partition("-")
            is_number = len(part) == 1 and part[0].isdecimal()
            part = [side, name.rstrip("0123456789").rstrip("-"), *part] if is_number else [side, *part]
        keys.append(read_reported(game, part))
    return keys


def read_marker(game: TableGame, words: Typed) -> Marker:
    if not words:
        raise unreadable(f"Name an objective: {', '.join(marker.name for marker in game.state.markers)}.")
    return game.state.marker(pick_name(" ".join(words), (marker.name for marker in game.state.markers), "objective"))


def only_marker(game: TableGame, words: Typed, fitting: Sequence[Marker], what: str) -> Marker:
    """The objective that is named or, if none is, the only one that fits."""
    if words:
        return read_marker(game, words)
    if len(fitting) != 1:
        names = " or ".join(marker.name for marker in fitting)
        raise unreadable(f"Name the {what}: {names}." if fitting else f"There is no {what} in play.")
    return fitting[0]


def read_thing(game: TableGame, words: Typed, likely_side: str = "") -> str:
    """An objective's name or a unit's key."""
    state, typed = game.state, " ".join(words)
    for marker in state.markers:
        if slug(marker.name) == slug(typed):
            return marker.name
    try:
        return read_unit(game, words, likely_side).key
    except UnreadableMove as error:
        with suppress(UnreadableMove):
            return read_marker(game, words).name
        if not error.reason.startswith("There is no unit"):
            raise
    known = [*(marker.name for marker in state.markers), *(unit.profile.name for unit in state.units)]
    raise unreadable(f"There is no unit or objective '{typed}'.{did_you_mean(typed, known)}")


def number_words(words: Typed) -> list[str]:
    """The words without brackets and commas, and with "30 cm" and "5 1/2" each as one."""
    joined: list[str] = []
    for word in re.sub(r"[(),]", " ", " ".join(words)).split():
        is_unit = re.fullmatch(UNIT, word.lower()) and joined and NUMBERLIKE.fullmatch(joined[-1])
        if is_unit or (re.match(FRACTION, word) and joined and joined[-1].lstrip("+-").isdecimal()):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


def typed_length(game: TableGame, word: str) -> float:
    try:
        return read_length(word, game.table.measure)
    except BadInput as error:
        raise UnreadableMove(Refusal(str(error).removesuffix(" [TAB-3]") + ".", "TAB-3")) from None


def trailing_point(game: TableGame, words: Typed) -> tuple[Typed, Point | None]:
    """The words before a closing pair of coordinates, and that point."""
    parts = number_words(words)
    if len(parts) < 3 or not all(map(NUMBERLIKE.fullmatch, parts[-2:])):
        return words, None
    before = parts[:-3] if parts[:-3] and parts[-3].lower() in ("to", "at") else parts[:-2]
    return before, (typed_length(game, parts[-2]), typed_length(game, parts[-1]))


def needed_point(game: TableGame, words: Typed, usage: str) -> tuple[Typed, Point]:
    before, at = trailing_point(game, words)
    if at is None:
        raise unreadable(f"Give the point: {usage}.")
    return before, at


def trailing_number(words: Typed, usage: str) -> tuple[Typed, int]:
    if not words or not re.fullmatch(r"[+-]?\d{1,6}", words[-1]):
        raise unreadable(f"End with a whole number: {usage}.")
    return words[:-1], int(words[-1])


def point_words(point: Point) -> str:
    return " ".join(f"{each:.7f}".rstrip("0").removesuffix(".") for each in point)
