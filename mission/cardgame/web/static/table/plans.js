// Moves that are sent with a plan: the answers to an attack that are ticked ahead, and the team's walk.

import { fetchPart, send } from "/static/web/game.js";
import { byId, hit } from "/static/web/requests.js";
import { all, first, onSelect, select, selection } from "./selection.js";

let asked = 0; // Only the newest proposal is shown.

/** @param {string} choices What the player has changed, as the server wrote it. */
async function propose(choices) {
  const mine = ++asked;
  byId("walk-proposal").ariaBusy = "true";
  const html = await fetchPart("walk", { choices });
  if (mine !== asked || selection.pick !== "walk") return;
  const panel = byId("walk-proposal");
  panel.ariaBusy = null;
  if (!html) return select({ pick: null });
  const focused = panel.contains(document.activeElement) ? document.activeElement?.id : "";
  const scrolled = first(".options", panel)?.scrollTop ?? 0;
  panel.innerHTML = html;
  first(".options", panel)?.scrollTo({ top: scrolled, behavior: "instant" });
  (document.getElementById(focused || "walk-on") ?? first("[data-unpick]", panel))?.focus({ preventScroll: true });
}

/** @param {HTMLButtonElement} button */
function sendWithPlan(button) {
  const plan = button.dataset.plan ?? "";
  if (plan === "walk") {
    const [move = "", ...rest] = button.value.split("\n");
    // A change that is still on its way would be left out.
    if (!byId("walk-proposal").ariaBusy) send({ move, plan, rest });
    return;
  }
  const fields = new URLSearchParams({ move: button.value, plan });
  for (const input of all("[data-planned]:is(:checked, [type=hidden])")) {
    if (input instanceof HTMLInputElement) fields.append(input.name, input.value);
  }
  send(fields);
}

onSelect(() => {
  if (selection.pick !== "walk") document.getElementById("walk-proposal")?.replaceChildren();
});

document.addEventListener("click", (event) => {
  const space = hit(event, "[data-walk-to]")?.getAttribute("data-walk-to");
  const choices = hit(event, "[data-choices]")?.getAttribute("data-choices");
  const planned = hit(event, "[data-plan]");
  if (space) {
    select({ pick: "walk" });
    propose(JSON.stringify({ space: Number(space) }));
  } else if (choices) {
    propose(choices);
  } else if (planned instanceof HTMLButtonElement) {
    event.preventDefault();
    sendWithPlan(planned);
  }
});
