// A card's form shows only the rows of a table that the card has.

import { afterSwap } from "/static/web/game.js";

/** @param {string} name */
function typed(name) {
  const field = document.getElementById(`field-${name}`);
  return field instanceof HTMLInputElement ? field.value : null;
}

/**
 * @param {string} spans Such as "0-1, 3".
 * @param {number} distance
 */
function reaches(spans, distance) {
  const found = [...spans.matchAll(/(\d+)(?: *- *(\d+))?/g)];
  return found.some(([, from, to = from]) => Number(from) <= distance && distance <= Number(to));
}

function showRows() {
  const [reticles, reach] = [typed("reticles"), typed("reach")];
  for (const row of document.querySelectorAll(":is([data-table=attack], [data-table=ranges]) > .field")) {
    const number = Number(row.getAttribute("data-entry")?.split(".")[1]);
    const isSpare = reticles === null ? reach !== null && !reaches(reach, number) : number > (Number(reticles) || 0);
    row.toggleAttribute("hidden", isSpare);
  }
}

// What a field proposes is replaced by typing, not added to.
document.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && target.matches(".card-form [name=text]") && target.value === "none") {
    target.select();
  }
});

afterSwap(showRows);
document.addEventListener("input", showRows);
