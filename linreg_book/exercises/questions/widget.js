// A question as an anywidget module, for Jupyter.
import { append } from "../../web/dom.js";
import { ask } from "./question.js";

/** @typedef {import("./formula/reading.js").Parser} Parser */

/** In Jupyter the kernel parses, so that the package need carry no library. @param {any} model @returns {Parser} */
function kernelParser(model) {
  /** @type {Map<string, ((tree: any) => void)[]>} */
  const waiting = new Map();
  model.on("msg:custom", (/** @type {{code: string, tree: any}} */ { code, tree }) => {
    for (const resolve of waiting.get(code)?.splice(0) ?? []) resolve(tree);
  });
  return (code) =>
    new Promise((resolve) => {
      waiting.set(code, [...(waiting.get(code) ?? []), resolve]);
      model.send({ code });
    });
}

export default {
  /** @param {{model: any, el: HTMLElement}} view */
  render({ model, el }) {
    const question = model.get("question");
    ask(append(el, "div", { "data-question": question.name }), question, kernelParser(model));
  },
};
