"""What Whens say of attacks and their outcomes."""

import re
from functools import partial

from mission.cardgame.gherkin.described_setup import THE_OBJECTIVE
from mission.cardgame.gherkin.reading.attacks import MISS, StatedAttack, is_doubtful, make_attack, toughness
from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.cardgame.gherkin.reading.given_pieces import is_worth
from mission.cardgame.gherkin.reading.places import PLACE
from mission.cardgame.gherkin.reading.slots import AN_ATTACK, FOE, RESULT, WEAPON
from mission.cardgame.gherkin.reading.when_soldiers import doer, stands_for_it
from mission.cardgame.gherkin.reading.when_turns import time_runs_out
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import find
from mission.rulebook.checking.reading.parts import NotRead, Phrase, whole
from mission.rulebook.checking.reading.scene import Mention

MEANINGS = Meanings()
when = partial(MEANINGS.of, "when")
GUN, GRENADE = Phrase("gun", "rifle"), Phrase("explosive", "explosive")


def _attack(
    scene: CardScene, who: Mention | None, foe: Mention, weapon: Phrase | None, outcome: str, dice: int
) -> None:
    """Makes an attack, or gives its outcome to the attack that the clause before left open."""
    last = scene.attack
    if weapon and (weapon.count not in (None, 1) or (weapon.owner and (weapon.owner.plural or weapon.owner.count))):
        raise NotRead
    if scene.applied > 1 and not re.search("each|every|separate|apiece|one by one", scene.text):
        one_attack = scene.clause.verb in ("score", "throw", "take") or (weapon and weapon.kind == "explosive")
        if one_attack or (scene.clause.mood and not outcome):
            raise NotRead("It may be one attack or several. Give each attack a step of its own.")
    if outcome and last and not last.outcome and "attacks repeated" in scene.said:
        raise NotRead("Give each attack a step of its own, with its outcome.")
    if re.search("twice|thrice|times", scene.text) and not re.search("(each|every) time|both times", scene.text):
        scene.said.add("attacks repeated")
    if (
        outcome
        and last
        and not last.outcome
        and last.foe == scene.place_of(foe)
        and (
            who in (None, scene.pieces[last.soldier])
            and (not (weapon and last.weapon) or weapon.kind == last.weapon.kind)
        )
    ):
        return make_attack(scene, last._replace(weapon=last.weapon or weapon, outcome=outcome, dice=dice))
    if who is None and weapon and weapon.owner and weapon.owner.article not in ("we", "they"):
        [who] = find(scene, weapon.owner, "soldier")
    soldier = doer(scene, who)
    weapon = weapon or soldier.notes.get("weapon")
    return make_attack(scene, StatedAttack(scene.place_of(soldier), scene.place_of(foe), weapon, outcome, dice))


@when(
    f"[soldier|team] attack|shoot {FOE} [with {WEAPON}]",
    f"soldier|team shoot to {FOE} [with {WEAPON}]",
)
def attacks(scene: CardScene, who: Mention | None, foe: Mention, weapon: Phrase | None) -> None:
    armed = who and (who.notes.get("armed") or "weapon" in who.notes)
    _attack(scene, who, foe, weapon or (GUN if scene.clause.verb == "shoot" and not armed else None), "", 1)


@when(*(f"soldier|team throw|shoot|spend {WEAPON} {link} {FOE}" for link in ("in", "to", "against")))
def throws(scene: CardScene, who: Mention, weapon: Phrase, foe: Mention) -> None:
    _attack(scene, who, foe, weapon, "", 1)


@when(*(f"soldier|team throw|shoot {WEAPON} {link} objective" for link in ("in", "to")))
def throws_into(scene: CardScene, who: Mention, weapon: Phrase, objective: Mention) -> None:
    attacks_the_objective(scene, who, objective, weapon)


