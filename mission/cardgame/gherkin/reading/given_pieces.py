"""What Givens say of Soldiers and Hostiles."""

import re
from functools import partial

from mission.cardgame.gherkin.described_setup import THE_OBJECTIVE
from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.cardgame.gherkin.reading.places import PLACE, space_of
from mission.cardgame.gherkin.reading.slots import ANY, MISSION, NUMBERS
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import describe, find
from mission.rulebook.checking.reading.parts import ITSELF, NotRead, Phrase, Statement, whole
from mission.rulebook.checking.reading.references import bound, said_of
from mission.rulebook.checking.reading.scene import Mention

MEANINGS = Meanings()
given = partial(MEANINGS.of, "given")
HOSTILES = "hostile(count states every)"


PIECES = ("soldier", "hostile", "target")
ABLE = ("standing", "alive", "left", "present")
MARKS = {"marked": True, "objective hostile": True, "not marked": False, "reinforcement": False}


@given("team have xp")
def team_has_xp(scene: CardScene, _: Mention, xp: int) -> None:
    soldier = scene.anyone()
    scene.assume(f"The team's XP is {soldier}'s.")
    has_number(scene, soldier, Phrase("xp", count=xp), False)


def _none_of(scene: CardScene, group: Phrase, space: int | None = None) -> None:
    if any(state not in (*MARKS, "defender", "left", "alive") for state in group.states):
        raise NotRead
    if scene.said & {"activates", "reinforces"}:
        raise NotRead("Hostiles have been drawn by then. Say what becomes of them.")
    wanted = {MARKS[state] for state in group.states if state in MARKS}
    for each in scene.all("hostile"):
        is_marked = bool(each.states & {"marked", "objective hostile"})
        if not each.gone and wanted <= {is_marked} and space in (None, each.notes.get("space")):
            raise NotRead(f"An earlier step has put {each} there.")
    if space == THE_OBJECTIVE:
        scene.said.add("objective clear")
    if space is None and False not in wanted:
        scene.said.add("no marks")
        scene.said.add("no more hostiles")
    if True in wanted or (scene.clause.verb != "exist" and space is None) or (space == THE_OBJECTIVE and scene.kind):
        scene.said.add("objective open")


@given(f"{HOSTILES} exist|left|present|alive [+left]")
def no_hostiles(scene: CardScene, group: Phrase, _: bool) -> None:
    if group.count != 0:
        raise NotRead
    _none_of(scene, group)


@given("hostile|soldier|target(count another) exist|left|present|alive [+left]")
def no_others(scene: CardScene, group: Phrase, _: bool) -> None:
    if group.count != 0 or group.article != "another" or not scene.all(group.kind):
        raise NotRead
    if group.kind == "hostile" and scene.said & {"activates", "reinforces"}:
        raise NotRead("Hostiles have been drawn by then. Say what becomes of them.")
    if scene.clause.verb != "exist" and group.kind != "hostile":
        raise NotRead  # The others may have fallen, and would still be counted.
    scene.said.add({"soldier": "whole team", "hostile": "no more hostiles", "target": "all targets"}[group.kind])


@given(f"{HOSTILES} be|left in {PLACE}")
def no_hostiles_in(scene: CardScene, group: Phrase, place: Phrase) -> None:
    if group.count != 0:
        raise NotRead
    _none_of(scene, group, space_of(scene, place))


@given(f"{PLACE} have {HOSTILES} [+on-it] [+left]")
def holds_no_hostiles(scene: CardScene, place: Phrase, group: Phrase, *_: bool) -> None:
    no_hostiles_in(scene, group, place)


@given("objective|mission-card clear|empty")
def is_clear(scene: CardScene, place: Mention) -> None:
    _none_of(scene, Phrase("hostile"), THE_OBJECTIVE if place.kind == "objective" else 1)


@given("team kill|vacate objective")
def have_cleared(scene: CardScene, _: Mention, objective: Mention) -> None:
    if not re.search("(?i)cleared|emptied", scene.text):
        raise NotRead
    is_clear(scene, objective)


