"""What Givens say of who holds an objective, and of what has happened to it."""

import re
from functools import partial

from mission.core.gherkin_names import quote, unquote
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import describe, find
from mission.rulebook.checking.reading.parts import NotRead, Phrase, Statement, whole
from mission.rulebook.checking.reading.references import bound
from mission.rulebook.checking.reading.scene import Mention
from mission.tabletop.gherkin.reading.missions import BOOBY, FOG, OBJECTIVES, SIDELESS, enemy
from mission.tabletop.gherkin.reading.naming import ROLE
from mission.tabletop.gherkin.reading.table_scene import TableScene
from mission.tabletop.rules.dice import BUNKER_CAPACITY

MEANINGS = Meanings()
given = partial(MEANINGS.of, "given")
ANY = "count name number order owner among states facts only every another piece"
NUMBERS = "|".join(f"number-{n}" for n in range(1, 7))


def objectives(scene: TableScene, side: str, thing: Phrase) -> list[Mention]:
    """The objectives that a side is said to hold. "Two objectives" are two that nobody holds yet."""
    total, markers = OBJECTIVES.get(scene.mission, 0), scene.all("marker")
    if thing.name or thing.piece is not None or thing.number is not None or thing.among or thing.facts:
        return find(scene, thing._replace(only=False), "marker")
    is_rest = thing.article == "other" or (thing.article == "the" and thing.order not in (0, 1))
    if thing.article in ("the", "that") and not is_rest:
        return find(scene, thing._replace(only=False), "marker")
    owner = scene.side_of(thing.owner)
    fitting = [each for each in markers if owner in ("", each.owner) and each.states >= set(thing.states)]
    free = [each for each in fitting if "held" not in each.notes and not each.gone]
    wanted = whole(thing) if thing.count is not None else 0 if thing.plural or thing.article == "every" else 1
    if not wanted and thing.article not in ("every", "other", "the"):
        raise NotRead("Say how many objectives.")
    if not wanted and (thing.states or owner or not total):
        wanted = len(free)
    elif not wanted:
        if scene.mission == "hardpoint":
            total = (5, 3)[scene.suppose("There are 5 objectives.", "There are 3 objectives.")]
        wanted = total - len(markers) + len(free)
    if thing.count is not None and thing.article in ("", "every") and scene.clause.verb != "take":
        held = [each for each in fitting if each.notes.get("held") == side]
        if len(held) >= wanted:
            raise NotRead(f"An earlier step says that {side} holds {len(held)}. Say what it loses.")
        wanted -= len(held)
    if not 0 < wanted <= (total or 9):
        raise NotRead(f"This mission has {total} objectives." if total else "")
    if scene.mission != "epic" and thing.article != "every" and not (thing.states or is_rest):
        spare = (total or 9) - len(markers)  # One that a unit stands near is not taken for granted.
        free = free if spare < wanted else [each for each in free if "watched" not in each.notes]
    if any(each.owner == enemy(side) for each in free[:wanted]) and not owner and thing.article == "a":
        ways = ["It is the objective that has been spoken of.", "It is another objective."]
        free = [each for each in free if each.owner != enemy(side)] if scene.suppose(*ways) else free
    new = []
    for _ in range(wanted - len(free)):
        new.append(scene.introduce(Phrase("marker"), scene.side(owner) if owner else None))
        for state in thing.states:
            verb = state.removeprefix("not ")
            describe(scene, Statement(bound(scene, new[-1]), verb, negated=verb != state))
    scene.mention(*(found := (free + new)[:wanted]))
    return found


@given(f"side hold|take|conquer marker({ANY})", f"side have control of marker({ANY})")
def holds(scene: TableScene, side: Mention, *slots: Mention | Phrase) -> None:
    thing = slots[-1]
    assert isinstance(thing, Phrase)
    if thing.count == 0:
        return does_not_hold(scene, side, thing)
    if thing.name == ROLE and _is_one_of_those_held(scene, side.name):
        return None
    for marker in objectives(scene, side.name, thing):
        if "rescue" in marker.states:
            carries(scene, side, marker)
            continue
        if marker.notes.setdefault("held", side.name) != side.name:
            raise NotRead(f"The other Givens do not let {enemy(side.name)} hold {marker}.")
        marker.singled_out = True
        if not any(
            each.notes.get("near") == marker.name and _is_in_reach(scene, each) for each in scene.army(side.name)
        ):
            scene.given(f"{side} holds {marker}")
            guard = quote(f"{unquote(marker.name)} guard")
            notes = {"listed": True, "near": marker.name, "type": "troops"}
            scene.add(Mention("unit", guard, "unit", side.name, {"troops"}, notes, gone=True, singled_out=True))
    return None


def _is_in_reach(scene: TableScene, unit: Mention) -> bool:
    gap = re.search("[0-9.]+", unit.notes.get("gap", "1"))
    return bool(gap and float(gap[0]) <= (15 if scene.mission == "epic" else 3))


