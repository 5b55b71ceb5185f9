"""The Gherkin steps that the six missions share."""

import json
import re
from typing import Any

from cards.errors import BadInput
from mission.core.errors import IllegalMove
from mission.core.steps import DataTable, Vocabulary, expect
from mission.tabletop.gherkin.world import TableWorld
from mission.tabletop.rules import control
from mission.tabletop.rules.fog import meets_fog
from mission.tabletop.rules.geometry import read_length, spot
from mission.tabletop.rules.reading import read_marker, read_side, read_thing, read_unit
from mission.tabletop.setup.legality import checked, game_type

VOCABULARY = Vocabulary("tabletop", TableWorld)
given, when, then = VOCABULARY.given, VOCABULARY.when, VOCABULARY.then
POINT = r"\(([^,()]+),([^,()]+)\)"
SIDE = r"(?P<side>[a-z]+)"


def _fields(cells: dict[str, str]) -> dict[str, Any]:
    """A row or a list of facts, as a scenario file would have it."""
    fields: dict[str, Any] = {}
    for heading, cell in cells.items():
        key, points = heading.replace(" ", "_"), [list(pair) for pair in re.findall(POINT, cell)]
        if cell:
            listed = cell.split() if key in ("lift", "acted") else cell
            fields[key] = points[0] if key == "at" and len(points) == 1 else points or listed
    return fields


def _facts(text: str | None) -> dict[str, Any]:
    """From "cost 45, type vehicle, hits_on 3"."""
    pairs = (fact.strip().partition(" ") for fact in re.split(r",(?![^(]*\))", text or ""))
    return _fields({key.lower(): value for key, _, value in pairs})


@given(r"a game of (?P<module>[a-z-]+)(?P<real> at a real table)?", "a game of hardpoint at a real table")
def a_game(world: TableWorld, module: str, real: str | None) -> None:
    game_type(module.lower())
    world.data["module"], world.physical = module.lower(), ("table",) if real else ()


@given(
    rf'{SIDE} has "(?P<name>[^"]+)"(?: at (?P<at>\(.*?\)))?(?: with (?P<facts>.+))?',
    'red has "Sniper" at (0, -3) with cost 45, range 30',
)
def a_unit(world: TableWorld, side: str, name: str, at: str | None, facts: str | None) -> None:
    world.add_unit(side, {"name": name, **_fields({"at": at or ""}), **_facts(facts)})


@given(r"these tabletop units:?", "these tabletop units:\n| side | name | at | cost |\n| red | Sniper | (0, -3) | 45 |")
def units(world: TableWorld, table: DataTable) -> None:
    for row in map(_fields, table):
        world.add_unit(row.pop("side", "red"), row)


@given(
    r'the marker "(?P<name>[^"]+)"(?: at (?P<at>\(.*?\)))?(?: with (?P<facts>.+))?',
    'the marker "Fort" at (0, 40) with kind bunker, side red',
)
def a_marker(world: TableWorld, name: str, at: str | None, facts: str | None) -> None:
    world.add_marker({"name": name, **_fields({"at": at or ""}), **_facts(facts)})


@given(r"cover over (?P<corners>\(.*\))", "cover over (-5, -5) (5, 5)")
def cover(world: TableWorld, corners: str) -> None:
    world.data.setdefault("terrain", []).append(_fields({"outline": corners}))


@given(rf"the side {SIDE} has (?P<facts>.+)", "the side red has leader Sniper")
def side_facts(world: TableWorld, side: str, facts: str) -> None:
    world.side_row(side).update(_facts(facts))


@given(r"the table is (?P<width>\S+) by (?P<depth>\S+)", "the table is 48 by 36")
def table_size(world: TableWorld, width: str, depth: str) -> None:
    world.data["table"] = [width, depth]


@given(r"the battle's last turn is (?P<turn>\d+)", "the battle's last turn is 4")
def last_turn(world: TableWorld, turn: str) -> None:
    world.data["last_turn"] = turn


@given(
    rf"the battle is in (?:turn|round) (?P<turn>\d+)(?:, {SIDE}'s (?P<phase>[a-z ]+))?",
    "the battle is in turn 2, red's shooting",
)
def moment(world: TableWorld, turn: str, side: str | None, phase: str | None) -> None:
    world.turn, world.side = int(turn), world.side_row(side)["name"] if side else ""
    world.phase = "" if not phase or phase.lower() == "turn" else phase


@given(rf"{SIDE} goes first", "blue goes first")
def goes_first(world: TableWorld, side: str) -> None:
    world.first = world.side_row(side)["name"]


@given(r"the (?P<quarter>north-west|south-east) fog has cleared", "the north-west fog has cleared")
def fog_cleared(world: TableWorld, quarter: str) -> None:
    world.cleared.add(quarter.lower())


@given(r"the battle starts from its set-up", "the battle starts from its set-up")
def from_set_up(world: TableWorld) -> None:
    world.from_set_up = True


@given(r"the score stands at (?P<red>-?\d+) to (?P<blue>-?\d+)", "the score stands at 380 to 200")
def scores(world: TableWorld, red: str, blue: str) -> None:
    world.scores = {"red": int(red), "blue": int(blue)}


