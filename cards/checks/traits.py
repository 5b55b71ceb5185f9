"""Traits and counters that a card asks for, and that no card has. Such a card loads, and never works."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, get_args

from msgspec import Struct

from cards import effects as fx
from cards import kinds as k
from cards.card import Discount
from cards.terms import Condition, Cost, Environ, Mode

Traits = dict[str, dict[str, str]]  # For each sort of thing, its traits in lower case and as they are written.

TARGET, LOCATION, WEAPON, ATTACK = "Hostile or target", "Location", "weapon", "weapon or mode"
GEAR, CARD, COUNTER, ENVIRON = "gear", "card", "counter", "Environ"
HELD = "card or counter"
# The fields that name a trait, and the sort of thing that must have it.
ASKS: dict[type, dict[str, str]] = {
    Condition: {
        "target": TARGET,
        "location": LOCATION,
        "weapon": WEAPON,
        "only_by": ATTACK,
        "has": HELD,
        "card": CARD,
        "stands_in": LOCATION,
    },
    Cost: {"counter": COUNTER},
    fx.LowerEntrance: {"location": LOCATION},
    fx.FetchLocation: {"trait": LOCATION},
    fx.Find: {"trait": GEAR},
    k.HostileCard: {"screens_only": TARGET, "attacks": ATTACK},
    k.Targets: {"attacks": ATTACK},
    k.Style: {"needs": CARD},
    k.PlaceCard: {"open_to": LOCATION},
    k.Bought: {"needs": CARD, "needs_all": CARD, "team_needs": CARD, "prices": CARD},
    Discount: {"on": CARD},
}
OF_THE_RULES = {
    WEAPON: ("Ranged", "Unarmed", "Melee", "Thrown", "fire"),
    LOCATION: ("Pick", "Shadow", "Hack"),
    ATTACK: get_args(Mode),
    CARD: ("gear", "Player", "Non-Player", "Squad", *k.KINDS),
}


class TraitUse(NamedTuple):
    field: str
    sort: str
    trait: str


def _parts(value: object, path: str = "") -> Iterator[tuple[str, Struct]]:
    """The value and all that is printed within it, each with its path."""
    if isinstance(value, Struct):
        yield path, value
        for name in value.__struct_fields__:
            yield from _parts(getattr(value, name), f"{path}.{name}" if path else name)
    elif isinstance(value, dict):
        for name, each in value.items():
            yield from _parts(each, f"{path}.{name}")
    elif isinstance(value, tuple):
        for index, each in enumerate(value, 1):
            yield from _parts(each, f"{path}[{index}]")


def _traits_in(value: str | Iterable[str]) -> list[str]:
    names = re.sub("^not ", "", value, flags=re.IGNORECASE) if isinstance(value, str) else "/".join(value)
    return [trait.strip() for trait in names.split("/") if trait.strip()]


def wanted_by(card: k.Card) -> Iterator[TraitUse]:
    for path, part in _parts(card):
        for field, sort in (item for kind, fields in ASKS.items() if isinstance(part, kind) for item in fields.items()):
            value = getattr(part, field)
            for trait in _traits_in(value):
                yield TraitUse(f"{path}.{field}" if path else field, sort, trait)
        if isinstance(part, k.SoldierCard | k.Bought):
            yield from (TraitUse("hardy", ENVIRON, kind) for kind in part.hardy)
        elif isinstance(part, k.HostileCard):
            wanted = (trait for each in part.reinforce_in for trait in _traits_in(each))
            yield from (TraitUse("reinforce_in", LOCATION, trait) for trait in wanted)
        elif isinstance(part, fx.GainCounter) and (found := re.fullmatch(r"hardy \((.+)\)", part.name, re.IGNORECASE)):
            yield TraitUse(f"{path}.name", ENVIRON, found[1])


def traits_of(cards: Iterable[k.Card]) -> Traits:
    found: Traits = defaultdict(dict)
    given = (each for card in cards for _, part in _parts(card) for each in _given(part))
    for sort, traits in (*OF_THE_RULES.items(), *given):
        found[sort].update({trait.lower(): trait for trait in traits})
    found[ATTACK] |= found[WEAPON]
    found[HELD] = found[CARD] | found[COUNTER]
    return found


def _given(part: Struct) -> Iterator[tuple[str, Iterable[str]]]:
    if isinstance(part, k.Card):
        yield CARD, (part.id, part.name, *part.traits, *part.name.split()[-1:])
    if isinstance(part, k.Gear):
        yield GEAR, (*part.traits, *(("Ranged",) if "thrown" in part.trait_set else ()))
    match part:
        case k.HostileCard() | k.Targets():
            yield TARGET, part.traits
        case k.PlaceCard() | fx.Alter():
            yield LOCATION, (*part.traits, *part.rules)
        case Environ() | fx.RollEnviron():
            yield LOCATION, (part.kind,)
            yield ENVIRON, (part.kind,)
        case k.WeaponCard():
            yield WEAPON, (part.id, *part.traits)
        case fx.Aimed():
            yield WEAPON, part.traits
        case fx.GainCounter():
            yield COUNTER, (part.name,)
    if isinstance(part, k.SoldierCard | k.Bought):
        yield COUNTER, [f"Hardy ({kind})" for kind in part.hardy]
