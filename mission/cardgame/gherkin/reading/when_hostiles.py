"""What Whens say of Hostiles that are drawn, arrive or move."""

from functools import partial

from mission.cardgame.gherkin.described_setup import THE_OBJECTIVE
from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.cardgame.gherkin.reading.given_pieces import has_a_keyword
from mission.cardgame.gherkin.reading.places import PLACE, fixed_name, space_of
from mission.cardgame.gherkin.reading.when_soldiers import one_before
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.parts import NotRead, Phrase, whole
from mission.rulebook.checking.reading.scene import Mention

MEANINGS = Meanings()
when = partial(MEANINGS.of, "when")
MOST_ADDED = 5  # To each Location.


@when(f"hostile move to {PLACE}", f"hostile enter|reinforce {PLACE}")
def hostile_moves(scene: CardScene, hostile: Mention, place: Phrase) -> None:
    if ("reinforcement" in hostile.states or scene.clause.verb == "reinforce") and "space" not in hostile.notes:
        return arrives(scene, hostile, place)
    space = space_of(scene, place)
    hostile.notes.setdefault("wish", THE_OBJECTIVE if space == -1 else one_before(space))
    if space == THE_OBJECTIVE:
        scene.said.add("tries the objective" if scene.clause.mood else "objective open")
    return scene.say(f"{hostile} closes range into {fixed_name(scene, space)}")


@when(*(f"hostile arrive {link} {PLACE}" for link in ("in", "to")))
def arrives(scene: CardScene, hostile: Mention, place: Phrase) -> None:
    if "space" in hostile.notes or "marked" in hostile.states:
        raise NotRead
    scene.take_from_play(hostile)
    space = space_of(scene, place)
    hostile.notes |= {"drawn": False, "at": space, "one of many": False}
    if space == THE_OBJECTIVE:
        scene.said.add("objective open")
    scene.said.add("reinforces")
    scene.given("the Hostile deck starts with:", name=hostile.name, value=0, place=hostile.notes.get("place", ""))
    scene.say(f"{hostile} is drawn to reinforce {fixed_name(scene, space)}")


@when(
    *(
        f"[keyword(states owner)] add|move hostile {link} space(another states) [by keyword(states owner)]"
        for link in ("in", "to")
    ),
    "[keyword(states owner)] add|move hostile +elsewhere [by keyword(states owner)]",
    "[keyword(states owner)] add|move hostile outside objective [by keyword(states owner)]",
)
def is_placed_elsewhere(
    scene: CardScene, keyword: Phrase | None, hostile: Mention, where: object, by: Phrase | None
) -> None:
    keyword = keyword or by
    if (keyword and keyword.states) or (not keyword and not hostile.notes.get("drawn")):
        raise NotRead
    if isinstance(where, Phrase) and not (where.article == "another" or where.states in (("previous",), ("adjacent",))):
        raise NotRead
    if "reinforcement" in hostile.states or "not marked" in hostile.states:
        raise NotRead
    has_a_keyword(scene, hostile, Phrase("keyword"))
    scene.activate_first()


@when(*(f"[effect()] add|draw hostile {link} {PLACE}" for link in ("in", "to", "for")))
def is_added(scene: CardScene, effect: Phrase | None, hostile: Mention, place: Phrase) -> None:
    is_late = effect or "reinforcement" in hostile.states
    if (
        not is_late
        and space_of(scene, place) == THE_OBJECTIVE
        and (scene.clause.verb == "draw" or hostile.notes.get("drawn"))
    ):
        raise NotRead
    arrives(scene, hostile, place)


@when(
    *(f"hostile arrive|move {link} {PLACE} as hostile(states)" for link in ("in", "to")),
    f"hostile enter {PLACE} as hostile(states)",
)
def arrives_as(scene: CardScene, hostile: Mention, place: Phrase, what: Phrase) -> None:
    if what.states != ("reinforcement",):
        raise NotRead
    hostile.states.add("reinforcement")
    arrives(scene, hostile, place)


@when(*(f"[effect()] add hostile(count states) {link} space(every)" for link in ("in", "to")))
def is_added_everywhere(scene: CardScene, _: Phrase | None, hostiles: Phrase, places: Phrase) -> None:
    if set(hostiles.states) - {"reinforcement"}:
        raise NotRead
    count = 1 if hostiles.count is None else whole(hostiles)
    if places.article != "every" or not 0 < count <= MOST_ADDED or "route" in scene.said or scene.kind != "escape":
        raise NotRead
    for place in (Phrase("mission card"), Phrase("space", number=2), Phrase("objective")):
        for _each in range(count):
            arrives(scene, scene.introduce(Phrase("hostile", "hostile", states=("reinforcement",)), None), place)


@when("hostile join hostile")
def joins(scene: CardScene, hostile: Mention, _: Mention) -> None:
    if "at" in hostile.notes:  # It is meant once for each of those that it joins.
        return
    others = [each for each in scene.all("hostile") if each is not hostile]
    if not others or any(not each.notes.get("drawn") and each.notes.get("space") != THE_OBJECTIVE for each in others):
        raise NotRead("Say where it arrives.")
    arrives(scene, hostile, Phrase("objective"))


@when("- add|draw hostile +front-most", "- add|draw hostile +rear-most")
def is_placed_by_keyword(scene: CardScene, hostile: Mention, _: bool) -> None:
    [place] = scene.clause.manners
    has_a_keyword(scene, hostile, Phrase("keyword", states=(place,)))
    if scene.kind == "escape":
        return arrives_somewhere(scene, hostile)
    return scene.activate_first()


@when("hostile depart objective")
def leaves_the_objective(scene: CardScene, hostile: Mention, _: Mention) -> None:
    if hostile.notes.setdefault("wish", THE_OBJECTIVE) != THE_OBJECTIVE:
        raise NotRead
    scene.said.add("objective open")
    scene.say(f"{hostile} closes range into {fixed_name(scene, -1)}")


@when("hostile arrive as hostile(states)", "- draw|add hostile as hostile(states)")
def comes_as(scene: CardScene, hostile: Mention, what: Phrase) -> None:
    if what.states != ("reinforcement",):
        raise NotRead
    hostile.states.add("reinforcement")
    arrives_somewhere(scene, hostile)


@when(f"hostile move from {PLACE} to {PLACE}")
def moves_from(scene: CardScene, hostile: Mention, start: Phrase, end: Phrase) -> None:
    scene.put(hostile, space_of(scene, start))
    hostile_moves(scene, hostile, end)


@when("hostile arrive", "- draw|add hostile")
def arrives_somewhere(scene: CardScene, hostile: Mention) -> None:
    if "reinforcement" not in hostile.states and not (hostile.notes.get("place") and scene.kind == "escape"):
        raise NotRead
    spaces = (Phrase("objective"), Phrase("space", number=2))
    arrives(
        scene,
        hostile,
        spaces[scene.suppose(*(f"{hostile} is drawn for {each}." for each in ("the Objective", "space 2")))],
    )


@when("[objective|team|soldier|activation] draw hostile [for objective]")
def is_drawn(scene: CardScene, _: Mention | None, hostile: Mention, __: Mention | None) -> None:
    if scene.kind == "escape" or "space" in hostile.notes or {"reinforcement", "not marked"} & hostile.states:
        raise NotRead
    scene.draw_on_activation(hostile)
    scene.activate_first()
