// On every page: rules that open in place, sheets, and searches that answer as they are typed.

import "./notices.js";
import "./taps.js";
import { setAddress } from "./address.js";
import { ask, byId, fieldsOf, fill, hit, NO_ANSWER, parse } from "./requests.js";

/** @param {string} id */
function openSheet(id) {
  const sheet = byId(id);
  if (sheet instanceof HTMLDialogElement && !sheet.open) sheet.showModal();
}

document.addEventListener("click", async (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const rule = hit(event, "a.rule-id");
  const opener = hit(event, "[data-opens]");
  if (rule instanceof HTMLAnchorElement) {
    event.preventDefault();
    await fill(byId("rule-sheet-found"), rule.href);
    openSheet("rule-sheet");
    byId("rule-sheet-close").focus();
  } else if (opener) {
    event.preventDefault();
    opener.closest("dialog")?.close();
    openSheet(opener.getAttribute("data-opens") ?? "");
  } else if (event.target instanceof HTMLDialogElement && event.target.matches(".sheet")) {
    event.target.close(); // Its backdrop.
  } else {
    hit(event, "[data-closes]")?.closest("dialog")?.close();
  }
});

// A choice that changes the rest of its page, such as a pack on a briefing. What has been typed there stays.
let redrawing = 0;
document.addEventListener("change", async (event) => {
  const choice = hit(event, "[data-redraws]");
  const form = choice?.closest("form:not([data-fills])");
  if (!choice || !(form instanceof HTMLFormElement)) return;
  const turn = ++redrawing;
  const answer = await ask(`${choice.getAttribute("data-redraws")}?${fieldsOf(form)}`).catch(() => null);
  if (turn !== redrawing) return;
  const parts = [...form.querySelectorAll("[data-redrawn]")];
  const fresh = parse(answer?.html ? answer.text : "");
  for (const part of parts) part.replaceChildren(...(fresh.getElementById(part.id)?.childNodes ?? []));
  if (!answer?.html) byId("sources").textContent = answer?.text ?? NO_ANSWER;
});

let typing = 0;

/** @param {Event} event */
function search(event) {
  const form = hit(event, "form[data-fills]");
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  clearTimeout(typing);
  typing = setTimeout(() => {
    const url = `${form.getAttribute("action")}?${fieldsOf(form)}`;
    fill(byId(form.dataset.fills ?? ""), url);
    if (!form.closest("dialog")) setAddress(url);
  }, 120);
}

document.addEventListener("input", search);
document.addEventListener("submit", search);

// Safari keeps even a `no-store` page for Back. It would show things as they were, and its forms have been used.
addEventListener("pageshow", (event) => event.persisted && location.reload());
