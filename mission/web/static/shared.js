// Shows what a code holds. The code comes from the address's fragment, or is pasted.

import { address, setAddress } from "./address.js";
import { askSlowly } from "./progress.js";
import { byId, parse } from "./requests.js";

const pasted = /** @type {HTMLInputElement} */ (byId("pasted"));
const preview = byId("preview");
let stopper = new AbortController();

async function show() {
  stopper.abort();
  stopper = new AbortController();
  preview.replaceChildren();
  const body = new URLSearchParams({ code: pasted.value });
  const answer = await askSlowly("/shared/preview", { method: "POST", body }, stopper);
  if (!answer) return;
  pasted.setAttribute("aria-invalid", String(!answer.ok));
  if (answer.html) {
    preview.replaceChildren(parse(answer.text));
    setAddress(`/shared#${preview.querySelector("[name=code]")?.getAttribute("value")}`);
  } else {
    preview.replaceChildren(parse('<p class="warning" role="alert"></p>'));
    preview.firstElementChild?.append(answer.text);
  }
}

function showFragment() {
  pasted.value = address().hash.slice(1);
  if (pasted.value) show();
  else pasted.focus();
}

byId("pasting").addEventListener("submit", (event) => {
  event.preventDefault();
  show();
});
addEventListener("hashchange", showFragment);
showFragment();
