"""What Givens say of the Objective's targets, and of the cards that may attack them."""

import re
from functools import partial

from mission.cardgame.gherkin.reading.attacks import SORTS, sort_of
from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import describe, find
from mission.rulebook.checking.reading.parts import NotRead, Phrase, whole
from mission.rulebook.checking.reading.scene import Mention

MEANINGS = Meanings()
given = partial(MEANINGS.of, "given")
DESTROYING = ("destroy", "destroyed")
TOPIC = "suppress|explosive|gun|price|activate-cost|cover()"


@given(
    "objective|mission have target [+to-destroy]",
    "objective be target [+to-destroy]",
    "objective|mission destroy|kill target [+must]",
    "objective|mission have target as target()",
    "team destroy target +must",
)
def has_targets(scene: CardScene, *_: object) -> None:
    scene.said.add("all targets")


@given("objective|mission have target +left [+to-destroy]", "target left +to-destroy")
def has_targets_left(scene: CardScene, *slots: Mention | bool) -> None:
    [each for each in slots if isinstance(each, Mention)][-1].notes["left"] = True
    scene.said.add("all targets")


@given("objective|mission need target(name number count only states facts every)")
def needs_targets(scene: CardScene, _: Mention, targets: Phrase) -> None:
    """In "needs 3 huts destroyed", that is the goal, and not how the huts stand."""
    goals = [fact for fact in targets.facts if fact.verb in DESTROYING and not (fact.negated or fact.links)]
    facts = tuple(fact for fact in targets.facts if fact not in goals)
    if any(fact.verb not in ("need", "take", "have") or fact.past for fact in facts):
        raise NotRead
    states = tuple(state for state in targets.states if state not in DESTROYING)
    find(scene, targets._replace(states=states, facts=facts), "target")
    has_targets(scene)


@given("objective|mission need clause(facts only)")
def needs_them_destroyed(scene: CardScene, _: Mention, demand: Phrase) -> None:
    for fact in demand.facts:
        targets = fact.object or fact.subject
        if not targets or fact.verb not in DESTROYING or fact.negated or fact.links or fact.manners:
            raise NotRead
        find(scene, targets, "target")
    has_targets(scene)


@given("target have hit(count) +left", "target have hit(count) +to-go")
def has_hits_to_go(scene: CardScene, target: Mention, hits: Phrase, _: bool) -> None:
    needs_hits(scene, target, hits._replace(word="more hit"), True, False)


@given("target have hit(count) [+on-it]")
def has_hits(scene: CardScene, target: Mention, hits: Phrase, on_it: bool) -> None:
    if hits.word == "required hit":
        return needs_hits(scene, target, hits, True, False)
    if not (on_it or "hits" in scene.targets or hits.word.startswith("damage") or hits.count == 0):
        raise NotRead
    scene.clause = scene.clause._replace(past=True)
    return has_taken(scene, target, hits)


@given("target have health(count) [+left] [+each]")
def has_hit_points(scene: CardScene, target: Mention, health: Phrase, left: bool, _: bool) -> None:
    needs_hits(scene, target, health._replace(word="more hit" if left else "hit"), True, False)


@given("hit(count only) complete|end|destroy objective|target")
def would_finish_it(scene: CardScene, hits: Phrase, what: Mention) -> None:
    if scene.clause.past or not re.search("will|would", scene.text):
        raise NotRead
    [target] = [what] if what.kind == "target" else find(scene, Phrase("target", "target", "the", order=-1))
    needs_hits(scene, target, hits._replace(count=hits.count or 1), True, False)


@given("target need|have|take hit|explosion-hit(count) [+each] [+to-destroy]")
def needs_hits(scene: CardScene, target: Mention, hits: Phrase, each: bool, to_destroy: bool) -> None:
    if scene.clause.verb == "take" and scene.clause.past:
        raise NotRead
    if scene.clause.verb == "have" and not (each or to_destroy):
        raise NotRead(f"Say whether {target} needs those Hits, or has taken them.")
    if hits.word == "more hit" and "hits" in scene.targets:
        scene.clause = scene.clause._replace(past=True)
        return has_taken(scene, target, hits._replace(count=int(str(scene.targets["hits"])) - whole(hits)))
    if hits.word == "more hit" and target.notes.get("hits"):
        raise NotRead("Say how many Hits it takes in all.")
    scene.set_targets(hits=whole(hits))
    if hits.kind == "explosion hit":
        scene.said.add("explosions only")
        scene.set_targets(attacks="Explosion")
    return None


@given("target collapse to hit|explosion-hit(count only) [+each]")
def falls_to(scene: CardScene, target: Mention, hits: Phrase, each: bool) -> None:
    if scene.clause.past or "fall" not in scene.text:
        raise NotRead
    needs_hits(scene, target, hits._replace(count=1) if hits.article == "a" else hits, each, True)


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


@given("suppress() hit target|objective()", "suppress() can hit target|objective()", "suppress() count")
def suppress_does_damage(scene: CardScene, result: Phrase, *_: Phrase) -> None:
    if scene.clause.past:
        raise NotRead
    suppress_damages(scene, None, result, Phrase("hit"))


@given("target|objective|mission have rules(facts)")
def has_a_rule(scene: CardScene, owner: Mention, rule: Phrase) -> None:
    if len(rule.facts) != 1 or rule.facts[0].verb != "say" or not rule.facts[0].object:
        raise NotRead
    says(scene, owner, rule.facts[0].object)


