"""Decides whether each use is a standing modifier, an effect on arrival, a trigger or an ability."""

from collections.abc import Iterator

from cards.importer.grammar.clauses import HARMFUL, MODIFIERS, Effects, changed, is_personal, optional, parts_of, walk
from cards.importer.grammar.subjects import as_who
from cards.importer.grammar.timing import ARRIVAL
from cards.importer.grammar.words import HELD_KINDS, ROUTE, Fields, is_name, merged, singulars
from cards.importer.making.complete_effects import completed_effects, standing_modifiers
from cards.importer.making.dropped_words import CHOSEN, RESOLVED, STANDING

OF_AN_ATTACK = ("attack", "cover-roll", "dice", "screening", "bolt-action", "fix-roll", "spray")
OF_A_MOVE = ("movement", "entrance", "penalties")
ABILITY_FIELDS = ("name", "timing", "when", "who", "uses", "per_location")
EVERY_TURN = ("turn", "turn-end", "attack-step", "timer", "hostile-turn-end")
ABOUT_A_SOLDIER = ("attack", "entrance", "entered", "kill", "wounded", "downed")
GAINS_AND_LOSSES = ("gain-xp", "lose-xp", "draw", "discard", "fetch-location", "gain-ammo", "counter", "take-suppress")
HELPS = ("grant", "heal", "remove-suppress", "reload")


def fields_for_use(terms: Fields, kind: str, card: Fields) -> Fields | None:
    """Returns the card's fields for a use, or None if it has none. An Action card's use goes in `abilities` too."""
    if "to play" in terms and kind in ("location", "objective"):
        return {"pay": terms["pay"]} if terms.keys() <= {"to play", "pay", "chosen", "may"} and "pay" in terms else None
    if not _is_complete(terms, kind):
        return None
    terms = _with_default_timing(terms, kind, card)
    if "stood in" in terms and _tests_another_location(terms):
        return None
    chosen = kind == "action" or _is_chosen(terms, kind)
    if terms.get("limit") == "attack":  # Nothing works twice for one attack (CRD-12).
        terms = {key: value for key, value in terms.items() if key != "limit"}
    if chosen:
        return _ability(terms, kind, card) if terms.keys() <= CHOSEN and _keeps_limits(terms, kind, card) else None
    if _is_standing(terms, kind):
        always = standing_modifiers(terms, kind, card) if terms.keys() <= STANDING else None
        return None if always is None else {"always": always}
    return _automatic(terms, kind, card) if terms.keys() <= RESOLVED else None


def _keeps_limits(terms: Fields, kind: str, card: Fields) -> bool:
    """Whether the engine can enforce the printed limits. It counts uses only on a card that stays in play."""
    by_turn = terms.get("limit") == "turn" or ("each turn" in terms and "timing" not in terms)
    counted = "uses" in terms or "once" in terms
    if kind == "action" and "retain" not in card:
        return not (by_turn or counted or "each turn" in terms)
    spends = "counters" in card and not terms.get("pay", {}).keys().isdisjoint(("counters", "expend"))
    return not (by_turn and (spends or terms.get("uses", 1) > 1))


def _is_complete(terms: Fields, kind: str) -> bool:
    """Whether each of the use's sentences has what it depends on. For example, a test needs a reward."""
    verbs = {each["do"] for each in walk(terms.get("effects", ()))}
    aimed = not verbs.isdisjoint(("attack", "hits", "suppress"))
    return (
        (bool(verbs) or kind == "action")
        and ("profile" not in terms or aimed)
        and ("no xp" not in terms or aimed or "discard-hostile" in verbs)
        and ("rolls" not in terms or not verbs.isdisjoint(("roll", "environ")))
        and ("test" in terms) == ("reward" in terms)
        and ("test" in terms or "failure" not in terms)
    )


def _changed_stats(effects: Effects) -> set[str]:
    """Returns the stats that the modifiers change. Any other effect counts as `other`."""
    own = (each for each in walk(effects) if each["do"] != "soldiers")
    return {str(each.get("to", each.get("what", each["do"]))) if each["do"] in MODIFIERS else "other" for each in own}


