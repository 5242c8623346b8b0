// One of a chapter's cells. It stays as the book printed it until the reader edits or runs it.
import { Slot } from "../web/store.js";
import { append, unfold, update } from "../web/dom.js";
import { button } from "../web/button.js";
import { CodeBox } from "../runtime/codebox.js";
import { showOutputs } from "./outputs.js";

/** @typedef {import("./chapter.js").Text} Text */

const RUNNER = "linreg_book.cells.runner";
const CHANGED_HERE = "The code has changed since this result. Run it to see the new one.";
/** @type {Record<string, string>} */
const CHANGED_ABOVE = {
  page: "A cell above has changed, so this result may be out of date. Run this cell to see.",
  notebook: "A cell above has changed. This is still the book's own result.",
  folded: "A cell above has changed. This still shows the book's own numbers.",
};
const FAILED_ABOVE = "This cell needs one above it, and that one stopped with an error.";
/** @param {string} name */
const failedExercise = (name) => `This cell needs your exercise ${name}, which has an error.`;

export class Cell {
  /** @type {CodeBox | undefined} */
  box;
  /** The cells as they stood for the result that is shown; none for the book's own. @type {Text[]} */
  #basis = [];
  #stopFigures = () => {};
  /** The cell above whose error is on show here. @type {string | undefined} */
  #culprit;

  /** @param {HTMLElement} root from hooks.py @param {import("./chapter.js").Chapter} chapter */
  constructor(root, chapter) {
    const { id, page, slow, needs } = JSON.parse(root.dataset.facts ?? "");
    this.root = root;
    this.chapter = chapter;
    /** @type {string} */
    this.id = id;
    this.kind = root.dataset.cell ?? "folded";
    this.slow = slow;
    /** @type {Set<string>} */
    this.needs = new Set(needs);
    this.input = /** @type {HTMLElement} */ (root.querySelector(".cell_input"));
    this.original = this.input.querySelector("pre")?.textContent?.replace(/\n$/, "") ?? "";

    const cell = /** @type {HTMLElement} */ (root.querySelector(".cell"));
    /** @type {HTMLElement | null} */
    this.booksOutput = root.querySelector(".cell_output");
    this.staleNote = append(cell, "p", { class: "ll-stale" });
    this.booksOutput?.before(this.staleNote);
    if (this.kind !== "page") return;

    this.ownOutput = append(this.booksOutput?.parentElement ?? cell, "div", {
      class: "cell_output mathjax_ignore",
      hidden: "",
    });
    this.slot = new Slot(`cell:${page}:${id}`, () => {
      this.#showBooksOutput();
      this.restore();
    });
    chapter.runtime.python.runners.add(RUNNER);
    this.#offerEditing();
    // A link in the text sets the book's figure, so that must be the one in sight.
    this.booksOutput?.addEventListener("ll-reveal", () => this.#showBooksOutput());
  }

  /** @returns {Text} */
  get text() {
    const { id, kind, original, slow } = this;
    const code = this.box?.code ?? original;
    return { id, kind, original, edit: code === original ? null : code, slow };
  }

  /** Show the stored edit, if there is one. */
  restore() {
    const saved = this.slot?.read();
    if (!saved && !this.box) return;
    const box = this.#open();
    box.adopt(saved?.value ?? this.original);
    box.say({ status: "waiting", message: "" });
    this.chapter.markStaleResults();
  }

  /** @param {Text[]} texts */
  markIfStale(texts) {
    /** @param {Text[]} among @param {string} id */
    const editOf = (among, id) => among.find((text) => text.id === id)?.edit ?? null;
    /** @param {string} id */
    const hasChanged = (id) => editOf(texts, id) !== editOf(this.#basis, id);
    if (this.#culprit && hasChanged(this.#culprit)) {
      this.box?.say({ status: "waiting", message: "" });
      return this.#showBooksOutput();
    }
    let words = "";
    if ([...this.needs].some(hasChanged)) words = CHANGED_ABOVE[this.kind];
    if (hasChanged(this.id)) words = CHANGED_HERE;
    if (!this.root.querySelector(".cell_output:not([hidden]) > *")) words = "";
    update(this.staleNote, {}, words);
    this.root.toggleAttribute("data-stale", Boolean(words));
  }

  #offerEditing() {
    const bar = append(this.input, "div", { class: "ll-cell-offer" });
    const edit = () => this.#open().editor.focus();
    button(bar, "Edit", edit);
    button(bar, "Run", () => {
      this.#open().runButton.focus({ preventScroll: true });
      this.#run();
    });
    this.input.querySelector("pre")?.addEventListener("click", () => {
      if (getSelection()?.isCollapsed) edit();
    });
  }

  #open() {
    if (this.box) return this.box;
    unfold(this.root);
    const holder = append(this.root, "div", { class: "ll-code-box mathjax_ignore" });
    const attributes = {
      "aria-label": "The cell's code",
      rows: this.original.split("\n").length + 1,
      spellcheck: "false",
      autocorrect: "off",
      autocapitalize: "off",
      autocomplete: "off",
    };
    const area = append(holder, "textarea", attributes, this.original);
    area.selectionStart = this.original.length;
    this.input.replaceWith(holder);
    this.root.classList.add("ll-code");
    return (this.box = new CodeBox(this.root, area, this.chapter.runtime, {
      runner: RUNNER,
      run: () => this.#run(),
      reset: () => this.#reset(),
      edited: () => this.#save(),
    }));
  }

