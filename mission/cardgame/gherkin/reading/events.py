"""What clauses mean as Whens: moves, attacks and their outcomes, and the passing of turns."""

from functools import partial

from mission.cardgame.gherkin.described_setup import THE_OBJECTIVE
from mission.cardgame.gherkin.reading.attacks import MISS, StatedAttack, is_doubtful, make_attack, toughness
from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.cardgame.gherkin.reading.places import PLACE, THE_MISSION, fixed_name, space_of
from mission.cardgame.gherkin.reading.positions import has_a_keyword, is_worth, whole
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import find, mean
from mission.rulebook.checking.reading.parts import NotRead, Phrase
from mission.rulebook.checking.reading.references import bound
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
    scene.clause = scene.clause._replace(verb="start")
    scene.say("the mission is set up")


def _ends(scene: CardScene, part: str) -> None:
    """ "At the end of the turn" ends it, unless a step of its own does that too."""
    implied = "implied" in scene.clause.manners
    last = next((step.text.lower() for step in reversed(scene.steps) if step.keyword == "when"), "")
    if last in ("the soldier turn ends", "the turn ends") and (implied or "implied end" in scene.said):
        return scene.said.discard("implied end")
    scene.said |= {"implied end"} if implied else set()
    scene.said.add("turn ended")
    scene.said.discard("hostile turn")
    return scene.say(f"the {part.capitalize() if part != 'turn' else part} ends")


@when("soldier-turn|hostile-turn end|over|complete", "[team] end|complete|play soldier-turn|hostile-turn")
def part_ends(scene: CardScene, *pieces: Mention) -> None:
    _ends(scene, pieces[-1].kind)


@when("soldier-turn|turn() end +implied")
def implied_end(scene: CardScene, part: Phrase, _: bool) -> None:
    _ends(scene, part.kind)


@when("[team] check check", "check check", "- check objective [for check]", "check arrive", "- enter check")
def is_checked(scene: CardScene, *_: Mention | None) -> None:
    if scene.kind not in ("", "eliminate"):
        raise NotRead("This Objective is checked after every Action. Leave the step out.")
    scene.clause = scene.clause._replace(manners=frozenset(["implied"]))
    _ends(scene, "soldier turn")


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


@when("turn(number order) end|over|complete|pass")
def turn_ends(scene: CardScene, turn: Phrase) -> None:
    if turn.plural or turn.order < 0:
        raise NotRead
    if turn.number or turn.order:
        scene.say(f"turn {turn.number or turn.order} begins")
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


@when(
    "timer tick|fall [by number]",
    "[team] tick timer [by number]",
    "timer-step end|over|complete|pass|check|arrive",
    "[team] complete|check timer-step",
)
def timer_advances(scene: CardScene, *slots: Mention | int | None) -> None:
    turns = slots[-1] if isinstance(slots[-1], int) else 1
    scene.said |= {"turn ended", "unfinished"}
    for _ in range(min(turns, 99)):
        scene.say("the timer advances")


@when("timer expire", "time() expire", "team expire")
def time_runs_out(scene: CardScene, _: object) -> None:
    _runs_down_to(scene, 0)


def _runs_down_to(scene: CardScene, shown: int) -> None:
    if "timer" not in scene.said:
        scene.assume(f"The timer shows {shown + 1}.")
        scene.given(f"the timer shows {shown + 1}")
        scene.said.add("timer")
    said = [step.text.split()[-1] for step in scene.steps if step.text.lower().startswith("the timer shows")]
    if not said or "turn ended" in scene.said or int(said[-1]) <= shown:
        raise NotRead("Say how many times the timer advances.")
    timer_advances(scene, int(said[-1]) - shown)


@when("timer enter|hit number", "timer fall|tick|move to number")
def timer_reaches(scene: CardScene, _: Mention, shown: int) -> None:
    _runs_down_to(scene, shown)


@when("timer fall|tick|pass|move below number")
def timer_passes(scene: CardScene, timer: Mention, shown: int) -> None:
    timer_reaches(scene, timer, shown - 1)


MEANINGS.say("when", "team concede [mission]", 'the move "concede" is played')


# Moves.


def _soldier(scene: CardScene, who: Mention | None) -> Mention:
    return who if who and who.kind == "soldier" else scene.anyone()


@when("[soldier|team] activate objective [+mid-turn]")
def activates(scene: CardScene, who: Mention | None, _: Mention, __: bool) -> None:
    soldier = _soldier(scene, who)
    soldier.notes.setdefault("wish", -1)
    scene.said.add("activates")
    scene.act(soldier, "activates the Objective", soldier.notes.get("space", -1) != -1 or scene.kind == "escape")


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
    now = soldier.notes.get("at", soldier.notes.get("space"))
    if scene.kind == "escape" and space == THE_MISSION and now is not None and not scene.clause.mood:
        now = int(fixed_name(scene, now - 1).split()[-1].replace("Mission", "1")) + 1 if now <= THE_OBJECTIVE else now
        for between in range(now - 1, THE_MISSION, -1):
            scene.act(soldier, f"moves to space {between}")
    soldier.notes["at"] = space
    closed = space == THE_OBJECTIVE and scene.phase == "inactive" and "activates" not in scene.said
    scene.act(soldier, f"moves to {fixed_name(scene, space)}", closed)


