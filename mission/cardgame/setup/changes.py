"""Overwrites fields of cards for one set-up, as in mission.time=8."""

import tomllib
from collections.abc import Mapping
from typing import Any

import msgspec

from cards.errors import BadInput, unknown
from cards.kinds import AnyCard

# These decide which cards are in use, which is settled by then.
FIXED = ("id", "deck", "region", "quarry", "protect", "gear", "unknown")


def changed_cards(
    cards: Mapping[str, AnyCard], roles: Mapping[str, str], changes: Mapping[str, str]
) -> dict[str, AnyCard]:
    """The cards that differ, by id. `roles` gives the ids that "mission" and "objective" stand for."""
    from cards.loading.reader import make_card

    written: dict[str, dict[str, Any]] = {}
    for name, text in changes.items():
        whose, *path = name.strip().lower().split(".")
        card_id = roles.get(whose, whose)
        if card_id not in cards:
            raise BadInput(f"{name}: {unknown('card in this game', whose, [*roles, *cards])}")
        path = [part.replace("-", "_") for part in path]
        allowed = [field for field in cards[card_id].__struct_fields__ if field not in FIXED]
        if not path or path[0] not in allowed:
            raise BadInput(f"{name}: {unknown('field to change', path[0] if path else '', allowed)}")
        fields = written.setdefault(card_id, msgspec.json.decode(msgspec.json.encode(cards[card_id])))
        for part in path[:-1]:
            fields = fields.setdefault(part, {})
            if not isinstance(fields, dict):
                raise BadInput(f"{name}: '{part}' has no fields of its own; give its whole value.")
        fields[path[-1]] = _value(text)
    changed = {}
    for card_id, fields in written.items():
        del fields["id"]
        card, flaws = make_card(card_id, fields.pop("type"), fields)
        if flaws or card is None:
            raise BadInput("\n".join(f"{card_id}.{field}: {problem}" for field, problem in flaws))
        changed[card_id] = card
    return changed


def _value(text: str) -> object:
    """As TOML, or else as the bare words."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text.strip()
