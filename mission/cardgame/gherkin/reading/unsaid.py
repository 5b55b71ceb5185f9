"""Gives a plain default to what a scenario leaves unsaid, so that each When can be played."""

import re
from typing import TYPE_CHECKING

from cards.kinds import ObjectiveCard
from mission.cardgame.gherkin.described_setup import THE_OBJECTIVE
from mission.cardgame.gherkin.reading.attacks import toughness
from mission.cardgame.gherkin.reading.naming import WARDS
from mission.cardgame.gherkin.reading.places import ELSEWHERE, place_name, route_length
from mission.rulebook.checking.common_steps import TRIED
from mission.rulebook.checking.reading.parts import NotRead, Phrase, Statement
from mission.rulebook.checking.reading.scene import Mention

if TYPE_CHECKING:
    from mission.cardgame.gherkin.reading.card_scene import CardScene

USUAL_ACTIONS = 2
MOST_DRAWN = 9
ROWS_AWAY = {"current": 0, "next": 1, "previous": -1}
DECK = "the Hostile deck starts with:"


def fill_in(scene: "CardScene") -> None:
    """A writer who names the pieces as the manual does is held to the manual's defaults, wherever they serve."""
    loose = "names" not in scene.said
    scene.clause = Statement(None, "exist")
    if scene.repeated:
        raise NotRead("Give each attack a step of its own, with its outcome.")
    _targets(scene)
    _phase(scene, loose)
    _hostiles(scene, loose)
    _team(scene, loose)
    if "route" not in scene.said and (length := route_length(scene)) > 3:
        scene.assume(f"The Objective is in space {length}.")
        scene.given(f"the Objective is in space {length}")
    _end_of_play(scene, loose)
    _ward(scene)
    played = " ".join(step.text for step in scene.steps if step.keyword != "given")
    if loose and "timer" not in scene.said and re.search(r"timer|turns? (pass|ends|[0-9]* ?begins)", played):
        options = ["The mission has 5 turns.", "The mission has 20 turns."]
        if scene.suppose(
            *options[
                : 2 if any("declared" not in s.notes for s in scene.all("soldier")) or "unfinished" in scene.said else 1
            ]
        ):
            scene.given("a mission with 20 turns")
    if loose and scene.kind in ("destroy", "escape"):
        _time_after_the_end(scene)


def _time_after_the_end(scene: "CardScene") -> None:
    """These Objectives are won in the middle of a turn, which a writer may still go on to end."""
    whens = [at for at, step in enumerate(scene.steps) if step.keyword == "when"]
    ends = ("the soldier turn ends", "the turn ends", "the timer advances")
    if whens and (step := scene.steps[whens[-1]]).text.lower() in ends:
        home = [each.notes.get("at", each.notes.get("space")) == 1 for each in scene.all("soldier") if not each.gone]
        done = home if scene.kind == "escape" else [each.gone for each in scene.all("target")]
        if done and all(done):
            scene.steps[whens[-1]] = step._replace(text=f"{step.text}, unless the mission is over")


def _ward(scene: "CardScene") -> None:
    """A card protects one Soldier. If it is to protect any, the first who falls serves as well."""
    team, ward = scene.all("soldier"), scene.the("mission").notes.get("ward")
    if ward is not None:
        fallen = [each for each in team if "downed" in each.states] or team or [scene.anyone()]
        scene.given("the Mission has:", protect=(scene.pieces[ward] if ward else fallen[0]).name.strip('"'))
    if any(each.word in WARDS for each in team):
        if all(each.gone for each in team if each.word not in WARDS) and any(each.word not in WARDS for each in team):
            raise NotRead("Say whether the one who must be protected is a Soldier of the team.")
        scene.anyone()


def _end_of_play(scene: "CardScene", loose: bool) -> None:
    """In the manual, ending the Soldier turn plays the Hostile turn too, which a newcomer may not expect."""
    last = max((at for at, step in enumerate(scene.steps) if step.keyword == "when"), default=None)
    if last is None or scene.steps[last].text.lower() != "the soldier turn ends":
        return
    is_open = loose and (scene.kind or scene.all("soldier") or scene.all("hostile") or "timer by parts" in scene.said)
    is_open = is_open and not (scene.kind == "destroy" and all(each.gone for each in scene.all("target")))
    is_open = is_open and not any("declared" in each.notes for each in scene.all("soldier"))
    if is_open and scene.suppose("Play runs on through the Hostile turn.", "Play stops as the Hostile turn begins."):
        scene.steps[last] = scene.steps[last]._replace(text="the reinforce step begins")


