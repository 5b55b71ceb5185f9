"""Reads words such as "next to the Objective" as a space. The Mission is 1, the Objective 0, and the one before -1."""

from typing import TYPE_CHECKING

from mission.cardgame.gherkin.described_setup import THE_OBJECTIVE
from mission.rulebook.checking.reading.meaning import find
from mission.rulebook.checking.reading.parts import NotRead, Phrase

if TYPE_CHECKING:
    from mission.cardgame.gherkin.reading.card_scene import CardScene

PLACES = ("objective", "mission-card", "mission", "space")
PLACE = f"{'|'.join(PLACES)}(number count states facts owner another order piece)"  # The slot of a frame.
LANDMARKS = ("objective", "mission card", "target", "soldier", "hostile")
THE_MISSION = 1
ELSEWHERE = 2  # A Location that is neither end of the route.


def place_name(space: int) -> str:
    return {THE_OBJECTIVE: "the Objective", THE_MISSION: "the Mission"}.get(space, f"space {space}")


def fixed_name(scene: "CardScene", space: int) -> str:
    """Names a space for a When or a Then, which cannot count back from the Objective."""
    if space >= THE_OBJECTIVE:
        return place_name(space)
    if "route" in scene.said:
        raise NotRead("Give the number of the space.")
    scene.said.add("fixed route")
    return place_name(route_length(scene, space) + space)


def route_length(scene: "CardScene", *more: int) -> int:
    """The shortest route on which each space that has been spoken of is a Location of its own."""
    spaces = [*more, *(piece.notes.get(note, 0) for piece in scene.pieces for note in ("space", "at", "wish"))]
    length = max(3, max(spaces) + ("names" not in scene.said), 2 - min(spaces))
    team = [each.notes.get("space", 0) for each in scene.all("soldier")] or [0]
    if max(team) > THE_MISSION and min(team) < THE_OBJECTIVE:  # Those counted from opposite ends stand apart.
        length = max(length, max(team) + 1 - min(team))
    if scene.the("mission").notes.get("length", length) < length:
        raise NotRead("Say how long the route is: Given the Objective is in space 5")
    if "fixed route" in scene.said:
        length = scene.the("mission").notes.setdefault("length", length)
    return int(length)


def landmark(scene: "CardScene", thing: Phrase) -> int:
    pieces = find(scene, thing, *LANDMARKS)
    piece = pieces[0]
    if piece.kind in ("objective", "target", "mission card"):
        return THE_MISSION if piece.kind == "mission card" else THE_OBJECTIVE
    if len(pieces) > 1 or scene.started:
        raise NotRead
    if "space" not in piece.notes:
        scene.assume(f"{piece} is in space {ELSEWHERE}.")
        scene.put(piece, ELSEWHERE)
    return int(piece.notes["space"])


def away_from(space: int, distance: float) -> int:
    """Only the two ends of the route have one space at each distance."""
    if space not in (THE_OBJECTIVE, THE_MISSION) or distance != int(distance) or not 0 <= distance < 25:
        raise NotRead
    return int(-distance if space == THE_OBJECTIVE else space + distance)


def space_of(scene: "CardScene", thing: Phrase) -> int:
    scene.last_place = thing
    if thing.kind != "space":
        kind = find(scene, thing)[0].kind
        if kind == "mission" and (
            thing.word != "mission" or "in the mission" in scene.text or thing.article != "the" or thing.extras()
        ):
            raise NotRead
        return THE_OBJECTIVE if kind == "objective" else THE_MISSION
    extras = thing.extras()
    if extras == {"number"} and thing.number:
        return thing.number
    if extras == {"owner"} and thing.owner:
        return landmark(scene, thing.owner)
    is_a_hostiles = scene.keyword == "given" and scene.clause.subject and scene.clause.subject.kind == "hostile"
    if extras == {"states"} and thing.states in (("adjacent",), ("previous",), *[("next",)] * bool(is_a_hostiles)):
        if scene.kind == "escape":
            raise NotRead("Say what it is next to.")
        return away_from(THE_OBJECTIVE, 1)
    if extras == {"states"} and thing.states == ("standard",):
        return ELSEWHERE
    if extras == {"another"} and scene.keyword != "then":
        scene.last_place = Phrase("space", states=("previous",))
        scene.assume("The other Location is the one before the Objective.")
        return away_from(THE_OBJECTIVE, 1)
    if extras == {"facts"} and len(thing.facts) == 1:
        fact = thing.facts[0]
        if fact.verb == "be" and len(fact.links) == 1 and not (fact.negated or fact.manners or fact.object):
            link, other = fact.links[0]
            if link == "next to" or (link == "from" and thing.article == "the"):
                return away_from(landmark(scene, other), 1)
    raise NotRead
