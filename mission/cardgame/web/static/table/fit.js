// Fits the table to the screen after each frame, selection and change of size.

import { afterSwap } from "/static/web/game.js";
import { byId, hit } from "/static/web/requests.js";
import { showEdges } from "./edges.js";
import { bringIntoSight } from "./motion.js";
import { all, first, onSelect, piece, selection } from "./selection.js";
import { spread } from "./spread.js";

const WIDEN_PX = 22;
const WIDEST_TILE_PX = 640;

/** A card in the dock grows wider until all its words show. */
function widenTiles() {
  /** @param {HTMLElement} tile */
  const isCut = (tile) => {
    const text = first(".tile-text", tile);
    if (!text || tile.offsetWidth >= Math.min(WIDEST_TILE_PX, innerWidth - 2 * WIDEN_PX)) return false;
    return text.scrollHeight > text.clientHeight + 1 || text.scrollWidth > text.clientWidth + 1;
  };
  const tiles = all("#dock .tile");
  byId("dock").style.removeProperty("--taller");
  for (const tile of tiles) tile.style.removeProperty("min-width");
  for (let cut = tiles.filter(isCut); cut.length; cut = cut.filter(isCut)) {
    const widths = cut.map((tile) => tile.offsetWidth + WIDEN_PX);
    for (const [at, tile] of cut.entries()) tile.style.minWidth = `${widths[at]}px`;
  }
  // A card that is as wide as the screen makes the hand taller instead.
  const lacking = Math.max(0, ...all("#turn .tile-text").map((text) => text.scrollHeight - text.clientHeight));
  if (lacking > 1) byId("dock").style.setProperty("--taller", `${lacking}px`);
}

function refit() {
  spread();
  widenTiles();
  bringIntoSight(piece(selection.pick) ?? first(".foe.about"));
  showEdges();
}

/** @type {string | undefined} */
let fitted;

function size() {
  return `${byId("battlefield").offsetWidth} ${byId("battlefield").offsetHeight}`;
}

afterSwap(() => {
  fitted = undefined;
});

onSelect(() => {
  if (fitted !== size()) spread();
  fitted = size();
  widenTiles();
  showEdges();
});

new ResizeObserver(() =>
  requestAnimationFrame(() => {
    if (fitted !== size()) refit();
    fitted = size();
  }),
).observe(byId("battlefield"));

// Boosts and reasons arrive after their panels open.
new MutationObserver((changes) => {
  if (changes.some(({ target }) => target instanceof Element && target.matches(".boosts, .why, .proposal, .look")))
    showEdges();
}).observe(byId("board"), { childList: true, subtree: true });

document.addEventListener("click", (event) => {
  if (hit(event, "#to-log")) byId("side").scrollIntoView({ block: "end" });
});
