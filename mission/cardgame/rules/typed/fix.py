"""Reads a correction. What is corrected may come before or after whose it is."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards.errors import did_you_mean
from cards.names import slug
from mission.cardgame.rules.corrections import FIX_HELP, NUMBERLESS, SUBJECTS, addable, pieces, present_value
from mission.cardgame.rules.moves import Fix
from mission.cardgame.rules.state import Soldier
from mission.core.errors import UnreadableMove
from mission.core.options import SWITCHES
from mission.core.parsing import FILLERS, pick_name, unreadable

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame

NUMBER = re.compile(r"[+-]?[0-9]{1,4}")
SYNONYMS = {"position": "space", "hp": "health", "time": "timer", "counters": "ammo", "marked": "mark"}


def read_fix(game: CardGame, typed: Sequence[str]) -> Fix:
    words = [SYNONYMS.get(word.lower(), word.lower()) for word in typed]
    errors = []
    for what, place in _readings(words):
        try:
            return _read(game, what, place, words[:place] + words[place + 1 :])
        except UnreadableMove as error:
            errors.append(error)
    near = next(filter(None, (did_you_mean(word, SUBJECTS) for word in reversed(words))), "")
    usages = "\n  ".join([f"Say what to fix.{near}", *(usage for usage, _ in FIX_HELP[:-1])])
    raise errors[0] if errors else unreadable(usages)


def _read(game: CardGame, what: str, place: int, words: list[str]) -> Fix:
    move = Fix(what)
    if what == "add":
        numbers = [words.pop()] if words and NUMBER.fullmatch(words[-1]) else []
        name = " ".join(word for word in words if word not in FILLERS)
        return Fix(what, pick_name(name, addable(game), "Hostile card"), value=int(numbers[0]) if numbers else None)
    if what == "entrance" and words:
        words = [word for word in words if word not in FILLERS]
        move = Fix(what, words.pop(0) if words else "")
    elif SUBJECTS[what]:
        move = Fix(what, _take_subject(game, what, words, place))
    numbers = [word for word in words if NUMBER.fullmatch(word)]
    move = replace(move, detail=_detail(game, move, [word for word in words if word not in numbers]))
    if len(numbers) > _most_numbers(what):
        raise unreadable(f"That is more numbers than 'fix {what}' takes.")
    if not numbers:
        return move
    start = present_value(game.state, move) if numbers[0][0] in "+-" else 0
    return replace(move, value=start + int(numbers[0]), second=int(numbers[1]) if numbers[1:] else None)


def _most_numbers(what: str) -> int:
    return 0 if what in NUMBERLESS else 2 if what == "reticles" else 1


def _readings(words: Sequence[str]) -> list[tuple[str, int]]:
    """Each word that may say what is corrected, with its place. A Soldier can be called Mark."""
    exact = [(word, place) for place, word in enumerate(words) if word in SUBJECTS]
    # "target" may also begin a target's name, and "space" be a mere filler, so any other word is tried first.
    exact.sort(key=lambda reading: reading[0] in ("target", "space"))
    begun = [([what for what in SUBJECTS if what.startswith(word)], place) for place, word in enumerate(words)]
    return exact or [(whats[0], place) for whats, place in begun if len(whats) == 1 and len(words[place]) > 2]


def _take_subject(game: CardGame, what: str, words: list[str], place: int) -> str:
    known = pieces(game.state, what)
    numbered = game.state.targets if what == "hits" and words[:1] == ["target"] else []
    if numbered and len(words) > 2:
        number = pick_name(words[1], [str(n + 1) for n in range(len(numbered))], "target")
        del words[:2]
        return numbered[int(number) - 1].name
    if numbered:
        words.pop(0)
    # The longest run of words that spells a name, short of the numbers that the correction takes.
    longest = place or max(1, len(words) - _most_numbers(what))
    by_slug = {slug(name): name for name in known}
    for length in range(longest, 0, -1):
        if name := by_slug.get(slug(" ".join(words[:length]))):
            del words[:length]
            return name
    kinds = " or ".join(kind.__name__ for kind in SUBJECTS[what])
    if words and not NUMBER.fullmatch(words[0]):
        return pick_name(words.pop(0), known, f"{kinds} in play called")
    if len(known) != 1:
        raise unreadable(f"Name the {kinds}.")
    return next(iter(known))


def _detail(game: CardGame, move: Fix, words: Sequence[str]) -> str:
    piece = pieces(game.state, move.what).get(move.subject)
    if move.what == "mark":
        switch = SWITCHES.get(" ".join(words) or "on")
        if switch is None:
            raise unreadable("A mark is on or off.")
        return "on" if switch else "off"
    text = " ".join(word for word in words if word not in FILLERS)
    if move.what == "target":
        return pick_name(text, [soldier.name for soldier in game.state.team], "Soldier in play called")
    if move.what in ("ammo", "empty", "loaded") and isinstance(piece, Soldier):
        gear = list(dict.fromkeys(item.card.id for item in piece.gear))
        return gear[0] if not text and len(gear) == 1 else pick_name(text, gear, f"gear of {piece.name} called")
    if text:
        raise unreadable(f"'fix {move.what}' does not take '{text}'.")
    return ""
