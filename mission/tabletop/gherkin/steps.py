"""The Gherkin steps that the six missions share."""

import json
from typing import get_args

from cards.errors import BadInput, unknown
from mission.core.errors import IllegalMove
from mission.core.quoting import QUOTED, quote, unescaped, unquote
from mission.core.steps import DataTable, Vocabulary, expect
from mission.tabletop.gherkin.facts import points, quoted_items, read_cells, read_facts
from mission.tabletop.gherkin.loose_names import NAMES
from mission.tabletop.gherkin.rewordings import WORDS
from mission.tabletop.gherkin.world import TableWorld
from mission.tabletop.modules import MODULES
from mission.tabletop.rules import control
from mission.tabletop.rules.fog import meets_fog
from mission.tabletop.rules.forces import UnitStatus, unit_key
from mission.tabletop.rules.geometry import Point, read_length, spot
from mission.tabletop.rules.reading import read_marker, read_side, read_thing, read_unit
from mission.tabletop.rules.table import MarkerStatus
from mission.tabletop.setup.legality import checked, game_type

VOCABULARY = Vocabulary("tabletop", TableWorld)
VOCABULARY.rewordings += [*NAMES.rewordings, *WORDS.rewordings]
given, when, then = VOCABULARY.given, VOCABULARY.when, VOCABULARY.then
SIDE = r"(?P<side>[a-z]+)"
NAME = rf"(?P<name>{QUOTED})"
PLACED = r"(?: at (?P<at>[(\[].*?[)\]]))?(?: with (?P<facts>.+))?"
N = "[0-9]{1,9}"
STATUSES = (*get_args(UnitStatus), *get_args(MarkerStatus), "fleeing")


@given(
    r"an? (?:(?P<size>quick|standard|epic) )?game of (?P<module>[a-z-]+)(?P<real> at a real table)?",
    "a game of hardpoint at a real table",
    *(f"a game of {name}" for name in MODULES),
    *("a quick game of slayer", "a standard game of slayer", "an epic game of slayer"),
)
def a_game(world: TableWorld, size: str | None, module: str, real: str | None) -> None:
    if size:
        world.options["size"] = size
    game_type(module.lower())
    world.data["module"], world.physical = module.lower(), ("table",) if real else ()


@given(
    rf"{SIDE} has {NAME}{PLACED}",
    'red has "Sniper" at (0, -3) with cost 45, range 30',
    'red has "Guards" at [[0, -3], [1, -3]] with type = "troops", fleeing, acted = ["movement"]',
    'blue has "Spy" with status destroyed',
)
def a_unit(world: TableWorld, side: str, name: str, at: str | None, facts: str | None) -> None:
    world.add_unit(side, {**read_cells({"name": name, "at": at}), **read_facts(facts)})


@given(
    rf"{SIDE} has {NAME} (?P<gap>[0-9][^ ]*(?: [a-z]+)?) from (?P<marker>{QUOTED})(?: with (?P<facts>.+))?",
    'red has "Scout" 2 inches from "Alpha" with cost 40',
)
def a_unit_near(world: TableWorld, side: str, name: str, gap: str, marker: str, facts: str | None) -> None:
    a_unit(world, side, name, None, facts)
    world.story.gaps[unit_key(side.lower(), unquote(name))] = gap, unquote(marker)


@given(rf"(?P<side>red|blue) (?:holds|controls) {NAME}", 'red holds "Hill"', 'blue controls "Hill"')
def a_holder(world: TableWorld, side: str, name: str) -> None:
    """By a unit of Troops that stands beside it, and is named for it."""
    a_unit_near(world, side, quote(f"{unquote(name)} guard"), "1", name, "type troops")


@given(r"these tabletop units:?", "these tabletop units:\n| side | name | at | cost |\n| red | Sniper | (0, -3) | 45 |")
def units(world: TableWorld, table: DataTable) -> None:
    for row in map(read_cells, table):
        world.add_unit(row.pop("side", "red"), row)


@given(
    rf"the marker {NAME}{PLACED}",
    'the marker "Fort" at (0, 40) with kind bunker, side red',
    'the marker "Depot" with footprint [[-2, -1], [2, 1]]',
    'the marker "A" at (0, 0) with status ticking, by red Guards, number 4',
)
def a_marker(world: TableWorld, name: str, at: str | None, facts: str | None) -> None:
    world.add_marker({**read_cells({"name": name, "at": at}), **read_facts(facts)})


@given(r"cover over (?P<corners>[(\[].*[)\]])", "cover over (-5, -5) (5, 5)")
def cover(world: TableWorld, corners: str) -> None:
    world.data.setdefault("terrain", []).append(read_cells({"outline": corners}))


