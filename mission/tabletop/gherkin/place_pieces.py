"""Puts the pieces where the Givens say, and works out the rest as set-up and play would have."""

import math
from copy import copy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec.structs import replace

from cards.errors import BadInput, unknown
from mission.core.errors import UnreadableMove
from mission.tabletop.gherkin.name_lookup import check_counted, marker_named
from mission.tabletop.gherkin.piece_fields import MarkerSoFar, UnitSoFar
from mission.tabletop.gherkin.sites import Whereabouts, find_point
from mission.tabletop.rules.dice import FOG_GONE_BY
from mission.tabletop.rules.game import AT_THE_TABLE, TableGame
from mission.tabletop.rules.missions import booby_trap, fog_of_war
from mission.tabletop.rules.missions.booby_trap import TRIGGER, BoobyTrap
from mission.tabletop.rules.missions.epic.game import Epic
from mission.tabletop.rules.missions.fog_of_war import KILLS, FogOfWar
from mission.tabletop.rules.missions.skirmish import ACTIVATIONS, Skirmish, squad_at
from mission.tabletop.rules.parsing import read_reported
from mission.tabletop.rules.table import control
from mission.tabletop.rules.table.geometry import read_length, within
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.forces import Unit, muster, unit_key
from mission.tabletop.setup.scenario_keys import read_row

LAST_TURNS = {"fog-of-war": fog_of_war.LAST_TURN, "booby-trap": booby_trap.LAST_TURN}


class Gap(NamedTuple):
    """How far a unit stands from a marker."""

    length: str
    marker: str
    at_most: bool = False  # "Within 3 inches".
    holds: bool = False  # Whether the Given says that the unit's side holds the marker.


@dataclass
class GivenHistory:
    """What the Givens say has happened so far."""

    turn: int = 1
    side: str | None = None
    phase: str | None = None
    first: str | None = None
    activations: int = ACTIVATIONS
    scores: dict[str, int] = field(default_factory=dict)
    cleared: set[str] = field(default_factory=set)
    pieces: dict[str, dict[str, Any]] = field(default_factory=dict)  # By a unit's key or a marker's name.
    gaps: dict[str, Gap] = field(default_factory=dict)  # By a unit's key.
    counted: set[str] = field(default_factory=set)  # The words that the Givens use for the score.
    kills: dict[str, int] = field(default_factory=dict)
    sites: dict[str, list[Whereabouts]] = field(default_factory=dict)  # By a marker's name.
    nearest: dict[str, str] = field(default_factory=dict)  # By a marker's name: the side with the nearest unit.
    between_turns: bool = False  # Whether `turn` is over, and the next has not begun.


def known_phase(game: TableGame, phase: str) -> str:
    if phase.lower() not in game.flow.phases:
        raise unknown("step", phase, game.flow.phases)
    return phase.lower()


def first_step(game: TableGame) -> str:
    return "new turn" if game.acting_phases else "initiative"


def arrange(game: TableGame, history: GivenHistory) -> None:
    state = game.state
    _set_units(game, history)
    _set_markers(game, history)
    _place_near_markers(game, history)
    _name_units(game)
    _set_scores(game, history)
    usual = AT_THE_TABLE if state.refereed else "movement" if game.acting_phases else "activations"
    state.begun = state.step_done = state.paused = True
    state.turn, state.phase = history.turn, known_phase(game, history.phase or usual)
    if history.between_turns:
        state.phase, state.step_done, state.paused = first_step(game), False, False
    state.first = history.first or game.goes_first()
    state.side = history.side or state.first
    _check(game)
    _check_history(game, history)
    if isinstance(game, Skirmish):
        game.state.activations = history.activations
    elif isinstance(game, Epic):
        game.state.last_turn = game.setup.last_turn
        if state.phase == "captures" and not state.refereed:
            game.offer_captures()
    elif isinstance(game, FogOfWar):
        game.state.fog = tuple(
            name for name in game.state.fog if name not in history.cleared and history.turn < FOG_GONE_BY
        )
    elif isinstance(game, BoobyTrap):
        _start_countdowns(game, history)


def _check(game: TableGame) -> None:
    if faults := list(game.faults()):
        raise BadInput(f"No battle can stand so: {'; '.join(faults)}.")


def _check_history(game: TableGame, history: GivenHistory) -> None:
    """Refuses a Given that would have no effect, or that the other Givens make untrue."""
    if (history.cleared or history.kills) and not isinstance(game, FogOfWar):
        raise BadInput(f"Only Fog of War has {'fog' if history.cleared else KILLS}.")
    if history.activations != ACTIVATIONS and not isinstance(game, Skirmish):
        raise BadInput("Only a skirmish has activations.")
    last = LAST_TURNS.get(game.setup.module, game.setup.last_turn)
    if last and (turn := history.turn + history.between_turns) > last:
        raise BadInput(f"There is no turn {turn}: the battle ends with turn {last}.")
    for words in history.counted:
        check_counted(game, words)
    for unit in game.state.units:
        if (gap := history.gaps.get(unit.key)) and gap.holds:
            marker = marker_named(game, gap.marker)
            side, why = control.holder(game, marker)
            if side != unit.side:
                raise BadInput(f"The other Givens do not let {unit.side} hold {marker.name}: {why}.")
    for name, side in history.nearest.items():
        marker = marker_named(game, name)
        gaps = {each: min((u.gap(marker) for u in game.state.on_table(each)), default=math.inf) for each in game.sides}
        if within(gaps[game.setup.enemy(side)], gaps[side]):
            raise BadInput(f"The other Givens do not let {side} have the unit nearest to {marker.name}.")


