// The page's address and history. On a device, the shell that frames the page owns them, and answers its requests.

/**
 * @typedef {object} Host
 * @property {(url: string, options: RequestInit) => Promise<Response>} fetch
 * @property {Pick<History, "state" | "pushState" | "replaceState" | "back">} history
 * @property {Pick<Location, "href" | "assign">} location
 */

/** @type {(Host & { linkTo: (url: string) => string }) | undefined} */
export const shell = Reflect.get(window, "shell");

/** @type {Host} */
export const host = shell ?? window;

/** The page's own address, with its query and fragment. */
export function address() {
  return new URL(host.location.href);
}

/** @param {string} url */
export function goTo(url) {
  host.location.assign(url);
}

/**
 * The whole link that opens this address in another tab, or on another device.
 * @param {string} url
 */
export function linkTo(url) {
  return shell?.linkTo(url) ?? new URL(url, address()).href;
}

const ADDRESS_MS = 350;
let addressTimer = 0;
let addressSetAt = -ADDRESS_MS;

/**
 * Show this address in place of the present one. Safari throws if that is done too often, so it may come late.
 * @param {string} url
 */
export function setAddress(url) {
  const set = () => {
    addressSetAt = performance.now();
    host.history.replaceState(null, "", url);
  };
  const wait = addressSetAt + ADDRESS_MS - performance.now();
  clearTimeout(addressTimer);
  if (wait > 0) addressTimer = setTimeout(set, wait);
  else set();
}
