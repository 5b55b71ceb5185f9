"""What Thens say of the result, the Objective and the timer."""

import re
from functools import partial

from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.cardgame.gherkin.reading.slots import MISSION
from mission.rulebook.checking.common_steps import NOT_SO
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import find
from mission.rulebook.checking.reading.parts import NotRead, Phrase, whole
from mission.rulebook.checking.reading.scene import Mention

MEANINGS = Meanings()
then = partial(MEANINGS.of, "then")


@then(f"{MISSION} won|succeed|complete|win [because-of rule]", "team won|succeed|win [because-of rule]")
def succeeds(scene: CardScene, _: Mention, rule: str | None) -> None:
    if (
        scene.kind == "eliminate"
        and "turn ended" not in scene.said
        and re.search(r"\bwill\b(?!.* (at|when|after) )", scene.text)
    ):
        raise NotRead("Say when: now, or at the end of the Soldier turn.")
    scene.say(f"the mission succeeds{f' because of {rule}' if rule else ''}")


@then(f"{MISSION}|team lost|fail|lose [because-of rule]")
def fails(scene: CardScene, _: Mention, rule: str | None) -> None:
    scene.say(f"the mission fails{f' because of {rule}' if rule else ''}")


MEANINGS.say("then", f"{MISSION}|team lost|fail|lose +on-time", "the mission fails because of END-3")


@then("soldier(every count only name) win|won|succeed|lose|lost|fail [mission] [+together]")
def soldiers_win(scene: CardScene, who: Phrase, *_: object) -> None:
    """The result is the whole team's, so a claim that it is one Soldier's alone needs it to be both so and not so."""
    result = f"the mission {'succeeds' if scene.clause.verb in ('win', 'won', 'succeed') else 'fails'}"
    if who.count == 0:
        return scene.say(NOT_SO + result)
    team = find(scene, who._replace(only=False), "soldier") if who.name or who.count else scene.all("soldier")
    if not (who.plural or who.article == "every" or who.only or re.search("both|all|together", scene.text)):
        raise NotRead("Say whether the team wins, or 'only' that Soldier.")
    if who.only and len(team) < len(scene.all("soldier")):
        scene.say(NOT_SO + result)
    return scene.say(result)


@then("soldier win|won|succeed +alone")
def wins_alone(scene: CardScene, soldier: Mention, _: bool) -> None:
    scene.clause = scene.clause._replace(manners=frozenset())
    soldiers_win(scene, Phrase(name=soldier.name.strip('"'), only=True))


@then(f"{MISSION}|result be success|failure() for team", "success|failure() exist for team")
def is_the_teams_result(scene: CardScene, *slots: Mention | Phrase) -> None:
    result = next(each for each in slots if isinstance(each, Phrase))
    scene.say(f"the mission {'succeeds' if result.kind == 'success' else 'fails'}")


MEANINGS.say("then", f"team win|complete {MISSION}", "the mission succeeds")


MEANINGS.say("then", f"team lose|fail {MISSION}", "the mission fails")


for _frame in (
    f"{MISSION}|result be {{}}()",
    f"{MISSION} end in {{}}()",
    f"{MISSION} end as {{}}()",
    f"{MISSION} end with {{}}()",
):
    MEANINGS.say("then", _frame.format("success"), "the mission succeeds")
    MEANINGS.say("then", _frame.format("failure"), "the mission fails")


MEANINGS.say("then", "success() exist", "the mission succeeds")


MEANINGS.say("then", "failure() exist", "the mission fails")


@then("soldier-turn continue", "team can act|play|continue", "soldier(every) can act|play|continue")
def play_goes_on(scene: CardScene, who: Mention | Phrase) -> None:
    if isinstance(who, Phrase) and not who.plural:
        raise NotRead
    if isinstance(who, Mention) and who.kind == "soldier turn" and "turn ended" in scene.said:
        raise NotRead
    scene.say("the mission is in progress")


