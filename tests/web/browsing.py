"""Helpers for tests of the pages."""

import html
import os
import re
import subprocess
import sys
import threading

import httpx

from mission.campaign.web.pages import CampaignPages
from mission.web.server.app import make_app
from mission.web.server.guard import LOOPBACK
from mission.web.server.listening import listen, make_server

KEY = "k" * 32
SCRIPT = {"Mission-Script": "1"}  # As the page's own script asks.
SIZES = [(1180, 820), (1440, 900), (820, 1180), (390, 844)]


def start_game(client, scenario="first-contact", seed=1, **fields):
    """The new game's address."""
    response = client.post("/games", data={"scenario": scenario, "seed": seed, **fields}, follow_redirects=False)
    assert response.status_code == 303, response.text
    return response.headers["location"]


def revision_of(text):
    return int(re.search(r'data-revision="(\d+)"', text)[1])


def moves_on(text):
    return [html.unescape(move) for move in re.findall(r'name="move" value="([^"]*)"', text)]


def command(client, url, **fields):
    """Made on the present frame."""
    revision = revision_of(client.get(url, headers=SCRIPT).text)
    return client.post(url, data={"revision": revision, **fields}, headers=SCRIPT)


class Served:
    """A server that is running. `client` has been let in."""

    def connect(self, port, key):
        self.port, self.key, self.url = port, key, f"http://127.0.0.1:{port}"
        self.client = httpx.Client(base_url=self.url, trust_env=False, verify=False, timeout=60)
        self.client.get(f"/?key={key}")

    def start_game(self, scenario="first-contact", seed=1, **fields):
        return self.url + start_game(self.client, scenario, seed, **fields)


class ServerThread(Served):
    def __init__(self, packs=(), hosts=LOOPBACK):
        app, self.listener = make_app(KEY, packs, [CampaignPages()], hosts), listen(0)
        self.site, self.server = app.state.site, make_server(app)
        self.thread = threading.Thread(target=self.server.run, args=[[self.listener]])
        self.thread.start()
        self.connect(self.listener.getsockname()[1], KEY)

    def stop(self):
        self.client.close()
        self.server.should_exit = True
        self.thread.join()


class ServerProcess(Served):
    """The real command, for what only a process can show."""

    def __init__(self, port=0, *flags, folder=None, **environment):
        words = [sys.executable, "-m", "mission", "serve", "--no-open", "--port", str(port), *flags]
        self.process = subprocess.Popen(
            words, stdout=subprocess.PIPE, text=True, cwd=folder, env=os.environ | environment
        )
        self.first_line = self.process.stdout.readline().strip()
        address = httpx.URL(self.first_line)
        self.connect(address.port, address.params["key"])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        self.client.close()
        self.process.kill()
        self.process.communicate()


def settled(page):
    """Wait until the game page has drawn the answer to its last command."""
    page.wait_for_selector("html[data-listening]:not([data-busy]), html:not([data-busy]):has([data-replay])")


def check_axe(page):
    from axe_playwright_python.sync_playwright import Axe

    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    # To preload a shadow tree's stylesheets, axe would add an inline style, which the content policy forbids.
    found = page.evaluate("async () => (await axe.run({ resultTypes: ['violations'], preload: false })).violations")
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert not serious, [(each["id"], [node["html"][:200] for node in each["nodes"][:3]]) for each in serious]
