// The page that frames all the others. It runs one engine for the whole browser: the tab in sight takes it over.

import { byId } from "/static/web/requests.js";
import { present, ROOT, resolve, VERSION } from "./addresses.js";
import { Engine } from "./engine.js";
import { keepAwakeFor } from "./keep-awake.js";
import { Navigation } from "./navigation.js";
import { Offline } from "./offline.js";
import { DeviceStorage } from "./storage.js";

const BACKUP = "/backup/download";
const CHANGES_FOR_BACKUP = 200; // That is about three missions.
const NAME = `mission ${new URL(ROOT).pathname}`;
/** @type {Record<string, string>} */
const FAILURES = {
  CompileError: "This browser is too old for Mission: it cannot run this WebAssembly.",
  VersionError: "A newer version of Mission has stored your games. Go online, so that this one can be updated.",
};

const storage = new DeviceStorage(NAME);
const offline = new Offline();
/** @type {Navigation | undefined} */
let navigation;
/** @type {(Event & { prompt(): unknown }) | undefined} */
let installOffer;
let hasAskedToPersist = false;

/**
 * Ends this tab's engine, and says why.
 * @param {string} why
 * @param {string} [button] It loads the page again.
 */
function stop(why, button) {
  navigation?.close();
  navigation?.engine.end();
  navigation = undefined;
  keepAwakeFor(null);
  byId("curtain-text").textContent = why;
  byId("curtain-bar").hidden = Boolean(button);
  Object.assign(byId("curtain-button"), { textContent: button, hidden: !button, onclick: () => location.reload() });
  byId("curtain").hidden = false;
}

/** @param {unknown} error */
function fail(error) {
  const { name, message } = /** @type {Error} */ (error);
  if (name === "AbortError") return;
  const lastLine = `${message}`.trim().split("\n").at(-1);
  stop(FAILURES[name] ?? `Mission could not go on. Check the connection, and try again. (${lastLine})`, "Try again");
}

/** Shows the state of the storage and of the installation, in the shell and in the page. */
function showState() {
  byId("not-saved").hidden = !storage.fault;
  byId("not-saved-why").textContent = `${storage.fault} What you play now is lost when you close Mission.`;
  const view = navigation?.page?.frame.contentDocument;
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  /** @type {Record<string, unknown>} */
  const state = {
    offline: offline.isReady,
    "not-offline-yet": !offline.isReady && navigator.serviceWorker,
    "backup-due": storage.changesSinceBackup >= CHANGES_FOR_BACKUP,
    "not-installed": !isInstalled,
    "can-install": !isInstalled && installOffer,
    "installs-by-menu": !isInstalled && !installOffer,
  };
  for (const part of view?.querySelectorAll("[data-while]") ?? []) {
    part.toggleAttribute("hidden", !state[part.getAttribute("data-while") ?? ""]);
  }
  view?.documentElement?.toggleAttribute("data-not-saved", Boolean(storage.fault));
}

/** @param {Document} view */
function opened(view) {
  // Home is between games. A version that arrives while Home is in use waits for the next visit to it.
  if (present().pathname === "/" && offline.hasNewVersion && !storage.hasUnsaved) {
    stop("Starting the new version");
    return offline.takeNewVersion();
  }
  byId("curtain").hidden = true;
  view.querySelector("[data-install]")?.addEventListener("click", () => {
    installOffer?.prompt();
    installOffer = undefined; // An offer works only once, so the page now tells how to install by the menu.
    showState();
  });
  keepAwakeFor(view);
  showState();
  // Some browsers put this question to the player, so it waits until there is something to keep.
  if (storage.changesSinceBackup && !hasAskedToPersist) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  }
}

/** @param {URL} url */
async function downloaded(url) {
  if (url.pathname === BACKUP) await storage.noteBackup();
  showState();
}

function giveWay() {
  if (storage.hasUnsaved) return; // Those changes are nowhere else, so this tab stays for their backup.
  stop("Mission is open in another tab.", "Play here");
  document.addEventListener("visibilitychange", () => document.hidden || location.reload());
}

async function start() {
  const settings = await (await fetch(`${VERSION}settings.json`)).json();
  const engine = new Engine(settings, storage);
  navigation = new Navigation(engine, { opened, downloaded, failed: fail });
  await new Promise((granted) => {
    const hold = () => new Promise(() => granted(null));
    // A browser that refuses all storage refuses locks too. Then there is nothing for two tabs to share.
    navigator.locks.request(NAME, { steal: true }, hold).catch((error) => {
      if (error.name === "AbortError") giveWay();
      else granted(null);
    });
  });
  await engine.start((share) => {
    byId("curtain-text").textContent = share < 1 ? `Loading: ${Math.floor(share * 100)}%` : "Starting";
    if (share < 1) byId("curtain-bar").setAttribute("value", `${share}`);
    else byId("curtain-bar").removeAttribute("value");
  });
  await navigation?.visit(present(), {}, true);
  await engine.keepDownloads().catch(() => {}); // If there is no room, the service worker finds that too.
  offline.start();
}

storage.addEventListener("change", showState);
offline.addEventListener("change", showState);
byId("not-saved-backup").addEventListener("click", () => navigation?.visit(resolve(BACKUP)));
addEventListener("beforeunload", (event) => storage.hasUnsaved && event.preventDefault());
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installOffer = /** @type {typeof installOffer} */ (event);
  showState();
});

// A tab that opens in the background leaves the game to the one in sight.
while (document.hidden)
  await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
await start().catch(fail);
