"""What clauses mean as Whens: moves, attacks and their outcomes, and the passing of turns."""

from functools import partial

from mission.cardgame.gherkin.described_setup import THE_OBJECTIVE
from mission.cardgame.gherkin.reading.attacks import StatedAttack, make_attack, toughness
from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.cardgame.gherkin.reading.places import PLACE, THE_MISSION, fixed_name, space_of
from mission.cardgame.gherkin.reading.positions import whole
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import find
from mission.rulebook.checking.reading.parts import NotRead, Phrase
from mission.rulebook.checking.reading.scene import Mention

MEANINGS = Meanings()
when = partial(MEANINGS.of, "when")
FOE = "hostile|target"
WEAPON = "gun|explosive(another order count owner)"
RESULT = "hit|explosion-hit|suppress(count only)"
AN_ATTACK = "attempt(count owner)"
GUN, GRENADE = Phrase("gun", "rifle"), Phrase("explosive", "grenade")


# Turns.


@when("mission|escape|setup start", "setup end|over|complete", "team start [mission|escape]", "- start mission|escape")
def game_starts(scene: CardScene, *pieces: Mention | None) -> None:
    if any(piece and piece.kind == "escape" for piece in pieces):
        scene.set_kind("escape")
    scene.said.add("start")
    scene.say("the mission is set up")


def _ends(scene: CardScene, part: str) -> None:
    scene.said.add("turn ended")
    scene.said.discard("hostile turn")
    scene.say(f"the {part.capitalize() if part != 'turn' else part} ends")


@when("soldier-turn|hostile-turn end|over|complete", "[team] end|complete|play soldier-turn|hostile-turn")
def part_ends(scene: CardScene, *pieces: Mention) -> None:
    _ends(scene, pieces[-1].kind)


@when("soldier(every) end soldier-turn", "soldier(every) end turn()", "team end turn()")
def all_end(scene: CardScene, who: Phrase | Mention, _: object) -> None:
    if isinstance(who, Phrase) and not (who.plural or who.article == "every"):
        raise NotRead
    _ends(scene, "soldier turn")


@when("hostile() end turn(owner)", "hostile() end soldier-turn")
def hostiles_end(scene: CardScene, who: Phrase, turn: Phrase | Mention) -> None:
    if not who.plural:
        raise NotRead
    _ends(scene, "hostile turn")


@when("team end turn(owner)", "soldier end soldier-turn", "soldier end turn()")
def someone_ends(scene: CardScene, who: Mention, turn: Phrase | Mention) -> None:
    _ends(scene, "soldier turn")


@when("turn(number) end|over|complete")
def turn_ends(scene: CardScene, turn: Phrase) -> None:
    if turn.plural:
        raise NotRead
    if turn.number is not None:
        scene.say(f"turn {turn.number} begins")
    _ends(scene, "turn")


@when("- enter end(owner)", "team|mission enter end(owner)", "end(owner) arrive")
def end_is_reached(scene: CardScene, *slots: Mention | Phrase) -> None:
    owner = slots[-1].owner if isinstance(slots[-1], Phrase) else None
    part = owner and scene.restate(owner)
    if not part or part.extras() or part.kind not in ("turn", "soldier turn", "hostile turn"):
        raise NotRead
    _ends(scene, part.kind)


@when("turn(count another) pass")
def turns_pass(scene: CardScene, turns: Phrase) -> None:
    if turns.plural and turns.count is None:
        raise NotRead
    scene.said.add("turn ended")
    scene.say(f"{1 if turns.count is None else whole(turns)} turns pass")


@when("turn(number order states another) start")
def turn_begins(scene: CardScene, turn: Phrase) -> None:
    if turn.states in (("next",), ("new",)) or turn.article == "another":
        return scene.say("the next turn begins")
    if turn.states or (turn.number or turn.order) < 1:
        raise NotRead
    return scene.say(f"turn {turn.number or turn.order} begins")


@when("hostile-turn start")
def hostile_turn_begins(scene: CardScene, _: Mention) -> None:
    scene.said.add("hostile turn")
    scene.say("the reinforce step begins")


@when("timer tick|fall [by number]", "[team] tick timer [by number]", "timer-step end|over|complete|pass")
def timer_advances(scene: CardScene, *slots: Mention | int | None) -> None:
    turns = slots[-1] if isinstance(slots[-1], int) else 1
    scene.said |= {"turn ended", "unfinished"}
    for _ in range(min(turns, 99)):
        scene.say("the timer advances")


