"""Keeps track of the turn, and plays the moments that a step takes for granted."""

from typing import TYPE_CHECKING

from mission.core.gherkin_names import quote, unquote
from mission.rulebook.checking.reading.parts import NotRead, Phrase
from mission.tabletop.gherkin.place_pieces import LAST_TURNS
from mission.tabletop.gherkin.reading.missions import BOOBY, FOG, SIDELESS
from mission.tabletop.rules.dice import FIRST_LAST_ROUND

if TYPE_CHECKING:
    from mission.tabletop.gherkin.reading.table_scene import TableScene

MOST_TURNS = 20
TURN_ENDS = "the battle's turn ends"


def number_of(scene: "TableScene", turn: Phrase) -> int:
    """It is 0 for "the turn"."""
    if turn.order < 0:
        if scene.mission not in LAST_TURNS:
            raise NotRead("This mission has no fixed last turn.")
        return LAST_TURNS[scene.mission]
    if turn.number is not None and not 0 < turn.number < 1000:
        raise NotRead
    return turn.number or turn.order


def set_turn(scene: "TableScene", number: int) -> None:
    if scene.turn not in (0, number):
        raise NotRead(f"An earlier step says that it is turn {scene.turn}.")
    if not scene.turn:
        if "turn ended" in scene.said:
            raise NotRead("Say in a Given which turn it is.")
        scene.given(f"the battle is in turn {number}")
    scene.turn = number


def _starts_in(scene: "TableScene", number: int) -> bool:
    """A scenario that first names a turn in a When may start in that turn, or play up to it from the first."""
    if scene.turn or "turn ended" in scene.said or not scene.loose:
        return False
    adds_up = scene.mission not in SIDELESS and scene.all("unit") + scene.all("marker")
    if number > 1 and adds_up and not {"score red", "score blue"} & scene.said:
        return not scene.suppose(f"The Givens describe turn {number}.", "The Givens describe turn 1.")
    return True


def _passes(scene: "TableScene", turn: int, to: int) -> None:
    if scene.owed.endswith(" turns"):
        raise NotRead("An earlier step says how many turns pass. Give only one of the two.")
    scene.said |= {"turn ended", *(["several turns"] if to > max(turn, 1) else [])}
    scene.owed = "" if scene.owed in ("turn end", "turn start", "rally", "roll") else scene.owed


def end_turn(scene: "TableScene", number: int = 0) -> None:
    if number and _starts_in(scene, number):
        set_turn(scene, number)
    scene.said.discard("moved on")
    scene.said |= {"turn named"} if number else set()
    scene.turns_ended = number + 1 - (scene.turn or 1) if number else scene.turns_ended + 1
    _passes(scene, scene.turn, number)
    scene.say(f"the battle's turn {number} ends" if number else TURN_ENDS, "when")


def begin_turn(scene: "TableScene", number: int = 0) -> None:
    """Without a number, it is the next turn."""
    is_first = "turn ended" not in scene.said
    if number and is_first and (number == scene.turn or _starts_in(scene, number)):
        if scene.started:
            set_turn(scene, number - 1)
        else:
            scene.turn = number
            scene.given(f"the battle is about to begin turn {number}")
    _passes(scene, scene.turn + 1, number)
    scene.said.add("turn begun")
    scene.say(f"the battle's turn {number} begins" if number else "the battle's next turn begins", "when")


def end_game(scene: "TableScene") -> None:
    """Unless the turn is known, the Givens describe the last one."""
    is_open = scene.loose and not scene.turn and "turn ended" not in scene.said
    if is_open and scene.mission in (FOG, "hardpoint", BOOBY):
        set_turn(scene, LAST_TURNS.get(scene.mission, FIRST_LAST_ROUND))
        scene.assume(f"It is turn {scene.turn}, and the game ends with it.")
    elif is_open and scene.mission == "epic" and "last_turn" not in scene.said:
        scene.given("the battle's last turn is 1")
    scene.said |= {"game ended", "turn ended"}
    scene.owed = ""
    scene.say("the battle is played out", "when")


def reach_phase(scene: "TableScene", phase: Phrase) -> None:
    if len(phase.states) != 1 or not phase.states[0].endswith(" phase") or phase.extras() - {"states", "owner"}:
        raise NotRead
    name = phase.states[0].removesuffix(" phase")
    scene.hint(*(["epic"] if name in ("rally", "assault") else scene.missions))
    scene.owed = "" if scene.owed in ("rally", "roll") else scene.owed
    scene.said.add(f"{name} phase")
    if not scene.loose and not phase.owner:
        return scene.say(f"the battle's {name} step begins", "when")
    busy = [unit.owner for unit in scene.all("unit") if "busy" in unit.notes]
    side = scene.side_of(phase.owner) or next(iter(busy), "")
    whose = f"{side}'s" if side and name != "rally" else "its"
    return scene.say(f"the battle reaches {whose} {name} step", "when")


