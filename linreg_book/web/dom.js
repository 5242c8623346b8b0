// Elements, and a layer that is redrawn whole each frame but touches only what changed.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {{key: string, length: number}} Run elements in a row that were drawn together */

/**
 * Append a new element. Inside an SVG it is an SVG element.
 * @param {Element} parent
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {string} text
 * @returns {any}
 */
export function append(parent, tag, attributes = {}, text = "") {
  const space = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  return parent.appendChild(update(document.createElementNS(space, tag), attributes, text));
}

/** What was last written to each element; its text is under "". @type {WeakMap<Element, Attributes>} */
const written = new WeakMap();

/**
 * Write only what differs from last time. The element itself is no guide, since the browser may
 * have translated it.
 * @param {Element} element
 * @param {Attributes} attributes
 * @param {string} [text]
 */
export function update(element, attributes, text) {
  let last = written.get(element);
  if (!last) written.set(element, (last = {}));
  for (const name in attributes)
    if (last[name] !== attributes[name])
      element.setAttribute(name, String((last[name] = attributes[name])));
  if (text !== undefined && (last[""] !== text || !element.firstChild)) write(element, text);
  last[""] = text ?? last[""];
  return element;
}

/** Keeping the text node spares the browser a new style. @param {Element} element @param {string} text */
function write(element, text) {
  const only = element.firstChild === element.lastChild && element.firstChild;
  if (text && only instanceof Text && element.closest("[translate=no], svg")) only.data = text;
  else element.textContent = text;
}

/** @type {Map<string, string>} */
const classLists = new Map();

/**
 * "blue dashed" as CSS classes.
 * @param {string} style
 */
export function classes(style) {
  let found = classLists.get(style);
  if (found === undefined) classLists.set(style, (found = style.trim().replace(/\S+/g, "ll-$&")));
  return found;
}

/** Without this attribute on the control itself, JupyterLab takes the arrow keys. */
export const KEEP_KEYS = { "data-lm-suppress-shortcuts": "true" };

export class Layer {
  /** @param {Element} parent */
  constructor(parent) {
    this.parent = parent;
    /** @type {{kind: string, element: Element, inside?: Layer, run?: Run}[]} */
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
   * Add an element, and return a layer for its children.
   * @param {string} tag
   * @param {Attributes} attributes
   */
  nest(tag, attributes = {}) {
    const slot = this.add(tag, attributes);
    return (slot.inside ??= new Layer(slot.element));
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
