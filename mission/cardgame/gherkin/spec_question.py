"""Writes a question that was asked at the table as a short scenario."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import msgspec

from cards.kinds import AnyCard, ObjectiveCard, cards_named
from cards.names import plural
from cards.writing import inline_toml
from mission.cardgame.gherkin.spec import givens_for, outcome_steps
from mission.cardgame.gherkin.spec_givens import definitions
from mission.cardgame.gherkin.spec_layout import DETAILS, SPARE
from mission.cardgame.gherkin.spec_moves import cannot_step, plain, when_step
from mission.cardgame.gherkin.spec_outcomes import ADDED, AddHostile, stated_in
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.game import CardGame
from mission.cardgame.setup.catalog import STARTER, read_catalog
from mission.core.events import Event
from mission.core.gherkin import DataTable
from mission.core.gherkin_names import QUOTED, is_quoted, quote, unquote
from mission.core.written_steps import WrittenGiven, WrittenScenario, played_exactly, refused_exactly
from mission.rulebook.checking.written_scenarios import account_of, first_alike, holding, shortened
from mission.session.record import ReplayedMove

CARDS = "these cards:"
CUP = "the cup will give "
HOLDS = (" carries:", " knows:", " holds:", " retains:")
MOST_LOG_LINES = 3
MOST_CHANGES = 4


def write_question(
    start: CardGame, played: Sequence[ReplayedMove], end: CardGame, tried: str, scenery: Sequence[WrittenGiven]
) -> str:
    account, refusal = account_of(played, end, tried), end.refusal(tried) if tried else None
    moves = [each.move for each in played]
    asked = [(each.question, each.given.answer) for move in played for each in move.asked]
    asked = [(question, answer) for question, answer in asked if not stated_in(answer)]
    events = [event for move in played for event in move.events]
    givens = givens_for(start, [*moves, *([end.parse(tried)] if tried else [])], asked, events)
    givens = [given for given in givens if ADDED not in given.text]  # The When names the card.
    # No tap sets a detail of the game as a whole.
    unset = [row for given in givens if given.text == DETAILS for row in given.table or () if row["of"] == "the game"]
    scenery = [*scenery, WrittenGiven(DETAILS, unset)]
    scenario = shortened(first_alike(_wordings(start, played, givens), account), account, scenery)
    # A Situation may have done all its work at the set-up, and yet be what the question is about.
    situation = [each for each in givens if each.text.startswith("the Situation is") and each not in scenario.givens]
    scenario = first_alike([scenario._replace(givens=[*situation, *scenario.givens]), scenario], account)
    scenario = first_alike([scenario._replace(givens=list(_by_name(start, scenario.givens))), scenario], account)
    scenario = first_alike([scenario._replace(givens=_with_one_cup(scenario.givens)), scenario], account)
    claims = _claims(start, end, _telling(start, end, events)) if played else []
    thens = holding(scenario, claims)
    name = (
        "What happens on this table?"
        if not played
        else f"What happens when {scenario.whens[0].split(' and rolls')[0].split(' and scores')[0]}?"
    )
    if refusal:
        words = cannot_step(end, end.parse(tried), refusal.rule)
        thens = holding(scenario, [*filter(None, [words]), refused_exactly(tried, refusal.rule)])[:1]
        name = refusal.reason
    return str(scenario._replace(thens=thens or scenario.thens, name=name))


def _telling(start: CardGame, end: CardGame, events: Sequence[Event]) -> list[Event]:
    """Returns the first line of the log and the last few. Where a drawn Hostile went is seldom the question."""
    arrived = tuple(f"{each.name} (" for each in end.state.hostiles if start.state.hostile(each.name) is None)
    told = [event for event in events if event.tone not in ("heading", "quiet")]
    told = [event for event in told if not event.text().startswith(arrived)] or told
    return [*told[:1], *told[1:][1 - MOST_LOG_LINES :]]


def _with_one_cup(givens: Sequence[WrittenGiven]) -> list[WrittenGiven]:
    names = [plain(unquote(given.text.removeprefix(CUP))) for given in givens if given.text.startswith(CUP)]
    others = [given for given in givens if not given.text.startswith(CUP)]
    return [*others, WrittenGiven(CUP + ", ".join(names))] if names else others


def _claims(start: CardGame, end: CardGame, told: Sequence[Event]) -> list[str]:
    """Returns the last lines of the log, a few changes to pieces that were there at the start, and the result."""
    arrived = tuple(quote(each.name) for each in end.state.hostiles if start.state.hostile(each.name) is None)
    steps = [step for step in outcome_steps(start, end, told) if not step.startswith(arrived)]
    results = [step for step in steps if step.startswith(("the log says", "the mission "))]
    changes = [step for step in steps if step not in results and not step.startswith("the move ")]
    changes = [re.sub(QUOTED, lambda name: plain(unquote(name[0])), step) for step in changes[:MOST_CHANGES]]
    return [*results[:-1], *changes, results[-1]]


def _wordings(game: CardGame, played: Sequence[ReplayedMove], givens: list[WrittenGiven]) -> Iterator[WrittenScenario]:
    """The plainest comes first. A step in words declines what it does not mention, and pays with the first cards."""
    for unsaid in (("pass", "draw", "discard"), ("pass", "draw")):
        rest, whens = list(givens), []
        for index, move in ((index, each.move) for index, each in enumerate(played) if each.move.verb not in unsaid):
            whens.append(_addition(game, played[index]) or when_step(game, move) or played_exactly(move))
            roller = f"{quote(move.soldier)} will roll " if isinstance(move, m.Attack) else None
            if roller and (outcome := _outcome_of(played[index:])):
                whens[-1] += f" and {outcome}"
            elif roll := next((given for given in rest if roller and given.text.startswith(roller)), None):
                whens[-1] += f" and rolls {roll.text.removeprefix(roller or '')}"
                rest.remove(roll)
        yield WrittenScenario("cardgame", rest, whens)
    yield WrittenScenario("cardgame", givens, [_addition(game, each) or played_exactly(each.move) for each in played])


def _addition(game: CardGame, played: ReplayedMove) -> str | None:
    """No game has this move, so it is always written as its step."""
    if not isinstance(played.move, AddHostile):
        return None
    known = game.known_cards()
    card = known[str(played.asked[0].given.answer)]
    is_shared = sum(each.name == card.name for each in known.values()) > 1
    return f"{plain(card.id if is_shared else card.name)} is drawn to reinforce space {played.move.space}"


def _outcome_of(played: Sequence[ReplayedMove]) -> str:
    """Returns what the person said of the attack that the first move declares. A later move may roll its dice."""
    rolls = (each.given.answer for move in played for each in move.asked if each.question.rule == "ATK-2")
    return stated_in(next(rolls, ""))


@cache
def _shipped() -> Mapping[str, AnyCard]:
    packs = sorted((each for each in read_catalog().packs if each.is_shipped), key=lambda each: each.name == STARTER)
    return {card_id: card for each in packs for card_id, card in each.pack.cards.items()}


def _changes(card: AnyCard) -> dict[str, object] | None:
    """Returns the fields in which the card differs from the shipped one, or None if Mission ships no such card."""
    shipped = _shipped().get(card.id)
    if shipped is None or (type(shipped), shipped.name) != (type(card), card.name):
        return None
    return _differences(card, shipped)


def _differences(new: msgspec.Struct, old: msgspec.Struct) -> dict[str, object]:
    fields = (name for name in new.__struct_fields__ if name != "flavour")
    return {name: getattr(new, name) for name in fields if getattr(new, name) != getattr(old, name)}


def _cells(fields: Mapping[str, object]) -> dict[str, str]:
    values = {name.replace("_", " "): msgspec.to_builtins(value) for name, value in fields.items()}
    return {name: value if isinstance(value, str) else inline_toml(value) for name, value in values.items()}


def _by_name(game: CardGame, givens: Sequence[WrittenGiven]) -> Iterator[WrittenGiven]:
    """Names Mission's own cards in place of defining them. Any other card is defined, so that no pack is needed."""
    known, objective = game.known_cards(), game.state.objective.card
    names = [card.name for card in _shipped().values()]
    defined: dict[str, AnyCard] = {}

    def called(card_id: str) -> str:
        card = known[card_id]
        if _changes(card) != {} and not (card_id == objective.id and _changes(card)):
            defined[card_id] = card
        return card.name if names.count(card.name) == 1 else card_id

    for given in givens:
        rows = given.table or []
        who, _, verb = given.text.rpartition(" ")
        if given.text == CARDS:
            continue
        if given.text == DETAILS:
            yield from _details(game, rows)
            continue
        if given.text.endswith(HOLDS):
            who, spares = plain(unquote(who)), [row for row in rows if row["card"] == SPARE.id]
            rows = [row for row in rows if row not in spares]
            if spares:
                yield WrittenGiven(f"{who} holds {plural(len(spares), 'card')}")
            if not any(cell for row in rows for column, cell in row.items() if column != "card"):
                if listed := [plain(called(row["card"])) for row in rows]:
                    cards = " and ".join(filter(None, (", ".join(listed[:-1]), listed[-1])))
                    yield WrittenGiven(f"{who} {verb[:-1]} {cards}")
                continue
        elif " will roll " in given.text:
            roller, _, roll = given.text.rpartition(" will roll ")
            yield WrittenGiven(f"{plain(unquote(roller)) if is_quoted(roller) else roller} will roll {roll}")
            continue
        rows = [row | {"card": called(row["card"])} if "card" in row else row for row in rows]
        if given.text == "the Objective has:":
            yield from _objective(objective, rows[0])
        else:
            yield WrittenGiven(f"{who} {verb}", rows or None)
    details = " ".join(row["value"] for given in givens if given.text == DETAILS for row in given.table or ())
    defined |= {card_id: card for card_id, card in known.items() if quote(card_id) in details}
    for card in (waiting := list(defined.values())):
        for card_id in cards_named(card):
            if card_id not in defined:
                waiting.append(defined.setdefault(card_id, known[card_id]))
    if defined:
        yield definitions(defined.values())


def _details(game: CardGame, rows: DataTable) -> Iterator[WrittenGiven]:
    """A target's Hits have a step of their own."""
    for number, target in enumerate(game.state.targets, 1):
        row = {"of": f"the target {quote(target.name)}", "detail": "hits_left", "value": str(target.hits_left)}
        if row in rows:
            rows = [other for other in rows if other != row]
            taken = game.state.printed(target).hits - target.hits_left
            yield WrittenGiven(f"target {number} has {plural(taken, 'Hit')}")
    if rows:
        yield WrittenGiven(DETAILS, rows)


def _objective(card: ObjectiveCard, row: dict[str, str]) -> Iterator[WrittenGiven]:
    changes, shipped = dict(_changes(card) or {}), _shipped().get(card.id)
    targets = {}
    if card.targets and isinstance(shipped, ObjectiveCard) and shipped.targets and changes.pop("targets", None):
        targets = _differences(card.targets, shipped.targets)
    yield WrittenGiven("the Objective has:", [row | _cells(changes)])
    if targets:
        yield WrittenGiven("the targets have:", [_cells(targets)])
