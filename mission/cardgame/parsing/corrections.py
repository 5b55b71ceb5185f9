"""Parses a 'fix' command. The property to correct may come before or after the piece's name."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards.errors import did_you_mean
from cards.names import leading, matching, slug
from mission.cardgame.rules.corrections.cards import OF_CARDS, WHOLE, described, details
from mission.cardgame.rules.corrections.numbers import (
    FIX_HELP,
    NUMBERLESS,
    SUBJECTS,
    Piece,
    addable,
    kind_of,
    pieces,
    present_value,
    subject_of,
)
from mission.cardgame.rules.moves import Fix
from mission.cardgame.rules.state.game_state import Hostile, Soldier
from mission.core.errors import AmbiguousMove, Refusal, UnreadableMove
from mission.core.options import SWITCHES
from mission.core.parsing import FILLERS, pick_name, unreadable

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame

NUMBER = re.compile(r"[+-]?[0-9]{1,4}")
SYNONYMS = {"position": "space", "hp": "health", "time": "timer", "counters": "ammo", "marked": "mark"}
OF_GEAR = ("ammo", "empty", "loaded")


def read_fix(game: CardGame, typed: Sequence[str], by_person: bool = False) -> Fix:
    """If a Soldier and a Hostile share the name, a person is asked which. In a stored move it means the Soldier."""
    words = [word.lower() for word in typed]
    written = list(_as_written(game, words))
    if len(written) == 1 or (written and not by_person):
        return written[0]
    fitting = _as_typed(game, words)
    if len(fitting) > 1:
        either = " or ".join(f"'{move}'" for move in fitting)
        raise AmbiguousMove(Refusal(f"That names a Soldier and a Hostile. Say which: {either}."), fitting)
    return fitting[0]


def _as_written(game: CardGame, words: Sequence[str]) -> Iterator[Fix]:
    """Yields the fixes whose `str()` form the words match. There each name is one word, so it cannot be misread."""
    for move in _blanks(game, words[0]) if words and words[0] in SUBJECTS else ():
        head = str(move).split()[1:]
        numbers = words[len(head) :]
        are_numbers = all(NUMBER.fullmatch(word) for word in numbers) and len(numbers) <= _most_numbers(move.what)
        if words[: len(head)] == head and are_numbers:
            yield _with_numbers(game, move, numbers)


def _blanks(game: CardGame, what: str) -> Iterator[Fix]:
    """Every correction of that kind that names something, without its numbers."""
    if what == "add":
        yield from (Fix(what, card_id) for card_id in dict.fromkeys(addable(game)))
    everyone = pieces(game.state, what)
    for piece in everyone:
        yield from (Fix(what, piece.name, detail) for detail in _details(game, what, piece))
        if len(matching(piece.name, everyone, _name, whole=True)) > 1:
            yield from (Fix(what, piece.name, detail, whose=kind_of(piece)) for detail in _details(game, what, piece))


def _details(game: CardGame, what: str, piece: Piece | None) -> list[str]:
    if what in OF_GEAR and isinstance(piece, Soldier):
        return list(dict.fromkeys(item.card.id for item in piece.gear))
    if what in OF_CARDS and isinstance(piece, Soldier | Hostile):
        return details(game, what, piece)
    if what == "target":
        return [soldier.name for soldier in game.state.team]
    return ["on", "off"] if what == "mark" else [""]


def _as_typed(game: CardGame, words: list[str]) -> list[Fix]:
    errors = []
    for what, place in _readings([SYNONYMS.get(word, word) for word in words]):
        try:
            return _read(game, what, place, words[:place] + words[place + 1 :])
        except UnreadableMove as error:
            errors.append(error)
    near = next(filter(None, (did_you_mean(word, SUBJECTS) for word in reversed(words))), "")
    usages = "\n  ".join([f"Say what to fix.{near}", *(usage for usage, _ in FIX_HELP[:-1])])
    raise errors[0] if errors else unreadable(usages)


def _read(game: CardGame, what: str, place: int, words: list[str]) -> list[Fix]:
    moves = [Fix(what)]
    if what == "add":
        numbers = [words.pop()] if words and NUMBER.fullmatch(words[-1]) else []
        card_id = _pick_card(game, words, addable(game), "Hostile card")
        return [Fix(what, card_id, value=int(numbers[0]) if numbers else None)]
    if what == "card":
        if not words or not described(game):
            raise unreadable("'fix card CARD' is for a real card that you have described.")
        cards = game.known_cards()
        if whole := matching(" ".join(words), described(game), lambda card_id: (card_id, cards[card_id].name)):
            return [Fix(what, _pick_card(game, words, whole, "described card"), WHOLE)]
        card_id = _pick_card(game, words[:-1] or words, described(game), "described card")
        return [Fix(what, card_id, pick_name(words[-1], details(game, what, game.known_cards()[card_id]), "field"))]
    if what == "entrance" and words:
        words = _without_fillers(words)
        moves = [Fix(what, words.pop(0) if words else "")]
    elif SUBJECTS[what]:
        everyone = pieces(game.state, what)
        named = _take_subject(game, what, words, place)
        is_shared = len(matching(named[0].name, everyone, _name, whole=True)) > 1
        moves = [Fix(what, piece.name, whose=kind_of(piece) if is_shared else "") for piece in named]
    numbers = [word for word in words if NUMBER.fullmatch(word)]
    detail = _detail(game, moves[0], [word for word in words if word not in numbers])
    if len(numbers) > _most_numbers(what):
        raise unreadable(f"That is more numbers than 'fix {what}' takes.")
    return [_with_numbers(game, replace(move, detail=detail), numbers) for move in moves]


def _with_numbers(game: CardGame, move: Fix, numbers: Sequence[str]) -> Fix:
    if not numbers:
        return move
    start = present_value(game.state, move) if numbers[0][0] in "+-" else 0
    return replace(move, value=start + int(numbers[0]), second=int(numbers[1]) if numbers[1:] else None)


def _most_numbers(what: str) -> int:
    return 0 if what in NUMBERLESS else 2 if what == "reticles" else 1


def _readings(words: Sequence[str]) -> list[tuple[str, int]]:
    """Returns each word that may name the property to fix, with its index. 'Mark' may also be a Soldier's name."""
    exact = [(word, place) for place, word in enumerate(words) if word in SUBJECTS]
    # "target" may also begin a target's name, and "space" may be a filler word, so other words are tried first.
    exact.sort(key=lambda reading: reading[0] in ("target", "space"))
    begun = [(matching(word, SUBJECTS), place) for place, word in enumerate(words)]
    return exact or [(whats[0], place) for whats, place in begun if len(whats) == 1 and len(words[place]) > 2]