@given("hostile(every facts) killed", "team kill hostile(every facts)")
def all_drawn_are_dead(scene: CardScene, *slots: Mention | Phrase) -> None:
    """Reads "every Hostile that was drawn for the Objective is dead"."""
    [group] = (each for each in slots if isinstance(each, Phrase))
    fact = group.facts[0] if len(group.facts) == 1 else None
    if not fact or fact.verb not in ("draw", "drawn") or fact.negated or [x for x, _ in fact.links] != ["for"]:
        raise NotRead
    find(scene, fact.links[0][1], "objective")
    all_dead(scene, group._replace(facts=(), states=("objective hostile",)))


@given(f"{HOSTILES} killed|destroyed", f"{HOSTILES} not present")
def all_dead(scene: CardScene, group: Phrase) -> None:
    if group.count is not None or not (group.article == "every" or (group.article == "the" and group.plural)):
        raise NotRead
    _none_of(scene, group)
    scene.said.add("earlier kills")


@given(f"team|soldier kill|destroy {HOSTILES}")
def have_killed_all(scene: CardScene, _: Mention, group: Phrase) -> None:
    all_dead(scene, group)


@given("hostile killed", "team|soldier kill hostile")
def is_dead(scene: CardScene, *pieces: Mention) -> None:
    hostile = pieces[-1]
    if hostile.notes.get("left"):
        raise NotRead("Say first how many there are in all.")
    if pieces[0].kind == "soldier" and (not scene.clause.past or "value" in hostile.notes):
        raise NotRead  # The kill is played, since it earns XP.
    scene.take_from_play(hostile)
    hostile.gone = True
    scene.said |= {"earlier kills", "objective open"}


@given(f"soldier|hostile|target{ANY} left [+left]", f"target{ANY} standing")
def are_left(scene: CardScene, group: Phrase, *_: bool) -> None:
    for piece in find(scene, group, *PIECES):
        piece.notes["left"] = True
        scene.said.add({"soldier": "whole team", "hostile": "no more hostiles", "target": "all targets"}[piece.kind])


@given(f"soldier|hostile|target{ANY} exist|present|alive|standing")
def exist(scene: CardScene, group: Phrase) -> None:
    if not group.kind and scene.clause.verb == "exist" and not group.facts:
        raise NotRead  # A name alone says nothing.
    find(scene, group, *PIECES)
    if group.kind == "soldier" and group.count and not group.facts:
        scene.said.add("whole team")
    if group.only:
        are_left(scene, group._replace(article="that", count=None, only=False, facts=(), plural=True))


@given(
    "soldier|target not damaged",
    "target intact",
    "soldier not downed|suppressed",
    "target not destroyed",
    "hostile not suppressed|killed",
)
def is_unharmed(scene: CardScene, piece: Mention) -> None:
    """Every piece begins unharmed."""
    if piece.gone and scene.clause.verb in ("destroyed", "killed"):
        raise NotRead(f"An earlier step says that {piece} is gone.")


@given(f"{MISSION}|team have soldier", f"{MISSION} be for soldier", "team be soldier")
def team_of(scene: CardScene, owner: Mention, _: Mention) -> None:
    if scene.clause.object and scene.clause.object.only and scene.applied < len(scene.all("soldier")):
        raise NotRead("Say what has become of the others.")
    scene.said.add("whole team")
    if owner.kind == "escape":
        scene.set_kind("escape")


@given("team have number")
def team_size(scene: CardScene, _: Mention, size: int) -> None:
    find(scene, Phrase("soldier", "soldier", count=size))
    scene.said.add("whole team")


@given("soldier spend action(count every owner among)")
def has_spent(scene: CardScene, soldier: Mention, actions: Phrase) -> None:
    if not scene.clause.past or not (actions.article == "every" or actions.count in (1, 2) or actions.owner):
        raise NotRead
    has_number(scene, soldier, Phrase("action", count=1 if actions.count == 1 else 0), True)


@given("soldier damaged")
def is_wounded(scene: CardScene, soldier: Mention) -> None:
    scene.assume(f"{soldier} has 1 Wound.")
    scene.given(f"{soldier} has 1 Wound")


@given("hostile active")
def is_active(scene: CardScene, _: Mention) -> None:
    """Every Hostile begins so."""


