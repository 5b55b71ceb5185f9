"""Gives each piece a point on the table, so that nothing is near anything else unless a step says so."""

import math
import re
from typing import TYPE_CHECKING

from mission.rulebook.checking.reading.parts import NotRead
from mission.rulebook.checking.reading.scene import Mention
from mission.tabletop.gherkin.reading.missions import BOOBY, FOG, SKIRMISHES, TITLES
from mission.tabletop.rules.missions.fog_of_war_table import QUARTERS
from mission.tabletop.rules.table.geometry import Point, read_length, spot
from mission.tabletop.setup.legality import game_type

if TYPE_CHECKING:
    from mission.tabletop.gherkin.reading.table_scene import TableScene

CENTRE = ("centre", (0, 0))
SPOTS: dict[str, list[tuple[str, Point]]] = {  # Each has the side or the adjective of the objectives that it suits.
    "hardpoint": [CENTRE, ("red", (-12, -12)), ("blue", (6, 12)), ("red", (12, -12)), ("blue", (-6, 12))],
    "assault": [CENTRE, ("red", (-12, -12)), ("blue", (6, 12))],
    "slayer": [CENTRE],
    FOG: [CENTRE, ("neutral", (-18, 10)), ("neutral", (18, -10))],
    BOOBY: [("", (x, 0)) for x in (-6, 6, -18, 18, -30, 30)],
}
EPIC_FILES = (0, -36, 36, -72, 72, -18, 18, -54, 54)  # Units stand north or south of an objective, so each has its own.
EPIC_INSET = 18
IN_THE_FOG = 20  # Inches from the centre.
ACROSS_THE_FOG = {"this side": (-20, -4), "that side": (4, 20)}
SOUTH = {"red": -1, "blue": 1}


def lay_out(scene: "TableScene") -> None:
    size = _table(scene)
    markers = [each for each in scene.all("marker") if not each.notes.get("listed")]
    if scene.mission == "epic":
        _epic_markers(scene, markers, size[1])
    else:
        _markers(scene, markers)
    for unit in scene.all("unit"):
        if "touching" in unit.notes:
            name, count = unit.notes["touching"]
            at = next(each for each in scene.all("marker") if each.name == name).notes.get("at")
            if not at or "at" in unit.notes:
                raise NotRead(f"Give the point of each of {unit}'s models.")
            x, y = map(float, at.strip("()").split(","))
            scene.tell(unit, at=" ".join([at] * count + [spot((x, y - 2))] * (unit.notes.get("models", count) - count)))
        elif not unit.notes.keys() & {"listed", "at", "near"}:
            _unit(scene, unit, size)


def _sites(marker: Mention) -> dict[str, str]:
    return {key.removeprefix("site "): where for key, where in marker.notes.items() if key.startswith("site ")}


def _table(scene: "TableScene") -> tuple[float, float]:
    """A writer who judges a place has no table in mind, so one is chosen on which all that is said can be true."""
    layout = game_type(scene.mission).layout
    sites = [_sites(each) for each in scene.all("marker")]
    if not any(sites) or "table" in scene.said or "side_facts" in scene.said or scene.mission in (BOOBY, FOG):
        return layout.size

    def far(topic: str, some: list[dict[str, str]]) -> float:
        lengths = (re.sub(" from .*", "", each[topic]) for each in some if topic in each)
        return max((read_length(each, layout.measure) for each in lengths), default=0)

    if scene.mission in SKIRMISHES:
        zone = max(30, far("edge", sites) + 6)
        width, depth = 2 * zone + 36, 2 * zone + 12
    else:
        zone = max(layout.zone_depth, far("edge", sites) + 10)
        inside = far("from zone", [each for each in sites if "in zone" in each])
        width, depth = (
            max(180, 3 * zone),
            2 * zone + (inside - 5 if inside > 5 else max(70, far("from zone", sites) + 40)),
        )
    if (width, depth) != layout.size:
        scene.assume(f"The table is {width:g} by {depth:g} {layout.measure}, and each zone is {zone:g} deep.")
        scene.given(f"the table is {width:g} by {depth:g}")
        for side in (each for each in scene.all("side") if "enters" not in each.notes):
            way = SOUTH[side.name]
            corners = (-width / 2, way * depth / 2), (width / 2, way * (depth / 2 - zone))
            scene.given(f"the side {side} has zone {' '.join(map(spot, corners))}")
    if any(each.get("cover") == "in cover" for each in sites):
        scene.given(f"cover over {spot((-width / 2, -depth / 2))} {spot((width / 2, depth / 2))}")
    return width, depth


