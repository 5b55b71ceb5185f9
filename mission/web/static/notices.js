// Messages that float over the page, so that they are seen wherever it is scrolled to.

import { byId, hit, parse } from "./requests.js";

/**
 * @param {string} text
 * @param {boolean} [refused]
 */
export function tell(text, refused = false) {
  const card = parse(byId("notice-template").innerHTML);
  card.querySelector("p")?.append(text);
  card.firstElementChild?.classList.toggle("refused", refused);
  showNoticeOf(card);
}

/**
 * Show the notice that came with part of a page, in place of the last one.
 * @param {DocumentFragment} part
 */
export function showNoticeOf(part) {
  byId("notices").replaceChildren(...part.querySelectorAll(".notice"));
}

/**
 * A form that was refused gets back all that was typed into it.
 * @param {HTMLElement} notice
 */
function refill(notice) {
  const typed = new URLSearchParams(notice.dataset.typed);
  const forms = [...document.forms].filter((form) => form.getAttribute("action") === notice.dataset.form);
  /** @param {HTMLFormElement} form */
  const likeness = (form) =>
    [...new FormData(form)].filter(([name, value]) => typed.getAll(name).includes(`${value}`)).length;
  const form = forms.sort((one, other) => likeness(other) - likeness(one))[0];
  /** @type {Record<string, number>} */
  const seen = {};
  for (const field of form?.elements ?? []) {
    if (
      !(field instanceof HTMLInputElement || field instanceof HTMLSelectElement || field instanceof HTMLTextAreaElement)
    )
      continue;
    const values = typed.getAll(field.name);
    let isChanged = false;
    if (field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type)) {
      isChanged = field.checked !== values.includes(field.value);
      field.checked = values.includes(field.value);
    } else {
      seen[field.name] = (seen[field.name] ?? -1) + 1;
      const value = values[seen[field.name]] ?? field.value;
      isChanged = field.value !== value && !["hidden", "file"].includes(field.type);
      if (isChanged) field.value = value;
    }
    if (isChanged) field.closest("details")?.setAttribute("open", "");
  }
}

document.addEventListener("click", (event) => hit(event, "[data-closes-notice]")?.closest(".notice")?.remove());

const refusal = document.querySelector(".notice[data-form]");
if (refusal instanceof HTMLElement) refill(refusal);
