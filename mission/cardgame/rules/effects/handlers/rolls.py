"""Effects on rolls: modifiers, and answers to a Hostile's attack."""

from __future__ import annotations

from typing import TYPE_CHECKING, get_args

from msgspec.structs import asdict, replace

from cards import effects as fx
from cards.notation import bracketed
from cards.terms import HOSTILE_ROLL, SPACE_STATS
from mission.cardgame.rules.combat.hostile_attacks import outcome_of
from mission.cardgame.rules.combat.soldier_attacks import dice_words
from mission.cardgame.rules.effects.handlers.registry import ask, does, idles
from mission.cardgame.rules.effects.modifiers import (
    MOVE_STATS,
    holds,
    lay_bonus,
    reach_of,
    spaces_reached,
    table_holds,
    traits_of,
)
from mission.cardgame.rules.state.effect_log_events import AttackCancelled, AttackRedirected, EventEnded
from mission.cardgame.rules.state.effect_steps import Cause, EffectStep, Lasting, Offer, Outcome, Situation, Unfolding
from mission.cardgame.rules.state.game_state import Declared, Incoming, Soldier, id_of
from mission.cardgame.rules.turn.piles import discard_event
from mission.core.events import Note
from mission.core.questions import Dice

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


ANSWERING = ("attack", "rolled", "entrance", *HOSTILE_ROLL)


@does(*get_args(fx.Modifier))
def modify(game: CardGame, modifier: fx.Modifier, cause: Cause) -> None:
    state, bonus = game.state, fx.bonus_of(cause.source, modifier, cause.upgraded)
    lasts = fx.duration_of(modifier)
    if cause.untested:
        own = asdict(bonus.when) if bonus.when else {}
        given = {part: value for part, value in own.items() if value != getattr(fx.Condition(), part)}
        bonus = replace(bonus, when=replace(cause.untested, **given))
    on_ground = cause.on_space or (
        bonus.stat in SPACE_STATS and (bonus.stat != "entrance" or lasts in ("turn", "mission"))
    )
    if reach_of(modifier) != "this" or on_ground:
        if lasts == "turn":
            reached = spaces_reached(state, cause.space, reach_of(modifier))
            state.lasting += tuple(Lasting(cause.source, "bonus", space=space, bonus=bonus) for space in reached)
        else:
            lay_bonus(state, cause.space, cause.source, modifier, cause.upgraded)
        return
    for soldier in state.named(cause.soldiers):
        if lasts == "mission":
            state.lasting += (Lasting(cause.source, "bonus", "mission", soldier=soldier.name, bonus=bonus),)
        elif lasts == "once" and not (cause.timing in ("attack", "rolled", "entrance") and state.answered()):
            soldier.readied += (bonus,)
        else:
            grant_bonus(game, soldier, bonus, "turn" if lasts == "turn" else cause.timing)


def grant_bonus(game: CardGame, soldier: Soldier, bonus: fx.Bonus, timing: str) -> None:
    """A reaction's bonus lasts for what it answers, and any other until the turn ends (TRN-9)."""
    state = game.state
    if bonus.stat == "actions":
        fits = bonus.when is None or table_holds(state, bonus.when, [soldier], soldier.space, None)
        if fits and holds(bonus.when, Situation(traits_of(state, soldier.space))):
            soldier.actions = max(0, soldier.actions + bonus.amount)
    elif timing in ANSWERING and (waiting := state.answered()):
        state.amend(waiting, replace(waiting, bonuses=(*waiting.bonuses, replace(bonus, soldier=soldier.name))))
    elif bonus.stat.startswith("fixed") or (
        timing in ("attack", "entrance") and (bonus.is_for_attack or bonus.stat in MOVE_STATS)
    ):
        soldier.readied += (bonus,)
    else:
        soldier.bonuses += (bonus,)


