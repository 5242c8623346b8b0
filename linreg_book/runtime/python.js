// The page's one Python: started when first wanted, and replaced whenever it has to be stopped.

/**
 * What a runner answers, or the same shape for a run that never finished.
 * @typedef {object} Reply
 * @property {string} status
 * @property {string} message
 * @property {string} [printed]
 * @property {number | null} [line]
 * @property {{data: any, state: any} | null} [picture]
 * @property {any[]} [outputs] what a cell showed
 * @property {Record<string, string[]>} [needs]
 * @property {string} [culprit] the cell that failed
 */
/** @typedef {{step?: number, steps?: number, seconds?: number, printed?: string, doing?: string}} Progress */
/** @typedef {"idle" | "downloading" | "starting" | "ready" | "no download" | "no start"} Phase */

// Seconds. The runner stops a Python loop sooner, but cannot interrupt one inside numpy.
const TIME_LIMIT = 15;
const GRACE = 10; // beyond the time that the runner allows a cell
const START_LIMIT = 120;

const STOPPED = { status: "stopped", message: "Stopped. Your code is as you left it." };
/** @param {number} seconds */
const tooSlow = (seconds) => ({
  status: "failed",
  message: `Your code was still running after ${seconds} seconds, so it was stopped. Look for a loop that never ends, or a very large array.`,
});
const CRASHED = {
  status: "failed",
  message:
    "Your code made Python crash. Look for a function that calls itself without end, or a very large array, then run it again.",
};

/**
 * Send a message and wait for its answer. Rejects with a Reply that says why none came.
 * @param {Worker} worker
 * @param {unknown} message
 * @param {number} seconds
 * @param {AbortSignal} [signal]
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Reply>}
 */
function ask(worker, message, seconds, signal, onProgress) {
  return new Promise((resolve, reject) => {
    /** @param {number} allowed */
    const wait = (allowed) => setTimeout(() => reject(tooSlow(allowed)), allowed * 1000);
    let timer = wait(seconds);
    signal?.addEventListener("abort", () => reject(STOPPED));
    worker.onmessage = ({ data }) => {
      if (!data.progress) return resolve(data);
      onProgress?.(data.progress);
      if (!data.progress.seconds) return;
      clearTimeout(timer);
      timer = wait(data.progress.seconds + GRACE);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      console.warn(event.message);
      reject(CRASHED);
    };
    worker.postMessage(message);
  });
}

/** Sends a "change" event whenever `phase` or `arrived` moves. */
export class Python extends EventTarget {
  /** @type {Phase} */
  phase = "idle";
  arrived = 0;
  /** The modules that this page's requests will name, to import in advance. @type {Set<string>} */
  runners = new Set();
  /** @type {Promise<Worker | null> | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {import("./download.js").Download} download
   * @param {() => Promise<unknown>} loadFigures any of which Python may draw; nothing if it fails
   */
  constructor(download, loadFigures) {
    super();
    this.loadFigures = loadFigures;
    this.download = download;
  }

  /** The worker once it is ready, or null if it failed. Calling again then retries. */
  start() {
    return (this.#worker ??= this.#launch().then((worker) => {
      if (!worker) this.#worker = undefined;
      return worker;
    }));
  }

  /** Start now if that needs no download, so that the reader's first run need not wait. */
  async warmUp() {
    const isCached = !(await this.download.missing()) && (await this.download.fromCache());
    if (isCached && this.phase === "idle") this.start();
  }

  /**
   * Run some code after any that is waiting. Null means that Python did not start.
   * @param {{runner: string, [argument: string]: unknown}} request a Python module, and the arguments of its `run`
   * @param {AbortSignal} signal
   * @param {(progress: Progress) => void} onProgress
   * @returns {Promise<Reply | null>}
   */
  run(request, signal, onProgress) {
    const turn = this.#queue.then(async () => {
      const worker = signal.aborted ? null : await this.start();
      if (!worker || signal.aborted) return null;
      return ask(worker, request, TIME_LIMIT, signal, onProgress).catch((reply) => {
        worker.terminate();
        this.#worker = undefined;
        this.start();
        return reply;
      });
    });
    this.#queue = turn;
    const stopped = new Promise((resolve) =>
      signal.addEventListener("abort", () => resolve(STOPPED)),
    );
    return Promise.race([turn, stopped]);
  }

  async #launch() {
    this.#enter("starting");
    const files = await this.download
      .all((bytes) => {
        this.arrived = bytes;
        this.#enter("downloading");
      })
      .catch(console.warn);
    if (!files || !(await this.loadFigures())) return this.#enter("no download");
    this.#enter("starting");
    let worker;
    try {
      const script = new Blob([files["worker.js"]], { type: "text/javascript" });
      worker = new Worker(URL.createObjectURL(script), { type: "module" });
      await ask(worker, { files, runners: [...this.runners] }, START_LIMIT);
    } catch {
      worker?.terminate();
      return this.#enter("no start");
    }
    this.#enter("ready");
    return worker;
  }

  /** @param {Phase} phase */
  #enter(phase) {
    this.phase = phase;
    this.dispatchEvent(new Event("change"));
    return null;
  }
}
