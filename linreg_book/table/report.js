// The report on a reader's table, and the form that predicts a new row.
import { append } from "../web/dom.js";
import { showOutputs } from "../cells/outputs.js";
import { showChoices } from "./choices.js";
import { field, fill, textField } from "./fields.js";
import { Job } from "./job.js";

/** @typedef {{name: string, value: string, options?: string[]}} Field */

/**
 * @param {HTMLElement} parent
 * @param {{summary: import("./choices.js").Offer[], outputs: import("../cells/outputs.js").Output[], fields: Field[]}} reply
 * @param {{table: import("./storage.js").Table, model: object, choose: import("./choices.js").Choose}} fitted
 * @param {import("../runtime/codebox.js").Runtime} runtime
 * @param {import("../cells/outputs.js").Mounts} mounts
 * @returns {() => void} takes it all away
 */
export function showReport(
  parent,
  { summary, outputs, fields },
  { table, model, choose },
  runtime,
  mounts,
) {
  const lead = append(parent, "div", { class: "ll-table-step ll-summary" });
  append(lead, "p", { class: "ll-table-heading" }, "Summary");
  for (const { text, choices } of summary) {
    append(lead, "p", {}, text);
    showChoices(lead, choices, choose);
  }
  const results = append(parent, "div", { class: "cell_output" });
  const stopFigures = showOutputs(results, outputs, mounts);

  const form = append(parent, "form", { class: "ll-table-step", "aria-label": "A new row" });
  append(form, "p", { class: "ll-table-heading" }, "Predict a new row");
  append(form, "p", {}, "The boxes start with typical values. Empty any that you do not know.");
  const grid = append(form, "div", { class: "ll-fields" });
  const boxes = fields.map(({ name, value, options }) => {
    if (!options) return textField(grid, name, value);
    const worded = options.map((option) => [option, option || "(missing)"]);
    return fill(field(grid, name, "select"), worded, value);
  });
  append(form, "button", { type: "submit", "data-action": "predict" }, "Predict");
  const job = new Job(form, runtime);
  const answer = append(form, "div", { class: "cell_output", "aria-live": "polite" });

  form.addEventListener("input", () => answer.replaceChildren());
  form.addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    answer.replaceChildren();
    const row = Object.fromEntries(fields.map(({ name }, k) => [name, boxes[k].value]));
    job.ask(table, { action: "predict", model, row }, (reply) => {
      showOutputs(answer, reply.outputs, mounts);
      answer.scrollIntoView({ block: "nearest", behavior: "instant" });
    });
  });
  return () => {
    job.stop();
    stopFigures();
    parent.replaceChildren();
  };
}
