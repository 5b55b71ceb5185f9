"""The Thens that the six missions share. When one is false, its message says what is true instead."""

import re
from typing import get_args

from cards.errors import BadInput
from mission.core.errors import IllegalMove
from mission.core.gherkin import Vocabulary, expect
from mission.core.gherkin_names import unescaped, unquote
from mission.tabletop.gherkin.name_lookup import COUNTED, NAME, SIDE, N, check_counted, marker_named
from mission.tabletop.gherkin.piece_fields import points
from mission.tabletop.gherkin.scenario_game import TableWorld
from mission.tabletop.rules.dice import FOG_GONE_BY
from mission.tabletop.rules.game import Reason
from mission.tabletop.rules.missions.booby_trap import BoobyTrap
from mission.tabletop.rules.missions.fog_of_war import KILLS, FogOfWar
from mission.tabletop.rules.missions.fog_of_war_table import QUARTERS, meets_fog
from mission.tabletop.rules.parsing import read_side, read_thing, read_unit
from mission.tabletop.rules.table import control
from mission.tabletop.rules.table.geometry import Point, read_length, spot
from mission.tabletop.rules.table.terrain_and_zones import MarkerStatus
from mission.tabletop.rules.units.forces import Unit, UnitStatus
from mission.tabletop.setup.legality import checked

THENS = Vocabulary("tabletop", TableWorld)
then = THENS.then


def _fog_of_war(world: TableWorld, what: str) -> FogOfWar:
    if not isinstance(game := world.game, FogOfWar):
        raise BadInput(f"Only Fog of War has {what}.")
    return game


@then(rf"the score is (?P<first>-?{N}) to (?P<second>-?{N})", "the score is 30 to 0")
def score_is(world: TableWorld, first: str, second: str) -> None:
    found = [world.game.state.scores[side] for side in world.game.sides]
    expect(found == [int(first), int(second)], f"The score is {found[0]} to {found[1]}.")


@then(rf"{SIDE} has (?P<count>{N}) (?P<tally>Kill|bonus) points?", "red has 2 bonus points", "blue has 1 Kill point")
def tally_is(world: TableWorld, side: str, count: str, tally: str) -> None:
    game = _fog_of_war(world, f"{tally} points")
    found = (game.bonuses() if tally.lower() == "bonus" else game.tallies(KILLS))[read_side(game, [side])]
    expect(found == int(count), f"{side} has {found}.")


@then(
    rf"{SIDE} scores (?P<points>-?{N}) {COUNTED}",
    "red scores 30 points",
    *("red scores 30 VP", "red scores 30 victory points", "red scores 13 battle points", "red scores 2 morale"),
)
def side_scores(world: TableWorld, side: str, points: str, counted: str) -> None:
    """Checks what the latest Whens have added to the side's score."""
    game = world.game
    check_counted(game, counted)
    if world.scores_before is None:
        raise BadInput(
            f"No When has been played, so nothing is scored. For the total, write: {side} has {points} points"
        )
    side = read_side(game, [side])
    gained, total = game.state.scores[side] - world.scores_before[side], game.state.scores[side]
    expect(gained == int(points), f"{side} scores {gained} {game.points}, and so has {total}.")


@then(
    rf"{SIDE} has (?P<points>-?{N}) {COUNTED}",
    "red has 30 points",
    *("red has 30 VP", "red has 30 victory points", "red has 13 battle points", "red has 12 morale"),
)
def side_score_is(world: TableWorld, side: str, points: str, counted: str) -> None:
    check_counted(world.game, counted)
    found = world.game.state.scores[read_side(world.game, [side])]
    expect(found == int(points), f"{side} has {found} {world.game.points}.")


@then(
    rf"{SIDE} (?:holds|(?P<no>does not hold)) {NAME}",
    'nobody holds "Alpha"',
    'red holds "Alpha"',
    'red does not hold "Alpha"',
)
def holds(world: TableWorld, side: str, no: str | None, name: str) -> None:
    holder, why = control.holder(world.game, marker_named(world.game, unquote(name)))
    meant = None if side.lower() == "nobody" else read_side(world.game, [side])
    expect((holder == meant) != bool(no), f"{holder or 'Nobody'} holds it: {why}.")


@then(
    rf"the marker {NAME} is (?P<no>not )?contested",
    'the marker "Alpha" is contested',
    'the marker "Alpha" is not contested',
)
def contested(world: TableWorld, name: str, no: str | None) -> None:
    """Both sides are in reach of it, and so neither holds it."""
    holder, why = control.holder(world.game, marker_named(world.game, unquote(name)))
    expect((holder is None and why.startswith(control.BOTH)) != bool(no), f"{holder or 'Nobody'} holds it: {why}.")


@then(rf"the marker {NAME} has exploded", 'the marker "A" has exploded')
def exploded(world: TableWorld, name: str) -> None:
    """A trap is removed only when it explodes."""
    marker = marker_named(world.game, unquote(name))
    if not isinstance(world.game, BoobyTrap):
        raise BadInput(f"Only a booby trap explodes. Write: the piece {name} is removed")
    expect(marker.status == "removed", f"{marker.name} is {marker.status}.")


