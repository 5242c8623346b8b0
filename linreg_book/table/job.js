// One request about the table at a time: its progress, its Stop button, and why it failed.
import { append, update } from "../web/dom.js";
import { fromRoot } from "../web/addresses.js";
import { button } from "../web/button.js";
import { showLoading } from "../runtime/loading.js";
import { showChoices } from "./choices.js";
import { Refusal, requestFor } from "./file.js";

/** @typedef {import("./storage.js").Table} Table */
/**
 * A column, as table/session.py describes it. One that has a fault has little else.
 * @typedef {object} Column
 * @property {string} name
 * @property {string} [fault]
 * @property {string} read_as
 * @property {number} gaps
 * @property {string} values
 * @property {boolean} isFeature unless the reader says otherwise
 * @property {boolean} isNumeric a number, a truth or a date
 * @property {boolean} [isNumber]
 */

const RUNNER = "linreg_book.table.runner";
const BROKE = "Python ran out of time or memory. Use fewer columns or rows, or the notebook.";

/** The target, features and groups: the reader's, or else the obvious ones. @param {Table} table @param {Column[]} columns */
export function modelOf(table, columns) {
  /** @param {string} name */
  const ifThere = (name) => columns.find((column) => column.name === name)?.name;
  const last = columns.findLast(({ isNumber, fault }) => isNumber || fault);
  const target = ifThere(table.target) ?? last?.name ?? "";
  const groups = ifThere(table.groups) ?? null;
  const features = columns
    .filter(({ name }) => name !== target && name !== groups)
    .filter((column) => isTicked(table, column))
    .map(({ name }) => name);
  const named = features.filter((name) => Object.hasOwn(table.ticks, name));
  return { target, features, named, groups };
}

/** @param {Table} table @param {Column} column */
export function isTicked({ ticks }, { name, isFeature }) {
  return Object.hasOwn(ticks, name) ? ticks[name] : isFeature;
}

export class Job {
  /** @type {AbortController | null} */
  #running = null;
  #again = () => {};

  /**
   * @param {HTMLElement} parent
   * @param {import("../runtime/codebox.js").Runtime} runtime
   * @param {import("./choices.js").Choose} [choose] takes the reader's answer to a question
   */
  constructor(parent, runtime, choose) {
    this.choose = choose;
    this.runtime = runtime;
    runtime.python.runners.add(RUNNER);
    this.root = append(parent, "div", { class: "ll-job" });
    this.words = append(this.root, "div", { role: "status" });
    this.busy = append(this.root, "div", { class: "ll-job-busy", hidden: "" });
    append(this.busy, "progress", { "aria-label": "Working" });
    button(this.busy, "Stop", () => {
      this.stop();
      this.say("stopped", "Stopped.");
      button(this.words, "Try again", this.#again);
    });
    const loading = append(this.root, "div", { class: "ll-code-loading" });
    showLoading(loading, runtime.python, () => this.#again(), "");
  }

  stop() {
    this.#running?.abort();
    this.#running = null;
    this.say("idle");
  }

  /** @param {string} status @param {string} [message] */
  say(status, message = "") {
    this.root.dataset.status = status;
    this.busy.hidden = status !== "running";
    this.words.replaceChildren();
    if (message) append(this.words, "p", {}, message);
  }

  /**
   * Ask table/runner.py. A newer request silences this one, which then never calls `use`.
   * @param {Table | null} table
   * @param {object} request
   * @param {(reply: any) => void} use called only on success
   * @param {(reply: any) => void} [onRefusal]
   */
  async ask(table, request, use, onRefusal) {
    // Stopping a request that is under way restarts Python, so an old one is left to finish.
    const running = (this.#running = new AbortController());
    this.#again = () => this.ask(table, request, use, onRefusal);
    this.say("running", "Waiting for Python…");
    const words = this.words.firstElementChild;
    /** @type {any} */
    let reply;
    try {
      reply = await this.runtime.python.run(
        { runner: RUNNER, ...request, ...(table && (await requestFor(table))) },
        running.signal,
        (step) => update(words, {}, step.doing),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reply = { status: "refused", message: error.message };
    }
    if (this.#running !== running) return;
    this.#running = null;
    if (!reply) return this.say("no python");
    this.say(reply.status, reply.status === "failed" ? BROKE : reply.message);
    for (const fault of reply.faults ?? []) this.#explain(fault);
    if (reply.status === "ran") use(reply);
    else onRefusal?.(reply);
  }

  /** @param {import("./choices.js").Offer} fault */
  #explain({ text, choices, anchor }) {
    const href = fromRoot(`book/reference/troubleshooting.html#${anchor}`).href;
    append(append(this.words, "p", {}, `${text} `), "a", { href }, "Read more");
    if (this.choose) showChoices(this.words, choices, this.choose);
  }
}
