// The parts of a figure that the text has introduced so far. With no such text, all of them show.
import { button } from "./controls.js";
import { update } from "../../web/dom.js";

export class Layers {
  /** @type {{element: Element, name: string}[]} */
  #parts = [];
  showsAll = false;

  /** @param {import("./figure.js").Figure} figure */
  constructor(figure) {
    this.figure = figure;
    /** Those that are on, the latest last. Null if the page never names any. */
    this.names = figure.root.dataset.layers?.split(" ") ?? null;
  }

  /** Whether some parts are being held back. */
  get isPartial() {
    return Boolean(this.names) && !this.showsAll && !this.figure.printing;
  }

  /** @param {string} name */
  has(name) {
    return !this.isPartial || Boolean(this.names?.includes(name));
  }

  /** Show an element only with its layer. @param {Element} element @param {string} [name] */
  add(element, name) {
    if (name) this.#parts.push({ element, name });
  }

  /** @param {string[]} names */
  show(names) {
    if (!this.names || names.join() === this.names.join()) return;
    this.names = names;
    this.figure.resized();
  }

  /** @param {boolean} showsAll */
  showAll(showsAll) {
    this.showsAll = showsAll;
    this.figure.resized();
  }

  /** Add the one control that shows everything. */
  start() {
    if (!this.names) return;
    const { figure } = this;
    const toggle = button(figure, "Show all", () => this.showAll(!this.showsAll), figure.tools);
    figure.onDraw(() => update(toggle, { "aria-pressed": String(this.showsAll) }));
  }

  apply() {
    for (const { element, name } of this.#parts)
      element.classList.toggle("ll-off", !this.has(name));
  }
}
