"""Effects on Soldiers: their Health, Suppress, XP, counters and Actions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards import effects as fx
from cards.kinds import Band, Column
from cards.names import plural
from cards.notation import bracketed
from mission.cardgame.rules.combat.hostile_attacks import band_text
from mission.cardgame.rules.combat.soldier_attacks import attack_moves
from mission.cardgame.rules.combat.targeting import foe_refusal
from mission.cardgame.rules.combat.wounds import heal, set_health, suppress, wound
from mission.cardgame.rules.effects.handlers.compound import at_random
from mission.cardgame.rules.effects.handlers.registry import does, idles
from mission.cardgame.rules.effects.handlers.rolls import grant_bonus
from mission.cardgame.rules.effects.lasting import counters_of, gain_counters
from mission.cardgame.rules.effects.modifiers import bonus_to
from mission.cardgame.rules.state.effect_log_events import CountersChanged, GainedXp, Granted, SuppressRemoved
from mission.cardgame.rules.state.effect_steps import Acting, Cause, EffectStep, Outcome
from mission.cardgame.rules.state.game_state import CardState, Foe, Soldier, names_of
from mission.cardgame.rules.state.log_events import Healed, HostileRolled, ModifiedDie, PaidXp
from mission.cardgame.rules.turn.environ import roll_environ
from mission.cardgame.rules.turn.gear import can_reload
from mission.core.events import Note
from mission.core.questions import Dice

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


@does(fx.Grant)
def grant(game: CardGame, effect: fx.Grant, cause: Cause) -> Outcome:
    amount, soldiers = bracketed(effect.amount, cause.upgraded), game.state.named(cause.soldiers)
    if not effect.now:
        for soldier in soldiers:
            soldier.grants += (effect.action,) * amount
            game.record(Granted(soldier.name, effect.action, amount, rule="TRN-9"))
        return None
    if amount != 1 or len(soldiers) != 1:
        once = replace(effect, amount=1)
        return [
            EffectStep(once, replace(cause, soldiers=(soldier.name,))) for soldier in soldiers for _ in range(amount)
        ]
    soldiers[0].grants += (effect.action,)
    prompt = f"{cause.source}: {soldiers[0].name} may take a free {fx.GRANTS[effect.action]} now."
    return Acting(prompt, soldiers[0].name, effect.action, falling=cause.timing == "falling")


@idles(fx.Grant)
def _cannot_act(game: CardGame, effect: fx.Grant, cause: Cause) -> bool:
    return effect.now and not any(
        _can_act(game, soldier, effect.action) for soldier in game.state.named(cause.soldiers)
    )


def _can_act(game: CardGame, soldier: Soldier, action: str) -> bool:
    if action == "attack":
        foes: list[Foe] = [*game.state.hostiles, *game.state.all_targets]
        granted = replace(soldier, grants=(action,))
        return bool(attack_moves(game, granted, [foe for foe in foes if not foe_refusal(game, foe)]))
    if action == "reload":
        return any(map(can_reload, soldier.gear))
    return soldier.card.kind == "player" if action == "redraw" else not soldier.suppress


@does(fx.Heal)
def _heal(game: CardGame, effect: fx.Heal, cause: Cause) -> None:
    state = game.state
    for soldier in state.named(cause.soldiers):
        amount = bracketed(effect.amount, cause.upgraded)
        if not cause.healing_rolled:
            amount += bonus_to(state, state.soldier(cause.user) if cause.user else soldier, "healing")
        if cause.timing == "wounds":
            grant_bonus(game, soldier, fx.Bonus(cause.source, "absorb", amount), cause.timing)
        else:
            heal(game, soldier, amount)


@idles(fx.Heal)
def _is_whole(game: CardGame, effect: fx.Heal, cause: Cause) -> bool:
    return cause.timing != "wounds" and all(
        each.health == each.card.health for each in game.state.named(cause.soldiers)
    )


@does(fx.Survive)
def survive(game: CardGame, effect: fx.Survive, cause: Cause) -> None:
    for soldier in game.state.named(cause.soldiers):
        if not soldier.health:
            set_health(soldier, bracketed(effect.amount, cause.upgraded))
            game.record(Healed(soldier.name, soldier.health, soldier.health, rule="WND-4"))


@idles(fx.Survive)
def _is_standing(game: CardGame, effect: fx.Survive, cause: Cause) -> bool:
    return all(soldier.health for soldier in game.state.named(cause.soldiers))


@does(fx.LoseAction)
def lose_action(game: CardGame, effect: fx.LoseAction, cause: Cause) -> None:
    for soldier in game.state.named(cause.soldiers):
        if spent := 0 if soldier.suppress else min(soldier.actions, bracketed(effect.amount, cause.upgraded)):
            soldier.actions -= spent
            game.record(Note(f"{soldier.name} spends {plural(spent, 'Action')} on {cause.source}", rule="CST-3"))


@idles(fx.LoseAction)
def _has_no_action(game: CardGame, effect: fx.LoseAction, cause: Cause) -> bool:
    return all(soldier.suppress or not soldier.actions for soldier in game.state.named(cause.soldiers))


@does(fx.RemoveSuppress)
def remove_suppress(game: CardGame, effect: fx.RemoveSuppress, cause: Cause) -> None:
    for soldier in game.state.named(cause.soldiers):
        soldier.suppress = max(0, soldier.suppress - bracketed(effect.amount, cause.upgraded))
        game.record(SuppressRemoved(soldier.name, soldier.suppress, rule="CRD-5"))


@idles(fx.RemoveSuppress)
def _is_calm(game: CardGame, effect: fx.RemoveSuppress, cause: Cause) -> bool:
    return not any(soldier.suppress for soldier in game.state.named(cause.soldiers))


@does(fx.TakeSuppress)
def take_suppress(game: CardGame, effect: fx.TakeSuppress, cause: Cause) -> None:
    for soldier in game.state.named(cause.soldiers):
        suppress(game, soldier, bracketed(effect.amount, cause.upgraded), f"by {cause.source}", "CRD-5")


@does(fx.Wound, fx.Down)
def _wound(game: CardGame, effect: fx.Wound | fx.Down, cause: Cause) -> None:
    for soldier in game.state.named((cause.user,) if cause.user and not cause.selected else cause.soldiers):
        wounds = soldier.health if isinstance(effect, fx.Down) else bracketed(effect.amount, cause.upgraded)
        wound(game, soldier, wounds, cause.source, "CRD-5")


@does(fx.GainXp)
def gain_xp(game: CardGame, effect: fx.GainXp, cause: Cause) -> None:
    amount = bracketed(effect.amount, cause.upgraded)
    for soldier in game.state.named(cause.soldiers):
        soldier.xp += amount
        game.record(GainedXp(soldier.name, amount, soldier.xp, rule="CRD-5"))


@does(fx.LoseXp)
def lose_xp(game: CardGame, effect: fx.LoseXp, cause: Cause) -> None:
    for soldier in game.state.named(cause.soldiers):
        if lost := min(soldier.xp, bracketed(effect.amount, cause.upgraded)):
            soldier.xp -= lost
            game.record(PaidXp(soldier.name, lost, soldier.xp, rule="CRD-5"))


@does(fx.GainCounter)
def gain_counter(game: CardGame, effect: fx.GainCounter, cause: Cause) -> None:
    state, amount = game.state, bracketed(effect.amount, cause.upgraded)
    for soldier in state.named(cause.soldiers):
        gain_counters(state, soldier, effect.name, amount, effect.fixed)
        game.record(
            CountersChanged(soldier.name, effect.name, amount, counters_of(state, soldier)[effect.name], rule="CRD-14")
        )


@does(fx.RollEnviron)
def environ(game: CardGame, effect: fx.RollEnviron, cause: Cause) -> None:
    for soldier in game.state.named(cause.soldiers):
        roll_environ(game, soldier, effect.kind, effect.roll)


@does(fx.Hazard)
def hazard(game: CardGame, effect: fx.Hazard, cause: Cause) -> None:
    """This works like a Hostile's attack (HOS-5), but no card can be played in reaction."""
    state, exposed = game.state, game.state.named(cause.soldiers)
    if not exposed:
        return
    target = state.soldier(at_random(game, names_of(exposed), f"Target of {cause.source}"))
    band = _roll_hazard(game, effect, cause, target)
    if band and band.again and target.health:
        _roll_hazard(game, effect, cause, target)


def _roll_hazard(game: CardGame, effect: fx.Hazard, cause: Cause, target: Soldier) -> Band | None:
    state = game.state
    dice = Dice(subject=f"{cause.source} attacks {target.name}", rule="EVT-4", group=(10, 6), roller=cause.source)
    die, cover_die = game.roll(dice).faces
    band = Column(1, effect.bands).band(die)
    cover_roll = ModifiedDie(cover_die, (("Penetration", effect.penetration),) if effect.penetration else ())
    game.record(
        HostileRolled(
            cause.source,
            target.name,
            ModifiedDie(die),
            cover_roll,
            _cover(state, target),
            band_text(band),
            rule="EVT-4",
        )
    )
    if band is None or not (band.wounds or band.kill):
        return band
    for soldier in state.soldiers_in(target.space) if band.all else [target]:
        if cover_roll.total < _cover(state, soldier):
            suppress(game, soldier, 1, "as Cover holds", "EVT-4")
        else:
            wound(game, soldier, soldier.health if band.kill else band.wounds, cause.source, "EVT-4")
    return band


def _cover(state: CardState, soldier: Soldier) -> int:
    return soldier.card.cover + soldier.extra_cover + bonus_to(state, soldier, "cover")
