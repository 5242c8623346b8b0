// A sentence about the table, with a button for each way to read it.
import { append } from "../web/dom.js";
import { button } from "../web/button.js";

/** @typedef {import("./storage.js").Table} Table */
/** @typedef {{label: string, argument: string, value: any, column: string | null}} Choice */
/** @typedef {{text: string, choices: Choice[], anchor?: string}} Offer */
/** @typedef {(choice: Choice) => void} Choose */

/** @param {HTMLElement} parent @param {Choice[]} choices @param {Choose} choose */
export function showChoices(parent, choices, choose) {
  if (!choices.length) return;
  const bar = append(parent, "div", { class: "ll-own-bar ll-choices" });
  for (const choice of choices) button(bar, choice.label, () => choose(choice));
}

/** Do what passing the choice's argument would do. @param {Table} table @param {Choice} choice @returns {Partial<Table>} */
export function changesFor({ reading, ticks }, { argument, value, column }) {
  if (column !== null && value === "unused") return { ticks: { ...ticks, [column]: false } };
  const old = reading[/** @type {"read_as"} */ (argument)];
  if (argument === "skip") value = [reading.skip, ...value].filter(Boolean).join(", ");
  if (column !== null) value = { ...old, [column]: value };
  return { reading: { ...reading, [argument]: value } };
}
