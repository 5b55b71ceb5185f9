"""Rewrites a clause that speaks of several pieces, or that leaves words out, as clauses that the frames take."""

import re
from typing import TYPE_CHECKING

from mission.rulebook.checking.reading.meaning import describe
from mission.rulebook.checking.reading.parts import ITSELF, NOT_ALL, THE_SAME, NotRead, Phrase, Statement
from mission.rulebook.checking.reading.references import bound
from mission.tabletop.gherkin.reading.missions import BOOBY, FOG, SIDELESS, enemy, stated_amount
from mission.tabletop.gherkin.reading.restating import a_side, is_both_sides
from mission.tabletop.gherkin.reading.words import KINDS, TYPES

if TYPE_CHECKING:
    from mission.tabletop.gherkin.reading.table_scene import TableScene

BOTH = Phrase("side", "side", "every")
SIDES = ("red", "blue")


def one_by_one(scene: "TableScene", clause: Statement) -> list[Statement] | None:
    """Gives a clause for each side or unit of which this one speaks, or None if it is plain already."""
    subject = clause.subject
    if subject == THE_SAME and scene.both_at == scene.source:
        subject = BOTH
    elif subject and subject != THE_SAME and subject.piece is None:
        scene.both_at = -1
    if (
        subject
        and subject.article in ("we", "they")
        and re.search(r"(?i)\b(we|they) (\w+ )?(both|each|all)\b|\b(we|they) .* each$", scene.text)
    ):
        if subject.article == "they" and clause.verb not in ("gain", "lose", "have", "hold"):
            raise NotRead
        subject = subject if clause.verb == "play" else BOTH
    sides = [a_side(scene, side) for side in SIDES]
    if (
        subject
        and subject.owner
        and is_both_sides(subject.owner)
        and subject.kind in ("points", "VP", "morale", "unit")
    ):
        said = _denied(clause, subject.owner)
        return [said._replace(subject=subject._replace(owner=side, plural=False)) for side in sides]
    if subject and subject.article == "every" and ("costliest" in subject.states or subject.kind == "leader"):
        each = subject._replace(article="the", count=None, plural=False)
        return [clause._replace(subject=each._replace(owner=side)) for side in sides]
    if subject and is_both_sides(subject) and not subject.name and not _is_about_both(clause):
        if subject.facts or subject.states or (clause.negated and subject.count == 0) or NOT_ALL in clause.manners:
            raise NotRead
        scene.both_at = scene.source
        said = _denied(clause, subject)._replace(manners=clause.manners - {"each"})
        second = _at_the_same_objective(scene, said, subject.count is None)
        return [said._replace(subject=sides[0]), second._replace(subject=sides[1])]
    if not subject and clause.object and clause.object.article == "every" and clause.object.kind == "leader":
        return [clause._replace(object=Phrase("leader", "leader", "the", owner=side)) for side in sides]
    if not subject and clause.object and is_both_sides(clause.object) and not clause.negated:
        return [_denied(clause, clause.object)._replace(object=side) for side in sides]
    if subject and subject.only and subject.kind == "side" and scene.keyword == "then":
        if clause.negated or subject.name not in SIDES:
            raise NotRead
        is_amount = clause.object and clause.object.kind in scene.grammar.lexicon.quantities
        some = clause.object._replace(count=0, article="") if clause.object and is_amount else None
        other = clause._replace(subject=a_side(scene, enemy(subject.name)))
        return [
            clause._replace(subject=subject._replace(only=False)),
            other._replace(object=some) if some else other._replace(negated=True),
        ]
    for at, (link, place) in enumerate(clause.links):
        if (
            link == "outside"
            and place.kind == "zone"
            and not place.facts
            and (place.plural or place.article in ("every", "any"))
        ):
            zones = (Phrase("zone", "zone", "the", owner=side) for side in sides)
            here, there = ((*clause.links[:at], (link, zone), *clause.links[at + 1 :]) for zone in zones)
            if clause.verb == "be" and subject and subject.piece is not None:
                return [clause._replace(links=here), clause._replace(links=there)]
    if (
        subject
        and clause.verb == "exist"
        and subject.facts
        and (subject.kind == "side" or subject.name in scene.aliases)
    ):
        return [fact._replace(subject=subject._replace(facts=())) for fact in subject.facts]  # As in "Blue with none".
    has_items = clause.object and clause.object.kind == "items" and clause.verb in ("have", "carry")
    if has_items and subject == THE_SAME and scene.keyword == "when" and scene.all("unit"):
        describe(scene, clause._replace(subject=bound(scene, scene.last("unit"))))
        return []  # In "Red kills a character that costs 50 and has items", the items are the character's.
    return _each_with_its_cost(clause)


