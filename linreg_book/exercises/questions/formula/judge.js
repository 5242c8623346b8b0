// Whether a reader's formula has the checked one's value at every point, and if not, why not.
import { format } from "../../../web/format.js";
import { dot, minus, times } from "../../../web/vectors.js";
import { verdictOf } from "../verdict.js";
import { Refusal, nameOf, orRefusal } from "../../../notation/tree.js";
import { described, sizedLike, valueOf } from "../../../notation/value.js";

/** @typedef {import("../../../notation/tree.js").Tree} Tree */
/** @typedef {import("../../../notation/tree.js").Known} Known */
/** @typedef {import("../question.js").Question} Question each reply's answer is a Known's shape and values */
/** @typedef {number[][][]} Values the rows at each point */

const TOLERANCE = 1e-8;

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

/** @param {Tree} tree @param {Question} question @returns {import("../question.js").Verdict} */
function judged(tree, { replies, symbols = [] }) {
  const [right] = replies;
  /** @type {{shape: string[], values: Values}} */
  const { shape, values } = right.answer;
  const found = values.map((rows, k) => sizedLike(valueOf(tree, k), { shape, rows }));
  /** @param {string} why */
  const wrong = (why) => verdictOf({ ...right, right: false, why });

  const [ours, theirs] = [described(shape), described(found[0].shape)];
  if (ours !== theirs) return wrong(`Your formula is ${theirs}, but the answer is ${ours}.`);
  const mine = found.map(({ rows }) => rows);
  const listed = replies.find(({ answer }) => agrees(mine, answer.values));
  if (listed) return verdictOf(listed);
  return wrong(factorFault(mine, values, symbols) ?? counterExample(mine, values, symbols));
}

/** @param {Question} question @param {Tree} tree @returns {import("../question.js").Verdict} */
export function judgeFormula(question, tree) {
  const verdict = orRefusal(() => judged(tree, question));
  if (!(verdict instanceof Refusal)) return verdict;
  return { right: false, headline: "✗ Not quite.", why: verdict.message };
}
