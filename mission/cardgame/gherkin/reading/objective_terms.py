"""What steps say of the terms printed on the Objective: its price, its Hostile value and its other conditions."""

import re
from functools import partial

from cards.kinds import ObjectiveCard
from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.cardgame.gherkin.reading.unsaid import ROWS_AWAY
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import find
from mission.rulebook.checking.reading.parts import NotRead, Phrase, Statement, whole
from mission.rulebook.checking.reading.scene import Mention

MEANINGS = Meanings()
given, then = partial(MEANINGS.of, "given"), partial(MEANINGS.of, "then")
PRICES = {"action": ("actions", "Actions"), "xp": ("xp", "XP"), "card": ("support", "cards")}  # The field and the word.
PRICE = f"{'|'.join(PRICES)}|number(count)"
ROW = "row(number states owner)"
FALLS = ("die", "kill", "killed", "down", "downed", "collapse", "kia")


def _price(scene: CardScene, price: Phrase) -> None:
    kind, count = price.kind, whole(price)
    if kind not in PRICES:
        kind = ("action", "xp")[scene.suppose(*(f"It costs {count} {each} to activate." for each in ("Actions", "XP")))]
    scene.the("objective").notes["price"] = (kind, count)
    scene.given("the Objective has:", pay=f"{PRICES[kind][0]} = {count}")


def _give(scene: CardScene, soldier: Mention, kind: str, count: int) -> None:
    soldier.notes[kind] = count
    scene.given(f"{soldier} {'holds' if kind == 'card' else 'has'} {count} {PRICES[kind][1]}")


def can_afford(scene: CardScene, soldier: Mention) -> None:
    """Makes sure that no verdict rests on what an unnamed Soldier has to pay with."""
    kind, count = scene.the("objective").notes.get("price", ("", 0))
    if count and kind not in soldier.notes and not soldier.notes.get("listed"):
        amounts = [max(count, 2 * (kind == "action")), count + 3, *[0] * bool(scene.clause.mood)]
        _give(scene, soldier, kind, amounts[scene.suppose(*(f"{soldier} has {n} {PRICES[kind][1]}." for n in amounts))])


@given(f"activate-cost|price(owner) be {PRICE}")
def price_is(scene: CardScene, cost: Phrase, price: Phrase) -> None:
    if cost.owner:
        find(scene, cost.owner, "objective")
    _price(scene, price)


@given(f"objective cost|need {PRICE} +to-activate", f"activation cost|need {PRICE}")
def costs(scene: CardScene, _: Mention, price: Phrase, *__: bool) -> None:
    _price(scene, price)


@given("objective have activate-cost|price(count facts) [+on-it]")
def has_a_price(scene: CardScene, _: Mention, cost: Phrase, __: bool) -> None:
    if not cost.facts:
        return _price(scene, cost._replace(count=1 if cost.count is None else cost.count)) if cost.count != 0 else None
    fact = cost.facts[0] if len(cost.facts) == 1 and cost.count is None else None
    price = fact.object if fact and fact.verb == "have" and not (fact.manners or fact.negated) else None
    if price is None or price.kind not in PRICES or price.extras() != {"count"}:
        raise NotRead
    return _price(scene, price)


def _the_price(scene: CardScene) -> tuple[str, int]:
    if "price" not in scene.the("objective").notes:
        raise NotRead("Say what it costs to activate the Objective.")
    kind, count = scene.the("objective").notes["price"]
    return kind, count


@given(
    *(f"soldier {how} spend {what}" for how in ("can", "not can") for what in ("activate-cost|price()", "objective"))
)
def is_able_to_pay(scene: CardScene, soldier: Mention, _: object) -> None:
    kind, count = _the_price(scene)
    if kind in soldier.notes:
        raise NotRead
    _give(scene, soldier, kind, 0 if scene.clause.negated else count + 1)


@MEANINGS.of("when", "soldier|team spend activate-cost|price()")
def pays_first(scene: CardScene, *_: object) -> None:
    """The price is paid by activating."""
    _the_price(scene)
    if not re.search(r"\bactivates\b", scene.text):
        raise NotRead


@given("soldier have card +in-hand")
def holds_cards(scene: CardScene, soldier: Mention, count: int, _: bool) -> None:
    _give(scene, soldier, "card", count)


@then("[soldier|team] spend activate-cost|price() [+must]")
def pays_the_price(scene: CardScene, who: Mention | None, *_: object) -> None:
    kind, count = _the_price(scene)
    soldier = who if who and who.kind == "soldier" else scene.anyone()
    scene.say(f"{soldier} has lost {count} {PRICES[kind][1]}")


@then("soldier have card [+in-hand] [+left]", "soldier waste|spend|lose card")
def has_cards(scene: CardScene, soldier: Mention, count: int, *_: bool) -> None:
    if "card" not in soldier.notes and not soldier.notes.get("listed"):
        raise NotRead("Say in a Given how many cards are in hand.")
    scene.say(f"{soldier} has {'lost ' * (scene.clause.verb != 'have')}{count} cards")


@given("team be in row(number states)", "team have row(number states)", "team fall|rise|move to row(number states)")
def is_on_row(scene: CardScene, team: Mention, row: Phrase) -> None:
    if row.number is None or set(row.states) - {"current"}:
        raise NotRead
    team.notes["row"] = row.number


@given("team have resource [+left]")
def has_resources(scene: CardScene, team: Mention, resources: int, _: bool) -> None:
    team.notes["row"] = ObjectiveCard(id="", name="").row(resources) + 1


@given("row(states) be number")
def row_is(scene: CardScene, row: Phrase, number: int) -> None:
    is_on_row(scene, scene.the("team"), row._replace(number=number))


