// The team builder without page loads. Each team is an entry of the browser's history, which is what Undo goes back in.

import { morph } from "/static/web/morph.js";
import { ask, byId, fieldsOf, hit, NO_ANSWER, parse } from "/static/web/requests.js";

const MOST_MB = 2;
const builder = byId("builder");
let queue = Promise.resolve();
let typing = 0;

/**
 * Quick taps each count, so a request is made only once the one before it has been drawn.
 * @param {() => Promise<void>} work
 */
function enqueue(work) {
  queue = queue.then(work).catch(reportError);
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 */
async function draw(url, options) {
  const answer = await ask(url, options).catch(() => ({ html: false, text: NO_ANSWER }));
  const fresh = answer.html ? parse(answer.text).getElementById("builder") : null;
  if (fresh) return morph(builder, fresh);
  const warning = Object.assign(document.createElement("p"), { className: "warning", textContent: answer.text });
  byId("faults").prepend(warning);
  warning.scrollIntoView({ block: "nearest" });
}

/** @param {string} address */
function teamIn(address) {
  return new URL(address, location.href).searchParams.get("team");
}

/** @param {number} depth How many changes can be undone. */
function remember(depth) {
  const address = builder.dataset.address ?? "";
  if (depth > (history.state?.depth ?? 0)) history.pushState({ depth }, "", address);
  else history.replaceState({ depth }, "", address);
  byId("undo").toggleAttribute("disabled", depth === 0);
}

/**
 * @param {HTMLFormElement} form
 * @param {string | null} [name] A further field, such as the button's.
 * @param {string} [value]
 */
function submit(form, name, value = "") {
  enqueue(async () => {
    const [action, fields, before] = [form.getAttribute("action") ?? "", fieldsOf(form), teamIn(location.href)];
    if (name) fields.set(name, value);
    if (form.method === "post") await draw(action, { method: "POST", body: fields });
    else await draw(`${action}?${fields}`);
    remember((history.state?.depth ?? 0) + Number(before !== teamIn(builder.dataset.address ?? "")));
    if (name === "to-page") byId("goods").scrollIntoView();
  });
}

builder.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement) || event.target.id === "start") return;
  event.preventDefault();
  const button = event.submitter;
  if (button?.dataset.waiting) Object.assign(button, { textContent: button.dataset.waiting, disabled: true });
  submit(event.target, button?.getAttribute("name"), button?.getAttribute("value") ?? "");
});

// The server decodes a squad list, so its bytes go as they are.
builder.addEventListener("change", async (event) => {
  const picker = hit(event, "#list-file");
  if (!(picker instanceof HTMLInputElement) || !picker.form || !picker.files?.length) return;
  const isTooLarge = picker.files[0].size > MOST_MB * 2 ** 20;
  byId("list-fault").textContent = isTooLarge ? `The file is larger than the limit of ${MOST_MB} MB.` : "";
  if (isTooLarge) return;
  const bytes = new Uint8Array(await picker.files[0].arrayBuffer());
  submit(picker.form, "file", btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
  picker.value = "";
});

builder.addEventListener("input", (event) => {
  const field = hit(event, "#purpose select, [name=q]");
  const form = field instanceof HTMLInputElement || field instanceof HTMLSelectElement ? field.form : null;
  if (!form) return;
  clearTimeout(typing);
  typing = setTimeout(() => submit(form), 150);
});

builder.addEventListener("click", (event) => {
  if (hit(event, "#undo") && history.state?.depth) history.back();
});

addEventListener("popstate", () => {
  if (!history.state) return; // Only a link within the page.
  enqueue(async () => {
    await draw(location.href);
    remember(history.state?.depth ?? 0);
  });
});

if (location.hash === "#squad-list") byId("squad-list").toggleAttribute("open", true);
if (location.hash) document.getElementById(location.hash.slice(1))?.scrollIntoView();
remember(history.state?.depth ?? 0);
