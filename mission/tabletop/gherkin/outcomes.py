"""Whens that say what came of a move. Each goes through the mission's rules, with dice chosen to fit."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from msgspec.structs import replace

from cards.errors import BadInput
from mission.core.errors import IllegalMove, Refusal
from mission.core.events import Note
from mission.core.gherkin import Vocabulary, expect
from mission.core.gherkin_names import QUOTED, unquote
from mission.tabletop.gherkin.name_lookup import COUNTED, LENGTH, NAME, SIDE, N, check_counted, marker_named, unit_named
from mission.tabletop.gherkin.scenario_game import TableWorld
from mission.tabletop.gherkin.sites import find_point, site_refusal
from mission.tabletop.rules.log_events import UnitMoved
from mission.tabletop.rules.missions.booby_trap import BoobyTrap
from mission.tabletop.rules.missions.epic.bunker import BunkerReport
from mission.tabletop.rules.missions.epic.game import Epic
from mission.tabletop.rules.missions.epic.rescue_and_capture import CaptureOrder, Demolish, Pickup
from mission.tabletop.rules.missions.skirmish import Skirmish
from mission.tabletop.rules.parsing import read_side
from mission.tabletop.rules.reports import Relocate, ReportDestroyed
from mission.tabletop.rules.table import control
from mission.tabletop.rules.table.geometry import read_length, toward
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.combat import Fire
from mission.tabletop.rules.units.forces import Unit
from mission.tabletop.rules.units.movement import set_down

OUTCOMES = Vocabulary("tabletop", TableWorld)
when = OUTCOMES.when
UNIT = f"the unit {NAME}"
MARKER = f"(?P<marker>{QUOTED})"
ROLLS = {"critical": "the test for a critical hit", "defusing": "the roll to defuse"}


@contextmanager
def _choosing(world: TableWorld, purpose: str, face: int) -> Iterator[None]:
    world.events.append(
        Note(f"For this outcome, a {face} is chosen for {ROLLS[purpose]} if it is not given", rule="TAB-7")
    )
    world.dice.chosen = {purpose: face}
    try:
        yield
    finally:
        world.dice.chosen = {}


def _refuse(refusal: Refusal | None) -> None:
    if refusal:
        raise IllegalMove(refusal)


def _epic_marker(world: TableWorld, name: str, kind: str) -> Marker:
    marker = marker_named(world.game, unquote(name))
    if not isinstance(world.game, Epic) or marker.kind != kind:
        raise BadInput(f"{marker.name} is not a {kind.title()} objective.")
    return marker


def _point_at(world: TableWorld, unit: Unit, marker: Marker, gap: float) -> tuple[float, float]:
    """The point on the line between them from which the unit is this far away."""
    start = unit.at if unit.at != marker.at else (marker.at[0], marker.at[1] - 1)
    beyond = (marker.at[0] + (start[0] - marker.at[0]) * 1e4, marker.at[1] + (start[1] - marker.at[1]) * 1e4)
    near, far, moved = 0.0, 2000.0, Unit(key=unit.key, side=unit.side, profile=unit.profile)
    for _ in range(48):
        between = (near + far) / 2
        moved.models = unit.shifted(toward(marker.at, beyond, between))
        near, far = (between, far) if moved.gap(marker) <= gap else (near, between)
    at = toward(marker.at, beyond, near)
    if not world.game.table.holds(at):
        raise BadInput(f"The table has no room for {unit.name} so far from {marker.name}.")
    return at


@when(
    rf"{UNIT} (?:ends a move|(?P<lands>is set down)) (?P<gap>{LENGTH}) from {MARKER}",
    'the unit "Scout" ends a move 2 inches from "Alpha"',
    'the unit "Scout" is set down 1 inch from "A"',
)
def arrives(world: TableWorld, name: str, lands: str | None, gap: str, marker: str) -> None:
    """The move may be of any length. A unit is set down when it deep strikes or disembarks."""
    game = world.game
    unit, goal = unit_named(game, name), marker_named(game, unquote(marker))
    if game.state.refereed:
        raise BadInput("A real table has no positions: give the answers to the referee's questions instead.")
    at = _point_at(world, unit, goal, read_length(gap, game.table.measure))
    if not lands:
        return world.play(Relocate(unit.key, at))
    with world.acting():
        return set_down(game, unit, at, "is set down at", "TAB-9")


@when(rf"{UNIT} takes control of {MARKER}", 'the unit "Scout" takes control of "Alpha"')
def takes_control(world: TableWorld, name: str, marker: str) -> None:
    """It moves beside the objective, and any enemy in reach falls back towards its own edge."""
    game = world.game
    side, goal = unit_named(game, name).side, marker_named(game, unquote(marker))
    for enemy in control.near(game, goal, game.setup.enemy(side)):
        edge = game.table.depth / 2 * (-1 if enemy.side == game.sides[0] else 1)
        world.play(Relocate(enemy.key, (goal.at[0], edge)))
    arrives(world, name, None, "1", marker)
    holder, why = control.holder(game, marker_named(game, goal.name))
    expect(holder == side, f"{holder or 'Nobody'} holds it: {why}.")


@when(
    rf"{UNIT} (?:(?P<moves>picks up)|claims) {MARKER}",
    'the unit "Levy" picks up "Envoy"',
    'the unit "Levy" claims "Envoy"',
)
def picks_up(world: TableWorld, name: str, moves: str | None, marker: str) -> None:
    """To pick it up, the unit moves onto it. It claims one from where it stands, after a close combat."""
    key, rescue = unit_named(world.game, name).key, _epic_marker(world, marker, "rescue")
    if moves and not (rescue.name in world.game.state.spoils and world.game.state.victor == key):
        world.play(Relocate(key, rescue.at))
    if world.game.state.marker(rescue.name).unit != key:
        world.play(Pickup(rescue.name, key))


@when(
    rf"{SIDE} (?:(?P<keeps>captures)|demolishes) the Capture objective {MARKER}",
    'red captures the Capture objective "Depot"',
    'red demolishes the Capture objective "Depot"',
)
def captures(world: TableWorld, side: str, keeps: str | None, marker: str) -> None:
    depot = _epic_marker(world, marker, "capture")
    world.reach(read_side(world.game, [side]), "captures")
    world.play((CaptureOrder if keeps else Demolish)(depot.name))


@when(
    rf"{SIDE} (?:scores (?:(?P<hits>[1-9][0-9]{{0,8}}) hits?|a (?P<critical>critical) hit) on|(?P<storms>assaults)) "
    rf"the Bunker {MARKER}",
    'red scores 2 hits on the Bunker "Fort"',
    'red scores a critical hit on the Bunker "Fort"',
    'red assaults the Bunker "Fort"',
)
def hits_bunker(
    world: TableWorld, side: str, hits: str | None, critical: str | None, storms: str | None, marker: str
) -> None:
    """Plain hits are not critical. An assault only counts the Bunker's support."""
    bunker, side = _epic_marker(world, marker, "bunker"), read_side(world.game, [side])
    if bunker.side != side:
        raise IllegalMove(
            Refusal(f"{bunker.name} is {bunker.side}'s objective, so only {bunker.side} attacks it.", "EPC-10")
        )
    if storms:
        return world.play(BunkerReport(bunker.name, "assault"))
    if critical and bunker.hits:
        return world.play(BunkerReport(bunker.name, "critical"))
    with _choosing(world, "critical", 6 if critical else 1):
        return world.play(BunkerReport(bunker.name, "hits", int(hits or 1)))


