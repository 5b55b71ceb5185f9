"""The trays that lay out a battle, and the moves that a person might try in it."""

from collections.abc import Iterator
from typing import get_args

from cards.names import slug
from mission.core.trays import ButtonRow, Counter, Tray, TrayButton, alternatives, counter, switch
from mission.tabletop.rules.dice import BUNKER_CAPACITY, TRAP_NUMBERS
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.missions.booby_trap import BoobyTrap
from mission.tabletop.rules.missions.epic.game import Epic
from mission.tabletop.rules.missions.epic.layout import KINDS
from mission.tabletop.rules.missions.fog_of_war import FogOfWar
from mission.tabletop.rules.missions.fog_of_war_table import QUARTERS
from mission.tabletop.rules.missions.side_turns import SideTurns
from mission.tabletop.rules.missions.skirmish import SIZES, Skirmish
from mission.tabletop.rules.orders import Turn
from mission.tabletop.rules.parsing import point_words
from mission.tabletop.rules.table.geometry import figure
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.forces import Unit, UnitType

PHASES = {
    "naming": "Naming the ",
    "objectives": "Placing objectives",
    **{phase: phase.capitalize() for phase in ("deployment", "activations", "movement", "shooting", "assault")},
}
SCORE_STEPS = (-100, -10, -1, 1, 10, 100)
GAPS = {"in": (0, 1, 2, 3, 4, 6), "cm": (0, 5, 10, 15, 20, 30)}


def _titled(words: tuple[str, ...]) -> dict[str, str]:
    return {word: word.replace("-", " ").capitalize() for word in words}


def sandbox_trays(game: TableGame) -> Iterator[Tray]:
    yield _battle(game)
    yield _additions(game)
    yield from (_unit(game, unit) for unit in game.state.units)
    yield from (_marker(game, marker) for marker in game.state.markers)


def _battle(game: TableGame) -> Tray:
    state, rows = game.state, []
    counters = [counter(game.period.capitalize(), state.turn, "turn", least=1)] if state.turn else []
    for side, score in state.scores.items():
        steps = [step for step in SCORE_STEPS if abs(step) < 100 or isinstance(game, Skirmish)]
        buttons = [TrayButton(f"{step:+}", f"score {side} {max(score + step, 0)}") for step in steps]
        rows.append(ButtonRow(f"{side.capitalize()}'s {game.points}: {score}", buttons, repeats=True))
    if isinstance(game, FogOfWar | BoobyTrap):  # They score only as the game ends.
        rows = []
    if isinstance(game, Skirmish):
        rows.append(alternatives("The game's size", "the option size is", _titled(SIZES), game.state.size))
    rows.append(alternatives("The side to play", "side", _titled(tuple(game.sides)), state.side))
    if not state.refereed:
        phases = {phase: label for phase, label in PHASES.items() if phase in game.flow.phases}
        if "naming" in phases:
            phases["naming"] += game.naming.title
        rows.append(alternatives("The phase", "phase", phases, state.phase))
    if isinstance(game, Epic):
        counters.append(counter("Last turn", game.state.last_turn, "last-turn", least=state.turn))
    if isinstance(game, FogOfWar):
        rows += [switch(f"Fog lies in the {name}", f"fog {name}", name in game.state.fog) for name in QUARTERS]
    return Tray("battle", f"{game.period.capitalize()}, score and phase", counters, rows=rows)


def _additions(game: TableGame) -> Tray:
    rows = [
        ButtonRow(
            f"A {side} unit", [TrayButton(kind.capitalize(), f"unit {side} {kind}") for kind in get_args(UnitType)]
        )
        for side in game.sides
    ]
    for side in game.sides if isinstance(game, Epic) else ():
        buttons = [TrayButton(label, f"marker {side} {kind}") for kind, label in _titled(tuple(KINDS)).items()]
        rows.append(ButtonRow(f"A {side} objective", buttons))
    return Tray("add", "Add a unit or an objective" if isinstance(game, Epic) else "Add a unit", rows=rows)


def _unit(game: TableGame, unit: Unit) -> Tray:
    state, key, profile, table = game.state, unit.key, unit.profile, game.table
    counters, rows, others = [], [], [("Take it out of the question", f"remove {key}")]
    if not state.refereed and (markers := state.in_play()):
        gap, nearest = min(((round(unit.gap(each), 1), each) for each in markers), key=lambda pair: pair[0])
        close = str(GAPS[table.measure][1])
        rows.append(
            ButtonRow(
                "Put it next to", [TrayButton(each.name, f"near {key} {slug(each.name)} {close}") for each in markers]
            )
        )
        if unit.status == "table":
            command, gaps = f"near {key} {slug(nearest.name)}", {str(n): table.length(n) for n in GAPS[table.measure]}
            rows.append(alternatives(f"Its distance from {nearest.name}", command, gaps, figure(gap)))
            step = counter(f"Distance, {table.measure}", round(gap), command, most=999)
            counters.append(step._replace(value=figure(gap)))
            others.insert(0, ("Out of cover" if table.in_cover(unit.at) else "In cover", f"cover {key}"))
    statuses = {"steady": "On the table", "destroyed": "Destroyed"}
    if isinstance(game, SideTurns):
        statuses |= {"fleeing": "Fleeing"} | ({"reserve": "In reserve"} if isinstance(game, FogOfWar) else {})
    present = "fleeing" if unit.fleeing else "steady" if unit.status == "table" else unit.status
    rows.append(alternatives("It is", f"status {key}", statuses, present))
    rows.append(alternatives("Its type", f"profile {key} type", _titled(get_args(UnitType)), profile.type))
    if "naming" in game.flow.phases and state.phase != "naming":
        side = next(side for side in game.sides if game.named_from(side) == unit.side)
        title = f"{side.capitalize()}'s {game.naming.title}"
        rows.append(ButtonRow("", [TrayButton(title, f"name {side} {key}", state.named.get(side) == key)]))
    if isinstance(game, Skirmish | FogOfWar):
        counters += [
            _in_fives("Cost", profile.cost, f"profile {key} cost"),
            _in_fives("Items", unit.items, f"profile {key} items"),
        ]
    if isinstance(game, Epic):
        counters.append(counter("Morale value", profile.morale, f"profile {key} morale"))
    if unit.models and unit.alive:
        counters.append(counter("Models", len(unit.models), f"profile {key} models", 1, 30))
        counters.append(counter("Dice a model", profile.dice, f"profile {key} dice", 0, 20))
        if profile.wounds > 1:
            counters.append(counter("Wounds taken", unit.wounds, f"fix {key} wounds", most=profile.wounds - 1))
    return Tray(key, unit.name, counters, others, rows)


