// Opens a piece's tray. One is open at a time, and a tap anywhere else closes it.

import { afterSwap } from "./game.js";
import { byId, hit } from "./requests.js";

let left = 0;

function closeTrays() {
  for (const tray of document.querySelectorAll(".tray[open]")) if (tray instanceof HTMLDialogElement) tray.close();
}

function place() {
  byId("table").style.setProperty("--tray-at", `${left}px`);
}

/**
 * @param {string | null | undefined} key
 * @param {number} across
 */
export function openTray(key, across) {
  const tray = document.getElementById(`tray-${key}`);
  if (!(tray instanceof HTMLDialogElement)) return false;
  closeTrays();
  left = across;
  place();
  tray.show();
  return true;
}

afterSwap(place);

document.addEventListener("click", (event) => hit(event, ".tray") || closeTrays(), { capture: true });

document.addEventListener("click", (event) => {
  const key = hit(event, "[data-tray]")?.getAttribute("data-tray");
  if (key) setTimeout(() => openTray(key, byId("table").clientWidth / 2)); // Once its sheet has given the focus back.
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeTrays();
});
