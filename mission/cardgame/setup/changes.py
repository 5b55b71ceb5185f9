"""Overwrites fields of cards for one set-up, as in mission.time=8."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from cards.errors import BadInput, unknown
from cards.files import parse_toml
from cards.kinds import AnyCard

# These fields decide which cards are in use, which is settled before any change is made.
FIXED = ("id", "deck", "region", "quarry", "protect", "gear", "unknown")
DEEPEST = 20


def changed_cards(
    cards: Mapping[str, AnyCard], roles: Mapping[str, str], changes: Mapping[str, str]
) -> dict[str, AnyCard]:
    """Returns the changed cards by id. `roles` gives the ids that "mission" and "objective" stand for."""
    from cards.loading.reader import make_card

    written: dict[str, dict[str, Any]] = {}
    for name, text in changes.items():
        whose, *path = name.strip().lower().replace("[", ".").replace("]", "").split(".", DEEPEST)
        card_id = roles.get(whose, whose)
        if card_id not in cards:
            raise BadInput(f"{name}: {unknown('card in this game', whose, [*roles, *cards])}")
        path = [part.replace("-", "_") for part in path]
        allowed = [field for field in cards[card_id].__struct_fields__ if field not in FIXED]
        if not path or path[0] not in allowed:
            raise BadInput(f"{name}: {unknown('field to change', path[0] if path else '', allowed)}")
        fields = written.setdefault(card_id, msgspec.json.decode(msgspec.json.encode(cards[card_id])))
        _put(fields, path, _value(text), name)
    changed = {}
    for card_id, fields in written.items():
        del fields["id"]
        card, flaws = make_card(card_id, fields.pop("type"), fields)
        if flaws or card is None:
            raise BadInput("\n".join(f"{card_id}.{field}: {problem}" for field, problem in flaws))
        changed[card_id] = card
    return changed


def _put(fields: Any, path: Sequence[str], value: object, name: str) -> None:
    """Sets the field at that path. A list's entries are numbered from 0."""
    key: Any = path[0]
    if isinstance(fields, list):
        if path[0] not in map(str, range(len(fields))):
            raise BadInput(f"{name}: '{key}' is not in that list of {len(fields)}, which is numbered from 0.")
        key = int(key)
    elif not isinstance(fields, dict):
        raise BadInput(f"{name}: there is no '{key}' in a plain value; give the whole value.")
    if len(path) == 1:
        fields[key] = value
    else:
        _put(fields[key] if isinstance(fields, list) else fields.setdefault(key, {}), path[1:], value, name)


def _value(text: str) -> object:
    """Reads the text as a TOML value, or else as a plain string."""
    try:
        return parse_toml(f"value = {text}", "--set")["value"]
    except BadInput:
        return text.strip()