def _in_fives(label: str, value: int, command: str) -> Counter:
    return Counter(label, value, f"{command} {max(value - 5, 0)}" if value else None, f"{command} {value + 5}")


def _marker(game: TableGame, marker: Marker) -> Tray:
    name, counters, rows, others = slug(marker.name), [], [], []
    mark, present = f"mark {name}", f"{marker.status} {marker.unit}".strip()
    units = game.state.on_table()
    if isinstance(game, Epic):
        rows.append(alternatives("Its kind", f"{mark} kind", _titled(tuple(KINDS)), marker.kind))
        rows.append(alternatives("Whose it is", f"{mark} side", _titled(tuple(game.sides)), marker.side))
        others.append(("Take it out of the question", f"remove {name}"))
    if marker.kind == "rescue":
        carried = {f"carried {unit.key}": f"Carried by {unit.name}" for unit in units}
        rows.append(
            alternatives("It is", f"{mark} status", {"placed": "Untouched", "dropped": "Dropped", **carried}, present)
        )
    if marker.kind == "bunker" and marker.status == "placed":
        counters.append(counter("Hits taken", marker.hits, f"fix {name} hits", most=BUNKER_CAPACITY - 1))
    if isinstance(game, BoobyTrap):
        ticking = {f"ticking {unit.key}": f"Set off by {unit.name}" for unit in units if not unit.profile.is_machine}
        states = {"armed": "Armed", "defused": "Defused", "removed": "Exploded", **ticking}
        numbers = {"0": "Unknown", **{str(number): str(number) for number in TRAP_NUMBERS}}
        rows.append(alternatives("It is", f"{mark} status", states, present))
        rows.append(alternatives("Its number", f"{mark} number", numbers, marker.number))
    if not game.state.refereed:
        close = GAPS[game.table.measure][1]
        rows.append(
            ButtonRow("Put next to it", [TrayButton(each.name, f"near {each.key} {name} {close}") for each in units])
        )
    return Tray(marker.name, marker.name, counters, others, rows)


def end_of_turn(game: TableGame) -> Turn:
    """Returns the move that passes until the turn has scored. It stops if a side may first take a Capture objective."""
    may_capture = "captures" in game.acting_phases and game.state.phase != "captures"
    return Turn(game.turn, phase="captures") if may_capture else Turn(game.turn + 1)


def moves_to_try(game: TableGame) -> Iterator[ButtonRow]:
    """These include the reports of what the players' own rules decided, so that no fight need be rolled out."""
    state = game.state
    passing = [TrayButton("End this phase", "next"), TrayButton("Pass until the game ends", "turn end")]
    own = {"stop": "Take the result now, having tabled the enemy", "seize": "Seize the initiative"}
    yield ButtonRow(
        "The battle", passing + [TrayButton(label, verb) for verb, label in own.items() if verb in game.verbs]
    )
    for unit in (unit for unit in state.units if unit.alive):
        yield ButtonRow(unit.name.capitalize(), [TrayButton(*pair) for pair in _of_unit(game, unit)])
    for marker in state.in_play("bunker"):
        name = slug(marker.name)
        reports = {
            "Takes a hit": "hits 1",
            "Takes a critical hit": "critical",
            "Is destroyed": "destroyed",
            "Is assaulted": "assault",
        }
        yield ButtonRow(marker.name, [TrayButton(label, f"bunker {name} {words}") for label, words in reports.items()])


def _of_unit(game: TableGame, unit: Unit) -> Iterator[tuple[str, str]]:
    state, key = game.state, unit.key
    enemies = state.on_table(game.setup.enemy(unit.side))
    yield "Is destroyed", f"destroyed {key}"
    if any(marker.unit == key for marker in state.in_play("rescue")):
        for enemy in enemies:
            yield f"Is destroyed in close combat by {enemy.name}", f"destroyed {key} in close combat by {enemy.key}"
    if "fleeing" in game.verbs:
        yield ("Rallies", f"rallied {key}") if unit.fleeing else ("Flees", f"fleeing {key}")
    if state.phase == "naming":
        yield f"Is named as the {game.naming.title}", f"choose {key}"
    if state.refereed:
        return
    for marker in state.in_play():
        yield f"Gets to {marker.name}, however far", f"moved {key} to {point_words(marker.at)}"
    for marker in state.in_play("rescue"):
        yield f"Picks up {marker.name}", f"pickup {slug(marker.name)} by {key}"
    targets: list[Unit | Marker] = [*enemies, *state.in_play("bunker")]
    for target in targets:
        name = target.key if isinstance(target, Unit) else slug(target.name)
        yield f"Fires at {target.name}", f"fire {key} at {name}"
        if "assault" in game.verbs:
            yield f"Assaults {target.name}", f"assault {key} at {name}"
