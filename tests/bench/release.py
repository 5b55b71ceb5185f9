"""This checkout beside any git revision, in alternating slices: python -m tests.bench.release REVISION [ROUNDS]"""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from configparser import ConfigParser
from pathlib import Path
from statistics import median

from tests.bench.browser import SCENARIO, SLICE, cpu_seconds, fresh_session, played_by_bot
from tests.bench.prompt import first_prompt
from tests.web.browsing import SCRIPT, ServerProcess, revision_of, start_game

ROOT = Path(__file__).parents[2]
LIMIT = 1.1
RANDOM_PLAY = """
import random, sys, time, mission
for line in sys.stdin:
    scenario, first = line.split()
    mission.new_game(scenario, 0)
    start, choices = time.process_time(), 0
    for seed in range(int(first), int(first) + 20):
        game, chance = mission.new_game(scenario, seed), random.Random(seed)
        while game.result is None:
            game.play(chance.choice(game.moves()))
            choices += 1
    print((time.process_time() - start) / choices, flush=True)
"""


def unpack(revision, folder):
    """The revision's code, which runs in place of the installed one for a process that starts in that folder."""
    archive = subprocess.run(["git", "archive", revision], cwd=ROOT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    # The installed entry points name this checkout's modules, so the revision gets its own, which are found first.
    project = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (info := folder / "mission_engine-0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\n")
    points = ConfigParser()
    points.read_dict(project["entry-points"])
    with (info / "entry_points.txt").open("w") as file:
        points.write(file)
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


def random_play(folders, scenario, rounds):
    lines = [f"{scenario} {20 * number}" for number in range(rounds)]
    return median(now / then for [now], [then] in side_by_side(RANDOM_PLAY, folders, lines))


def move_requests(folders, scratch, games):
    """Ratios of the servers' CPU time: for a move's request, and for that with the risk that is fetched next."""
    servers, seconds = [], [[0, 0], [0, 0]]
    for number, folder in enumerate(folders):
        (home := Path(scratch, f"served-{number}")).mkdir()
        (home / "stops.json").write_text('{"otherwise": "always"}')
        servers.append(ServerProcess(folder=folder, MISSION_HOME=str(home)))
    with servers[0], servers[1]:
        for seed in range(games + 1):
            moves = played_by_bot(fresh_session(seed), 3 * SLICE)
            urls = [start_game(server.client, SCENARIO, seed) for server in servers]
            for move in moves:
                for server, url, spent in zip(servers, urls, seconds, strict=True):
                    fields = {"revision": revision_of(server.client.get(url, headers=SCRIPT).text), "move": move}
                    start = cpu_seconds(server.process)
                    server.client.post(url, data=fields, headers=SCRIPT).raise_for_status()
                    moved = cpu_seconds(server.process)
                    server.client.get(f"{url}/parts/danger", headers=SCRIPT).raise_for_status()
                    if seed:  # The first game compiles the templates.
                        spent[0] += moved - start
                        spent[1] += cpu_seconds(server.process) - start
    return [now / then for now, then in zip(*seconds, strict=True)]


def main(scratch, revision, rounds="21"):
    folders, rounds = [ROOT, unpack(revision, Path(scratch, "release"))], int(rounds)
    os.environ.update(MISSION_HOME=str(Path(scratch, "home")), TERM="xterm", PYTHONDONTWRITEBYTECODE="")
    ratios = {
        f"A random choice in {name}": random_play(folders, name, rounds) for name in ("first-contact", "free-water")
    }
    ratios["A move's request"], with_risk = move_requests(folders, scratch, -(-rounds // 2))
    starts = [[first_prompt(folder) for folder in folders] for _ in range(rounds + 1)][1:]  # The first compiles.
    ratios["The first prompt"] = median(now / then for now, then in starts)
    for name, ratio in ratios.items():
        print(f"{name} takes {ratio:.2f} of the time at {revision} (at most {LIMIT})")
    print(f"A move's request and the request for its risk take {with_risk:.2f} together")
    return max(ratios.values()) <= LIMIT


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(0 if main(temporary, *sys.argv[1:]) else 1)
