from itertools import product
from math import factorial, prod

import pytest

from mission.headless.intervals import paired, wilson


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_wilson_gives_the_textbook_intervals(wins, games, interval):
    assert wilson(wins, games) == pytest.approx(interval, abs=5e-5)


def test_a_clean_sweep_reaches_the_end_of_the_scale_exactly():
    assert all(wilson(games, games)[1] == 1 and wilson(0, games)[0] == 0 for games in range(1, 200))


def test_swapping_a_pair_mirrors_its_interval():
    low, high = paired(20, 12, 2, 16)
    assert (low, high) == pytest.approx((0.0562, 0.3292), abs=5e-5)
    assert paired(20, 2, 12, 16) == pytest.approx((-high, -low))


@pytest.mark.parametrize("chances", [(0.5, 0.15, 0.05, 0.3), (0.25, 0.25, 0.25, 0.25), (0.1, 0.4, 0.1, 0.4)])
def test_a_paired_interval_holds_the_true_difference_about_95_times_in_100(chances):
    games, covered = 30, 0
    for cells in product(range(games + 1), repeat=3):
        if sum(cells) <= games:
            table = (*cells, games - sum(cells))
            low, high = paired(*table)
            if low <= chances[1] - chances[2] <= high:
                covered += factorial(games) * prod(p**n / factorial(n) for p, n in zip(chances, table, strict=True))
    assert 0.94 < covered < 0.98