@does(fx.Cancel)
def cancel(game: CardGame, effect: fx.Cancel, cause: Cause) -> None:
    state = game.state
    if cause.timing == "event":
        if drawn := next((each for each in state.pending if isinstance(each, Unfolding)), None):
            state.pending = tuple(each for each in state.pending if each is not drawn)
            discard_event(game, drawn.card)
            game.record(EventEnded(drawn.card.name, "is cancelled", rule="EVT-1"))
    elif isinstance(incoming := state.answered(), Incoming):
        state.amend(incoming, replace(incoming, cancelled=True))
        game.record(AttackCancelled(incoming.hostile, id=id_of(state.hostile(incoming.hostile)), rule="CRD-5"))


@does(fx.Reroll)
def reroll(game: CardGame, effect: fx.Reroll, cause: Cause) -> None:
    state, rolled = game.state, game.state.answered()
    if isinstance(rolled, Declared) and rolled.faces:
        roller, faces = rolled.soldier, rolled.faces
    elif isinstance(rolled, Incoming) and rolled.stage == "after-roll":
        roller, faces = rolled.hostile, (rolled.roll, rolled.cover_roll)
    else:
        return
    d10s = 0 if effect.roll == "cover" else len(faces) - 1
    group = (10,) * d10s + (6,) * (effect.roll != "attack")
    new = game.roll(
        Dice(subject=f"{roller} rolls again for {cause.source}", rule="CRD-17", group=group, roller=roller)
    ).faces
    faces = (*(new[:d10s] or faces[:-1]), *(new[d10s:] or faces[-1:]))
    game.record(Note(f"{roller} now has {dice_words(faces)}", rule="CRD-17"))
    if isinstance(rolled, Declared):
        state.amend(rolled, replace(rolled, faces=faces))
    else:
        state.amend(rolled, replace(rolled, roll=faces[0], cover_roll=faces[1]))


@does(fx.Redirect)
def redirect(game: CardGame, effect: fx.Redirect, cause: Cause) -> None:
    state = game.state
    if isinstance(incoming := state.answered(), Incoming) and state.named((cause.on,)):
        state.amend(incoming, replace(incoming, target=cause.on))
        game.record(
            AttackRedirected(incoming.hostile, cause.on, id=id_of(state.hostile(incoming.hostile)), rule="CRD-5")
        )


@does(fx.Prevent)
def prevent(game: CardGame, effect: fx.Prevent, cause: Cause) -> None:
    for soldier in game.state.named(cause.soldiers):
        grant_bonus(game, soldier, fx.Bonus(cause.source, "absorb", bracketed(effect.amount, cause.upgraded)), "wounds")


@does(fx.Spare)
def spare(game: CardGame, effect: fx.Spare, cause: Cause) -> None:
    if isinstance(incoming := game.state.answered(), Incoming):
        for soldier in game.state.named(cause.soldiers):
            grant_bonus(game, soldier, fx.Bonus(cause.source, "spared", 1), "wounds")
            game.record(Note(f"{soldier.name} suffers no effects from the attack of {incoming.hostile}", rule="CRD-5"))


@does(fx.Transfer)
def transfer(game: CardGame, effect: fx.Transfer, cause: Cause) -> Outcome:
    return ask(cause, "who takes the Wounds?", _takers(game, effect, cause))


@idles(fx.Transfer)
def _has_no_taker(game: CardGame, effect: fx.Transfer, cause: Cause) -> bool:
    return not _takers(game, effect, cause)


def _takers(game: CardGame, effect: fx.Transfer, cause: Cause) -> list[Offer]:
    state, incoming = game.state, game.state.answered()
    if not isinstance(incoming, Incoming) or incoming.cancelled or not state.hostile(incoming.hostile):
        return []
    return [
        Offer(
            other.name,
            (
                EffectStep(fx.Prevent(blow.wounds), replace(cause, soldiers=(blow.soldier.name,))),
                EffectStep(fx.Wound(blow.wounds), Cause(incoming.hostile, (other.name,), other.space)),
            ),
        )
        for blow in outcome_of(game, incoming).blows
        if blow.wounds and blow.soldier.name in cause.soldiers
        for other in state.soldiers_in(blow.soldier.space)
        if other is not blow.soldier and other.health and other.card.kind in (effect.kinds or (other.card.kind,))
    ]
