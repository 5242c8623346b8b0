// What helps a reader to type a formula: a row of keys, and the formula typeset as it grows.
import { KEEP_KEYS, append } from "../../../web/dom.js";
import { LONGEST } from "../../../notation/parser.js";
import { readingsOf } from "../../../notation/readings.js";
import { Refusal, nameOf, orRefusal } from "../../../notation/tree.js";
import { typeset } from "../../../notation/typeset.js";
import { statementOf } from "../statement.js";

const MATHML = "http://www.w3.org/1998/Math/MathML";
/** What each key shows, where that is not what it types. @type {Record<string, string>} */
const CAPTIONS = { ᵀ: "□ᵀ", "⁻¹": "□⁻¹", "²": "□²", ᵢ: "□ᵢ" };

/** @param {Element} parent @param {import("../../../notation/tree.js").Tree} tree */
function show(parent, tree) {
  const math = parent.appendChild(document.createElementNS(MATHML, "math"));
  math.setAttribute("displaystyle", "true");
  typeset(math, tree);
}

/**
 * @param {HTMLElement} form
 * @param {HTMLInputElement} input
 * @param {import("./judge.js").Question} question
 * @returns {() => void} typesets what the box now holds
 */
export function addAids(form, input, question) {
  const { symbols = [], keys = [], replies } = question;
  const plain = { autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
  const about = `A formula in ${symbols.map(nameOf).join(", ")}`;
  for (const [name, value] of Object.entries({ ...plain, placeholder: about }))
    input.setAttribute(name, value);
  input.maxLength = 2 * LONGEST; // a longer paste is cut, and then refused

  const row = append(form, "div", { class: "ll-keys", translate: "no" });
  /** @param {string} text @returns {HTMLElement} */
  function key(text) {
    // Not a Tab stop: a keyboard can spell each of them.
    const attributes = { type: "button", tabindex: -1, "aria-label": text, ...KEEP_KEYS };
    const button = append(row, "button", attributes);
    button.addEventListener("mousedown", (/** @type {Event} */ event) => event.preventDefault());
    button.addEventListener("click", () => {
      input.setRangeText(text, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
      input.dispatchEvent(new Event("input", { bubbles: true }));
    });
    return button;
  }
  for (const symbol of symbols) show(key(nameOf(symbol)), { op: "symbol", args: [], symbol });
  for (const text of keys) key(text).textContent = CAPTIONS[text] ?? text;

  const preview = append(form, "div", { class: "ll-preview", translate: "no" });
  function refresh() {
    const text = input.value;
    const found = orRefusal(() => {
      const claim = statementOf(text, question).claims.at(-1) ?? "";
      return readingsOf(claim, symbols, replies[0].answer.shape).likely;
    });
    const trees = found instanceof Refusal ? [] : found;
    // A half-typed formula leaves the last whole one in place, dimmed.
    preview.toggleAttribute("data-behind", !trees.length);
    if (trees.length || !text.trim()) preview.replaceChildren();
    trees.forEach((tree, k) => {
      if (k) preview.append(" or ");
      show(preview, tree);
    });
  }
  input.addEventListener("input", refresh);
  return refresh;
}
