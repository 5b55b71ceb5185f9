"""Splits a clause that says several things, such as who, when and where, into clauses that each say one."""

from typing import TYPE_CHECKING

from mission.core.gherkin import Keyword
from mission.core.gherkin_names import unquote
from mission.rulebook.checking.reading.meaning import describe, find, mean
from mission.rulebook.checking.reading.parts import ITSELF, THE_SAME, THERE, NotRead, Phrase, Statement, whole
from mission.rulebook.checking.reading.references import antecedent, bound
from mission.rulebook.checking.reading.scene import Mention
from mission.tabletop.gherkin.reading import plainer, turns
from mission.tabletop.gherkin.reading.missions import FOG, SIDELESS, enemy
from mission.tabletop.gherkin.reading.naming import ROLE
from mission.tabletop.gherkin.reading.restating import HOSTILE, a_side, restate, restate_clause
from mission.tabletop.gherkin.reading.words import BLAST

if TYPE_CHECKING:
    from mission.tabletop.gherkin.reading.table_scene import TableScene

Parts = list[tuple[Keyword, Statement]]
PLACES = ("zone", "edge", "cover", "open", "quarter", "fog", "circle", "table", "point", "between")
OF_SIDES = (
    "have",
    "hold",
    "gain",
    "lose",
    "roll",
    "place",
    "win",
    "table",
    "choose",
    "build",
    "reach",
    "kill",
    "own",
    "leading",
    "draw",
)
OF_PHASES = ("shoot", "defuse", "botch", "roll", "move", "trigger", "assault", "kill", "land", "support")
NEAR = ("within", "of", "near", "touching", "in", "to")


def split(scene: "TableScene", clause: Statement) -> Parts:
    if (several := plainer.one_by_one(scene, clause)) is not None:
        if len(several) != 1:
            return [(scene.keyword, each) for each in several]
        clause = several[0]
    clause = plainer.filled_out(scene, clause)
    clause = restate_clause(scene, _with_subject(scene, _with_known_object(scene, clause)))
    clause = _without_setting(scene, _without_blast(scene, clause))
    if clause.subject and clause.subject.kind == "force" and clause.verb == "have" and clause.object:
        is_units = clause.object.kind == "unit"  # As in "Red's squad includes a vehicle".
        clause = clause._replace(subject=clause.subject.owner) if is_units else clause
    if scene.keyword == "then" and _is_a_result(scene, clause):
        turns.before_a_result(scene)
    if scene.keyword != "then" and _is_an_absence(scene, clause):
        return []
    return [(scene.keyword, _without_places(scene, clause))]


def _is_a_result(scene: "TableScene", clause: Statement) -> bool:
    things = [each for each in (clause.subject, clause.object, *dict(clause.links).values()) if each]
    if clause.verb == "continue":
        return False
    if any(each.kind in ("grade", "victory", "tie", "winner") and each.count != 0 for each in things):
        return True
    is_scored = any(each.kind == "points" and each.word != "kills" for each in things) or "for" in dict(clause.links)
    if scene.mission == FOG and is_scored and all(each.word != "kills" and each.kind != "roll" for each in things):
        return True
    if clause.verb in ("over", "end") and scene.mission not in SIDELESS:
        return not clause.negated
    is_loss = clause.verb == "lose" and (clause.object is None or clause.object.kind == "battle")
    return (clause.verb in ("win", "draw", "tied") or is_loss) and not clause.negated


