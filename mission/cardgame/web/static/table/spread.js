// Shares the battlefield's width and height among the foes, wherever on the route they stand.

import { byId } from "/static/web/requests.js";
import { all } from "./selection.js";

const spreads = matchMedia("(width >= 640px)");
const EDGE = 8;
const GAP = 10; // Between two spaces' foes.
const LINK = 13; // The band that joins foes to their Location.
const WIDEST = 250;
const NARROWEST = 136; // Below this a name breaks, so the battlefield scrolls instead.
const SHAPE = 1.5; // A foe's card reads best when it is this much wider than it is tall.
const TALLEST = 215;
const TALLEST_PLACE = 230;

/**
 * The number of rows that gives the largest cards, and the width of each column.
 * @param {number[]} counts
 * @param {number} width
 * @param {number} height
 */
function bestRows(counts, width, height) {
  const layouts = Array.from({ length: Math.max(...counts) }, (_, at) => {
    const lanes = counts.reduce((sum, count) => sum + Math.ceil(count / (at + 1)), 0);
    const lane = Math.min(WIDEST, (width - GAP * (counts.length - 1)) / lanes);
    return {
      rows: at + 1,
      lane,
      size: lane < NARROWEST ? lane - NARROWEST : Math.min(lane / SHAPE, (height + 1) / (at + 1)),
    };
  });
  return layouts.reduce((best, each) => (each.size > best.size ? each : best));
}

/**
 * Each group's left edge: as near its own Location as the others allow.
 * @param {{ middle: number, width: number }[]} groups
 * @param {number} end
 */
function leftEdges(groups, end) {
  let [least, most] = [EDGE, end];
  const pushedRight = groups.map(({ middle, width }) => {
    const left = Math.max(least, middle - width / 2);
    least = left + width + GAP;
    return { left, width };
  });
  const pushedBack = pushedRight.toReversed().map(({ left, width }) => {
    most = Math.min(left, most - width) - GAP;
    return most + GAP;
  });
  return pushedBack.toReversed();
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} lengths
 */
function setLengths(element, lengths) {
  for (const [name, length] of Object.entries(lengths)) element.style.setProperty(`--${name}`, `${length}px`);
}

export function spread() {
  const field = byId("battlefield");
  field.removeAttribute("style");
  if (!spreads.matches) return;
  const spaces = all(".space").map((space) => ({ space, count: all(".foe", space).length }));
  for (const { space, count } of spaces) space.style.setProperty("--foes", String(count));
  const held = spaces.filter(({ count }) => count);
  const { clientWidth: width, clientHeight: height } = field;
  const leastPlace = Math.max(...spaces.map(({ space }) => space.offsetHeight));
  const room = Math.max(0, height - leastPlace - LINK - 3);
  const counts = held.map(({ count }) => count);
  const { rows, lane } = held.length ? bestRows(counts, width - 2 * EDGE, room) : { rows: 0, lane: 0 };
  const row = Math.min(TALLEST, lane * 0.9);
  const spare = Math.max(0, room - rows * row);
  const places = Math.max(leastPlace, Math.min(TALLEST_PLACE, leastPlace + spare));
  const groups = held.map(({ space, count }) => {
    const [from, to, lanes] = [space.offsetLeft, space.offsetLeft + space.offsetWidth, Math.ceil(count / rows)];
    const height = Math.min(room, Math.ceil(count / lanes) * row);
    return { space, lanes, from, to, middle: (from + to) / 2, width: lanes * lane, height };
  });
  const lefts = leftEdges(groups, width - EDGE);
  for (const [at, { space, lanes, from, to, width, height }] of groups.entries()) {
    setLengths(space, { left: lefts[at] ?? 0, width, height, from, to });
    space.style.setProperty("--lanes", String(lanes));
  }
  const type = Math.max(11.5, Math.min(14.5, lane / 14.5, room / rows / 9));
  setLengths(field, { places, link: LINK, "foe-type": type });

  // Words are never cut. If they need more height than there is, the battlefield scrolls.
  const lacking = Math.max(0, ...all(".foes").map((foes) => foes.offsetHeight - room));
  if (lacking > 3) setLengths(field, { needed: height + lacking });
}
