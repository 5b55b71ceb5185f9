"""Makes a card from its numbers and its passages of text. What the engine could not run as printed is kept as text."""

from collections.abc import Callable, Sequence
from typing import TypeVar, cast

import msgspec

from cards.checks.faults import Flaw
from cards.checks.field_types import MAX_ITEMS, MAX_LETTERS
from cards.checks.values import root_field
from cards.importer.parts import Faulty, Fields, fits, pattern, plain
from cards.importer.sentences import merged, read_line
from cards.importer.tables import Passage
from cards.kinds import AnyCard, Card
from cards.loading.reader import make_card

CardT = TypeVar("CardT", bound=Card)
Finder = Callable[[str, tuple[str, ...]], str | None]  # From a printed name and kinds of card to an id.

PLAYED = ("action", "soldier", "weapon", "equipment", "skill")
MODIFIERS = ("add", "ignore", "fix-roll")
AIMED = ("attack", "hits", "suppress")
USE = frozenset(("effects", "timing", "when", "pay", "who", "profile", "rolls", "used", "marker"))
HINTS = ("used", "rolls", "table", "serves", "profile", "named", "counter name")  # No fields of a card.
# A line like this says when or whether the others apply, so they cannot run without it.
GOVERNS = (
    r"(?:play|use|only|pay|spend|expend|discard|choose|select|or|otherwise|instead|roll|once)\b.*"
    r"|.*(?::|\binstead|\bor)|(?:if|when|after|before)\b[^,]*"
)


class _Unfit(Exception):
    """Passages, by index, that were understood but cannot be run on this card."""

    def __init__(self, indexes: Sequence[int]) -> None:
        self.indexes = indexes


def build_card(kind: str, numbers: Fields, passages: Sequence[Passage], find: Finder) -> AnyCard:
    """Raises Faulty if the numbers or the tables are wrong."""
    meanings = [_resolved(passage, passages, kind, find) for passage in passages]
    while True:
        manual = [
            line for passage, fields in zip(passages, meanings, strict=True) if fields is None for line in passage.lines
        ]
        uses = [index for index, fields in enumerate(meanings) if fields and _is_use(fields, kind)]
        try:
            if uses and any(fits(GOVERNS, plain(line[:MAX_LETTERS])) for line in manual):
                raise _Unfit(uses)
            fields, owners = _fields(kind, numbers, meanings, uses)
            fields["manual"] = [*fields.get("manual", ()), *(" ".join(line.split()) for line in manual)]
            card, flaws = make_card(fields.pop("id", "card"), kind, fields)
            if card and not flaws:
                return card
            raise _Unfit(_blamed(flaws, owners, meanings, uses))
        except _Unfit as unfit:
            for index in unfit.indexes:
                meanings[index] = None


def _is_use(fields: Fields, kind: str) -> bool:
    return bool(fields.get("effects")) or (kind in PLAYED and not USE.isdisjoint(fields))


def _resolved(passage: Passage, passages: Sequence[Passage], kind: str, find: Finder) -> Fields | None:
    """With the cards that it names as ids."""
    fields = passage.fields
    if kind == "soldier" and len(passage.lines) == 1 and (gear := _printed_gear(passage.lines[0], find)):
        return {"gear": gear}
    if fields and (counter := fields.get("counter name")):
        others = " ".join(line for other in passages if other is not passage for line in other.lines).lower()
        if counter.removesuffix("s") not in f"{others} use counter charge":
            return None
    for field, name in (fields or {}).get("named", {}).items():
        assert fields
        card_id = find(name, ("hostile",) if field == "quarry" else ("soldier",))
        described = any("hits" in (other.fields or {}).get("targets", ()) for other in passages)
        if field == "quarry" and described:
            continue
        if card_id is None or fields.get("targets", {}).get("count", 1) > 1:
            return None
        fields = {key: value for key, value in fields.items() if key != "targets"} | {field: card_id}
    return fields


def _printed_gear(line: str, find: Finder) -> list[str]:
    def one(text: str) -> list[str]:
        for shape in (
            r"(?P<name>.+)(?P<n>)",
            r"(?P<n>\d\d?) ?x? (?P<name>.+)",
            r"(?P<name>.+) (?:x ?|\(x?)(?P<n>\d\d?)\)?",
        ):
            found = fits(shape, text)
            if found and (card_id := find(found["name"], ("weapon", "equipment", "skill"))):
                return [card_id] * int(found["n"] or 1)
        return []

    text = plain(line[:MAX_LETTERS])
    several = [one(part) for part in pattern(r"[,.] | and ").split(text)]
    return one(text) or ([card_id for ids in several for card_id in ids] if all(several) else [])


