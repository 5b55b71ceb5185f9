"""Carrying out the effect vocabulary (CRD-5, LOC-9)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, assert_never

from msgspec.structs import asdict, replace

from cards import effects as fx
from cards.kinds import trait_set
from cards.names import plural
from cards.notation import bracketed
from mission.cardgame.rules.attacks import declare
from mission.cardgame.rules.bonuses import (
    MOVE_STATS,
    Situation,
    bonus_to,
    holds,
    lay_bonus,
    reach_of,
    traits_of,
)
from mission.cardgame.rules.damage import apply_results
from mission.cardgame.rules.effect_events import (
    AttackCancelled,
    AttackRedirected,
    EntranceLowered,
    GainedXp,
    Granted,
    Shielded,
    Struck,
    SuppressRemoved,
    TableRolled,
)
from mission.cardgame.rules.events import TimerMoved
from mission.cardgame.rules.gear import gain_ammo
from mission.cardgame.rules.piles import draw_cards
from mission.cardgame.rules.state import Declared, Demand, Entering, Incoming, Shot, Soldier, id_of
from mission.cardgame.rules.wounds import heal, suppress, wound
from mission.core.events import Note
from mission.core.questions import Dice

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


class Cause(NamedTuple):
    """The card whose effects are being resolved."""

    source: str
    soldiers: Sequence[Soldier]  # Whom the effects befall.
    space: int
    user: Soldier | None = None  # None for the text of a Hostile or a card of the route.
    on: str = ""
    upgraded: bool = False
    timing: str = "turn"
    untested: fx.Condition | None = None  # The card's own condition, when it is played ahead of its moment.


def resolve(game: CardGame, effects: Iterable[fx.Effect], cause: Cause) -> None:
    for effect in effects:
        _resolve(game, effect, cause)


def _resolve(game: CardGame, effect: fx.Effect, cause: Cause) -> None:
    state = game.state
    match effect:
        case fx.Add() | fx.Ignore() | fx.FixRoll():
            _modify(game, effect, cause)
        case fx.Strike() | fx.InflictHits() | fx.InflictSuppress():
            _aim(game, effect, cause)
        case fx.Cancel() | fx.Redirect():
            _parry(game, effect, cause)
        case fx.LowerEntrance():
            space, amount = (
                int(cause.on) if cause.on.isdigit() else cause.space,
                bracketed(effect.amount, cause.upgraded),
            )
            lay_bonus(state, space, cause.source, fx.Add("entrance", -amount))
            game.record(EntranceLowered(space, amount, rule="CRD-5"))
        case fx.Shield():
            state.space(cause.space).shielded = True
            game.record(Shielded(cause.space, rule="CRD-5"))
        case fx.StopReinforcements():
            state.reinforcements_stopped = True
        case fx.MoveTimer():
            _move_timer(game, effect.direction, bracketed(effect.amount, cause.upgraded))
        case fx.RollTable():
            _roll_on_table(game, effect, cause)
        case fx.PayOr():
            names = tuple(soldier.name for soldier in cause.soldiers)
            state.pending += (Demand(cause.source, effect.xp, effect.effects, names, cause.space, "CRD-5", cause.on),)
        case fx.Wound():
            for soldier in [cause.user] if cause.user else cause.soldiers:
                wound(game, soldier, bracketed(effect.amount, cause.upgraded), cause.source, "CRD-5")
        case _:
            for soldier in cause.soldiers:
                _befall(game, soldier, effect, cause)


def _befall(
    game: CardGame,
    soldier: Soldier,
    effect: fx.Grant
    | fx.Heal
    | fx.RemoveSuppress
    | fx.TakeSuppress
    | fx.GainAmmo
    | fx.GainXp
    | fx.Draw
    | fx.FetchLocation,
    cause: Cause,
) -> None:
    amount = bracketed(effect.amount, cause.upgraded)
    match effect:
        case fx.Grant():
            soldier.grants += (effect.action,) * amount
            game.record(Granted(soldier.name, effect.action, amount, rule="TRN-9"))
        case fx.Heal() if cause.timing == "wounds":
            amount += bonus_to(game.state, cause.user or soldier, "healing")
            grant_bonus(game, soldier, fx.Bonus(cause.source, "absorb", amount), cause.timing)
        case fx.Heal():
            heal(game, soldier, amount + bonus_to(game.state, cause.user or soldier, "healing"))
        case fx.RemoveSuppress():
            soldier.suppress = max(0, soldier.suppress - amount)
            game.record(SuppressRemoved(soldier.name, soldier.suppress, rule="CRD-5"))
        case fx.TakeSuppress():
            suppress(game, soldier, amount, f"by {cause.source}", "CRD-5")
        case fx.GainAmmo():
            gain_ammo(game, soldier, amount)
        case fx.GainXp():
            soldier.xp += amount
            game.record(GainedXp(soldier.name, amount, soldier.xp, rule="CRD-5"))
        case fx.Draw() | fx.FetchLocation():
            draw_cards(game, soldier, amount, "CRD-5", locations=isinstance(effect, fx.FetchLocation))
        case _:
            assert_never(effect)


def _modify(game: CardGame, modifier: fx.Modifier, cause: Cause) -> None:
    bonus = fx.bonus_of(cause.source, modifier, cause.upgraded)
    if cause.untested:
        own = asdict(bonus.when) if bonus.when else {}
        given = {part: value for part, value in own.items() if value or value == 0}
        bonus = replace(bonus, when=replace(cause.untested, **given))
    if reach_of(modifier) != "this" or bonus.stat == "hostile-value":
        lay_bonus(game.state, cause.space, cause.source, modifier, cause.upgraded)
    else:
        for soldier in cause.soldiers:
            grant_bonus(game, soldier, bonus, cause.timing)


def grant_bonus(game: CardGame, soldier: Soldier, bonus: fx.Bonus, timing: str) -> None:
    """A reaction's bonus lasts for what it answers, and any other until the turn ends (TRN-9)."""
    state = game.state
    waiting = state.pending[0] if state.pending else None
    if bonus.stat == "actions":
        if holds(bonus.when, Situation(traits_of(state, soldier.space))):
            soldier.actions = max(0, soldier.actions + bonus.amount)
    elif timing not in ("turn", "attack-step") and isinstance(waiting, Declared | Entering | Incoming):
        state.revise(replace(waiting, bonuses=(*waiting.bonuses, replace(bonus, soldier=soldier.name))))
    elif bonus.stat.startswith("fixed") or (
        timing in ("attack", "entrance") and (bonus.is_for_attack or bonus.stat in MOVE_STATS)
    ):
        soldier.readied += (bonus,)
    else:
        soldier.bonuses += (bonus,)


