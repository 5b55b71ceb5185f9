"""Thens about what the Whens have changed, what is counted, and what could be done next."""

import operator
from copy import deepcopy

from cards.errors import BadInput
from mission.core.errors import IllegalMove, UnreadableMove
from mission.core.gherkin import Untrue, Vocabulary, expect
from mission.core.gherkin_names import QUOTED, unquote
from mission.tabletop.gherkin.name_lookup import COUNTED, LENGTH, NAME, SIDE, N, check_counted, marker_named, unit_named
from mission.tabletop.gherkin.outcomes import OUTCOMES
from mission.tabletop.gherkin.scenario_game import TableWorld
from mission.tabletop.gherkin.stated_dice import PURPOSES
from mission.tabletop.rules import dice
from mission.tabletop.rules.log_events import UnitAttacked
from mission.tabletop.rules.missions import booby_trap, fog_of_war
from mission.tabletop.rules.missions.epic import bunker
from mission.tabletop.rules.missions.fog_of_war_table import QUARTERS
from mission.tabletop.rules.missions.skirmish import Skirmish
from mission.tabletop.rules.parsing import read_side, read_thing
from mission.tabletop.rules.state import ScoreLine
from mission.tabletop.rules.table import control
from mission.tabletop.rules.table.geometry import CENTRE, read_length
from mission.tabletop.rules.units.reserves import own_edge

CHANGES = Vocabulary("tabletop", TableWorld)
then = CHANGES.then
BOUND = "(?:(?P<bound>at least|at most) )?"
COMPARISONS = {"": operator.eq, "at least": operator.ge, "at most": operator.le}
BONUSES = {  # The words by which each bonus is known on the score sheet.
    "the priority target": "was the priority target",
    "the centre": "holds the centre",
    "raiding": "scoring units",
    "the costliest kill": "killed the enemy's costliest",
    "survival": "costliest unit survives",
}
BUNKER = {"armour": dice.BUNKER_ARMOUR, "damage capacity": dice.BUNKER_CAPACITY, "speed": 0, "range": 0, "firepower": 0}


def _compare(found: int, bound: str | None, count: str, instead: str) -> None:
    expect(COMPARISONS[(bound or "").lower()](found, int(count)), instead)


def _new_lines(world: TableWorld, side: str, tally: bool = False) -> list[ScoreLine]:
    game = world.game
    if world.scores_before is None:
        raise BadInput("No When has been played, so nothing has changed. For the total, write 'has'.")
    side = read_side(game, [side])
    return [line for line in game.state.sheet[world.lines_before :] if (line.side, bool(line.tally)) == (side, tally)]


def _is_for(world: TableWorld, line: ScoreLine, cause: str) -> bool:
    if cause.startswith('"'):
        piece = read_thing(world.game, unquote(cause).split())
        named = line.reason.endswith(f" {piece}") or line.reason in (f"{piece} fell", f"{piece} was destroyed")
        return line.unit == piece if line.unit else named
    cause = cause.lower()
    return BONUSES[cause] in line.reason if cause in BONUSES else bool(line.unit) == (cause == "kills")


@then(
    rf"the change in {SIDE}'s (?:{COUNTED}|(?P<kills>Kill Points))"
    rf"(?: for (?P<cause>{QUOTED}|kills|objectives|{'|'.join(BONUSES)}))? is {BOUND}(?P<count>-?{N})",
    "the change in red's morale is -3",
    "the change in red's VPs for kills is at least 1",
    "the change in red's victory points for objectives is at most 0",
    "the change in red's Kill Points is 1",
    'the change in red\'s points for "Alpha" is 30',
    *(f"the change in red's battle points for {cause} is 1" for cause in BONUSES),
)
def change_is(
    world: TableWorld, side: str, cause: str | None, bound: str | None, count: str, **what: str | None
) -> None:
    """Checks what the latest Whens have added, in all or for one cause."""
    check_counted(world.game, what["counted"] or "points")
    lines = [each for each in _new_lines(world, side, bool(what["kills"])) if not cause or _is_for(world, each, cause)]
    found = sum(line.points for line in lines)
    _compare(found, bound, count, f"The change is {found}.")


