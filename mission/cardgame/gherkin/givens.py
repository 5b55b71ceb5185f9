"""The Givens: the route, the pieces, the decks and the dice."""

import re
import tomllib

import msgspec

from cards.errors import BadInput, unknown
from cards.files import LONG_KEY
from cards.kinds import KINDS, AnyCard
from cards.loading.overlays import default_name
from cards.names import slug
from cards.notation import numbers
from mission.cardgame.gherkin import card_rows
from mission.cardgame.gherkin.described_setup import HOLDINGS, SPARE_CARD
from mission.cardgame.gherkin.scenario_game import CardWorld
from mission.cardgame.gherkin.scripted_answers import CUP, GivenRoll
from mission.cardgame.gherkin.state_details import COLUMNS
from mission.cardgame.gherkin.step_patterns import NAME, PLACE, WHO, N, listed, named, number, read_roll
from mission.cardgame.rules.seam import objective_kind
from mission.core.gherkin import DataTable, Vocabulary
from mission.core.gherkin_names import QUOTED, quote, unquote

STEPS = Vocabulary("cardgame", CardWorld)
KIND_NAMES = {"eliminate-hostiles": "eliminate", "kill": "destroy"}
HOW = f"(?P<how>{'|'.join(HOLDINGS)})"


@STEPS.given(
    rf"an? (?P<escape>Escape )?mission(?: with (?P<turns>{N}) turns?"
    rf"(?: and the Objective in space (?P<space>{N}))?)?",
    "a mission with 5 turns and the Objective in space 3",
    "an Escape mission with 6 turns",
    "an Escape mission",
)
def mission(world: CardWorld, escape: str | None, turns: str | None, space: str | None) -> None:
    if escape:
        objective(world, "Escape", None, None)
    time, last = (number(word) if word else "" for word in (turns, space))
    world.facts.places.append(card_rows.described("mission", time=time, objective_space=last))


@STEPS.given(
    rf"the Objective is (?!(?:inactive|active|complete|in {PLACE})$)(?P<kind>{NAME})(?: (?P<turns>[0-9]+))?"
    r"(?: with Hostile value (?P<value>-?[0-9]+))?",
    "the Objective is Eliminate Hostiles with Hostile value 2",
    *("the Objective is Destroy", "the Objective is Keep Clear 2", "the Objective is Escape"),
)
def objective(world: CardWorld, kind: str, turns: str | None, value: str | None) -> None:
    name = KIND_NAMES.get(slug(kind), slug(kind))
    objective_kind(name)
    world.facts.places.append(card_rows.described("objective", kind=name, turns=turns or "", hostiles=value or ""))


@STEPS.given(
    r"the Objective is (?P<phase>inactive|active|complete)",
    "the Objective is active",
    "the Objective is inactive",
    "the Objective is complete",
)
def objective_phase(world: CardWorld, phase: str) -> None:
    world.facts.objective_phase = phase.lower()


@STEPS.given(
    rf"the Objective has (?P<count>{N}) targets? of Cover (?P<cover>{N}) that takes? (?P<hits>{N}) Hits?(?: each)?",
    "the Objective has 4 targets of Cover 3 that take 1 Hit each",
)
def targets(world: CardWorld, count: str, cover: str, hits: str) -> None:
    _describe_targets(
        world, card_rows.described("targets", count=number(count), cover=number(cover), hits=number(hits))
    )


@STEPS.given(
    rf"only (?P<kinds>{NAME}) attacks? can damage the targets?", "only Explosion attacks can damage the targets"
)
def permitted_attacks(world: CardWorld, kinds: str) -> None:
    _describe_targets(world, card_rows.described("targets", attacks=", ".join(listed(kinds))))


def _describe_targets(world: CardWorld, row: card_rows.CardRow) -> None:
    world.facts.targets = (world.facts.targets or {}) | row.fields


@STEPS.given(
    r"(?:the (?P<part>Mission|Objective|targets?)|space (?P<space>[0-9]{1,4})) (?:has|have):",
    "space 2 has:\n| name | entrance | keywords   |\n| Barn | 2        | Obstructed |",
    *("the Mission has:", "the Objective has:", "the targets have:"),
)
def printed_on(world: CardWorld, part: str | None, space: str | None, table: DataTable) -> None:
    if len(table) != 1:
        raise BadInput("This table takes one row under its headings.")
    if part is None:
        world.facts.numbered.append((int(space or 0), table[0]))
    elif part.lower().startswith("target"):
        _describe_targets(world, card_rows.read_row(table[0], ("targets",)))
    else:
        world.facts.places.append(card_rows.read_row(table[0], (part.lower(),)))


