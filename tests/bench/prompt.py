"""The prompt's two speeds, as ratios within one run: python -m tests.bench.prompt"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import pexpect

from tests.session.games import begun

MOVES_PER_TURN = 12
WINDOW = 2 * MOVES_PER_TURN + 1


def bare_import():
    start = perf_counter()
    subprocess.run([sys.executable, "-c", "import rich.console, rich.table"], check=True)
    return perf_counter() - start


def first_prompt(folder=None):
    """On a terminal, so that the line editor is loaded too. It starts by switching bracketed paste on."""
    start = perf_counter()
    child = pexpect.spawn(
        sys.executable, ["-m", "mission", "play", "first-contact", "--seed", "1"], dimensions=(50, 80), cwd=folder
    )
    child.expect_exact("\x1b[?2004h")
    taken = perf_counter() - start
    child.close(force=True)
    return taken


def long_game(path, count):
    """A session after so many moves, in turns of an ordinary length, each with its snapshot."""
    session = begun(path, physical=("hands",))
    chance = random.Random(0)
    while len(session.moves) < count:
        turn = ["fix timer 8", "end"] + [f"fix ada xp {chance.randrange(9)}" for _ in range(MOVES_PER_TURN - 2)]
        session.play(turn[len(session.moves) % MOVES_PER_TURN])
    return session


def next_move(session):
    mark, start = session.bookmark(), perf_counter()
    session.play("fix bo xp 1")
    taken = perf_counter() - start
    session.go_to(mark)
    return taken


def main(folder, rounds=11):
    os.environ.update(MISSION_HOME=folder, TERM="xterm")
    # An installed package is compiled once, not at every start.
    os.environ.update(PYTHONDONTWRITEBYTECODE="")
    first_prompt()  # Fills the caches that a second start would find.
    bare, prompt = map(median, zip(*[(bare_import(), first_prompt()) for _ in range(rounds)], strict=True))
    print(f"First prompt: {prompt:.3f} s, {prompt / bare:.1f} times the bare import's {bare:.3f} s (at most 5)")
    with long_game(Path(folder, "100.json"), 100) as short, long_game(Path(folder, "1000.json"), 1000) as long:
        early, late = map(median, zip(*[(next_move(short), next_move(long)) for _ in range(WINDOW)], strict=True))
    print(f"A move with its autosave: {early * 1000:.2f} ms at move 100, {late * 1000:.2f} ms at move 1,000")
    print(f"  {late / early:.1f} times as much (at most 2), or {late / prompt:.3f} of the start-up (under 0.1)")
    return prompt <= 5 * bare and (late <= 2 * early or late < prompt / 10)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(scratch, *map(int, sys.argv[1:])) else 1)
