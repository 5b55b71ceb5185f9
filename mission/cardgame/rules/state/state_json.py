"""A state as JSON data. The set-up's cards are named by id; any other card is written out whole."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from cards.kinds import AnyCard, Card
from mission.cardgame.rules.state.game_state import CardState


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
    """The data with each named card put back, ready for `msgspec.convert`."""
    if isinstance(plain, list):
        return [with_cards(each, cards) for each in plain]
    if not isinstance(plain, dict):
        return plain
    if "card_id" in plain:
        # A card that the set-up lacks stays as it is, and fails the conversion.
        return cards.get(str(plain["card_id"]), plain)
    return {key: with_cards(each, cards) for key, each in plain.items()}


def dump_state(state: CardState, cards: Mapping[str, AnyCard]) -> dict[str, Any]:
    """Programs read two of the lasting effects as flags, so those are written out too."""
    dumped: dict[str, Any] = to_plain(state, cards)
    dumped["reinforcements_stopped"] = state.reinforcements_stopped
    for space in dumped["route"]:
        space["shielded"] = state.is_shielded(space["number"])
    return dumped


def state_data(dumped: Any, cards: Mapping[str, AnyCard]) -> Any:
    """A dumped state, ready for `msgspec.convert`. Where a flag and the list disagree, the flag is right."""
    data = with_cards(dumped, cards)
    if not (isinstance(data, dict) and isinstance(data.get("route"), list)):
        return data
    _take_flag(data, data, "reinforcements_stopped", "no-reinforcements", None)
    for space in data["route"]:
        if isinstance(space, dict):
            _take_flag(data, space, "shielded", "shield", space.get("number"))
    return data


def _take_flag(data: dict[str, Any], holder: dict[str, Any], flag: str, what: str, space: object) -> None:
    lasting = data.get("lasting", [])
    if not (isinstance(holder.get(flag), bool) and isinstance(lasting, list)):
        return
    others = [
        each for each in lasting if not isinstance(each, dict) or (each.get("what"), each.get("space")) != (what, space)
    ]
    if not holder.pop(flag):
        data["lasting"] = others
    elif len(others) == len(lasting):
        data["lasting"] = [*lasting, {"source": "a card", "what": what, "space": space}]
