"""Hostiles entering and leaving play, and the cup of targets (LOC-2, LOC-3, HOS-1, HOS-2)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cards.effects import TakeSuppress
from cards.kinds import Card, Contested, HostileCard
from mission.cardgame.rules.bonuses import Situation, holds, total
from mission.cardgame.rules.effect_events import Retargeted
from mission.cardgame.rules.events import Arrived, HostilesDue, ManualText
from mission.cardgame.rules.piles import discard_hostile, draw_hostile, without
from mission.cardgame.rules.real_cards.learn import learn
from mission.cardgame.rules.state import CardState, Demand, Hostile, Soldier, Space
from mission.cardgame.rules.team import free_name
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
    """What would be drawn for the card in that space now."""
    situation = Situation(card.trait_set)
    changed = total((bonus for bonus in space.bonuses if holds(bonus.when, situation)), "hostile-value")
    return card.hostile_value(current_resources(game)) + changed


def draw_hostiles(game: CardGame, space: Space, rule: str, marked: bool = False) -> None:
    """Draw until the values reach the Hostile value."""
    assert isinstance(space.card, Contested)
    if space.card.unknown:
        learn(game, space.card, f"hostiles.{space.card.row(current_resources(game))}")
    due = hostile_value(game, space, space.card)
    for route_rule in game.setup.rules:
        due = route_rule.hostile_value(game, space, due)
    game.record(HostilesDue(space.card.name, due, current_resources(game), rule=rule))
    turned_away: list[HostileCard] = []
    while due > 0 and (card := draw_hostile(game, space.card.name, rule)):
        due -= card.value
        if not bring_in(game, card, space.number, "OBJ-4" if marked else "HOS-2", marked):
            turned_away.append(card)
    for card in turned_away:
        discard_hostile(game, card)


def bring_in(game: CardGame, card: HostileCard, drawn_for: int, rule: str, marked: bool = False) -> Hostile | None:
    """Place a drawn card by its keyword. None when an escape keeps it off the Mission; the caller discards it."""
    state, card = game.state, learn(game, card, "effects")
    target = draw_target(game, card.name) if card.place == "target" else ""
    space = state.soldier(target).space if target else _placement(state, card, drawn_for)
    if state.escaping and space == 1:
        game.record(Note(f"{card.name} would be placed on the Mission, and is discarded", rule="ESC-7"))
        state.cup += (target,) if target else ()
        return None
    if state.escaping and card.place in ("front-most", "rear-most", "beyond", "behind"):
        game.record(Note(f"{card.place.capitalize()} follows the way of the escape", rule="ESC-8"))
    return arrive(game, card, space, "OBJ-16" if state.is_closed(space) else rule, marked, target)


def _placement(state: CardState, card: HostileCard, drawn_for: int) -> int:
    if card.place == "here":
        return drawn_for
    if card.place == "objective":
        return state.objective_space
    ahead = card.place in ("front-most", "beyond")
    outward = state.direction if ahead else -state.direction
    last = max((soldier.space for soldier in state.team), key=lambda space: space * outward)
    past = card.place in ("beyond", "behind") and state.has_card(last + outward)
    return last + outward if past else last


def arrive(game: CardGame, card: HostileCard, space: int, rule: str, marked: bool = False, target: str = "") -> Hostile:
    state, card = game.state, learn(game, card, "effects", "reticles")
    name = free_name(card.name, state.foe_names())
    hostile = Hostile(name, card, space, target or draw_target(game, name), card.reticles, marked=marked)
    state.admit(hostile)
    game.record(Arrived(name, card.value, space, hostile.target, marked, id=hostile.id, rule=rule))
    show_manual_text(game, card)
    if card.ambush or card.effects:
        present = tuple(soldier.name for soldier in state.soldiers_in(space))
        if card.ambush and present:
            state.pending += (Demand(name, card.ambush, (TakeSuppress(),), present, space, "HOS-10"),)
        if card.effects:
            state.pending += (Demand(name, None, card.effects, present, space, "CRD-5"),)
    return hostile


def show_manual_text(game: CardGame, card: Card) -> None:
    for words in card.manual:
        game.record(ManualText(card.name, words, rule="CRD-6"))


def leave_play(game: CardGame, hostile: Hostile) -> None:
    state = game.state
    state.hostiles.remove(hostile)
    state.cup += (hostile.target,)
    if not hostile.quarry:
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
        target = game.pick(Pick(kind="hostiles", subject=subject, rule="HOS-1", stream="cup", answers=state.cup))
    state.cup = without(state.cup, target)
    return target


def withdraw_counters(state: CardState, soldier: Soldier) -> None:
    state.cup = tuple(name for name in state.cup if name != soldier.name)


def retarget(game: CardGame) -> None:
    """Hostiles whose target has left play draw again."""
    for hostile in game.state.hostiles:
        if game.state.soldier(hostile.target).status != "in play":
            hostile.target = draw_target(game, hostile.name)
            game.record(Retargeted(hostile.name, hostile.target, id=hostile.id, rule="HOS-1"))
