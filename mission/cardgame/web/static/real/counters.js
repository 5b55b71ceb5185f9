// A tap on a counter opens its piece's tray, whose buttons are corrections. While a sandbox's table is being set, a tap
// anywhere on a piece does.

import { byId, hit } from "/static/web/requests.js";
import { openTray } from "/static/web/trays.js";

const OF_A_SOLDIER = ".health > *, .actions, .soldier-stats > *, .soldier-kit > *";
const OF_A_FOE = ".foe .reticles i, .foe .hits";

// Ahead of the table's own script, for which a second tap on a foe fires.
document.addEventListener(
  "click",
  (event) => {
    if (hit(event, ".tray")) return;
    const isSetting = "setting" in byId("live").dataset;
    const tapped = hit(event, isSetting ? "[data-key]" : `${OF_A_SOLDIER}, ${OF_A_FOE}, #timer`);
    const key = tapped?.closest("[data-key]")?.getAttribute("data-key");
    if (openTray(key, event.clientX) && (isSetting || hit(event, OF_A_FOE))) event.stopPropagation();
  },
  { capture: true },
);