@when("timer expire", "time() expire", "team expire")
def time_runs_out(scene: CardScene, _: object) -> None:
    if "timer" not in scene.said:
        scene.assume("The timer shows 1.")
        scene.given("the timer shows 1")
        scene.said.add("timer")
    shown = [step.text.split()[-1] for step in scene.steps if step.text.startswith("the timer shows")]
    if not shown or scene.started:
        raise NotRead("Say how many times the timer advances.")
    timer_advances(scene, int(shown[-1]))


@when("timer enter|hit|show number", "timer fall|tick|move to number")
def timer_reaches(scene: CardScene, timer: Mention, shown: int) -> None:
    if shown:
        raise NotRead
    time_runs_out(scene, timer)


MEANINGS.say("when", "team concede [mission]", 'the move "concede" is played')


# Moves.


def _soldier(scene: CardScene, who: Mention | None) -> Mention:
    return who if who and who.kind == "soldier" else scene.anyone()


@when("[soldier|team] activate objective [+mid-turn]")
def activates(scene: CardScene, who: Mention | None, _: Mention, __: bool) -> None:
    soldier = _soldier(scene, who)
    soldier.notes.setdefault("wish", -1)
    scene.said.add("activates")
    scene.act(soldier, "activates the Objective")


@when("soldier|team attempt activation")
def attempts_activation(scene: CardScene, who: Mention, _: Mention) -> None:
    scene.clause = scene.clause._replace(verb="activate")
    activates(scene, who, scene.the("objective"), False)
    scene.tried()


def _next_to(space: int) -> int:
    return -1 if space == THE_OBJECTIVE else space + 1 if space == THE_MISSION else space - 1


@when(f"soldier move to {PLACE} [+back] [+forward]", f"soldier enter {PLACE}", f"soldier move in {PLACE}")
def moves(scene: CardScene, soldier: Mention, place: Phrase, *_: bool) -> None:
    space = space_of(scene, place)
    soldier.notes.setdefault("wish", space + 1 if scene.kind == "escape" and space else _next_to(space))
    if space == THE_OBJECTIVE:
        scene.said.add("tries the objective" if scene.clause.mood else "objective open")
    scene.act(soldier, f"moves to {fixed_name(scene, space)}")


@when(f"team move to {PLACE}", f"team enter {PLACE}")
def team_moves(scene: CardScene, _: Mention, place: Phrase) -> None:
    for soldier in find(scene, Phrase("soldier", "soldier", "every")):
        if not soldier.gone and (scene.started or soldier.notes.get("space") != space_of(scene, place)):
            moves(scene, soldier, place)


@when("[team] remove soldier [+voluntarily] [+from-play]", "soldier leave [+voluntarily] [+from-play]")
def is_removed(scene: CardScene, *slots: Mention | bool | None) -> None:
    soldier = [each for each in slots if isinstance(each, Mention)][-1]
    scene.act(soldier, "is Removed")
    soldier.gone |= not scene.clause.mood


# Harm to Soldiers.


def _harm(scene: CardScene, soldier: Mention, words: str) -> None:
    if scene.clause.mood:
        raise NotRead
    scene.attack = None
    scene.say(f"{soldier} {words}")


@when("- down soldier +same-action", "soldier collapse +same-action")
def falls_in_the_action(scene: CardScene, soldier: Mention, _: bool) -> None:
    if not scene.attack or scene.pieces[scene.attack.soldier] is not soldier or not scene.attack.outcome:
        raise NotRead
    make_attack(scene, scene.attack._replace(falls=True))


@when("[hostile|fire] down soldier", "soldier collapse")
def is_downed(scene: CardScene, *pieces: Mention) -> None:
    _harm(scene, pieces[-1], "is Downed")
    pieces[-1].gone = True


@when("soldier take wound|suppress(count) [from hostile|fire]", "soldier lose health(count) [from hostile|fire]")
def takes(scene: CardScene, soldier: Mention, amount: Phrase, _: Mention | None) -> None:
    _harm(scene, soldier, f"takes {whole(amount)} {'Suppress' if amount.kind == 'suppress' else 'Wounds'}")
    if amount.kind != "suppress":
        scene.unless_said(soldier, "health")


