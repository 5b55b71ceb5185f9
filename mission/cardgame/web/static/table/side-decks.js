// Keeps the table's sheet up to date while side cards are used, and repeats the log's line there. A phone hides the log.

import { afterSwap, fetchPart } from "/static/web/game.js";
import { byId, hit } from "/static/web/requests.js";
import { all } from "./selection.js";

let played = "";

document.addEventListener("click", (event) => {
  played = hit(event, "#piles button[name=move]")?.getAttribute("value") ?? played;
});

// A chip under the heading opens the sheet at its card.
document.addEventListener("click", async (event) => {
  const name = hit(event, "[data-side-chip]")?.getAttribute("data-side-chip");
  if (!name) return;
  byId("piles").innerHTML = await fetchPart("piles");
  const card = all("[data-side-card]").find((each) => each.dataset.sideCard === name);
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "center" });
});

/** What the log's last line says, without its rule or the card's text. */
function lastLine() {
  const line = byId("lines").lastElementChild?.cloneNode(true);
  if (!(line instanceof HTMLElement)) return "";
  for (const link of line.querySelectorAll("a, button, .story")) link.remove();
  return (line.textContent ?? "").split(" Mission runs no rules")[0].trim();
}

afterSwap(async () => {
  const move = played;
  played = "";
  if (!move) return;
  const piles = byId("piles");
  const sheet = piles.closest("dialog");
  if (!sheet?.open) return;
  if (byId("live").dataset.kind !== "choose") return sheet.close(); // A real die is asked for at the table.
  const said = lastLine();
  piles.innerHTML = await fetchPart("piles");
  const news = byId("side-news");
  const again = all("#piles button").find(
    (each) => move.startsWith("side roll") && each.getAttribute("value") === move,
  );
  const entered = all("[data-side-card]").find((each) => said.startsWith(`${each.dataset.sideCard} is `));
  if (again) again.parentElement?.before(news);
  else entered?.firstElementChild?.after(news);
  news.textContent = said;
  (again ?? news).focus();
  news.scrollIntoView({ block: "nearest" });
});
