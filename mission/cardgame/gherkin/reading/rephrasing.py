"""Puts phrases and clauses in the card game's plainest terms, so that fewer frames are needed."""

from typing import TYPE_CHECKING

from mission.core.gherkin import Keyword
from mission.rulebook.checking.common_steps import TRIED
from mission.rulebook.checking.reading.parts import THERE, NotRead, Phrase, Statement
from mission.rulebook.checking.reading.references import bound

if TYPE_CHECKING:
    from mission.cardgame.gherkin.reading.card_scene import CardScene

ATTACKS = ("attack", "shoot", "throw", "score", "hit", "kill", "destroy", "miss", "spend")
PRONOUNS = ("it", "he", "I", "we")
TARGETERS = (None, Phrase(article="it"), Phrase("hostile", "hostile", "the"), Phrase("effect", "effect", "the"))
HEADINGS = {"front most": "ahead", "rear most": "astern"}
OURS = (Phrase(article="I"), Phrase(article="we"), Phrase(article="they"))
OF_THE_TEAM = ("soldier", "mission", "objective", "team", "escape", "action card", "row")
OF_THE_OBJECTIVE = ("target", "defender", "objective hostile", "inactive counter")
PARTS_OF_A_TURN = ("soldier turn", "hostile turn", "timer step")
KINDS_OF_HOSTILE = ("reinforcement", "objective hostile", "defender")
DONE_BY_ONE = (
    "kill",
    "destroy",
    "attack",
    "shoot",
    "throw",
    "score",
    "hit",
    "activate",
    "complete",
    "suppress",
    "win",
    "lose",
    "fail",
    "succeed",
    "won",
    "lost",
    "continue",
    "play",
)
ORDINARY = (("standard", "target"), ("standard", "soldier"), ("standard", "hostile"))
THE_DRAW = Phrase("hostile", "hostile", "the", plural=True, states=("objective hostile",))
THE_TEAM = Phrase("team", "team", "the")