def _epic_markers(scene: "TableScene", markers: list[Mention], depth: float) -> None:
    if len(markers) > len(EPIC_FILES):
        raise NotRead(f"At most {len(EPIC_FILES)} objectives can be left without a place.")
    for marker, x in zip(markers, EPIC_FILES, strict=False):
        sites = _sites(marker)
        if not sites and "at" not in marker.notes:
            way = SOUTH[marker.owner] * (1 if "cleanse" in marker.states else -1)
            scene.tell(marker, at=spot((x, way * (depth / 2 - EPIC_INSET))))
        far = sites.get("from zone", "")
        is_measured = marker.states & {"take and hold", "rescue"} and f"{marker.owner}'s" in far
        is_at_home = "cleanse" in marker.states and f"{marker.owner}'s" in far
        if (
            far
            and not (is_measured or is_at_home or any("in zone" in key for key in sites))
            and "judged" in marker.notes
        ):
            raise NotRead(f"That depends on the size of the table. Say which zone {marker} is in or outside.")
        unsaid = [topic for topic in ("zone", "cover", "edge") if not any(topic in key for key in sites)]
        if "judged" in marker.notes and unsaid and scene.loose:
            scene.assume(f"{marker} keeps each rule of placement of which the scenario says nothing.")
            scene.tell(marker, lift=" ".join(unsaid))


def _markers(scene: "TableScene", markers: list[Mention]) -> None:
    free = list(SPOTS[scene.mission])
    if any("centre" in each.states and ("at" in each.notes or "listed" in each.notes) for each in scene.all("marker")):
        free = [each for each in free if each != CENTRE]
    waiting = [each for each in markers if "at" not in each.notes and not _sites(each)]

    def suits(marker: Mention) -> str:
        kind = next((each for each in ("centre", "neutral") if each in marker.states), "")
        return kind or (marker.owner if scene.mission in SKIRMISHES else "")

    turn = 0
    for marker in sorted(waiting, key=lambda each: not suits(each)):
        fitting = [each for each in free if suits(marker) in ("", each[0])]
        if not fitting:
            raise NotRead(f"{TITLES[scene.mission]} has no place for so many objectives of that kind.")
        matters = scene.mission == "assault" or (scene.mission == FOG and {"bonus", "bonus cause"} & scene.said)
        if not suits(marker) and matters and len(fitting) > 1 and not turn:
            turn = 1
            first = scene.suppose(*(f"{marker} is the objective at {spot(at)}." for _, at in fitting))
            free = fitting = fitting[first:] + fitting[:first]
        (kind, at) = fitting[0]
        free = [each for each in free if each != (kind, at)]
        if kind in SOUTH:
            scene.set_side(marker, kind)
        scene.tell(marker, at=spot(at))


def _unit(scene: "TableScene", unit: Mention, size: tuple[float, float]) -> None:
    place, way = unit.notes.get("place", ""), SOUTH[unit.owner]
    if not place and "start" in unit.notes:
        marker, gap = unit.notes["start"]
        return scene.given(f"the piece {unit} stands {gap} from {marker}")
    points: list[Point] = [(way * (size[0] / 2 - 1), way * (size[1] / 2 - 1))]
    if place.endswith("zone"):
        way = SOUTH[place.split()[0]]
        points = [(way * (size[1] / 2 - 4), way * (size[1] / 2 - 4))]
    elif place == "clear":
        points = [(way * 8, way * 8)]
    elif place in ACROSS_THE_FOG:
        points = [ACROSS_THE_FOG[place]]
    elif place:
        radius = unit.notes.get("radius", IN_THE_FOG)
        if "radius" not in unit.notes:
            scene.assume(f"{unit} is outside the clear circle.")
        if place == "radius":
            ways = [f"{unit} is in a neutral quarter.", f"{unit} is in its own side's quarter."]
            place = "own" if scene.suppose(*ways) else next(iter(QUARTERS))
        x, y = QUARTERS.get(place, (way, way))
        along = math.floor(radius / math.sqrt(2) * 100) / 100
        inside, total = unit.notes.get("fogged"), unit.notes.get("models", 1)
        points = [(x * along, y * along)] * (total if inside is None else inside)
        points += [(way * 8, way * 8)] * (total - len(points))
    return scene.tell(unit, at=" ".join(map(spot, points)))
