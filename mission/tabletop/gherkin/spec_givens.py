"""Writes a battle's position as Givens for the `spec` command."""

from collections.abc import Iterable, Mapping

from msgspec.structs import asdict, replace

from cards.names import plural
from mission.core.gherkin_names import quote
from mission.tabletop.gherkin.piece_fields import written_name
from mission.tabletop.rules.game import AT_THE_TABLE, TableGame
from mission.tabletop.rules.missions.epic.game import Epic
from mission.tabletop.rules.missions.fog_of_war import KILLS, FogOfWar
from mission.tabletop.rules.missions.fog_of_war_table import QUARTERS
from mission.tabletop.rules.missions.skirmish import ACTIVATIONS, Skirmish
from mission.tabletop.rules.table.geometry import CENTRE, Point
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.forces import FROM_RESERVE, Profile, Unit, muster
from mission.tabletop.setup.scenario_keys import USUAL


def changed_options(game: TableGame) -> dict[str, str]:
    options = game.setup.options
    usual, chosen = asdict(type(options)()), asdict(options)
    if isinstance(game, Skirmish):
        chosen["size"] = game.state.size
    return {name: str(value).lower() for name, value in chosen.items() if value != usual[name]}


def describe(game: TableGame, decimals: int) -> Iterable[str]:
    """Yields the Givens, except for the options. The first one names the mission."""
    state = game.state
    yield f"a game of {game.setup.module}" + " at a real table" * state.refereed
    step = "" if state.phase == AT_THE_TABLE and state.side == state.first else f", {state.side}'s {state.phase}"
    yield f"the battle is in {game.period} {state.turn}{step.replace(AT_THE_TABLE, 'turn')}"
    if state.first != game.sides[0] or state.first != game.goes_first():
        yield f"{state.first} goes first"
    yield "the score stands at {} to {}".format(*state.scores.values())
    if isinstance(game, Skirmish) and state.phase == "activations" and game.state.activations != ACTIVATIONS:
        yield f"{state.side} has {plural(game.state.activations, 'activation')} left"
    if isinstance(game, Epic) and game.state.last_turn:
        yield f"the battle's last turn is {game.state.last_turn}"
    if isinstance(game, FogOfWar):
        yield from (f"the {name} fog has cleared" for name in QUARTERS if name not in game.state.fog)
        for side in (side for side, extra in extra_kills(game).items() if extra):
            yield f"the tally of {side}'s {KILLS} is {state.tally(side, KILLS)}"
    if not state.refereed:
        yield from _ground(game, decimals)
    yield from (_marker(game, marker, decimals) for marker in state.markers)
    yield from (_unit(game, unit, decimals) for unit in state.units)
    for side, key in state.named.items():
        yield f"the side {side} has {game.layout.names} {written_name(state.unit(key).profile.name)}"


def extra_kills(game: TableGame) -> dict[str, int]:
    """Returns each side's Kill Points, less the destroyed units that account for them."""
    lost = {side: sum(not unit.alive for unit in game.state.army(side)) for side in game.sides}
    return {side: game.state.tally(side, KILLS) - lost[game.setup.enemy(side)] for side in game.sides}


def _points(points: Iterable[Point], decimals: int) -> str:
    return " ".join("({:.12g}, {:.12g})".format(*(round(each, decimals) + 0.0 for each in at)) for at in points)


def _with(facts: Mapping[str, object]) -> str:
    """Writes the facts that are not empty as a "with" clause. Pass a 0 as text, or it is left out."""
    said = [f"{key} {'true' if value is True else value}" for key, value in facts.items() if value]
    return f" with {', '.join(said)}" if said else ""


def _ground(game: TableGame, decimals: int) -> Iterable[str]:
    table = game.table
    if (table.width, table.depth) != game.layout.size:
        yield f"the table is {table.width:g} by {table.depth:g}"
    yield from (f"cover over {_points(piece.outline, decimals)}" for piece in table.terrain if piece.cover)
    for army, usual in zip(game.setup.armies, game.layout.zones(table), strict=True):
        if (zone := army.zone) != usual:
            fact = f"enters {zone.enters}" if zone.enters else f"zone {_points(zone.outline, decimals)}"
            yield f"the side {army.side} has {fact}"


def _is_setting_up(game: TableGame) -> bool:
    return not (game.state.turn or game.state.refereed)


def _marker(game: TableGame, marker: Marker, decimals: int) -> str:
    facts: dict[str, object] = {
        "kind": "kind" in game.layout.keys and marker.kind,
        "side": marker.side,
        "radius": marker.radius,
        "footprint": _points(marker.footprint, decimals),
        "lift": " ".join(marker.lifted),
        "status": marker.status != "placed" and marker.status,
        "by": marker.unit and written_name(game.state.unit(marker.unit).name),
        "hits": marker.hits,
        "number": marker.number,
        "movable": _is_setting_up(game) and marker.side and not marker.fixed,
    }
    placed = marker.kind == "centre" or not game.state.refereed
    at = f" at {_points([CENTRE if game.state.refereed else marker.at], decimals)}" if placed else ""
    return f"the marker {quote(marker.name)}{at}{_with(facts)}"


def _unit(game: TableGame, unit: Unit, decimals: int) -> str:
    profile = replace(unit.profile, items=unit.items, at=(), size="quick", aboard="", models=len(unit.models) or 1)
    usual = asdict(Profile(name=profile.name)) | ({} if game.state.refereed else USUAL[game.table.measure])
    changed = {key: value for key, value in asdict(profile).items() if value != usual[key]}
    facts: dict[str, object] = {k: f"{v:.12g}" if isinstance(v, float) or v == 0 else v for k, v in changed.items()}
    placed = unit.status == "table" and unit.models
    ringed = muster(unit.side, replace(profile, at=unit.models[:1]), game.table).models if placed else ()
    in_formation = _points(ringed, decimals) == _points(unit.models, decimals)  # One point then places every model.
    if not unit.alive:
        facts = {key: facts.get(key) for key in ("cost", "items", "morale", "type")}
    elif placed and not in_formation:
        facts.pop("models", None)
    if unit.aboard:
        facts["aboard"] = written_name(game.state.unit(unit.aboard).profile.name)
    elif not unit.alive or unit.status != ("reserve" if profile.arrives in FROM_RESERVE else "table"):
        facts["status"] = unit.status
    facts |= {"entry": unit.entry, "wounded": unit.wounds, "fleeing": unit.fleeing}
    facts["acted"] = unit.alive and " ".join(unit.done)
    facts["active"] = isinstance(game, Skirmish) and game.state.active == unit.key
    facts["movable"] = _is_setting_up(game) and placed and not unit.profile.at
    at = f" at {_points(unit.models[:1] if in_formation else unit.models, decimals)}" if placed else ""
    return f"{unit.side} has {quote(profile.name)}{at}{_with(facts)}"
