"""Finds a point for an objective that is described by its surroundings, such as "10 cm from the south edge"."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from cards.errors import BadInput
from mission.core.errors import Refusal
from mission.tabletop.gherkin.name_lookup import marker_named
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.missions.fog_of_war import FogOfWar
from mission.tabletop.rules.missions.fog_of_war_table import quarter
from mission.tabletop.rules.table.geometry import CENTRE, Point, read_length, within
from mission.tabletop.rules.table.terrain_and_zones import Marker

STEPS_ACROSS = 12


class Whereabouts(NamedTuple):
    """One thing that is said of where an objective lies."""

    kind: str  # "zone", "edge", "marker", "cover" or "quarter".
    name: str = ""  # Of the side, the edge or the other objective.
    length: str = ""  # Without one, the objective is inside.
    outside: bool = False

    def fits(self, game: TableGame, at: Point) -> bool:
        if self.kind == "cover":
            return game.table.in_cover(at) != self.outside
        if self.kind == "quarter":
            return bool(quarter(at)) != self.outside
        if not self.length:
            return game.setup.zone(self.name).holds(at) != self.outside
        wanted = read_length(self.length, game.table.measure)
        if self.kind == "edge":
            gaps = {str(edge): gap for edge, gap in game.table.edge_gaps(at).items()}
            return within(gaps.get(self.name, min(gaps.values())), wanted) and within(wanted, min(gaps.values()))
        is_zone = self.kind == "zone"
        gap = game.setup.zone(self.name).gap(at) if is_zone else math.dist(at, marker_named(game, self.name).at)
        return within(abs(gap - wanted), 0)


def site_refusal(game: TableGame, marker: Marker, at: Point) -> Refusal | None:
    """Why the mission would not let the objective be placed here, beside those that are down already."""
    if isinstance(game, FogOfWar):  # There, an objective's kind is its place.
        taken = {each.kind for each in game.state.markers if each.fixed and each is not marker}
        kind = "centre" if at == CENTRE else quarter(at)
        marker = replace(marker, kind=kind if kind and kind not in taken else "free neutral")
    others = [each for each in game.state.markers if each.fixed and each.name != marker.name]
    return game.layout.refusal(game.setup, marker, at, others)


def find_point(game: TableGame, marker: Marker, sites: Sequence[Whereabouts]) -> Point:
    """Of the points that fit, it prefers a legal one, so that a refusal is due to what was said."""
    others = [each for each in game.state.markers if each.fixed and each is not marker]
    fitting = [at for at in _points(game, sites) if game.table.holds(at) and all(s.fits(game, at) for s in sites)]
    if not fitting:
        raise BadInput(f"No point of the table fits all that is said of where {marker.name} lies.")

    def merit(at: Point) -> tuple[bool, float, float]:
        room = min([game.table.inches(16), *(math.dist(at, each.at) for each in others)])
        return not site_refusal(game, marker, at), room, -math.hypot(*at)

    return max(fitting, key=merit)


def _points(game: TableGame, sites: Sequence[Whereabouts]) -> list[Point]:
    table = game.table
    lengths = {0, game.layout.margin, *(read_length(each.length, table.measure) for each in sites if each.length)}
    corners = [corner for army in game.setup.armies for corner in army.zone.outline]
    lines = []
    for axis, size in enumerate((table.width, table.depth)):
        borders = {size / 2, -size / 2, *(corner[axis] for corner in corners)}
        even = {size * (step / STEPS_ACROSS - 0.5) for step in range(STEPS_ACROSS)}
        lines.append(
            sorted(even | {border + way * length for border, way, length in product(borders, (1, -1), lengths)})
        )
    points = [CENTRE, *product(lines[0], lines[1])]
    for site in (each for each in sites if each.kind == "marker"):
        (x, y), radius = marker_named(game, site.name).at, read_length(site.length, table.measure)
        turns = (math.tau * step / 24 for step in range(24))
        points += [(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns]
        for line in (each for each in lines[1] if abs(each - y) <= radius):
            points += [(x + way * math.sqrt(radius**2 - (line - y) ** 2), line) for way in (1, -1)]
    return points
