// Give a page's exercises, its cells and the reader's table their one Python.
import { Chapter } from "../cells/chapter.js";
import { Download } from "../runtime/download.js";
import { Exercise } from "../exercises/code/exercise.js";
import { library } from "../web/library.js";
import { Python } from "../runtime/python.js";
import { offerOwnTable } from "../table/figures.js";
import { TableForm } from "../table/form.js";

/** @param {import("../cells/outputs.js").Mounts} mounts @param {URL} everyFigure */
export function startCode(mounts, everyFigure) {
  const note = document.querySelector("[data-runtime]");
  if (!(note instanceof HTMLElement)) return;
  const folder = new URL(note.dataset.folder ?? "", location.href);
  const { editor, parser, files, takes } = JSON.parse(note.dataset.runtime ?? "");
  const runtime = {
    python: new Python(new Download(folder, files), () => library(everyFigure, "linregModules")),
    editorScript: new URL(editor, folder),
    parserScript: new URL(parser, folder),
    noServer: note,
  };
  /** @type {Exercise[]} */
  const exercises = [];
  for (const root of document.querySelectorAll("[data-exercise]"))
    if (root instanceof HTMLElement) exercises.push(new Exercise(root, runtime, [...exercises]));
  new Chapter(runtime, mounts, exercises);
  const form = document.querySelector("[data-table]");
  if (location.protocol === "file:")
    return form?.replaceChildren(...note.cloneNode(true).childNodes);
  if (form instanceof HTMLElement) new TableForm(form, runtime, mounts);
  offerOwnTable(takes, runtime, mounts);
}
