// What is fetched apart from the frame: a piece's whole card, why a card cannot be played, the risks and the piles.

import { afterSwap, fetchPart } from "/static/web/game.js";
import { byId, hit, parse } from "/static/web/requests.js";
import { all, first, isAiming, onSelect, piece, selectedName, selection } from "./selection.js";

const RISK_DELAY_MS = 120; // A quick run of moves asks only once.
const isReplay = "replay" in byId("live").dataset;

async function look() {
  const { pick, soldier } = selection;
  const picked = first(`[data-pick="${pick}"][data-look]`);
  if (!picked) return;
  const { look: about, name } = picked.dataset;
  const html = await fetchPart("look", {
    card: about ?? "",
    what: name ?? about ?? "",
    soldier: isReplay ? "" : selectedName(),
  });
  if (pick !== selection.pick || soldier !== selection.soldier) return;
  const middle = byId("board").clientWidth / 2;
  byId("look").dataset.side = (piece(pick)?.getBoundingClientRect().left ?? 0) < middle - 60 ? "right" : "left";
  byId("look").innerHTML = html;
}

async function showWays() {
  const ways = first(".ways[data-on]");
  if (!ways) return;
  const card = first(`.tile[data-pick="${selection.pick}"]`);
  ways.style.setProperty("--near", `${(card?.getBoundingClientRect().left ?? 0) - 40}px`);
  const why = first("[data-why]", ways);
  if (why && !isReplay)
    why.innerHTML = await fetchPart("why-not", { soldier: selectedName(), what: why.dataset.why ?? "" });
}

onSelect(() => {
  byId("look").replaceChildren();
  if (!isAiming()) look();
  showWays();
});

let asking = 0;

afterSwap(() => {
  clearTimeout(asking);
  if (isReplay || byId("board").dataset.underway || byId("live").dataset.kind !== "choose") return;
  asking = setTimeout(async () => {
    for (const risk of all("[data-for]", parse(await fetchPart("danger")))) {
      document.getElementById(risk.dataset.for ?? "")?.replaceChildren(risk);
    }
  }, RISK_DELAY_MS);
});

document.addEventListener("click", async (event) => {
  if (hit(event, "[data-look-at-foe]")) look();
  if (hit(event, "[data-unlook]") && isAiming()) byId("look").replaceChildren();
  if (hit(event, "#open-piles")) byId("piles").innerHTML = await fetchPart("piles");
});
