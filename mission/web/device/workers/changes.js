// Notes which of the user's files Python changes, so that only those are stored.

const WRITING = 3; // O_WRONLY | O_RDWR

/**
 * Returns a function that gives the files that have changed since its last call. A removed file is null.
 * @param {any} FS
 * @param {string} home
 * @param {Iterable<string>} stored The paths that are stored already.
 */
export function watchChanges(FS, home, stored) {
  const known = new Set(stored);
  /** @type {Set<string>} */
  const touched = new Set();

  /** @param {string[]} paths */
  function touch(...paths) {
    for (const path of paths) {
      if (path.startsWith(`${home}/`)) touched.add(path.slice(home.length + 1));
    }
  }

  Object.assign(FS.trackingDelegate, {
    onOpenFile: (/** @type {string} */ path, /** @type {number} */ flags) => flags & WRITING && touch(path),
    onWriteToFile: (/** @type {string} */ path) => touch(path),
    onDeletePath: touch,
    onMovePath: touch,
  });

  /**
   * @param {string} path
   * @returns {string[]}
   */
  function filesAt(path) {
    const found = FS.analyzePath(`${home}/${path}`);
    if (!found.exists || /(^|[./])lock$/.test(path)) return []; // A lock means nothing once its holder is gone.
    if (!FS.isDir(found.object.mode)) return [path];
    return Object.keys(found.object.contents).flatMap((name) => filesAt(`${path}/${name}`));
  }

  return () => {
    /** @type {Map<string, import("./python.js").StoredFile | null>} */
    const changes = new Map();
    for (const top of touched) {
      for (const path of known) if (path === top || path.startsWith(`${top}/`)) changes.set(path, null);
      for (const path of filesAt(top)) {
        changes.set(path, { bytes: FS.readFile(`${home}/${path}`), time: FS.stat(`${home}/${path}`).mtime.getTime() });
      }
    }
    touched.clear();
    for (const [path, file] of changes) file ? known.add(path) : known.delete(path);
    return changes;
  };
}
