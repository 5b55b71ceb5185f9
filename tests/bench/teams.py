"""A searched team against the quick automatic one: python -m tests.bench.teams [EFFORT] [JOBS] [NUMBER...]

No scenario uses these combinations, and the quick team's estimate was not fitted on them. NUMBERs pick some of them.
The quick team plays as many fresh seeds as the searched team does.
"""

import sys

from mission.cardgame.teams.search import TeamSearch
from mission.cardgame.teams.trials import Trials
from tests.bench.fit_strength import briefing

COMBINATIONS = (
    "river-patrol radio-mast brigands",
    "night-crossing boatyard legion",
    "in-and-out sluice-gate brigands",
    "dawn-climb gun-battery brigands",
    "goat-track hill-fort smugglers",
    "high-pass beacon legion",
)


def rates(combination, effort, jobs):
    trials = Trials(briefing(combination), jobs)
    search = TeamSearch(trials, effort, seed=0)
    search.run()
    return trials.rate(search.quick, search.fresh.games, seed=1).chance, search.fresh.chance


def line(name, quick, searched):
    print(f"{name}: quick {quick:.1%}, searched {searched:.1%}", flush=True)


def main(effort="600", jobs=None, *numbers):
    table = []
    for number, combination in enumerate(COMBINATIONS, 1):
        if not numbers or str(number) in numbers:
            table.append(rates(combination, int(effort), jobs and int(jobs)))
            line(combination, *table[-1])
    line("mean", *(sum(column) / len(table) for column in zip(*table, strict=True)))


if __name__ == "__main__":
    main(*sys.argv[1:])
