// A question as an anywidget module, for Jupyter.
import { append } from "../../web/dom.js";
import { ask } from "./question.js";

export default {
  /** @param {{model: any, el: HTMLElement}} view */
  render({ model, el }) {
    const question = model.get("question");
    ask(append(el, "div", { "data-question": question.name }), question);
  },
};
