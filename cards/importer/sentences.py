"""Reads one printed line by its parts. A line is understood wholly, or not at all."""

from functools import lru_cache

from cards.importer.clauses import read_effects, read_price, read_timing
from cards.importer.keywords import KEYWORDS, look_up
from cards.importer.modifiers import ROUTE
from cards.importer.parts import Fields, fits, pattern, plain, take_who

MAX_LINE = 400
CHART = r"(?:the|this) (?:\w+ )?(?:table|chart)(?: below)?"
LISTS = ("traits", "rules", "effects")
TABLES = ("pay", "profile", "targets", "named", "when")
ARRIVALS = {
    "hostile": r"on arrival|when (?:this card is |it is )?(?:placed|drawn)|when (?:this card"
    r"|it) (?:enters play|arrives)",
    "location": r"when (?:this (?:card|location) is )?(?:placed|played)|when you play this (?:card|location)",
    "objective": r"on activation|when (?:this (?:card|objective) is )?activated",
    "mission": r"at the start(?: of the (?:mission|game))?",
}


def merged(first: Fields, second: Fields) -> Fields | None:
    """What two pieces of text say together; None if they contradict each other."""
    both = dict(first)
    for name, value in second.items():
        if name not in both:
            both[name] = value
        elif name in LISTS:
            both[name] = [*both[name], *value]
        elif name in TABLES and (table := merged(both[name], value)) is not None:
            both[name] = table
        elif both[name] != value:
            return None
    return both


@lru_cache(maxsize=4096)
def read_line(line: str, kind: str) -> Fields | None:
    """The fields that the line gives. They are shared between calls, so never change them."""
    if len(line) > MAX_LINE:
        return None
    fields: Fields | None = {}
    for sentence in pattern(r"(?<!\bvs)\. |; ").split(plain(line)):
        meaning = _sentence(sentence, kind)
        fields = None if meaning is None or fields is None else merged(fields, meaning)
    return fields


def _sentence(text: str, kind: str) -> Fields | None:
    if (fields := look_up(KEYWORDS[kind], text)) is not None and "named" not in fields:
        return fields
    if kind in ARRIVALS:
        meaning = _unplayed(pattern(rf"^(?:{ARRIVALS[kind]})[,:] ").sub("", text), kind)
    else:
        rewritten, who = take_who(text)
        meaning = _played(rewritten, kind, 0)
        if meaning and kind != "action" and not pattern(r"\b(?:use|play|once|may)\b").search(text):
            meaning = _standing(meaning)
        if who and meaning:
            # Wounds fall on the card's user, whomever else it serves.
            wounds = any(effect["do"] == "wound" for effect in meaning.get("effects", ()))
            meaning = None if wounds else meaning | {"who": who}
    if meaning is None and fields is None and ", " in text:
        meaning = {}
        for part in text.split(", "):
            keyword = look_up(KEYWORDS[kind], part)
            meaning = None if keyword is None or meaning is None or "named" in keyword else merged(meaning, keyword)
    return fields if meaning is None else meaning


def _standing(meaning: Fields) -> Fields:
    """`When you attack, add 1` on a card in play holds for every attack, and is not used once a turn."""
    effects, when = meaning.get("effects", ()), meaning.get("when", {})
    stats = {"attack": ("attack", "cover-roll"), "entrance": ("movement", "entrance")}.get(
        meaning.get("timing", ""), ()
    )
    if not effects or "pay" in meaning or any(each.get("to") not in stats or "when" in each for each in effects):
        return meaning
    return {"effects": [each | {"when": when} if when else each for each in effects]}


def _unplayed(text: str, kind: str) -> Fields | None:
    """The text of a Hostile or a card of the route."""
    verb = {"location": "play|place", "objective": "activate"}.get(kind)
    if verb and (found := fits(rf"(.+) to (?:{verb})(?: (?:this|the) (?:card|location|objective))?", text)):
        price = read_price(found[1], kind)
        return {"pay": price} if price else None
    effects = read_effects(text, kind)
    if kind not in ROUTE and effects and effects[0].get("effects") == [{"do": "take-suppress", "amount": 1}]:
        return {"ambush": effects[0]["xp"], "effects": effects[1:]}
    return {"effects": effects} if effects else None


def _played(text: str, kind: str, depth: int) -> Fields | None:
    """Effects, with a timing or a price before or after them, or either of those alone."""
    if effects := read_effects(text, kind):
        marker = kind == "action" and "from the location deck" in text
        return {"effects": effects, **({"marker": True} if marker else {})}
    if fits(rf"(?:you may )?roll(?: (?:a|1) ?(?:d10|die))?(?: for \w+| on {CHART})?:?", text):
        return {"rolls": True, **({"serves": "here"} if "healing" in text else {})}
    if fits(r"(?:play|use)(?: this(?: card| skill)?)?|for you", text):
        return {"used": True}
    if timing := read_timing(pattern(r"^(?:play|use)(?: this(?: card| skill)?)?(?: only)? ").sub("", text)):
        return timing | {"used": True}
    if depth < 3:
        for joint in pattern(r"[,:] | to | (?=when |after |before |once )").finditer(text):
            before, after = text[: joint.start()], text[joint.end() :]
            if joint[0] in (" to ", ": ") and (price := read_price(before, kind)):
                first: Fields | None = {"pay": price, "used": True}
            elif joint[0] == " ":
                first = _played(before, kind, 3) if read_timing(after) else None
            else:
                first = None if joint[0] == " to " or read_effects(before, kind) else _played(before, kind, 3)
            if first and (rest := _played(after, kind, depth + 1)):
                return merged(first, rest)
    return None
