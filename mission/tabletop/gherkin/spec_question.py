"""Writes a question that was asked on the map as a short scenario."""

import re
from collections.abc import Iterator, Sequence

from cards.errors import BadInput
from mission.core.gherkin_names import quote
from mission.core.moves import Move
from mission.core.written_steps import WrittenGiven, WrittenScenario, played_exactly, refused_exactly
from mission.rulebook.checking.written_scenarios import Account, account_of, first_alike, holding, shortened
from mission.session.record import ReplayedMove
from mission.tabletop.gherkin.spec import DECIMALS, outcome_of, saved_battle, script_of
from mission.tabletop.gherkin.spec_layout import built, in_sentences
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.log_events import Heading, Scored
from mission.tabletop.rules.orders import THE_END, Turn
from mission.tabletop.rules.table.geometry import figure, within

MOST_LOG_LINES = 4
INITIATIVE = "SKM-5"  # These rolls open the next round, and are no part of the answer.
BONUSES = "FOG-10"  # The score shows these, and their lines would crowd out the result's.
NEXT_TURN = "the battle's next turn begins"


def write_question(
    start: TableGame, played: Sequence[ReplayedMove], end: TableGame, tried: str, scenery: Sequence[WrittenGiven]
) -> str:
    refusal = end.refusal(tried) if tried else None
    first = built(start.setup.module, scenery) if scenery else None
    scenery = [given for decimals in DECIMALS for given in in_sentences(first, decimals)] if first else []
    # That an objective did nothing may be the answer, so a small table keeps them all.
    scenery = [given for given in scenery if not given.text.startswith(("the marker ", "a game of "))]
    try:
        brief = _before_the_next_turn(played) if not (tried or end.result) else played
        scenario = first_alike(_wordings(start, brief), account := account_of(brief, end, tried))
    except BadInput:
        scenario = first_alike(_wordings(start, played), account := account_of(played, end, tried))
    scenario = _in_plain_words(start, shortened(scenario, account, scenery), account)
    events = [event for move in played for event in move.events if event.tone != "heading"]
    events = [event for event in events if event.rule != INITIATIVE]
    events = [event for event in events if event.tone != "quiet"] or events
    events = [event for event in events if not (isinstance(event, Scored) and event.rule == BONUSES)]
    claims = [*(f"the referee says {quote(event.text())}" for event in events[-MOST_LOG_LINES:]), *outcome_of(end)]
    if refusal:
        return str(scenario._replace(thens=[refused_exactly(tried, refusal.rule)], name=refusal.reason))
    thens = holding(scenario, list(dict.fromkeys(claims))) if played else ()
    return str(scenario._replace(thens=thens or scenario.thens))


def _before_the_next_turn(played: Sequence[ReplayedMove]) -> Sequence[ReplayedMove]:
    """Leaves out the next turn's heading and its initiative, if nothing else has happened in that turn."""
    events = played[-1].events if played else ()
    last = max((index for index, event in enumerate(events) if isinstance(event, Heading)), default=None)
    if last is None or any(event.rule != INITIATIVE for event in events[last + 1 :]):
        return played
    asked = tuple(each for each in played[-1].asked if each.question.rule != INITIATIVE)
    return [*played[:-1], played[-1]._replace(events=events[:last], asked=asked)]


def _in_plain_words(game: TableGame, scenario: WrittenScenario, account: Account) -> WrittenScenario:
    """Rewords each Given that can be said more plainly, as long as the scenario still plays alike."""
    for index, given in enumerate(scenario.givens):
        if text := _by_distance(game, given.text) or _by_title(game, given.text):
            givens = [*scenario.givens[:index], WrittenGiven(text), *scenario.givens[index + 1 :]]
            scenario = first_alike([scenario._replace(givens=givens), scenario], account)
    return scenario


def _by_distance(game: TableGame, text: str) -> str | None:
    """A unit that was put at a whole distance from an objective is described by that, and not by its point."""
    for unit in game.state.on_table() if not game.state.refereed else ():
        named = f"{unit.side} has {quote(unit.profile.name)}"
        if found := re.fullmatch(rf"{re.escape(named)} at \([^()]*\)( with .*)?", text):
            for marker in sorted(game.state.in_play(), key=unit.gap)[:1]:
                gap, measure = figure(unit.gap(marker)), game.table.measure
                if gap.isdecimal() and within(abs(unit.at[0] - marker.at[0]), 0):
                    length = f"{gap} {measure if measure != 'in' else 'inch' if gap == '1' else 'inches'}"
                    return f"{named} {length} from {quote(marker.name)}{found[1] or ''}"
    return None


def _by_title(game: TableGame, text: str) -> str | None:
    for side, key in game.state.named.items():
        if text.startswith(f"the side {side} has {game.layout.names} "):
            return f"{side}'s {game.naming.title} is {quote(game.state.unit(key).profile.name)}"
    return None


def _wordings(game: TableGame, played: Sequence[ReplayedMove]) -> Iterator[WrittenScenario]:
    """The plainest comes first. A scenario stops short of a new turn, unless a step says that it begins."""
    asked = [(each.question, each.given.answer) for move in played for each in move.asked]
    script = [WrittenGiven(text) for text in script_of(asked)]
    exact = [played_exactly(each.move) for each in played]
    worded = [_worded(game, each.move) for each in played]
    for givens in (*(in_sentences(game, decimals) for decimals in DECIMALS), [saved_battle(game)]):
        for whens in (worded, [*worded, NEXT_TURN.replace("turn", game.period)], exact, [*exact, NEXT_TURN]):
            yield WrittenScenario(game.setup.module, [*givens, *script], whens)


def _worded(game: TableGame, move: Move) -> str:
    """Passing until some moment is usually meant as passing until the turn ends."""
    if isinstance(move, Turn):
        return "the battle is played out" if move.number == THE_END else f"the battle's {game.period} ends"
    return played_exactly(move)
