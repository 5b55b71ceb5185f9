"""Each effect as the sentence that a card would print."""

from collections.abc import Iterable
from typing import assert_never

from cards import effects as fx
from cards.terms import Environ
from cards.wording.terms import MOMENTS, band_result, environ_words, price, soldier_kinds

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
SPACES = {
    "this": "this Location",
    "next": "the next Location",
    "every": "every Location",
    "locations": "every Location but the Objective",
    "objective": "the Objective",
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
        f" of value {when.value}" if when.value is not None else "",
        f" for a {soldier_kinds(when.soldier)}" if when.soldier else "",
        " as the first to enter" if when.first else "",
        "" if when.hostiles is None else f" with {'' if when.hostiles else 'no '}Hostiles there",
        f" while the timer shows {when.timer}" if when.timer is not None else "",
    ]
    return "".join([*parts[1:], parts[0]])


def sentences(effects: Iterable[fx.Effect], holder: str = "your") -> list[str]:
    """A line an effect, and an indented one for each row of a table. `holder` is whose numbers change."""
    lines = []
    for effect in effects:
        if isinstance(effect, fx.RollTable):
            lines.append("Roll a d10, with your Healing:" if effect.plus else "Roll a d10:")
            lines += [f"  {span}: {result}" for span, result in _rows(effect, holder)]
        else:
            lines.append(sentence(effect, holder))
    return lines


def _rows(effect: fx.RollTable, holder: str) -> list[tuple[str, str]]:
    rows = sorted(effect.table, key=lambda row: row.roll)
    if rows and rows[0].roll > 1:
        rows.insert(0, fx.RollRow(1))
    results = [" ".join(sentence(each, holder) for each in row.effects) or "No effect." for row in rows]
    return list(zip(roll_spans(row.roll for row in rows), results, strict=True))


