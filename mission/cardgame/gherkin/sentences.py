"""Givens that say in a sentence what a table's row would."""

from cards.errors import BadInput
from mission.cardgame.gherkin.rows import HOSTILE_STATE, SOLDIER_STATE, Row, described, read_row
from mission.cardgame.gherkin.sketch import Sketch
from mission.cardgame.gherkin.words import NAME, PLACE, WHO, N, listed, named, number
from mission.cardgame.gherkin.world import CardWorld
from mission.core.steps import Vocabulary

STEPS = Vocabulary("cardgame", CardWorld)
COLUMNS = {"wound": "wounds", "xp": "xp now", "action": "actions", "reticle": "reticles"}


def _space(sketch: Sketch, place: str) -> str:
    """The Objective's space is the one that the Givens so far have put it in."""
    spaces = [row.fields["objective_space"] for row in sketch.places if "objective_space" in row.fields]
    word = place.split()[-1].lower()
    return str({"mission": 1, "objective": spaces[-1] if spaces else 3}.get(word) or number(word))


def _row(kind: str, cells: dict[str, str]) -> Row:
    return read_row(cells, (kind,), SOLDIER_STATE if kind == "soldier" else HOSTILE_STATE)


def _amend(sketch: Sketch, who: str, cells: dict[str, str]) -> None:
    for kind, rows in (("soldier", sketch.soldiers), ("hostile", sketch.hostiles)):
        if row := named(who, rows, lambda row: row.fields.get("name", row.card)):
            rows[rows.index(row)] = row.amended(_row(kind, cells))
            return
    raise BadInput(f"Say first who {who} is: 'Given a Soldier named {who}', or 'Given a Hostile named {who}'.")


@STEPS.given(
    rf"(?:an? |the )?(?P<kind>Soldier|Hostile)s? (?:named|called) (?P<names>{NAME})(?: in (?P<place>{PLACE}))?",
    "a Soldier named Ada",
    *(
        "Soldiers named Ada and Bo in space 2",
        "a Soldier called Cy in the Mission",
        "a Hostile named Guards in the Objective",
    ),
)
def pieces(world: CardWorld, kind: str, names: str, place: str | None) -> None:
    sketch, kind = world.sketch, kind.lower()
    rows = [_row(kind, {"name": name, "space": _space(sketch, place) if place else ""}) for name in listed(names)]
    (sketch.soldiers if kind == "soldier" else sketch.hostiles).extend(rows)


@STEPS.given(
    rf"{WHO} is in (?P<place>{PLACE})", "Ada is in space 2", "Ada is in the Mission", "the Objective is in space 4"
)
def stands(world: CardWorld, who: str, place: str) -> None:
    if who.lower() == "the objective":
        world.sketch.places.append(described("mission", objective_space=_space(world.sketch, place)))
    elif not world.sketch.soldiers and not world.sketch.hostiles:  # A game needs a Soldier, so the first is one.
        pieces(world, "soldier", who, place)
    else:
        _amend(world.sketch, who, {"space": _space(world.sketch, place)})


@STEPS.given(
    rf"{WHO} (?:has|have) (?P<count>{N}) (?P<what>Health|Wound|XP|Suppress|Action|Cover|reticle)s?(?: left)?",
    "Ada has 2 XP",
    *("Ada has 4 Health", "Ada has 1 Wound", "Ada has 1 Suppress", "Ada has 1 Action left"),
    *("Guards have 3 Cover", "Guards have 2 reticles"),
)
def has(world: CardWorld, who: str, count: str, what: str) -> None:
    _amend(world.sketch, who, {COLUMNS.get(what.lower(), what): str(number(count))})