def _is_an_absence(scene: "TableScene", clause: Statement) -> bool:
    """No unit is anywhere that a step has not put it, so "Blue has no units near it" needs no step."""
    units = clause.object if clause.verb == "have" else clause.subject
    if (
        units is None
        or units.kind != "unit"
        or units.name
        or clause.verb not in ("have", "be", "exist", "nearest", "nearby")
    ):
        return False
    is_denied = clause.negated and clause.verb != "be" and units.article in ("a", "any", "")
    said = [clause._replace(verb="be", object=None, negated=False), *units.facts]
    links = [link for each in said for link in each.links]
    if (units.count == 0) == is_denied or any(
        each.verb not in ("be", "nearest", "nearby") or each.negated or each.object for each in said
    ):
        return False
    manners = {manner for each in said for manner in each.manners}
    is_compared = bool({"nearest", "nearby"} & {clause.verb, *(each.verb for each in said)})
    if manners - {"nearby"} or not (links or manners or is_compared):
        return False
    if is_compared and any("near" in each.notes for each in scene.army(scene.side_of(units.owner or clause.subject))):
        raise NotRead("Say which side has the closer unit.")
    if any(link not in NEAR or each.kind not in ("length", "marker", "zone", "") for link, each in links):
        return False
    side = scene.side_of(units.owner or clause.subject)
    for _, place in links:
        near = [each.name for each in find(scene, place, "marker")] if place.kind in ("marker", "") else []
        if any(each.notes.get("near") in near and side in ("", each.owner) for each in scene.all("unit")):
            raise NotRead("An earlier step puts such a unit near it. Its distance is all that need be said.")
    scene.said.add("absence")
    return True


def _with_known_object(scene: "TableScene", clause: Statement) -> Statement:
    """In "a Blue unit destroys the unit", the object is one that was there before the subject."""
    subject, thing = clause.subject, clause.object
    can_fall = any(each.states & {"bunker", "capture"} or "listed" in each.notes for each in scene.all("marker"))
    if clause.verb == "kill" and thing and thing.article == "it" and scene.keyword == "when" and not can_fall:
        taken = scene.subjects if subject == THE_SAME else ()
        return clause._replace(object=Phrase("unit", piece=antecedent(scene, "it", frozenset(["unit"]), taken)[0]))
    if (
        clause.verb in HOSTILE
        and thing
        and thing.article == "a"
        and subject
        and subject.article == "a"
        and not subject.owner
    ):
        return clause._replace(object=thing._replace(article="another")) if thing.kind in ("unit", "target") else clause
    is_new = subject and subject.article in ("a", "another") and subject.kind != "side"
    is_known = thing and not thing.extras() and (thing.kind, thing.article) in (("unit", "the"), ("unit", "that"))
    if is_new and thing and is_known and scene.all("unit") and not thing.plural:
        return clause._replace(object=bound(scene, find(scene, thing._replace(word="unit"))[0]))
    return clause


def _with_subject(scene: "TableScene", clause: Statement) -> Statement:
    """Restates the subject first, since "its" and "the enemy" in the rest of the clause depend on it."""
    subject = clause.subject
    if subject == THE_SAME:
        scene.actor = scene.side_of(Phrase(piece=scene.subjects[0])) if scene.subjects else scene.actor
        return clause
    scene.actor = ""
    if subject is None:
        return clause
    scene.actor_is_the_enemy = "enemy" in (subject.name, subject.owner and subject.owner.name)
    is_of_a_score = clause.verb in ("gain", "lose", "win", "rise", "fall", "keep", "reach") or any(
        each.kind in ("number", "points", "VP", "morale")
        for each in (clause.object, *dict(clause.links).values())
        if each
    )
    is_the_other = subject.article == "he" and clause.verb in OF_SIDES
    is_the_other |= subject.article in ("he", "they") and is_of_a_score and clause.verb not in ("roll", "cost")
    if scene.speaker_side and is_the_other:  # It is never the speaker.
        subject = a_side(scene, enemy(scene.speaker_side))
    is_new_name = not subject.kind and subject.name and subject.name not in scene.names
    acts_on_a_piece = clause.object and clause.object.kind in scene.grammar.lexicon.nouns
    if (
        is_new_name
        and (clause.verb in OF_SIDES or acts_on_a_piece)
        and scene.keyword != "then"
        and f'"{subject.name}"' not in scene.text
    ):
        subject = subject._replace(kind="side")
    is_a_squad = subject.kind == "squad" and subject.owner and clause.verb in ("cost", "refused")
    subject = restate(scene, subject, "build" if is_a_squad else "")
    scene.actor = scene.side_of(subject)
    if subject.kind == "roll" and subject.facts and scene.keyword != "then":  # As in "the roll at the end of turn 5".
        left = [_without_setting(scene, each) for each in subject.facts]
        subject = subject._replace(facts=tuple(each for each in left if each != Statement(ITSELF, "be")))
    if subject.name == ROLE and subject.word == "target":
        scene.actor = ""
    return clause._replace(subject=subject)


