"""Facts about the table. Each is measured on a virtual one and asked at a real one, so rules need not know which."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, cast

from mission.core.questions import Number, Pick

if TYPE_CHECKING:
    from mission.tabletop.rules.game import TableGame


def choice(
    game: TableGame, subject: str, rule: str, answers: Sequence[str], default: str | None = None, aside: str = ""
) -> str:
    """Asks the players. Enter repeats their last answer to the same subject, even if `aside` differs."""
    last = game.state.answers.get(subject, default)
    offered = last if last in answers else default
    asked = f"{subject} ({aside})" if aside else subject
    answer = game.pick(Pick(kind="table", subject=asked, rule=rule, answers=tuple(answers), default=offered))
    game.state.answers[subject] = answer
    return answer


def number(
    game: TableGame, subject: str, rule: str, low: float, high: float, default: float | None = None, unit: str = ""
) -> float:
    last = game.state.answers.get(subject, default)
    offered = last if isinstance(last, int | float) and low <= last <= high else default
    question = Number(kind="table", subject=subject, rule=rule, low=low, high=high, unit=unit, default=offered)
    answer = cast(float, game.ask(question))
    game.state.answers[subject] = float(answer)
    return answer


def sides(game: TableGame, subject: str, rule: str, measure: Callable[[], Iterable[str]], aside: str = "") -> list[str]:
    if not game.state.refereed:
        return list(measure())
    # Enter must not go on paying a side whose last unit has gone.
    able = [side for side in game.sides if not _is_absent(game, side)]
    if not able:
        return []
    if len(able) == 1 and game.state.answers.get(subject) == "both":
        game.state.answers[subject] = able[0]
    answer = choice(game, subject, rule, (*able, "both", "nobody") if able[1:] else (*able, "nobody"), "nobody", aside)
    return [side for side in game.sides if answer in (side, "both")]


def _is_absent(game: TableGame, side: str) -> bool:
    """Whether the roster shows that a side has nothing on the table."""
    return game.keeps_roster and bool(game.state.army(side)) and not game.state.on_table(side)


def whether(game: TableGame, subject: str, rule: str, measure: Callable[[], bool], default: bool = False) -> bool:
    if not game.state.refereed:
        return measure()
    return choice(game, subject, rule, ("yes", "no"), "yes" if default else "no") == "yes"


def count(game: TableGame, subject: str, rule: str, measure: Callable[[], int], low: int = 0, high: int = 99) -> int:
    return int(number(game, subject, rule, low, high, low)) if game.state.refereed else measure()


def length(game: TableGame, subject: str, rule: str, measure: Callable[[], float], high: float) -> float:
    return number(game, subject, rule, 0, high, unit=game.table.measure) if game.state.refereed else measure()
