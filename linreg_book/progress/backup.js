// A reader's work as a file, to keep or to take to another device. See docs/stored-work.md.
import { everything, keepAll, recall } from "../web/store.js";

/** @typedef {Record<string, import("../web/store.js").Work>} AllWork */

const FORMAT = "linreg-lab-work";
const VERSION = 1;
const LARGEST = 10e6; // bytes; more than a browser stores
const NOT_OURS = "That is not a file from “Save my work”, or it is damaged. Choose another.";

/** @returns {string} what happened, in words */
export function saveWork() {
  const work = everything();
  if (!Object.keys(work).length) return "There is no work to save yet.";
  const text = JSON.stringify({ format: FORMAT, version: VERSION, work }, null, 1);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  const download = "linear-regression-lab-work.json";
  Object.assign(document.createElement("a"), { href, download }).click();
  return `Your work is downloading as ${download}.`;
}

/** @param {File} file @returns {Promise<string>} what happened, in words */
export async function loadWork(file) {
  const work = await workIn(file);
  if (typeof work === "string") return `${work} Nothing was changed.`;
  // What is solved here never gives way to an attempt that is not.
  const wanted = Object.entries(work).filter(([id, { done }]) => done || !recall(id)?.done);
  const clashes = wanted.filter(([id, { value }]) => (recall(id)?.value ?? value) !== value);
  const warning = `The file differs from this browser's work in ${clashes.length} place(s). Use the file's?`;
  if (clashes.length && !confirm(warning)) return "Nothing was changed.";
  if (keepAll(wanted)) return "Your work is loaded.";
  return "This browser's storage is full or blocked. Nothing was changed.";
}

/** @param {File} file @returns {Promise<AllWork | string>} the work, or why there is none */
async function workIn(file) {
  if (file.size > LARGEST) return NOT_OURS;
  const found = await new Response(file).json().catch(() => null);
  if (found?.format !== FORMAT) return NOT_OURS;
  if (found.version > VERSION)
    return "That file is from a newer edition of the book. Load it there.";
  if (found.version !== VERSION || found.work?.constructor !== Object) return NOT_OURS;
  const isWhole = Object.values(found.work).every(
    (one) => typeof one?.value === "string" && typeof one.done === "boolean",
  );
  return isWhole ? found.work : NOT_OURS;
}
