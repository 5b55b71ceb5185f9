"""Replaces the card names in a card's text with ids."""

from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from cards.effects import Present
from cards.importer.grammar.parts import ParsedSentence, Usage
from cards.importer.grammar.words import CACHE_SIZE, NOT_OF_A_NAME, Named, fits, has, pattern, plain
from cards.importer.making.card_lookup import SHOTS, OtherCards
from cards.importer.making.notes_column import Passage
from cards.names import slug


def with_ids(passages: list[Passage], kind: str, sheet: OtherCards) -> list[Passage]:
    """Replaces names with ids. A passage that names a card which the sheet lacks becomes manual text."""
    held: list[str] = []
    named = []
    for passage in passages:
        if len(passage.lines) > 1 and not passage.uses:  # A table of numbers names no card.
            named.append(passage)
        elif (gear := _printed_gear(passage, kind, sheet, held)) is not None:
            held += gear
            named.append(Passage(passage.lines, (ParsedSentence({"gear": gear}),)))
        else:
            missing: list[Named] = []
            sentences = tuple(_sentence(each, sheet, missing) for each in passage.sentences or ())
            named.append(Passage(passage.lines, None if missing or passage.sentences is None else sentences))
    return named


def _sentence(sentence: ParsedSentence, sheet: OtherCards, missing: list[Named]) -> ParsedSentence:
    if sentence.quarries or sentence.quarry_if_any:
        sentence = _with_quarries(sentence, sheet, missing)
    parts: dict[str, object] = {
        "fields": sentence.fields,
        "deployed_for": sentence.deployed_for,
        "overcome": sentence.overcome,
    }
    parts |= {"use": sentence.use} if sentence.use and _names_a_card(sentence.use) else {}
    return replace(sentence, **{name: _resolved(part, sheet, missing) for name, part in parts.items() if part})


def _with_quarries(sentence: ParsedSentence, sheet: OtherCards, missing: list[Named]) -> ParsedSentence:
    def ids(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each for name in names for each in sheet.hostiles(str(name))))

    lacking = [name for name in (*sentence.quarries, *sentence.more_quarries) if not ids((name,))]
    if lacking and (
        sentence.more_quarries or not ids(sentence.quarries) or any(has(NOT_OF_A_NAME, each) for each in lacking)
    ):
        missing += map(Named, lacking)
    notes = [f"names '{name}', which is no Hostile in the sheet" for name in lacking]
    more = [(name, ids((name,))) for name in sentence.more_quarries if name not in lacking]
    notes += [f"names '{name}', which fits several cards; it has {each[0]}" for name, each in more if each[1:]]
    return replace(
        sentence,
        quarries=ids(sentence.quarries),
        more_quarries=tuple(each[0] for _, each in more),
        quarry_if_any=ids(sentence.quarry_if_any),
        notes=(*sentence.notes, *notes),
    )


@lru_cache(maxsize=CACHE_SIZE)
def _names_a_card(use: Usage) -> bool:
    return _has_name(use)


def _has_name(value: object) -> bool:
    parts = astuple(value) if isinstance(value, Struct) else value if isinstance(value, tuple) else ()
    return any(isinstance(part, Named) or (isinstance(part, Struct | tuple) and _has_name(part)) for part in parts)


def _resolved(value: Any, sheet: OtherCards, missing: list[Named]) -> Any:
    if isinstance(value, Named):
        card_id = sheet.find(value)
        missing += [value] if card_id is None and value.needed else []
        return "not " * value.negated + (card_id or slug(value.name))
    if isinstance(value, Present) and (ids := sheet.hostiles(str(value.card))):
        return Present(ids[0], tuple(ids[1:]))
    if isinstance(value, Struct):
        return replace(value, **{name: _resolved(each, sheet, missing) for name, each in asdict(value).items()})
    if isinstance(value, dict):
        return {_resolved(key, sheet, missing): _resolved(each, sheet, missing) for key, each in value.items()}
    return type(value)(_resolved(each, sheet, missing) for each in value) if isinstance(value, list | tuple) else value


def _printed_gear(passage: Passage, kind: str, sheet: OtherCards, held: list[str]) -> list[str] | None:
    """Returns the ids in a Soldier's or a Skill's line that only lists gear, and None for any other line."""
    guessed = all(each.guessed or "traits" in each.fields for each in passage.sentences or ())
    if kind not in ("soldier", "skill") or len(passage.lines) > 1 or not guessed or len(passage.lines[0]) > 100:
        return None
    text = plain(passage.lines[0])
    if text == "ranged attacks":
        return None
    if (whole := _counted(text, sheet, held)) is not None:
        return whole
    gear: list[str] = []
    for part in pattern(r"[,.] | and | with ").split(text):
        if (more := _counted(part, sheet, held + gear)) is None:
            return None
        gear += more
    return gear


def _counted(text: str, sheet: OtherCards, held: list[str]) -> list[str] | None:
    """Returns the ids that text like `2 Grenades` adds. A launcher is listed once, and again for each shot."""
    if card_id := sheet.find(Named(text)):
        return [] if card_id in held and sheet.launcher(text, held) else [card_id]
    found = fits(r"(?P<n>\d\d?) ?x? (?P<name>.+)", text) or fits(r"(?P<name>.+) (?:x ?|\(x?)(?P<n>\d\d?)\)?", text)
    if not found:
        return None
    if launcher := sheet.launcher(found["name"], held):
        shots = int(found["n"]) if int(found["n"]) > 1 or fits(SHOTS, found["name"]) else 0
        return [launcher] * (shots + (launcher not in held))
    card_id = sheet.find(Named(found["name"]))
    return [card_id] * int(found["n"]) if card_id else None
