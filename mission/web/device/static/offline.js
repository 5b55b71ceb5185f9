// Installs the service worker, and lets a new version of the site take over.

import { ROOT } from "./addresses.js";

const RETRY_MS = 30000;

export class Offline extends EventTarget {
  /** @type {ServiceWorkerRegistration | undefined} */
  #registration;
  /** True once every file is stored. The event `change` tells when this changes, or a new version has arrived. */
  isReady = Boolean(navigator.serviceWorker?.controller);

  start() {
    if (!navigator.serviceWorker) return;
    const tell = () => this.dispatchEvent(new Event("change"));
    navigator.serviceWorker.ready.then((registration) => {
      this.isReady = true;
      registration.active?.postMessage("refill");
      tell();
    });
    const check = async () => {
      if (document.hidden) return;
      try {
        const registration = await navigator.serviceWorker.register(`${ROOT}service-worker.js`);
        this.#registration = registration;
        registration.onupdatefound = () => registration.installing?.addEventListener("statechange", tell);
        registration.installing?.addEventListener("statechange", tell);
        tell();
        await registration.update();
      } catch {
        // The host is out of reach, which is what all this is for.
      }
    };
    // An installed app may stay open for weeks, so it looks for a new version whenever it comes back into sight.
    document.addEventListener("visibilitychange", check);
    addEventListener("online", check);
    setInterval(() => this.isReady || check(), RETRY_MS);
    check();
  }

  get hasNewVersion() {
    const registration = this.#registration;
    return Boolean(registration?.waiting && registration.active && !registration.installing);
  }

  /** Loads the page again, from the new version. */
  takeNewVersion() {
    const waiting = this.#registration?.waiting;
    waiting?.addEventListener("statechange", () => waiting.state === "installed" || location.reload());
    waiting?.postMessage("take over");
  }
}