def card_shot(name: str, effect: fx.Aimed, upgraded: bool) -> Shot:
    shot = Shot(name, effect.mode, trait_set(effect.traits), no_xp=effect.no_xp)
    if isinstance(effect, fx.Strike):
        dice, hit, penetration = (bracketed(each, upgraded) for each in (effect.dice, effect.hit, effect.penetration))
        return replace(shot, dice=dice, hit=hit, penetration=penetration)
    return shot


def _aim(game: CardGame, effect: fx.Strike | fx.InflictHits | fx.InflictSuppress, cause: Cause) -> None:
    foe = game.state.foe(cause.on)
    if foe is None or cause.user is None:
        return
    shot = card_shot(cause.source, effect, cause.upgraded)
    if isinstance(effect, fx.Strike):
        declare(game, cause.user, foe.name, shot)
        return
    amount = bracketed(effect.amount, cause.upgraded)
    kills, suppresses = (amount, 0) if isinstance(effect, fx.InflictHits) else (0, amount)
    game.record(Struck(cause.source, foe.name, kills, suppresses, id=id_of(foe), rule="CRD-5"))
    apply_results(game, cause.user, foe, shot, kills, suppresses)


def _parry(game: CardGame, effect: fx.Cancel | fx.Redirect, cause: Cause) -> None:
    state = game.state
    if not state.pending or not isinstance(incoming := state.pending[0], Incoming):
        return
    attacker = id_of(state.hostile(incoming.hostile))
    if isinstance(effect, fx.Cancel):
        state.revise(replace(incoming, cancelled=True))
        game.record(AttackCancelled(incoming.hostile, id=attacker, rule="CRD-5"))
    elif any(soldier.name == cause.on for soldier in state.team):
        state.revise(replace(incoming, target=cause.on))
        game.record(AttackRedirected(incoming.hostile, cause.on, id=attacker, rule="CRD-5"))


def _move_timer(game: CardGame, direction: str, turns: int) -> None:
    state = game.state
    if direction == "forward":
        state.timer = max(0, state.timer - turns)
    else:
        gained = min(turns, state.mission.time - state.turns_gained)
        if gained < turns:
            game.record(Note(f"One mission gains at most {plural(state.mission.time, 'turn')}", rule="LOC-9"))
        state.turns_gained += gained
        state.timer += gained
    game.record(TimerMoved(state.timer, rule="LOC-9"))


def _roll_on_table(game: CardGame, effect: fx.RollTable, cause: Cause) -> None:
    roller = cause.user.name if cause.user else cause.source
    (die,) = game.roll(Dice(subject=f"Roll for {cause.source}", rule="CRD-5", group=(10,), roller=roller)).faces
    row = effect.row(die)
    game.record(TableRolled(cause.source, die, not row.effects, rule="CRD-5"))
    resolve(game, row.effects, cause)
