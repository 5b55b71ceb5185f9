// The dice keypad: a key fills the die that is next, and the last one answers.

import { afterSwap } from "./game.js";
import { hit } from "./requests.js";

function dice() {
  return [...document.querySelectorAll(".thrown-die input")].filter((each) => each instanceof HTMLInputElement);
}

/** @param {HTMLInputElement} die */
function sidesOf(die) {
  return Number(die.parentElement?.dataset.sides);
}

/** @param {HTMLInputElement | undefined} next */
function point(next) {
  for (const die of dice()) die.toggleAttribute("data-next", die === next);
  for (const key of document.querySelectorAll("[data-face]")) {
    key.toggleAttribute("disabled", !next || Number(key.getAttribute("data-face")) > sidesOf(next));
  }
}

function unfilled() {
  return dice().find((die) => !die.value || die.hasAttribute("aria-invalid"));
}

/** @param {HTMLInputElement} die */
function goOnFrom(die) {
  die.removeAttribute("aria-invalid");
  const next = unfilled();
  if (!next) return die.form?.requestSubmit(die.form.querySelector("button[value=answer]"));
  point(next);
  if (document.activeElement === die) next.focus();
}

afterSwap(() => point(unfilled() ?? dice().at(-1)));

document.addEventListener("click", (event) => {
  const face = hit(event, "[data-face]")?.getAttribute("data-face");
  const nudge = hit(event, "[data-nudge]")?.getAttribute("data-nudge");
  const die = dice().find((each) => "next" in each.dataset);
  const modifier = document.querySelector(".nudges input");
  if (face && die) {
    die.value = face;
    goOnFrom(die);
  } else if (nudge && modifier instanceof HTMLInputElement) {
    const amount = (Number(modifier.value) || 0) + Number(nudge);
    modifier.value = amount > 0 ? `+${amount}` : String(amount || "");
  }
});

document.addEventListener("focusin", (event) => {
  const die = dice().find((each) => each === event.target);
  if (!die) return;
  point(die);
  die.select();
});

document.addEventListener("input", (event) => {
  const die = dice().find((each) => each === event.target);
  if (!die?.value) return;
  // A 1 may yet become 10, until a space follows it.
  const isWhole = die.value.endsWith(" ") || die.value === "0" || !(Number(die.value) * 10 <= sidesOf(die));
  die.value = die.value.trim();
  if (isWhole && die.value) goOnFrom(die);
});

document.addEventListener("keydown", (event) => {
  const die = event.target;
  if (event.key !== "Backspace" || !(die instanceof HTMLInputElement) || die.value) return;
  dice()[dice().indexOf(die) - 1]?.focus();
});
