"""What Givens say of where an objective lies."""

from functools import partial

from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import find
from mission.rulebook.checking.reading.parts import NotRead, Phrase
from mission.rulebook.checking.reading.references import bound
from mission.rulebook.checking.reading.scene import Mention
from mission.tabletop.gherkin.reading.given_places import LENGTH, distance
from mission.tabletop.gherkin.reading.missions import (
    FOG,
    SKIRMISHES,
)
from mission.tabletop.gherkin.reading.naming import ROLE
from mission.tabletop.gherkin.reading.table_scene import TableScene

MEANINGS = Meanings()
given = partial(MEANINGS.of, "given")
LANDMARK = "zone|edge|sibling(owner states every)"
COMPASS = ("north", "south", "east", "west")


def lies(scene: TableScene, marker: Mention, topic: str, where: str) -> None:
    if marker.notes.setdefault(f"site {topic}", where) != where or "centre" in marker.states:
        raise NotRead(f"An earlier step has put {marker} somewhere else.")
    scene.given(f"the marker {marker} lies {where}")


def _zone_side(scene: TableScene, marker: Mention, zone: Phrase) -> str:
    side = scene.side_of(zone) or (marker.owner if zone.article == "the" else "")
    if not side and zone.article != "a":
        raise NotRead("Say whose zone it is.")
    return side or ("red", "blue")[scene.suppose("The zone is red's.", "The zone is blue's.")]


@given("marker be in zone(owner)", "marker be outside zone(owner)")
def lies_in_zone(scene: TableScene, marker: Mention, zone: Phrase) -> None:
    side, where = _zone_side(scene, marker, zone), scene.clause.links[0][0]
    if where == "in" and scene.missions <= set(SKIRMISHES) and "placing" not in scene.said:
        return scene.set_side(marker, side)
    return lies(scene, marker, f"in zone {side}" if where == "outside" else "in zone", f"{where} {side}'s zone")


@given("marker not be in zone(owner)")
def lies_outside_zone(scene: TableScene, marker: Mention, zone: Phrase) -> None:
    side = _zone_side(scene, marker, zone)
    lies(scene, marker, f"in zone {side}", f"outside {side}'s zone")


@given("marker be in between")
def lies_between(scene: TableScene, marker: Mention, _: Mention) -> None:
    for side in ("red", "blue"):
        lies(scene, marker, f"in zone {side}", f"outside {side}'s zone")


@given("marker be in edge(owner states)")
def lies_on_the_edge(scene: TableScene, marker: Mention, edge: Phrase) -> None:
    lies(scene, marker, "edge", f"0 from the {_edge(scene, marker, edge)} edge")


@given(f"marker be {LENGTH} +away")
def lies_away(scene: TableScene, marker: Mention, gap: Phrase, _: bool) -> None:
    if len(scene.all("marker")) != 2:
        raise NotRead
    lies_from_another(scene, marker, gap, Phrase("marker"))


@given("shot move|be through fog", "shot cross fog")
def shot_crosses_fog(scene: TableScene, *_: Mention) -> None:
    scene.needs("fog", FOG)
    if "attack" in scene.said:
        raise NotRead("Say it of the shot itself, as in 'Red shoots through the fog'.")
    scene.said.add("through the fog")


@given("marker be in cover", "marker be in open", "marker be outside cover", "marker not be in cover")
def lies_in_cover(scene: TableScene, marker: Mention, place: Mention) -> None:
    inside = place.kind == "cover" and not scene.clause.negated and scene.clause.links[0][0] == "in"
    lies(scene, marker, "cover", "in cover" if inside else "outside cover")


@given("marker be in quarter(states another)")
def lies_in_quarter(scene: TableScene, marker: Mention, quarter: Phrase) -> None:
    scene.needs("neutral quarters", FOG)
    if not set(quarter.states) & {"neutral", "foggy"} or quarter.article == "that":
        raise NotRead
    if "placing" in scene.said:
        lies(scene, marker, "quarter", "in the neutral quarters")
    marker.states.add("neutral")


