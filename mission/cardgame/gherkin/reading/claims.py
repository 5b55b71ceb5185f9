"""What clauses mean as Thens."""

from contextlib import suppress
from functools import partial

from mission.cardgame.gherkin.reading.attacks import MISS
from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.cardgame.gherkin.reading.places import PLACE, away_from, fixed_name, landmark, space_of
from mission.cardgame.gherkin.reading.positions import ANY, NUMBERS, whole
from mission.rulebook.checking.common_steps import NOT_SO
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import find
from mission.rulebook.checking.reading.parts import NotRead, Phrase, Statement
from mission.rulebook.checking.reading.scene import Mention

MEANINGS = Meanings()
then = partial(MEANINGS.of, "then")
MISSION = "mission|escape"
GROUP = "soldier|hostile|target(count bound only states facts among every)"
AMOUNTS = {**NUMBERS, "hit": "Hits", "explosion hit": "Hits"}
KINDS = {"soldier": "Soldier", "hostile": "Hostile", "target": "target"}
FILTERS = {"marked": "marked", "not marked": "unmarked", "drawn": "drawn", "objective hostile": "drawn"}
CONDITIONS = {  # For each kind, the manual's word for each state or verb.
    "soldier": {
        **dict.fromkeys(("exist", "present", "left", "standing"), "in play"),
        **{"downed": "Downed", "collapse": "Downed", "kia": "KIA", "removed": "Removed", "suppressed": "suppressed"},
    },
    "hostile": {
        **dict.fromkeys(("exist", "present", "left", "standing", "alive", "survive"), "in play"),
        **dict.fromkeys(("killed", "destroyed", "die"), "eliminated"),
        **{"marked": "marked", "suppressed": "suppressed", "drawn": "drawn", "arrive": "drawn"},
    },
    "target": {
        **dict.fromkeys(("present", "left", "standing", "alive", "survive"), "in play"),
        **dict.fromkeys(("killed", "destroyed", "collapse"), "destroyed"),
        "damaged": "damaged",
    },
}
STATES = "|".join(dict.fromkeys(state for some in CONDITIONS.values() for state in some))


def say(frame: str, step: str) -> None:
    MEANINGS.say("then", frame, step)


# The result.


@then(f"{MISSION} won|succeed|complete|win [because-of rule]", "team won|succeed|win [because-of rule]")
def succeeds(scene: CardScene, _: Mention, rule: str | None) -> None:
    scene.say(f"the mission succeeds{f' because of {rule}' if rule else ''}")


@then(f"{MISSION}|team lost|fail|lose [because-of rule]")
def fails(scene: CardScene, _: Mention, rule: str | None) -> None:
    scene.say(f"the mission fails{f' because of {rule}' if rule else ''}")


say(f"team win|complete {MISSION}", "the mission succeeds")
say(f"team lose|fail {MISSION}", "the mission fails")
for _frame in (
    f"{MISSION}|result be {{}}()",
    f"{MISSION} end in {{}}()",
    f"{MISSION} end as {{}}()",
    f"{MISSION} end with {{}}()",
):
    say(_frame.format("success"), "the mission succeeds")
    say(_frame.format("failure"), "the mission fails")
say("success() exist", "the mission succeeds")
say("failure() exist", "the mission fails")
say("team not over", "the mission is in progress")
say("check work|won|complete", "the mission succeeds")
say("check fail|lost", f"{NOT_SO}the mission succeeds")
say(f"{MISSION}|team continue", "the mission is in progress")
say(f"{MISSION} over|end", f"{NOT_SO}the mission is in progress")


@then("success|failure(count) exist")
def there_is_no(scene: CardScene, result: Phrase) -> None:
    if result.count != 0:
        raise NotRead
    scene.say(f"{NOT_SO}the mission {'succeeds' if result.kind == 'success' else 'fails'}")


@then("team escape")
def escapes(scene: CardScene, team: Mention) -> None:
    if scene.kind != "escape":
        raise NotRead
    succeeds(scene, team, None)


# The Objective and the timer.

say("objective inactive|complete", "the Objective is {verb}")
say("objective active", f"{NOT_SO}the Objective is inactive")
for _frame in (
    "objective have inactive-counter [+on-it]",
    "inactive-counter be|left in objective",
    "inactive-counter present|left|exist",
):
    say(_frame, "the Objective is inactive")
