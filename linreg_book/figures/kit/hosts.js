// The two places a figure lives: a Jupyter widget, and a static page.
import { append, startEach } from "../../web/dom.js";
import { Figure } from "./figure.js";

/** @typedef {(figure: Figure) => void} Mount */

/** Each figure's bundle registers its `mount` here, under its name. @type {Record<string, Mount>} */
export const mounts = {};

/** @param {HTMLElement} root @param {Mount} mount @param {Figure} figure */
function start(root, mount, figure, inNotebook = false) {
  mount(figure);
  Object.assign(root, { figure }); // for the console and the browser tests
  return figure.start(inNotebook);
}

/**
 * An anywidget module for one figure.
 * @param {string} name
 */
export function widget(name) {
  return {
    /** @param {{model: any, el: HTMLElement}} view */
    render({ model, el }) {
      /** @type {string[]} */
      const keys = model.get("_settings");
      const state = Object.fromEntries(keys.map((key) => [key, model.get(key)]));
      const root = append(el, "div", { "data-figure": name });
      const figure = new Figure(root, model.get("data"), state, (changes) => {
        for (const [key, value] of Object.entries(changes)) model.set(key, value);
        // Paint first: a message makes the kernel and JupyterLab compete with this frame.
        requestAnimationFrame(() => setTimeout(() => model.save_changes()));
      });
      for (const key of keys)
        model.on(`change:${key}`, () => figure.receive({ [key]: model.get(key) }));
      return start(root, mounts[name], figure, true);
    },
  };
}

/**
 * Draw a figure that has no Python behind it. Returns a function that stops it.
 * @param {HTMLElement} root
 * @param {Mount} mount
 * @param {any} data
 * @param {import("./figure.js").State} state
 */
export function show(root, mount, data, state) {
  return start(root, mount, new Figure(root, data, state, () => {}));
}

/** Draw every figure on a static page. */
export function startFigures() {
  startEach("[data-figure]", (root, { data, state }) =>
    show(root, mounts[root.dataset.figure ?? ""], data, state),
  );
}
