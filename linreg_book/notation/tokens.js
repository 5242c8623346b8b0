// Cut what a reader types into numbers, names and signs. Plain text, Unicode, numpy and LaTeX
// differ only here. Whatever is not known is refused, so no part of an answer is ever dropped.
import { CAPITAL_T, Refusal, nameOf, node, numeral } from "./tree.js";
import { fontLength, latexName, vocabulary } from "./words.js";

/** @typedef {import("./tree.js").Known} Known */
/**
 * @typedef {object} Token
 * @property {string} kind "number", "fraction", "name", "function", "frac", or the sign itself
 * @property {import("./tree.js").Tree} [tree]
 * @property {boolean} [isSpaced] whether a space comes before it
 */

const RAISED = "⁺⁻⁽⁾⁰¹²³⁴-⁹ⁱⁿʰ-ʸˡ-ˣᵃ-ᵡᶜᶠᶻ";
const FRACTIONS = "¼-¾⅐-⅞";
// Decomposing gives full-width and bold letters their plain form, but it would turn x² into x2.
const ORDINARY = new RegExp(`[^${RAISED}${FRACTIONS}ᵀ]+`, "gu");
const SPACE = /^(?:[\s~]|\\[,;:! ]|\\q?quad)+/;
const TRANSPOSE = String.raw`(?:T|⊤|\\?top|\\intercal|\\(?:math(?:sf|rm)|text)(?:\{T\}| T))`;

