"""What Givens say of the mission, the turn, the score and the fog."""

from functools import partial

from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import describe
from mission.rulebook.checking.reading.parts import NotRead, Phrase, whole
from mission.rulebook.checking.reading.scene import Mention
from mission.tabletop.gherkin.reading import turns
from mission.tabletop.gherkin.reading.given_objectives import holds
from mission.tabletop.gherkin.reading.missions import BOOBY, FOG, OBJECTIVES, SKIRMISHES, enemy, stated_amount
from mission.tabletop.gherkin.reading.naming import ME, the_player
from mission.tabletop.gherkin.reading.table_scene import TableScene
from mission.tabletop.rules.missions.skirmish import COST_LIMIT, SIZES

MEANINGS = Meanings()
given = partial(MEANINGS.of, "given")
POINTS = "points|number(count states only)"


@given("battle exist [+real-table]", "battle be [+real-table]", "table exist")
def a_battle(scene: TableScene, _: Mention, real: bool = False) -> None:
    if real:
        _at_a_real_table(scene)


def _at_a_real_table(scene: TableScene) -> None:
    if not scene.mission:
        raise NotRead
    scene.said.add("laid out")
    scene.given(f"a game of {scene.mission} at a real table")


@given(
    "battle be of mission(name) [+real-table]",
    "battle be mission(name)",
    "mission(name) exist",
    "[side] play mission(name)",
)
def mission_is(scene: TableScene, *slots: Mention | Phrase | bool | None) -> None:
    name = next(each.name for each in slots if isinstance(each, Phrase))
    if name not in OBJECTIVES:
        raise NotRead
    if name not in scene.missions:
        raise NotRead(f"The scenario is of another mission than {name}.")
    scene.missions = frozenset([name])
    scene.said.add("mission")
    if slots[-1] is True:
        return _at_a_real_table(scene)
    return scene.given(f"a game of {name}")


@given(
    "battle be mission(name) in points|limit(count facts)",
    "[side] play mission(name) in points|limit(count facts)",
    "battle be mission(name) with points|limit(count facts)",
    "battle be of mission(name) in points(count)",
)
def mission_and_limit(scene: TableScene, who: Mention | None, mission: Phrase, limit: Phrase) -> None:
    mission_is(scene, mission)
    limit_is(scene, limit)


@given(
    "size(states) exist",
    "battle be in size(states)",
    "- play mission(name) in size(states)",
    "battle have size(states)",
    "battle be size(states)",
)
def of_size(scene: TableScene, *slots: Mention | Phrase) -> None:
    size = slots[-1]
    if isinstance(slots[0], Phrase) and slots[0].kind == "mission":
        mission_is(scene, slots[0])
    if not isinstance(size, Phrase) or len(size.states) != 1 or size.states[0] not in SIZES:
        raise NotRead
    set_size(scene, size.states[0])


@given("[side] play battle", "battle be battle")
def is_played(scene: TableScene, *_: Mention | None) -> None:
    """The words that describe the game have been read with its noun."""


@given("battle quick|standard|epic", "size() quick|standard|epic")
def size_is(scene: TableScene, _: object, size: str = "") -> None:
    size = size or scene.clause.verb
    if size == "epic" and "mission" not in scene.said and "Epic" in scene.text and " of " not in scene.text:
        raise NotRead  # It is then the name of the mission.
    scene.said.add(f"{size} game")
    if size != "epic" or scene.missions <= set(SKIRMISHES):
        set_size(scene, size)


def set_size(scene: TableScene, size: str) -> None:
    if size == "standard" and not scene.missions & set(SKIRMISHES):
        return
    scene.needs("a size", *SKIRMISHES)
    scene.said.add("size")
    scene.given(f"the option size is {size}")


@given("battle have points|limit(count facts)", "battle be in limit|points(count facts)", "- have limit(count)")
def limit_is(scene: TableScene, *slots: Mention | Phrase) -> None:
    amount = slots[-1]
    assert isinstance(amount, Phrase)
    if (limit := stated_amount(amount)) not in COST_LIMIT:
        raise NotRead(f"A skirmish's limit is one of {', '.join(map(str, COST_LIMIT))}.")
    set_size(scene, SIZES[COST_LIMIT.index(limit)])


@given("battle have variant", "[side|battle] use variant", "variant in-use|use|exist", "[side] play with variant")
def uses_the_variant(scene: TableScene, *_: Mention | None) -> None:
    scene.needs("an alternative rule", BOOBY)
    scene.said.add("helpers_roll")
    scene.given("the option helpers_roll is true")


@given("battle not have variant", "[side|battle] not use variant", "variant not in-use|use")
def plain_rules(scene: TableScene, *_: Mention | None) -> None:
    scene.needs("an alternative rule", BOOBY)
    scene.said.add("helpers_roll")


