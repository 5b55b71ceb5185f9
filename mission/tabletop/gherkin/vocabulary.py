"""The Givens and Whens that the six missions share, and the vocabulary that holds all their steps."""

import json

from cards.errors import BadInput
from mission.core.gherkin import DataTable, expect
from mission.core.gherkin_names import QUOTED, quote, unquote
from mission.rulebook.checking.reading.grammar import Grammar
from mission.tabletop.gherkin.changes import CHANGES
from mission.tabletop.gherkin.details import DETAILS
from mission.tabletop.gherkin.name_lookup import COUNTED, LENGTH, NAME, SIDE, N
from mission.tabletop.gherkin.outcomes import OUTCOMES
from mission.tabletop.gherkin.piece_fields import quoted_items, read_cells, read_facts
from mission.tabletop.gherkin.place_pieces import Gap
from mission.tabletop.gherkin.reading.meanings import MEANINGS
from mission.tabletop.gherkin.reading.table_scene import TableScene
from mission.tabletop.gherkin.reading.words import LEXICON
from mission.tabletop.gherkin.scenario_game import TableWorld
from mission.tabletop.gherkin.thens import THENS
from mission.tabletop.modules import MODULES
from mission.tabletop.rules.parsing import leading_side, read_side
from mission.tabletop.rules.units.forces import unit_key
from mission.tabletop.setup.legality import game_type

VOCABULARY = Grammar("tabletop", TableWorld, LEXICON, TableScene, *MEANINGS)
given, when = VOCABULARY.given, VOCABULARY.when
PLACED = r"(?: at (?P<at>[(\[].*?[)\]]))?(?: with (?P<facts>.+))?"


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
    rf"{SIDE} has {NAME} (?:(?P<gap>{LENGTH}) from|within (?P<most>{LENGTH}) of) (?P<marker>{QUOTED})"
    r"(?: with (?P<facts>.+))?",
    'red has "Scout" 2 inches from "Alpha" with cost 40',
    'red has "Scout" within 3 inches of "Alpha"',
)
def a_unit_near(
    world: TableWorld, side: str, name: str, gap: str | None, most: str | None, marker: str, facts: str | None
) -> None:
    a_unit(world, side, name, None, facts)
    world.history.gaps[unit_key(side.lower(), unquote(name))] = Gap(gap or most or "", unquote(marker), bool(most))


@given(rf"(?P<side>red|blue) (?:holds|controls) {NAME}", 'red holds "Hill"', 'blue controls "Hill"')
def a_holder(world: TableWorld, side: str, name: str) -> None:
    """Places a unit of Troops beside the objective, and names the unit after it."""
    guard = f"{unquote(name)} guard"
    a_unit(world, side, quote(guard), None, "type troops")
    world.history.gaps[unit_key(side.lower(), guard)] = Gap("1", unquote(name), holds=True)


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
    world.history.turn = int(turn)
    if side:
        world.history.side = world.side_row(side)["name"]
    world.history.phase = None if not phase or phase.lower() == "turn" else phase


@given(rf"{SIDE} has (?P<count>[0-2]) activations? left", "red has 1 activation left")
def activations_left(world: TableWorld, side: str, count: str) -> None:
    world.history.side, world.history.activations = world.side_row(side)["name"], int(count)


@given(rf"{SIDE} goes first", "blue goes first")
def goes_first(world: TableWorld, side: str) -> None:
    world.history.first = world.side_row(side)["name"]


@given(
    r"the (?P<quarter>north-west|south-east) fog has cleared",
    "the north-west fog has cleared",
    "the south-east fog has cleared",
)
def fog_cleared(world: TableWorld, quarter: str) -> None:
    world.history.cleared.add(quarter.lower())


@given(r"the battle starts from its set-up", "the battle starts from its set-up")
def from_set_up(world: TableWorld) -> None:
    world.from_set_up = True


@given(rf"the score stands at (?P<red>-?{N}) to (?P<blue>-?{N})", "the score stands at 380 to 200")
def scores(world: TableWorld, red: str, blue: str) -> None:
    world.history.scores = {"red": int(red), "blue": int(blue)}


