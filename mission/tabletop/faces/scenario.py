"""From a scenario file to a set-up that is known to be legal."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, cast

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from cards.errors import BadInput, unknown
from cards.files import check_format, read_toml
from cards.notation import slug
from mission.core.errors import IllegalMove, Refusal
from mission.core.module import Request
from mission.core.options import read_options
from mission.tabletop.modules import MODULES
from mission.tabletop.rules import geometry
from mission.tabletop.rules.deployment import deploy_forces, zone_fault
from mission.tabletop.rules.forces import FROM_RESERVE, Army, Arrival, Profile, UnitType, muster, unit_key
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.geometry import Outline, Point, read_length
from mission.tabletop.rules.placement import Layout, place_markers
from mission.tabletop.rules.state import TableSetup
from mission.tabletop.rules.table import Edge, Limit, Marker, Table, Terrain, Zone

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


def prepare(path: Path | None, request: Request) -> TableSetup:
    path = path or MODULES[request.module].scenarios / f"{request.module}.toml"
    data = read_toml(path)
    check_format(path, data, FORMAT)
    try:
        for field, value in request.changes.items():
            _change(data, field, value)
        return checked(read_setup(path.stem, data, request))
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _change(data: dict[str, Any], field: str, value: str) -> None:
    """A field such as last_turn, red.morale or red.sniper.speed."""
    *names, key = field.split(".")
    for name, rows in zip(names, ("side", "unit"), strict=False):
        named = {slug(str(row.get("name"))): row for row in data.get(rows, ())}
        if slug(name) not in named:
            raise unknown(rows, name, named)
        data = named[slug(name)]
    data[key] = value


def game_type(module: str) -> type[TableGame]:
    if module not in MODULES:
        raise unknown("tabletop module", module, MODULES)
    return cast(type[TableGame], MODULES[module].game_type())


def _row(kind: type[RowT], data: Mapping[str, Any], what: str, layout: Layout) -> RowT:
    place = f"{what} '{data['name']}'" if "name" in data else what
    known = [key for key in kind.__struct_fields__ if key not in OPTIONAL_KEYS or key in (*layout.keys, layout.names)]
    for key in data:
        if key not in known:
            raise unknown(f"key of {place}:", key, known)
    try:
        return msgspec.convert(data, kind, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput(f"{place}: {str(error).replace('$.', '')}.") from None


def read_setup(name: str, data: Mapping[str, Any], request: Request) -> TableSetup:
    """The scenario as it is written, whether or not the mission allows it."""
    game = game_type(str(data.get("module")))
    layout = game.layout
    scenario = _row(Scenario, data, "the scenario", layout)
    width, depth = (read_length(each, layout.measure) for each in scenario.table or layout.size)
    if not (1 <= width <= 2000 and 1 <= depth <= 2000):
        raise IllegalMove(Refusal(f"A table cannot be {width:g} x {depth:g}; a side is from 1 to 2000.", "TAB-4"))
    table = Table(width, depth, layout.measure)
    pieces = [_row(TerrainRow, row, "terrain", layout) for row in scenario.terrain]
    table = replace(table, terrain=tuple(Terrain(p.name, _outline(table, p.outline, p.name), p.cover) for p in pieces))
    armies = [_army(layout, table, row, zone) for row, zone in zip(scenario.side, layout.zones(table), strict=True)]
    sides = [army.side for army in armies]
    markers = tuple(_marker(table, _row(ObjectiveRow, row, "objective", layout), sides) for row in scenario.objective)
    keys = [unit_key(army.side, unit.name) for army in armies for unit in army.units]
    names = [*sides, *keys, *(slug(marker.name) for marker in markers), "both", "nobody", "draw", "cover"]
    if twice := next((each for each in names if names.count(each) > 1), None):
        raise BadInput(f"The name '{twice}' is used twice, or is a word of the game's own.")
    return cast(type[TableSetup], game.setup_type)(
        module=scenario.module,
        scenario=name,
        title=scenario.title or name,
        physical=request.physical,
        options=cast(
            Any, read_options(MODULES[scenario.module].options_type(), {**scenario.options, **request.options})
        ),
        table=table,
        armies=(armies[0], armies[1]),
        markers=markers,
        last_turn=scenario.last_turn,
    )


def _point(table: Table, pair: Any, what: str) -> Point:
    if not isinstance(pair, list | tuple) or len(pair) != 2 or any(type(n) not in (int, float, str) for n in pair):
        raise BadInput(f"{what}: a point is two numbers, such as [3, -12], not {pair!r}.")
    point = read_length(pair[0], table.measure), read_length(pair[1], table.measure)
    if fault := table.off_table(point):
        raise IllegalMove(Refusal(f"{what}: {fault.reason}", fault.rule))
    return point


def _outline(table: Table, corners: Corners, what: str) -> Outline:
    """Two corners make a rectangle."""
    points = tuple(_point(table, corner, what) for corner in corners)
    outline = geometry.rectangle(*points[0], *points[1]) if len(points) == 2 else points
    if not geometry.is_simple(outline):
        raise BadInput(f"{what}: give two opposite corners, or three or more whose sides do not cross.")
    return outline


def _size(table: Table, typed: Length, what: str) -> float:
    if not 0 <= (length := read_length(typed, table.measure)) <= 2000:
        raise BadInput(f"{what} must be from 0 to 2000, not {typed}.")
    return length


def _army(layout: Layout, table: Table, data: Mapping[str, Any], zone: Zone) -> Army:
    row = _row(SideRow, data, "side", layout)
    if row.enters and row.zone:
        raise BadInput(f"{row.name} has both a zone and an entry edge, which is its zone. [EPC-4]")
    if row.enters:
        zone = Zone(table.edge(row.enters), row.enters)
    elif row.zone:
        zone = Zone(_outline(table, row.zone, f"{row.name}'s zone"))
    units = tuple(_profile(table, _row(UnitRow, unit, "unit", layout)) for unit in row.unit)
    named = row.leader or row.target or row.costliest
    return Army(side=row.name.lower(), zone=zone, units=units, morale=row.morale, named=named)


def _profile(table: Table, row: UnitRow) -> Profile:
    fields = asdict(row)
    for key, usual in USUAL[table.measure].items():
        fields[key] = _size(table, usual if fields[key] is None else fields[key], f"The {key} of {row.name}")
    points = row.at if not row.at or isinstance(row.at[0], list) else [row.at]
    if len(points) > 1:
        if row.models not in (1, len(points)) or len(points) > 30:
            raise BadInput(f"{row.name} has {row.models} models and {len(points)} points.")
        fields["models"] = len(points)
    fields["at"] = tuple(_point(table, point, row.name) for point in points)
    return Profile(**fields)


def _marker(table: Table, row: ObjectiveRow, sides: list[str]) -> Marker:
    if row.side and row.side.lower() not in sides:
        raise unknown(f"side of {row.name}:", row.side, sides)
    footprint = _outline(table, row.footprint, row.name) if row.footprint else ()
    at = _point(table, row.at, row.name) if row.at else geometry.middle(footprint) if footprint else None
    return Marker(
        name=row.name,
        kind=re.sub("^take-hold$", "take-and-hold", slug(row.kind)),
        side=row.side.lower(),
        at=at or geometry.CENTRE,
        fixed=at is not None,
        radius=_size(table, row.radius, f"The radius of {row.name}"),
        footprint=footprint,
        lifted=row.lift,
    )


def checked(setup: TableSetup) -> TableSetup:
    """With the mission's own objectives added. Raises BadInput for whatever the mission does not allow."""
    game = game_type(setup.module)
    layout = game.layout
    armies = tuple(replace(army, units=tuple(layout.squad(setup, army.units))) for army in setup.armies)
    setup = replace(setup, armies=armies, markers=tuple(layout.markers(setup)))
    fixed = [marker for marker in setup.markers if marker.fixed]
    for marker in fixed:
        _refuse(layout.fault(setup, marker, marker.at, fixed))
    setup = replace(setup, warnings=tuple(layout.warnings(setup)))
    if not setup.refereed:
        place_markers(layout, setup, 0)
        for army in setup.armies:
            _check_army(game, setup, army)
    return setup


