"""What Thens say of the result, the Objective and the timer."""

from functools import partial

from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.cardgame.gherkin.reading.slots import (
    MISSION,
    whole,
)
from mission.rulebook.checking.common_steps import NOT_SO
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.parts import NotRead, Phrase
from mission.rulebook.checking.reading.scene import Mention

MEANINGS = Meanings()
then = partial(MEANINGS.of, "then")


@then(f"{MISSION} won|succeed|complete|win [because-of rule]", "team won|succeed|win [because-of rule]")
def succeeds(scene: CardScene, _: Mention, rule: str | None) -> None:
    scene.say(f"the mission succeeds{f' because of {rule}' if rule else ''}")


@then(f"{MISSION}|team lost|fail|lose [because-of rule]")
def fails(scene: CardScene, _: Mention, rule: str | None) -> None:
    scene.say(f"the mission fails{f' because of {rule}' if rule else ''}")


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


MEANINGS.say("then", "objective active", f"{NOT_SO}the Objective is inactive")


for _frame in (
    "objective have inactive-counter [+on-it]",
    "inactive-counter be|left in objective",
    "inactive-counter present|left|exist",
):
    MEANINGS.say("then", _frame, "the Objective is inactive")


for _frame in ("inactive-counter removed [from objective]", "objective lose inactive-counter"):
    MEANINGS.say("then", _frame, f"{NOT_SO}the Objective is inactive")


MEANINGS.say("then", "objective destroyed", "every target is destroyed")


MEANINGS.say("then", "inactive-counter come-off", f"{NOT_SO}the Objective is inactive")


MEANINGS.say("then", "objective keep inactive-counter", "the Objective is inactive")


MEANINGS.say("then", "team complete objective", "the Objective is complete")


MEANINGS.say("then", "objective clear|empty", "0 Hostiles are in the Objective")


MEANINGS.say("then", "mission-card clear|empty", "0 Hostiles are in the Mission")


MEANINGS.say("then", "timer fall by number", "the timer is {1} lower")


MEANINGS.say("then", "timer unchanged", "the timer is 0 lower")


MEANINGS.say("then", "timer tick", "the timer is 1 lower")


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
    """Only a crossover Objective counts points. Any number of them but 0 is the tabletop's question."""
    score = slots[-1]
    if not isinstance(score, Phrase) or score.count or not (scene.started or scene.kind):
        raise NotRead
    scene.say(f"{NOT_SO * (score.count == 0)}a score is kept")


@then("activation refused")
def cannot_be_activated(scene: CardScene, _: Mention) -> None:
    soldier = scene.anyone()
    if scene.started or "space" not in soldier.notes or scene.all("soldier")[1:]:
        raise NotRead
    scene.say(f"{soldier} cannot activate the Objective")


@then("- use|spend row(number)", "row(number) use")
def row_is_used(scene: CardScene, row: Phrase) -> None:
    drawn_from_row(scene, Phrase("hostile"), row)


@then("inactive-counter(count) exist|present")
def no_counter(scene: CardScene, counter: Phrase) -> None:
    has_no_counter(scene, scene.the("objective"), counter, False)


@then(*(f"hostile(states every) drawn {link} row(number)" for link in ("with", "from", "in", "for")))
def drawn_from_row(scene: CardScene, group: Phrase, row: Phrase) -> None:
    if row.number is None or set(group.states) - {"objective hostile"} or "row" not in scene.the("team").notes:
        raise NotRead
    scene.activate_first()
    scene.say(f"the Objective's Hostiles were drawn from row {row.number}")


@then("hostile prevent success|check()", "- prevent success()")
def prevents_success(scene: CardScene, *_: object) -> None:
    scene.say(f"{NOT_SO}the mission succeeds")