MEANINGS.say("then", "team won|succeed|win +together", "the mission succeeds")
MEANINGS.say("then", "team lost|fail|lose +together", "the mission fails")
MEANINGS.say("then", "team expire", "the timer shows 0")
MEANINGS.say("then", "team remove inactive-counter [from objective]", f"{NOT_SO}the Objective is inactive")
MEANINGS.say("then", "team activate objective +must", "the Objective is inactive")
MEANINGS.say("then", "team not over", "the mission is in progress")


MEANINGS.say("then", "check work|won|complete", "the mission succeeds")


MEANINGS.say("then", "check fail|lost", f"{NOT_SO}the mission succeeds")


MEANINGS.say("then", f"{MISSION}|team continue", "the mission is in progress")


MEANINGS.say("then", f"{MISSION} over|end", f"{NOT_SO}the mission is in progress")


@then("success|failure(count) exist")
def there_is_no(scene: CardScene, result: Phrase) -> None:
    if result.count != 0:
        raise NotRead
    scene.say(f"{NOT_SO}the mission {'succeeds' if result.kind == 'success' else 'fails'}")


@then("team escape")
def escapes(scene: CardScene, team: Mention) -> None:
    if scene.kind != "escape":
        raise NotRead
    succeeds(scene, team, None)


MEANINGS.say("then", "objective inactive|complete", "the Objective is {verb}")


MEANINGS.say("then", "objective active|activate", f"{NOT_SO}the Objective is inactive")


for _frame in (
    "objective have inactive-counter [+on-it]",
    "inactive-counter be|left in objective",
    "inactive-counter present|left|exist|unmoved",
    "- add inactive-counter in objective",
    "- need activation",
):
    MEANINGS.say("then", _frame, "the Objective is inactive")


for _frame in ("inactive-counter removed [from objective]", "objective lose inactive-counter"):
    MEANINGS.say("then", _frame, f"{NOT_SO}the Objective is inactive")


MEANINGS.say("then", "objective destroyed", "every target is destroyed")


MEANINGS.say("then", "inactive-counter come-off", f"{NOT_SO}the Objective is inactive")


MEANINGS.say("then", "objective keep inactive-counter", "the Objective is inactive")


MEANINGS.say("then", f"{MISSION}|result be either-result()", f"{NOT_SO}the mission is in progress")


MEANINGS.say("then", "objective() over", "the Objective is complete")


MEANINGS.say("then", "team complete|end objective", "the Objective is complete")


@then("objective|mission-card clear|empty")
def is_clear(scene: CardScene, place: Mention) -> None:
    """The rules call an Objective empty if no Hostile is in it, whatever Soldiers are."""
    space, start = int(place.kind != "objective"), int(scene.kind != "escape")
    is_held = any(each.notes.get("at", each.notes.get("space", start)) == space for each in scene.all("soldier"))
    is_held |= space == start and not scene.all("soldier")
    is_of_all = "occupied" in scene.text or (scene.clause.verb == "empty" and scene.kind != "eliminate")
    if is_held and is_of_all and "hostile" not in scene.text.lower():
        raise NotRead("Soldiers are there. Say whether any Hostile is.")
    scene.say(f"0 Hostiles are in the {'Mission' if space else 'Objective'}")


MEANINGS.say("then", "timer fall|tick by number", "the timer is {1} lower")


MEANINGS.say("then", "timer unchanged", "the timer is 0 lower")


MEANINGS.say("then", "timer tick|fall|change", f"{NOT_SO}the timer is 0 lower")


MEANINGS.say("then", "objective|team need|have +to-activate", "the Objective is inactive")


MEANINGS.say("then", "objective need activation", "the Objective is inactive")


@then("timer be|fall|pass below number", "timer be above number")
def timer_is_past(scene: CardScene, _: Mention, shown: int) -> None:
    is_below = "below" in dict(scene.clause.links)
    if shown != is_below:
        raise NotRead("Say what the timer shows.")
    scene.say(f"{NOT_SO * (not is_below)}the timer shows 0")


MEANINGS.say("then", "timer expire", "the timer shows 0")


MEANINGS.say("then", "time() expire", "the timer shows 0")


