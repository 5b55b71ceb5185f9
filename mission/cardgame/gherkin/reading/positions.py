"""What clauses mean as Givens: the mission, the Objective, and where the pieces stand."""

from functools import partial

from mission.cardgame.gherkin.described_setup import THE_OBJECTIVE
from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.cardgame.gherkin.reading.places import ELSEWHERE, PLACE, away_from, landmark, space_of
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import describe, find
from mission.rulebook.checking.reading.parts import NotRead, Phrase, Statement
from mission.rulebook.checking.reading.references import bound
from mission.rulebook.checking.reading.scene import Mention

MEANINGS = Meanings()
given = partial(MEANINGS.of, "given")
ANY = "(name number count only order owner among states facts every another piece)"
GROUP = "hostile(count states every)"
MISSION = "mission|escape"
NUMBERS = {
    "health": "Health",
    "wound": "Wounds",
    "action": "Actions",
    "xp": "XP",
    "suppress": "Suppress",
    "cover": "Cover",
}
MARKS = {"marked": True, "objective hostile": True, "not marked": False, "reinforcement": False}


def whole(amount: Phrase) -> int:
    if amount.count is None or amount.count != int(amount.count) or amount.count < 0:
        raise NotRead
    return int(amount.count)


# The mission.


@given("escape exist")
def an_escape(scene: CardScene, _: Mention) -> None:
    scene.set_kind("escape")


@given(
    "mission|objective|team|timer exist",
    "mission|objective standard",
    "mission not over",
    "[team] play mission|objective",
    "objective present",
)
def goes_without_saying(scene: CardScene, *_: object) -> None:
    """The pieces' own descriptions say all that there is."""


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


@given("team be in row(number states)", "team have row(number states)", "team fall|rise|move to row(number states)")
def is_on_row(scene: CardScene, team: Mention, row: Phrase) -> None:
    if row.number is None or set(row.states) - {"current"}:
        raise NotRead
    team.notes["row"] = row.number


@given("row(states) be number")
def row_is(scene: CardScene, row: Phrase, number: int) -> None:
    is_on_row(scene, scene.the("team"), row._replace(number=number))


@given("team start in row(number)")
def started_on_row(scene: CardScene, team: Mention, row: Phrase) -> None:
    if row.number is None:
        raise NotRead
    team.notes.setdefault("row", row.number)


@given("mission|objective be mission|objective|escape", f"{MISSION} have objective|team")
def is_described(scene: CardScene, _: Mention, other: Mention) -> None:
    if other.kind == "escape":
        scene.set_kind("escape")


@given("objective|mission not complete|won", "team not complete objective|mission")
def unfinished(scene: CardScene, *_: object) -> None:
    scene.said.add("unfinished")


@given("soldier-turn exist", "soldier-turn not over")
def soldier_turn(scene: CardScene, _: Mention) -> None:
    """A scenario begins in the Soldier turn."""


@given("hostile-turn exist", "hostile-turn not over")
def hostile_turn(scene: CardScene, _: Mention) -> None:
    scene.said.add("hostile turn")
    scene.say("play reaches the reinforce step", "when")


@given("turn(number order) exist", "turn(number order) not over")
def it_is_turn(scene: CardScene, turn: Phrase) -> None:
    if turn.order < 0:
        return _timer(scene, Phrase(count=1))
    if not (turn.number or turn.order):
        raise NotRead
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
    "timer fall to number(count)",
    "mission|team have turn(count only) +left",
    "mission|team have turn(count only) +to-go",
)
def timer_shows(scene: CardScene, _: Mention, turns: Phrase, *__: bool) -> None:
    _timer(scene, turns)


@given("turn(count only) be in timer", "turn(count only) left [in timer]")
def turns_left(scene: CardScene, turns: Phrase, _: Mention | None) -> None:
    _timer(scene, turns)


@given("mission have turn|time(count)")
def mission_time(scene: CardScene, _: Mention, turns: Phrase) -> None:
    scene.said.add("timer")
    scene.given(f"a mission with {whole(turns)} turns")


# The Objective.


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


