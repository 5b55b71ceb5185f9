"""The server's speeds, as ratios within one run, and many games at once: python -m tests.bench.browser"""

import os
import random
import socket
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

import pexpect

from mission.bots.lineup import make_bot
from mission.core.module import Request
from mission.core.scenarios import create_game, prepare
from mission.play.controller import Controller
from mission.play.frames import Choose
from mission.play.stops import own_stops
from mission.session.saves import save_folder
from mission.session.session import Session
from tests.bench.prompt import MOVES_PER_TURN, first_prompt
from tests.web.browsing import SCRIPT, ServerProcess, revision_of, start_game

SCENARIO = "burn-the-depot"
READY = "\x1b[?2004h"  # The line editor switches bracketed paste on for each prompt.


def first_page():
    start = perf_counter()
    with ServerProcess() as server:
        assert "First Contact" in server.client.get("/").text
        return perf_counter() - start


def fresh_session(seed, path=None):
    return Session(create_game(prepare(Request(scenario=SCENARIO)), seed), path)


def played_by_bot(session, most):
    """The moves that a player would be asked for."""
    controller, bot, moves = Controller(session, own_stops(), for_program=True), make_bot("tactical", "cardgame", 0), []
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


def post_bare(connection, cookie, url, fields):
    """With no client library, whose own time would be counted."""
    body = urlencode(fields)
    head = f"POST {url} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\nMission-Script: 1\r\n"
    connection.write(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
    connection.flush()
    status, *headers = iter(connection.readline, b"\r\n")
    assert b" 200 " in status, status
    return connection.read(next(int(each.split(b":")[1]) for each in headers if each.startswith(b"content-length")))


def prompt_beside_page(server, count, most):
    """The median seconds of the same moves, in turn at a real prompt and through the server."""
    path, twin = save_folder() / f"page-{count}.json", save_folder() / f"prompt-{count}.json"
    for each in (path, twin):
        write_save(each, count)
    moves = played_by_bot(Session.open(path, to_play=False), most)
    child = pexpect.spawn(sys.executable, ["-m", "mission", "resume", str(twin)], dimensions=(200, 100), timeout=120)
    child.delaybeforesend = child.delayafterread = None
    child.expect_exact(READY)
    url, times = f"/games/{path.stem}", []
    revision = revision_of(server.client.get(url).text)
    cookie = "; ".join(map("=".join, server.client.cookies.items()))
    with socket.create_connection(("127.0.0.1", server.port)) as opened:
        connection = opened.makefile("rwb")
        for number, move in enumerate(moves):
            start = perf_counter()
            child.sendline(move)
            child.expect_exact(READY)
            between = perf_counter()
            post_bare(connection, cookie, url, {"revision": revision + number, "move": move})
            times.append((between - start, perf_counter() - between))
    child.close(force=True)
    assert Session.open(path, to_play=False).moves == Session.open(twin, to_play=False).moves
    return map(median, zip(*times, strict=True))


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


def main(folder, rounds=7, moves=40):
    os.environ.update(MISSION_HOME=folder, TERM="xterm", PROMPT_TOOLKIT_NO_CPR="1")
    os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=str(Path(folder, "bytecode")))
    first_prompt(), first_page()  # They fill the caches that a second start would find.
    prompt, page = map(median, zip(*[(first_prompt(), first_page()) for _ in range(rounds)], strict=True))
    print(f"First page: {page:.2f} s, {page / prompt:.1f} times the first prompt's {prompt:.2f} s (at most 3)")
    ratios = [page / prompt]
    with ServerProcess() as server:
        for count in (1, 1000):
            typed, posted = prompt_beside_page(server, count, moves)
            ratios.append(posted / typed)
            told = f"{posted * 1000:.1f} ms, {ratios[-1]:.1f} times the prompt's {typed * 1000:.1f} ms"
            print(f"A move's request from move {count:,}: {told} (at most 3)")
        played, wrong = many_at_once(server, 20, moves)
        print(f"20 games at once, each of {played} moves sent twice: {wrong} games lost or doubled a move")
    return max(ratios) <= 3 and not wrong


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(scratch, *map(int, sys.argv[1:])) else 1)
