// Listens for a game's revision and seats, and notices when the server has gone quiet.

import { shell } from "./address.js";

const SILENCE_MS = 12000; // The server repeats the revision every five seconds.
const RETRY_MS = 1000;
const POLL_MS = 500; // The server gives one browser only a few streams, so that moves can still get through.

/**
 * A hidden page does not listen: that frees its save for the prompt, and one of the browser's six connections.
 * @param {string} url
 * @param {(revision: number, seats: string | undefined, afterGap: boolean) => void} heard
 * @param {() => void} lost
 */
export function listen(url, heard, lost) {
  if (shell) return heard(0, undefined, false); // On a device, only this page can change the game.
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  let gap = false;

  function stop() {
    clearTimeout(timer);
    source?.close();
    gap = source !== undefined;
  }

  function fail() {
    stop();
    lost();
    timer = setTimeout(start, RETRY_MS);
  }

  function start() {
    stop();
    if (document.hidden) return;
    source = new EventSource(url);
    source.onerror = fail;
    source.onmessage = (message) => {
      clearTimeout(timer);
      timer = setTimeout(fail, SILENCE_MS);
      const [revision, seats, mustPoll] = message.data.split(" ");
      heard(Number(revision), seats, gap);
      gap = false;
      if (!mustPoll) return;
      source?.close();
      source = undefined;
      clearTimeout(timer);
      timer = setTimeout(start, POLL_MS);
    };
    timer = setTimeout(fail, SILENCE_MS);
  }

  document.addEventListener("visibilitychange", start);
  addEventListener("online", start);
  addEventListener("offline", fail);
  addEventListener("pagehide", stop);
  start();
}
