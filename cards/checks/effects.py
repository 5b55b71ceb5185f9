"""Whether an effect makes sense where it is printed. One that does not would be ignored in play."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from cards import effects as fx
from cards import kinds as k
from cards.checks.faults import Flaw
from cards.terms import ABOUT_A_HOSTILE, ATTACK_STATS, HOSTILE_ROLL, HOSTILE_TURN, Timing

MAX_NESTING = 4
MAX_EFFECTS = 100
OF_HOSTILES = ("attack", "cover-roll", "cover")  # The only numbers that a Hostile has too.
CONDITIONS = ("range", "modes", "weapon", "location", "target", "value")
OF_THE_TABLE = ("soldier", "first", "hostiles", "timer")  # Any moment can test these, but a modifier cannot.

# The (stat, side) pairs that each moment reads, and the parts of a condition that it can test.
SOLDIER_ATTACK = {
    *((stat, "soldiers") for stat in ATTACK_STATS),
    ("cover", "hostiles"),
}
HOSTILE_ATTACK = {
    *((stat, "hostiles") for stat in ("attack", "cover-roll", "fixed-attack", "fixed-cover")),
    ("cover", "soldiers"),
}
MOVE = {(stat, "soldiers") for stat in ("movement", "entrance", "penalties")}
READ_AT = {
    "attack": {*SOLDIER_ATTACK, ("actions", "soldiers")},
    "entrance": {*MOVE, ("actions", "soldiers")},
    **dict.fromkeys(HOSTILE_TURN, HOSTILE_ATTACK),
}
TESTED_IN_HOSTILE_ATTACK = ("range", "weapon", "location", "target", "value")
TESTED_AT: dict[str, Sequence[str]] = {
    **dict.fromkeys(get_args(Timing), ("location",)),
    **dict.fromkeys(ABOUT_A_HOSTILE, ("location", "target", "value")),
    **dict.fromkeys(("attack", "kill"), CONDITIONS),
    "attack-step": (),
    **dict.fromkeys(HOSTILE_ROLL, TESTED_IN_HOSTILE_ATTACK),
}


class Setting(NamedTuple):
    """What is available to an effect at the place where it is printed."""

    timing: str = "turn"
    user: bool = False  # A Soldier plays or uses the card, or holds it as its trigger is set off.
    upgrades: bool = False
    hostile: bool = False  # The effect has a Hostile to act on.
    aim: bool = False  # The player names what it is played on.
    depth: int = 1


def sense_flaws(card: k.Card) -> Iterator[Flaw]:
    for index, modifier in enumerate(card.always, 1):
        if problem := standing_problem(card, modifier):
            yield Flaw(f"always[{index}]", problem)
    if len(card.every_effect) > MAX_EFFECTS:
        yield Flaw("effects", f"more than the limit of {MAX_EFFECTS} effects on a card.")
        return
    keyword = isinstance(card, k.KeywordCard)  # It may be printed on any kind of card.
    on_hostile = keyword or isinstance(card, k.HostileCard) or getattr(card, "stays", None) == "hostile"
    held = keyword or isinstance(card, k.Playable)
    if isinstance(card, k.Playable):
        yield from _use_flaws(card, card)
    else:
        yield from _resolved_flaws(card.effects, "effects", Setting(hostile=on_hostile))
    for index, power in enumerate(card.powers, 1):
        yield from (Flaw(f"abilities[{index}].{flaw.field}", flaw.problem) for flaw in _use_flaws(power, card))
    for index, trigger in enumerate(card.triggers, 1):
        setting = Setting(
            trigger.at, user=held or trigger.at == "kill", hostile=on_hostile or trigger.at in ABOUT_A_HOSTILE
        )
        yield from _condition_flaws(trigger.when, trigger.at, f"triggers[{index}].when")
        yield from _resolved_flaws(trigger.effects, f"triggers[{index}].effects", setting)
    for field in ("triggers", "abilities"):
        if getattr(card, field) and (idle := _never_stays(card)):
            yield Flaw(field, idle)
    if card.abilities and isinstance(card, k.HostileCard):
        yield Flaw("abilities", "only Soldiers use abilities; give a Hostile 'triggers'.")
    if isinstance(card, k.EventCard) and (card.target and card.stays != "location"):
        yield Flaw("target", 'only an Event with stays = "location" can be attacked.')


def _never_stays(card: k.Card) -> str | None:
    if isinstance(card, k.ActionCard) and card.retain is None and "retain" not in card.unknown:
        return "an Action card without 'retain' never stays in play; put this under 'effects'."
    if isinstance(card, k.EventCard) and card.stays is None:
        return "an Event without 'stays' never stays in play; put this under 'effects'."
    return None


def _condition_flaws(when: fx.Condition | None, timing: str, path: str) -> Iterator[Flaw]:
    for part in _parts(when):
        if part not in (*TESTED_AT[timing], *OF_THE_TABLE):
            yield Flaw(f"{path}.{part}", f"cannot be tested at timing '{timing}'.")


def _use_flaws(card: k.Playable, owner: k.Card) -> Iterator[Flaw]:
    """`card` is the owner itself, or one of its abilities."""
    if "timing" not in card.unknown:
        setting = Setting(card.timing, user=True, upgrades=True, hostile=card.timing in ABOUT_A_HOSTILE, aim=True)
        yield from _resolved_flaws(card.effects, "effects", setting)
        yield from _condition_flaws(card.when, card.timing, "when")
        if card.pay.actions and card.timing in HOSTILE_TURN:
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
        for field, part in effect.parts().items():
            yield from _resolved_flaws(part, f"{here}.{field}", _within(effect, setting))


def _within(effect: fx.Effect, setting: Setting) -> Setting:
    setting = setting._replace(depth=setting.depth + 1)
    match effect:
        case fx.PayOr():
            return Setting(hostile=setting.hostile, depth=setting.depth)
        case fx.ForHostiles():
            return setting._replace(hostile=True)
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
        return f"'{name}' answers a Hostile's attack, so timing must be {', '.join(effect.timings)}, not '{timing}'."
    match effect:
        case fx.Grant(now=False) if timing in (*HOSTILE_TURN, "turn-end", "hostile-turn-end"):
            return f"a grant ends with the Soldier turn, so it does nothing at timing '{timing}'."
        case fx.Find(points=0, card=""):
            return "'find' needs points or a card."
        case fx.ChooseOne() if any(option.pay.counters or option.pay.expend for option in effect.options):
            return "an option cannot be paid with the card or its counters; make it an ability."
        case fx.Add() if effect.whom != "holder":
            return "'whom' counts only under 'always'; put this within 'soldiers'."
        case fx.StopReinforcements(where=None) if timing in HOSTILE_TURN:
            return f"reinforcements are drawn before timing '{timing}'."
        case fx.PayOr(effects=()) | fx.RollTable(table=()):
            return f"'{name}' holds no effects."
        case fx.RollTable():
            rolls = [row.roll for row in effect.table]
            if len(set(rolls)) < len(rolls):
                return f"overlapping rows: two start at {max(rolls, key=rolls.count)}."
            return f"a d10 never reaches {max(rolls)}." if max(rolls) > 10 and not effect.plus else ""
        case fx.Add() | fx.Ignore() | fx.FixRoll() | fx.Spray():
            return _modifier_problem(effect) or _timing_problem(effect, timing)
    return ""


def _reads(modifier: fx.Modifier) -> set[tuple[str, str]]:
    bonus = fx.bonus_of("", modifier)
    return {(bonus.stat, side) for side in ("soldiers", "hostiles") if bonus.side in (side, "both")}


def _is_laid(modifier: fx.Modifier) -> bool:
    """Whether the modifier applies to spaces of the route, whoever holds the card."""
    return isinstance(modifier, fx.Add) and (modifier.where != "this" or modifier.to == "hostile-value")


def _timing_problem(modifier: fx.Modifier, timing: str) -> str:
    if _is_laid(modifier) or getattr(modifier, "lasts", "usual") != "usual":
        return ""
    if isinstance(modifier, fx.FixRoll) and modifier.side == "hostiles" and timing not in HOSTILE_ROLL:
        return f"a Hostile's roll is fixed at timing {', '.join(HOSTILE_ROLL)}, not '{timing}'."
    if timing in READ_AT and not _reads(modifier) & READ_AT[timing]:
        bonus = fx.bonus_of("", modifier)
        return f"nothing at timing '{timing}' reads '{bonus.stat}' of the side '{bonus.side}'."
    return ""


def _parts(when: fx.Condition | None) -> list[str]:
    blank = fx.Condition()
    return [part for part in (*CONDITIONS, *OF_THE_TABLE) if when and getattr(when, part) != getattr(blank, part)]


def _modifier_problem(modifier: fx.Modifier, on_hostile: bool = False) -> str:
    if isinstance(modifier, fx.FixRoll):
        sides = 10 if modifier.roll == "attack" else 6
        values = modifier.value if isinstance(modifier.value, tuple) else (modifier.value,)
        return "" if all(1 <= value <= sides for value in values) else f"the value must be a face of a d{sides}."
    reads = _reads(modifier)
    if isinstance(modifier, fx.Add):
        if modifier.side == "hostiles" and modifier.to not in (*OF_HOSTILES, "hostile-value"):
            return f"Hostiles have no '{modifier.to}'."
        reads = {(modifier.to, "hostiles")} if on_hostile else reads
    tested = (
        CONDITIONS if reads & SOLDIER_ATTACK else TESTED_IN_HOSTILE_ATTACK if reads & HOSTILE_ATTACK else ("location",)
    )
    untested = [part for part in _parts(modifier.when) if part not in tested]
    return f"its condition never holds: '{untested[0]}' is not known when this is counted." if untested else ""


def standing_problem(card: k.Card, modifier: fx.Modifier) -> str:
    """Why an entry of `always` would do nothing on this card."""
    stat = fx.bonus_of("", modifier).stat
    if fx.has_brackets(modifier) and not (
        isinstance(card, k.Playable | k.KeywordCard) and isinstance(modifier, fx.Add)
    ):
        return "has an upgraded value, but nobody can upgrade it here."
    if problem := _never_stays(card):
        return problem
    if getattr(modifier, "whom", "holder") != "holder" and not isinstance(card, k.Playable | k.KeywordCard):
        return "'whom' counts only on a Soldier's cards; here, use 'where'."
    if isinstance(card, k.HostileCard) and stat == "hostile-value" and getattr(modifier, "where", "") == "every":
        return ""
    if isinstance(card, k.Playable | k.HostileCard) and _is_laid(modifier):
        return "only a card of the route changes Locations while in play; put this under 'effects'."
    if isinstance(card, k.HostileCard) and stat not in (*OF_HOSTILES, "fixed-attack", "fixed-cover"):
        return f"a Hostile's text is about itself, and it has no '{stat}'."
    if isinstance(card, k.PlaceCard) and stat == "penalties":
        return "only a Soldier's own cards ignore Entrance penalties."
    if isinstance(card, k.MissionCard) and stat == "hostile-value" and getattr(modifier, "where", "") == "this":
        return "no Hostiles are drawn for the Mission; set 'where' to 'next' or 'every'."
    return _modifier_problem(modifier, isinstance(card, k.HostileCard))
