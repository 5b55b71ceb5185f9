// The game page. It posts commands with the frame's revision, and draws whatever the server sends back.

import { setAddress } from "./address.js";
import { listen } from "./connection.js";
import { morph } from "./morph.js";
import { askSlowly } from "./progress.js";
import { ask, byId, fieldsOf, hit, parse } from "./requests.js";
import { noteAction } from "./taps.js";

const CUT_OFF = "Cut off from the server. Nothing is lost: this page goes on by itself when the server is back.";
const MOVED_ON = "Another device moved first, so nothing was done.";
const COMMAND_MS = 60000;

const root = document.documentElement;
const live = byId("live");
const url = live.dataset.url ?? "";
const replaying = "replay" in live.dataset;

/** @type {((fresh: HTMLElement, old: HTMLElement) => unknown)[]} */
const before = [];
/** @type {(() => void)[]} */
const after = [];
let behind = false; // Something may have happened while the page was busy.
let heardRevision = 0;
let heardSeats = live.dataset.seats;
/** @type {Promise<unknown> | null} While the page fetches what it did not bring about itself. */
let following = null;
/** @type {Promise<unknown> | null} While any frame is being fetched or drawn. */
let underWay = null;
let taps = Promise.resolve();
let unsure = false; // The game may have been opened afresh since this frame was drawn.

/**
 * The hook is awaited before a frame of another revision is drawn.
 * @param {(fresh: HTMLElement, old: HTMLElement) => unknown} hook
 */
export function beforeSwap(hook) {
  before.push(hook);
}

/**
 * The hook runs now, and after each swap.
 * @param {() => void} hook
 */
export function afterSwap(hook) {
  after.push(hook);
  hook();
}

/**
 * Show a message where the server's replies go.
 * @param {string | Node} text
 */
export function say(text) {
  const card = parse(byId("reply-template").innerHTML);
  card.querySelector("p")?.append(text);
  byId("reply").replaceChildren(card);
}

/**
 * The HTML of a slow part of the page. It is empty if the server refuses, or the game has moved on meanwhile.
 * @param {string} name
 * @param {Record<string, string>} [params]
 */
export async function fetchPart(name, params = {}) {
  const revision = live.dataset.revision;
  const query = new URLSearchParams(replaying ? { ...params, step: revision ?? "" } : params);
  const answer = await ask(`${url}${replaying ? "/replay" : ""}/parts/${name}?${query}`).catch(() => null);
  return answer?.ok && revision === live.dataset.revision ? answer.text : "";
}

/**
 * Make a command on the frame that is shown, unless one is under way. True if the server took it.
 * @param {Record<string, string | string[]> | URLSearchParams} fields
 */