@when("soldier go-in")
def goes_in(scene: CardScene, soldier: Mention) -> None:
    spoken = (scene.pieces[group[0]].kind for _, group in reversed(scene.recent))
    if next((kind for kind in spoken if kind in ("objective", "mission card")), "") != "objective":
        raise NotRead
    scene.clause = scene.clause._replace(verb="move")
    moves(scene, soldier, Phrase("objective"))


@when("[team] look objective|timer|mission")
def looks(scene: CardScene, who: Mention | None, _: Mention) -> None:
    """Looking changes nothing."""
    if who is None:
        raise NotRead  # "The Objective is checked" is a step of the turn.


@when("soldier escape")
def escapes(scene: CardScene, soldier: Mention) -> None:
    if scene.kind != "escape":
        raise NotRead
    moves(scene, soldier, Phrase("mission card"))


@when(f"team move to {PLACE}", f"team enter {PLACE}")
def team_moves(scene: CardScene, _: Mention, place: Phrase) -> None:
    for soldier in find(scene, Phrase("soldier", "soldier", "every")):
        if not soldier.gone and (scene.started or soldier.notes.get("space") != space_of(scene, place)):
            moves(scene, soldier, place)


@when("[team] remove soldier [+voluntarily] [+from-play]", "soldier leave [+voluntarily] [+from-play]")
def is_removed(scene: CardScene, *slots: Mention | bool | None) -> None:
    soldier = [each for each in slots if isinstance(each, Mention)][-1]
    scene.act(soldier, "is Removed", scene.kind == "escape")
    soldier.gone |= not scene.clause.mood and scene.kind != "escape"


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


@when("deed(facts) down soldier")
def action_downs(scene: CardScene, action: Phrase, soldier: Mention) -> None:
    """Reads "the Action that completes the Objective also Downs her"."""
    for fact in action.facts:
        mean(scene, fact._replace(subject=bound(scene, soldier)))
    falls_in_the_action(scene, soldier, True)


@when("- down soldier in deed(facts)", "soldier collapse in deed(facts)", "- down soldier by deed(facts)")
def is_downed_in(scene: CardScene, soldier: Mention, action: Phrase) -> None:
    action_downs(scene, action, soldier)


@when("[hostile|fire] down|kill team", "team collapse")
def team_is_downed(scene: CardScene, *_: Mention | None) -> None:
    for soldier in find(scene, Phrase("soldier", "soldier", "every")):
        if not soldier.gone:
            is_downed(scene, soldier)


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
    if scene.attack and (not scene.attack.outcome or scene.attack.steps[-1].source == scene.source):
        return scene.pieces[scene.attack.foe]
    foes = [each for each in scene.pieces if each.kind in ("hostile", "target") and not each.gone]
    if not foes and scene.targets and not scene.all("target"):
        foes = find(scene, Phrase("target", "target", "the"))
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
    words = "misses" if scene.clause.verb == "miss" else words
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


@when(f"[soldier|team] kill|destroy {FOE} [with {WEAPON}] from {PLACE}")
def kills_from(scene: CardScene, who: Mention | None, foe: Mention, weapon: Phrase | None, place: Phrase) -> None:
    soldier = _soldier(scene, who)
    if scene.has_acted(soldier):
        raise NotRead
    scene.put(soldier, space_of(scene, place))
    kills(scene, soldier, foe, weapon)


@when(f"{WEAPON} kill|destroy {FOE}")
def weapon_kills(scene: CardScene, weapon: Phrase, foe: Mention) -> None:
    kills(scene, None, foe, weapon)


@when(*(f"[soldier|team] play|spend action-card {link} {FOE}" for link in ("in", "against")))
def plays_a_card(scene: CardScene, who: Mention | None, card: Mention, foe: Mention) -> None:
    if "played" in card.notes or ("explosions only" in scene.said and "applicable" not in card.states):
        raise NotRead
    soldier = scene.pieces[card.notes["holder"]] if "holder" in card.notes else _soldier(scene, who)
    card.notes["played"] = True
    only = ", hostiles_only = true" * ("hostiles only" in card.states)
    soldier.notes.setdefault("wish", -1)
    scene.said.add("objective open")
    toughness(scene, foe)
    effects = f'{{ do = "attack", hit = 7, mode = "explosion"{only} }}'
    scene.given(f"{soldier} holds:", name=card.name, effects=effects)
    die = (1, 10)[scene.suppose(MISS, "The attack scores 1 Hit.")] if scene.clause.mood != "can" else 0
    roll = f" and rolls {die} with cover die 6" if die and not (only and foe.kind == "target") else ""
    scene.act(soldier, f"plays {card} on {foe}{roll}", bool(only) or is_doubtful(scene, foe, None))


