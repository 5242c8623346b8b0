// A reader's formula, worked out at one of the question's points. Shapes keep their letters, so
// that a clash can be explained. Where there is no value, the entries are NaN.
import { inverted } from "../web/inverse.js";
import { column, dot, plus, sum, times } from "../web/vectors.js";
import { CAPITAL_T, Refusal, nodes, orRefusal } from "./tree.js";
import { written } from "./typeset.js";

/** @typedef {import("./tree.js").Tree} Tree */
/** @typedef {{shape: string[], rows: number[][]}} Value */

const ANY = "any"; // the size of I, which takes that of what it meets. It is held as one number.
const ENTRYWISE = "symbol number add subtract negate times divide power abs sqrt ln exp".split(" ");
const HIGHEST_POWER = 8; // of a matrix

/** @type {Record<string, (...given: number[]) => number>} */
const ON_NUMBERS = {
  abs: Math.abs,
  sqrt: Math.sqrt,
  ln: Math.log,
  exp: Math.exp,
  sign: Math.sign,
  max: Math.max,
  min: Math.min,
};

/** @param {number} x @returns {Value} */
const number = (x, size = "1") => ({ shape: [size, size], rows: [[x]] });
/** @param {{shape: string[]}} value */
const isNumber = ({ shape }) => shape.join() === "1,1";
/** @param {Value} value */
const isIdentity = ({ shape }) => shape[0] === ANY;
/** @param {Value} value @param {number} factor @returns {Value} */
const scaled = ({ shape, rows }, factor) => ({
  shape,
  rows: rows.map((row) => times(factor, row)),
});
/** @param {number[][]} rows */
const transposed = (rows) => rows[0].map((_, k) => column(rows, k));

/** @param {string[]} shape */
export function described(shape) {
  if (shape[0] === ANY) return "a square matrix";
  return shape.join() === "1,1" ? "a number" : shape.join(" × ");
}

/** A multiple of I, written out in the size of another square. @param {Value} value @param {Value} like */
export function sizedLike(value, like) {
  if (!isIdentity(value) || like.shape[0] !== like.shape[1] || isNumber(like)) return value;
  const rows = like.rows.map((row, i) => row.map((_, j) => (i === j ? value.rows[0][0] : 0)));
  return { shape: like.shape, rows };
}

/** @param {Value} a @param {Value} b @returns {Value | null} */
function product(a, b) {
  if (isNumber(a)) return scaled(b, a.rows[0][0]);
  if (isNumber(b) || isIdentity(b)) return scaled(a, b.rows[0][0]);
  if (isIdentity(a)) return scaled(b, a.rows[0][0]);
  if (a.shape[1] !== b.shape[0]) return null;
  const columns = transposed(b.rows);
  const rows = a.rows.map((row) => columns.map((other) => dot(row, other)));
  return { shape: [a.shape[0], b.shape[1]], rows };
}

/** @param {Value} a @param {Value} b @returns {Value | null} */
function total(a, b) {
  [a, b] = [sizedLike(a, b), sizedLike(b, a)];
  if (a.shape.join() !== b.shape.join()) return null;
  return { shape: a.shape, rows: a.rows.map((row, k) => plus(row, b.rows[k])) };
}

/** @param {Value} base @param {Value} exponent @returns {Value | null} */
function power(base, exponent) {
  const k = exponent.rows[0][0];
  if (!isNumber(exponent) || base.shape[0] !== base.shape[1]) return null;
  if (isNumber(base) || isIdentity(base)) return number(base.rows[0][0] ** k, base.shape[0]);
  if (!Number.isInteger(k) || Math.abs(k) > HIGHEST_POWER)
    throw new Refusal(`A matrix can be raised only to a whole power, up to ${HIGHEST_POWER}.`);
  const factor = k < 0 ? { ...base, rows: inverted(base.rows) } : base;
  return Array(Math.abs(k)).fill(factor).reduce(product, number(1, ANY));
}

/** Each gives null where the shapes do not allow it. @type {Record<string, (a: Value, b: Value) => Value | null>} */
const OPERATIONS = {
  identity: () => number(1, ANY),
  e: () => number(Math.E),
  pi: () => number(Math.PI),
  add: total,
  subtract: (a, b) => total(a, scaled(b, -1)),
  negate: (a) => scaled(a, -1),
  times: product,
  beside: product,
  dot: (a, b) =>
    isColumn(a) && a.shape.join() === b.shape.join()
      ? number(dot(a.rows.flat(), b.rows.flat()))
      : product(a, b),
  percent: (a) => scaled(a, 0.01),
  divide: (a, b) => (isNumber(b) ? scaled(a, 1 / b.rows[0][0]) : null),
  power,
  inverse: (a) => power(a, number(-1)),
  transpose: ({ shape, rows }) => ({ shape: [shape[1], shape[0]], rows: transposed(rows) }),
  norm: ({ shape, rows }) => (shape.includes("1") ? number(Math.hypot(...rows.flat())) : null),
  sum: ({ shape, rows }) =>
    shape[0] !== "1" && shape[1] === "1" ? number(sum(rows.flat())) : null,
  trace: ({ shape, rows }) =>
    shape[0] === shape[1] && shape[0] !== ANY ? number(sum(rows.map((row, k) => row[k]))) : null,
};

