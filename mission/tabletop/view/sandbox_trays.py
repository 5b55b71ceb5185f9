"""The trays that lay out a battle, and the moves that a person might try in it."""

from collections.abc import Iterable, Iterator
from typing import get_args

from cards.names import slug
from mission.core.trays import ButtonRow, Tray, TrayButton, alternatives, counter, numbers, switch
from mission.tabletop.rules.dice import BUNKER_CAPACITY, TRAP_NUMBERS
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.missions import booby_trap, fog_of_war
from mission.tabletop.rules.missions.booby_trap import BoobyTrap
from mission.tabletop.rules.missions.epic.game import Epic
from mission.tabletop.rules.missions.epic.layout import KINDS
from mission.tabletop.rules.missions.fog_of_war import KILLS, FogOfWar
from mission.tabletop.rules.missions.fog_of_war_table import QUARTERS
from mission.tabletop.rules.missions.side_turns import SideTurns
from mission.tabletop.rules.missions.skirmish import SIZES, Skirmish
from mission.tabletop.rules.orders import Turn
from mission.tabletop.rules.parsing import point_words
from mission.tabletop.rules.table.geometry import figure, within
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.forces import FROM_RESERVE, NO_SAVE, Unit, UnitType

PHASES = {
    "naming": "Naming the ",
    "objectives": "Placing objectives",
    **{phase: phase.capitalize() for phase in ("deployment", "activations", "movement", "shooting", "assault")},
}
SCORE_STEPS = (-100, -10, -1, 1, 10, 100)
LAST_TURNS = {"fog-of-war": fog_of_war.LAST_TURN, "booby-trap": booby_trap.LAST_TURN}
EDGES = ("north", "south", "east", "west")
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
    counters = []
    for side, score in state.scores.items():
        steps = [step for step in SCORE_STEPS if abs(step) < 100 or isinstance(game, Skirmish)]
        rows.append(_stepped(f"{side.capitalize()}'s {game.points}", score, f"score {side}", steps))
    if isinstance(game, FogOfWar | BoobyTrap):  # They score only as the game ends.
        rows = []
    for side in game.sides if isinstance(game, FogOfWar) else ():
        label, kills = f"{side.capitalize()}'s {KILLS}", state.tally(side, KILLS)
        rows.append(numbers(label, f"fix {side} kills", range(max(kills + 2, 12)), kills))
    if state.turn:
        last = game.state.last_turn if isinstance(game, Epic) else 0
        last = last or LAST_TURNS.get(game.setup.module, game.setup.options.round_cap)
        turns = range(1, min(last, max(state.turn + 1, 7)) + 1)
        rows.insert(0, numbers(f"This is {game.period}", "turn", turns, state.turn))
    if isinstance(game, Skirmish):
        rows.append(alternatives("The game's size", "the option size is", _titled(SIZES), game.state.size))
    rows.append(alternatives("The side to play", "side", _titled(tuple(game.sides)), state.side))
    if isinstance(game, SideTurns):
        rows.append(alternatives("The side that goes first", "first", _titled(tuple(game.sides)), state.first))
    if not state.refereed:
        phases = {phase: label for phase, label in PHASES.items() if phase in game.flow.phases}
        if "naming" in phases:
            phases["naming"] += game.naming.title
        rows.append(alternatives("The phase", "phase", phases, state.phase))
    if isinstance(game, Epic):
        counters.append(counter("Last turn", game.state.last_turn, "last-turn", least=state.turn))
        edges = {"zone": "In its zone"} | {edge: f"From the {edge}" for edge in EDGES}
        for army in () if state.refereed else game.setup.armies:
            label = f"{army.side.capitalize()} starts"
            rows.append(alternatives(label, f"enters {army.side}", edges, army.zone.enters or "zone"))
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
        statuses |= {"fleeing": "Fleeing", "reserve": "In reserve"}
    present = "fleeing" if unit.fleeing else "steady" if unit.status == "table" else unit.status
    rows.append(alternatives("It is", f"status {key}", statuses, present))
    if unit.status == "reserve":
        ways = _titled(tuple(map(slug, FROM_RESERVE)))
        rows.append(alternatives("It arrives by", f"profile {key} arrives", ways, slug(profile.arrives)))
    rows.append(alternatives("Its type", f"profile {key} type", _titled(get_args(UnitType)), profile.type))
    if "naming" in game.flow.phases and state.phase != "naming":
        side = next(side for side in game.sides if game.named_from(side) == unit.side)
        title = f"{side.capitalize()}'s {game.naming.title}"
        rows.append(ButtonRow("", [TrayButton(title, f"name {side} {key}", state.named.get(side) == key)]))
    if isinstance(game, Skirmish | FogOfWar):
        rows += [
            _stepped("Its cost", profile.cost, f"profile {key} cost"),
            _stepped("Its items' cost", unit.items, f"profile {key} items"),
        ]
    if isinstance(game, BoobyTrap) and unit.models and unit.alive:
        rows += _by_a_trap(game, unit)
    if isinstance(game, Epic):
        counters.append(counter("Morale value", profile.morale, f"profile {key} morale"))
    if unit.models and unit.alive:
        counters.append(counter("Models", len(unit.models), f"profile {key} models", 1, 30))
        counters.append(counter("Dice a model", profile.dice, f"profile {key} dice", 0, 20))
        if profile.wounds > 1:
            counters.append(counter("Wounds taken", unit.wounds, f"fix {key} wounds", most=profile.wounds - 1))
    return Tray(key, unit.name, counters, others, rows)


