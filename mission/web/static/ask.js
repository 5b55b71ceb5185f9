// The page for asking: has the scenario judged, and shows the table after the step that is chosen.

import { address, host } from "./address.js";
import { bottomOf, editor } from "./completion.js";
import { askSlowly } from "./progress.js";
import { byId, hit } from "./requests.js";

const MOST_BYTES = 64 * 1024;
const BROKEN_LINK =
  "This link holds no whole scenario of at most 64 KiB. It may have been cut short when it was copied.";

const form = /** @type {HTMLFormElement} */ (byId("asking"));
const page = form.parentElement ?? form;
const verdict = byId("verdict");
const status = byId("judging");
let draft = "";
let newest = 0;

/** @param {Record<string, string>} [place] */
async function judge(place = {}) {
  const mine = ++newest;
  const text = editor.value;
  page.setAttribute("aria-busy", "true");
  status.textContent = "Judging";
  const body = new URLSearchParams({ text, ...place });
  const answer = (await askSlowly("/ask", { method: "POST", body })) ?? { html: false, text: "It was stopped." };
  if (mine !== newest) return;
  const focused = verdict.contains(document.activeElement) ? document.activeElement?.id : null;
  if (answer.html) verdict.innerHTML = answer.text;
  else warn(answer.text);
  showPicture();
  const outcomes = [...verdict.querySelectorAll(".outcome")].map((each) => each.textContent?.trim());
  status.textContent = `The verdict: ${[...new Set(outcomes)].join(", ") || "not run"}`;
  page.removeAttribute("aria-busy");
  page.removeAttribute("data-stale");
  if (focused) document.getElementById(focused)?.focus();
  if (editor.value !== text) changed();
}

/** The table has its own stylesheets, which must not reach this page's. */
function showPicture() {
  const template = verdict.querySelector("#picture > template");
  if (!(template instanceof HTMLTemplateElement)) return;
  for (const script of template.content.querySelectorAll("script")) script.remove();
  template.parentElement?.attachShadow({ mode: "open" }).append(template.content);
}

/** @param {string} fragment A scenario, as `packed` in asking.py writes it. */
async function unpack(fragment) {
  const bytes = Uint8Array.from(atob(fragment.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  for (let size = 0, part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MOST_BYTES) throw new Error("It is too long.");
    parts.push(part.value);
  }
  return new Blob(parts).text();
}

/** A reload loses nothing. A link's scenario is used only until it has been changed. */
async function start() {
  // The history only names the draft, since Safari throws if it is written to at each key.
  draft = host.history.state?.draft ?? `draft-${Math.random()}`;
  host.history.replaceState({ draft }, "");
  const fragment = address().hash.slice(1);
  const text = sessionStorage.getItem(draft) ?? (fragment ? await unpack(fragment).catch(() => null) : editor.value);
  editor.value = text ?? "";
  editor.setSelectionRange(editor.value.trimEnd().length, editor.value.trimEnd().length);
  if (text === null) warn(BROKEN_LINK);
  else judge();
}

/** @param {string} text */
function warn(text) {
  verdict.replaceChildren(Object.assign(document.createElement("p"), { className: "warning", textContent: text }));
}

function changed() {
  page.setAttribute("data-stale", "");
  status.textContent = "The verdict before your changes";
  sessionStorage.setItem(draft, editor.value);
}

/** @param {number} number */
function selectLine(number) {
  const lines = editor.value.split("\n");
  const end = lines.slice(0, number).join("\n").length;
  editor.focus();
  editor.setSelectionRange(end - (lines[number - 1] ?? "").trimStart().length, end);
  editor.scrollTop = bottomOf(end) - editor.clientHeight / 2;
}

/**
 * Puts a step in place of the one on that line. A table that the writer has put under it is kept.
 * @param {number} number
 * @param {string} step
 */
async function takeSuggestion(number, step) {
  if (page.hasAttribute("data-stale")) return judge(); // The lines may have moved.
  const lines = editor.value.split("\n");
  const indent = /^\s*/.exec(lines[number - 1] ?? "")?.[0] ?? "";
  const [first, ...below] = step.split("\n");
  const hasOwn = /^\s*(\||""")/.test(lines[number] ?? "");
  lines.splice(
    number - 1,
    1,
    indent + first,
    ...(hasOwn ? [] : below.map((line) => indent + line.replace(/^\|/, "  |"))),
  );
  editor.value = lines.join("\n");
  changed();
  await judge();
  // The button is gone, so the keyboard goes on to the next step that needs mending, or else to the verdict's steps.
  const next = verdict.querySelector("[data-suggestion]") ?? verdict.querySelector("button");
  if (next instanceof HTMLElement) next.focus();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await judge();
  // On a phone the verdict lies under the scenario.
  if (status.getBoundingClientRect().top > innerHeight * 0.6) status.scrollIntoView({ block: "start" });
});

editor.addEventListener("input", changed);
editor.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

verdict.addEventListener("click", (event) => {
  const [scenario, step] = hit(event, "[data-place]")?.getAttribute("data-place")?.split(" ") ?? [];
  const line = hit(event, "[data-line]")?.getAttribute("data-line");
  const suggested = hit(event, "[data-suggestion]");
  if (suggested instanceof HTMLElement)
    takeSuggestion(Number(suggested.dataset.at), suggested.dataset.suggestion ?? "");
  else if (scenario && step) judge({ scenario, step });
  else if (line) selectLine(Number(line));
});

addEventListener("hashchange", start); // Another link was opened in this tab.
start();