@given("objective have hostile-value")
def hostile_value(scene: CardScene, objective: Mention, value: int) -> None:
    objective.notes["hostile value"] = value
    scene.given("the Objective has:", hostile_value=value)


def _price(scene: CardScene, price: Phrase) -> None:
    scene.given("the Objective has:", pay=f"{'xp' if price.kind == 'xp' else 'actions'} = {whole(price)}")


@given("objective cost|need action|xp(count) +to-activate", "activation cost|need action|xp(count)")
def costs(scene: CardScene, _: Mention, price: Phrase, *__: bool) -> None:
    _price(scene, price)


@given("objective have activate-cost(count facts)", "objective not have activate-cost(count facts)")
def has_a_price(scene: CardScene, _: Mention, cost: Phrase) -> None:
    if cost.count == 0 and not cost.facts and not scene.clause.negated:
        return
    fact = cost.facts[0] if len(cost.facts) == 1 and cost.count is None and not scene.clause.negated else None
    price = fact.object if fact and fact.verb == "have" and not (fact.manners or fact.negated) else None
    if price is None or price.kind not in ("action", "xp") or price.extras() != {"count"}:
        raise NotRead
    _price(scene, price)


# Targets.


@given(
    "objective|mission have target",
    "objective|mission destroy|kill target [+must]",
    "objective|mission need target",
    "team destroy target +must",
)
def has_targets(scene: CardScene, *_: object) -> None:
    scene.said.add("all targets")


@given("target need|have|take hit|explosion-hit(count) [+each] [+to-destroy]")
def needs_hits(scene: CardScene, target: Mention, hits: Phrase, each: bool, to_destroy: bool) -> None:
    if scene.clause.verb == "take" and scene.clause.past:
        raise NotRead
    if scene.clause.verb == "have" and not (each or to_destroy):
        raise NotRead(f"Say whether {target} needs those Hits, or has taken them.")
    if hits.word == "more hit" and (target.notes.get("hits") or "hits" in scene.targets):
        raise NotRead("Say how many Hits it has taken.")
    scene.set_targets(hits=whole(hits))
    if hits.kind == "explosion hit":
        scene.said.add("explosions only")
        scene.set_targets(attacks="Explosion")


@given("target take hit|explosion-hit|number(count)")
def has_taken(scene: CardScene, target: Mention, hits: Phrase) -> None:
    if not scene.clause.past:
        raise NotRead
    target.notes["hits"] = whole(hits)
    scene.said.add("objective open")
    scene.given(f"{target} has {whole(hits)} Hits")


@given("target destroyed +must")
def is_to_be_destroyed(scene: CardScene, *_: object) -> None:
    """That is what a target is for."""


def _is_damage(amount: Phrase) -> bool:
    return amount.kind == "hit" and amount.count in (None, 1)


@given(
    "target|objective|rules count suppress() as hit(count)",
    "[target|objective] allow suppress() as hit(count)",
)
def suppress_damages(scene: CardScene, _: Mention | None, __: Phrase, damage: Phrase) -> None:
    if not _is_damage(damage):
        raise NotRead
    scene.set_targets(suppress_damages="yes")


@given(*(f"suppress() be hit(count) [{link} target]" for link in ("in", "against", "for")))
def suppress_is_damage(scene: CardScene, result: Phrase, damage: Phrase, target: Mention | None) -> None:
    suppress_damages(scene, target, result, damage)


@given("target|objective say clause(facts)")
def says(scene: CardScene, _: Mention, said: Phrase) -> None:
    for clause in said.facts:
        describe(scene, clause)


def _prerequisite(scene: CardScene, defenders: Phrase | None, verb: str) -> None:
    defenders = defenders and scene.restate(defenders)
    word = {"killed": "eliminated", "suppressed": "suppressed"}.get(verb)
    if not (word and defenders and defenders.kind == "hostile") or defenders.extras() - {"states", "every"}:
        raise NotRead
    if set(defenders.states) - {"defender", "objective hostile"}:
        raise NotRead
    scene.said.add("objective open")
    scene.set_targets(defenders=word)


