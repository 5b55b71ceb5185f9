"""Event cards: drawing them, and how they stay (EVT-1, EVT-2)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards import effects as fx
from cards.kinds import EventCard
from cards.wording.rules_text import one_line
from mission.cardgame.rules.effects.handlers.compound import at_random
from mission.cardgame.rules.effects.handlers.registry import does
from mission.cardgame.rules.effects.staying_events import lay_event, overcome
from mission.cardgame.rules.effects.triggers import announce, may_chain
from mission.cardgame.rules.state.effect_log_events import EventDrawn, EventEnded
from mission.cardgame.rules.state.effect_steps import Cause, EffectStep, Unfolding, steps_of
from mission.cardgame.rules.state.game_state import id_of, names_of
from mission.cardgame.rules.turn.piles import discard_event, drawable, has_cards, without
from mission.core.questions import Pick

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


@does(fx.DrawEvent)
def draw_event(game: CardGame, effect: fx.DrawEvent, cause: Cause) -> None:
    pile = game.state.event_deck
    for _ in range(effect.amount if game.setup.event_deck else 0):
        if not (may_chain(game, draws=1) and has_cards(game, pile, "Event")):
            return
        subject = f"Event drawn for {cause.source}"
        card_id = game.pick(
            Pick(kind="hostiles", subject=subject, rule="EVT-1", stream="event deck", answers=drawable(pile))
        )
        pile.cards = without(pile.cards, card_id)
        turn_over(game, game.card(EventCard, card_id), cause.space, "EVT-1")


def turn_over(game: CardGame, card: EventCard, space: int, rule: str) -> None:
    game.record(EventDrawn(card.name, card.id, space, one_line(card, game.known_cards()), rule=rule))
    announce(game, "event", space=space)
    game.state.due += (Unfolding(card, space),)


def unfold(game: CardGame, drawn: Unfolding) -> list[EffectStep]:
    """Puts the Event in play or discards it, and returns its effects, which apply to the whole team."""
    state, card = game.state, drawn.card
    cause = Cause(card.name, names_of(state.team), drawn.space)
    hostile = None
    if card.stays == "hostile" and (here := [each.name for each in state.hostiles_in(drawn.space)]):
        hostile = state.hostile(at_random(game, here, f"Random Hostile for {card.name}"))
    if card.stays is None or (card.stays == "hostile" and hostile is None):
        discard_event(game, card)
        if card.stays:
            game.record(EventEnded(card.name, "finds no Hostile, and is discarded", rule="EVT-1"))
    else:
        lay_event(game, card, drawn.space, hostile)
        cause = replace(cause, event=state.events_seen if card.refers_to_itself else 0)
    return steps_of(card.effects, replace(cause, subject=id_of(hostile)))


@does(fx.DiscardEvent)
def _discard_event(game: CardGame, effect: fx.DiscardEvent, cause: Cause) -> None:
    overcome(game, cause.event, cause.soldiers)
