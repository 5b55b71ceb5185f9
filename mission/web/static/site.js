// On every page: rules that open in place, sheets, and searches that answer as they are typed.

import "./notices.js";
import "./taps.js";
import { byId, fieldsOf, fill, hit } from "./requests.js";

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
    if (!form.closest("dialog")) history.replaceState(null, "", url);
  }, 120);
}

document.addEventListener("input", search);
document.addEventListener("submit", search);

// Safari keeps even a `no-store` page for Back. It would show things as they were, and its forms have been used.
addEventListener("pageshow", (event) => event.persisted && location.reload());
