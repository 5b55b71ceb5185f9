"""Turns a roundabout clause into the plain ones that it stands for."""

from typing import TYPE_CHECKING

from mission.cardgame.gherkin.reading.rephrasing import ATTACKS, THE_TEAM, restate
from mission.core.gherkin import Keyword
from mission.rulebook.checking.reading.parts import NotRead, Phrase, Statement

if TYPE_CHECKING:
    from mission.cardgame.gherkin.reading.card_scene import CardScene

THE_OBJECTIVE_CARD = Phrase("objective", "objective", "the")
RESULTS = ("success", "failure")
LEFT_UNDONE = {"activate": "active", "kill": "killed", "destroy": "destroyed"}


def unfold(scene: "CardScene", keyword: Keyword, clause: Statement) -> list[tuple[Keyword, Statement]]:
    links = dict(clause.links)
    if "without" in links and keyword == "when":
        rest = clause._replace(links=tuple(link for link in clause.links if link[0] != "without"))
        return [*(("given", _left_undone(scene, rest, deed)) for deed in links["without"].facts), (keyword, rest)]
    subject, thing = (each and restate(scene, each) for each in (clause.subject, clause.object))
    plainer = {"given": _given, "when": _when, "then": _then}[keyword]
    return [(keyword, (subject and plainer(scene, clause, subject, thing)) or clause)]


def _left_undone(scene: "CardScene", clause: Statement, deed: Statement) -> Statement:
    """ "Without activating it" says how things stand. After an attack, "without killing it" would be its outcome."""
    is_an_outcome = clause.verb in ATTACKS and deed.verb != "activate"
    if deed.verb not in LEFT_UNDONE or not deed.object or deed.links or deed.manners - {"first"} or is_an_outcome:
        raise NotRead
    if deed.object.article in ("a", "any", "every") or deed.object.plural or deed.object.count:
        raise NotRead
    if deed.verb == "activate" and "activates" in scene.said:
        raise NotRead("An earlier step activates the Objective.")
    return Statement(deed.object, LEFT_UNDONE[deed.verb], negated=True)


def _given(scene: "CardScene", clause: Statement, subject: Phrase, thing: Phrase | None) -> Statement | None:
    is_the_card = subject.word == "card" and subject.article == "the" and not scene.all("action card")
    if is_the_card and clause.verb == "say" and subject.owner in (None, Phrase(article="it")):
        return clause._replace(subject=THE_OBJECTIVE_CARD)
    if thing and thing.kind == "xp" and "between them" in clause.manners and clause.verb in ("have", "gain"):
        return clause._replace(subject=THE_TEAM, verb="have", manners=clause.manners - {"between them"})
    if thing and clause.verb == "be" and (thing.kind, thing.article) == ("", "a") and thing.states:
        return clause._replace(object=thing._replace(kind="hostile"))  # As in "is a marked one".
    return None


def _when(scene: "CardScene", clause: Statement, subject: Phrase, thing: Phrase | None) -> Statement | None:
    if thing is None:
        return None
    if subject.kind == "explosive" and clause.verb == "score" and not clause.links and (foe := _aimed_at(subject)):
        return clause._replace(subject=subject._replace(facts=()), links=(("in", foe),))
    is_an_attack = thing.kind in ("gun", "explosive") and thing.word.endswith(("attack", "shot"))
    is_aimed = [link for link, _ in clause.links] in (["in"], ["against"])
    if is_an_attack and is_aimed and clause.verb in ("attempt", "check", "declare") and thing.article == "a":
        mood = clause.mood or "try" * (clause.verb != "check")  # As in "attempts a grenade attack on it".
        return clause._replace(verb="attack", object=clause.links[0][1], links=(("with", thing),), mood=mood)
    return None


def _then(scene: "CardScene", clause: Statement, subject: Phrase, thing: Phrase | None) -> Statement | None:
    if subject.article == "it" and clause.verb == "be" and thing and thing.kind in RESULTS:
        return clause._replace(subject=Phrase("result", "result", "the"))  # As in "that's a win".
    is_a_counter = subject.word in ("counter", "marker", "token") and subject.article == "the" and not subject.plural
    if is_a_counter and clause.verb in ("removed", "come off") and not (scene.all("hostile") or subject.extras()):
        return clause._replace(subject=Phrase("inactive counter", "inactive counter", "the"))
    is_the_team = subject.kind == "team" or subject.article == "we"
    if not (is_the_team or subject.article == "I"):
        return None
    if clause.verb == "continue" and not clause.negated:
        return clause._replace(manners=clause.manners - {"must"})
    if thing is None:
        said = (clause.verb, *(each.word for _, each in clause.links))
        is_playing = is_the_team and said in (("present",), ("be", "game")) and "in the game" in scene.text
        return Statement(THE_TEAM, "over", negated=not clause.negated) if is_playing else None
    if clause.verb == "claim" and thing.kind == "success" and not thing.extras():
        return clause._replace(subject=THE_TEAM, verb="win", object=None, mood="")
    if clause.verb == "draw" and thing.kind == "hostile" and clause.links:
        return clause._replace(subject=thing, verb="drawn", object=None)
    is_vague = clause.negated and thing.plural and thing.article == "the"  # It may mean none, or not all.
    is_plain = not (clause.mood or clause.links or clause.manners or is_vague)
    if is_the_team and is_plain and clause.verb in LEFT_UNDONE and thing.kind in ("target", "hostile"):
        return clause._replace(subject=thing, verb=LEFT_UNDONE[clause.verb], object=None)  # Nobody else does these.
    return None


def _aimed_at(weapon: Phrase) -> Phrase | None:
    """Finds the foe in "a grenade thrown at the hut"."""
    fact = weapon.facts[0] if len(weapon.facts) == 1 else None
    if not fact or fact.verb not in ("throw", "shoot", "attack") or fact.subject or fact.negated or fact.manners:
        return None
    return fact.links[0][1] if [link for link, _ in fact.links] in (["in"], ["against"]) else None
