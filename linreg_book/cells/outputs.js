// Show what a cell produced. linreg_book/cells/outputs.py sends it as data, and text stays text.
import { pose } from "../exercises/questions/question.js";
import { append } from "../web/dom.js";
import { show } from "../figures/kit/hosts.js";

/** @typedef {Record<string, import("../figures/kit/hosts.js").Mount>} Mounts */
/**
 * @typedef {{kind: "text", text: string}
 *   | {kind: "table", caption: string, rows: string[][], notes: string[]}
 *   | {kind: "list", title: string, items: string[]}
 *   | {kind: "question", question: import("../exercises/questions/question.js").Question}
 *   | {kind: "figure", name: string, data: any, state: any}} Output
 */

/**
 * @param {HTMLElement} parent
 * @param {Output[]} outputs
 * @param {Mounts} mounts
 * @returns {() => void} stops the figures
 */
export function showOutputs(parent, outputs, mounts) {
  parent.replaceChildren();
  const stops = outputs.map((output) => {
    if (output.kind === "text") return text(parent, output.text);
    const holder = append(parent, "div", { class: "output text_html" });
    if (output.kind === "table") return table(holder, output);
    if (output.kind === "list") return list(holder, output);
    if (output.kind === "question")
      return void pose(append(holder, "div"), output.question, () => true);
    const root = append(holder, "div", { "data-figure": output.name, "data-own": "" });
    return show(root, mounts[output.name], output.data, output.state);
  });
  return () => stops.forEach((stop) => stop?.());
}

/** @param {HTMLElement} parent @param {string} printed */
function text(parent, printed) {
  const holder = append(parent, "div", { class: "output stream", translate: "no" });
  append(append(holder, "div", { class: "highlight" }), "pre", {}, printed);
}

/** @param {HTMLElement} holder @param {Extract<Output, {kind: "list"}>} output */
function list(holder, { title, items }) {
  append(append(holder, "p"), "strong", {}, title);
  const bullets = append(holder, "ul");
  for (const item of items) append(bullets, "li", {}, item);
}

/** @param {HTMLElement} holder @param {Extract<Output, {kind: "table"}>} output */
function table(holder, { caption, rows: [header, ...rows], notes }) {
  const whole = append(holder, "div", { class: "ll-table" });
  append(append(whole, "p"), "strong", {}, caption);
  const grid = append(whole, "table", { translate: "no" });
  const top = append(append(grid, "thead"), "tr");
  for (const name of header) append(top, "th", { scope: "col" }, name);
  const body = append(grid, "tbody");
  for (const [name, ...values] of rows) {
    const row = append(body, "tr");
    append(row, "th", { scope: "row" }, name);
    for (const value of values) append(row, "td", {}, value);
  }
  for (const note of notes) append(whole, "p", {}, note);
  if (holder.scrollWidth > holder.clientWidth) holder.tabIndex = 0;
}