@when(*(f"[soldier|team] attack|shoot {link}objective [with {WEAPON}]" for link in ("to ", "")))
def attacks_the_objective(scene: CardScene, who: Mention | None, _: Mention, weapon: Phrase | None) -> None:
    """Only a foe can be attacked, so one is put there if the scenario has none."""
    foes = [each for each in scene.pieces if each.kind == "target" or each.notes.get("space") == THE_OBJECTIVE]
    foes = [each for each in foes if each.kind != "soldier" and not each.gone]
    if not foes and scene.kind == "destroy":
        foes = find(scene, Phrase("target", "target", "the"))
    is_tried = scene.clause.mood or scene.phase == "inactive"
    if not foes and not scene.said & {"objective clear", "no more hostiles"}:
        scene.assume("A Hostile is in the Objective.")
        foes = [scene.introduce(Phrase("hostile", "hostile"), None)]
        if not foes[0].notes.get("drawn"):
            scene.put(foes[0], THE_OBJECTIVE)
    if not foes or (len(foes) > 1 and not is_tried):
        raise NotRead("Say which target or Hostile is attacked.")
    attacks(scene, who, foes[0], weapon)


def _the_foe(scene: CardScene) -> Mention:
    if scene.attack and (not scene.attack.outcome or scene.attack.steps[-1].source == scene.source):
        return scene.pieces[scene.attack.foe]
    foes = [each for each in scene.pieces if each.kind in ("hostile", "target") and not each.gone]
    if not foes and (scene.targets or scene.kind == "destroy") and not scene.all("target"):
        foes = find(scene, Phrase("target", "target", "the"))
    if len(foes) != 1:
        raise NotRead("Say which target or Hostile is attacked.")
    scene.mention(foes[0])
    return foes[0]


@when(f"soldier|team throw|shoot|spend {WEAPON}", f"soldier|team attack|shoot [with {WEAPON}]")
def attacks_the_one_foe(scene: CardScene, who: Mention, weapon: Phrase | None) -> None:
    attacks(scene, who, _the_foe(scene), weapon)


@when(*(f"soldier|team score {RESULT} {link} objective [with {WEAPON}]" for link in ("in", "against")))
def scores_on_the_objective(scene: CardScene, who: Mention, result: Phrase, _: Mention, weapon: Phrase | None) -> None:
    if scene.kind != "destroy" or scene.all("hostile"):
        raise NotRead
    _scores(scene, who, result, None, weapon)


def _scores(scene: CardScene, who: object, result: Phrase, foe: Mention | None, weapon: Phrase | None) -> None:
    count = whole(result)
    if isinstance(who, Phrase) and who.kind != "attempt":
        who, weapon = None, who
    elif isinstance(who, Phrase):
        if (
            who.count not in (None, 1)
            or (who.plural and count > 1)
            or who.word not in ("attack", "shot", "throw", "roll", "attack roll")
        ):
            raise NotRead
        who = find(scene, who.owner, "soldier")[0] if who.owner else None
    if result.kind == "explosion hit":
        if weapon and weapon.kind != "explosive":
            raise NotRead
        weapon = weapon or GRENADE
    words = f"scores {count} {'Suppress' if result.kind == 'suppress' else 'Hit' + 's' * (count != 1)}"
    words = "misses" if scene.clause.verb == "miss" else words
    if result.kind == "suppress" and count > 1:
        weapon = weapon or GRENADE
    _attack(scene, who if isinstance(who, Mention) else None, foe or _the_foe(scene), weapon, words, max(count, 1))


@when(
    *(
        f"{who} score {RESULT} [{link} {FOE}] [with {WEAPON}]"
        for who in ("[soldier|team]", WEAPON, AN_ATTACK)
        for link in ("in", "to", "against")
    )
)
def scores(scene: CardScene, who: object, result: Phrase, foe: Mention | None, weapon: Phrase | None) -> None:
    _scores(scene, who, result, foe, weapon)


@when(f"{FOE} take {RESULT} [from {WEAPON}]")
def takes_hits(scene: CardScene, foe: Mention, result: Phrase, weapon: Phrase | None) -> None:
    _scores(scene, None, result, foe, weapon)


@when(
    *(f"{who} hit {FOE} [with {WEAPON}] [for {RESULT}]" for who in ("[soldier|team]", WEAPON, AN_ATTACK)),
)
def hits(scene: CardScene, who: object, foe: Mention, weapon: Phrase | None, result: Phrase | None) -> None:
    _scores(scene, who, result or Phrase("hit", count=1), foe, weapon)


@when("attempt(count) hit target(another) [+each]")
def hit_one_each(scene: CardScene, attacks: Phrase, other: Phrase, _: bool) -> None:
    standing = [each for each in scene.all("target") if not each.gone]
    if attacks.word != "attack" or other.article != "another" or not 1 < whole(attacks) <= len(standing):
        raise NotRead
    for target in standing[: whole(attacks)]:
        _scores(scene, None, Phrase("hit", count=1), target, None)


