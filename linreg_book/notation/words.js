// The words that an answer may use: functions, constants and the question's own symbols.
import { node } from "./tree.js";

/** @typedef {import("./tree.js").Known} Known */
/** @typedef {import("./tokens.js").Token} Token */

/** Each function's spellings. @type {Record<string, string[]>} */
const FUNCTIONS = {
  inverse: ["inverse", "inv"],
  transpose: ["transpose"],
  solve: ["solve"],
  dot: ["dot"],
  outer: ["outer"],
  trace: ["trace", "tr"],
  norm: ["norm"],
  abs: ["abs"],
  sqrt: ["sqrt", "√"],
  ln: ["ln", "log", "Ln", "Log"],
  exp: ["exp"],
  sign: ["sign", "sgn"],
  max: ["maximum", "max"],
  min: ["minimum", "min"],
  sum: ["sum"],
};
const CONSTANTS = { I: "identity", e: "e", pi: "pi", π: "pi" };

/** @param {Known[]} symbols @returns {Map<string, Token>} */
export function vocabulary(symbols) {
  /** @type {Map<string, Token>} */
  const words = new Map([["T", { kind: "'" }]]);
  for (const [op, names] of Object.entries(FUNCTIONS))
    for (const name of names) words.set(name, { kind: "function", tree: node(op) });
  for (const [name, op] of Object.entries(CONSTANTS))
    words.set(name, { kind: "name", tree: node(op) });

  /** @param {string} name @param {import("./tree.js").Tree} tree */
  function add(name, tree) {
    const withBraces = name.replace(/_(\w+)$/, "_{$1}");
    for (const one of [name, withBraces]) words.set(one.normalize("NFKD"), { kind: "name", tree });
  }
  for (const sizedBy of symbols)
    for (const size of sizedBy.shape.filter((one) => one !== "1"))
      for (const name of [`I_${size}`, `eye(${size})`, `identity(${size})`])
        add(name, { ...node("identity"), size, sizedBy });
  for (const symbol of symbols) {
    const isColumn = symbol.shape[0] !== "1" && symbol.shape[1] === "1";
    for (const name of symbol.spellings) {
      add(name, { ...node("symbol"), symbol });
      if (isColumn) for (const i of ["_i", "i", "[i]"]) add(name + i, { ...node("entry"), symbol });
    }
  }
  return words;
}

const FONT = /^\\(?:math(?:bf|rm|it|sf)|boldsymbol|bm|vec|text|operatorname)(?![a-z])\s*/;
const ACCENT = /^\\(?:(?:wide)?(hat)|bar|overline)(?![a-z])\s*/;

/**
 * The name that some LaTeX spells, without its subscript: "hat w" for \hat{\mathbf{w}}.
 * @param {string} latex
 * @returns {{name: string, length: number} | null}
 */
export function latexName(latex) {
  const [font] = FONT.exec(latex) ?? [];
  const [accent, hat] = ACCENT.exec(latex) ?? [];
  if (font || accent) {
    const command = font ?? accent ?? "";
    const inner = latexName(latex.slice(command.length));
    const prefix = font ? "" : `${hat ?? "bar"} `;
    return inner && { name: prefix + inner.name, length: command.length + inner.length };
  }
  const [word, ...spellings] = /^(?:\{(\p{L}+)\}|\\([a-zA-Z]+)|(\p{L}))/u.exec(latex) ?? [];
  if (word) return { name: spellings.join(""), length: word.length };
  const inner = latex.startsWith("{") ? latexName(latex.slice(1)) : null;
  return inner && latex[inner.length + 1] === "}" ? { ...inner, length: inner.length + 2 } : null;
}

/** The length of a font's command, such as \mathbf, at the start of some LaTeX. @param {string} latex */
export const fontLength = (latex) => FONT.exec(latex)?.[0].length ?? 0;
