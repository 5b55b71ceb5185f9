"""The patterns that steps share, and the lookup of the objective or the score that a step names."""

from cards.errors import BadInput
from mission.core.gherkin_names import QUOTED, unquote
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.parsing import read_marker, read_unit
from mission.tabletop.rules.table.geometry import CENTRE
from mission.tabletop.rules.table.terrain_and_zones import Marker
from mission.tabletop.rules.units.forces import Unit

SIDE = r"(?P<side>[a-z]+)"
NAME = rf"(?P<name>{QUOTED})"
N = "[0-9]{1,9}"
LENGTH = "[0-9][^ ]*(?: [a-z]+)?"
COUNTED = r"(?P<counted>(?:victory |battle )?points?|VPs?|morale)"
THE_CENTRE = "the middle objective"  # As a name, it stands for whichever objective is there.
SYNONYMS = {"vp": "victory point", "vps": "victory point"}


def marker_named(game: TableGame, name: str) -> Marker:
    if name != THE_CENTRE:
        return read_marker(game, [name])
    for marker in game.state.markers:
        if marker.kind == "centre" or (marker.at == CENTRE and not game.state.refereed):
            return marker
    raise BadInput("No objective is in the middle of the table. Put one at (0, 0), or name the one that you mean.")


def unit_named(game: TableGame, quoted: str) -> Unit:
    return read_unit(game, unquote(quoted).split())


def check_counted(game: TableGame, words: str) -> None:
    """Raises unless the words are the mission's own name for its score. Plain "points" is always accepted."""
    said, own = (SYNONYMS.get(each.lower(), each.lower().removesuffix("s")) for each in (words, game.points))
    if said not in ("point", own):
        raise BadInput(f"This mission counts {game.points}, not {words}. Write 'points', as in: red has 3 points")
