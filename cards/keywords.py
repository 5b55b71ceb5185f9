"""Keywords that a pack has taught (KEY-7)."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec.structs import fields, replace

from cards import effects as fx
from cards.kinds import Card, KeywordCard, Playable
from cards.names import slug

CardT = TypeVar("CardT", bound=Card)

# The keywords of KEY-1 to KEY-4, each with the field that holds its built-in rule.
BUILT_IN = {
    "immobile": "immobile_after",
    "commander": "commander",
    "evade": "evade",
    "maintain": "maintain",
    "be-hit": "size",
    "targets": "aims",
    "deploy": "deployed",
    "spray": "spray",
    "bolt-action": "bolt_action",
}


def by_name(cards: Mapping[str, Card]) -> dict[str, KeywordCard]:
    return {slug(card.name): card for card in cards.values() if isinstance(card, KeywordCard)}


def meaning_of(keyword: str, meanings: Mapping[str, KeywordCard]) -> KeywordCard | None:
    """The meaning taught for "Stealth +3" if there is one, or else the meaning taught for "Stealth"."""
    return meanings.get(slug(keyword)) or meanings.get(slug(without_number(keyword)))


def without_number(keyword: str) -> str:
    return re.sub(r"[ :(]*[+-]?\d.*", "", keyword)


def taught(card: CardT, meanings: Mapping[str, KeywordCard]) -> CardT:
    """The card with the text of each keyword that it prints."""
    if isinstance(card, KeywordCard):
        return card
    card = _redefined(card, meanings)
    for keyword in card.keywords:
        if meaning := meaning_of(keyword, meanings):
            reminders = tuple(fx.Remind(f"{keyword}: {words}") for words in meaning.manual)
            triggers = [fx.Trigger(at, reminders) for at in meaning.recall or ("turn",) if reminders]
            effects = () if isinstance(card, Playable) else meaning.effects
            if meaning.effects and isinstance(card, Playable):  # Such a card's own effects have a price.
                triggers.append(fx.Trigger("start", meaning.effects))
            card = replace(
                card,
                always=(*card.always, *meaning.always),
                effects=(*card.effects, *effects),
                triggers=(*card.triggers, *meaning.triggers, *triggers),
                abilities=(*card.abilities, *meaning.abilities),
            )
    return card


def _redefined(card: CardT, meanings: Mapping[str, KeywordCard]) -> CardT:
    """If a pack teaches a built-in keyword, the built-in rule is dropped and the pack's meaning is used."""
    for name in sorted(meanings.keys() & BUILT_IN.keys()):
        default = next((field.default for field in fields(card) if field.name == BUILT_IN[name]), None)
        if (value := getattr(card, BUILT_IN[name], default)) != default:
            printed = meanings[name].name + (f" {value}" if type(value) is int else "")
            changes: dict[str, Any] = {BUILT_IN[name]: default, "keywords": (*card.keywords, printed)}
            card = replace(card, **changes)
    verbs: dict[type, KeywordCard | None] = {fx.Find: meanings.get("find"), fx.FetchLocation: meanings.get("recon")}
    if isinstance(card, Playable) or not any(verbs.values()):
        return card

    def anew(effects: tuple[fx.Effect, ...]) -> tuple[fx.Effect, ...]:
        meant = [(effect, verbs.get(type(effect))) for effect in effects]
        return tuple(
            each for old, new in meant for each in ((*new.effects, *map(fx.Remind, new.manual)) if new else (old,))
        )

    triggers = tuple(replace(trigger, effects=anew(trigger.effects)) for trigger in card.triggers)
    return replace(card, effects=anew(card.effects), triggers=triggers)