def restate(scene: "CardScene", thing: Phrase) -> Phrase:
    thing = _without_owner(scene, thing)
    if thing.word in ("guy", "man") and {"marked", "not marked"} & set(thing.states):
        thing = thing._replace(kind="hostile", word="hostile")
    if thing.word == "soldier" and thing.owner and thing.owner == Phrase(name=thing.owner.name or "?"):
        is_the_one = thing.extras() == {"owner"} and not thing.plural  # A player's Soldier goes by the player's name.
        return thing._replace(owner=None, name=thing.owner.name) if is_the_one else thing
    if thing.word == "survivor" and thing.article == "the" and not (thing.plural or thing.extras()):
        return Phrase("soldier", "soldier", "the", order=-1)
    if thing == THERE:
        return scene.last_place
    if thing.article == "it" and "targets as a card" in scene.said:
        return Phrase("hostile", "hostile card", "that")
    if thing.kind in ("explosive", "attempt") and thing.states == ("applicable",):
        return thing._replace(states=())  # A weapon is assumed that the targets permit.
    if thing.kind == "team":
        return thing._replace(plural=False)
    if thing.kind == "soldier" and (nearest := _nearest(scene, thing)):
        return nearest
    if thing.kind == "target" and thing.states == ("next",) and thing.extras() == {"states"} and not thing.plural:
        fresh = [each for each in scene.all("target") if "attacked" not in each.states and not each.gone]
        return bound(scene, fresh[0]) if 0 < len(fresh) < len(scene.all("target")) else thing
    if thing.kind == "hit" and thing.order < 0 and thing.count:  # As in "the remaining 3 Hits".
        return Phrase("spare hit", count=thing.count) if scene.keyword == "then" else thing
    if thing.kind == "hit" and thing.article in ("the", "that") and scene.keyword == "when" and not thing.plural:
        return thing._replace(count=thing.count or 1, article="", order=0) if thing.word == "hit" else thing
    is_able = len(thing.states) == 1 and thing.states[0] in ("left", "alive", "standing")
    if is_able and thing.article == "the" and not (thing.plural or thing.count) and thing.kind in ("soldier", "target"):
        return thing._replace(states=(), order=-1)
    if thing.kind == "hostile" and len(thing.facts) == 1 and [x for x, _ in thing.facts[0].links] == ["from"]:
        fact = thing.facts[0]  # A Hostile "from another Location" stands there until it moves.
        return thing._replace(facts=(fact._replace(links=(("in", fact.links[0][1]),)),)) if not fact.object else thing
    if thing.kind == "everyone else" and not thing.extras():
        return Phrase("soldier", "soldier", "other", plural=True)
    if thing.kind in PARTS_OF_A_TURN and thing.order == 1 and "turn ended" not in scene.said:
        return thing._replace(order=0)
    spoken = next((group for _, group in reversed(scene.recent) if len(group) > 1), ())
    if (
        thing.article == "they"
        and len(spoken) == len(scene.all("target"))
        and spoken
        and scene.pieces[spoken[0]].kind == "target"
    ):
        return Phrase("target", "target", "the", plural=True)
    if _means_the_draw(scene, thing):
        return THE_DRAW
    if thing.among == Phrase(article="we"):  # As in "two of us".
        return thing._replace(kind="soldier", word="soldier", among=None, plural=thing.count != 1)
    if thing.among:
        among = restate(scene, thing.among)
        thing = thing._replace(among=among, kind=among.kind or thing.kind)
    states = tuple(state for state in thing.states if state != "separate" and (state, thing.kind) not in ORDINARY)
    if (
        thing.kind == "reinforcement"
        and thing.word.startswith("new")
        and scene.keyword == "then"
        and not scene.all("hostile")
    ):
        return thing._replace(kind="hostile", states=(*states, "drawn"))
    if thing.kind in KINDS_OF_HOSTILE:
        return thing._replace(kind="hostile", states=(*states, thing.kind))
    if (
        not (thing.kind or thing.name)
        and (thing.count or thing.among or thing.states or thing.facts)
        and thing.article != "a"
    ):
        kinds = (scene.pieces[group[0]].kind for _, group in reversed(scene.recent) if group)
        kind = next((each for each in kinds if each in ("soldier", "hostile", "target")), "")
        kind = "hostile" if {"marked", "not marked"} & set(states) else kind
        thing = thing._replace(kind=kind, word=kind)
        if kind == "soldier" and (nearest := _nearest(scene, thing)):
            return nearest
    return thing._replace(states=states)


def _without_owner(scene: "CardScene", thing: Phrase) -> Phrase:
    """Leaves out an owner that goes without saying, as in "our soldiers" and "the Objective's target"."""
    if thing.owner is None:
        return thing
    owner, plain = restate(scene, thing.owner), thing._replace(owner=None)
    kind = owner.kind if not owner.extras() - {"piece"} else ""
    ours, its = owner in OURS or kind == "team", owner.article == "it" or kind == "objective"
    if (thing.kind == "rules" or (kind, thing.word) == ("action card", "attack")) and not plain.extras():
        return owner  # "The target's rules count it" says what the target does.
    if thing.kind in PARTS_OF_A_TURN and owner.kind == "turn" and owner.extras() in ({"order"}, {"number"}):
        return plain._replace(order=owner.order or owner.number or 0)
    if thing.kind == "turn" and thing.order and (its or kind == "mission"):
        return plain
    if thing.kind in ("requirements", "failure condition") and kind in ("target", "objective", "mission"):
        return plain
    if thing.kind in ("mark", "keyword") and owner.article in ("it", "he", "they"):
        return plain
    if ours and thing.kind == "turn" and thing.order < 0:
        return plain
    if ours and thing.kind == "turn":
        return plain._replace(kind="soldier turn")
    if its and thing.kind == "hostile":
        return plain._replace(kind="objective hostile")
    if (ours and thing.kind in OF_THE_TEAM) or (its and thing.kind in OF_THE_OBJECTIVE):
        return plain
    return (
        plain
        if (kind, thing.kind) in (("target", "defender"), ("mission", "objective"), ("mission", "timer"))
        or (kind, thing.word) in (("objective", "goal"), ("objective", "task"))
        else thing
    )


