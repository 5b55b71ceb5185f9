"""Laying Locations on the route (LOC-1, LOC-2, LOC-9)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards.effects import Cost
from cards.kinds import FREE, LocationCard
from mission.cardgame.rules.combat.hostiles import draw_hostiles, show_manual_text
from mission.cardgame.rules.effects.bans import placing_ban
from mission.cardgame.rules.effects.modifiers import Situation, in_force, lay_bonus, total
from mission.cardgame.rules.effects.resolving import resolve
from mission.cardgame.rules.effects.staying_events import raise_obstacle
from mission.cardgame.rules.effects.triggers import announce
from mission.cardgame.rules.moves import Place
from mission.cardgame.rules.state.effect_steps import Cause
from mission.cardgame.rules.state.game_state import CardState, Soldier, Space
from mission.cardgame.rules.state.kit_cache import hand_of
from mission.cardgame.rules.state.log_events import Placed
from mission.cardgame.rules.turn.costs import cost_refusal, pay
from mission.cardgame.rules.turn.hands import held_card, not_held
from mission.cardgame.rules.turn.piles import take_from_hand
from mission.core.errors import Refusal

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def next_empty_space(state: CardState) -> Space | None:
    for space in reversed(state.route) if state.escaping else state.route:
        if space.card is None:
            return space
    return None


def placing_refusal(game: CardGame) -> Refusal | None:
    """Why nobody can place a Location now."""
    state = game.state
    space = next_empty_space(state)
    if space is None:
        return Refusal("The route has no empty space.", "LOC-1")
    if state.locations_placed >= game.setup.options.locations_per_turn:
        return Refusal("No more Locations can be placed this turn.", "LOC-1")
    for soldier in state.soldiers:
        if abs(soldier.space - space.number) == 1 and soldier.status == "in play":
            return None
    return Refusal(f"No Soldier stands next to space {space.number}.", "LOC-1")


def place_refusal(game: CardGame, soldier: Soldier, move: Place) -> Refusal | None:
    card = held_card(game, soldier, move.card)
    if not isinstance(card, LocationCard):
        return not_held(soldier, f"Location '{move.card}'", "LOC-1")
    return placing_refusal(game) or _card_refusal(game, soldier, card)


def _card_refusal(game: CardGame, soldier: Soldier, card: LocationCard) -> Refusal | None:
    space = next_empty_space(game.state) if game.setup.has_bans else None
    ban = placing_ban(game.state, soldier, card, space.number) if space else None
    return ban or cost_refusal(game, soldier, price_to_place(game.state, soldier, card), held=True)


def price_to_place(state: CardState, soldier: Soldier, card: LocationCard) -> Cost:
    space = next_empty_space(state) if state.varying else None
    if space is None:
        return card.pay
    more = total(
        in_force(state, space.number, Situation(card.trait_set, marks=card.called), opponent=soldier), "place-cost"
    )
    return replace(card.pay, actions=max(0, card.pay.actions + more)) if more else card.pay


def may_place(game: CardGame) -> bool:
    return game.state.locations_placed < game.setup.options.locations_per_turn and not placing_refusal(game)


def place_moves(game: CardGame, soldier: Soldier) -> list[Place]:
    """Lists the moves that `place_refusal` allows. The caller has already checked `may_place`."""
    held, is_plain = hand_of(soldier).locations.values(), not (game.setup.has_bans or game.state.varying)
    return [
        Place(soldier.name, card.id)
        for card in held
        if (is_plain and card.pay is FREE) or not _card_refusal(game, soldier, card)
    ]


def place(game: CardGame, soldier: Soldier, move: Place) -> None:
    state = game.state
    card, space = held_card(game, soldier, move.card), next_empty_space(state)
    assert isinstance(card, LocationCard) and space is not None
    take_from_hand(game, soldier, card)
    game.record(Placed(soldier.name, card.name, space.number, rule="LOC-1"))
    unpaid = pay(game, soldier, price_to_place(state, soldier, card))
    state.locations_placed += 1
    space.card = card
    for modifier in card.always:
        lay_bonus(state, space.number, card.name, modifier)
    raise_obstacle(game, card, space.number)
    draw_hostiles(game, space, "LOC-2")
    resolve(game, (*unpaid, *card.effects), Cause(card.name, (soldier.name,), space.number))
    show_manual_text(game, card)
    for rule in game.setup.rules:
        rule.on_placed(game, space)
    announce(game, "placed", [soldier], space.number)
