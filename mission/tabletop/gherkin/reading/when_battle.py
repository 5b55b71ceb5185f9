"""What Whens say of the passing of turns, the dice and the score."""

import re
from functools import partial

from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import describe, find
from mission.rulebook.checking.reading.parts import NotRead, Phrase, whole
from mission.rulebook.checking.reading.references import bound
from mission.rulebook.checking.reading.scene import Mention
from mission.tabletop.gherkin.reading import turns
from mission.tabletop.gherkin.reading.missions import BOOBY, FOG, SIDELESS, SKIRMISHES
from mission.tabletop.gherkin.reading.table_scene import TableScene

MEANINGS = Meanings()
when = partial(MEANINGS.of, "when")
TURN = "turn(number order states another)"
PHASE = "phase(states owner)"
ROLL = "roll(states owner order every count)"
FACES = "number(count more)"
CAUSE = "marker|quarter|fog|points|battle(every name number order owner states another piece count)"


@when(
    "battle start",
    "setup end|over",
    "battle be",
    "- place battle|table",
    "[side] place marker(every)",
    "side start battle",
)
def game_starts(scene: TableScene, *slots: Mention | Phrase | None) -> None:
    if scene.started or any(isinstance(each, Phrase) and not each.plural for each in slots):
        raise NotRead
    turns.set_turn(scene, 1)


@when(f"{TURN} end|over", f"[side] end|play {TURN}", f"- count {TURN}")
def turn_ends(scene: TableScene, *slots: Mention | Phrase | None) -> None:
    turn = slots[-1]
    assert isinstance(turn, Phrase)
    if turn.plural or (len(slots) > 1 and slots[0] and scene.missions & set(SIDELESS)):
        raise NotRead
    is_next = set(turn.states) - {"current"} and "turn ended" not in scene.said
    if is_next and scene.suppose("'The next turn' is the one in play.", "'The next turn' follows the one in play."):
        turns.end_turn(scene)
    turns.end_turn(scene, turns.number_of(scene, turn))


@when("turn(count another) succeed|end|over", "- play turn(count)")
def turns_pass(scene: TableScene, many: Phrase) -> None:
    if not 0 < (count := 1 if many.count is None and not many.plural else whole(many)) <= turns.MOST_TURNS:
        raise NotRead
    for _ in range(count):
        turns.end_turn(scene)


@when(f"{TURN} start", f"[side] start {TURN}", f"battle reach {TURN}", f"- reach {TURN}")
def turn_begins(scene: TableScene, *slots: Mention | Phrase | None) -> None:
    turn = slots[-1]
    assert isinstance(turn, Phrase)
    number = turns.number_of(scene, turn)
    if not (number or turn.states or turn.article in ("a", "another") or "turn ended" in scene.said):
        if not (number := scene.turn):
            raise NotRead("Say which turn begins.")
    elif not number and not scene.turn and scene.mission == FOG and scene.loose and "turn ended" not in scene.said:
        scene.said.add("any turn")
    turns.begin_turn(scene, number)


@when("battle end|over", "[side] end battle", "- play-out battle", "battle count")
def game_ends(scene: TableScene, *_: Mention | None) -> None:
    if "game ended" not in scene.said:
        turns.end_game(scene)


@when("[side] count result|winner|victory()")
def result_is_worked_out(scene: TableScene, *_: Mention | Phrase | None) -> None:
    if scene.mission in SIDELESS or "game ended" in scene.said:
        return game_ends(scene)
    if scene.mission not in ("assault", "slayer"):
        raise NotRead("Say whether the phase, the turn or the game ends.")
    return scene.say('the players type "next"')


@when("fog|quarter clear")
def fog_clears(scene: TableScene, where: Mention) -> None:
    if scene.started:
        raise NotRead("Say in a Given that the fog has cleared, or give the roll that clears it.")
    describe(scene, scene.clause._replace(subject=bound(scene, where)))


@when("- reach start|end(owner)", "battle reach start|end(owner)", "start|end(owner) land|move")
def moment_comes(scene: TableScene, *slots: Mention | Phrase) -> None:
    assert isinstance(slots[-1], Phrase)
    turns.take_for_granted(scene, slots[-1])
    turns.settle(scene)


@when("[side] count points|marker|control(states)", "points() count")
def is_counted(scene: TableScene, *slots: Mention | Phrase | None) -> None:
    what = slots[-1]
    assert isinstance(what, Phrase)
    if set(what.states) - {"end of turn", "bonus"} or not (
        what.plural or what.kind == "control" or what.word in ("morale", "VP")
    ):
        raise NotRead
    if scene.clause.subject and scene.clause.subject.kind == "side" and " score" in scene.text:
        raise NotRead  # "Red scores points" is no moment.
    scene.owed = "game end" if scene.missions <= set(SIDELESS) else "turn end"


@when("[side] count marker")
def is_checked(scene: TableScene, *_: Mention | None) -> None:
    if scene.clause.subject and " score" in scene.text:
        raise NotRead
    scene.owed = scene.owed or ("game end" if scene.missions <= set(SIDELESS) else "turn end")


