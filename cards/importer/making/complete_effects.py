"""Completes a use's effects from the rest of its card, and refuses any that would not work as printed."""

from cards.importer.grammar.clauses import MODIFIERS, Effects, changed, walk
from cards.importer.grammar.modifiers import OF_SPACES
from cards.importer.grammar.words import HELD_KINDS, ROUTE, Fields, merged
from cards.terms import HOSTILE_ROLL, HOSTILE_TURN

AIMED = ("attack", "hits", "suppress")
# At these moments a free Action must be taken at once, or it would be lost.
AFTER_THE_TURN = (*HOSTILE_TURN, "turn-end", "hostile-turn-end", "hostile-drawn", "hostile-enters", "wounded", "downed")
OF_THE_GAME = ("retain", "support", "reinforcements", "environ", "engage", "pick", "shadow", "hack")


def without_marks(effect: Fields) -> Fields:
    """Drops the grammar's marks, which are the keys with a space in them."""
    return {key: value for key, value in effect.items() if " " not in key}


def completed_effects(terms: Fields, kind: str, card: Fields) -> Effects | None:
    """Returns the effects of an ability or a trigger, or None if they cannot be run as printed."""
    effects = [*terms.get("effects", ()), *terms.get("afterwards", ())]
    if "for hostiles" in terms:
        effects = [{"do": "hostiles", "pick": "each", "where": terms["for hostiles"], "effects": effects}]
    if "for soldiers" in terms:
        effects = [{"do": "soldiers", "pick": "each", "where": terms["for soldiers"], "effects": effects}]
    if "test" in terms:
        effects = [{"do": "test", **terms["test"], "effects": effects, "failure": terms.get("failure", [])}]
    if kind == "event" and any(map(_is_for_nobody, effects)):
        return None
    if "chosen" in terms and len(effects) > 1 and effects[0]["do"] in ("discard", "lose-xp"):
        return None  # This is really a price. As an effect, it would be waived for a Soldier who cannot pay.
    effects = [_against_everyone(each) for each in effects]
    if not all(_is_expressible(each, terms, kind, card) for each in walk(effects)):
        return None
    return changed(effects, lambda effect: without_marks(_completed(effect, terms, kind, card)))


def _against_everyone(effect: Fields) -> Fields:
    """Applies `Hostiles subtract 1 this turn` to their attacks on every Soldier, not only on the card's user."""
    lasting = effect.get("lasts for") in ("turn", "hostile turn") and effect.get("side") == "hostiles"
    return {"do": "soldiers", "pick": "each", "effects": [effect]} if lasting and "where" not in effect else effect


def _is_for_nobody(effect: Fields) -> bool:
    lasting = "side" in effect and effect.get("lasts for") in ("turn", "hostile turn")
    return effect["do"] in MODIFIERS and effect.get("to") not in (*OF_SPACES, *OF_THE_GAME) and not lasting


def _lowers_entered(effect: Fields, terms: Fields) -> bool:
    """Whether the effect is `permanently reduce its Entrance cost`, said of the Location just entered."""
    amounts = effect.get("amount", 0)
    lower = max(amounts if isinstance(amounts, list) else [amounts]) < 0
    entered = terms.get("timing") == "entered" and effect.get("lasts for") == "mission"
    return entered and lower and effect.get("to") == "entrance" and "where" not in effect and "when" not in effect


def _is_expressible(effect: Fields, terms: Fields, kind: str, card: Fields) -> bool:
    timing, lasts = terms.get("timing", "turn"), effect.get("lasts for")
    match effect["do"]:
        case "grant" if "if free" in effect:
            return "free" in terms or bool(terms.get("pay"))
        case "cancel":
            return bool((effect["of what"] == "event") == (timing == "event"))
        case "hazard":
            return len(card.get("attack", ())) == 1
        case "shield":
            return lasts is not None or kind == "action"
        case "stop-reinforcements":
            return lasts != "turn" if "where" in effect else lasts == "turn" or (lasts is None and kind == "action")
        case "add" if kind in HELD_KINDS and _lowers_entered(effect, terms):
            return True
        case "add" if lasts == "hostile turn" and effect["to"] != "cover" and "side" not in effect:
            return False
        case "add":
            own_entrance = effect["to"] == "entrance" and kind in HELD_KINDS and lasts == "mission"
            return _is_exact(effect, kind) and not (own_entrance and "where" not in effect)
        case "ignore" | "fix-roll" | "spray":
            return lasts != "turn" or timing == "turn"
    return True


