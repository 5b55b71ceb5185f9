// Starts Python in a worker, with Mission's compiled code and warm caches.

const VERSION = new URL("../", import.meta.url).href;
const LARGE_FILES = ["python/pyodide.asm.wasm", "python/bundle.bin"];
const EMPTY_ZIP = "data:;base64,UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA=="; // The standard library is in the bundle.
const CREATE = 577; // O_WRONLY | O_CREAT | O_TRUNC

/** @typedef {{ bytes: Uint8Array, time: number }} StoredFile */

/**
 * @param {string} name
 * @param {number} size
 * @param {(bytes: number) => void} count
 */
async function download(name, size, count) {
  const reader = (await fetch(VERSION + name)).body?.getReader();
  const chunks = [];
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    chunks.push(read.value);
    count(read.value.length);
  }
  const file = new Blob(chunks, { type: name.endsWith(".wasm") ? "application/wasm" : "" });
  if (file.size !== size) throw new Error(`${name} did not arrive whole.`);
  return file;
}

/** @param {Blob} bundle See bundling.py. */
async function unpack(bundle) {
  const unzipped = bundle.stream().pipeThrough(new DecompressionStream("gzip"));
  const data = new Uint8Array(await new Response(unzipped).arrayBuffer());
  let end = data.indexOf(10) + 1;
  const { stamp, sizes } = JSON.parse(new TextDecoder().decode(data.subarray(0, end)));
  /** @type {Map<string, StoredFile>} */
  const files = new Map();
  for (const [path, size] of Object.entries(sizes)) {
    files.set(path, { bytes: data.subarray(end, end + size), time: stamp * 1000 });
    end += size;
  }
  return files;
}

/**
 * @param {any} FS
 * @param {Iterable<[string, StoredFile]>} files
 */
function writeFiles(FS, files) {
  const folders = new Set();
  for (const [path, { bytes, time }] of files) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    const stream = FS.open(path, CREATE);
    FS.write(stream, bytes, 0, bytes.length, 0, true);
    stream.node.mtime = time;
    FS.close(stream);
  }
}

/**
 * @param {any} settings The site's settings.json.
 * @param {Map<string, StoredFile>} stored The user's files, by their paths in the home folder.
 * @param {(share: number) => void} tellShare
 */
export async function startPython(settings, stored, tellShare) {
  const home = settings.environment.MISSION_HOME;
  const total = LARGE_FILES.reduce((sum, name) => sum + settings.sizes[name], 0);
  let arrived = 0;
  const downloads = LARGE_FILES.map((name) =>
    download(name, settings.sizes[name], (bytes) => {
      arrived += bytes;
      tellShare(arrived / total);
    }),
  );
  const program = downloads[1].then(unpack);
  program.catch(() => {}); // It is awaited below.
  const [wasm, { loadPyodide }, emscripten] = await Promise.all([
    downloads[0],
    import(`${VERSION}python/pyodide.js`),
    import(`${VERSION}python/pyodide.asm.js`),
  ]);

  // Pyodide would fetch its WebAssembly again, and would wait for ever if the browser could not run it.
  const [realFetch, instantiate] = [fetch, WebAssembly.instantiateStreaming];
  self.fetch = async (url, options) => (`${url}`.endsWith(".wasm") ? new Response(wasm) : realFetch(url, options));
  const refused = new Promise((_, reject) => {
    program.catch(reject);
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instance = instantiate(source, imports);
      instance.catch(reject);
      return instance;
    };
  });
  const loading = loadPyodide({
    indexURL: `${VERSION}python/`,
    stdLibURL: EMPTY_ZIP,
    createPyodideModule: emscripten.default,
    env: settings.environment,
    /** @param {any} FS */
    async fsInit(FS) {
      FS.mkdirTree(home);
      writeFiles(
        FS,
        [...stored].map(([path, file]) => [`${home}/${path}`, file]),
      );
      // This version's caches replace those of an earlier one. If the bundle did not arrive, Python never starts.
      writeFiles(FS, await new Promise((resolve) => program.then(resolve, () => {})));
    },
  });
  const python = await Promise.race([loading, refused]);

  /** Gives the large files to the service worker's cache, so that a first visit downloads them only once. */
  async function keepDownloads() {
    const cache = await caches.open(VERSION);
    for (const [index, name] of LARGE_FILES.entries()) {
      if (!(await cache.match(VERSION + name))) await cache.put(VERSION + name, new Response(await downloads[index]));
    }
    downloads.length = 0;
  }

  return { python, keepDownloads };
}