def _nearest(scene: "CardScene", thing: Phrase) -> Phrase | None:
    """Finds "the soldier closest to the Mission card", if each Soldier has been placed and none has moved."""
    links = [
        link for fact in thing.facts for link in fact.links if fact == Statement(fact.subject, "be", links=(link,))
    ]
    team = scene.all("soldier")
    if len(links) != 1 or links[0][0] != "nearest to" or thing.extras() != {"facts"} or len(thing.facts) > 1:
        return None
    if not team or any("space" not in each.notes or scene.has_acted(each) for each in team):
        return None
    end = {"objective": -1, "mission card": 0, "mission": 0}.get(links[0][1].kind if not links[0][1].extras() else "")
    order = sorted(team, key=lambda each: (each.notes["space"] - 1) % 100)  # The Objective, which is 0, comes last.
    return None if end is None else bound(scene, order[end])


def _means_the_draw(scene: "CardScene", thing: Phrase) -> bool:
    """After an activation, "they" and "the hostiles" are those that it drew, if no others have been spoken of."""
    if scene.keyword != "then" or "activates" not in scene.said or scene.all("hostile") or "names" in scene.said:
        return False
    if thing.article == "they":
        return all(len(group) < 2 for _, group in scene.recent)
    return thing.kind == "hostile" and thing.article in ("the", "that") and not thing.extras()


def plainly(scene: "CardScene", keyword: Keyword, clause: Statement) -> Statement:
    clause = _plain_object(scene, keyword, _plain_subject(scene, keyword, clause))
    if keyword == "when" or clause.mood:
        clause = _one_foe(scene, clause)
    counts_reticles = any(each and each.kind in ("reticle", "hostile") for each in (clause.subject, clause.object))
    idle = {
        *["for cards"] * counts_reticles,
        "voluntarily",
        "back",
        "forward",
        *{"when": ("one attack", "separately", "unfinished", "later"), "given": ("earlier", "later")}.get(keyword, ()),
    }
    clause = clause._replace(
        manners=clause.manners - idle - ({"mid turn"} if "turn ended" not in scene.said else set())
    )
    links = dict(clause.links)
    if "in" in links and links["in"].kind == "activation" and "for" not in links:  # As in "drawn on activation".
        clause = clause._replace(
            links=tuple(("for", Phrase("objective")) if each[0] == "in" else each for each in clause.links)
        )
    return _as_a_heading(scene, clause) if keyword == "then" else clause


def _plain_object(scene: "CardScene", keyword: Keyword, clause: Statement) -> Statement:
    thing = clause.object and restate(scene, clause.object)
    if thing is None:
        return clause
    if thing.kind == "attempt" and clause.subject and clause.verb in ("check", "attempt", "declare"):
        return _as_a_verb(clause, thing)
    if keyword != "then":
        return clause
    if thing.kind == "attempt" and not clause.subject and clause.verb == "check" and not clause.links:
        is_made = clause.negated == (thing.count == 0)  # As in "no attack is made".
        return Statement(Phrase("attempt", thing.word, "the"), "refused", negated=is_made)
    is_a_sort = thing.article == "a" or (thing.plural and not thing.article and thing.count is None)
    if clause.verb == "be" and is_a_sort and thing.extras() == {"states"} and thing.states == ("objective hostile",):
        return clause._replace(verb="marked", object=None)
    if scene.outermost and clause.verb in ("attack", "choose", "hit"):
        return clause._replace(subject=None, verb="choose") if clause.subject in TARGETERS else clause
    if thing.count == 0 and thing.among == Phrase(article="they") and clause.verb in ("gain", "add", "take"):
        subject = clause.subject and restate(scene, clause.subject)
        is_a_place = subject is None or subject.kind in ("mission card", "mission", "objective")
        return clause._replace(object=Phrase("hostile", count=0) if is_a_place else Phrase("nothing", "nothing"))
    return clause


