// The battle's forms: moves with a blank, lists of rows, steppers, and a refusal shown at its field.
import { afterSwap, beforeSwap, send } from "/static/web/game.js";
import { byId, hit } from "/static/web/requests.js";
import { noteAction } from "/static/web/taps.js";

/** @type {HTMLFormElement | null} */
let lastForm = null;

/** @param {Element} row */
function textOf(row) {
  const fields = [...row.querySelectorAll("input"), ...row.querySelectorAll("select")].filter((field) => field.value);
  return fields.map((field) => (field.dataset.prefix ?? "") + field.value).join(" ");
}

// In the capture phase, so that a list's answer is written before the page's own script sends it.
document.addEventListener(
  "submit",
  async (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement)) return;
    lastForm = form;
    const list = form.querySelector("[data-entries]");
    const answer = form.elements.namedItem("answer");
    if (list && answer instanceof HTMLInputElement) {
      answer.value =
        [...list.querySelectorAll("li")].map(textOf).join(", ") || (list.getAttribute("data-entries") ?? "");
    }
    const move = event.submitter?.dataset.move ?? form.dataset.move;
    if (!move) return;
    event.preventDefault();
    const blank = new FormData(form).getAll("blank").join(", ");
    if (await send({ move: move.replace("{}", () => blank) })) form.reset();
  },
  { capture: true },
);

afterSwap(() => {
  const refusal = byId("reply").querySelector(".refused p");
  const field = lastForm?.isConnected && lastForm.querySelector(".fill-in > input");
  lastForm = null;
  if (!refusal || !field) return;
  refusal.id = "blank-fault";
  refusal.className = "fault";
  refusal.setAttribute("role", "alert");
  field.parentElement?.append(refusal);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", refusal.id);
  byId("reply").replaceChildren();
  refusal.scrollIntoView({ block: "center" });
});

// The outcome of a question, a new round and the result are shown at the top, which may be out of sight.
let toTheTop = false;

beforeSwap((fresh, old) => {
  const settled = old.dataset.kind !== fresh.dataset.kind && fresh.dataset.kind !== "ask";
  toTheTop = settled || fresh.querySelector("#when")?.textContent !== byId("when").textContent;
});

afterSwap(() => {
  if (toTheTop) {
    for (const pane of [byId("table"), document.getElementById("cards"), window]) pane?.scrollTo(0, 0);
    // In a sandbox the log comes first, and has the reasons too.
    if (!("sandbox" in byId("live").dataset)) document.getElementById("result")?.scrollIntoView({ block: "center" });
  }
  toTheTop = false;
});

document.addEventListener("click", (event) => {
  const form = hit(event, "form");
  if (hit(event, "[data-removes], [data-adds]")) noteAction();
  hit(event, "[data-removes]")?.closest("li")?.remove();
  const template = form?.querySelector("template");
  if (template && hit(event, "[data-adds]")) {
    const rows = template.previousElementSibling;
    rows?.append(template.content.cloneNode(true));
    const first = rows?.lastElementChild?.firstElementChild;
    if (first instanceof HTMLElement) first.focus();
  }
  const step = hit(event, "[data-steps]")?.getAttribute("data-steps");
  const input = form?.querySelector(".stepper input");
  if (step && input instanceof HTMLInputElement) {
    const wanted = Number(((Number.parseFloat(input.value.replace(",", ".")) || 0) + Number(step)).toFixed(6));
    input.value = String(Math.min(Number(input.dataset.high), Math.max(Number(input.dataset.low), wanted)));
  }
});