def _stepped(label: str, value: int, command: str, steps: Iterable[int] = (-10, -5, -1, 1, 5, 10)) -> ButtonRow:
    buttons = [TrayButton(f"{step:+}", f"{command} {max(value + step, 0)}") for step in steps]
    return ButtonRow(f"{label}: {value}", buttons, repeats=True)


def _by_a_trap(game: BoobyTrap, unit: Unit) -> Iterator[ButtonRow]:
    """These are the numbers that defusing and the blast read."""
    key, profile = unit.key, unit.profile
    for marker in (each for each in game.state.markers if each.unit == key):
        touching = sum(within(marker.gap(model), profile.base / 2) for model in unit.models)
        label, command = f"Models in contact with {marker.name}", f"touch {key} {slug(marker.name)}"
        yield numbers(label, command, range(len(unit.models) + 1), touching)
    yield numbers("Toughness", f"profile {key} toughness", range(1, 11), profile.toughness)
    saves = {str(NO_SAVE): "None"} | {str(save): f"{save}+" for save in range(2, NO_SAVE)}
    yield alternatives("Invulnerable save", f"profile {key} invulnerable", saves, profile.invulnerable)


def _marker(game: TableGame, marker: Marker) -> Tray:
    name, counters, rows, others = slug(marker.name), [], [], []
    mark, present = f"mark {name}", f"{marker.status} {marker.unit}".strip()
    units = game.state.on_table()
    if isinstance(game, Epic):
        rows.append(alternatives("Its kind", f"{mark} kind", _titled(tuple(KINDS)), marker.kind))
        rows.append(alternatives("Whose it is", f"{mark} side", _titled(tuple(game.sides)), marker.side))
        others.append(("Take it out of the question", f"remove {name}"))
        if len(game.state.markers) > 1:
            others.append(("Keep only this objective", f"only {name}"))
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
        faces = {"0": "Unknown", **{str(number): str(number) for number in TRAP_NUMBERS}}
        rows.append(alternatives("It is", f"{mark} status", states, present))
        rows.append(alternatives("Its number", f"{mark} number", faces, marker.number))
    if isinstance(game, Skirmish) and not (game.state.refereed or marker.footprint):
        sizes = {"0": "A point"} | {f"{across / 2:g}": f"{across} in across" for across in (1, 2, 4, 6)}
        rows.append(alternatives("It is measured from", f"{mark} radius", sizes, f"{marker.radius:g}"))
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
