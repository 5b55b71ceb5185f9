"""Effects that look at a deck, or take a named card from one."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards import effects as fx
from cards.kinds import EventCard, HostileCard
from mission.cardgame.rules.combat.hostiles import arrive
from mission.cardgame.rules.effects.handlers.event_cards import turn_over
from mission.cardgame.rules.effects.handlers.registry import ask, does, idles, picking
from mission.cardgame.rules.effects.triggers import may_chain
from mission.cardgame.rules.state.effect_log_events import Recalled
from mission.cardgame.rules.state.effect_steps import Cause, Outcome
from mission.cardgame.rules.state.game_state import Pile
from mission.cardgame.rules.turn.piles import has_cards, location_pile, seen_cards, take_out, without
from mission.core.events import Note
from mission.core.questions import Pick

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame

MOST_COPIES = 5  # A Hostile that brings its own kind would otherwise fill the table.


@does(fx.Present)
def present(game: CardGame, effect: fx.Present, cause: Cause) -> None:
    state, setup = game.state, game.setup
    named = (effect.card, *effect.or_cards)
    card_id = next((each for each in named if each in (*setup.hostile_deck, *setup.event_deck)), effect.card)
    card = game.known_cards().get(card_id)
    if not may_chain(game, draws=1):
        return
    if isinstance(card, EventCard):
        if take_out(state.event_deck, card_id) or card_id not in setup.event_deck:
            turn_over(game, card, cause.space, "HOS-12")
        else:
            game.record(Note(f"{card.name} is in play already", rule="HOS-12"))
    elif isinstance(card, HostileCard):
        if state.escaping and cause.space == 1:
            game.record(Note(f"{card.name} would be placed on the Mission, and stays out of play", rule="ESC-7"))
        elif sum(hostile.card.id == card_id for hostile in state.hostiles) >= MOST_COPIES:
            game.record(Note(f"{MOST_COPIES} of {card.name} are in play, so no more come", rule="HOS-12"))
        else:
            is_of_the_deck = take_out(state.hostile_deck, card_id)
            arrive(game, card, cause.space, "HOS-12").spare = not is_of_the_deck


def _pile(game: CardGame, deck: str) -> Pile:
    state = game.state
    piles = {"hostile": state.hostile_deck, "event": state.event_deck, "action": state.action_deck}
    return piles.get(deck) or location_pile(game)


def _is_real(game: CardGame, deck: str) -> bool:
    return ("hostiles" if deck in ("hostile", "event") else "hands") in game.setup.physical


@idles(fx.Look)
def _shows_nothing_new(game: CardGame, effect: fx.Look, cause: Cause) -> bool:
    pile = _pile(game, effect.deck)
    is_known = len(seen_cards(pile)) >= effect.amount and not effect.discard
    return not _is_real(game, effect.deck) and (is_known or not (pile.cards or pile.discards))


@does(fx.Look)
def look(game: CardGame, effect: fx.Look, cause: Cause) -> Outcome:
    """The cards that are seen are drawn now, and stay on top of the deck until a draw takes them."""
    pile, cards = _pile(game, effect.deck), game.known_cards()
    if _is_real(game, effect.deck):
        game.record(Recalled(cause.source, effect.sentence(), cause.timing, rule="CRD-18"))
        return None
    pile.seen = seen_cards(pile)
    if cause.picked and cause.picked[0] not in pile.seen:
        return None
    if cause.picked:
        card_id = cause.picked[0]
        pile.seen, pile.cards = without(pile.seen, card_id), without(pile.cards, card_id)
        pile.discards += (card_id,)
        game.record(Note(f"{cards[card_id].name} is discarded from the top of its deck", rule="CRD-18"))
        if effect.amount == 1:
            return None
        effect = replace(effect, amount=effect.amount - 1, discard=effect.discard - 1)
    elif has_cards(game, pile, effect.deck.title()):
        _turn_up(game, pile, effect, cause)
    seen = dict.fromkeys(pile.seen[: effect.amount] if effect.discard else ())
    offers = [picking(f"Discard {cards[each].name}", effect, cause, each) for each in seen]
    return ask(cause, "discard a card that you have seen, or pass.", offers, may=True)


def _turn_up(game: CardGame, pile: Pile, effect: fx.Look, cause: Cause) -> None:
    kind = "hostiles" if effect.deck in ("hostile", "event") else "hands"
    while len(pile.seen) < effect.amount and (unseen := tuple((Counter(pile.cards) - Counter(pile.seen)).elements())):
        subject, stream = f"{effect.deck.title()} card seen with {cause.source}", f"{effect.deck} deck"
        pile.seen += (game.pick(Pick(kind=kind, subject=subject, rule="CRD-18", stream=stream, answers=unseen)),)
    names = ", then ".join(game.known_cards()[each].name for each in pile.seen[: effect.amount])
    game.record(Note(f"Next in the {effect.deck.title()} deck: {names}", rule="CRD-18"))
