// A tap on a counter opens its piece's tray, whose buttons are corrections.

import { afterSwap } from "/static/web/game.js";
import { byId, hit } from "/static/web/requests.js";

const OF_A_SOLDIER = ".health > *, .actions, .soldier-stats > *, .soldier-kit :is(b, strong)";
const OF_A_FOE = ".foe .reticles i, .foe .hits";

let left = 0;

function closeTrays() {
  for (const tray of document.querySelectorAll(".tray[open]")) if (tray instanceof HTMLDialogElement) tray.close();
}

function place() {
  byId("board").style.setProperty("--tray-at", `${left}px`);
}

/**
 * @param {string | null | undefined} key
 * @param {number} across
 */
function openTray(key, across) {
  const tray = document.getElementById(`tray-${key}`);
  if (!(tray instanceof HTMLDialogElement)) return false;
  closeTrays();
  left = across;
  place();
  tray.show();
  return true;
}

afterSwap(place);

// Ahead of the table's own script, for which a second tap on a foe fires.
document.addEventListener(
  "click",
  (event) => {
    if (hit(event, ".tray")) return;
    closeTrays();
    const key = hit(event, `${OF_A_SOLDIER}, ${OF_A_FOE}, #timer`)?.closest("[data-key]")?.getAttribute("data-key");
    if (openTray(key, event.clientX) && hit(event, OF_A_FOE)) event.stopPropagation();
  },
  { capture: true },
);

document.addEventListener("click", (event) => {
  const key = hit(event, "[data-tray]")?.getAttribute("data-tray");
  if (key) setTimeout(() => openTray(key, byId("board").clientWidth / 2)); // Once its sheet has given the focus back.
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeTrays();
});
