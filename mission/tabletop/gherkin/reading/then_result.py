"""What Thens say of the turn, the dice and the result."""

from functools import partial

from mission.core.gherkin_names import quote
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import find
from mission.rulebook.checking.reading.parts import NotRead, Phrase, whole
from mission.rulebook.checking.reading.scene import Mention
from mission.tabletop.gherkin.reading import turns
from mission.tabletop.gherkin.reading.missions import BOOBY, FOG, SKIRMISHES, enemy, stated_amount
from mission.tabletop.gherkin.reading.table_scene import TableScene

MEANINGS = Meanings()
then = partial(MEANINGS.of, "then")
TURN = "turn(number order states another count)"
GRADE = "grade|victory|tie(only)"


def _goes_on(scene: TableScene, true: bool) -> None:
    if "end implied" in scene.said:
        raise NotRead("An earlier Then takes the end of the game for granted. Say in a When that it ends.")
    scene.said.add("result")
    scene.claim("the battle goes on" if true else "the battle is over")


@then("battle over|end", "battle be in end()")
def is_over(scene: TableScene, *_: Mention | Phrase) -> None:
    _goes_on(scene, False)


@then(
    "battle not over|end",
    "battle|side continue",
    "side can continue [battle] [for grade()]",
    "side can play",
    "battle linger",
)
def goes_on(scene: TableScene, *_: Mention | Phrase | None) -> None:
    _goes_on(scene, not (scene.clause.mood and scene.clause.negated))


@then("side not can continue [battle]")
def must_stop(scene: TableScene, *_: Mention | None) -> None:
    _goes_on(scene, False)


@then(
    f"[side] play|start {TURN}",
    f"{TURN} start|exist|follow",
    f"battle be|continue in {TURN}",
    f"battle continue|move to {TURN}",
    f"battle continue for {TURN}",
    f"battle continue with {TURN}",
    f"battle reach {TURN}",
)
def turn_is_played(scene: TableScene, *slots: Mention | Phrase | None) -> None:
    turn = slots[-1]
    assert isinstance(turn, Phrase)
    if number := turns.number_of(scene, turn):
        scene.said.add("result")
        return scene.claim(f"the battle has reached turn {number}", turn.count != 0)
    if "turn ended" not in scene.said or not (turn.states or turn.article == "another" or turn.count == 0):
        raise NotRead
    return _goes_on(scene, turn.count != 0)


@then("battle last turn(count)", "battle last for turn(count)", "battle have turn(count)")
def lasts(scene: TableScene, _: Mention, many: Phrase) -> None:
    scene.claim(f"the battle lasts {whole(many)} turns")


@then("- have limit(count)", "battle have limit(count facts)", "limit() be points(count)")
def limit_is(scene: TableScene, *slots: Mention | Phrase) -> None:
    assert isinstance(slots[-1], Phrase)
    scene.said.add("change")
    scene.claim(f"the battle's points limit is {stated_amount(slots[-1])}")


def _result(scene: TableScene, side: str, grade: Phrase | None) -> None:
    scene.said.add("result")
    words = grade.word.replace("win", "victory").removesuffix(" victory" * ("massacre" in grade.word)) if grade else ""
    if grade and grade.kind == "grade":
        scene.needs("degrees of victory", FOG)
        scene.claim(f"the battle is won by {side}: {words}" if side else f"the battle's grade is {words}")
    elif grade and grade.kind == "tie":
        scene.claim("the battle is drawn")
    elif side:
        scene.claim(f"the battle is won by {side}{': points limit' * bool(grade and grade.kind == 'limit')}")
    else:
        raise NotRead


@then(
    f"side win|gain|have {GRADE}",
    *(f"side win [battle] {link} grade|limit()" for link in ("with", "by", "in")),
    "side win [battle]",
    "side win grade() in points()",
    "side win|gain|have grade() +and-no-more",
    "side be winner",
    "side win [battle] in points()",
)
def wins(scene: TableScene, side: Mention, *slots: Mention | Phrase | bool | None) -> None:
    grade = next((each for each in slots if isinstance(each, Phrase)), None)
    if grade and grade.kind == "points" and scene.mission == FOG and grade.word != "kills":
        raise NotRead
    if grade and grade.word == "kills":
        grade = Phrase("grade", "minor victory")
    _result(scene, side.name, grade)