def _is_exact(add: Fields, kind: str) -> bool:
    """Whether an `add` effect on this kind of card would do exactly what is printed, no more and no less."""
    whose, where, stat = add.get("whose number"), add.get("where"), add["to"]
    if kind == "hostile":
        return (whose in (None, "it", "you") and not where) or (stat, where) == ("hostile-value", "every")
    if whose == "it":
        return False
    if kind in HELD_KINDS:
        if where and where != "this":
            return stat in OF_SPACES
        return whose in (None, "you", "hostiles") and not where and stat != "hostile-value"
    if stat in OF_SPACES:
        return where is not None or kind not in ("mission", "situation")
    return whose is not None or stat in OF_THE_GAME or kind == "situation"


def _completed(effect: Fields, terms: Fields, kind: str, card: Fields) -> Fields:
    timing = terms.get("timing", "turn")
    match effect["do"]:
        case verb if verb in AIMED:
            traits = {"traits": list(card["traits"])} if kind == "action" and card.get("traits") else {}
            return {**terms.get("profile", {}), **traits, "no_xp": "no xp" in terms} | effect
        case "grant" if timing in AFTER_THE_TURN or "at once" in terms:
            return effect | {"now": True}
        case "hazard":
            return effect | {"bands": card["attack"][0]["bands"], "penetration": card.get("penetration", 0)}
        case "roll" if "serves" in terms:
            return effect | {"plus": "healing"}
        case "add" if kind in HELD_KINDS and _lowers_entered(effect, terms):
            less = effect["amount"]
            return {
                "do": "lower-entrance",
                "where": "here",
                "amount": [-n for n in less] if isinstance(less, list) else -less,
            }
        case "add":
            lasts = effect.get("lasts for")
            if effect["to"] in OF_SPACES and lasts == "turn" and ("where" in effect or effect["to"] != "entrance"):
                return effect | {"lasts": "turn"}  # Otherwise a modifier on a space is permanent.
            if effect.get("where") == "next":
                return effect
            if timing in HOSTILE_ROLL and "whose number" not in effect and effect["to"] in ("attack", "cover-roll"):
                effect = effect | {"side": "hostiles"}  # Only a Hostile rolls at this moment.
            if lasts == "mission" or (lasts is None and kind == "event" and effect["to"] in OF_SPACES):
                return effect | {"lasts": "mission"}
            usual = "chosen" in terms and kind in HELD_KINDS and timing in ("turn", "attack-step")
            return effect | {"lasts": "turn"} if lasts in ("turn", "hostile turn") and not usual else effect
    return effect


def standing_modifiers(terms: Fields, kind: str, card: Fields) -> Effects | None:
    """Returns the modifiers that apply while the card is in play, or None if they cannot be run as printed."""
    always = []
    for effect in terms["effects"]:
        whom = effect if effect["do"] == "soldiers" else None
        for modifier in effect["effects"] if whom else [effect]:
            tested = merged(modifier, {"when": terms["when"]} if "when" in terms else {})
            fields = tested and _standing(tested, whom, kind, card)
            if not fields or ("each turn" in terms and fields.get("to") != "actions"):
                return None
            always.append(without_marks(fields))
    return always


def _standing(modifier: Fields, whom: Fields | None, kind: str, card: Fields) -> Fields | None:
    if modifier["do"] != "add":
        return modifier if whom is None and modifier["do"] in MODIFIERS else None
    if whom:
        plain = whom["pick"] == "each" and whom.get("where", "here") == "here" and "other" not in whom
        if not plain or kind == "hostile" or (whom.get("kinds", ["player"]) != ["player"]):
            return None
        if "kinds" in whom and modifier["to"] != "hand-size":
            return None
        modifier = {"whose number": "you"} | modifier
        if kind in HELD_KINDS:
            modifier |= {"whom": whom.get("where", "team")}
        elif kind == "event" and "where" not in whom:
            return None
    if kind == "event" and card.get("stays") == "hostile":
        on_it = modifier.get("whose number") in ("hostiles", "it")
        return {key: value for key, value in modifier.items() if key != "side"} if on_it else None
    if kind == "event" and "side" in modifier and "where" not in modifier:
        return None
    if not _is_exact(modifier, kind) or (kind == "hostile" and modifier.get("whose number") == "you"):
        return None
    if kind in ("mission", "situation") and "where" not in (whom or ()):
        modifier = {"where": "every"} | modifier
    return modifier | {"lasts": "mission"} if kind in ROUTE and "lasts for" in modifier else modifier