@given(
    "hostile(states every) killed|suppressed +must +first",
    "hostile(states every) killed|suppressed +must until clause(facts)",
)
def must_go_first(scene: CardScene, defenders: Phrase, _: bool, until: Phrase | bool) -> None:
    if isinstance(until, Phrase) and [(each.verb, each.mood, each.negated) for each in until.facts] != [
        ("attack", "can", False)
    ]:
        raise NotRead
    _prerequisite(scene, defenders, scene.clause.verb)


@given("target|objective need hostile(states every facts) [+first]")
def needs_them_gone(scene: CardScene, _: Mention, defenders: Phrase, __: bool) -> None:
    fact = defenders.facts[0] if len(defenders.facts) == 1 else None
    if fact is None or fact.negated or fact.links or fact.manners - {"must", "first"}:
        raise NotRead
    _prerequisite(scene, defenders._replace(facts=()), fact.verb)


@given(
    "- not can attack|hit|destroy target until clause(facts)",
    "- can attack|hit|destroy target after clause(facts) [+only]",
    "target|objective need clause(facts)",
)
def waits_for(scene: CardScene, _: Mention, condition: Phrase, *__: bool) -> None:
    fact = condition.facts[0]
    if len(condition.facts) > 1 or fact.negated or fact.mood or fact.links or fact.manners - {"must", "first"}:
        raise NotRead
    _prerequisite(scene, fact.subject, fact.verb)


@given("objective on-site")
def on_site(scene: CardScene, _: Mention) -> None:
    scene.given("the Objective has:", on_site="yes")


@given("objective need hit|explosion-hit(count) [+to-destroy]")
def objective_needs_hits(scene: CardScene, _: Mention, hits: Phrase, to_destroy: bool) -> None:
    [target] = find(scene, Phrase("target", "target", "the"))
    needs_hits(scene, target, hits, False, to_destroy)


@given("target have cover")
def target_cover(scene: CardScene, _: Mention, cover: int) -> None:
    scene.set_targets(cover=cover)


@given("target destroyed|killed", "team|soldier destroy|kill target")
def is_destroyed(scene: CardScene, *pieces: Mention) -> None:
    pieces[-1].gone = True
    pieces[-1].states.add("destroyed")
    scene.said.add("objective open")
    scene.given(f"{pieces[-1]} is destroyed")


@given("- can hit|destroy target by explosive(only) [+only]", "explosive(only) can hit|destroy target")
def only_explosions(scene: CardScene, *slots: object) -> None:
    if not any(isinstance(each, Phrase) and each.only for each in slots) and "only" not in scene.clause.manners:
        raise NotRead
    scene.said.add("explosions only")
    scene.set_targets(attacks="Explosion")


@given("target|objective allow explosive(only)", "target|objective need explosive(only) [+to-destroy]")
def allows_explosions(scene: CardScene, _: Mention, weapon: Phrase, *__: bool) -> None:
    only_explosions(scene, weapon._replace(only=weapon.only or scene.clause.verb == "need"))


# Action cards.


@given("soldier have action-card")
def holds_a_card(scene: CardScene, soldier: Mention, card: Mention) -> None:
    card.notes["holder"] = scene.place_of(soldier)


@given("action-card exist|applicable|hostiles-only")
def is_a_card(scene: CardScene, card: Mention) -> None:
    card.states.add(scene.clause.verb)


# Groups of Hostiles that are not there.


def _none_of(scene: CardScene, group: Phrase, space: int | None = None) -> None:
    if any(state not in (*MARKS, "defender", "left", "alive") for state in group.states):
        raise NotRead
    wanted = {MARKS[state] for state in group.states if state in MARKS}
    for each in scene.all("hostile"):
        is_marked = bool(each.states & {"marked", "objective hostile"})
        if not each.gone and wanted <= {is_marked} and space in (None, each.notes.get("space")):
            raise NotRead(f"An earlier step has put {each} there.")
    if space == THE_OBJECTIVE:
        scene.said.add("objective clear")
    if space is None and False not in wanted:
        scene.said.add("no more hostiles")
    if True in wanted or (scene.clause.verb != "exist" and space is None) or (space == THE_OBJECTIVE and scene.kind):
        scene.said.add("objective open")


@given(f"{GROUP} exist|left|present|alive [+left]")
def no_hostiles(scene: CardScene, group: Phrase, _: bool) -> None:
    if group.count != 0:
        raise NotRead
    _none_of(scene, group)


