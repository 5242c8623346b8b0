import { append, update } from "./dom.js";

/**
 * @param {Element} parent
 * @param {string} label
 * @param {() => void} action
 * @returns {HTMLButtonElement}
 */
export function button(parent, label, action, face = label) {
  const attributes = { type: "button", "data-action": label.toLowerCase() };
  const made = append(parent, "button", attributes, face);
  if (face !== label) update(made, { "aria-label": label, title: label });
  made.addEventListener("click", () => action());
  return made;
}