@then(
    rf"the piece {NAME} is (?P<no>not )?(?P<fact>.+)",
    'the piece "Sniper" is at (0, 3)',
    *(f'the piece "Sniper" is {status}' for status in ("destroyed", "not destroyed", "reserve", "aboard")),
    *(f'the piece "A" is {status}' for status in ("armed", "ticking", "defused", "carried", "dropped", "removed")),
)
def piece_is(world: TableWorld, name: str, no: str | None, fact: str) -> None:
    """Checks a piece's position, or a status such as destroyed, reserve, carried, ticking or removed."""
    piece = world.game.state.find(read_thing(world.game, unquote(name).split()))
    fact, is_unit = fact.lower(), isinstance(piece, Unit)
    statuses = (*get_args(UnitStatus), "fleeing") if is_unit else get_args(MarkerStatus)
    if fact.startswith("at ") and len(found := _points(world, fact)) == 1:
        _need_positions(world)
        fact = f"at {spot(found[0])}"
    elif fact not in statuses:
        raise BadInput(f"'{fact}' is not said of {piece.name}. It may be {', '.join(statuses)} or at (X, Y).")
    facts = [piece.status, *(["fleeing"] if is_unit and piece.alive and piece.fleeing else [])]
    if not world.game.state.refereed and piece.status not in ("destroyed", "reserve", "arriving", "removed"):
        facts.append(f"at {spot(piece.at)}")
    expect((fact in facts) != bool(no), f"{piece.name} is {', '.join(facts)}.")


def _need_positions(world: TableWorld) -> None:
    if world.game.state.refereed:
        raise BadInput("The referee of a real table does not know where pieces stand, or how many models they have.")


def _points(world: TableWorld, text: str) -> list[Point]:
    measure = world.game.table.measure
    return [(read_length(x, measure), read_length(y, measure)) for x, y in points(text)]


@then(rf"the unit {NAME} has (?P<count>{N}) models?", 'the unit "Guards" has 3 models')
def models_left(world: TableWorld, name: str, count: str) -> None:
    unit = read_unit(world.game, unquote(name).split())
    _need_positions(world)
    expect(len(unit.models) * unit.alive == int(count), f"{unit.name} has {len(unit.models) * unit.alive}.")


@then(
    r"the battle (?:goes on|is (?:won by (?P<side>[a-z]+)|(?P<drawn>drawn))(?:: (?P<reason>.+))?)",
    "the battle is won by red: points limit",
    *("the battle is won by blue", "the battle is drawn", "the battle goes on"),
)
def result_is(world: TableWorld, side: str | None, drawn: str | None, reason: str | None) -> None:
    result, side = world.game.result, side and read_side(world.game, [side])
    if reason and reason.lower() not in get_args(Reason):
        raise BadInput(f"No battle ends by '{reason}'. The reasons are: {', '.join(get_args(Reason))}.")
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
    log = [str(event) for event in (world.game and world.events)]
    whole = re.compile(rf"(?<![0-9]){re.escape(unescaped(words))}(?![0-9])", re.IGNORECASE)  # 4 is not in 40.
    expect(any(map(whole.search, log)), "It says: " + "; ".join(log))


@then(r"(?P<count>[0-2]) quarters? (?:is|are) fogged", "2 quarters are fogged", "1 quarter is fogged")
def fogged(world: TableWorld, count: str) -> None:
    fog = _known_fog(world, *QUARTERS)
    expect(len(fog) == int(count), f"Fog lies in: {', '.join(fog) or 'no quarter'}.")


@then(r"fog lies in the (?P<quarter>north-west|south-east)", "fog lies in the north-west", "fog lies in the south-east")
def fog_lies(world: TableWorld, quarter: str) -> None:
    fog = _known_fog(world, quarter.lower())
    expect(quarter.lower() in fog, f"Fog lies in: {', '.join(fog) or 'no quarter'}.")


def _known_fog(world: TableWorld, *quarters: str) -> tuple[str, ...]:
    game = _fog_of_war(world, "fog")
    for question in world.dice.left_out if game.turn < FOG_GONE_BY else ():
        if question.rule == "FOG-4" and any(each in question.subject for each in quarters):
            raise BadInput(f"The scenario gives nothing for: {question.subject} [FOG-4]. Say what is rolled.")
    return game.state.fog


@then(
    r"the line from (?P<ends>[(\[].*[)\]]) (?P<verdict>meets fog|is clear)",
    "the line from (-9, 9) to (0, 0) meets fog",
    "the line from (0, 0) to (9, 9) is clear",
)
def sight_line(world: TableWorld, ends: str, verdict: str) -> None:
    if len(found := _points(world, ends)) < 2:
        raise BadInput("Give both ends, as in: the line from (-9, 9) to (0, 0).")
    met = meets_fog(found[0], found[-1], _fog_of_war(world, "fog").state.fog)
    expect(met == (verdict.lower() == "meets fog"), "It meets fog." if met else "It is clear.")


@then(
    r"the battle's set-up is (?:legal|(?P<verdict>refused|warned) under (?P<rule>\S+))",
    "the battle's set-up is refused under HRD-1",
    *("the battle's set-up is warned under BTR-1", "the battle's set-up is legal"),
)
def set_up_is(world: TableWorld, verdict: str | None, rule: str | None) -> None:
    """Checks the set-up. A side that was given no units gets one, so that this is not the fault."""
    for row in world.data["side"]:
        row["unit"] = row["unit"] or [{"name": "Anyone"}]
    try:
        said = " ".join(checked(world.setup()).warnings)
        found = "warned" if said else None
    except IllegalMove as error:
        found, said = "refused", str(error)
    agrees = found == (verdict and verdict.lower()) and (not rule or said.endswith(f"[{rule.upper()}]"))
    expect(agrees, f"It is {found or 'legal'}. {said}")
