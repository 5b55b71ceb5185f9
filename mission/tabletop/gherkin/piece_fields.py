"""Reads a piece's fields from the words after "with", or from a table's cells, in a scenario file's form."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from cards.errors import BadInput
from mission.core.gherkin_names import QUOTED, quote, unquote
from mission.tabletop.rules.table.terrain_and_zones import MarkerStatus
from mission.tabletop.rules.units.forces import Entry, UnitStatus
from mission.tabletop.setup.scenario_keys import ObjectiveRow, SideRow, UnitRow


class UnitSoFar(Struct):
    """What has happened to a unit: the facts that a Given takes beyond a scenario file's."""

    status: UnitStatus | None = None
    entry: Entry = ""
    wounded: int = 0
    fleeing: bool = False
    acted: tuple[str, ...] = ()
    active: bool = False  # In a skirmish: it has moved, and may still fire.
    movable: bool = False  # Before the battle: its side may still deploy it elsewhere.


class MarkerSoFar(Struct):
    status: MarkerStatus | None = None
    by: str = ""  # Its carrier, or who started its countdown.
    hits: Annotated[int, Meta(ge=0, le=2)] = 0
    number: int = 0
    movable: bool = False  # Before the battle: its side may still place it elsewhere.


POINT = r"[(\[]([^,()\[\]]+),([^,()\[\]]+)[)\]]"
PLACES = ("at", "footprint", "zone", "outline")
LISTS = ("lift", "acted")
CHOICES = ("type", "arrives", "size", "status", "entry", "enters", "side")
SWITCHES = ("scout", "fleeing", "active", "movable")
KEYS = {key for row in (UnitRow, ObjectiveRow, SideRow, UnitSoFar, MarkerSoFar) for key in row.__struct_fields__}
KEY = "|".join(sorted((key.replace("_", "[ _-]") for key in KEYS), key=len, reverse=True))
# A quote after a figure means inches. A comma inside quotes or brackets is not a separator.
TOKEN = re.compile(rf"(?<![0-9]){QUOTED}|[\[(]|[\])]|(?P<between>,? and (?=(?:{KEY})\b)|,)", re.IGNORECASE)
FACT = re.compile(rf"(?P<key>(?:{KEY})\b|[^ =]*) ?(?:=|of )? ?(?P<value>.*)", re.IGNORECASE)


def read_facts(text: str | None) -> dict[str, Any]:
    """Reads text such as "cost 45, type vehicle and hits_on = 3"."""
    cells = {}
    for fact in _facts(text or ""):
        if found := FACT.fullmatch(fact.strip()):
            cells[found["key"]] = found["value"] or ("true" if found["key"].lower() in SWITCHES else "")
    return read_cells(cells)


def _facts(text: str) -> Iterator[str]:
    start, depth = 0, 0
    for token in TOKEN.finditer(text):
        if token["between"] and depth <= 0:
            yield text[start : token.start()]
            start = token.end()
        depth += (token[0] in "[(") - (token[0] in "])")
    yield text[start:]


def read_cells(cells: Mapping[str, str | None]) -> dict[str, Any]:
    keys = {heading: re.sub("[ -]", "_", heading.lower()) for heading in cells}
    return {keys[heading]: _value(keys[heading], cell) for heading, cell in cells.items() if cell}


def _value(key: str, cell: str) -> Any:
    if key in PLACES and (found := points(cell)):
        return found[0] if key == "at" and len(found) == 1 else found
    if key in LISTS and cell.startswith("[") and "{" not in cell:
        try:
            return tomllib.loads(f"cell = {cell}")["cell"]
        except (ValueError, RecursionError):
            raise BadInput(f'{key} cannot be {cell}. Write a list as ["one", "two"], or as: one two.') from None
    if key in LISTS:
        return unquote(cell).replace(",", " ").split()
    if key in CHOICES:
        return unquote(cell).lower()
    return {"yes": "true", "no": "false"}.get(cell.lower(), cell) if key in SWITCHES else unquote(cell)


def points(text: str) -> list[list[str]]:
    """Each pair, in round brackets or in a scenario file's square ones."""
    return [[unquote(each.strip()) for each in pair] for pair in re.findall(POINT, text)]


def quoted_items(text: str) -> Iterable[str]:
    if not re.fullmatch(rf"{QUOTED}(?:(?:,? and then |,? and |,? then |, ?| ){QUOTED})*", text):
        raise BadInput(
            f'Put each in double quotes, with commas between them, as in "3 5", "next". This is not so: {text}'
        )
    return map(unquote, re.findall(QUOTED, text))


def written_name(name: str) -> str:
    """Writes a name as a field's value. It is quoted unless it is plain words."""
    plain = re.fullmatch(r"[^\W_]+( [^\W_]+)*", name) and not {"and", "of"} & set(name.lower().split())
    return name if plain else quote(name)
