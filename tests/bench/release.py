"""This checkout beside the first release, in alternating slices: python -m tests.bench.release [ROUNDS]"""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from statistics import median

from tests.bench.prompt import first_prompt

RELEASE = "dc77cc2"
ROOT = Path(__file__).parents[2]
RANDOM_PLAY = """
import random, sys, time, mission
mission.new_game("first-contact", 0)
for line in sys.stdin:
    start, choices = time.process_time(), 0
    for seed in range(int(line) * 20, int(line) * 20 + 20):
        game, chance = mission.new_game("first-contact", seed), random.Random(seed)
        while game.result is None:
            game.play(chance.choice(game.moves()))
            choices += 1
    print((time.process_time() - start) / choices, flush=True)
"""


def unpack(folder):
    """The release's code, which runs in place of the installed one for a process that starts in that folder."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def side_by_side(script, folders, lines):
    """For each line, the numbers that the script answers in each folder."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    children = [subprocess.Popen([sys.executable, "-c", script], cwd=folder, **pipes) for folder in folders]

    def ask(child, line):
        print(line, file=child.stdin, flush=True)
        return [float(word) for word in child.stdout.readline().split()]

    figures = [[ask(child, line) for child in children] for line in lines]
    for child in children:
        child.communicate()
    return figures


def main(scratch, rounds=21):
    folders = [ROOT, unpack(Path(scratch, "release"))]
    os.environ.update(MISSION_HOME=str(Path(scratch, "home")), TERM="xterm")
    os.environ.update(PYTHONDONTWRITEBYTECODE="")
    play = median(now / then for [now], [then] in side_by_side(RANDOM_PLAY, folders, range(rounds)))
    print(f"A random choice takes {play:.2f} of the release's time (at most 1.1)")
    starts = [[first_prompt(folder) for folder in folders] for _ in range(rounds + 1)][1:]  # The first compiles.
    start = median(now / then for now, then in starts)
    print(f"The first prompt takes {start:.2f} of the release's time (at most 1.1)")
    return max(play, start) <= 1.1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(0 if main(temporary, *map(int, sys.argv[1:])) else 1)