def _tests_another_location(terms: Fields) -> bool:
    """Whether the engine would test the Location that is attacked or entered, not where the Soldier stands."""
    if "timing" in terms:
        return terms["timing"] in ("attack", "entrance", "kill", "eliminated")
    return not _changed_stats(terms.get("effects", [])).isdisjoint((*OF_AN_ATTACK, *OF_A_MOVE))


def _is_only(verb: str, effects: Effects) -> bool:
    return {each["do"] for each in walk(effects)} - {"soldiers"} == {verb}


def _with_default_timing(terms: Fields, kind: str, card: Fields) -> Fields:
    """Adds the moment that the card implies but does not print."""
    effects, timing = terms.get("effects", []), terms.get("timing")
    touched = _changed_stats(effects)
    if card.get("single use") and "pay" not in terms:
        terms = terms | {"pay": {"expend": True}, "chosen": True}
    if timing == "entrance" and touched and touched.isdisjoint(OF_A_MOVE) and kind != "action":
        return terms | {"timing": "entered"}
    if timing == "after-roll" and effects and effects[0].get("only wounds"):
        return terms | {"timing": "wounds"}
    if timing is None and kind == "hostile" and _is_only("find", effects):
        return terms | {"timing": "eliminated"}
    single = "name" in terms or ("one attack" in terms and (kind == "action" or "chosen" in terms))
    durations = {each["lasts for"] for each in walk(effects) if "lasts for" in each}
    elsewhere = any("where" in each and each["do"] == "add" for each in walk(effects))
    if timing is None and touched and not elsewhere and (durations == {"once"} or (single and not durations)):
        for moment, stats in (("attack", OF_AN_ATTACK), ("entrance", OF_A_MOVE)):
            if touched <= set(stats):
                return terms | {"timing": moment}
    return terms


def _is_chosen(terms: Fields, kind: str) -> bool:
    effects = terms["effects"]
    if kind not in HELD_KINDS:  # A Location or a staying Event may offer something to the Soldiers there.
        priced = "actions" in terms.get("pay", ()) and "timing" not in terms
        return kind != "hostile" and ("test" in terms or "limit" in terms or "uses" in terms or priced)
    if "name" in terms and terms.get("timing") == "timer" and effects[0]["do"] in HARMFUL:
        return False  # This is a Service Record's drawback, which is not optional.
    granted = _is_only("grant", effects) and "each turn" in terms
    return "chosen" in terms or ("may" in terms and not granted and not _is_standing(terms, kind))


def _is_standing(terms: Fields, kind: str) -> bool:
    """Whether the use applies all the time, as `When you attack, add 1` does on a card in play."""
    effects = [each for each in walk(terms["effects"]) if each["do"] != "soldiers"]
    if "pay" in terms or "who" in terms or any(each["do"] not in MODIFIERS for each in effects):
        return False
    durations = {each["lasts for"] for each in effects if "lasts for" in each}
    if durations & {"turn", "hostile turn"} or (kind == "event" and durations):
        return False
    if kind == "event" and any(each.get("where", "this") != "this" for each in effects):
        return False
    stats = {"attack": OF_AN_ATTACK, "entrance": OF_A_MOVE}.get(terms.get("timing", ""), ())
    return "timing" not in terms or _changed_stats(effects) <= set(stats)


def _price(terms: Fields, card: Fields) -> Fields | None:
    """Resolves a price like `Expend 1 Flare`: it spends a counter of that name, or else the card of that name."""
    pay: Fields = terms.get("pay", {})
    others = {key: value for key, value in pay.items() if key not in ("expend", "counters")}
    if "counter name" not in terms:
        return others | {"counters": 1} if "expend" in pay and "counters" in card else pay
    if not is_name(terms["counter name"]):
        return None
    forms = singulars(terms["counter name"].split()[-1])
    if "counters" in card:
        names = (each for word in card.get("counters named", "").split() for each in singulars(word))
        return pay if any(name in forms for name in names) else None
    is_itself = pay["counters"] == 1 and any(each in card["name"].lower() for each in forms)
    return others | {"expend": True} if is_itself else None


