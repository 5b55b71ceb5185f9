"""Replaces the card names in a card's text with ids."""

from typing import Any

from msgspec.structs import replace

from cards.importer.grammar.parts import ParsedSentence, VerbClause, changed, walk
from cards.importer.grammar.words import Named, fits, pattern, plain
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
            named.append(Passage(passage.lines, (ParsedSentence({"gear": gear}),)))
        else:
            missing: list[Named] = []
            sentences = tuple(_sentence(each, sheet, missing) for each in passage.sentences or ())
            named.append(Passage(passage.lines, None if missing or passage.sentences is None else sentences))
    return named


def _sentence(sentence: ParsedSentence, sheet: OtherCards, missing: list[Named]) -> ParsedSentence:
    """In the result, each Named that is left has an id as its name."""

    def linked(clause: VerbClause) -> VerbClause:
        return clause.but(card=_resolved(clause.card, sheet, missing)) if clause.card else clause

    def hostiles(names: tuple[Named, ...]) -> tuple[Named, ...]:
        return tuple(dict.fromkeys(Named(each) for name in names for each in sheet.hostiles(name.name)))

    if sentence.quarries:
        lacking = [name.name for name in sentence.quarries if not sheet.hostiles(name.name)]
        missing += sentence.quarries if len(lacking) == len(sentence.quarries) else ()
        notes = (f"names '{name}', which is no Hostile in the sheet" for name in lacking)
        sentence = replace(sentence, quarries=hostiles(sentence.quarries), notes=(*sentence.notes, *notes))
    if sentence.quarry_if_any:
        sentence = replace(sentence, quarry_if_any=hostiles(sentence.quarry_if_any))
    if sentence.deployed_for:
        weapons = (Named(_resolved(each, sheet, missing)) for each in sentence.deployed_for)
        sentence = replace(sentence, deployed_for=tuple(weapons))
    if (use := sentence.use) and any(each.card for each in walk((*use.clauses, *use.failure))):
        use = replace(use, clauses=changed(use.clauses, linked), failure=changed(use.failure, linked))
    return replace(sentence, fields=_resolved(sentence.fields, sheet, missing), use=use)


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
