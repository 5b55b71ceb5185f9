"""A card's rules text, made from its data."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from cards import kinds as k
from cards.effects import Cancel, Effect, FixRoll, Heal, Mode, Modifier, reach_of
from cards.names import plural
from cards.wording.effects import condition, run_on, sentences
from cards.wording.keywords import is_on_hostile, keyword_lines, target_words, trigger_line
from cards.wording.stats import figures, shown
from cards.wording.terms import MOMENTS, counted, price, titled

MANUAL = "You apply: "
WHO = {
    "you": "you",
    "here": "a Soldier in your Location",
    "any": "any Soldier",
    "other": "another Soldier",
    "other-here": "another Soldier in your Location",
}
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
    "always_reinforces": "Its Location always draws for reinforcements.",
    "pins": "Soldiers cannot leave its Location.",
    "leaves": "Leaves play after its attack.",
}
WEAPON_KEYWORDS = {
    "expended": "Expended.",
    "single_shot": "Single Shot.",
    "indirect": "Indirect Fire.",
    "no_xp": "No XP.",
}
REACHES = {"near": "Soldiers next to it may use this too.", "anywhere": "Soldiers anywhere may use this.", None: ""}
CLEAR = {"here": "here", "near": "here or next to it", "everywhere": "in play"}

Names = Mapping[str, k.Card]


def effect_lines(card: k.Card, cards: Names | None = None) -> list[str]:
    """Keywords and effects, a line each. With `cards`, those that it refers to go by name and not by id."""
    if isinstance(card, k.SideCard):
        return [f"{card.notice} {MANUAL.strip()}", *card.manual]
    lines = [*_keywords(card, cards or {}), *_effects(card), *(MANUAL + words for words in card.manual)]
    if isinstance(card, k.PlaceCard) and card.engage:  # Last, since nearly every one prints it and a line may be cut.
        lines.append(f"Actions to engage: {card.engage}.")
    if {"effects", "always", "manual"} & set(card.unknown):
        lines.append("Text: ?")
    return lines


def one_line(card: k.Card, cards: Names | None = None) -> str:
    """What a player needs to choose the card from a menu, without its name."""
    head = [f"{label} {value}" for label, value in figures(card)]
    if isinstance(card, k.WeaponCard):
        hits = [f"{shown(card, 'ranges', row.hit)}+ at range {row.range}" for row in card.ranges]
        modes = "/".join(_mode(card, mode) for mode in card.modes)
        head += [*hits, shown(card, "modes", modes)]
    text = " ".join(line.strip() for line in effect_lines(card, cards))
    return ". ".join(part for part in (", ".join(head), text) if part)


def _mode(card: k.WeaponCard, mode: Mode) -> str:
    words = f"{mode.title()} {card.modes[mode]}"
    if style := card.styles.get(mode):
        xp = f", {style.xp} XP" if style.xp else ""
        return f"{words} ({style.hit}+, Penetration {style.penetration}{xp})"
    return words


def doings(card: k.Playable) -> list[str]:
    """What the card does, without when it is played or what that costs."""
    used = [line for effect in card.effects for line in _when_used(effect, card)]
    return [*sentences(card.always), *used, *(MANUAL + words for words in card.manual)]


def _effects(card: k.Card) -> Iterator[str]:
    yield from _own_effects(card)
    yield from (trigger_line(trigger, card) for trigger in card.triggers)
    for ability, power in zip(card.abilities, card.powers, strict=True):
        text = [*_own_effects(power), *(MANUAL + words for words in power.manual)]
        text += ["Each Soldier has these uses."] * ability.each + [REACHES[ability.reach]] * bool(ability.reach)
        yield " ".join([f"{ability.name}:", *text] if ability.name else text)
    if isinstance(card, k.EventCard) and card.reward:
        yield f"Once it is overcome: {run_on(card.reward)}"
    if isinstance(card, k.Guarded) and card.obstacle:
        yield _obstacle(card, card.obstacle)


def _obstacle(card: k.Card, obstacle: k.Obstacle) -> str:
    ways = [f"destroy it{target_words(obstacle.target)}"] if obstacle.target else []
    if obstacle.test:
        ways.append(
            f"pay 1 Action and pass {obstacle.test.title()}{f' {obstacle.modifier:+}' if obstacle.modifier else ''}"
        )
    text = [f"{obstacle.name}: {', or '.join(ways)}."]
    owner = "its" if is_on_hostile(card) else "Soldiers'"
    text += [f"Until then: {run_on(obstacle.always, owner)}"] if obstacle.always else []
    return " ".join([*text, f"Then: {run_on(obstacle.reward)}"] if obstacle.reward else text)


def _own_effects(card: k.Card) -> Iterator[str]:
    if isinstance(card, k.Playable):
        yield from sentences(card.always)
        yield from _use(card)
        for effect in card.effects:
            yield from _when_used(effect, card)
        if isinstance(card, k.ActionCard) and card.retain is not None:
            yield f"Retain: {shown(card, 'retain', card.retain)} XP."
        return
    yield from sentences(_standing(card), "its" if is_on_hostile(card) else "Soldiers'")
    if card.effects:
        moments = {
            "hostile": "On arrival",
            "location": "When placed",
            "objective": "On activation",
            "event": "When drawn",
        }
        first, *rest = sentences(card.effects)
        yield f"{moments.get(str(card.__struct_config__.tag), 'At the start')}: {first}"
        yield from rest


def _standing(card: k.Card) -> list[Modifier]:
    """A card that stays with the team has no Location of its own, and counts in them all."""
    roams = isinstance(card, k.SituationCard) or (isinstance(card, k.EventCard) and card.stays == "team")
    return [
        replace(each, where="every") if roams and not isinstance(each, FixRoll) and reach_of(each) == "this" else each
        for each in card.always
    ]


def _when_used(effect: Effect, card: k.Playable) -> list[str]:
    """Some effects mean something else at another timing."""
    if isinstance(effect, Heal) and card.timing == "wounds":
        return [f"Prevent {counted(effect.amount, 'Wound')}."]
    if isinstance(effect, Cancel) and card.timing == "event":
        return ["Cancel the Event."]
    return sentences([effect])


def _use(card: k.Playable) -> Iterator[str]:
    played = isinstance(card, k.ActionCard)
    if not (played or card.effects or card.pay != k.FREE):
        return
    verb = "play" if played else "use"
    if "timing" in card.unknown:
        yield f"{verb.title()}: ?"
    elif card.timing != "turn" or card.when or not (played or card.pay.counters):
        unlimited = played or card.pay.counters or card.pay.expend or card.repeats or card.uses
        once = "" if unlimited else " once a turn,"
        yield f"{verb.title()}{once} {MOMENTS[card.timing]}{condition(card.when)}."
    if price(card.pay) or "pay" in card.unknown:
        yield f"Pay {shown(card, 'pay', price(card.pay))} to {verb}."
    if card.uses:
        yield f"{plural(card.uses, 'use')} a mission."
    if card.per_location:
        yield f"Limit {card.per_location} per Location."
    if card.who != "you":
        yield f"For {WHO[card.who] if isinstance(card.who, str) else f'{WHO[card.who[0]]} [{WHO[card.who[1]]}]'}."


def _name(card_id: str, cards: Names) -> str:
    return cards[card_id].name if card_id in cards else card_id


def _comes_with(gear: tuple[str, ...], cards: Names) -> str:
    held = []
    for card_id, count in Counter(gear).items():
        card, name = cards.get(card_id), _name(card_id, cards)
        if count > 1 and isinstance(card, k.WeaponCard) and card.shot_cost is not None:
            held.append(f"{name} with {plural(count - 1, 'shot')}")
        else:
            held.append(f"{count} x {name}" if count > 1 else name)
    return f"Comes with {', '.join(held)}."


def _keywords(card: k.Card, cards: Names) -> Iterator[str]:
    if card.traits:
        yield " ".join(f"{trait}." for trait in card.traits)
    match card:
        case k.PlaceCard():
            yield from _place(card, cards)
        case k.HostileCard():
            yield from _hostile(card)
        case k.SoldierCard() if card.gear:
            yield _comes_with(card.gear, cards)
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
    if isinstance(card, k.Bought) and card.gear:
        yield _comes_with(card.gear, cards)
    yield from keyword_lines(card, lambda card_id: _name(card_id, cards))


def _place(card: k.PlaceCard, cards: Names) -> Iterator[str]:
    if isinstance(card, k.ObjectiveCard):
        yield from _objective(card, cards)
    if isinstance(card, k.Contested) and (price(card.pay) or "pay" in card.unknown):
        verb = "activate" if isinstance(card, k.ObjectiveCard) else "play"
        yield f"Pay {shown(card, 'pay', price(card.pay))} to {verb}."
    if isinstance(card, k.MissionCard) and card.raid:
        yield "Raid: complete the Objective, then escape."
    if isinstance(card, k.MissionCard) and card.place:
        yield f"For every Hostile that is drawn: {PLACES.get(card.place, 'Place where it is drawn.')}"
    if card.rules:
        yield " ".join(f"{titled(rule)}." for rule in card.rules)
    if card.settings:
        yield " ".join(f"{titled(name)}: {value}." for name, value in card.settings.items())
    if card.always_reinforces:
        yield "Always draw for reinforcements."
    if card.protect:
        yield f"{_name(card.protect, cards)} must not be Downed."


def _objective(card: k.ObjectiveCard, cards: Names) -> Iterator[str]:
    goals = {
        "eliminate": "Eliminate Hostiles.",
        "keep-clear": f"Keep Clear {shown(card, 'turns', card.turns)}.",
        "escape": "Escape.",
    }
    if card.declared:
        yield "Settle its goal yourself, with 'declare'."
        if card.kind not in ("eliminate", "destroy"):  # The first is only the default, and the second is worded below.
            yield goals.get(card.kind, f"{titled(card.kind)}.")
    elif card.kind != "destroy" or not (card.targets or card.has_further_goal):
        yield shown(card, "kind", goals.get(card.kind, f"{titled(card.kind)}."))
    yield from (goals[goal] for goal in card.also if goal in goals)
    if targets := card.targets:
        terms = [f"{' or '.join(attack.title() for attack in targets.attacks)} attacks only"] if targets.attacks else []
        terms = [*targets.traits, *terms]
        terms += [f"{targets.size:+} Size"] if targets.size else []
        terms += [f"Cover {targets.cover}", plural(targets.hits, "Hit") + " each" * (targets.count > 1)]
        which = "the" if targets.count == 1 else f"{targets.count} x"
        yield f"Destroy {which} {targets.name}: {shown(card, 'targets', ', '.join(terms))}."
        if targets.defenders != "ignored":
            yield f"Hostiles must be {targets.defenders} first."
        if targets.screened_by is not None:
            yield f"Screened by ({targets.screened_by})."
        if targets.range is not None:
            yield f"Attacked only from range {targets.range}."
        if targets.close_cover is not None:
            yield f"Has Cover {targets.close_cover} at range 0."
        if targets.suppress_damages:
            yield "Suppress results count as Hits."
    if card.quarry:
        first = " or ".join(_name(each, cards) for each in (card.quarry, *card.or_quarry))
        named = ", and ".join((first, *(_name(each, cards) for each in card.more_quarry)))
        yield f"Capture {named} with one hand-to-hand Kill." if card.capture else f"Kill {named}."
    if card.quarry_screened_by is not None:
        yield f"It is screened by ({card.quarry_screened_by})."
    end = "the Mission" if card.kind == "escape" else "the Objective"
    if card.tasks:
        yield f"Do {plural(card.tasks, 'task')}."
    if card.deliver:
        yield f"Start with {_name(card.deliver, cards)}, and bring it to {end}."
    if card.escort:
        yield f"Bring {_name(card.protect, cards)} to {end}."
    if card.clear:
        yield f"Leave no Hostile {CLEAR[card.clear]}."
    if card.at_turn_end:
        yield "The goal is checked as the Soldier turn ends."
    if card.on_site:
        yield "On Site."
    if card.deadline:
        yield f"Complete within {plural(card.deadline, 'turn')} of activation."


def _hostile(card: k.HostileCard) -> Iterator[str]:
    if card.place != "here":
        yield PLACES[card.place].replace("Place ", f"Place {card.distance} " if card.distance > 1 else "Place ")
    if card.size:
        yield f"{card.size:+} Size."
    if card.close_cover is not None:
        yield f"Has Cover {card.close_cover} at range 0."
    if card.entrance:
        yield f"{'/'.join(f'+{penalty}' for penalty in card.entrance)} Entrance cost."
    for label, span in (("Reinforce", card.reinforce), ("Screened by", card.screened_by), ("Screens", card.screens)):
        if span is not None:
            yield f"{label} ({span})."
    for trait, span in card.reinforce_in.items():
        yield f"In a Location that is {trait}, Reinforce ({span}) instead."
    if card.ambush:
        yield f"Pay {card.ambush} XP, or each Soldier in its Location suffers 1 Suppress."
    yield from (words for field, words in HOSTILE_KEYWORDS.items() if getattr(card, field))
