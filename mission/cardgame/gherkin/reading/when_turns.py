"""What Whens say of the start of the game and the passing of turns."""

from functools import partial

from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import MOST_TIMES
from mission.rulebook.checking.reading.parts import NotRead, Phrase, whole
from mission.rulebook.checking.reading.scene import Mention

MEANINGS = Meanings()
when = partial(MEANINGS.of, "when")


@when(
    "mission|escape|setup start",
    "setup end|over|complete",
    "team start [mission|escape]",
    "[team] end|complete setup",
    "- start mission|escape",
    "- add soldier(every)",
    "- add objective",
    "soldier(every) start mission|escape",
)
def game_starts(scene: CardScene, *pieces: Mention | Phrase | None) -> None:
    if any(isinstance(each, Phrase) and not (each.plural or each.extras()) for each in pieces):
        raise NotRead
    if any(piece and piece.kind == "escape" for piece in pieces):
        scene.set_kind("escape")
    scene.said.add("start")
    scene.clause = scene.clause._replace(verb="start")
    scene.say("the mission is set up")


def _ends(scene: CardScene, part: str) -> None:
    """ "At the end of the turn" ends it, unless a step of its own does that too."""
    implied = "implied" in scene.clause.manners
    last = next((step.text.lower() for step in reversed(scene.steps) if step.keyword == "when"), "")
    if last in ("the soldier turn ends", "the turn ends") and (implied or "implied end" in scene.said):
        return scene.said.discard("implied end")
    scene.said |= {"implied end"} if implied else set()
    scene.said.add("turn ended")
    scene.said.discard("hostile turn")
    return scene.say(f"the {part.capitalize() if part != 'turn' else part} ends")


@when("soldier-turn|hostile-turn end|over|complete", "[team] end|complete|play soldier-turn|hostile-turn")
def part_ends(scene: CardScene, *pieces: Mention) -> None:
    _ends(scene, pieces[-1].kind)


@when("soldier-turn|turn() end +implied")
def implied_end(scene: CardScene, part: Phrase, _: bool) -> None:
    _ends(scene, part.kind)


@when("[team] check check", "check check", "- check objective [for check]", "check arrive", "- enter check")
def is_checked(scene: CardScene, *_: Mention | None) -> None:
    if scene.kind in ("destroy", "escape"):
        return  # These are checked after every Action.
    if scene.kind not in ("", "eliminate"):
        raise NotRead
    scene.clause = scene.clause._replace(manners=frozenset(["implied"]))
    _ends(scene, "soldier turn")


@when("soldier(every) end soldier-turn", "soldier(every) end turn()", "team end turn()")
def all_end(scene: CardScene, who: Phrase | Mention, _: object) -> None:
    if isinstance(who, Phrase) and not (who.plural or who.article == "every"):
        raise NotRead
    _ends(scene, "soldier turn")


@when("hostile() end turn(owner)", "hostile() end soldier-turn")
def hostiles_end(scene: CardScene, who: Phrase, turn: Phrase | Mention) -> None:
    if not who.plural:
        raise NotRead
    _ends(scene, "hostile turn")


@when("team end turn(owner)", "soldier end soldier-turn", "soldier end turn()")
def someone_ends(scene: CardScene, who: Mention, turn: Phrase | Mention) -> None:
    _ends(scene, "soldier turn")


@when("turn(number order) end|over|complete|pass")
def turn_ends(scene: CardScene, turn: Phrase) -> None:
    if turn.plural or turn.order < 0:
        raise NotRead
    if turn.number or turn.order:
        scene.say(f"turn {turn.number or turn.order} begins")
    _ends(scene, "turn")


@when("team|mission move to end(owner)")
@when("- enter end(owner)", "team|mission enter end(owner)", "end(owner) arrive", "- check end(owner)")
def end_is_reached(scene: CardScene, *slots: Mention | Phrase) -> None:
    owner = slots[-1].owner if isinstance(slots[-1], Phrase) else None
    part = owner and scene.restate(owner)
    if not part or part.extras() or part.kind not in ("turn", "soldier turn", "hostile turn"):
        raise NotRead
    _ends(scene, part.kind)