@STEPS.given(
    r"space (?P<space>[0-9]{1,4}) reinforces on (?P<span>[-0-9, ]+|any)",
    "space 3 reinforces on 0-1",
    "space 2 reinforces on any",
)
def reinforces(world: CardWorld, space: str, span: str) -> None:
    card_rows.described("location", reinforce=span)
    world.facts.numbered.append((int(space), {"reinforce": span}))


@STEPS.given(
    r"spaces? (?P<span>[0-9]{1,2}(?:(?:-|, ?| and )[0-9]{1,2})*) (?:is|are) empty",
    "spaces 2-3 are empty",
    "spaces 2 and 4 are empty",
    "space 2 is empty",
)
def empty_spaces(world: CardWorld, span: str) -> None:
    world.facts.empty |= numbers(span.lower().replace(" and ", ","))


@STEPS.given(r"the timer shows (?P<timer>[0-9]{1,3})", "the timer shows 1")
def timer_shows(world: CardWorld, timer: str) -> None:
    world.facts.timer = int(timer)


@STEPS.given(r"it is turn (?P<turn>[0-9]{1,3})", "it is turn 3")
def in_turn(world: CardWorld, turn: str) -> None:
    world.facts.turn_under_way = int(turn)


@STEPS.given(r"turn (?P<turn>[0-9]{1,3}) is under way", "turn 3 is under way")
def under_way(world: CardWorld, turn: str) -> None:
    world.facts.turn_under_way, world.facts.only_listed_gear = int(turn), True


@STEPS.given(
    r"(?:these|this|the following) Soldiers?:",
    "these Soldiers:\n| name | space | health |\n| Ada  | 2     | 5      |",
    *("this Soldier:", "the following Soldiers:"),
)
def soldiers(world: CardWorld, table: DataTable) -> None:
    """Adds Soldiers. One whom an earlier table named is amended, so a scenario can build on its Background."""
    team = world.facts.soldiers
    earlier = {row.fields["name"]: index for index, row in enumerate(team) if "name" in row.fields}
    for cells in table:
        row = card_rows.read_row(cells, ("soldier",), card_rows.SOLDIER_STATE)
        if name := named(quote(row.fields.get("name", "")), earlier, str):
            team[earlier[name]] = team[earlier[name]].amended(row)
        else:
            team.append(row)


@STEPS.given(
    rf"{WHO} {HOW}:",
    "Ada carries:\n| name    | range | mode      | dice |\n| grenade | 0     | Explosion | 4    |",
    *("Ada knows:", "Ada holds:", "Ada retains:"),
)
def holding(world: CardWorld, who: str, how: str, table: DataTable) -> None:
    how = how.lower()
    state = card_rows.GEAR_STATE if how in ("carries", "knows") else None
    world.facts.holdings.append((who, how, [card_rows.read_row(cells, HOLDINGS[how], state) for cells in table]))


@STEPS.given(
    rf"{WHO} {HOW} (?P<cards>{NAME})(?<!:)",
    "Ada holds 3 cards",
    *("Ada carries rifle and smoke", "Ada knows Marksman", 'Ada retains "Wait, and See"'),
)
def holding_named(world: CardWorld, who: str, how: str, cards: str) -> None:
    """Gives cards by name or id from any pack, or a number of blank cards that can only be discarded."""
    if how.lower() == "holds" and (spare := re.fullmatch(rf"({N}) cards?", cards, re.IGNORECASE)):
        world.facts.holdings.append((who, "holds", [card_rows.described("action", name=SPARE_CARD)] * number(spare[1])))
    else:
        world.facts.holdings.append((who, how.lower(), cards))


@STEPS.given(
    r"(?:these|this|the following) Hostiles?(?: (?:is |are )?in play)?:",
    "these Hostiles are in play:\n| name   | space | wounds on | keywords |\n| Sniper | 2     | 5         | Immobile |",
    *("this Hostile is in play:", "the following Hostiles:"),
)
def hostiles(world: CardWorld, table: DataTable) -> None:
    world.facts.hostiles += [card_rows.read_row(cells, ("hostile",), card_rows.HOSTILE_STATE) for cells in table]


