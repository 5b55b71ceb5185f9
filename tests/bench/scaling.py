"""How `mission simulate` scales: python -m tests.bench.scaling jobs [SECONDS] | memory [GAMES]

`jobs` needs two idle cores. `memory` plays at random, for many games in little time.
"""

import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil

SIMULATE = (sys.executable, "-m", "mission", "simulate", "first-contact", "--seed", "1", "--json")
TRIAL_GAMES_A_SECOND = 5


def measure(games, jobs, *more):
    """Wall seconds, the peak memory of the command with its workers, and what it printed."""
    began, peak = time.perf_counter(), 0
    with psutil.Popen([*SIMULATE, "-n", str(games), "--jobs", str(jobs), *more], stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(True))))
            time.sleep(0.1)
        assert process.returncode == 0
        return time.perf_counter() - began, peak / 2**20, process.stdout.read()


def games_in(seconds):
    """With a fifth to spare, since the first games of a run are its slowest."""
    trial = TRIAL_GAMES_A_SECOND * seconds
    return int(1.2 * seconds * trial / max(measure(trial + 1, 1)[0] - measure(1, 1)[0], 0.05 * seconds))


def jobs(seconds=30):
    games = games_in(seconds)
    (one, _, totals), (two, _, again) = measure(games, 1), measure(games, 2)
    assert totals == again, "the results depend on --jobs"
    print(f"{games} games: {one:.1f} s on one job, {two:.1f} s on two: {one / two:.2f} times as fast (at least 1.6)")


def memory(games=200):
    for jobs in (1, 2):
        few, many = (measure(count, jobs, "--bot", "random", "--csv", os.devnull)[1] for count in (games, 10 * games))
        print(f"--jobs {jobs}: {few:.0f} MB for {games} games, {many:.0f} MB for 10x: {many / few:.2f} (at most 1.2)")


if __name__ == "__main__":
    {"jobs": jobs, "memory": memory}[sys.argv[1]](*map(int, sys.argv[2:]))