@given(
    rf"the side {SIDE} has (?P<facts>.+)",
    "the side red has leader Sniper",
    "the side red has target Spy",
    "the side red has costliest Tank",
    "the side red has morale 12, enters south",
    "the side red has zone (-24, -24) (24, -12)",
)
def side_facts(world: TableWorld, side: str, facts: str) -> None:
    world.side_row(side).update(read_facts(facts))


@given(r"the table is (?P<width>\S+) by (?P<depth>\S+)", "the table is 48 by 36")
def table_size(world: TableWorld, width: str, depth: str) -> None:
    world.data["table"] = [width, depth]


@given(rf"the battle's last turn is (?P<turn>{N})", "the battle's last turn is 4")
def last_turn(world: TableWorld, turn: str) -> None:
    world.data["last_turn"] = turn


@given(
    rf"the battle is in (?:turn|round) (?P<turn>{N})(?:, {SIDE}'s (?P<phase>[a-z ]+))?",
    "the battle is in turn 2, red's shooting",
    "the battle is in round 5",
)
def moment(world: TableWorld, turn: str, side: str | None, phase: str | None) -> None:
    world.story.turn = int(turn)
    if side:
        world.story.side = world.side_row(side)["name"]
    world.story.phase = None if not phase or phase.lower() == "turn" else phase


@given(rf"{SIDE} has (?P<count>[0-2]) activations? left", "red has 1 activation left")
def activations_left(world: TableWorld, side: str, count: str) -> None:
    world.story.side, world.story.activations = world.side_row(side)["name"], int(count)


@given(rf"{SIDE} goes first", "blue goes first")
def goes_first(world: TableWorld, side: str) -> None:
    world.story.first = world.side_row(side)["name"]


@given(
    r"the (?P<quarter>north-west|south-east) fog has cleared",
    "the north-west fog has cleared",
    "the south-east fog has cleared",
)
def fog_cleared(world: TableWorld, quarter: str) -> None:
    world.story.cleared.add(quarter.lower())


@given(r"the battle starts from its set-up", "the battle starts from its set-up")
def from_set_up(world: TableWorld) -> None:
    world.from_set_up = True


@given(rf"the score stands at (?P<red>-?{N}) to (?P<blue>-?{N})", "the score stands at 380 to 200")
def scores(world: TableWorld, red: str, blue: str) -> None:
    world.story.scores = {"red": int(red), "blue": int(blue)}


@given(rf"{SIDE} has (?P<points>-?{N}) points?", "red has 380 points")
def side_score(world: TableWorld, side: str, points: str) -> None:
    world.story.scores[world.side_row(side)["name"]] = int(points)


@given(r"the table's dice and answers are (?P<script>.+)", 'the table\'s dice and answers are "3 5", "both", ""')
def script(world: TableWorld, script: str) -> None:
    """One in quotes for each question; an empty one is Enter."""
    world.script += quoted_items(script)


@given(r"this saved battle:?", 'this saved battle:\n"""\n{"setup": {}, "state": {}}\n"""')
def saved(world: TableWorld, docstring: str) -> None:
    try:
        world.saved = json.loads(docstring)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"The saved battle is not JSON: {error}.") from None


@when(r"the battle's (?:turn|round) ends", "the battle's round ends", "the battle's turn ends")
def turn_ends(world: TableWorld) -> None:
    world.play_to("new turn" if world.game.acting_phases else "initiative")


@when(r"the battle's (?P<phase>[a-z ]+) step begins", "the battle's shooting step begins")
def step_begins(world: TableWorld, phase: str) -> None:
    world.play_to(phase)
    world.resume()


@when(r"the players type (?P<moves>.+)", 'the players type "move sniper to alpha", "next"')
def moves(world: TableWorld, moves: str) -> None:
    for move in quoted_items(moves):
        world.play(move)


@then(rf"the score is (?P<first>-?{N}) to (?P<second>-?{N})", "the score is 30 to 0")
def score_is(world: TableWorld, first: str, second: str) -> None:
    found = [world.game.state.scores[side] for side in world.game.sides]
    expect(found == [int(first), int(second)], f"The score is {found[0]} to {found[1]}.")


@then(rf"{SIDE} has (?P<count>{N}) (?P<tally>Kill|bonus) points?", "red has 2 bonus points", "blue has 1 Kill point")
def tally_is(world: TableWorld, side: str, count: str, tally: str) -> None:
    found = world.game.state.tally(
        read_side(world.game, [side]), "bonus" if tally.lower() == "bonus" else "Kill Points"
    )
    expect(found == int(count), f"{side} has {found}.")


@then(rf"{SIDE} has (?P<points>-?{N}) points?", "red has 30 points")
def side_score_is(world: TableWorld, side: str, points: str) -> None:
    """Its score, in whatever the mission counts."""
    found = world.game.state.scores[read_side(world.game, [side])]
    expect(found == int(points), f"{side} has {found} {world.game.points}.")