@when("[hostile|fire] suppress soldier")
def is_suppressed(scene: CardScene, _: Mention | None, soldier: Mention) -> None:
    _harm(scene, soldier, "takes 1 Suppress")


# Attacks.


def _attack(
    scene: CardScene, who: Mention | None, foe: Mention, weapon: Phrase | None, outcome: str, dice: int
) -> None:
    """Makes an attack, or gives its outcome to the attack that the clause before left open."""
    last = scene.attack
    if weapon and (weapon.count not in (None, 1) or (weapon.owner and weapon.owner.kind)):
        raise NotRead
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
    soldier = _soldier(scene, who)
    weapon = weapon or soldier.notes.get("weapon")
    return make_attack(scene, StatedAttack(scene.place_of(soldier), scene.place_of(foe), weapon, outcome, dice))


@when(
    f"[soldier|team] attack|shoot {FOE} [with {WEAPON}] [+mid-turn]",
    f"soldier|team shoot to {FOE} [with {WEAPON}] [+mid-turn]",
)
def attacks(scene: CardScene, who: Mention | None, foe: Mention, weapon: Phrase | None, _: bool) -> None:
    armed = who and (who.notes.get("armed") or "weapon" in who.notes)
    _attack(scene, who, foe, weapon or (GUN if scene.clause.verb == "shoot" and not armed else None), "", 1)


@when(*(f"soldier|team throw|shoot|spend {WEAPON} {link} {FOE}" for link in ("in", "to", "against")))
def throws(scene: CardScene, who: Mention, weapon: Phrase, foe: Mention) -> None:
    _attack(scene, who, foe, weapon, "", 1)


@when("soldier|team attack|shoot to objective", "soldier|team attack|shoot objective")
def attacks_the_objective(scene: CardScene, who: Mention, _: Mention) -> None:
    """Only a foe can be attacked, so one is put there if the scenario has none."""
    foes = [each for each in scene.pieces if each.kind == "target" or each.notes.get("space") == THE_OBJECTIVE]
    foes = [each for each in foes if each.kind != "soldier" and not each.gone]
    if not foes and scene.clause.mood and not scene.said & {"objective clear", "no more hostiles"}:
        scene.assume("A Hostile is in the Objective.")
        foes = [scene.introduce(Phrase("hostile", "hostile"), None)]
        scene.put(foes[0], THE_OBJECTIVE)
    if not foes or (len(foes) > 1 and not scene.clause.mood):
        raise NotRead("Say which target or Hostile is attacked.")
    attacks(scene, who, foes[0], None, False)


def _the_foe(scene: CardScene) -> Mention:
    if scene.attack and not scene.attack.outcome:
        return scene.pieces[scene.attack.foe]
    foes = [each for each in scene.pieces if each.kind in ("hostile", "target") and not each.gone]
    if len(foes) != 1:
        raise NotRead("Say which target or Hostile is attacked.")
    scene.mention(foes[0])
    return foes[0]


def _scores(scene: CardScene, who: object, result: Phrase, foe: Mention | None, weapon: Phrase | None) -> None:
    count = whole(result)
    if isinstance(who, Phrase) and who.kind != "attempt":
        who, weapon = None, who
    elif isinstance(who, Phrase):
        if who.count not in (None, 1) or who.plural or who.word not in ("attack", "shot", "throw"):
            raise NotRead
        who = find(scene, who.owner, "soldier")[0] if who.owner else None
    if result.kind == "explosion hit":
        if weapon and weapon.kind != "explosive":
            raise NotRead
        weapon = weapon or GRENADE
    words = f"scores {count} {'Suppress' if result.kind == 'suppress' else 'Hit' + 's' * (count != 1)}"
    if result.kind == "suppress" and count > 1:
        weapon = weapon or GRENADE
    _attack(scene, who if isinstance(who, Mention) else None, foe or _the_foe(scene), weapon, words, max(count, 1))


@when(
    *(
        f"{who} score {RESULT} [{link} {FOE}] [with {WEAPON}] [+one-attack]"
        for who in ("[soldier|team]", WEAPON, AN_ATTACK)
        for link in ("in", "to", "against")
    )
)
def scores(scene: CardScene, who: object, result: Phrase, foe: Mention | None, weapon: Phrase | None, _: bool) -> None:
    _scores(scene, who, result, foe, weapon)


