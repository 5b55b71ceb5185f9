"""Events and obstacles that stay in play: how they are laid, and how they are overcome (EVT-1, LOC-12)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from cards import effects as fx
from cards.kinds import EventCard, Guarded
from mission.cardgame.rules.effects.copies import renew
from mission.cardgame.rules.effects.lasting import expire
from mission.cardgame.rules.effects.modifiers import reach_of, spaces_reached
from mission.cardgame.rules.effects.triggers import copies_at_work, queue
from mission.cardgame.rules.state.effect_steps import Cause, Lasting, steps_of
from mission.cardgame.rules.state.game_state import CardState, Hostile, Target
from mission.cardgame.rules.team.legality import free_name
from mission.core.events import Note

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def lay_event(game: CardGame, card: EventCard, space: int, hostile: Hostile | None, is_obstacle: bool = False) -> None:
    state = game.state
    state.events_seen += 1
    owner = hostile.id if hostile else space if card.stays == "location" else None
    renew(state, card, owner, copies_at_work(game, card, owner))
    until: Literal["turn", "move", "mission"] = (
        "mission" if card.until is None else "turn" if card.until == "turn" else "move"
    )
    part = Lasting(card.name, "bonus", until, event=state.events_seen, hostile=hostile.id if hostile else None)
    lies = is_obstacle or card.stays == "location"
    state.lasting += (replace(part, what="event", card=card, space=space if lies else None),)
    for modifier in card.always:
        where = "every" if card.stays == "team" and reach_of(modifier) == "this" else reach_of(modifier)
        spaces = [None] if hostile else spaces_reached(state, space, where)
        state.lasting += tuple(replace(part, space=each, bonus=fx.bonus_of(card.name, modifier)) for each in spaces)
    if card.target:
        name = free_name(card.name, state.foe_names())
        state.obstacles.append(Target(name, space, card.target.hits, printed=card.target, event=state.events_seen))
    on = hostile.name if hostile else f"space {space}" if card.stays == "location" else "the team"
    game.record(Note(f"{card.name} stays with {on}", rule="LOC-12" if is_obstacle else "EVT-1"))


def raise_obstacle(game: CardGame, card: Guarded, space: int, hostile: Hostile | None = None) -> None:
    if card.obstacle_card:
        lay_event(game, card.obstacle_card, space, hostile, is_obstacle=True)


def nearest_event(state: CardState, card_id: str, space: int) -> int:
    """The number of the nearest Event in play with that id, if its effects need it. Otherwise it is 0."""
    copies = [each for each in state.lasting if each.card and each.card.id == card_id and each.card.refers_to_itself]
    return (min(copies, key=lambda each: abs((each.space or space) - space)).event or 0) if copies else 0


def overcome(game: CardGame, number: int, soldiers: tuple[str, ...]) -> None:
    """Ends the Event with this number. Its reward goes to the Soldiers who overcame it."""
    held = next((each for each in game.state.lasting if each.card and each.event == number), None)
    if held is None or held.card is None:
        return
    expire(game, lambda each: each.event == number)
    space = held.space or next((soldier.space for soldier in game.state.named(soldiers)), 1)
    queue(game, steps_of(held.card.reward, Cause(held.source, soldiers, space, subject=held.hostile or 0)))
