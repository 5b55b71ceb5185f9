"""What Givens say of the Objective's targets, and of the cards that may attack them."""

from functools import partial

from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.cardgame.gherkin.reading.slots import (
    whole,
)
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import describe, find
from mission.rulebook.checking.reading.parts import NotRead, Phrase
from mission.rulebook.checking.reading.scene import Mention

MEANINGS = Meanings()
given = partial(MEANINGS.of, "given")


@given(
    "objective|mission have target",
    "objective|mission destroy|kill target [+must]",
    "objective|mission need target",
    "team destroy target +must",
)
def has_targets(scene: CardScene, *_: object) -> None:
    scene.said.add("all targets")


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
    "hostile(states every) killed|suppressed +must before clause(facts)",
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
    "- not can attack|hit|destroy target before clause(facts)",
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


@given("soldier have action-card")
def holds_a_card(scene: CardScene, soldier: Mention, card: Mention) -> None:
    card.notes["holder"] = scene.place_of(soldier)


@given("action-card exist|applicable|hostiles-only")
def is_a_card(scene: CardScene, card: Mention) -> None:
    card.states.add(scene.clause.verb)


@given("target|objective have rules|price(count)")
def has_no_rules(scene: CardScene, _: Mention, rules: Phrase) -> None:
    if rules.count != 0:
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