def _at_the_same_objective(scene: "TableScene", clause: Statement, may_differ: bool) -> Statement:
    """In "A and B are near an objective", B is near the one that A is near."""

    def again(thing: Phrase) -> Phrase:
        is_new = thing.article == "a" and thing.kind in ("marker", *KINDS) and not thing.name
        return Phrase(thing.kind, thing.word, "that") if is_new else thing

    def linked(each: Statement) -> Statement:
        return each._replace(links=tuple((link, again(thing)) for link, thing in each.links))

    thing = clause.object
    same = linked(clause._replace(object=thing and thing._replace(facts=tuple(map(linked, thing.facts)))))
    ways = ["Both are at the same objective.", "Each is at an objective of its own."]
    return clause if same != clause and may_differ and scene.suppose(*ways) else same


def _is_about_both(clause: Statement) -> bool:
    return clause.verb in ("draw", "tied", "play") or "equal" in (clause.object or Phrase()).states


def _denied(clause: Statement, sides: Phrase) -> Statement:
    return clause._replace(negated=True) if sides.count == 0 else clause


def _each_with_its_cost(clause: Statement) -> list[Statement] | None:
    """Turns "two characters worth 30 and 50 points" into a character for each cost."""
    units = clause.object
    if units is None or units.kind != "unit" or len(units.facts) != 1 or not units.plural:
        return None
    fact = units.facts[0]
    costs = fact.object or dict(fact.links).get("worth")
    if fact.verb not in ("cost", "be", "have") or costs is None or not costs.more:
        return None
    if units.count not in (None, len(costs.more) + 1) or clause.mood or clause.negated:
        raise NotRead
    stated_amount(units._replace(count=None))  # It refuses anything but a list of costs.
    each = (Statement(ITSELF, "cost", Phrase("points", count=cost)) for cost in (costs.count, *costs.more))
    one = units._replace(article="another", count=None, plural=False)
    return [clause._replace(object=one._replace(facts=(cost,))) for cost in each]