def _is_one_of_those_held(scene: TableScene, side: str) -> bool:
    """After "Red holds 2 objectives", the middle one that it holds may be one of the two."""
    markers = scene.all("marker")
    held = [
        each
        for each in markers
        if each.notes.get("held") == side and not (each.owner or each.states or "at" in each.notes)
    ]
    if not held or any("centre" in each.states for each in markers):
        return False
    if any(step.source == scene.source for step in scene.steps):
        return False
    if scene.suppose("The middle objective is one of those already held.", "The middle objective is a further one."):
        return False
    held[0].states.add("centre")
    scene.mention(held[0])
    return True


@given(f"side(every count piece) hold|have marker({ANY}) [as side]")
def hold_as_many(scene: TableScene, _: Phrase, thing: Phrase, __: Mention | None) -> None:
    if thing.extras() != {"states"} or thing.states != ("equal",):
        raise NotRead
    if not scene.suppose("Each side holds one objective.", "Neither side holds an objective."):
        for side in scene.all("side"):
            holds(scene, side, Phrase("marker", count=1))


@given("marker() equal|tied")
def objectives_are_equal(scene: TableScene, markers: Phrase) -> None:
    hold_as_many(scene, markers, markers._replace(states=("equal",)), None)


@given("side hold marker(count states) than side")
def holds_more(scene: TableScene, side: Mention, more: Phrase, other: Mention) -> None:
    if more.states != ("more",) or other is side or scene.all("marker") or scene.mission != FOG:
        raise NotRead
    ways = [(lead + base, base) for lead in ([whole(more)] if more.count else [1, 2, 3]) for base in (0, 1)]
    ways = [each for each in ways if sum(each) <= OBJECTIVES[FOG]]
    if not ways:
        raise NotRead
    counts = ways[scene.suppose(*(f"{side} holds {first} and {other} holds {second}." for first, second in ways))]
    for each, count in zip((side, other), counts, strict=True):
        holds(scene, each, Phrase("marker", count=count))


@given(f"side not hold marker({ANY})", "marker not held", "- not hold marker")
def does_not_hold(scene: TableScene, side: Mention, thing: Phrase | None = None) -> None:
    if thing is None:
        markers, sides = [side], ["red", "blue"]
    else:
        is_any = thing.count == 0 or thing.article in ("a", "any", "")
        markers, sides = scene.all("marker") if is_any and not thing.name else find(scene, thing, "marker"), [side.name]
        markers = [] if is_any and thing.extras() - {"count", "name"} else markers
    for marker in markers:
        near = [each for each in scene.all("unit") if each.notes.get("near") == marker.name]
        if {each.owner for each in near} in ({each} for each in sides):
            raise NotRead(f"An earlier step puts a unit by {marker}. Let the rules say who holds it.")


@given("unit hold marker")
def unit_holds(scene: TableScene, unit: Mention, marker: Mention) -> None:
    if "rescue" in marker.states:
        return carries(scene, unit, marker)
    if scene.missions <= set(SIDELESS):
        if unit.notes.get("type", "troops") != "troops":
            raise NotRead("Say how near it stands, and let the rules say who holds the objective.")
        scene.tell(unit, type="troops")
    marker.notes["held"] = unit.owner
    return stand(scene, unit, marker, "1 from")


def stand(scene: TableScene, unit: Mention, marker: Mention, gap: str) -> None:
    is_one_of_many = scene.applied > 1 and not unit.notes.get("named") and unit.notes.get("stood at") == scene.source
    if is_one_of_many and unit.notes["near"] != marker.name:  # As in "a unit beside each objective".
        twin = scene.new_unit(unit.owner)
        scene.tell(twin, **{key: unit.notes[key] for key in ("type", "cost") if key in unit.notes})
        unit = twin
    unit.notes["stood at"] = scene.source
    if "place" in unit.notes or "at" in unit.notes or unit.notes.setdefault("gap", gap) != gap:
        raise NotRead(f"An earlier step has put {unit} somewhere else.")
    if unit.notes.setdefault("near", marker.name) != marker.name:
        raise NotRead(f"An earlier step has put {unit} somewhere else.")
    marker.notes["watched"] = True
    scene.given(f"the piece {unit} stands {gap} {marker}")


@given("marker contested", "side|unit contest marker")
def is_contested(scene: TableScene, *pieces: Mention) -> None:
    marker = pieces[-1]
    if "held" in marker.notes and len(pieces) == 1:
        raise NotRead
    marker.notes["held"] = "nobody"
    held = {f"{side} holds {marker}" for side in ("red", "blue")}
    scene.steps = [each for each in scene.steps if each.text not in held]
    if pieces[0].kind == "unit":
        stand(scene, pieces[0], marker, "1 from")
    for side in ("red", "blue"):
        near = [each for each in scene.army(side) if each.notes.get("near") == marker.name]
        if guard := next((each for each in near if "gap" not in each.notes), None):
            scene.given(f"{side} has {guard} 1 from {marker} with type troops")
        elif not near:
            stand(scene, scene.new_unit(side), marker, "1 from")