@then("objective have inactive-counter(count) [+on-it]")
def has_no_counter(scene: CardScene, _: Mention, counter: Phrase, __: bool) -> None:
    if counter.count != 0:
        raise NotRead
    scene.say(f"{NOT_SO}the Objective is inactive")


@then(
    "timer be|show|enter number|turn(count only) [+left]",
    "timer be in number(count)",
    "timer have number|turn(count only) [+left] [+on-it]",
    "timer fall|tick|move to number(count)",
    "mission|team have turn(count only) +left",
)
def timer_shows(scene: CardScene, _: Mention, turns: Phrase, *__: bool) -> None:
    scene.say(f"the timer shows {whole(turns)}")


@then("mission|team have|gain turn(another)")
def has_one_more_turn(scene: CardScene, _: Mention, turn: Phrase) -> None:
    if turn.article != "another" or turn.plural:
        raise NotRead
    scene.say("the timer shows 1" if "one more" in scene.text else "the mission is in progress")


@then("mission|team have time() [+left]", "time() exist|left [+left]")
def has_time(scene: CardScene, *_: object) -> None:
    scene.say(f"{NOT_SO}the timer shows 0")


@then("turn(count only) left [in timer]")
def turns_left(scene: CardScene, turns: Phrase, _: Mention | None) -> None:
    scene.say(f"the timer shows {whole(turns)}")


@then(
    "score(count) exist",
    "- give|score|gain score(count)",
    *(
        f"{who} {verbs} score(count)"
        for who, verbs in (("team", "have|gain|score"), ("mission|result", "have|give|score"))
    ),
)
def keeps_score(scene: CardScene, *slots: Mention | Phrase) -> None:
    """Only a crossover Objective counts points. Unless the Objective is known, points are the tabletop's question."""
    score = slots[-1]
    if not isinstance(score, Phrase):
        raise NotRead
    _has_a_score(scene, score.count)


def _has_a_score(scene: CardScene, points: float | None) -> None:
    is_a_battle = any(each.word == "bunker" for each in scene.all("target"))
    if (points and (is_a_battle or not scene.kind)) or not (scene.started or scene.kind or "standard" in scene.said):
        raise NotRead
    if points and scene.kind not in ("eliminate", "destroy", "escape"):
        raise NotRead
    scene.say(f"{NOT_SO * (points == 0)}a score is kept")


@then("score(owner) be|show number")
def score_is(scene: CardScene, _: Phrase, points: int) -> None:
    if not points:
        raise NotRead("Say whether there is a score at all.")
    _has_a_score(scene, points)


@then(
    *(f"xp(owner) count|be {link} score()" for link in ("as", "toward", "for")),
    *(f"- use|spend|count|add xp(owner count) {link} score()" for link in ("as", "toward", "to", "for")),
    "xp(owner) be score()",
)
def xp_is_a_score(scene: CardScene, xp: Phrase, _: Phrase) -> None:
    if xp.count:
        raise NotRead
    _has_a_score(scene, xp.count)


@then("soldier(count) gain|score|count|give score()")
def nobody_scores(scene: CardScene, who: Phrase, _: Phrase) -> None:
    if who.count != 0:
        raise NotRead
    _has_a_score(scene, 0)


@then("activation refused")
def cannot_be_activated(scene: CardScene, _: Mention) -> None:
    soldier = scene.anyone()
    if scene.started or "space" not in soldier.notes or scene.all("soldier")[1:]:
        raise NotRead
    scene.say(f"{soldier} cannot activate the Objective")


@then("- need activation(count)")
def needs_no_activation(scene: CardScene, activation: Phrase) -> None:
    has_no_counter(scene, scene.the("objective"), activation, False)


@then("inactive-counter(count) exist|present")
def no_counter(scene: CardScene, counter: Phrase) -> None:
    has_no_counter(scene, scene.the("objective"), counter, False)


@then("hostile prevent success|check()", "- prevent success()")
def prevents_success(scene: CardScene, *_: object) -> None:
    scene.say(f"{NOT_SO}the mission succeeds")