def _targets(scene: "CardScene") -> None:
    if scene.lists_targets or (scene.kind != "destroy" and not scene.targets):
        return
    if not scene.all("target"):
        scene.introduce(Phrase("target", "target"), None)
    targets = scene.all("target")
    may_be_more = "all targets" not in scene.said and "target" not in scene.complete
    options = ["The Objective has no other target.", "The Objective has one more target."]
    options = options[1:] if _has_more(scene, "target") else options
    if may_be_more and "one more" in options[scene.suppose(*options)]:
        scene.introduce(Phrase("target", "target"), None)
    toughness(scene, targets[0])
    if any(each.notes.get("left") for each in targets):
        for each in targets:
            if not each.notes.get("left") and "destroyed" not in each.states:
                scene.given(f"{each} is destroyed")


def _has_more(scene: "CardScene", kind: str) -> bool:
    """Words such as "only one" and "the first" imply another piece."""
    return f"another {kind}" in scene.said or (f"a second {kind}" in scene.said and len(scene.all(kind)) == 1)


def _phase(scene: "CardScene", loose: bool) -> None:
    if scene.phase or scene.kind == "escape":
        return
    within = {piece.kind for piece in scene.pieces if piece.notes.get("space") == THE_OBJECTIVE}
    if "enters the objective" in scene.said and any(step.text.startswith(TRIED) for step in scene.steps):
        scene.said.add("tries the objective")  # A later Then has made an attempt of the move.
    is_asked = loose and "tries the objective" in scene.said
    is_new = ("standard" in scene.said and not scene.kind) or "hostile value" in scene.the("objective").notes
    inside = "soldier" in within or (within and not is_asked)
    enters = "enters the objective" in scene.said and not (is_asked or is_new)
    if scene.said & {"activates", "start"}:
        scene.phase = "inactive"
    elif "objective open" in scene.said or enters or (loose and inside):
        scene.assume("The Objective has been activated.")
        scene.set_phase("active")
    elif loose and ("tries the objective" in scene.said or scene.kind):
        options = ("The Objective is still Inactive.", "The Objective has been activated.")
        scene.set_phase(("inactive", "active")[scene.suppose(*options[: 1 if is_new else 2])])


def _draw(scene: "CardScene", loose: bool) -> None:
    """Stacks the Hostile deck for the Objective's draw, with the Hostiles that steps have spoken of on top."""
    drawn = [each for each in scene.all("hostile") if each.notes.get("drawn")]
    if "hostile deck" in scene.said or not ("activates" in scene.said or (loose and scene.kind == "escape")):
        if drawn:
            raise NotRead("No When activates the Objective, so no Hostile is drawn for it.")
        return
    value = _value_by_row(scene) if "values" in scene.the("objective").notes else None
    value = scene.the("objective").notes.get("hostile value", value)
    all_known = bool(drawn) and not all(each.notes.get("one of many") for each in drawn)
    if value is None and "hostile value" not in scene.said:
        values = [len(drawn)] if all_known else [len(drawn) + 1, len(drawn)] if drawn else [2, 3]
        value = values[scene.suppose(*(f"The Objective has Hostile value {each}." for each in values))]
        scene.given("the Objective has:", hostile_value=value)
    left = (MOST_DRAWN if value is None else value) - len(drawn)
    if left < 0:
        raise NotRead("More Hostiles are drawn than the Objective's Hostile value allows.")
    later = [step for step in scene.steps if step.text == DECK]
    scene.steps = [step for step in scene.steps if step.text != DECK]
    for each in drawn:
        worth = 1 + left * (all_known and each is drawn[-1])
        cells = {"place": each.notes.get("place", ""), "reticles": each.notes.get("reticle", 1)}
        scene.given(DECK, name=each.name, value=worth, **cells)
    if left and not all_known:
        worth = 1 + scene.suppose("Each Hostile drawn has value 1.", "Each Hostile drawn has value 2.")
        scene.given(DECK, name="Defenders", value=worth, copies=left)
    scene.steps += later


def _value_by_row(scene: "CardScene") -> int:
    """Prints the Hostile values that steps gave for rows, and returns the one on the team's row."""
    said = scene.the("objective").notes["values"]
    numbered = [row for row, _ in said if isinstance(row, int)]
    notes = scene.the("team").notes
    if "row" not in notes:
        rows = numbered or [2]
        notes["row"] = rows[scene.suppose(*(f"The team is on row {row}." for row in rows))]
    values = {row if isinstance(row, int) else notes["row"] + ROWS_AWAY[row]: value for row, value in said}
    if notes["row"] not in values or min(values) < 1 or max(values) > MOST_DRAWN:
        raise NotRead("Say what the Hostile value is on the team's own row.")
    scene.given("the Objective has:", hostile_value=", ".join(str(values.get(at + 1, 0)) for at in range(max(values))))
    return int(values[notes["row"]])