@given(f"{GROUP} be|left in {PLACE}")
def no_hostiles_in(scene: CardScene, group: Phrase, place: Phrase) -> None:
    if group.count != 0:
        raise NotRead
    _none_of(scene, group, space_of(scene, place))


@given(f"{PLACE} have {GROUP} [+on-it] [+left]")
def holds_no_hostiles(scene: CardScene, place: Phrase, group: Phrase, *_: bool) -> None:
    no_hostiles_in(scene, group, place)


@given("objective|mission-card clear|empty")
def is_clear(scene: CardScene, place: Mention) -> None:
    _none_of(scene, Phrase("hostile"), THE_OBJECTIVE if place.kind == "objective" else 1)


@given(f"{GROUP} killed|destroyed", f"{GROUP} not present")
def all_dead(scene: CardScene, group: Phrase) -> None:
    if group.count is not None or not (group.article == "every" or (group.article == "the" and group.plural)):
        raise NotRead
    _none_of(scene, group)
    scene.said.add("earlier kills")


@given(f"team|soldier kill|destroy {GROUP}")
def have_killed_all(scene: CardScene, _: Mention, group: Phrase) -> None:
    all_dead(scene, group)


# Pieces.


@given("hostile killed", "team|soldier kill hostile")
def is_dead(scene: CardScene, *pieces: Mention) -> None:
    hostile = pieces[-1]
    scene.take_from_play(hostile)
    hostile.gone = True
    scene.said |= {"earlier kills", "objective open"}


@given(f"soldier|hostile|target{ANY} left [+left]", f"target{ANY} standing")
def are_left(scene: CardScene, group: Phrase, *_: bool) -> None:
    for piece in find(scene, group):
        piece.notes["left"] = True
    if group.kind == "hostile":
        scene.said.add("no more hostiles")
    else:
        scene.said.add("whole team" if group.kind == "soldier" else "all targets")


@given(f"soldier|hostile|target{ANY} exist|present|alive|standing")
def exist(scene: CardScene, group: Phrase) -> None:
    find(scene, group)
    if group.only:
        are_left(scene, group._replace(article="that", count=None, only=False, facts=(), plural=True))


@given("soldier|target not damaged", "soldier not downed|suppressed", "target not destroyed", "hostile not suppressed")
def is_unharmed(scene: CardScene, _: Mention) -> None:
    """Every piece begins unharmed."""


@given(f"{MISSION}|team have soldier", f"{MISSION} be for soldier")
def team_of(scene: CardScene, owner: Mention, _: Mention) -> None:
    scene.said.add("whole team")
    if owner.kind == "escape":
        scene.set_kind("escape")


@given("team have number")
def team_size(scene: CardScene, _: Mention, size: int) -> None:
    find(scene, Phrase("soldier", "soldier", count=size))
    scene.said.add("whole team")


@given("soldier nearest")
def is_nearest(scene: CardScene, _: Mention) -> None:
    """Any other Soldier is assumed to be at the start of the route."""


@given("soldier|hostile(name) be soldier|hostile(states facts)")
def is_a(scene: CardScene, who: Phrase, what: Phrase) -> None:
    if not who.name or not (what.article == "a" or (what.plural and not what.article)):
        raise NotRead
    find(scene, what._replace(name=who.name, plural=False))


@given("hostile be hostile(states)")
def is_a_kind_of_hostile(scene: CardScene, hostile: Mention, what: Phrase) -> None:
    if what.article != "a":
        raise NotRead
    for state in what.states:
        describe(scene, Statement(bound(scene, hostile), state.removeprefix("not "), negated=state.startswith("not ")))


@given("soldier|hostile be soldier|hostile")
def is_the_same(scene: CardScene, piece: Mention, other: Mention) -> None:
    if piece is not other:
        raise NotRead


@given("hostile marked|objective-hostile", "hostile have mark() [+on-it]")
def is_marked(scene: CardScene, hostile: Mention, *_: object) -> None:
    hostile.states |= {"marked", "objective hostile"}
    if not hostile.notes.get("drawn"):
        scene.said.add("objective open")
        scene.given(f"{hostile} is marked")


