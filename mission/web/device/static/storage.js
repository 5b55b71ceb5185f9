// Keeps the user's files in IndexedDB. A later release must open this layout, so change it only with an upgrade.
// The store `files` maps a path in the home folder to {bytes, time}. The store `notes` has `owner` and `changes`.

const FORMAT = 1;
const RETRY_MS = 5000;
const FULL = "This device has no room left.";
const REFUSED = "This browser does not let Mission store your games.";
const TAKEN = "Another tab has taken over your games.";

/** @typedef {Map<string, { bytes: Uint8Array, time: number } | null>} Files */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class DeviceStorage extends EventTarget {
  /** @type {IDBDatabase | undefined} */
  #database;
  #owner = crypto.randomUUID();
  /** @type {string | undefined} The owner when the files were read. It is another's if taking over failed. */
  #lastOwner;
  #wasRead = false;
  #timer = 0;
  /** @type {Files} Changes that are not stored yet. */
  #pending = new Map();
  /** Why the latest changes are not stored, if they are not. The event `change` tells when this changes. */
  fault = "";
  changesSinceBackup = 0;

  /** @param {string} name Two sites on one host keep their games apart. */
  constructor(name) {
    super();
    this.name = name;
  }

  get hasUnsaved() {
    return this.#pending.size > 0;
  }

  /** Takes the storage over from any other tab, and returns its files. */
  async open() {
    /** @type {Files} */
    const files = new Map();
    try {
      await this.#transact(async (stored, notes) => {
        notes.put(this.#owner, "owner");
        await this.#read(stored, notes, files);
      });
    } catch (error) {
      if (error instanceof DOMException && error.name === "VersionError") throw error;
      this.#setFault(error);
      // A full device may refuse even that small write. Its games can still be read, and backed up.
      await this.#transact((stored, notes) => this.#read(stored, notes, files), "readonly").catch(() => {});
    }
    return files;
  }

  /**
   * @param {IDBObjectStore} stored
   * @param {IDBObjectStore} notes
   * @param {Files} files
   */
  async #read(stored, notes, files) {
    const requests = [stored.getAllKeys(), stored.getAll(), notes.get("changes"), notes.get("owner")];
    const [paths, contents, changes, owner] = await Promise.all(requests.map(resultOf));
    for (const [index, path] of paths.entries()) files.set(path, contents[index]);
    this.changesSinceBackup = changes ?? 0;
    this.#lastOwner = owner;
    this.#wasRead = true;
  }

  /**
   * Resolves once the changes are on the disk, or `fault` says why they are not. It never throws.
   * @param {Files} changes
   */
  async store(changes) {
    if (!changes.size) return;
    for (const [path, file] of changes) this.#pending.set(path, file);
    this.changesSinceBackup += 1;
    await this.#write();
  }

  async noteBackup() {
    this.changesSinceBackup = 0;
    await this.#write();
  }

  async #write() {
    clearTimeout(this.#timer);
    if (!this.#wasRead) return; // Writing could replace files that were never seen.
    const writing = new Map(this.#pending);
    try {
      await this.#transact(async (stored, notes) => {
        // A tab that was paused may wake after another has taken over, and must not undo that tab's moves.
        if (![this.#owner, this.#lastOwner].includes(await resultOf(notes.get("owner")))) throw TAKEN;
        for (const [path, file] of writing) file ? stored.put(file, path) : stored.delete(path);
        notes.put(this.changesSinceBackup, "changes");
        notes.put(this.#owner, "owner");
      });
      for (const [path, file] of writing) if (this.#pending.get(path) === file) this.#pending.delete(path);
      this.#setFault(null);
    } catch (error) {
      this.#setFault(error);
      this.#timer = setTimeout(() => this.#write(), RETRY_MS);
    }
  }

  /**
   * All of the work is stored, or none of it.
   * @param {(files: IDBObjectStore, notes: IDBObjectStore) => Promise<void>} work
   * @param {IDBTransactionMode} [mode]
   */
  async #transact(work, mode = "readwrite") {
    this.#database ??= await this.#connect();
    const transaction = this.#database.transaction(["files", "notes"], mode, { durability: "strict" });
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const worked = work(transaction.objectStore("files"), transaction.objectStore("notes"));
    worked.catch(() => transaction.error ?? transaction.abort());
    await Promise.all([worked, ended]);
  }

  async #connect() {
    const opening = indexedDB.open(this.name, FORMAT);
    opening.onupgradeneeded = () => {
      for (const name of ["files", "notes"]) opening.result.createObjectStore(name);
    };
    const database = await resultOf(opening);
    database.onversionchange = () => this.#disconnect();
    return database;
  }

  #disconnect() {
    this.#database?.close();
    this.#database = undefined;
  }

  /** @param {unknown} error */
  #setFault(error) {
    if (error) this.#disconnect(); // Safari can lose its connection to the database, and a new one mends that.
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const fault = error === TAKEN ? TAKEN : isFull ? FULL : error ? REFUSED : "";
    if (fault === this.fault) return;
    this.fault = fault;
    this.dispatchEvent(new Event("change"));
  }
}
