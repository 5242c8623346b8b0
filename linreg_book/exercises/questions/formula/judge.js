// Whether a reader's formula has the checked one's value at every point, and if not, why not.
import { format } from "../../../web/format.js";
import { dot, minus, times } from "../../../figures/maths/vectors.js";
import { verdictOf } from "../marking.js";
import { Refusal, nameOf, nodes, read } from "./reading.js";
import { described, sizedLike, valueOf } from "./value.js";

/** @typedef {import("./reading.js").Tree} Tree */
/** @typedef {import("./reading.js").Known} Known */
/** @typedef {import("../question.js").Question & {symbols: Known[]}} Question each reply's answer is a Known's shape and values */
/** @typedef {number[][][]} Values the rows at each point */

const TOLERANCE = 1e-8;
const SLASH = " A slash divides by only the next thing, so write a/(2n) if that is what you mean.";
const POWER = " A power takes only the next thing, so write e^(ab) if that is what you mean.";

/** @param {Values} mine @param {Values} theirs @param {number} k */
function agreesAt(mine, theirs, k) {
  const [a, b] = [mine[k].flat(), theirs[k].flat()];
  return Math.hypot(...minus(a, b)) <= TOLERANCE * Math.hypot(...b) + 1e-12;
}

/** @param {Values} mine @param {Values} theirs */
const agrees = (mine, theirs) => theirs.every((_, k) => agreesAt(mine, theirs, k));

/** The factor by which mine is out, if it is a constant or a symbol. @param {Values} mine @param {Values} right @param {Known[]} symbols */
function factorFault(mine, right, symbols) {
  /** @param {(point: number) => number} factor */
  const isOutBy = (factor) =>
    agrees(
      mine,
      right.map((rows, k) => rows.map((row) => times(factor(k), row))),
    );
  const [a, b] = [mine.flat(2), right.flat(2)];
  const ratio = dot(a, b) / dot(b, b);
  if (Math.abs(ratio) > 1e-6 && isOutBy(() => ratio)) {
    if (Math.abs(ratio - 1) < 0.02) return "That is close. Write fractions exactly, as in 1/3.";
    if (Math.abs(ratio + 1) < TOLERANCE) return "It is right but for its sign.";
    const [size, way] = Math.abs(ratio) > 1 ? [ratio, "large"] : [1 / ratio, "small"];
    const sign = ratio < 0 ? ", and has the wrong sign" : "";
    return `It is too ${way} by a factor of ${format(Math.abs(size))}${sign}.`;
  }
  const stray = symbols
    .filter(({ shape }) => shape.join() === "1,1")
    .find(({ values }) => [1, -1].some((power) => isOutBy((k) => values[k][0][0] ** power)));
  return stray && `It is out by a factor of ${nameOf(stray)}.`;
}

/** @param {number[][]} rows */
function spelt(rows) {
  const inBrackets = (/** @type {number[]} */ row) => `(${row.map((x) => format(x)).join(", ")})`;
  if (rows.flat().length === 1) return format(rows[0][0]);
  if (rows[0].length === 1) return inBrackets(rows.flat());
  return `[${rows.map(inBrackets).join("; ")}]`;
}

/** The first point is the smallest. @param {Values} mine @param {Values} right @param {Known[]} symbols */
function counterExample(mine, right, symbols) {
  const k = right.findIndex((_, point) => !agreesAt(mine, right, point));
  const setting = symbols.map((symbol) => `${nameOf(symbol)} = ${spelt(symbol.values[k])}`);
  const yours = mine[k].flat().every(Number.isFinite) ? `gives ${spelt(mine[k])}` : "has no value";
  return `Take ${setting.join(", ")}. Your formula ${yours}, and it should give ${spelt(right[k])}.`;
}

/** A reminder, where a/bc or e^ab may have been meant with brackets. @param {Tree} tree */
function aboutBrackets(tree) {
  const followed = nodes(tree)
    .filter(({ op }) => op === "beside")
    .map(({ args: [left] }) => (left.op === "beside" ? left.args[1] : left));
  if (followed.some(({ op }) => op === "divide")) return SLASH;
  return followed.some(({ op, args }) => op === "power" && args[1].symbol) ? POWER : "";
}

/** @param {Tree} tree @param {Question} question @returns {import("../question.js").Verdict} */
function judged(tree, { replies, symbols }) {
  const [right] = replies;
  /** @type {{shape: string[], values: Values}} */
  const { shape, values } = right.answer;
  const found = values.map((rows, k) => sizedLike(valueOf(tree, k), { shape, rows }));
  /** @param {string} why */
  const wrong = (why) => verdictOf({ ...right, right: false, why });

  const [ours, theirs] = [described(shape), described(found[0].shape)];
  if (ours !== theirs)
    return wrong(`Your formula is ${theirs}, but the answer is ${ours}.${aboutBrackets(tree)}`);
  const mine = found.map(({ rows }) => rows);
  const listed = replies.find(({ answer }) => agrees(mine, answer.values));
  if (listed) return verdictOf(listed);
  const why = factorFault(mine, values, symbols) ?? counterExample(mine, values, symbols);
  return wrong(why + aboutBrackets(tree));
}

/**
 * @param {Question} question
 * @param {string} text
 * @param {import("./reading.js").Parser} parse
 * @returns {Promise<import("../question.js").Verdict>}
 */
export async function markFormula(question, text, parse) {
  let tree;
  try {
    tree = await read(text, question.symbols, parse);
    return judged(tree, question);
  } catch (problem) {
    if (!(problem instanceof Refusal)) throw problem;
    if (!tree) return { right: false, headline: "That cannot be read.", why: problem.message };
    return { right: false, headline: "✗ Not quite.", why: problem.message + aboutBrackets(tree) };
  }
}