@given("turn(number order) exist", "battle be in turn(number order)", "turn(states) be number")
def turn_is(scene: TableScene, *slots: Mention | Phrase | int) -> None:
    turn = next(each for each in slots if isinstance(each, Phrase))
    number = slots[-1] if isinstance(slots[-1], int) else turns.number_of(scene, turn)
    if not number or set(turn.states) - {"current"}:
        raise NotRead
    turns.set_turn(scene, number)


@given("turn() not end|over", "battle not end|over", "battle continue [after turn(number)]")
def is_under_way(scene: TableScene, *_: Mention | Phrase | None) -> None:
    if scene.started:
        raise NotRead


@given("battle say clause(facts)")
def scenario_says(scene: TableScene, _: Mention, said: Phrase) -> None:
    for fact in said.facts:
        describe(scene, fact)


@given("start|end(owner) exist", "battle be in start|end(owner)")
def moment_is(scene: TableScene, *slots: Mention | Phrase) -> None:
    assert isinstance(slots[-1], Phrase)
    turns.take_for_granted(scene, slots[-1])


@given("phase(states owner) exist", "battle be in phase(states owner)")
def phase_is(scene: TableScene, *slots: Mention | Phrase) -> None:
    phase = slots[-1]
    assert isinstance(phase, Phrase)
    if phase.states == ("rally phase",):
        turns.take_for_granted(scene, phase)
    elif phase.states not in (("movement phase",), ("shooting phase",)):
        raise NotRead


def set_score(scene: TableScene, side: str, word: str, count: int) -> None:
    if word == "bonus":
        raise NotRead("Say what earns the bonus, such as holding the centre.")
    if f"{'kills' if word == 'kills' else 'score'} {side}" in scene.said:
        raise NotRead(f"An earlier step gives {side}'s score.")
    scene.counted = word
    if word == "kills":
        scene.said.add(f"kills {side}")
        scene.given(f"the tally of {side}'s Kill Points is {count}")
    else:
        scene.said.add(f"score {side}")
        scene.given(f"{side} has {count} {'points' if word == 'score' else word}")


@given(f"side have {POINTS} [than side]")
def has_points(scene: TableScene, side: Mention, amount: Phrase, other: Mention | None) -> None:
    word = scene.counted if amount.kind == "number" else amount.word
    if not (amount.states or other):
        return set_score(scene, side.name, word, whole(amount))
    if amount.count is not None or amount.states not in (("more",), ("fewer",)) or other is side:
        raise NotRead
    return _compared(scene, word, side.name if amount.states == ("more",) else enemy(side.name))


@given("side have points(count) to number(count owner)")
def has_points_to(scene: TableScene, side: Mention, amount: Phrase, other: Phrase) -> None:
    if scene.side_of(other) != enemy(side.name):
        raise NotRead
    set_score(scene, side.name, amount.word, whole(amount))
    set_score(scene, enemy(side.name), amount.word, whole(other))


def _compared(scene: TableScene, word: str, leader: str) -> None:
    """Only the order of the two is known, so no Then may ask for a total."""
    if word not in ("kills", "VP", "points", "score"):
        raise NotRead
    lead = 1 + 59 * scene.suppose("The lead is 1.", "The lead is 60.") if leader and word != "kills" else 1
    for side in ("red", "blue"):
        set_score(scene, side, word, 1 + lead * (side == leader))
    scene.said.add("vague score")


@given(
    "side(every count piece) have points(states) [as side]", "points() tied|equal", "side(every count) tied in points()"
)
def level_on_points(scene: TableScene, *slots: Phrase | Mention | None) -> None:
    amount = next(each for each in slots if isinstance(each, Phrase) and each.kind == "points")
    if scene.clause.verb == "have" and amount.states != ("equal",):
        raise NotRead
    _compared(scene, amount.word, "")


@given(f"side gain {POINTS}")
def has_scored(scene: TableScene, side: Mention, amount: Phrase) -> None:
    if not scene.clause.past or amount.word == "morale":
        raise NotRead(f"For a total, write 'Given {side} has {amount.count} points'.")
    has_points(scene, side, amount, None)


@given("points|marker() be|tie-at number to number [for side]", "points|marker() be in number to number [for side]")
def score_is(scene: TableScene, score: Phrase, first: int, second: int, leader: Mention | None = None) -> None:
    if leader and first < second:
        raise NotRead
    if not leader and first != second and not scene.aliases.keys() <= {"red", "blue", "Player 1", "Player 2", ME}:
        raise NotRead("Say whose score is which.")
    side = leader.name if leader else "red"
    for each, count in ((side, first), (enemy(side), second)):
        if score.kind == "marker":
            holds(scene, scene.side(each), Phrase("marker", count=count))
        else:
            set_score(scene, each, score.word, whole(count))


