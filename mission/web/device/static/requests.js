// Turns what a page asks for into a request for the engine, and a reply into what the page expects.

import { APP, present } from "./addresses.js";

/** @typedef {import("./engine.js").Engine} Engine */

/**
 * @param {Engine} engine
 * @param {URL} url
 * @param {RequestInit} options
 * @param {AbortSignal} signal
 */
export async function send(engine, url, options, signal) {
  const carrier = new Response(options.body, { headers: options.headers }); // It encodes any kind of body.
  const headers = { ...Object.fromEntries(carrier.headers), referer: present().href.replace(/#.*/, "") };
  const body = new Uint8Array(options.body ? await carrier.arrayBuffer() : []);
  return engine.fetch({ method: options.method ?? "GET", url: url.href.slice(APP.length), headers, body }, signal);
}

/**
 * Stands in for `fetch`.
 * @param {Engine} engine
 * @param {URL} url
 * @param {RequestInit} options
 * @param {AbortSignal} left It is aborted when the page is left.
 */
export async function answerScript(engine, url, options, left) {
  const [, work] = /^\/progress\/(.+)/.exec(url.pathname) ?? [];
  // Python is busy with that very work, so the shell answers for it.
  if (work) return new Response(JSON.stringify(engine.progress.get(work) ?? { doing: "", share: null }));
  const stopper = new AbortController();
  const signals = [left, options.signal];
  const stop = () => stopper.abort();
  for (const signal of signals) signal?.aborted ? stop() : signal?.addEventListener("abort", stop);
  try {
    const reply = await send(engine, url, options, stopper.signal);
    return new Response(reply.body.length ? reply.body : null, reply);
  } finally {
    for (const signal of signals) signal?.removeEventListener("abort", stop);
  }
}

/**
 * Hands the reply to the browser if it is a file to keep. Returns whether it was.
 * @param {import("./engine.js").Reply} reply
 */
export function download(reply) {
  const headers = new Headers(reply.headers);
  const [isFile, name] = /^attachment(?:.*?filename="([^"]*)")?/.exec(headers.get("content-disposition") ?? "") ?? [];
  if (!isFile) return false;
  const href = URL.createObjectURL(new Blob([reply.body], { type: headers.get("content-type") ?? "" }));
  Object.assign(document.createElement("a"), { href, download: name ?? "" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  return true;
}
