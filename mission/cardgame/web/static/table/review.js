// The debrief's review. The server works on it only while the page keeps asking.

import { byId, fill, hit } from "/static/web/requests.js";

/** @type {Element | null} */
let filling = null;
let hasLeft = false;

addEventListener("pagehide", () => {
  hasLeft = true;
});

document.addEventListener("click", async (event) => {
  const url = hit(event, "[data-review]")?.getAttribute("data-review");
  if (!url) return;
  const findings = byId("findings");
  const show = () => findings.parentElement?.scrollIntoView({ block: "start" });
  if (filling === findings) return show();
  filling = findings;
  findings.innerHTML = '<p class="working muted"><progress aria-label="The review"></progress> Reading the game.</p>';
  let charted = false;
  do {
    await fill(findings, url);
    if (!charted) show();
    charted = Boolean(findings.querySelector("svg"));
  } while (!hasLeft && findings.isConnected && findings.querySelector("progress"));
  filling = null;
});
