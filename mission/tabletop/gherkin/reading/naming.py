"""Finds the side or the piece that a name or a role stands for, such as "the opponent" or "Red's leader"."""

from contextlib import suppress
from difflib import get_close_matches
from typing import TYPE_CHECKING

from cards.errors import did_you_mean
from cards.names import slug
from mission.core.gherkin_names import quote, unquote
from mission.rulebook.checking.reading.meaning import describe
from mission.rulebook.checking.reading.parts import NotRead, Phrase, Statement
from mission.rulebook.checking.reading.references import antecedent, bound
from mission.rulebook.checking.reading.scene import Mention
from mission.tabletop.gherkin.name_lookup import THE_CENTRE
from mission.tabletop.gherkin.reading.missions import BOOBY, FOG, SKIRMISHES, enemy

if TYPE_CHECKING:
    from mission.tabletop.gherkin.reading.table_scene import TableScene

ROLE = "\0"  # A Phrase with this name is known by the role in its `word`.
NAMED_IN = {"leader": ("hardpoint",), "target": ("slayer",), "costliest": (FOG,)}
TITLES = {"leader": "a leader", "target": "a priority target", "costliest": "a costliest unit"}
SAMPLE_COSTS = (50, 40, 30, 20, 10)
ME = "the player"


def alias(scene: "TableScene", name: str) -> str:
    """The first name that a writer gives a side means red, and the second blue."""
    if name in ("red", "blue"):
        if name in scene.aliases.values() and name not in scene.aliases:
            raise NotRead(f"An earlier step calls {name} by another name. Keep to one.")
        return scene.aliases.setdefault(name, name)
    name = next((each for each in scene.aliases if name in (f"{each}s", each.removesuffix("s"))), name)
    if ME in scene.aliases and name in ("Player 1", "Player 2", "the attacker") and name not in scene.aliases:
        if name == "the attacker":
            raise NotRead("Say which side the attacker is.")
        return scene.aliases[ME] if name == "Player 1" else enemy(scene.aliases[ME])
    if name not in scene.aliases:
        free = [side for side in ("red", "blue") if side not in scene.aliases.values()]
        is_slip = name[:6] not in ("Player", "the pl") and get_close_matches(name, scene.aliases, cutoff=0.75)
        if not free or is_slip or {"red", "blue"} & set(scene.aliases):
            raise NotRead(f"There is no side '{name}'. The sides are {' and '.join(scene.aliases)}.")
        scene.aliases[name] = side = free[-1 if name == "Player 2" else 0]
        scene.assume(f"{name[0].upper()}{name[1:]} is {side}.")
    return scene.aliases[name]


def the_player(scene: "TableScene", who: str = "The player") -> str:
    """Where the sides have names, "the player" is the one that the scenario has been about."""
    sides = list(dict.fromkeys(scene.aliases.values()))
    if ME in scene.aliases or not sides:
        return alias(scene, ME)
    return sides[scene.suppose(*(f"{who} is {side}." for side in sides))]


def side_meant(scene: "TableScene", thing: Phrase, is_own: bool = False) -> str:
    if thing.piece is not None:
        return scene.side_of(thing)
    owner = side_meant(scene, thing.owner) if thing.owner else ""
    if thing.article == "we" and scene.both_at == scene.source and scene.actor:
        return scene.actor  # As in "we each hold our own objective".
    if thing.article in ("I", "we") or thing.name == "you":
        scene.speaker_side = scene.speaker_side or the_player(scene, "The speaker")
        return scene.speaker_side
    if thing.article in ("he", "it", "they"):
        return _third_person(scene, thing.article, is_own)
    if thing.name == "enemy" and not owner and scene.actor and scene.actor_is_the_enemy:
        sides = (scene.actor, enemy(scene.actor))
        return sides[scene.suppose(*(f"The second 'enemy' of a step is {side}." for side in sides))]
    if thing.name == "enemy":
        return enemy(owner or scene.actor or scene.speaker_side or the_player(scene, "The side whose enemy is meant"))
    if thing.name == "owner":
        marker = scene.last("marker")
        scene.set_side(marker, marker.owner or the_player(scene))
        return marker.owner
    if thing.name and thing.name != "friendly":
        return alias(scene, thing.name)
    if thing.article in ("other", "another"):
        return enemy(scene.actor or the_player(scene))
    return owner or (thing.name and scene.actor) or the_player(scene)


