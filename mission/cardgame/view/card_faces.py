"""A card as the screens show it."""

from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from cards.kinds import ActionCard, AnyCard, Card, Gear, Playable
from cards.notation import bracketed
from cards.wording.effects import condition, run_on
from cards.wording.rules_text import WHO, Names, doings, effect_lines, one_line
from cards.wording.stats import figures, group_of, is_unknown
from cards.wording.terms import MOMENTS, price
from mission.cardgame.view.model import CardFace

PartT = TypeVar("PartT", bound=Struct)
WHEN = {
    "turn": "your turn",
    "attack": "on attacking",
    "entrance": "on entering",
    "attack-step": "as Hostiles attack",
    "before-roll": "before their roll",
    "after-roll": "after their roll",
    "wounds": "on Wounds",
}


def face_of(card: AnyCard, cards: Names) -> CardFace:
    """The face is cached on the card, since every frame shows most of the same cards."""
    kept: dict[str, CardFace] = vars(card)
    if "face" not in kept:
        kept["face"] = _face(card, cards)
    return kept["face"]


def card_text(card: Card) -> str:
    """The card's text, without what it cost to buy."""
    return _joined(effect_lines(card)) if isinstance(card, Playable) else one_line(card)


def _face(card: AnyCard, cards: Names) -> CardFace:
    text = effect_lines(card, cards)
    brief = does = _joined(text[1:] if card.traits else text)
    upgrade = timing = when = None
    if isinstance(card, Playable) and not is_unknown(card, "effects", "timing"):
        brief, does = _doings(card), _doings(_without_brackets(card, upgraded=False))
        if card.upgradable or card.raises:
            upgrade = _doings(_without_brackets(card, upgraded=True))
        if card.effects or isinstance(card, ActionCard):
            timing = card.timing
            only = condition(card.when).replace(" (", ", ").removesuffix(")")  # Screens put `when` in brackets.
            when = WHEN.get(timing, MOMENTS[timing]) + only
    return CardFace(
        id=card.id,
        name=card.name,
        kind=str(card.__struct_config__.tag),
        group=group_of(card),
        traits=card.traits,
        figures=tuple(figures(card)),
        text=tuple(text),
        brief=brief,
        does=does,
        upgrade=upgrade,
        timing=timing,
        when=when,
        flavour=card.flavour,
        printed=card,
    )


def _joined(lines: list[str]) -> str:
    return " ".join(line.strip() for line in lines)


def _doings(card: Playable) -> str:
    if card.triggers or card.abilities:  # Each has a moment of its own, which only the whole text gives.
        return _joined(effect_lines(card))
    lines = doings(card)
    if isinstance(card, Gear):
        lines += [f"Deployed: {run_on(card.deployed)}"] if card.deployed else []
        lines += [f"{count} Hardy ({kind})." for kind, count in card.hardy.items()]
    if isinstance(card.who, tuple):
        lines.append(f"For {WHO[card.who[0]]} [{WHO[card.who[1]]}].")
    elif card.who != "you":
        lines.append(f"For {WHO[card.who]}.")
    if cost := price(card.pay):
        lines.append(f"Costs {cost}.")
    if isinstance(card, ActionCard) and card.retain is not None:
        lines.append(f"Retain: {card.retain} XP.")
    return _joined(lines)


def _without_brackets(card: Playable, upgraded: bool) -> Playable:
    """The card with one value in place of each pair."""
    return replace(
        card,
        who=card.serves(upgraded),
        always=_parts_without_brackets(card.always, upgraded),
        effects=_parts_without_brackets(card.effects, upgraded),
    )


def _parts_without_brackets(parts: tuple[PartT, ...], upgraded: bool) -> tuple[PartT, ...]:
    return tuple(replace(part, **_fields_without_brackets(part, upgraded)) for part in parts)


def _fields_without_brackets(part: Struct, upgraded: bool) -> dict[str, object]:
    """The new values of the fields that hold a pair of numbers, or more effects."""
    fields: dict[str, object] = {}
    for name, value in asdict(part).items():
        if isinstance(value, tuple) and value and isinstance(value[0], Struct):
            fields[name] = _parts_without_brackets(value, upgraded)
        elif isinstance(value, tuple) and len(value) == 2 and isinstance(value[0], int):
            fields[name] = bracketed(value, upgraded)
    return fields
