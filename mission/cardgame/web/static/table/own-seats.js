// Where players have claimed Soldiers, a device shows its own first.

import { afterSwap } from "/static/web/game.js";
import { byId, hit } from "/static/web/requests.js";
import { ownSeats } from "/static/web/seats.js";
import { all, select, selection } from "./selection.js";

let visiting = ""; // Another player's Soldier, whom this one has tapped in this turn.
let lastOwn = "";

afterSwap(() => {
  const names = ownSeats();
  const own = all(".soldier[data-playing]").filter((soldier) => names.includes(soldier.dataset.name ?? ""));
  for (const soldier of own) soldier.dataset.own = "";
  if (byId("board").dataset.phase !== "soldier turn") visiting = "";
  const isOwn = own.some((soldier) => soldier.dataset.pick === selection.soldier);
  if (own.length && !isOwn && selection.soldier !== visiting) {
    const able = own.filter((soldier) => "canAct" in soldier.dataset);
    const next = able.find((soldier) => soldier.dataset.pick === lastOwn) ?? able[0] ?? own[0];
    select({ soldier: next?.dataset.pick ?? selection.soldier });
  }
  lastOwn = selection.soldier;
});

document.addEventListener("click", (event) => {
  const key = hit(event, ".soldier, .token")?.getAttribute("data-pick");
  if (key) visiting = key;
  else if (hit(event, "#end-turn, [name=claim]")) visiting = "";
});
