// Fetch Python's files once, and keep them for every chapter. hooks/downloads.py makes them.

/** @typedef {{name: string, address: string, size: number}} Listed */

const CACHE = "linreg-lab-python";
const PATIENCE = 60_000; // ms without a byte; a file may wait its turn behind the others

/** Cache Storage may be absent, blocked or full. Python then lasts only as long as the page. */
async function openCache() {
  return globalThis.caches?.open(CACHE).catch(() => undefined);
}

/** Throws unless the file is whole, since gzip ends with a checksum. @param {Blob} packed */
function unpack(packed) {
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}

/** @param {URL} address @param {(bytes: number) => void} onBytes */
async function receive(address, onBytes) {
  const stalled = new AbortController();
  const wait = () => setTimeout(() => stalled.abort(), PATIENCE);
  let timer = wait();
  // The browser's own cache would be a second copy, and might hand a damaged one to a retry.
  const response = await fetch(address, { cache: "no-store", signal: stalled.signal });
  if (!response.ok || !response.body) throw new Error(`${address} gave ${response.status}.`);
  const reader = response.body.getReader();
  const chunks = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    clearTimeout(timer);
    timer = wait();
    chunks.push(part.value);
    onBytes(part.value.length);
  }
  clearTimeout(timer);
  return new Blob(chunks);
}

export class Download {
  /** @param {URL} folder @param {Listed[]} files */
  constructor(folder, files) {
    this.folder = folder;
    this.files = files.map((file) => ({ ...file, url: new URL(file.address, folder) }));
    this.size = files.reduce((sum, { size }) => sum + size, 0);
    /** What has arrived, so that a retry or a restart fetches only the rest. */
    this.held = /** @type {Record<string, Blob>} */ ({});
  }

  /** The bytes that starting Python would fetch. */
  async missing() {
    const keys = await (await openCache())?.keys().catch(() => undefined);
    const absent = this.files.filter(({ url }) => !keys?.some((key) => key.url === url.href));
    return absent.reduce((sum, { size }) => sum + size, 0);
  }

  /** Unpack what the cache has, and say whether that is everything. It never uses the network. */
  async fromCache() {
    const cache = await openCache();
    /** @param {URL} url */
    const cached = async (url) => {
      const response = await cache?.match(url);
      return response && unpack(await response.blob());
    };
    await Promise.allSettled(
      this.files.map(async ({ name, url }) => {
        const file = this.held[name] ?? (await cached(url));
        if (file) this.held[name] = file;
      }),
    );
    return this.files.every(({ name }) => this.held[name]);
  }

  /**
   * Return every file, unpacked, under its name. If one fails the others still finish, so that a
   * retry fetches only that one.
   * @param {(bytes: number) => void} onProgress called only while the network is in use
   */
  async all(onProgress) {
    const cache = await openCache();
    await this.dropOldVersions(cache).catch(() => {});
    if (await this.fromCache()) return this.held;
    const absent = this.files.filter(({ name }) => !this.held[name]);
    let arrived = absent.reduce((sum, { size }) => sum - size, this.size);
    onProgress(arrived);
    const fetches = absent.map(async ({ name, url }) => {
      const packed = await receive(url, (more) => onProgress((arrived += more)));
      this.held[name] = await unpack(packed);
      await cache?.put(url, new Response(packed)).catch(() => {});
    });
    await Promise.allSettled(fetches);
    await Promise.all(fetches);
    return this.held;
  }

  /** Another copy of the book may share this origin, so stay in our folder. @param {Cache} [cache] */
  async dropOldVersions(cache) {
    for (const key of (await cache?.keys()) ?? []) {
      const current = this.files.some(({ url }) => url.href === key.url);
      // Each chapter's own files are listed by that chapter alone.
      const isShared = !key.url.startsWith(`${this.folder.href}chapter.zip`);
      if (key.url.startsWith(this.folder.href) && isShared && !current) await cache?.delete(key);
    }
  }
}
