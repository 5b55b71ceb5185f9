"""What Thens say of booby traps."""

from functools import partial

from mission.core.gherkin_names import quote, unquote
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.parts import NotRead, Phrase, whole
from mission.rulebook.checking.reading.scene import Mention
from mission.tabletop.gherkin.reading import turns
from mission.tabletop.gherkin.reading.missions import BOOBY
from mission.tabletop.gherkin.reading.table_scene import TableScene
from mission.tabletop.gherkin.reading.then_pieces import claim_status
from mission.tabletop.gherkin.reading.words import BLAST

MEANINGS = Meanings()
then = partial(MEANINGS.of, "then")


@then("marker triggered|start|trigger", "[side|unit] trigger marker")
def is_triggered(scene: TableScene, *pieces: Mention | None) -> None:
    scene.needs("booby traps", BOOBY)
    who, marker = pieces[0] if len(pieces) > 1 else None, pieces[-1]
    assert marker is not None
    if who and sum(marker.name in (each.notes.get("near"), each.notes.get("busy")) for each in scene.all("unit")) > 1:
        raise NotRead("Ask whether it is triggered.")
    is_spent = marker.notes.get("status") in ("defused", "removed")
    is_now = is_spent or any(word in scene.text for word in ("ticking", "running", "counting"))
    claim_status(scene, marker, "ticking" if is_now else "armed", is_now)


@then("nothing() triggered|happen")
def nothing_is_triggered(scene: TableScene, nothing: Phrase) -> None:
    if scene.mission != BOOBY or "event" in scene.said:
        raise NotRead
    claim_status(scene, scene.last("marker"), "armed")


@then("side|unit need number(count) [defusing marker] [+to-defuse]")
def needs_to_defuse(scene: TableScene, _: Mention, face: Phrase, marker: Mention | None, __: bool) -> None:
    scene.claim(f"the marker {marker or scene.last('marker')} is defused on {whole(face)}+")


@then("marker explode|exploded|go-off")
def explodes(scene: TableScene, marker: Mention) -> None:
    scene.claim(f"the marker {marker} has exploded")


@then("blast(count states) exist|happen")
def there_is_a_blast(scene: TableScene, blast: Phrase) -> None:
    if set(blast.states) - set(BLAST) or (blast.states and blast.count == 0):
        raise NotRead
    for stat in blast.states:
        scene.claim(f"the blast has {stat}")
    scene.claim(f"the marker {scene.last('marker')} has exploded", blast.count != 0)


@then(f"blast {'|'.join(each.replace(' ', '-') for each in BLAST)}")
def blast_is(scene: TableScene, _: Mention) -> None:
    scene.claim(f"the blast has {scene.clause.verb}")


@then("blast have blast-stat(count)")
def blast_has(scene: TableScene, _: Mention, stat: Phrase) -> None:
    scene.claim(f"the blast has {stat.word} {whole(stat)}")


@then("[side|unit] defuse|conquer marker", "[side|unit] botch marker")
def has_defused(scene: TableScene, _: Mention | None, marker: Mention) -> None:
    scene.needs("booby traps", BOOBY)
    claim_status(scene, marker, "removed" if scene.clause.verb == "botch" else "defused")


@then("roll|attempt(states) succeed|successful|fail", "side|unit succeed|fail")
def attempt_ends(scene: TableScene, what: Phrase | Mention) -> None:
    if "defusing" not in scene.said or (isinstance(what, Phrase) and set(what.states) - {"for defusing"}):
        raise NotRead
    claim_status(scene, scene.last("marker"), "defused", scene.clause.verb != "fail")


@then(
    "side|unit attend [marker]",
    "[side|unit] place|move models touching marker [+must]",
    "models move|be touching marker [+must]",
)
def attends(scene: TableScene, *slots: Mention | int | bool | None) -> None:
    """One model goes to the objective as the unit's Shooting phase begins."""
    marker = next((each for each in slots if isinstance(each, Mention) and each.kind == "marker"), None)
    if scene.mission != BOOBY or any(type(each) is int and each != 1 for each in slots) or "helpers_roll" in scene.said:
        raise NotRead
    if not {"shooting phase", "defusing"} & scene.said:
        turns.reach_phase(scene, Phrase("phase", states=("shooting phase",)))
    words = f"one model goes to {unquote((marker or scene.last('marker')).name)}"
    scene.claim(f"the referee says {quote(words)}")


@then("trap-number(owner every) hidden")
def number_is_hidden(scene: TableScene, _: Phrase) -> None:
    scene.needs("numbered objectives", BOOBY)
    scene.claim("a number has been turned over", False)


@then("side|unit can roll dice|roll(count)", "[side|unit] roll|gain|have dice|roll(count)")
def dice_to_defuse(scene: TableScene, who: Mention | None, dice: Phrase) -> None:
    scene.needs("a choice of how many dice to roll", BOOBY)
    busy = [each for each in scene.all("unit") if "busy" in each.notes]
    if len(busy) != 1 or dice.count == 0 or (scene.clause.negated and "defusing" not in scene.said):
        raise NotRead
    if "defusing" not in scene.said:
        scene.said |= {"defusing", "event"}
        scene.say(f"the unit {busy[0]} sets about defusing {busy[0].notes['busy']}", "when")
    scene.claim(f"the roll to defuse took {1 if dice.count is None else whole(dice)} dice")
