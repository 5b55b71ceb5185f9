"""What Givens say that a unit or an objective is: its side, its type, its role and its numbers."""

from functools import partial

from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import describe, find
from mission.rulebook.checking.reading.parts import ITSELF, NotRead, Phrase, Statement, whole
from mission.rulebook.checking.reading.references import bound
from mission.rulebook.checking.reading.scene import Mention
from mission.tabletop.gherkin.reading.given_objectives import ANY, holds
from mission.tabletop.gherkin.reading.missions import SIDELESS, SKIRMISHES, enemy, stated_amount
from mission.tabletop.gherkin.reading.naming import NAMED_IN, ROLE, SAMPLE_COSTS, give_role
from mission.tabletop.gherkin.reading.table_scene import TableScene
from mission.tabletop.gherkin.reading.words import KINDS, TYPES

MEANINGS = Meanings()
given = partial(MEANINGS.of, "given")
FIELDS = {"seat": "seats", "point cost": "cost", "points cost": "cost"}


@given(
    "unit|marker exist",
    "unit|marker be in table",
    "marker unplaced|spot|placed",
    "marker uncontested",
    "unit not destroyed",
    "marker not destroyed|removed|exploded",
    "unit survive",
    "marker undamaged",
    "trap-number(owner) hidden",
)
def as_usual(scene: TableScene, piece: Mention | Phrase, _: Mention | None = None) -> None:
    """This is how a piece is unless a step says otherwise."""
    if isinstance(piece, Mention) and scene.clause.verb != "exist":
        if piece.notes.get("status") in ("destroyed", "removed"):
            raise NotRead(f"An earlier step says that {piece} is gone.")
        piece.notes["survives"] = scene.clause.verb in ("survive", "destroyed")


@given(f"side have|own unit|marker({ANY}) [in point]", f"side build unit({ANY})")
def side_has(scene: TableScene, side: Mention, thing: Phrase, at: str | None = None) -> None:
    if thing.kind == "marker" and scene.clause.verb == "have" and thing.name in ("", ROLE) and not at:
        is_known = thing.article in ("the", "that", "every") or thing.piece is not None or thing.count == 0
        if is_known or scene.missions <= set(SIDELESS):
            return holds(scene, side, thing)
        if "epic" not in scene.missions and not thing.facts:
            raise NotRead(f"Say whether {side} controls it or has placed it.")
    if thing.kind == "marker" and scene.missions <= set(SIDELESS):
        raise NotRead
    if thing.kind == "unit" and "more" in thing.states:
        raise NotRead
    owner = thing.owner or bound(scene, side)
    for piece in find(scene, thing._replace(owner=None if thing.piece is not None else owner), "unit", "marker"):
        scene.set_side(piece, side.name)
        piece.singled_out |= piece.kind == "unit"
        if at:
            scene.tell(piece, at=at)
    return None


@given("side have unit(states facts) [than side] [+than-the-enemy]")
def has_more_raiders(scene: TableScene, side: Mention, units: Phrase, *_: Mention | bool | None) -> None:
    zones = [place for fact in units.facts for link, place in fact.links if (link, place.kind) == ("in", "zone")]
    if set(units.states) != {"more", "troops"} or [scene.side_of(each) for each in zones] != [enemy(side.name)]:
        raise NotRead
    if any("zone" in each.notes.get("place", "") for each in scene.all("unit")):
        raise NotRead("Say how many each side has there.")
    side_has(scene, side, units._replace(article="a", plural=False, states=("troops",)))


@given("unit top-three", "unit not top-three")
def is_among_the_costliest(scene: TableScene, unit: Mention) -> None:
    scene.needs("a priority target", "slayer")
    if len(scene.army(unit.owner)) > 1:
        raise NotRead("Say what each character costs, and let the rules rank them.")
    unit.states |= set() if scene.clause.negated else {"top three"}
    cost = unit.notes.get("cost", SAMPLE_COSTS[-1])
    if "cost" not in unit.notes:
        scene.said.add("vague score")
        scene.tell(unit, cost=cost)
    for _ in range(3 if scene.clause.negated else 0):
        scene.tell(scene.new_unit(unit.owner), cost=cost + 10)


@given("side|unit|marker have unit(name states facts)")
def has_a_name(scene: TableScene, side: Mention, thing: Phrase) -> None:
    if side.kind != "side" or thing.kind:
        raise NotRead
    side_has(scene, side, thing._replace(kind="unit"))


