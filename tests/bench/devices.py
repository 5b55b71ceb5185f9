"""How soon the last of six devices has a new frame, against a lone device's request: python -m tests.bench.devices"""

import os
import sys
import tempfile
from http.client import HTTPConnection
from selectors import EVENT_READ, DefaultSelector
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

from mission.play.stops import ALWAYS, keep_stops
from tests.bench.browser import SCENARIO, fresh_session, played_by_bot
from tests.web.browsing import SCRIPT, ServerProcess, revision_of, start_game


class Device:
    """As the page's script: it listens for the revision, and fetches a frame that it lacks."""

    def __init__(self, server, url, number):
        cookies = {**server.client.cookies, "mission-device": f"{number:012x}"}
        self.headers = SCRIPT | {"Cookie": "; ".join(map("=".join, cookies.items()))}
        self.url, self.requests, self.events = url, *(HTTPConnection("127.0.0.1", server.port) for _ in range(2))
        self.events.request("GET", f"{url}/events", headers=self.headers)
        self.stream = self.events.getresponse()

    def send(self, **fields):
        self.requests.request("POST" if fields else "GET", self.url, urlencode(fields) or None, self.headers)

    def receive(self):
        return revision_of(self.requests.getresponse().read().decode())


def time_to_last(devices, revision, move):
    """From the first device's request until each has read the whole of the next frame."""
    mover, *followers = devices
    with DefaultSelector() as waiting:
        for device in followers:
            waiting.register(device.events.sock, EVENT_READ, device)
        start = perf_counter()
        mover.send(revision=revision, move=move)
        waiting.register(mover.requests.sock, EVENT_READ, mover)
        while waiting.get_map():
            for key, _ in waiting.select():
                device = key.data
                if key.fileobj is device.requests.sock:
                    assert device.receive() == revision + 1
                    waiting.unregister(key.fileobj)
                elif b"data: %d " % (revision + 1) in key.fileobj.recv(2**16):
                    waiting.unregister(key.fileobj)
                    device.send()
                    waiting.register(device.requests.sock, EVENT_READ, device)
        return perf_counter() - start


def main(folder, moves=60, count=6):
    os.environ.update(MISSION_HOME=folder)
    keep_stops(ALWAYS)
    with ServerProcess() as server:
        urls = [start_game(server.client, SCENARIO, 1) for _ in range(2)]
        games = [
            [Device(server, url, each) for each in range(size)] for url, size in zip(urls, (1, count), strict=True)
        ]
        times = [[], []]
        for revision, move in enumerate(played_by_bot(fresh_session(1), moves), 1):
            for which in (revision % 2, 1 - revision % 2):  # Whichever goes first warms the caches for the other.
                times[which].append(time_to_last(games[which], revision, move))
    lone, last = map(median, times)
    told = f"{last * 1000:.1f} ms, {last / lone:.1f} times a lone device's {lone * 1000:.1f} ms"
    print(f"The last of {count} devices has the frame after {told} (at most 3)")
    return last / lone <= 3


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(scratch, *map(int, sys.argv[1:])) else 1)
