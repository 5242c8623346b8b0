// The script of a page that shows one figure alone. hooks/alone.py writes those pages.
import * as kit from "./kit/index.js";

Object.assign(window, { linregKit: kit });
// The figure's own script runs after this one.
addEventListener("DOMContentLoaded", () => {
  // In a chapter it is the text that first holds some layers back. Here only the address can.
  const layers = new URLSearchParams(location.hash.split("?")[1]).get("layers");
  const root = /** @type {HTMLElement} */ (document.querySelector("[data-figure]"));
  if (layers) root.dataset.layers = layers.replaceAll(",", " ");
  kit.startFigures();
});
addEventListener("hashchange", () => location.reload());