@when(f"{FOE} take {RESULT} [from {WEAPON}] [+one-attack]")
def takes_hits(scene: CardScene, foe: Mention, result: Phrase, weapon: Phrase | None, _: bool) -> None:
    _scores(scene, None, result, foe, weapon)


@when(
    *(f"{who} hit {FOE} [with {WEAPON}] [for {RESULT}]" for who in ("[soldier|team]", WEAPON, AN_ATTACK)),
)
def hits(scene: CardScene, who: object, foe: Mention, weapon: Phrase | None, result: Phrase | None) -> None:
    _scores(scene, who, result or Phrase("hit", count=1), foe, weapon)


@when(f"soldier|team miss [{FOE}]", f"{AN_ATTACK} miss [{FOE}]", f"{WEAPON} miss [{FOE}]")
def misses(scene: CardScene, who: object, foe: Mention | None) -> None:
    _scores(scene, who, Phrase("hit", count=0), foe, None)


@when(f"[soldier|team] suppress {FOE} [with {WEAPON}]")
def suppresses(scene: CardScene, who: Mention | None, foe: Mention, weapon: Phrase | None) -> None:
    _scores(scene, who, Phrase("suppress", count=toughness(scene, foe) if foe.kind == "hostile" else 1), foe, weapon)


@when(
    f"[soldier|team] kill|destroy {FOE} [with {WEAPON}] [+mid-turn] [+one-attack]",
    f"soldier|team shoot hostile [with {WEAPON}] [+mid-turn] +dead",
)
def kills(scene: CardScene, who: Mention | None, foe: Mention, weapon: Phrase | None, *_: bool) -> None:
    dice = max(1, toughness(scene, foe) - foe.notes.get("hits", 0))
    _attack(scene, who, foe, weapon, "destroys it" if foe.kind == "target" else "eliminates it", dice)


@when(f"{WEAPON} kill|destroy {FOE}")
def weapon_kills(scene: CardScene, weapon: Phrase, foe: Mention) -> None:
    kills(scene, None, foe, weapon)


@when("hostile die")
def dies(scene: CardScene, foe: Mention) -> None:
    kills(scene, None, foe, None)


@when("[soldier|team] complete objective")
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


# Hostiles.


@when(f"hostile move to {PLACE}", f"hostile enter {PLACE}")
def hostile_moves(scene: CardScene, hostile: Mention, place: Phrase) -> None:
    if "reinforcement" in hostile.states and "space" not in hostile.notes:
        return arrives(scene, hostile, place)
    space = space_of(scene, place)
    hostile.notes.setdefault("wish", _next_to(space))
    if space == THE_OBJECTIVE:
        scene.said.add("tries the objective" if scene.clause.mood else "objective open")
    return scene.say(f"{hostile} closes range into {fixed_name(scene, space)}")


@when(*(f"hostile arrive {link} {PLACE}" for link in ("in", "to")))
def arrives(scene: CardScene, hostile: Mention, place: Phrase) -> None:
    own = [step for step in scene.steps if hostile.name in step.text]
    if len(own) != 1 or own[0].source != scene.source:
        raise NotRead
    scene.steps.remove(own[0])
    space = space_of(scene, place)
    hostile.notes |= {"absent": True, "at": space, "one of many": False}
    if space == THE_OBJECTIVE:
        scene.said.add("objective open")
    scene.given("the Hostile deck starts with:", name=hostile.name, value=0)
    scene.say(f"{hostile} is drawn to reinforce {fixed_name(scene, space)}")


@when(*(f"[effect()] add|draw hostile {link} {PLACE}" for link in ("in", "to", "for")))
def is_added(scene: CardScene, _: Phrase | None, hostile: Mention, place: Phrase) -> None:
    if "activates" in scene.said:
        raise NotRead
    arrives(scene, hostile, place)


@when(
    "[objective] draw hostile(count states) [for objective]",
    "[team|soldier] draw hostile(count states) [for objective]",
)
def are_drawn(scene: CardScene, _: Mention | None, group: Phrase, __: Mention | None) -> None:
    if "activates" not in scene.said or set(group.states) - {"objective hostile", "defender"}:
        raise NotRead
    if group.count is not None:
        if scene.the("objective").notes.setdefault("hostile value", whole(group)) != group.count:
            raise NotRead
        scene.said.add("count drawn")
        scene.given("the Objective has:", hostile_value=whole(group))
