// The notice that the mission cannot be won. Once the player plays on, it stays closed until it has something new to say.

import { afterSwap } from "/static/web/game.js";
import { byId, hit } from "/static/web/requests.js";
import { first } from "./selection.js";

/** @type {string | undefined} */
let closed;

function show() {
  const notice = first("#lost");
  if (notice) notice.hidden = notice.dataset.news === closed;
}

afterSwap(show);

document.addEventListener("click", (event) => {
  if (!hit(event, "[data-play-on]")) return;
  closed = first("#lost")?.dataset.news;
  show();
  byId("table").focus({ preventScroll: true });
});
