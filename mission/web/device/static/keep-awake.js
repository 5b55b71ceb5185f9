// Keeps the screen on while a game is under way. The browser lets go whenever the page is out of sight.

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;
/** @type {Element | null} */
let game = null;
const watcher = new MutationObserver(update);

function update() {
  lock?.then((held) => held?.release());
  const isPlaying = game?.isConnected && game.getAttribute("data-kind") !== "over" && !document.hidden;
  lock = isPlaying ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
}

/** @param {Document | null} view The page that is shown, if any. */
export function keepAwakeFor(view) {
  game = view?.querySelector("#live:not([data-replay])") ?? null;
  watcher.disconnect();
  if (game) watcher.observe(game, { attributeFilter: ["data-kind"] });
  update();
}

document.addEventListener("visibilitychange", update);
