"""What Thens say of units and objectives."""

from functools import partial

from mission.rulebook.checking.common_steps import NOT_SO
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.parts import NotRead, Phrase, whole
from mission.rulebook.checking.reading.scene import Mention
from mission.tabletop.gherkin.reading.given_objectives import kind_must_be
from mission.tabletop.gherkin.reading.given_sites import COMPASS
from mission.tabletop.gherkin.reading.missions import BOOBY, FOG, OBJECTIVES, SKIRMISHES, enemy, length
from mission.tabletop.gherkin.reading.naming import ROLE, the_player
from mission.tabletop.gherkin.reading.table_scene import TableScene
from mission.tabletop.gherkin.reading.then_scores import bounded

MEANINGS = Meanings()
then = partial(MEANINGS.of, "then")
SOME = "(count bound every only)"
STATS = {"armor": "armour", "damage": "damage capacity"}


def _is_a_count(thing: Phrase) -> Phrase:
    if thing.count is None and thing.article not in ("a", "any"):
        raise NotRead
    return thing if thing.count is not None else thing._replace(count=1, bound="at least")


@then(f"side hold marker{SOME}")
def holds_some(scene: TableScene, side: Mention, some: Phrase) -> None:
    scene.said.add("control")
    if some.article == "every" and some.count is None and (total := OBJECTIVES.get(scene.mission)):
        is_open = scene.mission == "hardpoint" and scene.suppose("There are 5 objectives.", "There are 3 objectives.")
        some = some._replace(count=3 if is_open else total)
    scene.claim(f"the objectives held by {side} number {bounded(_is_a_count(some))}")


@then("side|unit hold|take marker", "side have control of marker", "side keep marker")
def holds(scene: TableScene, who: Mention, *pieces: Mention) -> None:
    marker = pieces[-1]
    if "rescue" in marker.states:
        return carries(scene, who, marker)
    if who.kind == "unit" and sum(each.notes.get("near") == marker.name for each in scene.army(who.owner)) > 1:
        raise NotRead("Ask which side holds it.")
    scene.said.add("control")
    return scene.claim(f"{who.owner or who.name} holds {marker}")


@then("side|unit can hold marker")
def can_hold(scene: TableScene, who: Mention, marker: Mention, true: bool = True) -> None:
    units = [who] if who.kind == "unit" else scene.army(who.name)
    is_near = any(marker.name in (each.notes.get("near"), each.notes.get("busy")) for each in units)
    if not is_near and scene.both_at != scene.source:
        raise NotRead(f"Say in a Given how near {who} stands.")
    scene.said.add("control")
    scene.claim(f"{who.owner or who.name} holds {marker}", true)


@then("side|unit not can hold marker")
def cannot_hold(scene: TableScene, who: Mention, marker: Mention) -> None:
    can_hold(scene, who, marker, False)


@then("marker not held", "- not hold marker")
def is_not_held(scene: TableScene, marker: Mention) -> None:
    scene.said.add("control")
    scene.claim(f"nobody holds {marker}")


@then("marker contested|uncontested")
def is_contested(scene: TableScene, marker: Mention) -> None:
    scene.said.add("control")
    scene.claim(f"the marker {marker} is {'not ' * (scene.clause.verb != 'contested')}contested")


@then(
    f"marker{SOME} exist|linger|left",
    f"marker{SOME} be|linger in table",
    f"marker{SOME} not removed",
    f"- place marker{SOME}",
    f"battle|table have|use marker{SOME}",
)
def objectives_number(scene: TableScene, *slots: Mention | Phrase) -> None:
    some = next(each for each in slots if isinstance(each, Phrase))
    if some.count is None or scene.mission == "epic":
        raise NotRead
    scene.claim(f"the objectives in play number {bounded(some)}")


def claim_status(scene: TableScene, piece: Mention, status: str, true: bool = True) -> None:
    scene.claim(f"the piece {piece} is {'not ' * (not true)}{status}")


@then("unit|marker destroyed|die|removed", "unit|marker removed from table|battle", "- remove marker from table|battle")
def is_gone(scene: TableScene, piece: Mention, _: Mention | None = None) -> None:
    verb = scene.clause.verb
    if piece.kind == "unit" and verb not in ("destroyed", "die") and piece.notes.get("named"):
        return claim_status(scene, piece, "removed")
    is_captured = any(f"captures the Capture objective {piece}" in each.text for each in scene.steps)
    can_fall = scene.mission == BOOBY or (piece.states & {"bunker", "capture"} and not is_captured)
    if verb == "destroyed" and not can_fall:
        return claim_status(scene, piece, "destroyed")  # For an objective, the step says that this is not said of it.
    return claim_status(scene, piece, "destroyed" if piece.kind == "unit" else "removed")


@then("unit|marker survive|linger|exist", "unit|marker be|linger in table")
def is_still_there(scene: TableScene, piece: Mention, _: Mention | None = None) -> None:
    claim_status(scene, piece, "destroyed" if piece.kind == "unit" else "removed", False)


