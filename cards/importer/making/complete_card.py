"""The last checks and changes for each kind of card, made once all of its lines have been read."""

from collections.abc import Callable

from cards.importer.grammar.clauses import walk
from cards.importer.grammar.words import HELD_KINDS, BadCard, Fields
from cards.importer.making.complete_effects import without_marks

FOXHOLE = {"timing": "after-roll", "pay": {"counter": "Foxhole"}, "repeats": True, "effects": [{"do": "cancel"}]}


def all_effects(card: Fields) -> list[Fields]:
    holders = (card, *card.get("abilities", ()), *card.get("triggers", ()))
    return list(walk([effect for holder in holders for effect in holder.get("effects", ())]))


def finish(card: Fields, kind: str) -> str | None:
    """Completes the card in place. If a field makes no sense without a line that is missing, returns its name."""
    if not _add_foxhole(card, kind):
        return "use"
    return FINISHES[kind](card) if kind in FINISHES else None


def _gives_foxhole(effects: list[Fields]) -> bool:
    return any(each.get("name") == "Foxhole" for each in walk(effects))


def _add_foxhole(card: Fields, kind: str) -> bool:
    """Adds the ability that spends a Foxhole. Returns False if some Soldier who gets one could not use it."""
    abilities, effects = card.get("abilities", []), all_effects(card)
    if not _gives_foxhole(effects):
        return True
    others = [each for each in effects if each["do"] == "soldiers" and _gives_foxhole([each])]
    if kind in HELD_KINDS:
        givers = [each for each in abilities if _gives_foxhole(each["effects"])]
        if others or any("who" in each or "expend" in each.get("pay", ()) for each in givers):
            return False
    elif (
        kind == "hostile"
        or (kind in ("location", "objective") and any(e.get("where") != "here" for e in others))
        or (kind == "event" and (card.setdefault("stays", "team") != "team" or card.keys() & {"until", "targets"}))
    ):
        return False
    if not any("counter" in each.get("pay", ()) for each in abilities):
        card["abilities"] = [*abilities, FOXHOLE]
    return True


def _deployed_gear(card: Fields) -> str | None:
    if "deployed" in card:
        tested = {"when": {"weapon": "/".join(card["deployed for"])}} if "deployed for" in card else {}
        card["deployed"] = [without_marks(each) | tested for each in card["deployed"]]
    return None


def _equipment(card: Fields) -> str | None:
    card.pop("calibre", None)
    if card.get("ammo") and not card.get("needs"):
        return "ammo"
    if "counters named" in card and not any("counters" in each.get("pay", ()) for each in card.get("abilities", ())):
        return "counters named"
    return "single use" if "single use" in card and not card.get("abilities") else _deployed_gear(card)


def _weapon(card: Fields) -> str | None:
    if "ranges" not in card:
        raise BadCard("it has no table of Range and Hit")
    if "shot_cost" in card:  # The shot is expended, not the weapon (TEM-3).
        card.pop("expended", None)
    elif "shot_weight" in card:
        return "shot_weight"
    if "shots loaded" in card and card.setdefault("ammo", card["shots loaded"]) != card["shots loaded"]:
        return "shots loaded"
    if "never reloads" in card and not (card.get("fuel") or card.get("expended")):
        return "never reloads"
    return _deployed_gear(card)


def _place(card: Fields) -> str | None:
    if "environ times" in card:
        if "environ" not in card:
            return "environ times"
        card["environ"] = [each | {"times": card["environ times"]} for each in card["environ"]]
    return None


def _objective(card: Fields) -> str | None:
    targets = card.get("targets", {})
    described = {"name", "hits", "cover"} <= targets.keys()
    quarries = card.pop("quarries", None) or (None if described else card.get("quarry if any"))
    if quarries and not described:
        if targets.keys() - {"name", "count", "screened_by"}:
            return "targets"
        card.pop("targets", None)
        card |= {"quarry_screened_by": targets.get("screened_by")}
    elif "targets" in card and not described:
        return "targets"
    if quarries:
        card |= {"quarry": quarries[0], "or_quarry": quarries[1:]}
    if "targets" in card and "Structure" in card.get("traits", ()):  # The target is the Structure itself.
        card["targets"] = {"traits": ["Structure"]} | card["targets"]
    goals = list(dict.fromkeys(card.pop("goals", ())))
    if "escape" in goals[1:] or (goals[:1] == ["escape"] and len(goals) > 1):
        return "goals"
    if goals:
        card |= {"kind": goals[0], "also": goals[1:]}
    return _place(card)


def _event(card: Fields) -> str | None:
    hazards = any(each["do"] == "hazard" for each in all_effects(card))
    for name in ("attack", "penetration"):
        if card.pop(name, None) is not None and not hazards:
            return name
    if "targets" in card:
        if not {"hits", "cover"} <= card["targets"].keys():
            return "targets"
        card["target"] = {"name": card["name"]} | card.pop("targets")
    if any(card.get(name) for name in ("always", "triggers", "abilities", "target")):
        card.setdefault("stays", "location")
    return "until" if card.get("until") == "moves" and card.get("stays") != "hostile" else None


def _hostile(card: Fields) -> str | None:
    if "attack" in card and "range" not in card:
        raise BadCard("its attack table has no Range")
    if "reticles" not in card and "attack" in card:
        card["reticles"] = card.get("most reticles", 1)
    return None


FINISHES: dict[str, Callable[[Fields], str | None]] = {
    "equipment": _equipment,
    "weapon": _weapon,
    "mission": _place,
    "location": _place,
    "objective": _objective,
    "event": _event,
    "hostile": _hostile,
}