def take_for_granted(scene: "TableScene", moment: Phrase) -> None:
    """Reads the moment in "on turn 4", "at the start of turn 2" or "in the Rally phase"."""
    part = moment.owner if moment.kind in ("start", "end") else moment
    if part is None or part.facts or moment.facts or part.kind not in ("turn", "phase", "battle"):
        raise NotRead
    if part.kind == "battle":
        scene.owed = "game end" if moment.kind == "end" else scene.owed
    elif part.kind == "phase" and part.states == ("rally phase",):
        scene.needs("a Rally phase", "epic")
        scene.owed = "rally"
    elif part.kind == "phase" and scene.keyword == "then":
        if part.states and part.states[0] not in scene.said:
            reach_phase(scene, part)
        if moment.kind == "end":
            scene.say('the players type "next"', "when")
    elif part.kind == "phase" or part.extras() - {"number", "order"}:
        raise NotRead
    else:
        if number := number_of(scene, part):
            if scene.keyword == "when" and scene.owed == "turn end" and number == scene.turn + scene.turns_ended + 1:
                settle(scene)  # One When was at the end of a turn, and this one is in the next.
                scene.said.add("moved on")
            elif scene.keyword == "then" and "turn ended" in scene.said:
                if moment.kind != "end" or number != scene.turn + scene.turns_ended - 1 or not scene.turn:
                    raise NotRead("Play on to that turn in a When.")
            elif not (scene.turn and number == scene.turn + scene.turns_ended):
                set_turn(scene, number)
        scene.owed = {"start": "turn start", "end": "turn end"}.get(moment.kind, scene.owed)


def settle(scene: "TableScene") -> None:
    """Plays what is owed, unless a When has played it."""
    owed, scene.owed = scene.owed, ""
    scene.said |= {"no outcome"} if owed == "outcome" else set()
    if owed.endswith(" turns"):
        for _ in range(int(owed.split()[0])):
            end_turn(scene)
    if owed == "bunker roll":
        bunker = scene.last("marker")
        scene.say(f"the players type {quote(f'bunker {unquote(bunker.name)} dice {len(scene.rolls)}')}", "when")
    if owed == "roll" and scene.mission == FOG and "turn ended" in scene.said and "turn begun" not in scene.said:
        raise NotRead("The fog is rolled for as a turn begins. Say which turn begins.")
    if owed == "roll" and not {"event", "rally phase"} & scene.said:
        owed = {FOG: "turn start", "epic": "turn end", "hardpoint": "turn end", BOOBY: "turn end"}.get(
            scene.mission, ""
        )
        if scene.mission == FOG and not scene.turn and "turn ended" not in scene.said:
            scene.assume("It is the start of turn 2.")
            scene.turn = 2
    if owed == "game end" and "game ended" not in scene.said:
        end_game(scene)
    elif owed == "turn end" and (
        "moved on" in scene.said or not _just_played(scene, "ends", "played out", "captures step")
    ):
        end_turn(scene)
    elif owed == "turn start" and not _just_played(scene, "begins"):
        begin_turn(scene, 0 if "turn ended" in scene.said else scene.turn)
    elif owed == "rally" and not {"rally phase", "turn ended"} & scene.said:
        reach_phase(scene, Phrase("phase", states=("rally phase",)))


def before_a_result(scene: "TableScene") -> None:
    """A claim about who has won takes for granted the moment at which the mission decides it."""
    said = scene.said
    if not scene.loose or "game ended" in said:
        return
    if scene.mission in SIDELESS:
        is_last = scene.turn in (0, LAST_TURNS[scene.mission]) and "turn ended" not in said
        if is_last or "tabled" in said:
            scene.assume("The game is played to its end.")
            said.add("end implied")
            end_game(scene)
    elif scene.mission and not scene.started and {"score red", "score blue"} & said:
        raise NotRead("Say in a When what happens, such as that the phase or the round ends.")
    elif scene.mission == "hardpoint" and "scored" in said and not {"phase ended", "turn ended"} & said:
        said.add("phase ended")
        if scene.suppose("The phase has not ended.", "The phase has ended."):
            scene.say('the players type "next"', "when")


def _just_played(scene: "TableScene", *endings: str) -> bool:
    """Whether the latest run of Whens has played such a moment."""
    played = [step for step in scene.steps if step.keyword != "given"]
    while played and played[-1].keyword == "then":
        played.pop()
    while played and played[-1].keyword == "when":
        if (text := played.pop().text).startswith("the battle") and text.endswith(endings):
            return True
    return False
