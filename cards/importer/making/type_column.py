"""Reads a row's Type and Name, and picks out the kinds of card that Mission has no rules for."""

from functools import lru_cache

from cards.errors import nearest
from cards.importer.grammar.conditions import WEAPON, class_of, traits_in
from cards.importer.grammar.words import BadCard, Fields, fits, has, pattern, plain
from cards.importer.making.embedded import is_embedded
from cards.importer.making.side_rows import NoRules
from cards.importer.sheet.rows import SheetRow
from cards.names import slug

TYPES: dict[str, tuple[str, Fields]] = {
    r"player soldier": ("soldier", {"kind": "player"}),
    r"non[ -]?player soldier": ("soldier", {"kind": "non-player"}),
    r"squad soldier": ("soldier", {"kind": "squad"}),
    r"service record": ("skill", {"traits": ["Service Record"]}),
    r"weapon ammunition|ammunition": ("equipment", {"traits": ["Ammunition"], "printed_only": True}),
    r"embedded (?:hostile|objective)|(?:objective|location|mission) embedded": ("hostile", {}),
    **{kind: (kind, {}) for kind in ("weapon", "equipment", "skill", "action", "event", "situation")},
    **{kind: (kind, {}) for kind in ("mission", "objective", "location", "hostile")},
}
TYPE_WORDS = sorted({word for shape in TYPES for word in pattern("[a-z]{5,}").findall(shape)})
ALTERNATE = r"alt(?:ernate|ernative|\.)?[ -]+"
SEVERAL = "Multiple Objectives"
# No source gives the rules for these. Each has a pattern for the Type and one for a line of the Notes.
WITHOUT_RULES = {
    "the team's own vehicles": (r"squad vehicle|^vehicle", None),
    "the Anti-Vehicle deck": (r"anti-?vehicle", None),
    "Shore Invasion": (r"shore invasion", r"shore invasion(?: missions?)?(?: only)?"),
    "Airborne": (r"^airborne|landing zone|enemy lines", r"airborne(?: missions?)? only|airborne mission"),
    "Holding Action": (r"holding action", r"holding action(?: mission)?"),
    "Hold the Line": (r"hold the line", r"hold the line(?: mission)?"),
    SEVERAL: (None, r"multiple objectives?"),
    "Fortifications": (r"^fortification", None),
}
# With a slip or two in one of these lines, the Mission would be played under the wrong rules.
BANNERS = tuple(
    f"{cause.lower()} mission" for cause in ("Shore Invasion", "Airborne", "Holding Action", "Hold the Line")
)
BANNERS += ("hold the line", "holding action", "shore invasion", "multiple objectives")
WEAPON_TABLE = r"(?im)^\s*(?:(?:range|hit|reload)#?\s+(?:range|hit|reload)\b|mode\s.*\bh\s)"
WAYS_TO_ATTACK = ("Ranged", "Thrown", "Indirect", "Melee")
FIREARMS = ("Rifle", "Carbine", "SMG", "Pistol", "Machine Gun", "Shotgun", "Flamethrower", "Rocket", "Bow")


def read_type(row: SheetRow) -> tuple[str, Fields]:
    """The kind of card, and the fields that its Type, Name and Nation give. Raises NoRules for a side card."""
    if not row.type:
        raise BadCard("it has no Type")
    kind, fields, rest = _kind(respelt_type(row.type))
    _refuse_without_rules(row, kind)
    if kind is None:
        name = " ".join(row.type.split())[:80]
        raise NoRules(f"the Type '{name}' is not one that Mission plays", f"cards of the Type '{name}'")
    if not row.name:
        raise BadCard("it has no Name")
    fields = {"name": row.name, "nation": row.nation, **fields}
    if kind == "weapon" and not has(WEAPON_TABLE, row.notes):
        # With no number to hit, it makes no attack of its own. So it is gear, and its text says what it does.
        return "equipment", fields | {"traits": ["Attachment" if _is_attachment(row) else "Weapon"]}
    if kind == "weapon":
        return kind, fields | _weapon(rest, row.name)
    if kind == "hostile" and is_embedded(row):
        return kind, fields | _hostile(row, rest) | {"deck": "", "traits": ["Embedded"]}
    if kind == "hostile":
        return kind, fields | _hostile(row, rest)
    if kind in ("equipment", "skill", "soldier"):
        more = [] if "traits" in fields else [word.title() for word in pattern(r" ?[,/&] ?").split(rest) if word]
        return kind, {"traits": more} | fields
    return kind, fields if kind == "situation" else fields | {"region": slug(rest.rpartition(" - ")[2])}


