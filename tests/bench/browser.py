"""The server's speeds, as ratios within one run, and many games at once: python -m tests.bench.browser"""

import os
import random
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from subprocess import PIPE, Popen
from time import clock_gettime, perf_counter

from mission.bots.lineup import make_bot
from mission.core.module import Request
from mission.core.scenarios import create_game, prepare
from mission.play.controller import Controller
from mission.play.frames import Choose
from mission.play.stops import ALWAYS, keep_stops
from mission.session.saves import save_folder
from mission.session.session import Session
from tests.bench.prompt import MOVES_PER_TURN, first_prompt
from tests.web.browsing import SCRIPT, ServerProcess, revision_of, start_game

SCENARIO = "burn-the-depot"
SLICE = 10  # Moves.


def first_page():
    start = perf_counter()
    with ServerProcess() as server:
        assert "First Contact" in server.client.get("/").text
        return perf_counter() - start


def fresh_session(seed, path=None):
    return Session(create_game(prepare(Request(scenario=SCENARIO)), seed), path)


def played_by_bot(session, most):
    """The moves that a player would be asked for."""
    controller, bot, moves = Controller(session, ALWAYS, for_program=True), make_bot("tactical", "cardgame", 0), []
    while len(moves) < most and isinstance(controller.frame().waiting, Choose):
        moves.append(str(bot.choose(controller.game)))
        controller.play(moves[-1:])
    return moves


def write_save(path, count):
    """A game after so many moves, in turns of an ordinary length, and still at the start of its route."""
    with fresh_session(1, path) as session:
        chance, session.autosave = random.Random(0), False
        session.play("begin")
        while len(session.moves) < count:
            turn = [f"fix ada xp {chance.randrange(4)}" for _ in range(MOVES_PER_TURN - 2)] + ["end", "fix timer 9"]
            session.play(turn[len(session.moves) % MOVES_PER_TURN])
        session.save()


def cpu_seconds(process):
    """Of all its threads. This is Linux's number for another process's clock."""
    return clock_gettime(~process.pid << 3 | 2)


def type_lines(prompt, lines):
    """Returns when they have been played, which the refusal of a last line shows."""
    print(*lines, "redo", sep="\n", file=prompt.stdin, flush=True)
    assert any("nothing to redo" in line for line in prompt.stdout)


def prompt_beside_page(server, count, most):
    """The CPU seconds of a move at the prompt and in the server. A pipe leaves the line editor's share out."""
    path, twin = save_folder() / f"page-{count}.json", save_folder() / f"prompt-{count}.json"
    for each in (path, twin):
        write_save(each, count)
    moves, url = played_by_bot(Session.open(path, to_play=False), most), f"/games/{path.stem}"
    with Popen([sys.executable, "-u", "-m", "mission", "resume", twin], stdin=PIPE, stdout=PIPE, text=True) as prompt:
        type_lines(prompt, [])
        first = revision_of(server.client.get(url).text)
        before = cpu_seconds(prompt), cpu_seconds(server.process)
        for start in range(0, len(moves), SLICE):
            type_lines(prompt, moves[start : start + SLICE])
            for revision, move in enumerate(moves[start : start + SLICE], first + start):
                server.client.post(url, data={"revision": revision, "move": move}, headers=SCRIPT).raise_for_status()
        typed, posted = cpu_seconds(prompt) - before[0], cpu_seconds(server.process) - before[1]
        prompt.communicate("quit\n")
    assert Session.open(path, to_play=False).moves == Session.open(twin, to_play=False).moves
    return typed / len(moves), posted / len(moves)


def many_at_once(server, games, most):
    """Each move is sent twice at the same moment. Gives the moves played, and the games whose saves are wrong."""
    twins = [fresh_session(seed) for seed in range(games)]
    scripts = [played_by_bot(twin, most) for twin in twins]

    def play(seed):
        url = start_game(server.client, SCENARIO, seed)
        with ThreadPoolExecutor(2) as both:
            for revision, move in enumerate(scripts[seed], 1):
                fields = {"revision": revision, "move": move}
                sent = [both.submit(server.client.post, url, data=fields, headers=SCRIPT) for _ in range(2)]
                assert sorted(each.result().status_code for each in sent) == [200, 409]
        saved = Session.open(save_folder() / f"{Path(url).name}.json", to_play=False)
        return saved.moves != twins[seed].moves

    with ThreadPoolExecutor(games) as pool:
        return sum(map(len, scripts)), sum(pool.map(play, range(games)))


def main(folder, rounds=5, moves=30, games=20):
    os.environ.update(MISSION_HOME=folder, TERM="xterm")
    os.environ.update(PYTHONDONTWRITEBYTECODE="")
    first_prompt(), first_page()  # They fill the caches that a second start would find.
    prompt, page = map(median, zip(*[(first_prompt(), first_page()) for _ in range(rounds)], strict=True))
    print(f"First page: {page:.2f} s, {page / prompt:.1f} times the first prompt's {prompt:.2f} s (at most 3)")
    keep_stops(ALWAYS)  # As through a pipe.
    ratios = [page / prompt]
    with ServerProcess() as server:
        for count in (1, 1000):
            typed, posted = prompt_beside_page(server, count, moves)
            ratios.append(posted / typed)
            told = f"{posted * 1000:.1f} ms, {ratios[-1]:.1f} times the prompt's {typed * 1000:.1f} ms"
            print(f"A move's request from move {count:,}: {told} (at most 3)")
        played, wrong = many_at_once(server, games, moves)
        print(f"{games} games at once, each of {played} moves sent twice: {wrong} games lost or doubled a move")
    return max(ratios) <= 3 and not wrong


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(scratch, *map(int, sys.argv[1:])) else 1)