def _ability(terms: Fields, kind: str, card: Fields) -> Fields | None:
    effects, pay = completed_effects(terms | {"chosen": True}, kind, card), _price(terms, card)
    if effects is None or pay is None or terms.get("once") == "soldier":
        return None
    ability = {key: terms[key] for key in ABILITY_FIELDS if key in terms}
    if ability.get("timing") == ARRIVAL and kind == "action":
        del ability["timing"]
    if ability.get("timing") == "downed":
        # Whoever is Downed has left play, so only the others can answer, and each for themselves.
        if ability.pop("who", None) not in ("any", "other"):
            return None
    elif "timing" in ability and _is_for_its_user(ability, effects):
        return None  # `When another Soldier attacks, draw 1` is for the card's user, but `who` would make it theirs.
    wounds = any(each["do"] == "wound" for each in effects)  # Wounds always go to the card's user.
    if wounds and "who" in ability:
        return None
    if len(effects) == 1 and (who := _sole_soldier(effects[0])):
        if ability.setdefault("who", who) != who:
            return None
        effects = effects[0]["effects"]
    if "serves" in terms:
        ability.setdefault("who", terms["serves"])
    if "once" in terms:
        ability["uses"] = 1
    if kind == "action":
        pay = {key: value for key, value in pay.items() if key != "expend"}
        ability["marker"] = any("from deck" in each for each in terms.get("effects", ())) and len(effects) == 1
    else:
        ability["repeats"] = _repeats(terms)
    return {"abilities": [_only_when_it_helps(ability | {"effects": effects} | ({"pay": pay} if pay else {}))]}


def _is_for_its_user(ability: Fields, effects: Effects) -> bool:
    """Whether the moment is about any Soldier, while the effects are probably meant for the card's user."""
    who = ability.get("who")
    if not isinstance(who, str):
        return False
    verbs = set(_own_verbs(effects)) - ({"heal"} if ability["timing"] in ("wounds", "wounded") else set())
    return not verbs.isdisjoint((*GAINS_AND_LOSSES, *(HELPS if who.startswith("other") else ())))


def _own_verbs(effects: Effects) -> Iterator[str]:
    """Yields the kind of each effect, except for those inside a `soldiers` effect."""
    for effect in effects:
        if effect["do"] != "soldiers":
            yield effect["do"]
            yield from _own_verbs(parts_of(effect))


def _sole_soldier(effect: Fields) -> str | None:
    if effect["do"] != "soldiers" or any(each["do"] == "wound" for each in walk([effect])):
        return None
    return as_who(effect)


def _repeats(terms: Fields) -> bool:
    """An ability with no printed limit can be used whenever it is paid for, or whenever its moment comes."""
    if terms.get("limit") == "turn" or "each turn" in terms:
        return False
    return bool(terms.get("pay")) or "uses" in terms or terms.get("timing", "turn") != "turn"


def _only_when_it_helps(ability: Fields) -> Fields:
    """Moves a lone modifier's condition to its ability, so that the ability is offered only when it helps."""
    effects = ability["effects"]
    if ability.get("timing") not in ("attack", "entrance") or len(effects) != 1 or effects[0]["do"] != "add":
        return ability
    if "when" not in effects[0] or (when := merged(ability.get("when", {}), effects[0]["when"])) is None:
        return ability
    return ability | {"when": when, "effects": [{key: value for key, value in effects[0].items() if key != "when"}]}


