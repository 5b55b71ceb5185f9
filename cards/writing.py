"""Writes cards as TOML that a person can read and edit."""

import json
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from cards.errors import BadInput
from cards.files import read_text, write_atomically
from cards.kinds import RESOURCE_BANDS, Card
from cards.loading.locate import real
from cards.loading.reader import FORMAT

WIDTH = 110
LAST = ("traits", "always", "effects", "manual", "flavour", "unknown")  # These follow the numbers, as on the card.


def edit_pack(path: Path, edits: Iterable[tuple[Card | None, Card | None]]) -> None:
    """Each edit is a card as the file has it and as it should be, with None for no card. All else stays."""
    import tomlkit

    text = read_text(path) if path.exists() else pack_text([])
    document: Any = tomlkit.parse(text)
    added = []
    for old, new in edits:
        if new is None:
            if old is not None:
                document[old.__struct_config__.tag].pop(old.id)
        elif old is None:
            added.append(card_text(new))
        elif old != new:
            table = document.setdefault(new.__struct_config__.tag, {}).setdefault(new.id, {})
            before, after = _field_texts(old), _field_texts(new)
            for name in before.keys() - after.keys():
                table.pop(name, None)
            for name, value in after.items():
                if value != before.get(name):
                    table[name] = tomlkit.value(value)
    edited = document.as_string()
    if added:
        edited = "\n".join([edited.rstrip("\n") + "\n", *added])
    try:
        tomllib.loads(edited)
    except ValueError as error:  # As when the file has a kind's cards in one inline table.
        raise BadInput(f"{path}: no card can be added to it as it is written: {error}.") from None
    if edited != text:
        write_atomically(real(path), edited.encode())


def pack_text(cards: Iterable[str]) -> str:
    return "\n".join([f"format = {FORMAT}\n", *cards])


def card_text(card: Card) -> str:
    heading = f"[{card.__struct_config__.tag}.{toml_key(card.id)}]"
    return "\n".join([heading, *(f"{name} = {text}" for name, text in _field_texts(card).items())]) + "\n"


def _field_texts(card: Card) -> dict[str, str]:
    # tomli-w would spread each row of a table over several headings; here it keeps to a line, as in the shipped packs.
    fields: dict[str, Any] = msgspec.to_builtins(card)
    del fields["type"], fields["id"]
    for name, usual in (("pay", {}), ("bands", RESOURCE_BANDS)):
        if fields.get(name) == usual:
            del fields[name]
    names = sorted(fields, key=lambda name: LAST.index(name) + 1 if name in LAST else 0)
    return {name: _spread(fields[name], len(name) + 3, "") for name in names if fields[name] is not None}


def toml_key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else inline_toml(name)


def inline_toml(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{toml_key(key)} = {inline_toml(item)}" for key, item in value.items() if item is not None)
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline_toml, value))}]"
    if isinstance(value, str):
        # JSON's escapes are all TOML's too, but it leaves DEL bare.
        return json.dumps(value.encode(errors="replace").decode(), ensure_ascii=False).replace("\x7f", "\\u007f")
    return str(value).lower()


def _spread(value: object, used: int, indent: str) -> str:
    """On one line if it fits; otherwise a list has a line for each entry."""
    text = inline_toml(value)
    if used + len(text) <= WIDTH or not isinstance(value, list | tuple | dict):
        return text
    if isinstance(value, dict):
        pairs = (
            f"{toml_key(key)} = {_spread(item, used + 24, indent)}" for key, item in value.items() if item is not None
        )
        return f"{{ {', '.join(pairs)} }}"
    inner = indent + "    "
    return "[\n" + "".join(f"{inner}{_spread(item, len(inner) + 1, inner)},\n" for item in value) + f"{indent}]"
