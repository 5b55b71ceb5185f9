// Gives requests to Python one at a time, and stores what each has changed before it is answered.
// A script's GET changes nothing, so a slow one is stopped when another request comes, and is made again afterwards.

import { Judge } from "./judge.js";
import { PythonWorker } from "./python-worker.js";

const [STOPPED, NOT_JUDGED] = [0, 1]; // See bridge.py.

/**
 * @typedef {object} Request
 * @property {string} method
 * @property {string} url
 * @property {Record<string, string>} headers
 * @property {Uint8Array} body
 * @typedef {{ status: number, address: string, headers: [string, string][], body: Uint8Array<ArrayBuffer> }} Reply
 * @typedef {object} Job
 * @property {Request & { verdicts: Uint8Array[] }} request
 * @property {AbortSignal} signal
 * @property {boolean} givesWay
 * @property {(reply: Reply) => void} resolve
 * @property {(reason: unknown) => void} reject
 * @property {string} [flag] Revoking this address stops the job. See worker.js.
 */

export class Engine {
  #worker = new PythonWorker();
  /** @type {Job[]} */
  #queue = [];
  /** @type {Job | undefined} */
  #running;
  /** @type {Map<string, import("./python-worker.js").Progress>} By the name that the page's script gave its work. */
  progress = new Map();

  /**
   * @param {any} settings
   * @param {import("./storage.js").DeviceStorage} storage
   */
  constructor(settings, storage) {
    this.settings = settings;
    this.storage = storage;
    this.judge = new Judge(settings);
  }

  /** @param {(share: number) => void} tellShare */
  async start(tellShare) {
    this.#worker.onprogress = ({ share }) => tellShare(share ?? 0);
    await this.#worker.ask("start", { settings: this.settings, files: await this.storage.open() });
    this.#worker.onprogress = (progress) => this.progress.set(workOf(this.#running?.request), progress);
  }

  keepDownloads() {
    return this.#worker.ask("keepDownloads");
  }

  end() {
    this.#worker.end(new DOMException("Mission has moved to another tab.", "AbortError"));
    this.judge.end();
  }

  /**
   * @param {Request} request
   * @param {AbortSignal} signal
   */
  async fetch(request, signal) {
    /** @type {Uint8Array[]} */
    const verdicts = [];
    try {
      for (;;) {
        const reply = await this.#inTurn({ ...request, verdicts }, signal);
        if (reply.status !== NOT_JUDGED) return reply;
        this.progress.set(workOf(request), { doing: "Judging", share: null });
        verdicts.push(await this.judge.judge(reply.body, signal));
      }
    } finally {
      this.progress.delete(workOf(request));
    }
  }

  /**
   * @param {Job["request"]} request
   * @param {AbortSignal} signal
   * @returns {Promise<Reply>}
   */
  #inTurn(request, signal) {
    return new Promise((resolve, reject) => {
      const givesWay = request.method === "GET" && "mission-script" in request.headers;
      this.#queue.push({ request, signal, givesWay, resolve, reject });
      if (!this.#running) this.#work();
      else if (this.#running.givesWay) URL.revokeObjectURL(this.#running.flag ?? "");
    });
  }

  async #work() {
    while (this.#queue.length) {
      const urgent = this.#queue.findIndex((job) => !job.givesWay);
      const [job] = this.#queue.splice(Math.max(urgent, 0), 1);
      this.#running = job;
      await this.#run(job).catch(job.reject);
    }
    this.#running = undefined;
  }

  /** @param {Job} job */
  async #run(job) {
    // A move that was made just before its page was left still counts.
    if (job.request.method === "GET") job.signal.throwIfAborted();
    const flag = URL.createObjectURL(new Blob(["go on"]));
    const stop = () => URL.revokeObjectURL(flag);
    job.flag = flag;
    job.signal.addEventListener("abort", stop);
    try {
      const reply = await this.#worker.ask("fetch", { ...job.request, flag });
      await this.storage.store(reply.changes);
      if (reply.status !== STOPPED) return job.resolve(reply);
      job.signal.throwIfAborted();
      if (!job.givesWay) throw new Error("The work was stopped.");
      this.#queue.push(job);
    } finally {
      job.signal.removeEventListener("abort", stop);
      stop();
    }
  }
}

/** @param {Request} [request] */
function workOf(request) {
  return request?.headers["mission-work"] ?? "";
}
