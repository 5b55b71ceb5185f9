"""Whether an effect makes sense where it is printed. One that does not would be ignored in play."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from cards import effects as fx
from cards import kinds as k
from cards.checks.faults import Flaw
from cards.checks.modifiers import (
    OF_A_HOSTILE,
    OF_A_HOSTILE_ATTACK,
    OF_AN_ATTACK,
    played_problem,
    standing_problem,
    why_it_never_stays,
)
from cards.notation import bracketed
from cards.terms import ABOUT_A_HOSTILE, HOSTILE_TURN, OF_THE_TABLE, Timing, parts_of

MAX_NESTING = 4
MAX_EFFECTS = 100
TESTED_AT: dict[str, Sequence[str]] = {
    **dict.fromkeys(get_args(Timing), ("location",)),
    **dict.fromkeys(ABOUT_A_HOSTILE, OF_A_HOSTILE),
    "attack": OF_AN_ATTACK,
    **dict.fromkeys(("rolled", "kill"), (*OF_AN_ATTACK, "natural")),
    "eliminated": ("location", "target", "value", "quarry", "fresh", "only_by"),
    "attack-step": (),
    "before-roll": OF_A_HOSTILE_ATTACK,
    **dict.fromkeys(("after-roll", "wounds"), (*OF_A_HOSTILE_ATTACK, "natural", "downs")),
}


class Setting(NamedTuple):
    """What is available to an effect at the place where it is printed."""

    timing: str = "turn"
    user: bool = False  # A Soldier plays or uses the card, or holds it as its trigger is set off.
    upgrades: bool = False
    hostile: bool = False  # The effect has a Hostile to act on.
    aim: bool = False  # The player names what it is played on.
    depth: int = 1
    event: bool = False  # It is on an Event that is still in play.
    on_space: bool = False  # It is within `locations`, so a modifier lies on the space.


def sense_flaws(card: k.Card) -> Iterator[Flaw]:
    for index, modifier in enumerate(card.always, 1):
        if problem := standing_problem(card, modifier):
            yield Flaw(f"always[{index}]", problem)
    if len(card.every_effect) > MAX_EFFECTS:
        yield Flaw("effects", f"more than the limit of {MAX_EFFECTS} effects on a card.")
        return
    keyword = isinstance(card, k.KeywordCard)  # It may be printed on any kind of card.
    on_hostile = keyword or isinstance(card, k.HostileCard) or getattr(card, "stays", None) == "hostile"
    held, stays = keyword or isinstance(card, k.Playable), _stays(card)
    if isinstance(card, k.Playable):
        yield from _use_flaws(card, card)
    else:
        yield from _resolved_flaws(card.effects, "effects", Setting(hostile=on_hostile, event=stays))
    for index, power in enumerate(card.powers, 1):
        yield from (Flaw(f"abilities[{index}].{flaw.field}", flaw.problem) for flaw in _use_flaws(power, card))
    for index, trigger in enumerate(card.triggers, 1):
        setting = Setting(
            trigger.at,
            user=held or trigger.at in ("kill", "rolled"),
            hostile=on_hostile or trigger.at in ABOUT_A_HOSTILE,
            event=stays,
        )
        yield from _condition_flaws(trigger.when, trigger.at, f"triggers[{index}].when")
        yield from _resolved_flaws(trigger.effects, f"triggers[{index}].effects", setting)
    for field in ("triggers", "abilities"):
        if getattr(card, field) and (idle := why_it_never_stays(card)):
            yield Flaw(field, idle)
    if card.abilities and isinstance(card, k.HostileCard):
        yield Flaw("abilities", "only Soldiers use abilities; give a Hostile 'triggers'.")
    if isinstance(card, k.EventCard) and (card.target and card.stays != "location"):
        yield Flaw("target", 'only an Event with stays = "location" can be attacked.')
    if isinstance(card, k.EventCard) and card.reward:
        if not (card.target or any(isinstance(each, fx.DiscardEvent) for each in card.every_effect)):
            yield Flaw("reward", "is never given: the Event has no 'target' and no 'discard-event'.")
        yield from _resolved_flaws(card.reward, "reward", Setting(hostile=on_hostile))
    if isinstance(card, k.Guarded) and card.obstacle:
        yield from _obstacle_flaws(card, card.obstacle)
    yield from _sharing_flaws(card)


def _stays(card: k.Card) -> bool:
    return isinstance(card, k.KeywordCard) or (isinstance(card, k.EventCard) and card.stays is not None)


def _obstacle_flaws(card: k.Guarded, obstacle: k.Obstacle) -> Iterator[Flaw]:
    if isinstance(card, k.MissionCard):
        yield Flaw("obstacle", "only a Location, an Objective or a Hostile brings an obstacle.")
    if not (obstacle.target or obstacle.test):
        yield Flaw("obstacle", "can never be overcome: give it a 'target', a 'test' or both.")
    if obstacle.modifier and not obstacle.test:
        yield Flaw("obstacle.modifier", "does nothing without a 'test'.")
    for index, modifier in enumerate(obstacle.always, 1):
        is_shared = fx.sharing_of(modifier) != "holder"
        if problem := "an obstacle has no aura." if is_shared else standing_problem(card, modifier):
            yield Flaw(f"obstacle.always[{index}]", problem)
    yield from _resolved_flaws(obstacle.reward, "obstacle.reward", Setting(hostile=isinstance(card, k.HostileCard)))


def _sharing_flaws(card: k.Card) -> Iterator[Flaw]:
    for index, ability in enumerate(card.abilities, 1):
        if isinstance(card, k.Playable) and ability.each:
            yield Flaw(f"abilities[{index}].each", "counts only on a card that no Soldier holds.")
        if (
            isinstance(card, k.Playable)
            and ability.reach
            and (ability.pay.expend or ability.pay.counters or ability.uses)
        ):
            yield Flaw(
                f"abilities[{index}].reach", "another Soldier cannot use up the holder's card, counters or uses."
            )
        if ability.each and not ability.uses:
            yield Flaw(f"abilities[{index}].each", "does nothing without 'uses'.")


def _picking_flaws(effect: fx.ForHostiles | fx.ForLocations, path: str) -> Iterator[Flaw]:
    tested = OF_AN_ATTACK if isinstance(effect, fx.ForHostiles) else ("location",)
    for part in parts_of(effect.when):
        if part not in (*tested, *OF_THE_TABLE):
            yield Flaw(f"{path}.{part}", f"cannot be tested by '{effect.__struct_config__.tag}'.")


def _condition_flaws(when: fx.Condition | None, timing: str, path: str) -> Iterator[Flaw]:
    for part in parts_of(when):
        if part not in (*TESTED_AT[timing], *OF_THE_TABLE):
            yield Flaw(f"{path}.{part}", f"cannot be tested at timing '{timing}'.")


def _use_flaws(card: k.Playable, owner: k.Card) -> Iterator[Flaw]:
    """`card` is the owner itself, or one of its abilities."""
    if "timing" not in card.unknown:
        setting = Setting(
            card.timing, user=True, upgrades=True, hostile=card.timing in ABOUT_A_HOSTILE, aim=True, event=_stays(owner)
        )
        yield from _resolved_flaws(card.effects, "effects", setting)
        yield from _condition_flaws(card.when, card.timing, "when")
        if (card.pay.actions or card.pay.team_actions) and card.timing in HOSTILE_TURN:
            yield Flaw("pay.actions", f"can never be paid: Soldiers have no Actions at timing '{card.timing}'.")
    if card.pay.counters and "counters" not in owner.unknown and not isinstance(owner, k.KeywordCard):
        if not isinstance(owner, k.EquipmentCard):
            yield Flaw("pay.counters", "only equipment has counters to spend.")
        elif card.pay.counters > owner.counters:
            yield Flaw("pay.counters", f"can never be paid: the card has {owner.counters} counters.")
    if card.pay.expend and isinstance(owner, k.PlaceCard | k.SoldierCard | k.SituationCard):
        yield Flaw("pay.expend", "this kind of card cannot be expended.")
    if card.repeats and card.pay == k.FREE and not card.uses and card.timing == "turn":
        yield Flaw("repeats", "needs a price or a number of uses, or it would work without end.")
    redirects = any(isinstance(each, fx.Redirect) for each in fx.walk(card.effects))
    if bool(card.lowers) + redirects + bool(card.aimed) > 1:
        yield Flaw("effects", "a card is played on one thing: a Hostile, a Location, or a Soldier to redirect to.")


def _resolved_flaws(effects: Sequence[fx.Effect], path: str, setting: Setting) -> Iterator[Flaw]:
    if setting.depth > MAX_NESTING:
        yield Flaw(path, f"effects are nested deeper than the limit of {MAX_NESTING}.")
        return
    for index, effect in enumerate(effects, 1):
        here = f"{path}[{index}]"
        if problem := _resolved_problem(effect, setting):
            yield Flaw(here, problem)
        if isinstance(effect, fx.If):
            yield from _condition_flaws(effect.when, setting.timing, f"{here}.when")
        elif isinstance(effect, fx.ForHostiles | fx.ForLocations):
            yield from _picking_flaws(effect, f"{here}.when")
        for field, part in effect.parts().items():
            yield from _resolved_flaws(part, f"{here}.{field}", _within(effect, setting))


def _within(effect: fx.Effect, setting: Setting) -> Setting:
    setting = setting._replace(depth=setting.depth + 1)
    match effect:
        case fx.PayOr():
            return Setting(hostile=setting.hostile, depth=setting.depth, event=setting.event)
        case fx.ForHostiles():
            return setting._replace(hostile=True)
        case fx.ForLocations() | fx.ForSoldiers():
            return setting._replace(on_space=isinstance(effect, fx.ForLocations))
        case fx.Later():
            return setting._replace(timing=effect.at)
    return setting


def _resolved_problem(effect: fx.Effect, setting: Setting) -> str:
    name, timing = effect.__struct_config__.tag, setting.timing
    aimless = isinstance(effect, fx.Aimed) and not setting.aim
    if aimless and not setting.hostile and setting.user:
        return f"'{name}' needs a Hostile: put it within 'hostiles'."
    if (effect.needs == "user" and not setting.user and not (aimless and setting.hostile and setting.depth > 1)) or (
        isinstance(effect, fx.Redirect | fx.Cancel) and not setting.aim and (timing == "turn" or effect.needs == "user")
    ):
        return f"'{name}' needs a Soldier who plays or uses the card, and here there is none."
    if (effect.needs == "hostile" or getattr(effect, "pick", "") == "this") and not setting.hostile:
        return f"'{name}' needs a Hostile: put it within 'hostiles', or give it a moment that is about one."
    if not setting.upgrades and fx.has_brackets(effect):
        return "has an upgraded value, but nobody can upgrade it here."
    if effect.timings and timing not in effect.timings:
        answers = {"survive": "a Soldier's fall", "reroll": "a roll"}.get(str(name), "a Hostile's attack")
        return f"'{name}' answers {answers}, so timing must be {', '.join(effect.timings)}, not '{timing}'."
    match effect:
        case fx.Grant(now=False) if timing in (*HOSTILE_TURN, "turn-end", "hostile-turn-end"):
            return f"a grant ends with the Soldier turn, so it does nothing at timing '{timing}'."
        case fx.Find(points=0, card=""):
            return "'find' needs points or a card."
        case fx.ChooseOne() if any(option.pay.counters or option.pay.expend for option in effect.options):
            return "an option cannot be paid with the card or its counters; make it an ability."
        case fx.Grant(now=True, action="engage"):
            return "a free Engage cannot be taken at once; leave out 'now'."
        case fx.DiscardEvent() | fx.Alter(lasts="card") if not setting.event:
            return f"'{name}' refers to its own Event, and here no Event stays in play."
        case fx.Alter() if not effect.changes:
            return "'alter' changes nothing."
        case fx.Look() if effect.discard > effect.amount:
            return "cannot discard more cards than it looks at."
        case fx.Survive() if 0 in (bracketed(effect.amount, False), bracketed(effect.amount, True)):
            return "a Soldier needs at least 1 Health to stay in play."
        case fx.StopReinforcements(where=None) if timing in HOSTILE_TURN:
            return f"reinforcements are drawn before timing '{timing}'."
        case fx.PayOr(effects=()) | fx.RollTable(table=()):
            return f"'{name}' holds no effects."
        case fx.RollTable():
            rolls = [row.roll for row in effect.table]
            if len(set(rolls)) < len(rolls):
                return f"overlapping rows: two start at {max(rolls, key=rolls.count)}."
            if min(rolls) < 1 and not effect.minus:
                return f"a roll is never {min(rolls)}: rows start at 1, unless the table has a 'minus'."
            sides = effect.die or 10
            return f"a d{sides} never reaches {max(rolls)}." if max(rolls) > sides and not effect.plus else ""
    return played_problem(effect, timing, setting.on_space) if isinstance(effect, fx.Modifier) else ""
