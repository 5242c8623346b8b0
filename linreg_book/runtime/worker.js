// Python, off the page's thread. The first message brings its files, and each later one some code.

/** @typedef {{attached?: Record<string, ArrayBuffer>}} RunRequest `attached` holds files to write first, by path */

const MEMORY_LIMIT = 512 * 2 ** 20;
const WASM_PAGE = 2 ** 16;

// Refused memory, Python raises MemoryError. Left alone, a phone would kill the whole tab.
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
  if (this.buffer.byteLength + pages * WASM_PAGE > MEMORY_LIMIT) throw new RangeError();
  return grow.call(this, pages);
};

// WebKit on iOS 18 accepts wasm-gc and then crashes. Pyodide has two small modules that use it,
// and does without them if they do not compile. An iPad calls itself a Mac, so all WebKit is spared.
// See https://github.com/pyodide/pyodide/issues/5428 and 5670. Pyodide 314.0.8 has no such guard.
const USES_GC = /trampoline_call|Jsv_GetError_import/;
const SMALL = 4096; // bytes

function refuseWasmGc() {
  /** @param {any} bytes */
  function check(bytes) {
    if (bytes.byteLength < SMALL && USES_GC.test(new TextDecoder().decode(bytes)))
      throw new WebAssembly.CompileError("wasm-gc is not safe in this browser.");
    return bytes;
  }
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(check(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(check(bytes)) });
}

if (/AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent))
  refuseWasmGc();

/** @param {Blob} source */
function importBlob(source) {
  return import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
}

/**
 * @param {{files: Record<string, Blob>, runners: string[]}} message `runners` are imported at once
 * @returns {Promise<(request: RunRequest) => string>} calls `run` in the module that a request names
 */
async function start({ files, runners }) {
  // Pyodide asks for its parts by address. It gets the ones we hold, and never the network.
  globalThis.fetch = async (address) => {
    const file = files[String(address).split("/").at(-1) ?? ""];
    if (!file) throw new TypeError("Python in this page cannot download anything.");
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };
  const { loadPyodide } = await importBlob(files["pyodide.mjs"]);
  const python = await loadPyodide({
    indexURL: `${location.origin}/`,
    createPyodideModule: (await importBlob(files["pyodide.asm.mjs"])).default,
  });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["numpy.zip", "libraries.zip", "linreg_lab.zip"])
    python.unpackArchive(await files[name].arrayBuffer(), "zip", { extractDir });
  const chapterFiles = await files["chapter.zip"]?.arrayBuffer();
  python.globals.set("report", (/** @type {string} */ progress) =>
    postMessage({ progress: JSON.parse(progress) }),
  );
  const run = python.runPython(`
import json, numpy.random
from importlib import import_module

for runner in ${JSON.stringify(runners)}:
    import_module(runner)

def run(text):
    request = json.loads(text)
    return import_module(request.pop("runner")).run(**request, report=report)

run`);
  return ({ attached = {}, ...request }) => {
    // Every run starts afresh, even if the last one overwrote a file of the chapter's.
    if (chapterFiles) python.unpackArchive(chapterFiles, "zip");
    for (const [path, bytes] of Object.entries(attached))
      python.FS.writeFile(path, new Uint8Array(bytes));
    return run(JSON.stringify(request));
  };
}

/** @type {(request: RunRequest) => string} */
let run;

addEventListener("message", async ({ data }) => {
  try {
    if (run) return postMessage(JSON.parse(run(data)));
    run = await start(data);
    postMessage("ready");
  } catch (error) {
    reportError(error); // reaches the page, which a rejected promise would not
  }
});
