"""What Whens say that a side or a unit does."""

from functools import partial

from mission.core.gherkin_names import quote, unquote
from mission.rulebook.checking.common_steps import TRIED
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import find
from mission.rulebook.checking.reading.parts import NotRead, Phrase
from mission.rulebook.checking.reading.scene import Mention
from mission.tabletop.gherkin.reading.given_objectives import ANY, holds, objectives
from mission.tabletop.gherkin.reading.given_pieces import has_squad
from mission.tabletop.gherkin.reading.given_places import LENGTH, distance, stands_in_fog
from mission.tabletop.gherkin.reading.missions import (
    BOOBY,
    FOG,
    SIDELESS,
    SKIRMISHES,
    enemy,
    length,
)
from mission.tabletop.gherkin.reading.naming import NAMED_IN, ROLE
from mission.tabletop.gherkin.reading.table_scene import TableScene
from mission.tabletop.gherkin.reading.when_battle import sets_about

MEANINGS = Meanings()
when = partial(MEANINGS.of, "when")
HOW = "[+close-combat] [+by-fire]"
ACROSS = "[through fog|quarter] [to fog|quarter] [outside fog|quarter] [from fog|quarter] [+normally]"
FAR_OFF = "8 inches"  # A unit that moves to an objective starts out of its reach.


@when("[side] place marker")
def places(scene: TableScene, side: Mention | None, marker: Mention) -> None:
    if side:
        scene.set_side(marker, side.name)
    if any(key.startswith("site") for key in marker.notes):
        scene.tell(marker, movable="true")
    marker.notes["judged"] = True
    scene.say(f"the marker {marker} is put in its place")


@when(f"[side|unit] kill unit {HOW}", f"side lose unit {HOW}")
def kills(scene: TableScene, who: Mention | None, unit: Mention, close: bool, _: bool) -> None:
    if scene.clause.verb == "lose" and who:
        scene.set_side(unit, who.name)
        who = None
    side = scene.oppose(who, unit)
    unit.gone = unit.notes["killed"] = True
    unit.notes["any side"] = False
    scene.said.add("scored")
    if who and who.kind == "unit":
        who.states.add("attacker")
    if close and "carrier" in unit.states:
        victor = scene.unit_of(who or scene.side(side))
        victor.states.add("attacker")
        return scene.say(f"the unit {victor} destroys {unit} in close combat")
    return scene.say(f"{side} destroys {unit}{' in close combat' * close}")


@when(f"unit die {HOW}", f"unit fall {HOW}")
def dies(scene: TableScene, unit: Mention, close: bool, fire: bool) -> None:
    kills(scene, None, unit, close, fire)


@when("side have unit(count states) [+left]")
def has_nobody_left(scene: TableScene, side: Mention, units: Phrase, _: bool) -> None:
    if units.count != 0 or set(units.states) - {"not destroyed"} or not (_ or units.states):
        raise NotRead
    tables(scene, None, side)


@when("[side] table|kill side", "side lose|kill unit(every owner)")
def tables(scene: TableScene, side: Mention | None, victim: Mention | Phrase) -> None:
    if isinstance(victim, Phrase):
        if victim.article != "every" or side is None:
            raise NotRead
        loser = side.name if scene.clause.verb == "lose" else scene.side_of(victim)
    else:
        loser = victim.name
    if not loser or (side and side.name == loser and scene.clause.verb != "lose"):
        raise NotRead
    if scene.loose and scene.missions <= set(SKIRMISHES):
        raise NotRead("A skirmish pays for each kill. Say which characters are killed.")
    if scene.clause.verb == "table":
        scene.hint(FOG)
    scene.said |= {"tabled", "scored", f"tabled {loser}"}
    for unit in scene.army(loser):
        unit.gone = unit.notes["killed"] = True
    scene.say(f"{enemy(loser)} leaves the enemy no units")