def filled_out(scene: "TableScene", clause: Statement) -> Statement:
    clause = _with_the_last_noun(scene, clause)
    last = scene.last_clause
    if (
        last
        and last.subject != clause.subject
        and last._replace(subject=clause.subject) == clause
        and scene.verb_at == scene.source
    ):
        clause = _at_the_same_objective(scene, clause, "each" in clause.manners)
    if last and last.object and last.object.facts and clause.subject == THE_SAME and clause.verb == last.verb == "have":
        scene.borrowed += bool(clause.object and clause.object.kind == "points")  # It may end a list of costs.
    links = dict(clause.links)
    if clause.verb == "roll" and "for" in links and not links["for"].kind and scene.mission == FOG:
        links["for"] = links["for"]._replace(kind="quarter", word="quarter")  # As in "and a 2 for the other".
        clause = clause._replace(links=tuple(links.items()))
    if "dash" in links:  # In "6-5 to Red", the dash is the usual "to".
        clause = clause._replace(links=tuple(({"dash": "to", "to": "for"}.get(n, n), each) for n, each in clause.links))
    if scene.keyword != "then":  # Nothing else is so anyway, unless a step says it.
        clause = clause._replace(manners=clause.manners - {"alone", "from the clear"})
    subject, thing = clause.subject, clause.object
    if subject and subject.kind == "detector" and clause.verb == "go off":
        return clause._replace(verb="triggered")
    if scene.keyword == "then" and (claim := _as_a_claim(scene, clause)):
        return claim
    if (
        subject
        and subject.kind == "unit"
        and subject.extras() == {"count"}
        and subject.count == 0
        and thing
        and clause.verb != "be"
    ):
        return clause._replace(subject=None, negated=not clause.negated)  # As in "no unit has picked it up".
    is_moved = clause.verb in ("move", "land") and thing and thing.kind in (*TYPES, "unit", "leader", "squad")
    if (
        is_moved
        and subject
        and thing
        and (subject.kind == "side" or (subject.name and subject.name not in scene.names))
    ):
        return clause._replace(subject=thing._replace(owner=thing.owner or subject), object=None)  # "Red moves a unit".
    if (
        subject
        and clause.verb == "end"
        and thing
        and thing.kind == "turn"
        and subject.kind in (*TYPES, "unit")
        and clause.links
    ):
        return clause._replace(verb="be", object=None, manners=clause.manners | {"turn end"})
    if (
        subject
        and not subject.kind
        and subject.count
        and subject.among
        and scene.mission == FOG
        and clause.verb == "be"
    ):
        is_counted = any("models" in each.notes for each in scene.all("unit"))  # As in "3 of them are in the fog".
        return clause._replace(subject=Phrase("models", count=subject.count)) if is_counted else clause
    if clause.verb == "play" and subject and subject.article in ("I", "we"):  # This names no side.
        return clause._replace(subject=None)
    is_a_side = subject and (subject.kind == "side" or subject.article in ("I", "we") or subject.name in scene.aliases)
    held = links["in"] if is_a_side and clause.verb == "be" and list(links) == ["in"] and not thing else None
    if held and held.count is not None and held.kind in ("marker", "", "number"):  # As in "with Red on 2 objectives".
        if held.kind == "marker" or scene.missions <= set(SIDELESS):
            return clause._replace(verb="hold", object=Phrase("marker", "marker", count=held.count), links=())
        if held.kind != "number":
            raise NotRead
    if clause.verb == "keep" and "for" in links:
        return clause._replace(verb="hold")
    if clause.verb == "cover" and subject and thing:
        return clause._replace(verb="be", object=None, links=(("in", thing),))
    if "uncovered" in clause.manners:
        links["outside"] = Phrase("cover", "cover")
        return clause._replace(links=tuple(links.items()), manners=clause.manners - {"uncovered"})
    if clause.verb == "be" and "owned" in clause.manners and thing:  # As in "the objective is Red's".
        return clause._replace(verb="belong", object=None, links=(("to", thing), *clause.links), manners=frozenset())
    if thing and thing.owner and thing.count is not None and thing.article == "" and clause.verb in ("be", "show"):
        is_score = subject and subject.kind in scene.grammar.lexicon.quantities and not subject.owner
        if subject and is_score and thing.kind == "number":  # As in "morale is Red 25".
            return clause._replace(subject=subject._replace(owner=thing.owner), object=thing._replace(owner=None))
    return clause


def _as_a_claim(scene: "TableScene", clause: Statement) -> Statement | None:
    if clause.verb == "defuse" and (clause.mood or "must" in clause.manners):
        if "defusing" in scene.said:
            raise NotRead("It has tried already. Ask whether the objective is defused.")
        plain = clause._replace(mood="", manners=clause.manners - {"must"})
        # It must try whenever it can, so it has done so once its Shooting phase has begun.
        return plain._replace(verb="attend") if "shooting phase" in scene.said else plain._replace(mood="can")
    if clause.subject and clause.subject.kind == "attempt" and "defusing" not in scene.said:
        is_judged = clause.verb in ("fail", "succeed", "successful")
        return clause._replace(verb="refused", negated=clause.negated == (clause.verb == "fail")) if is_judged else None
    other = clause.subject
    if other and other.article == "other" and other.kind in ("", "quarter") and scene.mission == FOG:
        claims = [step.text for step in scene.steps if step.keyword == "then"]
        if claims[-1:] == ["1 quarter is fogged"]:  # As in "one quarter clears, and the other stays foggy".
            return clause._replace(subject=Phrase("quarter", "quarter", count=1))
        if not claims and all("rolled" in each.notes for each in scene.all("quarter")):
            return clause._replace(subject=Phrase("quarter", "quarter", "the", order=2))
    thing = clause.object
    if (
        scene.missions <= set(SIDELESS)
        and clause.verb == "gain"
        and thing
        and (thing.kind == "marker" or thing.article == "it")
    ):
        return clause._replace(verb="hold")  # As in "the unit cannot score it".
    is_a_verdict = thing and thing.states in (("refused",), ("not refused",)) and thing.extras() == {"states"}
    if thing and is_a_verdict and clause.verb == "be" and clause.subject and clause.subject.article == "it":
        negated = clause.negated == (thing.states == ("refused",))  # As in "that is a legal spot".
        return clause._replace(verb="refused", object=None, negated=negated)
    if clause.verb in ("gain", "lose") and thing:
        last, is_of_one = scene.last_clause, scene.both_at != scene.source and " and " not in scene.text
        is_listed = last and last.verb == clause.verb and last.object and last.object.kind == thing.kind
        if clause.subject == THE_SAME and is_listed and not clause.links:
            raise NotRead("Give the total, or say what each part is for.")
        if "each" in clause.manners and is_of_one and scene.text.endswith(("each", "apiece")):
            raise NotRead("Say what it is for, as in 'for each objective'.")
    if clause.verb == "count" and clause.subject and [link for link, _ in clause.links] == ["for"] and not thing:
        return clause._replace(subject=clause.links[0][1], verb="hold", object=clause.subject, links=())
    if clause.subject and clause.subject.kind in ("trap", "detector") and clause.subject.article == "a":
        return clause._replace(subject=clause.subject._replace(article="the"))
    if clause.verb == "affect" and not clause.subject:
        return clause._replace(subject=clause.object, verb="change", object=None)
    if scene.mission == BOOBY and clause.verb in ("capture", "claim"):
        return clause._replace(verb="conquer" if clause.verb == "capture" and not clause.mood else "hold")
    return None


