"""Effects on Hostiles and targets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards import effects as fx
from cards.kinds import trait_set
from cards.notation import bracketed, numbers
from mission.cardgame.rules.combat.damage import apply_results
from mission.cardgame.rules.combat.hostile_attacks import announce_stage, will_attack
from mission.cardgame.rules.combat.hostile_moves import move_hostile, next_step
from mission.cardgame.rules.combat.hostiles import announce_exit, bring_in, leave_play, set_target
from mission.cardgame.rules.combat.soldier_attacks import declare
from mission.cardgame.rules.combat.targeting import (
    fire_refusal,
    foe_refusal,
    screener_of,
    shot_refusal,
    suppress_kills,
    takes_any_shot,
)
from mission.cardgame.rules.effects.handlers.registry import does, idles
from mission.cardgame.rules.effects.triggers import may_chain
from mission.cardgame.rules.state.effect_log_events import HostileLeft, Retargeted, Struck
from mission.cardgame.rules.state.effect_steps import Cause, Lasting
from mission.cardgame.rules.state.game_state import Foe, Hostile, Incoming, Shot, Soldier, id_of
from mission.cardgame.rules.state.log_events import Reticles
from mission.cardgame.rules.turn.piles import discard_hostile, draw_hostile
from mission.core.errors import Refusal
from mission.core.events import Note

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def card_shot(name: str, effect: fx.Aimed, upgraded: bool) -> Shot:
    shot = Shot(name, effect.mode, trait_set(effect.traits), no_xp=effect.no_xp)
    if isinstance(effect, fx.Strike):
        dice, hit, penetration = (bracketed(each, upgraded) for each in (effect.dice, effect.hit, effect.penetration))
        return replace(shot, dice=dice, hit=hit, penetration=penetration)
    return shot


def strike_refusal(
    game: CardGame, soldier: Soldier, foe: Foe, effect: fx.Aimed, source: str, upgraded: bool
) -> Refusal | None:
    distance = abs(foe.space - soldier.space)
    if (effect.hostiles_only or effect.values is not None) and not isinstance(foe, Hostile):
        return Refusal(f"{source} attacks only Hostile cards.", "OBJ-12")
    if isinstance(foe, Hostile) and effect.values is not None and foe.card.value not in numbers(effect.values):
        return Refusal(f"{source} attacks only Hostiles of value {effect.values}.", "CRD-5")
    if effect.range is not None:
        if distance not in numbers(effect.range):
            return Refusal(f"{foe.name} is at range {distance}, which {source} does not reach.", "ATK-1")
        if refusal := fire_refusal(game, soldier.space, foe.space):
            return refusal
    screener = screener_of(game.state, foe, soldier.space)
    if takes_any_shot(game, foe, screener):
        return None
    return shot_refusal(game, soldier, foe, card_shot(source, effect, upgraded), screener)


@idles(fx.Strike, fx.InflictHits, fx.InflictSuppress)
def _cannot_strike(game: CardGame, effect: fx.Aimed, cause: Cause) -> bool:
    """Checks a Hostile that the card's text picked. One that the player picked has been checked already."""
    foe = game.state.foe(cause.on)
    if foe is None or foe_refusal(game, foe):
        return True
    if not isinstance(foe, Hostile) or foe.id != cause.subject:
        return False
    in_range = effect.range is None or abs(foe.space - cause.space) in numbers(effect.range)
    return not in_range or (effect.values is not None and foe.card.value not in numbers(effect.values))


