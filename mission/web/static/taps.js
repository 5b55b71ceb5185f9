// A double tap counts once, since its second half would land on whatever the first has brought up.
// A control with `data-repeats`, such as a stepper, counts every tap. One with `data-confirm` asks that question first.

import { byId, hit } from "./requests.js";

const DOUBLE_TAP_MS = 350;
const NEAR_PIXELS = 24;

// The tap that opened this page came at time 0, at a place that is not known.
let lastTap = { time: 0, x: Number.NaN, y: Number.NaN, acted: true };
/** @type {Element | null} */
let lastStepper = null;
let pointer = ""; // A click's own `pointerType` is missing or wrong on older iOS.
/** @type {Element | null} */
let confirmed = null;

/** For a tap that acts without submitting a form. */
export function noteAction() {
  lastTap.acted = true;
}

/** @param {MouseEvent} event */
function isSecondTap(event) {
  if (event.detail !== 1) return event.detail > 1; // A key's click has 0.
  const isFar = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) >= NEAR_PIXELS;
  return pointer !== "mouse" && !isFar && event.timeStamp - lastTap.time < DOUBLE_TAP_MS;
}

/** @param {HTMLElement} control */
function askFirst(control) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("confirm"));
  byId("confirm-question").textContent = control.dataset.confirm ?? "";
  byId("confirm-yes").textContent = control.dataset.confirmLabel ?? control.textContent;
  byId("confirm-yes").onclick = () => {
    if (!dialog.open) return;
    dialog.close();
    confirmed = control;
    control.click();
    confirmed = null;
  };
  if (!dialog.open) dialog.showModal();
  noteAction();
}

addEventListener(
  "pointerdown",
  (event) => {
    pointer = event.pointerType;
  },
  { capture: true },
);

addEventListener("submit", noteAction, { capture: true });

addEventListener(
  "click",
  (event) => {
    const stepper = hit(event, "[data-repeats]");
    // A stepper does not inherit the taps of one that is gone, whose place it has taken.
    const stepsOn = stepper && lastStepper?.isConnected;
    const isEcho = lastTap.acted && isSecondTap(event) && !stepsOn;
    if (!isEcho && event.isTrusted) {
      lastTap = { time: event.timeStamp, x: event.clientX, y: event.clientY, acted: false };
      lastStepper = stepper;
    }
    const asker = hit(event, "[data-confirm]");
    const mustAsk = asker instanceof HTMLElement && asker !== confirmed;
    if (!isEcho && !mustAsk) return;
    event.preventDefault();
    event.stopPropagation();
    if (!isEcho && mustAsk) askFirst(asker);
  },
  { capture: true },
);