for _frame in ("inactive-counter removed [from objective]", "objective lose inactive-counter"):
    say(_frame, f"{NOT_SO}the Objective is inactive")
say("objective destroyed", "every target is destroyed")
say("inactive-counter come-off", f"{NOT_SO}the Objective is inactive")
say("objective keep inactive-counter", "the Objective is inactive")
say("team complete objective", "the Objective is complete")
say("objective clear|empty", "0 Hostiles are in the Objective")
say("mission-card clear|empty", "0 Hostiles are in the Mission")
say("timer fall by number", "the timer is {1} lower")
say("timer unchanged", "the timer is 0 lower")
say("timer tick", "the timer is 1 lower")
say("timer expire", "the timer shows 0")


@then("objective have inactive-counter(count) [+on-it]")
def has_no_counter(scene: CardScene, _: Mention, counter: Phrase, __: bool) -> None:
    if counter.count != 0:
        raise NotRead
    scene.say(f"{NOT_SO}the Objective is inactive")


@then(
    "timer be|show|enter number|turn(count only) [+left]",
    "timer be in number(count)",
    "timer have number|turn(count only) [+left] [+on-it]",
    "timer fall|tick|move to number(count)",
    "mission|team have turn(count only) +left",
)
def timer_shows(scene: CardScene, _: Mention, turns: Phrase, *__: bool) -> None:
    scene.say(f"the timer shows {whole(turns)}")


@then("turn(count only) left [in timer]")
def turns_left(scene: CardScene, turns: Phrase, _: Mention | None) -> None:
    scene.say(f"the timer shows {whole(turns)}")


# Groups, which are counted as play has left them.


def _count(scene: CardScene, group: Phrase, condition: str) -> None:
    """Raises NotRead for a group that is better read piece by piece, such as "the soldier"."""
    every = group.article == "every" or (group.article == "the" and group.plural)
    if group.kind == "hostile" and {"drawn", "objective hostile"} & {*group.states, condition}:
        with suppress(NotRead):
            scene.activate_first()
    if group.among:
        among = group.among
        if among.extras() - {"states", "count"} or group.states:
            raise NotRead
        if among.count is not None or among.article == "they":
            pieces = find(scene, among, *KINDS)
            if len(pieces) != len(scene.all(pieces[0].kind)):
                raise NotRead
            among = Phrase(pieces[0].kind)
        group = group._replace(kind=among.kind, states=among.states)
    states = [*group.states, *(_as_state(fact) for fact in group.facts)]
    states = [state for state in states if CONDITIONS[group.kind].get(state) != "in play" or condition[:3] != "in "]
    if len(states) > 1 or (states and (states[0] not in FILTERS or group.kind != "hostile")):
        raise NotRead
    only = FILTERS[states[0]] if states else ""
    draws = "activates" in scene.said or scene.kind == "escape"
    if states == ["objective hostile"] and not draws:
        only = "marked"
    elif "drawn" in (only, condition) and not (draws or scene.said & {"names", "reinforces"}):
        raise NotRead("No When draws a Hostile.")
    if condition == "eliminated" and "earlier kills" in scene.said and not every:
        raise NotRead("Say how many are left.")
    negated = scene.clause.negated
    if every and group.count is None and not (only == "drawn" and condition in ("drawn", "in play")):
        if negated and group.article == "every":
            raise NotRead("Say how many it is true of.")
        how_many = "0" if negated else "every"
    elif every and group.count and not negated and not group.bound:  # "All 3" says two things.
        noun = f"{only} {KINDS[group.kind]}".strip()
        scene.say(f"every {noun} is {condition}")
        how_many = str(whole(group))
    elif group.count is not None and not (every or negated or group.article):
        how_many = f"{group.bound} {whole(group)}".strip()
    elif group.count is None and (group.article in ("", "a", "any") or every):
        if negated and group.article == "a" and scene.clause.verb != "exist":
            raise NotRead
        how_many = "0" if negated else "at least 1"
    else:
        raise NotRead
    if group.only and group.count is None:
        raise NotRead
    several = how_many.split()[-1] not in ("1", "every")
    scene.say(f"{how_many} {f'{only} {KINDS[group.kind]}'.strip()}{'s are' if several else ' is'} {condition}")


def _as_state(fact: Statement) -> str:
    if fact.links or fact.manners or fact.mood or (fact.object and fact.subject):
        raise NotRead
    return f"{'not ' * fact.negated}{'drawn' if fact.verb == 'draw' else fact.verb}"


