"""Effects on Locations, the timer and the turn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards import effects as fx
from cards.names import plural
from cards.notation import bracketed
from mission.cardgame.rules.effects.handlers.registry import does
from mission.cardgame.rules.effects.modifiers import lay_bonus, spaces_reached
from mission.cardgame.rules.effects.triggers import announce
from mission.cardgame.rules.state.effect_log_events import EntranceLowered, Recalled, Shielded
from mission.cardgame.rules.state.effect_steps import Cause, Lasting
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
    space = game.state.space(cause.space)
    if card := space.card:
        space.card = replace(
            card,
            traits=tuple(dict.fromkeys((*card.traits, *effect.traits))),
            rules=tuple(dict.fromkeys((*card.rules, *effect.rules))),
            environ=tuple({each.kind: each for each in (*card.environ, *effect.environ)}.values()),
        )
        game.record(Note(effect.sentence().replace("This Location", card.name).removesuffix("."), rule="CRD-14"))


@does(fx.Remind)
def remind(game: CardGame, effect: fx.Remind, cause: Cause) -> None:
    game.record(Recalled(cause.source, effect.words, cause.timing, rule="CRD-6"))
