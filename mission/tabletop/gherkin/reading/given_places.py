"""What Givens say of where a unit stands."""

import re
from functools import partial

from mission.core.gherkin_names import unquote
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import find
from mission.rulebook.checking.reading.parts import NotRead, Phrase, whole
from mission.rulebook.checking.reading.scene import Mention
from mission.tabletop.gherkin.reading.given_objectives import stand
from mission.tabletop.gherkin.reading.missions import BOOBY, FOG, enemy, length
from mission.tabletop.gherkin.reading.naming import ROLE
from mission.tabletop.gherkin.reading.restating import restate
from mission.tabletop.gherkin.reading.table_scene import TableScene
from mission.tabletop.rules.table.geometry import read_length

MEANINGS = Meanings()
given = partial(MEANINGS.of, "given")
LENGTH = "length(count bound)"
SHARES = {"most": (3, 5), "half": (2, 4), "few": (2, 5)}  # Of so many models.


def distance(scene: TableScene, gap: Phrase, bound: str = "") -> str:
    """Chooses a length that fits "more than 15 cm" or "within 15 cm", and tries another that does."""
    bound = bound or gap.bound
    if not bound or gap.count is None:
        return length(gap)
    if bound in ("more than", "at least"):
        changes = (0.5 * (bound == "more than"), 20.0 if gap.word[0] == "c" else 6.0)
    else:
        changes = (-min(0.25, gap.count) * (bound == "fewer than"), -gap.count * 0.75)
    sentences = (f"'{bound.capitalize()} {length(gap)}' is {length(gap, each)}." for each in changes)
    return length(gap, changes[scene.suppose(*sentences)])


def _standing(scene: TableScene, who: Mention) -> Mention:
    return scene.new_unit(who.name) if who.kind == "side" else who


def _is_the_fog_centre(scene: TableScene, marker: Phrase | None) -> bool:
    return bool(marker and marker.name == ROLE and marker.word == "the centre" and scene.mission == FOG)


@given(f"unit be {LENGTH} from marker(name) [+away]", f"unit be within {LENGTH} of marker(name)")
def from_the_centre(scene: TableScene, unit: Mention, gap: Phrase, centre: Phrase, _: bool = False) -> None:
    """In Fog of War, this distance decides whether the unit is in the fog."""
    if not _is_the_fog_centre(scene, centre) or gap.word[0] == "c":
        raise NotRead
    within = "at most" * ("within" in dict(scene.clause.links))
    if not gap.bound and not within and (gap.count or 0) <= 3:
        raise NotRead
    scene.said.add("fog asked")
    unit.notes["radius"] = float(distance(scene, gap, within).split()[0])
    unit.notes.setdefault("place", "radius")


@given(f"side|unit be {LENGTH} from marker [+away]", f"side|unit be in {LENGTH} from marker")
def stands_at(scene: TableScene, who: Mention, gap: Phrase, marker: Mention, _: bool = False) -> None:
    if gap.bound in ("at most", "fewer than"):
        return stands_within(scene, who, gap._replace(bound=""), marker)
    return stand(scene, _standing(scene, who), marker, f"{distance(scene, gap)} from")


@given(f"side|unit be {LENGTH} +away", f"side|unit be in {LENGTH} [+away]")
def stands_away(scene: TableScene, who: Mention, gap: Phrase, _: bool) -> None:
    stands_at(scene, who, gap, scene.last("marker"))


@given("side|unit be within length(count) [of marker]", "side|unit be within length(count) from marker")
def stands_within(scene: TableScene, who: Mention, gap: Phrase, marker: Mention | None) -> None:
    stand(scene, _standing(scene, who), marker or scene.last("marker"), f"within {length(gap)} of")


@given("unit not be within length(count) of marker", "unit be beyond length(count) of marker")
def stands_beyond(scene: TableScene, unit: Mention, gap: Phrase, marker: Mention) -> None:
    stands_at(scene, unit, gap._replace(bound="more than"), marker)


@given("side|unit be touching marker", "side|unit touch marker", "side|unit be in marker")
def touches(scene: TableScene, who: Mention, marker: Mention) -> None:
    unit = _standing(scene, who)
    if "rescue" in marker.states:
        raise NotRead("Say that the unit moves onto it, or that it carries it.")
    stand(scene, unit, marker, "0 from")


@given("unit not be touching marker", "unit not touch marker")
def does_not_touch(scene: TableScene, unit: Mention, marker: Mention) -> None:
    if unit.notes.get("gap", "0 ").startswith("0 ") and "near" in unit.notes:
        raise NotRead
    if "near" not in unit.notes:
        stand(
            scene,
            unit,
            marker,
            ("1", "20")[scene.suppose(f"{unit} is just short of it.", f"{unit} is far off.")] + " from",
        )


@given("side|unit be near marker")
def stands_near(scene: TableScene, who: Mention, marker: Mention) -> None:
    unit = _standing(scene, who)
    gaps = ("1 inch", "0 inches", "2.5 inches")
    stand(scene, unit, marker, f"{gaps[scene.suppose(*(f'{unit} is {each} from {marker}.' for each in gaps))]} from")


@given("side|unit nearest [to marker] [than side|unit(every states owner piece)]")
def is_nearest(scene: TableScene, who: Mention, marker: Mention | None, _: Phrase | None) -> None:
    marker, side = marker or scene.last("marker"), who.owner or who.name
    if not any(each.notes.get("near") == marker.name for each in scene.army(side)):
        rivals = [
            each.notes["gap"]
            for each in scene.army(enemy(side))
            if each.notes.get("near") == marker.name and "gap" in each.notes
        ]
        if (
            not rivals
            or read_length(re.sub("within | (of|from)$", "", rivals[0]), "cm") > 15
            or scene.mission != "epic"
        ):
            raise NotRead(f"Say first how far {who} is from {marker}.")
        stand(scene, _standing(scene, who), marker, "within 15 cm of")
    scene.given(f"{side} has the unit nearest to {marker}")