@given("side place marker(count)", "side not place marker()")
def has_placed_none(scene: TableScene, side: Mention, markers: Phrase) -> None:
    is_none = markers.count == 0 or (scene.clause.negated and markers.article in ("a", "any"))
    if not is_none or any(each.owner == side.name for each in scene.all("marker")):
        raise NotRead


@given("[side] place marker")
def has_placed(scene: TableScene, side: Mention | None, marker: Mention) -> None:
    if side:
        scene.set_side(marker, side.name)
    marker.notes["placed"] = True


@given("marker|unit belong to side")
def belongs(scene: TableScene, marker: Mention, side: Mention) -> None:
    scene.set_side(marker, side.name)


@given(f"marker {'|'.join(each.replace(' ', '-') for each in KINDS)}")
def kind_is(scene: TableScene, marker: Mention) -> None:
    scene.needs("kinds of objective", "epic")
    marker.states |= {kind if kind == scene.clause.verb else f"not {kind}" for kind in KINDS}
    scene.tell(marker, kind=scene.clause.verb.replace(" ", "-"))


@given("unit infantry|troops|vehicle|walker|other-type")
def type_is(scene: TableScene, unit: Mention) -> None:
    kind = scene.clause.verb
    if kind == "infantry":  # Troops are infantry too.
        return None if not unit.states & {"vehicle", "walker"} else scene.tell(unit, type=kind)
    own = {kind, *(["infantry"] if kind in ("troops", "other type") else [])}
    unit.states |= {each if each in own else f"not {each}" for each in TYPES}
    return scene.tell(unit, type="infantry" if kind == "other type" else kind)


@given("unit not troops")
def not_troops(scene: TableScene, unit: Mention) -> None:
    if not unit.states & {"vehicle", "walker"}:
        scene.tell(unit, type="infantry")


@given("unit not vehicle|walker|leader")
def is_not(scene: TableScene, unit: Mention) -> None:
    if scene.clause.verb in unit.states and f"not {scene.clause.verb}" not in unit.states:
        raise NotRead
    unit.states.add(f"not {scene.clause.verb}")


@given(f"unit({ANY}) be unit({ANY})")
def unit_is(scene: TableScene, first: Phrase, second: Phrase) -> None:
    """Either may be the role, as in "Red's leader is Chief" and "Chief is Red's leader"."""
    role, other = (second, first) if second.name == ROLE else (first, second)
    if role.name != ROLE:
        return _is_of_type(scene, first, second)
    if role.word not in NAMED_IN or role.facts or role.states:
        raise NotRead
    side = scene.side_of(role.owner)
    is_new = other.article == "a" and side
    unit, *others = find(scene, other._replace(owner=role.owner) if is_new else other, "unit")
    if others:
        raise NotRead
    if side:
        scene.set_side(unit, side)
    return give_role(scene, unit, role.word)


def _is_of_type(scene: TableScene, first: Phrase, second: Phrase) -> None:
    is_alone = second.only and second.facts and all(each.subject == ITSELF for each in second.facts)
    if not is_alone and (second.extras() - {"states"} or second.article != "a" or not second.states):
        raise NotRead
    for unit in find(scene, first, "unit"):
        for fact in second.facts:  # As in "is the only unit at the objective".
            describe(scene, fact._replace(subject=bound(scene, unit)))
        for state in second.states:
            describe(scene, Statement(bound(scene, unit), state))


@given("unit not be unit(name owner states)")
def unit_is_not(scene: TableScene, unit: Mention, role: Phrase) -> None:
    word = role.word if role.name == ROLE else role.states[0] if len(role.states) == 1 else ""
    if word not in (*NAMED_IN, "troops", "vehicle", "walker") or word in unit.states:
        raise NotRead
    unit.states.add(f"not {word}")
    if word == "troops":
        not_troops(scene, unit)


@given("[side] choose unit as unit(name owner)")
def has_named(scene: TableScene, side: Mention | None, unit: Mention, role: Phrase) -> None:
    if role.name != ROLE or role.word not in NAMED_IN:
        raise NotRead
    if side:
        scene.set_side(unit, enemy(side.name) if role.word == "target" else side.name)
    give_role(scene, unit, role.word)


@given("marker be marker(states)")
def marker_is(scene: TableScene, marker: Mention, kind: Phrase) -> None:
    if kind.article != "a" or not kind.states:
        raise NotRead
    for state in kind.states:
        describe(scene, Statement(bound(scene, marker), state))


