"""Puts phrases and clauses in the card game's plainest terms, so that fewer frames are needed."""

from typing import TYPE_CHECKING

from mission.core.gherkin import Keyword
from mission.rulebook.checking.reading.parts import THE_SAME, THERE, NotRead, Phrase, Statement
from mission.rulebook.checking.reading.references import bound

if TYPE_CHECKING:
    from mission.cardgame.gherkin.reading.card_scene import CardScene

Parts = list[tuple[Keyword, Statement]]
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
    if thing == THERE:
        return scene.last_place
    if thing.article == "it" and "targets as a card" in scene.said:
        return Phrase("hostile", "hostile card", "that")
    if thing.kind == "team":
        return thing._replace(plural=False)
    if thing.kind == "soldier" and (nearest := _nearest(scene, thing)):
        return nearest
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
    if not (thing.kind or thing.name) and (thing.count or thing.among or thing.states) and thing.article != "a":
        spoken = (scene.pieces[group[0]].kind for _, group in reversed(scene.recent) if group)
        kind = next((each for each in spoken if each in ("soldier", "hostile", "target")), "")
        kind = "hostile" if {"marked", "not marked"} & set(states) else kind
        thing = thing._replace(kind=kind, word=kind)
    return thing._replace(states=states)


def _without_owner(scene: "CardScene", thing: Phrase) -> Phrase:
    """Leaves out an owner that goes without saying, as in "our soldiers" and "the Objective's target"."""
    if thing.owner is None:
        return thing
    owner, plain = restate(scene, thing.owner), thing._replace(owner=None)
    kind = owner.kind if not owner.extras() else ""
    ours, its = owner in OURS or kind == "team", owner.article == "it" or kind == "objective"
    if thing.kind == "rules" and not plain.extras():
        return owner  # "The target's rules count it" says what the target does.
    if thing.kind in PARTS_OF_A_TURN and owner.kind == "turn" and owner.extras() in ({"order"}, {"number"}):
        return plain._replace(order=owner.order or owner.number or 0)
    if thing.kind == "turn" and thing.order and (its or kind == "mission"):
        return plain
    if thing.kind in ("mark", "keyword") and owner.article in ("it", "he", "they"):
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


def split(scene: "CardScene", keyword: Keyword, clause: Statement) -> Parts:
    clause = _plain_subject(scene, keyword, clause)
    idle = {
        "voluntarily",
        "back",
        "forward",
        *{"when": ("one attack", "unfinished"), "given": ("earlier",)}.get(keyword, ()),
    }
    clause = clause._replace(
        manners=clause.manners - idle - ({"mid turn"} if "turn ended" not in scene.said else set())
    )
    links = dict(clause.links)
    if "in" in links and links["in"].kind == "activation" and "for" not in links:  # As in "drawn on activation".
        clause = clause._replace(
            links=tuple(("for", Phrase("objective")) if each[0] == "in" else each for each in clause.links)
        )
    if (
        keyword == "given"
        and clause.verb == "be"
        and len(links) > 1
        and clause.links[-1][0] == "with"
        and not clause.negated
    ):
        return [
            (keyword, clause._replace(links=clause.links[:-1])),
            (keyword, Statement(THE_SAME, "have", links["with"])),
        ]
    until = links.get("until")
    if until and until.kind == "end" and keyword == "then" and clause.negated and len(clause.links) == 1:
        if "turn ended" in scene.said:
            raise NotRead
        later = _when(scene, keyword, until, [(keyword, clause._replace(links=(), negated=False))])
        return [(keyword, clause._replace(links=())), *later] if later else [(keyword, clause)]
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


def _when(scene: "CardScene", keyword: Keyword, moment: Phrase, parts: Parts) -> Parts | None:
    """Adds what a time such as "during the Hostile turn" says. It gives None for a phrase that is no time."""
    if moment.kind == "end" and moment.owner and moment.extras() == {"owner"}:
        ending: Parts = [("when", Statement(moment.owner, "end", manners=frozenset(["implied"])))]
        return ending + parts if keyword == "then" else parts + ending
    is_a_mission = moment.kind == "escape" or (moment.kind == "mission" and moment.states)
    is_a_turn = (
        moment.kind in ("hostile turn", "turn")
        and keyword != "then"
        and bool(moment.extras()) == (moment.kind == "turn")
    )
    if (is_a_mission and keyword == "given") or (is_a_turn and not scene.started):
        return [("given", Statement(moment, "exist")), *parts]
    return None


def _plain_subject(scene: "CardScene", keyword: Keyword, clause: Statement) -> Statement:
    subject = clause.subject and restate(scene, clause.subject)
    if subject is None:
        return clause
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
    if subject.kind == "deed" and subject.extras() <= {"count"} and clause.verb in ("destroy", "complete"):
        return clause._replace(subject=THE_TEAM)
    if subject.kind == "attempt" and keyword == "when" and subject.facts:  # As in "an attack on it".
        links = tuple(link for fact in subject.facts for link in fact.links)
        if all(fact == Statement(fact.subject, "be", links=fact.links) for fact in subject.facts):
            return clause._replace(subject=subject._replace(facts=()), links=links + clause.links)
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