def kind_must_be(scene: TableScene, marker: Mention, kind: str) -> None:
    scene.needs(f"a {kind.title()} objective", "epic")
    if not marker.notes.get("listed"):
        marker.states.add(kind)
        scene.tell(marker, kind=kind)


@given("side|unit carry|pick-up|claim|have marker")
def carries(scene: TableScene, who: Mention, marker: Mention) -> None:
    kind_must_be(scene, marker, "rescue")
    if who.notes.get("any side") and marker.owner:
        scene.set_side(who, marker.owner)
    unit = scene.new_unit(who.name) if who.kind == "side" else who
    unit.states.add("carrier")
    marker.notes["held"] = unit.owner
    scene.tell(marker, by=unquote(unit.name))


@given("side|unit capture|take marker [from side]")
def has_captured(scene: TableScene, who: Mention, marker: Mention, _: Mention | None) -> None:
    if "rescue" not in marker.states:
        raise NotRead
    carries(scene, who, marker)


@given("[side|unit] not carry|pick-up marker")
def lies_where_placed(scene: TableScene, _: Mention | None, marker: Mention) -> None:
    if "by" in marker.notes:
        raise NotRead
    kind_must_be(scene, marker, "rescue")


@given("marker dropped", "[unit] drop marker")
def is_dropped(scene: TableScene, *pieces: Mention | None) -> None:
    assert pieces[-1] is not None
    kind_must_be(scene, pieces[-1], "rescue")
    if "by" in pieces[-1].notes:
        raise NotRead("A unit drops it only when it is destroyed. Say that in a When.")
    scene.tell(pieces[-1], status="dropped")


@given("marker have bunker-stat|hits(count) +left")
def has_left(scene: TableScene, marker: Mention, left: Phrase, _: bool) -> None:
    if left.kind == "bunker stat" and left.word != "damage capacity":
        raise NotRead
    is_damaged(scene, marker, BUNKER_CAPACITY - whole(left))


@given("marker have|suffer hits")
def is_damaged(scene: TableScene, marker: Mention, hits: int) -> None:
    kind_must_be(scene, marker, "bunker")
    if not 0 <= hits < BUNKER_CAPACITY:
        raise NotRead
    scene.tell(marker, hits=whole(hits))


@given(f"marker {NUMBERS}", "marker have trap-number", "marker be trap-number|number", "- have trap-number")
def number_is(scene: TableScene, *slots: Mention | int) -> None:
    scene.needs("numbered objectives", BOOBY)
    marker = slots[0] if isinstance(slots[0], Mention) else scene.last("marker")
    number = whole(slots[-1]) if not isinstance(slots[-1], Mention) else int(scene.clause.verb.split()[-1])
    marker.states.add(f"number {number}")
    scene.tell(marker, number=number)


@given("marker defused|armed", "marker not triggered", "- not trigger marker", "[side|unit] defuse|conquer marker")
def trap_is(scene: TableScene, *pieces: Mention | None) -> None:
    scene.needs("booby traps", BOOBY)
    marker, who = pieces[-1], pieces[0] if len(pieces) > 1 else None
    assert marker is not None
    if who and scene.clause.verb == "defuse" and not scene.clause.past:  # As in "a unit is defusing it".
        return is_triggered(scene, who, marker)
    if "by" in marker.notes:
        raise NotRead  # It is then played as a When.
    scene.tell(marker, status="armed" if scene.clause.verb in ("armed", "triggered", "trigger") else "defused")
    if who and who.kind == "unit" and "near" not in who.notes:
        scene.assume(f"{who} is still beside {marker}.")
        stand(scene, who, marker, "1 from")
    elif who and who.kind == "side":
        raise NotRead("Say which unit defused it, since only Troops hold it afterwards.")
    return None


@given("marker not defused", "- not defuse marker")
def not_defused(scene: TableScene, marker: Mention) -> None:
    scene.needs("booby traps", BOOBY)
    marker.notes["undefused"] = True


@given("marker exploded|explode|removed|destroyed")
def is_gone(scene: TableScene, marker: Mention) -> None:
    if "by" in marker.notes:
        raise NotRead
    marker.gone = True
    scene.tell(marker, status="removed")


@given("marker triggered", "[side|unit] trigger marker")
def is_triggered(scene: TableScene, *pieces: Mention | None) -> None:
    scene.needs("booby traps", BOOBY)
    marker, who = pieces[-1], pieces[0] if len(pieces) > 1 else None
    assert marker is not None
    if who is None and "by" in marker.notes:
        return
    near = [each for each in scene.all("unit") if each.notes.get("near") == marker.name]
    unit = scene.unit_of(who) if who else near[0] if near else scene.new_unit("red")
    if unit.states & {"vehicle", "walker"}:
        raise NotRead("Say how near it comes, and let the rules say whether that sets off the detector.")
    if not unit.notes.keys() & {"near", "touching"}:
        unit.notes["start"] = marker.name, "1 inch"
    unit.notes["busy"] = marker.name
    scene.tell(marker, by=unquote(unit.name))
