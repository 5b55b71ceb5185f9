// Runs the judge of scenarios in a worker of its own, which is ended if it takes too long or is no longer wanted.

import { PythonWorker } from "./python-worker.js";

const IDLE_MS = 120000; // The worker takes much memory, so it does not outstay its use.
const OUT_OF_TIME = new Error("The judge ran out of time.");

export class Judge {
  /** @type {PythonWorker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();
  #timer = 0;

  /** @param {any} settings */
  constructor(settings) {
    this.settings = settings;
  }

  /**
   * The result is empty if the time ran out.
   * @param {Uint8Array} call
   * @param {AbortSignal} signal
   */
  judge(call, signal) {
    const verdict = this.#turn.then(() => this.#judgeNow(call, signal));
    this.#turn = verdict.catch(() => {});
    return verdict;
  }

  /**
   * @param {Uint8Array} call
   * @param {AbortSignal} signal
   * @returns {Promise<Uint8Array>}
   */
  async #judgeNow(call, signal) {
    signal.throwIfAborted();
    clearTimeout(this.#timer);
    const stop = () => this.end(signal.reason);
    signal.addEventListener("abort", stop);
    try {
      if (!this.#worker) {
        this.#worker = new PythonWorker();
        await this.#worker.ask("start", { settings: this.settings, files: new Map(), isJudge: true });
      }
      this.#timer = setTimeout(() => this.end(OUT_OF_TIME), this.settings.judgeSeconds * 1000);
      return await this.#worker.ask("judge", { call });
    } catch (error) {
      this.end();
      if (error === OUT_OF_TIME) return new Uint8Array();
      throw error;
    } finally {
      signal.removeEventListener("abort", stop);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.end(), IDLE_MS);
    }
  }

  /** @param {unknown} [reason] */
  end(reason) {
    this.#worker?.end(reason);
    this.#worker = undefined;
  }
}
