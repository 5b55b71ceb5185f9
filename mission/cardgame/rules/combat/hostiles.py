"""Hostiles entering and leaving play, and the cup of targets (LOC-2, LOC-3, HOS-1, HOS-2)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards.effects import DrawEvent, Retarget, TakeSuppress
from cards.kinds import Card, Contested, HostileCard
from mission.cardgame.rules.effects.lasting import on_leaving
from mission.cardgame.rules.effects.modifiers import Situation, in_force, total
from mission.cardgame.rules.effects.staying_events import raise_obstacle
from mission.cardgame.rules.effects.triggers import announce, queue
from mission.cardgame.rules.real_cards.learn import learn, learn_hostile_value
from mission.cardgame.rules.state.effect_log_events import Retargeted
from mission.cardgame.rules.state.effect_steps import Cause, Choosing, EffectStep, Offer
from mission.cardgame.rules.state.game_state import CardState, Demand, Hostile, Soldier, Space
from mission.cardgame.rules.state.log_events import Arrived, HostilesDue, ManualText
from mission.cardgame.rules.state.setup import NO_CUP
from mission.cardgame.rules.team.legality import free_name
from mission.cardgame.rules.turn.piles import discard_hostile, draw_hostile, without
from mission.core.events import Note
from mission.core.questions import Pick

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame

COUNTERS_PER_SOLDIER = 4


def current_resources(game: CardGame) -> int:
    state = game.state
    if game.setup.options.resource_basis == "spent":
        return sum(soldier.points for soldier in state.team)
    return state.mission.resources - sum(soldier.points for soldier in state.soldiers if soldier.status != "in play")


def hostile_value(game: CardGame, space: Space, card: Contested) -> int:
    """The Hostile value that would be drawn for the card in that space now."""
    bonuses = in_force(game.state, space.number, Situation(card.trait_set), stats=("hostile-value", "hostile-multiple"))
    times = max(0, 1 + total(bonuses, "hostile-multiple"))
    return times * card.hostile_value(current_resources(game)) + total(bonuses, "hostile-value")


def draw_hostiles(game: CardGame, space: Space, rule: str, marked: bool = False) -> None:
    """Draw until the values reach the Hostile value."""
    assert isinstance(space.card, Contested)
    if space.card.unknown:
        learn_hostile_value(game, space.card, current_resources(game))
    due = hostile_value(game, space, space.card)
    for route_rule in game.setup.rules:
        due = route_rule.hostile_value(game, space, due)
    game.record(HostilesDue(space.card.name, due, current_resources(game), rule=rule))
    turned_away: list[HostileCard] = []
    marks = 0
    while due > 0 and (card := draw_hostile(game, space.card.name, rule)):
        due -= card.value
        marks += card.event
        if not bring_in(game, card, space.number, "OBJ-4" if marked else "HOS-2", marked):
            turned_away.append(card)
    for card in turned_away:
        discard_hostile(game, card)
    if marks and (events := min(marks, game.setup.options.events_per_location)):
        queue(game, [EffectStep(DrawEvent(events), Cause(space.card.name, (), space.number))])


def bring_in(game: CardGame, card: HostileCard, drawn_for: int, rule: str, marked: bool = False) -> Hostile | None:
    """Places a drawn Hostile. If an escape keeps it off the Mission, gives None, and the caller discards it."""
    state, card = game.state, learn(game, card, "effects")
    place = state.mission.place or card.place
    target = _first_target(game, card, card.name, drawn_for) if place == "target" else ""
    space = state.soldier(target).space if target else _placement(state, place, card.distance, drawn_for)
    if state.escaping and space == 1:
        game.record(Note(f"{card.name} would be placed on the Mission, and is discarded", rule="ESC-7"))
        state.cup += (target,) if target and card.aims == "cup" else ()
        return None
    if state.escaping and place in ("front-most", "rear-most", "beyond", "behind"):
        game.record(Note(f"{place.capitalize()} follows the way of the escape", rule="ESC-8"))
    return arrive(game, card, space, "OBJ-16" if state.is_closed(space) else rule, marked, target)


def _placement(state: CardState, place: str, distance: int, drawn_for: int) -> int:
    if place == "here":
        return drawn_for
    if place == "objective":
        return state.objective_space
    ahead = place in ("front-most", "beyond")
    outward = state.direction if ahead else -state.direction
    last = max((soldier.space for soldier in state.team), key=lambda space: space * outward)
    for _ in range(distance if place in ("beyond", "behind") else 0):
        last += outward if state.has_card(last + outward) else 0
    return last


def _preferred(state: CardState, card: HostileCard, space: int) -> list[Soldier]:
    """The Soldiers who fit the Hostile's printed rule for choosing a target equally well (KEY-3)."""

    def rank(soldier: Soldier) -> int:
        ahead = soldier.space * state.direction
        return {
            "closest": abs(soldier.space - space),
            "front-most": -ahead,
            "rear-most": ahead,
            "dearest": -soldier.points,
            "cheapest": soldier.points,
            "weakest": soldier.health,
        }[card.aims]

    best = min(map(rank, state.team))
    return [soldier for soldier in state.team if rank(soldier) == best]


