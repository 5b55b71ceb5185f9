"""The charts and wording that the text report and the HTML report share."""

from collections import Counter
from typing import NamedTuple

from cards.names import plural
from mission.bots.lineup import lineup_words
from mission.headless.card_figures import CardFigures
from mission.headless.intervals import Interval
from mission.headless.tally import Difference, Tally, ranked

MOST_BARS = 12
MOST_LENGTHS = 20


class BarChart(NamedTuple):
    title: str
    bars: dict[str, int]
    whole: int  # The count that a full bar stands for.


def bar_charts(tally: Tally) -> list[BarChart]:
    endings: Counter[str] = Counter()
    for (outcome, winner, reason), games in tally.endings.items():
        endings[f"{f'{winner} wins' if winner else outcome}: {reason}"] += games
    fallen = tally.causes.total()
    every = [
        BarChart("Why games ended", ranked(endings), tally.games),
        BarChart(f"Length in turns (mean {tally.mean_turns():.1f})", _lengths(tally.lengths), tally.games),
        BarChart(f"Casualties ({fallen / tally.games:.2f} a game)", _commonest(tally.casualties), tally.games),
        BarChart("What caused them", _commonest(tally.causes), fallen),
    ]
    return [chart for chart in every if chart.bars]


def _lengths(lengths: Counter[int]) -> dict[str, int]:
    shortest, longest = min(lengths), max(lengths)
    step = (longest - shortest) // MOST_LENGTHS + 1
    return {
        f"{start}" if step == 1 else f"{start}-{start + step - 1}": sum(lengths[start + more] for more in range(step))
        for start in range(shortest, longest + 1, step)
    }


def _commonest(counts: Counter[str]) -> dict[str, int]:
    bars = list(ranked(counts).items())
    if len(bars) > MOST_BARS:
        rest = bars[MOST_BARS - 1 :]
        bars[MOST_BARS - 1 :] = [(f"{len(rest)} others", sum(count for _, count in rest))]
    return dict(bars)


CARD_COLUMNS = ("games", "drawn", "played", "Kills", "Hits", "Wounds", "with", "without")


def card_cells(card: CardFigures) -> list[str]:
    counts = (card.games, card.drawn, card.played, card.kills, card.hits, card.wounds)
    rates = (card.success_with, card.success_without)
    return [
        *(f"{count:,}" if count else "-" for count in counts),
        *("-" if each is None else f"{each:.0%}" for each in rates),
    ]


def conditions(tally: Tally) -> str:
    first = tally.variant.request.seed
    seeds = f"seeds {first} to {first + tally.games - 1}" if tally.games > 1 else f"seed {first}"
    return f"{plural(tally.games, 'game')}, {seeds}, bot {' '.join(lineup_words(tally.variant.lineup))}"


def measure(tally: Tally, side: str) -> str:
    return "success" if tally.is_team else f"{side} wins"


def span(interval: Interval) -> str:
    return f"{interval[0]:.1%} to {interval[1]:.1%}"


def points(share: float) -> str:
    return f"{100 * share:+.1f}"


def point_span(interval: Interval) -> str:
    return f"{points(interval[0])} to {points(interval[1])}"


def verdict(difference: Difference) -> str:
    low, high = difference.interval
    return "higher" if low > 0 else "lower" if high < 0 else "no clear difference"
