// What starting Python will cost, how far it has got, and what to do if it fails.
import { append, update } from "../web/dom.js";
import { button } from "../web/button.js";

/**
 * @param {Element} parent
 * @param {import("./python.js").Python} python
 * @param {() => void} retry
 * @param {string} ready
 */
export function showLoading(
  parent,
  python,
  retry,
  ready = "Python is ready. numpy is here as np.",
) {
  const { download } = python;
  const words = append(parent, "p", { class: "ll-code-note", "aria-live": "polite" });
  const bar = append(parent, "progress", { max: download.size, "aria-label": "Loading Python" });
  const again = button(parent, "Retry", retry);
  /** @param {number} bytes */
  const megabytes = (bytes) => Math.max(0.1, bytes / 1e6).toFixed(1);
  let missing = download.size;

  function refresh() {
    const { phase } = python;
    const sentences = {
      idle: missing
        ? `When you start, Python downloads: ${megabytes(missing)} MB, once for all chapters.`
        : "Python is already on this device.",
      downloading: `Downloading Python: ${megabytes(missing || download.size)} MB, once for all chapters.`,
      starting: "Starting Python…",
      ready,
      "no download":
        "Python did not download. Check your connection and retry. If it fails again, reload the page.",
      "no start": "Python could not start. Close other tabs and retry, or use a newer browser.",
    };
    update(words, {}, sentences[phase]);
    update(parent, { "data-phase": phase });
    bar.hidden = phase !== "downloading" && phase !== "starting";
    if (phase === "downloading") bar.value = python.arrived;
    else bar.removeAttribute("value");
    again.hidden = phase !== "no download" && phase !== "no start";
  }
  refresh();
  python.addEventListener("change", refresh);
  download.missing().then((bytes) => {
    missing = bytes;
    refresh();
  });
}
