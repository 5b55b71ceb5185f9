// Shows what a command brought about. The Hostile turn is played out a beat at a time, before the new frame is drawn.

import { afterSwap, beforeSwap } from "/static/web/game.js";
import { morph } from "/static/web/morph.js";
import { byId, hit } from "/static/web/requests.js";
import { bringIntoSight, notePlaces, shake } from "./motion.js";
import { all, first, piece, select, selection } from "./selection.js";
import { sound } from "./sound.js";
import { spread } from "./spread.js";
import { strike } from "./strike.js";

const SOLDIER_TURN = "soldier turn";
const SHOT_MS = 2600;
/** @type {Record<string, number>} For a beat with dice. Others take less. */
const PACES = { "By tap": 1e9, Slow: 3200, Normal: 1900, Fast: 850, Instant: 0 };
const LATE_TAP_MS = 450;

let skipping = false;
let goOn = () => {};
let settle = () => {};

function pace() {
  const kept = localStorage.getItem("pace") ?? "";
  return kept in PACES ? kept : "Normal";
}

function showPace() {
  for (const menu of all("[data-pace]")) if (menu instanceof HTMLSelectElement) menu.value = pace();
}

/** @param {HTMLElement} fresh */
async function play(fresh) {
  const beats = all("#beats .beat", fresh);
  const staged = beats.filter((beat) => beat.dataset.step !== SOLDIER_TURN);
  first(".shot", document)?.remove();
  if (staged.length && selection.pick) select({ pick: null });
  skipping = false;
  for (const beat of staged) {
    const length = PACES[pace()] ?? 0;
    if (skipping || !length || document.hidden) break;
    setStage(true);
    perform(beat, fresh);
    await new Promise((resolve) => {
      goOn = () => resolve(null);
      setTimeout(resolve, beat.querySelector(".roll") ? length : length * 0.65);
    });
  }
  setStage(false);
  const shot = staged.length ? undefined : beats.at(-1);
  if (shot) showShot(shot);
  // The debrief would hide the roll that ended the game.
  if (shot && first("#debrief", fresh)) {
    await new Promise((resolve) => setTimeout(resolve, Math.min(PACES[pace()] ?? 0, SHOT_MS)));
    first(".shot", document)?.remove();
  }
  const debrief = first("#debrief") ? null : first("#debrief", fresh);
  if (debrief) sound(debrief.matches(".success") ? "success" : "failure");
  const glide = notePlaces();
  const wasHostile = (staged.length > 0 && pace() !== "Instant") || byId("board").dataset.phase !== SOLDIER_TURN;
  settle = () => {
    glide();
    // A late tap on Skip or Pass would land on End turn.
    const commands = wasHostile ? first("#commands") : null;
    commands?.setAttribute("data-just-back", "");
    setTimeout(() => commands?.removeAttribute("data-just-back"), LATE_TAP_MS);
  };
}

/** @param {boolean} open */
function setStage(open) {
  if (byId("stage").hidden !== open) return;
  byId("stage").hidden = !open;
  byId("board").toggleAttribute("data-staging", open);
  for (const each of all("#dock > :not(#stage), #ground, #team")) each.inert = open;
  for (const lit of open ? all("#route [data-on], #route [data-taught]") : []) {
    lit.removeAttribute("data-on");
    lit.removeAttribute("data-taught");
  }
  // Someone who is typing a line keeps their place.
  const typing = document.activeElement instanceof HTMLInputElement && document.activeElement.value !== "";
  if (open && !typing) byId("next-beat").focus({ preventScroll: true });
}

/**
 * @param {HTMLElement} beat
 * @param {HTMLElement} fresh
 */
function perform(beat, fresh) {
  const { step, actor, target } = beat.dataset;
  for (const each of all("#flow li")) each.ariaCurrent = each.dataset.step === step ? "step" : null;
  movePieces(beat, fresh);
  for (const each of all("[data-key]")) {
    each.classList.remove("about");
    each.toggleAttribute("data-acting", [actor, target].includes(each.dataset.key));
  }
  const [from, to] = [actor, target].map((key) => piece(key)?.querySelector(".art")?.cloneNode(true) ?? "");
  byId("scene").replaceChildren(from ?? "", beat.cloneNode(true), to ?? "");
  bringIntoSight(piece(actor));
  strike(beat);
  for (const { dataset } of all("[data-wounded]", beat)) {
    all(`#health-${dataset.wounded} i`).forEach((pip, place) => {
      pip.classList.toggle("full", place < Number(dataset.health));
    });
    first(`#health-${dataset.wounded} b`)?.replaceChildren(dataset.health ?? "");
    shake(first(`#soldier-${dataset.wounded}`));
  }
}

/**
 * Bring the part of the old frame that the beat changes up to date.
 * @param {HTMLElement} beat
 * @param {HTMLElement} fresh
 */
function movePieces(beat, fresh) {
  const { event, actor, to } = beat.dataset;
  const [old, next] =
    event === "TimerMoved" ? [first("#timer"), first("#timer", fresh)] : [piece(actor), piece(actor, fresh)];
  const copy = next?.cloneNode(true);
  if (!(copy instanceof HTMLElement)) return;
  if (to && actor) {
    const glide = notePlaces();
    first(`#foes-${to}`)?.append(old ?? copy);
    spread();
    glide();
  } else if (old && (event === "TimerMoved" || event === "Reticles")) {
    morph(old, copy);
  }
}

/** @param {HTMLElement} beat */
function showShot(beat) {
  const shot = beat.cloneNode(true);
  if (!(shot instanceof HTMLElement)) return;
  shot.classList.add("shot");
  shot.ariaHidden = "true"; // The log says it.
  document.body.append(shot);
  // On the foe's Location, where it hides no foe, and never outside the battlefield.
  const field = byId("battlefield").getBoundingClientRect();
  const place =
    piece(beat.dataset.target)?.closest(".space")?.querySelector(".place")?.getBoundingClientRect() ?? field;
  const isList = place.width > field.width / 2;
  const left = place.x + (place.width - shot.offsetWidth) / 2;
  const top = isList ? place.bottom - shot.offsetHeight : place.y + 8;
  shot.style.left = `${Math.max(8, Math.min(left, field.right - shot.offsetWidth - 8))}px`;
  shot.style.top = `${Math.max(field.top - 40, Math.min(top, field.bottom - shot.offsetHeight))}px`;
  setTimeout(() => shot.remove(), SHOT_MS);
  strike(beat);
}

function skip() {
  skipping = true;
  goOn();
}

beforeSwap(play);
afterSwap(() => {
  showPace();
  // The pieces have their places only once the other scripts have made the selection.
  queueMicrotask(settle);
  settle = () => {};
});

document.addEventListener("click", (event) => {
  if (hit(event, "#skip-beats")) skip();
  else if (hit(event, "#next-beat, #scene")) goOn();
});

document.addEventListener("pointerdown", () => first(".shot", document)?.remove());

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") skip();
});

document.addEventListener("change", (event) => {
  const menu = hit(event, "[data-pace]");
  if (!(menu instanceof HTMLSelectElement)) return;
  localStorage.setItem("pace", menu.value);
  showPace();
  goOn();
});