@then("side win number to number", "side win [battle] by number to number")
def wins_by(scene: TableScene, side: Mention, *slots: Mention | int | None) -> None:
    own, other = slots[-2:]
    if scene.mission not in SKIRMISHES or not (isinstance(own, int) and isinstance(other, int)):
        raise NotRead
    _result(scene, side.name, None)
    scene.said.add("total")
    scene.claim(f"the score is {own} to {other}" if side.name == "red" else f"the score is {other} to {own}")


@then("winner(count) exist")
def nobody_wins(scene: TableScene, winner: Phrase) -> None:
    if winner.count != 0:
        raise NotRead
    scene.said.add("result")
    for side in scene.all("side"):
        scene.claim(f"the battle is won by {side}", False)


@then("winner be side", "victory() be|move to side")
def winner_is(scene: TableScene, _: Mention | Phrase, side: Mention) -> None:
    _result(scene, side.name, None)


@then("side lose [battle]", f"side suffer {GRADE}")
def loses(scene: TableScene, side: Mention, how: Mention | Phrase | None) -> None:
    if isinstance(how, Phrase) and how.word != "massacre":
        raise NotRead
    _result(scene, enemy(side.name), how if isinstance(how, Phrase) else None)


@then(
    "result|battle be grade|victory|tie(owner) [for side]",
    "result|battle be grade|victory(owner) to side",
    "result|battle be grade(owner) [for side] +and-no-more",
    "battle end in grade|victory|tie(owner) [for side]",
    "battle end as grade|victory|tie(owner) [for side]",
    "battle end with grade|victory|tie(owner) [for side]",
)
def result_is(scene: TableScene, _: Mention, grade: Phrase, side: Mention | None, __: bool = False) -> None:
    if grade.kind == "tie" and (side or grade.owner):
        raise NotRead
    _result(scene, side.name if side else scene.side_of(grade), grade)


@then("grade|victory|tie(owner facts) exist")
def there_is_a_result(scene: TableScene, grade: Phrase) -> None:
    side = scene.side_of(grade)
    for fact in grade.facts:
        if side or fact.verb != "be" or fact.object or [link for link, _ in fact.links] not in (["for"], ["to"]):
            raise NotRead
        side = find(scene, fact.links[0][1], "side")[0].name
    _result(scene, side, grade)


@then("battle|result tied", "side(every count) draw|tied", "- draw battle")
def is_drawn(scene: TableScene, *_: Mention | Phrase) -> None:
    _result(scene, "", Phrase("tie", "tie"))


@then(
    "roll(count states facts) exist",
    "[side] make|roll|need roll(count states) [for fog|quarter|points(every states)] [+to-end] [+to-defuse]",
    "side roll [for fog|quarter|points(every states)] [+to-end] [+to-defuse]",
)
def is_rolled(scene: TableScene, *slots: Mention | Phrase | bool | None) -> None:
    roll = next((each for each in slots if isinstance(each, Phrase) and each.kind == "roll"), Phrase("roll", "roll"))
    if roll.facts or not scene.started:
        raise NotRead
    cause = next((each for each in slots if isinstance(each, Phrase) and each.kind == "quarter"), None)
    if cause and cause.article == "every" and roll.count != 0:
        roll = roll._replace(count=(roll.count or 1) * sum("foggy" in each.states for each in scene.all("quarter")))
    if roll.count and scene.mission == BOOBY:
        raise NotRead  # There, it is the dice of one roll that are counted.
    die = f"{whole(roll) if roll.count else 'a'} {roll.word[:2].upper() if roll.word[:2] in ('d3', 'd6') else 'roll'}"
    scene.claim(f"the mission has called for {die}", roll.count != 0)


@then("setup not refused")
def set_up_is_legal(scene: TableScene, _: Mention) -> None:
    if scene.started or any("placed" in each.notes for each in scene.all("marker")):
        raise NotRead  # It is then the placement that is judged.
    scene.claim("the battle's set-up is legal")


MEANINGS.say("then", "setup refused because-of rule", "the battle's set-up is refused under {1}")
MEANINGS.say("then", "setup warned because-of rule", "the battle's set-up is warned under {1}")


@then("log say quotation(name)")
def log_says(scene: TableScene, _: Mention, words: Phrase) -> None:
    scene.claim(f"the referee says {quote(words.name)}")
