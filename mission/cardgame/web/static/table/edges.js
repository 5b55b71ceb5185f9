// Where the battlefield or the hand runs off the screen, a button scrolls it and counts what is out of sight.
// A panel that is too long says that there is more.

import { hit } from "/static/web/requests.js";
import { scrollRow } from "./motion.js";
import { all, first } from "./selection.js";

const SLACK_PX = 8;
const PANELS = ".ways[data-on], .attack[data-on] .boosts, [data-may-scroll]";
/** @type {Record<string, { frame: string, counted: string, down: boolean }>} */
const SCROLLERS = {
  battlefield: { frame: "#battlefield", counted: ".foe", down: true },
  hand: { frame: "#turn .hand[data-on]", counted: ".tile", down: false },
};

/** @param {Element} edge */
function scrollerOf(edge) {
  const scroller = SCROLLERS[edge.getAttribute("data-scrolls") ?? ""];
  const frame = scroller && first(scroller.frame);
  return frame ? { ...scroller, frame, way: Number(edge.getAttribute("data-edge")) } : null;
}

export function showEdges() {
  const found = all("[data-edge]").map((edge) => {
    const scroller = scrollerOf(edge);
    if (!scroller) return { edge, isCut: false, count: 0 };
    const { frame, counted, down, way } = scroller;
    const side = down ? (way < 0 ? "top" : "bottom") : way < 0 ? "left" : "right";
    const limit = frame.getBoundingClientRect()[side];
    const beyond = all("button", frame).filter(
      (each) => each.offsetParent && (each.getBoundingClientRect()[side] - limit) * way > SLACK_PX,
    );
    return { edge, isCut: beyond.length > 0, count: beyond.filter((each) => each.matches(counted)).length };
  });
  const panels = all(PANELS).map((panel) => {
    return { panel, hasMore: panel.scrollHeight - panel.scrollTop - panel.clientHeight > 2 * SLACK_PX };
  });
  for (const { panel, hasMore } of panels) panel.toggleAttribute("data-more", hasMore);
  for (const { edge, isCut, count } of found) {
    edge.hidden = !isCut;
    first("b", edge)?.replaceChildren(String(count || ""));
  }
}

document.addEventListener("scroll", showEdges, { capture: true });

document.addEventListener("click", (event) => {
  const edge = hit(event, "[data-edge]");
  const scroller = edge && scrollerOf(edge);
  if (!scroller) return;
  const { frame, down, way } = scroller;
  scrollRow(frame, down ? { top: way * frame.clientHeight * 0.7 } : { left: way * frame.clientWidth * 0.7 });
});
