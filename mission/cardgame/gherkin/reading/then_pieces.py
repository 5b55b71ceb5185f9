"""What Thens say of one Soldier or Hostile."""

import re
from functools import partial

from mission.cardgame.gherkin.reading.attacks import toughness
from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.cardgame.gherkin.reading.naming import WARDS
from mission.cardgame.gherkin.reading.places import PLACE, away_from, fixed_name, landmark, space_of
from mission.cardgame.gherkin.reading.route_ends import is_outermost
from mission.cardgame.gherkin.reading.slots import ANY, CONDITIONS, NUMBERS, STATES
from mission.cardgame.gherkin.reading.then_targets import check_one_attack
from mission.rulebook.checking.common_steps import NOT_SO
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.parts import NotRead, Phrase, whole
from mission.rulebook.checking.reading.scene import Mention

MEANINGS = Meanings()
then = partial(MEANINGS.of, "then")
AMOUNTS = {**NUMBERS, "hit": "Hits", "explosion hit": "Hits"}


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


@then("soldier|hostile be outside objective")
def is_outside(scene: CardScene, piece: Mention, _: Mention) -> None:
    scene.say(f"{piece} is not in the Objective")


@then("soldier home")
def is_home(scene: CardScene, soldier: Mention) -> None:
    if scene.kind != "escape" or "home" not in scene.text:
        raise NotRead
    scene.say(f"{soldier} is in the Mission")


@then("soldier go-in")
def has_gone_in(scene: CardScene, soldier: Mention) -> None:
    if not any(step.text.endswith(f"{soldier} moves to the Objective") for step in scene.steps):
        raise NotRead
    scene.say(f"{soldier} is in the Objective")


@then(*(f"- add|give mark() {link} hostile" for link in ("in", "to")))
def a_mark_goes_on(scene: CardScene, mark: Phrase, hostile: Mention) -> None:
    has_a_mark(scene, hostile, mark, False)


@then("soldier removed [+from-play]")
def is_removed(scene: CardScene, soldier: Mention, _: bool) -> None:
    leaves = scene.suppose("'Removed' means by choice, as in the rules.", "'Removed' means out of play.")
    scene.say(f"{soldier} is {'not in play' if leaves else 'Removed'}")


@then("soldier damaged")
def soldier_is_wounded(scene: CardScene, soldier: Mention) -> None:
    scene.say(f"{NOT_SO}{soldier} has 0 Wounds")


@then("soldier killed|die|alive|survive")
def lives_or_dies(scene: CardScene, soldier: Mention) -> None:
    """A Downed Soldier is alive by the rules, which someone who has not read them may not mean."""
    dies = scene.clause.verb in ("killed", "die")
    if dies and not re.search("(?i)kill|dead|die|slain|eliminat", scene.text):
        raise NotRead  # A Hostile who is "down" is dead, but a Soldier is Downed.
    if soldier.notes.get("said dead") or soldier.word in WARDS:
        return scene.say(f"{soldier} is {'not ' * (not dies)}Downed")
    if not soldier.notes.get("listed") and scene.suppose("Only a KIA Soldier is dead.", "A Downed Soldier is dead."):
        return scene.say(f"{soldier} is {'not ' * (not dies)}Downed")
    return scene.say(f"{soldier} is {'dead' if dies else 'alive'}")


@then("soldier downed +only", "soldier not downed +only")
def is_only_downed(scene: CardScene, soldier: Mention, _: bool) -> None:
    scene.say(f"{soldier} is Downed")
    scene.say(f"{soldier} is {'not ' * (not scene.clause.negated)}KIA")


@then("soldier not downed|collapse", "soldier downed|collapse")
def is_downed(scene: CardScene, soldier: Mention) -> None:
    if scene.kind == "escape" and soldier.gone:
        if re.search("(?i)kia|killed in action", scene.text):
            return  # In "KIA rather than Downed", and in the reverse, it is the word "KIA" that decides.
        raise NotRead("A Soldier who is Downed in an Escape is KIA, so this could mean two things. Ask about 'KIA'.")
    scene.say(f"{soldier} is {'not ' * scene.clause.negated}Downed")


@then(f"soldier|hostile|target {STATES} [+from-play]")
def is_in_condition(scene: CardScene, piece: Mention, _: bool) -> None:
    if scene.clause.dummy:  # "It is Ada" answers a question, and does not say that she is in play.
        return is_outermost(scene, piece, scene.outermost * (piece.kind == "soldier"))
    if piece.notes.get("said dead") and scene.clause.verb == "kia":
        raise NotRead("Say in the When whether the Soldier is Downed.")
    condition = CONDITIONS[piece.kind].get(scene.clause.verb, "drawn")
    if condition in ("drawn", "Downed"):
        raise NotRead
    return scene.say(f"{piece} is {condition}")


MEANINGS.say("then", "hostile removed [+from-play]", "{0} is gone")


MEANINGS.say("then", "soldier|hostile unmoved", "{0} has not moved")


MEANINGS.say("then", "soldier|hostile move", f"{NOT_SO}{{0}} has not moved")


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


@then(f"soldier|hostile be space(count only) from objective|mission-card{ANY}")
def is_away_from(scene: CardScene, piece: Mention, spaces: Phrase, other: Phrase) -> None:
    scene.say(f"{piece} is in {fixed_name(scene, away_from(landmark(scene, other), whole(spaces)))}")