@when(f"soldier|team miss [{FOE}]", f"{AN_ATTACK} miss [{FOE}]", f"{WEAPON} miss [{FOE}]")
def misses(scene: CardScene, who: object, foe: Mention | None) -> None:
    _scores(scene, who, Phrase("hit", count=0), foe, None)


@when(f"[soldier|team] suppress {FOE} [with {WEAPON}]")
def suppresses(scene: CardScene, who: Mention | None, foe: Mention, weapon: Phrase | None) -> None:
    _scores(scene, who, Phrase("suppress", count=toughness(scene, foe) if foe.kind == "hostile" else 1), foe, weapon)


@when(
    f"[soldier|team] kill|destroy {FOE} [with {WEAPON}]",
    f"soldier|team shoot hostile [with {WEAPON}] +dead",
)
def kills(scene: CardScene, who: Mention | None, foe: Mention, weapon: Phrase | None, *_: bool) -> None:
    dice = max(1, toughness(scene, foe) - foe.notes.get("hits", 0))
    _attack(scene, who, foe, weapon, "destroys it" if foe.kind == "target" else "eliminates it", dice)


@when(f"[soldier|team] kill|destroy {FOE} [with {WEAPON}] from {PLACE}")
def kills_from(scene: CardScene, who: Mention | None, foe: Mention, weapon: Phrase | None, place: Phrase) -> None:
    kills(scene, stands_for_it(scene, who, place), foe, weapon)


@when(f"[soldier|team] attack|shoot {FOE} [with {WEAPON}] from {PLACE}")
def attacks_from(scene: CardScene, who: Mention | None, foe: Mention, weapon: Phrase | None, place: Phrase) -> None:
    attacks(scene, stands_for_it(scene, who, place), foe, weapon)


@when(f"{WEAPON} kill|destroy {FOE}")
def weapon_kills(scene: CardScene, weapon: Phrase, foe: Mention) -> None:
    kills(scene, None, foe, weapon)


@when(
    "action-card attack target()",
    *(f"- play|spend action-card {link} target()" for link in ("in", "against")),
)
def card_attacks_them(scene: CardScene, card: Mention, targets: Phrase) -> None:
    standing = [each for each in scene.all("target") if not each.gone]
    if not (targets.plural and standing):
        raise NotRead
    plays_a_card(scene, None, card, standing[0])


@when(*(f"soldier|team play|spend action-card {link} target()" for link in ("in", "against")))
def plays_on_them(scene: CardScene, _: Mention, card: Mention, targets: Phrase) -> None:
    card_attacks_them(scene, card, targets)


@when(*(f"[soldier|team] play|spend action-card {link} {FOE}" for link in ("in", "against")))
def plays_a_card(scene: CardScene, who: Mention | None, card: Mention, foe: Mention) -> None:
    is_unfit = "not applicable" in card.states
    if (
        "played" in card.notes
        or "some weapons" in scene.said
        or ("explosions only" in scene.said and not is_unfit and "applicable" not in card.states)
    ):
        raise NotRead
    if is_unfit and "explosions only" not in scene.said:
        scene.assume("The targets permit only Explosion attacks, and the card's attack is none.")
        scene.set_targets(attacks="Explosion")
    soldier = scene.pieces[card.notes["holder"]] if "holder" in card.notes else doer(scene, who)
    card.notes["played"] = True
    only = ", hostiles_only = true" * ("hostiles only" in card.states)
    soldier.notes.setdefault("wish", -1)
    scene.said.add("objective open")
    toughness(scene, foe)
    effects = f'{{ do = "attack", hit = 7, mode = "{"semi" if is_unfit else "explosion"}"{only} }}'
    scene.given(f"{soldier} holds:", name=card.name, effects=effects)
    die = (1, 10)[scene.suppose(MISS, "The attack scores 1 Hit.")] if scene.clause.mood != "can" else 0
    roll = f" and rolls {die} with cover die 6" if die and not ((only or is_unfit) and foe.kind == "target") else ""
    scene.act(soldier, f"plays {card} on {foe}{roll}", bool(only) or is_unfit or is_doubtful(scene, foe, None))


