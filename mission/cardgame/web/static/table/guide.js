// Shows the first lesson that the server offers and the player has not dismissed, and rings what it points at.

import { beforeSwap } from "/static/web/game.js";
import { hit } from "/static/web/requests.js";
import { all, first, onSelect, select, selection } from "./selection.js";

const ALL = "all";

/** @type {string | undefined} */
let lastShown;

function dismissed() {
  return (localStorage.getItem("lessons") ?? "").split(" ");
}

/** @param {string[]} lessons */
function dismiss(lessons) {
  localStorage.setItem("lessons", lessons.join(" "));
  select(teach());
}

/** Gives the change of selection that a new lesson needs. */
export function teach() {
  const gone = dismissed();
  const lessons = all("[data-lesson]");
  const lesson = gone.includes(ALL) ? undefined : lessons.find((each) => !gone.includes(each.dataset.lesson ?? ""));
  for (const each of lessons) each.hidden = each !== lesson;
  const isNew = lesson?.id !== lastShown;
  lastShown = lesson?.id;
  return isNew && lesson?.dataset.soldier ? { soldier: lesson.dataset.soldier, pick: null, shows: "hand" } : {};
}

// A player who plays on has read what only explains.
beforeSwap(() => {
  const read = first("[data-lesson]:not([hidden], [data-asks])")?.dataset.lesson;
  if (read) localStorage.setItem("lessons", [...dismissed(), read].join(" "));
});

onSelect(() => {
  const lesson = first("[data-lesson]:not([hidden])")?.dataset;
  const keys = (lesson?.pointsAt ?? "").split(" ");
  const strayed = lesson?.soldier && lesson.soldier !== selection.soldier;
  for (const each of all("[data-key]")) {
    const taught = strayed ? each.dataset.key === lesson.soldier : keys.includes(each.dataset.key ?? "");
    each.toggleAttribute("data-taught", taught && !selection.pick);
  }
});

document.addEventListener("click", (event) => {
  const learned = hit(event, "[data-learned]")?.closest("[data-lesson]")?.getAttribute("data-lesson");
  const guide = hit(event, "[data-guide]")?.getAttribute("data-guide");
  if (learned) {
    dismiss([...dismissed(), learned]);
    first("[data-lesson]:not([hidden]) [data-learned]")?.focus();
  } else if (guide) {
    dismiss(guide === "off" ? [ALL] : []);
  }
});
