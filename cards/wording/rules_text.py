"""A card's rules text, made from its data."""

from collections.abc import Iterator, Mapping

from cards import kinds as k
from cards.effects import Cost, Effect, Heal
from cards.names import plural
from cards.wording.effects import condition, counted, sentences
from cards.wording.stats import figures, shown

MANUAL = "You apply: "
TIMINGS = {
    "turn": "in the Soldier turn",
    "attack": "when you declare an attack",
    "entrance": "when you pay an Entrance cost",
    "attack-step": "as the Hostile attack step begins",
    "before-roll": "before a Hostile's roll",
    "after-roll": "after a Hostile's roll",
    "wounds": "when you take Wounds",
}
WHO = {"you": "you", "here": "a Soldier in your Location", "any": "any Soldier"}
PLACES = {
    "front-most": "Place in Front-most.",
    "rear-most": "Place in Rear-most.",
    "beyond": "Place Beyond.",
    "behind": "Place Behind.",
    "target": "Place with its target.",
    "objective": "Place in the Objective.",
}
HOSTILE_KEYWORDS = {
    "immobile": "Immobile.",
    "fearless": "Fearless.",
    "inspire": "Inspire.",
    "indirect": "Indirect Fire.",
    "pins": "Soldiers cannot leave its Location.",
    "leaves": "Leaves play after its attack.",
}
WEAPON_KEYWORDS = {
    "expended": "Expended.",
    "single_shot": "Single Shot.",
    "indirect": "Indirect Fire.",
    "no_xp": "No XP.",
}

Names = Mapping[str, k.Card]


def effect_lines(card: k.Card, cards: Names | None = None) -> list[str]:
    """Keywords and effects, a line each. With `cards`, those that it refers to go by name and not by id."""
    lines = [*_keywords(card, cards or {}), *_effects(card), *(MANUAL + words for words in card.manual)]
    if {"effects", "always", "manual"} & set(card.unknown):
        lines.append("Text: ?")
    return lines


def one_line(card: k.Card, cards: Names | None = None) -> str:
    """What a player needs to choose the card from a menu, without its name."""
    head = [f"{label} {value}" for label, value in figures(card)]
    if isinstance(card, k.WeaponCard):
        hits = [f"{shown(card, 'ranges', row.hit)}+ at range {row.range}" for row in card.ranges]
        modes = "/".join(f"{mode.title()} {dice}" for mode, dice in card.modes.items())
        head += [*hits, shown(card, "modes", modes)]
    text = " ".join(line.strip() for line in effect_lines(card, cards))
    return ". ".join(part for part in (", ".join(head), text) if part)


def doings(card: k.Playable) -> list[str]:
    """What the card does, without when it is played or what that costs."""
    used = [line for effect in card.effects for line in _when_used(effect, card)]
    return [*sentences(card.always), *used, *(MANUAL + words for words in card.manual)]


def price(cost: Cost) -> str:
    parts = [plural(cost.actions, "Action"), f"{cost.xp} XP", plural(cost.counters, "counter")]
    return " and ".join(part for part in parts if not part.startswith("0"))


def _effects(card: k.Card) -> Iterator[str]:
    if isinstance(card, k.Playable):
        yield from sentences(card.always)
        yield from _use(card)
        for effect in card.effects:
            yield from _when_used(effect, card)
        if isinstance(card, k.ActionCard) and card.retain is not None:
            yield f"Retain: {shown(card, 'retain', card.retain)} XP."
        return
    yield from sentences(card.always, "its" if isinstance(card, k.HostileCard) else "Soldiers'")
    if card.effects:
        moments = {"hostile": "On arrival", "location": "When placed", "objective": "On activation"}
        first, *rest = sentences(card.effects)
        yield f"{moments.get(str(card.__struct_config__.tag), 'At the start')}: {first}"
        yield from rest


def _when_used(effect: Effect, card: k.Playable) -> list[str]:
    """Some effects mean something else at another timing."""
    if isinstance(effect, Heal) and card.timing == "wounds":
        return [f"Prevent {counted(effect.amount, 'Wound')}."]
    return sentences([effect])


def _use(card: k.Playable) -> Iterator[str]:
    played = isinstance(card, k.ActionCard)
    if not (played or card.effects or card.pay != k.FREE):
        return
    verb = "play" if played else "use"
    if "timing" in card.unknown:
        yield f"{verb.title()}: ?"
    elif card.timing != "turn" or card.when or not (played or card.pay.counters):
        once = "" if played or card.pay.counters else " once a turn,"
        yield f"{verb.title()}{once} {TIMINGS[card.timing]}{condition(card.when)}."
    if price(card.pay) or "pay" in card.unknown:
        yield f"Pay {shown(card, 'pay', price(card.pay))} to {verb}."
    if card.who != "you":
        yield f"For {WHO[card.who] if isinstance(card.who, str) else f'{WHO[card.who[0]]} [{WHO[card.who[1]]}]'}."


