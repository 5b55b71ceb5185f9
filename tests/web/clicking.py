"""Playing at the card game's table as a player would: by taps on what is shown."""

from contextlib import contextmanager

from mission.cardgame.view.table.idle_upgrades import idle_upgrades
from mission.core.module import Request
from mission.core.scenarios import create_game, prepare
from mission.play.controller import Controller
from mission.play.stops import own_stops
from mission.session.session import Session
from tests.web.browsing import SIZES, settled

# The taps that bring a move's button into sight, from whatever is selected now.
TAPS = """(button) => {
  const keys = [];
  for (let at = button; at; at = at.parentElement) keys.push(...(at.dataset.when ?? "").split(" "));
  const soldier = keys.find((key) => /^s\\d+$/.test(key));
  const pick = keys.find((key) => /^([ht]\\d+|s\\d+-\\d+)$/.test(key));
  const inKit = document.querySelector(`[data-pick="${pick}"][data-when=kit]`);
  return [
    soldier && `#soldier-${soldier}`,
    inKit && !document.querySelector(`#soldier-${soldier}[data-no-hand]`) && "#show-kit",
    pick && `[data-pick="${pick}"]`,
    keys.includes("lay") && `[data-vacant="${button.closest("#locations").dataset.for}"]`,
  ].filter(Boolean);
}"""

# Scrolls to the element, and gives the point where a finger would land on it, unless something else lies there.
SPOT = """(element) => {
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const box = element.getBoundingClientRect();
  const point = [box.x + box.width / 2, box.y + box.height / 2];
  return element.contains(document.elementFromPoint(...point)) ? point : null;
}"""

# Makes the taps that only select, with nothing drawn between them, and gives the point of the tap that plays the move.
LEAD_UP = f"""async (move) => {{
  const spotOf = async (element) => {{
    const limit = Date.now() + 30000;
    for (let point; Date.now() < limit; await new Promise((resolve) => setTimeout(resolve, 50))) {{
      if ((point = ({SPOT})(element))) return point;
    }}
    throw new Error(`It is hidden or covered: ${{element.outerHTML.slice(0, 200)}}`);
  }};
  const tap = async (element) => (await spotOf(element), element.click());
  const button = [...document.querySelectorAll("#board button[name=move]:not(.boosts *)")]
    .find((each) => each.value === move);
  if (!button) throw new Error(`No button plays '${{move}}'.`);
  const cancel = document.querySelector(".attack[data-on] [data-unpick]"); // The last attack has left its panel open.
  if (cancel && !button.checkVisibility()) await tap(cancel);
  for (const selector of ({TAPS})(button)) {{
    const element = document.querySelector(selector);
    if (!element.matches("[aria-pressed=true], #show-kit:not([data-on])")) await tap(element);
  }}
  if (!button.matches("[data-arm]:not([data-armed])")) return spotOf(button);
  await tap(button);
  return spotOf(document.querySelector(".attack[data-on] [data-fire]"));
}}"""

# The moves whose buttons cannot be brought under a finger, or are too small for one.
OUT_OF_REACH = f"""async (moves) => {{
  while (document.querySelector("[data-just-back]")) await new Promise((resolve) => setTimeout(resolve, 50));
  const tapsFor = {TAPS};
  const canTap = (element) => {{
    const box = ({SPOT})(element) && element.getBoundingClientRect();
    return box && box.width >= 43.5 && box.height >= 43.5;
  }};
  const putBack = () => document.body.dispatchEvent(new KeyboardEvent("keydown", {{ key: "Escape", bubbles: true }}));
  const buttons = [...document.querySelectorAll("#board button[name=move]:not(.boosts *)")];
  const ways = moves.map((move) => buttons.find((button) => button.value === move));
  const lost = moves.filter((_, at) => !ways[at]);
  for (const [taps, group] of Map.groupBy(ways.filter(Boolean), (button) => tapsFor(button).join("|"))) {{
    putBack();
    const opened = taps.split("|").filter(Boolean).every((selector) => {{
      const element = document.querySelector(selector);
      return canTap(element) && (element.click(), true);
    }});
    lost.push(...group.filter((button) => !opened || !canTap(button)).map((button) => button.value));
  }}
  putBack();
  return lost;
}}"""

