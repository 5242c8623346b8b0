// Where the reader types: a plain textarea, and CodeMirror once it nears the screen.
import { library } from "../web/library.js";

/**
 * @typedef {object} Editor
 * @property {() => string} read
 * @property {(code: string) => void} write replaces everything, in a way that `undo` takes back
 * @property {(code: string) => void} show the same, without taking the focus
 * @property {() => void} focus
 * @property {() => void} undo
 * @property {() => void} [indent]
 * @property {() => void} [outdent]
 * @property {(line: number | null) => void} [mark]
 */

/**
 * @param {HTMLTextAreaElement} area
 * @param {URL} address the editor's script. If it never arrives, the textarea serves.
 * @param {() => void} onEdit
 * @returns {Editor}
 */
export function textbox(area, address, onEdit) {
  /** Only these commands keep a textarea's undo history. @param {string} name */
  function command(name, text = "") {
    area.select();
    area.focus({ preventScroll: true });
    document.execCommand(name, false, text);
  }
  /** @type {Editor} */
  const editor = {
    read: () => area.value,
    write: (code) => command("insertText", code),
    show: (code) => (area.value = code),
    focus: () => area.focus(),
    undo: () => command("undo"),
  };
  area.addEventListener("input", onEdit);
  const watcher = new IntersectionObserver(
    async (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      /** @type {typeof import("./editor.js") | undefined} */
      const loaded = await library(address, "linregEditor");
      Object.assign(editor, loaded?.replaceTextarea(area, onEdit));
    },
    { rootMargin: "600px" },
  );
  watcher.observe(area);
  return editor;
}