def _third_person(scene: "TableScene", pronoun: str, is_own: bool) -> str:
    """ "His" and "their" never mean the speaker, and mean the subject only if nobody else is in mind."""
    if scene.speaker_side and pronoun != "it" and not is_own and scene.both_at != scene.source:
        return enemy(scene.speaker_side)
    if not scene.actor:
        return _side_before(scene, pronoun)
    other = (scene.place_of(scene.side(enemy(scene.actor))),)
    is_in_mind = any(group == other and source >= scene.source - 1 for source, group in scene.recent)
    if pronoun == "it" or is_own or not is_in_mind or scene.both_at == scene.source:
        return scene.actor
    sides = (scene.actor, enemy(scene.actor))
    return sides[scene.suppose(*(f"'{'Their' if pronoun == 'they' else 'His'}' is {side}'s." for side in sides))]


def _side_before(scene: "TableScene", pronoun: str) -> str:
    with suppress(NotRead):
        piece = scene.pieces[antecedent(scene, pronoun, frozenset(["side"]))[0]]
        return piece.name
    return the_player(scene)


def give_role(scene: "TableScene", unit: Mention, role: str) -> None:
    scene.needs(TITLES[role], *NAMED_IN[role])
    if f"not {role}" in unit.states or any(role in each.states for each in scene.army(unit.owner) if each is not unit):
        raise NotRead(f"An earlier step says otherwise of {TITLES[role]}.")
    unit.states.add(role)
    unit.notes["any side"] = False
    scene.given(f"the side {enemy(unit.owner) if role == 'target' else unit.owner} has {role} {unit}")


def find_named(scene: "TableScene", thing: Phrase, kinds: frozenset[str]) -> Mention:
    if thing.name == ROLE:
        if thing.kind not in kinds:
            raise NotRead
        return _centre(scene) if thing.kind == "marker" else _with_role(scene, thing)
    if thing.number is not None:
        return _numbered(scene, thing)
    side, wanted = scene.side_of(thing.owner), slug(thing.name)
    pieces = [each for each in scene.pieces if each.notes.get("named") and each.kind in kinds]
    found = [each for each in pieces if wanted in (slug(each.name), slug(f"{each.owner} {each.name}"))]
    found = [each for each in found if side in ("", each.owner)]
    if len(found) == 1:
        return _told_apart(scene, found[0])
    if found:
        raise NotRead(f"Both sides have a unit '{thing.name}'. Say whose is meant.")
    if "marker" in kinds and wanted in ("alpha", "centre") and thing.kind != "unit" and not thing.facts:
        return _centre(scene)
    kind = thing.kind or ("unit" if side and "unit" in kinds else "")
    is_new = scene.keyword == "given" or (scene.keyword == "when" and thing.article == "a")
    if is_new and kind in kinds & {"unit", "marker"}:
        scene.said.add("names")
        return scene.introduce(thing._replace(kind=kind), scene.side(side) if side else None)
    if kinds & {"unit", "marker"}:
        known = [unquote(each.name) for each in pieces]
        raise NotRead(f"There is no unit or objective '{thing.name}'.{did_you_mean(thing.name, known)}")
    raise NotRead


def _told_apart(scene: "TableScene", piece: Mention) -> Mention:
    """A step must name the side of a unit whose name both sides use."""
    if sum(each.name == piece.name for each in scene.pieces) > 1 and scene.keyword != "given":
        twins = [each for each in scene.pieces if each.name == piece.name]
        for twin in twins:
            twin.name = quote(f"{twin.owner} {unquote(twin.name)}")
    return piece


