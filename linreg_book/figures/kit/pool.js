// A pool of elements that is redrawn whole each frame, but touches only what has changed.
import { append, update } from "../../web/dom.js";

/** @typedef {import("../../web/dom.js").Attributes} Attributes */
/** @typedef {{key: string, length: number}} Run elements in a row that were drawn together */

export class ElementPool {
  /** @param {Element} parent */
  constructor(parent) {
    this.parent = parent;
    /** @type {{kind: string, element: Element, inside?: ElementPool, run?: Run}[]} */
    this.slots = [];
    this.used = 0;
  }

  /**
   * Put the next element in place, reusing last frame's if it is of the same kind.
   * @param {string} tag
   * @param {Attributes} attributes
   * @param {string} [text]
   */
  add(tag, attributes = {}, text = undefined) {
    let kind = text === undefined ? tag : `${tag} text`;
    for (const name in attributes) kind += name;
    const old = this.slots[this.used];
    if (old?.kind !== kind) {
      this.slots[this.used] = { kind, element: append(this.parent, tag) };
      old?.element.replaceWith(this.slots[this.used].element);
    }
    const slot = this.slots[this.used++];
    slot.run = undefined;
    update(slot.element, attributes, text);
    return slot;
  }

  /**
   * Keep what `draw` added last frame, unless `key` has changed. It must not nest.
   * @param {string} key
   * @param {() => void} draw
   */
  unlessUnchanged(key, draw) {
    const first = this.used;
    const run = this.slots[first]?.run;
    if (run?.key === key) return void (this.used += run.length);
    draw();
    if (this.used > first) this.slots[first].run = { key, length: this.used - first };
  }

  /**
   * Add an element, and return a pool for its children.
   * @param {string} tag
   * @param {Attributes} attributes
   */
  nest(tag, attributes = {}) {
    const slot = this.add(tag, attributes);
    return (slot.inside ??= new ElementPool(slot.element));
  }

  /** Start afresh if something else, such as a translator, has taken out any of our elements. */
  reclaim() {
    if (this.slots.every(({ element }) => this.parent.contains(element))) return;
    this.slots = [];
    this.parent.replaceChildren();
  }

  /** End the frame: remove whatever was not drawn again. */
  finish() {
    for (const { element } of this.slots.splice(this.used)) element.remove();
    for (const { inside } of this.slots) inside?.finish();
    this.used = 0;
  }
}
