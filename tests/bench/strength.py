"""`search` against `tactical` on the standard card scenarios: python -m tests.bench.strength [SEEDS] [BOT] [FIRST]

The seeds are shared out among the scenarios, and both bots play each one.
"""

import sys
import time
from collections import Counter

from mission.core.module import Request
from mission.core.scenarios import list_scenarios
from mission.headless.charts import point_span, points
from mission.headless.intervals import lead
from mission.headless.simulation import Simulation
from mission.headless.variants import list_variants

SLOWEST = "final-demand"


def standard_scenarios():
    labelled = [each.id for each in list_scenarios() if (each.module, each.difficulty) == ("cardgame", "standard")]
    return [scenario for scenario in labelled if scenario != SLOWEST]


def report(name, table):
    games = table.total()
    both, gained, lost = table[True, True], table[True, False], table[False, True]
    gain, interval = lead(table)
    rates = f"tactical {(both + lost) / games:.1%}, search {(both + gained) / games:.1%}"
    print(f"{name}: {games} seeds, {rates}, {points(gain)} points ({point_span(interval)})", flush=True)


def main(seeds="400", bot="search", first="1"):
    standard = standard_scenarios()
    seed, pooled, began = int(first), Counter(), time.perf_counter()
    for number, scenario in enumerate(standard[: int(seeds)]):
        share = len(range(number, int(seeds), len(standard)))
        variants = list_variants([Request(scenario=scenario, seed=seed)], {}, {"bot": ["tactical", bot]})
        simulation = Simulation(variants, share)
        simulation.run(None, None)
        [table] = simulation.tallies[1].pairs.values()
        report(scenario, table)
        pooled += table
        seed += share
    report("in all", pooled)
    print(f"{time.perf_counter() - began:.0f} seconds")


if __name__ == "__main__":
    main(*sys.argv[1:])
