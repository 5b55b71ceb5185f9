"""What Thens say of the score."""

from functools import partial

from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import find
from mission.rulebook.checking.reading.parts import NotRead, Phrase, whole
from mission.rulebook.checking.reading.references import bound
from mission.rulebook.checking.reading.scene import Mention
from mission.tabletop.gherkin.reading.missions import ANY_SCORE, FOG, SKIRMISHES, enemy, stated_amount
from mission.tabletop.gherkin.reading.naming import the_player
from mission.tabletop.gherkin.reading.table_scene import TableScene
from mission.tabletop.rules.missions.fog_of_war import MOST_BONUSES

MEANINGS = Meanings()
then = partial(MEANINGS.of, "then")
AMOUNT = "points|number|nothing|roll(count states bound only another name)"
CAUSE = "marker|unit|kill|survival|zone(name number owner states piece every count order facts)"
BOUNDS = {
    "": ("", 0),
    "at least": ("at least ", 0),
    "at most": ("at most ", 0),
    "more than": ("at least ", 1),
    "fewer than": ("at most ", -1),
}


def bounded(amount: Phrase, sign: int = 0) -> str:
    words, change = BOUNDS[amount.bound]
    if sign < 0:
        words = {"at least ": "at most ", "at most ": "at least "}.get(words, "")
    if not sign:  # It counts pieces.
        return f"{words}{whole(whole(amount) + change)}"
    return f"{words}{sign * (whole(amount, ANY_SCORE) + change)}"


def _counted(scene: TableScene, amount: Phrase) -> str:
    word = amount.word if amount.kind == "points" else scene.counted
    scene.counted = word = "points" if word == "score" else word
    is_small = (amount.count or 0) <= MOST_BONUSES and word in ("points", "battle points")
    if scene.mission == FOG and (
        "bonus" in amount.states or (is_small and scene.loose and scene.clause.verb != "have")
    ):
        return "bonus"
    if scene.mission == FOG and word != "kills" and not is_small and scene.all("unit"):
        scene.said.add("bonus")  # The total includes the bonuses.
    if scene.mission == FOG and is_small and scene.loose and amount.kind == "points":
        raise NotRead("The result is worth battle points too. For the modifiers alone, write 'bonus points'.")
    return word


@then(f"side have {AMOUNT}")
def has_points(scene: TableScene, side: Mention, amount: Phrase) -> None:
    word = _counted(scene, amount)
    if amount.name:
        return gains(scene, side, amount, None)
    if amount.bound or set(amount.states) - {"bonus"} or (amount.states and word != "bonus") or amount.kind == "roll":
        raise NotRead
    scene.said |= {"bonus"} if word == "bonus" else {"kills asked"} if word == "kills" else {"total", f"total {side}"}
    count = 0 if amount.kind == "nothing" else whole(amount, 0 if word in ("kills", "bonus") else ANY_SCORE)
    return scene.claim(f"{side} has {count} {({'kills': 'Kill points', 'bonus': 'bonus points'}).get(word, word)}")


@then("points() be number to number")
def score_is(scene: TableScene, _: Phrase, red: int, blue: int) -> None:
    scene.said.add("total")
    scene.claim(f"the score is {whole(red, ANY_SCORE)} to {whole(blue, ANY_SCORE)}")


