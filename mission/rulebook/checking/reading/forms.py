"""Puts a clause in plainer terms, so that a module needs no frame for each way to speak of an amount."""

from collections.abc import Iterator

from mission.rulebook.checking.reading.parts import Phrase, Statement
from mission.rulebook.checking.reading.scene import Scene

CHANGES = {"rise": "gain", "fall": "lose"}


def plainer_forms(scene: Scene, clause: Statement) -> Iterator[Statement]:
    """Yields the clause, and then the same claim in plainer terms."""
    quantities = scene.grammar.lexicon.quantities
    subject, thing = clause.subject, clause.object
    if (
        thing
        and thing.kind in quantities
        and thing.count is None
        and not thing.extras() - {"states", "only", "another"}
    ):
        if clause.verb == "gain" and thing.article == "the":  # "Gains the XP" does not say how much.
            thing = thing._replace(article="")
        if clause.negated and thing.article in ("", "a", "any") and not clause.mood:
            clause = clause._replace(object=thing._replace(count=0, article=""), negated=False)
        elif scene.keyword == "then" and not (clause.mood or clause.negated or thing.only) and _is_some(scene, thing):
            yield clause
            clause = clause._replace(object=thing._replace(count=0, article=""), negated=True)
        elif thing.article in ("a", "another"):
            clause = clause._replace(object=thing._replace(count=1, article=""))
    elif thing and thing.kind in quantities and thing.article == "every" and thing.count:  # As in "both Actions".
        clause = clause._replace(object=thing._replace(article=""))
    if "must" in clause.manners and scene.keyword == "then" and not _is_a_deed(scene, clause):
        clause = clause._replace(manners=clause.manners - {"must"})
    if subject and subject.kind in quantities and subject.article == "every" and subject.count:
        clause = clause._replace(subject=subject._replace(article=""))
    yield clause
    if "each" in clause.manners and subject:  # A group is read piece by piece anyway.
        yield clause._replace(manners=clause.manners - {"each"})
    links = dict(clause.links)
    if subject and subject.kind in quantities and subject.count is None:
        yield from _measures(clause, subject)
    elif clause.verb == "be" and not thing and list(links) == ["in"] and links["in"].kind in quantities:
        yield clause._replace(verb="have", object=links["in"], links=())  # As in "Red is on 20 VP".
    # As in "it is a marked one".
    elif (
        subject
        and clause.verb == "be"
        and thing
        and thing.article == "a"
        and not thing.kind
        and not links
        and len(thing.states) == 1
        and thing.extras() == {"states"}
    ):
        state = thing.states[0]
        negated = clause.negated != state.startswith("not ")
        yield clause._replace(verb=state.removeprefix("not "), object=None, negated=negated)
    if clause.verb == "be" and not thing and list(links) == ["with"]:
        yield from plainer_forms(scene, clause._replace(verb="have", object=links["with"], links=()))
    if subject and clause.verb == "exist" and len(subject.facts) == 1 and not (clause.links or clause.manners):
        fact = subject.facts[0]  # "There are 2 Hostiles in space 3" is "2 Hostiles are in space 3".
        if fact.subject and fact.subject.article == "itself" and not (clause.negated and fact.negated):
            yield from plainer_forms(
                scene, fact._replace(subject=subject._replace(facts=()), negated=clause.negated or fact.negated)
            )


def _is_some(scene: Scene, amount: Phrase) -> bool:
    """Whether "damage", "some damage" or "a Hit" means any amount but none."""
    if amount.article != "a" or "some " in scene.text.lower():
        return amount.article in ("", "a")
    return bool(scene.suppose(f"Exactly one {amount.word} is meant.", f"At least one {amount.word} is meant."))


def _is_a_deed(scene: Scene, clause: Statement) -> bool:
    """ "Must be inactive" is a claim, but "must be eliminated" may be something that is still to be done."""
    lexicon = scene.grammar.lexicon
    return clause.verb != "have" and (
        clause.verb in lexicon.verbs or clause.verb in lexicon.results.values() or bool(clause.links)
    )


def _measures(clause: Statement, amount: Phrase) -> Iterator[Statement]:
    """Turns "Red's morale goes up by 2" into "Red gains 2 morale", and "is 12" into "has 12 morale"."""
    links = dict(clause.links)

    def of(verb: str, number: Phrase | None, negated: bool = clause.negated) -> Iterator[Statement]:
        if number is None or (number.kind in ("number", amount.kind) and number.extras() <= {"count", "bound"}):
            count, bound = (number.count, number.bound) if number else (None, "")
            measured = amount._replace(owner=None, article="", count=count, bound=bound)
            yield clause._replace(subject=amount.owner, verb=verb, object=measured, links=(), negated=negated)

    if clause.verb in ("be", "show") and clause.object and not links:
        yield from of("have", clause.object)
    elif clause.object:
        return
    elif (clause.verb, *links) in (("be", "in"), ("rise", "to"), ("fall", "to")):
        yield from of("have", clause.links[0][1])
    elif clause.verb in CHANGES and list(links) == ["by"]:
        yield from of(CHANGES[clause.verb], links["by"])
    elif clause.verb in CHANGES and not links and clause.negated:
        yield from of(CHANGES[clause.verb], Phrase("number", count=0), negated=False)
    elif clause.verb in ("unchanged", "change") and not links:
        yield from of("keep", None, clause.negated != (clause.verb == "change"))
