"""Clauses that add to a number, ignore something or fix a roll."""

from cards.importer.parts import AMOUNT, FOES_IN, LOCATION, SIGNED, Fields, amount, fits, pattern, take_condition

STATS = {
    r"attack(?: die)? rolls?|attacks?|to-hit rolls?": "attack",
    r"(?:attacks?'?s? )?cover(?: die)? rolls?|penetration": "cover-roll",
    r"cover(?: values?)?": "cover",
    r"move(?:ment)?(?: values?)?": "movement",
    r"(?:extra |additional |more )?actions?": "actions",
    r"hand size": "hand-size",
    r"heal(?:ing)?(?: results?)?": "healing",
    r"entrance(?: costs?)?": "entrance",
    r"hostile values?": "hostile-value",
}
OWNERS = {
    r"(?:hostiles|hostile cards)'? and soldiers'?|soldiers'? and (?:hostiles|hostile cards)'?": "both",
    r"hostile(?: card)?(?:'s|s'|s)?(?! values?)|target(?:'s)?": "hostiles",
    r"soldier(?:'s|s'|s)?": "soldiers",
    r"your?": "you",
    r"its?|this (?:hostile card|hostile|card)(?:'s)?": "it",
}
SPACES = {
    r"(?:the )?next location(?:'s)?(?: played)?": "next",
    r"(?:every|each|all|all the|the) locations?(?:'s|')? and (?:the )?objective(?:'s)?": "every",
    r"(?:every|each|all(?: the)?) locations?(?:'s|')?": "every",
    r"this (?:location|objective)(?:'s)?": "this",
}
ARTICLE = r"(?:(?:all|each|every) )?(?:of )?(?:(?:the|an?) )?"
SHAPES = (
    (rf"(?P<who>.+ )??adds? {AMOUNT} to (?P<what>.+)", 1),
    (rf"(?P<who>.+ )??subtracts? {AMOUNT} from (?P<what>.+)", -1),
    (rf"(?P<who>.+ )??(?:increase|raise)s? (?P<what>.+) by {AMOUNT}", 1),
    (rf"(?P<who>.+ )??(?:reduce|decrease|lower)s? (?P<what>.+) by {AMOUNT}", -1),
    (rf"(?P<who>.+ )??(?:gains?|gets?|has|have|suffers?|receives?) {SIGNED} (?:to |on )?(?P<what>.+)", 1),
    (rf"(?P<who>.+ )??(?:gains?|gets?|receives?) {AMOUNT} (?P<what>.+)", 1),
    (rf"(?P<who>.+ )??loses? {AMOUNT} (?P<what>.+)", -1),
    (rf"(?P<who>){SIGNED} (?:to |on )?(?P<what>.+)", 1),
)
ROUTE = ("mission", "objective", "location")


def read_modifiers(clause: str, kind: str) -> list[Fields] | None:
    text, when = take_condition(clause)
    tested = {"when": when} if when else {}
    if fits(r"(?:you )?(?:may )?ignores? (?:all |any )?(?:hostiles?'? )?screen(?:s|ing|ed)?(?: effects?)?", text):
        return [{"do": "ignore", "what": "screening", **tested}]
    penalties = (
        r"(?:hostile(?: card)?(?:'s|s'|s)? )?entrance(?: cost)? penalt(?:y|ies)(?: (?:from|of) hostile(?:s| cards))?"
    )
    if fits(rf"(?:you )?(?:may )?ignores? (?:all |any |the )?{penalties}", text):
        return [{"do": "ignore", "what": "penalties", **tested}]
    if not when and (fixed := _fixed_roll(text)):
        return [fixed]
    for shape, sign in SHAPES:
        found = fits(shape, text)
        if found and (additions := _additions((found["who"] or "").strip(), found["what"], kind)):
            if "location" in when and not all(_is_that_location(clause, each) for each in additions):
                return None
            return [{"do": "add", **each, "amount": amount(found["n"], sign), **tested} for each in additions]
    return None


def _is_that_location(clause: str, addition: Fields) -> bool:
    """An attack tests the Location that is attacked and a Move the one entered, never where the Soldier stands."""
    stood_in = pattern(rf"\bin (?:an? )?{LOCATION}").search(clause) and not pattern(FOES_IN).search(clause)
    of_attack = addition["to"] in ("attack", "cover-roll")
    if addition.get("side") == "hostiles":
        return not (stood_in and addition["to"] == "cover")
    return bool(stood_in) != (of_attack or addition["to"] in ("movement", "entrance"))


def _fixed_roll(text: str) -> Fields | None:
    roll = r"(?P<whose>your|the|1 of your|(?:the|a) hostile(?: card)?(?:'s)?) (?P<roll>attack|cover)(?: die)? rolls?"
    found = fits(rf"(?:treat|count|change|set) {roll} (?:as|to)(?: being)? (?:an? )?{AMOUNT}", text)
    found = found or fits(rf"{roll} (?:is|counts as|becomes)(?: automatically)? (?:an? )?{AMOUNT}", text)
    if not found:
        return None
    side = {"side": "hostiles"} if "hostile" in found["whose"] else {}
    return {"do": "fix-roll", "roll": found["roll"], "value": amount(found["n"]), **side}


def _take(table: dict[str, str], shape: str, text: str) -> tuple[str, str]:
    for words, meaning in table.items():
        if found := pattern(shape.format(words)).search(text):
            return f"{text[: found.start()]} {text[found.end() :]}".strip(), meaning
    return text, ""


def _additions(subject: str, what: str, kind: str) -> list[Fields] | None:
    """From who adds, and the phrase that says to what."""
    where = owner = ""
    rest = []
    for text in (subject, what):
        text, space = _take(SPACES, r"(?:^| (?:of|in|for|at|to enter) )(?:{})(?= |$)", text)
        if not space and text.endswith(" here"):
            text, space = text.removesuffix(" here"), "this"
        text, whose = _take(OWNERS, rf"^{ARTICLE}(?:{{}})(?= |$)", text)
        if not whose:
            text, whose = _take(OWNERS, rf" of {ARTICLE}(?:{{}})$", text)
        if space and where:
            return None
        where, owner = space or where, whose or owner
        rest.append(text)
    if rest[0] not in ("", "may"):
        return None
    if subject and owner in ("soldiers", "hostiles", "both"):
        rest[1] = rest[1].removeprefix("their ")
    stats = [
        next((stat for words, stat in STATS.items() if fits(rf"{ARTICLE}(?:your )?(?:{words})", part)), "")
        for part in pattern(r"^attack(?= and .*rolls$)").sub("attack rolls", rest[1]).split(" and ")
    ]
    if not all(stats) or not _is_clear(kind, owner, where, stats):
        return None
    side = {"side": owner} if owner in ("hostiles", "both") else {}
    return [{"to": stat, **side, **({"where": where} if where in ("next", "every") else {})} for stat in stats]


def _is_clear(kind: str, owner: str, where: str, stats: list[str]) -> bool:
    """Whether the vocabulary says just this on such a card, and nothing wider or narrower."""
    of_spaces = set(stats) <= {"entrance", "hostile-value"}
    if kind == "hostile":
        return owner in ("", "it") and not where
    if kind in ROUTE:
        return owner != "it" and bool(owner or of_spaces) and bool(where or kind != "mission")
    if where in ("next", "every"):
        return of_spaces
    return owner in ("", "you", "hostiles") and not where and "hostile-value" not in stats
