// A formula as a tree, which is what the parser makes and the other modules take.

/**
 * @typedef {object} Known a symbol that the question allows
 * @property {string} base
 * @property {string} sub
 * @property {string[]} spellings
 * @property {string[]} shape such as ["n", "d"]
 * @property {number[][][]} values its rows, at each point
 */
/**
 * @typedef {object} Tree
 * @property {string} op
 * @property {Tree[]} args
 * @property {Known} [symbol]
 * @property {string} [text] a number's digits
 * @property {string} [size] the n of Iₙ, or of a sum that runs up to n
 * @property {Known} [sizedBy] a symbol that has that many rows or columns
 */

export const CAPITAL_T = "A transpose is ^T, with a capital letter.";

/** Why a text cannot be marked, in words for the reader. */
export class Refusal extends Error {}

/** @param {string} op @param {Tree[]} args @returns {Tree} */
export const node = (op, ...args) => ({ op, args });

/** @param {string} text @returns {Tree} */
export const numeral = (text) => ({ op: "number", args: [], text });

/** @param {Tree} tree @returns {Tree[]} it, and all that it holds */
export function nodes(tree) {
  return [tree, ...tree.args.flatMap(nodes)];
}

/** @param {Known} symbol */
export function nameOf({ base, sub }) {
  const lowered = /^\d$/.test(sub) ? "₀₁₂₃₄₅₆₇₈₉"[Number(sub)] : sub && `_${sub}`;
  return (base + lowered).normalize("NFC");
}

/** What `attempt` gives, or the refusal that it throws. @template T @param {() => T} attempt */
export function orRefusal(attempt) {
  try {
    return attempt();
  } catch (problem) {
    if (problem instanceof Refusal) return problem;
    throw problem;
  }
}