@does(fx.Strike, fx.InflictHits, fx.InflictSuppress)
def aim(game: CardGame, effect: fx.Strike | fx.InflictHits | fx.InflictSuppress, cause: Cause) -> None:
    state = game.state
    foe = state.foe(cause.on) or state.hostile_with(cause.subject)
    if foe is None or not state.team or _cannot_strike(game, effect, replace(cause, on=foe.name)):
        return
    shot = card_shot(cause.source, effect, cause.upgraded)
    if cause.user is None:  # A card with no user earns no XP.
        shot = replace(shot, no_xp=True)
    user = state.soldier(cause.user) if cause.user else state.team[0]
    if isinstance(effect, fx.Strike):
        declare(game, user, foe.name, shot)
        return
    amount = bracketed(effect.amount, cause.upgraded)
    kills, suppresses = (amount, 0) if isinstance(effect, fx.InflictHits) else (0, amount)
    if cause.user and suppress_kills(state, user, foe, shot):
        kills, suppresses = amount, 0
    game.record(Struck(cause.source, foe.name, kills, suppresses, id=id_of(foe), rule="CRD-5"))
    apply_results(game, user, foe, shot, kills, suppresses, credited=cause.user is not None)


ON_A_HOSTILE = (fx.HostileAttack, fx.DiscardHostile, fx.Regain, fx.Hold, fx.Retarget, fx.MoveHostile)


@idles(*ON_A_HOSTILE)
def _leaves_it_be(game: CardGame, effect: fx.OnHostile, cause: Cause) -> bool:
    hostile = game.state.hostile_with(cause.subject)
    if hostile is None:
        return True
    match effect:
        case fx.HostileAttack(on_soldier=True):
            victims = [soldier for soldier in game.state.named(cause.soldiers)[:1] if soldier.health]
            return not (victims and will_attack(game, hostile, victims[0]))
        case fx.HostileAttack():
            return not will_attack(game, hostile)
        case fx.DiscardHostile():
            return hostile.marked or hostile.quarry
        case fx.Regain():
            return not hostile.killed
        case fx.MoveHostile():
            return next_step(game, hostile, effect.way) is None
        case fx.Retarget():
            return not game.state.named(cause.soldiers) or hostile.target in cause.soldiers
    return False


@does(*ON_A_HOSTILE)
def on_hostile(game: CardGame, effect: fx.OnHostile, cause: Cause) -> None:
    state, hostile = game.state, game.state.hostile_with(cause.subject)
    if hostile is None or _leaves_it_be(game, effect, cause):
        return
    match effect:
        case fx.HostileAttack():
            target = state.named(cause.soldiers)[0].name if effect.on_soldier else hostile.target
            announce_stage(game, "before-roll", hostile, target)
            state.due += (Incoming(hostile.name, target),)
        case fx.DiscardHostile():
            game.record(HostileLeft(hostile.name, f"through {cause.source}", id=hostile.id, rule="CRD-5"))
            leave_play(game, hostile)
            if effect.redraw:
                draw_hostiles(game, fx.DrawHostiles(), replace(cause, space=hostile.space))
        case fx.Regain():
            hostile.active += min(hostile.killed, bracketed(effect.amount, cause.upgraded))
            game.record(Reticles(hostile.name, hostile.active, hostile.suppressed, id=hostile.id, rule="CRD-5"))
        case fx.Hold():
            if effect.what != "attack":
                state.lasting += (Lasting(cause.source, "no-move", hostile=hostile.id),)
            if effect.what != "move":
                state.lasting += (Lasting(cause.source, "no-attack", hostile=hostile.id),)
            game.record(Note(f"{cause.source} holds {hostile.name} back this turn", rule="CRD-14"))
        case fx.MoveHostile() if step := next_step(game, hostile, effect.way):
            move_hostile(game, hostile, *step)
            announce_exit(game, hostile.space - step[0])
        case fx.Retarget():
            set_target(state, hostile, state.named(cause.soldiers)[0].name)
            game.record(Retargeted(hostile.name, hostile.target, id=hostile.id, rule="KEY-3"))


@does(fx.DrawHostiles)
def draw_hostiles(game: CardGame, effect: fx.DrawHostiles, cause: Cause) -> None:
    """These Hostiles count toward no Hostile value, so they get no Objective mark and bring no Event (EVT-3)."""
    for _ in range(effect.amount if game.state.team else 0):
        card = draw_hostile(game, cause.source, "EVT-3") if may_chain(game, draws=1) else None
        if card and not bring_in(game, card, cause.space, "EVT-3"):
            discard_hostile(game, card)