@when(
    rf"{UNIT} (?:(?P<succeeds>defuses)|(?P<fails>fails to defuse)|sets about defusing) {MARKER}",
    'the unit "Guards" sets about defusing "A"',
    'the unit "Guards" defuses "A"',
    'the unit "Guards" fails to defuse "A"',
)
def defuses(world: TableWorld, name: str, succeeds: str | None, fails: str | None, marker: str) -> None:
    """It moves to a trap that is still armed. Play goes on to its Shooting phase, in which it must try."""
    game = world.game
    unit, trap = unit_named(game, name), marker_named(game, unquote(marker))
    if not isinstance(game, BoobyTrap):
        raise BadInput("Only Booby Trap has anything to defuse.")
    if trap.status == "armed":
        arrives(world, name, None, "0", marker)
        trap = game.state.marker(trap.name)
    if trap.unit not in ("", unit.key) and not unit.profile.is_machine:
        raise BadInput(f"Another unit has started the countdown at {trap.name}, and it is the one that tries.")
    if trap.unit != unit.key:
        raise IllegalMove(Refusal(f"{unit.name} has started no countdown at {trap.name}.", "BTR-4"))
    if succeeds or fails:
        with _choosing(world, "defusing", 6 if succeeds else 1):
            defuses(world, name, None, None, marker)
        status = game.state.marker(trap.name).status
        return expect((status == "defused") == bool(succeeds), f"{trap.name} is {status}.")
    world.reach(unit.side, "shooting")
    if trap.name in (each.name for each in game.to_try()):
        world.play(f"defuse {trap.name}")
    return None


