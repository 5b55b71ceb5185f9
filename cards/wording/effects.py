"""Each effect as the sentence that a card would print."""

from collections.abc import Iterable
from typing import assert_never

from cards import effects as fx

STAT_WORDS = {
    "attack": "Attack rolls",
    "cover-roll": "Cover rolls",
    "cover": "Cover",
    "movement": "Movement",
    "actions": "Actions",
    "hand-size": "hand size",
    "healing": "Healing",
    "entrance": "Entrance cost",
    "hostile-value": "Hostile value",
}
SPACES = {"this": "this Location", "next": "the next Location", "every": "every Location"}
GRANTS = {"move": "Move", "attack": "Attack", "reload": "Reload", "redraw": "Discard and Draw"}


def figure(amount: int | tuple[int, ...]) -> str:
    return str(amount) if isinstance(amount, int) else f"{amount[0]}[{amount[1]}]"


def counted(amount: int | tuple[int, ...], noun: str) -> str:
    return f"{figure(amount)} {noun}{'' if amount == 1 else 's'}"


def roll_spans(starts: Iterable[int]) -> list[str]:
    """Rising first rolls as a table prints them: 1, 5, 9 gives 4-, 5-8 and 9+."""
    firsts = list(starts)
    spans = []
    for first, following in zip(firsts, [*firsts[1:], None], strict=False):
        if following is None:
            spans.append(f"{first}+")
        elif following - 1 <= first:
            spans.append(str(first))
        else:
            spans.append(f"{following - 1}-" if first == 1 else f"{first}-{following - 1}")
    return spans


def condition(when: fx.Condition | None, located: str = "in") -> str:
    """A phrase that starts with a space, or nothing."""
    if when is None:
        return ""
    parts = [
        f" ({when.weapon} only)" if when.weapon else "",
        f" in {' or '.join(mode.title() for mode in when.modes)} mode" if when.modes else "",
        f" at range {when.range}" if when.range is not None else "",
        f" against {when.target} Hostiles" if when.target else "",
        f" {located} {when.location} Locations" if when.location else "",
    ]
    return "".join([*parts[1:], parts[0]])


def sentences(effects: Iterable[fx.Effect], holder: str = "your") -> list[str]:
    """A line an effect, and an indented one for each row of a table. `holder` is whose numbers change."""
    lines = []
    for effect in effects:
        if isinstance(effect, fx.RollTable):
            lines.append("Roll a d10:")
            lines += [f"  {span}: {result}" for span, result in _rows(effect, holder)]
        else:
            lines.append(sentence(effect, holder))
    return lines


def _rows(effect: fx.RollTable, holder: str) -> list[tuple[str, str]]:
    rows = sorted(effect.table, key=lambda row: row.roll)
    if rows and rows[0].roll > 1:
        rows.insert(0, fx.Row(1))
    results = [" ".join(sentence(each, holder) for each in row.effects) or "No effect." for row in rows]
    return list(zip(roll_spans(row.roll for row in rows), results, strict=True))


def sentence(effect: fx.Effect, holder: str = "your") -> str:
    match effect:
        case fx.Add():
            return _addition(effect, holder)
        case fx.Ignore():
            what = "screening" if effect.what == "screening" else "Hostiles' Entrance penalties"
            return f"Ignore {what}{condition(effect.when)}."
        case fx.FixRoll():
            whose = "the Hostile's" if effect.side == "hostiles" and holder != "its" else holder
            return f"Treat {whose} {effect.roll.title()} roll as {figure(effect.value)}."
        case fx.Grant():
            return f"Perform {counted(effect.amount, GRANTS[effect.action])} without spending an Action."
        case fx.LowerEntrance():
            return f"Reduce a Location's Entrance cost by {figure(effect.amount)}."
        case fx.Strike() | fx.InflictHits() | fx.InflictSuppress():
            return _aimed(effect)
        case fx.Cancel():
            return "Cancel the attack."
        case fx.Redirect():
            return "Redirect the attack to another Soldier."
        case fx.Shield():
            return "Hostiles cannot attack into your Location from outside it this turn."
        case fx.Heal():
            return f"Heal {figure(effect.amount)}."
        case fx.RemoveSuppress():
            return f"Remove {figure(effect.amount)} Suppress."
        case fx.TakeSuppress():
            return f"Suffer {figure(effect.amount)} Suppress."
        case fx.Wound():
            return f"Suffer {counted(effect.amount, 'Wound')}."
        case fx.GainAmmo():
            return f"Gain {figure(effect.amount)} ammo."
        case fx.GainXp():
            return f"Gain {figure(effect.amount)} XP."
        case fx.Draw():
            return f"Draw {counted(effect.amount, 'card')}."
        case fx.FetchLocation():
            return f"Draw {counted(effect.amount, 'Location')}."
        case fx.StopReinforcements():
            return "Do not draw for reinforcements this turn."
        case fx.MoveTimer():
            return f"Move the timer {counted(effect.amount, 'space')} {effect.direction}."
        case fx.RollTable():
            return "Roll a d10 (" + " ".join(f"{span}: {result}" for span, result in _rows(effect, holder)) + ")."
        case fx.PayOr():
            threats = [sentence(each, holder).removesuffix(".") for each in effect.effects]
            return f"Pay {effect.xp} XP, or {' and '.join(text[0].lower() + text[1:] for text in threats)}."
        case _:
            assert_never(effect)


def _addition(add: fx.Add, holder: str) -> str:
    values = add.amount if isinstance(add.amount, tuple) else (add.amount,)
    if min(values) < 0 and max(values) <= 0:
        lessened = -add.amount if isinstance(add.amount, int) else tuple(-value for value in values)
        start = f"Subtract {figure(lessened)} from"
    else:
        start = f"Add {figure(add.amount)} to"
    if add.to == "hostile-value" or (add.to == "entrance" and (holder != "your" or add.where != "this")):
        only = f" that is {add.when.location}" if add.when and add.when.location else ""
        return f"{start} the {STAT_WORDS[add.to]} of {SPACES[add.where]}{only}."
    laid = holder == "Soldiers'" or add.where != "this"
    sides = {"soldiers": "Soldiers'" if laid else holder, "hostiles": "Hostiles'", "both": "Soldiers' and Hostiles'"}
    whose = holder if holder == "its" else sides[add.side]
    where = f" in {SPACES[add.where]}" if laid else ""
    located = {"attack": "into", "cover-roll": "into", "movement": "to enter", "entrance": "to enter"}.get(add.to, "in")
    return f"{start} {whose} {STAT_WORDS[add.to]}{where}{condition(add.when, located)}."


def _aimed(effect: fx.Strike | fx.InflictHits | fx.InflictSuppress) -> str:
    foe = "a Hostile card" + ("" if effect.range is None else f" at range {effect.range}")
    notes = [effect.mode.title()] if effect.mode != "semi" else []
    notes += effect.traits
    if isinstance(effect, fx.Strike):
        start = f"Attack {foe}"
        notes = [f"Hit {figure(effect.hit)}", counted(effect.dice, "Roll"), *notes]
        notes += [f"Penetration {figure(effect.penetration)}"] if effect.penetration else []
    elif isinstance(effect, fx.InflictHits):
        start = f"Inflict {counted(effect.amount, 'Hit')} on {foe}"
    else:
        start = f"Inflict {figure(effect.amount)} Suppress on {foe}"
    notes += ["No XP"] * effect.no_xp + ["Hostiles only"] * effect.hostiles_only
    return f"{start}: {', '.join(notes)}." if notes else f"{start}."
