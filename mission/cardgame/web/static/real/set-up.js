// "Set up your table" has a hidden row for each further Soldier and weapon. Its buttons show and clear them.

import { hit } from "/static/web/requests.js";

/** Each Add button shows while its list has a hidden row. */
function showButtons() {
  for (const button of document.querySelectorAll("[data-adds]")) {
    button.toggleAttribute("hidden", !button.parentElement?.querySelector(":scope > [data-row][hidden]"));
  }
}

document.addEventListener("click", (event) => {
  const next = hit(event, "[data-adds]")?.parentElement?.querySelector(":scope > [data-row][hidden]");
  const unwanted = hit(event, "[data-clears]")?.closest("[data-row]");
  if (next) {
    next.removeAttribute("hidden");
    next.querySelector("input")?.focus();
  } else if (unwanted) {
    for (const field of unwanted.querySelectorAll("input, select")) Object.assign(field, { value: "" });
    unwanted.toggleAttribute("hidden", true);
  }
  showButtons();
});

// After Back, the browser fills the fields in again, but it does not show their rows.
addEventListener("pageshow", () => {
  for (const row of document.querySelectorAll("[data-row][hidden]")) {
    row.toggleAttribute("hidden", ![...row.querySelectorAll("input")].some((field) => field.value));
  }
  showButtons();
});
