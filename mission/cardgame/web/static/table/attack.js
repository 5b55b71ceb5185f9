// The attack panel: the weapon that is ready, the boosts picked for it, and the tap that fires.

import { fetchPart, send } from "/static/web/game.js";
import { hit } from "/static/web/requests.js";
import { all, first, onSelect, piece, selection } from "./selection.js";

/** @type {string[]} The attack, then its boosts. */
let moves = [];
/** @type {Promise<string[]>} The whole line to send, as the server gives it. */
let line = Promise.resolve([]);

function openPanel() {
  return first(".attack[data-on]");
}

/** @param {HTMLElement | null} button */
export function arm(button) {
  for (const each of all("[data-armed]")) each.removeAttribute("data-armed");
  const panel = openPanel();
  moves = [];
  if (!panel) return;
  write(panel, "[data-foe-name]", piece(selection.pick)?.dataset.name);
  write(panel, "[data-terms]", button?.title);
  write(panel, "[data-outcome]", button?.querySelector("b")?.textContent);
  write(panel, "[data-boosts]", "");
  if (!button) return;
  button.dataset.armed = "";
  weigh([button.getAttribute("value") ?? ""]);
}

/**
 * @param {HTMLElement} panel
 * @param {string} selector
 * @param {string | null | undefined} text
 */
function write(panel, selector, text) {
  first(selector, panel)?.replaceChildren(text ?? "");
}

/** @param {string[]} picked */
function weigh(picked) {
  moves = picked;
  line = fetchPart("boosts", { moves: picked.join("\n") }).then((html) => {
    const panel = openPanel();
    const boosts = panel && first("[data-boosts]", panel);
    if (!html || !panel || !boosts || moves !== picked) return picked;
    const hadFocus = boosts.contains(document.activeElement);
    boosts.innerHTML = html;
    const told = first("[data-line]", boosts)?.dataset;
    write(panel, "[data-outcome]", told?.odds);
    write(panel, "[data-terms]", told?.dice);
    if (hadFocus) first("[data-fire]", panel)?.focus();
    return told?.line?.split("\n") ?? picked;
  });
}

export async function fire() {
  const meant = moves;
  const whole = await line;
  // A second tap while the first one waited must not fire again.
  if (meant !== moves || !moves.length) return;
  moves = [];
  if (!(await send({ move: whole })) && !moves.length) moves = meant;
}

onSelect(() => {
  const panel = openPanel();
  arm(panel && first("[data-ready][data-on]", panel));
});

document.addEventListener("click", (event) => {
  const weapon = hit(event, "[data-arm]");
  const boost = hit(event, "[data-boost]");
  if (weapon instanceof HTMLElement) {
    event.preventDefault();
    if ("armed" in weapon.dataset) fire();
    else arm(weapon);
  } else if (boost instanceof HTMLElement) {
    const move = boost.dataset.boost ?? "";
    const place = moves.lastIndexOf(boost.dataset.replaces ?? (boost.ariaPressed === "true" ? move : ""));
    if (place < 0) weigh([...moves, move]);
    else weigh(moves.toSpliced(place, 1, ...(boost.dataset.replaces ? [move] : [])));
  } else if (hit(event, "[data-fire]")) {
    fire();
  }
});
