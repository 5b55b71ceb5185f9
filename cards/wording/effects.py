"""Each effect as the sentence that a card would print."""

from collections.abc import Iterable

from cards import effects as fx
from cards.notation import figure
from cards.wording.terms import MOMENTS, SPACES, price, soldier_kinds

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
    "dice": "Attack dice",
    "engage": "Actions to engage",
    "retain": "Retain costs",
    "support": "Support costs",
    "loadout": "Loadout",
    "reinforcements": "reinforcement draws",
    **{roll: f"{roll.title()} rolls" for roll in ("environ", "pick", "shadow", "hack")},
}
IGNORED = {
    "screening": "screening",
    "penalties": "Hostiles' Entrance penalties",
    "reload": "Reload results",
    "bolt-action": "the discard for Bolt Action",
}
ADDED = {
    "hostile": " for each Hostile card there",
    "killed": " for each killed reticle",
    "turn": " this turn",
    "mission": " for the rest of the mission",
}
SOLDIERS_AT = {
    "any": "",
    "here": " in the Location",
    "front-most": " in the Front-most Location",
    "rear-most": " in the Rear-most Location",
}
HOSTILES_AT = {"any": "", "here": " in the Location", "targeting": " that targets you", "in-range": " that can attack"}


def roll_spans(starts: Iterable[int]) -> list[str]:
    """Turns each row's first roll into the span that a table prints, so 1, 5, 9 gives 4-, 5-8 and 9+."""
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
    """The condition as a phrase that starts with a space. It is empty if there is no condition."""
    if when is None:
        return ""
    parts = [
        f" ({when.weapon} only)" if when.weapon else "",
        f" in {' or '.join(mode.title() for mode in when.modes)} mode" if when.modes else "",
        f" at range {when.range}" if when.range is not None else "",
        f" against {when.target} Hostiles" if when.target else "",
        f" {located} {when.location} Locations" if when.location else "",
        f" of value {when.value}" if when.value is not None else "",
        f" for a {soldier_kinds(when.soldier)}" if when.soldier else "",
        " as the first to enter" if when.first else "",
        "" if when.hostiles is None else f" with {'' if when.hostiles else 'no '}Hostiles there",
        f" while the timer shows {when.timer}" if when.timer is not None else "",
    ]
    return "".join([*parts[1:], parts[0]])


def sentences(effects: Iterable[fx.Effect], owner: str = "your") -> list[str]:
    """Each effect gets a line, and each row of a table an indented one. `owner` says whose numbers change."""
    lines = []
    for effect in effects:
        if isinstance(effect, fx.RollTable):
            lines.append("Roll a d10, with your Healing:" if effect.plus else "Roll a d10:")
            lines += [f"  {span}: {result}" for span, result in _rows(effect, owner)]
        else:
            lines.append(sentence(effect, owner))
    return lines


def _rows(effect: fx.RollTable, owner: str) -> list[tuple[str, str]]:
    rows = sorted(effect.table, key=lambda row: row.roll)
    if rows and rows[0].roll > 1:
        rows.insert(0, fx.RollRow(1))
    results = [" ".join(sentence(each, owner) for each in row.effects) or "No effect." for row in rows]
    return list(zip(roll_spans(row.roll for row in rows), results, strict=True))


def sentence(effect: fx.Effect, owner: str = "your") -> str:
    """An effect words itself, unless its sentence depends on the card's owner or on other effects."""
    match effect:
        case fx.Add():
            return _addition(effect, owner)
        case fx.Ignore():
            return f"Ignore {IGNORED[effect.what]}{condition(effect.when)}."
        case fx.Spray():
            return f"Gain Spray{condition(effect.when)}."
        case fx.FixRoll():
            whose = "the Hostile's" if effect.side == "hostiles" and owner != "its" else owner
            return f"Treat {whose} {effect.roll.title()} roll as {figure(effect.value)}."
        case fx.ChooseOne():
            options = "; or ".join(clause(option_words(option, owner)) for option in effect.options)
            return f"{'You may' if effect.may else 'Choose:'} {options}."
        case fx.ForSoldiers() | fx.ForHostiles() | fx.If() | fx.Later() | fx.Check():
            failure = (
                f" If it fails: {run_on(effect.failure)}" if isinstance(effect, fx.Check) and effect.failure else ""
            )
            return f"{_opening(effect)}: {run_on(effect.effects, owner)}{failure}"
        case fx.RollTable():
            return "Roll a d10 (" + " ".join(f"{span}: {result}" for span, result in _rows(effect, owner)) + ")."
        case fx.PayOr():
            threats = [sentence(each, owner).removesuffix(".") for each in effect.effects]
            return f"Pay {effect.xp} XP, or {' and '.join(text[0].lower() + text[1:] for text in threats)}."
    return effect.sentence()