@lru_cache(maxsize=1024)
def respelt_type(printed: str) -> str:
    """The Type in lower case, with a slip of one letter corrected if that makes it a kind of card."""
    words = printed.lower().split()
    if _kind(" ".join(words))[0] is None:
        for index, word in enumerate(words[:3]):
            alike = (each for each in TYPE_WORDS if each[0] == word[0] and abs(len(each) - len(word)) <= 1)
            corrected = " ".join([*words[:index], nearest(word, alike, 0.82) or word, *words[index + 1 :]])
            if _kind(corrected)[0]:
                return corrected
    return " ".join(words)


def is_alternate(type_name: str) -> bool:
    return fits(rf"{ALTERNATE}.*", " ".join(type_name.lower().split())) is not None


@lru_cache(maxsize=1024)
def _kind(type_name: str) -> tuple[str | None, Fields, str]:
    for shape, (kind, fields) in TYPES.items():
        if found := fits(rf"(?:{ALTERNATE})?(?:{shape})s?\b(.*)", type_name):
            return kind, fields, found[1].strip(" ()-:")
    return None, {}, ""


def _refuse_without_rules(row: SheetRow, kind: str | None) -> None:
    lines = [line.strip(" .").lower() for line in row.notes.splitlines()] if kind not in ("soldier", "skill") else []
    if kind in ("mission", "objective"):
        lines = [_respelt_banner(line) if len(line) < 30 else line for line in lines]
    for cause, (in_type, in_notes) in WITHOUT_RULES.items():
        if in_type and has(in_type, row.type.lower()):
            raise NoRules(f"no source gives the rules for {cause}", cause)
        if in_notes and any(fits(in_notes, line) for line in lines):
            raise NoRules(f"no source gives the rules for {cause}", cause, family=cause)
    if kind == "mission" and has(r"(?i)\bOB ?: ?#? ?\d+ ?[,#&/]", row.stats):
        raise NoRules(f"no source gives the rules for {SEVERAL}", SEVERAL, family=SEVERAL)


@lru_cache(maxsize=1024)
def _respelt_banner(line: str) -> str:
    return nearest(line, (each for each in BANNERS if abs(len(each) - len(line)) <= 2), 0.87) or line


def _is_attachment(row: SheetRow) -> bool:
    return has(r"(?i)\b(?:deploy|required by|attach|tripod|mount|adapter|scope)", f"{row.name} {row.notes}")


def _weapon(words: str, name: str) -> Fields:
    traits = [*pattern(r"[12]-Handed").findall(words.title()), *traits_in(words)]
    if "Melee" in traits:  # It counts as Thrown only in that mode.
        traits = [each for each in traits if each != "Thrown"]
    classes = class_of(plain(name))
    if set(traits).isdisjoint(WAYS_TO_ATTACK) and not set(classes).isdisjoint(FIREARMS):
        traits.append("Ranged")
    rest = pattern(rf"\b(?:[12]-handed|any nation|and|or|{WEAPON})\b|[,/&()]| - ").sub(" ", words).title().split()
    others = [" ".join(rest)] if rest and not traits_in(" ".join(rest).lower()) else []
    return {"traits": [*traits, *others, *classes], "indirect": "Indirect" in traits}


def _hostile(row: SheetRow, deck: str) -> Fields:
    """Reads the deck, region and name. `RedFrontline-Nest-Event` is a Nest with an Event mark."""
    name = pattern(r"(?i) ?- ?event$").sub("", row.name) or row.name
    alternate = "alternate" if is_alternate(row.type) else ""  # It is a deck of its own, beside the usual one.
    fields: Fields = {"deck": slug(f"{row.nation} {alternate} {deck}") or "hostiles", "event": name != row.name}
    if found := fits(r"(?:elite|frontline) (.+)", deck):
        fields["region"] = slug(found[1])
    words = [slug(word).replace("-", "") for word in (row.nation, deck, deck.partition(" ")[0]) if slug(word)]
    for dash in pattern("-").finditer(name):
        prefix, rest = slug(name[: dash.start()]).replace("-", ""), name[dash.end() :].strip()
        of_deck = any(prefix.endswith(word) for word in [*words[-2:], "elite", "frontline"])
        if rest and words and (of_deck or prefix in words or (prefix.startswith(words[0]) and len(words[0]) > 3)):
            return fields | {"name": pattern(r"^\([^)]*\) (?=.)").sub("", rest)}
    return fields | {"name": name}
