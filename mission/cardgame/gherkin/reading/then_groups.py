"""What Thens say of groups, which are counted as play has left them."""

from contextlib import suppress
from functools import partial

from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.cardgame.gherkin.reading.places import PLACE, fixed_name, space_of
from mission.cardgame.gherkin.reading.slots import CONDITIONS, GROUP, STATES
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import find
from mission.rulebook.checking.reading.parts import NotRead, Phrase, Statement, whole
from mission.rulebook.checking.reading.scene import Mention

MEANINGS = Meanings()
then = partial(MEANINGS.of, "then")
KINDS = {"soldier": "Soldier", "hostile": "Hostile", "target": "target"}


FILTERS = {"marked": "marked", "not marked": "unmarked", "drawn": "drawn", "objective hostile": "drawn"}


def _count(scene: CardScene, group: Phrase, condition: str) -> None:
    """Raises NotRead for a group that is better read piece by piece, such as "the soldier"."""
    every = group.article == "every" or (group.article == "the" and group.plural)
    if group.kind == "hostile" and {"drawn", "objective hostile"} & {*group.states, condition}:
        with suppress(NotRead):
            scene.activate_first()
    if not all(scene.may_be_called(each, group.word) for each in scene.all(group.kind)) or scene.clause.dummy:
        raise NotRead  # The manual's steps count a whole kind, and cannot tell huts from trucks.
    if group.among:
        among = group.among
        if among.extras() - {"states", "count"} or group.states:
            raise NotRead
        if among.count is not None or among.article == "they":
            pieces = find(scene, among, *KINDS)
            if len(pieces) != len(scene.all(pieces[0].kind)):
                raise NotRead
            among = Phrase(pieces[0].kind)
        group = group._replace(kind=among.kind, states=among.states)
    states = [*group.states, *(_as_state(fact) for fact in group.facts)]
    states = [state for state in states if CONDITIONS[group.kind].get(state) != "in play" or condition[:3] != "in "]
    if len(states) > 1 or (states and (states[0] not in FILTERS or group.kind != "hostile")):
        raise NotRead
    only = FILTERS[states[0]] if states else ""
    draws = "activates" in scene.said or scene.kind == "escape"
    if states == ["objective hostile"] and not draws:
        only = "marked"
    elif "drawn" in (only, condition) and not (draws or scene.said & {"names", "reinforces"} or _none_due(scene)):
        raise NotRead("No When draws a Hostile.")
    if scene.kind == "escape" and "later turn" in scene.said and group.kind == "hostile" and not scene.started:
        raise NotRead("No Hostiles are drawn for the turns that a Given skips. Play them in a When.")
    if condition == "eliminated" and "earlier kills" in scene.said and not every:
        raise NotRead("Say how many are left.")
    negated = scene.clause.negated
    if every and group.count is None and not (only == "drawn" and condition in ("drawn", "in play")):
        if negated and group.article == "every":
            raise NotRead("Say how many it is true of.")
        how_many = "0" if negated else "every"
    elif every and group.count and not negated and not group.bound:  # "All 3" says two things.
        noun = f"{only} {KINDS[group.kind]}".strip()
        scene.say(f"every {noun} is {condition}")
        how_many = str(whole(group))
    elif group.count is not None and not (every or negated or group.article):
        how_many = f"{group.bound} {whole(group)}".strip()
    elif group.count is None and (group.article in ("", "a", "any") or every):
        if negated and group.article == "a" and scene.clause.verb not in ("exist", "gain", "take", "have", "add"):
            raise NotRead
        how_many = "0" if negated else "at least 1"
    else:
        raise NotRead
    is_unheard_of = group.kind == "hostile" and not (scene.all("hostile") or draws or "names" in scene.said)
    if is_unheard_of and how_many != "0" and "still" in scene.text:
        raise NotRead("No earlier step speaks of any Hostile. Say in a Given which are in play.")
    if group.only and group.count is None:
        raise NotRead
    several = how_many.split()[-1] not in ("1", "every")
    scene.say(f"{how_many} {f'{only} {KINDS[group.kind]}'.strip()}{'s are' if several else ' is'} {condition}")


def _none_due(scene: CardScene) -> bool:
    """Whether the scenario itself shows that nothing is drawn: it has only begun, or the activation is a second one."""
    whens = [step for step in scene.steps if step.keyword == "when" and step.verb != "start"]
    if scene.phase == "active":
        return bool(whens) and all(step.verb == "activate" for step in whens)
    return (scene.phase == "inactive" or "start" in scene.said) and not scene.all("hostile")


def _as_state(fact: Statement) -> str:
    if fact.links or fact.manners or fact.mood or (fact.object and fact.subject):
        raise NotRead
    return f"{'not ' * fact.negated}{'drawn' if fact.verb == 'draw' else fact.verb}"