def _refuse(fault: Refusal | None) -> None:
    if fault:
        raise IllegalMove(fault)


def _check_army(kind: type[TableGame], setup: TableSetup, army: Army) -> None:
    if not army.units:
        raise BadInput(f"{army.side} has no units; only a real table (--physical table) needs none.")
    _refuse(kind.layout.force_fault(setup, army.side, army.units))
    game = kind(setup)
    game.state.units = [muster(each.side, unit, setup.table) for each in setup.armies for unit in each.units]
    units = game.state.army(army.side)
    for unit in units:
        if unit.profile.arrives != "deployed" and "reserves" not in kind.flow.phases:
            raise BadInput(f"{unit.name}: only booby-trap and fog-of-war have reserves and infiltrators. [FOG-12]")
        if unit.aboard:
            seats = sum(each.profile.seats for each in units if each.key == unit.aboard and not each.aboard)
            if sum(each.aboard == unit.aboard for each in units) > seats or unit.profile.is_machine:
                raise BadInput(f"{unit.name} has no seat aboard '{unit.profile.aboard}'. [TAB-9]")
        elif unit.profile.at and unit.profile.arrives not in FROM_RESERVE:
            _refuse(zone_fault(setup, unit, unit.models, kind.layout.rule))
    deploy_forces(kind.layout, setup, units, 0)
    if army.named:
        owner = game.named_from(army.side)
        named = game.state.find(unit_key(owner, army.named))
        if named is None:
            raise unknown(kind.naming.title, army.named, [unit.profile.name for unit in game.state.army(owner)])
        _refuse(game.naming_fault(army.side, game.state.unit(unit_key(owner, army.named))))
