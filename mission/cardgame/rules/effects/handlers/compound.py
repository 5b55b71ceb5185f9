"""Effects that contain other effects, and decide whether, when or to whom they happen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards import effects as fx
from cards.terms import FREE
from cards.wording.effects import clause, option_words
from mission.cardgame.rules.combat.hostile_attacks import will_attack
from mission.cardgame.rules.effects.conditions import about
from mission.cardgame.rules.effects.handlers.registry import ask, does, idles, would_do_nothing
from mission.cardgame.rules.effects.modifiers import bonus_to, holds, table_holds, traits_of
from mission.cardgame.rules.state.effect_log_events import TableRolled
from mission.cardgame.rules.state.effect_steps import Cause, EffectStep, Lasting, Offer, Outcome, Situation, steps_of
from mission.cardgame.rules.state.game_state import CardState, Demand, Soldier, names_of
from mission.cardgame.rules.turn.costs import cost_refusal
from mission.cardgame.rules.turn.environ import number_for, passes
from mission.core.events import Note
from mission.core.questions import Dice, Pick

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def at_random(game: CardGame, names: Sequence[str], subject: str) -> str:
    if len(names) == 1:
        return names[0]
    return game.pick(Pick(kind="dice", subject=subject, rule="CRD-13", stream="chance", answers=names))


def payer_of(state: CardState, cause: Cause) -> Soldier:
    """The card's user pays. If it has no user, the affected Soldier with the most XP pays."""
    if cause.user and state.named((cause.user,)):
        return state.soldier(cause.user)
    return max(state.named(cause.soldiers) or state.team, key=lambda soldier: soldier.xp)


@does(fx.RollTable)
def roll(game: CardGame, effect: fx.RollTable, cause: Cause) -> Outcome:
    dice = Dice(
        subject=f"Roll for {cause.source}", rule="CRD-5", group=(effect.die or 10,), roller=cause.user or cause.source
    )
    (die,) = game.roll(dice).faces
    if effect.plus and cause.user:
        die += bonus_to(game.state, game.state.soldier(cause.user), effect.plus)
    die -= taken_off(game.state, effect, cause)
    row = effect.row(die)
    game.record(TableRolled(cause.source, die, not row.effects, rule="CRD-5"))
    return steps_of(row.effects, replace(cause, healing_rolled=True) if effect.plus else cause)


def taken_off(state: CardState, effect: fx.RollTable, cause: Cause) -> int:
    """The sum of the numbers that the table subtracts, for the first Soldier whom it concerns."""
    for soldier in state.named(cause.soldiers) if effect.minus else ():
        movement = soldier.card.movement + bonus_to(state, soldier, "movement")
        cover = soldier.card.cover + soldier.extra_cover + bonus_to(state, soldier, "cover")
        return sum({"movement": movement, "cover": cover, "health": soldier.health}[each] for each in effect.minus)
    return 0


@does(fx.PayOr)
def pay_or(game: CardGame, effect: fx.PayOr, cause: Cause) -> None:
    demand = Demand(
        cause.source,
        effect.xp,
        effect.effects,
        cause.soldiers,
        cause.space,
        "CRD-5",
        cause.on,
        cause.subject,
        cause.event,
    )
    game.state.pending += (demand,)


def _offers(game: CardGame, effect: fx.ChooseOne, cause: Cause) -> list[Offer]:
    offers = []
    for option in effect.options:
        if option.effects and would_do_nothing(game, option.effects, cause):
            continue
        offer = Offer(option_words(option).removesuffix("."), tuple(steps_of(option.effects, cause)), option.pay)
        if effect.anyone and option.pay != FREE:
            able = [mate.name for mate in game.state.team if not cost_refusal(game, mate, option.pay)]
            offers += [replace(offer, label=f"{name}: {clause(offer.label)}", payer=name) for name in able]
        elif not cost_refusal(game, payer_of(game.state, cause), option.pay):
            offers.append(offer)
    return offers


@does(fx.ChooseOne)
def choose(game: CardGame, effect: fx.ChooseOne, cause: Cause) -> Outcome:
    return ask(cause, "choose, or pass." if effect.may else "choose.", _offers(game, effect, cause), effect.may)


@idles(fx.ChooseOne)
def _has_no_option(game: CardGame, effect: fx.ChooseOne, cause: Cause) -> bool:
    return not _offers(game, effect, cause)


def soldiers_for(state: CardState, effect: fx.ForSoldiers, cause: Cause) -> list[Soldier]:
    ahead = [soldier.space for soldier in sorted(state.team, key=lambda soldier: soldier.space * state.direction)] or [
        0
    ]
    space = {"here": cause.space, "front-most": ahead[-1], "rear-most": ahead[0]}.get(effect.where)
    return [
        soldier
        for soldier in state.team
        if space in (None, soldier.space) and not (effect.other and soldier.name == cause.user)
        if not effect.kinds or soldier.card.kind in effect.kinds
    ]


def for_those(cause: Cause, *soldiers: Soldier) -> Cause:
    return replace(cause, soldiers=names_of(soldiers), space=soldiers[0].space, selected=True, on_space=False)


