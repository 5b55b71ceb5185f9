// The app's own addresses, such as /games/ID, live in the fragment of the shell's address.

export const APP = "https://mission.invalid"; // See bridge.py.
export const VERSION = new URL("../../", import.meta.url).href;
export const ROOT = new URL("../", VERSION).href;
const ENTRY = `${ROOT}index.html`;

/** The address that the shell stands at. */
export function present() {
  return new URL(location.hash.replace(/^#?[/\\]*/, `${APP}/`));
}

/**
 * Reads an address as a page means it. The result has another origin if it leads out of Mission.
 * @param {string | URL} address
 */
export function resolve(address) {
  return new URL(`${address}`.replace("../index.html#/", "/").replace(`${ENTRY}#/`, "/"), present());
}

/** @param {URL} url */
export function fragmentOf(url) {
  return `#${url.href.slice(APP.length)}`;
}

/** @param {string} address */
export function linkTo(address) {
  return ENTRY + fragmentOf(resolve(address));
}
