"""The last checks and changes for each kind of card, made once all of its lines have been read."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from cards import effects as fx
from cards.card import Ability
from cards.importer.grammar.conditions import CLASSES
from cards.importer.grammar.parts import Usage, built, has_any
from cards.importer.grammar.words import BadCard, has
from cards.importer.making.card_draft import CardDraft, CardEffects, as_written
from cards.importer.making.triggers import automatic_text
from cards.kinds import Obstacle
from cards.terms import Condition, Cost

FOXHOLE = Ability(timing="after-roll", pay=Cost(counter="Foxhole"), repeats=True, effects=(fx.Cancel(),))
AMBUSH = (fx.ForSoldiers(where="here", effects=(fx.TakeSuppress(),)),)


def finish(card: CardDraft) -> str | None:
    """Completes the card in place. If a field makes no sense without a line that is missing, returns its name."""
    if not _add_foxhole(card):
        return "use"
    if card.said.until_overcome and not card.said.obstacle:
        return "until_overcome"
    if card.said.obstacle and not _add_obstacle(card, card.said.obstacle):
        return "obstacle"
    return FINISHES[card.kind](card) if card.kind in FINISHES else None


def _add_obstacle(card: CardDraft, obstacle: Obstacle) -> bool:
    """Returns False if what the obstacle does could not work on this card."""
    reward = automatic_text(Usage(card.said.overcome, reward=True), card) if card.said.overcome else CardEffects()
    has_cover = card.kind == "hostile" or "targets" in card.fields
    if reward is None or (has_any(card.said.overcome, fx.Breach) and not has_cover):
        return False
    obstacle = replace(obstacle, always=(*obstacle.always, *card.said.until_overcome))
    if (obstacle.always and card.kind == "hostile") or not (obstacle.always or reward.effects):
        return False
    card.fields["obstacle"] = as_written(replace(obstacle, reward=reward.effects))
    return True


def _gives_foxhole(effects: Iterable[fx.Effect]) -> bool:
    return any(isinstance(each, fx.GainCounter) and each.name == "Foxhole" for each in fx.walk(effects))


def _add_foxhole(card: CardDraft) -> bool:
    """Adds the ability that spends a Foxhole. Returns False if some Soldier who gets one could not use it."""
    kind, fields, abilities = card.kind, card.fields, card.text.abilities
    if not _gives_foxhole(card.text.every_effect()):
        return True
    others = [each for each in card.text.every_effect() if isinstance(each, fx.ForSoldiers) and _gives_foxhole([each])]
    foxhole = FOXHOLE
    if card.is_held:
        givers = [each for each in abilities if _gives_foxhole(each.effects)]
        if any(each.pay.expend for each in givers):
            return False
        if others or any(each.who != "you" for each in givers):  # The whole team can then spend one.
            foxhole = replace(FOXHOLE, reach="anywhere")
            abilities = tuple(replace(each, reach="anywhere") if each.pay.counter else each for each in abilities)
    elif (
        kind == "hostile"
        or (kind in ("location", "objective") and any(each.where != "here" for each in others))
        or (kind == "event" and (fields.setdefault("stays", "team") != "team" or fields.keys() & {"until", "targets"}))
    ):
        return False
    card.text.abilities = abilities if any(each.pay.counter for each in abilities) else (*abilities, foxhole)
    return True


def _deployed_gear(card: CardDraft) -> str | None:
    modifiers = card.said.deployed
    if weapons := "/".join(card.said.deployed_for):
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
    if card.said.single_use and sum(each.pay == Cost(expend=True) for each in card.text.abilities) > 1:
        return "use"  # One use may give all of its effects, or only one.
    return "single_use" if card.said.single_use and not card.text.abilities else _deployed_gear(card)


def _weapon(card: CardDraft) -> str | None:
    fields, loaded = card.fields, card.said.shots_loaded
    if "ranges" not in fields:
        raise BadCard("it has no table of Range and Hit")
    traits = fields.get("traits", [])
    if fields.get("fuel") and "Fire" in traits and set(traits).isdisjoint(CLASSES.values()):
        fields["traits"] = [*traits, "Flamethrower"]  # Its name may be in another language.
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
    quarries = list(card.said.quarries or (() if described else card.said.quarry_if_any))
    goals, more = list(dict.fromkeys(card.said.goals)), card.said.more_quarries
    names_one = any(card.said.refers_to) and not any(has(" (?:and|&) ", each) for each in card.said.refers_to)
    if "screened_by" in targets and (
        (more and names_one) or (quarries and "keep-clear" in goals and "destroy" not in goals)
    ):
        return "targets"  # Only a Hostile that must be killed can be screened, and then all such are.
    if quarries and goals and "destroy" not in goals and "targets" not in fields:  # They only enter play.
        card.text.effects += (fx.Present(quarries[0], tuple(quarries[1:])), *map(fx.Present, more))
        quarries, more = [], ()
    if tasks := sum(isinstance(each, fx.DoTask) for each in card.text.every_effect()):
        fields["tasks"] = tasks
    if fields.get("capture") and not quarries:
        return "capture"
    if quarries and not described:
        if targets.keys() - {"name", "count", "screened_by"}:
            return "targets"
        fields.pop("targets", None)
        fields |= {"quarry_screened_by": targets.get("screened_by")}
    elif "targets" in fields and not described:
        return "targets"
    if quarries:
        fields |= {"quarry": quarries[0], "or_quarry": quarries[1:], "more_quarry": list(more)}
    if "targets" in fields and "Structure" in fields.get("traits", ()):  # The target is the Structure itself.
        fields["targets"] = {"traits": ["Structure"]} | fields["targets"]
    goals = [goal for goal in goals if goal != "other"]
    if (quarries and "destroy" not in goals) or (not goals and (tasks or card.said.goals)):
        goals.append("destroy")
    if "escape" in goals and (tasks or len(set(card.said.goals)) > 1):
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
    if fields.get("stays") == "team" and not text.abilities:
        return "stays"  # A card is saved only to be used.
    if card.said.discarded and (text.always or text.triggers or text.abilities):
        return "use"  # It would stay for good.
    if card.said.discarded and not text.effects:
        return "discarded"
    if "targets" in fields:
        if not {"hits", "cover"} <= fields["targets"].keys():
            return "targets"
        fields["target"] = {"name": fields["name"]} | fields.pop("targets")
    if "until" in fields or any(isinstance(each, fx.DiscardEvent) for each in text.every_effect()):
        fields.setdefault("stays", "location")
        text.effects = tuple(
            replace(each, lasts=each.lasts or "card") if isinstance(each, fx.Alter) else each for each in text.effects
        )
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