def _cause(scene: TableScene, side: Mention, cause: Phrase | None, amount: Phrase) -> str:
    if amount.name and not cause:
        return amount.name
    is_extra = "bonus" in amount.states or amount.article == "another" or amount.word == "bonus"
    fallen = [each for each in scene.all("unit") if each.notes.get("killed")]
    causes = len(fallen) + sum(bool(each.notes.keys() & {"held", "watched"}) for each in scene.all("marker"))
    has_parts = any(each.notes.get("items") or ("target" in each.states and not is_extra) for each in fallen)
    is_a_part = (cause is None and (is_extra or " also " in scene.text)) or (cause and cause.kind in ("unit", "kill"))
    is_the_bonus = is_extra and causes == 1 and any("target" in each.states for each in fallen)
    if scene.mission in SKIRMISHES and is_a_part and not is_the_bonus and (has_parts or (causes > 1 and not cause)):
        raise NotRead("It may be only a part of what is scored. Ask for the total.")
    is_due = amount.word == "bonus" or any("target" in each.states and each.gone for each in scene.all("unit"))
    if scene.mission == "slayer" and is_extra and is_due and (cause is None or cause.kind in ("unit", "kill")):
        return "the priority target"
    if cause is None:
        return ""
    if cause.kind == "zone":
        if scene.mission != FOG or scene.side_of(cause) == side.name:
            raise NotRead
        return "raiding"
    if cause.kind in ("kill", "survival"):
        return "survival" if cause.kind == "survival" else "the costliest kill" if scene.mission == FOG else "kills"
    if cause.kind == "marker" and cause.plural and not cause.extras():
        return "objectives"
    if cause.kind == "unit" and scene.mission == FOG and ("more" in cause.states or "troops" in cause.states):
        return "raiding"
    if cause.facts and [fact.verb for fact in cause.facts] == ["survive"]:
        cause = cause._replace(facts=())
    piece, *others = find(scene, cause, "marker", "unit")
    if others:
        raise NotRead
    if scene.mission == FOG and scene.counted != "kills":
        if piece.notes.get("place") == f"{enemy(side.name)} zone":
            return "raiding"
        if not piece.states & {"centre", "costliest"}:
            raise NotRead
        return (
            "the centre" if piece.kind == "marker" else "survival" if piece.owner == side.name else "the costliest kill"
        )
    return piece.name


@then(f"side gain|lose [{AMOUNT}] [for {CAUSE}]", f"side gain|lose {AMOUNT} from {CAUSE}")
def gains(scene: TableScene, side: Mention, amount: Phrase | None, cause: Phrase | None) -> None:
    sign = -1 if scene.clause.verb == "lose" else 1
    if amount is None and sign < 0:
        raise NotRead
    amount = amount or Phrase("points", "points")
    amount = amount._replace(count=0) if amount.kind == "nothing" else amount
    word = _counted(scene, amount)
    is_perfect = "has scored" in scene.text and word in ("VP", "points", "battle points") and not cause
    if is_perfect and not amount.extras() - {"count"} and amount.count:
        ways = ["'Has scored' is the total.", "'Has scored' is what the Whens added."]
        if not (scene.started and f"score {side}" in scene.said and scene.suppose(*ways)):
            return has_points(scene, side, amount)
    die = next((each for each in (*amount.states, amount.word) if each in ("d3", "d6")), "")
    if len(amount.states) == 1 and amount.states[0].startswith("from ") and not scene.clause.negated:
        _, low, _, high = amount.states[0].split()
        for count, limit in ((low, "at least"), (high, "at most")):
            gains(scene, side, amount._replace(states=(), count=int(count), bound=limit), cause)
        return None
    if set(amount.states) - {"bonus", "more", "d3", "d6"} or (amount.kind == "roll" and not die):
        raise NotRead
    if die and amount.count not in (None, 0, 1):
        raise NotRead("Give the rolls, and ask for their total.")
    if die and amount.count != 0:
        scene.hint("epic")
        return scene.claim(f"the change in {side}'s morale is {'minus ' * (sign < 0)}the roll of a {die.upper()}")
    is_each = (
        cause and cause.kind == "marker" and cause.piece is None and (cause.article == "every" or " per " in scene.text)
    )
    if cause and is_each and not cause.plural and scene.mission in (*SKIRMISHES, "epic"):
        held = [each for each in scene.all("marker") if each.notes.get("held") == side.name]
        if not held or cause.extras() - {"every", "facts"}:
            raise NotRead
        for marker in held:
            gains(scene, side, amount, bound(scene, marker))
        return None
    why = _cause(scene, side, cause, amount)
    if word == "bonus" and scene.mission == FOG and not why:
        scene.said.add("bonus")
        if (amount.count, amount.bound) in ((None, ""), (1, "at least")) and sign > 0:
            return scene.claim(f"{side} has 0 bonus points", False)
        if amount.bound or sign < 0:
            raise NotRead("Say how many bonus points, or what the bonus is for.")
        return scene.claim(f"{side} has {whole(amount)} bonus points")
    if amount.count is None:
        amount = amount._replace(count=1, bound="at least")
    elif amount.count == 0 and not amount.bound:
        amount = amount._replace(bound="at most")
    is_priced = why in ("", "kills") or any(each.name == why for each in scene.all("unit"))
    scene.said |= {"kills asked"} if word == "kills" else {"bonus cause"} if scene.mission == FOG and why else set()
    scene.said |= {"change"} if is_priced and word != "kills" and amount.bound != "at least" else set()
    counted = {"kills": "Kill Points", "bonus": "points"}.get(word, word)
    return scene.claim(f"the change in {side}'s {counted}{f' for {why}' * bool(why)} is {bounded(amount, sign)}")