@then(
    rf"the change in {SIDE}'s morale is (?P<minus>minus )?the roll of a D(?P<sides>[36])",
    "the change in blue's morale is minus the roll of a D6",
)
def change_is_rolled(world: TableWorld, side: str, minus: str | None, sides: str) -> None:
    check_counted(world.game, "morale")
    found, rolled = sum(line.points for line in _new_lines(world, side)), world.dice.morale
    how = f"a D{rolled[0]} showed {rolled[1]}" if rolled else "nothing was rolled for it"
    expect(rolled == (int(sides), -found if minus else found), f"The change is {found}, and {how}.")


@then(
    rf"the objectives (?:held by {SIDE}|placed by (?P<placer>red|blue)"
    rf"|in (?P<where>play|the middle|the neutral quarters)) number {BOUND}(?P<count>{N})",
    "the objectives in play number 6",
    "the objectives placed by red number 2",
    *(f"the objectives in the {where} number 1" for where in ("middle", "neutral quarters")),
    "the objectives held by red number at least 1",
    "the objectives held by blue number at most 2",
)
def objectives_number(world: TableWorld, bound: str | None, count: str, **which: str | None) -> None:
    """Unless they are held, they include the mission's own that the scenario has not placed."""
    game, (side, placer, where) = world.game, ((which[key] or "").lower() for key in ("side", "placer", "where"))
    markers = [] if side else game.layout.markers(deepcopy(game.setup))
    if side:
        found = sum(control.holder(game, each)[0] == read_side(game, [side]) for each in game.state.markers)
    elif placer:
        found = sum(each.side == placer for each in markers)
    elif where == "play":
        found = len(markers) - len(game.state.markers) + len(game.state.in_play())
    else:
        found = sum(
            each.fixed and each.at == CENTRE if where == "the middle" else each.kind in QUARTERS for each in markers
        )
    _compare(found, bound, count, f"They number {found}.")


@then(
    rf"the battle has reached (?:turn|round) (?P<number>{N})",
    "the battle has reached turn 6",
    "the battle has reached round 2",
)
def turn_is(world: TableWorld, number: str) -> None:
    """Once a turn has ended and play goes on, it is the next turn."""
    game = world.game
    found = game.turn + world.halted_at(world.first_step)
    expect(found == int(number), f"It has reached {game.period} {found}.")


@then(
    rf"the total of {SIDE}'s points is (?P<bound>at least|at most) (?P<count>-?{N})",
    "the total of red's points is at least 200",
    "the total of blue's points is at most 90",
)
def total_is(world: TableWorld, side: str, bound: str, count: str) -> None:
    found = world.game.state.scores[read_side(world.game, [side])]
    _compare(found, bound, count, f"It is {found}.")


@then(rf"the higher score is {SIDE}'s", "the higher score is red's")
def leads(world: TableWorld, side: str) -> None:
    game = world.game
    expect(
        game.leading() == read_side(game, [side]), f"The score is {' to '.join(map(str, game.state.scores.values()))}."
    )


@then(rf"the battle's points limit is (?P<count>{N})", "the battle's points limit is 400")
def limit_is(world: TableWorld, count: str) -> None:
    if not isinstance(game := world.game, Skirmish):
        raise BadInput("Only a skirmish has a points limit.")
    expect(game.limit == int(count), f"It is {game.limit}.")


@then(
    r"the battle's grade is (?P<grade>massacre|major victory|minor victory)",
    "the battle's grade is massacre",
    "the battle's grade is major victory",
    "the battle's grade is minor victory",
)
def grade_is(world: TableWorld, grade: str) -> None:
    result = world.game.result
    expect(result is not None and result.reason == grade.lower(), f"It is {result.reason if result else 'not over'}.")