/** The tokens that each spelling stands for, one to a letter. @type {[RegExp, string][]} */
const SIGNS = [
  [/^(?:\$|\\[)\]]\s*$|\\(?:left|right|[bB]igg?[lr]?|displaystyle)(?![a-z]))/, ""],
  [/^(?:(?:np|numpy)\.(?:linalg\.)?|math\.|[.。]+\s*$)/, ""],
  [new RegExp(String.raw`^\^\s*(?:${TRANSPOSE}|[({]\s*${TRANSPOSE}\s*[)}])`), "'"],
  [/^(?:['’‘′ᵀ]|\.T|\.transpose\(\))/, "'"],
  [/^(?:‖|∥|\|\||\\\||\\[lr]?Vert)(?:_2|_\{2\}|2(?![\d.])(?=[²^)]|$))?/, "||"],
  [/^(?:\||\\[lr]?vert)/, "|"],
  [/^(?:\^|\*\*)/, "^"],
  [/^(?:[*×∗]|\\times)/, "*"],
  [/^(?:[·⋅•@]|\\cdot(?!s)|\.dot(?=\())/, "·"],
  [/^(?:[/÷⁄∕]|\\div)/, "/"],
  [/^[-−–—]/, "-"],
  [/^\+/, "+"],
  [/^(?:[([{]|\\\{)/, "("],
  [/^(?:[)\]}]|\\\})/, ")"],
  [/^,/, ","],
];
/** A box for a number has no symbols, and so it can afford these too. @type {[RegExp, string][]} */
const SIGNS_FOR_NUMBERS = [
  [/^x(?=\s*\d)/i, "*"],
  [/^\\?%/, "%"],
];

const DECIMAL = /^(?:\d+。\d+|0·\d+|\d+\.\d*|\d+|\.\d+)(?:[eE][-+−]?\d+)?/;
// A comma before three digits marks thousands, as in 1,500. Any other is a point: 1,5 or 0,125.
const THOUSANDS = /^[1-9]\d{0,2}(?:[, ]\d{3})+(?!\d)(?:\.\d*)?/;
const DECIMAL_COMMA = /^\d+,\d+(?:[eE][-+−]?\d+)?/;
const SUM =
  /^(?:[Σ∑]|\\sum|sum(?=_))(?:\\limits)?(?:_?i|_\{i\}|_[({]i ?= ?1[)}](?:\^(?:(\w)|[({](\w)[)}]))?)?/;

/** @typedef {[length: number, ...tokens: Token[]]} Found */

/** @param {string} rest @param {boolean} isForNumbers @returns {Found | undefined} */
function numberAt(rest, isForNumbers) {
  const [grouped] = (isForNumbers && THOUSANDS.exec(rest)) || [];
  if (grouped)
    return [grouped.length, { kind: "number", tree: numeral(grouped.replace(/[, ]/g, "")) }];
  const [digits] = (isForNumbers && DECIMAL_COMMA.exec(rest)) || DECIMAL.exec(rest) || [];
  if (digits) {
    const text = digits
      .replace(/[,。·]/, ".")
      .replace("−", "-")
      .toLowerCase();
    return [digits.length, { kind: "number", tree: numeral(text) }];
  }
  const [vulgar] = new RegExp(`^[${FRACTIONS}]`).exec(rest) ?? [];
  const [short, ...pair] = /^\\[dt]?frac ?(\d)(\d)/.exec(rest) ?? [];
  const parts = vulgar ? vulgar.normalize("NFKD").split("⁄") : pair;
  const spelling = vulgar ?? short;
  if (spelling)
    return [spelling.length, { kind: "fraction", tree: node("divide", ...parts.map(numeral)) }];
}

/** @param {string} rest @param {Known[]} symbols @returns {Found | undefined} */
function signAt(rest, symbols) {
  for (const [spelling, signs] of symbols.length ? SIGNS : [...SIGNS, ...SIGNS_FOR_NUMBERS]) {
    const [found] = spelling.exec(rest) ?? [];
    if (found) return [found.length, ...[...signs].map((kind) => ({ kind }))];
  }
  const [raised] = new RegExp(`^[${RAISED}]+`).exec(rest) ?? [];
  if (raised) return [raised.length, ...tokens(`^(${raised.normalize("NFKD")})`, symbols)];
  const [frac] = /^\\[dt]?frac/.exec(rest) ?? [];
  if (frac) return [frac.length, { kind: "frac" }];
  if (rest.startsWith("\\sqrt[")) throw new Refusal("Write any other root as a power: a^(1/3).");

  const [sum, ...upperLimit] = SUM.exec(rest) ?? [];
  if (!sum) return;
  if (/^[_^]/.test(rest.slice(sum.length)))
    throw new Refusal("A sum here has the index i, and runs over every row, from i = 1.");
  return [sum.length, { kind: "Σ", tree: { ...node("sum"), size: upperLimit.join("") } }];
}

/** @param {string} rest @param {Map<string, Token>} words @returns {Found | undefined} */
function wordAt(rest, words) {
  const latex = /^\\/.test(rest) && latexName(rest);
  if (latex) {
    const [lowered = "", ...sub] = /^_(?:\{\\?(\w+)\}|(\w))/.exec(rest.slice(latex.length)) ?? [];
    const token = words.get(latex.name + (lowered && `_${sub.join("")}`));
    if (token) return [latex.length + lowered.length, token];
  }
  // The braces of \mathbf{Xw} are left to group what they hold.
  if (fontLength(rest)) return [fontLength(rest)];
  const [word] = [...words.keys()]
    .filter((one) => rest.startsWith(one))
    .sort((a, b) => b.length - a.length);
  // The 0 of w0, the hat of ŵ or the 10 of log10 is part of a name that the question does not have.
  const goesOn = word && /^[\d_\p{M}]/u.test(rest.slice(word.length));
  const token = words.get(word);
  if (token && (!goesOn || ["√", "sqrt", "ln"].includes(word))) return [word.length, token];
}

/** @param {string} text @param {number} at @param {Known[]} symbols */
function unknownAt(text, at, symbols) {
  const rest = text.slice(at);
  if (rest[0] === "t" && text[at - 1] === "^") return new Refusal(CAPITAL_T);
  const [start] = text.slice(0, at).match(/[a-z]*$/) ?? [""];
  const [end] = rest.match(/^\\?[a-z]+\w*\p{M}?(\{\w+\})?|^.[\d\p{M}]*(_\{?\w+\}?)?/u) ?? [""];
  const word = ((/^[a-z]/.test(end) ? start : "") + end).normalize("NFC");
  if (/^\P{L}$/u.test(word))
    return new Refusal(`“${word}” is not a sign that is read here. Use + − * / ^ and brackets.`);
  if (!symbols.length) return new Refusal(`“${word}” is not a number.`);
  const allowed = symbols.map(nameOf).join(", ");
  return new Refusal(`“${word}” is not one of this question's symbols. Use ${allowed}.`);
}

/** @param {string} typed @param {Known[]} symbols @returns {Token[]} */
export function tokens(typed, symbols) {
  const text = typed
    .replace(/^\s*\\[([]/, "")
    .replace(ORDINARY, (letters) => letters.normalize("NFKD"));
  const words = vocabulary(symbols);
  /** @type {Token[]} */
  const list = [];
  let isSpaced = false;
  for (let at = 0; at < text.length;) {
    const rest = text.slice(at);
    const [space] = SPACE.exec(rest) ?? [];
    /** @type {Found | undefined} */
    const found = space
      ? [space.length]
      : (numberAt(rest, !symbols.length) ?? signAt(rest, symbols) ?? wordAt(rest, words));
    if (!found) throw unknownAt(text, at, symbols);
    const [length, first, ...others] = found;
    if (first) list.push({ ...first, isSpaced }, ...others);
    isSpaced = Boolean(space) || (isSpaced && !first);
    at += length;
  }
  return list;
}
