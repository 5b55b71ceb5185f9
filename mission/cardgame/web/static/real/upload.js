// Sends the chosen spreadsheet, and shows the import's report.

import { askSlowly } from "/static/web/progress.js";
import { byId, hit } from "/static/web/requests.js";

const picker = /** @type {HTMLInputElement} */ (byId("sheet"));

/** @param {string} fault */
function showFault(fault) {
  byId("sheet-fault").textContent = fault;
  picker.ariaInvalid = fault ? "true" : null;
}

/** @param {Record<string, string>} more */
async function send(more) {
  const file = picker.files?.[0];
  if (!file) return;
  byId("report").replaceChildren();
  showFault(file.size > Number(picker.dataset.mostBytes) ? (picker.dataset.tooLarge ?? "") : "");
  if (picker.ariaInvalid) return;
  byId("report").textContent = "Reading it...";
  const address = `/cardgame/import?${new URLSearchParams({ name: file.name, ...more })}`;
  const answer = await askSlowly(address, { method: "POST", body: file });
  if (!answer) return byId("report").replaceChildren();
  byId("report").innerHTML = answer.html ? answer.text : "";
  if (answer.html) byId("report").scrollIntoView({ block: "start" });
  else showFault(answer.text);
}

picker.addEventListener("change", () => send({}));

// So that choosing the same file again, once it has been mended, sends it again.
picker.addEventListener("click", () => {
  picker.value = "";
});

document.addEventListener("click", (event) => {
  if (hit(event, "[data-replace]")) send({ replace: "yes" });
});