@then(f"{GROUP} {STATES} [+left]", f"{GROUP} not {STATES} [+left]")
def so_many_are(scene: CardScene, group: Phrase, _: bool) -> None:
    clause = scene.clause
    kind = group.kind
    if clause.verb not in CONDITIONS[kind]:
        raise NotRead
    condition = CONDITIONS[kind][clause.verb]
    if clause.negated and clause.verb == "marked":
        scene.clause, condition = clause._replace(negated=False), "unmarked"
    _count(scene, group, condition)


@then(f"{GROUP} be|left|arrive in {PLACE}", f"{GROUP} not be|left|arrive in {PLACE}")
def so_many_are_in(scene: CardScene, group: Phrase, place: Phrase) -> None:
    _count(scene, group, f"in {fixed_name(scene, space_of(scene, place))}")


@then(
    *(f"{PLACE} {no}have {GROUP} [+on-it] [+left]" for no in ("", "not ")),
)
def holds_so_many(scene: CardScene, place: Phrase, group: Phrase, _: bool, left: bool) -> None:
    if group.kind == "target" and not left:
        raise NotRead
    so_many_are_in(scene, group, place)


@then(*(f"- {no}add {GROUP} {link} {PLACE}" for no in ("", "not ") for link in ("in", "to")))
def so_many_are_placed(scene: CardScene, group: Phrase, place: Phrase) -> None:
    if group.kind == "hostile":
        group = group._replace(states=(*(each for each in group.states if each != "objective hostile"), "drawn"))
    so_many_are_in(scene, group, place)


@then(f"- add {GROUP}", f"- not add {GROUP}")
def so_many_come(scene: CardScene, group: Phrase) -> None:
    if group.kind != "hostile":
        raise NotRead
    _count(scene, group, "drawn")


@then("hostile be with soldier", "- add hostile with soldier")
def is_with(scene: CardScene, hostile: Mention, soldier: Mention) -> None:
    if "space" not in soldier.notes or scene.has_acted(soldier):
        raise NotRead
    scene.say(f"{hostile} is in {fixed_name(scene, soldier.notes['space'])}")


@then(
    "score(count) exist",
    "- give|score|gain score(count)",
    *(
        f"{who} {verbs} score(count)"
        for who, verbs in (("team", "have|gain|score"), ("mission|result", "have|give|score"))
    ),
)
def keeps_score(scene: CardScene, *slots: Mention | Phrase) -> None:
    """Only a crossover Objective counts points. Any number of them but 0 is the tabletop's question."""
    score = slots[-1]
    if not isinstance(score, Phrase) or score.count or not (scene.started or scene.kind):
        raise NotRead
    scene.say(f"{NOT_SO * (score.count == 0)}a score is kept")


@then(f"team be in {PLACE}")
def team_is_in(scene: CardScene, _: Mention, place: Phrase) -> None:
    scene.say(f"every Soldier is in {fixed_name(scene, space_of(scene, place))}")


@then(*(f"{GROUP} {no}have|gain|take mark(count) [+on-it] [+each]" for no in ("", "not ")))
def so_many_are_marked(scene: CardScene, group: Phrase, mark: Phrase, *_: bool) -> None:
    if group.kind != "hostile" or mark.count not in (None, 0, 1):
        raise NotRead
    scene.clause = scene.clause._replace(verb="marked", negated=scene.clause.negated != (mark.count == 0))
    so_many_are(scene, group, False)


# Single pieces.


@then("hostile have|gain|take|keep mark(count) [+on-it]")
def has_a_mark(scene: CardScene, hostile: Mention, mark: Phrase, _: bool) -> None:
    if mark.count not in (None, 0, 1):
        raise NotRead
    scene.say(f"{hostile} is {'not ' * (mark.count == 0)}marked")


@then("hostile be hostile(states)")
def is_a_kind_of_hostile(scene: CardScene, hostile: Mention, what: Phrase) -> None:
    if what.article != "a" or what.states not in (("objective hostile",), ("marked",), ("not marked",)):
        raise NotRead
    scene.say(f"{hostile} is {'not ' * (what.states == ('not marked',))}marked")


@then("mark(count) exist|present|left", "- add mark(count)")
def so_many_marks(scene: CardScene, marks: Phrase) -> None:
    scene.say(f"{whole(marks)} Hostiles are marked")