@when(*(f"[soldier|team] play|spend action-card {link} objective" for link in ("in", "against")))
def plays_on_the_objective(scene: CardScene, who: Mention | None, card: Mention, _: Mention) -> None:
    standing = [each for each in scene.all("target") if not each.gone]
    if not standing or scene.all("hostile"):
        raise NotRead("Say which target or Hostile is attacked.")
    plays_a_card(scene, who, card, standing[0])


@when("soldier|team play|spend action-card")
def plays_on_the_targets(scene: CardScene, who: Mention, card: Mention) -> None:
    if not card.states & {"applicable", "not applicable", "hostiles only"}:
        raise NotRead
    plays_on_the_objective(scene, who, card, scene.the("objective"))


@when("soldier|team attack target() with action-card")
def attacks_them_with_a_card(scene: CardScene, _: Mention, targets: Phrase, card: Mention) -> None:
    card_attacks_them(scene, card, targets)


@when(f"action-card attack {FOE}", f"soldier|team attack {FOE} with action-card")
def card_attacks(scene: CardScene, *pieces: Mention) -> None:
    who = pieces[0] if len(pieces) == 3 else None
    plays_a_card(scene, who, pieces[2] if who else pieces[0], pieces[1])


@when("[action-card|team] count target(every) as hostile(count)")
def treats_as_a_hostile(scene: CardScene, card: Mention | None, *_: Phrase) -> None:
    """It only says what the next step's reticles are of."""
    if card:
        card.notes["played"] = True
    scene.said.add("targets as a card")


@when("soldier gain|score xp")
def earns_xp(scene: CardScene, soldier: Mention, xp: int) -> None:
    if "names" in scene.said or any(each.gone and "prize" not in each.notes for each in scene.all("hostile")):
        raise NotRead
    hostile = scene.introduce(Phrase("hostile", "hostile", "a", states=("not marked",)), None)
    scene.assume(f"The XP is for eliminating {hostile}.")
    is_worth(scene, hostile, Phrase(count=xp))
    hostile.notes["prize"] = True
    kills(scene, soldier, hostile, None)


@when(*(f"soldier|team check attempt(count) {link} {FOE} [with {WEAPON}]" for link in ("in", "against")))
def makes_an_attack(scene: CardScene, who: Mention, attack: Phrase, foe: Mention, weapon: Phrase | None) -> None:
    if attack.word != "attack" or attack.count != 1:
        raise NotRead
    attacks(scene, who, foe, weapon)


@when("hostile die")
def dies(scene: CardScene, foe: Mention) -> None:
    kills(scene, None, foe, None)


@when("[soldier|team] complete|destroy|end objective", "[team] win|complete mission")
def completes(scene: CardScene, who: Mention | None, _: Mention) -> None:
    """Only a Destroy Objective is completed by an Action."""
    if not scene.kind:
        scene.assume("The Objective is to destroy one target.")
    if scene.kind not in ("", "destroy"):
        raise NotRead("Say what happens, such as that the last Hostile is killed.")
    standing = [each for each in scene.all("target") if not each.gone]
    for target in (
        [each for each in standing if each.notes.get("left")]
        or standing
        or find(scene, Phrase("target", "target", "the"))
    ):
        kills(scene, who, target, None)
    scene.said.add("all targets")


@when("mission won|succeed|complete", "team won|succeed|win", "mission end in success()", "mission be success()")
def mission_is_won(scene: CardScene, mission: Mention, *_: Phrase) -> None:
    if scene.started:
        raise NotRead("Write it as a Then.")
    completes(scene, None, mission)


@when("mission lost|fail", "team lost|fail|lose [mission]", "mission end in failure()", "mission be failure()")
def mission_is_lost(scene: CardScene, mission: Mention, *_: object) -> None:
    if scene.started:
        raise NotRead("Write it as a Then.")
    scene.assume("The mission fails because time runs out.")
    time_runs_out(scene, mission)


@when("mission end|over")
def mission_ends(scene: CardScene, mission: Mention) -> None:
    if not scene.started and ("standard" in scene.said or scene.all("soldier")):  # A battle's game ends too.
        return (mission_is_won, mission_is_lost)[scene.suppose("The team wins.", "The team loses.")](scene, mission)
    raise NotRead
