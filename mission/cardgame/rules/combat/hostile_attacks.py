"""Hostiles' attacks (HOS-4 to HOS-6)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from cards.effects import HostileAttack
from cards.kinds import Band
from cards.notation import numbers
from cards.wording.terms import band_result
from mission.cardgame.rules.combat.hostiles import leave_play, show_manual_text
from mission.cardgame.rules.combat.targeting import fire_refusal, is_spoiled
from mission.cardgame.rules.combat.wounds import suppress, wound
from mission.cardgame.rules.effects.conditions import marks_of
from mission.cardgame.rules.effects.lasting import has
from mission.cardgame.rules.effects.modifiers import Situation, changes, fixed, in_force, total, traits_of
from mission.cardgame.rules.effects.triggers import announce
from mission.cardgame.rules.real_cards.learn import learn
from mission.cardgame.rules.real_cards.reminders import recall_for_defence
from mission.cardgame.rules.state.effect_log_events import AttackCancelled, HostileLeft
from mission.cardgame.rules.state.effect_steps import NO_TRAITS, Cause, EffectStep, Resolving
from mission.cardgame.rules.state.game_state import CardState, Hostile, Incoming, Soldier, id_of
from mission.cardgame.rules.state.log_events import HostileRolled, ModifiedDie
from mission.core.events import Note
from mission.core.questions import Dice

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


RANGED = frozenset(("ranged",))  # A Hostile's attack counts as Ranged (CRD-5).


def can_reach(game: CardGame, hostile: Hostile, soldier: Soldier) -> bool:
    distance = abs(soldier.space - hostile.space)
    return (
        distance in numbers(hostile.card.range)
        and not (distance and game.state.is_shielded(soldier.space))
        and not fire_refusal(game, hostile.space, soldier.space, hostile.card.indirect)
    )


def will_attack(game: CardGame, hostile: Hostile, victim: Soldier | None = None) -> bool:
    """Whether it can attack the victim, who is its target unless another is given."""
    if game.state.lasting and has(game.state, "no-attack", hostile=hostile.id):
        return False
    return bool(hostile.active and hostile.card.attack) and can_reach(
        game, hostile, victim or game.state.soldier(hostile.target)
    )


def next_attacker(game: CardGame) -> None:
    state = game.state
    (name, again), state.attackers = state.attackers[0], state.attackers[1:]
    hostile = state.hostile(name)
    if hostile and hostile.card.unknown and hostile.active:
        learn(game, hostile.card, "range")
        if will_attack(game, hostile):
            learn(game, hostile.card, f"attack.{hostile.active}")
    if hostile and hostile.card.sweeps:
        _sweep(game, hostile)
    elif hostile and will_attack(game, hostile):
        show_manual_text(game, hostile.card)
        state.pending += (Incoming(name, hostile.target, again=again),)
        announce_stage(game, "before-roll", hostile, hostile.target)
    elif hostile and again:
        _after_attacking(game, hostile)


def _sweep(game: CardGame, hostile: Hostile) -> None:
    """Each attack is queued apart, so that it is finished before the next begins."""
    victims = [soldier for soldier in game.state.team if will_attack(game, hostile, soldier)]
    if victims:
        show_manual_text(game, hostile.card)
        game.record(Note(f"{hostile.name} attacks each Soldier in range", rule="HOS-14"))
    for soldier in victims:
        cause = Cause(hostile.name, (soldier.name,), hostile.space, subject=hostile.id)
        game.state.pending += (Resolving((EffectStep(HostileAttack(on_soldier=True), cause),)),)


def announce_stage(game: CardGame, stage: str, hostile: Hostile, target: str) -> None:
    if stage in game.setup.moments:
        soldier = game.state.soldier(target)
        situation, incoming = incoming_situation(game.state, hostile, soldier), game.state.answered()
        if stage != "before-roll" and isinstance(incoming, Incoming):
            situation = rolled_situation(game.state, situation, incoming, outcome_of(game, incoming).blows)
        announce(game, stage, [soldier], soldier.space, hostile, situation)


def rolled_situation(state: CardState, situation: Situation, incoming: Incoming, blows: list[Blow]) -> Situation:
    """Adds what a condition can ask once the attack is rolled."""
    downs = state.varying and any(blow.downed or blow.wounds >= blow.soldier.health for blow in blows)
    return replace(
        situation, naturals=(incoming.roll,), marks=situation.marks | {"downs"} if downs else situation.marks
    )


def is_commanded(state: CardState) -> bool:
    """Whether Hostiles roll a second attack die and keep the higher (KEY-1)."""
    for hostile in state.hostiles:
        if hostile.card.commander and hostile.active:
            return True
    return False


class Blow(Struct):
    """What an attack does to one Soldier."""

    soldier: Soldier
    cover: int
    wounds: int = 0
    downed: bool = False
    suppressed: bool = False


class HostileRoll(Struct):
    roll: ModifiedDie
    cover_roll: ModifiedDie
    band: Band | None  # None is a miss.
    blows: list[Blow]  # The target's blow comes first.


def incoming_situation(state: CardState, hostile: Hostile, soldier: Soldier) -> Situation:
    distance = abs(soldier.space - hostile.space)
    card, place = hostile.card, traits_of(state, soldier.space)
    return Situation(
        place,
        distance,
        "",
        RANGED,
        card.trait_set,
        "",
        card.value,
        marks_of(state, hostile) if state.varying else NO_TRAITS,
    )


def outcome_of(game: CardGame, incoming: Incoming) -> HostileRoll:
    """What the rolled attack does if nothing more is played. It changes nothing."""
    state = game.state
    hostile, target = state.hostile(incoming.hostile), state.soldier(incoming.target)
    assert hostile is not None
    card, situation = hostile.card, incoming_situation(state, hostile, target)
    bonuses = in_force(state, hostile, situation, played=incoming.bonuses, opponent=target)
    penetration = (("Penetration", card.penetration),) if card.penetration else ()
    if bonuses:
        die, cover_die = fixed(bonuses, "fixed-attack"), fixed(bonuses, "fixed-cover")
        roll = ModifiedDie(incoming.roll if die is None else die, changes(bonuses, "attack"))
        cover_roll = ModifiedDie(
            incoming.cover_roll if cover_die is None else cover_die, changes(bonuses, "cover-roll") + penetration
        )
    else:
        roll, cover_roll = ModifiedDie(incoming.roll), ModifiedDie(incoming.cover_roll, penetration)
    band = card.columns[card.column_index(hostile.active)].band(roll.total)
    pierces = None if state.varying and total(bonuses, "no-cover") else cover_roll.total
    blows = [_blow(game, incoming, target, situation, band, pierces)]
    if band and band.all:
        for other in state.soldiers_in(target.space):
            if other is not target:
                blows.append(_blow(game, incoming, other, situation, band, pierces))
    return HostileRoll(roll, cover_roll, band, blows)


def _blow(
    game: CardGame,
    incoming: Incoming,
    soldier: Soldier,
    situation: Situation,
    band: Band | None,
    cover_roll: int | None,
) -> Blow:
    """The `cover_roll` is None for an attack that ignores Cover."""
    played = [bonus for bonus in incoming.bonuses if bonus.soldier == soldier.name] if incoming.bonuses else ()
    bonuses = in_force(game.state, soldier, situation, played=played)
    cover = soldier.card.cover + soldier.extra_cover + total(bonuses, "cover")
    if played and total(bonuses, "spared"):
        return Blow(soldier, cover)
    if cover_roll is None:
        cover = cover_roll = 0
    flinches = not (game.state.varying and total(bonuses, "no-suppress"))
    if band is None or not (band.wounds or band.kill):
        return Blow(
            soldier, cover, suppressed=flinches and cover_roll >= cover and game.setup.options.miss_can_suppress
        )
    if cover_roll < cover:
        return Blow(soldier, cover, suppressed=flinches)
    if band.kill:
        return Blow(soldier, cover, downed=True)
    return Blow(soldier, cover, wounds=max(0, band.wounds - total(bonuses, "absorb")))


def band_text(band: Band | None) -> str:
    if band is None:
        return "a miss"
    first, comma, rest = band_result(band).partition(", ")
    return {"Kill": "a Kill", "Miss": "a miss"}.get(first, first) + comma + rest


def advance_attack(game: CardGame, incoming: Incoming) -> None:
    state = game.state
    hostile = state.hostile(incoming.hostile)
    if hostile is None or not hostile.active or incoming.cancelled:
        state.pending = state.pending[1:]
        if hostile and incoming.cancelled:
            _after_attacking(game, hostile)
    elif incoming.stage == "before-roll":
        _roll(game, hostile, incoming)
    elif incoming.stage == "after-roll":
        state.revise(replace(incoming, stage="wounds"))
        if "wounds" in game.setup.moments:
            for blow in outcome_of(game, incoming).blows:
                if blow.wounds:
                    announce_stage(game, "wounds", hostile, blow.soldier.name)
    else:
        state.pending = state.pending[1:]
        _land(game, hostile, incoming)


def _roll(game: CardGame, hostile: Hostile, incoming: Incoming) -> None:
    state = game.state
    target = state.soldier(incoming.target)
    if not can_reach(game, hostile, target) or is_spoiled(game, hostile.name, hostile.space, target.space):
        state.pending = state.pending[1:]
        if incoming.again:
            _after_attacking(game, hostile)
        return
    learn(game, target.card, "cover")
    if game.setup.physical:
        recall_for_defence(game, target, hostile)
    subject = f"{hostile.name} attacks {target.name}"
    group = (10, 10, 6) if is_commanded(state) else (10, 6)
    roll = game.roll(Dice(subject=subject, rule="HOS-4", group=group, roller=hostile.name, amendable=True))
    state.revise(
        replace(
            incoming,
            stage="after-roll",
            roll=max(roll.faces[:-1]),
            cover_roll=roll.faces[-1],
            cancelled=roll.cancelled,
        )
    )
    if roll.modifier or roll.cards:
        game.amend(roll)
    rolled = state.pending[0]
    assert isinstance(rolled, Incoming)
    if roll.cancelled:
        game.record(AttackCancelled(hostile.name, id=hostile.id, rule="CRD-7"))
    if not rolled.cancelled and state.hostile(hostile.name):
        if len(group) > 2:
            game.record(
                Note(
                    f"Under a Commander, {hostile.name} keeps the higher of {roll.faces[0]} and {roll.faces[1]}",
                    rule="KEY-1",
                )
            )
        outcome = record_roll(game, rolled)
        announce_stage(game, "after-roll", hostile, rolled.target)
        if outcome.band is None and not (outcome.blows[0].suppressed or state.due or game.setup.physical):
            state.pending = state.pending[1:]  # No card answers a plain miss (CRD-8).
            announce(game, "missed", [target], target.space, hostile)
            _after_attacking(game, hostile)


def record_roll(game: CardGame, incoming: Incoming) -> HostileRoll:
    outcome = outcome_of(game, incoming)
    game.record(
        HostileRolled(
            incoming.hostile,
            incoming.target,
            outcome.roll,
            outcome.cover_roll,
            outcome.blows[0].cover,
            band_text(outcome.band),
            id=id_of(game.state.hostile(incoming.hostile)),
            rule="HOS-4",
        )
    )
    return outcome


def _land(game: CardGame, hostile: Hostile, incoming: Incoming) -> None:
    outcome = outcome_of(game, incoming)
    if untold := [blow.soldier for blow in outcome.blows if "cover" in blow.soldier.card.unknown]:
        for soldier in untold:
            learn(game, soldier.card, "cover")
        outcome = outcome_of(game, incoming)
    for blow in outcome.blows:
        rule = "HOS-6" if outcome.band and (outcome.band.kill or outcome.band.all) else "HOS-5"
        if blow.wounds or blow.downed:
            wound(game, blow.soldier, blow.wounds or blow.soldier.health, hostile.card.name, rule)
        elif blow.suppressed:
            held = outcome.cover_roll.total < blow.cover
            suppress(game, blow.soldier, 1, "as Cover holds" if held else "by a near miss", rule)
    if "missed" in game.setup.moments and not any(blow.wounds or blow.downed for blow in outcome.blows):
        announce(game, "missed", [outcome.blows[0].soldier], outcome.blows[0].soldier.space, hostile)
    if outcome.band and outcome.band.again and not incoming.again:
        game.record(Note(f"{hostile.name} attacks again", rule="HOS-6"))
        game.state.attackers = ((hostile.name, True), *game.state.attackers)
    else:
        _after_attacking(game, hostile)


def _after_attacking(game: CardGame, hostile: Hostile) -> None:
    if hostile.card.leaves:
        game.record(HostileLeft(hostile.name, "after its attack", id=hostile.id, rule="HOS-10"))
        leave_play(game, hostile)