@when("action-card attack target()")
def card_attacks_them(scene: CardScene, card: Mention, targets: Phrase) -> None:
    if not (targets.plural and scene.all("target")):
        raise NotRead
    plays_a_card(scene, None, card, scene.all("target")[0])


@when(f"action-card attack {FOE}", f"soldier|team attack {FOE} with action-card")
def card_attacks(scene: CardScene, *pieces: Mention) -> None:
    who = pieces[0] if len(pieces) == 3 else None
    plays_a_card(scene, who, pieces[2] if who else pieces[0], pieces[1])


@when("action-card count target(every) as hostile()")
def treats_as_a_hostile(scene: CardScene, card: Mention, *_: Phrase) -> None:
    """It only says what the next step's reticles are of."""
    card.notes["played"] = True
    scene.said.add("targets as a card")


@when("soldier gain|score xp")
def earns_xp(scene: CardScene, soldier: Mention, xp: int) -> None:
    if "names" in scene.said or any(each.gone for each in scene.all("hostile")):
        raise NotRead
    hostile = scene.introduce(Phrase("hostile", "hostile", "a", states=("not marked",)), None)
    scene.assume(f"The XP is for eliminating {hostile}.")
    is_worth(scene, hostile, Phrase(count=xp))
    kills(scene, soldier, hostile, None)


@when("hostile die")
def dies(scene: CardScene, foe: Mention) -> None:
    kills(scene, None, foe, None)


@when("[soldier|team] complete|destroy objective")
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
    if "space" in hostile.notes or "marked" in hostile.states:
        raise NotRead
    scene.take_from_play(hostile)
    space = space_of(scene, place)
    hostile.notes |= {"drawn": False, "at": space, "one of many": False}
    if space == THE_OBJECTIVE:
        scene.said.add("objective open")
    scene.said.add("reinforces")
    scene.given("the Hostile deck starts with:", name=hostile.name, value=0, place=hostile.notes.get("place", ""))
    scene.say(f"{hostile} is drawn to reinforce {fixed_name(scene, space)}")


@when(
    *(
        f"[keyword(states owner)] add|move hostile {link} space(another states) [by keyword(states owner)]"
        for link in ("in", "to")
    ),
    "[keyword(states owner)] add|move hostile +elsewhere [by keyword(states owner)]",
    "[keyword(states owner)] add|move hostile outside objective [by keyword(states owner)]",
)
def is_placed_elsewhere(
    scene: CardScene, keyword: Phrase | None, hostile: Mention, where: object, by: Phrase | None
) -> None:
    keyword = keyword or by
    if (keyword and keyword.states) or (not keyword and not hostile.notes.get("drawn")):
        raise NotRead
    if isinstance(where, Phrase) and not (where.article == "another" or where.states in (("previous",), ("adjacent",))):
        raise NotRead
    if "reinforcement" in hostile.states or "not marked" in hostile.states:
        raise NotRead
    has_a_keyword(scene, hostile, Phrase("keyword"))
    scene.activate_first()


@when(*(f"[effect()] add|draw hostile {link} {PLACE}" for link in ("in", "to", "for")))
def is_added(scene: CardScene, effect: Phrase | None, hostile: Mention, place: Phrase) -> None:
    is_late = effect or "reinforcement" in hostile.states
    if (
        not is_late
        and space_of(scene, place) == THE_OBJECTIVE
        and (scene.clause.verb == "draw" or hostile.notes.get("drawn"))
    ):
        raise NotRead
    arrives(scene, hostile, place)


@when(
    *(f"hostile arrive|move {link} {PLACE} as hostile(states)" for link in ("in", "to")),
    f"hostile enter {PLACE} as hostile(states)",
)
def arrives_as(scene: CardScene, hostile: Mention, place: Phrase, what: Phrase) -> None:
    if what.states != ("reinforcement",):
        raise NotRead
    hostile.states.add("reinforcement")
    arrives(scene, hostile, place)


@when("hostile arrive", "- draw|add hostile")
def arrives_somewhere(scene: CardScene, hostile: Mention) -> None:
    if "reinforcement" not in hostile.states and not (hostile.notes.get("place") and scene.kind == "escape"):
        raise NotRead
    spaces = (Phrase("objective"), Phrase("space", number=2))
    arrives(
        scene,
        hostile,
        spaces[scene.suppose(*(f"{hostile} is drawn for {each}." for each in ("the Objective", "space 2")))],
    )


@when("[objective|team|soldier|activation] draw hostile [for objective]")
def is_drawn(scene: CardScene, _: Mention | None, hostile: Mention, __: Mention | None) -> None:
    if scene.kind == "escape" or "space" in hostile.notes or {"reinforcement", "not marked"} & hostile.states:
        raise NotRead
    scene.draw_on_activation(hostile)
    scene.activate_first()
