"""Splits a clause that also says when, such as "the mission is not won until the turn ends"."""

import re
from typing import TYPE_CHECKING

from mission.core.gherkin import Keyword
from mission.rulebook.checking.reading.meaning import MOST_TIMES, find
from mission.rulebook.checking.reading.parts import THE_SAME, NotRead, Phrase, Statement
from mission.rulebook.checking.reading.references import bound

if TYPE_CHECKING:
    from mission.cardgame.gherkin.reading.card_scene import CardScene

Parts = list[tuple[Keyword, Statement]]
IMPLIED = frozenset(["implied"])
DRAWS = ("drawn", "draw", "add", "arrive")
# A claim that one of these happens at some moment is false if it had happened before.
HAPPENINGS = (*DRAWS, "won", "win", "succeed", "complete", "lost", "fail", "activate")
NEXT_TURN = Statement(Phrase("turn", "turn", "the", states=("next",)), "start")
PLAYED_BY = {"timer": ("the timer advances",), "end": ("the soldier turn ends", "the turn ends")}


def split(scene: "CardScene", keyword: Keyword, clause: Statement) -> Parts:
    links = dict(clause.links)
    if keyword == "when" and (attacks := _each_time(scene, clause)) is not None:
        return attacks
    if (
        keyword == "given"
        and (clause.verb in ("adjacent", "active", "inactive") or (clause.verb == "be" and len(links) > 1))
        and links
        and clause.links[-1][0] == "with"
        and not clause.negated
    ):
        is_the_objective = clause.subject and clause.subject.kind == "objective"
        owner = Phrase("objective", "objective", "the") if is_the_objective else THE_SAME
        return [
            (keyword, clause._replace(links=clause.links[:-1], manners=frozenset())),
            (keyword, Statement(owner, "have", links["with"], manners=clause.manners)),
        ]
    if clause.links and clause.links[-1][0] in ("until", "before", "after") and not clause.mood:
        (order, time), rest = clause.links[-1], clause._replace(links=clause.links[:-1])
        event = _event(scene, time)
        if time.kind == "hostile turn" and rest.verb not in DRAWS:
            raise NotRead("Say in a When how far play goes, and what is true by then in a Then.")
        if event and keyword == "then":
            return _claim_about(scene, rest, order, event)
        if event and (keyword, order) == ("given", "after") and _topic(event) == "activation" and not rest.manners:
            return [(keyword, event), (keyword, rest)]
        if event and (keyword, order) == ("when", "after"):
            return [(keyword, event), (keyword, rest)]
    if "next turn" in clause.manners and keyword == "then" and "turn ended" not in scene.said:
        return _only_after(scene, clause._replace(manners=clause.manners - {"next turn"}), NEXT_TURN)
    subject = clause.subject
    if subject and clause.verb == "exist" and subject.facts and [each[0] for each in subject.facts[-1].links] == ["in"]:
        rest = clause._replace(subject=subject._replace(facts=subject.facts[:-1]))
        if subject.facts[-1].verb == "be" and (
            parts := _when(scene, keyword, subject.facts[-1].links[0][1], [(keyword, rest)])
        ):
            return parts
    for at, (link, thing) in enumerate(clause.links):
        before, after = clause.links[:at], clause.links[at + 1 :]
        rest, moment = clause._replace(links=before + after), thing if link == "in" else None
        last = thing.facts[-1] if thing.facts else None
        if (
            last
            and last.verb == "be"
            and [each[0] for each in last.links] == ["in"]
            and not (last.negated or last.object)
        ):
            # In "in the Objective at the end of the turn", the time belongs to the clause.
            rest = clause._replace(links=(*before, (link, thing._replace(facts=thing.facts[:-1])), *after))
            moment = last.links[0][1] if _when(scene, keyword, last.links[0][1], []) is not None else moment
            rest = rest if moment is not thing else clause._replace(links=before + after)
        is_empty = rest.verb == "be" and not (rest.links or rest.object or rest.negated)
        if moment and not is_empty and (parts := _when(scene, keyword, moment, [(keyword, rest)])) is not None:
            return parts
    return [(keyword, clause)]


def _each_time(scene: "CardScene", clause: Statement) -> Parts | None:
    """Turns "attacks it twice and scores 1 Hit each time" into two attacks, each with that outcome."""
    if "each time" in clause.manners and (first := scene.repeated) and first.object:
        scene.repeated = None
        foes = [bound(scene, each) for each in find(scene, first.object, "target", "hostile")] * first.times
        if len(foes) > MOST_TIMES:
            raise NotRead("Give each attack a step of its own, with its outcome.")
        outcome = clause._replace(manners=clause.manners - {"each time"})
        return [("when", each) for foe in foes for each in (first._replace(object=foe, times=1), outcome)]
    is_several = clause.object and clause.object.piece is None and clause.times <= MOST_TIMES
    if is_several and clause.verb in ("attack", "shoot") and re.search("(each|every) time|both times", scene.text):
        scene.repeated = clause
        return []
    return None