@then("target(only states order number piece) destroyed|damaged")
def only_that_target(scene: CardScene, target: Phrase) -> None:
    if not target.only or target.plural:
        raise NotRead
    [piece] = find(scene, target._replace(only=False))
    scene.say(f"{piece} is destroyed" if scene.clause.verb == "destroyed" else f"{NOT_SO}{piece} has 0 Hits")
    scene.say(f"1 target is {scene.clause.verb}")


def _spills(scene: CardScene, spills: bool) -> None:
    attacked = [each for each in scene.all("target") if "attacked" in each.states]
    if not attacked or attacked == scene.all("target") or not all(each.gone for each in attacked):
        raise NotRead("No attack has Hits to spare and another target to pass them to.")
    scene.say(f"{'more than' if spills else 'at most'} {len(attacked)} targets are damaged")


@then(*(f"spare-hit|hit(count) {no}spill [to target(order states another every)]" for no in ("", "not ")))
def hits_spill(scene: CardScene, hits: Phrase, onto: Phrase | None) -> None:
    if hits.count or (onto and (onto.order == 1 or set(onto.states) - {"next"})):
        raise NotRead
    _spills(scene, scene.clause.negated == (hits.count == 0))


@then("spare-hit() lost", "- waste|lose spare-hit()")
def hits_are_lost(scene: CardScene, _: Phrase) -> None:
    _spills(scene, False)


@then("soldier|hostile be outside objective")
def is_outside(scene: CardScene, piece: Mention, _: Mention) -> None:
    scene.say(f"{piece} is not in the Objective")


@then("- need hit(count) [+to-destroy]")
def are_needed(scene: CardScene, hits: Phrase, to_destroy: bool) -> None:
    needs_hits(scene, find(scene, Phrase("target", "target", "the"))[0], hits, to_destroy)


@then("target damaged")
def target_is_damaged(scene: CardScene, target: Mention) -> None:
    scene.say(f"{NOT_SO}{target} has 0 Hits")


@then("soldier damaged")
def soldier_is_wounded(scene: CardScene, soldier: Mention) -> None:
    scene.say(f"{NOT_SO}{soldier} has 0 Wounds")


@then("soldier killed|die|alive|survive")
def lives_or_dies(scene: CardScene, soldier: Mention) -> None:
    """A Downed Soldier is alive by the rules, which someone who has not read them may not mean."""
    dies = scene.clause.verb in ("killed", "die")
    if not soldier.notes.get("listed") and scene.suppose("Only a KIA Soldier is dead.", "A Downed Soldier is dead."):
        return scene.say(f"{soldier} is {'not ' * (not dies)}Downed")
    return scene.say(f"{soldier} is {'dead' if dies else 'alive'}")


@then("soldier not downed", "soldier downed")
def is_downed(scene: CardScene, soldier: Mention) -> None:
    scene.say(f"{soldier} is {'not ' * scene.clause.negated}Downed")


@then(f"soldier|hostile|target {STATES} [+from-play]")
def is_in_condition(scene: CardScene, piece: Mention, _: bool) -> None:
    condition = CONDITIONS[piece.kind].get(scene.clause.verb, "drawn")
    if condition == "drawn":
        raise NotRead
    scene.say(f"{piece} is {condition}")


say("hostile removed [+from-play]", "{0} is gone")
say("soldier|hostile unmoved", "{0} has not moved")
say("soldier|hostile move", f"{NOT_SO}{{0}} has not moved")


@then(
    f"soldier|hostile be|left in {PLACE}",
    f"soldier|hostile move to {PLACE}",
    f"soldier|hostile enter {PLACE}",
    *(f"- add hostile {link} {PLACE}" for link in ("in", "to")),
)
def is_in(scene: CardScene, piece: Mention, place: Phrase) -> None:
    scene.say(f"{piece} is in {fixed_name(scene, space_of(scene, place))}")


@then(f"soldier|hostile be next-to objective|mission-card{ANY}", f"- add hostile next-to objective|mission-card{ANY}")
def is_next_to(scene: CardScene, piece: Mention, other: Phrase) -> None:
    scene.say(f"{piece} is in {fixed_name(scene, away_from(landmark(scene, other), 1))}")