@given("unit cost|have points", "unit cost number", "unit be worth points|number", "unit be points")
def costs(scene: TableScene, unit: Mention, cost: int) -> None:
    scene.tell(unit, cost=whole(cost))


@given("unit(owner count) cost number|points(count more)")
def several_cost(scene: TableScene, units: Phrase, amounts: Phrase) -> None:
    if not amounts.more or units.count not in (None, len(amounts.more) + 1) or not units.owner:
        raise NotRead
    if scene.army(scene.side_of(units)):
        raise NotRead("Give each of those units its cost in a step of its own.")
    for cost in (amounts.count, *amounts.more):
        scene.tell(scene.new_unit(scene.side_of(units)), cost=whole(cost))


@given("unit have|carry items(count facts)", "unit be plus items(count facts)")
def has_items(scene: TableScene, unit: Mention, items: Phrase) -> None:
    """Items that are named one at a time add up."""
    if items.count == 0 and not items.facts:
        return scene.tell(unit, items=0)
    is_listed = len(items.facts) == 1 and items.facts[0].object and items.facts[0].object.more
    if ("point" not in items.word and not items.facts) or (items.facts and (items.count or 1) > 1 and not is_listed):
        raise NotRead("Say what the items cost in all.")
    earlier = unit.notes.pop("items", 0) if items.article in ("a", "another") or items.count == 1 else 0
    return scene.tell(unit, items=earlier + stated_amount(items))


@given("unit cost points plus items(count facts)", "unit be worth points plus items(count facts)")
def costs_with_items(scene: TableScene, unit: Mention, cost: int, items: Phrase) -> None:
    costs(scene, unit, cost)
    has_items(scene, unit, items)


@given("unit unequipped", "unit not have|carry items()")
def has_no_items(scene: TableScene, unit: Mention, _: Phrase | None = None) -> None:
    scene.tell(unit, items=0)


@given("items(owner) cost points|number", "items(owner) be worth points|number")
def items_cost(scene: TableScene, items: Phrase, cost: int) -> None:
    for unit in find(scene, items.owner, "unit") if items.owner else [scene.last("unit")]:
        scene.tell(unit, items=whole(cost))


@given("unit|marker have field|models(count)")
def has_field(scene: TableScene, piece: Mention, field: Phrase) -> None:
    if field.count is None:
        raise NotRead
    key = "models" if field.kind == "models" else FIELDS.get(field.word, field.word)
    scene.tell(piece, **{key: field.count})


@given("force(owner) cost|have points|number", "force(owner) be worth points|number", "force(owner) be points")
def squad_costs(scene: TableScene, squad: Phrase, cost: int) -> None:
    scene.needs("a cost limit", *SKIRMISHES)
    side = scene.side_of(squad) or "red"
    if scene.army(side):
        raise NotRead("Say what the squad costs before speaking of its characters.")
    scene.side(side).notes["squad"] = True
    scene.tell(scene.new_unit(side, "squad"), cost=whole(cost))


@given("side have|build force(facts)")
def has_squad(scene: TableScene, side: Mention, squad: Phrase) -> None:
    squad_costs(scene, squad._replace(owner=bound(scene, side)), stated_amount(squad))


@given("unit destroyed|die", "[side|unit] kill unit")
def has_fallen(scene: TableScene, *pieces: Mention | None) -> None:
    unit = pieces[-1]
    assert unit is not None
    if len(pieces) > 1 and pieces[0]:
        scene.oppose(pieces[0], unit)
    if "carrier" in unit.states:
        raise NotRead  # It is then played as a When, so that the objective is dropped.
    unit.gone = unit.notes["killed"] = True
    scene.tell(unit, status="destroyed")


@given("side lose unit")
def has_lost(scene: TableScene, side: Mention, unit: Mention) -> None:
    scene.set_side(unit, side.name)
    has_fallen(scene, unit)


@given("unit(count) destroyed|die")
def nobody_has_fallen(scene: TableScene, units: Phrase) -> None:
    if units.count != 0:
        raise NotRead
    scene.said.add("no kills")


@given("side not kill unit")
def has_not_killed(scene: TableScene, side: Mention, unit: Mention) -> None:
    scene.oppose(side, unit)
    unit.notes["survives"] = True


@given("unit fleeing|flee")
def is_fleeing(scene: TableScene, unit: Mention) -> None:
    scene.tell(unit, fleeing="true")


@given("unit in-reserve")
def in_reserve(scene: TableScene, unit: Mention) -> None:
    scene.needs("reserves", *SIDELESS)
    scene.tell(unit, status="reserve")
