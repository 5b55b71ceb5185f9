"""Real cards that no pack holds: each number is asked for when a rule first needs it (CRD-10)."""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING, Any, cast

from msgspec.structs import replace

from cards.kinds import AnyCard, Card, Contested
from cards.names import capitalised, slug
from mission.cardgame.rules.real_cards.interview import CardT, Interview, undescribed
from mission.cardgame.rules.route.alterations import refresh_location

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def learn(game: CardGame, card: CardT, *fields: str) -> CardT:
    """Asks for any of these fields that are unknown, and updates the card wherever it is in play."""
    if not card.unknown:
        return card
    described = Interview(game.ask).describe(card, *fields)
    if described is not card:
        remember(game, described)
    return described


def learn_hostile_value(game: CardGame, card: Contested, resources: int) -> None:
    """A value from an earlier game may be for another team's Resources, so the card's rows must be known first."""
    earlier = game.setup.cards.get(card.id)
    if earlier and "bands" in earlier.unknown and f"hostiles.{card.row(resources)}" not in earlier.unknown:
        card = learn(game, card, "bands")
    learn(game, card, f"hostiles.{card.row(resources)}")


def introduce(game: CardGame, kind: type[CardT], name: str) -> CardT:
    card = new_card(kind, name, game.known_cards())
    remember(game, card)
    return card


def new_card(kind: type[CardT], name: str, taken: Container[str]) -> CardT:
    name = " ".join(name.split())[:60]
    card_id = slug(name) or "card"
    while card_id in taken or card_id in ("unarmed", "fire"):
        card_id = f"{card_id}-{kind.__struct_config__.tag}"
    return undescribed(kind, card_id, capitalised(name) if name.islower() else name)


def remember(game: CardGame, card: Card) -> None:
    state = game.state
    state.learned = (*(other for other in state.learned if other.id != card.id), cast(AnyCard, card))
    state.varying = state.varying or card.varies
    if state.mission.id == card.id:
        state.mission = cast(Any, card)
    pieces: list[Any] = [state.objective, *state.route, *state.soldiers, *state.hostiles]
    for piece in pieces:
        if piece.card and piece.card.id == card.id:
            piece.card = card
    for space in state.route:
        if space.unaltered and space.unaltered.id == card.id:
            space.unaltered = cast(Any, card)
            refresh_location(state, space.number)
    for soldier in state.soldiers:
        soldier.gear = tuple(
            replace(item, card=card, counters=item.counters or cast(Any, card).counters)
            if item.card.id == card.id
            else item
            for item in soldier.gear
        )
