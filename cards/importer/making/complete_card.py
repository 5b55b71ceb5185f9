"""The last checks and changes for each kind of card, made once all of its lines have been read."""

from collections.abc import Callable, Iterable

from cards import effects as fx
from cards.card import Ability
from cards.importer.grammar.parts import built
from cards.importer.grammar.words import BadCard
from cards.importer.making.card_draft import CardDraft, as_written
from cards.terms import Condition, Cost

FOXHOLE = Ability(timing="after-roll", pay=Cost(counter="Foxhole"), repeats=True, effects=(fx.Cancel(),))
AMBUSH = (fx.ForSoldiers(where="here", effects=(fx.TakeSuppress(),)),)


def finish(card: CardDraft) -> str | None:
    """Completes the card in place. If a field makes no sense without a line that is missing, returns its name."""
    if not _add_foxhole(card):
        return "use"
    return FINISHES[card.kind](card) if card.kind in FINISHES else None


def _gives_foxhole(effects: Iterable[fx.Effect]) -> bool:
    return any(isinstance(each, fx.GainCounter) and each.name == "Foxhole" for each in fx.walk(effects))


def _add_foxhole(card: CardDraft) -> bool:
    """Adds the ability that spends a Foxhole. Returns False if some Soldier who gets one could not use it."""
    kind, fields, abilities = card.kind, card.fields, card.text.abilities
    if not _gives_foxhole(card.text.every_effect()):
        return True
    others = [each for each in card.text.every_effect() if isinstance(each, fx.ForSoldiers) and _gives_foxhole([each])]
    if card.is_held:
        givers = [each for each in abilities if _gives_foxhole(each.effects)]
        if others or any(each.who != "you" or each.pay.expend for each in givers):
            return False
    elif (
        kind == "hostile"
        or (kind in ("location", "objective") and any(each.where != "here" for each in others))
        or (kind == "event" and (fields.setdefault("stays", "team") != "team" or fields.keys() & {"until", "targets"}))
    ):
        return False
    if not any(each.pay.counter for each in abilities):
        card.text.abilities += (FOXHOLE,)
    return True


def _deployed_gear(card: CardDraft) -> str | None:
    modifiers = card.said.deployed
    if weapons := "/".join(each.name for each in card.said.deployed_for):
        if not all(hasattr(each.effect, "when") for each in modifiers):
            return "deployed"
        modifiers = tuple(each.but(when=Condition(weapon=weapons)) for each in modifiers)
    if modifiers:
        card.fields["deployed"] = [*card.fields.get("deployed", ()), *map(as_written, built(modifiers))]
    return None


def _equipment(card: CardDraft) -> str | None:
    card.fields.pop("calibre", None)
    if card.fields.get("ammo") and not card.fields.get("needs"):
        return "ammo"
    if card.said.counters_named and not any(each.pay.counters for each in card.text.abilities):
        return "counters_named"
    return "single_use" if card.said.single_use and not card.text.abilities else _deployed_gear(card)


def _weapon(card: CardDraft) -> str | None:
    fields, loaded = card.fields, card.said.shots_loaded
    if "ranges" not in fields:
        raise BadCard("it has no table of Range and Hit")
    if "shot_cost" in fields:  # The shot is expended, not the weapon (TEM-3).
        fields.pop("expended", None)
    elif "shot_weight" in fields:
        return "shot_weight"
    if loaded is not None and fields.setdefault("ammo", loaded) != loaded:
        return "shots_loaded"
    if card.said.never_reloads and not (fields.get("fuel") or fields.get("expended")):
        return "never_reloads"
    return _deployed_gear(card)


def _place(card: CardDraft) -> str | None:
    if (times := card.said.environ_times) is not None:
        if "environ" not in card.fields:
            return "environ_times"
        card.fields["environ"] = [each | {"times": times} for each in card.fields["environ"]]
    return None


def _objective(card: CardDraft) -> str | None:
    fields, targets = card.fields, card.fields.get("targets", {})
    described = {"name", "hits", "cover"} <= targets.keys()
    quarries = [each.name for each in card.said.quarries or (() if described else card.said.quarry_if_any)]
    if quarries and not described:
        if targets.keys() - {"name", "count", "screened_by"}:
            return "targets"
        fields.pop("targets", None)
        fields |= {"quarry_screened_by": targets.get("screened_by")}
    elif "targets" in fields and not described:
        return "targets"
    if quarries:
        fields |= {"quarry": quarries[0], "or_quarry": quarries[1:]}
    if "targets" in fields and "Structure" in fields.get("traits", ()):  # The target is the Structure itself.
        fields["targets"] = {"traits": ["Structure"]} | fields["targets"]
    goals = list(dict.fromkeys(card.said.goals))
    if "escape" in goals and len(goals) > 1:
        return "goals"
    if goals:
        fields |= {"kind": goals[0], "also": goals[1:]}
    return _place(card)


def _event(card: CardDraft) -> str | None:
    fields, text = card.fields, card.text
    hazards = any(isinstance(each, fx.Hazard) for each in text.every_effect())
    for name in ("attack", "penetration"):
        if fields.pop(name, None) is not None and not hazards:
            return name
    if "targets" in fields:
        if not {"hits", "cover"} <= fields["targets"].keys():
            return "targets"
        fields["target"] = {"name": fields["name"]} | fields.pop("targets")
    if text.always or text.triggers or text.abilities or fields.get("target"):
        fields.setdefault("stays", "location")
    return "until" if fields.get("until") == "moves" and fields.get("stays") != "hostile" else None


def _hostile(card: CardDraft) -> str | None:
    fields = card.fields
    if "attack" in fields and "range" not in fields:
        raise BadCard("its attack table has no Range")
    if "reticles" not in fields and "attack" in fields:
        fields["reticles"] = card.said.most_reticles or 1
    match card.text.effects:
        case [fx.PayOr(xp=xp, effects=threat)] if threat == AMBUSH and "ambush" not in fields:
            fields["ambush"], card.text.effects = xp, ()
    return None


FINISHES: dict[str, Callable[[CardDraft], str | None]] = {
    "equipment": _equipment,
    "weapon": _weapon,
    "mission": _place,
    "location": _place,
    "objective": _objective,
    "event": _event,
    "hostile": _hostile,
}