@when("[side] choose unit [as unit(name owner)]")
def names(scene: TableScene, side: Mention | None, unit: Mention, role: Phrase | None) -> None:
    word = role.word if role else next((each for each, of in NAMED_IN.items() if scene.mission in of), "")
    if word not in NAMED_IN or (role and role.name != ROLE):
        raise NotRead
    scene.needs(f"a {word}", *NAMED_IN[word])
    chooser = side.name if side else enemy(unit.owner) if word == "target" else unit.owner
    if unit.notes.get("any side"):
        scene.set_side(unit, enemy(chooser) if word == "target" else chooser)
    is_ranked = "cost" in unit.notes and (len(scene.army(unit.owner)) > 1 or "top three" in unit.states)
    is_eligible = unit.owner == (enemy(chooser) if word == "target" else chooser)
    if word != "leader" and is_eligible and not is_ranked and not unit.notes.get("listed"):
        raise NotRead(f"Say what {unit} and the others cost.")
    if scene.clause.mood != "can":
        unit.states.add(word)
    scene.say(f"{chooser} names the unit {unit}")


@when("unit be unit(name owner)")
def could_be_named(scene: TableScene, unit: Mention, role: Phrase) -> None:
    if scene.clause.mood != "can":
        raise NotRead
    side = scene.side_of(role)
    names(scene, scene.side(enemy(side) if role.word == "target" else side) if side else None, unit, role)


@when("side build force(facts owner)")
def builds(scene: TableScene, side: Mention, squad: Phrase) -> None:
    if squad.facts:
        has_squad(scene, side, squad)
    elif not scene.army(side.name):
        raise NotRead
    scene.say(f"{TRIED}{side} presents its squad")


def mover(scene: TableScene, who: Mention, marker: Mention) -> Mention:
    unit = scene.unit_of(who)
    if unit.notes.get("any side") and marker.owner:
        scene.set_side(unit, marker.owner)
    if not unit.notes.keys() & {"near", "at", "place", "listed", "start"} and "carrier" not in unit.states:
        unit.notes["start"] = marker.name, FAR_OFF
    marker.notes["watched"] = True
    unit.notes |= {"busy": marker.name} if scene.mission == BOOBY else {}
    return unit


@when(
    f"side|unit move|land {LENGTH} from marker [+away]",
    f"side|unit move|land|place to {LENGTH} from marker",
    f"side|unit move|land in {LENGTH} from marker",
    f"side|unit move beyond {LENGTH} to marker",
    f"side|unit move|land|approach within {LENGTH} of marker",
)
def arrives(scene: TableScene, who: Mention, gap: Phrase, marker: Mention, _: bool = False) -> None:
    unit = mover(scene, who, marker)
    is_within = "within" in dict(scene.clause.links)
    if scene.mission == "epic" and any(
        "gap" not in each.notes and each.notes.get("near") == marker.name for each in scene.army(enemy(unit.owner))
    ):
        raise NotRead(f"The nearer unit holds it. Say how far {enemy(unit.owner)}'s unit is from {marker}.")
    gap = gap._replace(bound="at least") if "beyond" in dict(scene.clause.links) else gap
    reach = {BOOBY: 2, "epic": 0}.get(scene.mission, 3)
    far = length(gap) if is_within and (gap.count or 0) <= reach else distance(scene, gap, "at most" * is_within)
    scene.say(f"the unit {unit} {'is set down' if scene.clause.verb == 'land' else 'ends a move'} {far} from {marker}")


@when(
    "side|unit move to marker",
    "side|unit move touching marker",
    "side|unit reach|touch marker",
    "side|unit move in marker",
)
def moves_onto(scene: TableScene, who: Mention, marker: Mention) -> None:
    if who.notes.get("listed") or "at" in who.notes:  # A unit that has a place moves as far as its speed allows.
        return _types(scene, f"move {who.owner} {unquote(who.name).removeprefix(who.owner)} to {unquote(marker.name)}")
    if " toward" in scene.text:
        raise NotRead("Say how near it comes.")
    unit = mover(scene, who, marker)
    unit.states |= {"carrier"} if "rescue" in marker.states else set()
    marker.notes["touched"] = unit.owner
    return scene.say(f"the unit {unit} ends a move 0 from {marker}")


