"""Puts a Phrase in the plainest terms: a side, a unit or a marker, with adjectives for what its noun implied."""

from typing import TYPE_CHECKING

from mission.rulebook.checking.reading.meaning import find
from mission.rulebook.checking.reading.parts import ITSELF, NotRead, Phrase, Statement
from mission.rulebook.checking.reading.references import bound
from mission.tabletop.gherkin.reading.missions import BOOBY, COUNTED_IN, FOG, OBJECTIVES, SKIRMISHES, enemy
from mission.tabletop.gherkin.reading.naming import ROLE, side_meant
from mission.tabletop.gherkin.reading.words import KINDS, TYPES
from mission.tabletop.rules.missions.fog_of_war_table import QUARTERS

if TYPE_CHECKING:
    from mission.tabletop.gherkin.reading.table_scene import TableScene

ROLES = ("leader", "target", "carrier", "attacker")
HOSTILE = ("kill", "shoot", "assault", "hit", "inflict")
SPOTS = ("spot", "site", "location")
POSSESSIVES = ("I", "we", "he", "it", "they")


def a_side(scene: "TableScene", name: str) -> Phrase:
    return Phrase("side", "side", piece=len(scene.single) + (name != "red"))


def is_both_sides(thing: Phrase) -> bool:
    return thing.kind == "side" and not thing.owner and (thing.article == "every" or thing.count == 0 or thing.plural)


def restate_clause(scene: "TableScene", clause: Statement, verb: str = "") -> Statement:
    """Restates all but the subject. `verb` is that of the main clause."""
    thing = clause.object and _an_objective(clause.object, clause.verb in ("hold", "place"))
    links = tuple((link, restate(scene, _an_objective(each, link == "from"))) for link, each in clause.links)
    return clause._replace(object=thing and restate(scene, thing, verb or clause.verb), links=links)


def _an_objective(thing: Phrase, is_one: bool) -> Phrase:
    """Gives "both" and "the first" their noun."""
    is_bare = not (thing.kind or thing.name or thing.piece is not None) and thing.article not in (
        *POSSESSIVES,
        "itself",
    )
    return (
        thing._replace(kind="marker", word="marker")
        if is_one and is_bare and thing.extras() | {thing.article} != {""}
        else thing
    )


