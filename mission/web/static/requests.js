// What the pages' scripts share: asking the server, and finding their elements.

import { host } from "./address.js";

export const NO_ANSWER = "The server does not answer. Is 'mission serve' still running?";

/**
 * Part of a page (`html`), or else a message. It throws when the server cannot be reached.
 * @param {string} url
 * @param {RequestInit} [options]
 */
export async function ask(url, options = {}) {
  const response = await host.fetch(url, { ...options, headers: { ...options.headers, "Mission-Script": "1" } });
  if (response.status === 403) {
    return { ok: false, html: false, text: "The key has changed. Open the address that 'mission serve' printed." };
  }
  const html = (response.headers.get("content-type") ?? "").startsWith("text/html");
  return { ok: response.ok, html, text: await response.text() };
}

/**
 * As `ask`, but it never throws. It gives null if it was stopped, or the page was left. The server then stops too.
 * @param {string} url
 * @param {RequestInit} options
 * @param {AbortController} stopper
 */
export async function askUntilLeft(url, options, stopper) {
  const stop = () => stopper.abort();
  addEventListener("pagehide", stop); // A page that is kept for Back would otherwise go on waiting.
  const answer = await ask(url, { ...options, signal: stopper.signal }).catch(() => null);
  removeEventListener("pagehide", stop);
  return stopper.signal.aborted ? null : (answer ?? { ok: false, html: false, text: NO_ANSWER });
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** @param {string} html */
export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [button]
 */
export function fieldsOf(form, button = null) {
  return new URLSearchParams([...new FormData(form, button)].map(([name, value]) => [name, String(value)]));
}

/**
 * The nearest element around an event's target that fits the selector.
 * @param {Event} event
 * @param {string} selector
 */
export function hit(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/** @type {WeakMap<Element, AbortController>} */
const newest = new WeakMap();

/**
 * Fill an element from the server. Of several requests for one element, only the last counts.
 * @param {Element} element
 * @param {string} url
 */
export async function fill(element, url) {
  const stopper = new AbortController();
  newest.get(element)?.abort();
  newest.set(element, stopper);
  const answer = await askUntilLeft(url, {}, stopper);
  if (!answer) return;
  if (answer.html) element.innerHTML = answer.text;
  else element.textContent = answer.text;
}
