"""Learns from the steps that are written as the manual has them."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from mission.core.gherkin import StepDefinition
from mission.core.gherkin_names import quote, unquote
from mission.rulebook.checking.reading.scene import ManualStep, Mention
from mission.tabletop.gherkin.reading import turns
from mission.tabletop.gherkin.reading.missions import FOG, OBJECTIVES
from mission.tabletop.gherkin.reading.words import KINDS

if TYPE_CHECKING:
    from mission.tabletop.gherkin.reading.table_scene import TableScene

Groups = Mapping[str, str | None]
LAYING_OUT = ("a_unit", "a_unit_near", "a_marker", "a_holder", "units", "script", "saved", "from_set_up", "next_roll")
TOPICS = {  # By the name of a step's function.
    "turn_ends": "turn ended",
    "played_out": "game ended",
    "turn_begins": "turn ended",
    "side_score_is": "total",
    "score_is": "total",
    "side_scores": "change",
    "result_is": "result",
    "is_over": "result",
    "table_size": "table",
    "fog_cleared": "fog known",
    "kill_points": "kills red",
    "scores": "score red,score blue",
}


def is_literal(scene: "TableScene", step: StepDefinition, groups: Groups) -> bool:
    side, name = (groups.get("side") or "red").lower(), step.run.__name__
    if name == "a_game":
        return (groups["module"] or "").lower() in OBJECTIVES
    is_total = name in ("side_scores", "side_score_is") and step.keyword == "then"
    if is_total and scene.loose and scene.mission == FOG and scene.all("marker") + scene.all("unit"):
        return False  # The number may be the bonuses alone.
    if name == "tally_is" and scene.loose:
        return False
    return side in ("red", "blue") or (side, name) == ("nobody", "holds")


def note(scene: "TableScene", step: StepDefinition, groups: Groups, written: ManualStep) -> None:
    name, side = step.run.__name__, (groups.get("side") or "").lower()
    if written.keyword == "then" and scene.owed:
        claim = scene.steps.pop()
        turns.settle(scene)
        scene.steps.append(claim)
    scene.said |= set(TOPICS.get(name, name).split(","))
    scene.said |= {"laid out", "names"} if name in LAYING_OUT else set()
    if side in ("red", "blue"):
        scene.aliases.setdefault(side, side)
        scene.subjects, scene.actor = (scene.place_of(scene.side(side)),), side
        scene.mention(scene.side(side))
    if counted := (groups.get("counted") or "").lower():
        scene.counted = "morale" if counted == "morale" else "points"
        scene.hint(*(["epic"] if counted == "morale" else OBJECTIVES))
    if name == "a_game" and (module := (groups["module"] or "").lower()) in OBJECTIVES:
        scene.missions = frozenset([module])
        scene.said |= {"mission", *(["size"] if groups["size"] else []), *(["laid out"] if groups["real"] else [])}
    elif name == "set_option":
        scene.said.add((groups["name"] or "").lower().replace("-", "_"))
    elif name == "moment":
        scene.turn = int(groups["turn"] or 0)
    elif name == "side_score_is":
        scene.said.add(f"total {side}")
    elif name == "side_score":
        scene.said.add(f"score {side}")
    elif name == "fog_cleared":
        quarter = scene.all("quarter")[(groups["quarter"] or "").lower() != "north-west"]
        quarter.states = {quarter.name, "neutral", "not foggy"}
    elif name == "units":
        headings, *rows = written.rows or [[]]
        for row in (dict(zip(map(str.lower, headings), each, strict=False)) for each in rows):
            _listed(scene, "unit", quote(row.get("name", "")), row.get("side", "red").lower())
    elif name in LAYING_OUT and groups.get("name"):
        _note_piece(scene, name, side, groups)


def _note_piece(scene: "TableScene", step: str, side: str, groups: Groups) -> None:
    name, facts = groups["name"] or "", (groups.get("facts") or "").lower()
    if step == "a_marker":
        owner = re.search(r"side\W+(red|blue)", facts)
        marker = _listed(scene, "marker", name, owner[1] if owner else "")
        for kind in (each for each in KINDS if re.search(rf"kind\W+{each.split()[0]}", facts)):
            marker.states.add(kind)
            marker.notes["kind"] = kind.replace(" ", "-")
    elif step != "a_holder":
        _listed(scene, "unit", name, side)
    goal = name if step == "a_holder" else groups.get("marker") or ""
    if unquote(goal).lower() == "alpha" and not any(each.name.lower() == goal.lower() for each in scene.pieces):
        _listed(scene, "marker", goal, "").states.add("centre")


def _listed(scene: "TableScene", kind: str, name: str, owner: str) -> Mention:
    piece = Mention(kind, name, kind, owner, notes={"named": True, "listed": True}, singled_out=True)
    scene.declare(piece)
    scene.mention(piece)
    return piece
