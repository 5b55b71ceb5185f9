// Sends the chosen spreadsheet, and opens the new pack's page.

import { goTo } from "/static/web/address.js";
import { askSlowly } from "/static/web/progress.js";
import { byId, hit } from "/static/web/requests.js";

const picker = /** @type {HTMLInputElement} */ (byId("sheet"));

/** @param {string} fault */
function showFault(fault) {
  byId("sheet-fault").textContent = fault;
  picker.ariaInvalid = fault ? "true" : null;
}

/** @param {string} [choice] Whether to replace an earlier import, as fields of the address. */
async function send(choice = "") {
  const file = picker.files?.[0];
  if (!file) return;
  byId("report").replaceChildren();
  showFault(file.size > Number(picker.dataset.mostBytes) ? (picker.dataset.tooLarge ?? "") : "");
  if (picker.ariaInvalid) return;
  const address = `/cardgame/import?${new URLSearchParams({ name: file.name })}&${choice}`;
  const answer = await askSlowly(address, { method: "POST", body: file });
  if (!answer) return showFault("The import was stopped.");
  if (answer.ok) return goTo(answer.text);
  if (!answer.html) return showFault(answer.text);
  byId("report").innerHTML = answer.text;
  byId("report").scrollIntoView({ block: "start" });
}

picker.addEventListener("change", () => send());

// So that choosing the same file again, once it has been mended, sends it again.
picker.addEventListener("click", () => {
  picker.value = "";
});

document.addEventListener("click", (event) => {
  const choice = hit(event, "[data-import]")?.getAttribute("data-import");
  if (choice) send(choice);
});
