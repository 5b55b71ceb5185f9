"""Givens that add one fact to a piece, or state a die by its purpose."""

from cards.errors import BadInput
from mission.core.gherkin import Vocabulary
from mission.core.gherkin_names import QUOTED, unquote
from mission.tabletop.gherkin.name_lookup import LENGTH, NAME, SIDE, N
from mission.tabletop.gherkin.piece_fields import read_facts
from mission.tabletop.gherkin.place_pieces import Gap
from mission.tabletop.gherkin.scenario_game import TableWorld
from mission.tabletop.gherkin.sites import Whereabouts
from mission.tabletop.gherkin.stated_dice import StatedDie

DETAILS = Vocabulary("tabletop", TableWorld)
given = DETAILS.given
FACES = "(?P<faces>[1-6](?: [1-6])*)"


@given(rf"the piece {NAME} has (?P<facts>.+)", 'the piece "Sniper" has cost 45, items 10')
def more_facts(world: TableWorld, name: str, facts: str) -> None:
    world.amend(unquote(name), read_facts(facts))


@given(
    rf"the piece {NAME} stands (?:(?P<gap>{LENGTH}) from|within (?P<most>{LENGTH}) of) (?P<marker>{QUOTED})",
    'the piece "Scout" stands 2 inches from "Alpha"',
    'the piece "Scout" stands within 3 inches of "Alpha"',
)
def stands(world: TableWorld, name: str, gap: str | None, most: str | None, marker: str) -> None:
    world.history.gaps[world.piece_row(unquote(name))[0]] = Gap(gap or most or "", unquote(marker), bool(most))


@given(rf"{SIDE} has the unit nearest to {NAME}", 'red has the unit nearest to "Hill"')
def nearest(world: TableWorld, side: str, name: str) -> None:
    world.history.nearest[unquote(name)] = world.side_row(side)["name"]


@given(
    rf"the marker {NAME} lies (?:(?P<where>in|outside) "
    r"(?:(?P<zone>red|blue)'s zone|(?P<cover>cover)|the neutral quarters)"
    rf"|(?P<length>{LENGTH}) from (?:(?P<far>red|blue)'s zone"
    rf"|the (?P<edge>north|south|east|west|nearest) edge|(?P<other>{QUOTED})))",
    'the marker "Hill" lies in blue\'s zone',
    *(f'the marker "Hill" lies outside {place}' for place in ("cover", "the neutral quarters")),
    *(f'the marker "Hill" lies 10 cm from the {edge} edge' for edge in ("north", "south", "east", "west", "nearest")),
    *(f'the marker "Hill" lies 95 cm from {place}' for place in ("red's zone", '"Fort"')),
)
def lies(world: TableWorld, name: str, where: str | None, length: str | None, **place: str | None) -> None:
    side = place["zone"] or place["far"]
    kind = (
        "zone"
        if side
        else "edge"
        if place["edge"]
        else "marker"
        if length
        else "cover"
        if place["cover"]
        else "quarter"
    )
    named = unquote(place["other"]) if place["other"] else (side or place["edge"] or "").lower()
    site = Whereabouts(kind, named, length or "", (where or "").lower() == "outside")
    world.history.sites.setdefault(world.piece_row(unquote(name))[0], []).append(site)


@given(rf"the tally of {SIDE}'s Kill Points is (?P<count>{N})", "the tally of red's Kill Points is 4")
def kill_points(world: TableWorld, side: str, count: str) -> None:
    world.history.kills[world.side_row(side)["name"]] = int(count)


@given(
    r"the battle is about to begin (?:turn|round) (?P<turn>[1-9][0-9]{0,2})",
    "the battle is about to begin turn 2",
    "the battle is about to begin round 2",
)
def before_turn(world: TableWorld, turn: str) -> None:
    world.history.turn, world.history.between_turns = int(turn) - 1, True


@given(
    rf"(?:the|(?P<side>red|blue)'s) (?:(?P<quarter>north-west|south-east) )?"
    r"(?P<purpose>morale|ending|fog|defusing|next) "
    rf"(?:dice show|D(?P<sides>[36]) shows) {FACES}",
    "the defusing dice show 2 5",
    *("red's morale D3 shows 2", "blue's morale D6 shows 5", "the ending dice show 4", "the next dice show 4"),
    *("the north-west fog dice show 4", "the south-east fog dice show 1"),
)
def dice_for(
    world: TableWorld, side: str | None, quarter: str | None, purpose: str, sides: str | None, faces: str
) -> None:
    if quarter and purpose.lower() != "fog":
        raise BadInput("Only the fog is rolled for by quarter.")
    die = StatedDie(0, purpose.lower(), int(sides or 0), (side or "").lower(), (quarter or "").lower())
    world.dice.waiting += [die._replace(face=int(face)) for face in faces.split()]


@given(r"every other die shows (?P<face>[1-6])", "every other die shows 1")
def other_dice(world: TableWorld, face: str) -> None:
    world.dice.other = int(face)


@given(r"the dice (?:will show|show|are) (?P<faces>[0-9]+(?: [0-9]+)+)", "the dice will show 3 5", "the dice are 1 2")
def next_roll(world: TableWorld, faces: str) -> None:
    world.script.append(faces)
