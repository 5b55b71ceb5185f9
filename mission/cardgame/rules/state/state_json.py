"""A state as JSON data. The set-up's cards are named by id; any other card is written out whole."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from cards.kinds import AnyCard, Card


def to_plain(value: Any, cards: Mapping[str, AnyCard]) -> Any:
    if isinstance(value, str | int) or value is None:
        return value
    if isinstance(value, list | tuple):
        return [to_plain(each, cards) for each in value]
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, Card):
        card_id = value.id
        if cards.get(card_id) == value:
            return {"card_id": card_id}
    elif isinstance(value, Struct):
        config = value.__struct_config__
        plain = {name: to_plain(getattr(value, name), cards) for name in value.__struct_fields__}
        return {config.tag_field: config.tag, **plain} if config.tag_field else plain
    return msgspec.json.decode(msgspec.json.encode(value))


def with_cards(plain: Any, cards: Mapping[str, AnyCard]) -> Any:
    """Replaces each card's id with the card, so that `msgspec.convert` can read the data."""
    if isinstance(plain, list):
        return [with_cards(each, cards) for each in plain]
    if not isinstance(plain, dict):
        return plain
    if "card_id" in plain:
        # A card that the set-up lacks stays as it is, and fails the conversion.
        return cards.get(str(plain["card_id"]), plain)
    return {key: with_cards(each, cards) for key, each in plain.items()}
