"""Effects on what Soldiers hold: cards, gear and ammo."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards import effects as fx
from cards.kinds import EquipmentCard, GearCard, LocationCard, SkillCard, WeaponCard
from cards.names import plural
from cards.notation import bracketed
from mission.cardgame.rules.effects.handlers.registry import ask, does, idles, picking
from mission.cardgame.rules.effects.handlers.rolls import ANSWERING
from mission.cardgame.rules.effects.modifiers import cards_in_play, has_trait
from mission.cardgame.rules.state.effect_log_events import GearFound
from mission.cardgame.rules.state.effect_steps import Cause, EffectStep, Lasting, Outcome
from mission.cardgame.rules.state.game_state import CardState, Item, Soldier, names_of
from mission.cardgame.rules.state.log_events import Drew
from mission.cardgame.rules.team.buying import weight
from mission.cardgame.rules.turn.costs import droppable
from mission.cardgame.rules.turn.gear import (
    can_reload,
    drop_item,
    gain_ammo,
    load,
    lowest_on_ammo,
    receipt_refusal,
    room,
)
from mission.cardgame.rules.turn.hands import discardable, give_up
from mission.cardgame.rules.turn.piles import discard, draw_cards, draw_location_among, location_pile, take_out, without
from mission.core.events import Note

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


MOST_GEAR = 50  # One Soldier can carry this many pieces, however little they weigh.


@does(fx.Draw)
def draw(game: CardGame, effect: fx.Draw, cause: Cause) -> None:
    for soldier in game.state.named(cause.soldiers):
        draw_cards(game, soldier, bracketed(effect.amount, cause.upgraded), "CRD-5")


@does(fx.FetchLocation)
def fetch_location(game: CardGame, effect: fx.FetchLocation, cause: Cause) -> Outcome:
    state, amount = game.state, bracketed(effect.amount, cause.upgraded)
    soldiers = state.named(cause.soldiers)
    if effect.card:
        _fetch_named(game, effect, cause)
        return None
    if effect.trait and not (effect.search or game.setup.hidden_hands):
        for soldier in soldiers:
            for _ in range(amount if soldier.card.kind == "player" else 0):
                draw_location_among(game, soldier, _with_trait(game, effect), "CRD-5")
        return None
    if not effect.search or game.setup.hidden_hands:
        for soldier in soldiers:
            draw_cards(game, soldier, amount, "CRD-5", locations=True)
        return None
    finder = next((soldier for soldier in soldiers if soldier.card.kind == "player"), None)
    pile = location_pile(game)
    cards = {
        card_id: card for card_id in sorted(pile.cards) if isinstance(card := game.setup.cards[card_id], LocationCard)
    }
    if effect.trait:
        cards = {card_id: card for card_id, card in cards.items() if card_id in _with_trait(game, effect)}
    if finder is None or not amount:
        return None
    if not cause.picked:
        return ask(
            cause, "take which Location?", [picking(card.name, effect, cause, card.id) for card in cards.values()]
        )
    if taken := cards.get(cause.picked[0]):
        take_out(pile, taken.id)
        finder.hand += (taken,)
        game.record(Drew(finder.name, (taken.name,), rule="CRD-5"))
    return [EffectStep(replace(effect, amount=amount - 1), replace(cause, picked=()))]


@idles(fx.FetchLocation)
def _is_not_in_the_deck(game: CardGame, effect: fx.FetchLocation, cause: Cause) -> bool:
    pile = location_pile(game)
    if game.setup.hidden_hands or not (effect.card or effect.trait):
        return False
    return effect.card not in (*pile.cards, *pile.discards) if effect.card else not _with_trait(game, effect)


def _with_trait(game: CardGame, effect: fx.FetchLocation) -> tuple[str, ...]:
    """The fitting Locations in the deck or, if it has none and they are drawn at random, in its discards."""
    pile, cards = location_pile(game), game.setup.cards
    for held in (pile.cards, () if effect.search else pile.discards):
        if found := [
            each
            for each in held
            if isinstance(cards[each], LocationCard) and has_trait(effect.trait, cards[each].trait_set)
        ]:
            return tuple(found)
    return ()


def _fetch_named(game: CardGame, effect: fx.FetchLocation, cause: Cause) -> None:
    """It goes to the first Player Soldier among those concerned, or else in the team."""
    state = game.state
    finder = next((each for each in (*state.named(cause.soldiers), *state.team) if each.card.kind == "player"), None)
    card = game.known_cards().get(effect.card)
    if finder is None or not isinstance(card, LocationCard) or _is_not_in_the_deck(game, effect, cause):
        return
    if game.setup.hidden_hands:
        finder.unseen += 1
    else:
        take_out(location_pile(game), card.id)
        finder.hand += (card,)
    game.record(Drew(finder.name, (card.name,), rule="KEY-5"))


@does(fx.GainSkill)
def gain_skill(game: CardGame, effect: fx.GainSkill, cause: Cause) -> None:
    card = game.known_cards().get(effect.card)
    for soldier in game.state.named(cause.soldiers):
        if isinstance(card, SkillCard) and card not in soldier.skills:
            soldier.skills += (card,)
            game.record(Note(f"{soldier.name} gains the skill {card.name}", rule="CRD-14"))


@idles(fx.GainSkill)
def _knows_it(game: CardGame, effect: fx.GainSkill, cause: Cause) -> bool:
    return all(any(skill.id == effect.card for skill in each.skills) for each in game.state.named(cause.soldiers))


@does(fx.LoseGear)
def lose_gear(game: CardGame, effect: fx.LoseGear, cause: Cause) -> Outcome:
    state, amount = game.state, bracketed(effect.amount, cause.upgraded)
    soldiers = state.named(cause.soldiers)
    if len(soldiers) != 1:
        return [EffectStep(effect, replace(cause, soldiers=(soldier.name,))) for soldier in soldiers]
    soldier = soldiers[0]
    heavy = {item.card.id: item for item in sorted(droppable(state, soldier), key=weight)}
    if not cause.picked:
        offers = [
            picking(f"{soldier.name} discards {item.card.name}", effect, cause, soldier.name, card_id)
            for card_id, item in heavy.items()
        ]
        return ask(cause, f"discard gear that weighs {amount}.", offers if amount else [])
    if item := heavy.get(cause.picked[1]):
        drop_item(game, soldier, item)
        amount -= weight(item)
    return [EffectStep(replace(effect, amount=amount), replace(cause, picked=()))] if amount > 0 else None


@does(fx.DiscardCards)
def _discard(game: CardGame, effect: fx.DiscardCards, cause: Cause) -> Outcome:
    state, amount = game.state, bracketed(effect.amount, cause.upgraded)
    payers = state.team if effect.team else state.named(cause.soldiers)
    if not effect.team and len(payers) > 1:
        return [EffectStep(effect, replace(cause, soldiers=(payer.name,))) for payer in payers]
    if cause.picked:
        payer, card_id = state.soldier(cause.picked[0]), cause.picked[1]
        if card_id in discardable(payer) and (card := give_up(game, payer, card_id, "CST-1")):
            discard(game, card)
        return [EffectStep(replace(effect, amount=amount - 1), replace(cause, picked=()))] if amount > 1 else None
    offers = [
        picking(f"{payer.name} discards {_card_name(game, card_id)}", effect, cause, payer.name, card_id)
        for payer in sorted(payers, key=lambda payer: payer.name != cause.user)
        for card_id in discardable(payer)
    ]
    # The game cannot stop for a discard in the middle of a typed roll.
    if game.setup.hidden_hands and cause.timing in ANSWERING:
        offers = offers[:1]
    return ask(cause, f"discard {plural(amount, 'card')}.", offers if amount else [])


def _card_name(game: CardGame, card_id: str) -> str:
    return game.known_cards()[card_id].name if card_id else "a card"


@idles(fx.Exchange)
def _cannot_swap(game: CardGame, effect: fx.Exchange, cause: Cause) -> bool:
    return sum(bool(soldier.hand_count) for soldier in game.state.team) < 2


@does(fx.Exchange)
def exchange(game: CardGame, effect: fx.Exchange, cause: Cause) -> Outcome:
    """The player picks the card to give, then the card to take. Real hands are swapped without the game's help."""
    state, picked = game.state, cause.picked
    if len(picked) == 4:
        first, second = state.soldier(picked[0]), state.soldier(picked[2])
        given = next(card for card in first.hand if card.id == picked[1])
        taken = next(card for card in second.hand if card.id == picked[3])
        first.hand, second.hand = (*without(first.hand, given), taken), (*without(second.hand, taken), given)
        game.record(Note(f"{first.name} swaps {given.name} for {second.name}'s {taken.name}", rule="CRD-5"))
        return [EffectStep(effect, replace(cause, picked=()))]
    offers = [
        picking(f"{soldier.name}'s {card.name}", effect, cause, *picked, soldier.name, card.id)
        for soldier in state.team
        if soldier.name not in picked[:1]
        for card in {card.id: card for card in soldier.hand}.values()
    ]
    question = f"swap {_card_name(game, picked[1])} for which card?" if picked else "swap a card, or pass."
    return None if _cannot_swap(game, effect, cause) else ask(cause, question, offers, may=not picked)