@when("side|unit move below marker in length(count)")
def passes_by(scene: TableScene, who: Mention, marker: Mention, gap: Phrase) -> None:
    scene.needs("detectors", BOOBY)
    arrives(scene, who, gap, marker)


@when("unit move to point")
def moves_to(scene: TableScene, unit: Mention, point: str) -> None:
    _types(scene, f"move {unit.owner} {unquote(unit.name).removeprefix(unit.owner)} to {point}")


@when("unit move to unit")
def moves_toward(scene: TableScene, unit: Mention, other: Mention) -> None:
    if not (unit.notes.get("named") and other.notes.get("named")):
        raise NotRead
    moves_to(scene, unit, unquote(other.name))


@when(
    "unit move [length(count)] [with marker] [+normally] [+with-it] [+away]",
    "unit move from marker",
    "unit leave marker",
)
def moves_on(scene: TableScene, unit: Mention, far: Phrase | Mention | None, *_: Mention | bool | None) -> None:
    if "fleeing" in unit.notes and far is None:
        return None  # A Then can say which way it goes.
    is_leaving = isinstance(far, Mention) or (far is None and "away" in scene.clause.manners)
    if is_leaving and "near" in unit.notes and "carrier" not in unit.states:
        return scene.say(f"the unit {unit} ends a move {FAR_OFF} from {unit.notes['near']}")
    if isinstance(far, Mention):
        raise NotRead
    if "carrier" not in unit.states:
        raise NotRead("Say where it moves to, as in 'moves within 2 inches of the objective'.")
    return scene.say(f"the unit {unit} advances {length(far) if far else '10 cm'}")


def _types(scene: TableScene, move: str) -> None:
    scene.say(f"the players type {quote(' '.join(move.split()))}")


@when("side|unit trigger marker", "- trigger marker")
def triggers(scene: TableScene, *pieces: Mention) -> None:
    scene.needs("booby traps", BOOBY)
    unit = mover(scene, pieces[0] if len(pieces) > 1 else scene.side("red"), pieces[-1])
    if unit.states & {"vehicle", "walker"} or scene.clause.mood == "can":
        raise NotRead("Say how near it comes in a When, and ask whether the detector is triggered.")
    scene.say(f"the unit {unit} ends a move 1 inch from {pieces[-1]}")


@when(f"side hold|take|conquer marker({ANY})")
def takes(scene: TableScene, side: Mention, thing: Phrase) -> None:
    """Holding describes the table from the start, unless play has gone past a moment when it could matter."""
    earlier = [each for each in scene.steps if each.keyword != "given" and each.source != scene.source]
    is_later = any(each.keyword == "then" or each.text.startswith("the battle") for each in earlier)
    is_later |= "moved on" in scene.said
    if scene.clause.mood or scene.told_of_play == scene.source:
        raise NotRead
    is_known = thing.article in ("the", "that") or thing.piece is not None
    is_kept = scene.clause.verb == "hold" and not scene.started and is_known
    if is_kept and all(each.notes.get("held") == side.name for each in find(scene, thing, "marker")):
        return None
    is_disputed = is_known or thing.article == "every"
    if not is_later and not (
        is_disputed and any(each.notes.get("held") == enemy(side.name) for each in scene.all("marker"))
    ):
        return holds(scene, side, thing)
    if scene.clause.verb == "hold" and scene.started and not is_later and "tabled" not in scene.said:
        return holds(scene, side, thing)
    for marker in scene.all("marker"):
        if marker.notes.get("held") == enemy(side.name) and thing.article == "every":
            del marker.notes["held"]
    for marker in objectives(scene, side.name, thing):
        unit = mover(scene, scene.new_unit(side.name), marker)
        scene.tell(unit, type="troops")
        marker.notes["held"] = side.name
        scene.say(f"the unit {unit} takes control of {marker}")
    return None


