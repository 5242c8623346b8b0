// Find the runtime that hooks/ has published for this page. All its code shares one Python.
import { library } from "../web/library.js";
import { Download } from "./download.js";
import { Python } from "./python.js";

/**
 * @param {URL} everyFigure a script that can draw any figure, which is fetched along with Python
 * @returns {import("./codebox.js").Runtime | null} null on a page, or in a build, with no Python
 */
export function pageRuntime(everyFigure) {
  const note = document.querySelector("[data-runtime]");
  if (!(note instanceof HTMLElement)) return null;
  const folder = new URL(note.dataset.folder ?? "", location.href);
  const { editor, files } = JSON.parse(note.dataset.runtime ?? "");
  return {
    python: new Python(new Download(folder, files), () => library(everyFigure, "linregKit")),
    editorScript: new URL(editor, folder),
    noServer: note,
  };
}
