// Settle an ambiguous formula: first by shapes, and then by custom.
import { parse } from "./parser.js";
import { Refusal, orRefusal } from "./tree.js";
import { valueOf } from "./value.js";

/** @typedef {import("./tree.js").Tree} Tree */

/**
 * @typedef {object} Readings
 * @property {Tree[]} likely one tree, or several with different values if only the reader can say
 * @property {Tree[]} possible all that have a meaning
 * @property {boolean} isPlain whether there was never any doubt
 */

/**
 * @param {string} text
 * @param {import("./tree.js").Known[]} symbols
 * @param {string[]} [shape] that of the answer
 * @returns {Readings}
 */
export function readingsOf(text, symbols, shape = ["1", "1"]) {
  const all = parse(text, symbols);
  const points = symbols[0]?.values.map((_, k) => k) ?? [0];
  const meaningful = all.flatMap((reading) => {
    const values = orRefusal(() => points.map((k) => valueOf(reading.tree, k)));
    return values instanceof Refusal ? [] : [{ ...reading, values }];
  });
  const fitting = meaningful.filter(({ values }) => values[0].shape.join() === shape.join());
  const left = fitting.length ? fitting : meaningful;

  /** @type {Map<string, Tree>} */
  const byValue = new Map();
  for (const { tree, departures, values } of left) {
    const key = String(values.flatMap(({ rows }) => rows.flat()).map((x) => x.toPrecision(9)));
    if (departures === left[0].departures && !byValue.has(key)) byValue.set(key, tree);
  }
  return {
    likely: left.length ? [...byValue.values()] : [all[0].tree],
    possible: left.map(({ tree }) => tree),
    isPlain: all.length === 1,
  };
}
