// One worker that runs Python, with a promise for each task that it is given.

/** @typedef {{ doing: string, share: number | null }} Progress */

export class PythonWorker {
  #worker = new Worker(new URL("../../workers/worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, ((value: any) => void)[]>} */
  #waiting = new Map();
  #count = 0;
  /** @type {(progress: Progress) => void} */
  onprogress = () => {};

  constructor() {
    this.#worker.onerror = () => this.end(new Error("Mission did not arrive whole."));
    this.#worker.onmessage = ({ data }) => {
      if (data.progress) return this.onprogress(data.progress);
      const [resolve, reject] = this.#waiting.get(data.id) ?? [];
      this.#waiting.delete(data.id);
      if (data.error) reject?.(Object.assign(new Error(), data.error));
      else resolve?.(data.result);
    };
  }

  /**
   * @param {string} task One of the tasks in worker.js.
   * @param {object} [message]
   * @returns {Promise<any>}
   */
  ask(task, message) {
    return new Promise((resolve, reject) => {
      this.#waiting.set(++this.#count, [resolve, reject]);
      this.#worker.postMessage({ id: this.#count, task, message });
    });
  }

  /** @param {unknown} reason What each unfinished task throws. */
  end(reason) {
    this.#worker.terminate();
    for (const [, reject] of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
  }
}