def describes_the_last_unit(scene: "TableScene", clause: Statement) -> bool:
    """Reads the end of "destroys the priority target, a 100-point character"."""
    unit, last = clause.subject, scene.last_clause
    is_a_unit = unit and unit.kind == "unit" and unit.article == "a" and unit.facts and not unit.owner
    is_of_a_role = last and last.object and last.object.kind in ("target", "leader")
    if not (unit and is_a_unit and is_of_a_role and clause.verb == "exist" and scene.keyword != "then"):
        return False
    if unit.states or clause.manners or " and a" in scene.text or any(each.subject != ITSELF for each in unit.facts):
        raise NotRead
    for fact in unit.facts:
        describe(scene, fact._replace(subject=bound(scene, scene.last("unit"))))
    return True


def score_in_a_list(scene: "TableScene", clause: Statement) -> Statement:
    """Reads the second half of "morale is Red 25, Blue 23"."""
    last, score = scene.last_clause, clause.subject
    if score and not score.kind and score.extras() == {"owner"}:  # As in "and Blue's is 19".
        if not (last and last.subject and last.subject.owner and last.verb == clause.verb):
            raise NotRead
        return clause._replace(subject=last.subject._replace(owner=score.owner))
    if score and score.kind == "number" and score.owner and clause.verb == "exist":
        if last is None or last.verb not in ("be", "show") or not (last.object and last.object.owner):
            raise NotRead
        return last._replace(object=score)
    return clause


def _with_the_last_noun(scene: "TableScene", clause: Statement) -> Statement:
    """In "Red holds 2 objectives and Blue holds 1", the second number counts objectives too."""
    thing, last = clause.object, scene.last_clause
    if thing and thing.count == 0 and thing.among == Phrase(article="they"):
        thing = Phrase("number", count=0)
    if thing is None or thing.kind not in ("", "number") or thing.extras() != {"count"} or clause.verb == "roll":
        return clause
    if clause.subject == THE_SAME and clause.verb == "have":
        raise NotRead  # It belongs to a list, as in "costing 90, 70 and 50 points".
    before = last and last.object
    is_held = clause.verb == "hold" or (clause.verb == "have" and before and before.kind == "marker")
    if is_held and clause.subject and clause.subject.kind in ("side", ""):
        return clause._replace(
            verb="hold", object=Phrase("marker", "marker", count=thing.count, plural=thing.count != 1)
        )
    if clause.verb == "have" and before and before.kind == "unit":
        if not clause.links or clause.negated:
            raise NotRead
        where = Statement(ITSELF, "be", links=clause.links)
        return clause._replace(object=before._replace(count=thing.count, facts=(where,)), links=())
    return clause._replace(object=thing)
