// An editor with its buttons and its reply: what an exercise and a chapter's cell have in common.
import { append, update } from "../web/dom.js";
import { button } from "../web/button.js";
import { showLoading } from "./loading.js";
import { textbox } from "./textbox.js";

/** @typedef {import("./python.js").Reply} Reply */
/**
 * @typedef {object} Runtime what all the boxes of a page share
 * @property {import("./python.js").Python} python
 * @property {URL} editorScript
 * @property {Element} noServer says why a page opened from a file cannot run code
 */
/**
 * @typedef {object} Actions
 * @property {string} runner the Python module that runs this box's code
 * @property {() => void} run
 * @property {() => void} reset
 * @property {() => void} edited
 */

const SERVED = location.protocol !== "file:";
const KEYS = "Ctrl+Enter or ⌘+Enter runs. Tab indents. To leave the editor, press Esc, then Tab.";
const UNSAVED = "This browser is not saving your code. Copy it before you leave the page.";
const FROM_A_FILE = "This page was opened from a file, so it cannot run your code.";

let boxes = 0;

export class CodeBox {
  /** @type {AbortController | null} */
  #running = null;
  #quiet = false;

  /**
   * @param {HTMLElement} root takes the status of each reply
   * @param {HTMLTextAreaElement} area inside the element that becomes the box
   * @param {Runtime} runtime
   * @param {Actions} actions
   */
  constructor(root, area, { python, editorScript, noServer }, actions) {
    const box = /** @type {HTMLElement} */ (area.parentElement);
    this.root = root;
    this.python = python;
    this.runner = actions.runner;
    python.runners.add(this.runner);
    this.starter = area.defaultValue;
    this.editor = textbox(area, editorScript, () => this.#edited(actions));
    // CodeMirror draws only the lines near the screen, so paper gets its own copy.
    this.printable = append(
      box,
      "pre",
      { class: "ll-code-printable", translate: "no" },
      area.value,
    );

    this.bar = append(box, "div", { class: "ll-code-bar" });
    this.runButton = button(this.bar, "Run", actions.run);
    this.stopButton = button(this.bar, "Stop", () => this.stop());
    button(this.bar, "Reset", actions.reset);
    const edits = append(this.bar, "span", { class: "ll-code-edits" });
    // Pressing these must not take the focus, or a phone would put its keyboard away.
    edits.addEventListener("mousedown", (/** @type {Event} */ event) => event.preventDefault());
    button(edits, "Outdent", () => this.editor.outdent?.(), "⇤");
    button(edits, "Indent", () => this.editor.indent?.(), "⇥");
    button(edits, "Undo", () => this.editor.undo());

    this.reply = append(box, "div", { class: "ll-code-reply", role: "status" });
    this.unsaved = append(box, "p", { class: "ll-code-note", "aria-live": "polite" });
    if (SERVED) showLoading(append(box, "div", { class: "ll-code-loading" }), python, actions.run);
    else append(box, "p", { class: "ll-code-note" }).append(...noServer.cloneNode(true).childNodes);
    const keys = append(box, "p", { class: "ll-code-note ll-code-keys" }, KEYS);
    area.setAttribute("aria-describedby", (keys.id = `keys-${++boxes}`));

    box.addEventListener("keydown", (event) => onShortcut(event, actions.run), { capture: true });
    // The header takes "/" from anything that is not a form field, as a shortcut to the search page.
    box.addEventListener("keydown", (event) => event.stopPropagation());
    this.#setRunning(null);
  }

  get code() {
    return this.editor.read();
  }

  /** Show code that came from storage, which is no edit of the reader's. @param {string} code */
  adopt(code) {
    if (code === this.code) return;
    this.#quiet = true;
    this.editor.show(code);
    this.#quiet = false;
    this.printable.textContent = code;
  }

  /** Put the starting code back, in a way that Undo reverses. @param {string} message */
  reset(message) {
    this.stop();
    if (this.code !== this.starter) this.editor.write(this.starter);
    this.say({ status: "reset", message });
  }

  /** @param {boolean} saved */
  tellIfUnsaved(saved) {
    update(this.unsaved, {}, saved ? "" : UNSAVED);
  }

  stop() {
    this.#running?.abort();
  }

  /**
   * Ask Python, and show its message. Null means that the run did not reach its end.
   * @param {object} request
   * @returns {Promise<Reply | null>}
   */
  async run(request) {
    if (!SERVED) this.say({ status: "stopped", message: FROM_A_FILE });
    if (!SERVED || this.#running) return null;
    const [code, running] = [this.code, new AbortController()];
    this.#setRunning(running);
    const reply = await this.python.run(
      { runner: this.runner, ...request },
      running.signal,
      this.#showProgress(),
    );
    this.#setRunning(null);
    if (this.root.dataset.status === "reset") return null;
    this.say(reply ?? { status: "stopped", message: "" });
    if (!reply || running.signal.aborted) return null;
    this.root.toggleAttribute("data-edited", code !== this.code);
    return reply;
  }

  /** @param {Reply} reply */
  say({ status, message, printed }) {
    this.root.dataset.status = status;
    this.root.removeAttribute("data-edited");
    this.reply.replaceChildren();
    const [verdict, ...details] = message.split("\n\n").filter(Boolean);
    if (verdict) append(this.reply, "p", { class: "ll-code-message" }, verdict);
    // What follows the verdict quotes code and arrays.
    for (const detail of details)
      append(this.reply, "p", { class: "ll-code-message", translate: "no" }, detail);
    const scroller = { tabindex: 0, role: "group", "aria-label": "What your code printed" };
    if (printed) append(this.reply, "pre", { ...scroller, translate: "no" }, printed);
  }

  /** Bring a result on to the screen, unless the reader has gone elsewhere. @param {Element} result */
  reveal(result) {
    const { top, bottom } = this.root.getBoundingClientRect();
    const isInSight = bottom > 0 && top < innerHeight;
    if (isInSight && this.root.contains(document.activeElement))
      result.scrollIntoView({ block: "nearest", behavior: "instant" });
  }

  /** @returns {(progress: import("./python.js").Progress) => void} */
  #showProgress() {
    this.say({ status: "running", message: "Running…" });
    const words = this.reply.firstElementChild;
    append(this.reply, "progress", { "aria-label": "Running" });
    const printout = append(this.reply, "pre", {
      hidden: "",
      translate: "no",
      "aria-hidden": "true",
    });
    this.reveal(this.reply);
    return ({ step = 1, steps = 1, printed = "" }) => {
      const above = `Running what this cell needs from above: ${step} of ${steps - 1}…`;
      update(words, {}, step < steps ? above : "Running…");
      update(printout, {}, printed).toggleAttribute("hidden", !printed);
    };
  }

  /** @param {Actions} actions */
  #edited(actions) {
    if (this.#quiet) return;
    this.printable.textContent = this.code;
    this.root.toggleAttribute("data-edited", true);
    actions.edited();
    if (SERVED && this.code !== this.starter && this.python.phase === "idle") this.python.start();
  }

  /** The buttons are never `disabled`, which would drop the focus. @param {AbortController?} run */
  #setRunning(run) {
    this.#running = run;
    update(this.runButton, { "aria-disabled": String(run !== null) });
    update(this.stopButton, { "aria-disabled": String(run === null) });
  }
}

/** @param {KeyboardEvent} event @param {() => void} run */
function onShortcut(event, run) {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.stopPropagation();
  run();
}
