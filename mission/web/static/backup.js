// Sends the chosen backup, and shows what was restored.

import { askSlowly } from "/static/web/progress.js";
import { byId } from "/static/web/requests.js";

const picker = /** @type {HTMLInputElement} */ (byId("backup-file"));

/** @param {string} fault */
function showFault(fault) {
  byId("backup-fault").textContent = fault;
  picker.ariaInvalid = fault ? "true" : null;
}

picker.addEventListener("change", async () => {
  const file = picker.files?.[0];
  if (!file) return;
  byId("restored").replaceChildren();
  showFault(file.size > Number(picker.dataset.mostBytes) ? (picker.dataset.tooLarge ?? "") : "");
  if (picker.ariaInvalid) return;
  const address = `/backup/restore?${new URLSearchParams({ name: file.name })}`;
  const answer = await askSlowly(address, { method: "POST", body: file });
  if (!answer) return showFault("The restore was stopped. It is safe to choose the file again.");
  if (!answer.ok) return showFault(answer.text);
  byId("restored").innerHTML = answer.text;
  byId("restored").scrollIntoView({ block: "nearest" });
});

// So that choosing the same file again sends it again.
picker.addEventListener("click", () => {
  picker.value = "";
});