def _name(piece: Piece) -> list[str]:
    return [piece.name]


def _take_subject(game: CardGame, what: str, words: list[str], place: int) -> list[Piece]:
    """Removes the leading name from `words`. Returns its piece, or two if a Soldier and a Hostile share it."""
    known = pieces(game.state, what)
    if what == "hits" and words[:1] == ["target"] and known:
        words.pop(0)
        if len(words) > 1:
            return [known[int(pick_name(words.pop(0), [str(n + 1) for n in range(len(known))], "target")) - 1]]
    # A name ends before the numbers that the correction takes.
    span = words[: place or max(1, len(words) - _most_numbers(what))]
    named, length = leading(span, known, _name, whole=True)
    if not named and span[1:]:
        named, length = leading(span, known, lambda piece: [f"{kind_of(piece)} {piece.name}"], whole=True)
    if not named and words and not NUMBER.fullmatch(words[0]):
        named, length = leading(span, known, _name)
    kinds = " or ".join(kind.__name__ for kind in SUBJECTS[what])
    if not named and (not words or NUMBER.fullmatch(words[0])):
        if len(known) != 1:
            raise unreadable(f"Name the {kinds}.")
        return known
    if len({slug(piece.name) for piece in named}) != 1:
        pick_name(" ".join(words[: length or 1]), (piece.name for piece in known), f"{kinds} in play called")
    del words[:length]
    return named


def _detail(game: CardGame, move: Fix, words: Sequence[str]) -> str:
    piece = subject_of(game.state, move)
    if move.what == "bonus":
        return pick_name(" ".join(_without_fillers(words)), _details(game, move.what, piece), "modifier")
    if move.what in ("fetch", "gear"):
        return _pick_card(
            game, words, _details(game, move.what, piece), f"card to {'fetch' if move.what == 'fetch' else 'add'}"
        )
    if move.what == "mark":
        switch = SWITCHES.get(" ".join(words) or "on")
        if switch is None:
            raise unreadable("A mark is on or off.")
        return "on" if switch else "off"
    text, known = " ".join(_without_fillers(words)), _details(game, move.what, piece)
    if move.what == "target":
        return pick_name(text or " ".join(words), known, "Soldier in play called")
    if move.what in OF_GEAR:
        return (
            known[0]
            if not text and len(known) == 1
            else _pick_card(game, words, known, f"gear of {move.subject} called")
        )
    if text:
        raise unreadable(f"'fix {move.what}' does not take '{text}'.")
    return ""


def _pick_card(game: CardGame, words: Sequence[str], card_ids: Sequence[str], what: str) -> str:
    """Returns the id of the card that the words name, by its id or its name."""
    cards, text = game.known_cards(), " ".join(_without_fillers(words))
    if not matching(text, card_ids):
        for typed in (" ".join(words), text):
            fitting = matching(typed, dict.fromkeys(card_ids), lambda card_id: (card_id, cards[card_id].name))
            if len(fitting) == 1:
                return fitting[0]
    return pick_name(text, card_ids, what)


def _without_fillers(words: Sequence[str]) -> list[str]:
    return [word for word in words if SYNONYMS.get(word, word) not in FILLERS]