def _without_blast(scene: "TableScene", clause: Statement) -> Statement:
    """Reads the "S7 AP2" that may follow a claim about an explosion."""
    if scene.keyword != "then" or clause.negated or clause.mood:
        return clause
    stats = sorted({clause.verb, *clause.manners} & set(BLAST), reverse=True)
    for stat in stats[: len(stats) - (clause.verb in BLAST)]:
        scene.claim(f"the blast has {stat}")
    clause = clause._replace(verb=stats[-1]) if clause.verb in BLAST else clause
    return clause._replace(manners=clause.manners - set(BLAST))


def _without_setting(scene: "TableScene", clause: Statement) -> Statement:
    """Reads what a clause says of the mission and the moment, as in "at the end of turn 5"."""
    links, rolls = [], []
    for link, thing in clause.links:
        if link == "in" and thing.kind == "battle" and thing.extras() and scene.keyword != "then":
            find(scene, thing)
        elif link in ("with", "while") and thing.kind == "side" and thing.facts:
            for fact in thing.facts:
                describe(scene, fact._replace(subject=thing._replace(facts=())))
        elif link in ("with", "because of") and thing.kind == "variant" and clause.verb not in ("be", "have"):
            describe(scene, Statement(thing, "in use"))
        elif link in ("with", "in") and scene.keyword == "when" and (faces := _faces(clause, thing)):
            rolls.append(Statement(None, "roll", faces, (("in", thing._replace(facts=())),)))
        elif link == "in" and thing.kind == "roll" and not thing.extras() and clause.verb == "end":
            continue  # As in "the game ends on the die roll".
        elif link == "after" and thing.kind == "turn" and thing.number and clause.verb in ("end", "over"):
            if scene.keyword == "then":
                raise NotRead
            turns.set_turn(scene, thing.number)
        elif link == "for" and thing.kind == "turn" and scene.keyword != "then" and clause.verb in ("hold", "carry"):
            if thing.extras() != {"count"} or whole(thing) > turns.MOST_TURNS:
                raise NotRead
            scene.owed = f"{whole(thing)} turns"
        elif link == "in" and thing.kind == "phase" and clause.verb in OF_PHASES and "rally phase" not in thing.states:
            continue  # The step itself plays on to its phase.
        elif link != "in" or thing.kind not in ("turn", "start", "end", "phase") or _is_the_topic(clause):
            links.append((link, thing))
        else:
            turns.take_for_granted(scene, thing)
    for roll in rolls:
        describe(scene, roll)
    if clause.verb not in ("end", "over"):
        for manner in sorted(clause.manners & {"turn end", "game end"}):
            scene.owed = manner
        if "phase end" in clause.manners and scene.keyword == "then" and "phase ended" not in scene.said:
            scene.said.add("phase ended")
            scene.say('the players type "next"', "when")
        ended = {"turn end", "game end", *(["phase end"] if scene.keyword == "then" else [])}
        clause = clause._replace(manners=clause.manners - ended)
    if scene.keyword == "then":
        turns.settle(scene)
    return clause._replace(links=tuple(links))


def _faces(clause: Statement, roll: Phrase) -> Phrase | None:
    """The number in "with a roll of 4"."""
    if roll.kind != "roll" or len(roll.facts) != 1 or roll.facts[0].verb != "have" or clause.verb == "roll":
        return None
    return roll.facts[0].object


def _is_the_topic(clause: Statement) -> bool:
    return bool(clause.subject and clause.subject.kind == "battle" and clause.verb in ("be", "end", "over"))


