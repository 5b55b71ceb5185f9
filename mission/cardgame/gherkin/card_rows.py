"""Reads a table's row as a card. A column is a field of the pack notation, a shorthand, or the card's state."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple, get_args, get_origin

import msgspec
from msgspec import Struct, structs

from cards.effects import Mode
from cards.errors import BadInput, unknown
from cards.files import LONG_KEY
from cards.kinds import KINDS, AnyCard, Band, Column, Reach, Targets
from cards.names import slug
from cards.notation import Count, Dice, Numbers, Positive, Signed
from mission.cardgame.rules.seam import route_rule
from mission.cardgame.rules.state.game_state import Status
from mission.core.gherkin_names import unquote
from mission.core.options import SWITCHES

PRINTED: dict[str, type[Struct]] = {**KINDS, "targets": Targets}
TRAITS = ("structure", "nature", "vehicle", "ranged", "grenades", "thrown", "melee")
LONGEST_KEYWORD = 100
SYNONYMS = {"indirect_fire": "indirect", "reinforces": "reinforce", "hostile_value": "hostiles"}

# The values that a card has when the scenario gives none.
DEFAULTS: dict[str, dict[str, Any]] = {
    "mission": {"name": "Mission", "resources": 999, "time": 5, "objective_space": 3},
    "soldier": {"health": 5, "loadout": 99},
    "weapon": {"ranges": (Reach("0-1", 7),), "modes": {"semi": 1}},
    "hostile": {"value": 1, "range": "0-9"},
}
SHORTHANDS: dict[str, dict[str, Any]] = {
    "weapon": {"range": Numbers, "hit": Positive, "reload": Count, "mode": Mode, "dice": Dice},
    "hostile": {"wounds_on": Positive, "result": str},
}

# These columns give a card's state in play, not what is printed on it.
SOLDIER_STATE = {
    "space": Positive,
    "wounds": Count,
    "suppress": Count,
    "actions": Count,
    "xp_now": Count,
    "status": Status,
}
GEAR_STATE = {"left": Count, "empty": bool, "printed": bool, "extra_ammo": Signed}
DRAWN_HOSTILE_STATE = {"target": str}
HOSTILE_STATE = {
    "space": Positive,
    "target": str,
    "suppressed": Count,
    "killed": Count,
    "marked": bool,
    "of_deck": bool,
}


class CardRow(NamedTuple):
    kinds: tuple[str, ...]  # The kinds that it may be. It is the first, unless `card` names a card.
    card: str  # The id or name of a card to start from.
    fields: dict[str, Any]
    state: dict[str, Any]
    copies: int = 1

    def name(self) -> str:
        return str(self.fields.get("name", self.card))

    def amended(self, later: "CardRow") -> "CardRow":
        return CardRow(self.kinds, later.card or self.card, self.fields | later.fields, self.state | later.state)


def described(kind: str, /, **cells: object) -> CardRow:
    return read_row({column: str(cell) for column, cell in cells.items()}, (kind,))


def read_row(cells: Mapping[str, str], kinds: tuple[str, ...], state: Mapping[str, Any] | None = None) -> CardRow:
    state = state or {}
    given = {_column(heading): cell.strip() for heading, cell in cells.items()}
    known = [name for kind in kinds for name in _columns(kind)] + [*state, "card", "keywords", "copies", "type"]
    for column in given:
        if column not in known:
            raise unknown("column", column.replace("_", " "), [name.replace("_", " ") for name in dict.fromkeys(known)])
    if kind := given.pop("type", ""):
        if slug(kind) not in kinds:
            raise unknown("type of card", kind, kinds)
        kinds = (slug(kind),)
    card, keywords, copies = given.pop("card", ""), given.pop("keywords", ""), given.pop("copies", "")
    if name := given.get("name"):
        given["name"] = unquote(name)
    row = CardRow(kinds, card, {}, {}, _read_cell("copies", copies or "1", Positive))
    columns = _columns(kinds[0])
    for column, cell in given.items():
        if cell and column in state:
            row.state[column] = _read_cell(column, cell, state[column])
        elif cell and column in columns:
            row.fields[column] = _read_cell(column, cell, columns[column])
        elif cell:
            raise BadInput(f"A {kinds[0]} card has no '{column}'. Add the column 'type' for another kind of card.")
    for keyword in re.findall(r"(?:[^,;.(]|\([^)]*\))+", keywords):
        _read_keyword(row, keyword.strip())
    if "rules" in row.fields:
        row.fields["rules"] = tuple(map(slug, row.fields["rules"]))
    return row


def _column(heading: str) -> str:
    name = slug(heading).replace("-", "_")
    return SYNONYMS.get(name, name)


@cache
def _columns(kind: str) -> dict[str, Any]:
    fields = {field.name: field.type for field in structs.fields(PRINTED[kind]) if field.name != "id"}
    return {"name": str, **SHORTHANDS.get(kind, {}), **fields}


@lru_cache(maxsize=4096)
def _read_cell(column: str, cell: str, annotation: Any) -> Any:
    faults = []
    for reading in _readings(cell):
        try:
            return msgspec.convert(reading, annotation)
        except msgspec.ValidationError as error:
            faults.append(str(error))
    if get_origin(annotation) is Literal:
        raise unknown(column.replace("_", " "), cell, get_args(annotation))
    # Report the error of the reading that got furthest, which is the most useful.
    fault = max(faults, key=lambda fault: (fault.count("$["), "Expected" not in fault, "got" not in fault))
    raise BadInput(f"The column '{column.replace('_', ' ')}' cannot be '{cell}': {fault}.")


def _readings(cell: str) -> Iterator[object]:
    """Yields each possible value of a cell: text, a switch, TOML with or without its brackets, or a list."""
    yield from (cell, cell.lower(), slug(cell), SWITCHES.get(cell.lower(), cell))
    if LONG_KEY.search(f"{{{cell}"):
        return
    for written in (cell, f"[{cell}]", f"{{{cell}}}", f"[{{{cell}}}]", f"[{cell.replace('/', ',')}]"):
        try:
            yield tomllib.loads(f"cell = {written}")["cell"]
        except (ValueError, RecursionError):
            continue
    yield [part.strip() for part in re.split(",| or ", cell)]


def _read_keyword(row: CardRow, keyword: str) -> None:
    """Reads a switch ("Fearless"), a field ("Screened by (0-2)"), a placement, a trait or a route rule."""
    if len(keyword) > LONGEST_KEYWORD:
        raise BadInput(f"'{keyword[:40]}...' is longer than any keyword. Put commas between them.")
    found = re.fullmatch(r"(.*?)[ :]*\(?([+-]?[0-9][-+/0-9, ]*|any)?\)?", keyword, re.IGNORECASE)
    if not keyword or found is None:
        return
    columns, name, value = _columns(row.kinds[0]), _column(found[1]), found[2]
    place = re.sub("^(place-)?(in-)?(the-)?", "", slug(keyword))
    if name in columns and (value or columns[name] is bool or name == "screens"):
        row.fields[name] = _read_cell(name, value or ("any" if name == "screens" else "yes"), columns[name])
    elif name in TRAITS and "traits" in columns:
        row.fields["traits"] = (*row.fields.get("traits", ()), keyword)
    elif "place" in columns and place in get_args(columns["place"]):
        row.fields["place"] = place
    elif "rules" in columns:
        route_rule(slug(keyword))
        row.fields["rules"] = (*row.fields.get("rules", ()), keyword)
    else:
        switches = [name.replace("_", " ") for name, annotation in columns.items() if annotation is bool]
        raise unknown("keyword", keyword, [*switches, *TRAITS])


def make_card(row: CardRow, base: AnyCard | None) -> AnyCard:
    """Applies the row's fields to the card that it names, or else to a default card."""
    kind = str(base.__struct_config__.tag) if base else row.kinds[0]
    fields = structs.asdict(base) if base else {"name": kind.capitalize(), **DEFAULTS.get(kind, {})}
    if odd := [column for column in row.fields if column not in _columns(kind)]:
        raise BadInput(f"{fields['name']} is a {kind} card, which has no '{odd[0]}'.")
    fields |= row.fields
    if kind == "weapon":
        _spell_out_weapon(fields)
    elif kind == "hostile" and ("wounds_on" in fields or "result" in fields):
        fields["attack"] = (Column(1, (_band(fields.pop("wounds_on", 1), fields.pop("result", "1 Wound")),)),)
    if base is None or fields["name"] != base.name:
        fields["id"] = slug(fields["name"]) or kind
    return KINDS[kind](**fields)


def _spell_out_weapon(fields: dict[str, Any]) -> None:
    if changed := {name: fields.pop(name) for name in ("range", "hit", "reload") if name in fields}:
        fields["ranges"] = tuple(structs.replace(reach, **changed) for reach in fields["ranges"])
    if "mode" in fields or "dice" in fields:
        mode = fields.pop("mode", next(iter(fields["modes"])))
        fields["modes"] = {mode: fields.pop("dice", fields["modes"].get(mode, 1))}


def _band(roll: int, result: str) -> Band:
    found = re.fullmatch(r"(?:(kill)|([0-9]{1,2})-wounds?)(-all)?(-again)?", slug(result))
    if found is None:
        raise BadInput(
            f"'{result}' is no result. Write '2 Wounds' or 'Kill', then ', All' and ', Again' if they apply."
        )
    return Band(roll, int(found[2] or 0), bool(found[1]), bool(found[3]), bool(found[4]))


DECK_KINDS: dict[str, tuple[str, ...]] = {
    "hostile": ("hostile",),
    "action": ("action", "location"),
    "location": ("location",),
    "event": ("event",),
}
