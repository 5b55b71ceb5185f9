"""What the reading must know of each mission."""

from mission.rulebook.checking.reading.parts import NotRead, Phrase, whole

BOOBY, FOG = "booby-trap", "fog-of-war"
SKIRMISHES = ("hardpoint", "assault", "slayer")
SIDELESS = (BOOBY, FOG)  # Their objectives belong to no side, and only Troops hold them.
ANY_SCORE = -999_999  # Morale may fall below nothing.
TITLES = {**{each: each.title() for each in (*SKIRMISHES, "epic")}, BOOBY: "Booby Trap", FOG: "Fog of War"}
OBJECTIVES = {"hardpoint": 5, "assault": 3, "slayer": 1, BOOBY: 6, FOG: 3, "epic": 0}  # Epic has any number.
COUNTED_IN = {"VP": SKIRMISHES, "morale": ("epic",), "battle points": (FOG,), "bonus": (FOG,), "kills": (FOG,)}


def enemy(side: str) -> str:
    return "blue" if side == "red" else "red"


def length(amount: Phrase, more: float = 0) -> str:
    """Writes a length as the manual's steps do."""
    if amount.count is None or amount.count < 0:
        raise NotRead
    count = amount.count + more
    return f"{count:g} {'cm' if amount.word[0] == 'c' else 'inch' if count == 1 else 'inches'}"


def stated_amount(thing: Phrase) -> int:
    """The number in "15 points of items", "items worth 15 points" or "a 400-point limit"."""
    if not thing.facts:
        return whole(thing)
    fact, *others = thing.facts
    amounts = [each for each in (fact.object, dict(fact.links).get("worth")) if each]
    if others or fact.negated or fact.verb not in ("be", "have", "cost") or len(amounts) != 1:
        raise NotRead
    amount = amounts[0]
    is_plain = amount.kind in ("points", "number") and amount.extras() <= {"count", "more"}
    if not is_plain or fact.manners or len(fact.links) > (not fact.object):
        raise NotRead
    return whole(amount) + sum(map(whole, amount.more))