def restate(scene: "TableScene", thing: Phrase, verb: str = "") -> Phrase:
    """`verb` is the one of which the Phrase is the object."""
    if thing.piece is not None or thing == ITSELF or thing.name == ROLE:
        return thing
    if not thing.kind and thing.name and thing.owner and scene.names.get(thing.name) is not None:
        owned = _owned(scene, thing)
        known = scene.pieces[scene.names[thing.name] or 0]
        if known.kind == "unit" and known.owner != scene.side_of(owned):  # The other side has one of that name.
            scene.names[thing.name] = None
    if thing.kind == "foe":  # "No enemy" and "two enemies" are units, but "the enemy" is a side.
        is_units = (thing.count is not None or thing.article == "a") and not thing.owner
        thing = thing._replace(kind="unit" if is_units else "unknown", owner=Phrase("side", name="enemy"))
    if thing.kind in KINDS:
        scene.hint("epic")
    if thing.kind == "centre" and scene.mission == "epic":
        return thing._replace(kind="between")
    if thing.kind.startswith("bonus for ") and thing.extras() <= {"count"}:
        return Phrase("points", "bonus", count=thing.count, name=thing.kind.removeprefix("bonus for "))
    if (
        thing.word == "attacker"
        and not thing.plural
        and not any("attacker" in each.states for each in scene.all("unit"))
    ):
        thing = thing._replace(kind="side", name="the attacker")
    if thing.only and thing.kind == "length":
        thing = thing._replace(only=False)
    if purpose := {"defusal": "for defusing", "ending roll": "for ending"}.get(thing.kind):
        thing = thing._replace(kind="roll", word="roll", states=(*thing.states, purpose))
    if thing.kind == "squad":
        is_force = scene.missions <= set(SKIRMISHES) and not set(thing.states) & set(TYPES)
        thing = thing._replace(kind="force" if is_force or verb == "build" else "unit")
    if thing.kind == "side" or thing.article in ("I", "we") or (not thing.kind and thing.name in scene.aliases):
        return _side(scene, thing)
    if thing.among and thing.among.kind and thing.kind != "models":
        thing = _part(scene, thing, restate(scene, thing.among._replace(article="", count=None), verb))
        if thing.name == ROLE:
            return thing
    facts = (
        restate_clause(scene, each._replace(subject=each.subject and restate(scene, each.subject)), "be")
        for each in thing.facts
    )
    thing = _owned(scene, thing._replace(facts=tuple(facts)))
    if thing.kind in (*TYPES, "unit") and thing.plural and thing.count != 0 and scene.keyword != "then":
        thing = thing._replace(
            facts=tuple(each if "each" in each.manners else shared(scene, each) for each in thing.facts)
        )
        scene.borrowed += thing.count is None and bool(thing.facts)  # A list of costs is the better reading.
    scene.borrowed += thing.kind == "unit" and thing.word in ("model", "figure", "miniature")
    if thing.kind in COUNTED_IN or thing.kind == "points":
        word = thing.word if thing.kind == "points" and thing.word in (*COUNTED_IN, "score") else thing.kind
        scene.hint(*COUNTED_IN.get(word, OBJECTIVES))
        return thing._replace(kind="points", word=word)
    if thing.kind == "zone" and thing.article == "that" and scene.last_zone and not thing.owner:
        return thing._replace(article="the", owner=a_side(scene, scene.last_zone))
    if thing.kind == "zone" and thing.owner:
        scene.last_zone = scene.side_of(thing)
    if thing.kind == "fog" and len(thing.facts) == 1 and thing.facts[0].verb == "be" and thing.count is None:
        places = [place for link, place in thing.facts[0].links if link in ("in", "of") and place.kind == "quarter"]
        if len(places) == len(thing.facts[0].links) == 1:
            return places[0]  # What is said of the fog in a quarter is said of that quarter.
    if thing.kind == "fog" and set(thing.states) & set(QUARTERS):
        return thing._replace(kind="quarter", word="quarter")
    if thing.kind == "battle" and thing.owner and thing.owner.kind == "mission":
        if thing.owner.name == "epic" and thing.facts:  # As in "an epic game of Slayer".
            return thing._replace(kind="unknown")
        named = Statement(ITSELF, "be", links=(("of", thing.owner),))
        return thing._replace(owner=None, facts=(named, *thing.facts))
    if thing.kind == "length" and thing.word[0] == "c":
        scene.hint("epic")
    if thing.kind in (*TYPES, *ROLES, "unit"):
        return _unit(scene, thing, verb)
    if thing.kind in (*KINDS, "marker", "trap", "detector", "centre"):
        return _marker(scene, thing, verb)
    return thing


def shared(scene: "TableScene", clause: Statement) -> Statement:
    """Three units that are near "an objective" are near the same one."""

    def one(thing: Phrase) -> Phrase:
        is_new = thing.kind == "marker" and thing.article in ("a", "another") and not thing.name
        return bound(scene, find(scene, thing, "marker")[0]) if is_new else thing

    return clause._replace(links=tuple((link, one(thing)) for link, thing in clause.links))