@then("soldier|hostile be space(count only) +away")
def is_away(scene: CardScene, piece: Mention, spaces: Phrase, _: bool) -> None:
    if scene.kind == "escape" or scene.last_place.kind != "objective":
        raise NotRead
    is_away_from(scene, piece, spaces, Phrase("objective"))


@then(
    "soldier have|keep health|wound|action|xp|suppress(count only) [+left]",
    "soldier fall to health|action|xp(count)",
    "target have|take hit|explosion-hit(count only) [+on-it]",
)
def has_number(scene: CardScene, piece: Mention, amount: Phrase, *_: bool) -> None:
    if scene.clause.verb == "take" and not scene.clause.past:
        check_one_attack(scene, piece)
    if piece.kind == "target" and piece.notes.get("hits", 0) > toughness(scene, piece) <= whole(amount):
        raise NotRead("It is hit more often than it needs to be. Ask whether it is destroyed.")
    scene.unless_said(piece, amount.kind)
    if amount.kind == "xp":
        scene.unless_valued()
    scene.say(f"{piece} has {whole(amount)} {AMOUNTS[amount.kind]}")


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


@then("xp(count) belong|move to soldier", "- give xp(count) to soldier")
def goes_to(scene: CardScene, xp: Phrase, soldier: Mention) -> None:
    if xp.count is not None:
        scene.clause = scene.clause._replace(verb="gain")
        return changes(scene, soldier, xp)
    return scene.say(f"{NOT_SO}{soldier} has gained 0 XP")


@then(*(f"xp() {no}belong|move to team" for no in ("", "not ")), *(f"- {no}share xp(count)" for no in ("", "not ")))
def is_shared(scene: CardScene, xp: Phrase, *_: Mention) -> None:
    idle = [each for each in scene.all("soldier") if not scene.has_acted(each)]
    if not idle or idle == scene.all("soldier") or xp.count:
        raise NotRead("Say which Soldier earns the XP, and who else is in the team.")
    scene.say(f"{NOT_SO * (not scene.clause.negated and xp.count is None)}{idle[0]} has gained 0 XP")


@then("soldier keep health|wound|action|xp|suppress(every owner among)")
def keeps(scene: CardScene, soldier: Mention, amount: Phrase) -> None:
    amount = amount.among or amount
    if amount.count or (amount.owner and amount.owner.article not in ("he", "I", "they")):
        raise NotRead
    for way in ("gained", "lost"):
        scene.say(f"{soldier} has {way} 0 {AMOUNTS[amount.kind]}")


@then(
    "[soldier|team] spend|lose nothing()",
    "[soldier|team] not spend|lose nothing()",
    "activation|objective cost nothing()",
    "activation|objective not cost nothing()",
)
def costs_nothing(scene: CardScene, who: Mention | None, nothing: Phrase) -> None:
    if scene.clause.negated != (nothing.word == "anything"):
        raise NotRead
    activation_costs(scene, who)


@then(
    "soldier|team spend price|activate-cost(count)",
    "- spend price|activate-cost(count)",
    "price|activate-cost(count) exist",
)
def pays_no_price(scene: CardScene, *slots: Mention | Phrase) -> None:
    price = slots[-1]
    if not isinstance(price, Phrase) or price.count != 0:
        raise NotRead("Say how many Actions or how much XP.")
    activation_costs(scene, scene.the("activation"))


MEANINGS.say("then", "- add hostile", "{0} is in play")


@then("- spend|lose action|xp(count only)")
def is_spent(scene: CardScene, amount: Phrase) -> None:
    changes(scene, scene.the("team"), amount)


@then(
    "activation|objective cost action|xp(count only)",
    "activation spend|use|take action|xp(count only)",
    "activation free",
)
def activation_costs(scene: CardScene, _: Mention | None, *price: Phrase) -> None:
    whens = [step for step in scene.steps if step.keyword == "when"]
    if len(whens) != 1 or not whens[0].text.endswith(" activates the Objective") or whens[0].text[0] != '"':
        raise NotRead
    for amount in price or (Phrase("action", count=0), Phrase("xp", count=0)):
        who = whens[0].text.removesuffix(" activates the Objective")
        scene.say(f"{who} has lost {whole(amount)} {AMOUNTS[amount.kind]}")


@then("soldier be|left in mission")
def is_in_the_mission(scene: CardScene, soldier: Mention, _: Mention) -> None:
    """With a capital, it is the Mission card, which an earlier frame has taken."""
    may_be_the_card = scene.kind == "escape" and any("at" in each.notes for each in scene.all("soldier"))
    if may_be_the_card and scene.suppose("'In the mission' means in play.", "'In the mission' means on its card."):
        return scene.say(f"{soldier} is in the Mission")
    return scene.say(f"{soldier} is in play")


@then("soldier gain|score nothing()")
def gains_nothing(scene: CardScene, soldier: Mention, nothing: Phrase) -> None:
    if nothing.word != "nothing":
        raise NotRead
    scene.say(f"{soldier} has gained 0 XP")


@then("- kill hostile +must")
def must_be_killed(scene: CardScene, hostile: Mention, _: bool) -> None:
    """An Eliminate Hostiles Objective needs each marked Hostile gone, and one that stands in it."""
    if scene.kind != "eliminate" or hostile.gone or "marked" not in hostile.states:
        raise NotRead
    scene.say(f"{hostile} is marked")
