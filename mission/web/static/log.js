// The log tells the story. A tap on a line shows its rule, its arithmetic and the bookkeeping that came of it.

import { afterSwap } from "./game.js";
import { byId, hit } from "./requests.js";

const SETTING = "log-details";

function showSetting() {
  const isOn = localStorage.getItem(SETTING) === "on";
  document.documentElement.toggleAttribute("data-log-details", isOn);
  document.getElementById("menu-log-details")?.setAttribute("aria-pressed", String(isOn));
}

/**
 * Only one line is open at a time.
 * @param {Element} line
 */
function toggle(line) {
  const wasOpen = line.hasAttribute("data-open");
  for (const each of byId("lines").querySelectorAll("[data-open]")) each.removeAttribute("data-open");
  if (wasOpen) return;
  line.setAttribute("data-open", "");
  for (let next = line.nextElementSibling; next?.matches(".minor"); next = next.nextElementSibling) {
    next.setAttribute("data-open", "");
  }
  line.scrollIntoView({ block: "nearest" });
}

afterSwap(showSetting);

document.addEventListener("click", (event) => {
  const line = hit(event, "#lines > li:not(.minor)");
  if (line && !hit(event, "a, button")) toggle(line);
  if (!hit(event, "#menu-log-details")) return;
  localStorage.setItem(SETTING, localStorage.getItem(SETTING) === "on" ? "off" : "on");
  showSetting();
});