@then(
    "soldier have|keep health|wound|action|xp|suppress(count only) [+left]",
    "soldier fall to health|action|xp(count)",
    "target have|take hit|explosion-hit(count only) [+on-it]",
)
def has_number(scene: CardScene, piece: Mention, amount: Phrase, *_: bool) -> None:
    if (
        scene.clause.verb == "take"
        and not scene.clause.past
        and (piece.notes.get("hits") or sum(" attacks " in step.text for step in scene.steps) > 1)
    ):
        raise NotRead("Say how many Hits it has taken in all.")
    scene.unless_said(piece, amount.kind)
    if amount.kind == "xp":
        scene.unless_valued()
    scene.say(f"{piece} has {whole(amount)} {AMOUNTS[amount.kind]}")


@then(
    "target need hit|explosion-hit(count only) [+to-destroy]",
    "target have hit(count only) +left",
    "target have hit(count only) +to-go",
)
def needs_hits(scene: CardScene, target: Mention, hits: Phrase, _: bool) -> None:
    scene.say(f"{target} has {whole(hits)} Hits to go")


@then("soldier|team gain|lose|spend|take health|wound|action|xp|suppress(count only)")
def changes(scene: CardScene, who: Mention, amount: Phrase) -> None:
    verb = scene.clause.verb
    if (verb == "take" and amount.kind not in ("wound", "suppress")) or (
        who.kind == "team" and scene.all("soldier")[1:]
    ):
        raise NotRead
    soldier = who if who.kind == "soldier" else scene.anyone()
    if amount.kind == "xp" and verb == "gain" and whole(amount):
        scene.unless_valued()
    scene.say(
        f"{soldier} has {'gained' if verb in ('gain', 'take') else 'lost'} {whole(amount)} {AMOUNTS[amount.kind]}"
    )


@then("soldier keep health|wound|action|xp|suppress()")
def keeps(scene: CardScene, soldier: Mention, amount: Phrase) -> None:
    for way in ("gained", "lost"):
        scene.say(f"{soldier} has {way} 0 {AMOUNTS[amount.kind]}")


@then(*(f"hostile(states every) drawn {link} row(number)" for link in ("with", "from", "in", "for")))
def drawn_from_row(scene: CardScene, group: Phrase, row: Phrase) -> None:
    if row.number is None or set(group.states) - {"objective hostile"} or "row" not in scene.the("team").notes:
        raise NotRead
    scene.activate_first()
    scene.say(f"the Objective's Hostiles were drawn from row {row.number}")


@then(
    "target|objective|space|hostile(every) have|be reticle(count)",
    "target(every) be hostile(facts)",
)
def count_as_reticles(scene: CardScene, what: Phrase, reticles: Phrase) -> None:
    """Against an Action card, each standing target is one reticle (OBJ-12)."""
    if reticles.kind == "hostile":
        fact = reticles.facts[0] if len(reticles.facts) == 1 else None
        if not fact or fact.verb != "have" or fact.negated or fact.manners or not fact.object:
            raise NotRead
        reticles = fact.object
    is_the_card = "targets as a card" in scene.said and what.article in ("the", "that") and not what.plural
    if reticles.kind != "reticle" or reticles.extras() != {"count"} or not scene.all("target"):
        raise NotRead
    if not (is_the_card or what.kind == "objective" or (what.kind == "target" and what.plural)):
        raise NotRead
    if scene.all("action card") and MISS in scene.choices and not scene.instead:
        scene.choices.pop(MISS)  # The claim is about the moment of the attack.
    scene.say(f"{whole(reticles)} targets are left standing")


@then("soldier|team spend nothing()", "soldier|team not spend nothing()", "activation|objective cost nothing()")
def costs_nothing(scene: CardScene, who: Mention, nothing: Phrase) -> None:
    if scene.clause.negated != (nothing.word == "anything"):
        raise NotRead
    activation_costs(scene, who)


@then("- spend|lose action|xp(count only)")
def is_spent(scene: CardScene, amount: Phrase) -> None:
    changes(scene, scene.the("team"), amount)


@then("activation|objective cost action|xp(count only)", "activation free")
def activation_costs(scene: CardScene, _: Mention, *price: Phrase) -> None:
    whens = [step for step in scene.steps if step.keyword == "when"]
    if len(whens) != 1 or not whens[0].text.endswith(" activates the Objective") or whens[0].text[0] != '"':
        raise NotRead
    for amount in price or (Phrase("action", count=0), Phrase("xp", count=0)):
        who = whens[0].text.removesuffix(" activates the Objective")
        scene.say(f"{who} has lost {whole(amount)} {AMOUNTS[amount.kind]}")
