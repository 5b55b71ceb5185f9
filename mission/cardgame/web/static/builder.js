// The team builder without page loads. Each change is an entry of the browser's history, which is what Undo goes back in.

import { host, address as pageAddress } from "/static/web/address.js";
import { morph } from "/static/web/morph.js";
import { showNoticeOf, tell } from "/static/web/notices.js";
import { askSlowly } from "/static/web/progress.js";
import { byId, fieldsOf, hit, parse } from "/static/web/requests.js";

const { history, location } = host;
const MOST_MB = 2;
const UNDOABLE = ["team", "situation", "mission", "objective", "hostiles", "actions"];
const builder = byId("builder");
/** @type {Set<string>} The commands that are waiting or under way. */
const pending = new Set();
let queue = Promise.resolve();
let estimate = new AbortController();
let typing = 0;

/**
 * A request is made only once the one before it has been drawn. An estimate does not hold the next one up.
 * @param {() => Promise<void>} work
 */
function enqueue(work) {
  estimate.abort();
  queue = queue.then(work).catch(reportError);
}

function warnings() {
  return [...builder.querySelectorAll(".roster .warning")];
}

/** @param {Element} element */
function isInSight(element) {
  const box = element.getBoundingClientRect();
  return [box.top + 2, box.bottom - 2].every((y) => element.contains(document.elementFromPoint(box.left + 20, y)));
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 * @param {AbortController} [stopper]
 */
async function draw(url, options, stopper) {
  const answer = await askSlowly(url, options, stopper);
  if (!answer) return;
  const page = parse(answer.html ? answer.text : "");
  const fresh = page.getElementById("builder");
  if (!fresh) return tell(answer.text, true);
  const known = warnings().map((each) => each.textContent);
  const hasNotice = page.querySelector(".notice") !== null;
  morph(builder, fresh);
  showNoticeOf(page);
  const unseen = warnings().filter((each) => !known.includes(each.textContent) && !isInSight(each));
  if (unseen.length && !hasNotice) tell(unseen.map((each) => each.textContent?.trim()).join("\n"), true);
}

/** @param {string} address */
function choicesIn(address) {
  const fields = new URL(address, location.href).searchParams;
  return UNDOABLE.map((name) => fields.get(name)).join();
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
 * @param {string} [name] A further field, such as the button's.
 * @param {string} [value]
 * @param {AbortController} [stopper]
 */
async function send(form, name, value = "", stopper = undefined) {
  const [action, fields, before] = [form.getAttribute("action") ?? "", fieldsOf(form), choicesIn(location.href)];
  if (name) fields.set(name, value);
  if (form.method === "post") await draw(action, { method: "POST", body: fields }, stopper);
  else await draw(`${action}?${fields}`, {}, stopper);
  remember((history.state?.depth ?? 0) + Number(before !== choicesIn(builder.dataset.address ?? "")));
  if (name === "to-page") byId("goods").scrollIntoView();
  if (form.id === "save") document.getElementById("replace")?.scrollIntoView({ block: "center" });
}

builder.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.matches("#start, .managing")) return;
  event.preventDefault();
  const button = event.submitter instanceof HTMLButtonElement ? event.submitter : null;
  if (button && "repeats" in button.dataset) {
    // Every tap counts, with what the button says by then.
    return enqueue(async () => {
      if (button.isConnected && !button.disabled) await send(form, button.name, button.value);
    });
  }
  const [name, value] = [button?.name, button?.value];
  const [command, stopper] = [`${form.id} ${name} ${value}`, new AbortController()];
  if (pending.has(command)) return;
  pending.add(command);
  enqueue(() => send(form, name, value, stopper).finally(() => pending.delete(command)));
  if (name === "chance") estimate = stopper;
});

// The server decodes a squad list, so its bytes go as they are.
builder.addEventListener("change", async (event) => {
  const picker = hit(event, "#list-file");
  if (!(picker instanceof HTMLInputElement) || !picker.form || !picker.files?.length) return;
  const isTooLarge = picker.files[0].size > MOST_MB * 2 ** 20;
  byId("list-fault").textContent = isTooLarge ? `The file is larger than the limit of ${MOST_MB} MB.` : "";
  if (isTooLarge) return;
  const bytes = new Uint8Array(await picker.files[0].arrayBuffer());
  const form = picker.form;
  enqueue(() => send(form, "file", btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))));
  picker.value = "";
});

builder.addEventListener("input", (event) => {
  const field = hit(event, "#purpose select, [name=q]");
  const form = field instanceof HTMLInputElement || field instanceof HTMLSelectElement ? field.form : null;
  if (!form) return;
  clearTimeout(typing);
  typing = setTimeout(() => enqueue(() => send(form)), 150);
});

builder.addEventListener("click", (event) => {
  if (hit(event, "#undo") && history.state?.depth) history.back();
});

addEventListener("popstate", () => {
  if (!history.state) return; // Only a link within the page.
  enqueue(async () => {
    await draw(location.href);
    document.forms.namedItem("purpose")?.reset(); // A picker that was touched no longer follows the page.
    const form = document.forms.namedItem("build");
    if (form?.method === "post") await send(form); // A team that is kept on the server follows Undo.
    remember(history.state?.depth ?? 0);
  });
});

const { hash } = pageAddress();
if (hash === "#squad-list") byId("squad-list").toggleAttribute("open", true);
if (hash) document.getElementById(hash.slice(1))?.scrollIntoView();
remember(history.state?.depth ?? 0);
