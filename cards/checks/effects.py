"""Whether an effect makes sense where it is printed. One that does not would be ignored in play."""

from collections.abc import Iterator, Sequence

from cards import effects as fx
from cards import kinds as k
from cards.checks.faults import Flaw

MAX_NESTING = 4
MAX_EFFECTS = 100
HOSTILE_ROLL = ("before-roll", "after-roll", "wounds")
HOSTILE_TURN = ("attack-step", *HOSTILE_ROLL)
OF_HOSTILES = ("attack", "cover-roll", "cover")  # The only numbers that a Hostile has too.
CONDITIONS = ("range", "modes", "weapon", "location", "target")

# The (stat, side) pairs that each moment reads, and the parts of a condition that it can test.
SOLDIER_ATTACK = {
    *((stat, "soldiers") for stat in ("attack", "cover-roll", "screening", "fixed-attack", "fixed-cover")),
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
TESTED_IN_HOSTILE_ATTACK = ("range", "location", "target")
TESTED_AT: dict[str, Sequence[str]] = {
    "turn": ("location",),
    "attack": CONDITIONS,
    "entrance": ("location",),
    "attack-step": (),
    **dict.fromkeys(HOSTILE_ROLL, TESTED_IN_HOSTILE_ATTACK),
}


def sense_flaws(card: k.Card) -> Iterator[Flaw]:
    for index, modifier in enumerate(card.always, 1):
        if problem := standing_problem(card, modifier):
            yield Flaw(f"always[{index}]", problem)
    if sum(1 for _ in fx.walk(card.effects)) > MAX_EFFECTS:
        yield Flaw("effects", f"more than the limit of {MAX_EFFECTS} effects on a card.")
    elif "timing" not in card.unknown:
        yield from _resolved_flaws(card, card.effects, "effects", isinstance(card, k.Playable), 1)
    if isinstance(card, k.Playable):
        yield from _use_flaws(card)


def _use_flaws(card: k.Playable) -> Iterator[Flaw]:
    if "timing" not in card.unknown:
        for part in _parts(card.when):
            if part not in TESTED_AT[card.timing]:
                yield Flaw(f"when.{part}", f"cannot be tested at timing '{card.timing}'.")
        if card.pay.actions and card.timing in HOSTILE_TURN:
            yield Flaw("pay.actions", f"can never be paid: Soldiers have no Actions at timing '{card.timing}'.")
    if card.pay.counters and "counters" not in card.unknown:
        if not isinstance(card, k.EquipmentCard):
            yield Flaw("pay.counters", "only equipment has counters to spend.")
        elif card.pay.counters > card.counters:
            yield Flaw("pay.counters", f"can never be paid: the card has {card.counters} counters.")
    aims = {type(each) for each in fx.walk(card.effects)} & {fx.LowerEntrance, fx.Redirect}
    if len(aims) + bool(card.aimed) > 1:
        yield Flaw("effects", "a card is played on one thing: a Hostile, a Location, or a Soldier to redirect to.")


def _resolved_flaws(
    card: k.Card, effects: Sequence[fx.Effect], path: str, has_user: bool, depth: int
) -> Iterator[Flaw]:
    if depth > MAX_NESTING:
        yield Flaw(path, f"effects are nested deeper than the limit of {MAX_NESTING}.")
        return
    for index, effect in enumerate(effects, 1):
        here = f"{path}[{index}]"
        if problem := _resolved_problem(card, effect, has_user):
            yield Flaw(here, problem)
        if isinstance(effect, fx.PayOr):
            yield from _resolved_flaws(card, effect.effects, f"{here}.effects", False, depth + 1)
        elif isinstance(effect, fx.RollTable):
            for number, row in enumerate(effect.table, 1):
                yield from _resolved_flaws(card, row.effects, f"{here}.table[{number}].effects", has_user, depth + 1)


def _resolved_problem(card: k.Card, effect: fx.Effect, has_user: bool) -> str:
    name = effect.__struct_config__.tag
    timing = card.timing if has_user and isinstance(card, k.Playable) else "turn"
    if not has_user and isinstance(effect, fx.Aimed | fx.Cancel | fx.Redirect):
        return f"'{name}' needs a Soldier who plays or uses the card, and here there is none."
    if not has_user and fx.has_brackets(effect):
        return "has an upgraded value, but nobody can upgrade it here."
    match effect:
        case fx.Cancel() | fx.Redirect() if timing not in HOSTILE_ROLL:
            return f"'{name}' answers a Hostile's attack, so timing must be {', '.join(HOSTILE_ROLL)}, not '{timing}'."
        case fx.Grant() if timing in HOSTILE_TURN:
            return f"a grant ends with the Soldier turn, so it does nothing at timing '{timing}'."
        case fx.StopReinforcements() if timing in HOSTILE_TURN:
            return f"reinforcements are drawn before timing '{timing}'."
        case fx.PayOr(effects=()) | fx.RollTable(table=()):
            return f"'{name}' holds no effects."
        case fx.RollTable():
            rolls = [row.roll for row in effect.table]
            if len(set(rolls)) < len(rolls):
                return f"overlapping rows: two start at {max(rolls, key=rolls.count)}."
            return f"a d10 never reaches {max(rolls)}." if max(rolls) > 10 else ""
        case fx.Add() | fx.Ignore() | fx.FixRoll():
            return _modifier_problem(effect) or _timing_problem(effect, timing)
    return ""


def _reads(modifier: fx.Modifier) -> set[tuple[str, str]]:
    bonus = fx.bonus_of("", modifier)
    return {(bonus.stat, side) for side in ("soldiers", "hostiles") if bonus.side in (side, "both")}


def _is_laid(modifier: fx.Modifier) -> bool:
    """Whether it belongs to spaces of the route, whoever holds the card."""
    return isinstance(modifier, fx.Add) and (modifier.where != "this" or modifier.to == "hostile-value")


def _timing_problem(modifier: fx.Modifier, timing: str) -> str:
    if _is_laid(modifier):
        return ""
    if isinstance(modifier, fx.FixRoll) and modifier.side == "hostiles" and timing not in HOSTILE_ROLL:
        return f"a Hostile's roll is fixed at timing {', '.join(HOSTILE_ROLL)}, not '{timing}'."
    if timing in READ_AT and not _reads(modifier) & READ_AT[timing]:
        bonus = fx.bonus_of("", modifier)
        return f"nothing at timing '{timing}' reads '{bonus.stat}' of the side '{bonus.side}'."
    return ""


def _parts(when: fx.Condition | None) -> list[str]:
    return [part for part in CONDITIONS if when and getattr(when, part) not in (None, "", ())]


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
    if fx.has_brackets(modifier) and not (isinstance(card, k.Playable) and isinstance(modifier, fx.Add)):
        return "has an upgraded value, but nobody can upgrade it here."
    if isinstance(card, k.ActionCard) and card.retain is None and "retain" not in card.unknown:
        return "an Action card without 'retain' never stays in play; put this under 'effects'."
    if not isinstance(card, k.Place) and _is_laid(modifier):
        return "only a card of the route changes Locations while in play; put this under 'effects'."
    if isinstance(card, k.HostileCard) and stat not in (*OF_HOSTILES, "fixed-attack", "fixed-cover"):
        return f"a Hostile's text is about itself, and it has no '{stat}'."
    if isinstance(card, k.Place) and stat == "penalties":
        return "only a Soldier's own cards ignore Entrance penalties."
    if isinstance(card, k.MissionCard) and stat == "hostile-value" and getattr(modifier, "where", "") == "this":
        return "no Hostiles are drawn for the Mission; set 'where' to 'next' or 'every'."
    return _modifier_problem(modifier, isinstance(card, k.HostileCard))