export async function send(fields) {
  const chosenOn = live.dataset.revision;
  while (following) await following;
  if (chosenOn !== live.dataset.revision) {
    say(MOVED_ON);
    return false;
  }
  if (replaying || "busy" in root.dataset) return false;
  const entries = fields instanceof URLSearchParams ? [...fields] : Object.entries(fields);
  const body = new URLSearchParams(entries.flatMap(([name, value]) => [value].flat().map((each) => [name, each])));
  body.set("revision", live.dataset.revision ?? "");
  noteAction();
  return load(url, { method: "POST", body });
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
function load(address, options = {}) {
  const loading = fetchFrame(address, options).finally(() => {
    if (underWay === loading) underWay = null;
  });
  underWay = loading;
  return loading;
}

/**
 * @param {string} address
 * @param {RequestInit} options
 */
async function fetchFrame(address, options) {
  root.dataset.busy = "";
  try {
    const answer = await ask(address, { ...options, signal: AbortSignal.timeout(COMMAND_MS) }).catch(() => null);
    const fresh = answer?.html ? parse(answer.text).getElementById("live") : null;
    const posted = options.method === "POST";
    if (fresh) {
      showCutOff("");
      const differs = ["revision", "kind", "seats"].some((name) => fresh.dataset[name] !== live.dataset[name]);
      if (posted || differs) await swap(fresh, posted);
    } else if (answer && posted) say(answer.text);
    else showCutOff(answer?.text ?? CUT_OFF);
    return answer?.ok ?? false;
  } finally {
    delete root.dataset.busy;
    if (behind) catchUp();
  }
}

/**
 * @param {HTMLElement} fresh
 * @param {boolean} posted
 */
async function swap(fresh, posted) {
  const isSameFrame = fresh.dataset.revision === live.dataset.revision;
  if (isSameFrame && !posted) fresh.querySelector("#reply")?.replaceWith(byId("reply").cloneNode(true));
  if (!isSameFrame) {
    // An animation that fails must not keep the frame from being drawn.
    for (const hook of before) await (async () => hook(fresh, live))().catch(reportError);
  }
  const focused = document.activeElement;
  morph(live, fresh);
  for (const hook of after) hook();
  const lostFocus = focused !== document.body && document.activeElement === document.body;
  const next = live.querySelector("[data-focus]") ?? (lostFocus ? byId("table") : null);
  const isTyping = document.activeElement?.id === "line" || (isSameFrame && !posted && !lostFocus);
  if (next instanceof HTMLElement && !isTyping) next.focus({ preventScroll: true });
}

/** @param {string} why */
function showCutOff(why) {
  if (byId("cut-off").textContent !== why) byId("cut-off").textContent = why;
  root.toggleAttribute("data-cut-off", why !== "");
}

function catchUp() {
  behind = "busy" in root.dataset;
  if (behind) return;
  const isOld =
    heardRevision > Number(live.dataset.revision) || (heardSeats ?? live.dataset.seats) !== live.dataset.seats;
  if (unsure || isOld || "cutOff" in root.dataset) {
    const loading = load(url).finally(() => {
      if (following === loading) following = null;
    });
    following = loading;
  }
  unsure = false;
  heardSeats = undefined;
}

async function showHint() {
  say("Thinking...");
  const revision = live.dataset.revision;
  const answer = await askSlowly(`${url}/hint`);
  if (revision !== live.dataset.revision) return;
  if (!answer) return byId("reply").replaceChildren();
  if (!answer.html) return say(answer.text);
  byId("reply").innerHTML = answer.text;
  const move = byId("reply").querySelector("[name=move]")?.getAttribute("value");
  document.dispatchEvent(new CustomEvent("hint", { detail: { move } }));
}

/**
 * Every tap on a stepper counts, so each waits until the one before it has been drawn.
 * @param {() => unknown} work
 */
function inTurn(work) {
  taps = taps
    .then(async () => {
      while (underWay) await underWay;
      await work();
    })
    .catch(reportError);
}

/** @param {() => string} address It is worked out from the step that is then shown. */
function step(address) {
  inTurn(async () => {
    const wanted = address();
    if (await load(wanted)) setAddress(wanted);
  });
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.getAttribute("action") !== url) return;
  event.preventDefault();
  const stepper = event.submitter?.closest("[data-repeats]");
  if (stepper instanceof HTMLButtonElement) {
    return inTurn(() => stepper.isConnected && !stepper.disabled && send(fieldsOf(form, stepper)));
  }
  const fields = fieldsOf(form, event.submitter);
  if (fields.get("do") === "hint") return showHint();
  if (event.submitter?.matches(".sheet :not([data-stays])")) event.submitter.closest("dialog")?.close();
  // The menu can be opened while the last move is still being shown. Its commands wait for that.
  if (underWay && event.submitter?.closest("#menu")) return inTurn(() => send(fields));
  if ((await send(fields)) && form.id === "typed") form.reset();
});

document.addEventListener("click", (event) => {
  const link = hit(event, "a[data-step]");
  if (link instanceof HTMLAnchorElement) {
    event.preventDefault();
    step(() => link.href);
  }
  if (hit(event, "[data-dismiss]")) byId("reply").replaceChildren();
});

document.addEventListener("change", (event) => {
  const slider = hit(event, "#step");
  if (!(slider instanceof HTMLInputElement)) return;
  const address = `${url}/replay?step=${slider.value}`;
  step(() => address);
});

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.key === "Escape") byId("reply").replaceChildren();
  if (hit(event, "input, select, textarea, dialog") || event.altKey) return;
  const key =
    event.ctrlKey || event.metaKey ? `Control+${event.shiftKey ? "Shift+" : ""}${event.key.toUpperCase()}` : event.key;
  const control = live.querySelector(`.side [aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  if (control instanceof HTMLInputElement) control.focus();
  else if (control.matches(":disabled")) say(control.dataset.whyNot ?? "");
  else if (!(event.repeat && underWay)) control.click();
});

afterSwap(() => {
  for (const element of live.querySelectorAll("[data-part]")) {
    fetchPart(element.getAttribute("data-part") ?? "").then((html) => {
      if (html) element.innerHTML = html;
    });
  }
  const slider = document.getElementById("step");
  if (slider instanceof HTMLInputElement) slider.value = slider.defaultValue;
});

// Nobody else moves in a replay or a sandbox.
if (!replaying && !("sandbox" in live.dataset)) {
  listen(
    `${url}/events`,
    (revision, seats, afterGap) => {
      heardSeats = seats;
      heardRevision = revision;
      unsure ||= afterGap;
      root.dataset.listening = "";
      catchUp();
    },
    () => {
      // Asking for the page either mends things or tells why not.
      delete root.dataset.listening;
      if (!("cutOff" in root.dataset)) showCutOff(CUT_OFF);
      catchUp();
    },
  );
}