def _event(scene: "CardScene", time: Phrase) -> Statement | None:
    """Says a moment, such as "the timer step", as a When would."""
    time = scene.restate(time)
    if time.kind == "clause":
        return time.facts[0] if len(time.facts) == 1 and not (time.facts[0].negated or time.facts[0].mood) else None
    if time.kind == "end" and time.owner and time.extras() == {"owner"}:
        return Statement(time.owner, "end", manners=IMPLIED)
    if time.kind in ("timer step", "check") and not time.extras():
        return Statement(time, "check")
    if time.kind == "activation":
        return Statement(None, "activate", Phrase("objective", "objective", "the"))
    if time.kind == "hostile turn" and not time.extras():
        return Statement(Phrase("turn", "turn", "the"), "end")  # Play runs on through it.
    return NEXT_TURN if time.kind == "turn" and time.states == ("next",) else None


def _topic(event: Statement) -> str:
    kinds = {each.kind for each in (event.subject, event.object) if each}
    if event.verb in ("activate", "active"):
        return "activation"
    if kinds & {"timer", "timer step"}:
        return "timer"
    return "end" if event.verb in ("end", "over", "check") and kinds & {"turn", "soldier turn", "check"} else ""


def _claim_about(scene: "CardScene", claim: Statement, order: str, event: Statement) -> Parts:
    topic = _topic(event)
    if claim.subject and claim.subject.count == 0 and not claim.negated and order == "until":
        claim = claim._replace(subject=claim.subject._replace(count=None), negated=True)
    elif claim.object and claim.object.count == 0 and not claim.negated and order == "until":
        claim = claim._replace(object=claim.object._replace(count=None), negated=True)
    whens = [step.text.lower() for step in scene.steps if step.keyword == "when" and step.verb != "start"]
    if topic == "activation":
        just_played = bool(whens) and whens[-1].endswith("activates the objective")
        is_to_come = "activates" not in scene.said and scene.phase != "active"
    else:
        just_played = len(whens) > 0 and whens[-1] in PLAYED_BY.get(topic, ()) and whens.count(whens[-1]) == 1
        is_to_come = "turn ended" not in scene.said and (bool(topic) or event.verb == "start")
    if order == "after" and just_played:
        return [("then", claim._replace(manners=claim.manners - {"only"}))]
    if not is_to_come or (order == "until" and not claim.negated):
        raise NotRead("Say what happens in a When, and what is true by then in a Then of its own.")
    if order == "until":
        return [("then", claim), ("when", event), ("then", claim._replace(negated=False))]
    return [("then", claim)] if order == "before" else _only_after(scene, claim, event)


def _happens(claim: Statement) -> bool:
    is_a_result = claim.object is not None and claim.object.kind in ("success", "failure")
    return not claim.negated and (claim.verb in HAPPENINGS or is_a_result)


def _only_after(scene: "CardScene", claim: Statement, event: Statement) -> Parts:
    parts: Parts = [("when", event), ("then", claim._replace(manners=claim.manners - {"only"}))]
    is_none = any(each and each.count == 0 for each in (claim.subject, claim.object))
    if claim.negated or is_none or "still" in scene.text or claim.verb in ("have", "show", "left", "continue"):
        return parts
    if _happens(claim) or "only" in claim.manners:
        is_new = True
    else:
        is_new = bool(scene.suppose("It is enough that it is so by then.", "It must not be so any sooner."))
    return [("then", parts[1][1]._replace(negated=True)), *parts] if is_new else parts


def _when(scene: "CardScene", keyword: Keyword, moment: Phrase, parts: Parts) -> Parts | None:
    """Adds what a time such as "during the Hostile turn" says. It gives None for a phrase that is no time."""
    if moment.kind == "end" and moment.owner and moment.extras() == {"owner"}:
        ending = Statement(moment.owner, "end", manners=IMPLIED)
        is_the_timer = parts and parts[0][1].subject and parts[0][1].subject.kind == "timer"
        if keyword == "when" and is_the_timer and moment.owner.kind == "turn":  # That is when it always advances.
            return [("given", Statement(moment.owner, "exist")), *parts] if moment.owner.extras() else parts
        if keyword == "then" and parts and _happens(parts[0][1]):
            if moment.owner.kind == "hostile turn":
                raise NotRead("Say in a When that the Hostile turn ends, and what is true by then in a Then.")
            return _claim_about(scene, parts[0][1], "after", ending)
        if keyword == "then" and parts and "turn ended" not in scene.said:
            return _only_after(scene, parts[0][1], ending)
        return [("when", ending), *parts] if keyword == "then" else [*parts, ("when", ending)]
    is_ahead = moment.kind == "hostile turn" or (moment.kind == "turn" and moment.states == ("next",))
    if keyword == "then" and is_ahead and not scene.said & {"turn ended", "hostile turn"}:
        event = _event(scene, moment)
        if event and parts and parts[0][1].verb in DRAWS and not (parts[0][1].negated or parts[0][1].mood):
            return _only_after(scene, parts[0][1], event)
    is_a_mission = moment.kind == "escape" or (moment.kind == "mission" and moment.states)
    is_a_turn = (
        moment.kind in ("hostile turn", "turn")
        and keyword != "then"
        and bool(moment.extras()) == (moment.kind == "turn")
    )
    if (is_a_mission and keyword == "given") or (is_a_turn and not scene.started):
        return [("given", Statement(moment, "exist")), *parts]
    return None