@when(f"{PHASE} start|land|move", f"[side|battle] reach|start|enter|play|count {PHASE}", f"{PHASE} exist")
def phase_begins(scene: TableScene, *slots: Mention | Phrase | None) -> None:
    assert isinstance(slots[-1], Phrase)
    turns.reach_phase(scene, slots[-1])


@when(f"{PHASE} end|over", f"[side] end {PHASE}")
def phase_ends(scene: TableScene, *slots: Mention | Phrase | None) -> None:
    phase = slots[-1]
    assert isinstance(phase, Phrase)
    is_any = scene.missions <= set(SKIRMISHES) and phase.states != ("scoring phase",)
    if phase.states not in ((), ("current",)) and not is_any:
        if phase.states[0] not in scene.said:
            turns.reach_phase(scene, phase)
        if phase.states == ("rally phase",):
            return
    if is_any and scene.loose and "phase ended" in scene.said:
        raise NotRead("How many phases a round has depends on the squads. Say that the round ends.")
    scene.said.add("phase ended")
    scene.say('the players type "next"')


def _purpose(scene: TableScene, roll: Phrase | None, cause: Phrase | None) -> str:
    manners, states = scene.clause.manners, roll.states if roll else ()
    said = {each.removeprefix("for ") for each in states if each.startswith("for ")}
    said |= {"defusing"} if "to defuse" in manners or "defusing" in dict(scene.clause.links) else set()
    said |= {"ending"} if "to end" in manners else set()
    said |= (
        {{"quarter": "fog", "fog": "fog", "points": "morale", "battle": "ending"}.get(cause.kind, "")}
        if cause
        else set()
    )
    if len(said - {""}) > 1 or set(states) - {f"for {each}" for each in said} - {"next", "d3", "d6"}:
        raise NotRead
    if said - {""}:
        return (said - {""}).pop()
    is_busy = any(each.notes.keys() & {"busy", "number"} for each in scene.pieces) and "turn ended" not in scene.said
    usual = {"epic": "morale", "hardpoint": "ending", FOG: "fog", BOOBY: "defusing" if is_busy else "ending"}
    return "next" if scene.keyword == "given" or "attack" in scene.said else usual.get(scene.mission, "next")


@MEANINGS.of(
    "given when",
    f"[side|unit] roll {FACES} [in {ROLL}] [for {CAUSE}] [defusing marker] [+to-defuse] [+to-end]",
    f"[side|unit] roll {FACES} with {ROLL} [for {CAUSE}] [defusing marker] [+to-defuse] [+to-end]",
)
def rolls(scene: TableScene, who: Mention | None, faces: Phrase, *slots: Phrase | Mention | bool | None) -> None:
    roll, cause, trap = (*slots, None, None, None)[:3]
    assert not isinstance(roll, Mention | bool) and not isinstance(cause, Mention | bool)
    shown = [whole(each) for each in (faces.count, *faces.more)]
    if len(shown) == 1 and 0 < shown[0] < 7 and f"{shown[0]}+" in scene.text:
        shown[0] += scene.suppose(*(f"The {shown[0]}+ is a {face}." for face in range(shown[0], 7)))
    if roll and len(shown) == 1 and (roll.article == "every" or roll.count):  # As in "both rolls are 3".
        if not (roll.count or scene.mission == FOG):
            raise NotRead
        shown *= min(int(roll.count or 2), 30)
    purpose, words = _purpose(scene, roll, cause), (roll.word.split()[0], *roll.states) if roll else ()
    die = next((each.upper() for each in words if each in ("d3", "d6")), "")
    if purpose == "next" and not scene.loose:
        answers = ", ".join(f'"{f"{die}: " * bool(die)}{each}"' for each in shown)
        return scene.given(f"the table's dice and answers are {answers}")
    if not all(1 <= each <= (3 if die == "D3" else 6) for each in shown):
        raise NotRead(f"A {die or 'D6'} cannot show that.")
    last = next((each.text for each in reversed(scene.steps) if each.keyword == "when"), "")
    if re.search(" scores [12] hits? on ", last) and 6 in shown and not cause and scene.text.count("hit"):
        raise NotRead("The roll may be for a critical hit or for morale. Say 'scores a critical hit' if it is one.")
    if any(each.keyword == "then" for each in scene.steps) and not scene.rolls and "turn ended" in scene.said:
        raise NotRead("Give the dice of the earlier turn too.")
    scene.hint(*{"morale": ["epic"], "fog": [FOG], "defusing": [BOOBY]}.get(purpose, ["epic"] * (die == "D3")))
    whose = f"{who}'s" if who and who.kind == "side" and purpose == "morale" else "the"
    for quarter in _quarters(scene, cause, shown) if purpose == "fog" else [""]:
        scene.given(f"{whose} {quarter}{purpose} {f'{die} shows' if die else 'dice show'} {' '.join(map(str, shown))}")
        scene.rolls += (purpose,) * len(shown)
    if purpose == "defusing" and scene.keyword == "when":
        marker = trap if isinstance(trap, Mention) else find(scene, cause)[0] if cause else None
        sets_about(scene, who, marker or scene.last("marker"))
    elif scene.keyword == "when":
        scene.owed = {"": "roll", "outcome": "bunker roll"}.get(scene.owed, scene.owed)
    return None


