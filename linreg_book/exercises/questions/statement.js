// An answer is often a whole statement, such as "ŵ = B/A" or "0 < α < 2/h". Find what it claims.
import { LONGEST, parse } from "../../notation/parser.js";
import { Refusal, orRefusal } from "../../notation/tree.js";

/** @typedef {import("./question.js").Question} Question */
/**
 * @typedef {object} Statement
 * @property {string[]} claims the formulas, each of which must equal the answer
 * @property {string} relation "=", "<", "≤", ">" or "≥", as seen from the quantity's name
 * @property {boolean} isSetToZero whether a formula ends in "= 0"
 */

/** The = of a sum's lower limit is no relation. @type {Record<string, RegExp>} */
const RELATIONS = {
  "=": /(?<!_[({]\w ?|!)(?::?==?|＝)|≈|\\approx|←|<-(?=\s)|\\leftarrow/,
  "≤": /<=|≤|\\leq?(?![a-z])/,
  "≥": />=|≥|\\geq?(?![a-z])/,
  "<": /[<＜]|\\lt/,
  ">": /[>＞]|\\gt/,
};
const ANY_RELATION = new RegExp(
  `(${Object.values(RELATIONS)
    .map((one) => one.source)
    .join("|")})`,
);
/** @type {Record<string, string>} */
const MIRRORED = { "<": ">", ">": "<", "≤": "≥", "≥": "≤" };
const ARITHMETIC = /[-+−*/^²³·×⁻√]|\\(?:[dt]?frac|sqrt)|\b(?:ln|log|exp|sqrt)\b/;
const GREEK = { alpha: "α", beta: "β", kappa: "κ", lambda: "λ", sigma: "σ", tau: "τ", mu: "μ" };

/** Without what differs between notations, so that σ̂² is \sigma^2. @param {string} text */
function bare(text) {
  for (const [name, letter] of Object.entries(GREEK)) text = text.replaceAll(name, letter);
  return text.normalize("NFKD").replace(/\\mathrm|hat|\u0302|\*\*|[\\{}_^$=\s]/g, "");
}

/** Whether a part only names the quantity, as ŵ, Var(w) and dJ/dw do, and 2w does not. @param {string} part @param {Question} question */
function isName(part, { prompt, symbols = [] }) {
  const name = bare(part);
  const inPrompt = prompt.split("$").filter((latex, k) => k % 2 && /\p{L}/u.test(latex));
  if (!name || inPrompt.some((latex) => bare(latex) === name)) return true;

  const [, asked = ""] = /\$([^$]+?)(?:=\$|\$ must be \w+)$/.exec(prompt) ?? [];
  const [letter, digit] = bare(asked);
  const isPowerOrEntry = /^.\d$/.test(bare(asked)) && name[0] === letter;
  if (isPowerOrEntry) return name[1] === digit || (name === letter && !asked.includes("^"));

  const readings = orRefusal(() => parse(part.replace(/['’′]\s*$/, ""), symbols));
  if (!(readings instanceof Refusal))
    return readings[0].tree.op === "symbol" && (!asked || name[0] === letter);
  if (/^(?:frac)?(?:d|∂|partial)\S*(?:d|∂|partial)/.test(name)) return true;
  const isProduct = /^\p{L}{2}$/u.test(name) && !part.includes("_");
  if (isProduct && symbols.some(({ base }) => name.includes(base))) return false;
  const outside = part.replace(/\(.*\)|_\{.*?\}|\^?\{?\*\}?\s*$/g, "");
  return /^[\s$]*[\p{L}\\∇]/u.test(part) && !ARITHMETIC.test(outside);
}

/** @param {string} text @param {Question} question @returns {Statement} */
export function statementOf(text, question) {
  if (text.length > LONGEST) throw new Refusal(`Keep it to ${LONGEST} characters.`);
  const pieces = text.split(ANY_RELATION);
  const parts = pieces.filter((_, k) => k % 2 === 0);
  let signs = pieces
    .filter((_, k) => k % 2)
    .map(
      (sign) =>
        Object.keys(RELATIONS).find((one) => RELATIONS[one].exec(sign)?.[0] === sign) ?? "=",
    );
  if (!signs.length) return { claims: parts, relation: "=", isSetToZero: false };

  if (
    signs.every((sign) => sign !== "=") &&
    isName(parts[1], question) &&
    !isName(parts[0], question)
  ) {
    // In 2/h > α the name comes second, and in 0 < α < 2/h the first bound goes without saying.
    const isPositive = parts.length === 3 && parts[0].trim() === "0" && signs[0] === "<";
    if (isPositive) [, ...signs] = signs;
    else if (parts.length === 2) signs = [MIRRORED[signs[0]]];
    if (signs.length === 1) parts.splice(0, parts.length, "", parts[isPositive ? 2 : 0]);
  }
  const [relation, ...others] = signs;
  const isUnreadable = (/** @type {string} */ part) =>
    orRefusal(() => parse(part, question.symbols ?? [])) instanceof Refusal;
  const last = parts[parts.length - 1];
  if (
    relation === "=" &&
    last.trim() &&
    isUnreadable(last) &&
    isName(last, question) &&
    !isUnreadable(parts[0]) &&
    !isName(parts[0], question) &&
    bare(last).length < 3
  )
    parts.reverse(); // B/A = w
  const isNamed = isName(parts[0], question);
  if (!isNamed && isUnreadable(parts[0]) && !isUnreadable(last) && last.trim() !== "0")
    throw new Refusal(
      `The left side, “${parts[0].trim()}”, is not what the question asks for. Check it, or give the right side alone.`,
    );
  if (others.some((sign) => sign !== "=") || (relation !== "=" && !isNamed))
    throw new Refusal("Give one formula, or one inequality with a name on its left.");
  const claims = parts.slice(isNamed ? 1 : 0);
  const isSetToZero =
    question.kind === "formula" && claims.length > 1 && claims.at(-1)?.trim() === "0";
  return { claims: isSetToZero ? claims.slice(0, -1) : claims, relation, isSetToZero };
}
