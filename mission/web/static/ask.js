// The page for asking: has the scenario judged, and shows the board after the step that is chosen.

import { host } from "./address.js";
import { editor } from "./completion.js";
import { askSlowly } from "./progress.js";
import { byId, hit } from "./requests.js";

const form = /** @type {HTMLFormElement} */ (byId("asking"));
const page = form.parentElement ?? form;
const verdict = byId("verdict");
const status = byId("judging");
// The history only names the draft, since Safari throws if it is written to at each key.
const draft = host.history.state?.draft ?? `draft-${Math.random()}`;
host.history.replaceState({ draft }, "");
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
  else
    verdict.replaceChildren(
      Object.assign(document.createElement("p"), { className: "warning", textContent: answer.text }),
    );
  const outcomes = [...verdict.querySelectorAll(".outcome")].map((each) => each.textContent?.trim());
  status.textContent = `The verdict: ${[...new Set(outcomes)].join(", ") || "not run"}`;
  page.removeAttribute("aria-busy");
  page.removeAttribute("data-stale");
  if (focused) document.getElementById(focused)?.focus();
  const added = document.getElementById("added")?.getAttribute("value");
  if (editor.value !== text) changed();
  else if (added) editor.setRangeText(added, 0, 0); // So that the lines are those that the verdict names.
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
  editor.scrollTop = (number - 5) * Number.parseFloat(getComputedStyle(editor).lineHeight);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  judge();
});

editor.addEventListener("input", changed);
editor.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

verdict.addEventListener("click", (event) => {
  const [scenario, step] = hit(event, "[data-place]")?.getAttribute("data-place")?.split(" ") ?? [];
  const line = hit(event, "[data-line]")?.getAttribute("data-line");
  if (scenario && step) judge({ scenario, step });
  else if (line) selectLine(Number(line));
});

editor.value = sessionStorage.getItem(draft) ?? editor.value; // A reload loses nothing.
editor.setSelectionRange(editor.value.trimEnd().length, editor.value.trimEnd().length);
judge();
