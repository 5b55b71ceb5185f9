"""A line for each trigger, and for each keyword of Events, hand to hand, Environ and buying."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from cards import kinds as k
from cards.effects import Trigger
from cards.names import plural
from cards.wording.effects import condition, run_on
from cards.wording.terms import MOMENTS, environ_words, soldier_kinds

ONCE = {"mission": ", once", "soldier": ", once for each Soldier", "turn": ", once a turn", None: ""}
STAYS = {
    "location": "Stays on the Location",
    "hostile": "Stays on a random Hostile here",
    "team": "Stays with the team",
}
EVERYWHERE = ("start", "turn-start", "turn", "turn-end", "attack-step", "hostile-turn-end", "timer", "activated")
# A trigger concerns its card's own Hostile or space, which the general words for a moment do not say.
OF_ITS_HOSTILE = {
    "attack": "when it is attacked",
    "kill": "when it suffers a Kill",
    "eliminated": "when it is eliminated",
    "before-roll": "before its roll",
    "after-roll": "after its roll",
    "hostile-drawn": "when it is drawn",
    "rolled": "after an attack on it is rolled",
    "reinforced": "when it arrives as a reinforcement",
    "hostile-moves": "when it is about to close range",
    "missed": "when its attack has inflicted no Wound",
    "hostile-enters": "when it enters a Soldier's Location",
}
OF_ITS_SPACE = {
    "placed": "when this Location is placed",
    "entered": "when a Soldier has entered here",
    "cleared": "when the last Hostile here is eliminated",
    "vacated": "when no Hostile is left here",
    "hostile-enters": "when a Hostile joins Soldiers here",
    "left": "when a Soldier has left here",
    **{at: f"{MOMENTS[at]} here" for at in ("healed", "suppressed", "falling", "reinforced", "hostile-moves")},
    **{at: f"{MOMENTS[at]} here" for at in ("wounded", "downed", "kill", "eliminated", "hostile-drawn", "event")},
}
UNTIL = {"moves": " until that moves", "turn": " for this turn", None: ""}

# For each field, its line when it is set. {} stands for its value.
LINES: dict[type[k.Card], dict[str, str]] = {
    k.Card: {"any_nation": "The team may use the gear of any nation."},
    k.SoldierCard: {"hth": "HtH {:+}."},
    k.Bought: {
        "printed_only": "Cannot be bought.",
        "needs_cost": "Only for a Soldier who costs {} or more.",
        "needs_hth": "Needs HtH {}.",
        "xp": "Start with {} XP.",
        "cx": "{} CX.",
        "extra_fuel": "Start with {} more fuel.",
    },
    k.EquipmentCard: {"ammo": "Carries {} ammo."},
    k.WeaponCard: {
        "melee": "Hand to hand.",
        "spray": "Spray.",
        "bolt_action": "Bolt Action.",
        "fuel": "Fuel for {} dice.",
    },
    k.HostileCard: {
        "event": "Event mark.",
        "evade": "Evade ({} XP).",
        "immobile_after": "Immobile {}.",
        "commander": "Commander.",
        "sweeps": "Attacks each Soldier in range.",
        "screens_only": "Screens only {} cards.",
        "bars": "Soldiers cannot enter the space after its own.",
    },
    k.PlaceCard: {
        "pins": "Soldiers cannot leave while Hostiles are here.",
        "sheltered": "No attack comes in from outside.",
        "open_to": "Attacks from {} Locations do.",
    },
    k.MissionCard: {"team_size": "Team size: {}."},
    k.ObjectiveCard: {"time": "{:+} Time."},
    k.EventCard: {"evade": "Evade ({} XP)."},
    k.SituationCard: {
        "resources": "{:+} Resources.",
        "resources_per_space": "{:+} Resources for each space.",
        "xp": "{:+} XP for each Soldier.",
        "time": "{:+} Time.",
        "extra_spaces": "{:+} to the Objective's space.",
        "objective_spaces": "Only with the Objective in space {}.",
        "team_size": "Team size: {}.",
    },
}

Namer = Callable[[str], str]


def is_on_hostile(card: k.Card) -> bool:
    return isinstance(card, k.HostileCard) or (isinstance(card, k.EventCard) and card.stays == "hostile")


def _moment(trigger: Trigger, card: k.Card) -> str:
    general = "as each Soldier turn begins" if trigger.at == "turn" else MOMENTS[trigger.at]
    if trigger.anywhere:
        return general if trigger.at in EVERYWHERE else f"{general} anywhere"
    if is_on_hostile(card):
        return OF_ITS_HOSTILE.get(trigger.at, general)
    if isinstance(card, k.Contested) or (isinstance(card, k.EventCard) and card.stays == "location"):
        return OF_ITS_SPACE.get(trigger.at, general)
    return general


def trigger_line(trigger: Trigger, card: k.Card) -> str:
    moment, when = _moment(trigger, card), trigger.when
    if when and when.first and trigger.at == "entered":
        moment, when = moment.replace("a Soldier", "the first Soldier"), replace(when, first=False)
    head = f"{moment}{condition(when)}{ONCE[trigger.once]}"
    return f"{head[0].upper()}{head[1:]}: {run_on(trigger.effects)}"


def keyword_lines(card: k.Card, name: Namer) -> Iterator[str]:
    """`name` gives the name of the card with an id."""
    for kind, lines in LINES.items():
        for field, line in lines.items() if isinstance(card, kind) else ():
            if value := getattr(card, field):
                yield line.format(value)
    for discount in card.discounts:
        yield f"Pay {discount.amount} less for {' or '.join(map(name, discount.on))}."
    if isinstance(card, k.SoldierCard | k.Bought):
        yield from (f"{count} Hardy ({kind})." for kind, count in card.hardy.items())
        yield from (f"{skill.title()} {roll}+." for skill, roll in card.tests.items())
    match card:
        case k.Bought():
            yield from _bought(card, name)
        case k.HostileCard():
            yield from _hostile(card)
        case k.PlaceCard():
            yield from (f"{environ_words(environ)}." for environ in card.environ)
        case k.EventCard():
            yield from _event(card)
        case k.SituationCard():
            if card.least_soldiers:
                yield f"Least Soldiers, by the Mission's Resource row: {', '.join(map(str, card.least_soldiers))}."
            for row in card.resources_by_space:
                instead = " instead" * bool(card.resources)
                moved = f", and {row.extra_spaces:+} to its space" if row.extra_spaces else ""
                yield f"With the Objective in space {row.spaces}: {row.resources:+} Resources{instead}{moved}."
    if card.keywords:
        yield " ".join(f"{keyword}." for keyword in card.keywords)


def _bought(card: k.Bought, name: Namer) -> Iterator[str]:
    if card.bought_by != ("player",):
        yield f"For a {soldier_kinds(card.bought_by)}."
    if card.needs:
        yield f"Needs {' or '.join(map(name, card.needs))}."
    if card.needs_all:
        yield f"Needs {' and '.join(map(name, card.needs_all))}."
    if card.team_needs:
        yield f"The team needs {' or '.join(map(name, card.team_needs))}."
    yield from (f"Costs {cost} with {name(other)}." for other, cost in card.prices.items())
    if isinstance(card, k.Gear) and card.deployed:
        yield f"Deployed: {run_on(card.deployed)}"
    if isinstance(card, k.WeaponCard) and card.mounts:
        yield f"Attacks only once {' or '.join(map(name, card.mounts))} is deployed."
    if isinstance(card, k.WeaponCard) and card.shot_cost is not None:
        yield f"{plural(card.shots_each, 'shot')}: cost {card.shot_cost}, weight {card.shot_weight}."


def _hostile(card: k.HostileCard) -> Iterator[str]:
    if card.maintain is not None:
        yield f"Maintain {card.maintain}."
    if card.aims != "cup":
        yield f"Targets the {card.aims} Soldier."
    if not card.screens_own:
        yield "Does not screen its own kind."
    if card.attacks:
        yield f"{' or '.join(attack.title() for attack in card.attacks)} attacks only."


def _event(card: k.EventCard) -> Iterator[str]:
    if card.stays:
        yield f"{STAYS[card.stays]}{UNTIL[card.until]}."
    if card.target:
        yield f"Can be destroyed{target_words(card.target, ': {}')}."


def target_words(target: k.Targets, frame: str = " ({})") -> str:
    only = f" by {' or '.join(attack.title() for attack in target.attacks)} attacks" if target.attacks else ""
    size = f"{target.size:+} Size, " if target.size else ""
    close = "" if target.close_cover is None else f" or {target.close_cover} at range 0"
    return only + frame.format(f"{size}Cover {target.cover}{close}, {plural(target.hits, 'Hit')}")
