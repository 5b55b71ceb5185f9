// The solo map: selecting a piece, and moving or attacking by tap or drag.
import { afterSwap, beforeSwap, fetchPart, send } from "/static/web/game.js";
import { byId, hit } from "/static/web/requests.js";
import { between, inWords, map, showGhost, snapped, under, within } from "./points.js";

const FINGER = 22; // Pixels around a badge's centre.
const DRAG = 8;

/** @type {{ key: string | null, x: number, y: number, dragging: boolean } | null} */
let press = null;
let sitesOf = "";
let sitesDrawn = Promise.resolve();
let wasReady = false;
/** @type {string | null | undefined} */
let added; // The piece that was just put on a sandbox's table.

/** @param {string | null} key */
function cardOf(key) {
  return [...document.querySelectorAll("details")].find((card) => card.dataset.card === key);
}

function selected() {
  return [...byId("cards").querySelectorAll("details")].find((card) => card.open);
}

/** @param {HTMLDetailsElement | undefined} card */
function select(card) {
  for (const each of byId("cards").querySelectorAll("details")) each.open = each === card;
  showSelection();
  // Beside the map the list scrolls by itself; below it, the page must stay under the finger.
  const list = byId("cards");
  if (card) list.scrollTop += card.getBoundingClientRect().top - list.getBoundingClientRect().top - 90;
}

/** @param {HTMLDetailsElement | undefined} card */
function startOf(card) {
  const piece = [...map.querySelectorAll("g")].find((each) => card && each.dataset.piece === card.dataset.card);
  return piece ? { x: Number(piece.dataset.x), y: Number(piece.dataset.y) } : null;
}

function showSelection() {
  const card = selected();
  const key = card?.dataset.card ?? "";
  wasReady = card?.matches(".ready") ?? false;
  for (const each of map.querySelectorAll("g")) {
    const owner = each.dataset.for ?? each.dataset.piece;
    if (owner) each.classList.toggle("on", owner === key);
  }
  const hasSites = card?.querySelector("form") && !card.dataset.reach && !("setting" in byId("live").dataset);
  const wanted = hasSites ? `${byId("live").dataset.revision} ${key}` : "";
  if (wanted === sitesOf) return;
  sitesOf = wanted;
  byId("sites").replaceChildren();
  if (!wanted) return;
  sitesDrawn = fetchPart("sites", { piece: key }).then((html) => {
    if (sitesOf === wanted) byId("sites").innerHTML = html;
  });
}

/** @param {{ clientX: number, clientY: number }} pointer */
function pieceAt(pointer) {
  const near = [...map.querySelectorAll(".badge > :first-child")].map((badge) => {
    const { x, y, width, height } = badge.getBoundingClientRect();
    const gap = between({ x: x + width / 2, y: y + height / 2 }, { x: pointer.clientX, y: pointer.clientY });
    return { key: badge.closest("[data-piece]")?.getAttribute("data-piece") ?? null, gap };
  });
  const [nearest] = near.sort((one, other) => one.gap - other.gap);
  return nearest && nearest.gap <= FINGER ? nearest.key : null;
}

/**
 * Where the selected piece would go for a point, if it can be moved.
 * @param {import("./points.js").Point} wanted
 */
function aim(wanted) {
  const card = selected();
  const move = card?.querySelector("form")?.dataset.move;
  const start = card?.dataset.reach ? startOf(card) : null;
  if (!move) return null;
  // In a sandbox, a place that is not allowed may be the very question.
  const end = "sandbox" in byId("live").dataset ? wanted : snapped(wanted);
  return { move, start, end: start ? within(start, wanted, Number(card?.dataset.reach)) : end };
}

/** @param {import("./points.js").Point} wanted */
async function goTo(wanted) {
  await sitesDrawn;
  const order = aim(wanted);
  if (order) send({ move: order.move.replace("{}", inWords(order.end)) });
  else select(undefined);
}