# Waits for a frame later than that revision. Playwright's own waits poll, which keeps Chromium drawing.
DRAWN = """(revision) => new Promise((resolve, reject) => {
  const look = () => {
    if (!(Number(document.querySelector("html:not([data-busy]) #live")?.dataset.revision) > revision)) return;
    watcher.disconnect();
    resolve();
  };
  const watcher = new MutationObserver(look);
  watcher.observe(document.documentElement, { attributeFilter: ["data-busy"] });
  setTimeout(() => reject(new Error(`No new frame. ${document.getElementById("reply").textContent}`)), 60000);
  look();
})"""

START_AFRESH = """async (lessons) => {
  Object.assign(localStorage, { pace: "Instant", lessons });
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
  document.activeElement.blur();
  (await import("/static/cardgame/table/selection.js")).selection.soldier = "s0";
}"""


@contextmanager
def controller_of(server, url):
    with server.site.games.using(url.rpartition("/")[2]) as game, game.lock:
        yield game.controller
        game.announce()


def played(server, url):
    with controller_of(server, url) as controller:
        return [each.move for each in controller.session.moves]


def legal_moves(server, url):
    """All but the upgrades that would change nothing."""
    with controller_of(server, url) as controller:
        idle = idle_upgrades(controller.game)
        return [str(move) for move in controller.game.moves() if str(move) not in idle]


def play_until(server, url, wanted):
    """The bot plays, with no page, until the game is as wanted. False if it ends first."""
    with controller_of(server, url) as controller:
        is_reached = bot_plays(controller, wanted)
        controller.session.keep()
        return is_reached


def bot_plays(controller, wanted):
    with controller.session.unsaved():
        while not controller.game.result and not wanted(controller.game):
            controller.play([controller.hint().move])
    return wanted(controller.game)


def new_game(scenario, seed):
    """Its controller, with no page and no save yet."""
    return Controller(Session(create_game(prepare(Request(scenario=scenario)), seed)), own_stops())


class Table:
    """An open page, under which one game after another is laid, as if another device had moved."""

    def __init__(self, server, page):
        self.server, self.page, self.url = server, page, server.start_game()
        # Held for good: once let go, as in a slow reload, it could not be found in the next test's folder.
        self.game = server.site.games.join(self.url.rpartition("/")[2])

    def lay(self, controller, pace="Instant", guide=False):
        page, game, session = self.page, self.game, controller.session
        if page.url != self.url:
            open_table(page, self.url)
        page.set_viewport_size(dict(zip(("width", "height"), SIZES[0], strict=True)))
        page.emulate_media(reduced_motion="reduce")
        page.evaluate(START_AFRESH, "" if guide else "all")
        with game.lock:
            session.revision += game.revision + 1
            session.move_home()
            game.close()
            game.drawn.clear()
            game.take(session)
            game.wake_pages()
        page.evaluate(DRAWN, session.revision - 1)
        page.evaluate("(pace) => { localStorage.pace = pace; }", pace)
        return page

    def controller(self):
        return controller_of(self.server, self.url)

    def played(self):
        return played(self.server, self.url)

    def legal_moves(self):
        return legal_moves(self.server, self.url)


def open_table(page, url, pace="Instant", guide=False):
    page.add_init_script(f"localStorage.pace ??= {pace!r}; localStorage.lessons ??= {'' if guide else 'all'!r}")
    page.goto(url)
    settled(page)


@contextmanager
def next_frame(page):
    revision = page.evaluate("Number(document.getElementById('live').dataset.revision)")
    yield
    page.evaluate(DRAWN, revision)


def press(page, move):
    """Tap the way to the move's button, and play it."""
    with next_frame(page):
        page.mouse.click(*page.evaluate(LEAD_UP, move))


def scrolls(page):
    """Across and down: the page, or the table within it."""
    return page.evaluate("""() => {
      const boxes = [document.documentElement, document.getElementById("table")];
      return ["Width", "Height"].map((side) => boxes.some((box) => box[`scroll${side}`] > box[`client${side}`]));
    }""")