def _set_units(game: TableGame, history: GivenHistory) -> None:
    state, setup = game.state, game.setup
    for army in setup.armies:
        squad = squad_at(game.state.size, army.units) if isinstance(game, Skirmish) else army.units
        state.units += [muster(army.side, profile, None if state.refereed else setup.table) for profile in squad]
    for unit in state.units:
        past = read_row(UnitSoFar, history.pieces.get(unit.key, {}), unit.name, game.layout)
        unit.status, unit.entry, unit.wounds = past.status or unit.status, past.entry, past.wounded
        unit.fleeing, unit.done = past.fleeing, past.acted
        if past.movable:
            unit.profile = replace(unit.profile, at=())
        if past.entry and not past.status:
            unit.status = "arriving"
        if past.active and isinstance(game, Skirmish):
            game.state.active = unit.key


def _set_markers(game: TableGame, history: GivenHistory) -> None:
    state = game.state
    state.markers = list(map(copy, game.setup.markers))
    for marker in state.markers:
        game.layout.prepare_marker(marker)
        past = read_row(MarkerSoFar, history.pieces.get(marker.name, {}), marker.name, game.layout)
        marker.fixed &= not past.movable
        marker.hits, marker.number = past.hits, past.number
        if marker.name in history.sites and not past.movable:
            marker.put(find_point(game, marker, history.sites[marker.name]))
            marker.fixed = True
        if past.by:
            try:
                marker.unit = game.reported(read_reported(game, past.by.split())).key
            except UnreadableMove as error:
                raise BadInput(f"{marker.name}: {error}") from None
            marker.status = "ticking" if marker.status == "armed" else "carried"
        marker.status = past.status or marker.status
        if marker.status == "carried" and marker.unit and not state.refereed:
            marker.put(state.unit(marker.unit).at)


def _place_near_markers(game: TableGame, history: GivenHistory) -> None:
    """Places units at their given distances from markers (TAB-2), towards their own edge if there is room."""
    for unit in game.state.units:
        if unit.key not in history.gaps:
            continue
        if game.state.refereed:
            raise BadInput("A real table has no positions: give the answers to the referee's questions instead.")
        gap = history.gaps[unit.key]
        try:
            marker = marker_named(game, gap.marker)
        except UnreadableMove as error:
            raise BadInput(f"{unit.name}: {error}") from None
        length = read_length(gap.length, game.table.measure)
        if gap.at_most and history.nearest.get(gap.marker) == unit.side:
            rivals = (each.length for each in history.gaps.values() if each.marker == gap.marker)
            length = min(read_length(each, game.table.measure) for each in rivals) / 2
        if gap.at_most and not _any_distance_will_do(game, unit, marker, length, history):
            raise BadInput(
                f"It may matter where within {gap.length} of {marker.name} the unit stands. Give the distance, as in: "
                f'{unit.side} has "{unit.profile.name}" {gap.length} from "{marker.name}"'
            )
        home = -1 if unit.side == game.sides[0] else 1
        for way in (home, -home):
            _place_at_distance(unit, marker, length, way)
            if all(map(game.table.holds, unit.models)):
                break


def _any_distance_will_do(game: TableGame, unit: Unit, marker: Marker, length: float, history: GivenHistory) -> bool:
    """Whether the mission treats the unit alike at every distance up to this one."""
    enemies = [other for other in game.state.units if other.side != unit.side]
    rivals = [each for each in enemies if each.key in history.gaps or each in control.near(game, marker, each.side)]
    reach = TRIGGER if marker.status == "armed" else game.control.reach
    return within(length, reach) and not (game.control.closer_wins and rivals and marker.name not in history.nearest)


def _place_at_distance(unit: Unit, marker: Marker, gap: float, way: int) -> None:
    near, far = 0.0, 4000.0
    for _ in range(48):
        between = (near + far) / 2
        unit.models = unit.shifted((marker.at[0], marker.at[1] + way * between))
        near, far = (between, far) if unit.gap(marker) <= gap else (near, between)


def _name_units(game: TableGame) -> None:
    """Sets each side's named unit. The costliest is worked out, but a Given must name a leader or a target."""
    state = game.state
    for army in game.setup.armies if "naming" in game.flow.phases else ():
        owner = game.named_from(army.side)
        if army.named:
            key = unit_key(owner, army.named)
            if state.find(key) is None:
                raise unknown(game.naming.title, army.named, [unit.profile.name for unit in state.army(owner)])
            state.named[army.side] = key
        elif isinstance(game, FogOfWar) and len(able := game.nameable(army.side)) == 1:
            state.named[army.side] = able[0].key


def _set_scores(game: TableGame, history: GivenHistory) -> None:
    """Awards the points for destroyed units. A score that a Given states is the total, and includes them."""
    state = game.state
    for army in game.setup.armies if isinstance(game, Epic) else ():
        game.award(army.side, army.morale, "starting morale", "EPC-16")
    for unit in state.units:
        if not unit.alive:
            game.pay_for(unit)
    for side, score in history.scores.items():
        game.award(side, score - state.scores[side], "so far", "TAB-8")
    for side, kills in history.kills.items():
        game.award(side, kills - state.tally(side, KILLS), "so far", "TAB-8", KILLS)


def _start_countdowns(game: BoobyTrap, history: GivenHistory) -> None:
    """A unit that begins the game by a trap has set it off (BTR-3), unless the trap is said to be armed."""
    state = game.state
    for unit in state.on_table() if state.turn == 1 and not state.refereed else ():
        for marker in game.tripped(unit, unit.models, unit.models):
            if "status" not in history.pieces.get(marker.name, {}):
                game.start_countdown(marker, unit, "BTR-3")
    if state.phase == "shooting":
        state.due = game.running_out()
