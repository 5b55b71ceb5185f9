"""Writes cards as TOML that a person can read and edit."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from cards.files import write_atomically
from cards.kinds import RESOURCE_BANDS, Card
from cards.loading.reader import FORMAT

WIDTH = 110
LAST = ("traits", "always", "effects", "manual", "flavour", "unknown")  # Numbers first, as on the card.


def write_pack(cards: Iterable[Card], path: Path) -> None:
    """Replace the file with a pack of these cards. It is whole or as it was, whatever happens."""
    write_atomically(path, pack_text(map(card_text, cards)).encode())


def pack_text(cards: Iterable[str]) -> str:
    return "\n".join([f"format = {FORMAT}\n", *cards])


def card_text(card: Card, comment: str = "") -> str:
    # tomli-w would spread each row of a table over several headings; here it keeps to a line, as in the shipped packs.
    fields: dict[str, Any] = msgspec.to_builtins(card)
    kind, card_id = fields.pop("type"), fields.pop("id")
    for name, usual in (("pay", {}), ("bands", RESOURCE_BANDS)):
        if fields.get(name) == usual:
            del fields[name]
    lines = [f"[{kind}.{toml_key(card_id)}]" + (f"  # {_one_line(comment)}" if comment else "")]
    for name in sorted(fields, key=lambda name: LAST.index(name) + 1 if name in LAST else 0):
        if fields[name] is not None:
            lines.append(f"{name} = {_spread(fields[name], len(name) + 3, '')}")
    return "\n".join(lines) + "\n"


def _one_line(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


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