@does(fx.GainAmmo)
def _gain_ammo(game: CardGame, effect: fx.GainAmmo, cause: Cause) -> None:
    for soldier in game.state.named(cause.soldiers):
        gain_ammo(game, soldier, bracketed(effect.amount, cause.upgraded), effect.at_most, effect.fuel)


@idles(fx.GainAmmo)
def _needs_no_ammo(game: CardGame, effect: fx.GainAmmo, cause: Cause) -> bool:
    return not any(lowest_on_ammo(soldier, effect.at_most, effect.fuel) for soldier in game.state.named(cause.soldiers))


@does(fx.ReloadWeapon)
def reload(game: CardGame, effect: fx.ReloadWeapon, cause: Cause) -> Outcome:
    empty = [
        (soldier, item) for soldier in game.state.named(cause.soldiers) for item in soldier.gear if can_reload(item)
    ]
    if not (effect.all or cause.picked):
        names = dict.fromkeys((soldier.name, item.card.name) for soldier, item in empty)
        return ask(cause, "reload which?", [picking("'s ".join(name), effect, cause, *name) for name in names])
    for soldier, item in (
        empty if effect.all else [each for each in empty if (each[0].name, each[1].card.name) == cause.picked][:1]
    ):
        load(game, soldier, item)
    return None