def _as_a_verb(clause: Statement, attempt: Phrase) -> Statement:
    """Turns "declares an attack on the hut" into "tries to attack the hut"."""
    verb = {"attack": "attack", "shot": "shoot", "move": "move"}.get(attempt.word)
    if not verb or attempt.extras() or attempt.plural or attempt.article != "a":
        return clause
    mood = clause.mood or "try" * (clause.verb != "check")
    foe = next((each for link, each in clause.links if link in ("in", "against") and verb != "move"), None)
    return clause._replace(verb=verb, mood=mood, object=foe, links=tuple(x for x in clause.links if x[1] is not foe))


def _one_foe(scene: "CardScene", clause: Statement) -> Statement:
    """One attack on "the huts" is aimed at one of them, and one attack on both is not to be had."""
    if clause.verb not in ATTACKS:
        return clause
    if any(each and each.kind == "action card" for each in (clause.subject, clause.object)):
        return clause

    def one(thing: Phrase) -> Phrase:
        foe = restate(scene, thing)
        is_group = foe.plural or foe.article in ("every", "they") or (foe.count or 0) > 1
        if not is_group or (foe.kind not in ("target", "hostile") and foe.article != "they"):
            return thing
        standing = [each for each in scene.all(foe.kind) if not each.gone]
        is_vague = foe.article == "the" and not foe.extras() and clause.verb not in ("kill", "destroy")
        if is_vague and standing and not clause.manners & {"each", "separately"}:
            aimed = standing[scene.suppose(*(f"The attack is aimed at {each}." for each in standing[:2]))]
            return bound(scene, aimed)
        if "one attack" in clause.manners or "at once" in scene.text:
            raise NotRead("One attack has one target. Say which it is, and how many Hits it scores.")
        return thing

    links = tuple((link, one(each)) for link, each in clause.links)
    return clause._replace(object=clause.object and one(clause.object), links=links)


def _as_a_heading(scene: "CardScene", clause: Statement) -> Statement:
    """ "The front-most Soldier is the one nearest the Mission" only says which way the route runs."""
    pair = [each for each in (clause.subject, clause.object) if each] if clause.verb == "be" else []
    if clause.verb in HEADINGS and clause.subject and not _nearest(scene, clause.subject):
        pair = [clause.subject, Phrase(states=(clause.verb,))]
    for end, placed in (pair, pair[::-1]) if len(pair) == 2 and not clause.links else ():
        is_an_end = end.extras() == {"states"} and len(end.states) == 1 and end.states[0] in HEADINGS
        if is_an_end and placed.extras() == {"facts"} and len(placed.facts) == 1:
            fact = placed.facts[0]
            if fact == Statement(fact.subject, "be", links=fact.links) and "nearest to" in dict(fact.links):
                return clause._replace(
                    subject=Phrase(HEADINGS[end.states[0]]), verb="be", object=None, links=fact.links
                )
    return clause


