"""Gives a plain default to what a scenario leaves unsaid, and refuses it where no default could be trusted."""

import re
from itertools import dropwhile, takewhile
from typing import TYPE_CHECKING

from mission.rulebook.checking.reading.parts import NotRead
from mission.rulebook.checking.reading.scene import Mention
from mission.tabletop.gherkin.place_pieces import LAST_TURNS
from mission.tabletop.gherkin.reading import positions
from mission.tabletop.gherkin.reading.missions import BOOBY, FOG, SIDELESS, SKIRMISHES, TITLES, enemy
from mission.tabletop.gherkin.reading.naming import give_role
from mission.tabletop.gherkin.reading.turns import TURN_ENDS
from mission.tabletop.gherkin.reading.words import KINDS, TYPES
from mission.tabletop.rules.dice import FIRST_LAST_ROUND, FOG_GONE_BY

if TYPE_CHECKING:
    from mission.tabletop.gherkin.reading.table_scene import TableScene

# No outcome of an attack on a Bunker changes these claims.
STATED = re.compile(" has (armour|damage capacity|assault|speed|range|firepower) | support |attempt")
AFRESH = "changes are counted from here"
FACES = (3, 1, 2, 4, 5, 6)
ROLLED_FOR = {"take and hold", "bunker", "capture"}


def fill_in(scene: "TableScene") -> None:
    if "saved" in scene.said:
        return
    _mission(scene)
    for marker in scene.all("marker") if scene.mission == "epic" else ():
        if not marker.notes.get("listed"):
            _kind_and_owner(scene, marker)
    for marker in scene.all("marker") if scene.mission == BOOBY else ():
        if "held" in marker.notes and not marker.notes.keys() & {"listed", "status", "undefused"}:
            scene.tell(marker, status="defused")
    if scene.loose:
        _scores(scene)
        _units(scene)
        _turn(scene)
        _fog_of_war(scene)
        _dice(scene)
    positions.lay_out(scene)
    _last_turn_alone(scene)
    _past_moves(scene)


def _last_turn_alone(scene: "TableScene") -> None:
    """If something happens between two turns' ends, "gains" may speak of the last turn only."""
    played = [each for each in scene.steps if each.keyword != "given"]
    run = list(takewhile(lambda each: each.keyword == "when", played))
    ends = [at for at, each in enumerate(run) if each.text == TURN_ENDS]
    is_open = len(ends) > 1 and ends[-1] - ends[-2] > 1 and "change" in scene.said and scene.loose
    if is_open and scene.suppose("A change is counted over all the Whens.", "A change is counted over the last turn."):
        first = run[ends[-2] + 1]
        scene.steps.insert(scene.steps.index(first), first._replace(text=AFRESH))


def _past_moves(scene: "TableScene") -> None:
    """A move that a Given tells of is no part of what the Whens change."""
    told = scene.told_of_play
    first = next((each for each in scene.steps if each.keyword != "given" and each.source > (told or 0)), None)
    if told is not None and first and first.keyword == "when":
        scene.steps.insert(scene.steps.index(first), first._replace(text=AFRESH))


def _mission(scene: "TableScene") -> None:
    if "epic game" in scene.said and "size" not in scene.said:
        if scene.missions <= set(SKIRMISHES):
            scene.said.add("size")
            scene.given("the option size is epic")
        else:
            scene.hint("epic")
    if not scene.mission:
        fitting = ", ".join(title for name, title in TITLES.items() if name in scene.missions)
        raise NotRead(f"Name the mission, as in 'Given a game of Hardpoint'. It could be {fitting}.")
    if "mission" not in scene.said:
        scene.assume(f"The mission is {TITLES[scene.mission]}.")
        scene.given(f"a game of {scene.mission}")
    if scene.mission in SKIRMISHES and not {"size", "names"} & scene.said:
        sizes = ("standard", "quick", "epic")
        if other := scene.suppose(*(f"It is a {size} game.".replace("a epic", "an epic") for size in sizes)):
            scene.given(f"the option size is {sizes[other]}")