@idles(fx.ReloadWeapon)
def _is_loaded(game: CardGame, effect: fx.ReloadWeapon, cause: Cause) -> bool:
    return not any(can_reload(item) for soldier in game.state.named(cause.soldiers) for item in soldier.gear)


@does(fx.Find)
def find(game: CardGame, effect: fx.Find, cause: Cause) -> Outcome:
    """The player picks the gear, then who takes it. If nobody is there, it waits for the first to enter (KEY-5)."""
    state, picked, points = game.state, cause.picked, bracketed(effect.points, cause.upgraded)
    if not state.soldiers_in(cause.space):
        waiting = (
            EffectStep(
                replace(effect, points=points),
                Cause(cause.source, cause.soldiers * effect.own, cause.space, timing="entered"),
            ),
        )
        state.lasting += (Lasting(cause.source, "later", "mission", space=cause.space, steps=waiting),)
        return None
    if not picked:
        offers = [
            picking(f"{card.name} ({card.cost})", effect, cause, card.id)
            for card in _findable(game, effect, points)
            if _carriers(state, card, cause, effect.own)
        ]
        question = "take it, or pass." if effect.card else f"take gear for {points} Resources, or pass."
        return ask(cause, question, offers, may=True)
    card = game.known_cards()[picked[0]]
    assert isinstance(card, WeaponCard | EquipmentCard)
    if len(picked) == 1:
        takers = names_of(_carriers(state, card, cause, effect.own))
        return ask(cause, f"who takes {card.name}?", [picking(name, effect, cause, card.id, name) for name in takers])
    state.soldier(picked[1]).gear += (Item(card, card.counters),)
    game.record(GearFound(picked[1], card.name, rule="KEY-5"))
    left = 0 if effect.card else points - max(card.cost, 1)
    return [EffectStep(replace(effect, points=left), replace(cause, picked=()))] if left > 0 else None


def _findable(game: CardGame, effect: fx.Find, points: int) -> list[GearCard]:
    gear = [card for card in game.known_cards().values() if isinstance(card, WeaponCard | EquipmentCard)]
    if effect.card:
        return [card for card in gear if card.id == effect.card]
    return [
        card
        for card in gear
        if 0 <= card.cost <= points and not card.printed_only
        if not effect.trait or has_trait(effect.trait, card.trait_set)
    ]


def _carriers(state: CardState, card: GearCard, cause: Cause, own: bool) -> list[Soldier]:
    held = sum(item.card.id == card.id for soldier in state.team for item in soldier.gear)
    if card.limit_per_mission and held >= card.limit_per_mission:
        return []
    needs = "/".join(card.needs)
    return [
        soldier
        for soldier in state.soldiers_in(cause.space)
        if not own or soldier.name in cause.soldiers
        if len(soldier.gear) < MOST_GEAR and soldier.card.kind != "squad"
        if not receipt_refusal(soldier, room(state, soldier), Item(card, card.counters), ammo=False)
        if not needs or any(has_trait(needs, other.trait_set | {other.id}) for other in cards_in_play(soldier))
    ]