def _fields(
    kind: str, numbers: Fields, meanings: Sequence[Fields | None], uses: list[int]
) -> tuple[Fields, dict[str, int]]:
    """The card's fields, and the passage that each effect came from."""
    said: Fields = {}
    lists: dict[str, list[Fields]] = {
        "always": list(numbers.get("always", ())),
        "effects": list(numbers.get("effects", ())),
    }
    gear: list[str] = []
    owners: dict[str, int] = {}
    set_off = kind == "action"  # Whether the text so far has said how a Soldier sets effects off.
    expended = any((meaning or {}).get("pay", {}).get("itself") for meaning in meanings)
    for index, meaning in enumerate(meanings):
        if meaning is None:
            continue
        both = merged(said, {key: value for key, value in meaning.items() if key not in ("effects", "gear")})
        if both is None:
            if not meaning.keys().isdisjoint(("attack", "ranges", "modes", "by_health", "hostiles")):
                raise Faulty("a table is given twice, or disagrees with another line")
            raise _Unfit(uses if index in uses else [index])
        said, set_off = both, set_off or expended or "used" in meaning
        gear += meaning.get("gear", ())
        for effect in meaning.get("effects", ()):
            brief = "this turn" in effect
            standing = effect["do"] in MODIFIERS and not (set_off and kind in PLAYED)
            if (kind in PLAYED and not set_off and (brief or not standing or "who" in meaning)) or (
                brief and said.get("timing", "turn") not in ("turn", "attack-step") and effect.get("to") != "actions"
            ):
                raise _Unfit([index])
            name = "always" if standing else "effects"
            lists[name].append(_shaped(effect, meanings))
            owners[f"{name}[{len(lists[name])}]"] = index
    aimed = any(effect["do"] in AIMED for effect in lists["effects"])
    if ("profile" in said and not aimed) or ("rolls" in said and "table" not in said):
        lacking = "rolls" if "rolls" in said and "table" not in said else "profile"
        raise _Unfit([index for index in uses if lacking in (meanings[index] or ())])
    if "targets" in said and (said.get("kind") != "destroy" or not {"name", "hits", "cover"} <= said["targets"].keys()):
        raise _Unfit([index for index, meaning in enumerate(meanings) if meaning and "targets" in meaning])
    if kind != "action" and "used" in said and not lists["effects"] and None not in meanings:
        raise _Unfit(uses)  # It says when it is used, but not to what end.
    fields: Fields = numbers | {key: value for key, value in said.items() if key not in HINTS} | lists
    for name in ("traits", "rules"):
        if name in fields:
            fields[name] = list(dict.fromkeys([*numbers.get(name, ()), *said.get(name, ())]))
    if gear:
        fields["gear"] = [*numbers.get("gear", ()), *gear]
    if "serves" in said:
        fields.setdefault("who", said["serves"])
    if "pay" in fields:
        fields["pay"] = {key: value for key, value in fields["pay"].items() if key != "itself"}
        if expended and kind == "equipment":
            fields["pay"].setdefault("counters", 1)
            fields.setdefault("counters", 1)
    return fields, owners


def _shaped(effect: Fields, meanings: Sequence[Fields | None]) -> Fields:
    """An attack takes its profile, and its traits, from the card's other lines."""
    effect = {key: value for key, value in effect.items() if key != "this turn"}
    for meaning in meanings if effect["do"] in AIMED else ():
        effect = (meaning or {}).get("profile", {}) | effect
        if meaning and "traits" in meaning:
            effect["traits"] = [*effect.get("traits", ()), *meaning["traits"]]
    return effect


def _blamed(flaws: list[Flaw], owners: dict[str, int], meanings: Sequence[Fields | None], uses: list[int]) -> list[int]:
    for flaw in flaws:
        field, place = root_field(flaw), flaw.field.partition(".")[0]
        if place in owners:
            return [owners[place]]
        if field in ("effects", "always", "when", "pay", "always_reinforces", "turns", "targets"):
            blamed = [index for index, meaning in enumerate(meanings) if meaning and field in meaning]
            if blamed := (uses if set(blamed) & set(uses) else blamed):
                return blamed
    raise Faulty("; ".join(f"{flaw.field or 'the card'}: {flaw.problem.rstrip('.')}" for flaw in flaws))


def with_printed_text(card: CardT, text: str) -> CardT:
    """The card with the keywords and sentences of one typed line. What is not understood becomes its manual text."""
    numbers = msgspec.json.decode(msgspec.json.encode(card))
    kind = numbers.pop("type")
    numbers["unknown"] = [name for name in card.unknown if name != "effects"]  # Or they would go unchecked.
    pieces = [piece.strip(" .") for piece in pattern(r"\.\s|[;\n]").split(text)]
    pieces = [piece[:MAX_LETTERS] for piece in pieces if piece][: MAX_ITEMS - len(card.manual)]
    passages = []
    for piece in pieces:
        parts = [Passage((part.strip(),), read_line(part.strip(), kind)) for part in piece.split(",")]
        whole = Passage((piece,), read_line(piece, kind))
        passages += parts if whole.fields is None and all(part.fields is not None for part in parts) else [whole]
    try:
        built = build_card(kind, numbers, passages, lambda name, kinds: None)
    except Faulty:
        return msgspec.structs.replace(card, manual=(*card.manual, *pieces))
    return cast(CardT, msgspec.structs.replace(built, unknown=card.unknown))