def _hostiles(scene: "CardScene", loose: bool) -> None:
    _draw(scene, loose)
    hostiles = [each for each in scene.all("hostile") if not each.notes.get("listed")]
    decides = scene.phase == "active" and scene.kind in ("", "eliminate")
    open_ended = "hostile" not in scene.complete and "no more hostiles" not in scene.said
    open_ended = open_ended and loose and decides and all(each.notes.get("one of many") for each in hostiles)
    if open_ended and not scene.suppose("A marked Hostile is left in the Objective.", "No other Hostile is in play."):
        marked = scene.introduce(Phrase("hostile", "hostile"), None)
        scene.given(f"{marked} is marked")
        scene.put(marked, THE_OBJECTIVE)
    if "defenders" in scene.targets and not (
        scene.all("hostile") or scene.said & {"no more hostiles", "objective clear"}
    ):
        options = ("A defender is in the Objective.", "No defender is left.")
        if loose and not scene.suppose(*options):
            scene.put(scene.introduce(Phrase("hostile", "hostile"), None), THE_OBJECTIVE)
    for hostile in hostiles:
        _mark(scene, hostile)
        if "space" in hostile.notes or hostile.notes.get("absent"):
            continue
        spaces = [hostile.notes["wish"]] if "wish" in hostile.notes else [THE_OBJECTIVE, ELSEWHERE]
        if "wish" not in hostile.notes and scene.phase != "active":
            spaces = [ELSEWHERE]
        _place(scene, hostile, spaces)


def _mark(scene: "CardScene", hostile: Mention) -> None:
    """A Hostile that is simply there, once the Objective is active, may or may not be one of its own."""
    is_said = {"marked", "not marked", "reinforcement"} & hostile.states or {"absent", "wish"} & {*hostile.notes}
    others_are = any("marked" in each.states for each in scene.all("hostile"))
    if is_said or others_are or scene.phase != "active" or scene.said & {"no marks", "names"}:
        return
    if scene.suppose(f"{hostile} is not marked.", f"{hostile} is marked."):
        scene.given(f"{hostile} is marked")


def _place(scene: "CardScene", piece: Mention, spaces: list[int]) -> None:
    names = (f"{-space} before the Objective" if space < 0 else f"in {place_name(space)}" for space in spaces)
    scene.put(piece, spaces[scene.suppose(*(f"{piece} is {name}." for name in names))])


def _team(scene: "CardScene", loose: bool) -> None:
    team = scene.all("soldier")
    if any(each.notes.get("left") for each in team):
        for each in team:
            if not each.notes.get("left") and not each.notes.get("fallen"):
                scene.given(f"{each} is {'KIA' if scene.kind == 'escape' else 'Downed'}")
    if team and all(each.notes.get("fallen") for each in team) and not any(" Removed" in s.text for s in scene.steps):
        _last_falls_in_play(scene, team[-1])
    placed, played = [each for each in team if "space" in each.notes], " ".join(step.text for step in scene.steps)
    for soldier in team:
        if "space" not in soldier.notes and "wish" in soldier.notes:
            # If the scenario says where another Soldier stands, it may mean that this one is somewhere else.
            apart = bool(placed)
            _place(scene, soldier, [soldier.notes["wish"], *[-3] * (apart and (TRIED in played or " can" in played))])
        attacks = sum(f"{soldier} {verb} " in step.text for step in scene.steps for verb in ("attacks", "moves"))
        if attacks > USUAL_ACTIONS and "action" not in soldier.notes and not soldier.notes.get("listed"):
            scene.assume(f"{soldier} has {attacks} Actions.")
            scene.given(f"{soldier} has {attacks} Actions")
    if "row" in scene.the("team").notes:
        _row(scene, team[0] if team else scene.introduce(Phrase("soldier", "soldier"), None))
    if loose and team and "soldier" not in scene.complete and "whole team" not in scene.said:
        options = ["The team has no other Soldier.", "The team has one more Soldier."]
        options = options[::-1] if all(each.gone for each in team) else options
        options = ["The team has one more Soldier."] if _has_more(scene, "soldier") else options
        if "one more" in options[scene.suppose(*options)]:
            scene.introduce(Phrase("soldier", "soldier"), None)


def _last_falls_in_play(scene: "CardScene", soldier: Mention) -> None:
    """A game cannot begin with nobody in play."""
    if "whole team" in scene.said or "soldier" in scene.complete:
        at = max(
            at for at, step in enumerate(scene.steps) if step.text in (f"{soldier} is Downed", f"{soldier} is KIA")
        )
        scene.steps[at] = scene.steps[at]._replace(keyword="when", text=f"{soldier} is Downed")


def _row(scene: "CardScene", soldier: Mention) -> None:
    """The team's Resource row follows from what its Soldiers cost."""
    bands = ObjectiveCard(id="", name="").bands
    row = scene.the("team").notes["row"]
    if not 1 <= row <= len(bands) + 1 or soldier.gone:
        raise NotRead(f"The Resource rows are 1 to {len(bands) + 1}.")
    scene.assume(f"The team is on row {row} because of what {soldier} costs.")
    scene.given("these Soldiers:", name=soldier.name, cost=(0, *bands)[row - 1] + 1)