@given("side leading number to number [in points()]", "side leading by number to number [in points()]")
def leads_by(scene: TableScene, side: Mention, first: int, second: int, score: Phrase | None) -> None:
    if not score and scene.missions & {FOG, BOOBY}:
        raise NotRead
    score_is(scene, score or Phrase("points", "points"), first, second, side)


@given("side leading points(count) to number", "side leading by points(count) to number")
def leads_with(scene: TableScene, side: Mention, first: Phrase, second: int) -> None:
    score_is(scene, first, whole(first), second, side)


@given("side leading [in points()]")
def leads(scene: TableScene, side: Mention, score: Phrase | None) -> None:
    if not score and not scene.missions <= set(SKIRMISHES):
        raise NotRead
    _compared(scene, score.word if score else "points", side.name)


@given("side not reach points", "side not win", "side be below points")
def has_not_won(scene: TableScene, side: Mention, limit: int = 0) -> None:
    """A side has no points until a step gives it some."""
    if f"score {side}" in scene.said or (limit and not scene.missions <= set(SKIRMISHES)):
        raise NotRead
    scene.said.add("vague score")


@given("[side] not table side")
def is_not_tabled(scene: TableScene, *_: Mention | None) -> None:
    scene.hint(FOG)


@given("side have|gain points(count states)", "points(count states) use|exist [to side]")
def no_other_bonus(scene: TableScene, *slots: Mention | Phrase | None) -> None:
    bonus = next(each for each in slots if isinstance(each, Phrase))
    if (bonus.word, bonus.count, bonus.states) != ("bonus", 0, ("other",)):
        raise NotRead
    sides = [each.name for each in slots if isinstance(each, Mention)] or [the_player(scene)]
    scene.said.add(f"no other bonus {sides[0]}")


@given("side enter from edge(states owner)", "side have edge(states)")
def enters(scene: TableScene, side: Mention, edge: Phrase) -> None:
    scene.needs("entry edges", "epic")
    if scene.clause.verb == "have" and "entry" not in edge.states:
        raise NotRead
    usual = "south" if side.name == "red" else "north"
    side.notes["enters"] = next((each for each in edge.states if each in ("north", "south", "east", "west")), usual)
    side.notes["edge named"] = side.notes["enters"] in edge.states
    scene.given(f"the side {side} has enters {side.notes['enters']}")


@given("side not enter from edge(states owner)")
def deploys(scene: TableScene, side: Mention, edge: Phrase) -> None:
    if "enters" in side.notes and edge.article in ("a", "any"):
        raise NotRead


def clear_fog(scene: TableScene, quarter: Mention) -> None:
    scene.needs("fog", FOG)
    if quarter.notes.get("foggy"):
        raise NotRead(f"An earlier step says that the {quarter} quarter is foggy.")
    quarter.states = {quarter.name, "neutral", "not foggy"}
    scene.given(f"the {quarter} fog has cleared")


@given(
    "quarter not foggy",
    "quarter clear",
    "fog clear in quarter",
    "fog clear from quarter",
    "fog not foggy in quarter",
    "fog not foggy from quarter",
)
def quarter_is_clear(scene: TableScene, *pieces: Mention) -> None:
    clear_fog(scene, pieces[-1])


@given("quarter foggy", "fog be|linger in quarter", "quarter have fog")
def quarter_is_foggy(scene: TableScene, *pieces: Mention) -> None:
    scene.needs("fog", FOG)
    quarter, subject = next(each for each in pieces if each.kind == "quarter"), scene.clause.subject
    if "not foggy" in quarter.states:
        raise NotRead(f"An earlier step says that the {quarter} quarter is clear.")
    quarter.notes["foggy"] = True
    if subject and subject.kind == "quarter" and subject.count == 1:
        clear_fog(scene, next(each for each in scene.all("quarter") if each is not quarter))


@given("fog clear|removed", "fog not foggy", "fog(count) exist", "fog(every) clear")
def no_fog(scene: TableScene, fog: Mention | Phrase) -> None:
    if isinstance(fog, Phrase) and fog.count != 0 and scene.clause.verb == "exist":
        return scene.needs("fog", FOG)
    spoken = [each for each in scene.all("quarter") if each.singled_out]
    for quarter in spoken if isinstance(fog, Mention) and len(spoken) == 1 else scene.all("quarter"):
        quarter.notes["foggy"] = False
        clear_fog(scene, quarter)
    return None


@given("fog not clear [by turn(number)]", "fog foggy|linger", "quarter exist")
def fog_lies(scene: TableScene, *_: Mention | Phrase | None) -> None:
    scene.needs("fog", FOG)