@given(
    rf"{SIDE} has (?P<points>-?{N}) {COUNTED}",
    "red has 380 points",
    *("red has 30 VP", "red has 30 victory points", "red has 13 battle points", "red has 12 morale"),
)
def side_score(world: TableWorld, side: str, points: str, counted: str) -> None:
    world.history.counted.add(counted)
    world.history.scores[world.side_row(side)["name"]] = int(points)


@given(r"the table's dice and answers are (?P<script>.+)", 'the table\'s dice and answers are "3 5", "both", ""')
def script(world: TableWorld, script: str) -> None:
    """Each question takes one quoted answer. An empty answer takes the default, as Enter does."""
    world.script += quoted_items(script)


@given(r"this saved battle:?", 'this saved battle:\n"""\n{"setup": {}, "state": {}}\n"""')
def saved(world: TableWorld, docstring: str) -> None:
    try:
        world.saved = json.loads(docstring)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"The saved battle is not JSON: {error}.") from None


@when(
    r"the battle's (?:turn|round)(?: (?P<number>[0-9]{1,3}))? ends",
    "the battle's round ends",
    "the battle's turn 5 ends",
)
def turn_ends(world: TableWorld, number: str | None) -> None:
    """With a number, play goes on until that turn has ended."""
    game = world.game
    first_step = world.first_step
    if number and int(number) < game.turn + world.halted_at(first_step):
        raise BadInput(f"{game.period.capitalize()} {number} is over already.")
    world.play_to(first_step)
    while number and game.turn < int(number):
        expect(game.result is None, f"The battle ends in {game.period} {game.turn}.")
        world.play_to(first_step)


@when(r"the battle is played out", "the battle is played out")
def played_out(world: TableWorld) -> None:
    """Both sides pass until it is over."""
    world.resume()
    if world.game.result is None:
        world.play("turn end")


@when(r"the battle's next (?:turn|round) begins", "the battle's next turn begins", "the battle's next round begins")
def turn_begins(world: TableWorld) -> None:
    step_begins(world, world.first_step)


@when(
    r"the battle's (?:turn|round) (?P<number>[0-9]{1,3}) begins",
    "the battle's turn 2 begins",
    "the battle's round 2 begins",
)
def numbered_turn_begins(world: TableWorld, number: str) -> None:
    """Play goes on until then."""
    game = world.game
    if int(number) <= game.turn:
        raise BadInput(f"{game.period.capitalize()} {number} has begun already.")
    while game.turn < int(number):
        turn_begins(world)


@when(
    r"the battle reaches (?:its|(?P<side>red|blue)'s) (?P<phase>[a-z ]+) step",
    "the battle reaches its rally step",
    *("the battle reaches red's shooting step", "the battle reaches blue's captures step"),
)
def step_is_reached(world: TableWorld, side: str | None, phase: str) -> None:
    """Play stays in that step of this turn, even if nobody can do anything in it."""
    world.reach((side or "").lower(), phase.lower())


@when(r"the battle's (?P<phase>[a-z ]+) step begins", "the battle's shooting step begins")
def step_begins(world: TableWorld, phase: str) -> None:
    if not world.halted_at(phase):
        world.play_to(phase)
    expect(world.halted_at(phase), f"The battle ends before the {phase} step begins.")
    world.resume()


@when(rf"{SIDE} destroys {NAME}(?P<how> in close combat)?", 'red destroys "Spy" in close combat')
def destroys(world: TableWorld, side: str, name: str, how: str | None) -> None:
    game = world.game
    enemy = game.setup.enemy(read_side(game, [side]))
    owner, words = leading_side(game, unquote(name).split())
    if owner not in ("", enemy):
        raise BadInput(f"{name} is {side}'s own unit. Write: When {name} is destroyed")
    world.play(f"destroyed {enemy} {' '.join(words)}{how or ''}")


@when(r"changes are counted from here", "changes are counted from here")
def count_afresh(world: TableWorld) -> None:
    world.count_from_here()


@when(r"the players type (?P<moves>.+)", 'the players type "move sniper to alpha", "next"')
def moves(world: TableWorld, moves: str) -> None:
    for move in quoted_items(moves):
        world.play(move)


VOCABULARY.steps += [step for part in (DETAILS, OUTCOMES, THENS, CHANGES) for step in part.steps]