@then(
    rf"the carrier of {NAME} is (?:(?P<side>red|blue)'s|(?P<unit>{QUOTED}))",
    'the carrier of "Envoy" is "Levy"',
    'the carrier of "Envoy" is red\'s',
    'the carrier of "Envoy" is blue\'s',
)
def carrier_is(world: TableWorld, name: str, side: str | None, unit: str | None) -> None:
    game = world.game
    marker = marker_named(game, unquote(name))
    if marker.kind != "rescue":
        raise BadInput("Only a Rescue objective is carried.")
    carrier = game.state.unit(marker.unit) if marker.unit else None
    fits = carrier and (carrier is unit_named(game, unit) if unit else carrier.side == (side or "").lower())
    expect(bool(fits), f"{carrier.name if carrier else 'Nobody'} carries it.")


@then(
    rf"the Bunker {NAME} has (?P<what>hits|hits left|assault|supporters|{'|'.join(BUNKER)}) (?P<count>{N})",
    'the Bunker "Fort" has hits 2',
    *(f'the Bunker "Fort" has {what} 3' for what in (*BUNKER, "hits left", "assault", "supporters")),
)
def bunker_has(world: TableWorld, name: str, what: str, count: str) -> None:
    game, what = world.game, what.lower()
    marker = marker_named(game, unquote(name))
    if marker not in game.state.in_play("bunker"):
        raise BadInput(f"{marker.name} is not a standing Bunker.")
    if what in ("assault", "supporters"):
        with world.acting():
            found = bunker.assault_value(game, marker) - dice.BUNKER_ASSAULT * (what == "supporters")
    else:
        found = {**BUNKER, "hits": marker.hits, "hits left": dice.BUNKER_CAPACITY - marker.hits}[what]
    expect(found == int(count), f"It has {found}.")


@then(r"the last shot was a Night Fight", "the last shot was a Night Fight")
def night_fight(world: TableWorld) -> None:
    if not any(event.rule == "FOG-5" or isinstance(event, UnitAttacked) for event in world.latest_events):
        raise BadInput("No shot has been fired. Say who shoots at whom in a When.")
    expect(any(event.rule == "FOG-5" for event in world.latest_events), "No fog hides most of the target.")


@then(
    rf"the unit {NAME} is able to support the Bunker (?P<marker>{QUOTED})",
    'the unit "Levy" is able to support the Bunker "Fort"',
)
def supports(world: TableWorld, name: str, marker: str) -> None:
    unit, fort = unit_named(world.game, name), marker_named(world.game, unquote(marker))
    helpers = bunker.supporters(world.game, fort)
    expect(unit in helpers, f"Its support is: {', '.join(each.name for each in helpers) or 'nobody'}.")


@then(
    rf"the unit {NAME} flees towards (?:{SIDE}'s long|a short|the (?P<edge>north|south|east|west)) edge",
    'the unit "Levy" flees towards red\'s long edge',
    *(
        f'the unit "Levy" flees towards {each} edge'
        for each in ("a short", "the north", "the south", "the east", "the west")
    ),
)
def flees_towards(world: TableWorld, name: str, side: str | None, edge: str | None) -> None:
    game, unit = world.game, unit_named(world.game, name)
    expect(unit.fleeing, f"{unit.name} is not fleeing.")
    meant = [own_edge(game, read_side(game, [side]))] if side else [edge.lower()] if edge else ["east", "west"]
    expect(
        own_edge(game, unit.side) in meant,
        f"It flees towards {unit.side}'s long edge, the {own_edge(game, unit.side)}.",
    )


@then(rf"the battle lasts (?P<count>{N}) turns", "the battle lasts 6 turns")
def lasts(world: TableWorld, count: str) -> None:
    game = world.game
    if not (last := fog_of_war.LAST_TURN if isinstance(game, fog_of_war.FogOfWar) else game.setup.last_turn):
        raise BadInput("This battle has no fixed length.")
    expect(last == int(count), f"It lasts {last}.")


