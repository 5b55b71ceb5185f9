// The table's taps and keys. They only select, or press a button that the server drew.

import { afterSwap, beforeSwap, fetchPart, say } from "/static/web/game.js";
import { byId, hit, parse } from "/static/web/requests.js";
import { arm, attack, fire, followUp } from "./attack.js";
import "./details.js";
import "./side-decks.js";
import "./drag.js";
import "./fit.js";
import { teach } from "./guide.js";
import "./lost.js";
import { bringIntoSight } from "./motion.js";
import "./plans.js";
import "./review.js";
import { all, first, isAiming, onSelect, piece, reveal, select, selectedName, selection } from "./selection.js";
import "./stage.js";

/** @type {Record<string, string>} */
const PRESSED_BY = {
  e: "#end-turn",
  m: ".go[data-on]:not(.back)",
  d: ".turn[data-on] .redraw[data-on]",
  r: ".turn[data-on] .hand[data-on] [data-routine]",
  w: ".turn[data-on] [data-walk-to][data-on]",
};

let couldAct = true; // The selected Soldier, before the last command.
/** @type {string | undefined} */
let shownRevision;
let lingers = false; // The foe is picked only because it was just attacked.

/** @param {string} key */
async function sayWhyNot(key) {
  if ("replay" in byId("live").dataset) return say("This is a replay, so nothing can be played in it.");
  const reason = await fetchPart("why-not", { key, soldier: selectedName() });
  if (reason) say(parse(reason));
}

/** @param {string} key */
function press(key) {
  if (selection.pick && selection.pick !== "table") select({ pick: null }); // A pick hides these buttons.
  const button = first(PRESSED_BY[key] ?? "");
  if (button) button.click();
  else sayWhyNot(key);
}

/** @param {string} key */
function tap(key) {
  const way = first(`.ways[data-on] [data-aims="${key}"]`);
  if (way) return way.click();
  if (lingers) selection.pick = null;
  if (/^s\d+$/.test(key)) {
    // A picked foe stays picked, so that Soldiers' odds can be compared.
    selection.soldier = key;
    select({ pick: isAiming() || selection.pick === "table" ? selection.pick : null, shows: "hand" });
    return followSoldier();
  }
  if (key === selection.pick) return isAiming() ? fire() : select({ pick: null });
  select({ pick: key });
  first(".attack[data-on] [data-fire], .ways[data-on] .way")?.focus({ preventScroll: true });
}

/**
 * An empty space leads to the Locations that can be placed there, whoever holds them.
 * @param {string} key
 */
function tapVacant(key) {
  const selector = `.ways [data-aims="${key}"]`;
  const way = all(selector).find((each) => each.closest("[data-on]")?.matches(".ways"));
  if (way) return way.click();
  if (!first(`#locations[data-for="${key}"]`)) {
    return say("No Location can be placed there now. Tap one in hand to see why, or Discard and Draw to find one.");
  }
  select({ pick: "lay" });
  first("#locations .slip")?.focus({ preventScroll: true });
}

function unpick() {
  const picked = first(`[data-pick="${selection.pick}"]`);
  select({ pick: null });
  picked?.focus({ preventScroll: true });
}

/** The cards and options in sight in the dock. */
function inHand() {
  return all("#dock :is(.hand, .arms, .boosts, .options) :is(button, [type=checkbox])").filter(
    (button) => button.offsetParent,
  );
}

function focusHand() {
  if (lingers) select({ pick: null });
  const buttons = inHand();
  (buttons.find((button) => button.matches(".playable")) ?? buttons[0])?.focus();
}

/**
 * @param {KeyboardEvent} event
 * @param {number} step
 */
function stepAlongHand(event, step) {
  const buttons = hit(event, "#dock") && !("replay" in byId("live").dataset) ? inHand() : [];
  if (!buttons.length) return;
  event.preventDefault();
  const at = buttons.findIndex((button) => button.matches(":focus"));
  buttons.at(at < 0 ? Math.min(step, 0) : (at + step) % buttons.length)?.focus();
}

/** Keep the Soldier in sight, with the space ahead where there is room. */
function followSoldier() {
  bringIntoSight(first(`#soldier-${selection.soldier}`));
  const space = piece(selection.soldier)?.closest(".space");
  if (!space) return;
  bringIntoSight(space, "escaping" in byId("board").dataset ? space.previousElementSibling : space.nextElementSibling);
}