def _served(game: CardGame, effect: fx.ForSoldiers, cause: Cause) -> list[Soldier]:
    """The Soldiers on whom the effects would do something."""
    soldiers = soldiers_for(game.state, effect, cause)
    return [soldier for soldier in soldiers if not would_do_nothing(game, effect.effects, for_those(cause, soldier))]


@does(fx.ForSoldiers)
def for_soldiers(game: CardGame, effect: fx.ForSoldiers, cause: Cause) -> Outcome:
    if effect.times > 1:
        return [EffectStep(replace(effect, times=1), cause)] * effect.times
    soldiers = _served(game, effect, cause)
    if not soldiers:
        return None
    if effect.pick == "together":
        return steps_of(effect.effects, for_those(cause, *soldiers))
    steps = {soldier.name: steps_of(effect.effects, for_those(cause, soldier)) for soldier in soldiers}
    return _pick(game, effect.pick, steps, cause, "Soldier")


@idles(fx.ForSoldiers)
def _serves_nobody(game: CardGame, effect: fx.ForSoldiers, cause: Cause) -> bool:
    return not _served(game, effect, cause)


def _pick(game: CardGame, pick: str, steps: dict[str, list[EffectStep]], cause: Cause, what: str) -> Outcome:
    if pick == "one":
        return ask(cause, f"which {what}?", [Offer(name, tuple(each)) for name, each in steps.items()])
    if pick == "random":
        return steps[at_random(game, list(steps), f"Random {what} for {cause.source}")]
    return [step for each in steps.values() for step in each]


def hostiles_for(game: CardGame, effect: fx.ForHostiles, cause: Cause) -> list[Cause]:
    """A cause for each Hostile on which the effects would work."""
    causes = []
    for hostile in game.state.hostiles:
        is_there = {
            "any": True,
            "here": hostile.space == cause.space,
            "targeting": hostile.target in cause.soldiers,
            "in-range": will_attack(game, hostile),
        }[effect.where]
        situation = Situation(traits_of(game.state, hostile.space), abs(hostile.space - cause.space))
        if not is_there or (effect.pick == "this" and hostile.id != cause.subject):
            continue
        if effect.when is None or (
            holds(effect.when, about(game.state, hostile, situation))
            and table_holds(game.state, effect.when, game.state.named(cause.soldiers), hostile.space, None)
        ):
            causes.append(replace(cause, on=hostile.name, subject=hostile.id))
    return [each for each in causes if not would_do_nothing(game, effect.effects, each)]


@does(fx.ForHostiles)
def for_hostiles(game: CardGame, effect: fx.ForHostiles, cause: Cause) -> Outcome:
    times = {each.id: each.active + each.suppressed if effect.reticles else 1 for each in game.state.hostiles}
    causes = hostiles_for(game, effect, cause)
    steps = {each.on: steps_of(effect.effects, each) * times[each.subject] for each in causes}
    return _pick(game, effect.pick, steps, cause, "Hostile") if steps else None


@idles(fx.ForHostiles)
def _finds_no_hostile(game: CardGame, effect: fx.ForHostiles, cause: Cause) -> bool:
    return not hostiles_for(game, effect, cause)


@idles(fx.If)
def fails(game: CardGame, effect: fx.If, cause: Cause) -> bool:
    state = game.state
    situation = cause.situation or Situation(traits_of(state, cause.space))
    if hostile := state.hostile_with(cause.subject):
        situation = about(state, hostile, situation)
    soldiers = state.named(cause.soldiers)
    return not (holds(effect.when, situation) and table_holds(state, effect.when, soldiers, cause.space, cause.timing))


@does(fx.If)
def only_if(game: CardGame, effect: fx.If, cause: Cause) -> Outcome:
    return None if fails(game, effect, cause) else steps_of(effect.effects, cause)


@does(fx.Later)
def later(game: CardGame, effect: fx.Later, cause: Cause) -> None:
    steps = tuple(steps_of(effect.effects, replace(cause, timing=effect.at, situation=None, untested=None)))
    soldier = cause.soldiers[0] if len(cause.soldiers) == 1 else None
    game.state.lasting += (Lasting(cause.source, "later", "mission", soldier=soldier, steps=steps),)


def tester(state: CardState, effect: fx.Check, cause: Cause) -> Soldier | None:
    able = [soldier for soldier in state.named(cause.soldiers) if number_for(soldier, effect.skill)]
    return min(
        able, key=lambda each: number_for(each, effect.skill) - bonus_to(state, each, effect.skill), default=None
    )


@idles(fx.Check)
def _has_no_tester(game: CardGame, effect: fx.Check, cause: Cause) -> bool:
    return tester(game.state, effect, cause) is None


@does(fx.Check)
def check(game: CardGame, effect: fx.Check, cause: Cause) -> Outcome:
    """If no Soldier has a number for the skill, the test fails without a roll."""
    soldier, skill = tester(game.state, effect, cause), effect.skill
    if soldier and passes(game, soldier, skill, skill.title(), number_for(soldier, skill), "ENV-3", effect.modifier):
        return steps_of(effect.effects, replace(cause, soldiers=(soldier.name,)))
    if soldier is None:
        game.record(Note(f"Nobody who is tested has a {skill.title()} number, so the test fails", rule="ENV-3"))
    return steps_of(effect.failure, cause)
