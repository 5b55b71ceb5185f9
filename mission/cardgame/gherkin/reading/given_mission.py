"""What Givens say of the mission, the timer and the Objective."""

from functools import partial

from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.cardgame.gherkin.reading.slots import MISSION
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import describe
from mission.rulebook.checking.reading.parts import NotRead, Phrase, Statement, whole
from mission.rulebook.checking.reading.scene import Mention

MEANINGS = Meanings()
given = partial(MEANINGS.of, "given")


@given("escape exist", "[team] choose|play escape", "team check escape")
def an_escape(scene: CardScene, *_: Mention | None) -> None:
    scene.set_kind("escape")


@given(
    "mission|objective|team|timer exist",
    "mission|objective standard",
    "mission not over",
    "[team] play mission|objective",
    "objective present",
    "[team] choose mission|objective",
)
def goes_without_saying(scene: CardScene, *_: object) -> None:
    """The pieces' own descriptions say all that there is."""
    scene.said |= {"standard"} if scene.clause.verb == "standard" else set()


@given("team|soldier be in mission|escape(states facts)")
def on_a_mission(scene: CardScene, _: Mention, mission: Phrase) -> None:
    if not (mission.states or mission.kind == "escape"):
        raise NotRead
    describe(scene, Statement(mission, "exist"))


@given("mission new", "mission start", "team start mission", "- start mission", "setup over|complete")
def at_the_start(scene: CardScene, *_: Mention) -> None:
    scene.said.add("start")


@given("mission|objective eliminate|destroy|escape [+must]")
def of_a_kind(scene: CardScene, *_: object) -> None:
    scene.set_kind(scene.clause.verb)


@given("objective|mission kill hostile(every states) +must")
def is_to_eliminate(scene: CardScene, _: Mention, hostiles: Phrase, *__: bool) -> None:
    if set(hostiles.states) - {"marked", "objective hostile"} or not (hostiles.plural or hostiles.article == "every"):
        raise NotRead
    scene.set_kind("eliminate")


@given(
    "eliminate-objective() exist",
    "objective|mission be|have|say|need eliminate-objective()",
    "team play eliminate-objective()",
    "eliminate-objective() be objective|mission",
)
def eliminates(scene: CardScene, *_: object) -> None:
    scene.set_kind("eliminate")


@given("soldier check escape")
def make_an_escape(scene: CardScene, *_: Mention) -> None:
    scene.set_kind("escape")
    scene.said.add("whole team")


@given("team escape")
def are_escaping(scene: CardScene, _: Mention) -> None:
    if scene.clause.past:
        raise NotRead
    scene.set_kind("escape")


@given(
    "timer not tick",
    "timer not expire",
    "timer-step not happen|check|end|over",
    "- not enter timer-step",
    "team not enter timer-step",
    "soldier-turn not end",
    "turn() not end|over",
)
def has_not_happened(scene: CardScene, _: object) -> None:
    """Nothing has, until a When plays it."""


@given("mission|objective be mission|objective|escape", f"{MISSION} have objective|team")
def is_described(scene: CardScene, _: Mention, other: Mention) -> None:
    if other.kind == "escape":
        scene.set_kind("escape")


@given("objective|mission not complete|won", "team not complete|end objective|mission", "objective not over")
def unfinished(scene: CardScene, *_: object) -> None:
    scene.said.add("unfinished")


@given("soldier-turn exist", "soldier-turn not over")
def soldier_turn(scene: CardScene, _: Mention) -> None:
    """A scenario begins in the Soldier turn."""


@given("hostile-turn exist", "hostile-turn not over", "soldier-turn not exist")
def hostile_turn(scene: CardScene, _: Mention) -> None:
    scene.said.add("hostile turn")
    scene.say("play reaches the reinforce step", "when")


@given("turn(number order) exist", "turn(number order) not over")
def it_is_turn(scene: CardScene, turn: Phrase) -> None:
    if turn.order < 0:
        return _timer(scene, Phrase(count=1))
    if not (turn.number or turn.order):
        raise NotRead
    scene.said |= {"later turn"} if (turn.number or turn.order) > 1 else set()
    return scene.given(f"it is turn {turn.number or turn.order}")


@given("mission|team be in turn(number order)")
def is_in_turn(scene: CardScene, _: Mention, turn: Phrase) -> None:
    it_is_turn(scene, turn)


def _timer(scene: CardScene, turns: Phrase) -> None:
    scene.said |= {"timer", "timer by parts"}
    scene.mention(scene.the("timer"))
    scene.given(f"the timer shows {whole(turns)}")


@given(
    "timer be|show number|turn(count only) [+left]",
    "timer be in number|turn(count only)",
    "timer have number|turn(count only) [+left] [+to-go] [+on-it]",
    "timer fall|tick to number(count)",
    "mission|team have turn(count only) +left",
    "mission|team have turn(count only) +to-go",
)
def timer_shows(scene: CardScene, _: Mention, turns: Phrase, *__: bool) -> None:
    _timer(scene, turns)


@given("team|mission have number|turn(count only) in timer [+left]", "team start with number|turn(count) in timer")
def has_on_the_timer(scene: CardScene, _: Mention, turns: Phrase, *__: object) -> None:
    _timer(scene, turns)


@given("timer be in turn|space(order owner)")
def timer_is_at_its_last(scene: CardScene, _: Mention, turn: Phrase) -> None:
    if turn.order >= 0:
        raise NotRead
    _timer(scene, Phrase(count=1))


@given("turn(count only) be in timer", "turn(count only) left [in timer]")
def turns_left(scene: CardScene, turns: Phrase, _: Mention | None) -> None:
    _timer(scene, turns)


@given("mission have turn|time(count)")
def mission_time(scene: CardScene, _: Mention, turns: Phrase) -> None:
    scene.said.add("timer")
    scene.given(f"a mission with {whole(turns)} turns")


@given("objective active|inactive", "objective not active|inactive")
def phase(scene: CardScene, _: Mention) -> None:
    scene.set_phase("active" if (scene.clause.verb == "active") != scene.clause.negated else "inactive")


@given("objective have inactive-counter [+on-it]", "inactive-counter be in objective", "inactive-counter present")
def has_its_counter(scene: CardScene, *_: object) -> None:
    scene.set_phase("inactive")


@given("objective not have inactive-counter [+on-it]", "inactive-counter removed", "inactive-counter not present")
def has_no_counter(scene: CardScene, *_: object) -> None:
    scene.set_phase("active")


@given("soldier(count) activate objective")
def nobody_has_activated(scene: CardScene, who: Phrase, _: Mention) -> None:
    if who.count != 0:
        raise NotRead
    scene.set_phase("inactive")


@given("team|soldier activate objective", "team|soldier not activate objective")
def has_activated(scene: CardScene, who: Mention, _: Mention) -> None:
    scene.set_phase("inactive" if scene.clause.negated else "active")
    if who.kind == "soldier" and not scene.clause.negated:
        who.notes.setdefault("wish", -1)


@given("objective be in space(number)")
def objective_space(scene: CardScene, _: Mention, space: Phrase) -> None:
    if space.number is None:
        raise NotRead
    scene.said.add("route")
    scene.given(f"the Objective is in space {space.number}")