@when("[side|unit] defuse|botch [marker]")
def defuses(scene: TableScene, who: Mention | None, marker: Mention | None, outcome: str = "") -> None:
    marker = marker or scene.last("marker")
    outcome = outcome or ("defuses" if scene.clause.verb == "defuse" else "fails to defuse")
    if scene.clause.mood:
        return sets_about(scene, who, marker)
    attempt = f" sets about defusing {marker}"
    played = [each for each in scene.steps if each.keyword != "given"]
    if played and played[-1].text.endswith(attempt):  # As in "tries to defuse it and fails".
        scene.steps.remove(played[-1])
    return sets_about(scene, who, marker, outcome)


@when(
    "side|unit fail|succeed [roll(states owner)] [defusing marker]",
    "roll|attempt(states owner) fail|succeed|successful",
    "roll|attempt(states owner) not successful",
    "side|unit make roll(states owner)",
)
def attempt_ends(scene: TableScene, who: Mention | Phrase, *_: Phrase | Mention | None) -> None:
    fails = scene.clause.verb == "fail" or scene.clause.negated
    if scene.clause.mood or (scene.clause.verb == "make" and "successful" not in str(scene.clause.object)):
        raise NotRead
    defuses(scene, who if isinstance(who, Mention) else None, None, "fails to defuse" if fails else "defuses")


@when("marker explode|go-off")
def explodes(scene: TableScene, marker: Mention) -> None:
    scene.assume("It explodes because the roll to defuse it fails.")
    sets_about(scene, None, marker, "fails to defuse")


@when(f"[side|unit] shoot [unit|side] {ACROSS}")
def shoots(scene: TableScene, who: Mention | None, target: Mention | None, *where: Mention | bool | None) -> None:
    through, into, out_of, out_from, normally = where
    if normally and scene.mission == FOG:
        raise NotRead
    if not (who or target):
        raise NotRead
    target = target and scene.unit_of(target)
    side = scene.oppose(who, target) if target else ""
    who = who or scene.side(side)
    unit = scene.unit_of(who)
    target = target or scene.unit_of(scene.side(enemy(unit.owner)))
    if into:
        stands_in_fog(scene, target)
    if out_of or out_from:
        stands_in_fog(scene, unit)
    if through or "through the fog" in scene.said:
        scene.needs("fog", FOG)
        if [each.name for each in scene.all("quarter") if "foggy" in each.states] == ["south-east"]:
            raise NotRead
        if any(each.notes.get("place", "clear").split()[-1] not in ("clear", "zone") for each in (unit, target)):
            raise NotRead("Say only where the two units are, or only that the shot goes through the fog.")
        unit.notes["place"], target.notes["place"] = "this side", "that side"
    for each in (unit, target) if scene.mission == FOG else ():
        if not each.notes.keys() & {"place", "near", "at", "listed"}:
            scene.assume(f"{each} is clear of the fog.")
            each.notes["place"] = "clear"
    if not unit.notes.get("listed") and "range" not in unit.notes:
        scene.tell(unit, range=999)
    unit.states.add("attacker")
    scene.said |= {"attack", "event"}
    scene.say(f"the unit {unit} fires at {target}")


@when(f"side|unit shoot in unit {ACROSS}")
def shoots_at(scene: TableScene, who: Mention, target: Mention, *where: Mention | bool | None) -> None:
    shoots(scene, who, target, *where)


@when("- take|make|shoot|count shot")
def shot_is_taken(scene: TableScene, _: Mention) -> None:
    shooters = [each for each in scene.all("unit") if "attacker" in each.states]
    shoots(scene, shooters[0] if shooters else scene.side("red"), None, None, None, None, None, None)


@when("unit flee")
def flees(scene: TableScene, unit: Mention) -> None:
    scene.needs("a line of retreat", *SIDELESS)
    unit.notes["any side"] = False
    _types(scene, f"fleeing {unit.owner} {unquote(unit.name)}")