@when(rf"{UNIT} fires at (?P<target>{QUOTED})", 'the unit "Guards" fires at "Raiders"')
def fires(world: TableWorld, name: str, target: str) -> None:
    """Play goes on to the unit's Shooting phase."""
    unit, aim = unit_named(world.game, name), unit_named(world.game, target)
    world.reach(unit.side, "shooting")
    world.play(Fire(unit.key, aim.key))


@when(rf"{SIDE} leaves the enemy no units", "red leaves the enemy no units")
def tables(world: TableWorld, side: str) -> None:
    game = world.game
    enemy = game.setup.enemy(read_side(game, [side]))
    if not (keys := tuple(unit.key for unit in game.state.army(enemy) if unit.alive)):
        raise BadInput(f"{enemy} has no units to destroy.")
    world.play(ReportDestroyed(keys))


@when(rf"{SIDE} names {UNIT}", 'red names the unit "Chief"')
def names(world: TableWorld, side: str, name: str) -> None:
    """The side chooses its leader, priority target or costliest unit, as it would before the battle."""
    game = world.game
    side, unit = read_side(game, [side]), unit_named(game, name)
    if "naming" not in game.flow.phases:
        raise BadInput("Nobody is named in this mission.")
    _refuse(game.naming_refusal(side, unit))
    with world.acting():
        game.name_unit(side, unit)


@when(rf"{SIDE} presents its squad", "red presents its squad")
def presents(world: TableWorld, side: str) -> None:
    game = world.game
    side = read_side(game, [side])
    _refuse(game.layout.force_refusal(game.setup, side, [unit.profile for unit in game.state.army(side)]))


@when(rf"the marker {MARKER} is put in its place", 'the marker "Hill" is put in its place')
def places(world: TableWorld, marker: str) -> None:
    """The mission judges the place that the Givens describe, as it would before the battle."""
    game = world.game
    piece = marker_named(game, unquote(marker))
    sites = world.history.sites.get(piece.name)
    at = find_point(game, piece, sites) if sites else piece.at
    _refuse(site_refusal(game, piece, at))
    if isinstance(game, Skirmish):  # It limits how many a side places.
        down = tuple(copy(each) for each in game.state.markers if each.fixed or each is piece)
        game.layout.markers(replace(game.setup, markers=down))
    with world.acting():
        piece.put(at)
        piece.fixed = True
        game.record(UnitMoved(piece.name, at, "is placed at", rule="TAB-4"))


@when(rf"{UNIT} destroys (?P<target>{QUOTED}) in close combat", 'the unit "Horde" destroys "Levy" in close combat')
def wins_combat(world: TableWorld, name: str, target: str) -> None:
    world.play(ReportDestroyed((unit_named(world.game, target).key,), True, unit_named(world.game, name).key))


@when(rf"{UNIT} advances (?P<far>{LENGTH})", 'the unit "Levy" advances 10 cm')
def advances(world: TableWorld, name: str, far: str) -> None:
    """It moves towards the middle of the table, whatever its speed."""
    unit = unit_named(world.game, name)
    step = math.copysign(read_length(far, world.game.table.measure), -unit.at[1])
    world.play(Relocate(unit.key, (unit.at[0], unit.at[1] + step)))


@when(
    rf"the score sheet (?:gives {SIDE}|takes (?P<whose>red|blue) to) (?P<count>-?{N}) {COUNTED}",
    "the score sheet gives red 20 VP",
    *("the score sheet takes red to 400 victory points", "the score sheet takes blue to 13 battle points"),
    "the score sheet gives red -2 morale",
)
def is_awarded(world: TableWorld, side: str | None, whose: str | None, count: str, counted: str) -> None:
    """The points come from something that the scenario leaves out. A points limit is checked as usual."""
    game = world.game
    check_counted(game, counted)
    side = read_side(game, [side or whose or ""])
    with world.acting():
        game.award(side, int(count) - game.state.scores[side] * bool(whose), "as the scenario says", "TAB-8")
        if isinstance(game, Skirmish) and game.ends_at_once:
            game.check_result()
