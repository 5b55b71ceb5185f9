"""Gives a plain default to what a scenario leaves unsaid, so that each When can be played."""

import re
from typing import TYPE_CHECKING

from mission.cardgame.gherkin.described_setup import THE_OBJECTIVE
from mission.cardgame.gherkin.reading.attacks import toughness
from mission.cardgame.gherkin.reading.places import ELSEWHERE, place_name, route_length
from mission.rulebook.checking.reading.parts import Phrase
from mission.rulebook.checking.reading.scene import Mention

if TYPE_CHECKING:
    from mission.cardgame.gherkin.reading.card_scene import CardScene

USUAL_ACTIONS = 2


def fill_in(scene: "CardScene") -> None:
    """A writer who names the pieces as the manual does is held to the manual's defaults, wherever they serve."""
    loose = "names" not in scene.said
    _targets(scene)
    _phase(scene, loose)
    _hostiles(scene, loose)
    _team(scene, loose)
    if "route" not in scene.said and (length := route_length(scene)) > 3:
        scene.assume(f"The Objective is in space {length}.")
        scene.given(f"the Objective is in space {length}")
    played = " ".join(step.text for step in scene.steps if step.keyword != "given")
    if loose and "timer" not in scene.said and re.search(r"timer|turns? (pass|ends|[0-9]* ?begins)", played):
        options = ["The mission has 5 turns.", "The mission has 20 turns."]
        if scene.suppose(*options[: 2 if scene.all("soldier") or "unfinished" in scene.said else 1]):
            scene.given("a mission with 20 turns")


def _targets(scene: "CardScene") -> None:
    if scene.lists_targets or (scene.kind != "destroy" and not scene.targets):
        return
    if not scene.all("target"):
        scene.introduce(Phrase("target", "target"), None)
    targets = scene.all("target")
    may_be_more = "all targets" not in scene.said and "target" not in scene.complete
    if may_be_more and scene.suppose("The Objective has no other target.", "The Objective has one more target."):
        scene.introduce(Phrase("target", "target"), None)
    toughness(scene, targets[0])
    if any(each.notes.get("left") for each in targets):
        for each in targets:
            if not each.notes.get("left") and "destroyed" not in each.states:
                scene.given(f"{each} is destroyed")


def _phase(scene: "CardScene", loose: bool) -> None:
    if scene.phase or scene.kind == "escape":
        return
    inside = any(piece.notes.get("space") == THE_OBJECTIVE for piece in scene.pieces)
    if scene.said & {"activates", "start"}:
        scene.phase = "inactive"
    elif "objective open" in scene.said or (loose and inside):
        scene.assume("The Objective has been activated.")
        scene.set_phase("active")
    elif loose and ("tries the objective" in scene.said or scene.kind):
        options = ("The Objective is still Inactive.", "The Objective has been activated.")
        scene.set_phase(("inactive", "active")[scene.suppose(*options)])


def _hostiles(scene: "CardScene", loose: bool) -> None:
    draws = "activates" in scene.said or (loose and scene.kind == "escape")
    if draws and "hostile deck" not in scene.said:
        value = scene.the("objective").notes.get("hostile value")
        if value is None and "hostile value" not in scene.said:
            value = 2 + scene.suppose(*(f"The Objective has Hostile value {value}." for value in (2, 3)))
            scene.given("the Objective has:", hostile_value=value)
        elif value is None:
            value = 9
        if value:
            each = (
                1
                if "count drawn" in scene.said
                else 1 + scene.suppose(*(f"Each Hostile has value {n}." for n in (1, 2)))
            )
            scene.given("the Hostile deck starts with:", name="Defenders", value=each, copies=value)
    hostiles = [each for each in scene.all("hostile") if not each.notes.get("listed")]
    decides = scene.phase == "active" and scene.kind in ("", "eliminate")
    open_ended = "hostile" not in scene.complete and "no more hostiles" not in scene.said
    open_ended = open_ended and loose and decides and all(each.notes.get("one of many") for each in hostiles)
    if open_ended and not scene.suppose("A marked Hostile is left in the Objective.", "No other Hostile is in play."):
        marked = scene.introduce(Phrase("hostile", "hostile"), None)
        scene.given(f"{marked} is marked")
        scene.put(marked, THE_OBJECTIVE)
    for hostile in hostiles:
        if "space" in hostile.notes or hostile.notes.get("absent"):
            continue
        spaces = [hostile.notes["wish"]] if "wish" in hostile.notes else [THE_OBJECTIVE, ELSEWHERE]
        if "wish" not in hostile.notes and scene.phase != "active":
            spaces = [ELSEWHERE]
        _place(scene, hostile, spaces)


def _place(scene: "CardScene", piece: Mention, spaces: list[int]) -> None:
    names = (f"{-space} before the Objective" if space < 0 else f"in {place_name(space)}" for space in spaces)
    scene.put(piece, spaces[scene.suppose(*(f"{piece} is {name}." for name in names))])


def _team(scene: "CardScene", loose: bool) -> None:
    team = scene.all("soldier")
    if any(each.notes.get("left") for each in team):
        for each in team:
            if not each.notes.get("left") and not each.notes.get("fallen"):
                scene.given(f"{each} is {'KIA' if scene.kind == 'escape' else 'Downed'}")
    for soldier in team:
        if "space" not in soldier.notes and "wish" in soldier.notes:
            _place(scene, soldier, [soldier.notes["wish"]])
        attacks = soldier.notes.get("attacks", 0)
        if attacks > USUAL_ACTIONS and "action" not in soldier.notes and not soldier.notes.get("listed"):
            scene.assume(f"{soldier} has {attacks} Actions.")
            scene.given(f"{soldier} has {attacks} Actions")
    if loose and team and "soldier" not in scene.complete and "whole team" not in scene.said:
        options = ["The team has no other Soldier.", "The team has one more Soldier."]
        options = options[::-1] if all(each.gone for each in team) else options
        if "one more" in options[scene.suppose(*options)]:
            scene.introduce(Phrase("soldier", "soldier"), None)