@then("unit|marker be in point")
def is_at(scene: TableScene, piece: Mention, point: str) -> None:
    claim_status(scene, piece, f"at {point}")


@then("unit|marker fleeing|in-reserve|aboard|defused|armed")
def has_status(scene: TableScene, piece: Mention) -> None:
    if scene.clause.verb == "armed" and not piece.notes.get("named") and scene.started:
        raise NotRead("Ask whether it is triggered, or whether it is defused.")
    claim_status(scene, piece, scene.clause.verb.removeprefix("in "))


@then("side|unit carry|pick-up|have|claim|capture marker [+with-it]", "side|unit take marker +with-it")
def carries(scene: TableScene, who: Mention, marker: Mention, _: bool = False) -> None:
    if "rescue" not in marker.states:
        raise NotRead
    scene.claim(f"the carrier of {marker} is {who}" + "'s" * (who.kind == "side"))


@then("marker move|be|linger with unit", "marker move +with-it")
def goes_with(scene: TableScene, marker: Mention, unit: Mention | bool) -> None:
    carries(scene, unit if isinstance(unit, Mention) else scene.last("unit"), marker)


@then("- carry|pick-up marker")
def is_carried(scene: TableScene, marker: Mention) -> None:
    claim_status(scene, marker, "carried")


@then("marker dropped|trailing")
def is_dropped(scene: TableScene, marker: Mention) -> None:
    if "by" not in marker.notes and not any("carrier" in each.states and each.gone for each in scene.all("unit")):
        return scene.claim(f"the piece {marker} is {'placed' if 'drop' not in scene.text else 'dropped'}")
    return claim_status(scene, marker, "dropped")


@then("marker have|suffer hits", "marker undamaged")
def has_hits(scene: TableScene, marker: Mention, hits: int = 0) -> None:
    scene.claim(f"the Bunker {marker} has hits {whole(hits)}")


@then("marker have bunker-stat|hits(count) +left", "marker need hits(count states)")
def has_left(scene: TableScene, marker: Mention, stat: Phrase, _: bool = False) -> None:
    if stat.kind == "bunker stat" and stat.word != "damage capacity":
        raise NotRead
    scene.claim(f"the Bunker {marker} has hits left {whole(stat)}")


@then("marker have bunker-stat(count)")
def has_stat(scene: TableScene, marker: Mention, stat: Phrase) -> None:
    word = stat.word.split()[0]
    if word == "damage" and (any(" scores " in each.text for each in scene.steps) or "hits" in marker.notes):
        raise NotRead("Ask how much Damage Capacity it has left, or how much damage it has taken.")
    if word == "assault" and any(each.notes.get("near") == marker.name for each in scene.all("unit")):
        raise NotRead("Ask whether the unit supports the Bunker.")
    scene.claim(f"the Bunker {marker} has {STATS.get(word, word)} {whole(stat)}")


@then(
    "marker fight with bunker-stat(count)",
    "marker be bunker-stat(count) [with bunker-stat(count)]",
    "marker have bunker-stat(count) with bunker-stat(count)",
)
def has_stats(scene: TableScene, marker: Mention, *stats: Phrase | None) -> None:
    for stat in filter(None, stats):
        has_stat(scene, marker, stat)


@then(
    "rest|unit() gain|have|make step(states facts)",
    "rest() can move length(count) [+for-free]",
    "rest() move length(count) [+for-free]",
)
def free_move(scene: TableScene, who: Phrase, move: Phrase, _: bool = False) -> None:
    far = move if move.kind == "length" else move.facts[0].object if len(move.facts) == 1 else None
    if far is None or far.kind != "length" or not any("busy" in each.notes for each in scene.all("unit")):
        raise NotRead
    if set(move.states) - {"free"} or (who.kind == "unit" and not move.states) or scene.clause.negated:
        raise NotRead
    scene.claim(f"the rest of a defusing unit may move {length(far)}")


@then(
    "side|unit(owner piece) can land|infiltrate",
    "side|unit(owner piece) can use special-rule()",
    "special-rule() not refused",
    "special-rule() use|in-use",
)
def may_arrive_late(scene: TableScene, *_: Phrase) -> None:
    if "disembark" in scene.text or scene.mission != FOG:
        raise NotRead
    scene.claim("the mission has reserves and special deployment")


@then(
    "side|unit(owner piece) not can land|infiltrate",
    "side|unit(owner piece) not can use special-rule()",
    "special-rule() refused",
)
def may_not_arrive_late(scene: TableScene, *_: Phrase) -> None:
    may_arrive_late(scene)
    scene.steps[-1] = scene.steps[-1]._replace(text=NOT_SO + scene.steps[-1].text)


@then("initiative refused")
def no_seizing(scene: TableScene, _: Mention) -> None:
    scene.needs("a rule on seizing the initiative", FOG)
    scene.claim('this can be done: the players type "seize"', False)


