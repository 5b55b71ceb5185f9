// What the player has selected, which is all that the browser knows. It shows at once, with no request.

import { byId } from "/static/web/requests.js";

/**
 * `pick` is the key of a foe, a space, a card or a panel; `shows` is the side of the Soldier's cards that is up.
 * @type {{ soldier: string, pick: string | null, shows: string }}
 */
export const selection = { soldier: "s0", pick: null, shows: "hand" };

/** These picks open a panel for the whole team, in place of the hand. */
const PANELS = ["walk", "lay"];

/** @type {(() => void)[]} */
const watchers = [];

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function all(selector, within = byId("board")) {
  return [...within.querySelectorAll(selector)].filter((element) => element instanceof HTMLElement);
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function first(selector, within = byId("board")) {
  const element = within.querySelector(selector);
  return element instanceof HTMLElement ? element : null;
}

/**
 * The piece on the route with that key: a foe, a space's card or a Soldier's token.
 * @param {string | null | undefined} key
 * @param {ParentNode} [within]
 */
export function piece(key, within) {
  return key ? first(`#route [data-key="${key}"]`, within) : null;
}

export function selectedName() {
  return first(`#soldier-${selection.soldier}`)?.dataset.name ?? "";
}

/** Whether the selected Soldier can do something about the picked foe. */
export function isAiming() {
  return Boolean(piece(selection.pick)?.querySelector(`.foe-odds[data-when~="${selection.soldier}"]`));
}

/** @param {() => void} watcher */
export function onSelect(watcher) {
  watchers.push(watcher);
}

/** @param {Partial<typeof selection>} change */
export function select(change) {
  Object.assign(selection, change);
  const keys = selectedKeys();
  for (const element of all("[data-when]")) {
    const needed = (element.dataset.when ?? "").split(" ");
    element.toggleAttribute(
      "data-on",
      needed.every((key) => keys.has(key)),
    );
  }
  for (const element of all("[data-pick]:not([data-pick=table])")) {
    element.setAttribute("aria-pressed", String(keys.has(element.dataset.pick ?? "")));
  }
  const aims = new Set(all(".ways[data-on] [data-aims]").map((way) => way.dataset.aims));
  for (const element of all("[data-key]")) element.toggleAttribute("data-aimed", aims.has(element.dataset.key));
  for (const watcher of watchers) watcher();
}

function selectedKeys() {
  const { soldier, pick, shows } = selection;
  const hasHand = !first(`#soldier-${soldier}[data-no-hand]`);
  const keys = new Set([soldier, hasHand ? shows : "kit"]);
  if (!PANELS.includes(pick ?? "")) keys.add(isAiming() ? "aiming" : "holding");
  if (hasHand) keys.add("has-hand");
  if (pick) keys.add(pick);
  else keys.add("debriefing");
  // While a card is picked, a tap on a space or a foe may be its aim.
  if (!pick?.startsWith("s")) keys.add("idle");
  return keys;
}

/**
 * Select whatever it takes for the element to show.
 * @param {HTMLElement} element
 */
export function reveal(element) {
  /** @type {string[]} */
  const keys = [];
  for (let at = element.closest("[data-when]"); at; at = at.parentElement?.closest("[data-when]") ?? null) {
    keys.push(...(at.getAttribute("data-when") ?? "").split(" "));
  }
  const pick = keys.find((key) => /^([ht]\d+|s\d+-\d+)$/.test(key)) ?? null;
  const shows = first(`[data-pick="${pick}"]`)?.dataset.when === "kit" ? "kit" : "hand";
  select({ soldier: keys.find((key) => /^s\d+$/.test(key)) ?? selection.soldier, pick, shows });
}
