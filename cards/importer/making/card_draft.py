"""A card while its lines are being added to it."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec
from msgspec import Struct

from cards import effects as fx
from cards.card import Ability
from cards.importer.grammar.parts import ParsedSentence
from cards.importer.grammar.words import HELD_KINDS, Fields


class CardEffects(Struct, omit_defaults=True):
    """The fields of a card that hold its effects."""

    always: tuple[fx.Modifier, ...] = ()
    effects: tuple[fx.Effect, ...] = ()
    triggers: tuple[fx.Trigger, ...] = ()
    abilities: tuple[Ability, ...] = ()

    def every_effect(self) -> Iterator[fx.Effect]:
        parts: tuple[CardEffects | Ability | fx.Trigger, ...] = (self, *self.abilities, *self.triggers)
        return fx.walk(effect for part in parts for effect in part.effects)


PLACES = CardEffects.__struct_fields__


@dataclass(slots=True)
class CardDraft:
    kind: str
    fields: Fields  # All but those of `text`.
    said: ParsedSentence  # What its keywords and tables say, taken together.
    text: CardEffects

    @property
    def is_held(self) -> bool:
        return self.kind in HELD_KINDS


def new_draft(kind: str, fields: Fields, said: ParsedSentence) -> CardDraft:
    text = {name: fields.pop(name) for name in PLACES if name in fields}
    return CardDraft(kind, fields, said, msgspec.convert(text, CardEffects) if text else CardEffects())


def as_written(value: object) -> Fields:
    """The fields of a typed value, as a pack writes them."""
    return dict(msgspec.json.decode(msgspec.json.encode(value)))