def sentence(effect: fx.Effect, holder: str = "your") -> str:
    match effect:
        case fx.Add():
            return _addition(effect, holder)
        case fx.Ignore():
            return f"Ignore {IGNORED[effect.what]}{condition(effect.when)}."
        case fx.Spray():
            return f"Gain Spray{condition(effect.when)}."
        case fx.FixRoll():
            whose = "the Hostile's" if effect.side == "hostiles" and holder != "its" else holder
            return f"Treat {whose} {effect.roll.title()} roll as {figure(effect.value)}."
        case fx.Grant():
            now = " at once," if effect.now else ""
            return f"Perform {counted(effect.amount, GRANTS[effect.action])}{now} without spending an Action."
        case fx.LowerEntrance():
            which = {"chosen": "a", "near": "your or an adjacent", "here": "this"}[effect.where]
            place = f"{effect.location} Location".strip()
            return f"Reduce {which} {place}'s Entrance cost by {figure(effect.amount)}."
        case fx.Strike() | fx.InflictHits() | fx.InflictSuppress():
            return _aimed(effect)
        case fx.Cancel():
            return "Cancel the attack."
        case fx.Redirect():
            return f"Redirect the attack to another Soldier{' in that Location' if effect.here else ''}."
        case fx.Transfer():
            return f"Another {soldier_kinds(effect.kinds)} in that Location takes the Wounds instead."
        case fx.Prevent():
            return "Prevent all the Wounds." if effect.amount == 99 else f"Prevent {counted(effect.amount, 'Wound')}."
        case fx.Down():
            return "The Soldier is Downed."
        case fx.ReloadWeapon():
            return "Reload all weapons." if effect.all else "Reload a weapon."
        case fx.LoseXp():
            return f"Lose {figure(effect.amount)} XP."
        case fx.GainCounter():
            lost = ", lost on moving or engaging" if effect.fixed else ""
            return f"Gain {figure(effect.amount)} {effect.name}{lost}."
        case fx.DiscardCards():
            return f"{'Any Player Soldiers discard' if effect.team else 'Discard'} {counted(effect.amount, 'card')}."
        case fx.Exchange():
            return "Player Soldiers may swap cards, one for one."
        case fx.Find():
            named = effect.card.replace("-", " ").title()
            return f"Find: {named or f'{effect.points} Resources of ' + (effect.trait or 'gear')}."
        case fx.Alter():
            gained = [*effect.traits, *(rule.title() for rule in effect.rules), *map(environ_words, effect.environ)]
            return f"This Location gains {' and '.join(gained)}."
        case fx.RollEnviron():
            return f"Roll for {environ_words(Environ(effect.kind, effect.roll))}."
        case fx.DrawEvent():
            return f"Draw {counted(effect.amount, 'Event')}."
        case fx.DrawHostiles():
            return f"Draw {counted(effect.amount, 'Hostile card')}."
        case fx.Hazard():
            results = [f"{band.roll}+: {band_result(band)}" for band in effect.bands]
            results += [f"Penetration {effect.penetration}"] if effect.penetration else []
            return f"Suffer an attack ({'; '.join(results)})."
        case fx.HostileAttack():
            return "The Hostile attacks at once."
        case fx.DiscardHostile():
            return "Discard the Hostile, for no XP."
        case fx.Regain():
            return f"The Hostile regains {counted(effect.amount, 'killed reticle')}."
        case fx.Hold():
            return f"The Hostile does not {'move or attack' if effect.what == 'both' else effect.what} this turn."
        case fx.Retarget():
            return "The Hostile now targets the Soldier."
        case fx.Remind():
            return f"You apply: {effect.words}"
        case fx.ChooseOne():
            options = "; or ".join(clause(option_words(option, holder)) for option in effect.options)
            return f"{'You may' if effect.may else 'Choose:'} {options}."
        case fx.ForSoldiers() | fx.ForHostiles() | fx.If() | fx.Later() | fx.Check():
            failure = (
                f" If it fails: {run_on(effect.failure)}" if isinstance(effect, fx.Check) and effect.failure else ""
            )
            return f"{_opening(effect)}: {run_on(effect.effects, holder)}{failure}"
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
            low = "" if effect.at_most is None else f" for a weapon that has at most {effect.at_most}"
            return f"Gain {figure(effect.amount)} ammo{low}."
        case fx.GainXp():
            return f"Gain {figure(effect.amount)} XP."
        case fx.Draw():
            return f"Draw {counted(effect.amount, 'card')}."
        case fx.FetchLocation():
            return f"{'Search for' if effect.search else 'Draw'} {counted(effect.amount, 'Location')}."
        case fx.StopReinforcements():
            if effect.where:
                return f"Never again draw for the reinforcements of {SPACES[effect.where]}."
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


def run_on(effects: Iterable[fx.Effect], holder: str = "your") -> str:
    return " ".join(sentence(effect, holder) for effect in effects) or "No effect."


def clause(text: str) -> str:
    return text[:1].lower() + text[1:].removesuffix(".")


def option_words(option: fx.EffectOption, holder: str = "your") -> str:
    """In one sentence, so that it is plain where each option ends."""
    deeds = " and ".join(clause(sentence(effect, holder)) for effect in option.effects)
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


def _addition(add: fx.Add, holder: str) -> str:
    if add.whom != "holder":
        holder = "all Soldiers'" if add.whom == "team" else "your Location's Soldiers'"
    return (
        _plain_addition(add, holder).removesuffix(".") + ADDED.get(add.per or "", "") + ADDED.get(add.lasts, "") + "."
    )


def _plain_addition(add: fx.Add, holder: str) -> str:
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
    is_narrowed = add.where == "every" and add.when and add.when.location  # The condition says which Locations.
    where = f" in {SPACES[add.where]}" if laid and not is_narrowed else ""
    located = {"attack": "into", "cover-roll": "into", "movement": "to enter", "entrance": "to enter"}.get(add.to, "in")
    return f"{start} {whose} {STAT_WORDS[add.to]}{where}{condition(add.when, located)}."


def _aimed(effect: fx.Strike | fx.InflictHits | fx.InflictSuppress) -> str:
    foe = "a Hostile card" + ("" if effect.range is None else f" at range {effect.range}")
    foe += "" if effect.values is None else f" of value {effect.values}"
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