def _side(scene: "TableScene", thing: Phrase) -> Phrase:
    if is_both_sides(thing) and not thing.name:
        return thing
    if thing.number in (1, 2) or thing.name in ("Player A", "Player B", "Side A", "Side B", "Team A", "Team B"):
        thing = thing._replace(name=f"Player {thing.number or 1 + thing.name.endswith('B')}", number=None)
    if thing.order in (1, 2) and thing.word == "player":
        thing = thing._replace(name=f"Player {thing.order}", order=0)
    if thing.count == 1 and not thing.name and scene.keyword != "then":  # As in "one player".
        thing = thing._replace(count=None)
    if thing.article in ("a", "any") and not thing.name and scene.keyword == "then" and len(scene.aliases) > 1:
        return thing._replace(kind="unknown")
    if thing.count is not None or thing.states or thing.order or thing.number is not None:
        return thing._replace(kind="unknown")
    if thing.only and scene.keyword == "then":
        return thing._replace(kind="unknown")
    if thing.facts:
        return thing  # Only `rephrasing` can give such facts a clause of their own.
    if thing.name == "enemy" and thing.article in ("a", "any"):  # As in "an enemy is 2 inches away".
        return Phrase("unit", "unit", "a", owner=a_side(scene, side_meant(scene, thing._replace(article=""))))
    return a_side(scene, side_meant(scene, thing))


def _part(scene: "TableScene", thing: Phrase, group: Phrase) -> Phrase:
    """ "Two of Red's objectives" needs no group that an earlier step has spoken of."""
    if group.name == ROLE and group.word == "attacker":
        return group._replace(plural=False)
    if group.name == ROLE and group.word == "costliest" and thing.among and thing.count == 1:
        ranks = range(1, min(3, int(thing.among.count or 0)) + 1)
        if not ranks or (thing.among.count or 0) > 3:
            raise NotRead
        rank = ranks[scene.suppose(*(f"It is the character of rank {each} by cost." for each in ranks))]
        return group._replace(word=f"rank {rank}", plural=False)
    if group.name or thing.article == "any":
        return thing._replace(kind="unknown" if group.name else group.kind)
    article = thing.article or ("a" if thing.count == 1 else "")
    count = None if article == "a" else thing.count
    return group._replace(
        article=article,
        count=count,
        plural=article != "a",
        facts=group.facts + thing.facts,
        only=thing.only,
        bound=thing.bound,
    )


def _owned(scene: "TableScene", thing: Phrase) -> Phrase:
    owner = thing.owner
    is_of_a_piece = thing.kind in ("trap number", "models", "items", "bunker stat", "field", "detector", "trap", "most")
    if (owner and owner.article in POSSESSIVES and not is_of_a_piece) or (
        owner and not owner.kind and owner.name and owner.name not in scene.names
    ):
        owner = a_side(scene, side_meant(scene, owner, " own " in scene.text))
    elif owner:
        owner = restate(scene, owner)
    if owner and owner.kind == "force":
        owner = owner.owner
    if "own" in thing.states:
        owner = owner or a_side(scene, scene.actor or side_meant(scene, Phrase("side")))
    return thing._replace(owner=owner, states=tuple(each for each in thing.states if each != "own"))


