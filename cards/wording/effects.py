"""Each effect as the sentence that a card would print."""

from collections.abc import Iterable
from itertools import pairwise

from msgspec.structs import replace

from cards import effects as fx
from cards.notation import figure
from cards.wording.conditions import condition as condition
from cards.wording.modifiers import addition, switch
from cards.wording.terms import MOMENTS, price, soldier_kinds

ANY_TOTAL = -99  # A row that starts here takes every total below the next row's.
SOLDIERS_AT = {
    "any": "",
    "here": " in the Location",
    "front-most": " in the Front-most Location",
    "rear-most": " in the Rear-most Location",
}
HOSTILES_AT = {"any": "", "here": " in the Location", "targeting": " that targets you", "in-range": " that can attack"}
LOCATIONS_AT = {
    "every": "{} Location",
    "locations": "{} Location but the Objective",
    "objective": "the Objective",
    "next": "the next Location",
    "here": "this Location",
    "previous": "the previous Location",
    "next-unplaced": "the next Location to be placed",
    "near": "{} Location within 1 space",
    "behind": "{} Location behind this one",
    "unplaced": "{} Location that is yet to be placed",
    "placed": "{} Location in play",
    "front-most": "the Front-most Soldier's Location",
    "rear-most": "the Rear-most Soldier's Location",
}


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


def sentences(effects: Iterable[fx.Effect], owner: str = "your") -> list[str]:
    """Each effect gets a line, and each row of a table an indented one. `owner` says whose numbers change."""
    lines = []
    for effect in effects:
        if isinstance(effect, fx.RollTable):
            lines.append(f"{_roll(effect)}:")
            lines += [f"  {span}: {result}" for span, result in _rows(effect, owner)]
        else:
            lines.append(sentence(effect, owner))
    return lines


def _roll(effect: fx.RollTable) -> str:
    less = f", less your {' and '.join(each.title() for each in effect.minus)}" if effect.minus else ""
    return f"Roll a d{effect.die or 10}{', with your Healing' if effect.plus else ''}{less}"


def _rows(effect: fx.RollTable, owner: str) -> list[tuple[str, str]]:
    rows = sorted(effect.table, key=lambda row: row.roll)
    if rows and rows[0].roll > 1 and not effect.minus:
        rows.insert(0, fx.RollRow(1))
    results = [" ".join(sentence(each, owner) for each in row.effects) or "No effect." for row in rows]
    starts = [row.roll for row in rows]
    return list(zip(_total_spans(starts) if effect.minus else roll_spans(starts), results, strict=True))


def _total_spans(starts: list[int]) -> list[str]:
    """The spans of totals that may be negative, where a dash could be taken for a minus."""
    spans = [f"below {end}" if start == ANY_TOTAL else f"{start} to {end - 1}" for start, end in pairwise(starts)]
    return [*spans, f"{starts[-1]} or more"] if starts else []


def sentence(effect: fx.Effect, owner: str = "your") -> str:
    """An effect words itself, unless its sentence depends on the card's owner or on other effects."""
    match effect:
        case fx.Add():
            return addition(effect, owner)
        case fx.Ignore() | fx.Spray() | fx.SuppressKills() | fx.Ban():
            return switch(effect, owner)
        case fx.FixRoll():
            whose = "the Hostile's" if effect.side == "hostiles" and owner != "its" else owner
            return f"Treat {whose} {effect.roll.title()} roll as {figure(effect.value)}."
        case fx.ChooseOne():
            options = "; or ".join(clause(option_words(option, owner)) for option in effect.options)
            return f"{'You may' if effect.may else 'Choose:'} {options}.{' Any Soldier may pay.' * effect.anyone}"
        case fx.ForLocations():
            inner = " ".join(
                sentence(each, "Soldiers'" if isinstance(each, fx.Modifier) else owner) for each in effect.effects
            )
            return (
                inner
                if effect.where == "here" and not effect.when
                else f"{_locations(effect)}: {inner.replace('his Location', 'hat Location')}"
            )
        case fx.ForSoldiers() | fx.ForHostiles() | fx.If() | fx.Later() | fx.Check():
            failure = (
                f" If it fails: {run_on(effect.failure)}" if isinstance(effect, fx.Check) and effect.failure else ""
            )
            return f"{_opening(effect)}: {run_on(effect.effects, owner)}{failure}"
        case fx.RollTable():
            return f"{_roll(effect)} (" + " ".join(f"{span}: {result}" for span, result in _rows(effect, owner)) + ")."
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


def _locations(effect: fx.ForLocations) -> str:
    which = LOCATIONS_AT[effect.where].format("one" if effect.pick == "one" else "each")
    if effect.space is not None:
        which = (
            f"space {effect.space}"
            if (effect.where, effect.pick) == ("every", "each")
            else f"{which} in space {effect.space}"
        )
    when = effect.when
    if when and when.location:
        return f"In {which} that is {when.location}{condition(replace(when, location=''))}"
    return f"In {which}{condition(when)}"


def _opening(effect: fx.ForSoldiers | fx.ForHostiles | fx.If | fx.Later | fx.Check) -> str:
    picks = {"each": "each", "together": "every", "one": "one", "random": "a random", "this": "that"}
    match effect:
        case fx.ForSoldiers():
            who = f"{'other ' if effect.other else ''}{soldier_kinds(effect.kinds)}{SOLDIERS_AT[effect.where]}"
            return f"For {picks[effect.pick]} {who}" + (f", {effect.times} times" if effect.times > 1 else "")
        case fx.ForHostiles():
            which = "each reticle of " * effect.reticles + picks[effect.pick]
            return f"For {which} Hostile{HOSTILES_AT[effect.where]}{condition(effect.when)}"
        case fx.If():
            return f"Only{condition(effect.when)}"
        case fx.Later():
            return "Next turn" if effect.at == "turn" else f"Next time, {MOMENTS[effect.at]}"
    return f"Roll for {effect.skill.title()}" + (f" {effect.modifier:+}" if effect.modifier else "")