@given("team start in row(number)")
def started_on_row(scene: CardScene, team: Mention, row: Phrase) -> None:
    if row.number is None:
        raise NotRead
    team.notes.setdefault("row", row.number)
    team.notes["first row"] = row.number


@given("objective have hostile-value")
def hostile_value(scene: CardScene, objective: Mention, value: int) -> None:
    objective.notes["hostile value"] = value
    scene.given("the Objective has:", hostile_value=value)


@given(*(f"objective have hostile-value {link} {ROW}" for link in ("in", "for")))
def value_on_a_row(scene: CardScene, objective: Mention, value: int, row: Phrase) -> None:
    which = row.number or (row.states[0] if len(row.states) == 1 else "current" * (not row.states))
    if row.owner or not (row.number or which in ROWS_AWAY):
        raise NotRead
    objective.notes["values"] = (*objective.notes.get("values", ()), (which, value))


@given(*(f"hostile-value(owner) be number {link} {ROW}" for link in ("in", "for")))
def value_is(scene: CardScene, what: Phrase, value: int, row: Phrase) -> None:
    value_on_a_row(scene, find(scene, what.owner, "objective")[0] if what.owner else scene.the("objective"), value, row)


@given(f"{ROW} have|give|show|say|need hostile-value|value")
def row_gives(scene: CardScene, row: Phrase, value: int) -> None:
    value_on_a_row(scene, scene.the("objective"), value, row)


@then(*(f"hostile(states every) drawn {link} {ROW}" for link in ("with", "from", "in", "for")))
def drawn_from_row(scene: CardScene, group: Phrase, row: Phrase) -> None:
    notes = scene.the("team").notes
    if row.states == ("current",) and not row.number and "row" not in notes:
        scene.assume("The team is on row 2.")
        notes["row"] = 2
    number = row.number or notes.get({"current": "row", "starting": "first row"}.get(" ".join(row.states), ""))
    if not number or row.owner or set(group.states) - {"objective hostile"} or "row" not in notes:
        raise NotRead
    scene.activate_first()
    scene.say(f"the Objective's Hostiles were drawn from row {number}")


@then(f"- use|spend {ROW}", f"{ROW} use")
def row_is_used(scene: CardScene, row: Phrase) -> None:
    drawn_from_row(scene, Phrase("hostile"), row)


@then(*(f"hostile(states) drawn {link} hostile-value|value" for link in ("toward", "to", "for", "with")))
def drawn_to_value(scene: CardScene, group: Phrase, value: int) -> None:
    if set(group.states) - {"objective hostile"} or not group.plural:
        raise NotRead
    scene.activate_first()
    scene.say(f"the Objective's Hostiles were drawn to value {value}")


@then("- use|spend hostile-value")
def value_is_used(scene: CardScene, value: int) -> None:
    drawn_to_value(scene, Phrase("hostile", plural=True), value)


@given(*(f"mission|team fail|lost|lose {link} clause(facts)" for link in ("if", "after")))
def fails_if(scene: CardScene, _: Mention, condition: Phrase) -> None:
    fact = condition.facts[0]
    who = fact.object if fact.subject is None else fact.subject
    if len(condition.facts) > 1 or not who or fact.verb not in FALLS or fact.negated or fact.links or fact.mood:
        raise NotRead
    if (fact.subject and fact.object) or fact.manners or who.order or who.plural or who.article == "every":
        raise NotRead
    is_anyone = who.kind == who.word == "soldier" and who.article in ("a", "any") and not who.extras()
    if who.count is not None or (fact.verb not in ("down", "downed", "collapse") and is_anyone):
        raise NotRead
    scene.the("mission").notes["ward"] = 0 if is_anyone else scene.place_of(find(scene, who, "soldier")[0])


@given("soldier survive|alive +must", "soldier not downed|killed|die +must")
def must_survive(scene: CardScene, soldier: Mention, _: bool) -> None:
    if scene.applied > 1:
        raise NotRead
    scene.the("mission").notes["ward"] = scene.place_of(soldier)


@given("mission|objective have failure-condition(another facts) [+on-it]")
def has_a_way_to_fail(scene: CardScene, owner: Mention, condition: Phrase, _: bool) -> None:
    if condition.facts:
        said = condition.facts[0].object if [each.verb for each in condition.facts] == ["say"] else None
        if said is None or condition.word == "condition":
            raise NotRead
        return fails_if(scene, owner, said)
    if condition.word == "condition":
        raise NotRead
    scene.assume("The failure condition is that a hostage must not be Downed.")
    scene.the("mission").notes["ward"] = scene.place_of(scene.introduce(Phrase("soldier", "hostage"), None))
    return scene.said.add("some failure")


def _is_about_standing(fact: Statement) -> bool:
    """Whether it says "are together" or "are in the Objective"."""
    place = fact.object or (fact.links[0][1] if [link for link, _ in fact.links] == ["in"] else None)
    in_it = fact.verb in ("be", "occupy", "present") and place is not None and place.kind == "objective"
    return not (fact.negated or fact.mood) and (in_it or (fact.verb == "together" and not fact.links))


@given("objective|mission need clause(facts)", "objective|mission not need clause(facts)")
def needs_someone_there(scene: CardScene, _: Mention, demand: Phrase) -> None:
    who = demand.facts[0].subject
    if not who or who.kind not in ("soldier", "team") or not all(map(_is_about_standing, demand.facts)):
        raise NotRead
    if scene.clause.negated:
        return  # No Objective does, unless its card says so.
    if who.kind != "soldier" or who.article != "a" or who.plural or demand.facts[0].verb == "together":
        raise NotRead("An Objective can ask for one Soldier on site, but not for the whole team.")
    scene.given("the Objective has:", on_site="yes")
