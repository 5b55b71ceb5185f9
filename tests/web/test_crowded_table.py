"""Crowded positions at each size of screen: no word is cut, and no move is hidden without a sign."""

import pytest

from mission.cardgame.view.table.quiet_spaces import quiet_spaces
from tests.web.browsing import check_axe
from tests.web.clicking import OUT_OF_REACH, TAPS, bot_plays, new_game

PHONE, UPRIGHT, TABLET = (390, 844), (820, 1180), (1180, 820)

# The words that are clipped, that spill out of their own card, or that lie off the side of the screen.
CUT_WORDS = """() => {
  const cut = [];
  const walker = document.createTreeWalker(document.getElementById("board"), NodeFilter.SHOW_TEXT);
  for (let text; (text = walker.nextNode()); ) {
    const holder = text.parentElement;
    if (!text.data.trim() || !holder.checkVisibility({ visibilityProperty: true })) continue;
    if (holder.closest(".sr-only") || holder.offsetWidth === 1) continue; // For screen readers only.
    const range = new Range();
    range.selectNodeContents(text);
    const words = range.getBoundingClientRect();
    let [across, down] = [true, true];
    for (let at = holder; at && (across || down); at = at.parentElement) {
      const style = getComputedStyle(at), box = at.getBoundingClientRect();
      across &&= style.overflowX !== "auto" || at.scrollWidth <= at.clientWidth;
      down &&= style.overflowY !== "auto";
      if (style.overflowX === "visible" && !at.matches("button, .place, #board")) continue;
      const spills = (across && (words.left < box.left - 1 || words.right > box.right + 1))
        || (down && (words.top < box.top - 3 || words.bottom > box.bottom + 3));
      if (spills) cut.push(text.data.trim());
    }
  }
  return cut;
}"""

SCROLLS_SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("#live *")]
  .filter((each) => each === document.documentElement || getComputedStyle(each).overflowX === "auto")
  .filter((each) => each.scrollWidth > each.clientWidth + 1 && !each.matches(".turn > .hand"))
  .map((each) => each.className || each.tagName)"""

IN_SIGHT = """(element) => {
  const box = element.getBoundingClientRect();
  const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  return (element.closest("button, .place") ?? element).contains(top);
}"""

OUT_OF_SIGHT = f"""(selector) => [...document.querySelectorAll(selector)]
  .filter((each) => each.checkVisibility() && !({IN_SIGHT})(each)).map((each) => each.textContent.trim())"""

# Taps the way to each move. Returns the moves that are hidden with no arrow toward them, and the faults met on the way.
WALK = f"""async (moves) => {{
  const drawn = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  const isFindable = (element) => {{
    if (({IN_SIGHT})(element)) return true;
    const row = element.closest("#battlefield, .turn > .hand");
    if (!row) return Boolean(element.closest("[data-more]"));
    const [box, frame] = [element.getBoundingClientRect(), row.getBoundingClientRect()];
    const way = row.id === "battlefield"
      ? (box.y + box.bottom < frame.y + frame.bottom ? "up" : "down")
      : (box.x + box.right < frame.x + frame.right ? "left" : "right");
    return ({IN_SIGHT})(document.querySelector(`.edge.${{way}}`));
  }};
  const buttons = [...document.querySelectorAll("#board [name=move]:not(.boosts *)")]
    .filter((each) => moves.includes(each.value));
  const faults = [];
  const opened = new Set();
  for (const [taps, group] of Map.groupBy(buttons, (button) => ({TAPS})(button).join("|"))) {{
    // A Soldier's panel is much the same for each foe, so it is opened once. Every foe is looked for at the end.
    const panel = taps.replace(/"[ht]\\d+"/, "");
    if (opened.has(panel)) continue;
    opened.add(panel);
    document.body.dispatchEvent(new KeyboardEvent("keydown", {{ key: "Escape", bubbles: true }}));
    for (const selector of taps.split("|").filter(Boolean)) {{
      const element = document.querySelector(selector);
      if (!isFindable(element)) faults.push(`no sign of ${{selector}}`);
      element.click();
    }}
    faults.push(...group.filter((button) => !isFindable(button)).map((button) => `no sign of ${{button.value}}`));
    await drawn();
    faults.push(...({CUT_WORDS})().map((words) => `cut: ${{words}}`), ...({SCROLLS_SIDEWAYS})());
    faults.push(...({OUT_OF_SIGHT})(".soldier :is(.health b, .actions, .risk)").filter(() => innerWidth < 640));
  }}
  document.body.dispatchEvent(new KeyboardEvent("keydown", {{ key: "Escape", bubbles: true }}));
  for (const foe of document.querySelectorAll(".foe")) if (!isFindable(foe)) faults.push(`no sign of ${{foe.id}}`);
  return [...new Set(faults)];
}}"""


def crowded(scenario, seed, foes):
    controller = new_game(scenario, seed)

    def is_crowded(game):
        return len(game.state.hostiles) + len(game.state.targets) >= foes and not game.state.pending

    assert bot_plays(controller, is_crowded)
    return controller


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 80)))")


@pytest.mark.parametrize(("scenario", "seed", "foes"), [("king-of-the-hill", 1, 12), ("long-way-home", 2, 9)])
def test_a_crowded_table_cuts_no_word_and_hides_no_move(table, scenario, seed, foes):
    page = table.lay(crowded(scenario, seed, foes))
    page.wait_for_selector(".risk span")
    moves = table.legal_moves()
    for size in (TABLET, UPRIGHT, PHONE):
        resize(page, size)
        assert page.evaluate(WALK, moves) == [], size
        if size != PHONE:
            assert page.evaluate(OUT_OF_SIGHT, ".foe-name, .foe-attack, .token, .objective .place-name") == [], size
    assert page.evaluate(OUT_OF_REACH, moves[::12]) == []


def test_the_checks_notice_a_cut_word_and_an_arrow_that_is_gone(table):
    page = table.lay(crowded("long-way-home", 2, 9))
    resize(page, PHONE)
    check_axe(page)
    page.evaluate("""() => {
      for (const edge of document.querySelectorAll(".edge")) edge.style.display = "none";
      document.querySelector(".foe-words").style.cssText = "display:block;width:9px;height:9px;overflow:hidden";
    }""")
    faults = page.evaluate(WALK, ["end"])
    page.evaluate("for (const edge of document.querySelectorAll('.edge')) edge.style.display = ''")
    assert any(fault.startswith("cut: ") for fault in faults)
    assert any(fault.startswith("no sign of") for fault in faults)


def test_only_spaces_where_nothing_happens_are_quiet():
    controller = new_game("king-of-the-hill", 1)
    assert quiet_spaces(controller.frame().board) == {3, 4, 5, 6}
    controller = new_game("long-way-home", 2)
    assert quiet_spaces(controller.frame().board) == {2, 3}  # The way out, space 1, keeps its size.