@given("target immune to gun|explosive()", "target|objective not allow gun()", "gun() not can hit|destroy target")
def is_immune(scene: CardScene, *slots: Mention | Phrase) -> None:
    [weapon] = (each for each in slots if isinstance(each, Phrase))
    if weapon.kind == "explosive":
        return forbids_explosions(scene, weapon)
    return only_explosions(scene, Phrase("explosive", only=True))


@given("target|objective|mission say clause(facts)")
def says(scene: CardScene, _: Mention, said: Phrase) -> None:
    for clause in said.facts:
        describe(scene, clause)


def _prerequisite(scene: CardScene, defenders: Phrase | None, verb: str) -> None:
    defenders = defenders and scene.restate(defenders)
    word = {"killed": "eliminated", "suppressed": "suppressed"}.get(verb)
    if not (word and defenders and defenders.kind == "hostile") or defenders.extras() - {"states", "every"}:
        raise NotRead
    if defenders.owner or set(defenders.states) - {"defender", "objective hostile"}:
        raise NotRead
    scene.said.add("objective open")
    scene.set_targets(defenders=word)


@given(
    "hostile(states every) killed|suppressed +must +first",
    "hostile(states every) killed|suppressed +must before clause(facts)",
)
def must_go_first(scene: CardScene, defenders: Phrase, _: bool, until: Phrase | bool) -> None:
    if isinstance(until, Phrase):
        first = until.facts[0]
        if len(until.facts) > 1 or first.verb not in ("attack", "hit", "destroy") or first.negated or first.links:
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
    "- not can attack|hit|destroy target before clause(facts)",
    "- can attack|hit|destroy target after clause(facts) [+only]",
    "- protect target until clause(facts)",
    "target|objective need clause(facts)",
)
def waits_for(scene: CardScene, _: Mention, condition: Phrase, *__: bool) -> None:
    fact = condition.facts[0]
    if [(link, [each.verb for each in until.facts]) for link, until in fact.links] == [("before", ["attack"])]:
        fact = fact._replace(links=())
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
    if pieces[-1].notes.get("left"):
        raise NotRead("Say first how many there are in all.")
    pieces[-1].gone = True
    pieces[-1].states.add("destroyed")
    scene.said.add("objective open")
    scene.given(f"{pieces[-1]} is destroyed")


@given("- can hit|destroy target by explosive(only) [+only]", "explosive(only) can hit|destroy target")
def only_explosions(scene: CardScene, *slots: object) -> None:
    if not any(isinstance(each, Phrase) and each.only for each in slots) and "only" not in scene.clause.manners:
        raise NotRead
    sort = next(sort_of(each) for each in slots if isinstance(each, Phrase))
    scene.said |= {"explosions only", *["some weapons"] * bool(sort)}
    scene.set_targets(attacks=sort or "Explosion")


@given("target|objective allow gun(only)", "- can attack|hit|destroy target by gun(only) [+only]")
def allows_guns(scene: CardScene, _: Mention, weapon: Phrase, only: bool = False) -> None:
    if not (weapon.only or only):
        raise NotRead
    forbids_explosions(scene, Phrase("explosive"))


@given("target|objective allow explosive(only)", "target|objective need explosive(only) [+to-destroy]")
def allows_explosions(scene: CardScene, _: Mention, weapon: Phrase, *__: bool) -> None:
    only_explosions(scene, weapon._replace(only=weapon.only or scene.clause.verb == "need"))


@given("soldier have action-card")
def holds_a_card(scene: CardScene, soldier: Mention, card: Mention) -> None:
    card.notes["holder"] = scene.place_of(soldier)


@given("action-card exist|applicable|hostiles-only")
def is_a_card(scene: CardScene, card: Mention) -> None:
    card.states.add(scene.clause.verb)


@given("action-card complete requirements()", "action-card not complete requirements()", "action-card not applicable")
def meets_the_requirements(scene: CardScene, card: Mention, *_: Phrase) -> None:
    card.states.add(f"{'not ' * scene.clause.negated}applicable")


@given(*(f"action-card {how}attack|hit hostile|target|objective()" for how in ("", "can ")))
def can_attack(scene: CardScene, card: Mention, foes: Phrase) -> None:
    if not (foes.plural or foes.article == "a" or foes.kind != "hostile") or scene.clause.past:
        raise NotRead
    card.states.add("applicable")


@given(
    "target|objective not allow explosive()",
    "- not can attack|hit|destroy target by explosive()",
    "explosive() not can hit|destroy target",
)
def forbids_explosions(scene: CardScene, *slots: Mention | Phrase) -> None:
    sort = next(sort_of(each) for each in slots if isinstance(each, Phrase))
    scene.said.add("some weapons")
    scene.set_targets(attacks=", ".join(["Semi", *(each for each in SORTS if sort and each != sort)]))


@given(f"target|objective have rules|price(count) [about {TOPIC}]")
def has_no_rules(scene: CardScene, _: Mention, rules: Phrase, __: Phrase | None) -> None:
    if rules.count != 0:
        raise NotRead


@given(*(f"target|objective|mission {no}say nothing() [about {TOPIC}]" for no in ("", "not ")))
def says_nothing(scene: CardScene, _: Mention, nothing: Phrase, __: Phrase | None) -> None:
    """A card has no special rule unless a step gives it one."""
    if scene.clause.negated != (nothing.word == "anything"):
        raise NotRead


@given(
    *(
        f"- {how}attack|hit|destroy target {link} explosive(only){must}"
        for link in ("with", "by")
        for how, must in (("", " +must"), ("can ", " +only"))
    )
)
def takes_explosives(scene: CardScene, _: Mention, weapon: Phrase, __: bool) -> None:
    only_explosions(scene, weapon._replace(only=True))