def run_on(effects: Iterable[fx.Effect], owner: str = "your") -> str:
    return " ".join(sentence(effect, owner) for effect in effects) or "No effect."


def clause(text: str) -> str:
    return text[:1].lower() + text[1:].removesuffix(".")


def option_words(option: fx.EffectOption, owner: str = "your") -> str:
    """The option as one sentence, so that it is plain where each option ends."""
    deeds = " and ".join(clause(sentence(effect, owner)) for effect in option.effects)
    words = ": ".join(filter(None, (price(option.pay) and f"pay {price(option.pay)}", deeds))) or "no effect"
    return f"{words[0].upper()}{words[1:]}."


def _opening(effect: fx.ForSoldiers | fx.ForHostiles | fx.If | fx.Later | fx.Check) -> str:
    picks = {"each": "each", "together": "every", "one": "one", "random": "a random", "this": "that"}
    match effect:
        case fx.ForSoldiers():
            who = f"{'other ' if effect.other else ''}{soldier_kinds(effect.kinds)}{SOLDIERS_AT[effect.where]}"
            return f"For {picks[effect.pick]} {who}" + (f", {effect.times} times" if effect.times > 1 else "")
        case fx.ForHostiles():
            return f"For {picks[effect.pick]} Hostile{HOSTILES_AT[effect.where]}{condition(effect.when)}"
        case fx.If():
            return f"Only{condition(effect.when)}"
        case fx.Later():
            return "Next turn" if effect.at == "turn" else f"Next time, {MOMENTS[effect.at]}"
    return f"Roll for {effect.skill.title()}" + (f" {effect.modifier:+}" if effect.modifier else "")


def _addition(add: fx.Add, owner: str) -> str:
    if add.whom != "holder":
        owner = "all Soldiers'" if add.whom == "team" else "your Location's Soldiers'"
    return _plain_addition(add, owner).removesuffix(".") + ADDED.get(add.per or "", "") + ADDED.get(add.lasts, "") + "."


def _plain_addition(add: fx.Add, owner: str) -> str:
    values = add.amount if isinstance(add.amount, tuple) else (add.amount,)
    if min(values) < 0 and max(values) <= 0:
        lessened = -add.amount if isinstance(add.amount, int) else tuple(-value for value in values)
        start = f"Subtract {figure(lessened)} from"
    else:
        start = f"Add {figure(add.amount)} to"
    if add.to == "hostile-value" or (add.to == "entrance" and (owner != "your" or add.where != "this")):
        only = f" that is {add.when.location}" if add.when and add.when.location else ""
        return f"{start} the {STAT_WORDS[add.to]} of {SPACES[add.where]}{only}."
    laid = owner == "Soldiers'" or add.where != "this"
    sides = {"soldiers": "Soldiers'" if laid else owner, "hostiles": "Hostiles'", "both": "Soldiers' and Hostiles'"}
    whose = owner if owner == "its" else sides[add.side]
    is_narrowed = add.where == "every" and add.when and add.when.location  # The condition says which Locations.
    where = f" in {SPACES[add.where]}" if laid and not is_narrowed else ""
    located = {"attack": "into", "cover-roll": "into", "movement": "to enter", "entrance": "to enter"}.get(add.to, "in")
    return f"{start} {whose} {STAT_WORDS[add.to]}{where}{condition(add.when, located)}."
