"""Reads a scenario file into a battle's set-up."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

from msgspec.structs import asdict, replace

from cards.errors import BadInput, unknown
from cards.files import check_format, read_toml
from cards.names import slug
from mission.core.errors import IllegalMove, Refusal
from mission.core.module import Request
from mission.core.options import read_options
from mission.tabletop.modules import MODULES
from mission.tabletop.rules.state import TableSetup
from mission.tabletop.rules.table import geometry
from mission.tabletop.rules.table.geometry import Outline, Point, read_length
from mission.tabletop.rules.table.placement import ObjectiveLayout
from mission.tabletop.rules.table.terrain_and_zones import Marker, Table, Terrain, Zone
from mission.tabletop.rules.units.forces import Army, Profile, unit_key
from mission.tabletop.setup import scenario_keys
from mission.tabletop.setup.legality import checked, game_type

REFEREED = "-refereed"  # This ends the scenario's id in a game at a real table.


def prepare(path: Path | None, request: Request) -> TableSetup:
    path = path or MODULES[request.module].scenarios / f"{request.module}.toml"
    data = read_toml(path)
    check_format(path, data, scenario_keys.FORMAT)
    try:
        for field, value in request.changes.items():
            _change(data, field, value)
        setup = checked(read_setup(path.stem, data, request))
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    return _as_refereed(setup, path) if "table" in setup.physical else setup


def _as_refereed(setup: TableSetup, path: Path) -> TableSetup:
    """Renames the scenario, so that games at a real table are recorded apart from those on its map."""
    module = MODULES[setup.module]
    title = module.title if path.parent == module.scenarios else setup.title
    return replace(setup, scenario=f"{setup.scenario}{REFEREED}", title=f"{title}, refereed")


def _change(data: dict[str, Any], field: str, value: str) -> None:
    """Sets a field such as last_turn, red.morale or red.sniper.speed in the scenario's data."""
    *names, key = field.split(".")
    for name, rows in zip(names, ("side", "unit"), strict=False):
        listed = data[rows] if isinstance(data.get(rows), list) else []
        named = {slug(str(row.get("name"))): row for row in listed if isinstance(row, dict)}
        if slug(name) not in named:
            raise unknown(rows, name, named)
        data = named[slug(name)]
    data[key] = value


def read_setup(name: str, data: Mapping[str, Any], request: Request) -> TableSetup:
    """The scenario as it is written, whether or not the mission allows it."""
    game = game_type(str(data.get("module")))
    layout = game.layout
    scenario = scenario_keys.read_row(scenario_keys.BattleScenario, data, "the scenario", layout)
    width, depth = (read_length(each, layout.measure) for each in scenario.table or layout.size)
    if not (1 <= width <= 2000 and 1 <= depth <= 2000):
        raise IllegalMove(Refusal(f"A table cannot be {width:g} x {depth:g}; a side is from 1 to 2000.", "TAB-4"))
    table = Table(width, depth, layout.measure)
    pieces = [scenario_keys.read_row(scenario_keys.TerrainRow, row, "terrain", layout) for row in scenario.terrain]
    table = replace(table, terrain=tuple(Terrain(p.name, _outline(table, p.outline, p.name), p.cover) for p in pieces))
    armies = [_army(layout, table, row, zone) for row, zone in zip(scenario.side, layout.zones(table), strict=True)]
    sides = [army.side for army in armies]
    markers = tuple(
        _marker(table, scenario_keys.read_row(scenario_keys.ObjectiveRow, row, "objective", layout), sides)
        for row in scenario.objective
    )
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


def _outline(table: Table, corners: scenario_keys.Corners, what: str) -> Outline:
    """Two corners make a rectangle."""
    points = tuple(_point(table, corner, what) for corner in corners)
    outline = geometry.rectangle(*points[0], *points[1]) if len(points) == 2 else points
    if not geometry.is_simple(outline):
        raise BadInput(f"{what}: give two opposite corners, or three or more whose sides do not cross.")
    return outline


def _size(table: Table, typed: scenario_keys.Length, what: str) -> float:
    if not 0 <= (length := read_length(typed, table.measure)) <= 2000:
        raise BadInput(f"{what} must be from 0 to 2000, not {typed}.")
    return length


def _army(layout: ObjectiveLayout, table: Table, data: Mapping[str, Any], zone: Zone) -> Army:
    row = scenario_keys.read_row(scenario_keys.SideRow, data, "side", layout)
    if row.enters and row.zone:
        raise BadInput(f"{row.name} has both a zone and an entry edge, which is its zone. [EPC-4]")
    if row.enters:
        zone = Zone(table.edge(row.enters), row.enters)
    elif row.zone:
        zone = Zone(_outline(table, row.zone, f"{row.name}'s zone"))
    units = tuple(
        _profile(table, scenario_keys.read_row(scenario_keys.UnitRow, unit, "unit", layout)) for unit in row.unit
    )
    named = row.leader or row.target or row.costliest
    return Army(side=row.name.lower(), zone=zone, units=units, morale=row.morale, named=named)


def _profile(table: Table, row: scenario_keys.UnitRow) -> Profile:
    fields = asdict(row)
    for key, usual in scenario_keys.USUAL[table.measure].items():
        fields[key] = _size(table, usual if fields[key] is None else fields[key], f"The {key} of {row.name}")
    points = row.at if not row.at or isinstance(row.at[0], list) else [row.at]
    if len(points) > 1:
        if row.models not in (1, len(points)) or len(points) > 30:
            raise BadInput(f"{row.name} has {row.models} models and {len(points)} points.")
        fields["models"] = len(points)
    fields["at"] = tuple(_point(table, point, row.name) for point in points)
    return Profile(**fields)


def _marker(table: Table, row: scenario_keys.ObjectiveRow, sides: list[str]) -> Marker:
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
