"""Runs a scenario that Mission has written, as `mission check` would, and takes out whatever does not matter to it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from cards.errors import BadInput
from cards.progress import report_progress
from mission.core.game import AnyGame
from mission.core.gherkin import DataTable, Untrue
from mission.core.questions import Unanswered
from mission.core.scenarios import create_game
from mission.core.written_steps import WrittenGiven, WrittenScenario
from mission.rulebook.checking.feature_file import WrittenStep
from mission.rulebook.checking.plan import plan_text
from mission.rulebook.checking.scenario_run import ScenarioRun
from mission.rulebook.checking.step_matching import Languages
from mission.session.record import ReplayedMove

FAILURES = (BadInput, Untrue, Unanswered, LookupError)  # A card that was taken out may be looked up in play.
NAMING = ("card", "name")  # These columns say which piece a row is about.


class Account(NamedTuple):
    """What a person saw at the table, which a scenario must repeat."""

    events: Sequence[str]
    tried: str = ""  # The move that was tried last, if it was refused.
    refusal: str = ""


def account_of(played: Sequence[ReplayedMove], end: AnyGame, tried: str) -> Account:
    events = [str(event) for move in played for event in move.events]
    return Account(events, tried, str(end.refusal(tried) or "") if tried else "")


@cache
def _languages() -> Languages:
    return Languages()


def _planned(scenario: WrittenScenario) -> tuple[ScenarioRun, Sequence[WrittenStep]]:
    plan = plan_text(str(scenario), _languages(), seconds=0)
    if plan.document.problems:
        raise BadInput(plan.problems[0].message)
    planned = plan.scenarios[0]
    return ScenarioRun(planned.case, planned.language, (), planned.reading), planned.case.steps


def game_of(module: str, givens: Sequence[WrittenGiven]) -> AnyGame:
    """Returns the game that the Givens describe. It has no script, so its seed or a person answers its questions."""
    run, steps = _planned(WrittenScenario(module, givens))
    for step in steps:
        run.take_step(step)
    game = create_game(run.world.game.setup, 0)
    game.restore(run.world.game.state)
    return game


def _start_if_alike(scenario: WrittenScenario, account: Account) -> dict[str, Any] | None:
    """Returns the state that the scenario starts from, or None if it does not play as the account says."""
    with suppress(*FAILURES):
        run, steps = _planned(scenario)
        for step in steps[: len(scenario.givens)]:
            run.take_step(step)
        start: dict[str, Any] = run.world.game.dump()
        for step in steps[len(scenario.givens) :]:
            run.take_step(step)
        run.finish()
        events = [str(event) for event in run.world.events[run.world.opening :]]
        refusal = run.world.game.refusal(account.tried) if account.tried else None
        if (events, str(refusal or "")) == (list(account.events), account.refusal):
            return start
    return None


def first_alike(wordings: Iterable[WrittenScenario], account: Account) -> WrittenScenario:
    """Returns the first of these scenarios that plays as the account says."""
    for scenario in wordings:
        if _start_if_alike(scenario, account) is not None:
            return scenario
    raise BadInput("Mission cannot write this as a scenario that gives the same result. Undo a move, and try again.")


def holding(scenario: WrittenScenario, claims: Sequence[str]) -> list[str]:
    """Returns those of the claims that hold as Thens of the scenario."""
    run, steps = _planned(scenario._replace(thens=[*claims, *scenario.thens]))
    played, held = len(scenario.givens) + len(scenario.whens), []
    for step in steps[:played]:
        run.take_step(step)
    for claim, step in zip(claims, steps[played:], strict=False):
        with suppress(*FAILURES):
            run.take_step(step)
            held.append(claim)
    return held


def shortened(scenario: WrittenScenario, account: Account, scenery: Sequence[WrittenGiven]) -> WrittenScenario:
    """Takes out each Given, row and column without which the scenario plays alike.

    That is enough for the `scenery`, which was on the table before the person changed anything. What they set
    themselves may be the very point of the question, so it goes only if the position is the same without it.
    """
    givens, start = list(scenario.givens), _start_if_alike(scenario, account)
    # A whole step is tried twice, since another that needed it may have gone meanwhile.
    rounds = (_without_step, _without_row, _without_step, _without_column)
    for number, cuts_of in enumerate(rounds):
        for index in reversed(range(len(givens))):
            report_progress("Writing the scenario", (number + 1 - index / len(givens)) / len(rounds))
            unchanged = [each for each in scenery if each.text == givens[index].text]
            tried = 0
            while index < len(givens) and (cuts := list(cuts_of(givens[index], unchanged))[tried:]):
                rest, is_scenery = cuts[0]
                shorter = [*givens[:index], *filter(None, [rest]), *givens[index + 1 :]]
                found = _start_if_alike(scenario._replace(givens=shorter), account)
                if found is None or not (is_scenery or found == start):
                    tried += 1
                    continue
                givens, start = shorter, found
                if rest is None:
                    break
    return scenario._replace(givens=givens)


Cuts = Iterator[tuple[WrittenGiven | None, bool]]  # Each is what would be left, and whether only scenery would go.


def _rows(givens: Iterable[WrittenGiven]) -> DataTable:
    return [row for given in givens for row in given.table or ()]


def _without_step(given: WrittenGiven, scenery: Sequence[WrittenGiven]) -> Cuts:
    yield None, bool(scenery) and all(row in _rows(scenery) for row in given.table or ())


def _without_row(given: WrittenGiven, scenery: Sequence[WrittenGiven]) -> Cuts:
    rows = given.table or []
    for index, row in enumerate(rows if len(rows) > 1 else ()):
        yield given._replace(table=rows[:index] + rows[index + 1 :]), row in _rows(scenery)


def _without_column(given: WrittenGiven, scenery: Sequence[WrittenGiven]) -> Cuts:
    rows = given.table or []
    earlier = {tuple(map(row.get, NAMING)): row for row in _rows(scenery)}
    for column in rows[0] if rows and "card" in rows[0] else ():
        if column != "card" and any(row[column] for row in rows):
            same = all(earlier.get(tuple(map(row.get, NAMING)), {}).get(column) == row[column] for row in rows)
            yield given._replace(table=[row | {column: ""} for row in rows]), same and column not in NAMING