def _numbered(scene: "TableScene", thing: Phrase) -> Mention:
    if thing.kind != "marker":
        raise NotRead
    for marker in scene.all("marker"):
        if thing.number in (marker.notes.get("number"), marker.notes.get("label")):
            return marker
    if scene.keyword == "then":
        raise NotRead(f"No earlier step speaks of objective {thing.number}.")
    marker = scene.introduce(Phrase("marker"), None)
    marker.notes["label"] = thing.number
    if scene.mission == BOOBY or scene.clause.verb in ("trigger", "triggered", "defuse", "defused"):
        scene.tell(marker, number=thing.number)
    return marker


def _centre(scene: "TableScene") -> Mention:
    scene.needs("an objective in the middle", *SKIRMISHES, FOG)
    markers = scene.all("marker")
    if found := next((each for each in markers if "centre" in each.states), None):
        return found
    if scene.mission == "slayer" and markers and not markers[0].notes.get("listed"):
        marker = markers[0]
    elif any(each.notes.get("listed") or "at" in each.notes for each in markers):
        marker = scene.add(Mention("marker", quote(THE_CENTRE), "marker", notes={"listed": True}))
    elif scene.keyword == "then" and markers and scene.mission != FOG:
        raise NotRead("No earlier step says which objective is in the middle.")
    else:
        marker = scene.introduce(Phrase("marker", name="Centre" if scene.mission == FOG else "Alpha"), None)
    marker.states.add("centre")
    return marker


def _with_role(scene: "TableScene", thing: Phrase) -> Mention:
    role, side = thing.word, scene.side_of(thing.owner)
    if role.startswith("rank") or (role == "costliest" and scene.mission != FOG):
        return _ranked(scene, side, int(role.split()[1]) if " " in role else 1)
    found = [each for each in scene.all("unit") if role in each.states and side in ("", each.owner)]
    if len(found) > 1 and role in ("attacker", "carrier"):
        found = [each for each in found if not each.gone] or found
    if len(found) > 1:
        raise NotRead(f"Say whose {role} is meant.")
    if found:
        return found[0]
    if role == "carrier":
        if scene.keyword == "then" or scene.started:
            raise NotRead("No earlier step says who carries it.")
        marker = scene.last("marker")
        unit = scene.new_unit(side or marker.owner or "red", role)
        describe(scene, Statement(bound(scene, unit), "carry", bound(scene, marker)))
        return unit
    if not scene.loose and role in NAMED_IN and "side_facts" in scene.said:
        raise NotRead("Call the unit by its name.")
    side = side or ("red" if role in ("costliest", "attacker") else "blue")
    if role == "costliest" and any("cost" in each.notes for each in scene.army(side)):
        unit = _ranked(scene, side, 1)
    else:
        unit = scene.new_unit(side, role)
    if role in NAMED_IN and not (role == "leader" and scene.mission in ("assault", "slayer")):
        give_role(scene, unit, role)
    unit.states.add(role)
    return unit


def _ranked(scene: "TableScene", side: str, rank: int) -> Mention:
    """The costliest unit has rank 1, and the cheapest -1."""
    if not side:
        raise NotRead("Say whose unit is meant.")
    if not scene.army(side) and scene.clause.verb == "choose":
        scene.assume(f"{side.title()}'s characters cost {', '.join(map(str, SAMPLE_COSTS))}.")
        if rank < 0 and scene.suppose(f"{side.title()} has five characters.", f"{side.title()} has only three."):
            rank = 3
        for cost in SAMPLE_COSTS:
            scene.tell(scene.new_unit(side), cost=cost)
    army = scene.army(side)
    costs = sorted((each.notes.get("cost", -1) for each in army), reverse=True)
    if -1 in costs or not 0 < abs(rank) <= len(costs):
        raise NotRead(f"Say what each of {side}'s units costs.")
    found = [each for each in army if each.notes["cost"] == costs[rank - (rank > 0)]]
    return (
        found[scene.suppose(*(f"Of those that cost the same, {each} is meant." for each in found))]
        if found[1:]
        else found[0]
    )
