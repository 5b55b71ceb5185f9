"""A row's Type, Name and Stats."""

from cards.importer.parts import SPAN, Faulty, Fields, fits, pattern, plain, span
from cards.names import slug

TYPES = {
    r"player soldier": ("soldier", "player"),
    r"non[ -]?player soldier": ("soldier", "non-player"),
    r"squad soldier": ("soldier", "squad"),
    **{
        kind: (kind, "")
        for kind in ("weapon", "equipment", "skill", "mission", "objective", "location", "hostile", "action")
    },
}
GEAR = {"rc": "cost", "l": "weight"}
CONTESTED = {"en": "entrance", "reinforce": "reinforce"}
KEYS = {
    "soldier": {
        "rc": "cost",
        "m": "movement",
        "c": "cover",
        "h": "health",
        "l": "loadout",
        "hth": "unarmed",
        "a": "actions",
    },
    "weapon": GEAR,
    "equipment": GEAR,
    "skill": {"rc": "cost"},
    "mission": {**CONTESTED, "r": "resources", "t": "time", "ob": "objective_space", "lm": "loadout"},
    "objective": CONTESTED,
    "location": CONTESTED,
    "hostile": {"ev": "value", "h#": "reticles", "c": "cover", "reinforce": "reinforce"},
    "action": {},
}
NEEDED = {"soldier": ("h", "c"), "mission": ("r", "t", "ob"), "hostile": ("ev", "c")}


def read_numbers(type_name: str, name: str, nation: str, stats: str) -> tuple[str, Fields]:
    """The kind of card, and the fields that these cells give."""
    kind, sort, rest = _type(type_name)
    if not name:
        raise Faulty("it has no Name")
    fields: Fields = {"name": name, **_stats(stats, kind)}
    if kind == "soldier":
        fields["kind"] = sort
        fields["unarmed"] = 10 - fields.get("unarmed", 0)
        actions = fields.pop("actions", 2)
        if actions != 2:  # A Health table takes its place.
            fields["by_health"] = [{"health": 1, "actions": actions}]
    elif kind == "hostile":
        fields |= {"deck": slug(f"{nation} {rest}") or "hostiles", "name": _hostile_name(name, nation, rest)}
    elif kind in ("weapon", "equipment", "skill"):
        fields["traits"] = [word.title() for word in pattern(r" ?[,/&] ?").split(rest) if word]
    else:
        fields["region"] = slug(rest)
    return kind, fields


def _type(type_name: str) -> tuple[str, str, str]:
    for shape, (kind, sort) in TYPES.items():
        if found := fits(rf"{shape}s?\b(.*)", " ".join(type_name.lower().split())):
            return kind, sort, found[1].strip(" ()-:")
    raise Faulty(f"the type '{type_name}' is not one that is played here" if type_name else "it has no Type")


def _hostile_name(name: str, nation: str, deck: str) -> str:
    """`RedFrontline-Nest-Event` is a Nest."""
    name = pattern(r"(?i) ?- ?event$").sub("", name) or name
    words = [slug(word).replace("-", "") for word in (nation, deck) if slug(word)]
    for dash in pattern("-").finditer(name):
        prefix, rest = slug(name[: dash.start()]).replace("-", ""), name[dash.end() :].strip()
        if (
            rest
            and words
            and (prefix in words or prefix.endswith(words[-1]) or (prefix.startswith(words[0]) and len(words[0]) > 3))
        ):
            return rest
    return name


def _stats(text: str, kind: str) -> Fields:
    keys = KEYS[kind]
    fields: Fields = {}
    lines = [plain(line[:200]) for line in text.splitlines()]
    for entry in (entry for line in lines for entry in pattern(r"[,;]? (?=[a-z#]+:)").split(line)):
        key, colon, value = (part.strip() for part in entry.partition(":"))
        if not colon and (found := fits(r"([a-z#]+) ?([+#-]?\d.*)", entry)):
            key, value = found[1], found[2]
        if key not in keys:
            continue
        read: int | str | None
        if value in ("none", "-", "n/a") and key in ("reinforce", "lm", "hth", "l"):
            continue
        if key == "reinforce" and fits(rf"{SPAN}|any|all", value := pattern(r" ?([&,]) ?").sub(" & ", value)):
            read = span(value)
        elif found := fits(r"#? ?([+-]? ?\d{1,4})(?: each| ea)?", value):
            read = int(found[1].replace(" ", ""))
        else:
            raise Faulty(f"the stat {key.upper()} has '{value}' where a number belongs")
        if fields.setdefault(keys[key], read) != read:
            raise Faulty(f"the stat {key.upper()} is given twice")
    if missing := [key.upper() for key in NEEDED.get(kind, ()) if keys[key] not in fields]:
        raise Faulty(f"its Stats lack {', '.join(missing)}")
    return fields
