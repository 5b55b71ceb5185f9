// A request that may be slow. It shows how far the server has got, and can be stopped.

import { ask, askUntilLeft, byId } from "./requests.js";

const POLL_MS = 400;

/**
 * It gives null if it was stopped.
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

  let timer = setTimeout(poll, POLL_MS);
  const answer = await askUntilLeft(url, { ...options, headers: { "Mission-Work": name } }, stopper);
  isOver = true;
  clearTimeout(timer);
  panel.hidden = true;
  return answer;
}