/** The Soldier whom the frame is about; else the same one, unless they have just run out of things to do. */
function soldierToSelect() {
  const now = first(`#soldier-${selection.soldier}[data-playing]`);
  if (byId("board").dataset.about && byId("board").dataset.phase === "soldier turn") return byId("board").dataset.about;
  if (now && (byId("board").dataset.underway || !couldAct || "canAct" in now.dataset)) return selection.soldier;
  return (first(".soldier[data-can-act]") ?? now ?? first(".soldier[data-playing]"))?.dataset.pick;
}

beforeSwap(() => {
  if (!byId("board").dataset.underway) couldAct = Boolean(first(`#soldier-${selection.soldier}[data-can-act]`));
});

afterSwap(() => {
  const { revision } = byId("live").dataset;
  // A refusal, or a device that joins, draws the same frame again, and takes no selection away.
  const isNew = revision !== shownRevision;
  const fresh = isNew ? { soldier: soldierToSelect() ?? selection.soldier, pick: null, shows: "hand" } : {};
  const again = isNew ? followUp() : null;
  const lingered = isNew ? Boolean(again) : lingers;
  shownRevision = revision;
  select({ ...fresh, ...again, ...teach() });
  lingers = lingered && isAiming();
  followSoldier();
  for (const about of all(".soldier.about, .foe.about")) bringIntoSight(about);
});

new ResizeObserver(followSoldier).observe(byId("table"));

onSelect(() => {
  lingers = false;
  for (const hinted of all("[data-hinted]")) hinted.removeAttribute("data-hinted");
});

document.addEventListener("click", (event) => {
  const picked = hit(event, "[data-pick]")?.getAttribute("data-pick");
  const vacant = hit(event, "[data-vacant]")?.getAttribute("data-vacant");
  const shows = hit(event, "[data-show]")?.getAttribute("data-show");
  const shot = hit(event, "[data-shoots]")?.getAttribute("data-shoots");
  // With the foe's panel open, its odds stand for the weapon and the boosts that are picked there.
  if (shot && picked === selection.pick) fire();
  else if (shot) attack([shot], null);
  else if (picked) tap(picked);
  else if (vacant) tapVacant(vacant);
  else if (shows) {
    select({ shows, pick: null });
    first("[data-show][data-on]")?.focus({ preventScroll: true });
  } else if (hit(event, "[data-unpick]") || (hit(event, "[data-unlook]") && !isAiming())) unpick();
  else if (hit(event, "#ground") && !hit(event, "button, a, #look, #lessons") && selection.pick !== "table") unpick();
});

document.addEventListener("keydown", (event) => {
  const plain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.repeat;
  if (!plain || hit(event, "input, select, textarea, dialog") || "busy" in document.documentElement.dataset) return;
  if (byId("live").dataset.kind === "ask") return;
  const key = event.key.toLowerCase();
  if (key === "escape" && selection.pick) unpick();
  else if (/^[1-9]$/.test(key)) first(`#soldier-s${Number(key) - 1}`)?.click();
  else if (key in PRESSED_BY) press(key);
  else if (key === "h") focusHand();
  else if (key === "arrowleft" || key === "arrowright") stepAlongHand(event, key === "arrowleft" ? -1 : 1);
  else if (key === "t") {
    const foes = all(".foe:has(.foe-odds[data-on])").map((foe) => foe.dataset.pick ?? "");
    const next = foes[(foes.indexOf(selection.pick ?? "") + 1) % foes.length];
    if (!next) return sayWhyNot(key);
    if (next !== selection.pick) tap(next);
    bringIntoSight(piece(next));
  }
});

document.addEventListener("hint", (event) => {
  const move = event instanceof CustomEvent ? event.detail.move : null;
  const button = all("button[name=move]:not(.tile-play, .mate, #locations *, #team-walk *)").find(
    (each) => each.getAttribute("value") === move,
  );
  if (!button) return;
  reveal(button);
  if ("arm" in button.dataset) arm(button);
  (button.closest(".arm") ?? button).setAttribute("data-hinted", "");
  bringIntoSight(button);
});
