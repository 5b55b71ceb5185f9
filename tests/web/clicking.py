"""Playing at the card game's table as a player would: by taps on what is shown."""

from contextlib import contextmanager

from tests.web.browsing import settled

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
  ].filter(Boolean);
}"""

# The moves whose buttons cannot be brought under a finger, or are too small for one.
OUT_OF_REACH = f"""(moves) => {{
  const tapsFor = {TAPS};
  const canTap = (element) => {{
    element.scrollIntoView({{ block: "nearest", inline: "nearest", behavior: "instant" }});
    const box = element.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return element.contains(top) && box.width >= 43.5 && box.height >= 43.5;
  }};
  const putBack = () => document.body.dispatchEvent(new KeyboardEvent("keydown", {{ key: "Escape", bubbles: true }}));
  const buttons = [...document.querySelectorAll("#board button[name=move]")];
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


@contextmanager
def controller_of(server, url):
    with server.site.games.using(url.rpartition("/")[2]) as game, game.lock:
        yield game.controller
        game.announce()


def played(server, url):
    with controller_of(server, url) as controller:
        return [each.move for each in controller.session.moves]


def legal_moves(server, url):
    with controller_of(server, url) as controller:
        return [str(move) for move in controller.game.moves()]


def play_until(server, url, wanted):
    """The bot plays, with no page, until the game is as wanted. False if it ends first."""
    with controller_of(server, url) as controller:
        with controller.session.unsaved():
            while not controller.game.result and not wanted(controller.game):
                controller.play([controller.hint().move])
        controller.session.keep()
        return wanted(controller.game)


def open_table(page, url, pace="Instant", guide=False):
    page.add_init_script(f"localStorage.pace ??= {pace!r}; localStorage.lessons ??= {'' if guide else 'all'!r}")
    page.goto(url)
    settled(page)


@contextmanager
def next_frame(page):
    revision = page.get_attribute("#live", "data-revision")
    yield
    page.wait_for_selector(f'html:not([data-busy]) #live:not([data-revision="{revision}"])')


def press(page, move):
    """Tap the way to the move's button, and play it."""
    button = page.locator(f'#board button[name=move][value="{move}"]').first
    for selector in button.evaluate(TAPS):
        page.click(selector)
    with next_frame(page):
        is_unready_weapon = button.evaluate("(button) => button.matches('[data-arm]:not([data-armed])')")
        button.click()
        if is_unready_weapon:
            page.click(".attack[data-on] [data-fire]")


def scrolls(page):
    """Across and down: the page, or the table within it."""
    return page.evaluate("""() => {
      const boxes = [document.documentElement, document.getElementById("table")];
      return ["Width", "Height"].map((side) => boxes.some((box) => box[`scroll${side}`] > box[`client${side}`]));
    }""")