@then(
    rf"{SIDE} (?:holds|(?P<no>does not hold)) {NAME}",
    'nobody holds "Alpha"',
    'red holds "Alpha"',
    'red does not hold "Alpha"',
)
def holds(world: TableWorld, side: str, no: str | None, name: str) -> None:
    holder, why = control.holder(world.game, read_marker(world.game, [unquote(name)]))
    meant = None if side.lower() == "nobody" else read_side(world.game, [side])
    expect((holder == meant) != bool(no), f"{holder or 'Nobody'} holds it: {why}.")


@then(
    rf"the piece {NAME} is (?P<no>not )?(?P<fact>.+)",
    'the piece "Sniper" is at (0, 3)',
    *(f'the piece "Sniper" is {status}' for status in ("destroyed", "not destroyed", "reserve", "aboard")),
    *(f'the piece "A" is {status}' for status in ("armed", "ticking", "defused", "carried", "dropped", "removed")),
)
def piece_is(world: TableWorld, name: str, no: str | None, fact: str) -> None:
    """At a point, or of a status such as destroyed, reserve, carried, ticking or removed."""
    piece = world.game.state.find(read_thing(world.game, unquote(name).split()))
    fact = fact.lower()
    if fact.startswith("at ") and (found := _points(world, fact)):
        fact = f"at {spot(found[0])}"
    elif fact not in STATUSES:
        raise unknown("status", fact, STATUSES)
    facts = (piece.status, f"at {spot(piece.at)}", *(["fleeing"] if getattr(piece, "fleeing", False) else []))
    expect((fact in facts) != bool(no), f"{piece.name} is {', '.join(facts)}.")


def _points(world: TableWorld, text: str) -> list[Point]:
    measure = world.game.table.measure
    return [(read_length(x, measure), read_length(y, measure)) for x, y in points(text)]


@then(rf"the unit {NAME} has (?P<count>{N}) models?", 'the unit "Guards" has 3 models')
def models_left(world: TableWorld, name: str, count: str) -> None:
    unit = read_unit(world.game, unquote(name).split())
    expect(len(unit.models) * unit.alive == int(count), f"{unit.name} has {len(unit.models) * unit.alive}.")


@then(
    r"the battle (?:goes on|is (?:won by (?P<side>[a-z]+)|(?P<drawn>drawn))(?:: (?P<reason>.+))?)",
    "the battle is won by red: points limit",
    *("the battle is won by blue", "the battle is drawn", "the battle goes on"),
)
def result_is(world: TableWorld, side: str | None, drawn: str | None, reason: str | None) -> None:
    result = world.game.result
    found = f"The winner is {result.winner or 'nobody'}: {result.reason}." if result else "The battle goes on."
    if not side and not drawn:
        expect(result is None, found)
    else:
        expect(
            result is not None
            and result.winner == (side and side.lower())
            and (reason or result.reason).lower() == result.reason.lower(),
            found,
        )


@then(r"the battle is over", "the battle is over")
def is_over(world: TableWorld) -> None:
    expect(world.game.result is not None, "The battle goes on.")


@then(r'the referee says "(?P<words>.+)"', 'the referee says "Assault 4"')
def says(world: TableWorld, words: str) -> None:
    told = [str(event) for event in (world.game and world.events)]
    expect(any(unescaped(words).lower() in line.lower() for line in told), "It says: " + "; ".join(told))


@then(r"(?P<count>[0-2]) quarters? (?:is|are) fogged", "2 quarters are fogged", "1 quarter is fogged")
def fogged(world: TableWorld, count: str) -> None:
    fog = getattr(world.game.state, "fog", ())
    expect(len(fog) == int(count), f"Fog lies in: {', '.join(fog) or 'no quarter'}.")


@then(
    r"the line from (?P<ends>[(\[].*[)\]]) (?P<verdict>meets fog|is clear)",
    "the line from (-9, 9) to (0, 0) meets fog",
    "the line from (0, 0) to (9, 9) is clear",
)
def sight_line(world: TableWorld, ends: str, verdict: str) -> None:
    if len(found := _points(world, ends)) < 2:
        raise BadInput("Give both ends, as in: the line from (-9, 9) to (0, 0).")
    met = meets_fog(found[0], found[-1], getattr(world.game.state, "fog", ()))
    expect(met == (verdict.lower() == "meets fog"), "It meets fog." if met else "It is clear.")


@then(
    r"the battle's set-up is (?:legal|(?P<verdict>refused|warned) under (?P<rule>\S+))",
    "the battle's set-up is refused under HRD-1",
    *("the battle's set-up is warned under BTR-1", "the battle's set-up is legal"),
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