@STEPS.given(
    r"the (?P<deck>Hostile|Action|Location|Event) (?P<part>deck|discards) (?:starts? with|has|contains|is):",
    "the Hostile deck starts with:\n| name     | value | place     |\n| Flankers | 1     | Rear-most |",
    *(
        "the Action deck starts with:",
        "the Location discards start with:",
        "the Event deck contains:",
        "the Event deck has:",
        "the Event deck is:",
    ),
)
def pile(world: CardWorld, deck: str, part: str, table: DataTable) -> None:
    deck = deck.lower()
    rows = world.facts.piles.setdefault((deck, "cards" if part.lower() == "deck" else "discards"), [])
    for cells in table:
        row = card_rows.read_row(
            cells, card_rows.DECK_KINDS[deck], card_rows.HOSTILE_STATE if deck == "hostile" else None
        )
        if odd := [column for column in row.state if column not in card_rows.DRAWN_HOSTILE_STATE]:
            raise BadInput(f"A card in a deck has no '{odd[0]}' yet. Its 'place' says where it goes when it is drawn.")
        rows.append(row)


@STEPS.given(
    r"(?:these|this|the following) cards?:",
    'these cards:\n"""\n[action.patch-up]\nname = "Patch Up"\neffects = [{ do = "heal", amount = 2 }]\n"""',
    *("this card:", "the following cards:"),
)
def cards_in_toml(world: CardWorld, docstring: str) -> None:
    if LONG_KEY.search(docstring):
        raise BadInput("These cards are nested too deeply.")
    try:
        data = tomllib.loads(docstring)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"These cards are not valid TOML: {error}.") from None
    data.pop("format", None)
    for kind, cards in data.items():
        if kind not in KINDS:
            raise unknown("kind of card", kind, KINDS)
        if not isinstance(cards, dict) or not all(isinstance(fields, dict) for fields in cards.values()):
            raise BadInput(f"Each card goes under a heading such as [{kind}.its-id].")
        for card_id, fields in cards.items():
            world.facts.cards[card_id] = _read_card(kind, card_id, fields)


def _read_card(kind: str, card_id: str, fields: dict[str, object]) -> AnyCard:
    try:
        return msgspec.convert({"name": default_name(card_id), **fields, "id": card_id}, KINDS[kind])
    except msgspec.ValidationError as error:
        from cards.loading.reader import make_card  # It gives the same messages as for a pack.

        flaws = " ".join(f"{flaw.field}: {flaw.problem}" for flaw in make_card(card_id, kind, fields)[1])
        raise BadInput(f"The {kind} '{card_id}': {flaws or error}") from None


@STEPS.given(rf"the Situation is (?P<card>{NAME})", "the Situation is Short Rations")
def situation(world: CardWorld, card: str) -> None:
    if world.facts.situation:
        raise BadInput("A team takes at most one Situation. [TEM-4]")
    world.facts.situation = card


@STEPS.given(r"the (?P<part>hands|Hostiles) are real cards", "the hands are real cards", "the Hostiles are real cards")
def physical(world: CardWorld, part: str) -> None:
    world.facts.physical += (part.lower(),)


@STEPS.given(
    r"(?:these|this) details?:", "these details:\n| of  | detail | value |\n| Ada | moves  | 1     |", "this detail:"
)
def details(world: CardWorld, table: DataTable) -> None:
    if any(set(row) != set(COLUMNS) for row in table):
        raise BadInput(f"This table takes the columns {', '.join(COLUMNS)}.")
    world.facts.details += table


# Dice and draws can also be given between Whens.

WILL_ROLL = (
    rf"{WHO} will roll (?P<roll>.+)",
    "Sniper will roll 8 with cover die 4",
    "the game will roll 3",
    'Ada will roll 9, 2 with cover die 6, modified by +1, cancelled, playing "duck"',
)
CUP_WILL_GIVE = rf"the cup will give (?P<names>{NAME})", "the cup will give Bo, Ada"
ANSWER = (
    rf'the answer to (?P<words>{QUOTED}|".+") will be (?P<answer>.+)',
    'the answer to "drawn by Ada" will be Patch Up',
)


@STEPS.given(WILL_ROLL[0].replace("will roll ", "(?:will roll |rolls? (?=[0-9]))"), *WILL_ROLL[1:], "Sniper rolls 8")
@STEPS.when(*WILL_ROLL)
def will_roll(world: CardWorld, who: str, roll: str) -> None:
    world.script.rolls.append(GivenRoll(who, read_roll(roll), roll))


@STEPS.given(*CUP_WILL_GIVE)
@STEPS.when(*CUP_WILL_GIVE)
def cup_will_give(world: CardWorld, names: str) -> None:
    world.script.answers += [(CUP, name) for name in listed(names)]


@STEPS.given(*ANSWER)
@STEPS.when(*ANSWER)
def will_answer(world: CardWorld, words: str, answer: str) -> None:
    world.script.answers.append((unquote(words), answer))