def _first_target(game: CardGame, card: HostileCard, name: str, space: int) -> str:
    return draw_target(game, name) if card.aims == "cup" else _preferred(game.state, card, space)[0].name


def _offer_ties(game: CardGame, hostile: Hostile) -> None:
    if hostile.card.aims != "cup" and len(tied := _preferred(game.state, hostile.card, hostile.space)) > 1:
        cause = Cause(hostile.name, (), hostile.space, subject=hostile.id)
        offers = [Offer(each.name, (EffectStep(Retarget(), replace(cause, soldiers=(each.name,))),)) for each in tied]
        game.state.due += (
            Choosing(f"{hostile.name} targets the {hostile.card.aims} Soldier: break the tie.", cause, tuple(offers)),
        )


def set_target(state: CardState, hostile: Hostile, target: str) -> None:
    if hostile.card.aims == "cup":
        state.cup += (hostile.target,)
        state.cup = without(state.cup, target) if target in state.cup else state.cup
    hostile.target = target


def arrive(
    game: CardGame,
    card: HostileCard,
    space: int,
    rule: str,
    marked: bool = False,
    target: str = "",
    quarry: bool = False,
) -> Hostile:
    state, card = game.state, learn(game, card, "effects", "reticles")
    name = free_name(card.name, state.foe_names())
    hostile = Hostile(name, card, space, target or _first_target(game, card, name, space), card.reticles, marked=marked)
    hostile.quarry, hostile.fresh = quarry, game.tracks_hostiles()
    state.admit(hostile)
    game.record(Arrived(name, card.value, space, hostile.target, marked, card.name, id=hostile.id, rule=rule))
    show_manual_text(game, card)
    if card.obstacle:
        raise_obstacle(game, card, space, hostile)
    _offer_ties(game, hostile)
    announce(game, "hostile-drawn", space=space, hostile=hostile)
    announce_entry(game, hostile)
    if card.ambush or card.effects:
        present = tuple(soldier.name for soldier in state.soldiers_in(space))
        if card.ambush and present:
            state.pending += (
                Demand(name, card.ambush, (TakeSuppress(),), present, space, "HOS-10", subject=hostile.id),
            )
        if card.effects:
            state.pending += (Demand(name, None, card.effects, present, space, "CRD-5", subject=hostile.id),)
    return hostile


def announce_entry(game: CardGame, hostile: Hostile) -> None:
    if "hostile-enters" in game.setup.moments and (present := game.state.soldiers_in(hostile.space)):
        announce(game, "hostile-enters", present, hostile.space, hostile)


def announce_exit(game: CardGame, space: int) -> None:
    if "vacated" in game.setup.moments and not game.state.hostiles_in(space):
        announce(game, "vacated", space=space)


def show_manual_text(game: CardGame, card: Card) -> None:
    for words in card.manual:
        game.record(ManualText(card.name, words, rule="CRD-6"))


def leave_play(game: CardGame, hostile: Hostile) -> None:
    state = game.state
    state.hostiles.remove(hostile)
    state.cup += (hostile.target,) if hostile.card.aims == "cup" else ()
    on_leaving(game, hostile)
    announce_exit(game, hostile.space)
    if not (hostile.quarry or hostile.spare):
        discard_hostile(game, hostile.card)
    for rule in game.setup.rules:
        rule.on_hostile_left(game, hostile)


def draw_target(game: CardGame, hostile: str) -> str:
    state = game.state
    if not state.cup:
        state.cup = tuple(soldier.name for soldier in state.team) * COUNTERS_PER_SOLDIER
    team = state.team
    if len(team) == 1:
        target = team[0].name
    else:
        subject = f"Target drawn for {hostile}"
        part = "cup" if NO_CUP in game.setup.physical else "hostiles"
        target = game.pick(Pick(kind=part, subject=subject, rule="HOS-1", stream="cup", answers=state.cup))
    state.cup = without(state.cup, target)
    return target


def withdraw_counters(state: CardState, soldier: Soldier) -> None:
    state.cup = tuple(name for name in state.cup if name != soldier.name)


def retarget(game: CardGame) -> None:
    """Hostiles whose target has left play draw again."""
    for hostile in game.state.hostiles:
        if game.state.soldier(hostile.target).status != "in play":
            hostile.target = _first_target(game, hostile.card, hostile.name, hostile.space)
            game.record(Retargeted(hostile.name, hostile.target, id=hostile.id, rule="HOS-1"))
            _offer_ties(game, hostile)
