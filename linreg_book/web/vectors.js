// Arithmetic on plain arrays.

/** @param {number[]} a @param {number[]} b */
export function plus(a, b) {
  return a.map((value, k) => value + b[k]);
}

/** @param {number[]} a @param {number[]} b */
export function minus(a, b) {
  return a.map((value, k) => value - b[k]);
}

/** @param {number} factor @param {number[]} a */
export function times(factor, a) {
  return a.map((value) => factor * value);
}

/** @param {number[]} a @param {number[]} b */
export function dot(a, b) {
  return a.reduce((total, value, k) => total + value * b[k], 0);
}

/** @param {number[]} a */
export function sum(a) {
  return a.reduce((total, value) => total + value, 0);
}

/** @param {number[]} a */
export function mean(a) {
  return sum(a) / a.length;
}

/** @param {number[][]} rows @param {number} k */
export function column(rows, k) {
  return rows.map((row) => row[k]);
}

/**
 * Multiply a matrix by a vector.
 * @param {number[][]} M
 * @param {number[]} v
 */
export function apply(M, v) {
  return M.map((row) => dot(row, v));
}

/**
 * Solve a 2 × 2 system.
 * @param {number[][]} M
 * @param {number[]} v
 */
export function solve([[a, b], [c, d]], [u, v]) {
  return times(1 / (a * d - b * c), [d * u - b * v, a * v - c * u]);
}

/**
 * Return evenly spaced values, both ends included.
 * @param {number} from
 * @param {number} to
 * @param {number} count
 */
export function spaced(from, to, count) {
  return Array.from({ length: count }, (_, k) => from + ((to - from) * k) / (count - 1 || 1));
}

/**
 * Evaluate c₀ + c₁x + c₂x² + … by Horner's rule.
 * @param {number[]} coefficients
 * @param {number} x
 */
export function polynomial(coefficients, x) {
  return coefficients.reduceRight((total, c) => total * x + c, 0);
}