@then(f"[side] gain {AMOUNT} to points(owner)", f"[side] lose {AMOUNT} from points(owner)")
def adds_to(scene: TableScene, side: Mention | None, amount: Phrase, score: Phrase) -> None:
    """In "subtracts 3 from Blue's morale", it is Blue who loses."""
    scene.counted = score.word
    if amount.kind == "points" and amount.word == "points":
        amount = amount._replace(word=score.word)
    gains(scene, scene.side(scene.side_of(score) or (side.name if side else the_player(scene))), amount, None)


@then(
    f"{CAUSE} earn points|nothing(count owner states) [to side]",
    f"{CAUSE} be worth points|nothing(count) [to side]",
    f"{CAUSE} be worth points|nothing(count) for side",
    f"{CAUSE} gain|earn points|nothing(count) for side",
)
def pays(scene: TableScene, cause: Phrase, amount: Phrase, side: Mention | None) -> None:
    name = side.name if side else scene.side_of(amount)
    if not name and (amount.count == 0 or amount.kind == "nothing"):
        for each in scene.all("side"):
            gains(scene, each, amount, cause)
    else:
        gains(scene, scene.side(name or the_player(scene, "The side that is paid")), amount._replace(owner=None), cause)


@then("points(count) move to side", "- gain|earn points(count) to side")
def go_to(scene: TableScene, amount: Phrase, side: Mention) -> None:
    gains(scene, side, amount, None)


@then("side gain points(facts)")
def gains_a_bonus(scene: TableScene, side: Mention, bonus: Phrase) -> None:
    if bonus.word != "bonus" or not bonus.facts:
        raise NotRead
    gains(scene, side, bonus._replace(facts=(), count=stated_amount(bonus)), None)


@then("side reach points(count)", "side have points(count bound)")
def reaches(scene: TableScene, side: Mention, amount: Phrase) -> None:
    if scene.mission not in SKIRMISHES:
        raise NotRead
    scene.said.add("total")
    scene.claim(f"the total of {side}'s points is {bounded(amount._replace(bound=amount.bound or 'at least'))}")


@then("side rise|fall|move|be to number|points(count)")
def comes_to(scene: TableScene, side: Mention, amount: Phrase) -> None:
    has_points(scene, side, amount)


@then("side leading|trailing", "side have points(states) than side")
def leads(scene: TableScene, side: Mention, amount: Phrase | None = None, _: Mention | None = None) -> None:
    if amount and (amount.states not in (("more",), ("fewer",)) or amount.word in ("kills", "bonus")):
        raise NotRead
    if scene.mission not in SKIRMISHES:
        raise NotRead
    is_ahead = amount.states == ("more",) if amount else scene.clause.verb == "leading"
    scene.said.add("change")
    scene.claim(f"the higher score is {side.name if is_ahead else enemy(side.name)}'s")


@then("points(owner) rise|fall [by roll|points(states count)]")
def changes(scene: TableScene, score: Phrase, by: Phrase | None) -> None:
    if not (side := scene.side_of(score)) or (by and by.kind == "points" and not by.states):
        raise NotRead
    scene.clause = scene.clause._replace(verb="gain" if scene.clause.verb == "rise" else "lose")
    scene.counted = score.word
    gains(scene, scene.side(side), by or score._replace(owner=None), None)


@then("side keep points()")
def keeps(scene: TableScene, side: Mention, amount: Phrase) -> None:
    word = _counted(scene, amount._replace(count=99))
    scene.said.add("change")
    scene.claim(f"the change in {side}'s {'Kill Points' if word == 'kills' else word} is 0")


@then(f"- gain|earn|lose points(count) [for {CAUSE}]", "- keep points()", "points(count) change")
def nobody_scores(scene: TableScene, amount: Phrase, cause: Phrase | None = None) -> None:
    if amount.count != 0 and scene.clause.verb != "keep":
        raise NotRead
    for side in scene.all("side"):
        if scene.clause.verb in ("keep", "change"):
            keeps(scene, side, amount)
        else:
            gains(scene, side, amount, cause)
