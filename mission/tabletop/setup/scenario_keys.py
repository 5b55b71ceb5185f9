"""The keys of a scenario file, and the values that each may take."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct, structs

from cards.checks.field_types import wrong_value
from cards.errors import BadInput, unknown
from mission.tabletop.rules.table.placement import ObjectiveLayout
from mission.tabletop.rules.table.terrain_and_zones import Edge, Limit
from mission.tabletop.rules.units.forces import Arrival, UnitType

FORMAT = 1
Length = Annotated[float | str, Meta(description='a length such as 12, 4.5 or "30cm"')]
Name = Annotated[
    str, Meta(pattern=r"[^\W_]", max_length=40, description="a name in quotes, with a letter and at most 40 characters")
]
Cost = Annotated[int, Meta(ge=0, le=99_999)]
Few = Annotated[int, Meta(ge=1, le=30)]
Needs = Annotated[int, Meta(ge=2, le=7)]
Pair = Annotated[tuple[Length, Length], Meta(description="two lengths, such as [3, -12]")]
Corners = Annotated[
    list[tuple[Length, Length]], Meta(max_length=60, description="up to 60 corners, such as [[-3, -3], [3, 3]]")
]
Tables = list[dict[str, Any]]
Rows = Annotated[Tables, Meta(max_length=60, description="a list of up to 60 tables")]
RowT = TypeVar("RowT", bound=Struct)
USUAL = {"in": {"base": 1, "speed": 6, "range": 18}, "cm": {"base": 2, "speed": 15, "range": 45}}


class UnitRow(Struct, kw_only=True):
    name: Name
    cost: Cost = 0
    items: Cost = 0
    type: UnitType = "infantry"
    arrives: Arrival = "deployed"
    size: Literal["quick", "standard", "epic"] = "quick"
    morale: Cost = 0
    models: Few = 1
    wounds: Few = 1
    base: Length | None = None
    speed: Length | None = None
    range: Length | None = None
    dice: Annotated[int, Meta(ge=0, le=20)] = 1
    hits_on: Needs = 4
    save: Needs = 7
    invulnerable: Needs = 7
    toughness: Annotated[int, Meta(ge=1, le=10)] = 4
    scout: bool = False
    seats: Annotated[int, Meta(ge=0, le=9)] = 0
    aboard: str = ""
    at: Annotated[list[Any], Meta(description="a point such as [3, -12], or a list of them")] = []


class SideRow(Struct, kw_only=True):
    name: Annotated[str, Meta(pattern=r"^[A-Za-z]{1,12}$", description="one word of up to 12 letters, in quotes")]
    zone: Corners = []
    enters: Edge | None = None
    morale: Annotated[int, Meta(ge=1, le=9999)] = 20
    leader: str = ""
    target: str = ""
    costliest: str = ""
    unit: Rows = []


class ObjectiveRow(Struct, kw_only=True):
    name: Name
    kind: str = ""
    side: str = ""
    at: Pair | None = None
    radius: Length = 0
    footprint: Corners = []
    lift: Annotated[tuple[Limit, ...], Meta(description=f"a list of some of {', '.join(get_args(Limit))}")] = ()


class TerrainRow(Struct, kw_only=True):
    name: Name = "Terrain"
    outline: Corners
    cover: bool = True


class BattleScenario(Struct, kw_only=True):
    format: int = FORMAT
    module: str
    title: str = ""
    difficulty: str = "unrated"
    story: str = ""
    table: Pair | None = None
    last_turn: Annotated[int, Meta(ge=0, le=99)] = 0
    options: dict[str, object] = {}
    side: Annotated[Tables, Meta(min_length=2, max_length=2, description="two [[side]] tables")]
    objective: Annotated[Tables, Meta(max_length=14, description="up to 14 [[objective]] tables")] = []
    terrain: Rows = []


OPTIONAL_KEYS = ("zone", "enters", "morale", "last_turn", "kind", "lift", "size", "leader", "target", "costliest")


def read_row(kind: type[RowT], data: Mapping[str, Any], what: str, layout: ObjectiveLayout) -> RowT:
    place = f"{what} '{data['name']}'" if "name" in data else what
    known = [key for key in kind.__struct_fields__ if key not in OPTIONAL_KEYS or key in (*layout.keys, layout.names)]
    for key in data:
        if key not in known:
            raise unknown(f"key of {place}:", key, known)
    try:
        return msgspec.convert(data, kind, strict=False)
    except msgspec.ValidationError as error:
        named = re.search(r"`\$\.(\w+)|required field `(\w+)`", str(error))
        field = next(field for field in structs.fields(kind) if named and field.name in named.groups())
        problem = wrong_value(data[field.name], field.type) if field.name in data else "is missing."
        raise BadInput(f"{place}: {field.name} {problem}") from None