@then(
    r"the mission has called for (?:a|(?P<count>[0-9]{1,9})) (?:rolls?|D(?P<sides>[36]))",
    "the mission has called for a roll",
    "the mission has called for 2 D3",
)
def was_rolled(world: TableWorld, count: str | None, sides: str | None) -> None:
    """Only its own dice count, and not those of combat or initiative."""
    rules = [each.rule for each in world.latest_events if isinstance(each, dice.Rolled) and each.rule in PURPOSES]
    found = sum(sides in (None, "3" if rule == "EPC-6" else "6") for rule in rules)
    expect(found == int(count) if count else found > 0, f"It has called for {found}.")


@then(rf"the rest of a defusing unit may move (?P<far>{LENGTH})", "the rest of a defusing unit may move 2 inches")
def free_move_is(world: TableWorld, far: str) -> None:
    if not isinstance(world.game, booby_trap.BoobyTrap):
        raise BadInput("Only Booby Trap has anything to defuse.")
    expect(read_length(far, "in") == booby_trap.FREE_MOVE, f"It may move {booby_trap.FREE_MOVE} in.")


@then(r"the mission has reserves and special deployment", "the mission has reserves and special deployment")
def has_reserves(world: TableWorld) -> None:
    expect("reserves" in world.game.flow.phases, "Every unit deploys in its zone.")


@then(rf"the roll to defuse took (?P<count>{N}) dice", "the roll to defuse took 3 dice")
def dice_to_defuse(world: TableWorld, count: str) -> None:
    rolls = [each for each in world.events if isinstance(each, dice.Rolled) and each.rule == "BTR-5"]
    if not rolls:
        raise BadInput("Nobody has rolled to defuse anything. Number 1 needs no roll.")
    expect(len(rolls[-1].faces) == int(count), f"It took {len(rolls[-1].faces)}.")


@then(rf"the marker {NAME} is defused on (?P<face>{N})\+", 'the marker "A" is defused on 4+')
def is_defused_on(world: TableWorld, name: str, face: str) -> None:
    trap = marker_named(world.game, unquote(name))
    if not trap.number:
        raise BadInput(f"The number under {trap.name} is not known.")
    expect(trap.number == int(face), f"It is defused on {trap.number}+.")


@then(r"a number has been turned over", "a number has been turned over")
def number_is_shown(world: TableWorld) -> None:
    expect(any(isinstance(each, dice.Revealed) for each in world.game and world.events), "All are face down.")


@then(rf"the blast has (?P<stat>strength|AP) (?P<count>{N})", "the blast has strength 7", "the blast has AP 2")
def blast_has(world: TableWorld, stat: str, count: str) -> None:
    if not isinstance(world.game, booby_trap.BoobyTrap):
        raise BadInput("Only Booby Trap has a blast.")
    expect(f"{stat} {count},".lower() in booby_trap.BLAST.lower(), f"The blast is {booby_trap.BLAST}.")


@then(r"this can be done: (?P<deed>.+)", 'this can be done: the unit "Guards" fires at "Raiders"')
def can_be_done(world: TableWorld, deed: str) -> None:
    """Tries an outcome or a typed move, and takes it back."""
    game = world.game
    state, events, script, stated = game.state.copy(), list(world.events), list(world.script), deepcopy(world.dice)
    world.dice.other = world.dice.other or 1  # Dice are rolled only once the move has been allowed.
    try:
        if deed.startswith('the players type "'):
            world.play(unquote(deed.removeprefix("the players type ")))
        else:
            OUTCOMES.take_step("when", world, deed)
    except UnreadableMove:
        raise
    except IllegalMove as error:
        raise Untrue(f"It is refused: {error.refusal}") from None
    finally:
        game.restore(state)
        world.events[:], world.script, world.dice = events, script, stated
