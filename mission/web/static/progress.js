// A request that may be slow. It shows how far the server has got, and can be stopped.

import { ask, byId, NO_ANSWER } from "./requests.js";

const POLL_MS = 400;

/**
 * As `ask`, but it never throws. It gives null if the player stopped it.
 * @param {string} url
 * @param {RequestInit} [options]
 * @param {AbortController} [stopper]
 */
export async function askSlowly(url, options = {}, stopper = new AbortController()) {
  const name = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const [panel, bar] = [byId("progress"), byId("progress-bar")];
  let isOver = false;

  async function poll() {
    const answer = await ask(`/progress/${name}`).catch(() => null);
    if (isOver) return;
    const { doing, share } = answer?.ok ? JSON.parse(answer.text) : { doing: "", share: null };
    byId("progress-text").textContent = `${doing || "Working"}…`;
    if (share === null) bar.removeAttribute("value");
    else bar.setAttribute("value", share);
    byId("progress-stop").onclick = () => stopper.abort();
    panel.hidden = false;
    timer = setTimeout(poll, POLL_MS);
  }

  const stop = () => stopper.abort();
  let timer = setTimeout(poll, POLL_MS);
  addEventListener("pagehide", stop); // A page that is kept for Back would otherwise go on waiting.
  try {
    return await ask(url, { ...options, headers: { "Mission-Work": name }, signal: stopper.signal });
  } catch {
    return stopper.signal.aborted ? null : { ok: false, html: false, text: NO_ANSWER };
  } finally {
    isOver = true;
    clearTimeout(timer);
    removeEventListener("pagehide", stop);
    panel.hidden = true;
  }
}
