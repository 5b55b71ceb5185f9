"""Decides which piece a name or a noun may mean."""

import re
from difflib import get_close_matches
from typing import TYPE_CHECKING

from mission.core.gherkin_names import quote, unquote
from mission.rulebook.checking.reading.parts import NotRead, Phrase
from mission.rulebook.checking.reading.scene import Mention

if TYPE_CHECKING:
    from mission.cardgame.gherkin.reading.card_scene import CardScene

WARDS = ("hostage", "vip", "civilian", "informant", "prisoner", "pilot", "scientist", "envoy")
ROLES = ("gunner", "runner", "rifleman", "medic", "sergeant", "corporal", "engineer", "scout", "grenadier", "sniper")
ANY_TARGET = ("", "target", "objective target", "building", "structure", "vehicle", "site")
TYPO = 0.75  # A new name that is more like a known one than this is taken for a slip of the pen.


def may_be_called(piece: Mention, word: str) -> bool:
    if piece.kind == "target":
        return word in ANY_TARGET or piece.word in ANY_TARGET or bool({*word.split()} & {*piece.word.split()})
    if word in WARDS or piece.word in WARDS:
        return word in (piece.word, "") or "named" in piece.notes
    return word == piece.word or word not in ROLES or piece.word not in ROLES


def new_soldier(scene: "CardScene", thing: Phrase) -> Mention:
    """Gives a new name to a Soldier who has none yet, or to a new Soldier."""
    if not thing.kind:
        if "roll call" in scene.said or get_close_matches(thing.name, list(scene.names), 1, TYPO):
            raise NotRead(f"Nothing is called '{thing.name}'.")
        scene.assume(f"{thing.name} is a Soldier.")
    unnamed = [
        each
        for each in scene.all("soldier")
        if not ({"named", "listed"} & {*each.notes} or each.word in WARDS or re.fullmatch("Soldier [A-H]", thing.name))
    ]
    same = next((each for each in unnamed if not each.singled_out and not each.gone), None)
    if same is None and (able := [each for each in unnamed if not each.gone]):
        others = [] if "whole team" in scene.said or "soldier" in scene.complete else [None]
        choices: list[Mention | None] = [*able, *others]
        same = choices[scene.suppose(*(f"{thing.name} is {each or 'a further Soldier'}." for each in choices))]
    piece = same or scene.introduce(thing._replace(kind="soldier"), None)
    if same:
        _rename(scene, same, thing.name)
    piece.notes["named"] = True
    return piece


def _rename(scene: "CardScene", piece: Mention, name: str) -> None:
    old, piece.name = piece.name, quote(name)
    scene.steps = [step._replace(text=step.text.replace(old, piece.name)) for step in scene.steps]
    scene.names[name] = scene.names.pop(unquote(old))
    scene.declare(name)
    scene.attack = None