def _kind_and_owner(scene: "TableScene", marker: Mention) -> None:
    sibling = next((each for each in scene.all("marker") if each.name == marker.notes.get("sibling")), None)
    if "kind" not in marker.notes:
        kinds = list(KINDS)
        if sibling and "kind" in sibling.notes and not any("zone" in key or "cover" in key for key in marker.notes):
            kinds = [sibling.notes["kind"].replace("-", " ")]
        elif "judged" not in marker.notes and "placed" not in marker.notes:
            kinds = ["take and hold", "cleanse"]
        kind = kinds[scene.suppose(*(f"{marker} is a {each.title()} objective." for each in kinds))]
        marker.states.add(kind)
        scene.tell(marker, kind=kind.replace(" ", "-"))
    if not marker.owner:
        near = [
            each.owner
            for each in scene.all("unit")
            if marker.name in (each.notes.get("near"), each.notes.get("start", [""])[0])
        ]
        first = marker.notes.get("held") or next(iter(near), "red")
        sides = [first, enemy(first)] if first != "nobody" else ["red", "blue"]
        is_plain = marker.notes.get("held") == first and set(near) <= {first}  # "Red holds a Cleanse objective".
        chosen = scene.suppose(*(f"{marker} is {side}'s objective." for side in sides[: 2 - is_plain]))
        scene.set_side(marker, sides[chosen])
    touching = [each for each in scene.army(marker.owner) if each.notes.get("near") == marker.name]
    is_reached = (
        any(each.notes.get("gap", "").startswith(("0 ", "within")) for each in touching) or "held" in marker.notes
    )
    is_reached |= marker.notes.get("touched") == marker.owner
    if "capture" in marker.states and is_reached and "turn ended" in scene.said and "chosen" not in marker.notes:
        raise NotRead(f"Say whether {marker.owner} captures {marker} or destroys it.")


def _scores(scene: "TableScene") -> None:
    said = scene.said
    if "vague score" in said and {"total", "kills asked", *(["change"] * (scene.mission == "slayer"))} & said:
        raise NotRead("Give the scores and costs in figures, since a Then asks for points.")
    if scene.mission == "epic" and {"total", "result"} & said and "side_facts" not in said:
        asked = [side for side in ("red", "blue") if f"total {side}" in said]
        if unsaid := [side for side in asked if f"score {side}" not in said]:
            raise NotRead(f"Say what {unsaid[0]}'s morale starts at, or ask what it gains.")
    if scene.mission in ("assault", "slayer") and {"total", "change", "result"} & said:
        for unit in scene.all("unit"):
            if unit.notes.get("killed") and "cost" not in unit.notes:
                raise NotRead(f"A kill pays the character's cost. Say what {unit} costs.")
    if "no outcome" in said and any(each.keyword == "then" and not STATED.search(each.text) for each in scene.steps):
        raise NotRead("Say what comes of the attack on the Bunker, as in 'and scores 2 hits'.")
    is_final = "game ended" in said and "turn named" not in said and {"score red", "score blue"} & said
    if (
        is_final
        and scene.mission not in SIDELESS
        and any(each.notes.keys() & {"held", "watched"} for each in scene.all("marker"))
    ):
        raise NotRead("It is not clear whether the score includes the last turn's objectives. Say that the turn ends.")
    if "tabled" in said and "kills asked" in said:
        raise NotRead("Say how many units are destroyed, since a Then asks for Kill Points.")


def _units(scene: "TableScene") -> None:
    is_asked = scene.mission in SIDELESS and {"control", "result", "bonus", "bonus cause"} & scene.said
    for unit in scene.all("unit") if is_asked else ():
        is_placed = unit.notes.keys() & {"near", "start", "touching"} or "zone" in unit.notes.get("place", "")
        is_open = is_placed and "type" not in unit.notes and not unit.notes.get("named")
        if is_open and not scene.suppose(f"{unit} is Troops.", f"{unit} is not Troops."):
            scene.tell(unit, type="troops")
    if scene.mission == "hardpoint" and any(
        each.notes.get("killed") and "leader" not in each.states for each in scene.all("unit")
    ):
        scene.assume("A character is no leader unless a step says so.")
    for unit in scene.all("unit"):
        if unit.notes.get("killed") and {"leader", "vehicle"} <= unit.states and scene.mission == "hardpoint":
            raise NotRead("A vehicle cannot be a leader.")
        if "busy" in unit.notes and not unit.states & set(TYPES):
            scene.assume(f"{unit} is no vehicle or walker.")
    if scene.mission == BOOBY and scene.turn > 1:
        watched = {each.notes.get("near") for each in scene.all("unit") if not each.states & {"vehicle", "walker"}}
        for marker in scene.all("marker"):
            if marker.name in watched and not marker.notes.keys() & {"status", "by", "undefused"}:
                raise NotRead(f"Say whether {marker} has been triggered or defused.")
    is_total = _enters_a_turn(scene) and {"total", "change"} & scene.said
    if scene.mission == FOG and ({"bonus", "bonus cause"} & scene.said or is_total):
        _costliest(scene)
    if "helpers_roll" not in scene.said and any(
        each.notes.get("touching", ("", 0))[1] > 1 for each in scene.all("unit")
    ):
        ways = ["The alternative rule is in use.", "The alternative rule is not in use."]
        if not scene.suppose(*ways[: 1 if scene.rolls.count("defusing") > 1 else 2]):
            scene.given("the option helpers_roll is true")
    is_hit = any(each.notes.get("killed") for each in scene.all("unit")) or {"tabled", "attack"} & scene.said
    # A side with nobody left would be tabled, or would pass its turn at once.
    if (scene.started and scene.mission in SKIRMISHES) or (scene.mission == FOG and is_hit) or _enters_a_turn(scene):
        scene.assume("Each side has one more unit, which stays out of the way.")
        for side in ("red", "blue"):
            scene.new_unit(side, "rearguard")


