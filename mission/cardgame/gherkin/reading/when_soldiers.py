"""What Whens say of Soldiers' moves, and of harm to them."""

import re
from functools import partial

from mission.cardgame.gherkin.described_setup import THE_OBJECTIVE
from mission.cardgame.gherkin.reading.attacks import make_attack
from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.cardgame.gherkin.reading.naming import WARDS
from mission.cardgame.gherkin.reading.objective_terms import can_afford
from mission.cardgame.gherkin.reading.places import PLACE, THE_MISSION, away_from, fixed_name, landmark, space_of
from mission.cardgame.gherkin.reading.slots import ANY
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import find, mean
from mission.rulebook.checking.reading.parts import NotRead, Phrase, whole
from mission.rulebook.checking.reading.references import bound
from mission.rulebook.checking.reading.scene import Mention

MEANINGS = Meanings()
when = partial(MEANINGS.of, "when")


def doer(scene: CardScene, who: Mention | None) -> Mention:
    return who if who and who.kind == "soldier" else scene.anyone()


@when("[soldier|team] activate objective")
def activates(scene: CardScene, who: Mention | None, _: Mention) -> None:
    soldier = doer(scene, who)
    whens = [step for step in scene.steps if step.keyword == "when"]
    if "activation assumed" in scene.said and len(whens) == 1 and not scene.says_again:
        scene.said.remove("activation assumed")  # This is the step that a Given took for granted.
        scene.steps.remove(whens[0])
        scene.assumed = [each for each in scene.assumed if not each.endswith("as play begins.")]
    soldier.notes.setdefault("wish", -1)
    if scene.clause.mood == "can" and "space" not in soldier.notes and re.search("any|every|all|each", scene.text):
        raise NotRead("Say where the Soldiers stand.")
    can_afford(scene, soldier)
    scene.said |= {"activates"} if scene.phase != "active" and scene.kind != "escape" else set()
    scene.act(soldier, "activates the Objective", soldier.notes.get("space", -1) != -1 or scene.kind == "escape")


def stands_for_it(scene: CardScene, who: Mention | None, place: Phrase) -> Mention:
    """Puts the Soldier in the place from which a step says that something is done."""
    soldier = doer(scene, who)
    if scene.has_acted(soldier):
        raise NotRead
    scene.put(soldier, space_of(scene, place))
    return soldier


@when(f"[soldier|team] activate objective from {PLACE}")
def activates_from(scene: CardScene, who: Mention | None, objective: Mention, place: Phrase) -> None:
    activates(scene, stands_for_it(scene, who, place), objective)


@when("soldier|team attempt activation")
def attempts_activation(scene: CardScene, who: Mention, _: Mention) -> None:
    scene.clause = scene.clause._replace(verb="activate")
    activates(scene, who, scene.the("objective"))
    scene.tried()


def one_before(space: int) -> int:
    return -1 if space == THE_OBJECTIVE else space + 1 if space == THE_MISSION else space - 1


@when(f"soldier move to {PLACE}", f"soldier enter {PLACE}", f"soldier move in {PLACE}")
def moves(scene: CardScene, soldier: Mention, place: Phrase, *_: bool) -> None:
    space = space_of(scene, place)
    soldier.notes.setdefault("wish", space + 1 if scene.kind == "escape" and space else one_before(space))
    if space == THE_OBJECTIVE:
        scene.said.add("tries the objective" if scene.clause.mood else "enters the objective")
    now = soldier.notes.get("at", soldier.notes.get("space"))
    if scene.kind == "escape" and space == THE_MISSION and now is not None and not scene.clause.mood:
        now = int(fixed_name(scene, now - 1).split()[-1].replace("Mission", "1")) + 1 if now <= THE_OBJECTIVE else now
        for between in range(now - 1, THE_MISSION, -1):
            scene.act(soldier, f"moves to space {between}")
    soldier.notes["at"] = space
    closed = space == THE_OBJECTIVE and scene.phase == "inactive" and "activates" not in scene.said
    scene.act(soldier, f"moves to {fixed_name(scene, space)}", closed)


@when("- enter objective")
def is_entered(scene: CardScene, _: Mention) -> None:
    """Only a Soldier who stands next to it shows whether the Objective itself can be entered."""
    soldier = scene.anyone()
    if soldier.notes.get("at", soldier.notes.get("space", -1)) != -1 or scene.kind == "escape":
        raise NotRead
    moves(scene, soldier, Phrase("objective"))


@when("soldier go-in")
def goes_in(scene: CardScene, soldier: Mention) -> None:
    spoken = (scene.pieces[group[0]].kind for _, group in reversed(scene.recent))
    if next((kind for kind in spoken if kind in ("objective", "mission card")), "") != "objective":
        raise NotRead
    scene.clause = scene.clause._replace(verb="move")
    moves(scene, soldier, Phrase("objective"))


@when("[team] look objective|timer|mission")
def looks(scene: CardScene, who: Mention | None, _: Mention) -> None:
    """Looking changes nothing."""
    if who is None:
        raise NotRead  # "The Objective is checked" is a step of the turn.


