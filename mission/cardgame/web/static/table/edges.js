// Where a long route runs off the screen, a button scrolls it and counts the foes that are out of sight.

import { afterSwap } from "/static/web/game.js";
import { byId, hit } from "/static/web/requests.js";
import { scrollRow } from "./motion.js";
import { all, first } from "./selection.js";

const SLACK_PX = 24;

function showEdges() {
  const frame = byId("route").getBoundingClientRect();
  for (const edge of all("[data-edge]")) {
    /** @param {HTMLElement} element */
    const isBeyond = (element) => {
      const box = element.getBoundingClientRect();
      return (edge.dataset.edge === "-1" ? frame.left - box.left : box.right - frame.right) > SLACK_PX;
    };
    edge.hidden = !all(".space, .foe").some(isBeyond);
    first("b", edge)?.replaceChildren(String(all(".foe").filter(isBeyond).length || ""));
  }
}

afterSwap(showEdges);
byId("route").addEventListener("scroll", showEdges);
new ResizeObserver(showEdges).observe(byId("route"));

document.addEventListener("click", (event) => {
  const way = hit(event, "[data-edge]")?.getAttribute("data-edge");
  if (way) scrollRow(byId("route"), Number(way) * byId("route").clientWidth * 0.6);
});
