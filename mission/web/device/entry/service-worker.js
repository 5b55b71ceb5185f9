// Keeps one whole version of the site's files, for playing offline. `mission site` writes SITE above this line.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = worker.registration.scope;
const CACHE = `${root}${SITE.version}/`;
const ENTRY = `${root}index.html`;
const hashes = new Map([
  [ENTRY, ""],
  [`${root}manifest.webmanifest`, ""],
  // Some hosts add to the pages that they serve, so those are not compared.
  ...Object.entries(SITE.hashes).map(
    ([name, hash]) => /** @type {const} */ ([`${CACHE}${name}`, name.endsWith(".html") ? "" : hash]),
  ),
]);

/**
 * Fetches a file, and throws unless it belongs to this version.
 * @param {string} url
 */
async function download(url) {
  const response = await fetch(url, { cache: "no-cache", integrity: hashes.get(url) });
  const body = await response.blob();
  if (!response.ok || (url === ENTRY && !(await body.text()).includes(SITE.version))) {
    throw new Error(`The host has no ${url} of ${SITE.version}.`);
  }
  // A response that was redirected could not be used for a page, so this is a new one.
  return new Response(body, { headers: { "content-type": response.headers.get("content-type") ?? "" } });
}

async function keepEveryFile() {
  const cache = await caches.open(CACHE);
  await Promise.all(
    [...hashes.keys()].map(async (url) => (await cache.match(url)) ?? cache.put(url, await download(url))),
  );
}

async function takeOver() {
  // A still newer version may be filling its own cache. It clears up when its turn comes.
  const isNewest = !worker.registration.installing && !worker.registration.waiting;
  const earlier = (await caches.keys()).filter((name) => name.startsWith(`${root}version-`) && name !== CACHE);
  if (isNewest) await Promise.all(earlier.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

worker.addEventListener("install", (event) => event.waitUntil(keepEveryFile()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("message", (event) => {
  if (event.data === "take over") worker.skipWaiting();
  if (event.data === "refill") event.waitUntil(keepEveryFile().catch(() => {})); // A browser may have cleared some.
});

worker.addEventListener("fetch", (event) => {
  const asked = event.request.url.replace(/[?#].*/, "");
  const url = asked === root ? ENTRY : asked;
  if (!hashes.has(url)) return;
  event.respondWith(caches.match(url, { cacheName: CACHE }).then((kept) => kept ?? fetch(event.request)));
});