def _name(card_id: str, cards: Names) -> str:
    return cards[card_id].name if card_id in cards else card_id


def _keywords(card: k.Card, cards: Names) -> Iterator[str]:
    if card.traits:
        yield " ".join(f"{trait}." for trait in card.traits)
    match card:
        case k.Place():
            yield from _place(card, cards)
        case k.HostileCard():
            yield from _hostile(card)
        case k.SoldierCard() if card.gear:
            counts = {card_id: card.gear.count(card_id) for card_id in card.gear}
            held = [(f"{count} x " if count > 1 else "") + _name(each, cards) for each, count in counts.items()]
            yield f"Comes with {', '.join(held)}."
        case k.ActionCard() if card.marker:
            yield "Location Marker."
        case k.WeaponCard():
            yield from (words for field, words in WEAPON_KEYWORDS.items() if getattr(card, field))
            if card.calibre:
                yield f"Takes {card.calibre} ammo."
    if isinstance(card, k.Bought):
        for most, per in ((card.limit_per_soldier, "Soldier"), (card.limit_per_mission, "Mission")):
            if most:
                yield f"Limit {most} per {per}."


def _place(card: k.Place, cards: Names) -> Iterator[str]:
    if isinstance(card, k.ObjectiveCard):
        yield from _objective(card, cards)
    if isinstance(card, k.Contested) and (price(card.pay) or "pay" in card.unknown):
        verb = "activate" if isinstance(card, k.ObjectiveCard) else "play"
        yield f"Pay {shown(card, 'pay', price(card.pay))} to {verb}."
    if isinstance(card, k.MissionCard) and card.raid:
        yield "Raid: complete the Objective, then escape."
    if card.rules:
        yield " ".join(f"{_titled(rule)}." for rule in card.rules)
    if card.settings:
        yield " ".join(f"{_titled(name)}: {value}." for name, value in card.settings.items())
    if card.always_reinforces:
        yield "Always draw for reinforcements."
    if card.protect:
        yield f"{_name(card.protect, cards)} must not be Downed."


def _titled(name: str) -> str:
    return name.replace("-", " ").replace("_", " ").title()


def _objective(card: k.ObjectiveCard, cards: Names) -> Iterator[str]:
    goals = {
        "eliminate": "Eliminate Hostiles.",
        "keep-clear": f"Keep Clear {shown(card, 'turns', card.turns)}.",
        "escape": "Escape.",
    }
    if card.kind != "destroy" or not (card.targets or card.quarry):
        yield shown(card, "kind", goals.get(card.kind, f"{_titled(card.kind)}."))
    if targets := card.targets:
        terms = [f"{' or '.join(attack.title() for attack in targets.attacks)} attacks only"] if targets.attacks else []
        terms += [f"{targets.size:+} Size"] if targets.size else []
        terms += [f"Cover {targets.cover}", plural(targets.hits, "Hit") + " each" * (targets.count > 1)]
        which = "the" if targets.count == 1 else f"{targets.count} x"
        yield f"Destroy {which} {targets.name}: {shown(card, 'targets', ', '.join(terms))}."
        if targets.defenders != "ignored":
            yield f"Hostiles must be {targets.defenders} first."
        if targets.screened_by is not None:
            yield f"Screened by ({targets.screened_by})."
        if targets.suppress_damages:
            yield "Suppress results count as Hits."
    if card.quarry:
        yield f"Kill {_name(card.quarry, cards)}."
    if card.on_site:
        yield "On Site."
    if card.deadline:
        yield f"Complete within {plural(card.deadline, 'turn')} of activation."


def _hostile(card: k.HostileCard) -> Iterator[str]:
    if card.place != "here":
        yield PLACES[card.place]
    if card.size:
        yield f"{card.size:+} Size."
    if card.close_cover is not None:
        yield f"Has Cover {card.close_cover} at range 0."
    if card.entrance:
        yield f"{'/'.join(f'+{penalty}' for penalty in card.entrance)} Entrance cost."
    for label, span in (("Reinforce", card.reinforce), ("Screened by", card.screened_by), ("Screens", card.screens)):
        if span is not None:
            yield f"{label} ({span})."
    if card.ambush:
        yield f"Pay {card.ambush} XP, or each Soldier in its Location suffers 1 Suppress."
    yield from (words for field, words in HOSTILE_KEYWORDS.items() if getattr(card, field))
