"""Effects on Locations, the timer and the turn."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards import effects as fx
from cards.names import plural
from cards.notation import bracketed, numbers
from mission.cardgame.rules.effects.handlers.compound import fails
from mission.cardgame.rules.effects.handlers.registry import ask, does, idles, would_do_nothing
from mission.cardgame.rules.effects.modifiers import lay_bonus, spaces_reached
from mission.cardgame.rules.effects.triggers import announce
from mission.cardgame.rules.route.alterations import alter_location
from mission.cardgame.rules.route.further_goals import TASKS, tasks_done
from mission.cardgame.rules.state.effect_log_events import EntranceLowered, Recalled, Shielded
from mission.cardgame.rules.state.effect_steps import Cause, EffectStep, Lasting, Offer, Outcome, steps_of
from mission.cardgame.rules.state.game_state import CardState, Foe, Hostile
from mission.cardgame.rules.state.log_events import TimerMoved
from mission.core.events import Note

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


@does(fx.LowerEntrance)
def lower_entrance(game: CardGame, effect: fx.LowerEntrance, cause: Cause) -> None:
    space = int(cause.on) if cause.on.isdigit() and effect.where != "here" else cause.space
    amount = bracketed(effect.amount, cause.upgraded)
    lay_bonus(game.state, space, cause.source, fx.Add("entrance", -amount))
    game.record(EntranceLowered(space, amount, rule="CRD-5"))


@does(fx.Shield)
def shield(game: CardGame, effect: fx.Shield, cause: Cause) -> None:
    game.state.lasting += (Lasting(cause.source, "shield", space=cause.space),)
    game.record(Shielded(cause.space, rule="CRD-5"))


@does(fx.StopReinforcements)
def stop_reinforcements(game: CardGame, effect: fx.StopReinforcements, cause: Cause) -> None:
    state = game.state
    if effect.where is None:
        state.lasting += (Lasting(cause.source, "no-reinforcements"),)
        return
    for space in spaces_reached(state, cause.space, effect.where):
        state.lasting += (Lasting(cause.source, "no-reinforcements", "mission", space=space),)
        game.record(Note(f"Space {space} draws no more reinforcements", rule="CRD-14"))


@does(fx.MoveTimer)
def move_timer(game: CardGame, effect: fx.MoveTimer, cause: Cause) -> None:
    state, turns, before = game.state, bracketed(effect.amount, cause.upgraded), game.state.timer
    if effect.direction == "forward":
        state.timer = max(0, state.timer - turns)
    else:
        gained = min(turns, state.mission.time - state.turns_gained)
        if gained < turns:
            game.record(Note(f"One mission gains at most {plural(state.mission.time, 'turn')}", rule="LOC-9"))
        state.turns_gained += gained
        state.timer += gained
    game.record(TimerMoved(state.timer, rule="LOC-9"))
    if state.timer != before:
        announce(game, "timer")


@does(fx.Alter)
def alter(game: CardGame, effect: fx.Alter, cause: Cause) -> None:
    state = game.state
    has_ended = effect.lasts == "card" and not any(each.card and each.event == cause.event for each in state.lasting)
    if (card := state.space(cause.space).card) and not has_ended:
        alter_location(state, effect, cause)
        words = effect.sentence().replace("This Location", card.name).replace("this card", cause.source)
        game.record(Note(words.removesuffix("."), rule="CRD-14"))


def _spaces_named(state: CardState, effect: fx.ForLocations, here: int) -> Iterable[int]:
    every = range(1, state.objective_space + 1)
    held = sorted((soldier.space for soldier in state.team), key=lambda space: space * state.direction)
    match effect.where:
        case "near":
            return [number for number in every if abs(number - here) <= 1]
        case "behind":
            return [number for number in every if (number - here) * state.direction < 0]
        case "placed" | "unplaced":
            return [number for number in every if state.has_card(number) == (effect.where == "placed")]
        case "front-most" | "rear-most":
            return held[-1:] if effect.where == "front-most" else held[:1]
    return spaces_reached(state, here, effect.where)


def spaces_for(game: CardGame, effect: fx.ForLocations, cause: Cause) -> list[int]:
    """The spaces in which the effects would do something, now or once a Location is placed."""
    state, found = game.state, []
    for number in _spaces_named(state, effect, cause.space):
        if effect.space is not None and number not in numbers(effect.space):
            continue
        if state.has_card(number):
            there = replace(cause, space=number)
            if effect.when and fails(game, fx.If(when=effect.when, effects=()), replace(there, situation=None)):
                continue
            if would_do_nothing(game, effect.effects, there):
                continue
        elif effect.pick == "one" and effect.waits and effect.where != "unplaced":
            continue
        found.append(number)
    return found


@idles(fx.ForLocations)
def _finds_no_space(game: CardGame, effect: fx.ForLocations, cause: Cause) -> bool:
    return not spaces_for(game, effect, cause)


@does(fx.ForLocations)
def for_locations(game: CardGame, effect: fx.ForLocations, cause: Cause) -> Outcome:
    state, spaces = game.state, spaces_for(game, effect, cause)
    alone = {number: replace(effect, pick="each", where="every", space=number) for number in spaces}
    if effect.pick == "one":
        offers = [Offer(_label(state, number), (EffectStep(each, cause),)) for number, each in alone.items()]
        return ask(cause, "which Location?", offers)
    steps = []
    for number in spaces:
        if state.has_card(number) or not effect.waits:
            steps += steps_of(effect.effects, replace(cause, space=number, on_space=True))
        else:
            _wait(game, alone[number], replace(cause, space=number, timing="placed", situation=None, untested=None))
    return steps


def _label(state: CardState, number: int) -> str:
    card = state.space(number).card
    return f"Space {number}, {card.name if card else 'empty'}"


def _wait(game: CardGame, effect: fx.ForLocations, cause: Cause) -> None:
    """A change that lasts for a turn, or while an Event stays, waits no longer than that."""
    ends = {each.lasts for each in fx.walk(effect.effects) if isinstance(each, fx.Alter)}
    held = Lasting(cause.source, "later", "turn" if "turn" in ends else "mission", cause.space)
    game.state.lasting += (
        replace(held, event=cause.event if "card" in ends else None, steps=(EffectStep(effect, cause),)),
    )
    game.record(Note(f"{cause.source} waits for the Location in space {cause.space}", rule="LOC-11"))


@does(fx.DoTask)
def do_task(game: CardGame, effect: fx.DoTask, cause: Cause) -> None:
    if not _has_no_task(game, effect, cause):
        state = game.state
        done = state.memory[TASKS] = tasks_done(state) + 1
        game.record(Note(f"{done} of the Objective's {plural(state.objective.card.tasks, 'task')} done", rule="OBJ-18"))


@idles(fx.DoTask)
def _has_no_task(game: CardGame, effect: fx.DoTask, cause: Cause) -> bool:
    return tasks_done(game.state) >= game.state.objective.card.tasks


@does(fx.Breach)
def breach(game: CardGame, effect: fx.Breach, cause: Cause) -> None:
    state = game.state
    foes: list[Foe] = [each for each in state.hostiles if each.id == cause.subject]
    for foe in foes if cause.subject else state.standing():
        if isinstance(foe, Hostile):
            foe.card = replace(foe.card, cover=effect.cover, close_cover=None)
        else:
            foe.printed = replace(state.printed(foe), cover=effect.cover, close_cover=None)
        game.record(Note(f"{foe.name} now has Cover {effect.cover}", rule="LOC-12"))


@does(fx.Remind)
def remind(game: CardGame, effect: fx.Remind, cause: Cause) -> None:
    game.record(Recalled(cause.source, effect.words, cause.timing, rule="CRD-6"))
