"""What steps say of the way that the route runs, and of who is at its front or rear."""

from functools import partial

from mission.cardgame.gherkin.described_setup import THE_OBJECTIVE
from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.cardgame.gherkin.reading.places import THE_MISSION, fixed_name
from mission.rulebook.checking.common_steps import NOT_SO
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.parts import NotRead, Phrase, whole
from mission.rulebook.checking.reading.scene import Mention

MEANINGS = Meanings()
given, when, then = (partial(MEANINGS.of, keyword) for keyword in ("given", "when", "then"))
END = "objective|mission-card|mission()"
OUTERMOST = (("front most",), ("rear most",))


def _leads_to(scene: CardScene, end: Phrase, is_ahead: bool) -> None:
    scene.say(f"the route leads to the {'Objective' if (end.kind == 'objective') == is_ahead else 'Mission'}")


@then(*(f"ahead|astern() be|mean {link} {END}" for link in ("nearest-to", "nearer-to", "toward")))
def heading_is(scene: CardScene, heading: Phrase, end: Phrase) -> None:
    _leads_to(scene, end, heading.kind == "ahead")


@then(f"destination|route-start(owner) be {END}", f"{END} be destination|route-start(owner)")
def end_is(scene: CardScene, *pair: Phrase) -> None:
    role, end = sorted(pair, key=lambda each: each.kind not in ("destination", "route start"))
    if role.owner and role.owner.kind not in ("", "team", "soldier", "route", "escape"):
        raise NotRead
    _leads_to(scene, end, role.kind == "destination")


@then(f"route start|end in {END}", f"route lead|move to {END}", f"team|route lead|move toward {END} [+must]")
def route_runs(scene: CardScene, _: Mention, end: Phrase, *__: bool) -> None:
    _leads_to(scene, end, scene.clause.verb != "start")


@then(f"soldier(every) lead|move toward {END} [+must]")
def soldiers_head_for(scene: CardScene, who: Phrase, end: Phrase, _: bool) -> None:
    if not (who.plural or who.article == "every"):
        raise NotRead
    _leads_to(scene, end, True)


MEANINGS.say("then", "route reversed", "the route leads to the Mission")
MEANINGS.say("then", "ahead|astern() reversed", "the route leads to the Mission")


@then(f"soldier|team(every) lead|move from {END} to {END}", f"route lead|move from {END} to {END}")
def runs_between(scene: CardScene, who: Phrase | Mention, start: Phrase, end: Phrase) -> None:
    is_one = isinstance(who, Phrase) and who.kind == "soldier" and not (who.plural or who.article == "every")
    if is_one or (start.kind == "objective") == (end.kind == "objective"):
        raise NotRead
    _leads_to(scene, end, True)


@then("soldier be ahead-of soldier", "soldier be from soldier")
def is_ahead_of(scene: CardScene, soldier: Mention, other: Mention) -> None:
    is_ahead = "ahead of" in dict(scene.clause.links)
    if len(scene.all("soldier")) != 2 or not (is_ahead or "behind" in scene.text):
        raise NotRead
    is_outermost(scene, other, "front most" if is_ahead else "rear most")
    scene.steps[-1] = scene.steps[-1]._replace(text=NOT_SO + scene.steps[-1].text)


@when("[team|effect] choose|look soldier(states)", "effect|hostile() attack|choose|hit soldier(states)")
def asks_who(scene: CardScene, _: object, who: Phrase) -> None:
    """An effect on the Soldier at one end changes nothing here. A Then says who it was."""
    if who.states not in OUTERMOST or who.plural:
        raise NotRead
    scene.outermost = who.states[0]


def is_outermost(scene: CardScene, soldier: Mention, end: str) -> None:
    team = scene.all("soldier")
    unplaced = [each for each in team if not {"space", "at", "listed"} & {*each.notes}]
    if not end or len(team) < 2 or len(unplaced) > ("each is placed" not in scene.said):
        raise NotRead("Say where each Soldier stands." if end else "")
    scene.say(f"{soldier} is {end.replace(' ', '-')}")


@then("soldier front-most|rear-most")
def is_at_an_end(scene: CardScene, soldier: Mention) -> None:
    is_outermost(scene, soldier, scene.clause.verb)


@then("soldier be soldier(states)", "soldier(states) be soldier")
def is_the_one_at_an_end(scene: CardScene, first: Mention | Phrase, second: Mention | Phrase) -> None:
    end, soldier = (first, second) if isinstance(first, Phrase) else (second, first)
    if end.states not in OUTERMOST or not (isinstance(end, Phrase) and isinstance(soldier, Mention)):
        raise NotRead
    is_outermost(scene, soldier, end.states[0])


@then("soldier attacked", "- choose soldier", "soldier be target()")
def is_the_one_asked_about(scene: CardScene, soldier: Mention, *_: Phrase) -> None:
    is_outermost(scene, soldier, scene.outermost)


@then(f"hostile be nearest-to {END}", f"- add hostile nearest-to {END}")
def is_with_the_nearest(scene: CardScene, hostile: Mention, end: Phrase) -> None:
    team = scene.all("soldier")
    if len(team) < 2 or not hostile.notes.get("place") or any("space" not in s.notes or s.gone for s in team):
        raise NotRead
    spaces = sorted((each.notes.get("at", each.notes["space"]) for each in team), key=lambda space: (space - 1) % 100)
    scene.say(f"{hostile} is in {fixed_name(scene, spaces[-1 if end.kind == 'objective' else 0])}")


@given(f"soldier be [space(count only)] nearer-to {END} [than soldier]")
def stands_nearer(scene: CardScene, soldier: Mention, by: Phrase | None, end: Phrase, other: Mention | None) -> None:
    others = [other] if other else [each for each in scene.all("soldier") if each is not soldier]
    if len(others) != 1:
        raise NotRead("Say whom that is compared with, as in 'than Ada'.")
    step = (whole(by) if by else 1) * (1 if end.kind == "objective" else -1)
    if "space" not in others[0].notes:
        scene.assume(f"{others[0]} is at the other end of the route.")
        scene.put(others[0], THE_MISSION if step > 0 else THE_OBJECTIVE)
    start = others[0].notes["space"]
    if (start > THE_OBJECTIVE) != (start + step > THE_OBJECTIVE):
        raise NotRead
    scene.put(soldier, start + step)


@given(f"soldier be nearest-to {END}")
def stands_nearest(scene: CardScene, soldier: Mention, end: Phrase) -> None:
    others = [each.notes["space"] for each in scene.all("soldier") if each is not soldier and "space" in each.notes]
    space = -1 if end.kind == "objective" else 2
    if len(scene.all("soldier")) > 2 or set(others) - {2, -1, THE_OBJECTIVE if space > 0 else THE_MISSION}:
        raise NotRead
    scene.assume(f"{soldier} is next to the {'Objective' if space < 0 else 'Mission'}.")
    scene.put(soldier, space)
    scene.said.add("each is placed")