@given("hostile not marked", "hostile reinforcement", "hostile not have mark() [+on-it]")
def is_unmarked(scene: CardScene, hostile: Mention, *_: object) -> None:
    hostile.states.add("not marked")


@given("hostile have mark(count) [+on-it]")
def has_marks(scene: CardScene, hostile: Mention, marks: Phrase, _: bool) -> None:
    if whole(marks) > 1:
        raise NotRead
    (is_marked if marks.count else is_unmarked)(scene, hostile)


@given("hostile defender")
def defends(scene: CardScene, hostile: Mention) -> None:
    if not hostile.notes.get("drawn"):
        scene.put(hostile, THE_OBJECTIVE)


@given("hostile have keyword(states)", "hostile front-most|rear-most")
def has_a_keyword(scene: CardScene, hostile: Mention, keyword: Phrase | None = None) -> None:
    places = keyword.states if keyword else (scene.clause.verb,)
    if set(places) - {"front most", "rear most"} or len(places) > 1 or "space" in hostile.notes:
        raise NotRead
    if not places:
        scene.assume(f"The keyword of {hostile} is Rear-most.")
    scene.draw_on_activation(hostile)
    hostile.notes["place"] = places[0].replace(" ", "-") if places else "rear-most"


@given("hostile be in deck", "hostile drawn [for objective]")
def is_in_the_deck(scene: CardScene, hostile: Mention, _: Mention | None) -> None:
    if scene.clause.verb == "drawn" and (scene.kind == "escape" or "reinforcement" in hostile.states):
        raise NotRead
    scene.draw_on_activation(hostile)
    if scene.clause.verb == "drawn":
        scene.activate_first()


@given("hostile suppressed")
def is_pinned(scene: CardScene, hostile: Mention) -> None:
    scene.given(f"{hostile} is suppressed")


@given("hostile be worth xp|number(count)", "hostile have value(count)")
def is_worth(scene: CardScene, hostile: Mention, value: Phrase) -> None:
    hostile.notes["value"] = whole(value)
    scene.given(f"{hostile} has {whole(value)} value")


@given("soldier downed|kia|removed|collapse")
def has_fallen(scene: CardScene, soldier: Mention) -> None:
    word = {"kia": "KIA", "removed": "Removed"}.get(scene.clause.verb, "KIA" if scene.kind == "escape" else "Downed")
    soldier.gone = soldier.notes["fallen"] = True
    scene.given(f"{soldier} is {word}")


@given("soldier suppressed")
def is_suppressed(scene: CardScene, soldier: Mention) -> None:
    scene.given(f"{soldier} has 1 Suppress")


@given(f"soldier have {'|'.join(NUMBERS)}(count only) [+left]", "hostile have reticle|cover(count only) [+left]")
def has_number(scene: CardScene, piece: Mention, amount: Phrase, left: bool) -> None:
    piece.notes[amount.kind] = whole(amount)
    scene.given(f"{piece} has {whole(amount)} {NUMBERS.get(amount.kind, 'reticles')}{' left' * left}")


@given("soldier have gun|explosive()")
def is_armed(scene: CardScene, soldier: Mention, weapon: Phrase) -> None:
    if "weapon" in soldier.notes:
        raise NotRead
    if soldier.notes.get("listed"):
        scene.given(f"{soldier} carries:", name=weapon.word, mode="Semi" if weapon.kind == "gun" else "Explosion")
        scene.declare(weapon.word)
    soldier.notes |= {"armed": True} if soldier.notes.get("listed") else {"weapon": weapon}


@given(
    f"soldier|hostile be|left|alive|present in {PLACE}",
    f"soldier|hostile move|enter to {PLACE}",
    f"soldier|hostile enter|occupy {PLACE}",
    f"hostile arrive in {PLACE}",
    f"- add hostile in {PLACE}",
)
def stands_in(scene: CardScene, piece: Mention, place: Phrase) -> None:
    scene.put(piece, space_of(scene, place))


