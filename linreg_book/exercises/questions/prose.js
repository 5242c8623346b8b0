// A question's words, in which `backticks` mark code and $dollars$ mark a formula.
import { append, update } from "../../web/dom.js";

/** @typedef {[string, Record<string, string>, string, ...any[]]} Tree as mathml.py makes it */
/** @typedef {Record<string, Tree>} Maths each formula of a question, under its LaTeX */

/** @type {Map<string, Element> | undefined} */
let typeset;

/** Find a formula that the site's build has typeset. See hooks/formulas.py. @param {string} latex */
function fromTheBuild(latex) {
  /** @type {HTMLTemplateElement | null} */
  const template = document.querySelector("template.ll-typeset");
  typeset ??= new Map(
    [...(template?.content.children ?? [])]
      .filter((formula) => formula.querySelector(".katex"))
      .map((formula) => [String(formula.getAttribute("data-latex")), formula]),
  );
  return typeset.get(latex)?.cloneNode(true);
}

/** @param {Tree} tree @returns {Element} */
function mathML([tag, attributes, text, ...children]) {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  update(element, attributes, text).append(...children.map(mathML));
  return element;
}

/** @param {Element} parent @param {string} text @param {Maths} maths */
export function write(parent, text, maths = {}) {
  // Python has decided which dollars are formulas and which are prices.
  const known = Object.keys(maths).map((latex) => latex.replace(/\W/g, "\\$&"));
  const formula = new RegExp(`\\$(${known.join("|") || "(?!)"})\\$([,.;:?!)]*)`);
  text.split("`").forEach((part, k) => {
    if (k % 2) return append(parent, "code", { translate: "no" }, part);
    const pieces = part.split(formula);
    for (let at = 0; at < pieces.length; at += 3) {
      const [words, latex, punctuation] = pieces.slice(at, at + 3);
      if (words) append(parent, "span", {}, words);
      if (!latex) continue;
      // The punctuation stays with its formula, or it could wrap on to a line of its own.
      const holder = append(parent, "span", { class: "ll-formula", translate: "no" });
      holder.append(fromTheBuild(latex) ?? mathML(maths[latex]), punctuation);
      // A control takes its name from text, and gets none from MathML.
      const spoken = { role: "math", "aria-label": String(mathML(maths[latex]).textContent) };
      if (parent.closest("button, label, legend")) update(holder, spoken);
    }
  });
}
