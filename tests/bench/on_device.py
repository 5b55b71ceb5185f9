"""The site's speeds, as ratios within one run of Chromium: python -m tests.bench.on_device SITE"""

import gzip
import os
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from mission.core.home import home
from mission.session.saves import save_folder
from mission.web.device.building.downloads import fetch_pyodide
from tests.device.hosting import QUICK_PLAY, SHOWN, Files, Host, files_in, open_site, store_files
from tests.web.browsing import ServerProcess
from tests.web.clicking import bot_plays, new_game
from tests.web.conftest import FLAGS, find_chromium

SCENARIO = "burn-the-depot"
BARE_PAGE = """<script>
  const ready = new Promise((resolve) => (new Worker("bare.js", { type: "module" }).onmessage = resolve));
  window.took = ready.then(() => performance.now() / 1000);
</script>"""
BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage("");'
# Taps Begin as soon as Home is shown. The page keeps the time, since Playwright looks only now and then.
FIRST_GAME = f"""async () => {{
  const shown = async (selector) => {{
    for (;; await new Promise((resolve) => setTimeout(resolve, 10))) {{
      const found = document.querySelector("{SHOWN}")?.contentDocument.querySelector(selector);
      if (found) return found;
    }}
  }};
  (await shown(".hero button")).click();
  await shown("html[data-listening] #board");
  return performance.now() / 1000;
}}"""
# From the command until its frame is laid out. The pause lets the page fetch its slow parts, as a player's would.
MOVE = """async (move) => {
  const { send } = await import(document.querySelector("script[src$='web/game.js']").src);
  const start = performance.now();
  if (!(await send({ move }))) throw new Error(`Refused: ${move}`);
  document.body.getBoundingClientRect();
  const took = performance.now() - start;
  await new Promise((resolve) => setTimeout(resolve, 400));
  return took;
}"""
# Keeps slow work going, as its page would, and gives the longest time that a move then takes.
DURING = """async ([slow, game, count]) => {
  const { ask } = await import(new URL("static/web/requests.js", location.href));
  const stopper = new AbortController();
  const working = (async () => {
    for (;;) if (!(await ask(slow, { signal: stopper.signal })).ok) throw new Error(`${slow} failed`);
  })().catch((error) => { if (!stopper.signal.aborted) throw error; });
  let [text, longest] = [(await ask(game)).text, 0];
  for (let at = 0; at < count; at++) {
    await new Promise((resolve) => setTimeout(resolve, 30 + ((at * 370) % 900)));
    const revision = /data-revision="(\\d+)"/.exec(text)[1];
    const body = new URLSearchParams({ line: `fix ada xp ${at % 9}`, revision });
    const start = performance.now();
    const answer = await ask(game, { method: "POST", body });
    if (!answer.ok) throw new Error("The move was refused.");
    [text, longest] = [answer.text, Math.max(longest, performance.now() - start)];
  }
  stopper.abort();
  await working;
  return longest / 1000;
}"""


class Counted(Files):
    def copyfile(self, source, destination):
        self.server.sent.append(source.name)
        super().copyfile(source, destination)


def cold_starts(browser, site, bare, rounds):
    """The seconds to a bare Python and to the first game, and the megabytes of a whole first visit, gzipped."""
    times = []
    with Host(bare) as plain, Host(site, handler=Counted) as host:
        for _ in range(rounds):
            with browser.new_context() as context:
                (page := context.new_page()).goto(plain.url)
                python = page.evaluate("took")
            with browser.new_context() as context:
                host.sent = []
                (page := context.new_page()).goto(host.url)
                times.append((python, page.evaluate(FIRST_GAME)))
                page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    sent = sum(len(gzip.compress(Path(name).read_bytes(), 6)) for name in host.sent)
    return *map(median, zip(*times, strict=True)), sent / 1e6


def write_saves(others):
    """A new game, a finished one, and copies of the finished one. Returns the new game's first moves."""
    fresh, finished = new_game(SCENARIO, 1), new_game(SCENARIO, 1)
    fresh.session.save_as(save_folder() / "game.json")
    fresh.session.close()
    one = files_in(home())
    moves = []
    while not finished.game.result:
        moves.append(finished.hint().move)
        bot_plays(finished, lambda game, before=finished.session.revision: finished.session.revision > before)
    finished.session.save_as(path := save_folder() / "finished.json")
    finished.session.close()
    many = files_in(home()) | {f"saves/old-{number}.json": (path.read_bytes(), 0) for number in range(others)}
    return moves, one, many


def device(browser, host, files):
    context = browser.new_context(reduced_motion="reduce")
    store_files(context.new_page(), host, files)
    page = open_site(context, f"{host.url}#/games/game")
    page.shell.evaluate("navigator.serviceWorker.ready.then(() => null)")
    return page


def main(scratch, site, rounds=5, count=40, saves=300):
    os.environ["MISSION_HOME"] = str(scratch / "home")
    bare = fetch_pyodide(scratch)
    (bare / "index.html").write_text(BARE_PAGE)
    (bare / "bare.js").write_text(BARE_WORKER)
    moves, one, many = write_saves(saves - 2)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS) as browser,
    ):
        python, game, sent = cold_starts(browser, site, bare, rounds)
        print(f"From cold to the first game: {game / python:.2f} times a bare Pyodide's {python:.2f} s (at most 1.3)")
        print(f"The whole first visit downloads {sent:.1f} MB, gzipped (at most 13)")
        with ServerProcess() as server, Host(site) as host:
            served = browser.new_context(reduced_motion="reduce").new_page()
            served.add_init_script(QUICK_PLAY)
            served.goto(f"{server.url}/games/game?key={server.key}")
            pages = served, device(browser, host, one), device(browser, host, many)
            timed = [[page.evaluate(MOVE, move) for page in pages] for move in moves[:count]]
            by_server, alone, crowded = map(median, zip(*timed, strict=True))
            print(f"A move: {alone:.0f} ms, {alone / by_server:.2f} times the server's {by_server:.0f} ms (at most 4)")
            print(f"A move with {saves} saves: {crowded:.0f} ms, {crowded / alone:.2f} times that with one")
            slow = {"review": "/games/finished/review", "team's chance": f"/cardgame/team?scenario={SCENARIO}&chance=1"}
            waits = {name: pages[2].evaluate(DURING, [url, "/games/game", count // 2]) for name, url in slow.items()}
    for name, wait in waits.items():
        print(f"The slowest move during a {name}: {wait:.2f} s (under 1)")
    return game / python <= 1.3 and sent <= 13 and alone / by_server <= 4 and max(waits.values()) < 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(0 if main(Path(folder), Path(sys.argv[1]), *map(int, sys.argv[2:])) else 1)