@given("unit farther [from marker]")
def is_farther(scene: TableScene, unit: Mention, _: Mention | None) -> None:
    """In Epic only the nearest unit counts, so it may as well be anywhere."""
    if "near" in unit.notes or (scene.mission != "epic" and "far away" not in scene.text):
        raise NotRead


@given("unit|marker be in point")
def is_at(scene: TableScene, piece: Mention, point: str) -> None:
    scene.said.add("names")
    scene.tell(piece, at=point)


def _put(unit: Mention, place: str) -> None:
    if "near" in unit.notes or "at" in unit.notes or unit.notes.get("place", place) not in (place, "radius"):
        raise NotRead(f"An earlier step has put {unit} somewhere else.")
    unit.notes["place"] = place


@given("unit be in zone(owner)")
def stands_in_zone(scene: TableScene, unit: Mention, zone: Phrase) -> None:
    _put(unit, f"{scene.side_of(zone) or unit.owner} zone")
    unit.notes["any side"] = False


@given("unit be in quarter")
def stands_in_quarter(scene: TableScene, unit: Mention, quarter: Mention) -> None:
    scene.needs("neutral quarters", FOG)
    _put(unit, quarter.name)


@given("unit be in fog", "unit obscured|foggy")
def stands_in_fog(scene: TableScene, unit: Mention, _: Mention | None = None) -> None:
    scene.needs("fog", FOG)
    foggy = [each for each in scene.all("quarter") if "foggy" in each.states]
    if not foggy:
        raise NotRead("An earlier step says that the fog has cleared.")
    foggy[0].singled_out = True
    _put(unit, foggy[0].name)


@given("unit be outside fog", "unit not be in fog", "unit not foggy", "unit be in open|circle")
def stands_in_the_clear(scene: TableScene, unit: Mention, _: Mention | None = None) -> None:
    scene.needs("fog", FOG)
    if not unit.notes.get("place", "").endswith("zone"):
        _put(unit, "clear")


def in_the_fog(scene: TableScene, unit: Mention, models: Phrase, inside: bool = True) -> None:
    if models.facts:
        raise NotRead
    if models.kind in SHARES:
        count, total = SHARES[models.kind]
    else:
        total = whole((models.among and models.among.count) or unit.notes.get("models", 0))
        count = whole(total if models.article == "every" else models) if total else 0
        if models.article == "every" and not total:
            count = total = 3
    if not total or not 0 <= count <= total <= 30:
        raise NotRead(f"Say how many models {unit} has in all.")
    stands_in_fog(scene, unit)
    scene.tell(unit, models=whole(total))
    unit.notes["fogged"] = count if inside else total - count


MODELS = "models|most|half|few|number(count among every owner only facts)"


@given(f"unit have {MODELS} in fog|quarter", f"unit have {MODELS} outside fog")
def has_models_in_fog(scene: TableScene, unit: Mention, models: Phrase, _: Mention) -> None:
    in_the_fog(scene, unit, models, "in" in dict(scene.clause.links))


@given(f"{MODELS} be in fog|quarter", f"{MODELS} be outside fog", f"{MODELS} obscured")
def models_are_in_fog(scene: TableScene, models: Phrase, _: Mention | None = None) -> None:
    owner = (models.among or models).owner
    if len(models.facts) == 1 and [link for link, _ in models.facts[0].links] == ["of"] and models.kind in SHARES:
        owner, models = models.facts[0].links[0][1], models._replace(facts=())  # As in "most of the unit".
    if owner and owner.kind == "models":
        owner = owner.owner
    owner = owner and restate(scene, owner)
    unit = find(scene, owner, "unit")[0] if owner else scene.last("unit")
    in_the_fog(scene, unit, models, "outside" not in dict(scene.clause.links))


@given(
    "unit have models touching marker", "unit have models +in-contact", "[side|unit] place|move models touching marker"
)
def models_touch(scene: TableScene, who: Mention | None, count: int, marker: Mention | bool) -> None:
    scene.needs("a use for models in contact", BOOBY)
    unit, trap = (
        scene.unit_of(who or scene.last("unit")),
        marker if isinstance(marker, Mention) else scene.last("marker"),
    )
    if not 0 < count <= min(30, unit.notes.get("models", 30)):
        raise NotRead
    scene.steps = [each for each in scene.steps if not each.text.startswith(f"the piece {unit} stands ")]
    unit.notes |= {"touching": (trap.name, whole(count)), "busy": trap.name}
    unit.notes.pop("start", None)
    if "by" not in trap.notes:
        scene.tell(trap, by=unquote(unit.name))


@MEANINGS.of("when", "[side|unit] place|move models touching marker", "models move touching marker")
def models_are_put(scene: TableScene, *slots: Mention | int | None) -> None:
    *who, count, marker = slots
    assert isinstance(marker, Mention) and isinstance(count, int | float)
    if "defusing" in scene.said or scene.clause.mood:
        raise NotRead
    models_touch(scene, who[0] if who and isinstance(who[0], Mention) else None, count, marker)


@given("marker have models +in-contact")
def has_models_in_contact(scene: TableScene, marker: Mention, count: int, _: bool) -> None:
    models_touch(scene, None, count, marker)


@given("models be touching marker", "models be +in-contact", "models touch marker")
def some_models_touch(scene: TableScene, count: int, marker: Mention | bool) -> None:
    models_touch(scene, scene.last("unit"), count, marker)
