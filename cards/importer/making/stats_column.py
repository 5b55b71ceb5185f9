"""Reads a row's Stats. An entry with no known meaning is kept as a keyword or as manual text."""

from cards.importer.grammar.keywords import YEARS, unknown_keyword
from cards.importer.grammar.words import BOUGHT, SPAN, BadCard, Fields, N, fits, merged, pattern, plain, span
from cards.importer.making.manual_lines import within_limit
from cards.importer.making.side_rows import NoRules

GEAR = {"rc": "cost", "l": "weight"}
ROUTE = {"en": "entrance", "reinforce": "reinforce", "achth": "engage"}
KEYS = {
    "soldier": {
        "rc": "cost",
        "m": "movement",
        "c": "cover",
        "h": "health",
        "l": "loadout",
        "hth": "hth",
        "a": "actions",
    },
    "weapon": GEAR,
    "equipment": GEAR,
    "skill": {"rc": "cost"},
    "mission": {**ROUTE, "r": "resources", "t": "time", "ob": "objective_space", "lm": "loadout"},
    "objective": ROUTE,
    "location": ROUTE,
    "hostile": {"ev": "value", "h#": "reticles", "c": "cover", "reinforce": "reinforce"},
    "action": {"sup": "support", "cv": "covert"},
    "event": {},
    "situation": {},
}
NEEDED = {"soldier": ("h", "c"), "mission": ("r", "t", "ob"), "hostile": ("ev", "c")}
MAY_BE_BLANK = ("reinforce", "lm", "hth", "l", "h#", "achth", "sup", "cv")
MARINES = r"usmc|marines?"
BUYERS = {"ps": "player", "nps": "non-player", "sq": "squad"}
CODE = rf"(?!gain|lose)[a-z#]{{1,5}}(?: ?: ?[+-]?{SPAN})?"  # Such as `N: 1-4`.
# A card may print these in place of a number. Anything else there is a slip.
NO_NUMBER = (
    r"none|n/a|any|all|special|var(?:ies|iable)?|see .*|\d+ ?(?:/|per |for |or |to |each ).*"
    r"|(?!\d+$)(?:[\d #+*?/&,()\[\]x-]|d6|d10)+"
)


def read_stats(text: str, kind: str, nation: str = "") -> Fields:
    fields: Fields = {}
    buyers = []
    for printed in (entry.strip() for line in text.splitlines() for entry in _entries(line)):
        entry = plain(printed)
        if printed.lower() in BUYERS and kind == "skill":
            buyers.append(BUYERS[printed.lower()])
        elif entry:
            both = merged(fields, _entry(entry, printed, kind, nation))
            if both is None:
                raise BadCard(f"the stat {entry.partition(':')[0].upper()} is given twice")
            fields = both
    if missing := [key.upper() for key in NEEDED.get(kind, ()) if KEYS[kind][key] not in fields]:
        # A Hostile with neither reticles nor Cover is a hazard, and not a slip.
        is_hazard = kind == "hostile" and fields.keys().isdisjoint(("reticles", "cover")) and "value" in fields
        raise (NoRules if is_hazard else BadCard)(f"its Stats lack {', '.join(missing)}")
    return _derived(fields | {"bought_by": buyers} if buyers else fields, kind)


def _entries(line: str) -> list[str]:
    return pattern(r"(?i)[,;]? +(?=[a-z#]+ ?:)").split(" ".join(line.split()))


def _entry(entry: str, printed: str, kind: str, nation: str) -> Fields:
    key, colon, value = (part.strip() for part in entry.partition(":"))
    if not colon and (found := fits(r"([a-z#]+) ?([+#-]?\d.*)", entry)):
        key, value = found[1], found[2]
    if key == "rc" and value in ("-", "none", "n/a") and kind in BOUGHT:  # It has no price, so it cannot be bought.
        return {"printed_only": True}
    if key in KEYS[kind]:
        return _number(key, value, KEYS[kind][key])
    if fits(YEARS, entry):
        return {"year": entry}
    if (kind, entry) == ("hostile", "e"):
        return {"event": True}
    if kind == "situation":
        if found := fits(r"(gain|los[es])s?\b ?[:;.]? ?(.*)", entry):
            key, value = found[1].replace("loss", "lose"), found[2]
        if (change := _situation(key, value)) is not None:
            return change
    if entry == "marines only" and fits(MARINES, nation.lower()):  # Only its own nation can buy it anyway (TEM-1).
        return {}
    if kind == "skill" and fits(r"l: ?0+", entry):  # No skill weighs anything.
        return {}
    is_keyword = fits(CODE, entry) or unknown_keyword(printed, kind)
    return {"keywords": [printed]} if is_keyword else {"manual": within_limit(printed)}


def _number(key: str, value: str, field: str) -> Fields:
    if value in ("none", "-", "n/a", "") and key in MAY_BE_BLANK:
        return {}
    if key == "reinforce" and fits(rf"{SPAN}|any|all", value := pattern(r" ?([&,]) ?").sub(" & ", value)):
        return {field: span(value)}
    if found := fits(r"#? ?([+-]? ?\d{1,4})(?: each| ea)?", value):
        return {field: int(found[1].replace(" ", ""))}
    if key == "rc" and (found := fits(rf"({N})\+", value)):  # The text says what more can be paid for.
        return {field: int(found[1]), "keywords": [f"RC:{value}"]}
    if key == "h#" and (found := fits(rf"({N}) ?\(?x ?{N}\)?", value)):
        return {field: int(found[1]), "manual": [f"H#:{value}"]}
    raise (NoRules if fits(NO_NUMBER, value) else BadCard)(
        f"the stat {key.upper()} has '{value}' where a number belongs"
    )


def _situation(key: str, value: str) -> Fields | None:
    """Reads a Situation's entry, such as `Gain: 3/Loc` (TEM-4). A star means that the Notes give the number."""
    if key in ("*", "-") or (key in ("gain", "lose") and value in ("*", "-", "")):
        return {}
    if key in ("gain", "lose") and (turns := fits(rf"\+?({N}) turns?", value)):
        return {"time": int(turns[1]) * (1 if key == "gain" else -1)}
    found = fits(rf"\+?({N})(?: ?(rp|xp))?(?: ?(?:/|per|for each) ?(loc|soldier)\w*)?", value)
    if key not in ("gain", "lose") or not found:
        return None
    field = {(False, None): "resources", (False, "loc"): "resources_per_space", (True, "soldier"): "xp"}.get(
        (found[2] == "xp", found[3])
    )
    return {field: int(found[1]) * (1 if key == "gain" else -1)} if field else None


def _derived(fields: Fields, kind: str) -> Fields:
    if kind == "soldier":
        fields["unarmed"] = 10 - fields.get("hth", 0)
        if (actions := fields.pop("actions", 2)) != 2:  # A Health table takes its place.
            fields["by_health"] = [{"health": 1, "actions": actions}]
    if "support" in fields:
        fields |= {"pay": {"support": fields.pop("support")}, "traits": ["Support"]}
    if "covert" in fields:
        keywords = [*fields.get("keywords", ()), f"Covert {fields.pop('covert')}"]
        fields |= {"keywords": keywords, "traits": [*fields.get("traits", ()), "Covert"]}
    return fields
