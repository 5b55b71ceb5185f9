"""Replaces the card names in a card's text with ids."""

from typing import Any

from cards.importer.grammar.words import Fields, Named, fits, pattern, plain
from cards.importer.making.card_lookup import SHOTS, OtherCards
from cards.importer.making.notes_column import Passage
from cards.names import slug


def with_ids(passages: list[Passage], kind: str, sheet: OtherCards) -> list[Passage]:
    """Replaces names with ids. A passage that names a card which the sheet lacks becomes manual text."""
    held: list[str] = []
    named = []
    for passage in passages:
        if (gear := _printed_gear(passage, kind, sheet, held)) is not None:
            held += gear
            named.append(Passage(passage.lines, ({"gear": gear},)))
        else:
            missing: list[Named] = []
            sentences = tuple(_sentence(each, sheet, missing) for each in passage.sentences or ())
            named.append(Passage(passage.lines, None if missing or passage.sentences is None else sentences))
    return named


def _sentence(fields: Fields, sheet: OtherCards, missing: list[Named]) -> Fields:
    if "quarries" in fields:
        ids = [each for name in fields["quarries"] for each in sheet.hostiles(name.name)]
        missing += [] if ids else fields["quarries"]
        lacking = [name.name for name in fields["quarries"] if not sheet.hostiles(name.name)]
        notes = [f"names '{name}', which is no Hostile in the sheet" for name in lacking]
        fields = fields | {"quarries": list(dict.fromkeys(ids)), "notes": [*fields.get("notes", ()), *notes]}
    if "quarry if any" in fields:
        fields = fields | {"quarry if any": sheet.hostiles(fields["quarry if any"].name)}
    return dict(_resolved(fields, sheet, missing))


def _resolved(value: Any, sheet: OtherCards, missing: list[Named]) -> Any:
    if isinstance(value, Named):
        card_id = sheet.find(value)
        missing += [value] if card_id is None and value.needed else []
        return card_id or slug(value.name)
    if isinstance(value, dict):
        return {_resolved(key, sheet, missing): _resolved(each, sheet, missing) for key, each in value.items()}
    return [_resolved(each, sheet, missing) for each in value] if isinstance(value, list) else value


def _printed_gear(passage: Passage, kind: str, sheet: OtherCards, held: list[str]) -> list[str] | None:
    """Returns the ids in a Soldier's or a Skill's line that only lists gear, and None for any other line."""
    guessed = all(each.keys() & {"guessed", "traits"} for each in passage.sentences or ())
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
