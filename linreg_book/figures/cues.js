// Give each figure the layers of the passage that is being read. hooks/cues.py marks the passages.
import { precedes } from "../web/dom.js";

/** @typedef {import("./kit/figure.js").Figure} Figure */

const READING_LINE = 0.55; // of the way down the part of the window that holds the text
const CONTAINERS = "section, .ll-spread, details[open]";

/** @param {HTMLElement[]} cues @param {Element} place @returns {string[]} */
function layersAt(cues, place) {
  const cue = cues.findLast((one) => one === place || precedes(one, place)) ?? cues[0];
  return String(cue.dataset.layers).split(" ");
}

/**
 * Find the last block that starts above a line. Going down from the article, we never measure the
 * inside of a far section, which the browser has not laid out.
 * @param {Element} parent
 * @param {number} line pixels from the top of the window
 * @returns {Element}
 */
function blockAt(parent, line) {
  const block = [...parent.children].findLast(
    (child) => child.getClientRects().length && child.getBoundingClientRect().top <= line,
  );
  return block?.matches(CONTAINERS) ? blockAt(block, line) : (block ?? parent);
}

/** @param {Figure} figure @param {HTMLElement[]} cues */
function follow(figure, cues) {
  const { root, layers, layout, dock } = figure;
  const article = /** @type {Element} */ (root.closest("article"));
  /** A figure that sits in the text keeps the layers of its own place, so the page never jumps. */
  function wanted() {
    const place = layout.place();
    if (!place) return layersAt(cues, root);
    const top = place === "above" && dock.coversText() ? dock.bottom() : 0;
    return layersAt(cues, blockAt(article, top + READING_LINE * (innerHeight - top)));
  }

  // The layers that a link has asked for stay until the reader reaches another passage.
  let last = layersAt(cues, root);
  let frame = 0;
  function refresh() {
    frame = 0;
    if (layout.enlarged) return;
    const names = wanted();
    if (names.join() !== last.join()) layers.show((last = names));
  }
  const requestRefresh = () => (frame ||= requestAnimationFrame(refresh));
  for (const kind of ["scroll", "resize"]) addEventListener(kind, requestRefresh);
  requestRefresh();

  figure.layersFor = (phrase) => layersAt(cues, phrase);
  root.addEventListener("ll-placed", () => (last = wanted()));
  root.addEventListener("ll-undocked", () => layers.show((last = wanted())));
}

/**
 * Give each figure its first layers, before it is drawn.
 * @returns {() => void} to call once the figures have started
 */
export function readCues() {
  /** @type {NodeListOf<HTMLElement>} */
  const all = document.querySelectorAll(".ll-cue");
  const staged = [...new Set([...all].map((cue) => cue.dataset.for))].map((name) => {
    const root = /** @type {HTMLElement} */ (document.querySelector(`[data-figure="${name}"]`));
    const cues = [...all].filter((cue) => cue.dataset.for === name);
    root.dataset.layers = layersAt(cues, root).join(" ");
    return { root, cues };
  });
  return () => {
    for (const { root, cues } of staged)
      if ("figure" in root) follow(/** @type {Figure} */ (root.figure), cues);
  };
}
