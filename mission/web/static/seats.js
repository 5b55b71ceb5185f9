// Shows what the seats mean for this device: which are its own, whom it waits for, and whose question is open.

import "./link-box.js";
import { afterSwap } from "./game.js";
import { byId, fill, hit } from "./requests.js";

const device = /mission-device=(\w+)/.exec(document.cookie)?.[1];
let answersHere = ""; // The revision on which the player chose to answer for another.

/** The names of the seats that this device has claimed. */
export function ownSeats() {
  const own = document.querySelectorAll(`[data-seat][data-held-by="${device}"]`);
  return [...own].map((seat) => seat.getAttribute("data-seat") ?? "");
}

function show() {
  const seats = document.getElementById("seats");
  if (!seats) return;
  const ready = (seats.dataset.ready ?? "").split(" ");
  const holders = [...seats.querySelectorAll("[data-held-by]")].map((each) => {
    const holder = each.getAttribute("data-held-by") ?? "";
    each.toggleAttribute("data-own", holder === device);
    return holder;
  });
  const asked = seats.dataset.asked ?? device;
  const elsewhere = asked !== device && ownSeats().length > 0 && answersHere !== byId("live").dataset.revision;
  byId("live").toggleAttribute("data-elsewhere", elsewhere);
  document.getElementById("asked-note")?.toggleAttribute("hidden", !elsewhere);
  const isReady = ready.includes(device ?? "") && byId("live").dataset.kind === "choose";
  document.getElementById("waiting-note")?.toggleAttribute("hidden", !isReady || elsewhere);
  if (holders.some((holder) => holder && holder !== device && !ready.includes(holder))) {
    document.querySelector(`button[name=move][value="${seats.dataset.ender}"] b`)?.replaceChildren("I am ready");
  }
}

afterSwap(show);

document.addEventListener("click", (event) => {
  const invitation = hit(event, "[data-opens=seats-sheet]") && document.getElementById("invitation");
  if (invitation) fill(invitation, `${byId("live").dataset.url}/invitation`);
  if (!hit(event, "[data-answer-here]")) return;
  answersHere = byId("live").dataset.revision ?? "";
  show();
});