def _unit(scene: "TableScene", thing: Phrase, verb: str) -> Phrase:
    kind, side, states = thing.kind, scene.side_of(thing.owner), thing.states
    is_foe = bool(scene.actor) and (verb in HOSTILE or (verb, scene.mission) == ("choose", "slayer"))
    if kind == "target" and scene.mission == FOG:
        kind, side = "unit", side or ("" if is_foe or thing.article != "the" else "blue")
    role = kind if kind in ROLES else ""
    if "costliest" in states and thing.count and thing.plural and not verb:
        states = tuple(each for each in states if each != "costliest")  # Any others are cheaper.
    if "costliest" in states or "cheapest" in states:
        rank = -1 if "cheapest" in states else max(1, thing.order)
        role = "costliest" if rank == 1 else f"rank {rank}"
        states, thing = tuple(each for each in states if each not in ("costliest", "cheapest")), thing._replace(order=0)
    if role == "target" and side and not (is_foe and side != scene.actor):
        side = enemy(side)  # A side's priority target is one of its enemy's units.
    elif not side and is_foe and not thing.name and (role or thing.article not in ("the", "that")):
        side = enemy(scene.actor)
    owner = a_side(scene, side) if side else thing.owner
    if role and not thing.name:
        return thing._replace(kind="unit", word=role, name=ROLE, owner=owner, states=states)
    if "nearest" in states and thing.article == "the":  # It is known by its distance, which a later word gives.
        states, thing = tuple(each for each in states if each != "nearest"), thing._replace(article="a")
    others = [each for each in scene.army(side) if not each.gone]
    if verb == "kill" and thing.article == "a" and scene.keyword == "when" and others and not thing.name:
        ways = ["The unit that is killed has been spoken of.", "The unit that is killed is another one."]
        has_a_role = any(each.states & {"leader", "target", "costliest"} for each in others)
        thing = thing._replace(article="another") if has_a_role or scene.suppose(*ways) else thing
    is_untyped = kind == "unit" and not states and thing.article == "a" and scene.keyword == "when"
    if is_untyped and any(each.states & {"vehicle", "walker"} for each in scene.all("unit")):
        thing = thing._replace(article="another")  # A vehicle that has been spoken of would be called one.
    is_troops = kind == "troops" and thing.count is None and not thing.article
    thing = thing._replace(article="a", plural=False) if is_troops else thing
    return thing._replace(kind="unit", word="unit", owner=owner, states=(*states, *([kind] if kind in TYPES else [])))


def _marker(scene: "TableScene", thing: Phrase, verb: str) -> Phrase:
    kind, states, owner, said = thing.kind, thing.states, thing.owner, thing.word
    if kind in ("trap", "detector"):
        scene.needs("booby traps", BOOBY)
        if owner and owner.kind != "side":  # As in "the objective's detector".
            return owner if thing.extras() == {"owner"} else thing
    if owner and owner.kind == "mission":
        scene.hint(owner.name)
        owner = None
    if kind in KINDS:
        scene.needs(f"a {kind.title()} objective", "epic")
        states = (*states, kind)
        placed = [each for each in scene.all("marker") if each.owner == scene.side_of(owner)]
        if kind == "bunker" and verb in HOSTILE and scene.side_of(owner) != scene.actor and not (owner and placed):
            owner = None  # "Blue's bunker" may be the one that stands in Blue's zone.
    if "other" in states and thing.article in ("every", "any", "a"):
        thing, states = thing._replace(article="another"), tuple(each for each in states if each != "other")
    if said in SPOTS and thing.article == "a" and verb != "place":
        states = (*states, "spot")
    if thing.name == "Alpha" and "Alpha" not in scene.names and not thing.facts:
        thing, states = thing._replace(name=""), (*states, "centre")
    facts = []
    for fact in thing.facts:
        place = dict(fact.links).get("in") if (fact.verb, len(fact.links)) == ("be", 1) else None
        is_plain = place and not (fact.object or fact.negated or fact.manners or place.facts or thing.name)
        if place and is_plain and place.name == ROLE and place.word == "the centre" and verb != "place":
            states = (*states, "centre")
        elif place and is_plain and place.kind == "zone" and place.owner and verb != "place" and _has_homes(scene):
            owner = place.owner
        else:
            facts.append(fact)
    thing = thing._replace(kind="marker", word="marker", owner=owner, states=states, facts=tuple(facts))
    if (
        scene.mission == "slayer"
        and thing.article in ("a", "the")
        and not (thing.extras() - {"facts"} or thing.plural)
        and scene.loose
    ):
        states = (*states, "centre") if verb != "place" else states  # Slayer has no other.
    if kind == "centre" or ("centre" in states and not thing.name):
        if thing.plural or thing.count not in (None, 1) or owner:
            raise NotRead
        scene.said |= {"names"} if "Alpha" in scene.text else set()
        word = "the centre" if kind == "centre" and "alpha" not in said else "centre"
        return thing._replace(name=ROLE, word=word, count=None, states=tuple(set(states) - {"centre"}))
    return thing


def _has_homes(scene: "TableScene") -> bool:
    return scene.missions <= set(SKIRMISHES)
