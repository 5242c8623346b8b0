// Find the runtime that hooks/ has published for this page. All its code shares one Python.
import { library } from "../web/library.js";
import { Download } from "./download.js";
import { Python } from "./python.js";

const RUNNABLE = "[data-cell=page], [data-exercise], [data-table]";
const NEAR = 1000; // pixels, which take a reader longer to scroll through than Python takes to start

/**
 * @param {URL} everyFigure a script that can draw any figure, which is fetched along with Python
 * @returns {import("./codebox.js").Runtime | null} null on a page, or in a build, with no Python
 */
export function pageRuntime(everyFigure) {
  const note = document.querySelector("[data-runtime]");
  if (!(note instanceof HTMLElement)) return null;
  const folder = new URL(note.dataset.folder ?? "", location.href);
  const { editor, files } = JSON.parse(note.dataset.runtime ?? "");
  const python = new Python(new Download(folder, files), () => library(everyFigure, "linregKit"));
  if (location.protocol !== "file:") warmUpNearCode(python);
  return { python, editorScript: new URL(editor, folder), noServer: note };
}

/**
 * The browser reports nothing from inside a section that it has not laid out, so we watch the
 * sections that hold code.
 * @param {Python} python
 */
function warmUpNearCode(python) {
  const watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      python.warmUp();
    },
    { rootMargin: `${NEAR}px` },
  );
  for (const box of document.querySelectorAll(RUNNABLE)) {
    const isFolded = box.matches(".ll-imports *, :has(.ll-folded-code)");
    // Folded code counts only once it has been unfolded.
    const watched = isFolded ? box.querySelector(".cell_input") : box.closest("section:has(> h2)");
    watcher.observe(watched ?? box);
  }
}
