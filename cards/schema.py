"""The JSON Schema of a pack's files."""

from typing import Any

import msgspec

from cards.kinds import KINDS
from cards.loading.reader import FORMAT

ID = r"^[^A-Z\s_.]+$"  # Ids may be in any alphabet, so this only rules out the usual slips.


def pack_schema() -> dict[str, Any]:
    references, definitions = msgspec.json.schema_components(KINDS.values(), ref_template="#/$defs/{name}")
    for card_type in KINDS.values():
        card = definitions[card_type.__name__]
        del card["properties"]["id"], card["properties"]["type"]  # Both are in the card's heading.
        card["properties"]["replace"] = {"type": "boolean", "description": "Keep nothing of the extended pack's card."}
        card["description"] = "Needs " + (", ".join(_required(card)) or "no field") + ", unless it changes a card."
        del card["required"]
    names = {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Mission pack",
        "type": "object",
        "additionalProperties": False,
        "properties": {
            "format": {"type": "integer", "minimum": 1, "maximum": FORMAT},
            "title": {"type": "string"},
            "extends": {**names, "description": "The packs that this one builds on."},
            "remove": {**names, "description": "Ids of their cards to leave out."},
            **{
                kind: {"type": "object", "propertyNames": {"pattern": ID}, "additionalProperties": reference}
                for kind, reference in zip(KINDS, references, strict=True)
            },
        },
        "$defs": definitions,
    }


def _required(card: dict[str, Any]) -> list[str]:
    return [name for name in card["required"] if name not in ("id", "type", "name")]
