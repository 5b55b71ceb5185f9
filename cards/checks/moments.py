"""Effects that cannot happen at their moment. A pack with one still loads and plays, so only a check names them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cards import effects as fx
from cards import kinds as k
from cards.checks.faults import Flaw
from cards.terms import SPACE_STATS

NO_HOSTILE_HERE = ("cleared", "vacated")
TOO_LATE = "at timing 'downed' the Soldier has already left play, so '{}' cannot reach them."


class EffectMoment(NamedTuple):
    timing: str
    soldier_gone: bool = False  # The effects would happen to the Soldier who is Downed.
    hostile_gone: bool = False  # The Hostile in question is the one that is eliminated.
    aimed: bool = False  # The player names what the card is played on.
    picked: bool = False  # An outer effect has picked the Soldiers.


def moment_flaws(card: k.Card) -> Iterator[Flaw]:
    uses = [(f"abilities[{index}].", power) for index, power in enumerate(card.powers, 1)]
    for path, use in [("", card), *uses] if isinstance(card, k.Playable) else uses:
        if isinstance(use, k.Playable) and "timing" not in use.unknown:
            moment = EffectMoment(use.timing, hostile_gone=use.timing == "eliminated", aimed=True)
            yield from _flaws(use.effects, f"{path}effects", moment)
            yield from _condition_flaws(use.when, f"{path}when", use.timing)
    for index, trigger in enumerate(card.triggers, 1):
        path = f"triggers[{index}]"
        if trigger.at == "start" and not _is_there_at_the_start(card):
            yield Flaw(f"{path}.at", "this kind of card is not yet in play at timing 'start'.")
        # With `anywhere`, a held card's effects are for its holder, and a Hostile's for itself.
        soldier_gone = trigger.at == "downed" and not (trigger.anywhere and isinstance(card, k.Playable))
        hostile_gone = trigger.at == "eliminated" and not (trigger.anywhere and isinstance(card, k.HostileCard))
        yield from _flaws(trigger.effects, f"{path}.effects", EffectMoment(trigger.at, soldier_gone, hostile_gone))
        yield from _condition_flaws(trigger.when, f"{path}.when", trigger.at)


def _is_there_at_the_start(card: k.Card) -> bool:
    return not isinstance(card, k.LocationCard | k.HostileCard | k.EventCard | k.ActionCard)


def _condition_flaws(when: fx.Condition | None, path: str, timing: str) -> Iterator[Flaw]:
    if when and when.hostiles and timing in NO_HOSTILE_HERE:
        yield Flaw(f"{path}.hostiles", f"never holds: the Location has no Hostile at timing '{timing}'.")


def _flaws(effects: Sequence[fx.Effect], path: str, moment: EffectMoment) -> Iterator[Flaw]:
    for index, effect in enumerate(effects, 1):
        if problem := _problem(effect, moment):
            yield Flaw(f"{path}[{index}]", problem)
            continue
        for field, part in effect.parts().items():
            yield from _flaws(part, f"{path}[{index}].{field}", _within(effect, moment))


def _within(effect: fx.Effect, moment: EffectMoment) -> EffectMoment:
    match effect:
        case fx.ForSoldiers():
            return moment._replace(soldier_gone=False, picked=True)
        case fx.ForHostiles():
            return moment._replace(hostile_gone=False)
        case fx.ForLocations():
            return moment._replace(picked=True)
        case fx.Later():
            return moment._replace(timing=effect.at, picked=True)
    return moment


def _problem(effect: fx.Effect, moment: EffectMoment) -> str:
    name, timing = effect.__struct_config__.tag, moment.timing
    if isinstance(effect, fx.Heal) and timing == "downed" and not moment.picked:
        return (
            f"{TOO_LATE.format(name)} To save them, use timing 'wounds' or 'falling'; to heal another, use 'soldiers'."
        )
    if isinstance(effect, fx.Heal) and timing == "falling" and not moment.picked:
        return "a Soldier at Health 0 cannot be healed; use 'survive'."
    if moment.soldier_gone and effect.needs == "soldier":
        return f"{TOO_LATE.format(name)} For the others, put it within 'soldiers'."
    on_it = isinstance(effect, fx.OnHostile) or (isinstance(effect, fx.Aimed) and not moment.aimed)
    if moment.hostile_gone and (on_it or (isinstance(effect, fx.ForHostiles) and effect.pick == "this")):
        return f"at timing 'eliminated' the Hostile has already left play, so '{name}' cannot reach it."
    if (
        isinstance(effect, fx.ForHostiles)
        and effect.where == "here"
        and timing in NO_HOSTILE_HERE
        and not moment.picked
    ):
        return f"the Location has no Hostile at timing '{timing}'."
    if timing == "hostile-turn-end" and _ends_with_the_turn(effect):
        return f"'{name}' lasts for this turn, which is over at timing '{timing}'. Put it within 'later'."
    if timing == "turn-end" and _is_for_the_soldier_turn(effect):
        return f"this bonus serves the Soldier turn, which is over at timing '{timing}'. Put it within 'later'."
    return ""


def _ends_with_the_turn(effect: fx.Effect) -> bool:
    if isinstance(effect, fx.Add):
        on_space = effect.where != "this" or effect.to in ("hostile-value", "reinforcements")
        return effect.lasts == "turn" or (effect.lasts == "usual" and not on_space)
    if isinstance(effect, fx.StopReinforcements):
        return effect.where is None
    if isinstance(effect, fx.Ignore | fx.Spray | fx.SuppressKills | fx.Ban):
        return effect.lasts == "turn" or (
            effect.lasts != "mission"
            and fx.reach_of(effect) == "this"
            and fx.bonus_of("", effect).stat not in SPACE_STATS
        )
    return isinstance(effect, fx.Shield | fx.Hold | fx.FixRoll) or (
        isinstance(effect, fx.Alter) and effect.lasts == "turn"
    )


def _is_for_the_soldier_turn(effect: fx.Effect) -> bool:
    """An attack can still be granted in the Hostile turn, but an Action or a Move cannot be bought."""
    return isinstance(effect, fx.Add) and effect.to in ("actions", "movement", "moves") and effect.lasts != "mission"