@when(f"soldier halt space(count only) from objective|mission-card{ANY}")
def stops_short(scene: CardScene, soldier: Mention, spaces: Phrase, end: Phrase) -> None:
    """Where a Soldier stops is where the scenario finds that Soldier."""
    if scene.has_acted(soldier):
        raise NotRead
    scene.put(soldier, away_from(landmark(scene, end), whole(spaces)))


@when("soldier escape")
def escapes(scene: CardScene, soldier: Mention) -> None:
    if scene.kind != "escape":
        raise NotRead
    moves(scene, soldier, Phrase("mission card"))


@when(f"team move to {PLACE}", f"team enter {PLACE}")
def team_moves(scene: CardScene, _: Mention, place: Phrase) -> None:
    for soldier in find(scene, Phrase("soldier", "soldier", "every")):
        if not soldier.gone and (scene.started or soldier.notes.get("space") != space_of(scene, place)):
            moves(scene, soldier, place)


@when("[team] remove soldier [+from-play]", "[team] take soldier +from-play", "soldier leave [+from-play]")
def is_removed(scene: CardScene, *slots: Mention | bool | None) -> None:
    soldier = [each for each in slots if isinstance(each, Mention)][-1]
    scene.act(soldier, "is Removed", scene.kind == "escape")
    soldier.gone |= not scene.clause.mood and scene.kind != "escape"


def _harm(scene: CardScene, soldier: Mention, words: str) -> None:
    if scene.clause.mood:
        raise NotRead
    scene.attack = None
    scene.say(f"{soldier} {words}")


@when("- down soldier +same-action", "soldier collapse +same-action")
def falls_in_the_action(scene: CardScene, soldier: Mention, _: bool) -> None:
    if not scene.attack or scene.pieces[scene.attack.soldier] is not soldier or not scene.attack.outcome:
        raise NotRead
    make_attack(scene, scene.attack._replace(falls=True))


@when("explosive|attempt(owner) down soldier")
def is_caught_in_the_attack(scene: CardScene, attack: Phrase, soldier: Mention) -> None:
    if attack.article == "a":
        raise NotRead
    falls_in_the_action(scene, soldier, True)


@when("soldier fall|collapse to health(count)")
def has_no_health(scene: CardScene, soldier: Mention, health: Phrase) -> None:
    if health.count != 0:
        raise NotRead
    is_downed(scene, soldier)


@when("soldier take hit|wound(count states)")
def takes_a_fatal_hit(scene: CardScene, soldier: Mention, hit: Phrase) -> None:
    if hit.states != ("fatal",):
        raise NotRead
    is_downed(scene, soldier)


@when("deed(count facts) down soldier", "team down soldier")
def action_downs(scene: CardScene, action: Phrase | Mention, soldier: Mention) -> None:
    """Reads "the Action that completes the Objective also Downs her"."""
    for fact in action.facts if isinstance(action, Phrase) else ():
        mean(scene, fact._replace(subject=bound(scene, soldier)))
    falls_in_the_action(scene, soldier, True)


@when(
    "- down soldier in deed(facts)",
    "soldier collapse in deed(facts)",
    "- down soldier by deed(facts)",
    "- down soldier while clause(facts)",
    "soldier collapse while clause(facts)",
)
def is_downed_in(scene: CardScene, soldier: Mention, action: Phrase) -> None:
    action_downs(scene, action, soldier)


@when("[hostile|fire] down|kill team", "team collapse")
def team_is_downed(scene: CardScene, *_: Mention | None) -> None:
    for soldier in find(scene, Phrase("soldier", "soldier", "every")):
        if not soldier.gone:
            is_downed(scene, soldier)


@when("[hostile|fire] down soldier", "soldier collapse")
def is_downed(scene: CardScene, *pieces: Mention) -> None:
    _harm(scene, pieces[-1], "is Downed")
    pieces[-1].gone = True
    pieces[-1].states.add("downed")


@when("soldier die", "[hostile|fire] kill soldier")
def dies(scene: CardScene, *pieces: Mention) -> None:
    """Harm makes a Soldier Downed. Whether that is death matters only to a claim about it."""
    if pieces[-1].word not in WARDS and scene.kind != "escape":
        scene.assume(f"To be killed, for {pieces[-1]}, is to be Downed.")
        pieces[-1].notes["said dead"] = True
    is_downed(scene, pieces[-1])


@when("failure-condition() complete|happen|active", "[team] complete|activate failure-condition()")
def failure_is_met(scene: CardScene, *_: object) -> None:
    if "some failure" not in scene.said:
        raise NotRead
    is_downed(scene, scene.pieces[scene.the("mission").notes["ward"]])


@when("soldier take wound|suppress(count) [from hostile|fire]", "soldier lose health(count) [from hostile|fire]")
def takes(scene: CardScene, soldier: Mention, amount: Phrase, _: Mention | None) -> None:
    _harm(scene, soldier, f"takes {whole(amount)} {'Suppress' if amount.kind == 'suppress' else 'Wounds'}")
    if amount.kind != "suppress":
        scene.unless_said(soldier, "health")


@when("[hostile|fire] suppress soldier")
def is_suppressed(scene: CardScene, _: Mention | None, soldier: Mention) -> None:
    _harm(scene, soldier, "takes 1 Suppress")