def _enters_a_turn(scene: "TableScene") -> bool:
    """Whether play must stop inside a new turn, which it does only where a side has a move to make."""
    played = [step.text for step in scene.steps if step.keyword == "when"]
    later = dropwhile(lambda text: not re.fullmatch("the battle's .*ends", text), played)
    return "turn begun" in scene.said or any(not re.fullmatch("the battle.*(ends|played out)", text) for text in later)


def _costliest(scene: "TableScene") -> None:
    """Each side's costliest unit is worth a bonus point, to one side or the other."""
    for side in ("red", "blue"):
        army = scene.army(side)
        unit = next((each for each in army if "costliest" in each.states), None)
        if unit is None and any("cost" in each.notes for each in army):
            continue
        if unit is None:
            unit = scene.new_unit(side, "costliest")
            give_role(scene, unit, "costliest")
        if (
            unit.notes.keys() & {"killed", "survives"}
            or {f"tabled {side}", f"no other bonus {enemy(side)}"} & scene.said
        ):
            continue
        if f"no other bonus {side}" in scene.said or scene.suppose(
            f"{side.title()}'s costliest unit survives.", f"{side.title()}'s costliest unit is destroyed."
        ):
            scene.tell(unit, status="destroyed")


def _turn(scene: "TableScene") -> None:
    said = scene.said
    if "several turns" in said and scene.rolls and scene.mission != "hardpoint":
        raise NotRead("Several turns pass, so it is not clear which of them the dice are for. Say which turn it is.")
    if scene.turn or "turn named" in said or "game ended" in said:
        return
    if "ending" in scene.rolls or ("any turn" in said and not scene.rolls):
        raise NotRead("Say which turn it is.")
    may_end = scene.mission in SIDELESS and {"result", "turn ended"} <= said and "turn begun" not in said
    if may_end and scene.suppose("It is turn 1.", "It is the last turn."):
        scene.given(f"the battle is in turn {LAST_TURNS[scene.mission]}")


def _fog_of_war(scene: "TableScene") -> None:
    said, markers = scene.said, scene.all("marker")
    if scene.mission != FOG:
        return
    is_asked = any(step.keyword == "then" and re.search("fog|Night Fight", step.text) for step in scene.steps)
    is_open = is_asked and 1 < scene.turn < FOG_GONE_BY and not {"fog known", "turn begun"} & said
    if is_open and scene.suppose("No fog has cleared.", "All the fog has cleared."):
        for quarter in scene.all("quarter"):
            scene.given(f"the {quarter} fog has cleared")
    if "result" in said and any("held" in each.notes for each in markers):
        scene.assume("Nobody holds any other objective.")
        if not {"kills red", "kills blue", "scored", "no kills"} & said and not any(
            each.notes.get("killed") for each in scene.all("unit")
        ):
            ways = ["Neither side has a Kill Point.", "Red has a Kill Point.", "Blue has a Kill Point."]
            if ahead := scene.suppose(*ways):
                scene.given(f"the tally of {('red', 'blue')[ahead - 1]}'s Kill Points is 1")


def _dice(scene: "TableScene") -> None:
    said, mission = scene.said, scene.mission
    if mission == "hardpoint" and "game ended" in said and not scene.rolls:
        return scene.given("the ending dice show 1")
    is_needed = {
        "epic": any(marker.states & ROLLED_FOR for marker in scene.all("marker")),
        "hardpoint": scene.turn >= FIRST_LAST_ROUND or "several turns" in said,
        BOOBY: bool({"event", "turn ended", "shooting phase", "phase ended"} & said),
        FOG: "turn ended" in said and scene.turn < FOG_GONE_BY,
    }
    if scene.started + len(scene.rolls) and (is_needed.get(mission) or "attack" in said):
        face = FACES[scene.suppose(*(f"Any die that is not given shows {face}." for face in FACES))]
        scene.given(f"every other die shows {face}")
    return None
