"""Bots beside those of any git revision: python -m tests.bench.bots REVISION tactical|search [SEEDS] [SCENARIO...]

Both play the same seeds with the same teams, a game each in turn.
"""

import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from mission.headless.charts import point_span, points
from mission.headless.intervals import lead
from tests.bench.release import ROOT, side_by_side, unpack

GAME = """
import sys, time, mission
for line in sys.stdin:
    bot, scenario, seed = line.split()
    mission.new_game(scenario, 0), mission.simulate  # Loading is not timed.
    start = time.process_time()
    [report] = mission.simulate(scenario, 1, bot=bot, seed=int(seed), jobs=1)
    print(report["success_rate"], time.process_time() - start, flush=True)
"""
FIRST_SEED = 5001  # No bot was tuned on these.
SEARCHED = ("first-contact", "king-of-the-hill")


def report(name, games):
    """Each game is this checkout's success and time, then the release's."""
    table = Counter((bool(now[0]), bool(then[0])) for now, then in games)
    both, gained, lost = table[True, True], table[True, False], table[False, True]
    gain, interval = lead(table)
    time = sum(now[1] for now, _ in games) / sum(then[1] for _, then in games)
    print(
        f"{name}: {len(games)} seeds, {(both + gained) / len(games):.1%} against {(both + lost) / len(games):.1%}, "
        f"{points(gain)} points ({point_span(interval)}), in {time:.2f} of the time",
        flush=True,
    )


def released_scenarios(release):
    files = sorted(release.glob("mission/**/scenarios/*.toml"))
    return [file.stem for file in files if 'module = "cardgame"' in file.read_text(encoding="utf-8")]


def main(scratch, revision, bot="tactical", seeds="20", *scenarios):
    release, every = unpack(revision, Path(scratch, "release")), []
    os.environ["MISSION_HOME"] = str(Path(scratch, "home"))
    usual = released_scenarios(release) if bot == "tactical" else SEARCHED
    for number, scenario in enumerate(scenarios or usual):
        start = FIRST_SEED + number * int(seeds)  # Seeds of its own, so that the pooled games are independent.
        lines = [f"{bot} {scenario} {seed}" for seed in range(start, start + int(seeds))]
        games = side_by_side(GAME, [ROOT, release], lines)
        report(scenario, games)
        every += games
    report("in all", every)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(temporary, *sys.argv[1:])
