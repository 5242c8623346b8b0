// Ridge fits of a polynomial, of every degree at once. The intercept is not penalised.
import { dot, minus, sum, times } from "../../web/vectors.js";

/**
 * One orthonormal basis polynomial. It adds (`atData` · y) × `atGrid` to the fit.
 * @typedef {{atData: number[], atGrid: number[]}} Term
 */

/**
 * Build a basis whose first k + 1 terms add up to the ridge fit of degree k.
 * Ridge is least squares on X augmented with the rows √λ I, so apply Gram–Schmidt to that matrix.
 * @param {number[]} xs where the data are
 * @param {number[]} grid where the fit is wanted
 * @param {number} highest degree
 * @param {number} lam
 * @returns {Term[]}
 */
export function termsOf(xs, grid, highest, lam) {
  const rows = xs.length + highest;
  /** @type {number[][]} */
  const columns = [];
  for (let power = 0; power <= highest; power++) {
    const penalty = Array.from({ length: highest }, (_, k) => (k + 1 === power ? lam ** 0.5 : 0));
    let column = [...xs.map((x) => x ** power), ...penalty, ...grid.map((x) => x ** power)];
    for (const earlier of columns)
      column = minus(column, times(dot(earlier.slice(0, rows), column), earlier));
    columns.push(times(1 / Math.hypot(...column.slice(0, rows)), column));
  }
  return columns.map((column) => ({
    atData: column.slice(0, xs.length),
    atGrid: column.slice(rows),
  }));
}

/**
 * Evaluate the fit at each point of the grid.
 * @param {Term[]} terms
 * @param {number[]} y
 */
export function fitted(terms, y) {
  const curve = terms[0].atGrid.map(() => 0);
  for (const { atData, atGrid } of terms) {
    const coefficient = dot(atData, y);
    for (let k = 0; k < curve.length; k++) curve[k] += coefficient * atGrid[k];
  }
  return curve;
}

/**
 * Find each degree's variance, averaged over the grid, under independent noise of variance 1.
 * @param {Term[]} terms
 */
export function variances(terms) {
  let total = 0;
  return terms.map((term, k) => {
    const covariance = (/** @type {Term} */ other) =>
      (dot(term.atData, other.atData) * dot(term.atGrid, other.atGrid)) / term.atGrid.length;
    total += covariance(term) + 2 * sum(terms.slice(0, k).map(covariance));
    return total;
  });
}
