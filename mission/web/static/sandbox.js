// A sandbox's sheets: any move to try, the cards to pick from, and the question in writing.

import { afterSwap, beforeSwap, fetchPart } from "./game.js";
import { askSlowly } from "./progress.js";
import { byId, hit } from "./requests.js";
import "./link-box.js";
import { openTray } from "./trays.js";

const search = /** @type {HTMLInputElement} */ (byId("picker-search"));
const picker = /** @type {HTMLDialogElement} */ (byId("picker-sheet"));
/** @type {Record<string, string>} */
let wanted = {};
let isNewMode = false;
let trayAfterPick = ""; // A card that is given to a piece leads back to that piece's tray.
let trayToOpen = "";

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
  const selected = document.querySelector("[data-selects][data-on]")?.getAttribute("data-selects") ?? "";
  byId("tries").innerHTML = await fetchPart("tries", { selected });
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
    trayAfterPick = picks.dataset.command?.startsWith("give ") ? (picks.closest("dialog")?.id ?? "") : "";
    picks.closest("dialog")?.close(); // The tray would hide the card that is put on the table.
    picker.showModal();
  } else if (page) findCards({ page });
  else if (hit(event, "#picker [name=move]")) trayToOpen = trayAfterPick;
  else if (hit(event, "#open-tries")) showTries();
  else if (hit(event, "#open-scenario")) showScenario();
});

search.addEventListener("input", () => findCards({ q: search.value }));

beforeSwap((fresh, old) => {
  isNewMode = "setting" in fresh.dataset !== "setting" in old.dataset;
  if (isNewMode || old.querySelector(".tray[open]")) return;
  // A Soldier or a Hostile that was just added opens its own tray.
  const added = [...fresh.querySelectorAll(".tray")].find(
    ({ id }) => /^tray-[sh]\d/.test(id) && !document.getElementById(id),
  );
  trayToOpen = added?.id ?? trayToOpen;
});

afterSwap(() => {
  if (isNewMode) scrollTo(0, 0);
  if (trayToOpen) openTray(trayToOpen.replace("tray-", ""), byId("table").clientWidth / 2);
  isNewMode = false;
  trayToOpen = "";
});
