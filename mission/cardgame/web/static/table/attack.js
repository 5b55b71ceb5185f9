// The attack panel: the weapon that is ready, the boosts picked for it, and the tap that fires.

import { fetchPart, send } from "/static/web/game.js";
import { byId, hit } from "/static/web/requests.js";
import { ownSeats } from "/static/web/seats.js";
import { all, first, onSelect, piece, selection } from "./selection.js";

/** @type {string[]} The attack, then its boosts. */
let moves = [];
/** @type {Promise<string[]>} The whole line to send, as the server gives it. */
let line = Promise.resolve([]);
/** @type {string | null} The foe of the attack that is under way. */
let firedAt = null;

/** @param {string | null} foe */
function readyAttacks(foe) {
  return all(`.attack [data-ready][data-when~="${foe}"]`);
}

/** @param {HTMLElement} button */
function soldierOf(button) {
  return button.closest(".attack")?.id.replace("attack-", "") ?? "";
}

/** While the foe that was just attacked stands, it stays picked, for the same Soldier or else the next who can fire. */
export function followUp() {
  if (byId("board").dataset.underway || byId("live").dataset.kind !== "choose") return null;
  const [pick, own] = [firedAt, ownSeats()];
  firedAt = null;
  if (first("#turn .made")) return null; // A real roll can still be changed, beside the hand.
  const able = readyAttacks(pick)
    .map(soldierOf)
    .filter((key) => !own.length || own.includes(first(`#soldier-${key}`)?.dataset.name ?? ""));
  const soldier = able.includes(selection.soldier) ? selection.soldier : able[0];
  return soldier ? { soldier, pick } : null;
}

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
  const others = `#foe-${selection.pick} [data-shoots]:not([data-on])`;
  const mates = all(others).map((odds) => odds.dataset.shoots);
  line = fetchPart("boosts", { moves: picked.join("\n"), mates: mates.join("\n") }).then((html) => {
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
  if (!(await attack(whole)) && !moves.length) moves = meant;
}

/**
 * @param {string[]} whole
 * @param {string | null} [keptPicked] The foe, if its panel is open.
 */
export async function attack(whole, keptPicked = selection.pick) {
  firedAt = keptPicked;
  const isTaken = await send({ move: whole });
  if (!isTaken) firedAt = null;
  return isTaken;
}

onSelect(() => {
  const panel = openPanel();
  arm(panel && first("[data-ready][data-on]", panel));
});

document.addEventListener("click", (event) => {
  const weapon = hit(event, "[data-arm]");
  const boost = hit(event, "[data-boost]");
  const mate = hit(event, "[data-mate]");
  if (weapon instanceof HTMLElement) {
    event.preventDefault();
    if ("armed" in weapon.dataset) fire();
    else arm(weapon);
  } else if (boost instanceof HTMLElement) {
    const move = boost.dataset.boost ?? "";
    const place = moves.lastIndexOf(boost.dataset.replaces ?? (boost.ariaPressed === "true" ? move : ""));
    if (place < 0) weigh([...moves, move]);
    else weigh(moves.toSpliced(place, 1, ...(boost.dataset.replaces ? [move] : [])));
  } else if (mate instanceof HTMLButtonElement) {
    event.preventDefault();
    selection.soldier = mate.dataset.mate ?? selection.soldier;
    attack([mate.value]);
  } else if (hit(event, "[data-fire]")) {
    fire();
  }
});