  #save() {
    const { edit } = this.text;
    if (edit === null) this.slot?.clear();
    else this.box?.tellIfUnsaved(Boolean(this.slot?.write({ value: edit, done: false })));
    this.chapter.markStaleResults();
  }

  #reset() {
    const undo = this.text.edit === null ? "" : " Undo returns to yours.";
    this.box?.reset(`The book's cell is back.${undo}`);
    this.#showBooksOutput();
  }

  #showBooksOutput() {
    this.#stopFigures();
    this.ownOutput.replaceChildren();
    this.ownOutput.hidden = true;
    this.booksOutput?.removeAttribute("hidden");
    this.#basis = [];
    this.#culprit = undefined;
    this.chapter.markStaleResults();
  }

  async #run() {
    const [box, cells] = [this.#open(), this.chapter.texts()];
    const { code } = box;
    const reply = await box.run({ cells, target: this.id });
    if (!reply?.outputs) return;
    this.#stopFigures();
    this.booksOutput?.setAttribute("hidden", "");
    this.ownOutput.hidden = false;
    this.#stopFigures = showOutputs(this.ownOutput, reply.outputs, this.chapter.mounts);
    this.#basis = cells;
    const failedAbove = reply.culprit !== undefined && reply.culprit !== this.id;
    this.#culprit = failedAbove ? reply.culprit : undefined;
    this.chapter.learn(reply.needs ?? {});
    this.chapter.markStaleResults();

    if (code === box.code) box.editor.mark?.(failedAbove ? null : (reply.line ?? null));
    if (failedAbove) this.#pointAbove(box, reply);
    else if (reply.status === "ran" && !reply.outputs.length && !reply.message)
      box.say({ status: "ran", message: "It ran, and has nothing to show." });
    box.reveal(box.reply.firstChild ? box.reply : this.ownOutput);
  }

  /** @param {CodeBox} box @param {import("../runtime/python.js").Reply} reply */
  #pointAbove(box, { culprit, message, line }) {
    const cell = this.chapter.cells.find(({ id }) => id === culprit);
    const exercise = this.chapter.exercises.find(({ name }) => `exercise-${name}` === culprit);
    const reason = exercise ? failedExercise(exercise.name) : FAILED_ABOVE;
    box.say({ status: "failed", message: `${reason}\n${message}` });
    button(box.reply, exercise ? "Go to that exercise" : "Go to that cell", () => {
      const source = cell ? cell.#open() : exercise?.box;
      if (!source) return;
      unfold(source.root);
      source.editor.mark?.(line ?? null);
      source.editor.focus();
      source.root.scrollIntoView({ behavior: "instant" });
    });
  }
}