@given("soldier nearest")
def is_nearest(scene: CardScene, _: Mention) -> None:
    """Any other Soldier is assumed to be at the start of the route."""


@given("soldier|hostile(name) be soldier|hostile(states facts)")
def is_a(scene: CardScene, who: Phrase, what: Phrase) -> None:
    if not who.name or not (what.article == "a" or (what.plural and not what.article)):
        raise NotRead
    find(scene, what._replace(name=who.name, plural=False))[0].notes["declared"] = True


@given("hostile be hostile(states facts)")
def is_a_kind_of_hostile(scene: CardScene, hostile: Mention, what: Phrase) -> None:
    if what.article != "a":
        raise NotRead
    for state in what.states:
        describe(scene, Statement(bound(scene, hostile), state.removeprefix("not "), negated=state.startswith("not ")))
    hostile.states.update(what.states)
    for fact in what.facts:
        describe(scene, said_of(fact, bound(scene, hostile)))


@given("soldier be soldier(only order states facts)")
def is_the_last(scene: CardScene, soldier: Mention, what: Phrase) -> None:
    is_able = (Statement(ITSELF, "downed", negated=True), *(Statement(ITSELF, each) for each in ABLE))
    if not (what.only or what.order < 0) or set(what.facts) - {*is_able} or set(what.states) - {*ABLE}:
        raise NotRead
    soldier.notes["left"] = True
    scene.said.add("whole team")


@given("soldier have action() +left")
def has_actions_left(scene: CardScene, *_: object) -> None:
    """Every Soldier begins the turn with some."""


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


@given("hostile have keyword(states)", "hostile front-most|rear-most|behind|beyond")
def has_a_keyword(scene: CardScene, hostile: Mention, keyword: Phrase | None = None) -> None:
    places = keyword.states if keyword else (scene.clause.verb,)
    if set(places) - {"front most", "rear most", "behind", "beyond"} or len(places) > 1 or "space" in hostile.notes:
        raise NotRead
    if not places:
        scene.assume(f"The keyword of {hostile} is Rear-most.")
    scene.draw_on_activation(hostile)
    hostile.notes["place"] = places[0].replace(" ", "-") if places else "rear-most"


@given("hostile be in deck", "hostile drawn [for objective]", "hostile drawn toward hostile-value(owner)")
def is_in_the_deck(scene: CardScene, hostile: Mention, _: Mention | Phrase | None) -> None:
    if scene.clause.verb == "drawn" and (scene.kind == "escape" or "reinforcement" in hostile.states):
        raise NotRead
    scene.draw_on_activation(hostile)
    if scene.clause.verb == "drawn":
        scene.activate_first()


@given(*(f"keyword() add|move hostile {link} {PLACE}" for link in ("in", "to")))
def was_placed(scene: CardScene, _: Phrase, hostile: Mention, place: Phrase) -> None:
    if not hostile.notes.get("drawn") or space_of(scene, place) != -1:
        raise NotRead
    hostile.notes["place"] = "rear-most"


@given("hostile have keyword(facts)")
def has_a_keyword_that_moves_it(scene: CardScene, hostile: Mention, keyword: Phrase) -> None:
    for fact in keyword.facts:
        away = fact.manners == {"elsewhere"} or any(each.article == "another" for _, each in fact.links)
        if fact.verb not in ("add", "move") or fact.negated or not away:
            raise NotRead
    has_a_keyword(scene, hostile, Phrase("keyword"))


@given("hostile suppressed [+only]")
def is_pinned(scene: CardScene, hostile: Mention, _: bool) -> None:
    scene.given(f"{hostile} is suppressed")


@given("hostile be worth xp|number(count)", "hostile have value(count)")
def is_worth(scene: CardScene, hostile: Mention, value: Phrase) -> None:
    hostile.notes["value"] = whole(value)
    scene.given(f"{hostile} has {whole(value)} value")


@given("soldier downed|kia|removed|collapse")
def has_fallen(scene: CardScene, soldier: Mention) -> None:
    if soldier.notes.get("left"):
        raise NotRead("Say first how many there are in all.")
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
