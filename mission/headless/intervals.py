"""95% confidence intervals."""

from collections import Counter
from math import hypot, sqrt
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)

Interval = tuple[float, float]


def wilson(wins: int, games: int) -> Interval:
    """Wilson's score interval for a rate."""
    centre = (wins + Z**2 / 2) / (games + Z**2)
    half = Z * sqrt(wins * (games - wins) / games + Z**2 / 4) / (games + Z**2)
    return (centre - half if wins else 0.0, centre + half if wins < games else 1.0)


def paired(both: int, first_only: int, second_only: int, neither: int) -> Interval:
    """Newcombe's score interval for the first rate less the second, where both played the same seeds."""
    games = both + first_only + second_only + neither
    first, second = both + first_only, both + second_only
    first_low, first_high = (abs(end - first / games) for end in wilson(first, games))
    second_low, second_high = (abs(end - second / games) for end in wilson(second, games))
    agreement: float = both * neither - first_only * second_only
    if agreement > 0:
        agreement = max(agreement - games / 2, 0)  # The correction for continuity.
    spread = sqrt(first * (games - first) * second * (games - second))
    correlation = agreement / spread if spread else 0.0

    def reach(one: float, other: float) -> float:
        return hypot(one - correlation * other, other * sqrt(max(1 - correlation**2, 0)))

    difference = (first - second) / games
    return (difference - reach(first_low, second_high), difference + reach(first_high, second_low))


def lead(table: Counter[tuple[bool, bool]]) -> tuple[float, Interval]:
    """Returns the first rate minus the second, and its interval. The table counts seeds by who won them."""
    gained, lost = table[True, False], table[False, True]
    return (gained - lost) / table.total(), paired(table[True, True], gained, lost, table[False, False])
