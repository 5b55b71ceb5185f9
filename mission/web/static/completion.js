// Suggests steps for the line that is being typed. They come from the page's own list of steps.

import { byId, hit } from "./requests.js";

const MOST_SHOWN = 6;
const STEP = /^\s*(given|when|then|and|but|\*)\s+(.*)$/i;

export const editor = /** @type {HTMLTextAreaElement} */ (byId("scenario"));
const list = byId("completions");

/** @param {string} text */
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}]+/gu) ?? [];

const steps = [...document.querySelectorAll("[data-step]")].flatMap((button) => {
  const forms = (button.getAttribute("data-forms") ?? "").split("\n").filter(Boolean);
  return [button.getAttribute("data-step") ?? "", ...forms].map((whole) => {
    const [keyword = "", ...rest] = whole.split(" ");
    const text = rest.join(" ");
    const head = text.split("\n")[0] ?? "";
    return {
      keyword: keyword.toLowerCase(),
      text,
      head,
      words: wordsOf(head),
      of: button.getAttribute("data-modules"),
    };
  });
});

/** @type {typeof steps} */
let offered = [];
let chosen = 0;

/**
 * Lines wrap, so an unseen copy of the editor measures how far down the text reaches at that place.
 * @param {number} place
 */
export function bottomOf(place) {
  const copy = /** @type {HTMLTextAreaElement} */ (editor.cloneNode());
  Object.assign(copy.style, { position: "absolute", height: "0", paddingBottom: "0", visibility: "hidden" });
  copy.value = editor.value.slice(0, place);
  editor.after(copy);
  const bottom = copy.scrollHeight;
  copy.remove();
  return bottom;
}

function lineAtCaret() {
  const before = editor.value.slice(0, editor.selectionStart);
  const start = before.lastIndexOf("\n") + 1;
  const text = editor.value.slice(start).split("\n")[0] ?? "";
  return { before, start, text, end: start + text.length, indent: /^\s*/.exec(text)?.[0] ?? "" };
}

/** The modules whose steps have the most of the scenario's words. */
function likeliestModules() {
  const written = new Set(wordsOf(editor.value));
  /** @type {Map<string, Set<string>>} */
  const shared = new Map();
  for (const { of, words } of steps) {
    if (of) shared.set(of, new Set([...(shared.get(of) ?? []), ...words.filter((word) => written.has(word))]));
  }
  return [...shared].sort((one, other) => other[1].size - one[1].size)[0]?.[0];
}

function fitting() {
  const line = lineAtCaret();
  const typed = STEP.exec(line.text)?.[2];
  if (typed === undefined || editor.selectionStart < line.end) return [];
  const keyword = [...line.before.matchAll(/^\s*(given|when|then)\s/gim)].pop()?.[1]?.toLowerCase() ?? "given";
  const words = wordsOf(typed);
  const modules = likeliestModules();
  return steps
    .filter((step) => step.keyword === keyword)
    .map((step) => {
      const found = words.filter((word) => step.words.some((each) => each.startsWith(word))).length;
      const begins = step.head.toLowerCase().startsWith(typed.toLowerCase());
      return { step, found, points: found + Number(begins) + (step.of && step.of !== modules ? 0 : 1.5) };
    })
    .filter(({ step, found }) => found >= words.length / 2 && step.text !== typed)
    .sort((one, other) => other.points - one.points)
    .slice(0, MOST_SHOWN)
    .map(({ step }) => step);
}

/** @param {typeof steps} fits */
function offer(fits, choice = 0) {
  offered = fits;
  chosen = choice;
  list.replaceChildren(
    ...fits.map((step, at) => {
      const item = Object.assign(document.createElement("li"), { id: `completion-${at}`, textContent: step.head });
      item.setAttribute("role", "option");
      item.setAttribute("aria-selected", String(at === chosen));
      return item;
    }),
  );
  list.hidden = !fits.length;
  list.style.top = `${bottomOf(editor.selectionStart) - editor.scrollTop + 4}px`;
  if (fits.length) editor.setAttribute("aria-activedescendant", `completion-${chosen}`);
  else editor.removeAttribute("aria-activedescendant");
}

/**
 * @param {string} text
 * @param {number} start
 * @param {number} end
 */
function write(text, start, end) {
  editor.focus();
  editor.setSelectionRange(start, end);
  document.execCommand("insertText", false, text); // Unlike setRangeText, it can be undone.
  offer([]);
}

/** @param {number} at */
function take(at) {
  const line = lineAtCaret();
  const typed = STEP.exec(line.text)?.[2] ?? "";
  write(offered[at]?.text.replaceAll("\n", `\n${line.indent}`) ?? typed, line.end - typed.length, line.end);
}

editor.addEventListener("input", () => offer(fitting()));
for (const name of ["blur", "click"]) editor.addEventListener(name, () => offer([]));

editor.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.isComposing) return;
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Enter") {
    const stepAbove = [...lineAtCaret().before.matchAll(/^( *)[^\s|]/gm)].pop();
    const line = lineAtCaret();
    write(
      `\n${line.text.includes("|") ? line.indent : (stepAbove?.[1] ?? "")}`,
      editor.selectionStart,
      editor.selectionEnd,
    );
  } else if (offered.length && move) {
    offer(offered, (chosen + move + offered.length) % offered.length);
  } else if (offered.length && event.key === "Tab") {
    take(chosen);
  } else {
    offer([]);
    return;
  }
  event.preventDefault();
});

list.addEventListener("mousedown", (event) => {
  event.preventDefault(); // The editor keeps the focus.
  const item = hit(event, "li");
  if (item) take([...list.children].indexOf(item));
});

document.addEventListener("click", (event) => {
  const step = hit(event, "[data-step]")?.getAttribute("data-step");
  if (!step) return;
  const line = lineAtCaret();
  write(`\n${step}`.replaceAll("\n", `\n${line.indent}`), line.end, line.end);
});