@then(f"{GROUP} {STATES} [+left]", f"{GROUP} not {STATES} [+left]")
def so_many_are(scene: CardScene, group: Phrase, _: bool) -> None:
    clause = scene.clause
    kind = group.kind
    if clause.verb not in CONDITIONS[kind]:
        raise NotRead
    condition = CONDITIONS[kind][clause.verb]
    opposite = {"marked": "unmarked", "damaged": "undamaged", "destroyed": "in play"}.get(condition)
    if clause.negated and opposite and not (group.article == "every" and condition == "destroyed"):
        scene.clause, condition = clause._replace(negated=False), opposite
    _count(scene, group, condition)


@then(f"{GROUP} be|left|arrive in {PLACE}", f"{GROUP} not be|left|arrive in {PLACE}")
def so_many_are_in(scene: CardScene, group: Phrase, place: Phrase) -> None:
    _count(scene, group, f"in {fixed_name(scene, space_of(scene, place))}")


@then(
    *(f"{PLACE} {no}have {GROUP} [+on-it] [+left]" for no in ("", "not ")),
)
def holds_so_many(scene: CardScene, place: Phrase, group: Phrase, _: bool, left: bool) -> None:
    if group.kind == "target" and not left:
        raise NotRead
    so_many_are_in(scene, group, place)


@then(*(f"- {no}add {GROUP} {link} {PLACE}" for no in ("", "not ") for link in ("in", "to")))
def so_many_are_placed(scene: CardScene, group: Phrase, place: Phrase) -> None:
    if group.kind == "hostile":
        group = group._replace(states=(*(each for each in group.states if each != "objective hostile"), "drawn"))
    so_many_are_in(scene, group, place)


@then(f"- add {GROUP}", f"- not add {GROUP}")
def so_many_come(scene: CardScene, group: Phrase) -> None:
    if group.kind != "hostile":
        raise NotRead
    _count(scene, group, "drawn")


@then(f"{GROUP} drawn for objective", f"{GROUP} not drawn for objective")
def so_many_are_drawn(scene: CardScene, group: Phrase, _: Mention) -> None:
    if "reinforces" in scene.said:
        raise NotRead
    so_many_come(scene, group)


@then(*(f"{PLACE} {no}gain|take {GROUP}" for no in ("", "not ")))
def gains_so_many(scene: CardScene, place: Phrase, group: Phrase) -> None:
    so_many_are_placed(scene, group, place)


@then(f"space() gain|take|have {GROUP}")
def others_gain(scene: CardScene, places: Phrase, group: Phrase) -> None:
    if places.article != "other" or not places.plural or scene.kind != "escape" or "route" in scene.said:
        raise NotRead
    for place in (Phrase("space", number=2), Phrase("objective")):
        so_many_are_placed(scene, group, place)


@then("- skip|choose mission-card")
def is_skipped(scene: CardScene, _: Mention) -> None:
    """It says whether an effect that adds Hostiles has reached the Mission card."""
    if "reinforces" not in scene.said:
        raise NotRead
    is_reached = scene.clause.verb == "choose"
    scene.say(f"{'at least 1 drawn Hostile is' if is_reached else '0 drawn Hostiles are'} in the Mission")


@then("hostile be with soldier", "- add hostile with soldier")
def is_with(scene: CardScene, hostile: Mention, soldier: Mention) -> None:
    if "space" not in soldier.notes or scene.has_acted(soldier):
        raise NotRead
    scene.say(f"{hostile} is in {fixed_name(scene, soldier.notes['space'])}")


@then(f"team be in {PLACE}")
def team_is_in(scene: CardScene, _: Mention, place: Phrase) -> None:
    scene.say(f"every Soldier is in {fixed_name(scene, space_of(scene, place))}")


@then(*(f"{GROUP} {no}have|gain|take mark(count) [+on-it] [+each]" for no in ("", "not ")))
def so_many_are_marked(scene: CardScene, group: Phrase, mark: Phrase, *_: bool) -> None:
    if group.kind != "hostile" or mark.count not in (None, 0, 1):
        raise NotRead
    scene.clause = scene.clause._replace(verb="marked", negated=scene.clause.negated != (mark.count == 0))
    so_many_are(scene, group, False)


@then("mark(count) exist|present|left", "- add|use|spend mark(count)")
def so_many_marks(scene: CardScene, marks: Phrase) -> None:
    scene.say(f"{whole(marks)} Hostiles are marked")


@then(*(f"- add|give mark() {link} {GROUP}" for link in ("in", "to")))
def marks_go_on(scene: CardScene, mark: Phrase, group: Phrase) -> None:
    so_many_are_marked(scene, group, mark)


@then(*(f"objective|team|activation {no}draw {GROUP}" for no in ("", "not ")))
def draws(scene: CardScene, _: Mention, group: Phrase) -> None:
    so_many_come(scene, group)


@then("team killed|destroyed")
def is_wiped_out(scene: CardScene, _: Mention) -> None:
    if "wiped out" not in scene.text:
        raise NotRead
    scene.say("every Soldier is Downed")
