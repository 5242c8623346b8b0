// A page's cells, taken together: what Python is sent, and which results are out of date.
import { Cell } from "./cell.js";

/**
 * A cell as linreg_book/cells/chapter.py takes it.
 * @typedef {{id: string, kind: string, original: string, edit: string | null, slow: boolean}} Text
 */

export class Chapter {
  /**
   * @param {import("../runtime/codebox.js").Runtime} runtime
   * @param {import("./outputs.js").Mounts} mounts
   * @param {import("../exercises/code/exercise.js").Exercise[]} exercises
   */
  constructor(runtime, mounts, exercises) {
    this.runtime = runtime;
    this.mounts = mounts;
    this.exercises = exercises;
    /** @type {NodeListOf<HTMLElement>} */
    const roots = document.querySelectorAll(".ll-cell");
    this.cells = [...roots].map((root) => new Cell(root, this));
    for (const cell of this.cells) cell.restore();
  }

  /** Every cell as it stands. The last, the scratch cell, also sees the exercises. @returns {Text[]} */
  texts() {
    const texts = this.cells.map((cell) => cell.text);
    const exercises = this.exercises.map(({ name, box }) => ({
      id: `exercise-${name}`,
      kind: "page",
      original: "",
      edit: box.code,
      slow: false,
    }));
    return [...texts.slice(0, -1), ...exercises, ...texts.slice(-1)];
  }

  /** An edit can tie cells together that the book did not. @param {Record<string, string[]>} needs */
  learn(needs) {
    for (const cell of this.cells) for (const id of needs[cell.id] ?? []) cell.needs.add(id);
  }

  markStaleResults() {
    const texts = this.texts();
    for (const cell of this.cells) cell.markIfStale(texts);
  }
}
