// Naming a real card: the sheet of tiles for a hand, and the search among those of a pile.

import { afterSwap, beforeSwap, fetchPart } from "/static/web/game.js";
import { byId, hit } from "/static/web/requests.js";
import { selectedName } from "../table/selection.js";

/** @type {Record<string, string>} */
const TITLES = { place: "Place a Location", add: "Add a Hostile", edit: "Edit a card" };

const sheet = /** @type {HTMLDialogElement} */ (byId("real-cards"));
const search = /** @type {HTMLInputElement} */ (byId("real-search"));
/** @type {Record<string, string>} */
let wanted = {};
let found = Promise.resolve();

/** @param {Record<string, string>} change */
function find(change) {
  wanted = { ...wanted, ...change };
  const asked = wanted;
  found = fetchPart("real-cards", asked).then((html) => {
    if (asked === wanted) byId("real-found").innerHTML = html;
  });
}

/** @param {DOMStringMap} opener */
function open({ cards = "place", roll = "", at = "", soldier = selectedName() }) {
  search.value = "";
  byId("real-found").replaceChildren();
  byId("real-cards-title").textContent = TITLES[cards] ?? "Play a card";
  find({ for: cards, roll, space: at, about: soldier, holder: "", q: "" });
  sheet.showModal();
}

function narrow() {
  const field = document.querySelector("[data-narrows]");
  const words = field instanceof HTMLInputElement ? plain(field.value).split(" ") : [];
  for (const tile of document.querySelectorAll("[data-words]")) {
    const name = plain(tile.getAttribute("data-words") ?? "");
    tile.toggleAttribute("hidden", !words.every((word) => name.includes(word)));
  }
}

/** @param {string} text */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

beforeSwap(() => sheet.close());
afterSwap(narrow);

// Ahead of the table's own script, which looks for Locations in the hands that it can see.
document.addEventListener(
  "click",
  (event) => {
    if (!hit(event, "[data-vacant]") || !("hands" in sheet.dataset)) return;
    event.stopPropagation();
    if (byId("live").dataset.kind === "choose") open({});
  },
  { capture: true },
);

document.addEventListener("click", (event) => {
  const opener = hit(event, "[data-cards]");
  const holder = hit(event, "[data-holder]")?.getAttribute("data-holder");
  if (opener instanceof HTMLElement) open(opener.dataset);
  else if (holder) find({ holder });
});

document.addEventListener("input", (event) => {
  if (event.target === search) find({ q: search.value });
  else if (hit(event, "[data-narrows]")) narrow();
});

search.addEventListener("keydown", async (event) => {
  if (event.key !== "Enter") return;
  await found;
  const tiles = sheet.querySelectorAll("button.tile");
  const meant = tiles.length ? tiles.length === 1 && tiles[0] : sheet.querySelector("[data-new]");
  if (meant instanceof HTMLElement) meant.click();
});