def _automatic(terms: Fields, kind: str, card: Fields) -> Fields | None:
    """Returns the fields for effects that nobody chooses. They happen on arrival or at a given moment."""
    effects = completed_effects(terms, kind, card)
    timing = terms.get("timing", "turn" if "each turn" in terms else ARRIVAL)
    if effects is None or isinstance(terms.get("who"), list):
        return None
    if ("each turn" in terms and timing not in EVERY_TURN) or (timing == ARRIVAL and terms.keys() & {"who", "uses"}):
        return None
    if kind in ROUTE and timing == "entered" and terms.get("once") != "mission" and "who" not in terms:
        terms, effects = _for_whoever_enters(terms, effects)
    if kind in ("location", "objective") and timing not in (ARRIVAL, "activated", "placed", "start"):
        effects = changed(effects, _in_this_location)
    if kind not in (*HELD_KINDS, "location") and timing not in ABOUT_A_SOLDIER:
        effects = [_for_one(each) for each in effects]
    if "pay" in terms:
        effects = [optional(effects, terms["pay"])]
    if timing != ARRIVAL and (timing, kind) != ("activated", "objective"):
        return _trigger(terms, timing, effects, kind)
    if kind == "situation":
        return _trigger(terms, "start", effects, kind)
    if kind in HELD_KINDS:
        return None
    if "when" in terms:
        return {"effects": [{"do": "if", "when": terms["when"], "effects": effects}]}
    return (_ambush(effects) if kind == "hostile" else None) or {"effects": effects}


def _trigger(terms: Fields, timing: str, effects: Effects, kind: str) -> Fields | None:
    """Builds a trigger. It fires for the card's own Soldier, Hostile or space, unless `anywhere` is set."""
    who = terms.get("who")
    if terms.get("uses", 1) > 1 or (who not in (None, "any") and (kind not in ROUTE or who != "here")):
        return None
    if timing == "wounds" and all(
        each["do"] not in ("prevent", "heal", "cancel", "transfer") for each in walk(effects)
    ):
        timing = "wounded"  # This moment covers Wounds from any cause.
    trigger: Fields = {
        "at": timing,
        "effects": effects,
        **{key: terms[key] for key in ("when", "once") if key in terms},
    }
    if "uses" in terms:
        trigger["once"] = "mission"
    if "this place" in terms and kind in ("mission", "situation"):
        return None  # Their triggers hold in every space.
    is_entered = timing == "entered" and (kind in ROUTE or "this place" in terms)
    far = kind in ("mission", "situation") or (who == "any" and not is_entered)
    return {"triggers": [trigger | {"anywhere": far or "anywhere" in terms}]}


def _for_whoever_enters(terms: Fields, effects: Effects) -> tuple[Fields, Effects]:
    """Applies `Upon entering, each Soldier ...` only to the Soldier who enters."""
    first = effects[0]
    is_for_everyone = (first["do"], first.get("pick")) == ("soldiers", "each") and not first.keys() & {"where", "other"}
    if len(effects) > 1 or not is_for_everyone:
        return terms, effects
    kinds = {"when": terms.get("when", {}) | {"soldier": first["kinds"]}} if "kinds" in first else {}
    return terms | kinds, first["effects"]


def _in_this_location(effect: Fields) -> Fields:
    """A Location's text is about the Soldiers who are in it."""
    return {"where": "here"} | effect if effect["do"] == "soldiers" else effect


def _for_one(effect: Fields) -> Fields:
    """`Gain 2 XP` on a card that no Soldier holds is for one of them."""
    if effect["do"] in ("draw", "discard", "fetch-location"):
        return {"do": "soldiers", "pick": "one", "kinds": ["player"], "effects": [effect]}
    if is_personal(effect):
        return {"do": "soldiers", "pick": "one", "effects": [effect]}
    if effect["do"] == "pay-or":
        return effect | {"effects": list(map(_for_one, effect["effects"]))}
    return effect


def _ambush(effects: Effects) -> Fields | None:
    suppress = {"do": "soldiers", "pick": "each", "where": "here", "effects": [{"do": "take-suppress", "amount": 1}]}
    if len(effects) == 1 and effects[0]["do"] == "pay-or" and effects[0]["effects"] == [suppress]:
        return {"ambush": effects[0]["xp"]}
    return None