@given(f"{PLACE} have soldier|hostile{ANY} [+on-it]")
def holds(scene: CardScene, place: Phrase, group: Phrase, _: bool) -> None:
    if group.article not in ("", "a") or group.facts or place.kind == "mission":
        raise NotRead
    for piece in find(scene, group):
        stands_in(scene, piece, place)


@given(f"soldier(count) be in {PLACE}", "soldier(count) be next-to objective()", "soldier(count) adjacent")
def nobody_is(scene: CardScene, who: Phrase, place: Phrase | None = None) -> None:
    """The team stays where it starts, which is neither the Objective nor, on a longer route, next to it."""
    in_it = place and "in" in dict(scene.clause.links)
    space = space_of(scene, place) if place and in_it else -1
    start = THE_OBJECTIVE if scene.kind == "escape" else 1
    if who.count != 0 or space == start or any(each.notes.get("space") == space for each in scene.all("soldier")):
        raise NotRead
    if space == -1:
        for soldier in scene.all("soldier") or [scene.anyone()]:
            if "space" not in soldier.notes:
                is_not_adjacent(scene, soldier)


@given("soldier(count) downed|damaged|kia|suppressed")
def nobody_is_hurt(scene: CardScene, who: Phrase) -> None:
    if who.count != 0:
        raise NotRead


@given("soldier home", "soldier escape")
def is_home(scene: CardScene, soldier: Mention) -> None:
    if scene.kind != "escape":
        raise NotRead
    scene.put(soldier, 1)


@given("soldier|hostile be space(count only) +short")
def stands_short(scene: CardScene, piece: Mention, spaces: Phrase, _: bool) -> None:
    scene.put(piece, away_from(1 if scene.kind == "escape" else THE_OBJECTIVE, whole(spaces)))


@given(f"team be next-to objective|mission-card{ANY}")
def team_stands_next_to(scene: CardScene, _: Mention, other: Phrase) -> None:
    for soldier in find(scene, Phrase("soldier", "soldier", "every")):
        stands_next_to(scene, soldier, other)


@given(f"team be in {PLACE}")
def team_stands_in(scene: CardScene, _: Mention, place: Phrase) -> None:
    for soldier in find(scene, Phrase("soldier", "soldier", "every")):
        stands_in(scene, soldier, place)


@given(f"soldier|hostile be next-to objective|mission-card|target{ANY}")
def stands_next_to(scene: CardScene, piece: Mention, other: Phrase) -> None:
    scene.put(piece, away_from(landmark(scene, other), 1))


@given("soldier|hostile adjacent")
def is_adjacent(scene: CardScene, piece: Mention) -> None:
    scene.put(piece, away_from(THE_OBJECTIVE, 1))


@given("soldier|hostile not be next-to objective", "soldier not adjacent")
def is_not_adjacent(scene: CardScene, piece: Mention, *_: Mention) -> None:
    scene.assume(f"{piece} is 2 spaces before the Objective.")
    scene.put(piece, -2)


@given(f"soldier|hostile be space(count only) from objective|mission-card|target{ANY}")
def stands_away(scene: CardScene, piece: Mention, spaces: Phrase, other: Phrase) -> None:
    scene.put(piece, away_from(landmark(scene, other), whole(spaces)))


@given("soldier|hostile be space(count only) +away")
def stands_off(scene: CardScene, piece: Mention, spaces: Phrase, _: bool) -> None:
    if piece.kind != "soldier" or (scene.kind == "escape" and scene.last_place.kind == "objective"):
        raise NotRead
    scene.put(piece, away_from(space_of(scene, scene.last_place), whole(spaces)))


@given(
    "- add hostile +elsewhere",
    "hostile move +elsewhere",
    "soldier|hostile elsewhere",
    "soldier|hostile not be in objective|mission-card",
    "soldier|hostile be outside objective|mission-card",
    "soldier not enter mission-card|objective",
    "hostile move outside objective",
)
def is_elsewhere(scene: CardScene, piece: Mention, *_: object) -> None:
    scene.assume(f"{piece} is in space {ELSEWHERE}.")
    scene.put(piece, ELSEWHERE)


@given("soldier apart")
def stand_apart(scene: CardScene, soldier: Mention) -> None:
    scene.put(soldier, 1 + scene.all("soldier").index(soldier))