/** @param {Value} value */
const isSquare = ({ shape }) => shape[0] === shape[1];
/** @param {Value} value */
const isColumn = (value) => value.shape[1] === "1" && !isNumber(value);
/** @param {Tree} tree */
const holdsOnlyNumbers = (tree) => nodes(tree).every(({ symbol }) => !symbol || isNumber(symbol));

/** What the reader may have meant by an operation that the shapes forbid. @param {Tree} tree @param {Value[]} operands */
function cure({ op, args }, [a, b]) {
  const [first, second] = args.map((part) => (part.args.length ? "v" : written(part)));
  if (op === "power" && second === "t") return ` ${CAPITAL_T}`;
  if (op === "divide" && isSquare(b)) return " Multiply by its inverse instead.";
  if ((op === "add" || op === "subtract") && isSquare(a) && isSquare(b))
    return args.some(holdsOnlyNumbers)
      ? " To add a number along a diagonal, multiply it by I."
      : "";
  if (!isColumn(a)) return "";
  if (op === "abs") return ` A length is ||${first}||.`;
  if (op === "power" && b.rows[0][0] === 2) return ` A squared length is ${first}ᵀ${first}.`;
  const isProduct = op === "times" || op === "beside";
  if (isProduct && a.shape.join() === b.shape.join())
    return ` A dot product needs a transpose, as in ${first}ᵀ${second}.`;
  return "";
}

/** @param {Tree} tree @param {Value[]} operands */
function clash(tree, operands) {
  const facts = tree.args.map((part, k) => `${written(part)} is ${described(operands[k].shape)}`);
  const shown = tree.op === "power" && isNumber(operands[1]) ? facts[0] : facts.join(" and ");
  return new Refusal(`${shown}, so ${written(tree)} has no meaning.${cure(tree, operands)}`);
}

/** @param {Tree} tree */
const hasEntries = (tree) => nodes(tree).some(({ op }) => op === "entry");

/** With an entry in place of each vector. @param {Tree} tree @returns {Tree} */
function withEntries(tree) {
  const isVector = tree.symbol && isColumn({ shape: tree.symbol.shape, rows: [] });
  return isVector ? { ...tree, op: "entry" } : { ...tree, args: tree.args.map(withEntries) };
}

/**
 * @param {Tree} tree
 * @param {number} point
 * @param {number} [row] inside a sum, the i of its entries
 * @returns {Value}
 */
export function valueOf(tree, point, row) {
  const { op, args, symbol, size, sizedBy } = tree;
  if (op === "number") return number(Number(tree.text));
  if (sizedBy && size) {
    const rows = sizedBy.values[point];
    const square = Array((size === sizedBy.shape[0] ? rows : rows[0]).length).fill(0);
    return sizedLike(number(1, ANY), { shape: [size, size], rows: square.map(() => square) });
  }
  if (symbol && op === "symbol") return { shape: symbol.shape, rows: symbol.values[point] };
  if (symbol && row === undefined)
    throw new Refusal(`${written(tree)} is one entry, so it belongs inside sum(…).`);
  if (symbol) return number(symbol.values[point][Number(row)]?.[0]);

  const entries = op === "sum" && nodes(tree).find((node) => node.op === "entry")?.symbol;
  if (entries) {
    if (row !== undefined) throw new Refusal("One sum is inside another. Take it outside.");
    if (size && size !== entries.shape[0])
      throw new Refusal(`There are ${entries.shape[0]} entries, but your sum runs to ${size}.`);
    const lengths = nodes(tree).map((part) => part.op === "entry" && part.symbol?.shape[0]);
    if (lengths.some((length) => length && length !== entries.shape[0]))
      throw new Refusal("The vectors in that sum have different lengths.");
    const terms = entries.values[point].map((_, i) => valueOf(args[0], point, i));
    return terms.reduce((a, b) => total(a, b) ?? a);
  }
  if (size) throw new Refusal("A sum over i needs entries to add up, such as y_i.");
  if (op === "sum" && nodes(args[0]).every((part) => ENTRYWISE.includes(part.op))) {
    // In numpy's sum(m * y), the product is taken entry by entry.
    const byEntry = withEntries(tree);
    const value = hasEntries(byEntry) && orRefusal(() => valueOf(byEntry, point, row));
    if (value && !(value instanceof Refusal) && isNumber(value)) return value;
  }
  const operands = args.map((part) => valueOf(part, point, row));
  const onNumbers = ON_NUMBERS[op];
  const value = onNumbers
    ? operands.every(isNumber) && number(onNumbers(...operands.map(({ rows }) => rows[0][0])))
    : OPERATIONS[op](operands[0], operands[1]);
  if (!value) throw clash(tree, operands);
  return value;
}
