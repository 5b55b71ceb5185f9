"""What Givens say of where the pieces stand."""

from functools import partial

from mission.cardgame.gherkin.described_setup import THE_OBJECTIVE
from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.cardgame.gherkin.reading.places import ELSEWHERE, PLACE, away_from, landmark, space_of
from mission.cardgame.gherkin.reading.slots import ANY
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import find
from mission.rulebook.checking.reading.parts import NotRead, Phrase, whole
from mission.rulebook.checking.reading.scene import Mention

MEANINGS = Meanings()
given = partial(MEANINGS.of, "given")


@given(
    f"soldier|hostile be|left|alive|present|survive in {PLACE}",
    f"soldier|hostile move|enter to {PLACE}",
    f"soldier|hostile enter|occupy {PLACE}",
    f"hostile arrive in {PLACE}",
    f"- add hostile in {PLACE}",
)
def stands_in(scene: CardScene, piece: Mention, place: Phrase) -> None:
    scene.put(piece, space_of(scene, place))


@given(f"{PLACE} have soldier|hostile{ANY} [+on-it]")
def holds(scene: CardScene, place: Phrase, group: Phrase, _: bool) -> None:
    if group.article not in ("", "a") or group.facts or place.kind == "mission":
        raise NotRead
    for piece in find(scene, group):
        stands_in(scene, piece, place)


@given(f"soldier(count) be in {PLACE}", "soldier(count) be next-to objective()", "soldier(count) adjacent")
def nobody_is(scene: CardScene, who: Phrase, place: Phrase | None = None) -> None:
    """The team stays where it starts, which is neither the Objective nor, on a longer route, next to it."""
    in_it = place and "in" in dict(scene.clause.links)
    space = space_of(scene, place) if place and in_it else -1
    start = THE_OBJECTIVE if scene.kind == "escape" else 1
    if who.count != 0 or space == start or any(each.notes.get("space") == space for each in scene.all("soldier")):
        raise NotRead
    if space == -1:
        for soldier in scene.all("soldier") or [scene.anyone()]:
            if "space" not in soldier.notes:
                is_not_adjacent(scene, soldier)


@given("soldier(count) downed|damaged|kia|suppressed")
def nobody_is_hurt(scene: CardScene, who: Phrase) -> None:
    if who.count != 0:
        raise NotRead


@given("soldier home", "soldier escape")
def is_home(scene: CardScene, soldier: Mention) -> None:
    if scene.kind != "escape":
        raise NotRead
    scene.put(soldier, 1)


@given("soldier|hostile be space(count only) +short")
def stands_short(scene: CardScene, piece: Mention, spaces: Phrase, _: bool) -> None:
    scene.put(piece, away_from(1 if scene.kind == "escape" else THE_OBJECTIVE, whole(spaces)))


@given(f"team be next-to objective|mission-card{ANY}")
def team_stands_next_to(scene: CardScene, _: Mention, other: Phrase) -> None:
    for soldier in find(scene, Phrase("soldier", "soldier", "every")):
        stands_next_to(scene, soldier, other)


@given(f"team be in {PLACE}")
def team_stands_in(scene: CardScene, _: Mention, place: Phrase) -> None:
    for soldier in find(scene, Phrase("soldier", "soldier", "every")):
        stands_in(scene, soldier, place)


@given(f"soldier|hostile be next-to objective|mission-card|target{ANY}")
def stands_next_to(scene: CardScene, piece: Mention, other: Phrase) -> None:
    scene.put(piece, away_from(landmark(scene, other), 1))


@given("soldier|hostile adjacent")
def is_adjacent(scene: CardScene, piece: Mention) -> None:
    scene.put(piece, away_from(THE_OBJECTIVE, 1))


@given("soldier|hostile not be next-to objective", "soldier not adjacent")
def is_not_adjacent(scene: CardScene, piece: Mention, *_: Mention) -> None:
    scene.assume(f"{piece} is 2 spaces before the Objective.")
    scene.put(piece, -2)


@given(f"soldier|hostile be space(count only bound) from objective|mission-card|target{ANY}")
def stands_away(scene: CardScene, piece: Mention, spaces: Phrase, other: Phrase) -> None:
    distance = whole(spaces)
    if spaces.bound not in ("", "at least", "more than"):
        raise NotRead
    if spaces.bound:
        distance += spaces.bound == "more than"
        distance += scene.suppose(*(f"{piece} is {each} spaces away." for each in (distance, distance + 1)))
    scene.put(piece, away_from(landmark(scene, other), distance))


@given("soldier|hostile be space(count only) +away")
def stands_off(scene: CardScene, piece: Mention, spaces: Phrase, _: bool) -> None:
    if (piece.kind != "soldier" and scene.all("soldier")) or (
        scene.kind == "escape" and scene.last_place.kind == "objective"
    ):
        raise NotRead
    scene.put(piece, away_from(space_of(scene, scene.last_place), whole(spaces)))


@given(
    "- add hostile +elsewhere",
    "hostile move +elsewhere",
    "soldier|hostile elsewhere",
    "soldier|hostile not be in objective|mission-card",
    "soldier|hostile be outside objective|mission-card",
    "soldier not enter mission-card|objective",
    "hostile move outside objective",
    "hostile depart objective",
    "soldier not move to mission-card|objective",
    "soldier not home",
)
def is_elsewhere(scene: CardScene, piece: Mention, *_: object) -> None:
    scene.assume(f"{piece} is in space {ELSEWHERE}.")
    scene.put(piece, ELSEWHERE)


@given("soldier apart")
def stand_apart(scene: CardScene, soldier: Mention) -> None:
    scene.put(soldier, 1 + scene.all("soldier").index(soldier))
