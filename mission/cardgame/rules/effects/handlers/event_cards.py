"""Event cards: drawing them, and how they stay (EVT-1, EVT-2)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from cards import effects as fx
from cards.kinds import EventCard
from cards.wording.rules_text import one_line
from mission.cardgame.rules.effects.copies import renew
from mission.cardgame.rules.effects.handlers.compound import at_random
from mission.cardgame.rules.effects.handlers.registry import does
from mission.cardgame.rules.effects.modifiers import reach_of, spaces_reached
from mission.cardgame.rules.effects.triggers import announce, copies_at_work, may_chain
from mission.cardgame.rules.state.effect_log_events import EventDrawn, EventEnded
from mission.cardgame.rules.state.effect_steps import Cause, EffectStep, Lasting, Unfolding, steps_of
from mission.cardgame.rules.state.game_state import Hostile, Target, id_of, names_of
from mission.cardgame.rules.team.legality import free_name
from mission.cardgame.rules.turn.piles import has_cards, without
from mission.core.events import Note
from mission.core.questions import Pick

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


@does(fx.DrawEvent)
def draw_event(game: CardGame, effect: fx.DrawEvent, cause: Cause) -> None:
    state, pile = game.state, game.state.event_deck
    for _ in range(effect.amount if game.setup.event_deck else 0):
        if not (may_chain(game, draws=1) and has_cards(game, pile, "Event")):
            return
        subject = f"Event drawn for {cause.source}"
        card_id = game.pick(
            Pick(kind="hostiles", subject=subject, rule="EVT-1", stream="event deck", answers=pile.cards)
        )
        pile.cards = without(pile.cards, card_id)
        card = game.card(EventCard, card_id)
        game.record(EventDrawn(card.name, card.id, cause.space, one_line(card, game.known_cards()), rule="EVT-1"))
        announce(game, "event", space=cause.space)
        state.due += (Unfolding(card, cause.space),)


def unfold(game: CardGame, drawn: Unfolding) -> list[EffectStep]:
    """Puts the Event in play or discards it, and returns its effects, which apply to the whole team."""
    state, card = game.state, drawn.card
    cause = Cause(card.name, names_of(state.team), drawn.space)
    hostile = None
    if card.stays == "hostile" and (here := [each.name for each in state.hostiles_in(drawn.space)]):
        hostile = state.hostile(at_random(game, here, f"Random Hostile for {card.name}"))
    if card.stays is None or (card.stays == "hostile" and hostile is None):
        state.event_deck.discards += (card.id,)
        if card.stays:
            game.record(EventEnded(card.name, "finds no Hostile, and is discarded", rule="EVT-1"))
    else:
        _lay(game, card, drawn.space, hostile)
    return steps_of(card.effects, replace(cause, subject=id_of(hostile)))


def _lay(game: CardGame, card: EventCard, space: int, hostile: Hostile | None) -> None:
    state = game.state
    state.events_seen += 1
    owner = hostile.id if hostile else space if card.stays == "location" else None
    renew(state, card, owner, copies_at_work(game, card, owner))
    until: Literal["turn", "move", "mission"] = (
        "mission" if card.until is None else "turn" if card.until == "turn" else "move"
    )
    part = Lasting(card.name, "bonus", until, event=state.events_seen, hostile=hostile.id if hostile else None)
    state.lasting += (replace(part, what="event", card=card, space=space if card.stays == "location" else None),)
    for modifier in card.always:
        where = "every" if card.stays == "team" and reach_of(modifier) == "this" else reach_of(modifier)
        spaces = [None] if hostile else spaces_reached(state, space, where)
        state.lasting += tuple(replace(part, space=each, bonus=fx.bonus_of(card.name, modifier)) for each in spaces)
    if card.target:
        name = free_name(card.name, state.foe_names())
        state.obstacles.append(Target(name, space, card.target.hits, printed=card.target, event=state.events_seen))
    on = hostile.name if hostile else f"space {space}" if card.stays == "location" else "the team"
    game.record(Note(f"{card.name} stays with {on}", rule="EVT-1"))
