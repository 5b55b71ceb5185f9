"""What holds in every state that play can reach."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from cards.kinds import LocationCard
from mission.cardgame.rules.state.effect_steps import Acting, Unfolding
from mission.cardgame.rules.state.game_state import CardState, Declared, Demand, Entering, Incoming, Redrawing, Upkeep
from mission.cardgame.rules.turn.flow import OBJECTIVE_FLOW

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def faults(game: CardGame) -> Iterator[str]:
    state = game.state
    if (state.result is None) == (state.phase == "over"):
        yield "the result and the phase disagree"
    if state.objective.phase not in OBJECTIVE_FLOW.phases:
        yield f"the Objective cannot be '{state.objective.phase}'"
    if [space.number for space in state.route] != list(range(1, state.mission.objective_space + 1)):
        yield "the route is not the Mission's"
    if state.timer < 0 or not state.soldiers or (state.result is None and not state.team):
        yield "the mission should have ended"
    yield from _piece_faults(state)
    yield from _waiting_faults(state)
    yield from _lasting_faults(state)
    yield from _card_faults(game)
    for rule in game.setup.hooked["faults"]:
        yield from rule.faults(game)


def _piece_faults(state: CardState) -> Iterator[str]:
    for soldier in state.soldiers:
        counts = (
            soldier.xp,
            soldier.suppress,
            soldier.actions,
            soldier.unseen,
            *(i.counters for i in soldier.gear),
        )
        if not 0 <= soldier.health <= soldier.card.health or min(counts) < 0 or not state.has_card(soldier.space):
            yield f"{soldier.name} has an impossible number"
        if state.is_closed(soldier.space):
            yield f"{soldier.name} is in the Inactive Objective"
    names = [soldier.name for soldier in state.team]
    for hostile in state.hostiles:
        if (
            min(hostile.active, hostile.suppressed) < 0
            or not 0 < hostile.active + hostile.suppressed <= hostile.card.reticles
        ):
            yield f"{hostile.name} has impossible reticles"
        if not state.has_card(hostile.space) or (state.result is None and hostile.target not in names):
            yield f"{hostile.name} has no place or no target"
    if state.result is None and not set(state.cup) <= set(names):
        yield "the cup holds a counter of a Soldier who is not in play"
    printed = state.objective.card.targets
    if len(state.targets) != (printed.count if printed else 0) or any(target.hits_left < 0 for target in state.targets):
        yield "the targets are not the Objective's"
    if any(target.space != state.objective_space for target in state.targets):
        yield "a target is not in the Objective"
    if len({soldier.name for soldier in state.soldiers}) != len(state.soldiers):
        yield "two Soldiers have one name"
    foes = state.foe_names()
    if len(set(foes)) != len(foes):
        yield "two Hostiles or targets have one name"


def _waiting_faults(state: CardState) -> Iterator[str]:
    for waiting in state.pending:
        named: tuple[str, ...] = ()
        if isinstance(waiting, Declared | Entering | Redrawing | Upkeep | Acting):
            named = (waiting.soldier,)
        elif isinstance(waiting, Incoming):
            named = (waiting.target,)
        if not set(named) <= {soldier.name for soldier in state.soldiers}:
            yield "something waits for an unknown Soldier"
        elif isinstance(waiting, Upkeep) and waiting.card not in state.soldier(waiting.soldier).retained:
            yield "Retain is due for a card that is not retained"
        if isinstance(waiting, Entering | Demand | Unfolding) and not state.has_card(waiting.space):
            yield "something waits on an empty space"


def _lasting_faults(state: CardState) -> Iterator[str]:
    for each in state.lasting:
        if (
            (each.soldier is not None and not state.named((each.soldier,)))
            or (each.hostile is not None and state.hostile_with(each.hostile) is None)
            or (each.space is not None and not 1 <= each.space <= len(state.route))
        ):
            yield f"{each.source} lasts on something that is not in play"
    events = {each.event for each in state.lasting if each.card}
    if any(obstacle.printed is None or obstacle.event not in events for obstacle in state.obstacles):
        yield "a target belongs to no Event"


def _card_faults(game: CardGame) -> Iterator[str]:
    """No card is lost or doubled."""
    state, setup = game.state, game.setup
    hostiles = Counter(state.hostile_deck.cards + state.hostile_deck.discards)
    hostiles.update(
        hostile.card.id
        for hostile in state.hostiles
        if not (hostile.quarry or hostile.spare) and hostile.card.id in setup.hostile_deck
    )
    if hostiles != Counter(setup.hostile_deck):
        yield "a Hostile card is lost or doubled"
    if Counter(each for each in events_in(state) if each in setup.event_deck) != Counter(setup.event_deck):
        yield "an Event is lost or doubled"
    if setup.hidden_hands:
        return
    held = Counter(state.played)
    for pile in (state.action_deck, state.location_deck):
        held.update(pile.cards + pile.discards)
    for soldier in state.soldiers:
        held.update(card.id for card in soldier.hand + soldier.retained)
    held.update(space.card.id for space in state.route if isinstance(space.card, LocationCard))
    held.update(card.id for waiting in state.pending if isinstance(waiting, Redrawing) for card in waiting.discarded)
    if held != Counter(setup.action_deck + (setup.location_deck or ())):
        yield "an Action or Location card is lost or doubled"


def events_in(state: CardState) -> Iterator[str]:
    yield from state.event_deck.cards + state.event_deck.discards
    yield from (each.card.id for each in state.lasting if each.card)
    yield from (each.card.id for each in (*state.pending, *state.due) if isinstance(each, Unfolding))
