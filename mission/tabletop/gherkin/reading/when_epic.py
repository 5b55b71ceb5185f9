"""What Whens say is done to a Rescue, a Capture or a Bunker."""

import re
from functools import partial

from mission.core.gherkin_names import unquote
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.parts import NotRead, Phrase, whole
from mission.rulebook.checking.reading.scene import Mention
from mission.tabletop.gherkin.reading import turns
from mission.tabletop.gherkin.reading.given_objectives import kind_must_be, stand
from mission.tabletop.gherkin.reading.table_scene import TableScene
from mission.tabletop.gherkin.reading.when_pieces import HOW, mover

MEANINGS = Meanings()
when = partial(MEANINGS.of, "when")


@when("unit hold|carry marker")
def keeps_carrying(scene: TableScene, unit: Mention, marker: Mention) -> None:
    if scene.clause.mood or scene.started or marker.notes.get("by") != unquote(unit.name):
        raise NotRead


@when("side|unit pick-up|claim marker [+as-prize]")
def picks_up(scene: TableScene, who: Mention, marker: Mention, _: bool = False) -> None:
    kind_must_be(scene, marker, "rescue")
    is_at_once = scene.clause.verb != "pick up" or re.search("immediately|at once|straight away", scene.text)
    is_claim = scene.clause.verb == "claim" or (is_at_once and "by" in marker.notes)
    if scene.clause.mood == "can" and any("carrier" in each.states and not each.gone for each in scene.all("unit")):
        raise NotRead("Say first what happens to its carrier.")
    unit = scene.unit_of(who) if is_claim else mover(scene, who, marker)
    unit.states |= set() if scene.clause.mood else {"carrier"}
    scene.say(f"the unit {unit} {'claims' if is_claim else 'picks up'} {marker}")


@when("side|unit capture|kill|take|exploit marker")
def captures(scene: TableScene, who: Mention, marker: Mention) -> None:
    if scene.clause.verb == "exploit" and scene.clause.mood != "can":
        raise NotRead  # Only in "may capture or destroy it" does the choice not matter.
    if "rescue" in marker.states and scene.clause.verb in ("capture", "take"):
        return picks_up(scene, who, marker)
    if "capture" not in marker.states and (scene.clause.verb != "capture" or scene.mission != "epic"):
        raise NotRead
    kind_must_be(scene, marker, "capture")
    side = who.owner or who.name
    if not marker.owner:
        scene.assume(f"{marker} is {side}'s objective.")
        scene.set_side(marker, side)
    if not any(each.notes.get("near") == marker.name for each in scene.army(side)) and "watched" not in marker.notes:
        if scene.clause.mood and scene.loose and "absence" not in scene.said:
            raise NotRead(f"Say where {side}'s unit stands.")
        if scene.loose and "absence" not in scene.said:
            scene.assume(f"A unit of {side} touches {marker}.")
            stand(scene, scene.unit_of(who), marker, "0 from")
    last = max((at for at, each in enumerate(scene.steps) if each.keyword == "when"), default=None)
    if last is not None and scene.steps[last].text == turns.TURN_ENDS:  # The choice is made before the turn is over.
        scene.steps[last] = scene.steps[last]._replace(text=f"the battle reaches {side}'s captures step")
    marker.notes["chosen"] = True
    scene.said.add("event")
    scene.owed = ""
    verb = "demolishes" if scene.clause.verb == "kill" else "captures"
    return scene.say(f"{side} {verb} the Capture objective {marker}")


def _attacker_of(scene: TableScene, who: Mention | None, bunker: Mention) -> str:
    kind_must_be(scene, bunker, "bunker")
    if who and who.notes.get("any side") and bunker.owner:
        scene.set_side(who, bunker.owner)
    side = (who and (who.owner or who.name)) or bunker.owner or "red"
    if not bunker.owner:
        scene.assume(f"{bunker} is {side}'s objective.")
        scene.set_side(bunker, side)
    scene.said.add("event")
    scene.owed = "" if scene.owed in ("outcome", "roll") else scene.owed
    return side


@when(
    "[side|unit] inflict hits|critical(count states another) [in marker] [+not-critical]",
    "[side|unit] inflict hits|critical(count states another) to marker [+not-critical]",
    "[side|unit] inflict hits|critical(count states another) against marker [+not-critical]",
)
def damages(scene: TableScene, who: Mention | None, hits: Phrase, bunker: Mention | None, _: bool = False) -> None:
    bunker = bunker or scene.last("marker")
    side, count = _attacker_of(scene, who, bunker), 1 if hits.count is None and not hits.plural else whole(hits)
    if set(hits.states) - {"plain", "more"} or count < 1:
        raise NotRead
    what = "a critical hit" if hits.kind == "critical" else f"{count} hit{'s' * (count > 1)}"
    scene.say(f"{side} scores {what} on the Bunker {bunker}")


@when("hits() critical", "hits() be critical()")
def hit_is_critical(scene: TableScene, *_: Phrase) -> None:
    damages(scene, None, Phrase("critical"), None)


@when("marker suffer hits|critical(count states another) [+not-critical]")
def is_damaged(scene: TableScene, bunker: Mention, hits: Phrase, _: bool) -> None:
    damages(scene, None, hits, bunker)


@when(
    "[side|unit] hit marker [+not-critical]",
    "[side|unit] hit marker for hits(count) [+not-critical]",
    "[side|unit] hit marker with hits|critical(count states)",
)
def hits(scene: TableScene, who: Mention | None, bunker: Mention, amount: Phrase | bool, _: bool = False) -> None:
    damages(scene, who, amount if isinstance(amount, Phrase) else Phrase("hits", count=1), bunker)


@when(f"[side|unit] kill marker {HOW}")
def destroys_bunker(scene: TableScene, who: Mention | None, bunker: Mention, *_: bool) -> None:
    if "bunker" not in bunker.states:
        raise NotRead
    damages(scene, who, Phrase("hits", count=3), bunker)


@when("[side|unit] kill marker with critical()")
def destroys_outright(scene: TableScene, who: Mention | None, bunker: Mention, critical: Phrase) -> None:
    damages(scene, who, critical, bunker)


@when("[side|unit] assault marker")
def assaults(scene: TableScene, who: Mention | None, bunker: Mention) -> None:
    scene.say(f"{_attacker_of(scene, who, bunker)} assaults the Bunker {bunker}")
    scene.owed = scene.owed if scene.clause.mood else "outcome"


@when("[side|unit] shoot marker")
def shoots_bunker(scene: TableScene, who: Mention | None, bunker: Mention) -> None:
    if scene.clause.mood:
        return assaults(scene, who, bunker)
    _attacker_of(scene, who, bunker)
    scene.said.add("attack")
    scene.owed = "outcome"
    return None