/**
 * The selected unit's attack on a piece, or its move toward an objective.
 * @param {string | null} key
 */
function orderAt(key) {
  const buttons = [...(selected()?.querySelectorAll("button") ?? [])].filter((each) => each.dataset.target === key);
  return buttons.find((each) => each.matches(".attack") || cardOf(key)?.closest("#objectives"));
}

map.addEventListener("pointerdown", (event) => {
  if (event.button === 0) press = { key: pieceAt(event), x: event.clientX, y: event.clientY, dragging: false };
});

// A finger on a piece that can move drags it; anywhere else it scrolls the page.
map.addEventListener(
  "touchmove",
  (event) => {
    if (press && cardOf(press.key)?.querySelector("form")) event.preventDefault();
  },
  { passive: false },
);

map.addEventListener("pointermove", (event) => {
  const card = press ? cardOf(press.key) : undefined;
  if (press && !press.dragging && card?.querySelector("form")) {
    press.dragging = between(press, { x: event.clientX, y: event.clientY }) > DRAG;
    if (press.dragging) {
      map.setPointerCapture(event.pointerId);
      select(card);
    }
  }
  const order = press?.dragging || (event.pointerType === "mouse" && !pieceAt(event)) ? aim(under(event)) : null;
  showGhost(order?.end ?? null, order?.start);
});

map.addEventListener("pointerup", (event) => {
  if (!press?.dragging) return;
  showGhost(null);
  const key = pieceAt(event);
  const toward = orderAt(key);
  if (toward && !toward.matches(".attack")) send({ move: toward.value });
  else if (key !== press.key) goTo(under(event));
});

map.addEventListener("click", (event) => {
  const dragged = press?.dragging;
  press = null;
  if (dragged) return;
  const key = pieceAt(event);
  const order = orderAt(key);
  if (order) send({ move: order.value });
  else if (key) select(cardOf(key));
  else goTo(under(event));
});

for (const name of ["pointerleave", "pointercancel"]) map.addEventListener(name, () => showGhost(null));

for (const name of ["pointerover", "focusin"]) {
  byId("table").addEventListener(name, (event) => {
    if (hit(event, "#map")) return;
    const [x, y] = hit(event, "[data-ends]")?.getAttribute("data-ends")?.split(" ").map(Number) ?? [];
    showGhost(x === undefined || y === undefined ? null : { x, y }, startOf(selected()));
  });
}

// Only newer browsers close the other cards of one name by themselves.
document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target instanceof HTMLDetailsElement && target.open && target.dataset.card) {
      for (const each of byId("cards").querySelectorAll("details")) each.open = each === target;
    }
    showSelection();
  },
  { capture: true },
);

document.addEventListener("click", (event) => {
  if (hit(event, "[data-folds]")) select(undefined);
  else if (hit(event, "#scoreboard") && cardOf("battle")) select(cardOf("battle"));
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") select(undefined);
});

beforeSwap((fresh, old) => {
  const keys = (/** @type {Element} */ page) =>
    [...page.querySelectorAll("[data-card]")].map((card) => card.getAttribute("data-card"));
  const known = keys(old);
  const areSetting = "setting" in fresh.dataset && "setting" in old.dataset;
  added = areSetting ? keys(fresh).find((key) => !known.includes(key)) : undefined;
});

afterSwap(() => {
  showGhost(null);
  const card = added ? cardOf(added) : undefined;
  added = undefined;
  if (card) return select(card);
  // While a table is being set every piece can be moved, so none has a turn to take.
  if ("setting" in byId("live").dataset) return showSelection();
  const ready = [...byId("cards").querySelectorAll("details")].filter((card) => card.matches(".ready"));
  // Once a unit is done, the next one that can act takes its place.
  if (!selected()?.matches(".ready") && (wasReady || ready.length === 1)) select(ready[0]);
  else showSelection();
});