def _plain_subject(scene: "CardScene", keyword: Keyword, clause: Statement) -> Statement:
    subject = clause.subject and restate(scene, clause.subject)
    if subject is None:
        return clause
    thing = clause.object and restate(scene, clause.object)
    stops = thing and (thing.kind in ("soldier", "attempt") or thing.article in ("he", "I", "it"))
    if subject.kind == "inactive counter" and clause.verb in ("prevent", "occupy") and stops:
        return clause._replace(subject=Phrase("attempt", "attempt"), verb="refused", object=None)
    is_a_ruling = subject.kind in ("mission", "rules") and clause.verb in ("refuse", "allow", "prevent")
    if is_a_ruling and keyword == "then" and thing and (thing.kind == "attempt" or thing.article in PRONOUNS):
        thing = thing if thing.kind or thing.article == "it" else Phrase("attempt", "attempt")
        return Statement(thing, "refused", negated=clause.negated != (clause.verb == "allow"))
    if clause.mood == "can" and clause.verb == "spend" and keyword == "then" and "afford" in scene.text:
        return Statement(Phrase("attempt", "activation"), "refused", negated=not clause.negated)
    if clause.mood == "can" and clause.verb == "check" and thing and thing.kind == "attempt" and not clause.links:
        return Statement(thing._replace(article="the"), "refused", negated=not clause.negated)  # "Can make that move".
    if subject.kind in ("success", "check", "mission", "result") and clause.verb == "wait" and len(clause.links) == 1:
        until = () if clause.negated else (("until", clause.links[0][1]),)
        return Statement(Phrase("mission", "mission", "the"), "won", links=until, negated=not clause.negated)
    if keyword == "then" and clause.mood and subject.kind == "soldier" and subject.plural and not subject.article:
        clause = clause._replace(subject=subject._replace(article="the")) if scene.all("soldier") else clause
    if subject.kind == "soldier" and subject.plural and not subject.extras() and clause.verb in DONE_BY_ONE:
        return clause._replace(subject=THE_TEAM)
    is_a_soldier = subject.kind in ("soldier", "team") or subject.article in ("I", "we", "he")
    if is_a_soldier and clause.verb == "refused":
        return clause._replace(subject=Phrase("attempt", "attempt"))
    if clause.subject and clause.subject.order == 1 and (subject.kind, clause.verb) == ("soldier turn", "start"):
        return clause._replace(subject=Phrase("turn", "turn", number=1))
    if subject.kind == "attempt" and keyword == "when" and clause.verb == "be" and clause.object:
        return clause._replace(verb="score")  # As in "the attack is a Suppress".
    if subject == THE_TEAM._replace(word=subject.word, article=subject.article) and clause.verb in (
        "apart",
        "adjacent",
        "home",
        "downed",
    ):
        return clause._replace(subject=Phrase("soldier", "soldier", "every"))
    if subject.kind == "deed" and subject.extras() <= {"count"} and clause.verb in ("destroy", "complete", "score"):
        return clause._replace(subject=THE_TEAM)
    if subject.kind == "attempt" and keyword == "when" and subject.facts:  # As in "an attack on it".
        links = tuple(link for fact in subject.facts for link in fact.links)
        if all(fact == Statement(fact.subject, "be", links=fact.links) for fact in subject.facts):
            return clause._replace(subject=subject._replace(facts=()), links=links + clause.links)
    last = next((step for step in reversed(scene.steps) if step.keyword == "when"), None)
    is_of_a_move = last and (last.text.startswith(TRIED) or last.verb in ("move", "enter", "activate"))
    if keyword == "then" and last and subject.article in PRONOUNS and clause.verb in ("work", "succeed", "fail"):
        if is_of_a_move if subject.article == "we" else last.verb in ATTACKS:
            raise NotRead("Say whether that is about the mission, or about the last When.")
        if is_of_a_move and not clause.object:  # "It fails" is about what was just tried.
            subject = Phrase("attempt", "attempt")
            clause = clause._replace(subject=subject)
    if subject.kind == "timer" and "back" in clause.manners:
        raise NotRead("Say whether the timer advances.")
    if subject.kind == "attempt" and keyword == "then" and clause.verb == "happen" and not clause.links:
        return Statement(
            Phrase("attempt", subject.word, "the"), "refused", negated=clause.negated == (subject.count == 0)
        )
    works = {"work": True, "complete": True, "succeed": True, "won": True, "fail": False, "lost": False}.get(
        clause.verb
    )
    if (
        subject.kind == "attempt"
        and works is not None
        and subject.word not in ("attack", "shot", "throw", "roll", "attack roll")
    ):
        return clause._replace(verb="refused", negated=works != clause.negated)  # An attack that fails may have missed.
    return clause