@given(r"the table's dice and answers are (?P<script>.+)", 'the table\'s dice and answers are "3 5", "both", ""')
def script(world: TableWorld, script: str) -> None:
    """One in quotes for each question; an empty one is Enter."""
    world.script += re.findall(r'"([^"]*)"', script)


@given(r"this saved battle:?", 'this saved battle:\n"""\n{"setup": {}, "state": {}}\n"""')
def saved(world: TableWorld, docstring: str) -> None:
    try:
        world.saved = json.loads(docstring)
    except ValueError as error:
        raise BadInput(f"The saved battle is not JSON: {error}.") from None


@when(r"the battle's (?:turn|round) ends", "the battle's round ends")
def turn_ends(world: TableWorld) -> None:
    world.play_to("new turn" if world.game.acting_phases else "initiative")


@when(r"the battle's (?P<phase>[a-z ]+) step begins", "the battle's shooting step begins")
def step_begins(world: TableWorld, phase: str) -> None:
    world.play_to(phase)
    world.resume()


@when(r"the players type (?P<moves>.+)", 'the players type "move sniper to alpha", "next"')
def moves(world: TableWorld, moves: str) -> None:
    for move in re.findall(r'"([^"]*)"', moves):
        world.play(move)


@then(r"the score is (?P<first>-?\d+) to (?P<second>-?\d+)", "the score is 30 to 0")
def score_is(world: TableWorld, first: str, second: str) -> None:
    found = [world.game.state.scores[side] for side in world.game.sides]
    expect(found == [int(first), int(second)], f"The score is {found[0]} to {found[1]}.")


@then(rf"{SIDE} has (?P<count>\d+) (?P<tally>Kill|bonus) points?", "red has 2 bonus points")
def tally_is(world: TableWorld, side: str, count: str, tally: str) -> None:
    found = world.game.state.tally(
        read_side(world.game, [side]), "bonus" if tally.lower() == "bonus" else "Kill Points"
    )
    expect(found == int(count), f"{side} has {found}.")


@then(rf'{SIDE} holds "(?P<name>[^"]+)"', 'nobody holds "Alpha"')
def holds(world: TableWorld, side: str, name: str) -> None:
    holder, why = control.holder(world.game, read_marker(world.game, [name]))
    expect((holder or "nobody") == side.lower(), f"{holder or 'Nobody'} holds it: {why}.")


@then(r'the piece "(?P<name>[^"]+)" is (?P<fact>.+)', 'the piece "Sniper" is at (0, 3)')
def piece_is(world: TableWorld, name: str, fact: str) -> None:
    """At a point, or of a status such as destroyed, reserve, carried, ticking or removed."""
    piece = world.game.state.find(read_thing(world.game, name.split()))
    facts = (piece.status, f"at {spot(piece.at)}")
    expect(fact.lower() in facts, f"{piece.name} is {facts[0]}, {facts[1]}.")


@then(r'the unit "(?P<name>[^"]+)" has (?P<count>\d+) models?', 'the unit "Guards" has 3 models')
def models_left(world: TableWorld, name: str, count: str) -> None:
    unit = read_unit(world.game, name.split())
    expect(len(unit.models) * unit.alive == int(count), f"{unit.name} has {len(unit.models) * unit.alive}.")


@then(
    r"the battle (?:goes on|is (?:won by (?P<side>[a-z]+)|(?P<drawn>drawn))(?:: (?P<reason>.+))?)",
    "the battle is won by red: points limit",
)
def result_is(world: TableWorld, side: str | None, drawn: str | None, reason: str | None) -> None:
    result = world.game.result
    found = f"The winner is {result.winner or 'nobody'}: {result.reason}." if result else "The battle goes on."
    if not side and not drawn:
        expect(result is None, found)
    else:
        expect(
            result is not None and result.winner == (side and side.lower()) and reason in (None, result.reason), found
        )


@then(r'the referee says "(?P<words>.+)"', 'the referee says "Assault 4"')
def says(world: TableWorld, words: str) -> None:
    told = [str(event) for event in (world.game and world.events)]
    expect(any(words.lower() in line.lower() for line in told), "It says: " + "; ".join(told))


@then(r"the line from (?P<ends>\(.*\)) (?P<verdict>meets fog|is clear)", "the line from (-9, 9) to (0, 0) meets fog")
def sight_line(world: TableWorld, ends: str, verdict: str) -> None:
    points = [(read_length(x, "in"), read_length(y, "in")) for x, y in re.findall(POINT, ends)]
    met = meets_fog(points[0], points[-1], getattr(world.game.state, "fog", ()))
    expect(met == (verdict.lower() == "meets fog"), "It meets fog." if met else "It is clear.")


@then(
    r"the battle's set-up is (?:legal|(?P<verdict>refused|warned) under (?P<rule>\S+))",
    "the battle's set-up is refused under HRD-1",
)
def set_up_is(world: TableWorld, verdict: str | None, rule: str | None) -> None:
    """A side that was given no units gets one."""
    for row in world.data["side"]:
        row["unit"] = row["unit"] or [{"name": "Anyone"}]
    try:
        said = " ".join(checked(world.setup()).warnings)
        found = "warned" if said else None
    except IllegalMove as error:
        found, said = "refused", str(error)
    agrees = found == (verdict and verdict.lower()) and (not rule or said.endswith(f"[{rule.upper()}]"))
    expect(agrees, f"It is {found or 'legal'}. {said}")
