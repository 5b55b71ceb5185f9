// Small movements: pieces glide, arrive, shake and fade. With reduced motion there are none.

import { all } from "./selection.js";

export const still = matchMedia("(prefers-reduced-motion: reduce)");
const MARGIN_PX = 18; // Clear of the bars at the battlefield's ends.
const EASE = { duration: 380, easing: "cubic-bezier(0.2, 0.8, 0.3, 1)" };

/** Note where the pieces are. The function that it gives moves them from there to where they have gone since. */
export function notePlaces() {
  if (still.matches) return () => {};
  const places = new Map(all("[data-glides]").map((each) => [each.id, { each, box: each.getBoundingClientRect() }]));
  return () => {
    for (const element of all("[data-glides]")) {
      const [was, now] = [places.get(element.id)?.box, element.getBoundingClientRect()];
      places.delete(element.id);
      if (!was) element.animate({ opacity: [0, 1], scale: [1.25, 1], translate: ["0 -30px", "0 0"] }, EASE);
      else if (was.x !== now.x || was.y !== now.y) {
        element.animate({ translate: [`${was.x - now.x}px ${was.y - now.y}px`, "0 0"] }, EASE);
      }
    }
    for (const { each, box } of places.values()) fadeOut(each, box);
  };
}

/**
 * @param {HTMLElement} gone
 * @param {DOMRect} box
 */
function fadeOut(gone, box) {
  if (!gone.matches(".foe")) return;
  const ghost = document.createElement("div");
  ghost.className = "foe ghost";
  ghost.inert = true;
  ghost.append(...all(".foe-head", gone));
  for (const odds of all(".foe-odds", ghost)) odds.remove();
  Object.assign(ghost.style, {
    left: `${box.x}px`,
    top: `${box.y}px`,
    width: `${box.width}px`,
    height: `${box.height}px`,
  });
  const fall = {
    opacity: [1, 1, 0],
    rotate: ["0deg", "-3deg", "9deg"],
    filter: ["brightness(2)", "none", "grayscale(1)"],
  };
  showOnce(ghost, fall, { duration: 800, delay: 250 });
}

/**
 * @param {HTMLElement} element
 * @param {PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} timing
 */
export function showOnce(element, frames, timing) {
  document.body.append(element);
  element.animate(frames, timing).onfinish = () => element.remove();
}

/**
 * @param {HTMLElement | null} element
 * @param {number} [delay]
 */
export function shake(element, delay = 0) {
  if (still.matches) return;
  const frames = { translate: ["0", "-6px", "5px", "-3px", "0"], filter: ["brightness(1.8)", "none"] };
  element?.animate(frames, { duration: 420, delay });
}

/**
 * Scroll the battlefield or the hand, and never the page, until the piece is in sight, with as much of its neighbour as fits.
 * @param {Element | null} element
 * @param {Element | null} [neighbour]
 */
export function bringIntoSight(element, neighbour) {
  const row = element?.closest(".battlefield, .hand");
  if (!element || !row) return;
  const frame = row.getBoundingClientRect();
  let [left, top] = [0, 0];
  for (const box of [neighbour ?? element, element].map((each) => each.getBoundingClientRect())) {
    left = Math.min(Math.max(left, box.right - frame.right + MARGIN_PX), box.left - frame.left - MARGIN_PX);
    top = Math.min(Math.max(top, box.bottom - frame.bottom + MARGIN_PX), box.top - frame.top - MARGIN_PX);
  }
  scrollRow(row, row.matches(".hand") ? { left } : { top });
}

/**
 * @param {Element} row
 * @param {ScrollToOptions} distance
 */
export function scrollRow(row, distance) {
  row.scrollBy({ ...distance, behavior: still.matches ? "instant" : "smooth" });
}
