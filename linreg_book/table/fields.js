// Labelled form controls.
import { append } from "../web/dom.js";

let fields = 0;

/** @param {Element} parent @param {string} label @param {string} tag @param {Record<string, string>} attributes */
export function field(parent, label, tag, attributes = {}) {
  const holder = append(parent, "div", { class: "ll-field" });
  const id = `ll-field-${++fields}`;
  append(holder, "label", { for: id }, label);
  return append(holder, tag, { id, ...attributes });
}

/**
 * @param {Element} parent
 * @param {string} label
 * @param {string} value
 * @returns {HTMLInputElement}
 */
export function textField(parent, label, value) {
  const plain = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return field(parent, label, "input", { value, ...plain });
}

/**
 * @param {HTMLSelectElement} select
 * @param {string[][]} options each a value, and the words for it if they differ
 * @param {string} chosen
 */
export function fill(select, options, chosen) {
  select.replaceChildren();
  for (const [value, words = value] of options) append(select, "option", { value }, words);
  select.value = chosen;
  return select;
}

/** @param {Element} parent @param {string} label @param {boolean} checked @returns {HTMLInputElement} */
export function tickBox(parent, label, checked) {
  const holder = append(parent, "label", { class: "ll-tick" });
  const box = Object.assign(append(holder, "input", { type: "checkbox" }), { checked });
  append(holder, "span", {}, label);
  return box;
}
