// Runs Python for the shell, one message at a time: either the app, or the judge of scenarios.

import { watchChanges } from "./changes.js";
import { startPython } from "./python.js";

/** @type {any} */
let python;
/** @type {any} */
let bridge;
let takeChanges = () => new Map();
let keepDownloads = async () => {};
let flag = "";

/**
 * A busy worker gets no messages. So the shell lends each request the address of a blob, and revokes it to say stop.
 * @param {string} doing
 * @param {number} share
 */
function report(doing, share) {
  postMessage({ progress: { doing, share: share < 0 ? null : share } });
  const probe = new XMLHttpRequest();
  try {
    probe.open("GET", flag, false);
    probe.send();
  } catch {
    return false;
  }
  return probe.status === 200;
}

/** @param {any} proxy */
function toPlain(proxy) {
  const value = proxy.toJs({ create_pyproxies: false });
  proxy.destroy();
  return value;
}

/** @type {Record<string, (message: any) => unknown>} */
const tasks = {
  async start({ settings, files, isJudge }) {
    const started = await startPython(settings, files, (share) => postMessage({ progress: { doing: "", share } }));
    ({ python, keepDownloads } = started);
    python.pyimport("gc").set_threshold(100_000); // Starting makes few cycles, so looking for them wastes time.
    if (isJudge) return void python.pyimport("mission.web.device.judging");
    takeChanges = watchChanges(python.FS, settings.environment.MISSION_HOME, files.keys());
    bridge = python.pyimport("mission.web.device.bridge").Bridge(python.toPy(settings.pages), report);
  },

  keepDownloads: () => keepDownloads(),

  fetch(request) {
    flag = request.flag;
    const [body, verdicts] = [python.toPy(request.body), python.toPy(request.verdicts)];
    const reply = toPlain(bridge.fetch(request.method, request.url, JSON.stringify(request.headers), body, verdicts));
    body.destroy();
    verdicts.destroy();
    const [status, address, headers, content] = reply;
    return { status, address, headers, body: content, changes: takeChanges() };
  },

  judge({ call }) {
    const bytes = python.toPy(call);
    const verdict = toPlain(python.pyimport("mission.web.device.judging").judge(bytes));
    bytes.destroy();
    return verdict;
  },
};

addEventListener("message", async ({ data: { id, task, message } }) => {
  try {
    postMessage({ id, result: await tasks[task](message) });
  } catch (error) {
    const { name, message = String(error) } = /** @type {Error} */ (error);
    postMessage({ id, error: { name, message } });
  }
});