@then("[side|unit] support [marker]", "[side|unit] can support [marker]")
def supports(scene: TableScene, who: Mention | None, marker: Mention | None, true: bool = True) -> None:
    marker = marker or scene.last("marker")
    unit = scene.unit_of(who or scene.side(enemy(marker.owner or "red")))
    kind_must_be(scene, marker, "bunker")
    if not unit.notes.keys() & {"near", "at", "listed"}:
        raise NotRead(f"Say in a Given how near {unit} stands.")
    scene.claim(f"the unit {unit} is able to support the Bunker {marker}", true)


@then("marker gain|have support(count)")
def has_support(scene: TableScene, marker: Mention, support: Phrase) -> None:
    if support.count:
        raise NotRead
    supports(scene, None, marker, support.count is None)


@then("marker can move|shoot", "marker not can move|shoot")
def is_immobile(scene: TableScene, marker: Mention) -> None:
    scene.claim(
        f"the Bunker {marker} has {'speed' if scene.clause.verb == 'move' else 'firepower'} 0", scene.clause.negated
    )


@then("side deny marker [to side]")
def denies(scene: TableScene, side: Mention, marker: Mention, _: Mention | None) -> None:
    if not any(each.notes.get("near") == marker.name for each in scene.army(side.name)):
        raise NotRead
    scene.said.add("control")
    scene.claim(f"{enemy(side.name)} does not hold {marker}")


@then("side have|place marker(count) [in zone(owner)]")
def has_placed(scene: TableScene, side: Mention, some: Phrase, zone: Phrase | None) -> None:
    if scene.mission not in SKIRMISHES or (zone and scene.side_of(zone) != side.name):
        raise NotRead
    if scene.clause.verb == "have" and not zone:
        raise NotRead
    scene.claim(f"the objectives placed by {side} number {1 if some.article == 'a' else whole(some)}")


@then("marker be in marker(name)")
def is_in_the_middle(scene: TableScene, marker: Mention, place: Phrase) -> None:
    if (place.name, place.word) != (ROLE, "the centre"):
        raise NotRead
    claim_status(scene, marker, "at (0, 0)")


@then("[side|unit] not can support [marker]")
def cannot_support(scene: TableScene, who: Mention | None, marker: Mention | None) -> None:
    supports(scene, who, marker, False)


@then(
    "unit move edge(owner states)", "unit move|flee to edge(owner states)", "unit move|flee to edge(owner states) +must"
)
def flees_toward(scene: TableScene, unit: Mention, edge: Phrase, _: bool = False) -> None:
    side = scene.side_of(edge)
    named = [each for each in edge.states if each in COMPASS]
    if "short" not in edge.states and not side and not named:
        raise NotRead("Say whose edge it is.")
    where = "a short" if "short" in edge.states else f"{side}'s long" if side else f"the {named[0]}"
    scene.claim(f"the unit {unit} flees towards {where} edge")


@then("force(owner) refused", "attempt() refused")
def is_refused(scene: TableScene, what: Phrase) -> None:
    """Judges a squad or a place that only a Given has described."""
    squads = [side for side in scene.all("side") if "squad" in side.notes or scene.army(side.name)]
    if what.kind == "force" and (side := scene.side_of(what) or (squads[0].name if len(squads) == 1 else "")):
        scene.said.add("change")
        return scene.claim(f"this can be done: {side} presents its squad", False)
    chosen = [each for each in scene.all("unit") if each.states & {"leader", "target"}]
    if what.word in ("choice", "selection", "pick") and len(chosen) == 1:
        side = enemy(chosen[0].owner) if "target" in chosen[0].states else chosen[0].owner
        if "target" in chosen[0].states and "cost" not in chosen[0].notes:
            raise NotRead(f"Say what {chosen[0]} and the others cost.")
        return scene.claim(f"this can be done: {side} names the unit {chosen[0]}", False)
    sited = [each for each in scene.all("marker") if any(key.startswith("site") for key in each.notes)]
    if what.word not in ("placement", "position", "placing", "setup", "set up") or len(sited) != 1:
        raise NotRead
    sited[0].notes["judged"] = True
    return scene.claim(f"this can be done: the marker {sited[0]} is put in its place", False)


@then("marker mine")
def is_mine(scene: TableScene, marker: Mention) -> None:
    holds(scene, scene.side(the_player(scene, "The speaker")), marker)


@then(f"marker{SOME} be in marker|quarter(name states)")
def objectives_lie(scene: TableScene, some: Phrase, place: Phrase) -> None:
    if place.kind == "quarter" and (place.plural or place.article == "every") and set(place.states) <= {"neutral"}:
        if place.article == "every":
            raise NotRead
        return scene.claim(f"the objectives in the neutral quarters number {bounded(_is_a_count(some))}")
    if (place.name, place.word) != (ROLE, "the centre"):
        raise NotRead
    return scene.claim(f"the objectives in the middle number {bounded(_is_a_count(some))}")
