// Create and update elements. Text always enters the page as text, and never as HTML.

/** @typedef {Record<string, string | number>} Attributes */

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

/** Reuse the text node where we can, so that no style is computed again. @param {Element} element @param {string} text */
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

/**
 * Call `start` on each matching element, with its data-state. If one fails, it shows a message and
 * the others still start.
 * @param {string} selector
 * @param {(root: HTMLElement, state: any) => void} start
 */
export function startEach(selector, start) {
  for (const root of document.querySelectorAll(selector)) {
    if (!(root instanceof HTMLElement)) continue;
    try {
      start(root, JSON.parse(root.dataset.state ?? ""));
    } catch (error) {
      root.replaceChildren();
      root.dataset.drawn = "";
      append(
        root,
        "p",
        {},
        "This part of the page could not start. Reload, or try a newer browser.",
      );
      reportError(error);
    }
  }
}

/** Open every fold that hides an element. @param {Element} element */
export function unfold(element) {
  for (
    let fold = element.closest("details");
    fold;
    fold = fold.parentElement?.closest("details") ?? null
  )
    fold.open = true;
}

/** @param {Element} earlier @param {Element} later */
export function precedes(earlier, later) {
  return Boolean(earlier.compareDocumentPosition(later) & Node.DOCUMENT_POSITION_FOLLOWING);
}
