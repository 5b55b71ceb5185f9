"""Builds an attack from what steps say of it, with a weapon that can give its outcome if the Soldier has none."""

from typing import TYPE_CHECKING, NamedTuple

from mission.cardgame.gherkin.described_setup import THE_OBJECTIVE
from mission.core.gherkin_names import quote
from mission.rulebook.checking.common_steps import TRIED
from mission.rulebook.checking.reading.parts import NotRead, Phrase
from mission.rulebook.checking.reading.scene import ManualStep, Mention

if TYPE_CHECKING:
    from mission.cardgame.gherkin.reading.card_scene import CardScene

MOST_DICE = 20
MISS = "The attack scores no Hit."
# The sorts of explosive that a target may ask for or shrug off, each with the words that name it.
SORTS = {
    "grenade": ("grenade",),
    "rocket": ("rocket", "rpg", "bazooka"),
    "charge": ("charge", "c4", "dynamite", "bomb"),
}


class StatedAttack(NamedTuple):
    soldier: int  # Places in the scene.
    foe: int
    weapon: Phrase | None
    outcome: str = ""
    dice: int = 1
    falls: bool = False
    steps: tuple[ManualStep, ...] = ()  # What it has been read as so far.


def sort_of(weapon: Phrase | None) -> str:
    """It is empty for a gun, and for words such as "an Explosion attack" that fit every explosive."""
    words = set(weapon.word.split()) if weapon else set()
    return next((sort for sort, names in SORTS.items() if words & {*names}), "")


def toughness(scene: "CardScene", foe: Mention) -> int:
    """The Hits or Kills that the foe takes in all."""
    if foe.notes.get("listed") or (foe.kind == "target" and scene.lists_targets):
        return 1
    if foe.kind == "target" and "hits" not in scene.targets:
        scene.set_targets(hits=(1, 9)[scene.suppose("A target takes 1 Hit.", "A target takes 9 Hits.")])
    if foe.kind == "hostile" and "reticle" not in foe.notes:
        foe.notes["reticle"] = (1, 4)[scene.suppose("A Hostile has 1 reticle.", "A Hostile has 4 reticles.")]
        if foe.notes["reticle"] > 1 and not foe.notes.get("absent"):
            scene.given(f"{foe} has {foe.notes['reticle']} reticles")
    return int(str(scene.targets["hits"] if foe.kind == "target" else foe.notes["reticle"]))


def is_doubtful(scene: "CardScene", foe: Mention, weapon: Phrase | None) -> bool:
    """Whether the scenario has given the rules cause to refuse the attack."""
    closed = scene.phase == "inactive" and "activates" not in scene.said
    if foe.kind != "target":
        return closed and foe.notes.get("space") == THE_OBJECTIVE
    wrong_tool = "explosions only" in scene.said and weapon is not None and weapon.kind == "gun"
    wrong_tool |= "some weapons" in scene.said
    return closed or wrong_tool or "defenders" in scene.targets


def make_attack(scene: "CardScene", attack: StatedAttack) -> None:
    """Adds the attack's steps, in place of those that it had before its outcome was known."""
    soldier, foe = scene.pieces[attack.soldier], scene.pieces[attack.foe]
    tried = any(step.text.startswith(TRIED) for step in scene.steps[-1:]) and bool(attack.steps)
    for step in attack.steps:
        del scene.steps[max(at for at, each in enumerate(scene.steps) if each.text.endswith(step.text))]
    if attack.steps:
        scene.forget(MISS)
    toughness(scene, foe)
    before = len(scene.steps)
    outcome = attack.outcome
    if not outcome and scene.clause.mood != "can":
        outcome = ("scores 0 Hits", "scores 1 Hit")[scene.suppose(MISS, "The attack scores 1 Hit.")]
    if outcome == "misses" and not (
        foe.notes.get("listed") or "cover" in {*foe.notes, *scene.targets} or scene.lists_targets
    ):
        scene.assume(f"The Cover of {foe} is 3.")  # Against Cover 1, the worst result is a Suppress.
        if foe.kind == "target":
            scene.set_targets(cover=3)
        else:
            scene.given(f"{foe} has 3 Cover")
    weapon = _weapon(scene, soldier, attack)
    said = f"attacks {foe}{weapon}{f' and {outcome}' if outcome else ''}"
    scene.act(
        soldier, said + " and is Downed in the same Action" * attack.falls, is_doubtful(scene, foe, attack.weapon)
    )
    if tried:
        scene.tried()
    scene.attack = attack._replace(steps=tuple(scene.steps[before:]))
    space = THE_OBJECTIVE if foe.kind == "target" else foe.notes.get("space")
    if space == THE_OBJECTIVE:
        way = "tries the objective" if scene.clause.mood else "enters the objective"
        scene.said.add("objective open" if foe.kind == "target" else way)
    if attack.outcome.endswith(("Hit", "Hits")) and not attack.falls:
        foe.notes["hits"] = foe.notes.get("hits", 0) + int(attack.outcome.split()[1])
    foe.gone |= attack.outcome.endswith(" it") or foe.notes.get("hits", 0) >= toughness(scene, foe)
    foe.states |= {"attacked", *(("destroyed", "killed") if foe.gone else ())}
    soldier.gone |= attack.falls


def _weapon(scene: "CardScene", soldier: Mention, attack: StatedAttack) -> str:
    weapon = attack.weapon
    if weapon and weapon.name:
        return f" with {quote(weapon.name)}"
    if soldier.notes.get("armed"):
        if weapon and weapon.word not in scene.keys:
            raise NotRead(f"Name one of the weapons that {soldier} carries.")
        return f" with {quote(weapon.word)}" if weapon else ""
    if attack.dice > MOST_DICE:
        raise NotRead(f"An attack has at most {MOST_DICE} dice.")
    explodes = weapon.kind == "explosive" if weapon else attack.dice > 1 or "explosions only" in scene.said
    permitted = [each for each in str(scene.targets.get("attacks", "")).split(", ") if each in SORTS]
    sort = sort_of(weapon) or (permitted[0] if permitted and explodes else "")
    word = weapon.word if weapon else (sort or "grenade") if explodes else "rifle"
    name = word if attack.dice == 1 else f"{attack.dice}-dice {word}"
    mode = "Explosion" if explodes else "Semi"
    far = "0-9"
    if scene.clause.mood and "space" in soldier.notes:
        far = ("0-9", "0-1")[scene.suppose("The weapon reaches any range.", "The weapon reaches only range 1.")]
    scene.assume(f"{soldier} has a {word} for the attack, which is in {mode} mode.")
    scene.given(
        f"{soldier} carries:",
        name=name,
        range=far,
        mode=mode,
        dice=attack.dice,
        **({"traits": sort} if sort and permitted else {}),
    )
    return f" with {quote(name)}"
