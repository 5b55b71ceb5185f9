// A sandbox's sheets: any move to try, the cards to pick from, and the question in writing.

import { afterSwap, beforeSwap, fetchPart } from "./game.js";
import { askSlowly } from "./progress.js";
import { byId, hit } from "./requests.js";
import "./link-box.js";
import "./trays.js";

const search = /** @type {HTMLInputElement} */ (byId("picker-search"));
const picker = /** @type {HTMLDialogElement} */ (byId("picker-sheet"));
/** @type {Record<string, string>} */
let wanted = {};
let hasNews = false;

/** @param {Record<string, string>} change */
async function findCards(change) {
  wanted = { ...wanted, page: "1", ...change };
  const asked = wanted;
  const html = await fetchPart("picker", asked);
  if (asked !== wanted) return;
  byId("picker").innerHTML = html;
  picker.scrollTo(0, 0);
}

async function showTries() {
  byId("tries").replaceChildren();
  byId("tries").innerHTML = await fetchPart("tries");
}

async function showScenario() {
  const written = byId("written");
  written.textContent = "Writing it…";
  const answer = await askSlowly(`${byId("live").dataset.url}/parts/scenario`);
  if (answer?.html) written.innerHTML = answer.text;
  else written.textContent = answer?.text ?? "It was stopped.";
}

document.addEventListener("click", (event) => {
  const picks = hit(event, "[data-picks]");
  const page = hit(event, "[data-page]")?.getAttribute("data-page");
  if (picks instanceof HTMLElement) {
    search.value = "";
    byId("picker").replaceChildren();
    findCards({ kinds: picks.dataset.picks ?? "", move: picks.dataset.command ?? "", q: "" });
    picks.closest("dialog")?.close(); // The tray would hide the card that is put on the table.
    picker.showModal();
  } else if (page) findCards({ page });
  else if (hit(event, "#open-tries")) showTries();
  else if (hit(event, "#open-scenario")) showScenario();
});

search.addEventListener("input", () => findCards({ q: search.value }));

beforeSwap((fresh, old) => {
  hasNews = "setting" in fresh.dataset !== "setting" in old.dataset || !("setting" in fresh.dataset);
});

// On a narrow screen the answer is above the table, and may have been scrolled out of sight.
afterSwap(() => {
  if (hasNews) scrollTo(0, 0);
  hasNews = false;
});