@given("marker neutral")
def is_neutral(scene: TableScene, marker: Mention) -> None:
    scene.needs("neutral quarters", FOG)
    marker.states.add("neutral")


@given("marker be in marker(name)", "marker centre")
def lies_in_the_middle(scene: TableScene, marker: Mention, centre: Phrase | None = None) -> None:
    if centre and (centre.name, centre.word) != (ROLE, "the centre"):
        raise NotRead
    if scene.mission == "epic":
        return lies_between(scene, marker, marker)
    if any("centre" in each.states for each in scene.all("marker") if each is not marker):
        raise NotRead("An earlier step has put another objective in the middle.")
    if "placing" in scene.said and marker.owner and scene.mission in SKIRMISHES:
        scene.steps = [each for each in scene.steps if each.text != f"the piece {marker} has side {marker.owner}"]
        marker.owner = ""
    marker.states.add("centre")
    return scene.tell(marker, at="(0, 0)")


@given(
    f"marker be {LENGTH} from {LANDMARK} [+away]",
    f"marker be in {LENGTH} from {LANDMARK}",
    f"marker be within {LENGTH} of {LANDMARK}",
)
def lies_from(scene: TableScene, marker: Mention, gap: Phrase, place: Phrase, _: bool = False) -> None:
    if place.kind == "sibling":
        return lie_apart(scene, marker, gap, True)
    far = distance(scene, gap, "fewer than" * ("within" in dict(scene.clause.links)))
    if place.kind == "zone":
        return lies(scene, marker, "from zone", f"{far} from {_zone_side(scene, marker, place)}'s zone")
    return lies(scene, marker, "edge", f"{far} from the {_edge(scene, marker, place)} edge")


def _edge(scene: TableScene, marker: Mention, edge: Phrase) -> str:
    side = scene.side(scene.side_of(edge) or marker.owner or "red")
    if named := next((each for each in edge.states if each in COMPASS), ""):
        return named
    entry = side.notes.get("enters", "")
    if edge.article in ("any", "every") and not edge.states:
        return "nearest"
    if set(edge.states) - {"nearest", "entry"} or ("entry" in edge.states and not entry):
        raise NotRead
    if edge.owner or "entry" in edge.states or (entry and edge.article == "that"):
        return str(entry or ("south" if side.name == "red" else "north"))
    other = "south" if entry in ("east", "west") else "west"
    if entry:
        return str((entry, other)[scene.suppose("The edge is the entry edge.", "The edge is another one.")])
    return "nearest"


@given(
    f"marker be {LENGTH} from marker(name owner states another piece order) [+away]",
    f"marker be within {LENGTH} of marker(name owner states another piece order)",
)
def lies_from_another(scene: TableScene, marker: Mention, gap: Phrase, other: Phrase, _: bool = False) -> None:
    others = [each for each in scene.all("marker") if each is not marker]
    if other.name or other.piece is not None or (others and other.extras() & {"owner", "states", "order"}):
        found = [each for each in find(scene, other, "marker") if each is not marker]
    else:
        found = others or [scene.introduce(Phrase("marker"), scene.side(scene.side_of(other) or marker.owner or "red"))]
    if len(found) != 1:
        raise NotRead
    far = distance(scene, gap, "fewer than" * ("within" in dict(scene.clause.links)))
    marker.notes["sibling"] = found[0].name
    lies(scene, marker, f"from {found[0]}", f"{far} from {found[0]}")


@given(f"marker be {LENGTH} +apart")
def lie_apart(scene: TableScene, marker: Mention, gap: Phrase, _: bool) -> None:
    markers = [each for each in scene.all("marker") if "centre" not in each.states]
    if len(markers) != 2:
        raise NotRead("Say how far it is from which other objective.")
    if marker is markers[1]:
        lies_from_another(scene, marker, gap, bound(scene, markers[0]))
