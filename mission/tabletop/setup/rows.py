"""The keys of a scenario file, and the values that each may take."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from cards.errors import BadInput, unknown
from mission.tabletop.rules.forces import Arrival, UnitType
from mission.tabletop.rules.placement import Layout
from mission.tabletop.rules.table import Edge, Limit

FORMAT = 1
Length = float | str
Name = Annotated[str, Meta(pattern=r"[^\W_]", max_length=40)]
Cost = Annotated[int, Meta(ge=0, le=99_999)]
Few = Annotated[int, Meta(ge=1, le=30)]
Needs = Annotated[int, Meta(ge=2, le=7)]
Corners = Annotated[list[tuple[Length, Length]], Meta(max_length=60)]
Rows = Annotated[list[dict[str, Any]], Meta(max_length=60)]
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
    at: list[Any] = []


class SideRow(Struct, kw_only=True):
    name: Annotated[str, Meta(pattern=r"^[A-Za-z]{1,12}$")]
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
    at: tuple[Length, Length] | None = None
    radius: Length = 0
    footprint: Corners = []
    lift: tuple[Limit, ...] = ()


class TerrainRow(Struct, kw_only=True):
    name: Name = "Terrain"
    outline: Corners
    cover: bool = True


class Scenario(Struct, kw_only=True):
    format: int = FORMAT
    module: str
    title: str = ""
    difficulty: str = "unrated"
    table: tuple[Length, Length] | None = None
    last_turn: Annotated[int, Meta(ge=0, le=99)] = 0
    options: dict[str, object] = {}
    side: Annotated[list[dict[str, Any]], Meta(min_length=2, max_length=2)]
    objective: Annotated[list[dict[str, Any]], Meta(max_length=14)] = []
    terrain: Rows = []


OPTIONAL_KEYS = ("zone", "enters", "morale", "last_turn", "kind", "lift", "size", "leader", "target", "costliest")


def read_row(kind: type[RowT], data: Mapping[str, Any], what: str, layout: Layout) -> RowT:
    place = f"{what} '{data['name']}'" if "name" in data else what
    known = [key for key in kind.__struct_fields__ if key not in OPTIONAL_KEYS or key in (*layout.keys, layout.names)]
    for key in data:
        if key not in known:
            raise unknown(f"key of {place}:", key, known)
    try:
        return msgspec.convert(data, kind, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput(f"{place}: {str(error).replace('$.', '')}.") from None