@when("turn(count another) pass")
def turns_pass(scene: CardScene, turns: Phrase) -> None:
    if turns.plural and turns.count is None:
        raise NotRead
    scene.said.add("turn ended")
    scene.say(f"{1 if turns.count is None else whole(turns)} turns pass")


@when("team play|complete|end turn(count another)")
def turns_are_played(scene: CardScene, _: Mention, turns: Phrase) -> None:
    if turns.count is None:
        raise NotRead
    turns_pass(scene, turns)


@when("turn(number order states another) start")
def turn_begins(scene: CardScene, turn: Phrase) -> None:
    if turn.states in (("next",), ("new",)) or turn.article == "another":
        return scene.say("the next turn begins")
    if turn.states or (turn.number or turn.order) < 1:
        raise NotRead
    return scene.say(f"turn {turn.number or turn.order} begins")


@when("objective|mission not complete|won")
def is_unfinished(scene: CardScene, _: Mention) -> None:
    """It is so unless a step has done what the Objective asks."""
    if any(each.gone for each in scene.pieces if each.kind != "soldier") or scene.kind == "escape":
        raise NotRead
    scene.said.add("unfinished")


@when("soldier-turn start")
def soldier_turn_begins(scene: CardScene, _: Mention) -> None:
    if scene.started or scene.suppose("The first Soldier turn is meant.", "The next Soldier turn is meant."):
        scene.say("the next turn begins")
    else:
        scene.say("turn 1 begins")


@when("hostile-turn start")
def hostile_turn_begins(scene: CardScene, _: Mention) -> None:
    scene.said.add("hostile turn")
    scene.say("the reinforce step begins")


@when(
    "timer tick|fall [by number]",
    "[team] tick timer [by number]",
    "timer-step end|over|complete|pass|check|arrive",
    "[team] complete|check timer-step",
)
def timer_advances(scene: CardScene, *slots: Mention | int | None) -> None:
    if isinstance(slots[-1], float):
        raise NotRead
    turns = slots[-1] if isinstance(slots[-1], int) else 1
    scene.said |= {"turn ended", "unfinished"}
    if not 0 < turns <= MOST_TIMES:
        raise NotRead(f"The timer can advance from 1 to {MOST_TIMES} times in one step.")
    for _ in range(turns):
        scene.say("the timer advances")


@when(
    "- tick turn(count) [in timer]",
    "- tick|mark|take|remove turn(count) from timer",
    "timer tick|lose turn|number(count)",
)
def turns_are_marked_off(scene: CardScene, *slots: Phrase | Mention | None) -> None:
    turns = next(each for each in slots if isinstance(each, Phrase))
    timer_advances(scene, 1 if turns.article == "a" else whole(turns))


@when("timer tick|fall by turn|space(count)", "timer tick|fall space(count)", "- tick timer by turn|space(count)")
def timer_moves_by(scene: CardScene, timer: Mention, turns: Phrase) -> None:
    turns_are_marked_off(scene, timer, turns)


@when("timer expire", "time() expire", "team expire")
def time_runs_out(scene: CardScene, _: object) -> None:
    _runs_down_to(scene, 0)


def _runs_down_to(scene: CardScene, shown: int) -> None:
    if "timer" not in scene.said:
        scene.assume(f"The timer shows {shown + 1}.")
        scene.given(f"the timer shows {shown + 1}")
        scene.said.add("timer")
    said = [step.text.split()[-1] for step in scene.steps if step.text.lower().startswith("the timer shows")]
    if not said or not said[-1].isdigit() or "turn ended" in scene.said or int(said[-1]) <= shown:
        raise NotRead("Say how many times the timer advances.")
    timer_advances(scene, int(said[-1]) - shown)


@when("timer enter|hit number", "timer fall|tick|move to number")
def timer_reaches(scene: CardScene, _: Mention, shown: int) -> None:
    _runs_down_to(scene, shown)


@when("timer fall|tick|pass|move below number")
def timer_passes(scene: CardScene, timer: Mention, shown: int) -> None:
    timer_reaches(scene, timer, shown - 1)


MEANINGS.say("when", "team concede [mission]", 'the move "concede" is played')