def _quarters(scene: TableScene, cause: Phrase | None, shown: list[int]) -> list[str]:
    """A single die is for the quarter that has been spoken of, or else for the first that is foggy."""
    foggy = [each for each in scene.all("quarter") if "foggy" in each.states]
    if len(shown) > 1 or not foggy:
        return [""]
    if cause and cause.kind == "quarter":
        quarters = find(scene, cause, "quarter")
    else:
        unrolled = [each for each in foggy if "rolled" not in each.notes] or foggy
        quarters = [next((each for each in unrolled if each.singled_out), unrolled[0])]
        if not any(each.singled_out for each in scene.all("quarter")):
            scene.mention(*quarters)
    for quarter in quarters:
        quarter.notes["rolled"] = True
        quarter.singled_out |= len(quarters) == 1
    return [f"{each} " for each in quarters]


@MEANINGS.of("given when", f"{ROLL} be|show|roll {FACES} [for {CAUSE}]", f"{ROLL} land in {FACES}")
def die_shows(scene: TableScene, roll: Phrase, faces: Phrase, cause: Phrase | None = None) -> None:
    rolls(scene, None, faces, roll, cause)


@MEANINGS.of("given when", f"roll(states facts) be|show|roll {FACES}")
def die_for_shows(scene: TableScene, roll: Phrase, faces: Phrase) -> None:
    """As in "the roll for the fog is 4"."""
    if len(roll.facts) != 1 or [link for link, _ in roll.facts[0].links] not in (["for"], ["defusing"]):
        raise NotRead
    cause = roll.facts[0].links[0][1]
    rolls(scene, None, faces, roll._replace(facts=()), cause)


@when(f"quarter(order another states every count) roll {FACES}", f"fog() roll {FACES}")
def fog_rolls(scene: TableScene, where: Phrase, faces: Phrase) -> None:
    rolls(scene, None, faces, None, where)


@when(f"[side|unit] roll|make {ROLL} [for {CAUSE}] [defusing marker] [+to-defuse]", f"side|unit roll for {CAUSE}")
def picks_up_a_die(scene: TableScene, who: Mention | None, *slots: Phrase | Mention | bool | None) -> None:
    """What it shows may follow, as in "and gets a 4"."""
    roll = slots[0] if len(slots) > 1 else None
    cause = slots[1] if len(slots) > 1 else slots[0]
    assert not isinstance(roll, Mention | bool) and not isinstance(cause, Mention | bool)
    if _purpose(scene, roll, cause) == "defusing":
        return sets_about(scene, who, scene.last("marker"))
    scene.said.add("die in hand")
    scene.owed = scene.owed or "roll"
    return None


@when(f"side|unit inflict {FACES}")
def gets(scene: TableScene, who: Mention, faces: Phrase) -> None:
    if not {"die in hand", "defusing"} & scene.said or "roll" not in scene.text:
        raise NotRead
    if scene.last_clause is None or scene.last_clause.verb not in ("roll", "make"):
        raise NotRead
    rolls(scene, who, faces)


def sets_about(scene: TableScene, who: Mention | None, marker: Mention, words: str = "sets about defusing") -> None:
    """Adds the attempt to defuse, unless an earlier When has just made it."""
    scene.needs("anything to defuse", BOOBY)
    busy = [each for each in scene.all("unit") if each.notes.get("busy") == marker.name]
    unit = who if who and who.kind == "unit" else busy[0] if busy else scene.unit_of(who or scene.side("red"))
    if not unit.notes.keys() & {"near", "touching", "start", "listed", "at"}:
        unit.notes["start"] = marker.name, "6 inches"
    unit.notes["busy"] = marker.name
    if scene.clause.mood == "can" or f"defusing {marker}" not in scene.said or words != "sets about defusing":
        scene.say(f"the unit {unit} {words} {marker}", "when")
    scene.said |= {"defusing", "event", *([f"defusing {marker}"] if scene.clause.mood != "can" else [])}


@when(
    "side gain|lose points(count another states)",
    "side reach points(count)",
    "points(owner) reach number|points(count)",
)
def score_changes(scene: TableScene, who: Mention | Phrase, amount: Phrase) -> None:
    side = who.name if isinstance(who, Mention) else scene.side_of(who)
    word = amount.word if isinstance(who, Mention) else who.word
    if word in ("kills", "bonus", "battle points") or not side or set(amount.states) - {"more", "bonus"}:
        raise NotRead
    if scene.told_of_play == scene.source:
        raise NotRead
    count = whole(amount) * (-1 if scene.clause.verb == "lose" else 1)
    scene.said |= {"scored", *([f"score {side}"] if scene.clause.verb == "reach" else [])}
    counted = "points" if word == "score" else word
    change = f"takes {side} to" if scene.clause.verb == "reach" else f"gives {side}"
    scene.say(f"the score sheet {change} {count} {counted}")


@when("[side] take initiative")
def seizes(scene: TableScene, *_: Mention | None) -> None:
    scene.needs("a rule on seizing the initiative", FOG)
    scene.say('the players type "seize"')