def _is_a_place(link: str, thing: Phrase) -> bool:
    is_the_centre = (link, thing.name, thing.word) == ("in", ROLE, "the centre")
    return link == "where" or is_the_centre or (link in ("in", "outside") and thing.kind in PLACES)


def _where(link: str, thing: Phrase) -> list[Statement]:
    """In "in cover 100 cm from its zone", the distance is the piece's and not the cover's."""
    first = [] if link == "where" else [Statement(ITSELF, "be", links=((link, thing._replace(facts=())),))]
    return [*first, *thing.facts]


def _without_places(scene: "TableScene", clause: Statement) -> Statement:
    """Reads each place that a piece is said to be in or put in as a Given of its own."""
    places = [each for link in clause.links if _is_a_place(*link) for each in _where(*link)]
    rest = tuple(link for link in clause.links if not _is_a_place(*link) and link != ("in", THERE))
    is_placed = clause.verb == "place" and clause.object and clause.object.kind in ("marker", "")
    if is_placed and clause.object and (clause.object.count == 0 or (clause.negated and not clause.mood)):
        return clause
    if is_placed and clause.object and (scene.keyword != "then" or clause.mood):
        if clause.object.article == "every" or (clause.object.plural and clause.object.count is None):
            return clause
        spacing = tuple(link for link in rest if link[0] in ("within", "of"))
        places += [Statement(ITSELF, "be", links=spacing)] if spacing else []
        markers = _placed(scene, clause, places)
        if len(markers) > 1 and clause.mood == "can":
            raise NotRead
        clause = clause._replace(links=tuple(link for link in rest if link not in spacing))
        for marker in markers[:-1]:
            mean(scene, clause._replace(object=bound(scene, marker), mood=""))
        return clause._replace(object=bound(scene, markers[-1]))
    is_plain = scene.keyword != "then" and not (clause.negated or clause.mood)
    if clause.verb == "be" and clause.subject and is_plain and len(places) + bool(rest or clause.object) > 1:
        pieces = find(scene, clause.subject, "unit", "marker")
        is_more = bool(rest or clause.object)
        said = [*places, clause._replace(links=rest)] if is_more else places
        every = [each._replace(subject=bound(scene, piece)) for piece in pieces for each in said]
        for each in every[:-1]:
            describe(scene, each)
        return every[-1]
    return clause


def _placed(scene: "TableScene", clause: Statement, places: list[Statement]) -> list[Mention]:
    """Finds the objectives that a side places, and gives them their places."""
    thing, keyword, side = clause.object, scene.keyword, scene.actor
    assert thing is not None
    if thing.article == "it":
        thing = Phrase("marker", piece=antecedent(scene, "it", frozenset(["marker"]))[0])
    if thing.order > len([each for each in scene.all("marker") if each.owner == side]) + 1:
        raise NotRead("Place the objectives before it first.")
    is_known = thing.article in ("the", "that") or thing.piece is not None
    scene.keyword = "given"
    scene.said.add("placing")
    spots = [each for each in scene.all("marker") if each.notes.get("spot") and "judged" not in each.notes]
    if spots and not is_known and not thing.plural:  # The objective goes on the spot that a Given has described.
        thing = thing._replace(name=unquote(spots[-1].name), owner=None)
        scene.names[thing.name] = scene.place_of(spots[-1])
    elif ("in", THERE) in clause.links and not is_known:
        raise NotRead
    markers = find(scene, thing._replace(facts=(), article=thing.article if is_known else "another"), "marker")
    for marker in markers:
        if side:
            scene.set_side(marker, side)
        for fact in (*thing.facts, *places):
            describe(scene, _about(fact, bound(scene, marker)))
    scene.said.discard("placing")
    scene.keyword, scene.actor = keyword, side
    scene.mention(*markers)
    return markers


def _about(fact: Statement, piece: Phrase) -> Statement:
    if fact.subject != ITSELF:
        raise NotRead
    return fact._replace(subject=piece)
