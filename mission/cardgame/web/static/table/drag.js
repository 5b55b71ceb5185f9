// Dragging a Soldier's token to a space presses that space's Move button, or else asks why there is none.

import { hit } from "/static/web/requests.js";
import { all, first, select } from "./selection.js";

const SLACK_PX = 8; // Less than this is a tap.

/** @type {{ token: HTMLElement, x: number, y: number, moved: boolean } | null} */
let drag = null;

/** @param {PointerEvent} event */
function spaceUnder(event) {
  return all(".space").find((space) =>
    [space, ...all(".foes", space)].some((part) => {
      const box = part.getBoundingClientRect();
      const within = event.clientY >= box.top && event.clientY <= box.bottom;
      return within && event.clientX >= box.left && event.clientX <= box.right;
    }),
  );
}

function letGo() {
  drag?.token.removeAttribute("data-dragged");
  drag?.token.style.removeProperty("translate");
  for (const move of all("[data-over]")) move.removeAttribute("data-over");
  drag = null;
}

document.addEventListener("pointerdown", (event) => {
  const token = hit(event, "[data-token]");
  if (token instanceof HTMLElement && event.button === 0) {
    drag = { token, x: event.clientX, y: event.clientY, moved: false };
  }
});

document.addEventListener("pointermove", (event) => {
  if (!drag) return;
  const [across, down] = [event.clientX - drag.x, event.clientY - drag.y];
  if (!drag.moved && Math.hypot(across, down) < SLACK_PX) return;
  if (!drag.moved) select({ soldier: drag.token.dataset.pick ?? "", pick: null });
  drag.moved = true;
  drag.token.dataset.dragged = "";
  drag.token.style.translate = `${across}px ${down}px`;
  const space = spaceUnder(event);
  for (const move of all(".go[data-on]")) move.toggleAttribute("data-over", Boolean(space?.contains(move)));
});

document.addEventListener("pointerup", (event) => {
  const space = drag?.moved ? spaceUnder(event) : undefined;
  const token = drag?.token;
  letGo();
  if (!space || !token || space.contains(token)) return;
  // After the click that ends the drag.
  setTimeout(() => (first(".go[data-on][data-walk]", space) ?? first(".whole, .vacant", space))?.click());
});

document.addEventListener("pointercancel", letGo);
