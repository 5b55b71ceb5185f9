"""Writes a question that was asked on the map as a short scenario."""

from collections.abc import Iterator, Sequence

from mission.core.gherkin_names import quote
from mission.core.moves import Move
from mission.core.written_steps import WrittenGiven, WrittenScenario, played_exactly, refused_exactly
from mission.rulebook.checking.written_scenarios import account_of, first_alike, holding, shortened
from mission.session.record import ReplayedMove
from mission.tabletop.gherkin.spec import DECIMALS, outcome_of, saved_battle, script_of
from mission.tabletop.gherkin.spec_layout import built, in_sentences
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.orders import THE_END, Turn

MOST_LOG_LINES = 4
INITIATIVE = "SKM-5"  # These rolls open the next round, and are no part of the answer.
NEXT_TURN = "the battle's next turn begins"


def write_question(
    start: TableGame, played: Sequence[ReplayedMove], end: TableGame, tried: str, scenery: Sequence[WrittenGiven]
) -> str:
    account, refusal = account_of(played, end, tried), end.refusal(tried) if tried else None
    first = built(start.setup.module, scenery) if scenery else None
    scenery = [given for decimals in DECIMALS for given in in_sentences(first, decimals)] if first else []
    # That an objective did nothing may be the answer, so a small table keeps them all.
    scenery = [given for given in scenery if not given.text.startswith(("the marker ", "a game of "))]
    scenario = shortened(first_alike(_wordings(start, played), account), account, scenery)
    events = [event for move in played for event in move.events if event.tone != "heading"]
    events = [event for event in events if event.rule != INITIATIVE]
    events = [event for event in events if event.tone != "quiet"] or events
    claims = [*(f"the referee says {quote(event.text())}" for event in events[-MOST_LOG_LINES:]), *outcome_of(end)]
    if refusal:
        return str(scenario._replace(thens=[refused_exactly(tried, refusal.rule)], name=refusal.reason))
    thens = holding(scenario, list(dict.fromkeys(claims))) if played else ()
    return str(scenario._replace(thens=thens or scenario.thens))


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
